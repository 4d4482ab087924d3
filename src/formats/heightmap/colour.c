// Converts an image's channels to one height per sample. The image is either grey, or encodes each height as a 24-bit
// number whose base-256 digits are red, green and blue: Mapbox Terrain-RGB, Mapzen Terrarium or Japan's GSI tiles.
//
// No file says which encoding it uses. Unless the user does, an encoding is accepted if it gives heights that exist on
// Earth, and if the channels change from pixel to pixel like the digits of a number and not like a photograph.
#include "formats/heightmap/load_context.h"

// The fraction of white by which the channels of grey may differ; editors leave such noise.
#define GREY_TOLERANCE (2 / 255.0)

// Metres.
#define LOWEST_ON_EARTH (-11500.0)
#define HIGHEST_ON_EARTH 9000.0
#define LOWEST_DRY_TERRAIN (-500.0)

enum {
    OUTLIERS_ONE_IN = 1000
}; // the fraction of heights that may be out of range; published tiles have a few wild ones
enum { WHITE = 0xFFFFFF, GSI_NO_DATA = 0x800000 };

// A height in metres is offset + scale * the packed value. GSI tiles hold signed centimetres, which packed_value makes
// unsigned by flipping the top bit.
static const struct {
    double offset, scale;
} ENCODINGS[LV_COLOUR_CODES] = {[LV_CODE_TERRAIN_RGB] = {-10000, 0.1},
                                [LV_CODE_TERRARIUM] = {-32768, 1 / 256.0},
                                [LV_CODE_GSI] = {-GSI_NO_DATA / 100.0, 0.01}};

typedef struct pixel {
    double r, g, b;
    bool is_void;
} pixel;

static inline pixel pixel_at(const lv_load_context *load, size_t sample) {
    const lv_raster *raster = &load->raster;
    const size_t channels = (size_t)raster->channels, at = sample * channels, green = channels >= 3;
    pixel p = {lv_raster_get(raster, at), lv_raster_get(raster, at + green), lv_raster_get(raster, at + 2 * green)};
    const bool is_nodata = p.r == load->nodata || (load->options.has_nodata && p.r == load->options.nodata);
    p.is_void = (lv_raster_has_alpha(raster) && lv_raster_get(raster, at + channels - 1) == 0) ||
                (is_nodata && p.g == p.r && p.b == p.r);
    return p;
}

static uint32_t packed_value(pixel p, lv_colour_code encoding) {
    return (uint32_t)(65536 * p.r + 256 * p.g + p.b) ^ (encoding == LV_CODE_GSI ? GSI_NO_DATA : 0);
}

static double decode_metres(pixel p, lv_colour_code encoding) {
    return ENCODINGS[encoding].offset + ENCODINGS[encoding].scale * packed_value(p, encoding);
}

// Besides the encoding's own nodata value, this accepts white margins, and the nodata values of a source DEM that were
// encoded as if they were heights.
static bool is_void_in(const lv_load_context *load, pixel p, lv_colour_code encoding) {
    const double z = decode_metres(p, encoding), half_step = ENCODINGS[encoding].scale / 2;
    return p.is_void || packed_value(p, encoding) == 0 || packed_value(p, encoding) == WHITE ||
           fabs(z + 9999) < half_step || fabs(z + 32767) < half_step ||
           (load->options.has_nodata && fabs(z - load->options.nodata) < half_step);
}

// Returns the index of the first sample that is not grey or, with `only_red`, that has any green or blue. Returns the
// raster's area if there is none.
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

// How one digit changes between neighbouring samples when the next higher digit changes.
typedef struct carry_stats {
    size_t count, opposite;
    double distance;
} carry_stats;

static void add_carry(carry_stats *c, double upper_change, double lower_change) {
    c->count += upper_change != 0;
    c->opposite += upper_change * lower_change < 0;
    c->distance += upper_change != 0 ? fabs(lower_change) : 0;
}

// On smooth terrain the lower digit wraps around. On rough terrain it is random, so it changes by 85 on average, and
// half the time in the opposite direction to the upper digit. The channels of a photograph change little, and together.
static bool behave_like_digits(carry_stats c) {
    enum { FEW = 16, MANY = 200 };
    return c.count < FEW ||
           (c.distance >= 40.0 * (double)c.count && (c.count < MANY || 10 * c.opposite >= 3 * c.count));
}

// Statistics of an image when it is decoded with one encoding.
typedef struct encoding_stats {
    size_t valid, out_of_range, under_sea, gsi_nodata;
    carry_stats red, green;
} encoding_stats;

static encoding_stats measure(const lv_load_context *load, lv_colour_code encoding) {
    encoding_stats stats = {0};
    pixel previous = {.is_void = true};
    for (size_t sample = 0; sample < lv_raster_area(&load->raster); sample++) {
        pixel p = pixel_at(load, sample);
        const double z = decode_metres(p, encoding);
        stats.gsi_nodata += !p.is_void && packed_value(p, LV_CODE_GSI) == 0;
        p.is_void = is_void_in(load, p, encoding);
        stats.valid += !p.is_void;
        stats.out_of_range += !p.is_void && (z < LOWEST_ON_EARTH || z > HIGHEST_ON_EARTH);
        stats.under_sea += !p.is_void && z < LOWEST_DRY_TERRAIN;
        if (!p.is_void && !previous.is_void && sample % (size_t)load->raster.cols) {
            add_carry(&stats.red, p.r - previous.r, p.g - previous.g);
            add_carry(&stats.green, p.g - previous.g, p.b - previous.b);
        }
        previous = p;
    }
    return stats;
}

