#include "assets/texture_cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/image/load.h"

#define ALPHA_TEST_BIT ((uint64_t)1 << 32)

enum { NEARLY_CLEAR = 16, NEARLY_SOLID = 240 }; // alphas
enum { PLACEHOLDER_KEY = 1, PLACEHOLDER_SIDE = 64, PLACEHOLDER_SQUARE = 16 };

// Takes over the image.
static const lv_imported_texture *add(lv_texture_cache *s, uint64_t key, lv_image image) {
    lv_imported_texture *texture = malloc(sizeof *texture);
    if (!texture || !LV_PUSH(&s->all, texture)) {
        lv_image_free(&image);
        free(texture);
        return NULL;
    }
    *texture = (lv_imported_texture){image, lv_asset_id(LV_ASSET_IMPORTED, s->all.count - 1)};
    for (size_t i = 0; i < lv_image_area(&image); i++) {
        texture->solid += image.pixels[i].a == UINT8_MAX;
        texture->faint += image.pixels[i].a >= NEARLY_CLEAR && image.pixels[i].a < NEARLY_SOLID;
    }
    s->bytes += lv_image_area(&image) * sizeof(lv_rgba);
    return lv_hashmap_put(&s->by_key, key, texture) ? texture : NULL;
}

const lv_imported_texture *lv_texture_cache_placeholder(lv_texture_cache *s) {
    const lv_imported_texture *known = lv_hashmap_get(&s->by_key, PLACEHOLDER_KEY);
    lv_image image;
    lv_error err;
    if (known || !lv_image_new(&image, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, &err))
        return known;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            *lv_image_at(&image, x, y) = (x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE) % 2
                                             ? (lv_rgba){110, 0, 110, 255}
                                             : (lv_rgba){255, 0, 255, 255};
    return add(s, PLACEHOLDER_KEY, image);
}

static bool has_room(const lv_texture_cache *s, const char *name, lv_error *err) {
    return s->bytes >> 20 < LV_TEXTURE_CACHE_MAX_MIB ||
           LV_FAIL(err, LV_ERROR_LIMIT, "%s: the textures before it fill the limit of %d MiB", name,
                   LV_TEXTURE_CACHE_MAX_MIB);
}

// Zero when memory ran out.
static uint64_t key_of_file(const char *path) {
    char *absolute = lv_path_absolute(path);
    const uint64_t key = absolute ? lv_text_hash(absolute) : 0;
    free(absolute);
    return key;
}

const char *lv_texture_cache_fault(const lv_texture_cache *s, const char *path) {
    return s->faults.count ? lv_hashmap_get(&s->faults, key_of_file(path)) : NULL;
}

// A file's first fault stands.
static bool keep_fault(lv_texture_cache *s, const char *path, const char *message) {
    if (lv_texture_cache_fault(s, path))
        return true;
    char *copy = lv_text_copy(message);
    if (copy && lv_hashmap_put(&s->faults, key_of_file(path), copy))
        return true;
    free(copy);
    return false;
}

// `path` is the file at fault.
static const lv_imported_texture *do_without(lv_texture_cache *s, uint64_t key, const char *path, const lv_error *why) {
    if (why->code == LV_ERROR_MEMORY || !lv_inputs_set_fault(s->inputs, path, why) ||
        !lv_texture_cache_placeholder(s) || !keep_fault(s, path, why->message))
        return NULL;
    lv_warn(s->log, "%s; that texture is drawn as a magenta chequer", why->message);
    lv_imported_texture *placeholder = lv_hashmap_get(&s->by_key, PLACEHOLDER_KEY);
    return lv_hashmap_put(&s->by_key, key, placeholder) ? placeholder : NULL;
}

