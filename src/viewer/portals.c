#include "viewer/portals.h"

#include "layers/spawns/generators.h"
#include "layers/spawns/search.h"
#include "viewer/navigation.h"
#include "viewer/spawns.h"
#include "world/placement.h"

// Metres from a portal's origin to the feet.
#define TOUCHING 1.0
#define NEARBY 6.0

static const lv_weenie *as_portal(const lv_spawn_layer *layer, uint32_t wcid) {
    return lv_server_destination(&layer->content, wcid) ? lv_server_weenie(&layer->content, wcid) : NULL;
}

// The nearest portal that is shown, among those of the camera's landblock. NULL if none is within reach.
static const lv_weenie *nearest_portal(const lv_session *s, double reach) {
    const lv_world *world = s->hot_reload.world;
    const lv_spawn_layer *layer = lv_spawn_layer_of(world);
    if (!layer || s->frame.hidden & LV_KINDS_OF(LV_KIND_SPAWN))
        return NULL;
    lv_vec3 feet = lv_world_to_terrain(world, s->flight.camera.eye);
    feet.z -= LV_EYE_HEIGHT;
    const uint32_t room = s->frame.eye.state == LV_IN_ROOM ? s->frame.eye.room : 0;
    const uint32_t cell =
        room ? room
             : lv_dat_cell_file_id(lv_clamp_int(lv_floor(feet.x / LV_STANDARD_BLOCK), 0, UINT8_MAX),
                                   lv_clamp_int(lv_floor(feet.y / LV_STANDARD_BLOCK), 0, UINT8_MAX), 0);
    size_t count;
    const lv_spawn *spawns = lv_server_spawns_in(&layer->content, cell >> 16, &count);
    const lv_weenie *nearest = NULL;
    lv_spawn_objects objects;
    for (size_t i = 0; i < count; i++) {
        lv_spawn_objects_of(layer, &spawns[i], NULL, &objects);
        for (const lv_spawn_object *object = objects.items; object < objects.items + objects.count; object++) {
            const double distance = lv_vec3_distance(object->transform.origin, feet);
            const lv_weenie *portal = distance < reach ? as_portal(layer, object->wcid) : NULL;
            if (portal && layer->shown >> lv_spawn_group_of(portal) & 1) {
                nearest = portal;
                reach = distance;
            }
        }
    }
    return nearest;
}

static const lv_weenie *portal_to_enter(const lv_session *s) {
    const lv_spawn_identity selected = lv_spawns_selected(s);
    const lv_weenie *portal = selected.spawn ? as_portal(lv_spawn_layer_of(s->hot_reload.world), selected.wcid) : NULL;
    return portal ? portal : nearest_portal(s, NEARBY);
}

bool lv_portals_can_enter(const lv_session *s) {
    return portal_to_enter(s) != NULL;
}

static void go_through(lv_session *s, const lv_weenie *portal) {
    lv_error err;
    s->spawns.is_in_portal = true;
    if (!lv_session_check(s, lv_navigation_to_place(s, lv_spawn_loc_line(&portal->destination).text, &err), &err))
        return;
    lv_editor_select(s->editor, NULL);
    lv_session_notify(s, "Went through %s", *portal->name ? portal->name : "the portal");
}

void lv_portals_enter(lv_session *s) {
    const lv_weenie *portal = portal_to_enter(s);
    if (portal)
        go_through(s, portal);
    else if (lv_spawn_layer_of(s->hot_reload.world))
        lv_session_notify(s, "Click a portal, or go up to one");
}

void lv_portals_follow_walker(lv_session *s) {
    const lv_weenie *portal = s->player.is_walking ? nearest_portal(s, TOUCHING) : NULL;
    if (portal && !s->spawns.is_in_portal)
        go_through(s, portal);
    else
        s->spawns.is_in_portal = portal || !s->player.is_walking;
}
