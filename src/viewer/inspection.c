#include "viewer/inspector.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "formats/heightmap/heightmap.h"
#include "formats/image/load.h"
#include "layers/dat/textures.h"
#include "layers/features/feature_layer.h"
#include "layers/spawns/search.h"
#include "model/builtin/builtin.h"
#include "world/degrees.h"
#include "world/geography.h"
#include "world/placement.h"

enum { MAX_TEXTURES = 12, MAX_CHILDREN = 8 }; // that are listed by name

void lv_inspector_add(lv_inspector *in, const char *label, const char *format, ...) {
    lv_property property = {label};
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(property.value, sizeof property.value, format, args);
    va_end(args);
    if (length >= (int)sizeof property.value) { // truncate at a UTF-8 character boundary
        size_t end = sizeof property.value - sizeof "...";
        while (end && (property.value[end] & 0xC0) == 0x80)
            end--;
        memcpy(property.value + end, "...", sizeof "...");
    }
    lv_text_make_printable(property.value);
    in->ok &= !length || LV_PUSH(in->properties, property);
}

void lv_inspector_link(lv_inspector *in, lv_record_match page) {
    if (in->ok)
        in->properties->items[in->properties->count - 1].link = page;
}

// Rounds to three decimals, so that nothing is shown as -0.000.
static double rounded(double number) {
    return round(number * 1000) / 1000 + 0.0;
}

static void add_vec3(lv_inspector *in, const char *label, lv_vec3 v) {
    lv_inspector_add(in, label, "%.3f, %.3f, %.3f", rounded(v.x), rounded(v.y), rounded(v.z));
}

static const lv_notation *notation_of(const lv_inspector *in) {
    return lv_world_terrain(in->world)->notation;
}

static void add_landblock(lv_inspector *in, lv_block block) {
    const lv_location_text id = notation_of(in)->block_id(block);
    lv_inspector_add(in, "landblock", "%d, %d (%s)", block.bx, block.by, id.text);
}

// Only dat files name their landblocks and cells.
static void add_cell(lv_inspector *in, lv_block block, int cell) {
    if (!*notation_of(in)->block_id(block).text)
        return;
    add_landblock(in, block);
    lv_inspector_add(in, "cell", "%d (%d east, %d north)", cell, cell % LV_BLOCK_SIDE, cell / LV_BLOCK_SIDE);
    lv_inspector_add(in, "cell id", "%s", notation_of(in)->cell_id(block, cell, 0).text);
}

static void add_place_on_globe(lv_inspector *in, lv_vec3 on_terrain) {
    const lv_georeference *georeference = lv_world_terrain(in->world)->georeference;
    lv_vec2 own = lv_vec3_xy(on_terrain);
    lv_inspector_add(
        in, "degrees", "%s",
        lv_degrees_format(lv_world_degrees_at(in->world, lv_world_from_terrain(in->world, on_terrain))).text);
    if (!georeference || georeference->crs.kind == LV_CRS_GEOGRAPHIC)
        return;
    lv_georeference_to_own(georeference, &own, 1);
    lv_inspector_add(in, "easting", "%.3f", own.x);
    lv_inspector_add(in, "northing", "%.3f", own.y);
}

static void add_location(lv_inspector *in, lv_transform on_terrain) {
    add_place_on_globe(in, on_terrain.origin);
    lv_inspector_add(in, "map", "%s", notation_of(in)->map_coordinates(lv_vec3_xy(on_terrain.origin)).text);
    lv_inspector_add(in, "/loc", "%s", notation_of(in)->loc_line(on_terrain, in->pick->instance.room).text);
}

// Of a model at its highest level of detail. A texture_count above MAX_TEXTURES means that there are more.
typedef struct model_stats {
    size_t triangles, texture_count;
    lv_texture_id textures[MAX_TEXTURES + 1];
} model_stats;

static void count_mesh(model_stats *stats, const lv_model *mesh) {
    stats->triangles += lv_model_triangle_count(mesh);
    for (size_t p = 0; p < mesh->submeshes.count; p++) {
        const lv_texture_id id = mesh->submeshes.items[p].material.texture;
        size_t at = 0;
        while (at < stats->texture_count && stats->textures[at] != id)
            at++;
        if (id && at == stats->texture_count && at <= MAX_TEXTURES)
            stats->textures[stats->texture_count++] = id;
    }
}

