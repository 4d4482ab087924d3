// Files with no header: raw samples, and SRTM tiles.
#include "formats/heightmap/readers.h"

#include <string.h>

#include "core/text.h"

// Metres in a degree at the equator of WGS 84.
#define EQUATOR_DEGREE_EAST 111319.49079327357
#define EQUATOR_DEGREE_NORTH 110574.27582159436

#define SMOOTHNESS_RATIO 4.0 // the other byte order is suggested if it is this many times smoother

enum { PROBED_RUNS = 64, RUN_SAMPLES = 64 };

static const struct {
    lv_sample_type sample;
    bool big_endian;
    lv_raw_type other_order;
} TYPES[LV_RAW_TYPES] = {
    [LV_RAW_U8] = {LV_SAMPLE_U8},
    [LV_RAW_U16LE] = {LV_SAMPLE_U16, false, LV_RAW_U16BE},
    [LV_RAW_U16BE] = {LV_SAMPLE_U16, true, LV_RAW_U16LE},
    [LV_RAW_I16LE] = {LV_SAMPLE_I16, false, LV_RAW_I16BE},
    [LV_RAW_I16BE] = {LV_SAMPLE_I16, true, LV_RAW_I16LE},
    [LV_RAW_F32LE] = {LV_SAMPLE_F32, false, LV_RAW_F32BE},
    [LV_RAW_F32BE] = {LV_SAMPLE_F32, true, LV_RAW_F32LE},
};

static uint64_t sample_bytes(lv_raw_type type) {
    return lv_sample_bytes_of(TYPES[type].sample);
}

// Returns the mean difference between neighbouring samples, measured in a few places. It is infinite if the bytes
// decode to floats that cannot be heights.
static double roughness(const lv_file *file, lv_raw_type type) {
    const uint64_t samples = lv_file_size(file) / sample_bytes(type);
    double sum = 0, buffer[RUN_SAMPLES];
    int steps = 0, implausible = 0;
    for (uint64_t run = 0; run < PROBED_RUNS; run++) {
        const size_t got = lv_file_read_at(file, run * samples / PROBED_RUNS * sample_bytes(type), buffer,
                                           RUN_SAMPLES * (size_t)sample_bytes(type));
        lv_raster raster = {.cols = (int)(got / sample_bytes(type)),
                            .rows = 1,
                            .channels = 1,
                            .type = TYPES[type].sample,
                            .samples = buffer};
        lv_raster_from_order(&raster, TYPES[type].big_endian);
        for (size_t i = 1; i < (size_t)raster.cols; i++, steps++) {
            const double size = fabs(lv_raster_get(&raster, i));
            const double step = fabs(lv_raster_get(&raster, i) - lv_raster_get(&raster, i - 1));
            implausible += (size > LV_MAX_HEIGHT && size < 3e38) || (size > 0 && size < 1e-20);
            sum += step < LV_MAX_HEIGHT ? step : 0;
        }
    }
    return 20 * implausible > steps ? INFINITY : sum / (steps + 1);
}

// Sets `size` from the options, or else to a square. Returns true if that many samples of the type fill the file
// exactly.
static bool size_matches(const lv_file *file, const lv_heightmap_options *options, lv_raw_type type, int64_t size[2]) {
    const int64_t side = llround(sqrt((double)lv_file_size(file) / (double)sample_bytes(type)));
    size[0] = options->raw_cols ? options->raw_cols : side;
    size[1] = options->raw_cols ? options->raw_rows : side;
    return (uint64_t)(size[0] * size[1]) * sample_bytes(type) == lv_file_size(file);
}

static bool fail_wrong_size(const lv_file *file, const lv_heightmap_options *options, lv_raw_type type, lv_error *err) {
    const unsigned long long bytes = lv_file_size(file);
    if (!options->raw_cols)
        return LV_FAIL(err, LV_ERROR_CORRUPT,
                       "its %llu bytes are not a square of %s samples; give --raw-size WxH or --raw-type, unless it is "
                       "cut short",
                       bytes, LV_RAW_TYPE_NAMES[type]);
    return LV_FAIL(
        err, LV_ERROR_CORRUPT, "has %llu bytes, but --raw-size %dx%d with --raw-type %s needs %llu", bytes,
        options->raw_cols, options->raw_rows, LV_RAW_TYPE_NAMES[type],
        (unsigned long long)((uint64_t)options->raw_cols * (uint64_t)options->raw_rows * sample_bytes(type)));
}

// Guesses the type of a file whose size does not match u16le. A square of floats is always a square of bytes too.
static lv_raw_type guess_type(const lv_file *file, const lv_load_context *load) {
    int64_t bytes[2], floats[2];
    const bool as_bytes = size_matches(file, &load->options, LV_RAW_U8, bytes);
    const bool as_floats = size_matches(file, &load->options, LV_RAW_F32LE, floats);
    const lv_raw_type type = as_floats && (!as_bytes || isfinite(roughness(file, LV_RAW_F32LE))) ? LV_RAW_F32LE
                             : as_bytes                                                          ? LV_RAW_U8
                                                                                                 : LV_RAW_FROM_FILE;
    if (as_bytes && as_floats)
        lv_warn(load->log,
                "%s: its size fits both u8 at %lldx%lld and f32le at %lldx%lld; it is read as %s (--raw-type)",
                load->path, (long long)bytes[0], (long long)bytes[1], (long long)floats[0], (long long)floats[1],
                LV_RAW_TYPE_NAMES[type]);
    else if (type)
        lv_warn(load->log, "%s: its size does not fit u16le, so it is read as %s (--raw-type)", load->path,
                LV_RAW_TYPE_NAMES[type]);
    return type;
}

