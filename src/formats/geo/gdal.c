#include "formats/geo/gdal.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "core/text.h"
#include "formats/geo/sources.h"
#include "os/library.h"

// The drivers for rasters that are local files, named as in GDALRegister_NAME. Any may be absent from a build of GDAL.
// They are tried in this order, so the formats with no signature come last.
static const char *const DRIVERS[] = {
    "VRT",      "GTiff",    "NITF",      "HFA",      "AIGrid",      "AAIGrid", "GRASSASCIIGrid",
    "ISG",      "SDTS",     "DTED",      "PNG",      "JPEG",        "MEM",     "JDEM",
    "GIF",      "BMP",      "PCIDSK",    "PCRaster", "ILWIS",       "SGI",     "SRTMHGT",
    "Leveller", "Terragen", "netCDF",    "HDF4",     "HDF4Image",   "ISIS3",   "ISIS2",
    "PDS",      "PDS4",     "VICAR",     "ERS",      "JP2OpenJPEG", "FIT",     "GRIB",
    "RMF",      "IDRISI",   "GSAG",      "GSBG",     "GS7BG",       "WEBP",    "mrf",
    "PNM",      "PAux",     "MFF",       "BT",       "LAN",         "LCP",     "GTX",
    "ACE2",     "KRO",      "ROIPAC",    "RRASTER",  "BYN",         "USGSDEM", "GXF",
    "BAG",      "HDF5",     "HDF5Image", "NWT_GRD",  "BLX",         "SAGA",    "XYZ",
    "HF2",      "ZMap",     "NGSGEOID",  "SIGDEM",   "FITS",        "TGA",     "GenBin",
    "ENVI",     "EHdr",     "ISCE"};

// The same for map files, as in RegisterOGRNAME. A GeoPackage may hold either.
static const char *const VECTOR_DRIVERS[] = {"GeoPackage", "OSM",    "GeoJSON", "GeoJSONSeq", "Shape",
                                             "FlatGeobuf", "LIBKML", "KML",     "GPX"};

enum { MAX_BLOCK_CACHE = 96 << 20 }; // bytes. GDAL's own limit is a twentieth of the machine's memory

// The virtual file systems that stay. Each only wraps another path, or memory.
static const char *const LOCAL_FILE_SYSTEMS[] = {"/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/", "/vsisubfile/"};

static const char *const CONFIGURATION[][2] = {
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},  // it would write a file beside the user's
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"}, // a truncated JPEG would end in grey
    {"GDAL_ONE_BIG_READ", "NO"},               // a truncated raw file would end in zeros
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"}, // report the vertical CRS of GeoTIFF 1.0 too
    {"AAIGRID_DATATYPE", "Float64"},
    {"GRASSASCIIGRID_DATATYPE", "Float64"},
};

// GDAL itself is global to the process, so this is too. It is written once.
static struct {
    pthread_once_t once;
    lv_gdal gdal;
    lv_error error;
    char **file_systems; // GDAL keeps pointers to these
} process = {PTHREAD_ONCE_INIT};

