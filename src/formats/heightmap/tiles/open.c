#include "formats/heightmap/tiles/source.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"
#include "formats/heightmap/tiles/tile_file.h"

enum { MAX_OPEN_DATASETS = 64 };                    // each holds a file open
enum { MIN_DECODED_TILES = 4, USEFUL_TILES = 9 };   // four meet at a corner, and nine surround the eye
enum { MAX_USEFUL_BYTES = 256 << 20 };              // for those nine
enum { ENCODING_PROBES = 8, MAX_PROBE_SIDE = 512 }; // windows, and pixels
enum { MAX_OVERVIEW_AREA = 32 << 20 };              // the smallest overviews, if they are to be of any use

#define ARCHIVES_AND_TEXT LV_ARCHIVE_EXTENSIONS " .asc" // their headers are much quicker to read than their samples

// ---- The cache of open tiles

static size_t decoded_bytes(const lv_raster *raster) {
    return raster->samples ? lv_raster_area(raster) * lv_raster_pixel_bytes(raster) : 0;
}

static size_t budget_of(const lv_tile_source *source) {
    const double tile = 1.1 * (double)lv_raster_area(&source->first.raster) *
                        (double)lv_raster_pixel_bytes(&source->first.raster) * (source->access == LV_ACCESS_WHOLE);
    return (size_t)lv_max(lv_max(MIN_DECODED_TILES * tile, lv_min(USEFUL_TILES * tile, MAX_USEFUL_BYTES)),
                          (double)lv_budget_bytes(source->options.budget, LV_BUDGET_TILE_FILES));
}

static double vertical_unit_of(const lv_load_context *tile) {
    return tile->keyed_vertical_unit != 1 ? tile->keyed_vertical_unit : tile->unit;
}

// Elevations can be converted from one type and scale to another. Shades cannot, and nor can what the CRS decides.
static bool check_matches_first(const lv_tile_source *source, const lv_load_context *tile, lv_error *err) {
    const lv_load_context *first = &source->first;
    const bool is_stored_alike = tile->raster.type == first->raster.type && tile->raster.white == first->raster.white;
    const bool is_convertible =
        tile->holds_metres && first->holds_metres && lv_geotransform_exists(&tile->geotransform);
    const double units[] = {vertical_unit_of(tile), vertical_unit_of(first)};
    const char *difference = !is_stored_alike && !is_convertible                      ? "type of sample"
                             : units[0] != 0 && units[1] != 0 && units[0] != units[1] ? "unit of height"
                             : tile->keyed_linear_unit != first->keyed_linear_unit    ? "unit of length"
                             : tile->options.height_range[0] != first->options.height_range[0] ||
                                     tile->options.height_range[1] != first->options.height_range[1]
                                 ? "height range"
                                 : NULL;
    return !difference || LV_FAIL(err, LV_ERROR_USAGE, "has another %s than %s", difference, first->path);
}

static bool open_tile(const lv_tile_source *source, size_t index, lv_read_mode mode, lv_load_context *tile,
                      lv_error *err) {
    *tile = lv_load_context_make(source->paths.items[index], &source->options, (lv_log){0});
    return lv_tile_file_open(tile, mode, err) && check_matches_first(source, tile, err);
}

static void *load_tile(void *context, uint64_t key) {
    const lv_tile_source *source = context;
    lv_open_tile *tile = calloc(1, sizeof *tile);
    if (!tile)
        return NULL;
    if (open_tile(source, (size_t)key, LV_READ_ON_DEMAND, &tile->load, &tile->err))
        tile->err.code = LV_OK;
    tile->entry.cached.bytes = sizeof *tile + decoded_bytes(&tile->load.raster) +
                               (tile->load.dataset ? budget_of(source) / MAX_OPEN_DATASETS : 0);
    return tile;
}

static void free_tile(void *entry) {
    lv_load_context_free(&((lv_open_tile *)entry)->load);
    free(entry);
}

bool lv_tile_source_acquire(const lv_tile_source *source, size_t index, lv_open_tile **tile, lv_error *err) {
    *tile = lv_shared_cache_acquire(source->files, index);
    if (*tile && (*tile)->err.code)
        *err = (*tile)->err;
    return *tile ? !(*tile)->err.code : lv_out_of_memory(err);
}

// ---- The colour encoding, which must be the same for all tiles