static void append_to_list(char *list, size_t size, const char *item) {
    lv_text_append(list, size, *list ? ", " : "");
    lv_text_append(list, size, item);
}

static void add_files(lv_inspector *in, const lv_imported_model *model) {
    char list[2 * sizeof(lv_property)] = "";
    for (size_t i = 1; i < model->files.count; i++)
        if (lv_image_file_has_extension(model->files.items[i]))
            append_to_list(list, sizeof list, lv_path_name(model->files.items[i]));
    lv_inspector_add(in, "texture files", "%s", list);
    lv_inspector_add(in, "fault", "%s", model->fault ? model->fault : "");
}

// A dat file's textures are links, and the others one list.
static void add_textures(lv_inspector *in, const lv_texture_id *textures, size_t count) {
    char list[2 * sizeof(lv_property)] = "";
    size_t links = 0;
    for (size_t i = 0; i < count; i++) {
        const lv_asset_name name = lv_assets_texture_name(lv_world_assets(in->world), textures[i]);
        if (i == MAX_TEXTURES || lv_asset_source_of(textures[i]) != LV_ASSET_PROVIDED ||
            lv_is_fallback_texture(textures[i])) {
            append_to_list(list, sizeof list, i < MAX_TEXTURES ? name.text : "and more");
        } else {
            lv_inspector_add(in, links++ ? "" : "textures", "%s", name.text);
            lv_inspector_link(in, (lv_record_match){{(uint32_t)textures[i]}});
        }
    }
    lv_inspector_add(in, "textures", "%s", count ? list : "none");
}

static void add_model_stats(lv_inspector *in, const lv_model *model) {
    model_stats stats = {0};
    count_mesh(&stats, model);
    for (size_t i = 0; i < model->parts.count; i++)
        count_mesh(&stats, &model->parts.items[i].lods.items[0].mesh);
    lv_inspector_add(in, "triangles", "%zu", stats.triangles);
    add_textures(in, stats.textures, stats.texture_count);
    const lv_imported_model *imported = lv_assets_imported(lv_world_assets(in->world), in->pick->instance.model);
    if (imported)
        add_files(in, imported);
}

static void add_transform(lv_inspector *in, const lv_model *model) {
    const lv_instance *instance = &in->pick->instance;
    const lv_transform transform = lv_transform_to_world(in->world, instance->transform);
    const lv_quat q = transform.rotation;
    const lv_vec3 size = lv_vec3_scale(lv_vec3_sub(model->bounds.max, model->bounds.min), instance->scale);
    const double heading = rounded(lv_heading_of(lv_vec3_xy(lv_quat_rotate(q, (lv_vec3){0, 1, 0}))));
    add_vec3(in, "position", transform.origin);
    lv_inspector_add(in, "heading", "%g\u00B0", heading < 0 ? heading + 360 : heading);
    lv_inspector_add(in, "rotation", "%.3f, %.3f, %.3f, %.3f", rounded(q.w), rounded(q.x), rounded(q.y), rounded(q.z));
    lv_inspector_add(in, "scale", "%.4g", instance->scale);
    lv_inspector_add(in, "size", "%.2f x %.2f x %.2f m", size.x, size.y, size.z);
    if (lv_asset_source_of(instance->model) == LV_ASSET_MAPPED) // its origin is at the lowest ground on its outline
        return;
    const double ground = lv_world_uncut_height_or(in->world, lv_vec3_xy(transform.origin), NAN);
    if (isnan(ground))
        lv_inspector_add(in, "above ground", "off the map");
    else
        lv_inspector_add(in, "above ground", "%.3f m", rounded(transform.origin.z - ground));
}

static void add_room(lv_inspector *in) {
    static const char *const uses[LV_ROOM_USES] = {"a building", "nothing: no doorway leads to it", "a dungeon"};
    const uint32_t id = in->pick->instance.room;
    const lv_room *room = lv_room_finder_room(&in->collision->finder, id);
    add_landblock(in, lv_world_block_of_room(in->world, id));
    lv_inspector_add(in, "room", "0x%08X", id);
    lv_inspector_link(in, (lv_record_match){{id, true}});
    if (!room || in->pick->kind != LV_KIND_ROOM)
        return;
    lv_inspector_add(in, "part of", "%s", uses[room->use]);
    lv_inspector_add(in, "portals", "%zu", room->portal_count);
    lv_inspector_add(in, "furniture", "%zu", room->furniture_count);
}

