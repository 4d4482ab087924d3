// The table of formats, and the choice of a file's reader.
#include "formats/heightmap/load.h"

#include <stddef.h>
#include <stdlib.h>

#include "core/text.h"
#include "formats/geo/archive.h"
#include "formats/geo/dataset.h"
#include "formats/geo/sources.h"
#include "formats/heightmap/geokeys.h"
#include "formats/heightmap/load_context.h"
#include "formats/heightmap/options.h"
#include "formats/heightmap/readers.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/exr.h"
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

static bool read_exr(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_png_text sidecar = {LV_SIDECAR_KEYWORD};
    return lv_exr_read_with_text(file, &load->raster, &sidecar, err) &&
           lv_sidecar_apply_text(sidecar.text, load, err) && place_image(load, err);
}

// After a TIFF has been refused: GDAL can read one in parts, if it was only too large.
static bool defer_to_gdal(lv_load_context *load, const lv_error *refusal) {
    lv_paths files = {0};
    lv_error ignored;
    lv_dataset *dataset = refusal->code == LV_ERROR_LIMIT && load->name && !load->archive.name
                              ? lv_dataset_open(load->name, LV_FOR_HEIGHTS, &files, &ignored)
                              : NULL;
    const lv_dataset_info *info = dataset ? lv_dataset_describe(dataset) : NULL;
    const bool is_too_large = info && !lv_raster_can_hold(info->cols, info->rows);
    lv_dataset_close(dataset);
    lv_paths_free(&files);
    return is_too_large && lv_gdal_raster_read(load, &ignored);
}

// A TIFF that a world file places is a DEM like any GeoTIFF.
static bool read_tiff(const lv_file *file, lv_load_context *load, lv_error *err) {
    if (!lv_tiff_needs_gdal(file)) {
        const bool ok = lv_tiff_read(file, &load->raster, err) ? place_image(load, err) : defer_to_gdal(load, err);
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
    {lv_png_has_signature, NULL, read_png},
    {lv_tiff_has_signature, NULL, read_tiff},
    {lv_exr_has_signature, NULL, read_exr},
    {lv_asc_has_signature, ".asc", read_asc},
    {NULL, ".hgt", lv_hgt_read},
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

// An SRTM tile's header is its name and its size. Returns false for anything else.
static bool read_packed_hgt_header(const lv_file *file, lv_load_context *load) {
    uint64_t size = 0;
    lv_error ignored;
    char *name = lv_archive_peek(file, &size, &ignored);
    lv_file *member = name && lv_path_has_extension(name, ".hgt")
                          ? lv_file_in_memory(lv_path_name(name), "", (size_t)size, &ignored)
                          : NULL;
    const bool ok = member && lv_hgt_read(member, load, &ignored); // which reads no byte in this mode
    lv_file_close(member);
    free(name);
    return ok;
}

// What landview has a reader for is unpacked, so that it reads the same in an archive as outside one.
static bool read_archive(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_archive *archive = &load->archive;
    if (load->mode == LV_READ_HEADER && read_packed_hgt_header(file, load))
        return true;
    if (!lv_archive_open(archive, file, err))
        return false;
    free(load->name);
    load->name = lv_text_copy(archive->name);
    const bool is_ours = lv_heightmap_is_claimed(archive->name, &load->options);
    lv_file *member = is_ours ? lv_archive_unpack(archive, err) : NULL;
    const bool ok = (load->name || lv_out_of_memory(err)) &&
                    (is_ours ? member && read_samples(member, load, err) : lv_gdal_raster_read(load, err));
    if (!ok)
        lv_error_prefix(err, "%s", lv_path_name(archive->name));
    if (load->dataset) { // only its header was wanted, and it must not outlive the archive
        lv_dataset_close(load->dataset);
        load->dataset = NULL;
    }
    lv_file_close(member);
    load->version1_cell = (lv_vec2){0};
    return ok;
}

bool lv_load_context_read(lv_load_context *load, const lv_file *file, lv_error *err) {
    load->name = lv_path_exists(load->path) ? lv_sources_name(load->path) : NULL;
    return lv_path_has_extension(load->path, LV_ARCHIVE_EXTENSIONS) && !lv_heightmap_has_signature(file)
               ? read_archive(file, load, err)
               : read_samples(file, load, err);
}

const char *const LV_COLOUR_CODE_NAMES[LV_COLOUR_CODES] = {NULL, "grey", "terrain-rgb", "terrarium", "gsi"};
const char *const LV_RAW_TYPE_NAMES[LV_RAW_TYPES] = {NULL, "u8", "u16le", "u16be", "i16le", "i16be", "f32le", "f32be"};

bool lv_diagonal_rule_parse(const char *name, lv_diagonal_rule *rule) {
    for (lv_diagonal_rule each = 0; each < LV_DIAGONAL_RULES; each++) {
        if (lv_text_equal_loosely(name, lv_diagonal_rule_name(each))) {
            *rule = each;
            return true;
        }
    }
    return false;
}