// Detects it in a window that lies `fraction` of the way along the tile's diagonal. Only a packed one is reported.
static bool probe_encoding(const lv_load_context *tile, double fraction, lv_load_context *load,
                           lv_colour_code *encoding, lv_error *err) {
    const lv_area all = {0, 0, tile->raster.cols, tile->raster.rows};
    const int cols = lv_clamp_int(all.cols, 1, MAX_PROBE_SIDE), rows = lv_clamp_int(all.rows, 1, MAX_PROBE_SIDE);
    const lv_area area = {(int)(fraction * (all.cols - cols)), (int)(fraction * (all.rows - rows)), cols, rows};
    lv_load_context part = lv_load_context_make(tile->path, &tile->options, load->log);
    lv_lattice lattice;
    const bool is_read =
        lv_lattice_of_area(&lattice, area, 1) && lv_tile_file_read_stored(tile, &lattice, all, &part.raster, err);
    const bool ok = !is_read || part.raster.channels < 3 || lv_colour_detect(&part, encoding, err);
    if (*encoding >= LV_CODE_TERRAIN_RGB)
        lv_load_context_assume(load, "%s", part.assumed);
    free(lattice.cols);
    lv_load_context_free(&part);
    return ok;
}

// A tile of sea or of level land may be ambiguous, so any tile that is clear decides.
static bool choose_encoding(lv_tile_source *source, lv_load_context *load, lv_error *err) {
    source->encoding = source->options.encoding;
    bool ok = true;
    const bool must_detect = !source->encoding && source->first.raster.channels >= 3;
    for (size_t i = 0; must_detect && i < ENCODING_PROBES && source->encoding < LV_CODE_TERRAIN_RGB; i++) {
        lv_open_tile *tile = NULL;
        lv_error why;
        const size_t index = source->paths.count * i / ENCODING_PROBES;
        if ((source->is_one_file || lv_tile_source_acquire(source, index, &tile, &why)) &&
            !probe_encoding(tile ? &tile->load : &source->first, ((double)i + 0.5) / ENCODING_PROBES, load,
                            &source->encoding, &why)) {
            ok = false;
            *err = why;
            if (tile)
                lv_error_prefix(err, "%s", tile->load.path);
        }
        lv_shared_cache_release(source->files, tile);
    }
    if (source->encoding < LV_CODE_TERRAIN_RGB)
        return ok;
    source->layout.type = LV_SAMPLE_U32;
    source->layout.white = lv_sample_white_of(LV_SAMPLE_U32);
    return lv_colour_check_packed(&source->first.raster, source->encoding, err);
}

// ---- The layout

typedef struct tile_facts {
    bool is_described;
    lv_sample_type type;
    bool is_rescaled;
    lv_paths files;
} tile_facts;

typedef struct describer {
    const lv_tile_source *source;
    tile_facts *facts; // for each path
} describer;

static bool take_header(const describer *d, size_t index, const lv_load_context *tile, lv_tile_header *header,
                        lv_error *err) {
    const lv_load_context *first = &d->source->first;
    tile_facts *facts = &d->facts[index];
    lv_paths_free(&facts->files);
    *facts = (tile_facts){true, tile->raster.type, tile->scale != first->scale || tile->offset != first->offset};
    for (size_t i = 0; i < tile->files.count; i++)
        if (!lv_path_same_file(tile->files.items[i], tile->path) &&
            !lv_paths_add(&facts->files, lv_text_copy(tile->files.items[i])))
            return lv_out_of_memory(err);
    *header = (lv_tile_header){tile->raster.cols, tile->raster.rows, tile->geotransform,
                               tile->crs ? lv_text_copy(tile->crs) : NULL};
    return header->crs || !tile->crs || lv_out_of_memory(err);
}

static bool describe(void *context, size_t index, lv_tile_header *header, lv_error *err) {
    const describer *d = context;
    const lv_tile_source *source = d->source;
    if (source->paths.items[index] == source->first.path)
        return take_header(d, index, &source->first, header, err);
    lv_load_context load = {0};
    lv_open_tile *tile = NULL;
    const bool ok = (lv_path_has_extension(source->paths.items[index], ARCHIVES_AND_TEXT)
                         ? open_tile(source, index, LV_READ_HEADER, &load, err)
                         : lv_tile_source_acquire(source, index, &tile, err)) &&
                    take_header(d, index, tile ? &tile->load : &load, header, err);
    lv_shared_cache_release(source->files, tile);
    lv_load_context_free(&load);
    return ok;
}

