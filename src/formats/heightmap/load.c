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

bool lv_heightmap_has_signature(const lv_file *file) {
    return lv_picture_has_signature(file) || lv_asc_has_signature(file);
}

static bool has_raw_options(const lv_heightmap_options *options) {
    return options->raw_cols || options->raw_type;
}

bool lv_heightmap_is_claimed(const char *path, const lv_heightmap_options *options) {
    return has_raw_options(options) || lv_picture_has_extension(path) ||
           lv_path_has_extension(path, ".asc .hgt " LV_RAW_EXTENSIONS);
}

static bool read_png(const lv_file *file, lv_reading *r, lv_heightmap_options *options, lv_error *err) {
    lv_png_text note = {LV_NOTE_KEYWORD};
    return lv_png_read_with_text(file, &r->raster, &note, err) && lv_note_apply_text(note.text, r, options, err);
}

// `options` are the reading's, and get what a note says.
static bool read_samples(const lv_file *file, lv_reading *r, lv_heightmap_options *options, lv_error *err) {
    if (lv_png_has_signature(file))
        return read_png(file, r, options, err);
    if (lv_tiff_has_signature(file))
        return lv_geotiff_read(file, r, err);
    if (lv_asc_has_signature(file))
        return lv_asc_read(file, r, err);
    if (lv_picture_has_signature(file) || lv_picture_has_extension(r->path))
        return lv_picture_read(file, &r->raster, err);
    if (lv_path_has_extension(r->path, ".asc"))
        return lv_asc_read(file, r, err);
    if (lv_path_has_extension(r->path, ".hgt"))
        return lv_hgt_read(file, r, err);
    return lv_note_apply_beside(file, r, options, err) && lv_raw_read(file, r, err);
}

static bool keep_georeference(const lv_reading *r, lv_heightmap *map, lv_error *err) {
    if (lv_vec2_length(r->georeference.right) == 0 || r->options->flip_y || r->options->cell_size.x != 0)
        return true;
    map->georeference = malloc(sizeof *map->georeference);
    if (map->georeference)
        *map->georeference = r->georeference;
    return map->georeference || lv_out_of_memory(err);
}

static bool make_map(lv_reading *r, lv_heightmap *map, lv_error *err) {
    if (r->raster.cols < 2 || r->raster.rows < 2)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%d x %d samples make no land: a heightmap needs at least 2 x 2",
                       r->raster.cols, r->raster.rows);
    if (has_raw_options(r->options) && !r->is_headerless)
        lv_warn(r->log, "%s: has a header, so --raw-size and --raw-type are not used", r->path);
    lv_raster_flip(&r->raster, false, r->options->flip_y);
    lv_raster voids = {r->raster.cols, r->raster.rows, 1, LV_SAMPLE_U8, 1, r->voids};
    lv_raster_flip(&voids, false, r->options->flip_y && r->voids);
    if (!lv_colour_decode(r, err) || !lv_voids_find(r, err) || !lv_voids_fill(&r->raster, r->voids, err))
        return false;
    *map = (lv_heightmap){.raster = r->raster, .scale = 1, .void_count = r->void_count, .voids = r->voids};
    return lv_scale_settle(r, map, err) && keep_georeference(r, map, err);
}

static bool finish(lv_reading *r, bool ok, lv_heightmap *map, lv_error *err) {
    if (ok && make_map(r, map, err))
        return true;
    lv_raster_free(&r->raster);
    free(r->voids);
    *map = (lv_heightmap){0};
    lv_error_prefix(err, "%s", r->path);
    return false;
}

static lv_reading begin(const char *path, const lv_heightmap_options *options, lv_log log) {
    return (lv_reading){.path = path, .options = options, .log = log, .scale = 1, .marker = NAN};
}

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_heightmap *map,
                       char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    lv_heightmap_options noted = *options;
    lv_reading r = begin(lv_file_path(file), &noted, log);
    const bool ok = finish(&r, read_samples(file, &r, &noted, err), map, err);
    memcpy(assumed, r.assumed, sizeof r.assumed);
    return ok;
}

bool lv_heightmap_of_raster(const char *name, lv_raster raster, const lv_heightmap_options *options, lv_log log,
                            lv_heightmap *map, lv_error *err) {
    lv_reading r = begin(name, options, log);
    r.raster = raster;
    return finish(&r, true, map, err);
}

const char *const LV_COLOUR_CODE_NAMES[LV_COLOUR_CODES] = {NULL, "grey", "terrain-rgb", "terrarium", "gsi"};
const char *const LV_RAW_TYPE_NAMES[LV_RAW_TYPES] = {NULL, "u8", "u16le", "u16be", "i16le", "i16be", "f32le", "f32be"};
