#include "world/splat.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/image/load.h"
#include "os/thread.h"
#include "world/regularity.h"

enum { MAX_PIXEL_ART_SIDE = 31 }; // pixels. Such a texture is too small to show whether its pattern is regular
enum { GREY_TOLERANCE = 8 };      // levels by which lossy compression may set the channels of a grey pixel apart

typedef struct loader {
    lv_splat *splat;
    const lv_splat_source *sources;
    lv_inputs *inputs;
    lv_log log;
    lv_image images[LV_MAX_SPLAT_MATERIALS]; // the textures, until they have their mipmaps
    int side;
    lv_error errors[LV_MAX_SPLAT_MATERIALS];
    lv_drape *masks[LV_MAX_SPLAT_MATERIALS]; // only the first material that names a file opens it
    lv_image weights[LV_MAX_SPLAT_MATERIALS / LV_SPLAT_CHANNELS];
} loader;

static bool fail_at(int index, const char *key, lv_error *err) {
    lv_error_prefix(err, "terrain.materials[%d].%s", index, key);
    return false;
}

// ---- Textures

static bool shrink_to_limit(lv_image *image, lv_error *err) {
    bool ok = true;
    while (ok && lv_max(image->width, image->height) >= 2 * LV_MAX_SPLAT_TEXTURE_SIDE) {
        lv_image whole = *image;
        ok = lv_image_halve(&whole, image, err);
        lv_image_free(&whole);
    }
    return ok;
}

static void decode_texture(void *context, int index) {
    loader *l = context;
    lv_error *err = &l->errors[index];
    lv_file *file = l->sources[index].texture ? lv_file_open(l->sources[index].texture, err) : NULL;
    if (file && lv_image_file_load(file, &l->images[index], err) && shrink_to_limit(&l->images[index], err)) {
        lv_image_make_opaque(&l->images[index]); // a ground texture's alpha is often its height or its smoothness
        err->code = LV_OK;
    }
    lv_file_close(file);
}

static void finish_material(void *context, int index) {
    loader *l = context;
    const lv_splat_source *source = &l->sources[index];
    lv_splat_material *material = &l->splat->materials[index];
    const lv_image image = l->images[index];
    const bool is_pixel_art = lv_max(image.width, image.height) <= MAX_PIXEL_ART_SIDE;
    l->images[index] = (lv_image){0};
    material->size = source->size;
    material->mean = source->texture ? lv_image_mean(&image) : source->colour;
    if (source->texture && lv_mipmaps_make_square(&material->texture, image, l->side, true, 0, &l->errors[index]))
        material->is_random = source->tiling ? source->tiling == LV_TILING_RANDOM
                                             : !is_pixel_art && !lv_is_regular_pattern(&material->texture);
}

static bool for_each_material(loader *l, void (*step)(void *context, int index), lv_error *err) {
    lv_parallel_for(l->splat->count, step, l);
    for (int i = 0; i < l->splat->count; i++) {
        if (l->errors[i].code) {
            *err = l->errors[i];
            return fail_at(i, "texture", err);
        }
    }
    return true;
}

static bool load_textures(loader *l, lv_error *err) {
    lv_splat *splat = l->splat;
    for (int i = 0; i < splat->count; i++)
        if (l->sources[i].texture && !lv_paths_add(&splat->files, lv_text_copy(l->sources[i].texture)))
            return lv_out_of_memory(err);
    if (!(lv_inputs_add_all(l->inputs, &splat->files) || lv_out_of_memory(err)) ||
        !for_each_material(l, decode_texture, err))
        return false;
    l->side = LV_REGULARITY_SIDE;
    for (int i = 0; i < splat->count; i++)
        while (l->side < lv_min(lv_max(l->images[i].width, l->images[i].height), LV_MAX_SPLAT_TEXTURE_SIDE))
            l->side *= 2;
    return for_each_material(l, finish_material, err);
}

// ---- Masks

// The first material that has the same mask as this one.
static int owner_of(const loader *l, int index) {
    int owner = 0;
    while (owner < index && !(l->sources[owner].mask && l->sources[index].mask &&
                              strcmp(l->sources[owner].mask, l->sources[index].mask) == 0))
        owner++;
    return owner;
}