// Terrarium's blue is often unused, so only the carries into its red are tested.
static bool is_plausible(encoding_stats stats, lv_colour_code encoding) {
    return stats.valid && stats.out_of_range <= stats.valid / OUTLIERS_ONE_IN && behave_like_digits(stats.red) &&
           (encoding == LV_CODE_TERRARIUM || behave_like_digits(stats.green));
}

// A GSI tile of terrain below 950 m is also a valid Terrain-RGB tile of deep sea, and only GSI's nodata value
// distinguishes them. Leaves *encoding unchanged if none is plausible.
static bool detect_rgb_encoding(lv_load_context *load, lv_colour_code *encoding, lv_error *err) {
    const encoding_stats stats = measure(load, LV_CODE_TERRAIN_RGB);
    if (stats.gsi_nodata && is_plausible(measure(load, LV_CODE_GSI), LV_CODE_GSI))
        *encoding = LV_CODE_GSI;
    else if (is_plausible(stats, LV_CODE_TERRAIN_RGB))
        *encoding = LV_CODE_TERRAIN_RGB;
    else if (is_plausible(measure(load, LV_CODE_TERRARIUM), LV_CODE_TERRARIUM))
        *encoding = LV_CODE_TERRARIUM;
    if (*encoding == LV_CODE_TERRAIN_RGB && stats.under_sea == stats.valid)
        return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                       "its colours could be heights in centimetres, as in Japan's GSI tiles, or deep sea in "
                       "Terrain-RGB; give --encoding gsi or --encoding terrain-rgb");
    if (*encoding == LV_CODE_TERRAIN_RGB && stats.under_sea > stats.valid / OUTLIERS_ONE_IN)
        lv_warn(
            load->log,
            "%s: as Terrain-RGB it has deep sea; if it is a GSI tile, give --encoding gsi, and else --encoding terrain-rgb",
            load->path);
    if (*encoding)
        lv_load_context_assume(load, "its colours are %s (--encoding)", LV_COLOUR_CODE_NAMES[*encoding]);
    return true;
}

// Game engines save float heightmaps in the red channel alone.
bool lv_colour_detect(lv_load_context *load, lv_colour_code *encoding, lv_error *err) {
    const size_t area = lv_raster_area(&load->raster), coloured = find_colour(load, false);
    const bool is_8_bit = load->raster.type == LV_SAMPLE_U8;
    if (coloured == area)
        *encoding = LV_CODE_GREY;
    else if (is_8_bit && !detect_rgb_encoding(load, encoding, err))
        return false;
    if (*encoding)
        return true;
    if (!is_8_bit && find_colour(load, true) == area) {
        lv_load_context_assume(load, "its red holds the heights, since it has no green or blue (--encoding)");
        return true;
    }
    const pixel p = pixel_at(load, coloured);
    return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                   "column %zu, row %zu: (%g, %g, %g) is not grey, and the colours look like a picture and not like "
                   "coded heights; --texture drapes a picture, and --encoding grey takes its brightness as height%s",
                   coloured % (size_t)load->raster.cols, coloured / (size_t)load->raster.cols, p.r, p.g, p.b,
                   is_8_bit ? ". If they are heights, give --encoding terrain-rgb, terrarium or gsi" : "");
}

static bool convert(lv_load_context *load, lv_colour_code encoding, lv_error *err) {
    const bool is_packed = encoding >= LV_CODE_TERRAIN_RGB;
    lv_raster heights;
    if (!lv_raster_new(&heights, load->raster.cols, load->raster.rows, 1, is_packed ? LV_SAMPLE_U32 : load->raster.type,
                       err))
        return false;
    heights.white = is_packed ? heights.white : load->raster.white;
    bool ok = true;
    for (size_t sample = 0; ok && sample < lv_raster_area(&heights); sample++) {
        const pixel p = pixel_at(load, sample);
        const double mean = p.r == p.g && p.r == p.b ? p.r : (p.r + p.g + p.b) / 3;
        lv_raster_set(&heights, sample, is_packed ? packed_value(p, encoding) : encoding == LV_CODE_GREY ? mean : p.r);
        if (is_packed ? is_void_in(load, p, encoding) : p.is_void)
            ok = lv_load_context_add_void(load, sample) || lv_out_of_memory(err);
    }
    lv_raster_free(&load->raster);
    load->raster = heights;
    lv_colour_apply_scale(load, encoding);
    return ok;
}

void lv_colour_apply_scale(lv_load_context *load, lv_colour_code encoding) {
    if (encoding < LV_CODE_TERRAIN_RGB)
        return;
    load->holds_metres = load->is_web_tile = true;
    load->offset = ENCODINGS[encoding].offset;
    load->scale = ENCODINGS[encoding].scale;
    load->nodata = NAN;
}

bool lv_colour_check_packed(const lv_raster *raster, lv_colour_code encoding, lv_error *err) {
    return encoding < LV_CODE_TERRAIN_RGB || (raster->channels >= 3 && raster->type == LV_SAMPLE_U8) ||
           LV_FAIL(err, LV_ERROR_USAGE, "--encoding %s is for an image with 8 bits each of red, green and blue",
                   LV_COLOUR_CODE_NAMES[encoding]);
}

bool lv_colour_decode(lv_load_context *load, lv_error *err) {
    lv_colour_code encoding = load->options.encoding;
    const bool has_colour = load->raster.channels >= 3;
    if (!lv_colour_check_packed(&load->raster, encoding, err))
        return false;
    if (load->raster.channels == 1)
        return true;
    if (!load->is_tile && lv_raster_fix_blank_alpha(&load->raster))
        lv_warn(load->log, "%s: every sample is transparent, so transparency is ignored", load->path);
    return (encoding || !has_colour || lv_colour_detect(load, &encoding, err)) && convert(load, encoding, err);
}
