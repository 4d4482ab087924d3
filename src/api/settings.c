#include "api/settings.h"

#include <stdio.h>

#include "core/text.h"

// `text` is NULL if the option was not given.
static bool set_text(lv_setting setting, const char *text, lv_open_options *options, lv_error *err) {
    return !text || lv_setting_parse(setting, text, options) ||
           LV_FAIL(err, LV_ERROR_USAGE, "options: %s is %s, and must be %s", lv_setting_name(setting), text,
                   lv_setting_rule(setting));
}

static bool set_number(lv_setting setting, bool is_given, double number, lv_open_options *options, lv_error *err) {
    return !is_given || set_text(setting, lv_text_exact(number).text, options, err);
}

static bool set_pair(lv_setting setting, double first, double second, lv_open_options *options, lv_error *err) {
    char text[LV_SETTING_SIZE];
    snprintf(text, sizeof text, "%s,%s", lv_text_exact(first).text, lv_text_exact(second).text);
    return (first == 0 && second == 0) || set_text(setting, text, options, err);
}

bool lv_public_settings(const landview_options *given, lv_open_options *options, lv_error *err) {
    return set_pair(LV_SET_CELL_SIZE, given->cell_size[0], given->cell_size[1], options, err) &&
           set_pair(LV_SET_HEIGHT_RANGE, given->height_range[0], given->height_range[1], options, err) &&
           set_pair(LV_SET_RAW_SIZE, given->raw_size[0], given->raw_size[1], options, err) &&
           set_number(LV_SET_HEIGHT_SCALE, given->height_scale != 0, given->height_scale, options, err) &&
           set_number(LV_SET_NODATA, given->has_nodata, given->nodata, options, err) &&
           set_number(LV_SET_WATER_LEVEL, given->has_water_level, given->water_level, options, err) &&
           set_text(LV_SET_FLIP_Y, given->flip_y ? "true" : NULL, options, err) &&
           set_text(LV_SET_POPULATE, given->populate ? "true" : NULL, options, err) &&
           set_text(LV_SET_RAW_TYPE, given->raw_type, options, err) &&
           set_text(LV_SET_ENCODING, given->encoding, options, err) &&
           set_text(LV_SET_TEXT_ENCODING, given->text_encoding, options, err);
}
