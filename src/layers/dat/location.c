#include "layers/dat/location.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/dat/ids.h"
#include "terrain/sampler.h"

// Metres in one unit of map coordinates.
#define MAP_UNIT 240.0

enum { ORIGIN_CELL = 1019, MAP_CELLS = LV_DAT_MAP_SIDE * LV_BLOCK_SIDE }; // 0.0 on the map is the middle of that cell

#define MAP_SIZE (MAP_CELLS * LV_STANDARD_CELL) // metres

static const lv_rect WHOLE_MAP = {{0, 0}, {MAP_SIZE, MAP_SIZE}};

#define DIGITS "0123456789"
#define SPACES " \t\r\n\xC2\xA0" // with the UTF-8 bytes of the no-break space that web pages use
#define BRACKETS "[]()"

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static const char *skip(const char *text, const char *set) {
    return text + strspn(text, set);
}

// Reads `length` characters as a number whose decimal mark may be a comma.
static bool read_number(const char *text, size_t length, double *value) {
    char copy[48];
    if (!length || length >= sizeof copy)
        return false;
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    return lv_text_number(copy, value);
}

// Reads a coordinate such as "42.1N" into `map`. A zero needs no letter, and sets neither axis. Returns the text after
// it, or NULL.
static const char *read_coordinate(const char *text, const char *decimal_marks, lv_vec2 *map) {
    const char *end = skip(text, DIGITS);
    if (is_one_of(*end, decimal_marks) && is_one_of(end[1], DIGITS))
        end = skip(end + 1, DIGITS);
    double value;
    if (!read_number(text, (size_t)(end - text), &value))
        return NULL;
    const char *letter = skip(end, SPACES);
    if (!is_one_of(*letter, "NnSsEeWw"))
        return value == 0 ? end : NULL;
    double *axis = is_one_of(*letter, "NnSs") ? &map->y : &map->x;
    if (!isnan(*axis))
        return NULL;
    *axis = is_one_of(*letter, "NnEe") ? value : -value;
    return letter + 1;
}

static bool read_map_coordinates(const char *text, const char *decimal_marks, lv_location *location) {
    lv_vec2 map = {NAN, NAN};
    text = read_coordinate(skip(text, SPACES BRACKETS), decimal_marks, &map);
    text = text ? read_coordinate(skip(text, SPACES ",;/"), decimal_marks, &map) : NULL;
    if (!text || *skip(text, SPACES BRACKETS ".") || (isnan(map.x) && isnan(map.y)))
        return false;
    const double zero = (ORIGIN_CELL + 0.5) * LV_STANDARD_CELL;
    location->form = LV_MAP_COORDINATES;
    location->position.x = zero + (isnan(map.x) ? 0 : map.x) * MAP_UNIT;
    location->position.y = zero + (isnan(map.y) ? 0 : map.y) * MAP_UNIT;
    return true;
}

static bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '.';
}

// A numeric id that is a whole word.
typedef struct id_word {
    uint32_t value;
    size_t digits; // 0 if the text begins with no such word
    bool has_prefix;
    const char *end;
} id_word;

// Reads up to eight hexadecimal digits, with or without 0x.
static id_word read_hex(const char *text) {
    const bool has_prefix = text[0] == '0' && is_one_of(text[1], "xX");
    const char *start = text + (has_prefix ? 2 : 0), *end = skip(start, DIGITS "abcdefABCDEF");
    if (end == start || end - start > 8 || is_word_character(*end))
        return (id_word){0};
    return (id_word){.value = (uint32_t)strtoul(start, NULL, 16),
                     .digits = (size_t)(end - start),
                     .has_prefix = has_prefix,
                     .end = end};
}

// Some tools drop leading zeros. A short id is accepted only with 0x, because it is otherwise ambiguous.
static bool is_cell_id(id_word word) {
    return word.digits == 8 || (word.has_prefix && word.digits > 4);
}

