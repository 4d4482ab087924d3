#include "formats/dat/references.h"

typedef struct traversal {
    const lv_dat_files *files;
    uint32_t id; // of the record
    lv_dat_reference_visitor *visit;
    void *context;
} traversal;

static void refer(const traversal *t, uint32_t id, lv_dat_relation relation) {
    if (id)
        t->visit(t->context, (lv_dat_key){id}, relation);
}

static void need(const traversal *t, uint32_t id) {
    refer(t, id, LV_DAT_NEEDS);
}

static void refer_to_all(const traversal *t, const uint32_t *ids, uint32_t count, lv_dat_relation relation) {
    for (uint32_t i = 0; i < count; i++)
        refer(t, ids[i], relation);
}

static void place_all(const traversal *t, const lv_dat_placed *instances, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        refer(t, instances[i].model, LV_DAT_PLACES);
}

static void refer_to_room(const traversal *t, uint16_t number, lv_dat_relation relation) {
    if (number != LV_DAT_OUTDOORS)
        t->visit(t->context, lv_dat_room_key(t->id, number), relation);
}

static void mention_rooms(const traversal *t, const uint16_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        refer_to_room(t, numbers[i], LV_DAT_MENTIONS);
}

static void visit_landblock_info(const traversal *t, const lv_dat_landblock_info *info) {
    place_all(t, info->objects, info->object_count);
    for (uint32_t i = 0; i < info->building_count; i++) {
        place_all(t, &info->buildings[i].shell, 1);
        for (uint32_t k = 0; k < info->buildings[i].doorway_count; k++) {
            const lv_dat_doorway *doorway = &info->buildings[i].doorways[k];
            refer_to_room(t, doorway->room, LV_DAT_PLACES);
            mention_rooms(t, doorway->visible, doorway->visible_count);
        }
    }
}

static void visit_room(const traversal *t, const lv_dat_env_cell *room) {
    need(t, room->environment);
    refer_to_all(t, room->surfaces, room->surface_count, LV_DAT_NEEDS);
    place_all(t, room->objects, room->object_count);
    for (uint32_t i = 0; i < room->portal_count; i++)
        refer_to_room(t, room->portals[i].beyond, LV_DAT_PLACES);
    mention_rooms(t, room->visible, room->visible_count);
}

// In an old file the id of the LOD record is only derived from the mesh's.
static void visit_gfx_obj(const traversal *t, const lv_dat_gfx_obj *mesh) {
    const lv_dat *portal = t->files->portal;
    refer_to_all(t, mesh->surfaces, mesh->surface_count, LV_DAT_NEEDS);
    if (!portal || !lv_dat_get_info(portal)->is_old || lv_dat_has(portal, mesh->degrade))
        need(t, mesh->degrade);
}

static void visit_day_group(const traversal *t, const lv_dat_day_group *group) {
    for (uint32_t i = 0; i < group->object_count; i++) {
        need(t, group->objects[i].model);
        refer(t, group->objects[i].script, LV_DAT_GAME_NEEDS);
    }
    for (uint32_t i = 0; i < group->key_count; i++)
        for (uint32_t k = 0; k < group->keys[i].change_count; k++)
            refer(t, group->keys[i].changes[k].model, LV_DAT_MENTIONS);
}

static void visit_region(const traversal *t, const lv_dat_region *region) {
    for (int type = 0; type < LV_DAT_TERRAIN_TEXTURES; type++)
        need(t, region->grounds[type].texture);
    for (int use = 0; use < LV_DAT_MASK_USES; use++)
        for (uint32_t i = 0; i < region->masks[use].count; i++)
            need(t, region->masks[use].items[i].texture);
    for (uint32_t i = 0; i < region->scene_set_count; i++)
        refer_to_all(t, region->scene_sets[i].items, region->scene_sets[i].count, LV_DAT_PLACES);
    for (uint32_t i = 0; i < region->sky.group_count; i++)
        visit_day_group(t, &region->sky.groups[i]);
    refer(t, region->shell_detail.texture, LV_DAT_MENTIONS);
    refer(t, region->room_detail.texture, LV_DAT_MENTIONS);
}

static void visit_setup(const traversal *t, const lv_dat_setup *setup) {
    for (uint32_t i = 0; i < setup->part_count; i++)
        need(t, setup->parts[i].gfx_obj);
    refer_to_all(t, (uint32_t[]){setup->animation, setup->script, setup->motion_table, setup->script_table}, 4,
                 LV_DAT_NEEDS);
    refer(t, setup->sound_table, LV_DAT_GAME_NEEDS);
}

static void visit_hook(const traversal *t, const lv_dat_hook *hook) {
    need(t, hook->id);
    refer(t, hook->sound, LV_DAT_GAME_NEEDS);
}

static void visit_animation(const traversal *t, const lv_dat_animation *animation) {
    for (uint32_t frame = 0; frame < animation->frame_count; frame++)
        for (uint32_t i = 0; i < animation->hooks[frame].count; i++)
            visit_hook(t, &animation->hooks[frame].items[i]);
}

static void visit_motions(const traversal *t, lv_dat_motions motions, lv_dat_relation relation) {
    for (uint32_t i = 0; i < motions.count; i++)
        for (uint32_t k = 0; k < motions.items[i].clip_count; k++)
            refer(t, motions.items[i].clips[k].animation, relation);
}

