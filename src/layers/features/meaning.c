#include "layers/features/meaning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

// Metres.
#define LANE_WIDTH 3.2
#define MAX_LINE_WIDTH 200.0
#define WAYPOINT_RANGE 2000.0

// ---- Values

bool lv_tag_is_any(const char *text, const char *words) {
    for (const char *word = words; text && *word; word += *word == ' ') {
        const char *c = text;
        while (*c && *c != ' ' && lv_ascii_lower(*c) == *word)
            c++, word++;
        if (!*c && c > text && (!*word || *word == ' '))
            return true;
        word += strcspn(word, " ");
    }
    return false;
}

// Reads a number with a point or a comma, and skips the spaces after it. NaN if there is none.
static double read_number(const char **text) {
    char digits[40];
    const size_t length = strspn(*text, "+-0123456789.,eE");
    double number = NAN;
    snprintf(digits, sizeof digits, "%.*s", (int)lv_min((double)length, sizeof digits - 1), *text);
    if (strchr(digits, ','))
        *strchr(digits, ',') = '.';
    *text += length + strspn(*text + length, " ");
    return lv_text_number(digits, &number) ? number : NAN;
}

double lv_tag_length(const char *text) {
    if (!text)
        return NAN;
    text += strspn(text, " ~");
    const double number = read_number(&text);
    if (*text == '\'') {
        text += 1 + strspn(text + 1, " ");
        return LV_FOOT * (number + (*text && *text != ';' ? read_number(&text) / 12 : 0));
    }
    char unit[8];
    snprintf(unit, sizeof unit, "%.*s", (int)lv_min((double)strcspn(text, "; ."), sizeof unit - 1), text);
    return !*unit || lv_tag_is_any(unit, "m metre metres meter meters") ? number
           : lv_tag_is_any(unit, "ft foot feet")                        ? number * LV_FOOT
           : lv_tag_is_any(unit, "cm")                                  ? number / 100
           : lv_tag_is_any(unit, "km")                                  ? number * 1000
                                                                        : NAN;
}

bool lv_tag_colour(const char *text, uint32_t *colour) {
    static const struct {
        const char *name;
        uint32_t colour;
    } names[] = {{"white", 0xFFFFFF},       {"black", 0x000000},     {"grey", 0x808080},      {"gray", 0x808080},
                 {"lightgrey", 0xD3D3D3},   {"lightgray", 0xD3D3D3}, {"darkgrey", 0x606060},  {"darkgray", 0x606060},
                 {"dimgray", 0x696969},     {"slategray", 0x708090}, {"silver", 0xC0C0C0},    {"red", 0xE02010},
                 {"darkred", 0x8B0000},     {"maroon", 0x800000},    {"firebrick", 0xB22222}, {"salmon", 0xFA8072},
                 {"pink", 0xFFC0CB},        {"orange", 0xFFA500},    {"brown", 0x8B4A28},     {"lightbrown", 0xB88A5E},
                 {"darkbrown", 0x54321E},   {"sienna", 0xA0522D},    {"tan", 0xD2B48C},       {"beige", 0xF0E4C4},
                 {"cream", 0xFFF8D6},       {"ivory", 0xFFFFF0},     {"wheat", 0xF5DEB3},     {"yellow", 0xFFE840},
                 {"lightyellow", 0xFFFAC8}, {"gold", 0xFFD700},      {"green", 0x208030},     {"lightgreen", 0x90EE90},
                 {"darkgreen", 0x006400},   {"olive", 0x808000},     {"teal", 0x008080},      {"blue", 0x2040E0},
                 {"lightblue", 0xADD8E6},   {"navy", 0x000080},      {"purple", 0x800080}};
    for (size_t i = 0; text && i < LV_COUNT(names); i++) {
        if (lv_text_equal_loosely(text, names[i].name)) {
            *colour = names[i].colour;
            return true;
        }
    }
    const char *hex = text ? text + (*text == '#') : "";
    const size_t digits = strspn(hex, "0123456789abcdefABCDEF");
    if (hex[digits] || (digits != 3 && digits != 6))
        return false;
    const uint32_t value = (uint32_t)strtoul(hex, NULL, 16);
    *colour = digits == 6 ? value : 0x11 * ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF));
    return true;
}

// ---- Roles