// Reads up to seven numbers, and returns how many. With `decimal_commas`, a comma between digits is a decimal mark.
static int read_numbers(const char *text, bool decimal_commas, double numbers[7]) {
    int count = 0;
    for (; count < 7; count++) {
        text = skip(text, SPACES BRACKETS ",");
        const char *end = skip(text, DIGITS "+-.eE");
        if (decimal_commas && *end == ',' && is_one_of(end[1], DIGITS))
            end = skip(end + 1, DIGITS "+-eE");
        if (decimal_commas && *end == ',' && is_one_of(end[1], DIGITS))
            break;
        const bool ends_sentence = end > text && end[-1] == '.';
        if (is_word_character(*end) || !read_number(text, (size_t)(end - text) - ends_sentence, &numbers[count]))
            break;
        text = end;
    }
    return count;
}

static bool check_landblock(uint32_t id, lv_error *err) {
    return (lv_dat_id_bx(id) < LV_DAT_MAP_SIDE && lv_dat_id_by(id) < LV_DAT_MAP_SIDE) ||
           LV_FAIL(err, LV_ERROR_USAGE, "there is no landblock %04X: each half runs from 00 to FE", id >> 16);
}

static lv_vec3 in_world(uint32_t id, lv_vec3 local) {
    return lv_vec3_add(local, (lv_vec3){lv_dat_id_bx(id) * LV_STANDARD_BLOCK, lv_dat_id_by(id) * LV_STANDARD_BLOCK, 0});
}

// A heuristic. A landblock could have 65,000 rooms, but is assumed to have under 4,000.
static bool is_likely_cell(uint32_t id) {
    const uint32_t low = id & UINT16_MAX;
    return id > UINT16_MAX && low && (low <= LV_DAT_LAST_OUTDOOR_CELL || (low >= LV_DAT_FIRST_ROOM && low < 0x1000));
}

// Server databases store cell ids in decimal. Eight digits could be either, and are read as hexadecimal if that gives a
// likely cell.
static id_word read_decimal_id(const char *text) {
    const char *end = skip(text, DIGITS);
    const unsigned long long value = strtoull(text, NULL, 10);
    const id_word hex = read_hex(text);
    if (end == text || *text == '0' || is_word_character(*end) || value > UINT32_MAX ||
        (end - text <= 8 && !is_likely_cell((uint32_t)value)) || (hex.digits == 8 && is_likely_cell(hex.value)))
        return (id_word){0};
    return (id_word){.value = (uint32_t)value, .digits = (size_t)(end - text), .end = end};
}

static id_word read_hex_id(const char *text) {
    const id_word hex = read_hex(text);
    return is_cell_id(hex) && !read_decimal_id(text).digits ? hex : (id_word){0};
}

// The low word of an outdoor id is often wrong in published lists, so only the landblock and the coordinates are used.
static bool read_loc_line(const char *text, id_word (*read_id)(const char *), lv_location *location, lv_error *err) {
    uint32_t incomplete_id = 0;
    for (const char *at = text; *at; at++) {
        const id_word id = at == text || !is_word_character(at[-1]) ? read_id(at) : (id_word){0};
        if (!id.digits)
            continue;
        double n[7];
        int count = read_numbers(skip(id.end, ":"), true, n);
        if (count < 3)
            count = read_numbers(skip(id.end, ":"), false, n);
        if (count >= 3) {
            *location = (lv_location){.form = LV_LOC_LINE,
                                      .position = in_world(id.value, (lv_vec3){n[0], n[1], n[2]}),
                                      .rotation = count == 7 ? lv_quat_normalise((lv_quat){n[3], n[4], n[5], n[6]})
                                                             : LV_NO_ROTATION,
                                      .room = lv_dat_room_of(id.value)};
            return check_landblock(id.value, err);
        }
        incomplete_id = count ? id.value : incomplete_id;
    }
    return !incomplete_id ||
           LV_FAIL(err, LV_ERROR_USAGE, "a /loc line needs x, y and z after its cell, 0x%08X", incomplete_id);
}

