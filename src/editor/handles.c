#include "editor/handles.h"

#include "editor/editor_private.h"

// In heights of the view.
#define ARROW_LENGTH 0.14
#define RING_RADIUS 0.1
#define POINT_SIZE 0.008
#define GRAB_DISTANCE 0.011

#define ARROW_START 0.45 // of its length. The middle is left free, for grabbing the object itself
#define ARROW_HEAD 0.14  // of its length

enum { RING_SEGMENTS = 48, MAX_DRAPE_STEPS = 64 };

static const lv_rgba COLOURS[] = {[LV_HANDLE_EAST] = {240, 70, 60, 255},   [LV_HANDLE_NORTH] = {80, 220, 80, 255},
                                  [LV_HANDLE_UP] = {70, 140, 255, 255},    [LV_HANDLE_TURN] = {255, 200, 40, 255},
                                  [LV_HANDLE_POINT] = {255, 200, 40, 255}, [LV_HANDLE_NEW_POINT] = {90, 200, 255, 255}};

// Handles are drawn and hit from the same strokes, which are in terrain space.
typedef struct tracer {
    const lv_editor *editor;
    lv_view view;
    void (*stroke)(struct tracer *t, lv_handle handle, lv_vec3 from, lv_vec3 to);

    lv_handle handle; // the bright one, or the nearest so far
    lv_debug_lines *lines;
    bool out_of_memory;
    lv_vec2 pixel;
    double nearest; // pixels
} tracer;

static double view_height_at(const tracer *t, lv_vec3 point) {
    return t->view.height * lv_view_pixel_size(&t->view, lv_view_depth(&t->view, point));
}

static void trace_arrow(tracer *t, lv_handle_type type, lv_vec3 centre) {
    const lv_vec3 axis = lv_vec3_scale(lv_handle_axis(type), ARROW_LENGTH * view_height_at(t, centre));
    const lv_vec3 tip = lv_vec3_add(centre, axis), neck = lv_vec3_add_scaled(tip, axis, -ARROW_HEAD);
    const lv_vec3 across = lv_vec3_scale(lv_vec3_normalise(lv_vec3_cross(axis, lv_vec3_sub(tip, t->view.eye))),
                                         ARROW_HEAD / 2 * lv_vec3_length(axis));
    t->stroke(t, (lv_handle){type}, lv_vec3_add_scaled(centre, axis, ARROW_START), tip);
    t->stroke(t, (lv_handle){type}, lv_vec3_add(neck, across), tip);
    t->stroke(t, (lv_handle){type}, lv_vec3_sub(neck, across), tip);
}

static void trace_ring(tracer *t, lv_vec3 centre) {
    const double radius = RING_RADIUS * view_height_at(t, centre);
    for (int i = 0; i < RING_SEGMENTS; i++) {
        const lv_vec2 a = lv_vec2_towards(lv_vec3_xy(centre), 360.0 * i / RING_SEGMENTS, radius),
                      b = lv_vec2_towards(lv_vec3_xy(centre), 360.0 * (i + 1) / RING_SEGMENTS, radius);
        t->stroke(t, (lv_handle){LV_HANDLE_TURN}, (lv_vec3){a.x, a.y, centre.z}, (lv_vec3){b.x, b.y, centre.z});
    }
}

// A diamond that faces the eye.
static void trace_point(tracer *t, lv_handle handle, lv_vec2 point) {
    const lv_vec3 centre = lv_point_on_ground(lv_editor_world(t->editor), point);
    const double size = POINT_SIZE * view_height_at(t, centre) * (handle.type == LV_HANDLE_POINT ? 1 : 0.6);
    for (int i = 0; size > 0 && i < 4; i++)
        t->stroke(t, handle, lv_vec3_add_scaled(centre, t->view.right, i & 1 ? size : -size),
                  lv_vec3_add_scaled(centre, t->view.up, i & 2 ? size : -size));
}

static void trace_handles(tracer *t) {
    const lv_document *doc = &t->editor->doc;
    const lv_scene_object *object = lv_editor_selected(t->editor);
    if (!object || doc->drag.is_placing)
        return;
    if (lv_scene_object_is_road(object) && !doc->others.count) {
        for (size_t i = 0; i < object->point_count; i++)
            trace_point(t, (lv_handle){LV_HANDLE_POINT, i}, object->points[i]);
        for (size_t i = 1; i < object->point_count; i++)
            trace_point(t, (lv_handle){LV_HANDLE_NEW_POINT, i},
                        lv_vec2_lerp(object->points[i - 1], object->points[i], 0.5));
        return;
    }
    const lv_vec3 centre = lv_editor_selection_centre(t->editor);
    if (!(lv_view_depth(&t->view, centre) > 0))
        return;
    for (lv_handle_type type = LV_HANDLE_EAST; type <= LV_HANDLE_UP; type++)
        trace_arrow(t, type, centre);
    trace_ring(t, centre);
}

