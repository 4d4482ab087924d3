#include "tools/map/canvas.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "os/thread.h"
#include "terrain/excerpt.h"
#include "terrain/shading.h"
#include "tools/map/map.h"
#include "visibility/marking_paint.h"
#include "visibility/terrain_colour.h"
#include "world/placement.h"

enum { BAND_ROWS = 32 }; // rows per parallel job

#define SLOPE_SPAN 0.7 // a slope is measured over this many cells each way, to hide the triangles
#define DEEP 25.0      // the depth in metres at which water has its darkest colour

#define SHORE ((lv_vec3){0.22, 0.45, 0.64})
#define CONTOUR ((lv_vec3){0.42, 0.29, 0.15})
#define HOLE ((lv_vec3){0.25, 0.22, 0.2})
#define SHADE ((lv_vec3){0.36, 0.4, 0.52}) // multiplies the colour of a slope that faces away from the light

// Hypsometric tints at every fifth of the altitude range, and grey on steep slopes.
static const lv_terrain_material MAP_MATERIALS[] = {
    {"LOWLAND", {0.66, 0.79, 0.56}, LV_INPUT_ONE, .weight = {LV_CURVE_PROPORTIONAL, 0, 1, 1}},
    {"FOOTHILLS", {0.78, 0.84, 0.6}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_LINEAR, 0, 0.2, 1}},
    {"HILLS", {0.89, 0.86, 0.64}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_LINEAR, 0.2, 0.4, 1}},
    {"UPLAND", {0.85, 0.75, 0.58}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_LINEAR, 0.4, 0.6, 1}},
    {"MOUNTAINS", {0.79, 0.71, 0.64}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_LINEAR, 0.6, 0.8, 1}},
    {"PEAKS", {0.97, 0.96, 0.95}, LV_INPUT_ALTITUDE, .weight = {LV_CURVE_LINEAR, 0.8, 1, 1}},
    {"ROCK", {0.72, 0.69, 0.64}, LV_INPUT_GRADIENT, .weight = {LV_CURVE_SMOOTH, 0.6, 1.1, 0.7}},
};

static const lv_terrain_palette MAP_PALETTE = {
    .materials = MAP_MATERIALS,
    .material_count = LV_COUNT(MAP_MATERIALS),
    .min_altitude_span = 250,
    .sea = {.shallow = {0.70, 0.86, 0.92}, .deep = {0.45, 0.66, 0.82}, .open_depth = DEEP},
    .is_cartographic = true,
    .paper = {LV_PAPER_RGB},
    .paper_fraction = 0.15,
    .water_fraction = 0.65,
};

typedef struct paint_context {
    const lv_canvas *canvas;
    const lv_terrain *terrain;
    lv_transform placement;
    double contour_step, exaggeration;
    lv_vec3 light;
    int stride; // pixels between the heights that slopes are computed from
    lv_terrain_evaluator evaluator;
    lv_excerpt overview; // of a paged terrain whose cells are smaller than the pixels; otherwise empty
    atomic_bool out_of_memory;
} paint_context;

// World heights at every `stride` pixels of a band, with a border.
typedef struct lattice {
    int stride, cols, rows;
    int first_row; // in strides. The first column is -1
    double *z;
} lattice;

// The ground at one pixel.
typedef struct ground_pixel {
    lv_vec3 on_terrain;
    double z;
    lv_vec2 slope; // eastwards and southwards
    double rise;   // metres of height per pixel
} ground_pixel;

double lv_map_contour_step(const lv_canvas *canvas) {
    return lv_round_number(lv_max(1, 11 * pow(lv_canvas_scale(canvas), 0.7)));
}

static bool read_lattice(const paint_context *p, int stride, int top, int bottom, lattice *l) {
    const lv_world *world = p->canvas->world;
    *l = (lattice){stride, (p->canvas->image.width - 1) / stride + 4, (bottom - 1) / stride - top / stride + 4,
                   top / stride - 1};
    l->z = malloc((size_t)l->cols * (size_t)l->rows * sizeof *l->z);
    lv_vec2 *points = malloc((size_t)l->cols * sizeof *points);
    const bool ok = l->z && points, has_cutouts = lv_world_contents(world)->cutouts.count;
    for (int row = 0; ok && row < l->rows; row++) {
        double *z = &l->z[(size_t)row * (size_t)l->cols];
        for (int col = 0; col < l->cols; col++)
            points[col] =
                lv_canvas_to_world(p->canvas, (lv_vec2){(col - 1) * stride + 0.5, (l->first_row + row) * stride + 0.5});
        for (int col = 0; p->overview.z && col < l->cols; col++) {
            const lv_vec3 on_terrain = lv_transform_to_local(p->placement, (lv_vec3){points[col].x, points[col].y, 0});
            z[col] = p->placement.origin.z + lv_excerpt_height(&p->overview, lv_vec3_xy(on_terrain));
        }
        if (!p->overview.z)
            lv_world_heights(world, points, (size_t)l->cols, z);
        for (int col = 0; has_cutouts && !p->overview.z && col < l->cols; col++)
            z[col] = isnan(z[col]) ? lv_world_uncut_height_or(world, points[col], NAN) : z[col];
    }
    free(points);
    return ok;
}

