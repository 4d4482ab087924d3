#include "world/places.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "world/degrees.h"
#include "world/geography.h"
#include "world/placement.h"

// Metres.
#define POINT_RADIUS 30.0
#define PLACE_RADIUS 70.0
#define LANDBLOCK_RADIUS 110.0
#define DEGREES_RADIUS 25.0 // cells, not metres: enough of a DEM to recognise
#define EYE_STEP 0.1        // the step by which the eye is lowered until it is under a low ceiling

static bool locate_in_layers(const lv_world *world, const char *text, lv_focus *focus) {
    const lv_content_layer *layer;
    lv_transform place;
    uint32_t room;
    for (size_t i = 0; (layer = lv_world_layer(world, i)); i++) {
        if (layer->ops->find_place && layer->ops->find_place(layer, text, &place, &room)) {
            *focus =
                (lv_focus){place.origin, POINT_RADIUS, .is_standpoint = true, .rotation = place.rotation, .room = room};
            return true;
        }
    }
    return false;
}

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
        lv_suggestion_consider(&suggestion, place->name);
    }
    if (locate_in_layers(world, text, focus))
        return true;
    const bool is_on_globe = lv_georeference_is_on_globe(lv_world_terrain(world)->georeference);
    const char *forms =
        is_on_globe ? "X,Y or degrees such as 42.5063N 1.5218E" : lv_world_terrain(world)->notation->forms;
    if (!suggestion.best)
        return LV_FAIL(err, LV_ERROR_MISSING, "'%s' is not %s, and this world has no named places", text, forms);
    return LV_FAIL(err, LV_ERROR_MISSING,
                   "there is no place '%s', nor is it %s; the nearest name is '%s', and `info` lists them all", text,
                   forms, suggestion.best);
}

static bool fail_missing_room(uint32_t id, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_MISSING, "room 0x%08X is not in the file", id);
}

// Faces the furthest portal, which gives the longest view.
static lv_quat best_facing(const lv_room *room, lv_vec3 from) {
    lv_vec2 furthest = {0, 0};
    for (size_t i = 0; i < room->portal_count; i++) {
        const lv_vec3 centre =
            lv_transform_apply(room->instance.transform, lv_polygon_bounds(room->portals[i].polygon).centre);
        const lv_vec2 offset = lv_vec3_xy(lv_vec3_sub(centre, from));
        if (lv_vec2_length(offset) > lv_vec2_length(furthest))
            furthest = offset;
    }
    return lv_quat_heading(lv_heading_of(furthest));
}

static bool stand_in_room(lv_room_finder *finder, lv_focus *focus, lv_error *err) {
    const lv_room *room = lv_room_finder_room(finder, focus->room);
    if (!room)
        return fail_missing_room(focus->room, err);
    focus->centre = lv_room_standpoint(room);
    focus->rotation = best_facing(room, focus->centre);
    return true;
}

// Returns the first dungeon room of a landblock that exists only to hold a dungeon, which means that it has no
// buildings and all its heights are zero. NULL for any other landblock.
static const lv_room *dungeon_of_bare_block(lv_room_finder *finder, lv_vec2 centre) {
    const lv_heightfield *heightfield = &lv_world_terrain(finder->world)->heightfield;
    const lv_block_range under = lv_grid_blocks_under(&heightfield->grid, (lv_rect){centre, centre});
    lv_patch patch;
    if (!lv_rect_contains(lv_grid_rect(&heightfield->grid), centre) ||
        !lv_heightfield_patch(heightfield, lv_grid_block_tile(&heightfield->grid, under.first_bx, under.first_by),
                              &patch))
        return NULL;
    for (int i = 0; i < LV_PATCH_SAMPLES; i++)
        if (patch.z[i / LV_PATCH_SIDE][i % LV_PATCH_SIDE] != 0)
            return NULL;
    const lv_interior *interior = lv_room_finder_interior(finder, under.first_bx, under.first_by);
    return interior->building_count ? NULL : lv_interior_dungeon(interior);
}

// Checks that the point is in the room that it names. A room that could not be read has no shape, and accepts any
// point.
static bool check_loc_line(lv_room_finder *finder, const lv_focus *focus, lv_error *err) {
    const lv_room *room = lv_room_finder_room(finder, focus->room);
    if (!room)
        return fail_missing_room(focus->room, err);
    if (lv_aabb_is_empty(room->bounds) || lv_room_accepts_feet(room, focus->centre))
        return true;
    const lv_location_text standpoint =
        lv_world_terrain(finder->world)
            ->notation->loc_line((lv_transform){lv_room_standpoint(room), focus->rotation}, room->id);
    return LV_FAIL(err, LV_ERROR_USAGE, "that point is not in room 0x%08X, as %.*s] is", room->id,
                   (int)strcspn(standpoint.text, "]"), standpoint.text);
}

