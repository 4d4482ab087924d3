#include "formats/heightmap/load_context.h"

#define GREY_TOLERANCE (2 / 255.0) // of white, by which red, green and blue may differ; editors leave such noise

// Metres.
#define LOWEST_ON_EARTH (-11500.0)
#define HIGHEST_ON_EARTH 9000.0
#define LOWEST_DRY_TERRAIN (-500.0)

enum { STRAYS_ONE_IN = 1000 }; // samples may be unearthly: published tiles have a few wild ones
enum { WHITE = 0xFFFFFF, GSI_NO_DATA = 0x800000 };

// Metres are offset + scale * the number. Japan's GSI tiles hold signed centimetres, whose top bit we turn over.
static const struct {
    double offset, scale;
} CODES[LV_COLOUR_CODES] = {[LV_CODE_TERRAIN_RGB] = {-10000, 0.1},
                            [LV_CODE_TERRARIUM] = {-32768, 1 / 256.0},
                            [LV_CODE_GSI] = {-GSI_NO_DATA / 100.0, 0.01}};

typedef struct pixel {
    double r, g, b;
    bool is_void;
} pixel;

static inline pixel pixel_at(const lv_load_context *reading, size_t sample) {
    const lv_raster *raster = &reading->raster;
    const size_t channels = (size_t)raster->channels, at = sample * channels, green = channels >= 3;
    pixel p = {lv_raster_get(raster, at), lv_raster_get(raster, at + green), lv_raster_get(raster, at + 2 * green)};
    const bool is_marked = p.r == reading->marker || (reading->options->has_nodata && p.r == reading->options->nodata);
    p.is_void = (lv_raster_has_alpha(raster) && lv_raster_get(raster, at + channels - 1) == 0) ||
                (is_marked && p.g == p.r && p.b == p.r);
    return p;
}

static uint32_t number_of(pixel p, lv_colour_code code) {
    return (uint32_t)(65536 * p.r + 256 * p.g + p.b) ^ (code == LV_CODE_GSI ? GSI_NO_DATA : 0);
}

static double metres_of(pixel p, lv_colour_code code) {
    return CODES[code].offset + CODES[code].scale * number_of(p, code);
}

// Beside the code's own mark: white margins, and the marks of a source that were coded as if they were heights.
static bool is_void_in(const lv_load_context *load, pixel p, lv_colour_code code) {
    const double z = metres_of(p, code), half_step = CODES[code].scale / 2;
    return p.is_void || number_of(p, code) == 0 || number_of(p, code) == WHITE || fabs(z + 9999) < half_step ||
           fabs(z + 32767) < half_step || (load->options->has_nodata && fabs(z - load->options->nodata) < half_step);
}

// The first sample that is not grey, or else the area. With `only_red`, the first that has any green or blue.
static size_t find_colour(const lv_load_context *load, bool only_red) {
    const size_t area = lv_raster_area(&load->raster);
    const double tolerance = GREY_TOLERANCE * load->raster.white * (1 + 1e-9);
    for (size_t sample = 0; sample < area; sample++) {
        const pixel p = pixel_at(load, sample);
        const double spread = lv_max(p.r, lv_max(p.g, p.b)) - lv_min(p.r, lv_min(p.g, p.b));
        if (!p.is_void && (only_red ? p.g != 0 || p.b != 0 : spread > tolerance))
            return sample;
    }
    return area;
}

// How one digit moves where the digit above it does, from a sample to the next.
typedef struct carries {
    size_t count, against;
    double distance;
} carries;

static void add_carry(carries *c, double upper_change, double lower_change) {
    c->count += upper_change != 0;
    c->against += upper_change * lower_change < 0;
    c->distance += upper_change != 0 ? fabs(lower_change) : 0;
}

// On smooth land the lower digit wraps round, and on rough land it is random: it then moves by 85 on average, and half
// the time against the upper one. The channels of a picture move a little, and together.
static bool are_digits(carries c) {
    enum { FEW = 16, MANY = 200 };
    return c.count < FEW || (c.distance >= 40.0 * (double)c.count && (c.count < MANY || 10 * c.against >= 3 * c.count));
}

// What an image would be in one code.
typedef struct evidence {
    size_t known, unearthly, under_sea, gsi_lines;
    carries red, green;
} evidence;

static evidence weigh(const lv_load_context *load, lv_colour_code code) {
    evidence e = {0};
    pixel last = {.is_void = true};
    for (size_t sample = 0; sample < lv_raster_area(&load->raster); sample++) {
        pixel p = pixel_at(load, sample);
        const double z = metres_of(p, code);
        e.gsi_lines += !p.is_void && number_of(p, LV_CODE_GSI) == 0;
        p.is_void = is_void_in(load, p, code);
        e.known += !p.is_void;
        e.unearthly += !p.is_void && (z < LOWEST_ON_EARTH || z > HIGHEST_ON_EARTH);
        e.under_sea += !p.is_void && z < LOWEST_DRY_TERRAIN;
        if (!p.is_void && !last.is_void && sample % (size_t)load->raster.cols) {
            add_carry(&e.red, p.r - last.r, p.g - last.g);
            add_carry(&e.green, p.g - last.g, p.b - last.b);
        }
        last = p;
    }
    return e;
}

