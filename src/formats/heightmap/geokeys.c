#include "formats/heightmap/geokeys.h"

#include <string.h>

#include "core/array.h"
#include "formats/geo/crs.h"

enum { MODEL = 1024, ANGULAR_UNIT = 2054, LINEAR_UNIT = 3076, LINEAR_UNIT_SIZE = 3077, VERTICAL_UNIT = 4099 };

// Units by EPSG code: metres in the linear ones, and degrees in the angular ones.
static const double UNITS[][2] = {{9002, LV_FOOT}, {9003, LV_SURVEY_FOOT}, {9036, 1000},       {1033, 0.01},
                                  {1025, 0.001},   {9101, 180 / LV_PI},    {9104, 1 / 3600.0}, {9105, 0.9}};

static double unit_of(int code) {
    for (size_t i = 0; i < LV_COUNT(UNITS); i++)
        if (UNITS[i][0] == code)
            return UNITS[i][1];
    return 1;
}

// Returns a GeoKey's value if `tag` is 0, or else the index of its value in that tag. Returns -1 if the key is missing.
static int find_key(const lv_tiff *tiff, unsigned key, unsigned tag) {
    const uint16_t *entries;
    const size_t count = lv_tiff_shorts(tiff, LV_TIFF_GEO_KEYS, &entries);
    for (size_t at = 4; at + 4 <= count; at += 4)
        if (entries[at] == key && entries[at + 1] == tag)
            return entries[at + 3];
    return -1;
}

static double linear_unit(const lv_tiff *tiff) {
    const double *doubles;
    const size_t count = lv_tiff_doubles(tiff, LV_TIFF_GEO_DOUBLES, &doubles);
    const int code = find_key(tiff, LINEAR_UNIT, 0), size = find_key(tiff, LINEAR_UNIT_SIZE, LV_TIFF_GEO_DOUBLES);
    if (size >= 0 && (size_t)size < count && doubles[size] > 0)
        return doubles[size];
    char citation[512];
    lv_tiff_text(tiff, LV_TIFF_GEO_TEXT, citation, sizeof citation);
    char *vertical = strstr(citation, " + ");
    if (vertical)
        *vertical = '\0';
    return code > 0                     ? unit_of(code)
           : strstr(citation, "(ftUS)") ? LV_SURVEY_FOOT
           : strstr(citation, "(ft)")   ? LV_FOOT
                                        : 1;
}

lv_geokeys lv_geokeys_read(const lv_tiff *tiff) {
    return (lv_geokeys){find_key(tiff, MODEL, 0), linear_unit(tiff), unit_of(find_key(tiff, VERTICAL_UNIT, 0)),
                        unit_of(find_key(tiff, ANGULAR_UNIT, 0))};
}
