#include "formats/geo/crs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/gdal.h"
#include "os/path.h"
#include "os/thread.h"

// Metres.
#define WGS_84_SEMI_MAJOR 6378137.0
#define WGS_84_SEMI_MINOR 6356752.314245179
#define EARTH_TOLERANCE 30000.0 // every ellipsoid or sphere that stands for the Earth is this close to WGS 84

static void use_wgs_84_for_degrees(lv_crs *crs) {
    crs->is_on_earth = true;
    crs->degrees = lv_text_copy(LV_WGS_84);
    crs->semi_major = WGS_84_SEMI_MAJOR;
    crs->semi_minor = WGS_84_SEMI_MINOR;
}

// GDAL reads the old, line-based .prj format of ArcInfo only through a function of its own.
static OGRSpatialReferenceH parse_arcinfo(const lv_gdal *gdal, const char *text) {
    char **lines = gdal->CSLTokenizeString2(text, "\n", 0);
    OGRSpatialReferenceH srs = gdal->OSRNewSpatialReference(NULL);
    if (gdal->OSRImportFromESRI(srs, lines) != OGRERR_NONE) {
        gdal->OSRDestroySpatialReference(srs);
        srs = NULL;
    }
    gdal->CSLDestroy(lines);
    return srs;
}

static void read_name(const lv_gdal *gdal, OGRSpatialReferenceH srs, lv_crs *crs) {
    const char *authority = gdal->OSRGetAuthorityName(srs, NULL), *code = gdal->OSRGetAuthorityCode(srs, NULL),
               *name = gdal->OSRGetName(srs);
    if (authority && code)
        snprintf(crs->name, sizeof crs->name, "%s:%s", authority, code);
    else
        lv_text_append(crs->name, sizeof crs->name, name && *name ? name : "unknown");
    lv_text_make_printable(crs->name);
}

static void read_vertical(const lv_gdal *gdal, OGRSpatialReferenceH srs, lv_crs *crs) {
    OGRAxisOrientation orientation = OAO_Up;
    if (!gdal->OSRIsCompound(srs))
        return;
    gdal->OSRGetAxis(srs, NULL, 2, &orientation);
    crs->vertical_unit = gdal->OSRGetTargetLinearUnits(srs, "VERT_CS", NULL) * (orientation == OAO_Down ? -1 : 1);
}

static void read_planet(const lv_gdal *gdal, OGRSpatialReferenceH srs, lv_crs *crs) {
    crs->semi_major = gdal->OSRGetSemiMajor(srs, NULL);
    crs->semi_minor = gdal->OSRGetSemiMinor(srs, NULL);
    if (fabs(crs->semi_major - WGS_84_SEMI_MAJOR) < EARTH_TOLERANCE) {
        use_wgs_84_for_degrees(crs);
        return;
    }
    OGRSpatialReferenceH own = gdal->OSRCloneGeogCS(srs);
    crs->degrees = lv_gdal_format_crs(gdal, own);
    gdal->OSRDestroySpatialReference(own);
}

// Leaves `srs` without its vertical part.
static bool describe(const lv_gdal *gdal, OGRSpatialReferenceH srs, lv_crs *crs, lv_error *err) {
    read_name(gdal, srs, crs);
    read_vertical(gdal, srs, crs);
    crs->whole = lv_gdal_format_crs(gdal, srs);
    gdal->OSRDemoteTo2D(srs, NULL);
    crs->horizontal = strcmp(crs->name, LV_WGS_84) == 0 ? lv_text_copy(LV_WGS_84) : lv_gdal_format_crs(gdal, srs);
    crs->kind = gdal->OSRIsGeographic(srs)  ? LV_CRS_GEOGRAPHIC
                : gdal->OSRIsProjected(srs) ? LV_CRS_PROJECTED
                : gdal->OSRIsLocal(srs)     ? LV_CRS_LOCAL
                                            : LV_CRS_NONE;
    if (!crs->kind)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "%s is neither a projected nor a geographic CRS", crs->name);
    crs->unit = crs->kind == LV_CRS_GEOGRAPHIC ? lv_degrees(gdal->OSRGetAngularUnits(srs, NULL))
                                               : gdal->OSRGetLinearUnits(srs, NULL);
    if (lv_crs_is_on_globe(crs))
        read_planet(gdal, srs, crs);
    return true;
}

static bool parse_with_gdal(lv_crs *crs, const char *definition, lv_error *err) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, err);
    if (!gdal)
        return false;
    // Given a path, GDAL would read the file. A definition may come from a scene that someone else wrote.
    OGRSpatialReferenceH srs = lv_path_exists(definition) ? NULL : lv_gdal_parse_crs(gdal, definition);
    if (!srs && strchr(definition, '\n'))
        srs = parse_arcinfo(gdal, definition);
    const bool ok = srs ? describe(gdal, srs, crs, err)
                        : LV_FAIL(err, LV_ERROR_USAGE,
                                  "'%.*s' is not a known CRS; give a code such as EPSG:25832, a PROJ string or WKT",
                                  (int)lv_min(60, (double)strcspn(definition, "\n")), definition);
    if (srs)
        gdal->OSRDestroySpatialReference(srs);
    lv_gdal_leave(&scope);
    return ok;
}

