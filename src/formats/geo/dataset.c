#include "formats/geo/dataset.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/crs.h"
#include "formats/geo/dataset_private.h"
#include "formats/geo/sources.h"

const GDALDataType LV_GDAL_TYPES[] = {
    [LV_SAMPLE_U8] = GDT_Byte,     [LV_SAMPLE_U16] = GDT_UInt16,  [LV_SAMPLE_U32] = GDT_UInt32,
    [LV_SAMPLE_I8] = GDT_Byte,     [LV_SAMPLE_I16] = GDT_Int16,   [LV_SAMPLE_I32] = GDT_Int32,
    [LV_SAMPLE_F32] = GDT_Float32, [LV_SAMPLE_F64] = GDT_Float64,
};

GDALDatasetH lv_dataset_open_handle(const lv_gdal *gdal, const char *name) {
    return gdal->GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL);
}

static bool has_driver(const lv_gdal *gdal, const lv_dataset *dataset, const char *name) {
    return strcmp(gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(dataset->handle)), name) == 0;
}

// netCDF, HDF and GeoPackage files can hold several rasters. Returns the name of the one that is called a height.
static char *find_height_subdataset(const lv_gdal *gdal, GDALDatasetH container) {
    static const char *const words[] = {"elevation", "z", "height", "dem", "dtm", "dsm", "topo", "surface", "band1"};
    char **items = gdal->GDALGetMetadata(container, "SUBDATASETS");
    for (size_t i = 0; i < LV_COUNT(words); i++) {
        for (char **item = items; item && *item; item++) {
            const char *name = strstr(*item, "_NAME="), *part = strrchr(*item, ':');
            if (name && part && lv_text_equal_nocase(lv_path_name(part + 1), words[i]))
                return lv_text_copy(name + strlen("_NAME="));
        }
    }
    return NULL;
}

static bool open_raster(lv_dataset *dataset, const lv_gdal_scope *scope, lv_error *err) {
    const lv_gdal *gdal = scope->gdal;
    dataset->handle = lv_dataset_open_handle(gdal, dataset->name);
    if (dataset->handle && !gdal->GDALGetRasterCount(dataset->handle)) {
        free(dataset->name);
        dataset->name = find_height_subdataset(gdal, dataset->handle);
        if (!dataset->name)
            return LV_FAIL(
                err, LV_ERROR_UNSUPPORTED,
                "has no raster, or several and none that is named as heights; extract one with gdal_translate");
        gdal->GDALClose(dataset->handle);
        dataset->handle = lv_dataset_open_handle(gdal, dataset->name);
    }
    return (dataset->handle && gdal->GDALGetRasterCount(dataset->handle)) ||
           lv_gdal_fail(scope, "GDAL cannot open it", err);
}

static const char *structure_of(const lv_gdal *gdal, GDALRasterBandH band, const char *key) {
    const char *value = gdal->GDALGetMetadataItem(band, key, "IMAGE_STRUCTURE");
    return value ? value : "";
}

// Types that a raster lacks, such as 64-bit integers, are read as doubles.
static bool choose_type(const lv_gdal *gdal, GDALRasterBandH band, lv_dataset_info *info, lv_error *err) {
    const GDALDataType stored = gdal->GDALGetRasterDataType(band);
    if (*gdal->GDALGetDataTypeName(stored) == 'C')
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "its samples are complex numbers");
    info->type = LV_SAMPLE_U8;
    while (info->type < LV_SAMPLE_F64 && LV_GDAL_TYPES[info->type] != stored)
        info->type++;
    if (stored == GDT_Byte && strcmp(structure_of(gdal, band, "PIXELTYPE"), "SIGNEDBYTE") == 0)
        info->type = LV_SAMPLE_I8;
    double bits = 0;
    const bool is_packed =
        lv_sample_is_unsigned(info->type) && lv_text_number(structure_of(gdal, band, "NBITS"), &bits);
    info->white = is_packed ? exp2(lv_clamp(bits, 1, 32)) - 1 : lv_sample_white_of(info->type);
    return true;
}

