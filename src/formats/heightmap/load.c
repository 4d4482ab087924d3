#include "formats/heightmap/load.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/geo/archive.h"
#include "formats/geo/dataset.h"
#include "formats/geo/sources.h"
#include "formats/heightmap/geokeys.h"
#include "formats/heightmap/load_context.h"
#include "formats/heightmap/options.h"
#include "formats/heightmap/readers.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/load.h"
#include "formats/image/png.h"
#include "formats/image/tiff.h"

static bool place_image(lv_load_context *load, lv_error *err) {
    lv_version1_note_image(load);
    return lv_gdal_raster_place_image(load, err);
}

static bool read_png(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_png_text sidecar = {LV_SIDECAR_KEYWORD};
    const bool ok = lv_png_read_with_text(file, &load->raster, &sidecar, err) &&
                    lv_sidecar_apply_text(sidecar.text, load, err) && place_image(load, err);
    if (*sidecar.text) // its own scale has always applied
        load->version1_cell = (lv_vec2){0};
    return ok;
}

// A TIFF that a world file places is a DEM like any GeoTIFF.
static bool read_tiff(const lv_file *file, lv_load_context *load, lv_error *err) {
    if (!lv_tiff_needs_gdal(file)) {
        const bool ok = lv_tiff_read(file, &load->raster, err) && place_image(load, err);
        load->holds_metres |= lv_geotransform_exists(&load->geotransform);
        return ok;
    }
    lv_tiff *tiff = lv_gdal_raster_read(load, err) ? lv_tiff_open(file, err) : NULL;
    if (tiff) {
        const lv_geokeys keys = lv_geokeys_read(tiff);
        load->keyed_linear_unit = keys.linear_unit;
        load->keyed_vertical_unit = keys.vertical_unit;
        lv_version1_note_geotiff(tiff, load);
    }
    lv_tiff_close(tiff);
    return tiff != NULL;
}

// XYZ tables and GRASS grids are also named .asc.
static bool read_asc(const lv_file *file, lv_load_context *load, lv_error *err) {
    return lv_asc_read(file, load, err) ||
           (err->code == LV_ERROR_WRONG_KIND && load->name && lv_dataset_is_recognised(load->name, &(lv_error){0}) &&
            lv_gdal_raster_read(load, err));
}

static bool read_raw(const lv_file *file, lv_load_context *load, lv_error *err) {
    return lv_sidecar_apply_file(file, load, err) && lv_raw_read(file, load, err);
}

typedef struct format {
    bool (*has_signature)(const lv_file *file); // NULL if the format has none
    const char *extensions;                     // NULL if formats/image lists them
    bool (*read)(const lv_file *file, lv_load_context *load, lv_error *err);
} format;

// The formats that can say more than an image does. Every other format of formats/image is read as a plain image.
static const format FORMATS[] = {
    {lv_png_has_signature, NULL, read_png},   {lv_tiff_has_signature, NULL, read_tiff},
    {lv_asc_has_signature, ".asc", read_asc}, {NULL, ".hgt", lv_hgt_read},
    {NULL, LV_RAW_EXTENSIONS, read_raw},
};

static const format *by_signature(const lv_file *file) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (FORMATS[i].has_signature && FORMATS[i].has_signature(file))
            return &FORMATS[i];
    return NULL;
}

