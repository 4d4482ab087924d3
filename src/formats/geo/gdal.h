// GDAL's C API, loaded when a file first needs it. Loading takes about 70 ms and 45 MiB, which dat worlds and plain
// images should not pay. Only this folder and formats/features/ include this header.
//
//     lv_gdal_scope scope;
//     const lv_gdal *gdal = lv_gdal_enter(&scope, err);
//     if (!gdal)
//         return false;
//     const bool ok = gdal->OSRImportFromEPSG(srs, 4326) == OGRERR_NONE || lv_gdal_fail(&scope, "no such CRS", err);
//     lv_gdal_leave(&scope);
//
// GDAL cannot reach the network: only drivers for local files are registered, and its other virtual file systems are
// replaced by ones that always fail. sources.h checks the names inside files, which a driver could pass to a library
// that has network code of its own.
#pragma once

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_minixml.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "core/error.h"
#include "os/path.h"

// To call another function, add its name here.
// clang-format off
#define LV_GDAL_FUNCTIONS(X)                                                                                           \
    X(CPLDestroyXMLNode) X(CPLGetXMLValue) X(CPLParseXMLFile) X(CPLGetErrorHandlerUserData) X(CPLPopErrorHandler)      \
    X(CPLPushErrorHandlerEx) X(CPLHTTPPopFetchCallback) X(CPLHTTPPushFetchCallback) X(CPLGetThreadLocalConfigOptions)  \
    X(CPLSetThreadLocalConfigOption) X(CPLSetThreadLocalConfigOptions) X(CPLCalloc) X(CPLStrdup)                       \
    X(CPLGetXMLNode) X(CSLDestroy) X(CSLTokenizeString2) X(CPLSetConfigOption) X(OSRSetPROJSearchPaths)                \
    X(GDALClose) X(GDALCreate) X(GDALFlushRasterCache) X(GDALGetBlockSize) X(GDALGetColorEntry)                        \
    X(GDALGetDataTypeName) X(GDALGetDatasetDriver) X(GDALGetDriverByName) X(GDALGetDriverShortName)                    \
    X(GDALGetFileList) X(GDALGetGCPCount) X(GDALGetGeoTransform) X(GDALGetMaskBand) X(GDALGetMaskFlags)                \
    X(GDALGetMetadata) X(GDALGetMetadataItem) X(GDALGetOverview) X(GDALGetOverviewCount) X(GDALGetRasterBand)          \
    X(GDALGetRasterBandXSize) X(GDALGetRasterBandYSize) X(GDALGetRasterColorInterpretation)                            \
    X(GDALGetRasterColorTable) X(GDALGetRasterCount) X(GDALGetRasterDataType) X(GDALGetRasterNoDataValue)              \
    X(GDALGetRasterOffset) X(GDALGetRasterScale) X(GDALGetRasterUnitType) X(GDALGetSpatialRef) X(GDALIdentifyDriverEx) \
    X(GDALOpenEx) X(GDALRasterIOEx) X(GDALSetGeoTransform) X(GDALSetRasterNoDataValue) X(GDALSetRasterUnitType)        \
    X(GDALSetSpatialRef) X(GDALGetCacheMax64) X(GDALSetCacheMax64) X(GDALSetMetadataItem)                              \
    X(OCTDestroyCoordinateTransformation) X(OCTNewCoordinateTransformation) X(OCTTransformEx)                          \
    X(GDALDatasetGetLayer) X(GDALDatasetGetLayerCount) X(GDALDatasetGetNextFeature)                                    \
    X(OGR_F_Destroy) X(OGR_F_GetFieldAsString) X(OGR_F_GetGeometryRef) X(OGR_F_IsFieldSetAndNotNull)                   \
    X(OGR_FD_GetFieldCount) X(OGR_FD_GetGeomFieldCount) X(OGR_FD_GetFieldDefn) X(OGR_Fld_GetNameRef)                   \
    X(OGR_G_DestroyGeometry)                                                                                           \
    X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryRef) X(OGR_G_GetGeometryType) X(OGR_G_GetLinearGeometry)              \
    X(OGR_G_GetPointCount) X(OGR_G_GetPoints) X(OGR_G_HasCurveGeometry) X(OGR_GT_Flatten) X(OGR_L_GetLayerDefn)        \
    X(OGR_L_GetName) X(OGR_L_GetSpatialRef)                                                                            \
    X(OSRCloneGeogCS) X(OSRDemoteTo2D) X(OSRDestroySpatialReference) X(OSRExportToWktEx)                               \
    X(OSRGetAngularUnits) X(OSRGetAuthorityCode) X(OSRGetAuthorityName) X(OSRGetAxis) X(OSRGetLinearUnits)             \
    X(OSRGetName) X(OSRGetSemiMajor) X(OSRGetSemiMinor) X(OSRGetTargetLinearUnits) X(OSRImportFromESRI)                \
    X(OSRIsCompound) X(OSRIsGeographic) X(OSRIsLocal) X(OSRIsProjected) X(OSRNewSpatialReference)                      \
    X(OSRIsSameEx) X(OSRSetAxisMappingStrategy) X(OSRSetFromUserInput) X(OSRSetPROJEnableNetwork)                      \
    X(VSIAllocFilesystemPluginCallbacksStruct) X(VSIFCloseL) X(VSIFileFromMemBuffer) X(VSIFree)                        \
    X(VSIFreeFilesystemPluginCallbacksStruct) X(VSIGetFileSystemsPrefixes) X(VSIGetMemFileBuffer) X(VSIIngestFile)     \
    X(VSIInstallPluginHandler) X(VSIReadDirRecursive) X(VSIStatL) X(VSIUnlink)
// clang-format on

typedef struct lv_gdal {
#define LV_GDAL_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses): it declares a member
    LV_GDAL_FUNCTIONS(LV_GDAL_MEMBER)
#undef LV_GDAL_MEMBER
} lv_gdal;

// A run of GDAL calls on one thread, during which GDAL prints nothing and has landview's configuration. Scopes nest.
typedef struct lv_gdal_scope {
    const lv_gdal *gdal;
    char **outer_options;
    char cause[512]; // GDAL's first error message, or ""
} lv_gdal_scope;

// Returns NULL if GDAL is not installed. The scope must not move until it is left.
const lv_gdal *lv_gdal_enter(lv_gdal_scope *scope, lv_error *err);
void lv_gdal_leave(lv_gdal_scope *scope);

// Sets the error to "WHAT: GDAL's message", and returns false.
bool lv_gdal_fail(const lv_gdal_scope *scope, const char *what, lv_error *err);

// Parses a CRS in any form that GDAL knows, with east as its first axis. The caller destroys it. NULL if it is invalid.
OGRSpatialReferenceH lv_gdal_parse_crs(const lv_gdal *gdal, const char *definition);

// Returns a CRS as WKT 2, for the caller to free. NULL on failure.
char *lv_gdal_format_crs(const lv_gdal *gdal, OGRSpatialReferenceH srs);

// Adds the files on disk that hold an open dataset, each once. False when memory ran out.
bool lv_gdal_list_files(const lv_gdal *gdal, GDALDatasetH dataset, lv_paths *files);