static void add_source(lv_inspector *in, const char *label, const lv_server_content *content, lv_source_line source) {
    const char *path = content->files.items[source.file];
    const size_t length = strlen(path), room = sizeof(lv_property){0}.value - sizeof "...:4294967295";
    const char *shown = length > room ? path + length - room : path; // the end of a long path says the most
    lv_inspector_add(in, label, "%s%s:%u", shown > path ? "..." : "", shown, source.line);
}

static void add_linked(lv_inspector *in, const char *label, const lv_server_content *content, uint32_t guid) {
    const lv_spawn *other = lv_server_spawn(content, guid);
    lv_inspector_add(in, label, "0x%08X %s", guid, other ? lv_server_name_of(content, other->wcid) : "(missing)");
}

static void add_spawn(lv_inspector *in) {
    const lv_spawn_identity object = lv_spawn_layer_identify(in->world, in->pick->instance.id);
    if (!object.spawn)
        return;
    const lv_server_content *content = &lv_spawn_layer_of(in->world)->content;
    const lv_weenie *weenie = lv_server_weenie(content, object.wcid);
    lv_inspector_add(in, "wcid", "%u%s", object.wcid, weenie ? "" : " (no such weenie)");
    if (weenie)
        lv_inspector_link(in, (lv_record_match){.wcid = object.wcid});
    if (object.is_generated)
        lv_inspector_add(in, "made by", "%s (wcid %u)", lv_server_name_of(content, object.spawn->wcid),
                         object.spawn->wcid);
    if (object.spawn->is_encounter)
        lv_inspector_add(in, "guid", "none: an encounter");
    else
        lv_inspector_add(in, "guid", "0x%08X", object.spawn->guid);
    add_source(in, "row", content, object.spawn->source);
    if (weenie) {
        add_source(in, "weenie", content, weenie->source);
        lv_inspector_add(in, "weenie type", "%u", weenie->type);
        lv_inspector_add(in, "destination", "%s",
                         weenie->destination.cell ? lv_spawn_loc_line(&weenie->destination).text : "");
    }
    if (object.spawn->parent)
        add_linked(in, "parent", content, object.spawn->parent);
    size_t count = 0;
    const lv_spawn_link *links = lv_server_links_from(content, object.spawn, &count);
    for (size_t i = 0; i < count && i < MAX_CHILDREN; i++)
        add_linked(in, "child", content, links[i].child);
    if (count > MAX_CHILDREN)
        lv_inspector_add(in, "child", "and %zu more", count - MAX_CHILDREN);
}

// Keys are the user's text, so each tag is written as one value.
static void add_tags(lv_inspector *in) {
    const char *key = lv_feature_tags_of(in->world, in->pick->instance.id);
    for (; key && *key; key = lv_tags_next(lv_tags_next(key)))
        lv_inspector_add(in, "tag", "%s = %s", key, lv_tags_next(key));
}

static void inspect_instance(lv_inspector *in) {
    lv_instance instance = in->pick->instance;
    lv_asset_name room;
    const char *model_name = lv_assets_model_name(lv_world_assets(in->world), instance.model, &room);
    const lv_model *model = lv_assets_model(lv_world_assets(in->world), instance.model);
    lv_inspector_add(in, lv_kind_name(in->pick->kind), "%s",
                     instance.name && *instance.name ? instance.name : model_name);
    in->ok &= model != NULL;
    if (!model)
        return;
    if (!lv_inspect_dat_model(in, model))
        lv_inspector_add(in, "model", "%s", model_name);
    add_spawn(in);
    lv_inspect_dat_parts(in, model);
    add_tags(in);
    add_transform(in, model);
    lv_block block;
    if (in->pick->instance.room)
        add_room(in);
    else if (lv_world_find_instance(in->world, instance.id, &instance, &block))
        add_cell(in, block, instance.cell);
    add_location(in, in->pick->instance.transform);
    add_model_stats(in, model);
    add_vec3(in, "picked at", in->pick->point);
}

