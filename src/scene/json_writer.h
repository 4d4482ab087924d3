// Formats the values of a scene file as JSON. The writer remembers its first failure, so the caller checks only at the
// end.
//
//     lv_json_writer out = {.err = err};
//     lv_json_writer_object(&out, &object);
//     if (!out.has_failed)
//         puts(out.text.items);
//     free(out.text.items);
#pragma once

#include "scene/scene.h"

typedef struct lv_json_writer {
    lv_error *err; // receives the first failure
    lv_bytes text; // NUL-terminated once anything has been written. The caller frees it
    bool has_failed;
} lv_json_writer;

void lv_json_writer_put(lv_json_writer *out, const char *format, ...) LV_PRINTF(2);

// Each of these writes `before` first, verbatim. Text must be UTF-8. A trailing NaN is left out of a list of numbers.
void lv_json_writer_text(lv_json_writer *out, const char *before, const char *text);
void lv_json_writer_numbers(lv_json_writer *out, const char *before, const double *numbers, size_t count);
void lv_json_writer_vec3(lv_json_writer *out, const char *before, lv_vec3 v);
void lv_json_writer_rect(lv_json_writer *out, const char *before, lv_rect rect);

// Writes a position: `text` if it is not NULL, or else the numbers.
void lv_json_writer_position(lv_json_writer *out, const char *before, lv_vec3 numbers, const char *text);

// Writes the value of a setting that does not have its default.
void lv_json_writer_setting(lv_json_writer *out, lv_setting setting, const lv_open_options *options);

// Writes the value of a building's "pad", which it must have.
void lv_json_writer_pad(lv_json_writer *out, const char *before, const lv_scene_object *building);

void lv_json_writer_object(lv_json_writer *out, const lv_scene_object *object);
