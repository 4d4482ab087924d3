#include "scene/options.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "formats/text/encoding.h"
#include "image/raster.h"

#define ENCODING_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:/"

static const struct {
    const char *name, *rule;
} SETTING_INFO[LV_SETTINGS] = {
    [LV_SET_CELL_SIZE] = {"cell_size", "one size or two, from 0.001 to 100000 metres"},
    [LV_SET_HEIGHT_RANGE] = {"height_range", "two heights within 10000000 metres of zero"},
    [LV_SET_HEIGHT_SCALE] = {"height_scale", "a number"},
    [LV_SET_HEIGHT_OFFSET] = {"height_offset", "a height within 10000000 metres of zero"},
    [LV_SET_DIAGONALS] = {"diagonals", "one of game, sw-ne, se-nw and alternate"},
    [LV_SET_CRS] = {"crs", "a code such as EPSG:25832, a PROJ string or WKT, in under 1024 bytes"},
    [LV_SET_NODATA] = {"nodata", "a number"},
    [LV_SET_ENCODING] = {"encoding", "one of grey, terrain-rgb, terrarium and gsi"},
    [LV_SET_RAW_SIZE] = {"raw_size", "columns and rows, each from 2 to 65536"},
    [LV_SET_RAW_TYPE] = {"raw_type", "one of u8, u16le, u16be, i16le, i16be, f32le and f32be"},
    [LV_SET_FLIP_Y] = {"flip_y", "true or false"},
    [LV_SET_POPULATE] = {"populate", "a whole number from 0 up as the seed, or true"},
    [LV_SET_VILLAGES] = {"villages", "a whole number from 1 to 64"},
    [LV_SET_NO_HOUSES] = {"no_houses", "true or false"},
    [LV_SET_WATER_LEVEL] = {"water_level", "a height within 10000000 metres of zero, or none"},
    [LV_SET_NO_HIGHRES] = {"no_highres", "true or false"},
    [LV_SET_SHOW_HIDDEN] = {"show_hidden", "true or false"},
    [LV_SET_TEXT_ENCODING] = {"text_encoding", "an encoding that `iconv -l` lists, such as windows-1252"},
};

const char *lv_setting_name(lv_setting setting) {
    return SETTING_INFO[setting].name;
}

const char *lv_setting_rule(lv_setting setting) {
    return SETTING_INFO[setting].rule;
}

static bool read_flag(const char *text, bool *value) {
    *value = !*text || lv_text_equal_nocase(text, "true");
    return *value || lv_text_equal_nocase(text, "false");
}

// Returns the index of the name that matches, or zero if none does.
static int read_name(const char *text, const char *const *names, int count) {
    for (int i = 1; i < count; i++)
        if (lv_text_equal_loosely(text, names[i]))
            return i;
    return 0;
}

static bool is_integer_in(double number, double min, double max) {
    return number == floor(number) && number >= min && number <= max;
}

bool lv_setting_parse(lv_setting setting, const char *text, lv_open_options *options) {
    lv_heightmap_options *map = &options->heightmap;
    double n[2] = {0};
    const int count = lv_text_numbers(text, n, 2);
    switch (setting) {
    case LV_SET_CELL_SIZE:
        map->cell_size = (lv_vec2){n[0], n[count == 2]};
        return count && lv_heightmap_allows_cell(map->cell_size);
    case LV_SET_HEIGHT_RANGE:
        map->height_range[0] = n[0];
        map->height_range[1] = n[1];
        return map->has_height_range = count == 2 && lv_max(fabs(n[0]), fabs(n[1])) <= LV_MAX_HEIGHT;
    case LV_SET_HEIGHT_SCALE:
        map->height_scale = n[0];
        return map->has_height_scale = count == 1;
    case LV_SET_HEIGHT_OFFSET:
        options->height_offset = n[0];
        return options->has_height_offset = count == 1 && fabs(n[0]) <= LV_MAX_HEIGHT;
    case LV_SET_DIAGONALS:
        return map->has_diagonals = lv_diagonal_rule_parse(text, &map->diagonals);
    case LV_SET_CRS:
        return *text && snprintf(map->crs, sizeof map->crs, "%s", text) < (int)sizeof map->crs;
    case LV_SET_NODATA:
        map->nodata = n[0];
        return map->has_nodata = count == 1;
    case LV_SET_ENCODING:
        map->encoding = lv_text_equal_nocase(text, "gray")
                            ? LV_CODE_GREY
                            : (lv_colour_code)read_name(text, LV_COLOUR_CODE_NAMES, LV_COLOUR_CODES);
        return map->encoding;
    case LV_SET_RAW_SIZE:
        return lv_text_size(text, 2, LV_RASTER_MAX_SIDE, &map->raw_cols, &map->raw_rows);
    case LV_SET_RAW_TYPE:
        map->raw_type = (lv_raw_type)read_name(text, LV_RAW_TYPE_NAMES, LV_RAW_TYPES);
        return map->raw_type;
    case LV_SET_FLIP_Y:
        return read_flag(text, &map->flip_y);
    case LV_SET_POPULATE:
        options->populate = count == 1 && is_integer_in(n[0], 0, LV_MAX_POPULATE_SEED);
        options->populate_seed = options->populate ? (uint64_t)n[0] : LV_DEFAULT_POPULATE_SEED;
        return options->populate || read_flag(text, &options->populate);
    case LV_SET_VILLAGES:
        options->villages = count == 1 && is_integer_in(n[0], 1, LV_MAX_VILLAGES) ? (int)n[0] : 0;
        return options->villages;
    case LV_SET_NO_HOUSES:
        return read_flag(text, &options->no_houses);
    case LV_SET_WATER_LEVEL:
        options->water_level = count ? n[0] : NAN;
        return options->has_water_level =
                   (count == 1 && fabs(n[0]) <= LV_MAX_HEIGHT) || lv_text_equal_nocase(text, "none");
    case LV_SET_TEXT_ENCODING:
        snprintf(map->text_encoding, sizeof map->text_encoding, "%s", text);
        return !text[strspn(text, ENCODING_CHARACTERS)] && lv_encoding_is_known(map->text_encoding);
    case LV_SET_SHOW_HIDDEN:
        return read_flag(text, &options->show_hidden);
    default:
        return read_flag(text, &options->no_highres);
    }
}

