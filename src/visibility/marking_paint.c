#include "visibility/marking_paint.h"

#include <cairo.h>
#include <stdlib.h>
#include <string.h>

// Metres.
#define APRON_WIDTH 1.6     // of the paving around a building
#define MAX_APRON_PIXEL 0.8 // a coarser image has none

// Pixels.
#define MAX_REACH 2e6    // from the image, beyond which Cairo's fixed-point numbers would overflow
#define MIN_STEP 0.4     // from one point of a path to the next
#define MIN_WIDTH 0.1    // a thinner line is left out
#define MAX_WIDENING 3.0 // of the widest minimum width

// A line is painted in up to three coats: the borders of all lines first, so that junctions are open.
typedef enum coat { BORDER, SURFACE, STRIPE, COATS } coat;

// Colours are 0xRRGGBBAA. The terrain shader takes a colour that is much more blue than red for water.
typedef struct marking_style {
    uint32_t colour, map_colour;
    double min_pixels, min_map_pixels; // a line is widened to this
    double max_map_pixel;              // metres. A coarser map leaves the line out
    uint32_t border_colour, map_border_colour;
    double border; // metres on each side
    uint32_t stripe_colour;
    double stripe, dash; // metres: its width, and the length of its dashes, or 0
} marking_style;

// clang-format off
static const marking_style STYLES[LV_MARKING_TYPES] = {
    //                     colour      on a map    min px    up to   border      on a map    m     stripe      m     dash
    [LV_MARK_SETTLED]   = {0x74844EB0, 0xE6DCD0C0},
    [LV_MARK_WORKS]     = {0x8E8A7CD0, 0xDCD2D8C8},
    [LV_MARK_FIELD]     = {0xA89C58D8, 0xF0E8B8C8},
    [LV_MARK_MEADOW]    = {0x6C9240B8, 0xCDE6A8B8},
    [LV_MARK_PARK]      = {0x56863CC8, 0xB8E0A8D0},
    [LV_MARK_ORCHARD]   = {0x6A8C40C0, 0xB4D898C8},
    [LV_MARK_SCRUB]     = {0x626E3CC0, 0xC4D2A0C0},
    [LV_MARK_WOOD]      = {0x2E4A24E0, 0x94C084C8},
    [LV_MARK_WETLAND]   = {0x4E6A50C0, 0xB4D8CCC0},
    [LV_MARK_ROCK]      = {0x8C8A84C0, 0xD4D0C8C0},
    [LV_MARK_SAND]      = {0xD4C294F0, 0xF8ECC0E0},
    [LV_MARK_ICE]       = {0xE6EAF0F8, 0xE4F2F8F0},
    [LV_MARK_PITCH]     = {0x4C8A48FF, 0xA0D8B0FF},
    [LV_MARK_PAVED]     = {0x85837FFF, 0xE0E0DEFF},
    [LV_MARK_LAKE]      = {0x24566CFF, 0x90C0DCFF, 0,   0,   0,      0x6E7058FF, 0x5890B8FF, 0.6},
    [LV_MARK_STREAM]    = {0x2C5E70FF, 0x70A8D0FF, 0,   0.8, 40,     0x4E5C38FF, 0,          0.4},
    [LV_MARK_RIVER]     = {0x24566CFF, 0x70A8D0FF, 0.7, 1.4, 1e9,    0x6E7058FF, 0,          0.8},
    [LV_MARK_PATH]      = {0xA48E68FF, 0xA86848FF, 0,   0.7, 12},
    [LV_MARK_TRACK]     = {0xA08C68FF, 0x906838FF, 0,   1,   20,     0,          0,          0,    0x76824CFF, 0.6},
    [LV_MARK_FOOTWAY]   = {0xB4AA98FF, 0xD8A090FF, 0,   0.8, 6,      0x8C867CFF, 0,          0.12},
    [LV_MARK_RAILWAY]   = {0x7C7268FF, 0x585858FF, 0.5, 1.4, 1e9,    0,          0,          0,    0x463A30FF, 2.4,  0.26},
    [LV_MARK_LANE]      = {0x72716FFF, 0xFFFFFFFF, 0,   1.2, 20,     0x948C78FF, 0x988C7CFF, 0.35},
    [LV_MARK_STREET]    = {0x6A6A6BFF, 0xFFFFFFFF, 0,   1.4, 25,     0xB0AAA0FF, 0x988C7CFF, 1.2},
    [LV_MARK_ROAD]      = {0x646466FF, 0xFAF0A0FF, 0.6, 2,   150,    0xB0AAA0FF, 0x90804CFF, 0.9,  0xE8E8E0FF, 0.14, 3},
    [LV_MARK_MAIN_ROAD] = {0x5E5E61FF, 0xF8BC78FF, 0.9, 2.4, 1e9,    0xB0AAA0FF, 0x986030FF, 1.2,  0xE8E8E0FF, 0.16, 4},
    [LV_MARK_DIRT_ROAD] = {0x9C835CFF, 0xC8A070FF, 0,   1.4, 1e9,    0x84744EB0, 0x80603CFF, 0.3},
    [LV_MARK_TRACE]     = {0xFF2878FF, 0xE01870FF, 5,   2.5, 1e9},
};
// clang-format on