static bool open_mask(loader *l, int index, const lv_grid *grid, const lv_georeference *georeference, lv_error *err) {
    const lv_splat_source *source = &l->sources[index];
    lv_drape **mask = &l->masks[owner_of(l, index)];
    if (!*mask && !(*mask = lv_drape_open_data(source->mask, grid, georeference, l->inputs, l->log, err)))
        return fail_at(index, "mask", err);
    if (source->channel == LV_MASK_ALPHA && !(*mask)->has_alpha)
        return LV_FAIL(err, LV_ERROR_USAGE, "terrain.materials[%d].channel: %s has no alpha channel", index,
                       source->mask);
    return (lv_paths_add_copies(&l->splat->mask_files[index], &(*mask)->files) &&
            lv_paths_add_copies(&l->splat->files, &(*mask)->files)) ||
           lv_out_of_memory(err);
}

// The whole pixels that make up this many metres, as metres.
static double whole_pixels(double metres, double pixel) {
    return pixel * lv_max(0, ceil(metres / pixel - 1e-6));
}

// Extends the finest mask's grid of pixels over all that the others cover of the map, so that it is not resampled. With
// no masks it is the map, and the pixel is infinite.
static lv_rect span_masks(const loader *l, lv_rect map, lv_vec2 *pixel) {
    lv_rect finest = map, all = LV_EMPTY_RECT;
    *pixel = (lv_vec2){INFINITY, INFINITY};
    for (int i = 0; i < l->splat->count; i++) {
        if (!l->masks[i])
            continue;
        const lv_vec2 own = lv_drape_pixel(l->masks[i]);
        finest = own.x * own.y < pixel->x * pixel->y ? l->masks[i]->rect : finest;
        all = lv_rect_union(all, lv_rect_intersection(l->masks[i]->rect, map));
        *pixel = (lv_vec2){lv_min(pixel->x, own.x), lv_min(pixel->y, own.y)};
    }
    if (lv_rect_is_empty(all))
        return map;
    const lv_vec2 before = lv_vec2_sub(finest.min, all.min), after = lv_vec2_sub(all.max, finest.max);
    return (lv_rect){{finest.min.x - whole_pixels(before.x, pixel->x), finest.min.y - whole_pixels(before.y, pixel->y)},
                     {finest.max.x + whole_pixels(after.x, pixel->x), finest.max.y + whole_pixels(after.y, pixel->y)}};
}

static bool lay_out(loader *l, const lv_grid *grid, lv_error *err) {
    lv_splat *splat = l->splat;
    const lv_rect map = lv_grid_rect(grid);
    lv_vec2 pixel;
    splat->rect = span_masks(l, map, &pixel);
    const lv_rect covered = lv_rect_grow(splat->rect, 1e-6);
    splat->covers_map = lv_rect_contains(covered, map.min) && lv_rect_contains(covered, map.max);
    const lv_vec2 size = lv_vec2_sub(splat->rect.max, splat->rect.min);
    const lv_vec2 wanted = {round(size.x / pixel.x), round(size.y / pixel.y)};
    if (lv_max(wanted.x, wanted.y) > LV_IMAGE_MAX_SIDE + 1)
        lv_warn(l->log, "the materials' masks span %.0f x %.0f pixels, and are reduced to %d along a side", wanted.x,
                wanted.y, LV_IMAGE_MAX_SIDE);
    bool ok = true;
    for (int i = 0; ok && i * LV_SPLAT_CHANNELS < splat->count; i++)
        ok = lv_image_new(&l->weights[i], (int64_t)lv_clamp(wanted.x, 1, LV_IMAGE_MAX_SIDE),
                          (int64_t)lv_clamp(wanted.y, 1, LV_IMAGE_MAX_SIDE), err);
    return ok;
}

static inline uint8_t *weight_at(const loader *l, int index, size_t pixel) {
    return (uint8_t *)&l->weights[index / LV_SPLAT_CHANNELS].pixels[pixel] + index % LV_SPLAT_CHANNELS;
}

static bool is_grey(const lv_image *image) {
    for (const lv_rgba *p = image->pixels, *end = p + lv_image_area(image); p < end; p++)
        if (abs(p->r - p->g) > GREY_TOLERANCE || abs(p->r - p->b) > GREY_TOLERANCE)
            return false;
    return true;
}

