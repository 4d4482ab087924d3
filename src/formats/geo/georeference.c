#include "formats/geo/georeference.h"

#include <stdlib.h>

#include "core/array.h"

#define SCALE_TOLERANCE 0.01 // a projected cell in metres stands as written if it is this close to its true size
#define MEASURED_LENGTH 50.0 // metres: long enough to hide rounding, and short enough to hide the planet's curve
#define MAX_SNAP 0.1         // metres

static lv_vec2 middle_of(const lv_georeference *g) {
    return lv_geotransform_apply(&g->geotransform, (lv_vec2){g->cols / 2.0, g->rows / 2.0});
}

static lv_vec3 geocentric(const lv_crs *crs, lv_vec2 degrees) {
    const double lon = lv_radians(degrees.x), lat = lv_radians(degrees.y), a = crs->semi_major, b = crs->semi_minor;
    const double per_radius = 1 / hypot(a * cos(lat), b * sin(lat)), from_axis = a * a * cos(lat) * per_radius;
    return (lv_vec3){from_axis * cos(lon), from_axis * sin(lon), b * b * sin(lat) * per_radius};
}

// The geocentric vector that `side`, one side of a pixel, spans at the middle of the map. It is measured over `pixels`.
static lv_vec3 span_on_ground(const lv_georeference *g, lv_vec2 side, double pixels) {
    const lv_vec2 half = lv_vec2_scale(side, pixels / 2);
    lv_vec2 ends[] = {lv_vec2_sub(middle_of(g), half), lv_vec2_add(middle_of(g), half)};
    lv_reproject(g->to_degrees, LV_FORWARD, ends, 2);
    return lv_vec3_scale(lv_vec3_sub(geocentric(&g->crs, ends[1]), geocentric(&g->crs, ends[0])), 1 / pixels);
}

static lv_vec3 measure_side(const lv_georeference *g, lv_vec2 side) {
    return span_on_ground(g, side, MEASURED_LENGTH / lv_vec3_length(span_on_ground(g, side, 1)));
}

// `x` and `y` are the terrain's axes on the ground, as geocentric unit vectors.
static void find_north(lv_georeference *g, lv_vec3 x, lv_vec3 y) {
    const double lon = lv_radians(g->centre.x), lat = lv_radians(g->centre.y), skew = lv_vec3_dot(x, y);
    const lv_vec3 north = {-sin(lat) * cos(lon), -sin(lat) * sin(lon), cos(lat)};
    const double along_x = lv_vec3_dot(north, x), along_y = lv_vec3_dot(north, y);
    const double heading = lv_heading_of((lv_vec2){along_x - skew * along_y, along_y - skew * along_x});
    g->north = round(remainder(heading, 360) * 1e6) / 1e6 + 0.0; // so that a north-up grid has exactly 0
    g->shear = fabs(lv_degrees(asin(skew)));
}

static bool measure(lv_georeference *g, lv_error *err) {
    g->centre = middle_of(g);
    lv_reproject(g->to_degrees, LV_FORWARD, &g->centre, 1);
    const lv_vec3 x = measure_side(g, g->geotransform.right),
                  y = measure_side(g, lv_vec2_scale(g->geotransform.down, -1));
    const lv_vec2 size = {lv_vec3_length(x), lv_vec3_length(y)}, written = g->cell;
    if (!(fabs(g->centre.y) <= 90 && fabs(g->centre.x) <= 720 && isnormal(size.x * size.y)))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its middle, at %.10g,%.10g, is not a place in %s", middle_of(g).x,
                       middle_of(g).y, g->crs.name);
    g->centre.x = lv_longitude_near(g->centre.x, 0);
    find_north(g, lv_vec3_normalise(x), lv_vec3_normalise(y));
    const bool is_true_enough = lv_max(fabs(written.x / size.x - 1), fabs(written.y / size.y - 1)) <= SCALE_TOLERANCE;
    if (!(g->crs.kind == LV_CRS_PROJECTED && g->crs.unit == 1 && is_true_enough))
        g->cell = size;
    return true;
}

lv_georeference *lv_georeference_new(lv_geotransform geotransform, int cols, int rows, lv_crs crs, lv_error *err) {
    lv_georeference *g = malloc(sizeof *g);
    if (!g) {
        lv_crs_free(&crs);
        lv_out_of_memory(err);
        return NULL;
    }
    const lv_vec2 written = lv_vec2_scale(lv_geotransform_pixel_size(&geotransform), crs.kind ? crs.unit : 1);
    *g = (lv_georeference){.geotransform = geotransform, .cols = cols, .rows = rows, .crs = crs, .cell = written};
    if (!lv_crs_is_on_globe(&crs))
        return g;
    g->to_degrees = lv_reprojection_new(crs.horizontal, crs.degrees, err);
    if (g->to_degrees && measure(g, err))
        return g;
    lv_georeference_free(g);
    return NULL;
}

