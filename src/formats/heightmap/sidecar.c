#include "formats/heightmap/sidecar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/encoding.h"

#define TITLE "landview heightmap"
#define SUFFIX ".txt"

enum { MAX_FILE_BYTES = 1 << 16, MAX_LINE_BYTES = 255 };

lv_png_text lv_sidecar_text(const lv_sidecar *sidecar) {
    lv_png_text out = {LV_SIDECAR_KEYWORD};
    char values[96] = "raw_type f32le\n", diagonals[32] = "";
    if (!sidecar->has_floats)
        snprintf(values, sizeof values, "height_range %s,%s\n", lv_text_exact(sidecar->height_range[0]).text,
                 lv_text_exact(sidecar->height_range[1]).text);
    if (sidecar->diagonals != LV_DIAGONALS_GAME)
        snprintf(diagonals, sizeof diagonals, "diagonals %s\n", lv_diagonal_rule_name(sidecar->diagonals));
    snprintf(out.text, sizeof out.text, TITLE "\nsamples %dx%d\ncell_size %s,%s\n%s%s%s%s", sidecar->cols,
             sidecar->rows, lv_text_exact(sidecar->cell.x).text, lv_text_exact(sidecar->cell.y).text, values,
             sidecar->has_nodata ? "nodata 0\n" : "", sidecar->flip_y ? "flip_y true\n" : "", diagonals);
    return out;
}

char *lv_sidecar_path(const char *samples) {
    const size_t size = strlen(samples) + sizeof SUFFIX;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s" SUFFIX, samples);
    return path;
}

static bool is_sidecar(const char *text) {
    return strncmp(text, TITLE, strlen(TITLE)) == 0;
}

// An unknown name is skipped, so that later releases can add settings.
static bool read_setting(const char *name, const char *value, lv_heightmap_options *stored) {
    double pair[2];
    if (lv_text_equal_nocase(name, "samples"))
        return lv_text_size(value, 2, LV_RASTER_MAX_SIDE, &stored->raw_cols, &stored->raw_rows);
    if (lv_text_equal_nocase(name, "cell_size")) {
        const int count = lv_text_numbers(value, pair, 2);
        stored->cell_size = count ? (lv_vec2){pair[0], pair[count - 1]} : (lv_vec2){0};
        return lv_heightmap_allows_cell(stored->cell_size);
    }
    if (lv_text_equal_nocase(name, "height_range"))
        return stored->has_height_range = lv_text_numbers(value, stored->height_range, 2) == 2;
    if (lv_text_equal_nocase(name, "nodata"))
        return stored->has_nodata = lv_text_numbers(value, &stored->nodata, 1) == 1;
    if (lv_text_equal_nocase(name, "diagonals"))
        return stored->has_diagonals = lv_diagonal_rule_parse(value, &stored->diagonals);
    if (lv_text_equal_nocase(name, "flip_y")) {
        stored->flip_y = lv_text_equal_loosely(value, "true");
        return stored->flip_y || lv_text_equal_loosely(value, "false");
    }
    if (lv_text_equal_nocase(name, "raw_type")) {
        stored->raw_type = lv_text_equal_loosely(value, "f32le") ? LV_RAW_F32LE : LV_RAW_U16LE;
        return lv_text_equal_loosely(value, LV_RAW_TYPE_NAMES[stored->raw_type]);
    }
    return true;
}

static bool parse(const char *text, lv_heightmap_options *stored, lv_error *err) {
    int number = 2;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'), number++) {
        char line[MAX_LINE_BYTES + 1];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(end + 1, "\r\n"), end + 1);
        char *name = line + strspn(line, " \t"), *gap = name + strcspn(name, " \t");
        const char *value = gap + strspn(gap, " \t");
        *gap = '\0';
        if (!read_setting(name, value, stored))
            return LV_FAIL(err, LV_ERROR_CORRUPT, "line %d: %s cannot be '%.40s'", number, name, value);
    }
    return true;
}

static void apply_as_defaults(lv_heightmap_options *options, const lv_heightmap_options *stored) {
    if (options->cell_size.x == 0)
        options->cell_size = stored->cell_size;
    if (!options->has_height_range) {
        options->has_height_range = stored->has_height_range;
        memcpy(options->height_range, stored->height_range, sizeof stored->height_range);
    }
    if (!options->has_nodata) {
        options->has_nodata = stored->has_nodata;
        options->nodata = stored->nodata;
    }
    if (!options->has_diagonals)
        options->diagonals = stored->diagonals;
    options->flip_y |= stored->flip_y;
}

bool lv_sidecar_apply_text(const char *text, lv_load_context *load, lv_error *err) {
    lv_heightmap_options *options = &load->options;
    lv_heightmap_options stored = {0};
    if (is_sidecar(text) && !parse(text, &stored, err)) {
        lv_error_prefix(err, "its metadata");
        return false;
    }
    if (stored.raw_cols && (stored.raw_cols != load->raster.cols || stored.raw_rows != load->raster.rows) &&
        options->cell_size.x == 0)
        lv_warn(load->log, "%s: had %d x %d samples when it was exported; if it has been resized, give --cell-size",
                load->path, stored.raw_cols, stored.raw_rows);
    load->has_sidecar = is_sidecar(text);
    apply_as_defaults(options, &stored);
    return true;
}

// A missing or unreadable file is not an error, and neither is one that is not a sidecar.
static bool read_sidecar_file(const char *path, lv_heightmap_options *stored, lv_error *err) {
    lv_error ignored;
    lv_bytes text = {0};
    lv_file *file = lv_file_open(path, &ignored);
    const bool ok = !file || !lv_encoding_load(file, MAX_FILE_BYTES, NULL, &text, &ignored) ||
                    !is_sidecar(text.items) || parse(text.items, stored, err);
    if (!ok)
        lv_error_prefix(err, "%s", path);
    lv_file_close(file);
    free(text.items);
    return ok;
}

bool lv_sidecar_apply_file(const lv_file *samples, lv_load_context *load, lv_error *err) {
    lv_heightmap_options *options = &load->options;
    lv_heightmap_options stored = {.raw_type = LV_RAW_U16LE};
    char *path = lv_sidecar_path(load->path);
    const bool ok = path ? read_sidecar_file(path, &stored, err) : lv_out_of_memory(err);
    const uint64_t size = (uint64_t)stored.raw_cols * (uint64_t)stored.raw_rows *
                          (stored.raw_type == LV_RAW_F32LE ? sizeof(float) : sizeof(uint16_t));
    if (ok && size && size != lv_file_size(samples)) {
        lv_warn(load->log, "%s: does not have the %d x %d samples that %s describes, so that file is ignored",
                load->path, stored.raw_cols, stored.raw_rows, lv_path_name(path));
    } else if (ok && size) {
        load->has_sidecar = true;
        apply_as_defaults(options, &stored);
        options->raw_rows = options->raw_cols ? options->raw_rows : stored.raw_rows;
        options->raw_cols = options->raw_cols ? options->raw_cols : stored.raw_cols;
        options->raw_type = options->raw_type ? options->raw_type : stored.raw_type;
    }
    free(path);
    return ok;
}
