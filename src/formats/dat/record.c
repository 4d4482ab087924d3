#include "formats/dat/record.h"

static bool parse_iteration(lv_reader *in, lv_dat_iteration *iteration, lv_error *err) {
    iteration->total = lv_read_u32(in);
    // Skip the run-length list of patch numbers. Editing tools do not keep it consistent with the total.
    lv_read_span(in, (in->size - in->at) / 4, 4);
    return lv_reader_finish(in, err);
}

lv_dat_type lv_dat_type_in(const lv_dat *dat, uint32_t id) {
    const lv_dat_info *info = lv_dat_get_info(dat);
    if (info->role == LV_DAT_CELL)
        return lv_dat_cell_file_type_of(id);
    const lv_dat_type type = lv_dat_type_of(id);
    return info->is_old && type == LV_DAT_SURFACE_TEXTURE ? LV_DAT_IMAGE : type;
}

bool lv_dat_parse(lv_reader *in, lv_dat_type type, lv_dat_record *record, lv_error *err) {
    switch (type) {
    case LV_DAT_LANDBLOCK:
        return lv_dat_parse_landblock(in, &record->landblock, err);
    case LV_DAT_LANDBLOCK_INFO:
        return lv_dat_parse_landblock_info(in, &record->info, err);
    case LV_DAT_ENV_CELL:
        return lv_dat_parse_env_cell(in, &record->env_cell, err);
    case LV_DAT_GFX_OBJ:
        return lv_dat_parse_gfx_obj(in, &record->gfx_obj, err);
    case LV_DAT_SETUP:
        return lv_dat_parse_setup(in, &record->setup, err);
    case LV_DAT_ANIMATION:
        return lv_dat_parse_animation(in, &record->animation, err);
    case LV_DAT_PALETTE:
        return lv_dat_parse_palette(in, &record->palette, err);
    case LV_DAT_SURFACE_TEXTURE:
        return lv_dat_parse_surface_texture(in, &record->surface_texture, err);
    case LV_DAT_IMAGE:
        return lv_dat_parse_image(in, &record->image, err);
    case LV_DAT_SURFACE:
        return lv_dat_parse_surface(in, &record->surface, err);
    case LV_DAT_ENVIRONMENT:
        return lv_dat_parse_environment(in, &record->environment, err);
    case LV_DAT_DEGRADE:
        return lv_dat_parse_degrade(in, &record->degrade, err);
    case LV_DAT_SCENE:
        return lv_dat_parse_scene(in, &record->scene, err);
    case LV_DAT_REGION:
        return lv_dat_parse_region(in, &record->region, err);
    case LV_DAT_MOTION_TABLE:
        return lv_dat_parse_motion_table(in, &record->motion_table, err);
    case LV_DAT_PALETTE_SET:
        return lv_dat_parse_palette_set(in, &record->palette_set, err);
    case LV_DAT_CLOTHING:
        return lv_dat_parse_clothing(in, &record->clothing, err);
    case LV_DAT_EMITTER:
        return lv_dat_parse_emitter(in, &record->emitter, err);
    case LV_DAT_SCRIPT:
        return lv_dat_parse_script(in, &record->script, err);
    case LV_DAT_SCRIPT_TABLE:
        return lv_dat_parse_script_table(in, &record->script_table, err);
    case LV_DAT_ITERATION:
        return parse_iteration(in, &record->iteration, err);
    default:
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "%s: record 0x%08X: landview does not read this type of record",
                       in->path, in->id);
    }
}

bool lv_dat_load(const lv_dat *dat, lv_dat_type type, uint32_t id, lv_arena *arena, lv_dat_record *record,
                 lv_error *err) {
    if (lv_dat_type_in(dat, id) != type)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: record 0x%08X: is not of type %s", lv_dat_path(dat), id,
                       lv_dat_type_name(type));
    lv_reader in;
    return lv_dat_read(dat, id, arena, &in, err) && lv_dat_parse(&in, type, record, err);
}

uint32_t lv_dat_iteration_of(const lv_dat *dat) {
    lv_arena arena = {0};
    lv_dat_record record;
    lv_error err;
    const bool has_record = lv_dat_load(dat, LV_DAT_ITERATION, LV_DAT_ITERATION_ID, &arena, &record, &err);
    lv_arena_free(&arena);
    return has_record ? record.iteration.total : lv_dat_get_info(dat)->old_iteration;
}

uint32_t lv_dat_region_id(const lv_dat *portal) {
    return lv_dat_get_info(portal)->is_old && lv_dat_has(portal, LV_DAT_OLD_REGION_ID) ? LV_DAT_OLD_REGION_ID
                                                                                       : LV_DAT_REGION_ID;
}
