#include "formats/dat/references.h"

typedef struct search {
    const lv_dat_files *files;
    uint32_t id; // of the record
    uint32_t missing;
} search;

static void need(search *s, uint32_t id) {
    if (!s->missing && id && s->files->portal && !lv_dat_has(s->files->portal, id))
        s->missing = id;
}

static void need_all(search *s, const uint32_t *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        need(s, ids[i]);
}

static void need_placed(search *s, const lv_dat_placed *placed, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        need(s, placed[i].model);
}

static void need_room(search *s, uint16_t number) {
    const uint32_t id = (s->id & 0xFFFF0000) | number;
    if (!s->missing && number != LV_DAT_OUTDOORS && !lv_dat_has(s->files->cell, id))
        s->missing = id;
}

static void search_info(search *s, const lv_dat_landblock_info *info) {
    need_placed(s, info->objects, info->object_count);
    for (uint32_t i = 0; i < info->building_count; i++) {
        need(s, info->buildings[i].shell.model);
        for (uint32_t k = 0; k < info->buildings[i].doorway_count; k++)
            need_room(s, info->buildings[i].doorways[k].room);
    }
}

static void search_room(search *s, const lv_dat_env_cell *room) {
    need(s, room->environment);
    need_all(s, room->surfaces, room->surface_count);
    need_placed(s, room->objects, room->object_count);
    for (uint32_t i = 0; i < room->portal_count; i++)
        need_room(s, room->portals[i].beyond);
}

// Any one of its images will do.
static void search_texture(search *s, const lv_dat_surface_texture *texture) {
    for (uint32_t i = 0; i < texture->image_count; i++)
        if (lv_dat_files_with_image(s->files, texture->images[i]))
            return;
    s->missing = texture->image_count ? texture->images[texture->image_count - 1] : 0;
}

static void search_region(search *s, const lv_dat_region *region) {
    for (int type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++)
        need(s, region->grounds[type].texture);
    for (int use = 0; use < LV_DAT_MASK_USES; use++)
        for (uint32_t i = 0; i < region->masks[use].count; i++)
            need(s, region->masks[use].items[i].texture);
    for (uint32_t i = 0; i < region->scene_set_count; i++)
        need_all(s, region->scene_sets[i].items, region->scene_sets[i].count);
    for (uint32_t group = 0; group < region->sky.group_count; group++)
        for (uint32_t i = 0; i < region->sky.groups[group].object_count; i++)
            need(s, region->sky.groups[group].objects[i].model);
}

uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record) {
    search s = {files, id};
    switch (type) {
    case LV_DAT_LANDBLOCK_INFO:
        search_info(&s, &record->info);
        break;
    case LV_DAT_ENV_CELL:
        search_room(&s, &record->env_cell);
        break;
    case LV_DAT_GFX_OBJ:
        need_all(&s, record->gfx_obj.surfaces, record->gfx_obj.surface_count);
        need(&s, lv_dat_get_info(files->portal)->is_old ? 0 : record->gfx_obj.degrade);
        break;
    case LV_DAT_SETUP:
        for (uint32_t i = 0; i < record->setup.part_count; i++)
            need(&s, record->setup.parts[i].gfx_obj);
        break;
    case LV_DAT_SURFACE_TEXTURE:
        search_texture(&s, &record->surface_texture);
        break;
    case LV_DAT_IMAGE:
        need(&s, record->image.palette);
        break;
    case LV_DAT_SURFACE:
        need(&s, record->surface.texture);
        need(&s, record->surface.palette);
        break;
    case LV_DAT_DEGRADE:
        for (uint32_t i = 0; i < record->degrade.level_count; i++)
            need(&s, record->degrade.levels[i].gfx_obj);
        break;
    case LV_DAT_SCENE:
        for (uint32_t i = 0; i < record->scene.item_count; i++)
            need(&s, record->scene.items[i].is_spawned ? 0 : record->scene.items[i].base.model);
        break;
    case LV_DAT_REGION:
        search_region(&s, &record->region);
        break;
    default:
        break;
    }
    return s.missing;
}
