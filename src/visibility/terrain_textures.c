#include "visibility/terrain_textures.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "model/builtin/builtin.h"
#include "os/thread.h"
#include "visibility/drape_pages.h"
#include "visibility/normal_map.h"

enum { MAX_SIDE = 1024 };

// The state of loading one lv_layer_images. The only possible failure is running out of memory.
typedef struct array_job {
    const lv_world *world;
    lv_layer_images *array;
    lv_texture_id ids[LV_MAX_LAYER_IMAGES];
    lv_image images[LV_MAX_LAYER_IMAGES];
    bool are_water[LV_MAX_LAYER_IMAGES];
    int side;
    atomic_bool has_failed;
} array_job;

static bool replace(lv_image *image, bool (*make)(const lv_image *, lv_image *, lv_error *)) {
    lv_image old = *image;
    lv_error err;
    const bool ok = make(&old, image, &err);
    lv_image_free(&old);
    return ok;
}

static void decode_layer(void *context, int layer) {
    array_job *s = context;
    lv_image *image = &s->images[layer];
    lv_error err;
    bool ok = lv_assets_texture(lv_world_assets(s->world), s->ids[layer], image, &err);
    lv_image_make_opaque(image); // the ground is opaque, whatever alpha its image has
    while (ok && (image->width > MAX_SIDE || image->height > MAX_SIDE))
        ok = replace(image, lv_image_halve);
    s->array->means[layer] = lv_image_mean(image);
    if (s->are_water[layer]) {
        s->array->means[layer].a = 0;
        for (size_t i = 0; i < lv_image_area(image); i++)
            image->pixels[i].a = 0;
    }
    s->has_failed |= !ok;
}

static void finish_layer(void *context, int layer) {
    array_job *s = context;
    lv_image image = s->images[layer];
    lv_error err;
    const bool fits = image.width == s->side && image.height == s->side;
    if (fits)
        s->images[layer] = (lv_image){0};
    s->has_failed |= (!fits && !lv_image_resize(&s->images[layer], s->side, s->side, &image, &err)) ||
                     !lv_mipmaps_make(&s->array->layers[layer], image, 0, &err);
}

// Every image is resized to match the largest.
static bool make_array(array_job *s, int count) {
    *s->array = (lv_layer_images){count, calloc((size_t)count, sizeof(lv_mipmaps))};
    if (!s->array->layers)
        return false;
    lv_parallel_for(count, decode_layer, s);
    for (int i = 0; i < count; i++)
        s->side = (int)lv_max(s->side, lv_max(s->images[i].width, s->images[i].height));
    if (!s->has_failed)
        lv_parallel_for(count, finish_layer, s);
    for (int i = 0; i < count; i++)
        lv_image_free(&s->images[i]);
    return !s->has_failed;
}

static bool make_layer_images(const lv_world *world, lv_terrain_textures *textures, lv_error *err) {
    const lv_terrain_layer_set *layer_set = &lv_world_terrain(world)->layer_set;
    array_job types = {.world = world, .array = &textures->types}, masks = {.world = world, .array = &textures->masks};
    for (int i = 0; i < layer_set->type_count; i++) {
        types.ids[i] = layer_set->types[i].texture;
        types.are_water[i] = layer_set->types[i].is_water;
    }
    for (int i = 0; i < layer_set->mask_count; i++)
        masks.ids[i] = layer_set->masks[i];
    return (make_array(&types, layer_set->type_count) && make_array(&masks, layer_set->mask_count)) ||
           lv_out_of_memory(err);
}

enum { LAYERS, NORMAL_MAP, DRAPE, MARKINGS, PATTERNS, HEIGHT_RANGE, PARTS, ALL_PARTS = (1 << PARTS) - 1 };

typedef struct textures_job {
    const lv_world *world;
    unsigned parts; // a bit for each that is wanted
    lv_block_range blocks;
    lv_terrain_textures *textures;
    lv_error errors[PARTS];
} textures_job;

static bool make_normal_map(const lv_terrain *terrain, lv_area area, lv_mipmaps *mipmaps, lv_error *err) {
    lv_image image;
    return lv_normal_map_make(&terrain->heightfield, lv_terrain_sea_level(terrain), area, &image, err) &&
           lv_mipmaps_make(mipmaps, image, 0, err);
}

