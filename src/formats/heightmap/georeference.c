// Decides where a heightmap lies: its CRS, its orientation, the true size of its cells and the unit of its heights.
#include "formats/heightmap/load_context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/sources.h"

#define MAX_SHEAR 1.0 // degrees. More is visible, and gives a warning

// Puts north at the top and west on the left, or for a rotated grid as nearly so as flipping can.
static void flip_to_north_up(lv_load_context *load) {
    lv_geotransform *g = &load->geotransform;
    const bool runs_west = g->right.x < 0, runs_north = (lv_geotransform_determinant(g) > 0) != runs_west;
    lv_load_context_flip(load, runs_west, runs_north);
    *g = (lv_geotransform){
        lv_geotransform_apply(g, (lv_vec2){runs_west * load->raster.cols, runs_north * load->raster.rows}),
        lv_vec2_scale(g->right, runs_west ? -1 : 1), lv_vec2_scale(g->down, runs_north ? -1 : 1)};
}

// Any very small cell counts as degrees. So does a larger one that is whole arc-minutes and not a short decimal.
static bool looks_like_degrees(const lv_load_context *load) {
    const double cell = lv_vec2_length(load->geotransform.right);
    const bool is_in_minutes = fabs(remainder(cell * 60, 0.5)) < 1e-3 && fabs(remainder(cell * 1000, 1)) > 1e-3;
    return lv_geotransform_fits_degrees(&load->geotransform, load->raster.cols, load->raster.rows,
                                        is_in_minutes ? 1 : LV_MAX_DEGREE_CELL);
}

// With --crs, the file's own CRS only has to give the vertical unit, and may be broken.
static bool read_own_crs(lv_load_context *load, lv_crs *crs, lv_error *err) {
    const bool ok = load->crs    ? lv_crs_parse(crs, load->crs, err)
                    : load->name ? lv_sources_read_prj(load->name, load->path, crs, &load->files, err)
                                 : true;
    if (!ok && err->code != LV_ERROR_MEMORY && !strstr(err->message, "LANDVIEW_GDAL"))
        lv_text_append(err->message, sizeof err->message, "; --crs overrides it");
    return lv_load_context_record_files(load, err) && (ok || *load->options.crs);
}

// See geokeys.h.
static bool apply_keyed_units(lv_load_context *load, lv_crs *crs, lv_error *err) {
    if (load->keyed_vertical_unit != 1 && (crs->vertical_unit == 0 || fabs(crs->vertical_unit) == 1))
        load->unit = load->keyed_vertical_unit;
    if (load->keyed_linear_unit == 1 || crs->kind != LV_CRS_LOCAL)
        return true;
    char definition[96];
    snprintf(definition, sizeof definition, "LOCAL_CS[\"unnamed\",UNIT[\"unknown\",%s]]",
             lv_text_exact(load->keyed_linear_unit).text);
    lv_crs_free(crs);
    return lv_crs_parse(crs, definition, err);
}

static bool choose_crs(lv_load_context *load, lv_crs *crs, lv_error *err) {
    if (!read_own_crs(load, crs, err))
        return false;
    load->vertical_unit = crs->vertical_unit;
    if (!apply_keyed_units(load, crs, err))
        return false;
    if (*load->options.crs) {
        lv_crs_free(crs);
        if (!lv_crs_parse(crs, load->options.crs, err)) {
            lv_error_prefix(err, "--crs");
            return false;
        }
        load->unit = crs->vertical_unit != 0 ? 0 : load->unit;
        load->vertical_unit = crs->vertical_unit != 0 ? crs->vertical_unit : load->vertical_unit;
    } else if (!crs->kind && lv_geotransform_exists(&load->geotransform) && looks_like_degrees(load)) {
        lv_load_context_assume(load, "its coordinates are degrees of WGS 84 (--crs)");
        return lv_crs_parse(crs, LV_WGS_84, err);
    }
    return true;
}

// The band's own unit takes precedence over that of the vertical CRS, which also says if the values are depths.
static void apply_vertical_unit(lv_load_context *load, const lv_crs *crs) {
    const double unit = load->unit > 0 ? load->unit : fabs(load->vertical_unit);
    const double factor = (unit > 0 ? unit : 1) * (load->vertical_unit < 0 ? -1 : 1);
    load->scale *= factor;
    load->offset *= factor;
    load->has_unit |= unit > 0;
    load->holds_metres |= unit > 0;
    if (!load->has_unit && crs->kind != LV_CRS_GEOGRAPHIC && fabs(crs->unit - LV_FOOT) < 1e-3 &&
        !load->options.has_height_scale)
        lv_warn(load->log,
                "%s: its cells are in feet, and it does not say what its heights are in; they are taken as metres, "
                "and --height-scale 0.3048 makes them feet",
                load->path);
}

static void report(lv_load_context *load, const lv_georeference *g) {
    const lv_vec2 written = lv_geotransform_pixel_size(&g->geotransform);
    if (g->shear > MAX_SHEAR)
        lv_warn(
            load->log,
            "%s: its rows and columns are %.1f degrees from square on the ground, and are drawn square; coordinates "
            "are exact, and gdalwarp can reproject it",
            load->path, g->shear);
    if (load->options.cell_size.x != 0)
        return;
    if (!g->crs.kind)
        lv_load_context_assume(load, "its cells are in metres (--crs, --cell-size)");
    else if (g->crs.kind == LV_CRS_GEOGRAPHIC)
        lv_load_context_assume(load, "cells of %g x %g degrees are measured at latitude %.4g (--cell-size)",
                               written.x * g->crs.unit, written.y * g->crs.unit, g->centre.y);
    else if (g->crs.kind == LV_CRS_PROJECTED && g->cell.x != written.x)
        lv_load_context_assume(load,
                               "cells of %g x %g are measured on the ground at the middle of the map (--cell-size)",
                               written.x, written.y);
}

// A file whose own CRS cannot be right still opens, as if it had none.
static bool place(lv_load_context *load, lv_crs crs, lv_error *err) {
    const int cols = load->raster.cols, rows = load->raster.rows;
    load->georeference = lv_georeference_new(load->geotransform, cols, rows, crs, err);
    if (!load->georeference && *load->options.crs)
        lv_error_prefix(err, "--crs");
    else if (!load->georeference && err->code == LV_ERROR_CORRUPT) {
        lv_warn(load->log, "%s: %s, so its CRS is ignored; give the right one with --crs", load->path, err->message);
        load->georeference = lv_georeference_new(load->geotransform, cols, rows, (lv_crs){0}, err);
    }
    if (!load->georeference)
        return false;
    load->cell = load->georeference->cell;
    report(load, load->georeference);
    return true;
}

bool lv_georeference_resolve(lv_load_context *load, lv_error *err) {
    lv_crs crs = {0};
    const bool has_geotransform = lv_geotransform_exists(&load->geotransform);
    if (!has_geotransform && *load->options.crs)
        return LV_FAIL(err, LV_ERROR_USAGE, "does not say where it lies, so --crs cannot place it; add a world file");
    if ((has_geotransform || load->crs) && !choose_crs(load, &crs, err)) {
        lv_crs_free(&crs);
        return false;
    }
    apply_vertical_unit(load, &crs);
    if (!has_geotransform) {
        lv_crs_free(&crs);
        return true;
    }
    flip_to_north_up(load);
    return place(load, crs, err);
}
