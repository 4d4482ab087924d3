#include "formats/dat/gfx_obj.h"

#include "formats/dat/ids.h"

enum { HAS_PHYSICS = 0x1, HAS_DRAWING = 0x2, UNKNOWN_OLD_PART = 0x4, HAS_DEGRADE = 0x8 };

static uint32_t read_count(lv_reader *in) {
    return in->is_old ? lv_read_u32(in) : lv_read_compressed_uint(in);
}

bool lv_dat_parse_gfx_obj(lv_reader *in, lv_dat_gfx_obj *mesh, lv_error *err) {
    *mesh = (lv_dat_gfx_obj){0};
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    if (in->is_old && flags & UNKNOWN_OLD_PART)
        lv_reader_fail(in, LV_ERROR_UNSUPPORTED, "flag 0x%X is not supported", UNKNOWN_OLD_PART);
    mesh->surface_count = read_count(in);
    mesh->surfaces = lv_read_u32_list(in, &mesh->surface_count);
    const lv_dat_vertices vertices = mesh->vertices = lv_dat_read_vertices(in);
    if (flags & HAS_PHYSICS) {
        mesh->physics_polygons = lv_dat_read_polygons(in, read_count(in), vertices);
        mesh->solid_bounds = lv_dat_read_tree(in, LV_DAT_PHYSICS_TREE).bounds;
    }
    mesh->sort_centre = lv_read_lenient_vec3(in);
    if (flags & HAS_DRAWING) {
        mesh->polygons = lv_dat_read_polygons(in, read_count(in), vertices);
        mesh->drawing_tree = lv_dat_read_tree(in, LV_DAT_DRAWING_TREE);
    }
    if (in->is_old)
        mesh->degrade = LV_DAT_DEGRADE_BASE | (in->id & 0xFFFFFF);
    else if (flags & HAS_DEGRADE)
        mesh->degrade = lv_read_u32(in);
    lv_skip_old_padding(in);
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_degrade(lv_reader *in, lv_dat_degrade *degrade, lv_error *err) {
    lv_read_own_id(in);
    degrade->level_count = lv_read_u32(in);
    degrade->levels = lv_read_list(in, &degrade->level_count, 20, sizeof *degrade->levels);
    for (uint32_t i = 0; i < degrade->level_count; i++) {
        lv_dat_degrade_level *level = &degrade->levels[i];
        level->gfx_obj = lv_read_u32(in);
        level->mode = lv_read_u32(in);
        level->nearest = lv_read_f32(in);
        level->ideal = lv_read_f32(in);
        level->furthest = lv_read_f32(in);
    }
    return lv_reader_finish(in, err);
}
