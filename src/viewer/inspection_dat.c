// The Inspector's properties that come from dat records, most of which link to the browser.
#include "viewer/inspector.h"

#include "layers/dat/dat_world.h"
#include "layers/dat/models.h"
#include "model/inspect.h"
#include "world/placement.h"

enum { MAX_LINKS = 12 }; // in one list

#define SURFACE_REACH 0.05 // metres from the pick

// A list of different records under one label.
typedef struct link_list {
    lv_inspector *in;
    const char *label;
    size_t count;
    uint32_t ids[MAX_LINKS];
} link_list;

static void add_link(lv_inspector *in, const char *label, lv_dat_key key) {
    if (!key.id)
        return;
    lv_inspector_add(in, label, "0x%08X", key.id);
    lv_inspector_link(in, (lv_record_match){key});
}

static void add_to_list(link_list *list, lv_dat_key key) {
    for (size_t i = 0; i < list->count && i < MAX_LINKS; i++)
        if (list->ids[i] == key.id)
            return;
    if (!key.id || list->count > MAX_LINKS)
        return;
    if (list->count == MAX_LINKS) {
        lv_inspector_add(list->in, list->label, "and more");
    } else {
        add_link(list->in, list->count ? "" : list->label, key);
        list->ids[list->count] = key.id;
    }
    list->count++;
}

static bool is_from_dat(const lv_inspector *in) {
    return lv_asset_source_of(in->pick->instance.model) == LV_ASSET_PROVIDED && lv_dat_database_of(in->world);
}

static const lv_material *picked_material(const lv_inspector *in, const lv_model *model) {
    const lv_instance *instance = &in->pick->instance;
    const lv_transform transform = lv_transform_to_world(in->world, instance->transform);
    return lv_model_material_at(
        model, lv_vec3_scale(lv_transform_to_local(transform, in->pick->point), 1 / instance->scale),
        lv_quat_rotate(lv_quat_inverse(transform.rotation), in->pick->normal), SURFACE_REACH / instance->scale);
}

bool lv_inspect_dat_model(lv_inspector *in, const lv_model *model) {
    const lv_model_id id = in->pick->instance.model;
    if (!is_from_dat(in))
        return false;
    const lv_material *material = picked_material(in, model);
    add_link(in, "model", (lv_dat_key){(uint32_t)id, lv_dat_model_use(id) == LV_DAT_AS_ROOM});
    if (material) {
        add_link(in, "this surface", (lv_dat_key){material->surface});
        add_link(in, "its texture", (lv_dat_key){(uint32_t)material->texture});
    }
    return true;
}

static void add_surfaces(link_list *list, const lv_model *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        add_to_list(list, (lv_dat_key){mesh->submeshes.items[i].material.surface});
}

static void add_room_records(lv_inspector *in, uint32_t id) {
    lv_arena arena = {0};
    lv_dat_record record;
    if (lv_dat_database_load(lv_dat_database_of(in->world), LV_DAT_ENV_CELL, id, &arena, &record)) {
        const lv_dat_env_cell *room = &record.env_cell;
        link_list surfaces = {in, "surfaces"}, neighbours = {in, "leads to"};
        size_t exits = 0;
        add_link(in, "environment", (lv_dat_key){room->environment});
        lv_inspector_add(in, "shape", "%u", room->shape);
        for (uint32_t i = 0; i < room->surface_count; i++)
            add_to_list(&surfaces, (lv_dat_key){room->surfaces[i]});
        for (uint32_t i = 0; i < room->portal_count; i++) {
            exits += room->portals[i].beyond == LV_DAT_OUTDOORS;
            if (room->portals[i].beyond != LV_DAT_OUTDOORS)
                add_to_list(&neighbours, lv_dat_room_key(id, room->portals[i].beyond));
        }
        if (exits)
            lv_inspector_add(in, "exits", "%zu to the outdoors", exits);
    }
    lv_arena_free(&arena);
}