static bool write_numbers(bool is_set, const double *numbers, int count, char text[LV_SETTING_SIZE]) {
    *text = '\0';
    for (int i = 0; i < count; i++) {
        lv_text_append(text, LV_SETTING_SIZE, i ? ", " : "");
        lv_text_append(text, LV_SETTING_SIZE, lv_text_exact(numbers[i]).text);
    }
    return is_set;
}

static bool write_word(bool is_set, const char *word, char text[LV_SETTING_SIZE]) {
    snprintf(text, LV_SETTING_SIZE, "%s", is_set ? word : "");
    return is_set;
}

bool lv_setting_format(lv_setting setting, const lv_open_options *options, char text[LV_SETTING_SIZE]) {
    const lv_heightmap_options *map = &options->heightmap;
    const lv_vec2 cell = map->cell_size;
    switch (setting) {
    case LV_SET_CELL_SIZE:
        return write_numbers(cell.x != 0, (double[]){cell.x, cell.y}, cell.x == cell.y ? 1 : 2, text);
    case LV_SET_HEIGHT_RANGE:
        return write_numbers(map->has_height_range, map->height_range, 2, text);
    case LV_SET_HEIGHT_SCALE:
        return write_numbers(map->has_height_scale, &map->height_scale, 1, text);
    case LV_SET_HEIGHT_OFFSET:
        return write_numbers(options->has_height_offset, &options->height_offset, 1, text);
    case LV_SET_DIAGONALS:
        return write_word(map->has_diagonals, lv_diagonal_rule_name(map->diagonals), text);
    case LV_SET_CRS:
        return write_word(*map->crs, map->crs, text);
    case LV_SET_NODATA:
        return write_numbers(map->has_nodata, &map->nodata, 1, text);
    case LV_SET_ENCODING:
        return write_word(map->encoding, LV_COLOUR_CODE_NAMES[map->encoding], text);
    case LV_SET_RAW_SIZE:
        return write_numbers(map->raw_cols, (double[]){map->raw_cols, map->raw_rows}, 2, text);
    case LV_SET_RAW_TYPE:
        return write_word(map->raw_type, LV_RAW_TYPE_NAMES[map->raw_type], text);
    case LV_SET_FLIP_Y:
        return write_word(map->flip_y, "true", text);
    case LV_SET_POPULATE:
        return write_numbers(options->populate, &(double){(double)options->populate_seed}, 1, text);
    case LV_SET_VILLAGES:
        return write_numbers(options->villages, &(double){options->villages}, 1, text);
    case LV_SET_NO_HOUSES:
        return write_word(options->no_houses, "true", text);
    case LV_SET_WATER_LEVEL:
        return isnan(options->water_level) ? write_word(options->has_water_level, "none", text)
                                           : write_numbers(options->has_water_level, &options->water_level, 1, text);
    case LV_SET_TEXT_ENCODING:
        return write_word(*map->text_encoding, map->text_encoding, text);
    case LV_SET_SHOW_HIDDEN:
        return write_word(options->show_hidden, "true", text);
    default:
        return write_word(options->no_highres, "true", text);
    }
}