void lv_georeference_free(lv_georeference *georeference) {
    if (!georeference)
        return;
    lv_reprojection_free(georeference->to_degrees);
    lv_crs_free(&georeference->crs);
    free(georeference);
}

void lv_georeference_to_own(const lv_georeference *georeference, lv_vec2 *points, size_t count) {
    const lv_vec2 cell = georeference->cell;
    for (size_t i = 0; i < count; i++)
        points[i] = lv_geotransform_apply(
            &georeference->geotransform,
            (lv_vec2){points[i].x / cell.x + 0.5, georeference->rows - 0.5 - points[i].y / cell.y});
}

static double to_metres(double cells, int samples, double cell) {
    const double on_map = lv_clamp(cells, 0, samples - 1);
    return cell * (fabs(cells - on_map) <= lv_min(MAX_SNAP / cell, 0.01) ? on_map : cells);
}

void lv_georeference_from_own(const lv_georeference *georeference, lv_vec2 *points, size_t count) {
    const lv_georeference *g = georeference;
    const double middle = middle_of(g).x, unit = g->crs.unit;
    for (size_t i = 0; i < count; i++) {
        if (g->crs.kind == LV_CRS_GEOGRAPHIC) // a grid may run from 0 to 360, or across the antimeridian
            points[i].x = lv_longitude_near(points[i].x * unit, middle * unit) / unit;
        const lv_vec2 pixel = lv_geotransform_invert(&g->geotransform, points[i]);
        points[i] = (lv_vec2){to_metres(pixel.x - 0.5, g->cols, g->cell.x),
                              to_metres(g->rows - 0.5 - pixel.y, g->rows, g->cell.y)};
    }
}

void lv_georeference_to_degrees(const lv_georeference *georeference, lv_vec2 *points, size_t count) {
    lv_georeference_to_own(georeference, points, count);
    lv_reproject(georeference->to_degrees, LV_FORWARD, points, count);
    for (size_t i = 0; i < count; i++)
        points[i] = fabs(points[i].y) <= 90 + 1e-9 ? (lv_vec2){lv_longitude_near(points[i].x, 0), points[i].y}
                                                   : (lv_vec2){NAN, NAN};
}

void lv_georeference_from_degrees(const lv_georeference *georeference, lv_vec2 *points, size_t count) {
    lv_reproject(georeference->to_degrees, LV_INVERSE, points, count);
    lv_georeference_from_own(georeference, points, count);
}

static bool surrounds_pole(const lv_georeference *g, lv_vec2 size, double latitude) {
    lv_vec2 pole = {g->centre.x, latitude};
    lv_georeference_from_degrees(g, &pole, 1);
    return g->crs.kind == LV_CRS_PROJECTED && lv_rect_contains((lv_rect){{0, 0}, size}, pole);
}

lv_rect lv_georeference_bounds(const lv_georeference *georeference) {
    enum { STEPS = 256 }; // along each side
    const lv_georeference *g = georeference;
    const lv_vec2 size = {(g->cols - 1) * g->cell.x, (g->rows - 1) * g->cell.y};
    const lv_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    lv_vec2 outline[4 * STEPS];
    for (int i = 0; i < 4 * STEPS; i++)
        outline[i] = lv_vec2_lerp(corners[i / STEPS], corners[(i / STEPS + 1) % 4], (double)(i % STEPS) / STEPS);
    lv_georeference_to_degrees(g, outline, LV_COUNT(outline));
    lv_rect bounds = {g->centre, g->centre};
    double longitude = g->centre.x; // it follows the outline, and so never jumps at the antimeridian
    for (int i = 0; i < 4 * STEPS; i++) {
        if (isnan(outline[i].x))
            continue;
        longitude = lv_longitude_near(outline[i].x, longitude);
        bounds = lv_rect_union(bounds, (lv_rect){{longitude, outline[i].y}, {longitude, outline[i].y}});
    }
    for (int pole = -90; pole <= 90; pole += 180)
        if (surrounds_pole(g, size, pole))
            bounds = lv_rect_union(bounds, (lv_rect){{-180, pole}, {180, pole}});
    const double width = bounds.max.x - bounds.min.x;
    bounds.min.x = width >= 360 ? -180 : lv_longitude_near(bounds.min.x, -1e-9);
    bounds.max.x = width >= 360 ? 180 : lv_longitude_near(bounds.max.x, 1e-9);
    return bounds;
}