static bool read_values(void *context, size_t index, lv_area area, double *values, lv_error *err) {
    const lv_tile_source *source = ((const describer *)context)->source;
    lv_open_tile *tile;
    lv_lattice lattice = {0};
    lv_samples samples = {0};
    const bool ok =
        lv_tile_source_acquire(source, index, &tile, err) &&
        ((area.col + area.cols <= tile->load.raster.cols && area.row + area.rows <= tile->load.raster.rows) ||
         LV_FAIL(err, LV_ERROR_USAGE, "is smaller than its neighbours")) &&
        (lv_lattice_of_area(&lattice, area, 1) || lv_out_of_memory(err)) &&
        lv_tile_file_read(&tile->load, &lattice, area, source->encoding, &samples, err);
    for (size_t at = 0; ok && at < lv_raster_area(&samples.raster); at++)
        values[at] = samples.voids && samples.voids[at] ? NAN : lv_raster_get(&samples.raster, at);
    lv_samples_free(&samples);
    free(lattice.cols);
    lv_shared_cache_release(source->files, tile);
    return ok;
}

static bool fits_a_float(lv_sample_type type) {
    return lv_sample_bytes_of(type) <= 2 || type == LV_SAMPLE_F32;
}

// Tiles of different types are joined in one that holds them all.
static void widen_type(lv_tile_source *source, const tile_facts *facts) {
    const lv_sample_type own = source->first.raster.type;
    if (!facts->is_described || (facts->type == own && !facts->is_rescaled) || source->encoding >= LV_CODE_TERRAIN_RGB)
        return;
    const bool is_narrow = fits_a_float(source->layout.type) && fits_a_float(facts->type) && !facts->is_rescaled;
    source->layout.type = is_narrow ? LV_SAMPLE_F32 : LV_SAMPLE_F64;
    source->layout.white = 1;
}

static bool lay_out(lv_tile_source *source, lv_load_context *load, lv_error *err) {
    describer d = {source, calloc(source->paths.count, sizeof(tile_facts))};
    const lv_tile_reader reader = {describe, read_values, &d, *source->options.crs != '\0'};
    bool ok =
        d.facts ? lv_mosaic_lay_out(&source->mosaic, &source->paths, &reader, load->log, err) : lv_out_of_memory(err);
    for (size_t i = 0; d.facts && i < source->paths.count; i++) {
        widen_type(source, &d.facts[i]);
        ok = (lv_paths_add_copies(&load->files, &d.facts[i].files) || lv_out_of_memory(err)) && ok;
        lv_paths_free(&d.facts[i].files);
    }
    free(d.facts);
    return ok;
}

// ---- Opening

static lv_tile_access access_of(const lv_load_context *first) {
    return first->raster.samples ? LV_ACCESS_WHOLE : first->dataset ? LV_ACCESS_BLOCKS : LV_ACCESS_RAW;
}

static bool has_overviews(const lv_tile_source *source) {
    lv_dataset *dataset = source->first.dataset;
    const double share = (double)lv_raster_area(&source->first.raster) / (double)lv_raster_area(&source->layout);
    for (int level = dataset ? lv_dataset_describe(dataset)->overview_count : 0; level > 0; level--) {
        int cols, rows;
        lv_dataset_level_size(dataset, level, &cols, &rows);
        if (cols && (double)cols * rows <= share * MAX_OVERVIEW_AREA)
            return true;
    }
    return false;
}

static uint64_t fingerprint_of(const lv_tile_source *source, const lv_paths *other_files) {
    const lv_heightmap_options *o = &source->options;
    const double settings[] = {
        o->has_nodata,       o->nodata,           o->raw_type,         source->encoding,
        source->layout.cols, source->layout.rows, source->layout.type, (double)source->mosaic.tiles.count};
    uint64_t hash = lv_hash_words(0, settings, sizeof settings);
    for (const lv_mosaic_tile *t = source->mosaic.tiles.items;
         t < source->mosaic.tiles.items + source->mosaic.tiles.count; t++)
        hash = lv_hash_words(hash + source->stamps[source->is_one_file ? 0 : t->index], &t->area, sizeof t->area);
    for (size_t i = 0; i < other_files->count; i++)
        hash = lv_hash(hash + lv_file_stamp_of(other_files->items[i]));
    return hash;
}

// Makes `load` describe the joined samples.
static void describe_whole(lv_tile_source *source, lv_load_context *load) {
    source->layout.cols = source->mosaic.cols;
    source->layout.rows = source->mosaic.rows;
    source->access = has_overviews(source) ? LV_ACCESS_OVERVIEWS : source->access;
    source->fingerprint = fingerprint_of(source, &load->files);
    load->raster = source->layout;
    load->version1_cell = (lv_vec2){0};
    lv_colour_apply_scale(load, source->encoding);
}

