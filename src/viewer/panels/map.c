// The overview map, or in a dungeon its floor plan: the wheel zooms, a drag pans, and a click goes there.
#include <stdio.h>

#include "viewer/gui/canvas.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"
#include "world/placement.h"

enum { MAX_SIDE = 1024 }; // pixels

#define NOTCH_FACTOR 1.5
#define MIN_CELLS 8.0          // across the map
#define MIN_PLAN_SIDE 12.0     // metres
#define MIN_RADIUS 30.0        // metres that are in view after a click,
#define FRACTION_IN_VIEW 0.004 // or this much of the map's width

static lv_rect square_around(lv_vec2 middle, double side) {
    return lv_rect_grow((lv_rect){middle, middle}, side / 2);
}

static double side_of(lv_rect rect) {
    return lv_max(rect.max.x - rect.min.x, rect.max.y - rect.min.y);
}

static lv_gui_point on_canvas(const lv_map_view *map, lv_vec2 point) {
    const double side = side_of(map->shown.region);
    return (lv_gui_point){(point.x - map->shown.region.min.x) / side, (map->shown.region.max.y - point.y) / side};
}

static lv_vec2 in_world(const lv_map_view *map, lv_gui_point point) {
    const double side = side_of(map->shown.region);
    return (lv_vec2){map->shown.region.min.x + point.x * side, map->shown.region.max.y - point.y * side};
}

static lv_rect square_over(lv_rect rect) {
    return square_around(lv_vec2_lerp(rect.min, rect.max, 0.5), side_of(rect));
}

void lv_map_view_free(lv_map_view *map) {
    lv_panel_upload(&map->texture, &(lv_image){0}, true);
    lv_floor_plan_free(&map->plan);
}

static void show_outdoors(lv_map_view *map) {
    if (map->shown.plan_room)
        map->shown = (lv_map_options){.region = map->outdoors, .no_labels = true};
    lv_floor_plan_free(&map->plan);
}

static void show_plan(lv_map_view *map, lv_session *s) {
    lv_error err;
    show_outdoors(map);
    if (!lv_session_check(s, lv_floor_plan_open(s->hot_reload.world, s->frame.eye.room, &map->plan, &err), &err))
        return;
    map->outdoors = map->shown.region;
    map->plan_revision = s->revision;
    map->shown = (lv_map_options){.region = square_over(map->plan.region),
                                  .plan_room = s->frame.eye.room,
                                  .plan_floor = lv_floor_plan_floor_at(&map->plan, s->flight.camera.eye.z)};
}

// A room with daylight is in a house, where the village around it is of more use.
static void choose_map(lv_map_view *map, lv_session *s) {
    const lv_room *room =
        s->frame.eye.room ? lv_room_finder_room(&s->player.collision.finder, s->frame.eye.room) : NULL;
    if (room && (room->use == LV_ROOM_OF_DUNGEON || !room->has_daylight))
        show_plan(map, s);
    else
        show_outdoors(map);
}

static void show_plan_controls(lv_map_view *map, lv_session *s) {
    if ((s->frame.eye.room || map->shown.plan_room) && lv_gui_checkbox("Floor plan", "", map->shown.plan_room)) {
        if (map->shown.plan_room)
            show_outdoors(map);
        else
            show_plan(map, s);
    }
    const int top = (int)map->plan.heights.count - 1;
    int *floor = &map->shown.plan_floor;
    if (map->shown.plan_room && top > 0) {
        char text[96];
        *floor = lv_clamp_int(*floor + s->floor_steps, 0, top);
        snprintf(text, sizeof text, "%d of %d, at %.1f m", *floor + 1, top + 1, map->plan.heights.items[*floor]);
        lv_gui_same_line();
        lv_gui_slider("Floor", floor, 0, top, text);
    }
    s->floor_steps = 0;
}

