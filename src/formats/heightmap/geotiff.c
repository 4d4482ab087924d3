#include "formats/heightmap/readers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/image/tiff.h"

enum { RADIAN = 9101, ARC_SECOND = 9104, GRAD = 9105 }; // EPSG codes

// Metres.
#define FOOT 0.3048
#define SURVEY_FOOT (1200.0 / 3937)

// Linear units, by EPSG code and by the names that GDAL and its users write.
static const struct {
    double metres;
    unsigned code;
    const char *names[6];
} UNITS[] = {
    {1, LV_GEO_METRE, {"m", "metre", "meter", "metres", "meters"}},
    {FOOT, 9002, {"ft", "foot", "feet", "international foot"}},
    {SURVEY_FOOT, 9003, {"ftUS", "us-ft", "foot_us", "US survey foot", "US survey feet"}},
    {1000, 9036, {"km", "kilometre", "kilometer"}},
    {0.1, 0, {"dm", "decimetre", "decimeter"}},
    {0.01, 1033, {"cm", "centimetre", "centimeter"}},
    {0.001, 1025, {"mm", "millimetre", "millimeter"}},
};

// Looks a unit up by code or by name. Returns 0 if it is unknown.
static double metres_per_unit(unsigned code, const char *name) {
    for (size_t i = 0; i < LV_COUNT(UNITS); i++)
        for (const char *const *spelling = UNITS[i].names; *spelling; spelling++)
            if ((code && code == UNITS[i].code) || lv_text_equal_loosely(name, *spelling))
                return UNITS[i].metres;
    return 0;
}

// Returns a GeoKey's value if `tag` is 0, or else the index of its value in that tag. Returns -1 if the key is missing.
static int find_key(const lv_tiff *tiff, unsigned key, unsigned tag) {
    const uint16_t *entries;
    const size_t count = lv_tiff_shorts(tiff, LV_GEO_TAG_KEYS, &entries);
    for (size_t at = 4; at + 4 <= count; at += 4)
        if (entries[at] == key && entries[at + 1] == tag)
            return entries[at + 3];
    return -1;
}

// GeoTIFF 1.1 omits a unit that the EPSG code implies. GDAL then writes a citation such as "NAD83 / Texas Central
// (ftUS) + NAVD88 height (ftUS)". Returns the cited foot in metres, or 0 if none is cited.
static double cited_feet(const lv_tiff *tiff, bool vertical) {
    char text[512];
    lv_tiff_text(tiff, LV_GEO_TAG_KEY_TEXT, text, sizeof text);
    char *plus = strstr(text, " + ");
    if (plus)
        *plus = '\0';
    const char *part = !vertical ? text : plus ? plus + 1 : "";
    return strstr(part, "(ftUS)") ? SURVEY_FOOT : strstr(part, "(ft)") ? FOOT : 0;
}

// Returns the horizontal unit in metres, or 0 if it is missing or unknown.
static double linear_unit(const lv_tiff *tiff) {
    const double *doubles;
    const size_t count = lv_tiff_doubles(tiff, LV_GEO_TAG_KEY_DOUBLES, &doubles);
    const int code = find_key(tiff, LV_GEO_KEY_LINEAR_UNIT, 0),
              size = find_key(tiff, LV_GEO_KEY_LINEAR_UNIT_SIZE, LV_GEO_TAG_KEY_DOUBLES);
    if (size >= 0 && (size_t)size < count)
        return doubles[size];
    return code > 0 ? metres_per_unit((unsigned)code, "") : cited_feet(tiff, false);
}

// Finds an item of GDAL's metadata for the first band: <Item name="SCALE" sample="0" role="scale">0.1</Item>
static bool find_metadata_item(const char *xml, const char *role, char *value, size_t size) {
    char attribute[32];
    snprintf(attribute, sizeof attribute, "role=\"%s\"", role);
    for (const char *item = strstr(xml, "<Item"); item; item = strstr(item + 1, "<Item")) {
        char tag[256];
        const size_t length = strcspn(item, ">");
        snprintf(tag, sizeof tag, "%.*s", (int)length, item);
        if (item[length] && strstr(tag, attribute) && strstr(tag, "sample=\"0\"")) {
            snprintf(value, size, "%.*s", (int)strcspn(item + length + 1, "<"), item + length + 1);
            return true;
        }
    }
    return false;
}

// Maps a pixel's column and row to CRS coordinates: origin + column * right + row * down.
typedef struct geotransform {
    lv_vec2 origin, right, down;
} geotransform;

static bool read_geotransform(const lv_tiff *tiff, geotransform *g) {
    const double *m, *scale, *tie;
    if (lv_tiff_doubles(tiff, LV_GEO_TAG_PIXEL_SCALE, &scale) >= 2 && scale[0] != 0 && scale[1] != 0) {
        // A negative scale should mean south up, but the programs that write one mean north up, and GDAL reads it so.
        *g = (geotransform){.right = {scale[0], 0}, .down = {0, -fabs(scale[1])}};
        if (lv_tiff_doubles(tiff, LV_GEO_TAG_TIE_POINTS, &tie) >= 6)
            g->origin = (lv_vec2){tie[3] - tie[0] * g->right.x, tie[4] - tie[1] * g->down.y};
        return true;
    }
    if (lv_tiff_doubles(tiff, LV_GEO_TAG_TRANSFORMATION, &m) < 16)
        return false;
    *g = (geotransform){{m[3], m[7]}, {m[0], m[4]}, {m[1], m[5]}};
    return true;
}

