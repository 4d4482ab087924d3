#include "formats/heightmap/load.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/heightmap/coast.h"
#include "formats/heightmap/paged/pages.h"
#include "formats/heightmap/tiles/survey.h"

// The file itself is left out of the map's list of other files.
static bool keep_files(lv_load_context *load, lv_heightmap *map) {
    bool ok = true;
    for (size_t i = 0; ok && i < load->files.count; i++)
        ok = lv_path_same_file(load->files.items[i], load->path) ||
             lv_paths_add(&map->files, lv_text_copy(load->files.items[i]));
    return ok;
}

static void take_samples(lv_load_context *load, lv_samples samples) {
    load->void_count = samples.voids ? lv_samples_count_voids(&samples) : 0;
    load->raster = samples.raster;
    load->voids = load->void_count ? samples.voids : NULL;
    free(load->void_count ? NULL : samples.voids);
}

// Tiles that fit in memory become the very raster that one joined file would give.
static bool join_tiles(lv_load_context *load, lv_error *err) {
    const lv_area all = {0, 0, load->raster.cols, load->raster.rows};
    lv_samples joined = {0};
    lv_read_report report = {0};
    if (lv_tile_source_read_area(load->source, all, 1, &joined, &report))
        lv_samples_flip(&joined, load->flips.cols, load->flips.rows);
    take_samples(load, joined);
    lv_tile_source_close(load->source);
    load->source = NULL;
    *err = report.err;
    return !err->code;
}

// Moves the samples into the map, fills their voids and scales them.
static bool make_map(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    const bool has_data = load->void_count < lv_raster_area(&load->raster);
    if (has_data && !lv_voids_fill(&load->raster, load->voids, err))
        return false;
    map->raster = load->raster;
    map->scale = 1;
    map->void_count = load->void_count;
    map->voids = load->voids;
    load->raster.samples = NULL;
    load->voids = NULL;
    return lv_scale_resolve(load, map, err) && lv_coast_find_voids(map, err) &&
           (!lv_georeference_is_on_globe(load->georeference) || lv_coast_find_sea(map, err));
}

static bool hold_in_memory(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    return (load->source ? join_tiles(load, err) : lv_colour_decode(load, err) && lv_voids_find(load, err)) &&
           (load->void_count < lv_raster_area(&load->raster) ||
            LV_FAIL(err, LV_ERROR_CORRUPT, "all %zu of its samples are marked as having no data", load->void_count)) &&
           make_map(load, map, err) && lv_coast_check_has_land(map, err);
}

// A survey goes through the steps of a map in memory, and the pages then take its place.
static bool page_on_demand(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    const lv_raster layout = load->raster;
    lv_samples survey;
    double coverage;
    const bool is_surveyed = lv_survey(load->source, &survey, &coverage, err);
    take_samples(load, survey);
    load->whole = (lv_area){0, 0, layout.cols, layout.rows};
    if (!is_surveyed || !make_map(load, map, err))
        return false;
    const double area = (double)lv_raster_area(&layout),
                 per_sample = coverage * area / (double)lv_raster_area(&map->raster);
    map->void_count = (size_t)((1 - coverage) * area + per_sample * (double)map->void_count);
    map->not_land_count = (size_t)((1 - coverage) * area + per_sample * (double)map->not_land_count);
    lv_samples_free(&(lv_samples){map->raster, map->voids});
    map->raster = layout;
    map->voids = NULL;
    map->pages = lv_height_pages_open(load->source, map, load->flips, load->options.budget, load->log);
    load->source = NULL;
    lv_load_context_assume(
        load,
        "it is read on demand, so its height range, its nodata count and any sea come from a sampling (--water-level)");
    return map->pages || lv_out_of_memory(err);
}

static bool build_heightmap(lv_load_context *load, lv_heightmap *map, lv_error *err) {
    const lv_heightmap_options *options = &load->options;
    if (load->raster.cols < 2 || load->raster.rows < 2)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%d x %d samples are too few: a heightmap needs at least 2 x 2",
                       load->raster.cols, load->raster.rows);
    if ((options->raw_cols || options->raw_type) && !load->is_headerless)
        lv_warn(load->log, "%s: has a header, so --raw-size and --raw-type are not used", load->path);
    if (!lv_georeference_resolve(load, err))
        return false;
    lv_load_context_flip(load, false, options->flip_y);
    map->tile_count = load->source ? load->source->mosaic.tiles.count : 0;
    if (!(lv_raster_can_hold(load->raster.cols, load->raster.rows) ? hold_in_memory : page_on_demand)(load, map, err))
        return false;
    map->diagonals = options->diagonals;
    map->version1 = lv_version1_scale_of(load, map);
    map->georeference = load->georeference;
    load->georeference = NULL;
    if (map->georeference)
        map->georeference->cell = map->cell;
    map->is_unplaced_land = map->georeference ? !map->georeference->crs.kind : load->is_web_tile;
    return keep_files(load, map) || lv_out_of_memory(err);
}

// Frees the context. `assumed` may be NULL.
static bool finish(lv_load_context *load, bool ok, lv_heightmap *map, char *assumed, lv_error *err) {
    *map = (lv_heightmap){0};
    ok = ok && build_heightmap(load, map, err);
    if (!ok) {
        lv_heightmap_free(map);
        if (strncmp(err->message, load->path, strlen(load->path)) != 0 ||
            !load->is_joined) // errors about tiles name their own files
            lv_error_prefix(err, "%s", load->path);
    }
    if (assumed)
        memcpy(assumed, load->assumed, sizeof load->assumed);
    lv_load_context_free(load);
    return ok;
}

bool lv_heightmap_load(const lv_file *file, const lv_heightmap_options *options, lv_log log, lv_inputs *inputs,
                       lv_heightmap *map, char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    lv_load_context load = lv_load_context_make(lv_file_path(file), options, log);
    load.inputs = inputs;
    const bool ok = lv_load_context_read(&load, file, err) && (load.raster.samples || lv_tile_source_adopt(&load, err));
    return finish(&load, ok, map, assumed, err);
}

bool lv_heightmap_load_tiles(const char *name, const lv_paths *tiles, const lv_heightmap_options *options, lv_log log,
                             lv_inputs *inputs, lv_heightmap *map, char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    lv_load_context load = lv_load_context_make(name, options, log);
    load.inputs = inputs;
    const bool ok =
        ((lv_inputs_add_all(inputs, tiles) && lv_paths_add_copies(&load.files, tiles)) || lv_out_of_memory(err)) &&
        lv_tile_source_open(&load, tiles, err);
    return finish(&load, ok, map, assumed, err);
}

bool lv_heightmap_of_raster(const char *name, lv_raster raster, const lv_heightmap_options *options, lv_log log,
                            lv_heightmap *map, lv_error *err) {
    lv_load_context load = lv_load_context_make(name, options, log);
    load.raster = raster;
    return finish(&load, true, map, NULL, err);
}
