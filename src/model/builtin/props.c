// The built-in props of a village, and the ball.
#include "model/builtin/makers.h"

#include <assert.h>

static const lv_builder_material WOOD = {LV_PLANKS, 0xB08858}, DARK_WOOD = {LV_PLANKS, 0x6B4A30};

// The top of the paving is at z = 0, like the floor of a porch.
static void make_paving(lv_mesh_builder builder) {
    lv_vec3 rim[LV_MESH_BUILDER_MAX_CORNERS];
    for (int i = 0; i < LV_MESH_BUILDER_MAX_CORNERS; i++)
        rim[i] = lv_vec3_scale(lv_vec3_direction(-360.0 * i / LV_MESH_BUILDER_MAX_CORNERS, 0), LV_PAVING_RADIUS);
    lv_mesh_builder_prism(lv_mesh_builder_with(builder, (lv_builder_material){LV_COBBLES, 0xD0C4AE}), rim,
                          LV_MESH_BUILDER_MAX_CORNERS, (lv_vec3){0, 0, -LV_FOUNDATION_DEPTH});
}

static void make_well(lv_mesh_builder builder) {
    lv_mesh_builder_lathe(lv_mesh_builder_with(builder, (lv_builder_material){LV_MASONRY, 0xD8CDB8}),
                          (lv_vec2[]){{1.15, -0.3}, {1.15, 0.9}, {0.85, 0.9}, {0.85, 0.3}}, 4, 14);
    lv_mesh_builder_lathe(lv_mesh_builder_with(builder, (lv_builder_material){LV_PLASTER, 0x1C3038}),
                          (lv_vec2[]){{0.85, 0.3}, {0, 0.3}}, 2, 14);
    builder = lv_mesh_builder_with(builder, DARK_WOOD);
    for (int side = -1; side <= 1; side += 2)
        lv_mesh_builder_beam(builder, (lv_vec3){side, 0, 0.9}, (lv_vec3){side, 0, 2.85}, 0.16);
    lv_mesh_builder_beam(builder, (lv_vec3){-1.25, 0, 1.75}, (lv_vec3){1.25, 0, 1.75}, 0.13);
    lv_mesh_builder_roof(
        lv_mesh_builder_moved(lv_mesh_builder_with(builder, (lv_builder_material){LV_ROOF_TILES, 0xC85E42}),
                              (lv_vec3){0, 0, 2.35}, 0),
        2.1, 1.6, 36, 0.3, 0.1);
}

static void make_barrel(lv_mesh_builder builder) {
    lv_mesh_builder_lathe(builder, (lv_vec2[]){{0.33, -0.2}, {0.41, 0.28}, {0.41, 0.68}, {0.33, 1}, {0, 0.97}}, 5, 10);
    for (int hoop = 0; hoop < 2; hoop++)
        lv_mesh_builder_lathe(lv_mesh_builder_with(builder, (lv_builder_material){LV_PLASTER, 0x48443F}),
                              (lv_vec2[]){{0.42, 0.25 + 0.4 * hoop}, {0.42, 0.31 + 0.4 * hoop}}, 2, 10);
}

static void make_crate(lv_mesh_builder builder) {
    lv_mesh_builder_box(builder, (lv_vec3){-0.42, -0.42, -0.2}, (lv_vec3){0.42, 0.42, 0.8});
    for (int side = 0; side < 4; side++) {
        const lv_mesh_builder face =
            lv_mesh_builder_moved(lv_mesh_builder_with(builder, DARK_WOOD), (lv_vec3){0, 0, 0}, 90 * side);
        lv_mesh_builder_beam(face, (lv_vec3){0.4, 0.4, -0.2}, (lv_vec3){0.4, 0.4, 0.83}, 0.11);
        lv_mesh_builder_beam(face, (lv_vec3){-0.4, 0.4, 0.77}, (lv_vec3){0.4, 0.4, 0.77}, 0.09);
    }
}

static void make_haystack(lv_mesh_builder builder) {
    lv_mesh_builder_lathe(lv_mesh_builder_with(builder, (lv_builder_material){LV_THATCH, 0xF0CC78}),
                          (lv_vec2[]){{1.4, -0.8}, {1.55, 0.9}, {1.25, 1.8}, {0.6, 2.5}, {0, 2.8}}, 5, 12);
    lv_mesh_builder_beam(lv_mesh_builder_with(builder, DARK_WOOD), (lv_vec3){0, 0, 2.6}, (lv_vec3){0, 0, 3.4}, 0.08);
}

// The posts are set in a little from the ends, so that sections can be joined.
static void make_fence(lv_mesh_builder builder) {
    const double half = LV_FENCE_LENGTH / 2;
    builder = lv_mesh_builder_with(builder, (lv_builder_material){LV_PLANKS, 0xA08A6C});
    for (int side = -1; side <= 1; side += 2) {
        const double post = side * (half - 0.07), rail = 0.62 + 0.22 * side;
        lv_mesh_builder_beam(builder, (lv_vec3){post, 0, -0.8}, (lv_vec3){post, 0, 1.1}, 0.13);
        lv_mesh_builder_beam(builder, (lv_vec3){-half, 0, rail}, (lv_vec3){half, 0, rail}, 0.09);
    }
}

void lv_add_prop(lv_builtin builtin, lv_mesh_builder builder) {
    static void (*const makers[LV_BUILTIN_COUNT])(lv_mesh_builder) = {
        [LV_PAVING] = make_paving, [LV_WELL] = make_well,         [LV_BARREL] = make_barrel,
        [LV_CRATE] = make_crate,   [LV_HAYSTACK] = make_haystack, [LV_FENCE] = make_fence,
    };
    assert(makers[builtin]);
    makers[builtin](lv_mesh_builder_with(builder, WOOD));
}

void lv_make_prop(lv_builtin builtin, lv_detail detail, lv_model *model) {
    (void)detail; // props are small enough to need only one LOD
    lv_add_prop(builtin, (lv_mesh_builder){.model = model});
}

// The ball has stripes (gores) in two colours, so that it can be seen to roll.
void lv_make_ball(lv_builtin builtin, lv_detail detail, lv_model *model) {
    (void)builtin;
    enum { GORES = 6 };
    const int sides = detail == LV_DETAIL_FULL ? 4 * GORES : 2 * GORES, bands = sides / 2;
    for (int band = 0; band < bands; band++) {
        for (int side = 0; side < sides; side++) {
            lv_builder_vertex corners[4];
            for (int k = 0; k < 4; k++) {
                const double around = (side + (k == 1 || k == 2)) / (double)sides,
                             up = (band + (k >= 2)) / (double)bands;
                const lv_vec3 out = lv_vec3_direction(-360 * around, 180 * up - 90);
                corners[k] = (lv_builder_vertex){.position = out, .normal = out, .uv = {around, up}, .light = 1};
            }
            const lv_builder_material material = {LV_PLASTER, side * GORES / sides % 2 ? 0xFFF6E4 : 0xF0482C};
            lv_mesh_builder_polygon((lv_mesh_builder){.model = model, .material = material}, corners, 4);
        }
    }
}
