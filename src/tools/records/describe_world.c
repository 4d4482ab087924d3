// The fields of the records that lay a world out: landblocks, rooms, Scenes and the Region.
#include "tools/records/describe.h"

// One row of 9 for each column of the landblock from the west, each from the south, as in the file.
static json_t *vertex_grid(const unsigned values[LV_PATCH_SAMPLES]) {
    json_t *grid = json_array();
    for (int i = 0; i < LV_PATCH_SIDE; i++) {
        json_t *column = json_array();
        for (int j = 0; j < LV_PATCH_SIDE; j++)
            column = lv_describe_append(column, json_integer(values[LV_PATCH_SIDE * i + j]));
        grid = lv_describe_append(grid, column);
    }
    return grid;
}

static json_t *landblock(const lv_dat_landblock *block) {
    unsigned heights[LV_PATCH_SAMPLES], types[LV_PATCH_SAMPLES], roads[LV_PATCH_SAMPLES], slots[LV_PATCH_SAMPLES];
    for (int i = 0; i < LV_PATCH_SAMPLES; i++) {
        heights[i] = block->height[i];
        types[i] = lv_dat_word_type(block->terrain[i]);
        roads[i] = lv_dat_word_road(block->terrain[i]);
        slots[i] = lv_dat_word_scenery_slot(block->terrain[i]);
    }
    return json_pack("{so so so so}", "height_bytes", vertex_grid(heights), "terrain_types", vertex_grid(types),
                     "road_bits", vertex_grid(roads), "scenery_slots", vertex_grid(slots));
}

static json_t *room_number(const lv_describer *d, const void *item) {
    return lv_describe_room(d, *(const uint16_t *)item);
}

static json_t *placed(const lv_describer *d, const void *item) {
    const lv_dat_placed *object = item;
    return json_pack("{so so so}", "model", lv_describe_id(d, object->model), "position",
                     lv_describe_vec3(object->transform.origin), "rotation",
                     lv_describe_quat(object->transform.rotation));
}

static json_t *doorway(const lv_describer *d, const void *item) {
    const lv_dat_doorway *door = item;
    return json_pack("{so sI sb so}", "room", lv_describe_room(d, door->room), "portal", (json_int_t)door->portal,
                     "front_is_outdoors", door->front_is_outdoors, "visible_rooms",
                     LV_DESCRIBE_LIST(d, door->visible, door->visible_count, room_number));
}

static json_t *building(const lv_describer *d, const void *item) {
    const lv_dat_building *b = item;
    return json_pack("{so so so so}", "model", lv_describe_id(d, b->shell.model), "position",
                     lv_describe_vec3(b->shell.transform.origin), "rotation",
                     lv_describe_quat(b->shell.transform.rotation), "doorways",
                     LV_DESCRIBE_LIST(d, b->doorways, b->doorway_count, doorway));
}

static json_t *landblock_info(const lv_describer *d, const lv_dat_landblock_info *info) {
    return json_pack("{sI sb so so}", "room_count", (json_int_t)info->stated_rooms, "has_restrictions",
                     info->has_restrictions, "buildings",
                     LV_DESCRIBE_LIST(d, info->buildings, info->building_count, building), "objects",
                     LV_DESCRIBE_LIST(d, info->objects, info->object_count, placed));
}

static json_t *cell_portal(const lv_describer *d, const void *item) {
    const lv_dat_cell_portal *portal = item;
    return json_pack("{so sI sb}", "room", lv_describe_room(d, portal->beyond), "polygon", (json_int_t)portal->polygon,
                     "is_in_front", portal->room_is_in_front);
}

static json_t *env_cell(const lv_describer *d, const lv_dat_env_cell *room) {
    return json_pack("{so sI so so sb so so so so}", "environment", lv_describe_id(d, room->environment), "shape",
                     (json_int_t)room->shape, "position", lv_describe_vec3(room->transform.origin), "rotation",
                     lv_describe_quat(room->transform.rotation), "is_seen_outside", room->is_seen_outside, "surfaces",
                     lv_describe_ids(d, room->surfaces, room->surface_count), "portals",
                     LV_DESCRIBE_LIST(d, room->portals, room->portal_count, cell_portal), "objects",
                     LV_DESCRIBE_LIST(d, room->objects, room->object_count, placed), "visible_rooms",
                     LV_DESCRIBE_LIST(d, room->visible, room->visible_count, room_number));
}

static json_t *scene_item(const lv_describer *d, const void *item) {
    const lv_dat_scene_item *s = item;
    return json_pack("{so so so so so so so so sb sb}", "model", lv_describe_id(d, s->base.model), "chance",
                     lv_describe_number(s->chance), "offset", lv_describe_vec3(s->base.transform.origin), "rotation",
                     lv_describe_quat(s->base.transform.rotation), "displacement",
                     lv_describe_numbers((double[]){s->displace_x, s->displace_y}, 2), "scale_range",
                     lv_describe_numbers((double[]){s->min_scale, s->max_scale}, 2), "max_heading",
                     lv_describe_number(s->max_heading), "normal_z_range",
                     lv_describe_numbers((double[]){s->min_up, s->max_up}, 2), "faces_uphill", s->faces_uphill,
                     "is_spawned", s->is_spawned);
}