static bool parse_id(id_word word, lv_location *location, lv_error *err) {
    const uint32_t id = word.digits == 4 ? word.value << 16 : word.value;
    const int low = (int)(id & 0xFFFF), cx = (low - 1) / LV_BLOCK_SIDE, cy = (low - 1) % LV_BLOCK_SIDE;
    location->form = LV_CELL_ID;
    if (lv_dat_id_is_room(id)) {
        location->room = id;
    } else if (low == 0 || low > LV_DAT_LAST_ROOM) {
        location->form = LV_LANDBLOCK_ID;
        location->position = in_world(id, (lv_vec3){LV_STANDARD_BLOCK / 2, LV_STANDARD_BLOCK / 2, NAN});
    } else if (low <= LV_DAT_LAST_OUTDOOR_CELL) {
        location->position = in_world(id, (lv_vec3){(cx + 0.5) * LV_STANDARD_CELL, (cy + 0.5) * LV_STANDARD_CELL, NAN});
    } else {
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "there is no cell 0x%08X: outdoor ones end at 0040, and rooms begin at 0100", id);
    }
    return check_landblock(id, err);
}

static bool parse(const char *text, lv_location *location, lv_error *err) {
    *location = (lv_location){.position = {NAN, NAN, NAN}, .rotation = LV_NO_ROTATION};
    const id_word word = read_hex(skip(text, SPACES));
    if ((word.digits == 4 || is_cell_id(word)) && !*skip(word.end, SPACES))
        return parse_id(word, location, err);
    if (!read_map_coordinates(text, ".", location) && !read_map_coordinates(text, ",", location))
        return read_loc_line(text, read_hex_id, location, err) &&
               (location->form || read_loc_line(text, read_decimal_id, location, err));
    // The game rounds the outermost cells to 101.9 and 102.0.
    return lv_rect_contains(lv_rect_grow(WHOLE_MAP, LV_STANDARD_CELL), lv_vec3_xy(location->position)) ||
           LV_FAIL(err, LV_ERROR_USAGE, "'%s' is off the map, which ends at 102.0 each way", text);
}

static bool cell_under(lv_vec2 point, int *gx, int *gy) {
    if (!lv_rect_contains(WHOLE_MAP, point))
        return false;
    *gx = lv_clamp_int((int)(point.x / LV_STANDARD_CELL), 0, MAP_CELLS - 1);
    *gy = lv_clamp_int((int)(point.y / LV_STANDARD_CELL), 0, MAP_CELLS - 1);
    return true;
}

static lv_location_text map_coordinates(lv_vec2 point) {
    lv_location_text out = {""};
    int gx, gy;
    if (!cell_under(point, &gx, &gy))
        return out;
    const int north = gy - ORIGIN_CELL, east = gx - ORIGIN_CELL; // tenths
    snprintf(out.text, sizeof out.text, "%d.%d%.*s, %d.%d%.*s", abs(north) / 10, abs(north) % 10, north != 0,
             north > 0 ? "N" : "S", abs(east) / 10, abs(east) % 10, east != 0, east > 0 ? "E" : "W");
    return out;
}

static lv_location_text loc_line(lv_transform transform, uint32_t room) {
    lv_location_text out = {""};
    int gx = 0, gy = 0;
    if (isnan(transform.origin.z) || (!room && !cell_under(lv_vec3_xy(transform.origin), &gx, &gy)))
        return out;
    const uint32_t id =
        room ? room
             : lv_dat_outdoor_cell_id(gx / LV_BLOCK_SIDE, gy / LV_BLOCK_SIDE, gx % LV_BLOCK_SIDE, gy % LV_BLOCK_SIDE);
    const lv_vec3 p = lv_vec3_sub(transform.origin, in_world(id, (lv_vec3){0}));
    const lv_quat q = transform.rotation;
    // Adding zero turns -0 into 0.
    snprintf(out.text, sizeof out.text, "0x%08X [%.6f %.6f %.6f] %.6f %.6f %.6f %.6f", id, p.x, p.y, p.z + 0.0,
             q.w + 0.0, q.x + 0.0, q.y + 0.0, q.z + 0.0);
    return out;
}