// Zooming keeps the point under the pointer fixed.
static void pan_and_zoom(lv_map_view *map, const lv_world *world, const lv_gui_canvas *canvas) {
    const lv_rect whole = square_over(map->shown.plan_room ? map->plan.region : lv_aabb_rect(lv_world_bounds(world)));
    const double before = side_of(map->shown.region), widest = side_of(whole);
    const double narrowest =
        lv_min(map->shown.plan_room ? MIN_PLAN_SIDE : MIN_CELLS * lv_world_grid(world)->cell.x, widest);
    const double side = lv_clamp(before / pow(NOTCH_FACTOR, canvas->wheel), narrowest, widest);
    lv_vec2 middle = in_world(map, (lv_gui_point){0.5 - canvas->dragged.x, 0.5 - canvas->dragged.y});
    if (canvas->wheel != 0)
        middle = lv_vec2_lerp(in_world(map, canvas->pointer), middle, side / before);
    map->shown.region = square_around(lv_rect_nearest(lv_rect_grow(whole, -side / 2), middle), side);
}

static bool has_texture(const lv_map_view *map) {
    return map->texture && map->drawn.plan_room == map->shown.plan_room;
}

// Uploads a finished map, and starts another job if the texture no longer matches the view or the world.
static void update_texture(lv_map_view *map, lv_session *s, double pixels) {
    lv_map_options *shown = &map->shown;
    lv_image image = {0};
    if (lv_map_job_collect(&s->map_job, &image, &map->drawn)) {
        map->revision = s->revision;
        lv_panel_upload(&map->texture, &image, true);
        lv_image_free(&image);
    }
    const double shift = lv_vec2_distance(map->drawn.region.min, shown->region.min) +
                         lv_vec2_distance(map->drawn.region.max, shown->region.max);
    const bool is_current = has_texture(map) && map->revision == s->revision &&
                            map->drawn.plan_floor == shown->plan_floor && shift < side_of(shown->region) / pixels / 2;
    shown->width = shown->height = lv_clamp_int((int)pixels, 1, MAX_SIDE);
    if (!is_current && !s->map_job.task.is_running && !lv_editor_state_of(s->editor).is_dragging &&
        lv_map_is_ready(s->hot_reload.world, shown->region, side_of(shown->region) / shown->width))
        lv_map_job_begin(&s->map_job, s->hot_reload.world, shown);
}

static void mark_changes(const lv_map_view *map, const lv_session *s, const lv_gui_canvas *canvas) {
    const lv_changes *changes = &s->workbench.changes;
    for (size_t i = 0; changes->is_complete && i < changes->blocks.count; i++) {
        const lv_block block = changes->blocks.items[i];
        lv_gui_point corners[LV_CORNERS];
        bool is_in_view = false;
        for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++) {
            const lv_vec3 at = lv_vec3_scale(
                (lv_vec3){block.bx + lv_corner_east(corner), block.by + lv_corner_north(corner), 0}, LV_STANDARD_BLOCK);
            const lv_vec2 point = lv_vec3_xy(lv_world_from_terrain(s->hot_reload.world, at));
            corners[corner] = on_canvas(map, point);
            is_in_view |= lv_rect_contains(lv_rect_grow(map->shown.region, LV_STANDARD_BLOCK), point);
        }
        if (is_in_view)
            lv_gui_canvas_mark(canvas, corners);
    }
}

static void draw_places(const lv_map_view *map, const lv_session *s, const lv_gui_canvas *canvas) {
    const lv_world *world = s->hot_reload.world;
    for (size_t i = 0; i < lv_world_place_count(world); i++) {
        const lv_place *place = lv_world_place(world, i);
        const lv_vec3 position = lv_world_from_terrain(world, place->position);
        if (lv_place_suits_map(place, side_of(map->shown.region)))
            lv_gui_canvas_place(canvas, on_canvas(map, lv_vec3_xy(position)), place->name, false);
    }
    for (size_t i = 0; i < s->bookmarks.list.count; i++) {
        const lv_bookmark *bookmark = &s->bookmarks.list.items[i];
        lv_gui_canvas_place(canvas, on_canvas(map, lv_vec3_xy(bookmark->eye)), bookmark->name, true);
    }
}

