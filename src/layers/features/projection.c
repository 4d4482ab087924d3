#include "layers/features/projection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terrain/sampler.h"
#include "world/degrees.h"
#include "world/placement.h"
#include "world/places.h"

#define MAX_MEAN_STEP 0.05 // degrees from point to point. A file with longer steps is in metres, whatever it says
#define LEVEL_MARGIN 960.0 // metres of level ground around the features

enum { MAX_LEVEL_CELLS = 1024, PROBES = 4096 };

static lv_rect extent_of(const lv_vec2 *points, size_t count) {
    lv_rect extent = LV_EMPTY_RECT;
    for (size_t i = 0; i < count; i++)
        extent = isfinite(points[i].x + points[i].y) ? lv_rect_union(extent, (lv_rect){points[i], points[i]}) : extent;
    return extent;
}

// GeoJSON is in degrees by definition, and GDAL says so even of a file that is not. A few wild points do not count.
static bool seems_in_degrees(const lv_feature_file *file) {
    const lv_rect earth = {{-180, -90}, {360, 90}};
    size_t likely = 0;
    for (const lv_ring *ring = file->rings.items; ring && ring < file->rings.items + file->rings.count; ring++) {
        const lv_vec2 *points = file->points.items + ring->first;
        double length = 0;
        for (size_t i = 1; i < ring->count; i++)
            length += lv_vec2_distance(points[i - 1], points[i]);
        likely += lv_rect_contains(earth, *points) && length <= MAX_MEAN_STEP * ring->count;
    }
    return file->is_osm || 2 * likely > file->rings.count;
}

static bool has_true_crs(const lv_feature_file *file) {
    return lv_crs_is_on_globe(&file->crs) && (file->crs.kind != LV_CRS_GEOGRAPHIC || seems_in_degrees(file));
}

// ---- Onto the land

typedef enum interpretation { AS_DECLARED, AS_LAND, AS_DEGREES, AS_METRES, NO_INTERPRETATION } interpretation;

static bool convert(const lv_feature_file *file, const lv_world *world, interpretation how, lv_vec2 *points,
                    size_t count, lv_error *err) {
    const lv_georeference *land = lv_world_terrain(world)->georeference;
    if (how == AS_DECLARED) {
        lv_reprojection *to_land = lv_reprojection_new(file->crs.horizontal, land->crs.horizontal, err);
        if (!to_land)
            return false;
        lv_reproject(to_land, LV_FORWARD, points, count);
        lv_reprojection_free(to_land);
    }
    if (how == AS_DEGREES)
        lv_georeference_from_degrees(land, points, count);
    else if (how != AS_METRES)
        lv_georeference_from_own(land, points, count);
    for (size_t i = 0; how == AS_METRES && i < count; i++)
        points[i] =
            lv_vec3_xy(lv_world_to_terrain(world, (lv_vec3){points[i].x, points[i].y,
                                                            lv_quat_is_level(lv_world_placement(world).rotation)
                                                                ? 0
                                                                : lv_world_uncut_height_or(world, points[i], 0)}));
    return true;
}

// Lists the ways in which the coordinates may be meant, the likeliest first.
static void list_interpretations(const lv_feature_file *file, const lv_georeference *land, interpretation ways[3]) {
    const bool is_geographic = file->crs.kind == LV_CRS_GEOGRAPHIC, is_declared = lv_crs_is_on_globe(&file->crs);
    ways[2] = NO_INTERPRETATION;
    if (lv_georeference_is_on_globe(land)) {
        ways[0] = is_declared ? AS_DECLARED : AS_LAND;
        ways[1] = has_true_crs(file) ? NO_INTERPRETATION : is_declared ? AS_LAND : AS_DEGREES;
    } else if (is_geographic && seems_in_degrees(file) && file->rings.count < file->points.count) {
        ways[0] = land ? AS_LAND : NO_INTERPRETATION; // as metres, a town would be a speck
        ways[1] = NO_INTERPRETATION;
    } else {
        ways[0] = AS_METRES;
        ways[1] = land ? AS_LAND : NO_INTERPRETATION;
    }
}

static bool reaches_land(const lv_feature_file *file, const lv_vec2 *points, const lv_world *world) {
    const lv_rect land = lv_grid_rect(lv_world_grid(world));
    for (const lv_ring *ring = file->rings.items; ring < file->rings.items + file->rings.count; ring++)
        if (lv_rects_overlap(extent_of(points + ring->first, ring->count), land))
            return true;
    return false;
}

static bool fail_to_meet(const lv_feature_file *file, const lv_world *world, lv_error *err) {
    const bool is_land_on_globe = lv_georeference_is_on_globe(lv_world_terrain(world)->georeference);
    const lv_rect own = extent_of(file->points.items, file->points.count), land = lv_aabb_rect(lv_world_bounds(world));
    lv_vec2 corners[] = {own.min, own.max};
    lv_reprojection *to_degrees =
        has_true_crs(file) ? lv_reprojection_new(file->crs.horizontal, file->crs.degrees, err) : NULL;
    char extent[256];
    if (to_degrees) {
        lv_reproject(to_degrees, LV_FORWARD, corners, 2);
        snprintf(extent, sizeof extent, "%s to %s", lv_degrees_format(corners[0]).text,
                 lv_degrees_format(corners[1]).text);
    } else {
        snprintf(extent, sizeof extent, "%.10g,%.10g to %.10g,%.10g", own.min.x, own.min.y, own.max.x, own.max.y);
    }
    lv_reprojection_free(to_degrees);
    return LV_FAIL(err, LV_ERROR_MISSING,
                   "%s: none of its features is on the land: they run from %s, and the land from %.10g,%.10g to "
                   "%.10g,%.10g m%s%s",
                   file->path, extent, land.min.x, land.min.y, land.max.x, land.max.y,
                   lv_places_describe_bounds(world).text,
                   has_true_crs(file) == is_land_on_globe ? ""
                   : is_land_on_globe                     ? "; the file names no CRS, and a scene can give it one"
                                                          : "; the land has no CRS, and --crs can give it one");
}

