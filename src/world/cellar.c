#include "world/cellar.h"

#include <assert.h>
#include <stdlib.h>

#include "model/builtin/mesh_builder.h"

#define SLIVER 1e-9 // metres: what rounding leaves between sides that meet

typedef LV_ARRAY(lv_aabb) box_list;

typedef struct digger {
    const lv_heightfield *heightfield;
    const lv_oriented_rect *footprint;
    const lv_aabb *boxes;
    size_t count;
    size_t group_of[LV_CELLAR_MAX_BOXES]; // each box's: the lowest index in it
    lv_cellar *cellar;
    bool ok;
} digger;

static lv_aabb lined(lv_aabb box) {
    return lv_aabb_from_rect(lv_rect_grow(lv_aabb_rect(box), LV_LINING_THICKNESS), box.min.z - LV_LINING_THICKNESS,
                             box.max.z);
}

static double *along(lv_vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

// How far two boxes reach into each other, on the axis where that is least.
static double overlap(lv_aabb a, lv_aabb b) {
    double min = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        min = lv_min(min, lv_min(*along(&a.max, axis), *along(&b.max, axis)) -
                              lv_max(*along(&a.min, axis), *along(&b.min, axis)));
    return min;
}

static void find_groups(digger *d) {
    for (size_t i = 0; i < d->count; i++) {
        d->group_of[i] = i;
        for (size_t j = 0; j < i; j++) {
            const size_t a = d->group_of[i], b = d->group_of[j];
            for (size_t k = 0; k <= i && overlap(lined(d->boxes[i]), lined(d->boxes[j])) >= -SLIVER; k++)
                if (d->group_of[k] == a || d->group_of[k] == b)
                    d->group_of[k] = a < b ? a : b;
        }
    }
}

// A piece that it reaches into gives way to the up to six that are left of it.
static void take_away(digger *d, box_list *pieces, lv_aabb gone) {
    for (size_t i = pieces->count; i--;) {
        lv_aabb rest = pieces->items[i];
        if (overlap(rest, gone) <= SLIVER)
            continue;
        pieces->items[i] = pieces->items[--pieces->count];
        for (int axis = 0; axis < 3; axis++) {
            lv_aabb below = rest, above = rest;
            *along(&rest.min, axis) = *along(&below.max, axis) =
                lv_max(*along(&rest.min, axis), *along(&gone.min, axis));
            *along(&rest.max, axis) = *along(&above.min, axis) =
                lv_min(*along(&rest.max, axis), *along(&gone.max, axis));
            d->ok &= (overlap(below, below) <= SLIVER || LV_PUSH(pieces, below)) &&
                     (overlap(above, above) <= SLIVER || LV_PUSH(pieces, above));
        }
    }
}

// Adds what is left of a solid outside every box, the slabs so far, and the building from `ceiling` up.
static void add_solid(digger *d, lv_aabb solid, double ceiling) {
    box_list pieces = {0};
    d->ok &= overlap(solid, solid) <= SLIVER || LV_PUSH(&pieces, solid);
    take_away(d, &pieces, lv_aabb_from_rect(d->footprint->rect, ceiling, INFINITY));
    for (size_t i = 0; i < d->count; i++)
        take_away(d, &pieces, lv_aabb_from_rect(lv_aabb_rect(d->boxes[i]), d->boxes[i].min.z, INFINITY));
    for (size_t i = 0; i < d->cellar->slabs.count; i++)
        take_away(d, &pieces, d->cellar->slabs.items[i]);
    for (size_t i = 0; i < pieces.count; i++)
        d->ok &= LV_PUSH(&d->cellar->slabs, pieces.items[i]);
    free(pieces.items);
}

static void dig_group(digger *d, size_t group) {
    lv_rect cutout = LV_EMPTY_RECT;
    for (size_t i = 0; i < d->count; i++)
        if (d->group_of[i] == group)
            cutout = lv_rect_union(cutout, lv_aabb_rect(lined(d->boxes[i])));
    d->ok &= LV_PUSH(&d->cellar->cutouts, cutout);

    const lv_oriented_rect apron = {d->footprint->transform, lv_rect_grow(cutout, LV_LINING_THICKNESS)};
    const double floor = apron.transform.origin.z;
    double lowest, highest;
    if (!lv_oriented_rect_heights(d->heightfield, &apron, &lowest, &highest))
        lowest = highest = floor;
    const double bottom = lowest - floor - LV_LINING_THICKNESS;
    add_solid(d, lv_aabb_from_rect(apron.rect, bottom, highest - floor + LV_APRON_RISE), -INFINITY);
    add_solid(d,
              lv_aabb_from_rect(lv_rect_intersection(apron.rect, d->footprint->rect),
                                lv_min(bottom, -LV_APRON_DROP - LV_LINING_THICKNESS), -LV_APRON_DROP),
              INFINITY);
    for (size_t i = 0; i < d->count; i++) {
        lv_aabb shell = lined(d->boxes[i]);
        shell.max.z = lv_max(shell.max.z, bottom); // or a box that lies deep would leave a slit under the apron
        if (d->group_of[i] == group)
            add_solid(d, shell, -LV_APRON_DROP);
    }
}

bool lv_cellar_dig(const lv_heightfield *heightfield, const lv_oriented_rect *footprint, const lv_aabb *boxes,
                   size_t count, lv_cellar *cellar) {
    assert(count <= LV_CELLAR_MAX_BOXES);
    digger d = {.heightfield = heightfield,
                .footprint = footprint,
                .boxes = boxes,
                .count = count,
                .cellar = cellar,
                .ok = true};
    find_groups(&d);
    for (size_t i = 0; i < count; i++)
        if (d.group_of[i] == i)
            dig_group(&d, i);
    return d.ok;
}

void lv_cellar_model(const lv_cellar *cellar, lv_model *model) {
    const lv_mesh_builder builder = {model, {LV_MASONRY, 0xC8C0B0}};
    for (size_t i = 0; i < cellar->slabs.count; i++)
        lv_mesh_builder_box(builder, cellar->slabs.items[i].min, cellar->slabs.items[i].max);
}

void lv_cellar_free(lv_cellar *cellar) {
    free(cellar->cutouts.items);
    free(cellar->slabs.items);
    *cellar = (lv_cellar){0};
}
