#include "formats/heightmap/load.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "formats/heightmap/load_context.h"
#include "formats/heightmap/options.h"
#include "formats/heightmap/readers.h"
#include "formats/heightmap/sidecar.h"
#include "formats/image/load.h"
#include "formats/image/png.h"
#include "formats/image/tiff.h"

static bool read_png(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_png_text sidecar = {LV_SIDECAR_KEYWORD};
    return lv_png_read_with_text(file, &load->raster, &sidecar, err) && lv_sidecar_apply_text(sidecar.text, load, err);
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
    {lv_png_has_signature, NULL, read_png},      {lv_tiff_has_signature, NULL, lv_geotiff_read},
    {lv_asc_has_signature, ".asc", lv_asc_read}, {NULL, ".hgt", lv_hgt_read},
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
    return has_raw_options(options) || lv_image_file_has_extension(path) || by_extension(path);
}

// A signature takes precedence over an extension. A file with neither is read as raw samples.
static bool read_samples(const lv_file *file, lv_load_context *load, lv_error *err) {
    const format *detected = by_signature(file);
    if (detected)
        return detected->read(file, load, err);
    if (lv_image_file_has_signature(file) || lv_image_file_has_extension(load->path))
        return lv_image_file_read(file, &load->raster, err);
    const format *named = by_extension(load->path);
    return (named ? named->read : read_raw)(file, load, err);
}

static bool keep_georeference(const lv_load_context *load, lv_heightmap *map, lv_error *err) {
    if (lv_vec2_length(load->georeference.right) == 0 || load->options.flip_y || load->options.cell_size.x != 0)
        return true;
    map->georeference = malloc(sizeof *map->georeference);
    if (map->georeference)
        *map->georeference = load->georeference;
    return map->georeference || lv_out_of_memory(err);
}

static bool build_heightmap(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    if (load->raster.cols < 2 || load->raster.rows < 2)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%d x %d samples are too few: a heightmap needs at least 2 x 2",
                       load->raster.cols, load->raster.rows);
    if (has_raw_options(&load->options) && !load->is_headerless)
        lv_warn(load->log, "%s: has a header, so --raw-size and --raw-type are not used", load->path);
    lv_raster_flip(&load->raster, false, load->options.flip_y);
    lv_raster voids = {.cols = load->raster.cols,
                       .rows = load->raster.rows,
                       .channels = 1,
                       .type = LV_SAMPLE_U8,
                       .white = 1,
                       .samples = load->voids};
    lv_raster_flip(&voids, false, load->options.flip_y && load->voids);
    if (!lv_colour_decode(load, err) || !lv_voids_find(load, err) || !lv_voids_fill(&load->raster, load->voids, err))
        return false;
    *map = (lv_heightmap){.raster = load->raster, .scale = 1, .void_count = load->void_count, .voids = load->voids};
    return lv_scale_resolve(load, map, err) && keep_georeference(load, map, err);
}

static bool finish(lv_load_context *load, bool ok, lv_heightmap *map, lv_error *err) {
    if (ok && build_heightmap(load, map, err))
        return true;
    lv_raster_free(&load->raster);
    free(load->voids);
    *map = (lv_heightmap){0};
    lv_error_prefix(err, "%s", load->path);
    return false;
}

static lv_load_context make_context(const char *path, const lv_heightmap_options *options, lv_log log) {
    return (lv_load_context){.path = path, .options = *options, .log = log, .scale = 1, .nodata = NAN};
}

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_heightmap *map,
                       char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    lv_load_context load = make_context(lv_file_path(file), options, log);
    const bool ok = finish(&load, read_samples(file, &load, err), map, err);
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
