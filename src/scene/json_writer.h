// How a scene file spells its values. The first failure is remembered, so a writer checks once, at the end.
#pragma once

#include "scene/scene.h"

// Set `err` and leave the rest zero. The caller frees the text, which a NUL follows once there is any.
typedef struct lv_phrase {
    lv_error *err;
    lv_bytes text;
    bool has_failed;
} lv_phrase;

void lv_phrase_put(lv_phrase *out, const char *format, ...) LV_PRINTF(2);

// Each of these puts `before` first, as it is. Text must be UTF-8, and a last number that is NaN is left out.
void lv_phrase_text(lv_phrase *out, const char *before, const char *text);
void lv_phrase_numbers(lv_phrase *out, const char *before, const double *numbers, size_t count);
void lv_phrase_vec3(lv_phrase *out, const char *before, lv_vec3 v);
void lv_phrase_rect(lv_phrase *out, const char *before, lv_rect rect);

// A position: `text` if there is any, and else the numbers.
void lv_phrase_position(lv_phrase *out, const char *before, lv_vec3 numbers, const char *text);

// The value of one that does not have its default.
void lv_phrase_setting(lv_phrase *out, lv_setting setting, const lv_open_options *options);

void lv_phrase_thing(lv_phrase *out, const lv_scene_thing *thing);