static void add_entrances(lv_inspector *in) {
    const lv_instance *shell = &in->pick->instance;
    lv_instance found;
    lv_block block;
    if (lv_dat_model_use(shell->model) != LV_DAT_AS_SHELL ||
        !lv_world_find_instance(in->world, shell->id, &found, &block))
        return;
    const lv_interior *interior = lv_room_finder_interior(&in->collision->finder, block.bx, block.by);
    link_list rooms = {in, "leads to"};
    for (size_t i = 0; shell->building < interior->building_count && i < interior->buildings[shell->building].count;
         i++)
        if (interior->buildings[shell->building].items[i].room != LV_NO_ROOM)
            add_to_list(&rooms,
                        (lv_dat_key){interior->rooms[interior->buildings[shell->building].items[i].room].id, true});
}

void lv_inspect_dat_parts(lv_inspector *in, const lv_model *model) {
    const lv_instance *instance = &in->pick->instance;
    if (!is_from_dat(in))
        return;
    if (instance->kind == LV_KIND_ROOM) {
        add_room_records(in, instance->room);
        return;
    }
    link_list parts = {in, "parts"}, surfaces = {in, "surfaces"};
    for (size_t i = 0; lv_dat_type_of((uint32_t)instance->model) == LV_DAT_SETUP && i < model->parts.count; i++)
        add_to_list(&parts, (lv_dat_key){model->parts.items[i].gfx_obj});
    add_surfaces(&surfaces, model);
    for (size_t i = 0; i < model->parts.count; i++)
        add_surfaces(&surfaces, &model->parts.items[i].lods.items->mesh);
    add_entrances(in);
    if (instance->kind == LV_KIND_SCENERY)
        add_link(in, "scene", (lv_dat_key){instance->scene});
}

// The type is named for the corner nearest to the pick. The lists of four run counter-clockwise from the south-west.
void lv_inspect_dat_cell(lv_inspector *in, const lv_picked_cell *cell) {
    lv_dat_cell_corners c;
    if (!lv_dat_cell_corners_at(in->world, cell->gx, cell->gy, &c))
        return;
    const lv_dat_region *region = &lv_dat_database_of(in->world)->region;
    const lv_vec3 offset = lv_vec3_sub(lv_world_to_terrain(in->world, in->pick->point), cell->corners[LV_SW]);
    const unsigned type =
        lv_dat_word_type(c.words[lv_corner_at(offset.x > LV_STANDARD_CELL / 2, offset.y > LV_STANDARD_CELL / 2)]);
    const uint16_t *words = c.words;
    const int bx = cell->gx / LV_BLOCK_SIDE, by = cell->gy / LV_BLOCK_SIDE;
    const lv_dat_key info = {lv_dat_cell_file_id(bx, by, LV_DAT_INFO_WORD), true};
    lv_inspector_add(in, "terrain type", "%u %s", type,
                     type < region->terrain_type_count ? region->terrain_types[type].name : "");
    lv_inspector_add(in, "corners", "SW, SE, NE, NW");
    lv_inspector_add(in, "height bytes", "%u, %u, %u, %u", c.heights[0], c.heights[1], c.heights[2], c.heights[3]);
    lv_inspector_add(in, "terrain types", "%u, %u, %u, %u", lv_dat_word_type(words[0]), lv_dat_word_type(words[1]),
                     lv_dat_word_type(words[2]), lv_dat_word_type(words[3]));
    lv_inspector_add(in, "road bits", "%u, %u, %u, %u", lv_dat_word_road(words[0]), lv_dat_word_road(words[1]),
                     lv_dat_word_road(words[2]), lv_dat_word_road(words[3]));
    add_link(in, "records", (lv_dat_key){lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_WORD), true});
    if (lv_dat_files_with(&lv_dat_database_of(in->world)->files, info))
        add_link(in, "", info);
}
