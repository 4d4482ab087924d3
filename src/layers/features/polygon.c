#include "layers/features/polygon.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <stdlib.h>

#include "core/array.h"

#define AREA_TOLERANCE 0.01
#define HAIR 1e-4 // metres by which an outline is shrunk, to part rings that touch

typedef GEOSContextHandle_t geos;

static GEOSGeometry *make_ring(geos g, const lv_outline *outline, lv_ring ring) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(g, ring.count + 1, 2);
    for (uint32_t i = 0; sequence && i <= ring.count; i++) {
        const lv_vec2 point = outline->points[ring.first + i % ring.count];
        GEOSCoordSeq_setXY_r(g, sequence, i, point.x, point.y);
    }
    return sequence ? GEOSGeom_createLinearRing_r(g, sequence) : NULL;
}

// Makes a multipolygon. Every ring must have three points, and the first must not be a hole. NULL when memory ran out.
static GEOSGeometry *make_geometry(geos g, const lv_outline *outline) {
    LV_ARRAY(GEOSGeometry *) parts = {0};
    bool ok = LV_RESERVE(&parts, outline->ring_count);
    for (size_t i = 0; ok && i < outline->ring_count; i++)
        ok = (parts.items[parts.count] = make_ring(g, outline, outline->rings[i])) != NULL && ++parts.count;
    unsigned polygons = 0; // each takes the place of rings that it has used
    for (size_t first = 0, end = 1; ok && first < parts.count; first = end++) {
        while (end < parts.count && outline->rings[end].is_hole)
            end++;
        parts.items[polygons++] =
            GEOSGeom_createPolygon_r(g, parts.items[first], parts.items + first + 1, (unsigned)(end - first - 1));
    }
    for (size_t i = 0; !ok && i < parts.count; i++)
        GEOSGeom_destroy_r(g, parts.items[i]);
    GEOSGeometry *whole = ok ? GEOSGeom_createCollection_r(g, GEOS_MULTIPOLYGON, parts.items, polygons) : NULL;
    free(parts.items);
    return whole;
}

static bool has_area(geos g, const GEOSGeometry *geometry, double wanted) {
    double area = 0;
    return geometry && GEOSArea_r(g, geometry, &area) && fabs(area - wanted) <= AREA_TOLERANCE * fabs(wanted);
}

// A buffer keeps only what is enclosed once and the right way round, so crossed edges change the area.
static GEOSGeometry *shrink(geos g, const GEOSGeometry *geometry) {
    return geometry ? GEOSBufferWithStyle_r(g, geometry, -HAIR, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 5) : NULL;
}

static bool visit_triangles(geos g, const GEOSGeometry *geometry, double area, lv_piece_visitor *visit, void *context) {
    GEOSGeometry *triangles = geometry ? GEOSConstrainedDelaunayTriangulation_r(g, geometry) : NULL;
    const bool ok = has_area(g, triangles, area);
    for (int i = 0; ok && visit && i < GEOSGetNumGeometries_r(g, triangles); i++) {
        const GEOSCoordSequence *sequence =
            GEOSGeom_getCoordSeq_r(g, GEOSGetExteriorRing_r(g, GEOSGetGeometryN_r(g, triangles, i)));
        lv_vec2 c[3];
        for (unsigned k = 0; k < 3; k++)
            GEOSCoordSeq_getXY_r(g, sequence, k, &c[k].x, &c[k].y);
        const bool is_clockwise = lv_vec2_cross(lv_vec2_sub(c[1], c[0]), lv_vec2_sub(c[2], c[0])) < 0;
        visit(context, (lv_vec2[]){c[0], c[1 + is_clockwise], c[2 - is_clockwise]}, 3);
    }
    GEOSGeom_destroy_r(g, triangles);
    return ok;
}

// With no visitor this only checks, and one valid ring need not be triangulated for that.
static bool run(const lv_outline *outline, lv_piece_visitor *visit, void *context) {
    geos g = GEOS_init_r();
    GEOSGeometry *geometry = g ? make_geometry(g, outline) : NULL, *shrunk = NULL;
    const double area = lv_outline_area(outline);
    bool ok = geometry && GEOSisValid_r(g, geometry) == 1 &&
              ((!visit && outline->ring_count == 1) || visit_triangles(g, geometry, area, visit, context));
    if (!ok) {
        shrunk = shrink(g, geometry);
        ok = visit_triangles(g, shrunk, area, visit, context);
    }
    if (g) {
        GEOSGeom_destroy_r(g, shrunk);
        GEOSGeom_destroy_r(g, geometry);
    }
    GEOS_finish_r(g);
    return ok;
}

bool lv_outline_has_crossing(const lv_outline *outline) {
    return !lv_outline_is_convex(outline) && !run(outline, NULL, NULL);
}

bool lv_outline_tessellate(const lv_outline *outline, lv_piece_visitor *visit, void *context) {
    if (!lv_outline_is_convex(outline) || outline->rings->count > LV_MAX_PIECE_CORNERS)
        return run(outline, visit, context);
    visit(context, outline->points + outline->rings->first, outline->rings->count);
    return true;
}