static tracer tracer_of(const lv_editor *editor, const lv_view *view) {
    return (tracer){editor, lv_view_to_local(view, lv_world_placement(lv_editor_world(editor)))};
}

// ---- Hitting

// An arrow wins where it crosses the ring, because it comes first.
static void hit_stroke(tracer *t, lv_handle handle, lv_vec3 from, lv_vec3 to) {
    if (!(lv_view_depth(&t->view, from) > 0 && lv_view_depth(&t->view, to) > 0) ||
        (handle.type == LV_HANDLE_TURN && t->handle.type != LV_HANDLE_BODY))
        return;
    const double distance =
        lv_vec2_length(lv_vec2_to_segment(t->pixel, lv_view_pixel(&t->view, from), lv_view_pixel(&t->view, to)));
    if (distance < t->nearest) {
        t->nearest = distance;
        t->handle = handle;
    }
}

lv_handle lv_handle_under(const lv_editor *editor, const lv_view *view, lv_vec2 pixel) {
    tracer t = tracer_of(editor, view);
    t.stroke = hit_stroke;
    t.pixel = pixel;
    t.nearest = GRAB_DISTANCE * view->height;
    trace_handles(&t);
    return t.handle;
}

// ---- Drawing

static void draw_stroke(tracer *t, lv_handle handle, lv_vec3 from, lv_vec3 to) {
    const bool is_bright = lv_handle_equal(handle, t->handle) ||
                           (handle.type == LV_HANDLE_POINT && handle.index + 1 == t->editor->doc.selected_point);
    const lv_debug_line line = {from, to, is_bright ? (lv_rgba){255, 255, 255, 255} : COLOURS[handle.type],
                                is_bright ? 4.5F : 3, .is_on_top = true};
    t->out_of_memory |= !LV_PUSH(t->lines, line);
}

static bool drape_line(const lv_world *world, lv_vec2 from, lv_vec2 to, lv_debug_lines *lines) {
    const int steps =
        (int)lv_clamp(ceil(lv_vec2_distance(from, to) / lv_world_grid(world)->cell.x), 1, MAX_DRAPE_STEPS);
    lv_debug_line line = LV_HIGHLIGHT;
    line.to = lv_point_on_ground(world, from);
    bool ok = true;
    for (int i = 1; ok && i <= steps; i++) {
        line.from = line.to;
        line.to = lv_point_on_ground(world, lv_vec2_lerp(from, to, (double)i / steps));
        ok = LV_PUSH(lines, line);
    }
    return ok;
}

bool lv_outline_road(const lv_world *world, const lv_scene_object *road, lv_debug_lines *lines) {
    bool ok = true;
    for (size_t i = 1; ok && i < road->point_count; i++) {
        const lv_vec2 from = road->points[i - 1], to = road->points[i];
        const double length = lv_vec2_distance(from, to);
        for (int side = -1; ok && length > 0 && side <= 1; side += 2) {
            const lv_vec2 offset =
                lv_vec2_scale((lv_vec2){from.y - to.y, to.x - from.x}, side * road->width / 2 / length);
            ok = drape_line(world, lv_vec2_add(from, offset), lv_vec2_add(to, offset), lines);
        }
    }
    return ok;
}

static bool outline_object(const lv_editor *editor, const lv_scene_object *object, lv_debug_lines *lines) {
    const lv_world *world = lv_editor_world(editor);
    if (lv_scene_object_is_road(object))
        return lv_outline_road(world, object, lines);
    const lv_instance *instance = lv_editor_instance_of(editor, object);
    const lv_model *model = lv_assets_model(lv_world_assets(world), instance->model);
    return model && lv_debug_lines_add_box(lines, LV_HIGHLIGHT, model->bounds, instance->transform, instance->scale);
}

bool lv_handles_outline(const lv_editor *editor, const lv_view *view, lv_handle bright, lv_debug_lines *lines) {
    const lv_scene_object *selected = lv_editor_selected(editor);
    bool ok = !selected || !lv_scene_object_is_road(selected) || outline_object(editor, selected, lines);
    for (size_t i = 0; ok && i < editor->doc.others.count; i++)
        ok = outline_object(editor, lv_editor_find(editor, editor->doc.others.items[i]), lines);
    tracer t = tracer_of(editor, view);
    t.stroke = draw_stroke;
    t.handle = bright;
    t.lines = lines;
    trace_handles(&t);
    return ok && !t.out_of_memory;
}