static json_t *sky_object(const lv_describer *d, const void *item) {
    const lv_dat_sky_object *s = item;
    return json_pack("{so so so so so so}", "model", lv_describe_id(d, s->model), "script",
                     lv_describe_id(d, s->script), "times", lv_describe_numbers((double[]){s->begin, s->end}, 2),
                     "angles", lv_describe_numbers((double[]){s->begin_angle, s->end_angle}, 2), "scroll",
                     lv_describe_numbers((double[]){s->scroll_u, s->scroll_v}, 2), "flags", lv_describe_hex(s->flags));
}

static json_t *sky_change(const lv_describer *d, const void *item) {
    const lv_dat_sky_change *s = item;
    return json_pack("{sI so so so so so}", "object", (json_int_t)s->object, "model", lv_describe_id(d, s->model),
                     "heading", lv_describe_number(s->heading), "transparency", lv_describe_number(s->transparency),
                     "luminosity", lv_describe_number(s->luminosity), "brightness", lv_describe_number(s->brightness));
}

static json_t *sky_key(const lv_describer *d, const void *item) {
    const lv_dat_sky_key *s = item;
    return json_pack("{so so so so so so sb so so so}", "time", lv_describe_number(s->begin), "sun_brightness",
                     lv_describe_number(s->sun_brightness), "sun_direction",
                     lv_describe_numbers((double[]){s->sun_heading, s->sun_pitch}, 2), "sun_colour",
                     lv_describe_colour(s->sun_colour), "ambient_brightness", lv_describe_number(s->ambient_brightness),
                     "ambient_colour", lv_describe_colour(s->ambient_colour), "has_fog", s->has_fog, "fog_range",
                     lv_describe_numbers((double[]){s->fog_start, s->fog_end}, 2), "fog_colour",
                     lv_describe_colour(s->fog_colour), "changes",
                     LV_DESCRIBE_LIST(d, s->changes, s->change_count, sky_change));
}

static json_t *day_group(const lv_describer *d, const void *item) {
    const lv_dat_day_group *group = item;
    return json_pack("{so so}", "objects", LV_DESCRIBE_LIST(d, group->objects, group->object_count, sky_object),
                     "keyframes", LV_DESCRIBE_LIST(d, group->keys, group->key_count, sky_key));
}

static json_t *table_height(const lv_describer *d, const void *item) {
    (void)d;
    return lv_describe_number(*(const float *)item);
}

static json_t *scene_set_index(const lv_describer *d, const void *item) {
    (void)d;
    return json_integer((int32_t) * (const uint32_t *)item);
}

static json_t *scene_set(const lv_describer *d, const void *item) {
    const lv_dat_numbers *scenes = item;
    return lv_describe_ids(d, scenes->items, scenes->count);
}

static json_t *terrain_type(const lv_describer *d, const void *item) {
    const lv_dat_terrain_type *type = item;
    return json_pack("{ss so so}", "name", type->name, "colour", lv_describe_colour(type->colour), "scene_sets",
                     LV_DESCRIBE_LIST(d, type->scene_sets.items, type->scene_sets.count, scene_set_index));
}

static json_t *terrain_texture(const lv_describer *d, const void *item) {
    const lv_dat_terrain_texture *ground = item;
    return json_pack("{so sI}", "texture", lv_describe_id(d, ground->texture), "repeats", (json_int_t)ground->repeats);
}

static json_t *mask(const lv_describer *d, const void *item) {
    const lv_dat_mask *m = item;
    return json_pack("{so sI}", "texture", lv_describe_id(d, m->texture), "corners", (json_int_t)m->corners);
}

static json_t *masks(const lv_describer *d, lv_dat_masks list) {
    return LV_DESCRIBE_LIST(d, list.items, list.count, mask);
}

static json_t *region(const lv_describer *d, const lv_dat_region *r) {
    return json_pack("{so so so so so so so so so so}", "height_table",
                     LV_DESCRIBE_LIST(d, r->height_table, LV_COUNT(r->height_table), table_height), "terrain_types",
                     LV_DESCRIBE_LIST(d, r->terrain_types, r->terrain_type_count, terrain_type), "terrain_textures",
                     LV_DESCRIBE_LIST(d, r->grounds, LV_COUNT(r->grounds), terrain_texture), "corner_masks",
                     masks(d, r->masks[LV_DAT_CORNER_MASKS]), "side_masks", masks(d, r->masks[LV_DAT_SIDE_MASKS]),
                     "road_masks", masks(d, r->masks[LV_DAT_ROAD_MASKS]), "building_detail",
                     terrain_texture(d, &r->shell_detail), "room_detail", terrain_texture(d, &r->room_detail),
                     "scene_sets", LV_DESCRIBE_LIST(d, r->scene_sets, r->scene_set_count, scene_set), "day_groups",
                     LV_DESCRIBE_LIST(d, r->sky.groups, r->sky.group_count, day_group));
}

json_t *lv_describe_world_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record) {
    switch (type) {
    case LV_DAT_LANDBLOCK:
        return landblock(&record->landblock);
    case LV_DAT_LANDBLOCK_INFO:
        return landblock_info(d, &record->info);
    case LV_DAT_ENV_CELL:
        return env_cell(d, &record->env_cell);
    case LV_DAT_SCENE:
        return json_pack("{so}", "items",
                         LV_DESCRIBE_LIST(d, record->scene.items, record->scene.item_count, scene_item));
    case LV_DAT_REGION:
        return region(d, &record->region);
    case LV_DAT_ITERATION:
        return json_pack("{sI}", "iteration", (json_int_t)record->iteration.total);
    default:
        return NULL;
    }
}