// Returns 0 if no band has this colour.
static int find_band(const lv_gdal *gdal, GDALDatasetH handle, GDALColorInterp colour) {
    int band = gdal->GDALGetRasterCount(handle);
    while (band && gdal->GDALGetRasterColorInterpretation(gdal->GDALGetRasterBand(handle, band)) != colour)
        band--;
    return band;
}

static void choose_bands(const lv_gdal *gdal, lv_dataset *dataset, lv_dataset_use use) {
    lv_dataset_info *info = &dataset->info;
    int colours[3];
    for (int i = 0; i < 3; i++)
        colours[i] = find_band(gdal, dataset->handle, (GDALColorInterp)(GCI_RedBand + i));
    const bool is_rgb = colours[0] && colours[1] && colours[2];
    const bool has_three = gdal->GDALGetRasterCount(dataset->handle) >= 3;
    info->channels = is_rgb || (has_three && (use == LV_FOR_COLOURS || info->type == LV_SAMPLE_U8)) ? 3 : 1;
    for (int i = 0; i < info->channels; i++)
        dataset->bands[i] = is_rgb ? colours[i] : 1 + i;
    const int alpha = find_band(gdal, dataset->handle, GCI_AlphaBand);
    const int mask = gdal->GDALGetMaskFlags(gdal->GDALGetRasterBand(dataset->handle, 1));
    info->opaque = alpha > 1 && !lv_sample_is_float(info->type) ? info->white : UINT8_MAX;
    if (alpha > 1 || !(mask & (GMF_ALL_VALID | GMF_NODATA)))
        dataset->bands[info->channels++] = alpha > 1 ? alpha : LV_MASK_BAND;
}

static void read_palette(const lv_gdal *gdal, GDALRasterBandH band, lv_dataset_info *info) {
    GDALColorTableH table = info->type == LV_SAMPLE_U8 ? gdal->GDALGetRasterColorTable(band) : NULL;
    info->has_palette = table != NULL;
    for (int i = 0; table && i <= UINT8_MAX; i++) {
        const GDALColorEntry *entry = gdal->GDALGetColorEntry(table, i);
        if (entry)
            info->palette[i] =
                (lv_rgba){(uint8_t)entry->c1, (uint8_t)entry->c2, (uint8_t)entry->c3, (uint8_t)entry->c4};
    }
}

// A netCDF grid seldom names a CRS, but its axes have units.
static bool has_axes_in_degrees(const lv_gdal *gdal, GDALDatasetH handle) {
    for (char **item = gdal->GDALGetMetadata(handle, NULL); item && *item; item++)
        if (strstr(*item, "#units=degrees_east"))
            return true;
    return false;
}

static void read_georeference(const lv_gdal *gdal, lv_dataset *dataset) {
    lv_dataset_info *info = &dataset->info;
    double g[6];
    if (gdal->GDALGetGeoTransform(dataset->handle, g) == CE_None)
        info->geotransform = (lv_geotransform){{g[0], g[3]}, {g[1], g[4]}, {g[2], g[5]}};
    if (has_driver(gdal, dataset, "Terragen")) // the driver puts north first, but reports rows that run north
        info->geotransform.down.y = -fabs(info->geotransform.down.y);
    info->has_control_points = gdal->GDALGetGCPCount(dataset->handle) > 0;
    info->crs = lv_gdal_format_crs(gdal, gdal->GDALGetSpatialRef(dataset->handle));
    if (!info->crs && has_axes_in_degrees(gdal, dataset->handle))
        info->crs = lv_text_copy(LV_WGS_84);
}

// The classic netCDF format is never compressed.
static bool is_classic_netcdf(const char *name) {
    lv_file *file = lv_file_open(name, &(lv_error){0});
    const bool is_classic = file && lv_file_starts_with(file, "CDF", 3);
    lv_file_close(file);
    return is_classic;
}

// The ENVI and netCDF drivers take a short file to be sparse, and return zeros for the rest.
static bool check_length(const lv_gdal *gdal, const lv_dataset *dataset, const char *name, lv_error *err) {
    const lv_dataset_info *info = &dataset->info;
    const double needed = (double)info->cols * info->rows * (double)lv_sample_bytes_of(info->type);
    const bool is_unchecked =
        has_driver(gdal, dataset, "ENVI") || (has_driver(gdal, dataset, "netCDF") && is_classic_netcdf(name));
    VSIStatBufL status;
    return !is_unchecked || gdal->VSIStatL(name, &status) != 0 || (double)status.st_size >= needed ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "truncated: its header describes %.0f bytes, and it has %.0f", needed,
                   (double)status.st_size);
}

