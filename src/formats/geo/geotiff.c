#include "formats/geo/geotiff.h"

#include <stdlib.h>
#include <string.h>

#include "formats/geo/dataset.h"
#include "formats/geo/gdal.h"

#define PLAIN_METRES "LOCAL_CS[\"unnamed\",UNIT[\"metre\",1,AUTHORITY[\"EPSG\",\"9001\"]]]"

enum { FLUSHED_ROWS = 256 }; // GDAL's block cache is emptied this often

static bool set_tags(const lv_gdal *gdal, GDALDatasetH file, const lv_geotiff *content) {
    const lv_geotransform *g = &content->geotransform;
    double matrix[] = {g->origin.x, g->right.x, g->down.x, g->origin.y, g->right.y, g->down.y};
    GDALRasterBandH band = gdal->GDALGetRasterBand(file, 1);
    OGRSpatialReferenceH srs = lv_gdal_parse_crs(gdal, content->crs ? content->crs : PLAIN_METRES);
    const bool ok = srs && gdal->GDALSetSpatialRef(file, srs) == CE_None &&
                    gdal->GDALSetGeoTransform(file, matrix) == CE_None &&
                    gdal->GDALSetRasterNoDataValue(band, NAN) == CE_None &&
                    (!content->diagonals ||
                     gdal->GDALSetMetadataItem(file, LV_DIAGONALS_ITEM, content->diagonals, NULL) == CE_None) &&
                    (!content->is_in_metres || gdal->GDALSetRasterUnitType(band, "m") == CE_None);
    if (srs)
        gdal->OSRDestroySpatialReference(srs);
    return ok;
}

static bool write_rows(const lv_gdal *gdal, GDALDatasetH file, const lv_rows *rows) {
    GDALRasterBandH band = gdal->GDALGetRasterBand(file, 1);
    const size_t size = (size_t)rows->cols * sizeof(float);
    void *copy = malloc(size); // GDAL's buffer is not const
    bool ok = copy != NULL;
    for (int row = 0; ok && row < rows->rows; row++)
        ok = gdal->GDALRasterIOEx(band, GF_Write, 0, row, rows->cols, 1,
                                  memcpy(copy, rows->get(rows->context, row), size), rows->cols, 1, GDT_Float32, 0, 0,
                                  NULL) == CE_None &&
             ((row + 1) % FLUSHED_ROWS || gdal->GDALFlushRasterCache(band) == CE_None);
    free(copy);
    return ok;
}

bool lv_geotiff_write(FILE *stream, const lv_geotiff *content, lv_error *err) {
    lv_gdal_scope scope;
    const lv_gdal *gdal = lv_gdal_enter(&scope, err);
    if (!gdal)
        return false;
    char name[64], sidecar[80];
    snprintf(name, sizeof name, "/vsimem/landview-%p.tif", (void *)stream);
    snprintf(sidecar, sizeof sidecar, "%s.aux.xml", name);
    GDALDatasetH file = gdal->GDALCreate(gdal->GDALGetDriverByName("GTiff"), name, content->heights.cols,
                                         content->heights.rows, 1, GDT_Float32, NULL);
    bool ok = file && set_tags(gdal, file, content) && write_rows(gdal, file, &content->heights);
    if (file)
        gdal->GDALClose(file);
    ok = (ok && !*scope.cause) || lv_gdal_fail(&scope, "GDAL cannot write it", err);
    if (gdal->VSIUnlink(sidecar) == 0 && ok) // where GDAL puts a CRS that GeoTIFF keys cannot describe
        ok = LV_FAIL(err, LV_ERROR_UNSUPPORTED, "a GeoTIFF cannot hold the world's CRS; export a .png or an .r16");
    vsi_l_offset size = 0;
    GByte *bytes = gdal->VSIGetMemFileBuffer(name, &size, true);
    if (ok)
        fwrite(bytes, 1, (size_t)size, stream);
    gdal->VSIFree(bytes);
    lv_gdal_leave(&scope);
    return ok;
}
