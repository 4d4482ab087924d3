// DEMs that GDAL reads, and the sidecars that place a plain image.
#include "formats/heightmap/readers.h"

#include "core/text.h"
#include "formats/geo/dataset.h"

// A band's unit is free text. These are the names that GDAL and its users write.
static const struct {
    double metres;
    const char *names[6];
} UNITS[] = {
    {1, {"m", "metre", "meter", "metres", "meters"}},
    {LV_FOOT, {"ft", "foot", "feet", "international foot"}},
    {LV_SURVEY_FOOT, {"ftUS", "us-ft", "foot_us", "US survey foot", "US survey feet"}},
    {1000, {"km", "kilometre", "kilometer"}},
    {0.1, {"dm", "decimetre", "decimeter"}},
    {0.01, {"cm", "centimetre", "centimeter"}},
    {0.001, {"mm", "millimetre", "millimeter"}},
};

// Returns 0 if the unit is unknown.
static double metres_per_unit(const char *name) {
    for (size_t i = 0; i < LV_COUNT(UNITS); i++)
        for (const char *const *spelling = UNITS[i].names; *spelling; spelling++)
            if (lv_text_equal_loosely(name, *spelling))
                return UNITS[i].metres;
    return 0;
}

static bool take_description(const lv_dataset_info *info, lv_load_context *load, lv_error *err) {
    load->geotransform = info->geotransform;
    load->nodata = info->nodata;
    load->scale = info->scale;
    load->offset = info->offset;
    load->unit = metres_per_unit(info->unit);
    if (*info->unit && load->unit == 0 && !lv_text_equal_nocase(info->unit, "unspecified") &&
        !load->options.has_height_scale)
        lv_warn(load->log, "%s: its heights are in '%s', which is taken as metres (--height-scale)", load->path,
                info->unit);
    if (info->has_control_points && !lv_geotransform_exists(&info->geotransform))
        lv_warn(load->log, "%s: is placed only by control points, which are not used; gdalwarp makes a grid of it",
                load->path);
    if (*info->diagonals && !load->options.has_diagonals &&
        !lv_diagonal_rule_parse(info->diagonals, &load->options.diagonals))
        return LV_FAIL(err, LV_ERROR_CORRUPT, LV_DIAGONALS_ITEM " cannot be '%s'; --diagonals overrides it",
                       info->diagonals);
    load->holds_metres |= load->unit > 0 || load->scale != 1 || load->offset != 0;
    load->crs = info->crs ? lv_text_copy(info->crs) : NULL;
    return load->crs || !info->crs || lv_out_of_memory(err);
}

bool lv_gdal_raster_read(lv_load_context *load, lv_error *err) {
    if (!load->name)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "needs GDAL, which reads only files on disk");
    lv_dataset *dataset = lv_dataset_open(load->name, LV_FOR_HEIGHTS, &load->files, err);
    const lv_dataset_info *info = dataset ? lv_dataset_describe(dataset) : NULL;
    load->holds_metres = info && (lv_geotransform_exists(&info->geotransform) || info->crs);
    bool ok = lv_load_context_record_files(load, err) && info && take_description(info, load, err);
    if (ok && (lv_load_context_defers(load, info->cols, info->rows) || (info->parts.count && !load->archive.name))) {
        load->raster = (lv_raster){info->cols, info->rows, info->channels, info->type, info->white};
        load->dataset = dataset;
        return true;
    }
    ok = ok && lv_dataset_read_all(dataset, &load->raster, err);
    lv_dataset_close(dataset);
    return ok;
}

bool lv_gdal_raster_place_image(lv_load_context *load, lv_error *err) {
    lv_dataset *dataset = NULL;
    const bool is_open = !load->name || lv_dataset_open_for_sidecars(load->name, &load->files, &dataset, err);
    const bool ok = lv_load_context_record_files(load, err) && is_open &&
                    (!dataset || take_description(lv_dataset_describe(dataset), load, err));
    lv_dataset_close(dataset);
    return ok;
}
