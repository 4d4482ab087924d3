#include "world/cellar.h"

#include <assert.h>
#include <stdlib.h>

#include "model/builtin/mesh_builder.h"

#define SLIVER 1e-9 // metres: what rounding leaves between sides that meet

typedef LV_ARRAY(lv_box) box_list;

typedef struct digger {
    const lv_land *land;
    const lv_plot *footprint;
    const lv_box *boxes;
    size_t count;
    size_t group_of[LV_CELLAR_MAX_BOXES]; // each box's: the lowest index in it
    lv_cellar *cellar;
    bool ok;
} digger;

static lv_box lined(lv_box box) {
    return lv_box_over(lv_rect_grow(lv_box_rect(box), LV_LINING_THICKNESS), box.min.z - LV_LINING_THICKNESS, box.max.z);
}

static double *along(lv_vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

// How far two boxes reach into each other, on the axis where that is least.
static double overlap(lv_box a, lv_box b) {
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        least = lv_min(least, lv_min(*along(&a.max, axis), *along(&b.max, axis)) -
                                  lv_max(*along(&a.min, axis), *along(&b.min, axis)));
    return least;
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
static void take_away(digger *d, box_list *pieces, lv_box gone) {
    for (size_t i = pieces->count; i--;) {
        lv_box rest = pieces->items[i];
        if (overlap(rest, gone) <= SLIVER)
            continue;
        pieces->items[i] = pieces->items[--pieces->count];
        for (int axis = 0; axis < 3; axis++) {
            lv_box below = rest, above = rest;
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
static void add_solid(digger *d, lv_box solid, double ceiling) {
    box_list pieces = {0};
    d->ok &= overlap(solid, solid) <= SLIVER || LV_PUSH(&pieces, solid);
    take_away(d, &pieces, lv_box_over(d->footprint->rect, ceiling, INFINITY));
    for (size_t i = 0; i < d->count; i++)
        take_away(d, &pieces, lv_box_over(lv_box_rect(d->boxes[i]), d->boxes[i].min.z, INFINITY));
    for (size_t i = 0; i < d->cellar->slabs.count; i++)
        take_away(d, &pieces, d->cellar->slabs.items[i]);
    for (size_t i = 0; i < pieces.count; i++)
        d->ok &= LV_PUSH(&d->cellar->slabs, pieces.items[i]);
    free(pieces.items);
}

static void dig_group(digger *d, size_t group) {
    lv_rect cut = LV_EMPTY_RECT;
    for (size_t i = 0; i < d->count; i++)
        if (d->group_of[i] == group)
            cut = lv_rect_union(cut, lv_box_rect(lined(d->boxes[i])));
    d->ok &= LV_PUSH(&d->cellar->cuts, cut);

    const lv_plot apron = {d->footprint->frame, lv_rect_grow(cut, LV_LINING_THICKNESS)};
    const double floor = apron.frame.origin.z;
    double lowest, highest;
    if (!lv_plot_heights(d->land, &apron, &lowest, &highest))
        lowest = highest = floor;
    const double bottom = lowest - floor - LV_LINING_THICKNESS;
    add_solid(d, lv_box_over(apron.rect, bottom, highest - floor + LV_APRON_RISE), -INFINITY);
    add_solid(d,
              lv_box_over(lv_rect_overlap(apron.rect, d->footprint->rect),
                          lv_min(bottom, -LV_APRON_DROP - LV_LINING_THICKNESS), -LV_APRON_DROP),
              INFINITY);
    for (size_t i = 0; i < d->count; i++) {
        lv_box shell = lined(d->boxes[i]);
        shell.max.z = lv_max(shell.max.z, bottom); // or a box that lies deep would leave a slit under the apron
        if (d->group_of[i] == group)
            add_solid(d, shell, -LV_APRON_DROP);
    }
}

bool lv_cellar_dig(const lv_land *land, const lv_plot *footprint, const lv_box *boxes, size_t count,
                   lv_cellar *cellar) {
    assert(count <= LV_CELLAR_MAX_BOXES);
    digger d = {land, footprint, boxes, count, .cellar = cellar, .ok = true};
    find_groups(&d);
    for (size_t i = 0; i < count; i++)
        if (d.group_of[i] == i)
            dig_group(&d, i);
    return d.ok;
}

void lv_cellar_model(const lv_cellar *cellar, lv_model *model) {
    const lv_pen pen = {model, {LV_MASONRY, 0xC8C0B0}};
    for (size_t i = 0; i < cellar->slabs.count; i++)
        lv_pen_box(pen, cellar->slabs.items[i].min, cellar->slabs.items[i].max);
}

void lv_cellar_free(lv_cellar *cellar) {
    free(cellar->cuts.items);
    free(cellar->slabs.items);
    *cellar = (lv_cellar){0};
}
