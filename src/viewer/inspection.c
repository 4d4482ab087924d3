#include "viewer/inspection.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "formats/image/load.h"
#include "model/builtin/builtin.h"
#include "world/placement.h"

enum { MAX_TEXTURES = 12 }; // that are named

typedef struct inspector {
    lv_collision_world *collision;
    lv_world *world;
    const lv_pick *pick;
    lv_facts *facts;
    bool ok;
} inspector;

LV_PRINTF(3) static void say(inspector *in, const char *label, const char *format, ...) {
    lv_fact fact = {label};
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(fact.value, sizeof fact.value, format, args);
    va_end(args);
    if (length >= (int)sizeof fact.value) { // cut it short between two characters
        size_t end = sizeof fact.value - sizeof "...";
        while (end && (fact.value[end] & 0xC0) == 0x80)
            end--;
        memcpy(fact.value + end, "...", sizeof "...");
    }
    lv_text_make_printable(fact.value);
    in->ok &= !length || LV_PUSH(in->facts, fact);
}

// So that nothing shows as -0.000.
static double shown(double number) {
    return round(number * 1000) / 1000 + 0.0;
}

static void say_vec3(inspector *in, const char *label, lv_vec3 v) {
    say(in, label, "%.3f, %.3f, %.3f", shown(v.x), shown(v.y), shown(v.z));
}

static const lv_notation *notation_of(const inspector *in) {
    return lv_world_terrain(in->world)->notation;
}

static void say_landblock(inspector *in, lv_block block) {
    const lv_location_text id = notation_of(in)->block_id(block);
    if (*id.text)
        say(in, "landblock", "%d, %d (%s)", block.bx, block.by, id.text);
    else
        say(in, "landblock", "%d, %d", block.bx, block.by);
}

static void say_cell(inspector *in, lv_block block, int cell) {
    say_landblock(in, block);
    say(in, "cell", "%d (%d east, %d north)", cell, cell % LV_BLOCK_SIDE, cell / LV_BLOCK_SIDE);
    say(in, "cell id", "%s", notation_of(in)->cell_id(block, cell, 0).text);
}

static void say_location(inspector *in, lv_transform on_terrain) {
    say(in, "map", "%s", notation_of(in)->map_coordinates(lv_vec3_xy(on_terrain.origin)).text);
    say(in, "/loc", "%s", notation_of(in)->loc_line(on_terrain, in->pick->instance.room).text);
}

// Of a model at its full detail. A count of one more than can be named means that there are more.
typedef struct makeup {
    size_t triangles, texture_count;
    lv_texture_id textures[MAX_TEXTURES + 1];
} makeup;

static void add_mesh(makeup *m, const lv_model *mesh) {
    m->triangles += lv_model_triangles(mesh);
    for (size_t p = 0; p < mesh->submeshes.count; p++) {
        const lv_texture_id id = mesh->submeshes.items[p].material.texture;
        size_t at = 0;
        while (at < m->texture_count && m->textures[at] != id)
            at++;
        if (id && at == m->texture_count && at <= MAX_TEXTURES)
            m->textures[m->texture_count++] = id;
    }
}

static void add_to_list(char *list, size_t size, const char *item) {
    lv_text_append(list, size, *list ? ", " : "");
    lv_text_append(list, size, item);
}

static void say_files(inspector *in, const lv_imported_model *model) {
    char list[2 * sizeof(lv_fact)] = "";
    for (size_t i = 1; i < model->files.count; i++)
        if (lv_image_file_has_extension(model->files.items[i]))
            add_to_list(list, sizeof list, lv_path_name(model->files.items[i]));
    say(in, "texture files", "%s", list);
    say(in, "fault", "%s", model->fault ? model->fault : "");
}

static void say_makeup(inspector *in, const lv_model *model) {
    makeup m = {0};
    add_mesh(&m, model);
    for (size_t i = 0; i < model->parts.count; i++)
        add_mesh(&m, &model->parts.items[i].lods.items[0].mesh);
    char list[2 * sizeof(lv_fact)] = "";
    for (size_t i = 0; i < m.texture_count; i++)
        add_to_list(list, sizeof list,
                    i < MAX_TEXTURES ? lv_assets_texture_name(lv_world_assets(in->world), m.textures[i]).text
                                     : "and more");
    say(in, "triangles", "%zu", m.triangles);
    say(in, "textures", "%s", *list ? list : "none");
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(in->world), in->pick->instance.model);
    if (imported)
        say_files(in, imported);
}

static void say_frame(inspector *in, const lv_model *model) {
    const lv_instance *instance = &in->pick->instance;
    const lv_transform transform = lv_transform_to_world(in->world, instance->transform);
    const lv_quat q = transform.rotation;
    const lv_vec3 size = lv_vec3_scale(lv_vec3_sub(model->bounds.max, model->bounds.min), instance->scale);
    const double heading = shown(lv_heading_of(lv_vec3_xy(lv_quat_rotate(q, (lv_vec3){0, 1, 0}))));
    say_vec3(in, "position", transform.origin);
    say(in, "heading", "%g\u00B0", heading < 0 ? heading + 360 : heading);
    say(in, "rotation", "%.3f, %.3f, %.3f, %.3f", shown(q.w), shown(q.x), shown(q.y), shown(q.z));
    say(in, "scale", "%.4g", instance->scale);
    say(in, "size", "%.2f x %.2f x %.2f m", size.x, size.y, size.z);
    const double ground = lv_world_uncut_height_or(in->world, lv_vec3_xy(transform.origin), NAN);
    if (isnan(ground))
        say(in, "above ground", "off the map");
    else
        say(in, "above ground", "%.3f m", shown(transform.origin.z - ground));
}