// Returns false for a source with no place of its own, and when memory ran out.
static bool add_part(const lv_gdal *gdal, const CPLXMLNode *source, lv_dataset_info *info) {
    static const char *const names[] = {"DstRect.xOff", "DstRect.yOff", "DstRect.xSize", "DstRect.ySize"};
    const double slack = 0.001; // as GDAL rounds
    double n[4];
    for (int i = 0; i < 4; i++)
        if (!lv_text_number(gdal->CPLGetXMLValue(source, names[i], ""), &n[i]))
            return false;
    const int col = (int)lv_clamp(floor(n[0] + slack), 0, info->cols),
              row = (int)lv_clamp(floor(n[1] + slack), 0, info->rows);
    const lv_area area = {col, row, (int)lv_clamp(ceil(n[0] + n[2] - slack), 0, info->cols) - col,
                          (int)lv_clamp(ceil(n[1] + n[3] - slack), 0, info->rows) - row};
    return lv_area_is_empty(area) ||
           (LV_PUSH(&info->parts, area) &&
            lv_paths_add(&info->part_names, lv_text_copy(gdal->CPLGetXMLValue(source, "SourceFilename", "?"))));
}

static void free_parts(lv_dataset_info *info) {
    free(info->parts.items);
    memset(&info->parts, 0, sizeof info->parts);
    lv_paths_free(&info->part_names);
}

// A band of a subclass computes its pixels in some other way than by pasting its sources.
static void read_parts(const lv_gdal *gdal, lv_dataset *dataset) {
    CPLXMLNode *root = has_driver(gdal, dataset, "VRT") ? gdal->CPLParseXMLFile(dataset->name) : NULL;
    const CPLXMLNode *band = root ? gdal->CPLGetXMLNode(root, "=VRTDataset.VRTRasterBand") : NULL;
    bool ok = band && !*gdal->CPLGetXMLValue(band, "subClass", "");
    for (const CPLXMLNode *node = ok ? band->psChild : NULL; ok && node; node = node->psNext)
        ok = node->eType != CXT_Element || !strstr(node->pszValue, "Source") || add_part(gdal, node, &dataset->info);
    if (!ok || dataset->info.parts.count < 2)
        free_parts(&dataset->info);
    if (root)
        gdal->CPLDestroyXMLNode(root);
}

static bool describe(const lv_gdal *gdal, lv_dataset *dataset, lv_dataset_use use, lv_error *err) {
    lv_dataset_info *info = &dataset->info;
    GDALRasterBandH band = gdal->GDALGetRasterBand(dataset->handle, 1);
    if (!choose_type(gdal, band, info, err))
        return false;
    choose_bands(gdal, dataset, use);
    read_palette(gdal, band, info);
    read_georeference(gdal, dataset);
    int has_nodata, block_cols;
    const double nodata = gdal->GDALGetRasterNoDataValue(band, &has_nodata);
    const char *unit = gdal->GDALGetRasterUnitType(band);
    info->cols = gdal->GDALGetRasterBandXSize(band);
    info->rows = gdal->GDALGetRasterBandYSize(band);
    info->nodata = has_nodata ? nodata : NAN;
    info->scale = gdal->GDALGetRasterScale(band, NULL);
    info->offset = gdal->GDALGetRasterOffset(band, NULL);
    info->overview_count = gdal->GDALGetOverviewCount(band);
    lv_text_append(info->unit, sizeof info->unit, unit ? unit : "");
    const char *diagonals = gdal->GDALGetMetadataItem(dataset->handle, LV_DIAGONALS_ITEM, NULL);
    lv_text_append(info->diagonals, sizeof info->diagonals, diagonals ? diagonals : "");
    if (use == LV_FOR_HEIGHTS)
        read_parts(gdal, dataset);
    gdal->GDALGetBlockSize(band, &block_cols, &dataset->block_rows);
    dataset->has_random_access = has_driver(gdal, dataset, "GTiff") && dataset->block_rows > 0 &&
                                 strncmp(dataset->name, "/vsizip/", strlen("/vsizip/")) != 0;
    return true;
}