static void draw(const lv_map_view *map, const lv_session *s, const lv_gui_canvas *canvas) {
    const lv_rect drawn = map->drawn.region;
    const lv_camera *camera = &s->flight.camera;
    if (has_texture(map))
        lv_gui_canvas_image(canvas, map->texture, on_canvas(map, (lv_vec2){drawn.min.x, drawn.max.y}),
                            on_canvas(map, (lv_vec2){drawn.max.x, drawn.min.y}));
    if (!map->shown.plan_room) {
        mark_changes(map, s, canvas);
        draw_places(map, s, canvas);
    }
    if (!map->shown.plan_room || lv_floor_plan_floor_at(&map->plan, camera->eye.z) == map->shown.plan_floor)
        lv_gui_canvas_arrow(canvas, on_canvas(map, lv_vec3_xy(camera->eye)), camera->heading);
}

// Each of these two says what is under the pointer, and returns true if a click has gone there.
static bool point_at_room(const lv_map_view *map, lv_session *s, const lv_gui_canvas *canvas) {
    const lv_room *room =
        lv_floor_plan_room_at(s->hot_reload.world, &map->plan, map->shown.plan_floor, in_world(map, canvas->pointer));
    char id[16] = "";
    lv_error err;
    if (room)
        snprintf(id, sizeof id, "0x%08X", room->id);
    lv_gui_text(LV_GUI_PLAIN, id);
    return room && canvas->is_clicked && lv_session_check(s, lv_navigation_to_place(s, id, &err), &err);
}

static bool point_at_ground(const lv_map_view *map, lv_session *s, const lv_gui_canvas *canvas) {
    const lv_world *world = s->hot_reload.world;
    const lv_vec2 point = in_world(map, canvas->pointer);
    const lv_transform transform = {{point.x, point.y, lv_world_uncut_height_or(world, point, 0)}, LV_NO_ROTATION};
    const lv_written_position written = lv_written_position_of(world, transform, 0);
    lv_panel_text(LV_GUI_PLAIN, "%.0f, %.0f    %s%s    %.10s", point.x, point.y, written.map.text, written.degrees.text,
                  written.loc.text);
    if (canvas->is_clicked)
        lv_navigation_over(s, point, lv_max(MIN_RADIUS, FRACTION_IN_VIEW * side_of(map->shown.region)));
    return canvas->is_clicked;
}

void lv_dialog_map(lv_panels *p) {
    lv_session *s = p->s;
    lv_map_view *map = &p->map;
    if (map->open_count != s->open_count) {
        lv_map_view_free(map);
        *map = (lv_map_view){
            {.region = square_over(lv_aabb_rect(lv_world_bounds(s->hot_reload.world))), .no_labels = true},
            .open_count = s->open_count};
    }
    if (p->is_dialog_new || (map->shown.plan_room && map->plan_revision != s->revision))
        choose_map(map, s);
    show_plan_controls(map, s);
    const lv_gui_canvas canvas = lv_gui_begin_canvas();
    pan_and_zoom(map, s->hot_reload.world, &canvas);
    update_texture(map, s, canvas.side);
    draw(map, s, &canvas);
    lv_gui_end_canvas();
    if (!map->texture && !s->map_job.task.is_running)
        lv_gui_text(LV_GUI_FAINT, "The land will appear once its overviews are built.");
    if (!canvas.is_hovered)
        lv_gui_text(LV_GUI_FAINT, "Click to go there. The wheel zooms, and a drag pans.");
    else if ((map->shown.plan_room ? point_at_room : point_at_ground)(map, s, &canvas))
        lv_session_show_dialog(s, LV_NO_DIALOG);
}