bool lv_features_project(lv_feature_file *file, const lv_world *world, lv_error *err) {
    const size_t count = file->points.count;
    lv_vec2 *converted = count ? malloc(count * sizeof *converted) : NULL;
    if (!converted)
        return !count || lv_out_of_memory(err);
    interpretation ways[3];
    list_interpretations(file, lv_world_terrain(world)->georeference, ways);
    bool ok = true, is_found = false;
    for (const interpretation *how = ways; ok && !is_found && *how != NO_INTERPRETATION; how++) {
        memcpy(converted, file->points.items, count * sizeof *converted);
        ok = convert(file, world, *how, converted, count, err);
        is_found = ok && reaches_land(file, converted, world);
    }
    free(is_found ? file->points.items : converted);
    if (is_found) {
        file->points.items = converted;
        file->points.capacity = count;
    } else if (!ok) {
        lv_error_prefix(err, "%s", file->path);
    }
    return is_found || (ok && fail_to_meet(file, world, err));
}

// ---- Level ground

// A median ignores the stray feature at 0,0 that many files have.
static lv_vec2 median_of(const lv_feature_file *file) {
    double x[PROBES], y[PROBES];
    size_t count = 0;
    for (size_t i = 0; i < file->points.count; i += file->points.count / PROBES + 1) {
        x[count] = file->points.items[i].x;
        y[count] = file->points.items[i].y;
        count += isfinite(x[count] + y[count]) ? 1 : 0;
    }
    lv_sort_doubles(x, count);
    lv_sort_doubles(y, count);
    return count ? (lv_vec2){x[count / 2], y[count / 2]} : (lv_vec2){0};
}

// A file in degrees gets its UTM zone, in which every building has its true shape.
static bool move_to_utm(lv_feature_file *file, lv_error *err) {
    const lv_vec2 middle = lv_vec2_scale(median_of(file), file->crs.unit);
    char code[32];
    snprintf(code, sizeof code, "EPSG:32%d%02d", middle.y < 0 ? 7 : 6,
             (int)lv_clamp((lv_longitude_near(middle.x, 0) + 180) / 6 + 1, 1, 60));
    lv_crs utm;
    lv_reprojection *to_utm =
        lv_crs_parse(&utm, code, err) ? lv_reprojection_new(file->crs.horizontal, utm.horizontal, err) : NULL;
    if (to_utm)
        lv_reproject(to_utm, LV_FORWARD, file->points.items, file->points.count);
    lv_crs_free(to_utm ? &file->crs : &utm);
    file->crs = to_utm ? utm : file->crs;
    lv_reprojection_free(to_utm);
    return to_utm != NULL;
}

static lv_rect extent_near_median(const lv_feature_file *file, double unit) {
    const lv_vec2 middle = median_of(file);
    const lv_rect reach = lv_rect_grow((lv_rect){middle, middle}, LV_MAX_LEVEL_REACH / unit);
    lv_rect extent = {middle, middle};
    for (const lv_vec2 *p = file->points.items; p < file->points.items + file->points.count; p++)
        extent = lv_rect_contains(reach, *p) ? lv_rect_union(extent, (lv_rect){*p, *p}) : extent;
    return lv_rect_grow(extent, LEVEL_MARGIN / unit);
}

bool lv_features_level_ground(lv_feature_file *file, lv_heightmap *map, lv_error *err) {
    *map = (lv_heightmap){.scale = 1};
    if (!file->points.count)
        return LV_FAIL(err, LV_ERROR_MISSING, "has no features");
    if (!has_true_crs(file))
        lv_crs_free(&file->crs);
    if (file->crs.kind == LV_CRS_GEOGRAPHIC && !move_to_utm(file, err))
        return false;
    const double unit = file->crs.kind ? file->crs.unit : 1;
    lv_rect extent = extent_near_median(file, unit);
    if (!(lv_vec2_length(extent.max) < LV_MAX_COORDINATE))
        return LV_FAIL(err, LV_ERROR_LIMIT, "its coordinates are further than %g from zero", LV_MAX_COORDINATE);
    const lv_vec2 span = lv_vec2_sub(extent.max, extent.min);
    const double cell =
        LV_STANDARD_CELL * ceil(lv_max(span.x, span.y) * unit / MAX_LEVEL_CELLS / LV_STANDARD_CELL) / unit;
    extent.min = (lv_vec2){floor(extent.min.x), floor(extent.min.y)};
    const int cols = (int)ceil(span.x / cell) + 1, rows = (int)ceil(span.y / cell) + 1;
    lv_crs crs = {0};
    if (!lv_raster_new(&map->raster, cols, rows, 1, LV_SAMPLE_U16, err) ||
        (file->crs.kind && !lv_crs_parse(&crs, file->crs.whole, err)))
        return false;
    memset(map->raster.samples, 0, lv_raster_area(&map->raster) * sizeof(uint16_t));
    snprintf(crs.name, sizeof crs.name, "%s", file->crs.name);
    const lv_vec2 north_west = {extent.min.x, extent.min.y + (rows - 1) * cell};
    map->georeference =
        lv_georeference_new(lv_geotransform_north_up(north_west, (lv_vec2){cell, cell}), cols, rows, crs, err);
    if (!map->georeference)
        return false;
    map->cell = map->georeference->cell;
    if (!file->crs.kind)
        lv_georeference_from_own(map->georeference, file->points.items, file->points.count);
    return true;
}