// How a position was written. The last two are the terrain's notation: a point on the ground, and a point with a
// height.
typedef enum text_form { FORM_NAME, FORM_XY, FORM_XYZ, FORM_GAME_GROUND, FORM_GAME_POINT } text_form;

// Plain numbers are in world space already. Names and the notation's forms are in terrain space until this call.
static void focus_to_world_space(const lv_world *world, text_form form, lv_focus *focus) {
    if (form == FORM_XY || form == FORM_XYZ)
        return;
    const lv_transform placed = lv_transform_to_world(world, (lv_transform){focus->centre, focus->rotation});
    focus->centre = placed.origin;
    focus->rotation = placed.rotation;
}

// Leaves the location alone if the text is not in degrees.
static bool parse_degrees(const lv_world *world, const char *text, lv_location *location, lv_error *err) {
    lv_vec2 point;
    if (!lv_degrees_parse(text, &point, err) || (!isnan(point.x) && !lv_world_check_on_globe(world, err)))
        return false;
    if (isnan(point.x))
        return true;
    lv_georeference_from_degrees(lv_world_terrain(world)->georeference, &point, 1);
    *location = (lv_location){LV_MAP_COORDINATES, {point.x, point.y, NAN}, LV_NO_ROTATION};
    return !isnan(point.x) ||
           LV_FAIL(err, LV_ERROR_MISSING, "%s is too far from the map to have a place in its CRS", text);
}

static bool locate(lv_room_finder *finder, const char *text, lv_focus *focus, text_form *form, lv_error *err) {
    const lv_world *world = finder->world;
    double numbers[3];
    const int count = lv_text_numbers(text, numbers, 3);
    lv_location location = {.rotation = LV_NO_ROTATION};
    if (count >= 2)
        location.position = (lv_vec3){numbers[0], numbers[1], count == 3 ? numbers[2] : NAN};
    else if (!lv_world_terrain(world)->notation->parse(text, &location, err))
        return false;
    *form = location.form != LV_NO_LOCATION ? FORM_GAME_GROUND
            : count == 3                    ? FORM_XYZ
            : count == 2                    ? FORM_XY
                                            : FORM_NAME;
    if (*form == FORM_NAME && locate_name(world, text, focus, err))
        return true;
    if (*form == FORM_NAME && (!parse_degrees(world, text, &location, err) || location.form == LV_NO_LOCATION))
        return false;
    const bool is_in_degrees = *form == FORM_NAME;
    *form = is_in_degrees ? FORM_GAME_GROUND : *form;
    const double radius =
        is_in_degrees ? lv_max(POINT_RADIUS, DEGREES_RADIUS * lv_world_grid(world)->cell.y) : POINT_RADIUS;

    const lv_room *dungeon =
        location.form == LV_LANDBLOCK_ID ? dungeon_of_bare_block(finder, lv_vec3_xy(location.position)) : NULL;
    if (dungeon)
        location.room = dungeon->id;
    if (location.room || location.form == LV_LOC_LINE)
        *form = FORM_GAME_POINT;
    *focus = (lv_focus){.centre = location.position,
                        .radius = location.form == LV_LANDBLOCK_ID ? LANDBLOCK_RADIUS : radius,
                        .is_standpoint = location.form == LV_LOC_LINE || location.room,
                        .rotation = location.rotation,
                        .room = location.room};
    if (location.room && location.form != LV_LOC_LINE)
        return stand_in_room(finder, focus, err);
    if (lv_max(lv_vec2_length(lv_vec3_xy(location.position)), fabs(location.position.z)) > LV_MAX_COORDINATE)
        return LV_FAIL(err, LV_ERROR_LIMIT, "that point is more than %g m from the origin", LV_MAX_COORDINATE);
    if (*form == FORM_GAME_GROUND)
        focus->centre.z = lv_world_terrain_height_or(world, lv_vec3_xy(location.position), NAN);
    return true;
}