static bool read_as(const lv_file *file, lv_load_context *load, lv_raw_type type, const int64_t size[2],
                    lv_error *err) {
    load->is_headerless = true;
    load->is_big_endian = TYPES[type].big_endian;
    const lv_sample_type sample = TYPES[type].sample;
    if (lv_load_context_defers(load, size[0], size[1]))
        load->raster = (lv_raster){(int)size[0], (int)size[1], 1, sample, lv_sample_white_of(sample)};
    else if (lv_raster_new(&load->raster, size[0], size[1], 1, sample, err) &&
             lv_file_read_exactly(file, 0, load->raster.samples, (size_t)lv_file_size(file), err))
        lv_raster_from_order(&load->raster, load->is_big_endian);
    else
        return false;
    const lv_raw_type other = TYPES[type].other_order;
    if (other && load->mode != LV_READ_HEADER && load->log.warn && !load->has_sidecar &&
        SMOOTHNESS_RATIO * roughness(file, other) < roughness(file, type))
        lv_warn(load->log, "%s: is far smoother in the other byte order; try --raw-type %s", load->path,
                LV_RAW_TYPE_NAMES[other]);
    return true;
}

bool lv_raw_read(const lv_file *file, lv_load_context *load, lv_error *err) {
    const lv_heightmap_options *options = &load->options;
    const lv_raw_type named = options->raw_type                                   ? options->raw_type
                              : lv_path_has_extension(lv_file_path(file), ".r32") ? LV_RAW_F32LE
                              : lv_path_has_extension(lv_file_path(file), ".r16") ? LV_RAW_U16LE
                              : lv_path_has_extension(lv_file_path(file), ".r8")  ? LV_RAW_U8
                                                                                  : LV_RAW_FROM_FILE;
    int64_t size[2];
    lv_raw_type type = named ? named : LV_RAW_U16LE;
    if (!size_matches(file, options, type, size)) {
        const lv_raw_type guess = named ? LV_RAW_FROM_FILE : guess_type(file, load);
        if (!guess)
            return fail_wrong_size(file, options, type, err);
        type = guess;
        size_matches(file, options, type, size);
    }
    if (!options->raw_cols)
        lv_load_context_assume(load, "it is square (--raw-size)");
    if (!options->raw_type)
        lv_load_context_assume(load, "its samples are %s (--raw-type)", LV_RAW_TYPE_NAMES[type]);
    if (!options->flip_y)
        lv_load_context_assume(load, "its first row is north (--flip-y)");
    return read_as(file, load, type, size, err);
}

// Finds a tile name such as N42E006 anywhere in the file name. It gives the longitude and latitude of the south-west
// corner.
static bool parse_tile_name(const char *name, lv_vec2 *corner) {
    for (const char *c = name; *c; c++) {
        const char *digits = "0123456789";
        if (strchr("NnSs", *c) && strspn(c + 1, digits) == 2 && c[3] && strchr("EeWw", c[3]) &&
            strspn(c + 4, digits) == 3) {
            corner->x = (100 * (c[4] - '0') + 10 * (c[5] - '0') + (c[6] - '0')) * (strchr("Ww", c[3]) ? -1 : 1);
            corner->y = (10 * (c[1] - '0') + (c[2] - '0')) * (strchr("Ss", *c) ? -1 : 1);
            return corner->y >= -90 && corner->y < 90;
        }
    }
    return false;
}

bool lv_hgt_read(const lv_file *file, lv_load_context *load, lv_error *err) {
    const lv_raw_type type = load->options.raw_type ? load->options.raw_type : LV_RAW_I16BE;
    int64_t size[2];
    // Far from the equator, some tiles of one arc second have half as many columns.
    if (!size_matches(file, &load->options, type, size) &&
        (load->options.raw_cols ||
         !size_matches(file, &(lv_heightmap_options){.raw_cols = 1801, .raw_rows = 3601}, type, size)))
        return load->options.raw_cols
                   ? fail_wrong_size(file, &load->options, type, err)
                   : LV_FAIL(
                         err, LV_ERROR_CORRUPT,
                         "its %llu bytes are not an SRTM tile, which is 1201 or 3601 samples square; is it cut short?",
                         (unsigned long long)lv_file_size(file));
    const lv_vec2 cell = {1 / lv_max(1, (double)size[0] - 1), 1 / lv_max(1, (double)size[1] - 1)};
    lv_vec2 corner;
    const bool is_named = parse_tile_name(lv_path_name(lv_file_path(file)), &corner);
    if (!is_named && load->options.cell_size.x == 0)
        lv_warn(load->log,
                "%s: its name, unlike N42E006.hgt, gives no latitude, so the equator is used; give --cell-size",
                load->path);
    load->holds_metres = load->has_unit = true;
    load->cell = (lv_vec2){cell.x * EQUATOR_DEGREE_EAST, cell.y * EQUATOR_DEGREE_NORTH};
    if (is_named) {
        load->geotransform = lv_geotransform_north_up((lv_vec2){corner.x, corner.y + 1}, cell);
        load->crs = lv_text_copy(LV_WGS_84);
    }
    return (load->crs || !is_named || lv_out_of_memory(err)) && read_as(file, load, type, size, err);
}
