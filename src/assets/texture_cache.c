#include "assets/texture_cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/image/load.h"

#define ALPHA_TEST_BIT ((uint64_t)1 << 32)

enum { NEARLY_TRANSPARENT = 16, NEARLY_OPAQUE = 240 }; // alpha values
enum { PLACEHOLDER_KEY = 1 };

// Takes ownership of the image, also when it fails.
static const lv_imported_texture *add_texture(lv_texture_cache *textures, uint64_t key, lv_image image) {
    lv_imported_texture *texture = malloc(sizeof *texture);
    if (!texture || !LV_PUSH(&textures->all, texture)) {
        lv_image_free(&image);
        free(texture);
        return NULL;
    }
    *texture = (lv_imported_texture){.image = image, .id = lv_asset_id(LV_ASSET_IMPORTED, textures->all.count - 1)};
    for (size_t i = 0; i < lv_image_area(&image); i++) {
        texture->opaque_pixels += image.pixels[i].a == UINT8_MAX;
        texture->translucent_pixels += image.pixels[i].a >= NEARLY_TRANSPARENT && image.pixels[i].a < NEARLY_OPAQUE;
    }
    textures->bytes += lv_image_area(&image) * sizeof(lv_rgba);
    return lv_hashmap_put(&textures->by_key, key, texture) ? texture : NULL;
}

const lv_imported_texture *lv_texture_cache_placeholder(lv_texture_cache *textures) {
    const lv_imported_texture *cached = lv_hashmap_get(&textures->by_key, PLACEHOLDER_KEY);
    lv_image image;
    lv_error err;
    return cached || !lv_image_chequer(&image, &err) ? cached : add_texture(textures, PLACEHOLDER_KEY, image);
}

static bool check_memory_limit(const lv_texture_cache *textures, const char *name, lv_error *err) {
    return textures->bytes >> 20 < LV_TEXTURE_CACHE_MAX_MIB ||
           LV_FAIL(err, LV_ERROR_LIMIT, "%s: the textures loaded before it have reached the limit of %d MiB", name,
                   LV_TEXTURE_CACHE_MAX_MIB);
}

const char *lv_texture_cache_fault(const lv_texture_cache *textures, const char *path) {
    return textures->faults.count ? lv_hashmap_get(&textures->faults, lv_path_key(path)) : NULL;
}

// Only the first fault of each file is kept.
static bool record_fault(lv_texture_cache *textures, const char *path, const char *message) {
    if (lv_texture_cache_fault(textures, path))
        return true;
    char *copy = lv_text_copy(message);
    if (copy && lv_hashmap_put(&textures->faults, lv_path_key(path), copy))
        return true;
    free(copy);
    return false;
}

// Logs the warning, and caches the placeholder under `key`. `path` is the file at fault.
static const lv_imported_texture *use_placeholder(lv_texture_cache *textures, uint64_t key, const char *path,
                                                  const lv_error *why) {
    if (why->code == LV_ERROR_MEMORY || !lv_inputs_set_fault(textures->inputs, path, why) ||
        !lv_texture_cache_placeholder(textures) || !record_fault(textures, path, why->message))
        return NULL;
    lv_warn(textures->log, "%s; that texture is drawn as a magenta chequer", why->message);
    lv_imported_texture *placeholder = lv_hashmap_get(&textures->by_key, PLACEHOLDER_KEY);
    return lv_hashmap_put(&textures->by_key, key, placeholder) ? placeholder : NULL;
}

const lv_imported_texture *lv_texture_cache_load_file(lv_texture_cache *textures, const char *path) {
    const uint64_t key = lv_path_key(path);
    if (!key)
        return NULL;
    const lv_imported_texture *cached = lv_hashmap_get(&textures->by_key, key);
    if (cached)
        return cached;
    lv_error err;
    lv_image image;
    lv_file *file = lv_inputs_open(textures->inputs, path, &err);
    const bool ok = file && check_memory_limit(textures, path, &err) && lv_image_file_load(file, &image, &err);
    lv_file_close(file);
    return ok ? add_texture(textures, key, image) : use_placeholder(textures, key, path, &err);
}

static bool decode_embedded(const lv_embedded_image *embedded, const char *name, lv_image *image, lv_error *err) {
    const uint8_t *bytes = (const uint8_t *)embedded->bytes.items;
    if (!embedded->width) {
        lv_file *file = lv_file_in_memory(name, bytes, embedded->bytes.count, err);
        const bool ok = file && lv_image_file_load(file, image, err);
        lv_file_close(file);
        return ok;
    }
    if (!lv_image_new(image, (int64_t)embedded->width, (int64_t)(embedded->bytes.count / 4 / embedded->width), err)) {
        lv_error_prefix(err, "%s", name);
        return false;
    }
    for (size_t i = 0; i < lv_image_area(image); i++, bytes += 4)
        image->pixels[i] = (lv_rgba){bytes[2], bytes[1], bytes[0], bytes[3]};
    return true;
}

