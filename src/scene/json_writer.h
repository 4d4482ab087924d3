// How a scene file spells its values. The first failure is remembered, so a writer checks once, at the end.
#pragma once

#include "scene/scene.h"

// Set `err` and leave the rest zero. The caller frees the text, which a NUL follows once there is any.
typedef struct lv_json_writer {
    lv_error *err; // receives the first failure
    lv_bytes text; // NUL-terminated once anything has been written. The caller frees it

    bool has_failed;
} lv_json_writer;

void lv_json_writer_put(lv_json_writer *out, const char *format, ...) LV_PRINTF(2);

// Each of these puts `before` first, as it is. Text must be UTF-8, and a last number that is NaN is left out.
void lv_json_writer_text(lv_json_writer *out, const char *before, const char *text);
void lv_json_writer_numbers(lv_json_writer *out, const char *before, const double *numbers, size_t count);
void lv_json_writer_vec3(lv_json_writer *out, const char *before, lv_vec3 v);
void lv_json_writer_rect(lv_json_writer *out, const char *before, lv_rect rect);

// A position: `text` if there is any, and else the numbers.
void lv_json_writer_position(lv_json_writer *out, const char *before, lv_vec3 numbers, const char *text);

// The value of one that does not have its default.
void lv_json_writer_setting(lv_json_writer *out, lv_setting setting, const lv_open_options *options);

void lv_json_writer_object(lv_json_writer *out, const lv_scene_object *object);
