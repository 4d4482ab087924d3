#include "world/cellar.h"

#include <assert.h>
#include <stdlib.h>

#include "model/builtin/mesh_builder.h"

#define EPSILON 1e-9 // metres: the rounding error between faces that meet

typedef LV_ARRAY(lv_aabb) box_list;

typedef struct cellar_builder {
    const lv_heightfield *heightfield;
    const lv_oriented_rect *footprint;
    const lv_aabb *boxes;
    size_t count;
    size_t group_of[LV_CELLAR_MAX_BOXES]; // for each box, the lowest box index in its group
    lv_cellar *cellar;
    bool ok;
} cellar_builder;

static lv_aabb with_lining(lv_aabb box) {
    return lv_aabb_from_rect(lv_rect_grow(lv_aabb_rect(box), LV_LINING_THICKNESS), box.min.z - LV_LINING_THICKNESS,
                             box.max.z);
}

static double *component(lv_vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

// The overlap on the axis where it is smallest, or a negative gap. With a == b, this is the box's shortest side.
static double overlap_depth(lv_aabb a, lv_aabb b) {
    double min = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        min = lv_min(min, lv_min(*component(&a.max, axis), *component(&b.max, axis)) -
                              lv_max(*component(&a.min, axis), *component(&b.min, axis)));
    return min;
}

// Finds the connected components of the boxes whose linings touch.
static void find_groups(cellar_builder *builder) {
    for (size_t i = 0; i < builder->count; i++) {
        builder->group_of[i] = i;
        for (size_t j = 0; j < i; j++) {
            const size_t a = builder->group_of[i], b = builder->group_of[j];
            for (size_t k = 0;
                 k <= i && overlap_depth(with_lining(builder->boxes[i]), with_lining(builder->boxes[j])) >= -EPSILON;
                 k++)
                if (builder->group_of[k] == a || builder->group_of[k] == b)
                    builder->group_of[k] = a < b ? a : b;
        }
    }
}

// Box subtraction: each piece that `removed` overlaps is replaced by up to six boxes that cover the rest of it.
static void subtract_box(cellar_builder *builder, box_list *pieces, lv_aabb removed) {
    for (size_t i = pieces->count; i--;) {
        lv_aabb piece = pieces->items[i];
        if (overlap_depth(piece, removed) <= EPSILON)
            continue;
        pieces->items[i] = pieces->items[--pieces->count];
        for (int axis = 0; axis < 3; axis++) {
            lv_aabb below = piece, above = piece;
            *component(&piece.min, axis) = *component(&below.max, axis) =
                lv_max(*component(&piece.min, axis), *component(&removed.min, axis));
            *component(&piece.max, axis) = *component(&above.min, axis) =
                lv_min(*component(&piece.max, axis), *component(&removed.max, axis));
            builder->ok &= (overlap_depth(below, below) <= EPSILON || LV_PUSH(pieces, below)) &&
                           (overlap_depth(above, above) <= EPSILON || LV_PUSH(pieces, above));
        }
    }
}

// Adds slabs for the part of `solid` that is outside every box, outside the existing slabs, and not in the building
// above `ceiling`.
static void add_solid(cellar_builder *builder, lv_aabb solid, double ceiling) {
    box_list pieces = {0};
    builder->ok &= overlap_depth(solid, solid) <= EPSILON || LV_PUSH(&pieces, solid);
    subtract_box(builder, &pieces, lv_aabb_from_rect(builder->footprint->rect, ceiling, INFINITY));
    for (size_t i = 0; i < builder->count; i++)
        subtract_box(builder, &pieces,
                     lv_aabb_from_rect(lv_aabb_rect(builder->boxes[i]), builder->boxes[i].min.z, INFINITY));
    for (size_t i = 0; i < builder->cellar->slabs.count; i++)
        subtract_box(builder, &pieces, builder->cellar->slabs.items[i]);
    for (size_t i = 0; i < pieces.count; i++)
        builder->ok &= LV_PUSH(&builder->cellar->slabs, pieces.items[i]);
    free(pieces.items);
}

static void build_group(cellar_builder *builder, size_t group) {
    lv_rect cutout = LV_EMPTY_RECT;
    for (size_t i = 0; i < builder->count; i++)
        if (builder->group_of[i] == group)
            cutout = lv_rect_union(cutout, lv_aabb_rect(with_lining(builder->boxes[i])));
    builder->ok &= LV_PUSH(&builder->cellar->cutouts, cutout);

    const lv_oriented_rect apron = {builder->footprint->transform, lv_rect_grow(cutout, LV_LINING_THICKNESS)};
    const double floor = apron.transform.origin.z;
    double lowest, highest;
    if (!lv_oriented_rect_heights(builder->heightfield, &apron, &lowest, &highest))
        lowest = highest = floor;
    const double bottom = lowest - floor - LV_LINING_THICKNESS;
    add_solid(builder, lv_aabb_from_rect(apron.rect, bottom, highest - floor + LV_APRON_RISE), -INFINITY);
    add_solid(builder,
              lv_aabb_from_rect(lv_rect_intersection(apron.rect, builder->footprint->rect),
                                lv_min(bottom, -LV_APRON_DROP - LV_LINING_THICKNESS), -LV_APRON_DROP),
              INFINITY);
    for (size_t i = 0; i < builder->count; i++) {
        lv_aabb shell = with_lining(builder->boxes[i]);
        shell.max.z = lv_max(shell.max.z, bottom); // otherwise a deep box would leave a gap under the apron
        if (builder->group_of[i] == group)
            add_solid(builder, shell, -LV_APRON_DROP);
    }
}

bool lv_cellar_dig(const lv_heightfield *heightfield, const lv_oriented_rect *footprint, const lv_aabb *boxes,
                   size_t count, lv_cellar *cellar) {
    assert(count <= LV_CELLAR_MAX_BOXES);
    cellar_builder builder = {.heightfield = heightfield,
                              .footprint = footprint,
                              .boxes = boxes,
                              .count = count,
                              .cellar = cellar,
                              .ok = true};
    find_groups(&builder);
    for (size_t i = 0; i < count; i++)
        if (builder.group_of[i] == i)
            build_group(&builder, i);
    return builder.ok;
}

lv_rect lv_cellar_extent(const lv_aabb *boxes, size_t count) {
    lv_rect extent = LV_EMPTY_RECT;
    for (size_t i = 0; i < count; i++)
        extent = lv_rect_union(extent, lv_rect_grow(lv_aabb_rect(with_lining(boxes[i])), LV_LINING_THICKNESS));
    return extent;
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