static lv_location_text block_id(lv_block block) {
    lv_location_text out;
    snprintf(out.text, sizeof out.text, "%02X%02X", (unsigned)block.bx, (unsigned)block.by);
    return out;
}

static lv_location_text cell_id(lv_block block, int cell, uint32_t room) {
    lv_location_text out;
    snprintf(out.text, sizeof out.text, "0x%08X",
             room ? room : lv_dat_outdoor_cell_id(block.bx, block.by, cell % LV_BLOCK_SIDE, cell / LV_BLOCK_SIDE));
    return out;
}

const lv_notation LV_DAT_NOTATION = {
    .forms = "X,Y, map coordinates, a landblock, a cell or a /loc line",
    .examples = "A name; 42.1N, 33.6E; A9B4; a /loc line; or X,Y",
    .parse = parse,
    .map_coordinates = map_coordinates,
    .loc_line = loc_line,
    .block_id = block_id,
    .cell_id = cell_id,
};

// ---- Towns

// Where a traveller arrives, from the list of locations of ACViewer (github.com/ACEmulator/ACViewer).
// Holtburg, the best known, is first, so that the camera starts there.
static const struct {
    const char *name;
    uint16_t landblock;
    lv_vec2 local;
    double heading;
} TOWNS[LV_TOWN_COUNT] = {
    {"Holtburg", 0xA9B4, {84, 7.1}, 9},
    {"Al-Arqas", 0x8F58, {183.851, 60.183}, 90},
    {"Al-Jalima", 0x8588, {120.359, 95.47}, 0},
    {"Arwic", 0xC6A9, {46.805, 4.219}, 0},
    {"Ayan Baqur", 0x1133, {88.1, 166.2}, 0},
    {"Baishi", 0xCE41, {12.6, 152.8}, 246},
    {"Cragstone", 0xBB9F, {169.358, 168.251}, 109},
    {"Eastham", 0xCE94, {151.053, 112.61}, 319},
    {"Fort Tethana", 0x2681, {77.7, 108.1}, 243},
    {"Glenden Wood", 0xA0A4, {96.302, 119.847}, 90},
    {"Hebian-to", 0xE64E, {138.304, 161.905}, 45},
    {"Lytelthorpe", 0xC080, {11.723, 155.56}, 227},
    {"Mayoi", 0xE632, {107.417, 10.763}, 260},
    {"Nanto", 0xE63E, {96.96, 37.722}, 180},
    {"Plateau Village", 0x49B7, {100.1, 20.8}, 252},
    {"Qalaba'r", 0x9722, {168.354, 24.618}, 315},
    {"Rithwic", 0xC98C, {113.666, 190.259}, 270},
    {"Samsur", 0x977B, {25.811, 73.853}, 43},
    {"Sanamar", 0x33D9, {59.1, 100.3}, 180},
    {"Shoushi", 0xDA55, {84.8, 99}, 0},
    {"Stonehold", 0x64D5, {30, 50}, 65},
    {"Uziz", 0xA260, {182.919, 87.934}, 223},
    {"Yanshi", 0xB46F, {75.2, 124.1}, 0},
    {"Yaraq", 0x7D64, {31.9, 104.6}, 110},
    {"Zaikhal", 0x8090, {64.863, 55.687}, 317},
};

size_t lv_dat_find_towns(const lv_heightfield *heightfield, lv_place places[LV_TOWN_COUNT]) {
    size_t count = 0;
    for (size_t i = 0; i < LV_TOWN_COUNT; i++) {
        const lv_vec2 block = {TOWNS[i].landblock >> 8, TOWNS[i].landblock & 0xFF};
        const lv_vec2 p = lv_vec2_add(lv_vec2_scale(block, LV_STANDARD_BLOCK), TOWNS[i].local);
        lv_ground ground;
        if (lv_sample_heightfield(heightfield, p, &ground)) {
            places[count].position = (lv_vec3){p.x, p.y, ground.z};
            places[count].heading = TOWNS[i].heading;
            snprintf(places[count++].name, LV_PLACE_NAME_SIZE, "%s", TOWNS[i].name);
        }
    }
    return count;
}