static lv_tile_source *new_source(lv_load_context *load, const lv_paths *paths, lv_error *err) {
    lv_tile_source *source = load->source = calloc(1, sizeof *source);
    if (!source || !lv_paths_add_copies(&source->paths, paths) ||
        !(source->stamps = calloc(paths->count, sizeof *source->stamps))) {
        lv_out_of_memory(err);
        return NULL;
    }
    source->options = load->options;
    load->is_joined = true;
    for (size_t i = 0; i < paths->count; i++)
        source->stamps[i] = lv_file_stamp_of(paths->items[i]);
    return source;
}

static void take_layout(lv_tile_source *source) {
    source->access = access_of(&source->first);
    source->layout = (lv_raster){.channels = 1, .type = source->first.raster.type, .white = source->first.raster.white};
}

// Damaged tiles are passed over here, and get their warnings later.
static bool open_first(lv_tile_source *source, lv_log log, lv_error *err) {
    for (size_t i = 0; i < source->paths.count; i++) {
        lv_load_context_free(&source->first);
        source->first = lv_load_context_make(source->paths.items[i], &source->options, log);
        if (lv_tile_file_open(&source->first, LV_READ_ON_DEMAND, err))
            return true;
        if (!lv_mosaic_excuse(&(lv_mosaic){0}, &(lv_mosaic_tile){.path = source->paths.items[i]}, err))
            return false;
    }
    lv_error_prefix(err, "none of the %zu tiles can be read", source->paths.count);
    return false;
}

bool lv_tile_source_open(lv_load_context *load, const lv_paths *tiles, lv_error *err) {
    lv_tile_source *source = new_source(load, tiles, err);
    if (!source || !open_first(source, load->log, err))
        return false;
    lv_load_context_take_description(load, &source->first);
    take_layout(source);
    source->files = lv_shared_cache_new((lv_shared_cache_options){load_tile, free_tile, source, budget_of(source)});
    const bool ok =
        (source->files || lv_out_of_memory(err)) && choose_encoding(source, load, err) && lay_out(source, load, err);
    if (!lv_load_context_record_files(load, err) || !ok)
        return false;
    describe_whole(source, load);
    free(source->first.raster.samples);
    source->first.raster.samples = NULL;
    lv_load_context_assume(load, "%s", source->mosaic.assumed);
    load->geotransform = source->mosaic.geotransform;
    load->crs = source->mosaic.crs;
    source->mosaic.crs = NULL;
    return true;
}

bool lv_tile_source_adopt(lv_load_context *load, lv_error *err) {
    const lv_area all = {0, 0, load->raster.cols, load->raster.rows};
    lv_paths own = {0};
    lv_tile_source *source =
        lv_paths_add(&own, lv_text_copy(load->path)) || lv_out_of_memory(err) ? new_source(load, &own, err) : NULL;
    lv_paths_free(&own);
    if (!source)
        return false;
    source->first = lv_load_context_make(source->paths.items[0], &load->options, (lv_log){0});
    lv_load_context_take_description(&source->first, load);
    source->first.raster = load->raster;
    source->first.dataset = load->dataset;
    load->dataset = NULL;
    source->is_one_file = true;
    source->mosaic = (lv_mosaic){all.cols, all.rows, .log = load->log};
    take_layout(source);
    const lv_dataset_info *info = source->first.dataset ? lv_dataset_describe(source->first.dataset) : NULL;
    bool ok = lv_mosaic_check_span(all.cols, all.rows, err) && choose_encoding(source, load, err) &&
              ((info && info->parts.count) || lv_mosaic_add(&source->mosaic, &source->paths, 0, all, err));
    for (size_t i = 0; ok && info && i < info->parts.count; i++)
        ok = lv_mosaic_add(&source->mosaic, &info->part_names, i, info->parts.items[i], err);
    lv_mosaic_sort(&source->mosaic);
    if (ok)
        describe_whole(source, load);
    return ok;
}

void lv_tile_source_close(lv_tile_source *source) {
    if (!source)
        return;
    lv_shared_cache_free(source->files);
    lv_mosaic_free(&source->mosaic);
    lv_load_context_free(&source->first);
    lv_paths_free(&source->paths);
    free(source->stamps);
    free(source);
}
