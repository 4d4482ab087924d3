#include "dat/gfx_obj.h"

enum { HAS_PHYSICS = 0x1, HAS_DRAWING = 0x2, HAS_DEGRADE = 0x8 };

bool lv_dat_parse_gfx_obj(lv_reader *in, lv_dat_gfx_obj *mesh, lv_error *err) {
    *mesh = (lv_dat_gfx_obj){0};
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    mesh->surface_count = lv_read_cuint(in);
    mesh->surfaces = lv_read_ids(in, &mesh->surface_count);
    const lv_dat_vertices vertices = lv_dat_read_vertices(in);
    if (flags & HAS_PHYSICS) {
        lv_dat_read_polygons(in, lv_read_cuint(in), vertices);
        lv_dat_skip_tree(in, LV_DAT_PHYSICS_TREE);
    }
    lv_skip(in, LV_VEC3_BYTES); // the centre for depth sorting
    if (flags & HAS_DRAWING) {
        mesh->polygons = lv_dat_read_polygons(in, lv_read_cuint(in), vertices);
        lv_dat_skip_tree(in, LV_DAT_DRAWING_TREE);
    }
    if (flags & HAS_DEGRADE)
        lv_skip(in, 4);
    return lv_reader_finish(in, err);
}
