#include "formats/heightmap/load_context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/heightmap/tiles/source.h"

lv_load_context lv_load_context_make(const char *path, const lv_heightmap_options *options, lv_log log) {
    return (lv_load_context){.path = path,
                             .options = *options,
                             .log = log,
                             .scale = 1,
                             .nodata = NAN,
                             .keyed_linear_unit = 1,
                             .keyed_vertical_unit = 1};
}

void lv_load_context_forget_name(lv_load_context *load) {
    lv_archive_close(&load->archive);
    free(load->name);
    load->name = NULL;
}

void lv_load_context_free(lv_load_context *load) {
    lv_tile_source_close(load->source);
    lv_dataset_close(load->dataset);
    lv_load_context_forget_name(load);
    lv_raster_free(&load->raster);
    lv_georeference_free(load->georeference);
    lv_paths_free(&load->files);
    free(load->voids);
    free(load->crs);
    *load = (lv_load_context){0};
}

void lv_load_context_take_description(lv_load_context *load, const lv_load_context *from) {
    load->options = from->options;
    load->cell = from->cell;
    load->holds_metres = from->holds_metres;
    load->has_unit = from->has_unit;
    load->offset = from->offset;
    load->scale = from->scale;
    load->nodata = from->nodata;
    load->is_headerless = from->is_headerless;
    load->is_big_endian = from->is_big_endian;
    load->unit = from->unit;
    load->keyed_linear_unit = from->keyed_linear_unit;
    load->keyed_vertical_unit = from->keyed_vertical_unit;
    memcpy(load->assumed, from->assumed, sizeof load->assumed);
}

// What is in an archive can be read only from its start.
bool lv_load_context_defers(const lv_load_context *load, int64_t cols, int64_t rows) {
    return load->mode == LV_READ_HEADER ||
           (load->name && !load->archive.name && (load->mode == LV_READ_ON_DEMAND || !lv_raster_can_hold(cols, rows)));
}

void lv_load_context_flip(lv_load_context *load, bool left_to_right, bool top_to_bottom) {
    if (load->raster.samples)
        lv_raster_flip(&load->raster, left_to_right, top_to_bottom);
    load->flips = (lv_flips){load->flips.cols != left_to_right, load->flips.rows != top_to_bottom};
}

void lv_load_context_assume(lv_load_context *load, const char *format, ...) {
    char guess[LV_ASSUMED_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(guess, sizeof guess, format, args);
    va_end(args);
    lv_text_append(load->assumed, sizeof load->assumed, *load->assumed ? "; " : "");
    lv_text_append(load->assumed, sizeof load->assumed, guess);
}

bool lv_load_context_add_void(lv_load_context *load, size_t sample) {
    if (!load->voids)
        load->voids = calloc(lv_raster_area(&load->raster), 1);
    if (!load->voids)
        return false;
    load->void_count += !load->voids[sample];
    load->voids[sample] = LV_VOID_FILLED;
    return true;
}

bool lv_load_context_record_files(lv_load_context *load, lv_error *err) {
    return lv_inputs_add_all(load->inputs, &load->files) || lv_out_of_memory(err);
}
