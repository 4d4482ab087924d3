// The built-in trees, bushes and boulders.
#include "model/builtin/makers.h"

#include "math/noise.h"
#include "math/random.h"

// A lumpy ellipsoid: the crown of a tree, or a boulder.
typedef struct blob {
    lv_vec3 centre, radii;
    double roughness; // as a fraction of the radius
    uint64_t seed;
} blob;

// A vertex of the blob. Its normal is that of one smooth mass, whichever face it belongs to, and it is darker
// underneath.
static lv_builder_vertex blob_vertex(const blob *shape, lv_vec3 direction, double scale) {
    const double bump =
        lv_noise(shape->seed, 1.7 * direction.x + 2.3 * direction.z, 1.7 * direction.y - 1.1 * direction.z);
    const lv_vec3 position = lv_vec3_add_scaled(shape->centre, lv_vec3_multiply(direction, shape->radii),
                                                scale * (1 + shape->roughness * bump));
    return (lv_builder_vertex){.position = position,
                               .normal = lv_vec3_add_scaled(direction, (lv_vec3){0, 0, 1}, 0.35),
                               .light = lv_clamp(0.8 + 0.22 * direction.z + 0.25 * bump, 0.4, 1)};
}

static void add_blob(lv_mesh_builder builder, const blob *shape, double scale, int sides, int bands) {
    const double texture_size = lv_builtin_surface_size(builder.material.surface);
    const double repeats = ceil(5 * shape->radii.x / texture_size), height = 3 * shape->radii.z / texture_size;
    for (int band = 0; band < bands; band++) {
        for (int side = 0; side < sides; side++) {
            lv_builder_vertex corners[4];
            int count = 0;
            for (int k = 0; k < 4; k++) {
                if ((band == 0 && k == 0) || (band == bands - 1 && k == 3))
                    continue; // the poles are points
                const int ring = band + k / 2;
                const double around = (side + (k == 1 || k == 2) + 0.5 * ring) / sides, up = ring / (double)bands;
                corners[count] = blob_vertex(shape, lv_vec3_direction(-360 * around, 180 * up - 90), scale);
                corners[count++].uv = (lv_vec2){around * repeats, up * height};
            }
            lv_mesh_builder_polygon(builder, corners, count);
        }
    }
}

// Alpha-tested cards of leaves give a crown a ragged outline. They are spread evenly along a Fibonacci spiral, and
// tilted at random.
static void add_leaf_cards(lv_mesh_builder builder, const blob *crown, int count, double size) {
    static const lv_vec2 uvs[4] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const double golden_angle = 137.508;
    lv_random random = {crown->seed};
    for (int i = 0; i < count; i++) {
        const lv_vec3 out = lv_vec3_direction(i * golden_angle, lv_degrees(asin(1 - 1.8 * (i + 0.5) / count)));
        const lv_builder_vertex middle = blob_vertex(crown, out, lv_random_between(&random, 0.74, 0.98));
        const double heading = lv_random_between(&random, 0, 360);
        const lv_vec3 tilt = lv_vec3_direction(heading, lv_random_between(&random, -60, 60));
        const lv_vec3 facing = lv_vec3_normalise(lv_vec3_add_scaled(out, tilt, 0.95));
        const lv_vec3 right = lv_vec3_normalise(lv_vec3_cross(facing, tilt)), up = lv_vec3_cross(facing, right);
        const double light = middle.light * lv_random_between(&random, 0.86, 1.14);
        lv_builder_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            const lv_vec3 offset = lv_vec3_add_scaled(lv_vec3_scale(right, uvs[k].x - 0.5), up, uvs[k].y - 0.5);
            corners[k] = (lv_builder_vertex){.position = lv_vec3_add_scaled(middle.position, offset, size),
                                             .normal = lv_vec3_add_scaled(middle.normal, offset, 0.7),
                                             .uv = uvs[k],
                                             .light = light};
        }
        lv_mesh_builder_polygon(builder, corners, 4);
    }
}

static void add_trunk(lv_mesh_builder builder, double radius, double height, lv_detail detail) {
    if (detail == LV_DETAIL_FULL)
        lv_mesh_builder_lathe(builder, (lv_vec2[]){{1.7 * radius, -0.8}, {radius, 0.7}, {0.6 * radius, height}}, 3, 7);
    else if (detail == LV_DETAIL_MEDIUM)
        lv_mesh_builder_lathe(builder, (lv_vec2[]){{1.5 * radius, -0.8}, {0, 2 * height}}, 2, 3);
}