// The first row that matches counts. Geofabrik's Shapefiles have the same values under the one key `fclass`.
// clang-format off
static const struct marking_rule {
    const char *key, *values;
    lv_marking_type type;
    double width;
} MARKINGS[] = {
    {"highway",  "motorway trunk",                                      LV_MARK_MAIN_ROAD, 9},
    {"highway",  "primary",                                             LV_MARK_MAIN_ROAD, 7.5},
    {"highway",  "secondary tertiary",                                  LV_MARK_ROAD,      6.5},
    {"highway",  "motorway_link trunk_link primary_link secondary_link tertiary_link raceway busway",
                                                                        LV_MARK_LANE,      5},
    {"highway",  "residential living_street road",                      LV_MARK_STREET,    5},
    {"highway",  "unclassified",                                        LV_MARK_LANE,      4.5},
    {"highway",  "service",                                             LV_MARK_LANE,      3.2},
    {"highway",  "pedestrian",                                          LV_MARK_FOOTWAY,   5},
    {"highway",  "footway steps cycleway",                              LV_MARK_FOOTWAY,   1.8},
    {"highway",  "track track_grade1 track_grade2 track_grade3 track_grade4 track_grade5",
                                                                        LV_MARK_TRACK,     2.8},
    {"highway",  "path bridleway",                                      LV_MARK_PATH,      1.1},
    {"railway",  "rail light_rail narrow_gauge funicular",              LV_MARK_RAILWAY,   3.6},
    {"aeroway",  "runway",                                              LV_MARK_LANE,      40},
    {"aeroway",  "taxiway",                                             LV_MARK_LANE,      15},
    {"waterway", "river canal",                                         LV_MARK_RIVER,     8},
    {"waterway", "stream",                                              LV_MARK_STREAM,    2},
    {"waterway", "ditch drain",                                         LV_MARK_STREAM,    1},
    {"natural",  "tree",                                                LV_MARK_TREES,     0},
    {"natural",  "water",                                               LV_MARK_LAKE,      0},
    {"waterway", "riverbank dock",                                      LV_MARK_LAKE,      0},
    {"landuse",  "reservoir basin",                                     LV_MARK_LAKE,      0},
    {"leisure",  "swimming_pool",                                       LV_MARK_LAKE,      0},
    {"natural",  "wood",                                                LV_MARK_WOOD,      0},
    {"landuse",  "forest",                                              LV_MARK_WOOD,      0},
    {"natural",  "scrub heath",                                         LV_MARK_SCRUB,     0},
    {"landuse",  "orchard vineyard plant_nursery",                      LV_MARK_ORCHARD,   0},
    {"landuse",  "farmland farm allotments",                            LV_MARK_FIELD,     0},
    {"landuse",  "meadow grass village_green recreation_ground",        LV_MARK_MEADOW,    0},
    {"natural",  "grassland",                                           LV_MARK_MEADOW,    0},
    {"leisure",  "golf_course",                                         LV_MARK_MEADOW,    0},
    {"leisure",  "park garden",                                         LV_MARK_PARK,      0},
    {"landuse",  "cemetery",                                            LV_MARK_PARK,      0},
    {"leisure",  "pitch",                                               LV_MARK_PITCH,     0},
    {"natural",  "wetland",                                             LV_MARK_WETLAND,   0},
    {"natural",  "bare_rock rock scree",                                LV_MARK_ROCK,      0},
    {"landuse",  "quarry",                                              LV_MARK_ROCK,      0},
    {"natural",  "sand beach",                                          LV_MARK_SAND,      0},
    {"natural",  "glacier",                                             LV_MARK_ICE,       0},
    {"amenity",  "parking",                                             LV_MARK_PAVED,     0},
    {"highway",  "pedestrian footway service",                          LV_MARK_PAVED,     0},
    {"aeroway",  "apron",                                               LV_MARK_PAVED,     0},
    {"landuse",  "residential farmyard",                                LV_MARK_SETTLED,   0},
    {"landuse",  "industrial commercial retail railway construction",   LV_MARK_WORKS,     0},
};

static const struct {
    const char *key, *values;
    double range;
} PLACES[] = {
    {"place",   "city national_capital",                                   60000},
    {"place",   "town",                                                    25000},
    {"natural", "peak volcano",                                            9000},
    {"place",   "village",                                                 10000},
    {"place",   "suburb borough",                                          5000},
    {"place",   "hamlet",                                                  4000},
    {"place",   "quarter neighbourhood isolated_dwelling farm locality",   1500},
};
// clang-format on

static const char *value_of(lv_tags tags, const char *key) {
    const char *value = lv_tag_or(tags, key, NULL);
    return value ? value : lv_tag_or(tags, "fclass", NULL);
}

static bool is_set(lv_tags tags, const char *key) {
    return !lv_tag_is_any(lv_tag_or(tags, key, "no"), "no false f 0");
}

