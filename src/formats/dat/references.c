#include "formats/dat/references.h"

typedef struct reference_check {
    const lv_dat_files *files;
    uint32_t id;      // of the record
    uint32_t missing; // the first id that was not found, or 0
} reference_check;

static void require(reference_check *check, uint32_t id) {
    if (!check->missing && id && check->files->portal && !lv_dat_has(check->files->portal, id))
        check->missing = id;
}

static void require_all(reference_check *check, const uint32_t *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        require(check, ids[i]);
}

static void require_models(reference_check *check, const lv_dat_placed *instances, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        require(check, instances[i].model);
}

static void require_room(reference_check *check, uint16_t number) {
    const uint32_t id = (check->id & 0xFFFF0000) | number;
    if (!check->missing && number != LV_DAT_OUTDOORS && !lv_dat_has(check->files->cell, id))
        check->missing = id;
}

static void check_landblock_info(reference_check *check, const lv_dat_landblock_info *info) {
    require_models(check, info->objects, info->object_count);
    for (uint32_t i = 0; i < info->building_count; i++) {
        require(check, info->buildings[i].shell.model);
        for (uint32_t k = 0; k < info->buildings[i].doorway_count; k++)
            require_room(check, info->buildings[i].doorways[k].room);
    }
}

static void check_room(reference_check *check, const lv_dat_env_cell *room) {
    require(check, room->environment);
    require_all(check, room->surfaces, room->surface_count);
    require_models(check, room->objects, room->object_count);
    for (uint32_t i = 0; i < room->portal_count; i++)
        require_room(check, room->portals[i].beyond);
}

// A texture is complete if any one of its images exists.
static void check_texture(reference_check *check, const lv_dat_surface_texture *texture) {
    for (uint32_t i = 0; i < texture->image_count; i++)
        if (lv_dat_files_with_image(check->files, texture->images[i]))
            return;
    check->missing = texture->image_count ? texture->images[texture->image_count - 1] : 0;
}

static void check_region(reference_check *check, const lv_dat_region *region) {
    for (int type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++)
        require(check, region->grounds[type].texture);
    for (int use = 0; use < LV_DAT_MASK_USES; use++)
        for (uint32_t i = 0; i < region->masks[use].count; i++)
            require(check, region->masks[use].items[i].texture);
    for (uint32_t i = 0; i < region->scene_set_count; i++)
        require_all(check, region->scene_sets[i].items, region->scene_sets[i].count);
    for (uint32_t group = 0; group < region->sky.group_count; group++)
        for (uint32_t i = 0; i < region->sky.groups[group].object_count; i++)
            require(check, region->sky.groups[group].objects[i].model);
}

static void check_setup(reference_check *check, const lv_dat_setup *setup) {
    for (uint32_t i = 0; i < setup->part_count; i++)
        require(check, setup->parts[i].gfx_obj);
    require_all(check, (uint32_t[]){setup->animation, setup->script, setup->motion_table, setup->script_table}, 4);
}

static void check_animation(reference_check *check, const lv_dat_animation *animation) {
    for (uint32_t frame = 0; frame < animation->frame_count; frame++)
        for (uint32_t i = 0; i < animation->hooks[frame].count; i++)
            require(check, animation->hooks[frame].items[i].id);
}

static void check_motion_table(reference_check *check, const lv_dat_motion_table *table) {
    for (uint32_t i = 0; i < table->cycle_count; i++)
        for (uint32_t k = 0; k < table->cycles[i].clip_count; k++)
            require(check, table->cycles[i].clips[k].animation);
}

static void check_script_table(reference_check *check, const lv_dat_script_table *table) {
    for (uint32_t i = 0; i < table->effect_count; i++)
        for (uint32_t k = 0; k < table->effects[i].row_count; k++)
            require(check, table->effects[i].rows[k].script);
}

static void check_outfit(reference_check *check, const lv_dat_outfit *outfit) {
    for (uint32_t i = 0; i < outfit->piece_count; i++) {
        require(check, outfit->pieces[i].gfx_obj);
        for (uint32_t k = 0; k < outfit->pieces[i].swap_count; k++)
            require(check, outfit->pieces[i].swaps[k].second);
    }
}

static void check_clothing(reference_check *check, const lv_dat_clothing *clothing) {
    for (uint32_t i = 0; i < clothing->outfit_count; i++)
        check_outfit(check, &clothing->outfits[i]);
    for (uint32_t i = 0; i < clothing->dye_count; i++)
        for (uint32_t k = 0; k < clothing->dyes[i].tint_count; k++)
            require(check, clothing->dyes[i].tints[k].palette_set);
}

uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record) {
    reference_check check = {files, id};
    switch (type) {
    case LV_DAT_LANDBLOCK_INFO:
        check_landblock_info(&check, &record->info);
        break;
    case LV_DAT_ENV_CELL:
        check_room(&check, &record->env_cell);
        break;
    case LV_DAT_GFX_OBJ:
        require_all(&check, record->gfx_obj.surfaces, record->gfx_obj.surface_count);
        require(&check, lv_dat_get_info(files->portal)->is_old ? 0 : record->gfx_obj.degrade);
        break;
    case LV_DAT_SETUP:
        check_setup(&check, &record->setup);
        break;
    case LV_DAT_ANIMATION:
        check_animation(&check, &record->animation);
        break;
    case LV_DAT_MOTION_TABLE:
        check_motion_table(&check, &record->motion_table);
        break;
    case LV_DAT_PALETTE_SET:
        require_all(&check, record->palette_set.palettes, record->palette_set.count);
        break;
    case LV_DAT_CLOTHING:
        check_clothing(&check, &record->clothing);
        break;
    case LV_DAT_EMITTER:
        require(&check, record->emitter.gfx_obj);
        break;
    case LV_DAT_SCRIPT:
        for (uint32_t i = 0; i < record->script.count; i++)
            require(&check, record->script.entries[i].hook.id);
        break;
    case LV_DAT_SCRIPT_TABLE:
        check_script_table(&check, &record->script_table);
        break;
    case LV_DAT_SURFACE_TEXTURE:
        check_texture(&check, &record->surface_texture);
        break;
    case LV_DAT_IMAGE:
        require(&check, record->image.palette);
        break;
    case LV_DAT_SURFACE:
        require(&check, record->surface.texture);
        require(&check, record->surface.palette);
        break;
    case LV_DAT_DEGRADE:
        for (uint32_t i = 0; i < record->degrade.level_count; i++)
            require(&check, record->degrade.levels[i].gfx_obj);
        break;
    case LV_DAT_SCENE:
        for (uint32_t i = 0; i < record->scene.item_count; i++)
            require(&check, record->scene.items[i].is_spawned ? 0 : record->scene.items[i].base.model);
        break;
    case LV_DAT_REGION:
        check_region(&check, &record->region);
        break;
    default:
        break;
    }
    return check.missing;
}