static void add_crown(lv_model *model, uint32_t tint, blob crown, int cards, lv_detail detail) {
    const lv_mesh_builder core = {.model = model, .material = {LV_FOLIAGE, tint}},
                          leaves = {.model = model, .material = {LV_LEAF_CARD, tint}};
    const double size = 0.6 + 0.75 * crown.radii.x;
    if (detail == LV_DETAIL_FULL) {
        add_blob(core, &crown, 0.72, 7, 4);
        add_leaf_cards(leaves, &crown, cards, size);
    } else if (detail == LV_DETAIL_MEDIUM) {
        add_blob(core, &crown, 0.95, 5, 3);
        add_leaf_cards(leaves, &crown, cards / 6, 1.5 * size);
    } else {
        crown.centre.z *= 0.85; // there is no trunk to stand on
        add_blob(core, &crown, 1.25, 4, 3);
    }
}

// One cone of a conifer's branches.
static void add_tier(lv_mesh_builder builder, double bottom, double top, double radius, int sides) {
    const double repeats = ceil(radius);
    for (int side = 0; side < sides; side++) {
        lv_builder_vertex corners[3];
        for (int k = 0; k < 3; k++) {
            const double around = (side + (k == 2 ? 0.5 : k)) / sides;
            const lv_vec3 out = lv_vec3_direction(-360 * around, 0), normal = {out.x, out.y, 0.8};
            const lv_vec3 rim = {out.x * radius, out.y * radius, bottom + 0.12 * radius * out.x};
            corners[k] = (lv_builder_vertex){.position = k < 2 ? rim : (lv_vec3){0, 0, top},
                                             .normal = normal,
                                             .uv = {around * repeats, k < 2 ? 0.98 : 0.04},
                                             .light = k < 2 ? 1 : 0.55};
        }
        lv_mesh_builder_polygon(builder, corners, 3);
    }
}

static void make_pine(lv_model *model, lv_detail detail) {
    const double height = 14, lowest = 1.4, widest = 3.7;
    const lv_mesh_builder builder = {.model = model, .material = {LV_BOUGHS, 0x558050}};
    add_trunk(lv_mesh_builder_with(builder, (lv_builder_material){LV_BARK, 0x7A5840}), 0.28, 6, detail);
    if (detail == LV_DETAIL_LOW) {
        add_tier(lv_mesh_builder_with(builder, (lv_builder_material){LV_FOLIAGE, 0x4C7448}), 0.5, height, 0.9 * widest,
                 5);
        return;
    }
    const int tiers = detail == LV_DETAIL_FULL ? 8 : 4;
    for (int tier = 0; tier < tiers; tier++) {
        const double up = tier / (double)tiers, bottom = lv_lerp(lowest, height - 0.6, up);
        const double top = lv_min(height, bottom + (2.2 + 14.0 / tiers) * (1 - 0.35 * up));
        add_tier(lv_mesh_builder_moved(builder, (lv_vec3){0, 0, 0}, 137 * tier), bottom, top, widest * (1 - 0.88 * up),
                 detail == LV_DETAIL_FULL ? 8 : 5);
    }
}

void lv_make_plant(lv_builtin builtin, lv_detail detail, lv_model *model) {
    if (builtin == LV_OAK) {
        add_trunk((lv_mesh_builder){.model = model, .material = {LV_BARK, 0x7C6248}}, 0.42, 5, detail);
        add_crown(model, 0x76A044, (blob){.centre = {0, 0, 6.3}, .radii = {4.2, 4, 3.4}, .roughness = 0.55, .seed = 11},
                  64, detail);
    } else if (builtin == LV_BIRCH) {
        add_trunk((lv_mesh_builder){.model = model, .material = {LV_BARK, 0xF0ECE0}}, 0.2, 5.5, detail);
        add_crown(model, 0xA2BC50, (blob){.centre = {0, 0, 6.8}, .radii = {2.4, 2.3, 4}, .roughness = 0.5, .seed = 12},
                  52, detail);
    } else if (builtin == LV_BUSH) {
        add_crown(model, 0x6E9444, (blob){.centre = {0, 0, 0.5}, .radii = {1.3, 1.1, 1}, .roughness = 0.5, .seed = 13},
                  20, detail);
    } else if (builtin == LV_BOULDER) {
        add_blob((lv_mesh_builder){.model = model, .material = {LV_ROCK, 0xC8C0B4}},
                 &(blob){.centre = {0, 0, 0.15}, .radii = {1.4, 1, 0.95}, .roughness = 0.6, .seed = 14}, 1,
                 8 - 2 * (int)detail, 5 - (int)detail);
    } else {
        make_pine(model, detail);
    }
}