const lv_imported_texture *lv_texture_cache_load_file(lv_texture_cache *s, const char *path) {
    const uint64_t key = key_of_file(path);
    if (!key)
        return NULL;
    const lv_imported_texture *known = lv_hashmap_get(&s->by_key, key);
    if (known)
        return known;
    lv_error err;
    lv_image image;
    lv_file *file = lv_inputs_open(s->inputs, path, &err);
    const bool ok = file && has_room(s, path, &err) && lv_image_file_load(file, &image, &err);
    lv_file_close(file);
    return ok ? add(s, key, image) : do_without(s, key, path, &err);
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

static const lv_imported_texture *embedded_in(lv_texture_cache *s, const char *model, const lv_import *import,
                                              const lv_import_image *wanted) {
    const uint64_t key = lv_hash(lv_text_hash(model) + wanted->embedded);
    const lv_imported_texture *known = lv_hashmap_get(&s->by_key, key);
    if (known)
        return known;
    char name[LV_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s: embedded image %s", model, wanted->path + (*wanted->path == '*'));
    lv_error err;
    lv_image image;
    const bool ok =
        (wanted->embedded <= import->images.count || LV_FAIL(&err, LV_ERROR_MISSING, "%s: is not there", name)) &&
        has_room(s, name, &err) && decode_embedded(&import->images.items[wanted->embedded - 1], name, &image, &err);
    return ok ? add(s, key, image) : do_without(s, key, model, &err);
}

// The paths in an MTL start from its own folder, so the file that names it goes first, and then the last one read.
// Files often keep the path that an image had on the artist's computer, so in the end its bare name will do. If it is
// nowhere, this gives the first place that was tried.
static char *find_image(const lv_import *import, const char *model, const lv_import_image *image) {
    const char *written = image->path;
    const size_t count = import->read.count;
    const char *owner = image->named_by && image->named_by <= count ? import->read.items[image->named_by - 1] : NULL;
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
        for (size_t k = count + 1 + (owner != NULL); k--;) {
            char *folder = lv_path_folder(k > count ? owner : k ? import->read.items[k - 1] : model);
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

const lv_imported_texture *lv_texture_cache_load_for_model(lv_texture_cache *s, const char *model,
                                                           const lv_import *import, const lv_import_image *image,
                                                           lv_paths *used) {
    if (image->embedded)
        return embedded_in(s, model, import, image);
    return lv_paths_add(used, find_image(import, model, image))
               ? lv_texture_cache_load_file(s, used->items[used->count - 1])
               : NULL;
}

const lv_imported_texture *lv_texture_cache_masked(lv_texture_cache *s, const lv_imported_texture *colour,
                                                   const lv_imported_texture *mask, double transmission) {
    if ((colour == mask && transmission == 0) || mask == lv_hashmap_get(&s->by_key, PLACEHOLDER_KEY))
        return mask;
    const uint64_t key = lv_hash(lv_hash(mask->id) + (colour ? colour->id : 0)) + lv_image_byte(transmission);
    const lv_imported_texture *known = lv_hashmap_get(&s->by_key, key);
    const lv_image *over = &mask->image, white = {1, 1, &(lv_rgba){255, 255, 255, 255}};
    const lv_image *under = colour ? &colour->image : &white;
    lv_image image;
    lv_error err;
    if (known || !lv_image_resize(under, (int)lv_max(under->width, over->width),
                                  (int)lv_max(under->height, over->height), &image, &err))
        return known;
    const bool has_alpha = mask->solid < lv_image_area(over);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const lv_rgba p = *lv_image_at(over, x * over->width / image.width, y * over->height / image.height);
            lv_image_at(&image, x, y)->a = transmission > 0 ? lv_image_byte(1 - transmission * p.r / 255)
                                           : has_alpha      ? p.a
                                                            : (uint8_t)((p.r + p.g + p.b) / 3);
        }
    }
    return add(s, key, image);
}

lv_texture_id lv_imported_texture_alpha_test_id(const lv_imported_texture *texture) {
    return texture->id | ALPHA_TEST_BIT;
}

bool lv_texture_cache_image(const lv_texture_cache *s, lv_texture_id id, lv_image *image, lv_error *err) {
    const lv_image *kept = &lv_texture_cache_get(s, id)->image;
    if (!lv_image_new(image, kept->width, kept->height, err))
        return false;
    memcpy(image->pixels, kept->pixels, lv_image_area(kept) * sizeof(lv_rgba));
    if (id & ALPHA_TEST_BIT)
        lv_image_fill_transparent(image);
    return true;
}

void lv_texture_cache_free(lv_texture_cache *s) {
    for (size_t i = 0; i < s->all.count; i++) {
        lv_image_free(&s->all.items[i]->image);
        free(s->all.items[i]);
    }
    free(s->all.items);
    lv_hashmap_free(&s->by_key, NULL);
    lv_hashmap_free(&s->faults, free);
    *s = (lv_texture_cache){0};
}
