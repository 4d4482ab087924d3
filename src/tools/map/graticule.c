#include "tools/map/lettering.h"

#include <stdio.h>

#include "world/geography.h"

enum { PROBES = 17, SEGMENTS = 64 }; // along each side of the canvas, and along each line
#define MIN_LINES 2.5                // across the canvas

// Longitudes are unwrapped around the map's own.
static lv_rect degrees_in_view(const lv_canvas *canvas) {
    lv_vec2 points[PROBES * PROBES];
    for (int j = 0; j < PROBES; j++)
        for (int i = 0; i < PROBES; i++)
            points[j * PROBES + i] = lv_canvas_to_world(
                canvas, (lv_vec2){canvas->image.width * i / (PROBES - 1.0), canvas->image.height * j / (PROBES - 1.0)});
    lv_world_to_degrees(canvas->world, points, LV_COUNT(points));
    lv_rect bounds = LV_EMPTY_RECT;
    for (size_t i = 0; i < LV_COUNT(points); i++) {
        points[i].x = lv_longitude_near(points[i].x, lv_world_terrain(canvas->world)->georeference->centre.x);
        bounds = isnan(points[i].x) ? bounds : lv_rect_union(bounds, (lv_rect){points[i], points[i]});
    }
    return bounds;
}

// Traces a line between two places in degrees. Returns where it first enters `frame`, in pixels, or NaN.
static lv_vec2 trace_line(const lv_canvas *canvas, lv_vec2 from, lv_vec2 to, lv_rect frame) {
    lv_vec2 points[SEGMENTS + 1], entry = {NAN, NAN};
    for (int i = 0; i <= SEGMENTS; i++)
        points[i] = lv_vec2_lerp(from, to, (double)i / SEGMENTS);
    lv_world_from_degrees(canvas->world, points, LV_COUNT(points));
    for (int i = 0; i < SEGMENTS; i++) {
        const lv_vec2 ends[] = {lv_canvas_to_pixels(canvas, points[i]), lv_canvas_to_pixels(canvas, points[i + 1])};
        if (!(lv_vec2_distance(ends[0], ends[1]) < canvas->image.width / 2.0 + canvas->image.height / 2.0))
            continue; // it cannot be projected, or jumps across the map
        lv_canvas_trace(canvas, ends, 2, 0.5);
        for (int step = 0; isnan(entry.x) && step < SEGMENTS; step++)
            if (lv_rect_contains(frame, lv_vec2_lerp(ends[0], ends[1], (double)step / SEGMENTS)))
                entry = lv_vec2_lerp(ends[0], ends[1], (double)step / SEGMENTS);
    }
    return entry;
}

// Meridians are labelled at their north end, and parallels at their east end, which keeps them clear of the scale bar.
static bool draw_lines(lv_lettering *l, lv_rect bounds, bool are_meridians) {
    const lv_canvas *canvas = l->canvas;
    const double low = are_meridians ? bounds.min.x : bounds.min.y, high = are_meridians ? bounds.max.x : bounds.max.y;
    const double step = lv_round_number((high - low) / MIN_LINES), margin = l->small_size;
    const lv_rect frame = {{margin, margin}, {canvas->image.width - 0.3 * margin, canvas->image.height - margin}};
    lv_vec2 entries[16];
    const double first = ceil(low / step);
    int count = 0;
    for (; count < (int)LV_COUNT(entries) && (first + count) * step <= high; count++) {
        const double at = (first + count) * step;
        entries[count] = are_meridians
                             ? trace_line(canvas, (lv_vec2){at, bounds.max.y}, (lv_vec2){at, bounds.min.y}, frame)
                             : trace_line(canvas, (lv_vec2){bounds.max.x, at}, (lv_vec2){bounds.min.x, at}, frame);
    }
    lv_canvas_fill(canvas, (lv_fill_style){LV_TEXT_COLOUR, LV_TEXT_COLOUR, 0, 0.22});
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const double at = are_meridians ? lv_longitude_near((first + i) * step, 0) : (first + i) * step;
        char text[48];
        snprintf(text, sizeof text, "%.9g\u00B0%s", fabs(at),
                 at == 0         ? ""
                 : are_meridians ? (at < 0 ? "W" : "E")
                 : at < 0        ? "S"
                                 : "N");
        ok = isnan(entries[i].x) || lv_lettering_print(l, text, entries[i], (lv_vec2){are_meridians ? 0.5 : 1, 0.5});
    }
    return ok;
}

bool lv_map_draw_graticule(lv_lettering *l) {
    if (!lv_georeference_is_on_globe(lv_world_terrain(l->canvas->world)->georeference))
        return true;
    const lv_rect bounds = degrees_in_view(l->canvas);
    return !(bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y) ||
           (draw_lines(l, bounds, true) && draw_lines(l, bounds, false));
}