// A mask that was painted in white on a clear layer has its shape only in its alpha.
static void copy_channel(const loader *l, int index, const lv_image *mask) {
    const lv_splat_source *source = &l->sources[index];
    const bool is_ambiguous = !source->channel && !is_grey(mask);
    const bool uses_alpha = !source->channel && !is_ambiguous && lv_image_coverage(mask, 1.0 / UINT8_MAX) > 0;
    const int channel = source->channel ? (int)source->channel - LV_MASK_RED : 0;
    // The readers of these two formats make an alpha that is zero everywhere opaque, as it is a common mistake in them.
    if (source->channel == LV_MASK_ALPHA && lv_path_has_extension(source->mask, ".tga .bmp") &&
        lv_image_coverage(mask, 1) == 1)
        return;
    if (is_ambiguous)
        lv_warn(l->log, "%s: is in colour, and materials[%d] gives no \"channel\", so red is used", source->mask,
                index);
    for (size_t i = 0, area = lv_image_area(mask); i < area; i++) {
        const uint8_t value = ((const uint8_t *)&mask->pixels[i])[channel];
        *weight_at(l, index, i) = (uint8_t)(uses_alpha ? value * mask->pixels[i].a / UINT8_MAX : value);
    }
}

static bool read_mask(const loader *l, int owner, lv_error *err) {
    lv_image mask;
    const bool ok = lv_image_new(&mask, l->weights->width, l->weights->height, err) &&
                    lv_drape_read(l->masks[owner], l->splat->rect, &mask, err);
    for (int i = owner; ok && i < l->splat->count; i++)
        if (owner_of(l, i) == owner)
            copy_channel(l, i, &mask);
    lv_image_free(&mask);
    return ok || fail_at(owner, "mask", err);
}

// This comes before the mipmaps are made, so that a material covers the same fraction of the ground at any distance.
static void normalise_row(void *context, int row) {
    const loader *l = context;
    const int count = l->splat->count;
    const size_t width = (size_t)l->weights->width;
    for (size_t pixel = (size_t)row * width, end = pixel + width; pixel < end; pixel++) {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += *weight_at(l, i, pixel);
        if (sum <= UINT8_MAX)
            *weight_at(l, 0, pixel) += (uint8_t)(UINT8_MAX - sum);
        for (int i = 0; sum > UINT8_MAX && i < count; i++)
            *weight_at(l, i, pixel) = (uint8_t)((*weight_at(l, i, pixel) * UINT8_MAX + sum / 2) / sum);
    }
}

static bool load_masks(loader *l, const lv_grid *grid, const lv_georeference *georeference, lv_error *err) {
    lv_splat *splat = l->splat;
    bool ok = true;
    for (int i = 0; ok && i < splat->count; i++)
        ok = !l->sources[i].mask || open_mask(l, i, grid, georeference, err);
    ok = ok && lay_out(l, grid, err);
    for (int i = 0; i < splat->count; i++) {
        ok = ok && (!l->masks[i] || read_mask(l, i, err));
        lv_drape_close(l->masks[i]);
    }
    if (ok)
        lv_parallel_for(l->weights->height, normalise_row, l);
    for (size_t i = 0; i < LV_COUNT(l->weights); i++) {
        if (ok && l->weights[i].pixels)
            ok = lv_mipmaps_make(&splat->weights[i], l->weights[i], 0, err);
        else
            lv_image_free(&l->weights[i]);
    }
    return ok;
}

lv_splat *lv_splat_open(const lv_splat_source *sources, int count, const lv_grid *grid,
                        const lv_georeference *georeference, lv_inputs *inputs, lv_log log, lv_error *err) {
    loader l = {calloc(1, sizeof *l.splat), sources, inputs, log};
    if (l.splat)
        l.splat->count = count;
    const bool ok = l.splat ? load_textures(&l, err) && load_masks(&l, grid, georeference, err) : lv_out_of_memory(err);
    for (int i = 0; i < count; i++)
        lv_image_free(&l.images[i]);
    if (!ok)
        lv_splat_close(l.splat);
    return ok ? l.splat : NULL;
}

void lv_splat_close(lv_splat *splat) {
    if (!splat)
        return;
    for (int i = 0; i < splat->count; i++) {
        lv_mipmaps_free(&splat->materials[i].texture);
        lv_paths_free(&splat->mask_files[i]);
    }
    for (size_t i = 0; i < LV_COUNT(splat->weights); i++)
        lv_mipmaps_free(&splat->weights[i]);
    lv_paths_free(&splat->files);
    free(splat);
}