typedef struct painter {
    cairo_t *cairo;
    lv_rect rect;
    lv_vec2 per_metre;
    double pixel; // metres
    bool is_map;
    lv_rect seen; // in pixels: the image, and as much around it as the current line is wide
} painter;

static lv_vec2 to_pixels(const painter *p, lv_vec2 point) {
    return (lv_vec2){lv_clamp((point.x - p->rect.min.x) * p->per_metre.x, -MAX_REACH, MAX_REACH),
                     lv_clamp((p->rect.max.y - point.y) * p->per_metre.y, -MAX_REACH, MAX_REACH)};
}

static void set_colour(const painter *p, uint32_t colour) {
    cairo_set_source_rgba(p->cairo, (colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0);
}

// A bit for each side of the image that the point is beyond.
static unsigned outcode(const painter *p, lv_vec2 at) {
    return (unsigned)((at.x < p->seen.min.x) | (at.x > p->seen.max.x) << 1 | (at.y < p->seen.min.y) << 2 |
                      (at.y > p->seen.max.y) << 3);
}

// An area may be far larger than the image, so a point is dropped if it is beyond the same side as both its neighbours.
static void trace(const painter *p, const lv_outline *shape, bool is_closed) {
    for (const lv_ring *ring = shape->rings; ring < shape->rings + shape->ring_count; ring++) {
        const lv_vec2 *points = shape->points + ring->first;
        lv_vec2 last = to_pixels(p, points[0]), next = to_pixels(p, points[ring->count > 1]);
        cairo_move_to(p->cairo, last.x, last.y);
        for (size_t i = 1; i < ring->count; i++) {
            const lv_vec2 at = next;
            next = i + 1 < ring->count ? to_pixels(p, points[i + 1]) : at;
            const bool is_hidden = is_closed && outcode(p, last) & outcode(p, at) & outcode(p, next);
            if (i + 1 < ring->count && (is_hidden || fabs(at.x - last.x) + fabs(at.y - last.y) < MIN_STEP))
                continue;
            cairo_line_to(p->cairo, at.x, at.y);
            last = at;
        }
        if (is_closed)
            cairo_close_path(p->cairo);
    }
}

// Round ends cost several times as much, and cannot be seen on a thin line.
static void stroke(const painter *p, uint32_t colour, double pixels, bool has_ends) {
    set_colour(p, colour);
    cairo_set_line_width(p->cairo, pixels);
    cairo_set_line_cap(p->cairo, has_ends && pixels > 1.5 ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(p->cairo, pixels > 3 ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(p->cairo);
}

static void paint_area(const painter *p, const lv_marking *area, coat which) {
    const marking_style *style = &STYLES[area->type];
    const double border = p->is_map ? 1.6 : 2 * style->border / p->pixel;
    if (which == STRIPE || (which == BORDER && (style->border == 0 || border < MIN_WIDTH)))
        return;
    trace(p, &area->shape, true);
    if (which == BORDER) {
        stroke(p, p->is_map ? style->map_border_colour : style->border_colour, border, false);
        return;
    }
    set_colour(p, p->is_map ? style->map_colour : style->colour);
    cairo_fill(p->cairo);
}

static void paint_line(const painter *p, const lv_marking *line, coat which) {
    const marking_style *style = &STYLES[line->type];
    const double width = lv_max(line->width / p->pixel, p->is_map ? style->min_map_pixels : style->min_pixels);
    const double widths[COATS] = {width + (p->is_map ? 1.2 : 2 * style->border / p->pixel), width,
                                  style->stripe / p->pixel};
    const uint32_t colours[COATS] = {p->is_map ? style->map_border_colour : style->border_colour,
                                     p->is_map ? style->map_colour : style->colour,
                                     p->is_map ? 0 : style->stripe_colour};
    const double shown = which == BORDER ? (widths[BORDER] - width) / 2 : widths[which];
    if (!colours[which] || shown < (which == SURFACE ? MIN_WIDTH : 2 * MIN_WIDTH) ||
        (p->is_map && p->pixel > style->max_map_pixel))
        return;
    const double dashes[] = {style->dash / p->pixel, 1.4 * style->dash / p->pixel};
    cairo_set_dash(p->cairo, dashes, which == STRIPE && dashes[0] >= 1 ? 2 : 0, line->start / p->pixel);
    trace(p, &line->shape, false);
    stroke(p, colours[which], widths[which], which != STRIPE);
    cairo_set_dash(p->cairo, NULL, 0, 0);
}

// Paints the markings of a range of types, coat by coat.
static void paint_types(const painter *p, const lv_found_markings *found, lv_marking_type first, lv_marking_type last) {
    for (coat which = BORDER; which < COATS; which++)
        for (size_t i = 0; i < found->count; i++)
            if (found->items[i]->type >= first && found->items[i]->type <= last)
                (lv_marking_is_area(found->items[i]->type) ? paint_area : paint_line)(p, found->items[i], which);
}

// The darker ring is the shade at the foot of the walls.
static bool paint_apron(void *context, const lv_cluster_member *building) {
    const painter *p = context;
    trace(p, &building->footprint, true);
    stroke(p, 0xA09A8CFF, 2 * APRON_WIDTH / p->pixel, false);
    for (int ring = 1; ring <= 3 && p->pixel < 0.2; ring++) {
        trace(p, &building->footprint, true);
        stroke(p, 0x0000001A, 0.45 * ring / p->pixel, false);
    }
    return true;
}

static void clear(const painter *p, lv_rect rect) {
    const lv_vec2 a = to_pixels(p, rect.min), b = to_pixels(p, rect.max);
    cairo_set_operator(p->cairo, CAIRO_OPERATOR_CLEAR);
    cairo_rectangle(p->cairo, a.x, a.y, b.x - a.x, b.y - a.y);
    cairo_fill(p->cairo);
    cairo_set_operator(p->cairo, CAIRO_OPERATOR_OVER);
}

static double margin_for(double pixel) {
    return APRON_WIDTH + MAX_WIDENING * pixel;
}

// A draped photograph shows the fields and the water better, so only roads and traces are painted over one.
static void paint_all(painter *p, const lv_world *world, const lv_found_markings *found,
                      const lv_found_markings *roads) {
    const lv_drape *drape = lv_world_terrain(world)->drape;
    paint_types(p, found, LV_MARK_SETTLED, LV_MARK_PAVED);
    if (!p->is_map && p->pixel <= MAX_APRON_PIXEL)
        lv_clusters_visit(lv_world_clusters(world), lv_rect_grow(p->rect, margin_for(p->pixel)), paint_apron, p);
    paint_types(p, found, LV_MARK_LAKE, LV_MARK_RIVER);
    if (drape && drape->width > 1)
        clear(p, drape->rect);
    paint_types(p, found, LV_MARK_PATH, LV_MARK_RAILWAY);
    paint_types(p, roads, LV_MARK_DIRT_ROAD, LV_MARK_DIRT_ROAD);
    paint_types(p, found, LV_MARK_LANE, LV_MARK_MAIN_ROAD);
    paint_types(p, found, LV_MARK_TRACE, LV_MARK_TRACE);
}

// Cairo keeps each pixel as the number 0xAARRGGBB.
static void unpack(lv_image *image) {
    for (lv_rgba *pixel = image->pixels; pixel < image->pixels + lv_image_area(image); pixel++) {
        uint32_t argb;
        memcpy(&argb, pixel, sizeof argb);
        *pixel = (lv_rgba){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)};
    }
}

bool lv_marking_paint(const lv_world *world, lv_rect rect, bool is_map, lv_image *image, lv_error *err) {
    memset(image->pixels, 0, lv_image_area(image) * sizeof(lv_rgba));
    cairo_surface_t *surface = cairo_image_surface_create_for_data((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32,
                                                                   image->width, image->height, 4 * image->width);
    painter p = {cairo_create(surface),
                 rect,
                 {image->width / (rect.max.x - rect.min.x), image->height / (rect.max.y - rect.min.y)},
                 .is_map = is_map};
    p.pixel = 1 / sqrt(p.per_metre.x * p.per_metre.y);
    p.seen = lv_rect_grow((lv_rect){{0, 0}, {image->width, image->height}}, margin_for(p.pixel) / p.pixel);
    const lv_rect around = lv_rect_grow(rect, margin_for(p.pixel));
    lv_found_markings found = {0}, roads = {0};
    bool ok = lv_markings_find(lv_world_markings(world), around, &found) &&
              lv_markings_find(&lv_world_contents(world)->roads, around, &roads);
    paint_all(&p, world, &found, &roads);
    ok = ok && cairo_status(p.cairo) != CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(p.cairo);
    cairo_surface_destroy(surface);
    free(found.items);
    free(roads.items);
    unpack(image);
    return ok || lv_out_of_memory(err);
}

static bool stop(void *context, const lv_cluster_member *member) {
    (void)context, (void)member;
    return false;
}

bool lv_marking_paint_shows(const lv_world *world, lv_rect rect, double pixel) {
    rect = lv_rect_grow(rect, margin_for(pixel));
    return lv_markings_overlap(lv_world_markings(world), rect, ~LV_MARKING_BIT(LV_MARK_TREES)) ||
           lv_markings_overlap(&lv_world_contents(world)->roads, rect, ~0U) ||
           !lv_clusters_visit(lv_world_clusters(world), rect, stop, NULL);
}

lv_rect lv_marking_extent(const lv_world *world) {
    const lv_clusters *clusters = lv_world_clusters(world);
    lv_rect extent = lv_rect_union(lv_markings_bounds(lv_world_markings(world)),
                                   lv_markings_bounds(&lv_world_contents(world)->roads));
    if (clusters && clusters->nodes.count)
        extent = lv_rect_union(extent, lv_aabb_rect(lv_clusters_root(clusters)->bounds));
    extent = lv_rect_intersection(extent, lv_grid_rect(lv_world_grid(world)));
    return lv_rect_is_empty(extent) ? extent
                                    : lv_rect_grow(extent, APRON_WIDTH + lv_vec2_distance(extent.min, extent.max) / 50);
}