bool lv_places_locate(const lv_world *world, const char *text, lv_log log, lv_focus *focus, lv_error *err) {
    lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
    text_form form;
    lv_error warning;
    bool ok = locate(&finder, text, focus, &form, err);
    if (ok && focus->room && !check_loc_line(&finder, focus, &warning))
        lv_warn(log, "%s", warning.message);
    if (ok && form == FORM_XY)
        focus->centre.z = lv_world_height_or(world, lv_vec3_xy(focus->centre), NAN);
    if (ok && form == FORM_XYZ)
        focus->room =
            lv_room_finder_room_under(&finder, lv_world_to_terrain(world, focus->centre), (lv_room_location){0});
    if (ok)
        focus_to_world_space(world, form, focus);
    ok = ok && (!finder.out_of_memory || lv_out_of_memory(err));
    lv_room_finder_free(&finder);
    return ok;
}

bool lv_places_resolve(lv_room_finder *finder, const char *text, lv_vec3 *position, uint32_t *room, lv_error *err) {
    lv_focus focus;
    text_form form;
    if (!locate(finder, text, &focus, &form, err) || (focus.room && !check_loc_line(finder, &focus, err)))
        return false;
    if (isnan(focus.centre.x))
        return LV_FAIL(err, LV_ERROR_USAGE, "'%s' is a place whose own position is not known yet; list it earlier",
                       text);
    if (form == FORM_XY)
        focus.centre.z = lv_world_uncut_height_or(finder->world, lv_vec3_xy(focus.centre), NAN);
    *position = form == FORM_XY || form == FORM_XYZ ? lv_world_to_terrain(finder->world, focus.centre) : focus.centre;
    if (form == FORM_XY || form == FORM_GAME_GROUND)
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

static bool check_outdoors(const lv_world *world, bool is_game_form, lv_focus *focus, lv_error *err) {
    if (!is_game_form && isnan(focus->centre.z)) // a cutout has no ground, but can be looked at
        focus->centre.z = lv_world_uncut_height_or(world, lv_vec3_xy(focus->centre), NAN);
    const lv_vec3 p = focus->centre;
    const double ground = lv_world_terrain_height_or(world, lv_vec3_xy(p), NAN);
    if (is_game_form ? isnan(ground) : isnan(p.z)) {
        const lv_rect map = is_game_form ? lv_grid_rect(lv_world_grid(world)) : lv_aabb_rect(lv_world_bounds(world));
        if (lv_world_terrain(world)->not_land_count && lv_rect_contains(map, lv_vec3_xy(p)))
            return LV_FAIL(err, LV_ERROR_MISSING, "there is no ground at %g,%g: the file has no data there", p.x, p.y);
        return LV_FAIL(err, LV_ERROR_MISSING, "there is no ground at %g,%g; the map runs from %g,%g to %g,%g%s", p.x,
                       p.y, map.min.x, map.min.y, map.max.x, map.max.y, lv_places_describe_bounds(world).text);
    }
    if (focus->is_standpoint) // a /loc line from another release of the dat files can be underground
        focus->centre.z = lv_max(p.z, ground) + LV_EYE_HEIGHT;
    return true;
}

bool lv_places_find(const lv_world *world, const char *text, lv_focus *focus, lv_error *err) {
    lv_room_finder finder = lv_room_finder_make(world, (lv_budget){0});
    text_form form;
    const bool ok = locate(&finder, text, focus, &form, err) &&
                    (focus->room ? raise_eye_indoors(&finder, focus, err)
                                 : check_outdoors(world, form >= FORM_GAME_GROUND, focus, err)) &&
                    (!finder.out_of_memory || lv_out_of_memory(err));
    if (ok)
        focus_to_world_space(world, form, focus);
    lv_room_finder_free(&finder);
    return ok;
}

lv_written_position lv_written_position_of(const lv_world *world, lv_transform transform, uint32_t room) {
    const lv_notation *notation = lv_world_terrain(world)->notation;
    const lv_quat inverse = lv_quat_inverse(lv_world_placement(world).rotation);
    const lv_transform on_terrain = {lv_world_to_terrain(world, transform.origin),
                                     lv_quat_multiply(inverse, transform.rotation)};
    lv_written_position position = {.loc = notation->loc_line(on_terrain, room),
                                    .degrees = lv_degrees_format(lv_world_degrees_at(world, transform.origin))};
    if (!room) // the game shows no map coordinates indoors
        position.map = notation->map_coordinates(lv_vec3_xy(on_terrain.origin));
    return position;
}

lv_location_text lv_places_describe_bounds(const lv_world *world) {
    const lv_georeference *georeference = lv_world_terrain(world)->georeference;
    lv_location_text out = {""};
    if (!lv_georeference_is_on_globe(georeference))
        return out;
    const lv_rect bounds = lv_georeference_bounds(georeference);
    snprintf(out.text, sizeof out.text, ", or from %s to %s", lv_degrees_format(bounds.min).text,
             lv_degrees_format(bounds.max).text);
    return out;
}
