#include "tools/audit/spawn_check.h"

#include <stdarg.h>
#include <stdio.h>

#include "layers/dat/models.h"
#include "layers/spawns/generators.h"
#include "physics/raycast.h"
#include "tools/audit/gap.h"
#include "world/placement.h"

// Metres.
#define MAX_BURIAL_INDOORS 2.0 // deeper under a room's floor, a spawn is not in that room at all
#define RAY_LIFT 0.05          // so that the ray down from a spawn's feet starts above the floor that they touch

typedef struct spawn_check {
    lv_finding_list *list;
    lv_collision_world *collision;
    const lv_spawn_layer *layer;
    const lv_spawn *spawn;
    const lv_weenie *weenie; // NULL if it is missing
    lv_instance instance;
} spawn_check;

static void set_source(const lv_server_content *content, lv_source_line source, lv_finding *finding) {
    lv_finding_copy_text(finding->file, sizeof finding->file, content->files.items[source.file]);
    finding->line = source.line;
}

// Returns the stored finding, or NULL if it was only counted.
static lv_finding *add_finding(const spawn_check *c, lv_finding_type type) {
    if (c->list->found[type] >= LV_MAX_FINDINGS) // so that its model need not be loaded
        return lv_finding_list_add(c->list, &(lv_finding){.type = type});
    lv_finding finding = lv_finding_of_instance(c->list->world, type, &c->instance);
    if (!c->instance.name)
        snprintf(finding.name, sizeof finding.name, "Weenie %u", c->spawn->wcid);
    if (!c->spawn->is_encounter)
        snprintf(finding.key, sizeof finding.key, "0x%08X", c->spawn->guid);
    finding.room = type == LV_FINDING_NO_ROOM || type == LV_FINDING_OUTSIDE_ROOM ? 0 : c->instance.room;
    finding.amount = type == LV_FINDING_MISSING_ASSET;
    set_source(&c->layer->content, c->spawn->source, &finding);
    return lv_finding_list_add(c->list, &finding);
}

