// The overview map: the wheel zooms, a drag pans, and a click goes there.
#include "render/gl.h"
#include "viewer/gui/canvas.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"
#include "world/placement.h"

enum { MAX_SIDE = 1024 }; // pixels

#define NOTCH_FACTOR 1.5
#define MIN_CELLS 8.0          // across the map
#define MIN_RADIUS 30.0        // metres that are in view after a click,
#define FRACTION_IN_VIEW 0.004 // or this much of the map's width

static lv_rect square_around(lv_vec2 middle, double side) {
    return lv_rect_grow((lv_rect){middle, middle}, side / 2);
}

static double side_of(lv_rect rect) {
    return lv_max(rect.max.x - rect.min.x, rect.max.y - rect.min.y);
}

static lv_gui_point on_canvas(const lv_map_view *map, lv_vec2 point) {
    const double side = side_of(map->region);
    return (lv_gui_point){(point.x - map->region.min.x) / side, (map->region.max.y - point.y) / side};
}

static lv_vec2 in_world(const lv_map_view *map, lv_gui_point point) {
    const double side = side_of(map->region);
    return (lv_vec2){map->region.min.x + point.x * side, map->region.max.y - point.y * side};
}

void lv_map_view_free(lv_map_view *map) {
    if (map->texture)
        glDeleteTextures(1, &map->texture);
    map->texture = 0;
}

// Zooming keeps the point under the pointer fixed.
static void pan_and_zoom(lv_map_view *map, const lv_world *world, const lv_gui_canvas *canvas, lv_rect whole) {
    const double before = side_of(map->region), widest = side_of(whole);
    const double narrowest = lv_min(MIN_CELLS * lv_world_grid(world)->cell.x, widest);
    const double side = lv_clamp(before / pow(NOTCH_FACTOR, canvas->wheel), narrowest, widest);
    lv_vec2 middle = in_world(map, (lv_gui_point){0.5 - canvas->dragged.x, 0.5 - canvas->dragged.y});
    if (canvas->wheel != 0)
        middle = lv_vec2_lerp(in_world(map, canvas->pointer), middle, side / before);
    map->region = square_around(lv_rect_nearest(lv_rect_grow(whole, -side / 2), middle), side);
}

// Uploads a finished map, and starts another job if the texture no longer matches the region or the world.
static void update_texture(lv_map_view *map, lv_session *s, double pixels) {
    lv_image image = {0};
    if (lv_map_job_collect(&s->map_job, &image, &map->drawn)) {
        lv_map_view_free(map);
        map->revision = s->revision;
        map->texture = lv_gl_lookup_table(LV_UNIT_TEXTURE, (lv_gl_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                          image.width, image.height, image.pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        lv_image_free(&image);
    }
    const double shift =
        lv_vec2_distance(map->drawn.min, map->region.min) + lv_vec2_distance(map->drawn.max, map->region.max);
    const bool is_current = map->texture && map->revision == s->revision && shift < side_of(map->region) / pixels / 2;
    const int side = lv_clamp_int((int)pixels, 1, MAX_SIDE);
    if (!is_current && !s->map_job.world && !lv_editor_state_of(s->editor).is_dragging &&
        lv_map_is_ready(s->hot_reload.world, map->region, side_of(map->region) / side))
        lv_map_job_begin(&s->map_job, s->hot_reload.world, map->region, side);
}

static void draw(const lv_map_view *map, const lv_session *s, const lv_gui_canvas *canvas) {
    const lv_world *world = s->hot_reload.world;
    if (map->texture)
        lv_gui_canvas_image(canvas, map->texture, on_canvas(map, (lv_vec2){map->drawn.min.x, map->drawn.max.y}),
                            on_canvas(map, (lv_vec2){map->drawn.max.x, map->drawn.min.y}));
    for (size_t i = 0; i < lv_world_place_count(world); i++) {
        const lv_place *place = lv_world_place(world, i);
        const lv_vec3 position = lv_world_from_terrain(s->hot_reload.world, place->position);
        if (lv_place_suits_map(place, side_of(map->region)))
            lv_gui_canvas_place(canvas, on_canvas(map, lv_vec3_xy(position)), place->name, false);
    }
    for (size_t i = 0; i < s->bookmarks.list.count; i++) {
        const lv_bookmark *bookmark = &s->bookmarks.list.items[i];
        lv_gui_canvas_place(canvas, on_canvas(map, lv_vec3_xy(bookmark->eye)), bookmark->name, true);
    }
    lv_gui_canvas_arrow(canvas, on_canvas(map, lv_vec3_xy(s->flight.camera.eye)), s->flight.camera.heading);
}

void lv_dialog_map(lv_panels *p) {
    lv_session *s = p->s;
    lv_map_view *map = &p->map;
    const lv_rect terrain = lv_aabb_rect(lv_world_bounds(s->hot_reload.world));
    const lv_rect whole = square_around(lv_vec2_lerp(terrain.min, terrain.max, 0.5), side_of(terrain));
    if (map->open_count != s->open_count) {
        lv_map_view_free(map);
        *map = (lv_map_view){whole, .open_count = s->open_count};
    }
    const lv_gui_canvas canvas = lv_gui_begin_canvas();
    pan_and_zoom(map, s->hot_reload.world, &canvas, whole);
    update_texture(map, s, canvas.side);
    draw(map, s, &canvas);
    lv_gui_end_canvas();
    if (!map->texture && !s->map_job.world)
        lv_gui_text(LV_GUI_FAINT, "The land will appear once its overviews are built.");
    if (!canvas.is_hovered) {
        lv_gui_text(LV_GUI_FAINT, "Click to go there. The wheel zooms, and a drag pans.");
        return;
    }
    const lv_vec2 point = in_world(map, canvas.pointer);
    const lv_transform transform = {{point.x, point.y, lv_world_uncut_height_or(s->hot_reload.world, point, 0)},
                                    LV_NO_ROTATION};
    const lv_written_position written = lv_written_position_of(s->hot_reload.world, transform, 0);
    lv_panel_text(LV_GUI_PLAIN, "%.0f, %.0f    %s%s", point.x, point.y, written.map.text, written.degrees.text);
    if (canvas.is_clicked) {
        lv_navigation_over(s, point, lv_max(MIN_RADIUS, FRACTION_IN_VIEW * side_of(map->region)));
        lv_session_show_dialog(s, LV_NO_DIALOG);
    }
}
