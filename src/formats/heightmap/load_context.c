#include "formats/heightmap/load_context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"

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