static const double *node_at(const lattice *l, int x, int y) {
    return &l->z[(y / l->stride - l->first_row) * l->cols + x / l->stride + 1];
}

// Returns metres of height per pixel, rightwards and downwards.
static lv_vec2 rise_at_node(const lattice *l, const double *z) {
    return (lv_vec2){lv_smooth_slope(z[-1], *z, z[1], l->stride, l->stride),
                     lv_smooth_slope(z[-l->cols], *z, z[l->cols], l->stride, l->stride)};
}

static lv_vec2 rise_at(const lattice *l, int x, int y) {
    const double *z = node_at(l, x, y);
    if (l->stride == 1)
        return rise_at_node(l, z);
    const double across = (double)(x % l->stride) / l->stride, down = (double)(y % l->stride) / l->stride;
    lv_vec2 sum = {0, 0};
    double weights = DBL_MIN;
    for (int corner = 0; corner < 4; corner++) {
        const double *node = &z[(corner >> 1) * l->cols + (corner & 1)];
        const double weight = (corner & 1 ? across : 1 - across) * (corner >> 1 ? down : 1 - down);
        if (!isnan(*node)) {
            sum = lv_vec2_add(sum, lv_vec2_scale(rise_at_node(l, node), weight));
            weights += weight;
        }
    }
    return lv_vec2_scale(sum, 1 / weights);
}

// `offshore` is in pixels, and is negative on dry ground.
static lv_vec3 with_water(lv_vec3 terrain, lv_vec3 water, double offshore) {
    const lv_vec3 colour = lv_vec3_lerp(terrain, water, lv_clamp(offshore + 0.5, 0, 1));
    return lv_vec3_lerp(colour, SHORE, 0.7 * lv_max(0, 1 - fabs(offshore)));
}

static lv_vec3 with_hillshade(const paint_context *p, lv_vec3 colour, const ground_pixel *s) {
    const double off = fabs(s->z - p->contour_step * round(s->z / p->contour_step)) / s->rise;
    const double is_clear = lv_smoothstep(2.5, 7, p->contour_step / s->rise) * (s->rise > 1e-6);
    colour = lv_vec3_lerp(colour, CONTOUR, 0.28 * is_clear * lv_max(0, 1 - off));

    const lv_vec3 normal = lv_vec3_normalise((lv_vec3){-p->exaggeration * s->slope.x, p->exaggeration * s->slope.y, 1});
    const double lit = lv_vec3_dot(normal, p->light) / p->light.z - 1; // 0 where it is level
    return lit > 0 ? lv_vec3_lerp(colour, (lv_vec3){1, 0.99, 0.9}, 0.9 * lit)
                   : lv_vec3_lerp(colour, lv_vec3_multiply(colour, SHADE), lit / (0.6 * lit - 0.7) / 1.1);
}

static lv_vec3 sea_colour(double depth) {
    return lv_vec3_lerp(MAP_PALETTE.sea.shallow, MAP_PALETTE.sea.deep, sqrt(lv_clamp(depth / DEEP, 0, 1)));
}

static lv_vec3 colour_of(const paint_context *p, lv_layer_lookup *lookup, const ground_pixel *s) {
    const lv_terrain *source = p->terrain;
    if (lv_world_contents(p->canvas->world)->cutouts.count &&
        lv_world_is_cut(p->canvas->world, lv_vec3_xy(s->on_terrain)))
        return HOLE;
    const double depth = lv_sea_apparent_depth(&MAP_PALETTE.sea, source, s->on_terrain.z);
    const double offshore = source->has_water && s->on_terrain.z == source->water_level ? INFINITY : depth / s->rise;
    if (offshore > 1 && !source->layer_set.type_count) // the open sea hides the ground
        return sea_colour(depth);
    const lv_terrain_point point = {
        .position = s->on_terrain, .size = lv_canvas_scale(p->canvas), .gradient = s->slope, .lookup = lookup};
    lv_terrain_colours colours = lv_terrain_colour(&p->evaluator, &point);
    if (offshore > colours.offshore) {
        colours.offshore = offshore;
        colours.water = sea_colour(depth);
    }
    return colours.offshore > 1 ? colours.water
                                : with_water(with_hillshade(p, colours.ground, s), colours.water, colours.offshore);
}