bool lv_file_tags_buildings(const lv_feature_file *file) {
    bool is_tagged = file->is_osm;
    for (size_t i = 0; !is_tagged && i < file->features.count; i++)
        is_tagged = value_of(file->features.items[i].tags, "building") != NULL;
    return is_tagged;
}

static lv_feature_type geometry_of(lv_marking_type type) {
    return lv_marking_is_area(type) ? LV_FEATURE_AREA : type == LV_MARK_TREES ? LV_FEATURE_POINTS : LV_FEATURE_LINES;
}

static const struct marking_rule *find_rule(const lv_feature *feature) {
    for (const struct marking_rule *rule = MARKINGS; *feature->tags && rule < MARKINGS + LV_COUNT(MARKINGS); rule++)
        if (geometry_of(rule->type) == feature->type && lv_tag_is_any(value_of(feature->tags, rule->key), rule->values))
            return rule;
    return NULL;
}

static double width_of(lv_tags tags, const struct marking_rule *rule) {
    const double width = lv_tag_length(lv_tag_or(tags, "width", NULL)),
                 lanes = lv_tag_length(lv_tag_or(tags, "lanes", NULL));
    return rule->width == 0                          ? 0
           : width >= 0.3 && width <= MAX_LINE_WIDTH ? width
           : lanes >= 1 && lanes <= 12               ? lanes * LANE_WIDTH + 0.6
                                                     : rule->width;
}

static lv_leaves leaves_of(lv_tags tags) {
    const char *type = lv_tag_or(tags, "leaf_type", lv_tag_or(tags, "wood", NULL));
    return lv_tag_is_any(type, "broadleaved deciduous")     ? LV_LEAVES_BROAD
           : lv_tag_is_any(type, "needleleaved coniferous") ? LV_LEAVES_NEEDLE
           : lv_tag_is_any(type, "mixed")                   ? LV_LEAVES_MIXED
                                                            : LV_LEAVES_UNKNOWN;
}

static bool is_underground(lv_tags tags) {
    return (is_set(tags, "tunnel") && !lv_tag_is_any(lv_tag_or(tags, "tunnel", NULL), "building_passage")) ||
           lv_tag_is_any(lv_tag_or(tags, "location", lv_tag_or(tags, "parking", NULL)), "underground");
}

// A cadastre may give each footprint the use of its land, so only a cover that no building could be counts against it.
static bool is_plain_cover(lv_tags tags, const struct marking_rule *rule) {
    return rule && rule->type > LV_MARK_WORKS && rule->type != LV_MARK_PAVED && !lv_tag_or(tags, "height", NULL);
}

lv_feature_role lv_feature_role_of(const lv_feature_file *file, const lv_feature *feature, bool tags_buildings,
                                   lv_marking *marking) {
    const lv_tags tags = feature->tags;
    const bool has_area = feature->type >= LV_FEATURE_AREA, may_be_building = feature->type != LV_FEATURE_POINTS;
    if (feature->type >= LV_FEATURE_SOLID || (may_be_building && is_set(tags, "building")) ||
        (has_area && lv_tag_is_any(lv_tag_or(tags, "fclass", NULL), "building")))
        return LV_ROLE_BUILDING;
    if (has_area && is_set(tags, "building:part"))
        return LV_ROLE_PART;
    const struct marking_rule *rule = find_rule(feature);
    if (has_area && !tags_buildings && !is_plain_cover(tags, rule))
        return LV_ROLE_BUILDING;
    const bool is_trace = feature->type == LV_FEATURE_LINES && !file->has_osm_data;
    *marking = rule ? (lv_marking){rule->type, leaves_of(tags), .width = width_of(tags, rule)}
                    : (lv_marking){LV_MARK_TRACE, .width = 1};
    return (rule ? !is_underground(tags) : is_trace) ? LV_ROLE_MARKING : LV_ROLE_NONE;
}

double lv_place_range_of(const lv_feature_file *file, const lv_feature *feature) {
    const bool is_point = feature->type == LV_FEATURE_POINTS;
    if ((!is_point && feature->type != LV_FEATURE_AREA) || !lv_tag_or(feature->tags, "name", NULL))
        return 0;
    for (size_t i = 0; i < LV_COUNT(PLACES); i++)
        if (lv_tag_is_any(value_of(feature->tags, PLACES[i].key), PLACES[i].values))
            return PLACES[i].range;
    return is_point && file->has_waypoints ? WAYPOINT_RANGE : 0;
}