bool lv_crs_parse(lv_crs *crs, const char *definition, lv_error *err) {
    *crs = (lv_crs){0};
    char code[32];
    definition += strspn(definition, " \t\n");
    if (*definition && !definition[strspn(definition, "0123456789")]) { // people leave out "EPSG:"
        snprintf(code, sizeof code, "EPSG:%s", definition);
        definition = code;
    }
    const bool is_wgs_84 = lv_text_equal_nocase(definition, LV_WGS_84);
    if (is_wgs_84) {
        *crs = (lv_crs){LV_CRS_GEOGRAPHIC, LV_WGS_84, lv_text_copy(LV_WGS_84), lv_text_copy(LV_WGS_84), .unit = 1};
        use_wgs_84_for_degrees(crs);
    }
    if ((is_wgs_84 || parse_with_gdal(crs, definition, err)) &&
        ((crs->whole && crs->horizontal && (crs->degrees || !lv_crs_is_on_globe(crs))) || lv_out_of_memory(err)))
        return true;
    lv_crs_free(crs);
    return false;
}

bool lv_crs_is_same(const lv_crs *a, const lv_crs *b) {
    if ((a->vertical_unit == 0 ? 1 : a->vertical_unit) != (b->vertical_unit == 0 ? 1 : b->vertical_unit))
        return false;
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, &(lv_error){0});
    if (!gdal)
        return false;
    OGRSpatialReferenceH first = lv_gdal_parse_crs(gdal, a->horizontal),
                         second = lv_gdal_parse_crs(gdal, b->horizontal);
    const char *const options[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", NULL};
    const bool is_same = first && second && gdal->OSRIsSameEx(first, second, options);
    gdal->OSRDestroySpatialReference(first);
    gdal->OSRDestroySpatialReference(second);
    lv_gdal_leave(&scope);
    return is_same;
}

void lv_crs_free(lv_crs *crs) {
    free(crs->whole);
    free(crs->horizontal);
    free(crs->degrees);
    *crs = (lv_crs){0};
}

// ---- Reprojection

// Between a CRS and itself, every member is NULL.
struct lv_reprojection {
    lv_mutex *lock; // GDAL's transformations are not thread-safe
    OGRSpatialReferenceH ends[2];
    OGRCoordinateTransformationH ways[2]; // by direction. Each takes some milliseconds to make, so the inverse is lazy
};

static OGRCoordinateTransformationH way_of(const lv_gdal *gdal, lv_reprojection *r, lv_direction direction) {
    if (!r->ways[direction])
        r->ways[direction] = gdal->OCTNewCoordinateTransformation(r->ends[direction], r->ends[!direction]);
    return r->ways[direction];
}

static bool connect_ends(lv_reprojection *r, const char *from, const char *to, lv_error *err) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, err);
    if (!gdal)
        return false;
    r->ends[0] = lv_gdal_parse_crs(gdal, from);
    r->ends[1] = lv_gdal_parse_crs(gdal, to);
    const bool ok = (r->ends[0] && r->ends[1] && way_of(gdal, r, LV_FORWARD)) ||
                    lv_gdal_fail(&scope, "there is no conversion between the two CRSs", err);
    lv_gdal_leave(&scope);
    return ok;
}

lv_reprojection *lv_reprojection_new(const char *from, const char *to, lv_error *err) {
    lv_reprojection *reprojection = calloc(1, sizeof *reprojection);
    if (reprojection && strcmp(from, to) == 0)
        return reprojection;
    if (reprojection)
        reprojection->lock = lv_mutex_new();
    if (reprojection && reprojection->lock ? connect_ends(reprojection, from, to, err) : lv_out_of_memory(err))
        return reprojection;
    lv_reprojection_free(reprojection);
    return NULL;
}

void lv_reprojection_free(lv_reprojection *reprojection) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = reprojection && reprojection->lock ? lv_gdal_enter(&scope, &(lv_error){0}) : NULL;
    for (int i = 0; gdal && i < 2; i++) {
        if (reprojection->ways[i])
            gdal->OCTDestroyCoordinateTransformation(reprojection->ways[i]);
        if (reprojection->ends[i])
            gdal->OSRDestroySpatialReference(reprojection->ends[i]);
    }
    if (gdal)
        lv_gdal_leave(&scope);
    if (reprojection)
        lv_mutex_free(reprojection->lock);
    free(reprojection);
}

enum { BATCH = 512 };

static void convert_batch(const lv_gdal *gdal, OGRCoordinateTransformationH way, lv_vec2 *points, int count) {
    double x[BATCH], y[BATCH];
    int converted[BATCH] = {0};
    for (int i = 0; i < count; i++) {
        x[i] = points[i].x;
        y[i] = points[i].y;
    }
    if (way)
        gdal->OCTTransformEx(way, count, x, y, NULL, converted);
    for (int i = 0; i < count; i++)
        points[i] = converted[i] && isfinite(x[i] + y[i]) ? (lv_vec2){x[i], y[i]} : (lv_vec2){NAN, NAN};
}

void lv_reproject(lv_reprojection *reprojection, lv_direction direction, lv_vec2 *points, size_t count) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = reprojection->lock ? lv_gdal_enter(&scope, &(lv_error){0}) : NULL;
    if (!gdal)
        return;
    lv_mutex_lock(reprojection->lock);
    OGRCoordinateTransformationH way = way_of(gdal, reprojection, direction);
    for (size_t at = 0; at < count; at += BATCH)
        convert_batch(gdal, way, points + at, count - at < BATCH ? (int)(count - at) : BATCH);
    lv_mutex_unlock(reprojection->lock);
    lv_gdal_leave(&scope);
}