static void add_terrain_textures(lv_inspector *in, int bx, int by, int cell) {
    const lv_terrain_layer_set *layer_set = &lv_world_terrain(in->world)->layer_set;
    const lv_drape *drape = lv_world_terrain(in->world)->drape;
    if (!layer_set->type_count) {
        const char *bare = lv_world_terrain(in->world)->splat ? "the scene's materials" : "by height and slope";
        lv_inspector_add(in, "textures", "%s", drape ? lv_path_name(drape->files.items[0]) : bare);
        return;
    }
    uint32_t codes[LV_BLOCK_CELLS];
    lv_world_layer_codes(in->world, bx, by, codes);
    const lv_layer_stack stack = lv_world_layer_stack(in->world, codes[cell]);
    lv_texture_id textures[LV_COUNT(stack.layers)];
    for (int i = 0; i < stack.count; i++)
        textures[i] = layer_set->types[stack.layers[i].type].texture;
    add_textures(in, textures, (size_t)stack.count);
}

static void add_picked_cell(lv_inspector *in, const lv_picked_cell *picked) {
    static const char *const names[LV_CORNERS] = {"SW", "SE", "NE", "NW"};
    const int bx = picked->gx / LV_BLOCK_SIDE, by = picked->gy / LV_BLOCK_SIDE;
    const int cell = picked->gy % LV_BLOCK_SIDE * LV_BLOCK_SIDE + picked->gx % LV_BLOCK_SIDE;
    const lv_corner *corners = lv_triangle_corners(picked->diagonal, picked->triangle);
    add_cell(in, (lv_block){bx, by}, cell);
    lv_inspector_add(in, "sample", "%d, %d", picked->gx, picked->gy);
    lv_inspector_add(in, "diagonal", "%s", picked->diagonal == LV_SW_TO_NE ? "SW to NE" : "SE to NW");
    lv_inspector_add(in, "triangle", "%d (%s, %s, %s)", picked->triangle, names[corners[0]], names[corners[1]],
                     names[corners[2]]);
    add_vec3(in, "corner heights",
             (lv_vec3){lv_world_from_terrain(in->world, picked->corners[corners[0]]).z,
                       lv_world_from_terrain(in->world, picked->corners[corners[1]]).z,
                       lv_world_from_terrain(in->world, picked->corners[corners[2]]).z});
    lv_inspect_dat_cell(in, picked);
    add_terrain_textures(in, bx, by, cell);
}

static void inspect_terrain(lv_inspector *in) {
    const lv_pick *pick = in->pick;
    lv_picked_cell picked;
    lv_inspector_add(in, lv_kind_name(pick->kind), "%.2f m high", rounded(pick->point.z));
    add_vec3(in, "position", pick->point);
    add_vec3(in, "normal", pick->normal);
    lv_inspector_add(in, "slope", "%.1f\u00B0, %s", lv_degrees(acos(lv_clamp(pick->normal.z, -1, 1))),
                     pick->normal.z >= LV_WALKABLE ? "walkable" : "too steep to walk");
    const lv_vec3 on_terrain = lv_world_to_terrain(in->world, pick->point);
    const lv_heightmap *map = lv_heightmap_of_heightfield(&lv_world_terrain(in->world)->heightfield);
    if (map && lv_heightmap_is_filled(map, lv_vec3_xy(on_terrain)))
        lv_inspector_add(in, "data", "none here; the ground is filled in");
    add_location(in, (lv_transform){on_terrain, LV_NO_ROTATION});
    if (lv_picked_cell_of(in->world, pick, &picked))
        add_picked_cell(in, &picked);
}

static void inspect_water(lv_inspector *in) {
    const lv_vec3 point = in->pick->point;
    const double bed = lv_world_uncut_height_or(in->world, lv_vec3_xy(point), NAN);
    lv_inspector_add(in, lv_kind_name(LV_KIND_WATER), "the sea");
    add_vec3(in, "position", point);
    add_place_on_globe(in, lv_world_to_terrain(in->world, point));
    if (!isnan(bed))
        lv_inspector_add(in, "depth", "%.3f m", rounded(point.z - bed));
}

bool lv_inspect(lv_collision_world *collision, const lv_pick *pick, lv_properties *properties) {
    lv_inspector in = {
        .collision = collision, .world = collision->world, .pick = pick, .properties = properties, .ok = true};
    properties->count = 0;
    if (lv_pick_is_instance(pick))
        inspect_instance(&in);
    else if (pick->kind == LV_KIND_TERRAIN)
        inspect_terrain(&in);
    else if (pick->kind == LV_KIND_WATER)
        inspect_water(&in);
    else
        lv_inspector_add(&in, lv_kind_name(LV_KIND_SKY), "nothing");
    return in.ok;
}