LV_PRINTF(3) static lv_finding *add_with_cause(const spawn_check *c, lv_finding_type type, const char *format, ...) {
    lv_finding *finding = add_finding(c, type);
    char cause[LV_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (finding)
        lv_finding_copy_text(finding->cause, sizeof finding->cause, cause);
    return finding;
}

// Adds a finding whose measurement runs vertically from the spawn's feet to the height `to`.
static void add_measured(const spawn_check *c, lv_finding_type type, double to) {
    lv_finding *finding = add_finding(c, type);
    if (finding) {
        finding->to.z = to;
        finding->amount = fabs(finding->from.z - to);
    }
}

static bool has_room(const spawn_check *c, uint32_t id) {
    return lv_dat_has(c->layer->database->files.cell, id);
}

// Returns true if the spawn has a model of its own.
static bool check_weenie(const spawn_check *c, lv_asset_check *assets) {
    const lv_weenie *weenie = c->weenie;
    if (!weenie || !lv_dat_has_model(c->layer->database, weenie->setup)) {
        if (!weenie)
            add_with_cause(c, LV_FINDING_MISSING_ASSET, "there is no weenie %u", c->spawn->wcid);
        else if (!weenie->setup)
            add_with_cause(c, LV_FINDING_MISSING_ASSET, "weenie %u names no Setup", weenie->wcid);
        else
            add_with_cause(c, LV_FINDING_MISSING_ASSET, "the Setup of weenie %u, 0x%08X, is not in the dat files",
                           weenie->wcid, weenie->setup);
        return false;
    }
    const lv_paths *faults = lv_asset_check_model(assets, c->instance.model);
    for (size_t i = 0; faults && i < faults->count; i++)
        add_with_cause(c, LV_FINDING_MISSING_ASSET, "%s", faults->items[i]);
    return true;
}

static void check_references(const spawn_check *c) {
    const lv_profile *profile = c->weenie->profiles;
    while (profile && (!lv_profile_is_placed(profile) || lv_server_weenie(&c->layer->content, profile->wcid)))
        profile = profile->next;
    if (profile)
        add_with_cause(c, LV_FINDING_MISSING_ASSET, "it generates weenie %u, and there is none", profile->wcid);
    const uint32_t destination = c->weenie->destination.cell;
    if (lv_dat_id_is_room(destination) && !has_room(c, destination))
        add_with_cause(c, LV_FINDING_NO_ROOM, "leads to room 0x%08X, which is not in the dat files", destination);
}

static void check_links(const spawn_check *c) {
    const lv_server_content *content = &c->layer->content;
    size_t count = 0;
    const lv_spawn_link *links = lv_server_links_from(content, c->spawn, &count);
    for (size_t i = 0; i < count; i++) {
        lv_finding *finding = lv_server_spawn(content, links[i].child)
                                  ? NULL
                                  : add_with_cause(c, LV_FINDING_BAD_LINK,
                                                   "links to 0x%08X, which nothing has as its guid", links[i].child);
        if (finding)
            set_source(content, links[i].source, finding);
    }
    if (c->spawn->is_link_child && !c->spawn->parent)
        add_with_cause(c, LV_FINDING_BAD_LINK, "is a link child that nothing links to, so it never spawns");
}

// Returns true if over half of the spawn is below this height.
static bool is_buried_under(const spawn_check *c, double surface) {
    const double feet = c->instance.transform.origin.z;
    if (!(surface - feet > LV_SPAWN_TOLERANCE))
        return false;
    const lv_aabb bounds = lv_gap_bounds(c->collision, &c->instance);
    return !lv_aabb_is_empty(bounds) && surface > (lv_max(feet, bounds.min.z) + bounds.max.z) / 2;
}

// The height of the room's lowest floor over or under a point, or NaN.
static double floor_at(const lv_room *room, lv_vec3 point) {
    lv_vec3 local = lv_transform_to_local(room->instance.transform, point);
    double lowest = NAN;
    for (const lv_polygon *polygon = room->shape->polygons;
         polygon < room->shape->polygons + room->shape->polygon_count; polygon++) {
        bool is_opening = false;
        for (size_t i = 0; i < room->portal_count; i++)
            is_opening |= room->portals[i].polygon == polygon;
        if (!is_opening && polygon->plane.normal.z > 0 && lv_polygon_height_at(polygon, lv_vec3_xy(local), &local.z))
            lowest = fmin(lowest, lv_transform_apply(room->instance.transform, local).z);
    }
    return lowest;
}

// A server stands a thing on its origin, so the gap is measured from there. If that looks too large, any part of the
// model may still rest on something, such as another spawn.
static void check_gap(const spawn_check *c) {
    const lv_world *world = c->list->world;
    const lv_vec3 feet = c->instance.transform.origin;
    const lv_ray down = {lv_world_from_terrain(world, (lv_vec3){feet.x, feet.y, feet.z + RAY_LIFT}),
                         lv_quat_rotate(lv_world_placement(world).rotation, (lv_vec3){0, 0, -1}), 0, INFINITY};
    const lv_room_location location = {c->instance.room ? LV_IN_ROOM : LV_OUTDOORS, c->instance.room};
    const lv_hit hit = lv_raycast_visible(c->collision, down, LV_ALL_BUT_SPAWNS, location, (lv_instances){0});
    const double under_feet = hit.kind == LV_KIND_SKY ? INFINITY : hit.distance - RAY_LIFT;
    if (under_feet <= LV_SPAWN_TOLERANCE)
        return;
    const double gap =
        lv_min(under_feet, lv_gap_under(c->collision, &c->instance, c->instance.room, LV_SPAWN_TOLERANCE).size);
    if (gap > LV_SPAWN_TOLERANCE && isfinite(gap))
        add_measured(c, LV_FINDING_FLOATING, feet.z - gap);
}

// These two return the height of the floor or the ground at the spawn, or -INFINITY if there is none. They return NaN
// if they have reported the spawn.
static double check_room(const spawn_check *c) {
    const lv_room *room =
        has_room(c, c->spawn->cell) ? lv_room_finder_room(&c->collision->finder, c->spawn->cell) : NULL;
    const lv_vec3 feet = c->instance.transform.origin;
    if (!room) {
        add_with_cause(c, LV_FINDING_NO_ROOM, "is in room 0x%08X, which is not in the dat files", c->spawn->cell);
        return NAN;
    }
    const double floor = floor_at(room, feet);
    const bool is_under_floor = floor > feet.z && floor - feet.z <= MAX_BURIAL_INDOORS;
    if (lv_aabb_is_empty(room->bounds) || is_under_floor || lv_room_accepts_feet(room, feet))
        return isnan(floor) ? -INFINITY : floor;
    lv_finding *finding =
        add_with_cause(c, LV_FINDING_OUTSIDE_ROOM, "is outside room 0x%08X, which its row names", room->id);
    if (finding) {
        finding->amount = lv_aabb_distance(room->bounds, feet);
        finding->to = lv_room_standpoint(room);
    }
    return NAN;
}

static double check_outdoors(const spawn_check *c) {
    const lv_vec3 feet = c->instance.transform.origin;
    const double ground = lv_world_terrain_height_or(c->list->world, lv_vec3_xy(feet), NAN);
    lv_finding *finding = isnan(ground) ? add_finding(c, LV_FINDING_OFF_MAP) : NULL;
    if (finding)
        finding->amount = lv_vec2_distance(
            lv_vec3_xy(feet), lv_rect_nearest(lv_grid_rect(lv_world_grid(c->list->world)), lv_vec3_xy(feet)));
    const bool is_in_cellar =
        ground > feet.z + LV_SPAWN_TOLERANCE &&
        lv_room_finder_is_in_building(&c->collision->finder, (lv_vec3){feet.x, feet.y, feet.z + RAY_LIFT});
    return is_in_cellar ? -INFINITY : ground;
}

static void check_position(const spawn_check *c, bool has_model) {
    const double surface = c->instance.room ? check_room(c) : check_outdoors(c);
    if (isnan(surface) || !has_model || c->spawn->is_encounter || lv_spawn_group_of(c->weenie) == LV_SPAWNS_HIDDEN)
        return;
    if (is_buried_under(c, surface))
        add_measured(c, LV_FINDING_BURIED, surface);
    else if (c->weenie->has_gravity && c->instance.transform.origin.z - surface > LV_SPAWN_TOLERANCE)
        check_gap(c);
}

static spawn_check begin_check(lv_finding_list *list, lv_collision_world *collision, const lv_spawn *spawn) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(list->world);
    const spawn_check c = {list,
                           collision,
                           layer,
                           spawn,
                           lv_server_weenie(&layer->content, spawn->wcid),
                           lv_spawn_instance(list->world, spawn)};
    list->out_of_memory |= !c.instance.model;
    return c;
}