static bool runs_west(geotransform g) {
    return g.right.x < 0;
}

static bool runs_north(geotransform g) {
    const bool is_mirrored = g.right.x * g.down.y > g.right.y * g.down.x;
    return is_mirrored != runs_west(g);
}

// Puts north at the top and west on the left.
static void flip_to_north_up(geotransform g, lv_raster *raster) {
    lv_raster_flip(raster, runs_west(g), runs_north(g));
}

static void apply_geotransform(const lv_tiff *tiff, geotransform g, lv_load_context *load) {
    if (fabs(g.right.y) > 1e-6 * fabs(g.right.x))
        lv_warn(load->log, "%s: its grid is rotated from north, and is shown along its own rows and columns",
                load->path);

    const double half = find_key(tiff, LV_GEO_KEY_RASTER_TYPE, 0) == LV_GEO_PIXEL_IS_POINT ? 0.5 : 0;
    const lv_vec2 centre = lv_vec2_add(g.origin, lv_vec2_add(lv_vec2_scale(g.right, load->raster.cols / 2.0 - half),
                                                             lv_vec2_scale(g.down, load->raster.rows / 2.0 - half)));
    const lv_vec2 cell = {lv_vec2_length(g.right), lv_vec2_length(g.down)};
    const int model = find_key(tiff, LV_GEO_KEY_MODEL, 0), angle = find_key(tiff, LV_GEO_KEY_ANGULAR_UNIT, 0);
    if (model == LV_GEO_GEOGRAPHIC ||
        (model != LV_GEO_PROJECTED && lv_looks_like_degrees(cell, (lv_rect){g.origin, centre}))) {
        const double degrees = angle == RADIAN       ? lv_degrees(1)
                               : angle == GRAD       ? 0.9
                               : angle == ARC_SECOND ? 1 / 3600.0
                                                     : 1;
        lv_load_context_set_degrees(load, lv_vec2_scale(cell, degrees), centre.y * degrees);
        return;
    }
    const double unit = linear_unit(tiff);
    load->cell = lv_vec2_scale(cell, unit > 0 ? unit : 1);
    if (!(unit > 0) && load->options.cell_size.x == 0)
        lv_load_context_assume(load, "its cells are in metres (--cell-size)");
}

// Returns the vertical unit in metres, or 0 if the file does not give one.
static double vertical_unit(const lv_tiff *tiff, const char *metadata, const lv_load_context *load) {
    char name[64] = "";
    const int code = find_key(tiff, LV_GEO_KEY_VERTICAL_UNIT, 0),
              system = find_key(tiff, LV_GEO_KEY_VERTICAL_SYSTEM, 0);
    const bool is_named = find_metadata_item(metadata, "unittype", name, sizeof name) && *name;
    const double unit = is_named ? metres_per_unit(0, name) : code > 0 ? metres_per_unit((unsigned)code, "") : 0;
    if (unit > 0)
        return unit;
    if (is_named && !load->options.has_height_scale)
        lv_warn(load->log, "%s: its heights are in '%s', which is taken as metres (--height-scale)", load->path, name);
    // The EPSG vertical CRSs in feet: heights above NGVD29, NAVD88 and mean sea level.
    if (system == 5702 || system == 6360 || system == 8052 || system == 8228 || system == 8050)
        return system == 8228 || system == 8050 ? FOOT : SURVEY_FOOT;
    return cited_feet(tiff, true) > 0 ? cited_feet(tiff, true) : system > 0;
}

static bool read_metadata_number(const char *metadata, const char *role, double *number, lv_error *err) {
    char text[64];
    return !find_metadata_item(metadata, role, text, sizeof text) || lv_text_number(text, number) ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "its %s is '%s', which is not a number", role, text);
}

static bool apply_height_scale(const lv_tiff *tiff, const char *metadata, lv_load_context *load, lv_error *err) {
    const double *scale, *tie;
    // As in GDAL, the z scale counts only if there is a vertical CRS. Without one, writers leave junk in it.
    if (find_key(tiff, LV_GEO_KEY_VERTICAL_SYSTEM, 0) > 0 &&
        lv_tiff_doubles(tiff, LV_GEO_TAG_PIXEL_SCALE, &scale) >= 3 && scale[2] != 0 &&
        lv_tiff_doubles(tiff, LV_GEO_TAG_TIE_POINTS, &tie) >= 6) {
        load->scale = scale[2];
        load->offset = tie[5] - tie[2] * scale[2];
    }
    if (!read_metadata_number(metadata, "scale", &load->scale, err) ||
        !read_metadata_number(metadata, "offset", &load->offset, err))
        return false;
    const double unit = vertical_unit(tiff, metadata, load), horizontal_unit = linear_unit(tiff);
    if (unit == 0 && fabs(horizontal_unit - FOOT) < 1e-3 && !load->options.has_height_scale)
        lv_warn(load->log,
                "%s: its cells are in feet, and it does not say what its heights are in; they are taken as metres, "
                "and --height-scale 0.3048 makes them feet",
                load->path);
    load->scale *= unit > 0 ? unit : 1;
    load->offset *= unit > 0 ? unit : 1;
    load->has_unit = unit > 0;
    load->holds_metres |= unit > 0 || load->scale != 1 || load->offset != 0;
    return true;
}