static void paint_row(const paint_context *p, lv_layer_lookup *lookup, const lattice *exact, const lattice *smooth,
                      int y) {
    const lv_canvas *canvas = p->canvas;
    for (int x = 0; x < canvas->image.width; x++) {
        const double *z = node_at(exact, x, y);
        lv_vec3 colour = p->terrain->has_water && !p->terrain->is_sea_bounded ? MAP_PALETTE.sea.deep : LV_PAPER;
        if (!isnan(*z)) {
            const lv_vec2 point = lv_canvas_to_world(canvas, (lv_vec2){x + 0.5, y + 0.5}), rise = rise_at(smooth, x, y);
            const ground_pixel s = {lv_transform_to_local(p->placement, (lv_vec3){point.x, point.y, *z}),
                                    *z,
                                    {rise.x / canvas->pixel.x, rise.y / canvas->pixel.y},
                                    lv_max(lv_vec2_length(rise_at_node(exact, z)), 1e-9)};
            colour = colour_of(p, lookup, &s);
        }
        *lv_image_at(&canvas->image, x, y) =
            (lv_rgba){lv_image_byte(colour.x), lv_image_byte(colour.y), lv_image_byte(colour.z), 255};
    }
}

static void paint_band(void *context, int band) {
    paint_context *p = context;
    const int top = band * BAND_ROWS, bottom = (int)lv_min(top + BAND_ROWS, p->canvas->image.height);
    lv_layer_lookup lookup = {.world = p->canvas->world};
    lattice exact = {0}, smooth = {0};
    const bool ok =
        read_lattice(p, 1, top, bottom, &exact) && (p->stride == 1 || read_lattice(p, p->stride, top, bottom, &smooth));
    for (int y = top; ok && y < bottom; y++)
        paint_row(p, &lookup, &exact, smooth.z ? &smooth : &exact, y);
    p->out_of_memory |= !ok;
    free(exact.z);
    free(smooth.z);
}

// The level whose samples are nearest in size to the pixels. A paged terrain is never tilted.
static lv_window overview_window(const lv_world *world, lv_rect region, double pixel) {
    const lv_grid *grid = lv_world_grid(world);
    const int level =
        (int)lv_clamp(round(log2(pixel / lv_max(grid->cell.x, grid->cell.y))), 0, lv_grid_root(grid).level);
    const lv_aabb box = lv_aabb_to_local(lv_aabb_from_rect(region, 0, 0), lv_world_placement(world), 1);
    return lv_window_over(grid, level, lv_rect_grow(lv_aabb_rect(box), 3 * pixel));
}

bool lv_map_is_ready(const lv_world *world, lv_rect region, double pixel) {
    const lv_heightfield *heightfield = &lv_world_terrain(world)->heightfield;
    return !heightfield->pager ||
           heightfield->pager->is_ready(heightfield->source, overview_window(world, region, pixel));
}

static bool read_overview(paint_context *p, lv_error *err) {
    const lv_heightfield *heightfield = &p->terrain->heightfield;
    const lv_window window = overview_window(p->canvas->world, p->canvas->region, lv_canvas_scale(p->canvas));
    return !heightfield->pager || window.level == 0 || lv_excerpt_read(&p->overview, heightfield, window) ||
           lv_out_of_memory(err);
}

bool lv_map_draw_terrain(const lv_canvas *canvas, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(canvas->world);
    const double cell_pixels =
        lv_max(terrain->heightfield.grid.cell.x, terrain->heightfield.grid.cell.y) / lv_canvas_scale(canvas);
    paint_context p = {.canvas = canvas,
                       .terrain = terrain,
                       .placement = lv_world_placement(canvas->world),
                       .contour_step = lv_map_contour_step(canvas),
                       .exaggeration = 1.5 * pow(lv_max(1 / cell_pixels, 1), 0.3), // large pixels flatten slopes
                       .light = lv_vec3_direction(315, 45),
                       .stride = (int)lv_clamp(SLOPE_SPAN * cell_pixels, 1, LV_IMAGE_MAX_SIDE)};
    const lv_aabb bounds = terrain->drape || !lv_rect_is_empty(lv_marking_extent(canvas->world))
                               ? lv_world_bounds(canvas->world)
                               : (lv_aabb){0},
                  column = lv_aabb_from_rect(canvas->region, bounds.min.z, bounds.max.z);
    const lv_rect on_terrain = lv_aabb_rect(lv_aabb_to_local(column, p.placement, 1));
    const bool ok = lv_terrain_evaluator_open(&p.evaluator, canvas->world, &MAP_PALETTE, err) &&
                    lv_terrain_evaluator_focus(&p.evaluator, on_terrain, lv_canvas_scale(canvas), err) &&
                    read_overview(&p, err);
    if (ok)
        lv_parallel_for((canvas->image.height + BAND_ROWS - 1) / BAND_ROWS, paint_band, &p);
    lv_excerpt_free(&p.overview);
    lv_terrain_evaluator_close(&p.evaluator);
    return ok && (!p.out_of_memory || lv_out_of_memory(err));
}