void lv_check_spawn(lv_finding_list *list, lv_collision_world *collision, lv_asset_check *assets,
                    const lv_spawn *spawn) {
    const spawn_check c = begin_check(list, collision, spawn);
    const float *q = spawn->position.angles;
    const bool has_model = check_weenie(&c, assets);
    if (c.weenie)
        check_references(&c);
    check_links(&c);
    if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
        add_with_cause(&c, LV_FINDING_BAD_ROTATION,
                       "has a quaternion of zero, which is no rotation; 1, 0, 0, 0 faces north");
    check_position(&c, has_model);
}

// If the child is missing too, the finding is put at the corner of the landblock that the parent's guid names.
void lv_check_orphan_links(lv_finding_list *list, lv_rect region) {
    const lv_server_content *content = &lv_spawn_layer_of(list->world)->content;
    for (size_t i = 0; i < content->links.count; i++) {
        const lv_spawn_link *link = &content->links.items[i];
        if (lv_server_spawn(content, link->parent))
            continue;
        const lv_spawn nothing = {link->child, .position.cell = link->parent >> 12 << 16};
        const lv_spawn *child = lv_server_spawn(content, link->child);
        spawn_check c = begin_check(list, NULL, child ? child : &nothing);
        c.instance.name = child ? c.instance.name : "A missing spawn";
        lv_finding *finding =
            lv_rect_contains(region, lv_vec3_xy(lv_world_from_terrain(list->world, c.instance.transform.origin)))
                ? add_with_cause(&c, LV_FINDING_BAD_LINK, "is linked from 0x%08X, which nothing has as its guid",
                                 link->parent)
                : NULL;
        if (finding)
            set_source(content, link->source, finding);
    }
}