static bool apply_mask(lv_tiff *tiff, geotransform g, lv_load_context *load, lv_error *err) {
    lv_raster mask = {0};
    bool ok =
        !lv_tiff_find_mask(tiff) || lv_tiff_read_samples(tiff, (lv_tiff_options){.keep_raw_values = true}, &mask, err);
    if (ok && mask.cols == load->raster.cols && mask.rows == load->raster.rows) {
        flip_to_north_up(g, &mask);
        for (size_t i = 0; ok && i < lv_raster_area(&mask); i++)
            ok = lv_raster_get(&mask, i * (size_t)mask.channels) != 0 || lv_load_context_add_void(load, i) ||
                 lv_out_of_memory(err);
    }
    lv_raster_free(&mask);
    return ok;
}

// A CRS with more keys than fit is dropped entirely. The vertical CRS is kept only if the heights have not been
// rescaled.
static void copy_geo_keys(const lv_tiff *tiff, bool with_vertical, lv_georeference *to) {
    const uint16_t *entries;
    const double *doubles;
    const size_t count = lv_tiff_shorts(tiff, LV_GEO_TAG_KEYS, &entries);
    const size_t double_count = lv_tiff_doubles(tiff, LV_GEO_TAG_KEY_DOUBLES, &doubles);
    if (count / 4 > LV_GEO_MAX_KEYS || double_count > LV_GEO_MAX_KEYS)
        return;
    for (size_t at = 4; at + 4 <= count; at += 4)
        if (entries[at + 1] != LV_GEO_TAG_KEYS && (with_vertical || entries[at] < LV_GEO_KEY_VERTICAL_SYSTEM))
            to->keys[to->key_count++] = (lv_geo_key){entries[at], entries[at + 1], entries[at + 2], entries[at + 3]};
    for (; to->double_count < double_count; to->double_count++)
        to->doubles[to->double_count] = doubles[to->double_count];
    lv_tiff_text(tiff, LV_GEO_TAG_KEY_TEXT, to->text, sizeof to->text);
}

// Stores the georeference of the raster as flip_to_north_up has left it.
static void copy_georeference(const lv_tiff *tiff, geotransform g, lv_load_context *load) {
    const int is_point = find_key(tiff, LV_GEO_KEY_RASTER_TYPE, 0) == LV_GEO_PIXEL_IS_POINT;
    lv_georeference *to = &load->georeference;
    *to = (lv_georeference){g.origin, g.right, g.down};
    lv_georeference_shift(to, runs_west(g) ? load->raster.cols - is_point : 0,
                          runs_north(g) ? load->raster.rows - is_point : 0);
    to->right = lv_vec2_scale(g.right, runs_west(g) ? -1 : 1);
    to->down = lv_vec2_scale(g.down, runs_north(g) ? -1 : 1);
    copy_geo_keys(tiff, load->scale == 1 && !load->options.has_height_scale, to);
}

static bool read_all(lv_tiff *tiff, lv_load_context *load, lv_error *err) {
    enum { LONGEST_METADATA = 1 << 20 };
    char nodata[64];
    geotransform g = {0};
    const bool has_geotransform = read_geotransform(tiff, &g);
    lv_tiff_text(tiff, LV_GEO_TAG_GDAL_NODATA, nodata, sizeof nodata);
    if (!lv_text_number(nodata, &load->nodata))
        load->nodata = NAN;
    load->holds_metres = has_geotransform || find_key(tiff, LV_GEO_KEY_MODEL, 0) > 0;
    if (!lv_tiff_read_samples(tiff, (lv_tiff_options){load->holds_metres, *nodata ? load->nodata : 0}, &load->raster,
                              err))
        return false;
    flip_to_north_up(g, &load->raster);
    if (has_geotransform)
        apply_geotransform(tiff, g, load);
    char *metadata = malloc(LONGEST_METADATA);
    if (!metadata)
        return lv_out_of_memory(err);
    lv_tiff_text(tiff, LV_GEO_TAG_GDAL_METADATA, metadata, LONGEST_METADATA);
    const bool ok = apply_height_scale(tiff, metadata, load, err) && apply_mask(tiff, g, load, err);
    free(metadata);
    if (has_geotransform)
        copy_georeference(tiff, g, load);
    return ok;
}

bool lv_geotiff_read(const lv_file *file, lv_load_context *load, lv_error *err) {
    lv_tiff *tiff = lv_tiff_open(file, err);
    const bool ok = tiff && read_all(tiff, load, err);
    lv_tiff_close(tiff);
    return ok;
}