static void visit_motion_table(const traversal *t, const lv_dat_motion_table *table) {
    visit_motions(t, (lv_dat_motions){table->cycle_count, table->cycles}, LV_DAT_NEEDS);
    visit_motions(t, table->modifiers, LV_DAT_GAME_NEEDS);
    for (uint32_t i = 0; i < table->link_count; i++)
        visit_motions(t, table->links[i].motions, LV_DAT_GAME_NEEDS);
}

static void visit_script_table(const traversal *t, const lv_dat_script_table *table) {
    for (uint32_t i = 0; i < table->effect_count; i++)
        for (uint32_t k = 0; k < table->effects[i].row_count; k++)
            need(t, table->effects[i].rows[k].script);
}

static void visit_outfit(const traversal *t, const lv_dat_outfit *outfit) {
    refer(t, outfit->setup, LV_DAT_MENTIONS);
    for (uint32_t i = 0; i < outfit->piece_count; i++) {
        need(t, outfit->pieces[i].gfx_obj);
        for (uint32_t k = 0; k < outfit->pieces[i].swap_count; k++) {
            refer(t, outfit->pieces[i].swaps[k].first, LV_DAT_MENTIONS);
            need(t, outfit->pieces[i].swaps[k].second);
        }
    }
}

static void visit_clothing(const traversal *t, const lv_dat_clothing *clothing) {
    for (uint32_t i = 0; i < clothing->outfit_count; i++)
        visit_outfit(t, &clothing->outfits[i]);
    for (uint32_t i = 0; i < clothing->dye_count; i++) {
        for (uint32_t k = 0; k < clothing->dyes[i].tint_count; k++)
            need(t, clothing->dyes[i].tints[k].palette_set);
        refer(t, clothing->dyes[i].icon, LV_DAT_MENTIONS);
    }
}

static void visit_scene(const traversal *t, const lv_dat_scene *scene) {
    for (uint32_t i = 0; i < scene->item_count; i++)
        refer(t, scene->items[i].base.model, scene->items[i].is_spawned ? LV_DAT_MENTIONS : LV_DAT_PLACES);
}

void lv_dat_visit_references(const lv_dat_files *files, lv_dat_type type, uint32_t id, const lv_dat_record *record,
                             lv_dat_reference_visitor *visit, void *context) {
    const traversal t = {files, id, visit, context};
    switch (type) {
    case LV_DAT_LANDBLOCK_INFO:
        visit_landblock_info(&t, &record->info);
        break;
    case LV_DAT_ENV_CELL:
        visit_room(&t, &record->env_cell);
        break;
    case LV_DAT_GFX_OBJ:
        visit_gfx_obj(&t, &record->gfx_obj);
        break;
    case LV_DAT_SETUP:
        visit_setup(&t, &record->setup);
        break;
    case LV_DAT_ANIMATION:
        visit_animation(&t, &record->animation);
        break;
    case LV_DAT_MOTION_TABLE:
        visit_motion_table(&t, &record->motion_table);
        break;
    case LV_DAT_PALETTE_SET:
        refer_to_all(&t, record->palette_set.palettes, record->palette_set.count, LV_DAT_NEEDS);
        break;
    case LV_DAT_CLOTHING:
        visit_clothing(&t, &record->clothing);
        break;
    case LV_DAT_EMITTER:
        need(&t, record->emitter.gfx_obj);
        refer(&t, record->emitter.software_gfx_obj, LV_DAT_MENTIONS);
        break;
    case LV_DAT_SCRIPT:
        for (uint32_t i = 0; i < record->script.count; i++)
            visit_hook(&t, &record->script.entries[i].hook);
        break;
    case LV_DAT_SCRIPT_TABLE:
        visit_script_table(&t, &record->script_table);
        break;
    case LV_DAT_SURFACE_TEXTURE:
        refer_to_all(&t, record->surface_texture.images, record->surface_texture.image_count, LV_DAT_NEEDS_ONE_OF);
        break;
    case LV_DAT_IMAGE:
        need(&t, record->image.palette);
        break;
    case LV_DAT_SURFACE:
        need(&t, record->surface.texture);
        need(&t, record->surface.palette);
        break;
    case LV_DAT_DEGRADE:
        for (uint32_t i = 0; i < record->degrade.level_count; i++)
            need(&t, record->degrade.levels[i].gfx_obj);
        break;
    case LV_DAT_SCENE:
        visit_scene(&t, &record->scene);
        break;
    case LV_DAT_REGION:
        visit_region(&t, &record->region);
        break;
    default:
        break;
    }
}

typedef struct reference_check {
    const lv_dat_files *files;
    uint32_t missing; // the first id that was not found, or 0
    bool has_one;     // of those of which only one is needed
} reference_check;

static void check_reference(void *context, lv_dat_key key, lv_dat_relation relation) {
    reference_check *check = context;
    const bool is_open = (key.is_in_cell_file ? check->files->cell : check->files->portal) != NULL;
    if (relation == LV_DAT_NEEDS_ONE_OF) {
        check->has_one |= lv_dat_files_with_image(check->files, key.id) != NULL;
        check->missing = check->has_one ? 0 : key.id;
    } else if ((relation == LV_DAT_NEEDS || relation == LV_DAT_PLACES) && !check->missing && is_open &&
               !lv_dat_files_with(check->files, key)) {
        check->missing = key.id;
    }
}

uint32_t lv_dat_missing_reference(const lv_dat_files *files, lv_dat_type type, uint32_t id,
                                  const lv_dat_record *record) {
    reference_check check = {files};
    lv_dat_visit_references(files, type, id, record, check_reference, &check);
    return check.missing;
}