static const format *by_extension(const char *path) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        if (FORMATS[i].extensions && lv_path_has_extension(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

bool lv_heightmap_has_signature(const lv_file *file) {
    return lv_image_file_has_signature(file) || by_signature(file);
}

bool lv_heightmap_is_headerless(const char *path) {
    const format *named = by_extension(path);
    return named && !named->has_signature;
}

static bool has_raw_options(const lv_heightmap_options *options) {
    return options->raw_cols || options->raw_type;
}

bool lv_heightmap_is_claimed(const char *path, const lv_heightmap_options *options) {
    return has_raw_options(options) || lv_image_file_has_extension(path) || by_extension(path) ||
           lv_path_has_extension(path, LV_ARCHIVE_EXTENSIONS);
}

bool lv_heightmap_is_gdal_raster(const char *path, lv_error *err) {
    char *name = lv_sources_name(path);
    const bool is_raster = name ? lv_dataset_is_recognised(name, err) : lv_out_of_memory(err);
    free(name);
    return is_raster;
}

// A signature takes precedence over an extension. A file with neither is raw samples if the options say so, and
// otherwise goes to GDAL.
static bool read_samples(const lv_file *file, lv_load_context *load, lv_error *err) {
    const format *detected = by_signature(file), *named = by_extension(lv_file_path(file));
    if (detected)
        return detected->read(file, load, err);
    if (lv_image_file_has_signature(file) || lv_image_file_has_extension(lv_file_path(file)))
        return lv_image_file_read(file, &load->raster, err) && place_image(load, err);
    if (named || has_raw_options(&load->options))
        return (named ? named->read : read_raw)(file, load, err);
    return lv_gdal_raster_read(load, err);
}

// What landview has a reader for is unpacked, so that it reads the same in an archive as outside one.
static bool read_archive(const lv_file *file, lv_archive *archive, lv_load_context *load, lv_error *err) {
    if (!lv_archive_open(archive, file, err))
        return false;
    load->name = archive->name;
    const bool is_ours = lv_heightmap_is_claimed(archive->name, &load->options);
    lv_file *member = is_ours ? lv_archive_unpack(archive, err) : NULL;
    const bool ok = is_ours ? member && read_samples(member, load, err) : lv_gdal_raster_read(load, err);
    if (!ok)
        lv_error_prefix(err, "%s", lv_path_name(archive->name));
    lv_file_close(member);
    load->version1_cell = (lv_vec2){0};
    return ok;
}

// The file itself is left out of the map's list of other files.
static bool keep_files(lv_load_context *load, lv_heightmap *map) {
    bool ok = true;
    for (size_t i = 0; ok && i < load->files.count; i++)
        ok = lv_path_same_file(load->files.items[i], load->path) ||
             lv_paths_add(&map->files, lv_text_copy(load->files.items[i]));
    return ok;
}

static bool build_heightmap(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    if (load->raster.cols < 2 || load->raster.rows < 2)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%d x %d samples are too few: a heightmap needs at least 2 x 2",
                       load->raster.cols, load->raster.rows);
    if (has_raw_options(&load->options) && !load->is_headerless)
        lv_warn(load->log, "%s: has a header, so --raw-size and --raw-type are not used", load->path);
    if (!lv_georeference_resolve(load, err))
        return false;
    lv_raster_flip(&load->raster, false, load->options.flip_y);
    if (!lv_colour_decode(load, err) || !lv_voids_find(load, err) || !lv_voids_fill(&load->raster, load->voids, err))
        return false;
    *map = (lv_heightmap){.raster = load->raster,
                          .scale = 1,
                          .void_count = load->void_count,
                          .voids = load->voids,
                          .georeference = load->georeference};
    if (!lv_scale_resolve(load, map, err) || !lv_coast_find_voids(map, err))
        return false;
    if (map->georeference)
        map->georeference->cell = map->cell;
    map->is_unplaced_land = map->georeference ? !map->georeference->crs.kind : load->is_web_tile;
    map->version1 = lv_version1_scale_of(load, map);
    const bool may_have_sea = lv_georeference_is_on_globe(map->georeference);
    return (!may_have_sea || lv_coast_find_sea(map, err)) && (keep_files(load, map) || lv_out_of_memory(err));
}

static bool finish(lv_load_context *load, bool ok, lv_heightmap *map, lv_error *err) {
    *map = (lv_heightmap){0};
    ok = ok && build_heightmap(load, map, err);
    if (!ok) {
        lv_heightmap_free(&(lv_heightmap){
            .raster = load->raster, .voids = load->voids, .georeference = load->georeference, .files = map->files});
        *map = (lv_heightmap){0};
        lv_error_prefix(err, "%s", load->path);
    }
    lv_paths_free(&load->files);
    free(load->crs);
    return ok;
}

static lv_load_context make_context(const char *path, const lv_heightmap_options *options, lv_log log) {
    return (lv_load_context){.path = path,
                             .options = *options,
                             .log = log,
                             .scale = 1,
                             .nodata = NAN,
                             .keyed_linear_unit = 1,
                             .keyed_vertical_unit = 1};
}

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_inputs *inputs,
                       lv_heightmap *map, char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    lv_load_context load = make_context(lv_file_path(file), options, log);
    lv_archive archive = {0};
    char *name = lv_path_exists(load.path) ? lv_sources_name(load.path) : NULL;
    load.name = name;
    load.inputs = inputs;
    const bool is_archive =
        lv_path_has_extension(load.path, LV_ARCHIVE_EXTENSIONS) && !lv_heightmap_has_signature(file);
    const bool ok =
        finish(&load, is_archive ? read_archive(file, &archive, &load, err) : read_samples(file, &load, err), map, err);
    lv_archive_close(&archive);
    free(name);
    memcpy(assumed, load.assumed, sizeof load.assumed);
    return ok;
}

bool lv_heightmap_of_raster(const char *name, lv_raster raster, const lv_heightmap_options *options, lv_log log,
                            lv_heightmap *map, lv_error *err) {
    lv_load_context load = make_context(name, options, log);
    load.raster = raster;
    return finish(&load, true, map, err);
}

const char *const LV_COLOUR_CODE_NAMES[LV_COLOUR_CODES] = {NULL, "grey", "terrain-rgb", "terrarium", "gsi"};
const char *const LV_RAW_TYPE_NAMES[LV_RAW_TYPES] = {NULL, "u8", "u16le", "u16be", "i16le", "i16be", "f32le", "f32be"};
