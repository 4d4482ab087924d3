#include "world/places.h"

#include <string.h>

#include "core/text.h"
#include "world/placement.h"

// Metres.
#define POINT_RADIUS 30.0
#define PLACE_RADIUS 70.0
#define LANDBLOCK_RADIUS 110.0
#define EYE_STEP 0.1 // by which an eye is lowered until it is under a low ceiling

static bool locate_name(const lv_world *world, const char *text, lv_focus *focus, lv_error *err) {
    lv_suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < lv_world_place_count(world); i++) {
        const lv_place *place = lv_world_place(world, i);
        if (lv_text_equal_loosely(text, place->name)) {
            *focus = (lv_focus){.centre = place->position,
                                .radius = PLACE_RADIUS,
                                .is_standpoint = place->room != 0,
                                .rotation = lv_quat_heading(place->heading),
                                .room = place->room};
            return true;
        }
        lv_suggestion_offer(&suggestion, place->name);
    }
    const char *forms = lv_world_terrain(world)->notation->forms;
    if (!suggestion.best)
        return LV_FAIL(err, LV_ERROR_MISSING, "'%s' is not %s, and this world has no named places", text, forms);
    return LV_FAIL(err, LV_ERROR_MISSING,
                   "there is no place '%s', nor is it %s; the nearest name is '%s', and `info` lists them all", text,
                   forms, suggestion.best);
}

static bool lacks_room(uint32_t id, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_MISSING, "room 0x%08X is not in the file", id);
}

// Towards the furthest opening, which shows the most.
static lv_quat best_facing(const lv_room *room, lv_vec3 from) {
    lv_vec2 furthest = {0, 0};
    for (size_t i = 0; i < room->portal_count; i++) {
        const lv_vec3 middle =
            lv_transform_apply(room->instance.transform, lv_polygon_bounds(room->portals[i].polygon).centre);
        const lv_vec2 way = lv_vec3_xy(lv_vec3_sub(middle, from));
        if (lv_vec2_length(way) > lv_vec2_length(furthest))
            furthest = way;
    }
    return lv_quat_heading(lv_heading_of(furthest));
}

static bool stand_in_room(lv_room_finder *finder, lv_focus *focus, lv_error *err) {
    const lv_room *room = lv_room_finder_room(finder, focus->room);
    if (!room)
        return lacks_room(focus->room, err);
    focus->centre = lv_room_standpoint(room);
    focus->rotation = best_facing(room, focus->centre);
    return true;
}

// A landblock that was made only to hold a dungeon has no buildings, and land that is all at zero. NULL for any other.
static const lv_room *dungeon_of_bare_block(lv_room_finder *finder, lv_vec2 middle) {
    const lv_heightfield *heightfield = &lv_world_terrain(finder->world)->heightfield;
    const lv_block_range under = lv_grid_blocks_under(&heightfield->grid, (lv_rect){middle, middle});
    lv_patch patch;
    if (!lv_rect_contains(lv_grid_rect(&heightfield->grid), middle) ||
        !lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, under.first_bx, under.first_by),
                              &patch))
        return NULL;
    for (int i = 0; i < LV_PATCH_SAMPLES; i++)
        if (patch.z[i / LV_PATCH_SIDE][i % LV_PATCH_SIDE] != 0)
            return NULL;
    const lv_interior *interior = lv_room_finder_interior(finder, under.first_bx, under.first_by);
    return interior->building_count ? NULL : lv_interior_dungeon(interior);
}

// A room that could not be read has no shape to hold a line to.
static bool check_loc_line(lv_room_finder *finder, const lv_focus *focus, lv_error *err) {
    const lv_room *room = lv_room_finder_room(finder, focus->room);
    if (!room)
        return lacks_room(focus->room, err);
    if (lv_aabb_is_empty(room->bounds) || lv_room_admits(room, focus->centre))
        return true;
    const lv_location_text standpoint =
        lv_world_terrain(finder->world)
            ->notation->loc_line((lv_transform){lv_room_standpoint(room), focus->rotation}, room->id);
    return LV_FAIL(err, LV_ERROR_USAGE, "that point is not in room 0x%08X, as %.*s] is", room->id,
                   (int)strcspn(standpoint.text, "]"), standpoint.text);
}

// The last two are the game's own: a point on the ground, and one with a height.
typedef enum spelling { NAME, X_Y, X_Y_Z, GAME_GROUND, GAME_POINT } spelling;

// Numbers are the world's coordinates. Names and the game's own forms are on the land, until this has been called.
static void leave_terrain(const lv_world *world, spelling spelt, lv_focus *focus) {
    if (spelt == X_Y || spelt == X_Y_Z)
        return;
    const lv_transform placed = lv_transform_to_world(world, (lv_transform){focus->centre, focus->rotation});
    focus->centre = placed.origin;
    focus->rotation = placed.rotation;
}