void lv_settings_override(lv_open_options *options, const lv_open_options *others) {
    char text[LV_SETTING_SIZE];
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (lv_setting_format(setting, others, text))
            lv_setting_parse(setting, text, options);
    if (others->texture)
        options->texture = others->texture;
}

lv_setting_changes lv_settings_changes(const lv_open_options *from, const lv_open_options *to) {
    static const lv_setting changeable[] = {
        LV_SET_CELL_SIZE, LV_SET_HEIGHT_RANGE, LV_SET_HEIGHT_SCALE, LV_SET_HEIGHT_OFFSET, LV_SET_DIAGONALS,
        LV_SET_CRS,       LV_SET_POPULATE,     LV_SET_VILLAGES,     LV_SET_NO_HOUSES,     LV_SET_WATER_LEVEL};
    lv_setting_changes changes = {0};
    for (size_t i = 0; i < LV_COUNT(changeable); i++) {
        char old_text[LV_SETTING_SIZE], *text = changes.texts[changeable[i]];
        if (!lv_setting_format(changeable[i], from, old_text))
            *old_text = '\0';
        if (!lv_setting_format(changeable[i], to, text))
            *text = '\0';
        changes.which |= strcmp(old_text, text) != 0 ? 1U << changeable[i] : 0;
    }
    return changes;
}

static bool is_same_path(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 || lv_path_same_file(a, b) : a == b;
}

unsigned lv_setting_changes_differences(const lv_setting_changes *a, const lv_setting_changes *b, unsigned which) {
    unsigned differences = 0;
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        differences |= strcmp(a->texts[setting], b->texts[setting]) != 0 ? 1U << setting : 0;
    if (which & LV_TEXTURE_CHANGE && !is_same_path(a->texture, b->texture))
        differences |= LV_TEXTURE_CHANGE;
    bool has_same_features = which & LV_FEATURES_CHANGE && a->feature_count == b->feature_count;
    for (size_t i = 0; has_same_features && i < a->feature_count; i++)
        has_same_features = is_same_path(a->features[i].path, b->features[i].path);
    return (differences | (has_same_features ? 0 : LV_FEATURES_CHANGE)) & which;
}

void lv_setting_changes_copy(lv_setting_changes *to, const lv_setting_changes *from, unsigned which) {
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (which >> setting & 1)
            memcpy(to->texts[setting], from->texts[setting], LV_SETTING_SIZE);
    if (which & LV_TEXTURE_CHANGE)
        to->texture = from->texture;
    if (which & LV_FEATURES_CHANGE) {
        to->features = from->features;
        to->feature_count = from->feature_count;
    }
    to->which |= which;
}

bool lv_setting_changes_are_same(const lv_setting_changes *a, const lv_setting_changes *b) {
    return a->which == b->which && !lv_setting_changes_differences(a, b, a->which);
}

void lv_settings_reset(lv_open_options *options, unsigned which) {
    if (which >> LV_SET_CELL_SIZE & 1)
        options->heightmap.cell_size = (lv_vec2){0};
    if (which >> LV_SET_DIAGONALS & 1) {
        options->heightmap.has_diagonals = false;
        options->heightmap.diagonals = LV_DIAGONALS_GAME;
    }
    if (which >> LV_SET_CRS & 1)
        *options->heightmap.crs = '\0';
    if (which >> LV_SET_VILLAGES & 1)
        options->villages = 0;
    if (which & LV_TEXTURE_CHANGE)
        options->texture = NULL;
    if (which & LV_FEATURES_CHANGE)
        options->features = NULL;
    options->populate &= !(which >> LV_SET_POPULATE & 1);
    options->no_houses &= !(which >> LV_SET_NO_HOUSES & 1);
    options->heightmap.has_height_range &= !(which >> LV_SET_HEIGHT_RANGE & 1);
    options->heightmap.has_height_scale &= !(which >> LV_SET_HEIGHT_SCALE & 1);
    options->has_height_offset &= !(which >> LV_SET_HEIGHT_OFFSET & 1);
    options->has_water_level &= !(which >> LV_SET_WATER_LEVEL & 1);
}

void lv_settings_apply(lv_open_options *options, const lv_setting_changes *changes) {
    lv_settings_reset(options, changes->which);
    for (lv_setting setting = 0; setting < LV_SETTINGS; setting++)
        if (changes->which >> setting & 1 && *changes->texts[setting])
            lv_setting_parse(setting, changes->texts[setting], options);
}