bool lv_dataset_is_recognised(const char *name, lv_error *err) {
    lv_gdal_scope scope;
    lv_paths files = {0};
    err->code = LV_OK;
    if (!lv_gdal_enter(&scope, err))
        return false;
    // A driver that cannot tell from the first bytes opens the file, so its references are checked first.
    const bool is_recognised = !lv_sources_check(name, &files, &(lv_error){0}) ||
                               scope.gdal->GDALIdentifyDriverEx(name, GDAL_OF_RASTER, NULL, NULL) != NULL;
    lv_paths_free(&files);
    lv_gdal_leave(&scope);
    return is_recognised;
}

// GDAL ignores a world file that it cannot read, and the raster would silently get the wrong size.
static bool check_world_file(const lv_dataset *dataset, lv_error *err) {
    char *unused =
        lv_geotransform_exists(&dataset->info.geotransform) ? NULL : lv_sources_find_world_file(dataset->name);
    const bool ok =
        !unused ||
        LV_FAIL(err, LV_ERROR_CORRUPT,
                "its world file, %s, cannot be used: it must be six numbers, one to a line, with no byte-order mark",
                lv_path_name(unused));
    free(unused);
    return ok;
}

lv_dataset *lv_dataset_open(const char *name, lv_dataset_use use, lv_paths *files, lv_error *err) {
    lv_gdal_scope scope;
    if (!lv_sources_check(name, files, err) || !lv_gdal_enter(&scope, err))
        return NULL;
    lv_dataset *dataset = malloc(sizeof *dataset);
    if (dataset)
        *dataset = (lv_dataset){.name = lv_text_copy(name), .lock = lv_mutex_new()};
    const bool ok = ((dataset && dataset->name && dataset->lock) || lv_out_of_memory(err)) &&
                    open_raster(dataset, &scope, err) && describe(scope.gdal, dataset, use, err) &&
                    check_length(scope.gdal, dataset, name, err) && check_world_file(dataset, err) &&
                    (lv_gdal_list_files(scope.gdal, dataset->handle, files) || lv_out_of_memory(err));
    lv_gdal_leave(&scope);
    if (!ok)
        lv_dataset_close(dataset);
    return ok ? dataset : NULL;
}

// An .aux.xml file often holds only statistics, so it alone is no reason to fail without GDAL.
bool lv_dataset_open_for_sidecars(const char *name, lv_paths *files, lv_dataset **dataset, lv_error *err) {
    char *world_file = lv_sources_find_world_file(name), *aux = lv_sources_find_sidecar(name, ".aux.xml");
    *dataset = world_file || aux ? lv_dataset_open(name, LV_FOR_COLOURS, files, err) : NULL;
    const bool ok = *dataset || !world_file;
    if (!ok && err->code == LV_ERROR_UNSUPPORTED)
        lv_error_prefix(err, "%s", lv_path_name(world_file));
    if (*dataset && !lv_geotransform_exists(&(*dataset)->info.geotransform)) {
        lv_dataset_close(*dataset);
        *dataset = NULL;
    }
    free(world_file);
    free(aux);
    return ok;
}

void lv_dataset_close(lv_dataset *dataset) {
    lv_gdal_scope scope;
    if (!dataset)
        return;
    if (dataset->handle && lv_gdal_enter(&scope, &(lv_error){0})) {
        scope.gdal->GDALClose(dataset->handle);
        for (int i = 0; i < dataset->spare_count; i++)
            scope.gdal->GDALClose(dataset->spares[i]);
        lv_gdal_leave(&scope);
    }
    free_parts(&dataset->info);
    lv_mutex_free(dataset->lock);
    free(dataset->info.crs);
    free(dataset->name);
    free(dataset);
}

const lv_dataset_info *lv_dataset_describe(const lv_dataset *dataset) {
    return &dataset->info;
}