static bool find_functions(lv_library *library, lv_gdal *gdal, lv_error *err) {
    const char *missing = NULL;
#define FIND(name)                                                                                                     \
    gdal->name = (__typeof__(gdal->name))lv_library_find(library, #name);                                              \
    missing = gdal->name ? missing : #name;
    LV_GDAL_FUNCTIONS(FIND)
#undef FIND
    return !missing || LV_FAIL(err, LV_ERROR_UNSUPPORTED, "it lacks %s", missing);
}

static void register_drivers(lv_library *library) {
    for (size_t i = 0; i < LV_COUNT(DRIVERS) + LV_COUNT(VECTOR_DRIVERS); i++) {
        char name[64];
        if (i < LV_COUNT(DRIVERS))
            snprintf(name, sizeof name, "GDALRegister_%s", DRIVERS[i]);
        else
            snprintf(name, sizeof name, "RegisterOGR%s", VECTOR_DRIVERS[i - LV_COUNT(DRIVERS)]);
        const lv_library_function register_driver = lv_library_find(library, name);
        if (register_driver)
            register_driver();
    }
}

static bool is_local(const char *file_system) {
    for (size_t i = 0; i < LV_COUNT(LOCAL_FILE_SYSTEMS); i++)
        if (strcmp(file_system, LOCAL_FILE_SYSTEMS[i]) == 0)
            return true;
    return false;
}

static void *open_nothing(void *user, const char *path, const char *access) {
    (void)user, (void)path, (void)access;
    return NULL;
}

// GDAL cannot remove a file system, but it can replace one.
static void disable_network(const lv_gdal *gdal) {
    VSIFilesystemPluginCallbacksStruct *failing = gdal->VSIAllocFilesystemPluginCallbacksStruct();
    failing->open = open_nothing;
    process.file_systems = gdal->VSIGetFileSystemsPrefixes();
    for (char **prefix = process.file_systems; prefix && *prefix; prefix++)
        if (!is_local(*prefix))
            gdal->VSIInstallPluginHandler(*prefix, failing);
    gdal->VSIInstallPluginHandler("/vsicurl?", failing); // which the list leaves out
    gdal->VSIFreeFilesystemPluginCallbacksStruct(failing);
    gdal->OSRSetPROJEnableNetwork(false);
}

// The data that comes with a library overrides GDAL_DATA and PROJ_DATA, which other programs' installers often point at
// another version's.
static void use_bundled_data(lv_library *library, const lv_gdal *gdal) {
    char *for_gdal = lv_library_data(library, "gdal"), *for_proj = lv_library_data(library, "proj");
    if (for_gdal)
        gdal->CPLSetConfigOption("GDAL_DATA", for_gdal);
    if (for_proj)
        gdal->OSRSetPROJSearchPaths((const char *[]){for_proj, NULL});
    free(for_gdal);
    free(for_proj);
}

static void load(void) {
    const char *chosen = getenv("LANDVIEW_GDAL");
    lv_error why;
    lv_library *library = lv_library_load(chosen && *chosen ? chosen : LV_GDAL_LIBRARY, &why);
    if (!library || !find_functions(library, &process.gdal, &why)) {
        lv_error_set(&process.error, LV_ERROR_UNSUPPORTED,
                     "needs GDAL 3.6 or later, which cannot be loaded (%s); install it, or set LANDVIEW_GDAL to the "
                     "path of its library",
                     why.message);
        return;
    }
    use_bundled_data(library, &process.gdal);
    disable_network(&process.gdal);
    register_drivers(library);
    if (!getenv("GDAL_CACHEMAX") && process.gdal.GDALGetCacheMax64() > MAX_BLOCK_CACHE)
        process.gdal.GDALSetCacheMax64(MAX_BLOCK_CACHE);
}

static void CPL_STDCALL keep_first_error(CPLErr severity, CPLErrorNum number, const char *message) {
    (void)number;
    lv_gdal_scope *scope = process.gdal.CPLGetErrorHandlerUserData();
    if (severity >= CE_Failure && !*scope->cause)
        lv_text_append(scope->cause, sizeof scope->cause, message);
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_user, CPLHTTPFetchWriteFunc write, void *write_user, void *user) {
    (void)url, (void)options, (void)progress, (void)progress_user, (void)write, (void)write_user, (void)user;
    CPLHTTPResult *result = process.gdal.CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = process.gdal.CPLStrdup(LV_NO_NETWORK);
    return result;
}

const lv_gdal *lv_gdal_enter(lv_gdal_scope *scope, lv_error *err) {
    pthread_once(&process.once, load);
    if (process.error.code) {
        *err = process.error;
        return NULL;
    }
    const lv_gdal *gdal = &process.gdal;
    *scope = (lv_gdal_scope){gdal, gdal->CPLGetThreadLocalConfigOptions()};
    for (size_t i = 0; i < LV_COUNT(CONFIGURATION); i++)
        gdal->CPLSetThreadLocalConfigOption(CONFIGURATION[i][0], CONFIGURATION[i][1]);
    gdal->CPLPushErrorHandlerEx(keep_first_error, scope);
    gdal->CPLHTTPPushFetchCallback(refuse_fetch, NULL);
    return gdal;
}

void lv_gdal_leave(lv_gdal_scope *scope) {
    const lv_gdal *gdal = scope->gdal;
    gdal->CPLHTTPPopFetchCallback();
    gdal->CPLPopErrorHandler();
    gdal->CPLSetThreadLocalConfigOptions((const char *const *)scope->outer_options);
    gdal->CSLDestroy(scope->outer_options);
}

bool lv_gdal_fail(const lv_gdal_scope *scope, const char *what, lv_error *err) {
    size_t length = strcspn(scope->cause, "\n");
    length -= length && scope->cause[length - 1] == '.';
    return LV_FAIL(err, LV_ERROR_CORRUPT, "%s%s%.*s", what, length ? ": " : "", (int)length, scope->cause);
}

OGRSpatialReferenceH lv_gdal_parse_crs(const lv_gdal *gdal, const char *definition) {
    OGRSpatialReferenceH srs = gdal->OSRNewSpatialReference(NULL);
    if (gdal->OSRSetFromUserInput(srs, definition) != OGRERR_NONE) {
        gdal->OSRDestroySpatialReference(srs);
        return NULL;
    }
    gdal->OSRSetAxisMappingStrategy(srs, OAMS_TRADITIONAL_GIS_ORDER);
    return srs;
}

char *lv_gdal_format_crs(const lv_gdal *gdal, OGRSpatialReferenceH srs) {
    char *wkt = NULL;
    const bool ok = srs && gdal->OSRExportToWktEx(srs, &wkt, (const char *[]){"FORMAT=WKT2_2019", NULL}) == OGRERR_NONE;
    char *copy = ok ? lv_text_copy(wkt) : NULL;
    gdal->VSIFree(wkt);
    return copy;
}
