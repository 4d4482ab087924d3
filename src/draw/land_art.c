#include "draw/land_art.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/thread.h"
#include "draw/overview.h"
#include "model/builtin.h"

enum { LARGEST_SIDE = 1024, MOST_LAYERS = 256 };

// A stack on its way. Only memory can run out.
typedef struct stacking {
    const lv_world *world;
    lv_ground_stack *stack;
    lv_texture_id ids[MOST_LAYERS];
    lv_image images[MOST_LAYERS];
    lv_rgba means[MOST_LAYERS];
    bool are_water[MOST_LAYERS];
    int side;
    atomic_bool has_failed;
} stacking;

static bool replace(lv_image *image, bool (*make)(const lv_image *, lv_image *, lv_error *)) {
    lv_image old = *image;
    lv_error err;
    const bool ok = make(&old, image, &err);
    lv_image_free(&old);
    return ok;
}

static void decode_layer(void *context, int layer) {
    stacking *s = context;
    lv_image *image = &s->images[layer];
    lv_error err;
    bool ok = lv_world_texture(s->world, s->ids[layer], image, &err);
    lv_image_make_opaque(image); // as ground is, whatever alpha its image has
    while (ok && (image->width > LARGEST_SIDE || image->height > LARGEST_SIDE))
        ok = replace(image, lv_image_half);
    s->means[layer] = lv_image_mean(image);
    if (s->are_water[layer]) {
        s->means[layer].a = 0;
        for (size_t i = 0; i < lv_image_area(image); i++)
            image->pixels[i].a = 0;
    }
    s->has_failed |= !ok;
}

static void finish_layer(void *context, int layer) {
    stacking *s = context;
    lv_image image = s->images[layer];
    lv_error err;
    const bool fits = image.width == s->side && image.height == s->side;
    if (fits)
        s->images[layer] = (lv_image){0};
    s->has_failed |= (!fits && !lv_image_resize(&s->images[layer], s->side, s->side, &image, &err)) ||
                     !lv_mipmaps_make(&s->stack->layers[layer], image, 0, &err);
}

// All are brought to the size of the largest.
static bool make_stack(stacking *s, int count) {
    *s->stack = (lv_ground_stack){count, calloc((size_t)count, sizeof(lv_mipmaps))};
    if (!s->stack->layers)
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

static bool make_ground(const lv_world *world, lv_land_art *art, lv_error *err) {
    const lv_ground_kit *kit = &lv_world_source(world)->ground;
    stacking types = {world, &art->types}, masks = {world, &art->masks};
    for (int i = 0; i < kit->type_count; i++) {
        types.ids[i] = kit->types[i].texture;
        types.are_water[i] = kit->types[i].is_water;
    }
    for (int i = 0; i < kit->mask_count; i++)
        masks.ids[i] = kit->masks[i];
    return ((make_stack(&types, kit->type_count) && make_stack(&masks, kit->mask_count)) || lv_out_of_memory(err)) &&
           lv_ground_map_make(world, types.means, masks.means, &art->map, err);
}

enum { GROUND, RELIEF, DRAPE, PATTERNS, EXTREMES, PARTS };

typedef struct making {
    const lv_world *world;
    bool is_plain;
    lv_land_art *art;
    lv_error faults[PARTS];
} making;

static bool make_part(const making *m, int part, lv_error *err) {
    const lv_source *source = lv_world_source(m->world);
    const lv_texture_id drape = lv_world_furnishings(m->world)->drape;
    lv_land_art *art = m->art;
    lv_image image;
    if (part == EXTREMES)
        lv_world_height_extremes(m->world, &art->lowest, &art->highest);
    if (part == PATTERNS)
        return lv_builtin_patterns(&image, err) && lv_mipmaps_make(&art->patterns, image, 0, err);
    if (m->is_plain)
        return true;
    if (part == RELIEF)
        return lv_overview_relief(&source->land, &image, err) && lv_mipmaps_make(&art->relief, image, 0, err);
    if (part == DRAPE && drape)
        return lv_world_texture(m->world, drape, &image, err) && lv_mipmaps_make(&art->drape, image, 0, err);
    return part != GROUND || !source->ground.type_count || make_ground(m->world, art, err);
}

static void run_part(void *context, int part) {
    making *m = context;
    if (make_part(m, part, &m->faults[part]))
        m->faults[part].code = LV_OK;
}

// Side by side, because each has stretches that only one thread can do.
bool lv_land_art_make(const lv_world *world, bool is_plain, lv_land_art *art, lv_error *err) {
    making m = {world, is_plain, art};
    *art = (lv_land_art){0};
    lv_parallel_for(PARTS, run_part, &m);
    for (int part = 0; part < PARTS; part++) {
        if (m.faults[part].code) {
            *err = m.faults[part];
            return false;
        }
    }
    return true;
}

static void free_stack(lv_ground_stack *stack) {
    for (int i = 0; stack->layers && i < stack->count; i++)
        lv_mipmaps_free(&stack->layers[i]);
    free(stack->layers);
}

void lv_land_art_free(lv_land_art *art) {
    lv_mipmaps_free(&art->patterns);
    lv_mipmaps_free(&art->relief);
    lv_mipmaps_free(&art->drape);
    free_stack(&art->types);
    free_stack(&art->masks);
    lv_ground_map_free(&art->map);
    *art = (lv_land_art){0};
}