// Terrarium's blue is often unused, so only its red can be judged.
static bool fits(evidence e, lv_colour_code code) {
    return e.known && e.unearthly <= e.known / STRAYS_ONE_IN && are_digits(e.red) &&
           (code == LV_CODE_TERRARIUM || are_digits(e.green));
}

// A GSI tile of land under 950 m is also a Terrain-RGB tile of the deep sea, and only its mark for no data tells them
// apart. Leaves LV_CODE_FROM_FILE if none fits.
static bool choose_byte_code(lv_load_context *load, lv_colour_code *code, lv_error *err) {
    const evidence e = weigh(load, LV_CODE_TERRAIN_RGB);
    if (e.gsi_lines && fits(weigh(load, LV_CODE_GSI), LV_CODE_GSI))
        *code = LV_CODE_GSI;
    else if (fits(e, LV_CODE_TERRAIN_RGB))
        *code = LV_CODE_TERRAIN_RGB;
    else if (fits(weigh(load, LV_CODE_TERRARIUM), LV_CODE_TERRARIUM))
        *code = LV_CODE_TERRARIUM;
    if (*code == LV_CODE_TERRAIN_RGB && e.under_sea == e.known)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                       "its colours could be land in centimetres, as Japan's GSI tiles have it, or deep sea in "
                       "Terrain-RGB; give --encoding gsi or --encoding terrain-rgb");
    if (*code == LV_CODE_TERRAIN_RGB && e.under_sea > e.known / STRAYS_ONE_IN)
        lv_warn(
            load->log,
            "%s: as Terrain-RGB it has deep sea; if it is a GSI tile, give --encoding gsi, and else --encoding terrain-rgb",
            load->path);
    if (*code)
        lv_load_context_assume(load, "its colours are %s (--encoding)", LV_COLOUR_CODE_NAMES[*code]);
    return true;
}

// Leaves LV_CODE_FROM_FILE for an image whose red alone holds the heights, as game engines save float ones.
static bool choose_code(lv_load_context *load, lv_colour_code *code, lv_error *err) {
    const size_t area = lv_raster_area(&load->raster), coloured = find_colour(load, false);
    const bool is_bytes = load->raster.type == LV_SAMPLE_U8;
    if (coloured == area)
        *code = LV_CODE_GREY;
    else if (is_bytes && !choose_byte_code(load, code, err))
        return false;
    if (*code)
        return true;
    if (!is_bytes && find_colour(load, true) == area) {
        lv_load_context_assume(load, "its red holds the heights, since it has no green or blue (--encoding)");
        return true;
    }
    const pixel p = pixel_at(load, coloured);
    return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                   "column %zu, row %zu: (%g, %g, %g) is not grey, and the colours look like a picture and not like "
                   "coded heights; --texture drapes a picture, and --encoding grey takes its brightness as height%s",
                   coloured % (size_t)load->raster.cols, coloured / (size_t)load->raster.cols, p.r, p.g, p.b,
                   is_bytes ? ". If they are heights, give --encoding terrain-rgb, terrarium or gsi" : "");
}

static bool convert(lv_load_context *load, lv_colour_code code, lv_error *err) {
    const bool is_coded = code >= LV_CODE_TERRAIN_RGB;
    lv_raster heights;
    if (!lv_raster_new(&heights, load->raster.cols, load->raster.rows, 1, is_coded ? LV_SAMPLE_U32 : load->raster.type,
                       err))
        return false;
    heights.white = is_coded ? heights.white : load->raster.white;
    bool ok = true;
    for (size_t sample = 0; ok && sample < lv_raster_area(&heights); sample++) {
        const pixel p = pixel_at(load, sample);
        const double mean = p.r == p.g && p.r == p.b ? p.r : (p.r + p.g + p.b) / 3;
        lv_raster_set(&heights, sample, is_coded ? number_of(p, code) : code == LV_CODE_GREY ? mean : p.r);
        if (is_coded ? is_void_in(load, p, code) : p.is_void)
            ok = lv_load_context_add_void(load, sample) || lv_out_of_memory(err);
    }
    lv_raster_free(&load->raster);
    load->raster = heights;
    if (is_coded) {
        load->holds_metres = true;
        load->offset = CODES[code].offset;
        load->scale = CODES[code].scale;
        load->marker = NAN;
    }
    return ok;
}

bool lv_colour_decode(lv_load_context *load, lv_error *err) {
    lv_colour_code code = load->options->encoding;
    const bool has_colour = load->raster.channels >= 3;
    if (code >= LV_CODE_TERRAIN_RGB && (!has_colour || load->raster.type != LV_SAMPLE_U8))
        return LV_FAIL(err, LV_ERROR_USAGE, "--encoding %s is for an image with 8 bits each of red, green and blue",
                       LV_COLOUR_CODE_NAMES[code]);
    if (load->raster.channels == 1)
        return true;
    if (lv_raster_fix_blank_alpha(&load->raster))
        lv_warn(load->log, "%s: every sample is transparent, so transparency is ignored", load->path);
    return (code || !has_colour || choose_code(load, &code, err)) && convert(load, code, err);
}