static void say_room(inspector *in) {
    static const char *const uses[LV_ROOM_USES] = {"a building", "nothing: no doorway leads to it", "a dungeon"};
    const uint32_t id = in->pick->instance.room;
    const lv_room *room = lv_room_finder_room(&in->collision->finder, id);
    say_landblock(in, lv_world_block_of_room(in->world, id));
    say(in, "room", "0x%08X", id);
    if (!room || in->pick->kind != LV_KIND_ROOM)
        return;
    say(in, "part of", "%s", uses[room->use]);
    say(in, "openings", "%zu", room->portal_count);
    say(in, "furniture", "%zu", room->furniture_count);
}

static void inspect_instance(inspector *in) {
    lv_instance instance = in->pick->instance;
    lv_asset_name room;
    const char *model_name = lv_assets_model_name(lv_world_assets(in->world), instance.model, &room);
    const lv_model *model = lv_assets_model(lv_world_assets(in->world), instance.model);
    say(in, lv_kind_name(in->pick->kind), "%s", instance.name && *instance.name ? instance.name : model_name);
    in->ok &= model != NULL;
    if (!model)
        return;
    say(in, "model", "%s", model_name);
    say_frame(in, model);
    lv_block block;
    if (in->pick->instance.room)
        say_room(in);
    else if (lv_world_find_instance(in->world, instance.id, &instance, &block))
        say_cell(in, block, instance.cell);
    say_location(in, in->pick->instance.transform);
    say_makeup(in, model);
    say_vec3(in, "picked at", in->pick->point);
}

static void say_ground_textures(inspector *in, int bx, int by, int cell) {
    const lv_terrain_layer_set *layer_set = &lv_world_terrain(in->world)->layer_set;
    const char *drape = lv_world_terrain(in->world)->drape_path;
    if (!layer_set->type_count) {
        say(in, "textures", "%s", drape ? lv_path_name(drape) : "by height and slope");
        return;
    }
    uint32_t codes[LV_BLOCK_CELLS];
    lv_world_layer_codes(in->world, bx, by, codes);
    const lv_layer_stack stack = lv_world_layer_stack(in->world, codes[cell]);
    char list[sizeof(lv_fact)] = "";
    for (int i = 0; i < stack.count; i++)
        add_to_list(
            list, sizeof list,
            lv_assets_texture_name(lv_world_assets(in->world), layer_set->types[stack.layers[i].type].texture).text);
    say(in, "textures", "%s", list);
}

static void say_spot(inspector *in, const lv_picked_cell *spot) {
    static const char *const names[LV_CORNERS] = {"SW", "SE", "NE", "NW"};
    const int bx = spot->gx / LV_BLOCK_SIDE, by = spot->gy / LV_BLOCK_SIDE;
    const int cell = spot->gy % LV_BLOCK_SIDE * LV_BLOCK_SIDE + spot->gx % LV_BLOCK_SIDE;
    const lv_corner *corners = lv_triangle_corners(spot->diagonal, spot->triangle);
    say_cell(in, (lv_block){bx, by}, cell);
    say(in, "sample", "%d, %d", spot->gx, spot->gy);
    say(in, "diagonal", "%s", spot->diagonal == LV_SW_TO_NE ? "SW to NE" : "SE to NW");
    say(in, "triangle", "%d (%s, %s, %s)", spot->triangle, names[corners[0]], names[corners[1]], names[corners[2]]);
    say_vec3(in, "corner heights",
             (lv_vec3){lv_world_from_terrain(in->world, spot->corners[corners[0]]).z,
                       lv_world_from_terrain(in->world, spot->corners[corners[1]]).z,
                       lv_world_from_terrain(in->world, spot->corners[corners[2]]).z});
    say_ground_textures(in, bx, by, cell);
}

static void inspect_terrain(inspector *in) {
    const lv_pick *pick = in->pick;
    lv_picked_cell spot;
    say(in, lv_kind_name(pick->kind), "%.2f m high", shown(pick->point.z));
    say_vec3(in, "position", pick->point);
    say_vec3(in, "normal", pick->normal);
    say(in, "slope", "%.1f\u00B0, %s", lv_degrees(acos(lv_clamp(pick->normal.z, -1, 1))),
        pick->normal.z >= LV_WALKABLE ? "walkable" : "too steep to walk");
    if (lv_picked_cell_of(in->world, pick, &spot))
        say_spot(in, &spot);
    say_location(in, (lv_transform){lv_world_to_terrain(in->world, pick->point), LV_NO_ROTATION});
}

static void inspect_water(inspector *in) {
    const lv_vec3 point = in->pick->point;
    const double bed = lv_world_uncut_height_or(in->world, lv_vec3_xy(point), NAN);
    say(in, lv_kind_name(LV_KIND_WATER), "the sea");
    say_vec3(in, "position", point);
    if (!isnan(bed))
        say(in, "depth", "%.3f m", shown(point.z - bed));
}

bool lv_inspect(lv_collision_world *collision, const lv_pick *pick, lv_facts *facts) {
    inspector in = {collision, collision->world, pick, facts, true};
    facts->count = 0;
    if (lv_pick_is_instance(pick))
        inspect_instance(&in);
    else if (pick->kind == LV_KIND_TERRAIN)
        inspect_terrain(&in);
    else if (pick->kind == LV_KIND_WATER)
        inspect_water(&in);
    else
        say(&in, lv_kind_name(LV_KIND_SKY), "nothing");
    return in.ok;
}