static bool make_part(const textures_job *m, int part, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(m->world);
    lv_terrain_textures *textures = m->textures;
    lv_image image;
    if (part == HEIGHT_RANGE)
        lv_world_height_range(m->world, &textures->lowest, &textures->highest);
    if (part == PATTERNS)
        return lv_builtin_patterns(&image, err) && lv_mipmaps_make(&textures->patterns, image, 0, err);
    if (part == NORMAL_MAP)
        return terrain->heightfield.pager || make_normal_map(terrain, textures->area, &textures->normal_map, err);
    if (part == DRAPE || part == MARKINGS) {
        const lv_drape_kind kind = part == DRAPE ? LV_DRAPE_IMAGE : LV_DRAPE_MARKINGS;
        return !lv_drape_layout_of(m->world, kind).width ||
               lv_drape_overview(m->world, kind, part == DRAPE ? &textures->drape : &textures->markings, err);
    }
    return part != LAYERS || !terrain->layer_set.type_count ||
           ((textures->types.count || make_layer_images(m->world, textures, err)) &&
            lv_layer_map_make(m->world, m->blocks, textures->types.means, textures->masks.means, &textures->map, err));
}

static void run_part(void *context, int part) {
    textures_job *m = context;
    if (m->parts >> part & 1 && make_part(m, part, &m->errors[part]))
        m->errors[part].code = LV_OK;
}

// The parts are made in parallel, because each has steps that only one thread can do.
static bool make_parts(const lv_world *world, unsigned parts, lv_block_range blocks, lv_terrain_textures *textures,
                       lv_error *err) {
    textures_job m = {world, parts, blocks, textures};
    lv_parallel_for(PARTS, run_part, &m);
    for (int part = 0; part < PARTS; part++) {
        if (m.errors[part].code) {
            *err = m.errors[part];
            return false;
        }
    }
    return true;
}

bool lv_terrain_textures_make(const lv_world *world, bool is_plain, lv_terrain_textures *textures, lv_error *err) {
    const lv_grid *grid = lv_world_grid(world);
    *textures = (lv_terrain_textures){is_plain, lv_normal_map_area(grid)};
    return make_parts(world, is_plain ? 1 << PATTERNS | 1 << HEIGHT_RANGE : ALL_PARTS, lv_grid_blocks(grid), textures,
                      err);
}

// Such a terrain is never so large that its normal map skips samples.
bool lv_terrain_textures_make_within(const lv_world *world, lv_block_range blocks, lv_terrain_textures *textures,
                                     lv_error *err) {
    const lv_tile first = lv_grid_block_tile(lv_world_grid(world), blocks.first_bx, blocks.first_by);
    *textures = (lv_terrain_textures){.area = {first.x * LV_BLOCK_SIDE, first.y * LV_BLOCK_SIDE,
                                               (blocks.last_bx - blocks.first_bx + 1) * LV_BLOCK_SIDE + 1,
                                               (blocks.last_by - blocks.first_by + 1) * LV_BLOCK_SIDE + 1}};
    return make_parts(world, ALL_PARTS & ~(1 << HEIGHT_RANGE), blocks, textures, err);
}

bool lv_terrain_textures_make_rest(const lv_world *world, lv_terrain_textures *textures, lv_error *err) {
    const lv_grid *grid = lv_world_grid(world);
    textures->area = lv_normal_map_area(grid);
    return make_parts(world, 1 << LAYERS | 1 << NORMAL_MAP | 1 << HEIGHT_RANGE, lv_grid_blocks(grid), textures, err);
}

static void free_array(lv_layer_images *array) {
    for (int i = 0; array->layers && i < array->count; i++)
        lv_mipmaps_free(&array->layers[i]);
    free(array->layers);
}

void lv_terrain_textures_free(lv_terrain_textures *textures) {
    lv_mipmaps_free(&textures->patterns);
    lv_mipmaps_free(&textures->normal_map);
    lv_mipmaps_free(&textures->drape);
    lv_mipmaps_free(&textures->markings);
    free_array(&textures->types);
    free_array(&textures->masks);
    lv_layer_map_free(&textures->map);
    *textures = (lv_terrain_textures){0};
}
