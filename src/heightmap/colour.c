#include "heightmap/colour.h"

#define GREY_TOLERANCE (2 / 255.0) // of white, by which red, green and blue may differ; editors leave such noise

// Metres: a little beyond the deepest trench and the highest peak.
#define LOWEST_ON_EARTH (-11500.0)
#define HIGHEST_ON_EARTH 9000.0

enum { STRAYS_ONE_IN = 1000 }; // samples may be unearthly: published tiles have a few wild ones

// Metres are offset + scale * (65536 red + 256 green + blue).
static const struct {
    double offset, scale;
} CODES[LV_COLOUR_CODES] = {[LV_CODE_TERRAIN_RGB] = {-10000, 0.1}, [LV_CODE_TERRARIUM] = {-32768, 1 / 256.0}};

typedef struct pixel {
    double r, g, b;
    bool is_void;
} pixel;

static inline pixel pixel_at(const lv_reading *reading, size_t sample) {
    const lv_raster *raster = &reading->raster;
    const size_t channels = (size_t)raster->channels, at = sample * channels, green = channels >= 3;
    pixel p = {lv_raster_get(raster, at), lv_raster_get(raster, at + green), lv_raster_get(raster, at + 2 * green)};
    const bool is_marked = p.r == reading->marker || (reading->options->has_nodata && p.r == reading->options->nodata);
    p.is_void = (lv_raster_has_alpha(raster) && lv_raster_get(raster, at + channels - 1) == 0) ||
                (is_marked && p.g == p.r && p.b == p.r);
    return p;
}

static double code_of(pixel p) {
    return 65536 * p.r + 256 * p.g + p.b;
}

// The first sample that is not grey, or else the area. With `only_red`, the first that has any green or blue.
static size_t find_colour(const lv_reading *r, bool only_red) {
    const size_t area = lv_raster_area(&r->raster);
    const double tolerance = GREY_TOLERANCE * r->raster.white * (1 + 1e-9);
    for (size_t sample = 0; sample < area; sample++) {
        const pixel p = pixel_at(r, sample);
        const double spread = lv_max(p.r, lv_max(p.g, p.b)) - lv_min(p.r, lv_min(p.g, p.b));
        if (!p.is_void && (only_red ? p.g != 0 || p.b != 0 : spread > tolerance))
            return sample;
    }
    return area;
}

static bool is_earthly(const lv_reading *r, lv_colour_code code) {
    size_t known = 0, strays = 0;
    for (size_t sample = 0; sample < lv_raster_area(&r->raster); sample++) {
        const pixel p = pixel_at(r, sample);
        const double z = CODES[code].offset + CODES[code].scale * code_of(p);
        if (!p.is_void && code_of(p) != 0) {
            known++;
            strays += z < LOWEST_ON_EARTH || z > HIGHEST_ON_EARTH;
        }
    }
    return strays <= known / STRAYS_ONE_IN;
}

// Leaves LV_CODE_FROM_FILE for an image whose red alone holds the heights, as game engines save float ones.
static bool choose_code(lv_reading *r, lv_colour_code *code, lv_error *err) {
    const size_t area = lv_raster_area(&r->raster), coloured = find_colour(r, false);
    *code = LV_CODE_GREY;
    if (coloured == area)
        return true;
    const bool is_bytes = r->raster.type == LV_SAMPLE_U8;
    for (*code = LV_CODE_TERRAIN_RGB; is_bytes && *code < LV_COLOUR_CODES; ++*code) {
        if (is_earthly(r, *code)) {
            lv_reading_assume(r, "its colours are %s (--encoding)", LV_COLOUR_CODE_NAMES[*code]);
            return true;
        }
    }
    *code = LV_CODE_FROM_FILE;
    if (!is_bytes && find_colour(r, true) == area) {
        lv_reading_assume(r, "its red holds the heights, since it has no green or blue (--encoding)");
        return true;
    }
    const pixel p = pixel_at(r, coloured);
    return LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                   "column %zu, row %zu: (%g, %g, %g) is not grey, and the colours make no earthly heights as "
                   "Terrain-RGB or Terrarium; give --encoding grey, terrain-rgb or terrarium",
                   coloured % (size_t)r->raster.cols, coloured / (size_t)r->raster.cols, p.r, p.g, p.b);
}

static bool convert(lv_reading *r, lv_colour_code code, lv_error *err) {
    const bool is_coded = code >= LV_CODE_TERRAIN_RGB;
    lv_raster heights;
    if (!lv_raster_new(&heights, r->raster.cols, r->raster.rows, 1, is_coded ? LV_SAMPLE_U32 : r->raster.type, err))
        return false;
    heights.white = is_coded ? heights.white : r->raster.white;
    bool ok = true;
    for (size_t sample = 0; ok && sample < lv_raster_area(&heights); sample++) {
        const pixel p = pixel_at(r, sample);
        const double mean = p.r == p.g && p.r == p.b ? p.r : (p.r + p.g + p.b) / 3;
        lv_raster_set(&heights, sample, is_coded ? code_of(p) : code == LV_CODE_GREY ? mean : p.r);
        if (p.is_void || (is_coded && code_of(p) == 0))
            ok = lv_reading_add_void(r, sample) || lv_out_of_memory(err);
    }
    lv_raster_free(&r->raster);
    r->raster = heights;
    if (is_coded) {
        r->holds_metres = true;
        r->offset = CODES[code].offset;
        r->scale = CODES[code].scale;
        r->marker = NAN;
    }
    return ok;
}

bool lv_colour_decode(lv_reading *r, lv_error *err) {
    lv_colour_code code = r->options->encoding;
    const bool has_colour = r->raster.channels >= 3;
    if (code >= LV_CODE_TERRAIN_RGB && (!has_colour || r->raster.type != LV_SAMPLE_U8))
        return LV_FAIL(err, LV_ERROR_USAGE, "--encoding %s is for an image with 8 bits each of red, green and blue",
                       LV_COLOUR_CODE_NAMES[code]);
    if (r->raster.channels == 1)
        return true;
    if (lv_raster_mend_blank_alpha(&r->raster))
        lv_warn(r->log, "%s: every sample is transparent, so transparency is ignored", r->path);
    return (code || !has_colour || choose_code(r, &code, err)) && convert(r, code, err);
}