static bool locate(lv_room_finder *finder, const char *text, lv_focus *focus, spelling *spelt, lv_error *err) {
    const lv_world *world = finder->world;
    double n[3];
    const int count = lv_text_numbers(text, n, 3);
    lv_location at = {.rotation = LV_NO_ROTATION};
    if (count >= 2)
        at.position = (lv_vec3){n[0], n[1], count == 3 ? n[2] : NAN};
    else if (!lv_world_terrain(world)->notation->parse(text, &at, err))
        return false;
    *spelt = at.form != LV_NO_LOCATION ? GAME_GROUND : count == 3 ? X_Y_Z : count == 2 ? X_Y : NAME;
    if (*spelt == NAME)
        return locate_name(world, text, focus, err);

    const lv_room *dungeon = at.form == LV_LANDBLOCK_ID ? dungeon_of_bare_block(finder, lv_vec3_xy(at.position)) : NULL;
    if (dungeon)
        at.room = dungeon->id;
    if (at.room || at.form == LV_LOC_LINE)
        *spelt = GAME_POINT;
    *focus = (lv_focus){.centre = at.position,
                        .radius = at.form == LV_LANDBLOCK_ID ? LANDBLOCK_RADIUS : POINT_RADIUS,
                        .is_standpoint = at.form == LV_LOC_LINE || at.room,
                        .rotation = at.rotation,
                        .room = at.room};
    if (at.room && at.form != LV_LOC_LINE)
        return stand_in_room(finder, focus, err);
    if (lv_max(lv_vec2_length(lv_vec3_xy(at.position)), fabs(at.position.z)) > LV_MAX_COORDINATE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "that point is more than %g m from the origin", LV_MAX_COORDINATE);
    if (*spelt == GAME_GROUND)
        focus->centre.z = lv_world_terrain_height_or(world, lv_vec3_xy(at.position), NAN);
    return true;
}

bool lv_places_locate(const lv_world *world, const char *text, lv_log log, lv_focus *focus, lv_error *err) {
    lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
    spelling spelt;
    lv_error doubt;
    bool ok = locate(&finder, text, focus, &spelt, err);
    if (ok && focus->room && !check_loc_line(&finder, focus, &doubt))
        lv_warn(log, "%s", doubt.message);
    if (ok && spelt == X_Y)
        focus->centre.z = lv_world_height_or(world, lv_vec3_xy(focus->centre), NAN);
    if (ok && spelt == X_Y_Z)
        focus->room =
            lv_room_finder_room_under(&finder, lv_world_to_terrain(world, focus->centre), (lv_room_location){0});
    if (ok)
        leave_terrain(world, spelt, focus);
    ok = ok && (!finder.out_of_memory || lv_out_of_memory(err));
    lv_room_finder_free(&finder);
    return ok;
}

bool lv_places_resolve(lv_room_finder *finder, const char *text, lv_vec3 *position, uint32_t *room, lv_error *err) {
    lv_focus focus;
    spelling spelt;
    if (!locate(finder, text, &focus, &spelt, err) || (focus.room && !check_loc_line(finder, &focus, err)))
        return false;
    if (isnan(focus.centre.x))
        return LV_FAIL(err, LV_ERROR_USAGE, "'%s' is a place whose own position is not known yet; list it earlier",
                       text);
    if (spelt == X_Y)
        focus.centre.z = lv_world_uncut_height_or(finder->world, lv_vec3_xy(focus.centre), NAN);
    *position = spelt == X_Y || spelt == X_Y_Z ? lv_world_to_terrain(finder->world, focus.centre) : focus.centre;
    if (spelt == X_Y || spelt == GAME_GROUND)
        position->z = NAN;
    *room = focus.room;
    return true;
}

static bool raise_eye_indoors(lv_room_finder *finder, lv_focus *focus, lv_error *err) {
    if (!check_loc_line(finder, focus, err))
        return false;
    lv_vec3 eye = lv_vec3_add(focus->centre, (lv_vec3){0, 0, LV_EYE_HEIGHT});
    const lv_room_location feet = {LV_IN_ROOM, focus->room};
    for (int step = 0; step * EYE_STEP < LV_EYE_HEIGHT; step++) {
        const lv_vec3 lower = {eye.x, eye.y, eye.z - step * EYE_STEP};
        if (lv_room_finder_locate(finder, lower, feet).state == LV_IN_ROOM) {
            eye = lower;
            break;
        }
    }
    focus->centre = eye;
    return true;
}

static bool check_outdoors(const lv_world *world, bool is_games, lv_focus *focus, lv_error *err) {
    if (!is_games && isnan(focus->centre.z)) // a cellar can be looked at, though it has no ground
        focus->centre.z = lv_world_uncut_height_or(world, lv_vec3_xy(focus->centre), NAN);
    const lv_vec3 p = focus->centre;
    const double ground = lv_world_terrain_height_or(world, lv_vec3_xy(p), NAN);
    if (is_games ? isnan(ground) : isnan(p.z)) {
        const lv_rect map = is_games ? lv_grid_rect(lv_world_grid(world)) : lv_aabb_rect(lv_world_bounds(world));
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no ground at %g,%g; the map runs from %g,%g to %g,%g", p.x, p.y,
                       map.min.x, map.min.y, map.max.x, map.max.y);
    }
    if (focus->is_standpoint) // a line from another release of the files can be under this one's ground
        focus->centre.z = lv_max(p.z, ground) + LV_EYE_HEIGHT;
    return true;
}

bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err) {
    lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
    spelling spelt;
    const bool ok = locate(&finder, text, focus, &spelt, err) &&
                    (focus->room ? raise_eye_indoors(&finder, focus, err)
                                 : check_outdoors(world, spelt >= GAME_GROUND, focus, err)) &&
                    (!finder.out_of_memory || lv_out_of_memory(err));
    if (ok)
        leave_terrain(world, spelt, focus);
    lv_room_finder_free(&finder);
    return ok;
}

lv_game_position lv_game_position_of(const lv_world *world, lv_transform transform, uint32_t room) {
    const lv_notation *notation = lv_world_terrain(world)->notation;
    const lv_quat back = lv_quat_inverse(lv_world_placement(world).rotation);
    const lv_transform on_terrain = {lv_world_to_terrain(world, transform.origin),
                                     lv_quat_multiply(back, transform.rotation)};
    lv_game_position position = {.loc = notation->loc_line(on_terrain, room)};
    if (!room) // the game shows no map coordinates indoors
        position.map = notation->map_coordinates(lv_vec3_xy(on_terrain.origin));
    return position;
}