static const lv_imported_texture *load_embedded(lv_texture_cache *textures, const char *model, const lv_import *import,
                                                const lv_import_image *wanted) {
    const uint64_t key = lv_hash(lv_text_hash(model) + wanted->embedded);
    const lv_imported_texture *cached = lv_hashmap_get(&textures->by_key, key);
    if (cached)
        return cached;
    char name[LV_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s: embedded image %s", model, wanted->path + (*wanted->path == '*'));
    lv_error err;
    lv_image image;
    const bool ok =
        (wanted->embedded <= import->images.count || LV_FAIL(&err, LV_ERROR_MISSING, "%s: is not there", name)) &&
        check_memory_limit(textures, name, &err) &&
        decode_embedded(&import->images.items[wanted->embedded - 1], name, &image, &err);
    return ok ? add_texture(textures, key, image) : use_placeholder(textures, key, model, &err);
}

// Searches for an image file, and returns its path for the caller to free. Paths in an MTL are relative to the MTL, so
// the folder of the referring file is tried first, then those of the model's other files, last read first. Files often
// keep the path that an image had on the artist's computer, so the bare file name is tried as well. If the image is not
// found, the result is the first path that was tried.
static char *find_image(const lv_import *import, const char *model, const lv_import_image *image) {
    const char *written = image->path;
    const size_t count = import->found_files.count;
    const char *referrer =
        image->referrer && image->referrer <= count ? import->found_files.items[image->referrer - 1] : NULL;
    char spellings[5][sizeof import->materials.items->colour.path + 16];
    snprintf(spellings[0], sizeof spellings[0], "%s", written);
    snprintf(spellings[1], sizeof spellings[1], "%s", written);
    lv_path_decode_uri(spellings[1]);
    const char *name = lv_path_name(spellings[1]), *backslash = strrchr(name, '\\');
    for (int i = 0; i < 3; i++)
        snprintf(spellings[2 + i], sizeof spellings[0], "%s%s", (const char *[]){"", "textures/", "../textures/"}[i],
                 backslash ? backslash + 1 : name);
    char *first = NULL;
    for (size_t i = 0; i < LV_COUNT(spellings); i++) {
        for (size_t k = count + 1 + (referrer != NULL); k--;) {
            char *folder = lv_path_folder(k > count ? referrer : k ? import->found_files.items[k - 1] : model);
            char *path = folder ? lv_path_find(folder, spellings[i]) : NULL;
            free(folder);
            if (!path || lv_path_exists(path)) {
                free(first);
                return path;
            }
            free(first ? path : NULL);
            first = first ? first : path;
        }
    }
    return first;
}

const lv_imported_texture *lv_texture_cache_load_for_model(lv_texture_cache *textures, const char *model,
                                                           const lv_import *import, const lv_import_image *image,
                                                           lv_paths *used) {
    if (image->embedded)
        return load_embedded(textures, model, import, image);
    return lv_paths_add(used, find_image(import, model, image))
               ? lv_texture_cache_load_file(textures, used->items[used->count - 1])
               : NULL;
}

const lv_imported_texture *lv_texture_cache_masked(lv_texture_cache *textures, const lv_imported_texture *colour,
                                                   const lv_imported_texture *mask, double transmission) {
    if ((colour == mask && transmission == 0) || mask == lv_hashmap_get(&textures->by_key, PLACEHOLDER_KEY))
        return mask;
    const uint64_t key = lv_hash(lv_hash(mask->id) + (colour ? colour->id : 0)) + lv_image_byte(transmission);
    const lv_imported_texture *cached = lv_hashmap_get(&textures->by_key, key);
    const lv_image *opacity = &mask->image, white = {1, 1, &(lv_rgba){255, 255, 255, 255}};
    const lv_image *base = colour ? &colour->image : &white;
    lv_image image;
    lv_error err;
    if (cached || !lv_image_resize(base, (int)lv_max(base->width, opacity->width),
                                   (int)lv_max(base->height, opacity->height), &image, &err))
        return cached;
    const bool has_alpha = mask->opaque_pixels < lv_image_area(opacity);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const lv_rgba p =
                *lv_image_at(opacity, x * opacity->width / image.width, y * opacity->height / image.height);
            lv_image_at(&image, x, y)->a = transmission > 0 ? lv_image_byte(1 - transmission * p.r / 255)
                                           : has_alpha      ? p.a
                                                            : (uint8_t)((p.r + p.g + p.b) / 3);
        }
    }
    return add_texture(textures, key, image);
}

lv_texture_id lv_imported_texture_alpha_test_id(const lv_imported_texture *texture) {
    return texture->id | ALPHA_TEST_BIT;
}

bool lv_texture_cache_image(const lv_texture_cache *textures, lv_texture_id id, lv_image *image, lv_error *err) {
    const lv_image *cached = &lv_texture_cache_get(textures, id)->image;
    if (!lv_image_new(image, cached->width, cached->height, err))
        return false;
    memcpy(image->pixels, cached->pixels, lv_image_area(cached) * sizeof(lv_rgba));
    if (id & ALPHA_TEST_BIT)
        lv_image_fill_transparent(image);
    return true;
}

void lv_texture_cache_free(lv_texture_cache *textures) {
    for (size_t i = 0; i < textures->all.count; i++) {
        lv_image_free(&textures->all.items[i]->image);
        free(textures->all.items[i]);
    }
    free(textures->all.items);
    lv_hashmap_free(&textures->by_key, NULL);
    lv_hashmap_free(&textures->faults, free);
    *textures = (lv_texture_cache){0};
}
