// Reading typed values out of parsed JSON, with errors that say where the value is. Each field carries its path, as in
// "buildings[2].position: expected [X, Y]".
//
//     lv_fields context = lv_field_context_make("scene.json", log, &arena, err);
//     const lv_field root = {&context, json}, level = lv_field_member(&root, "water_level");
//     double water_level = 0;
//     const bool ok = lv_field_object(&root, (const char *[]){"water_level", NULL}) &&
//                     lv_field_number(&level, &water_level);
//     lv_field_context_free(&context);
//
// Keys match in any letter case, and with or without underscores. A null member counts as absent.
#pragma once

#include <jansson.h>

#include "core/arena.h"
#include "core/error.h"
#include "core/hashmap.h"

// What all the fields of one document share.
typedef struct lv_fields {
    const char *file;
    lv_log log;
    lv_arena *arena; // for the strings that are returned
    lv_error *err;
    lv_hashmap warned; // hashes of the unknown keys that have been reported
} lv_fields;

// `file` and `log` are for warnings. Every argument must outlive the context.
lv_fields lv_field_context_make(const char *file, lv_log log, lv_arena *arena, lv_error *err);
void lv_field_context_free(lv_fields *context);

typedef struct lv_field {
    lv_fields *all;
    json_t *value;  // NULL if it is absent
    char path[128]; // such as buildings[2].position
} lv_field;

lv_field lv_field_member(const lv_field *object, const char *key);
lv_field lv_field_item(const lv_field *list, size_t index);

// These set the error, with the field's path, and return false.
bool lv_field_fail(const lv_field *field, const char *format, ...) LV_PRINTF(2);
bool lv_field_expected(const lv_field *field, const char *what);

// Fails if the field is absent.
bool lv_field_exists(const lv_field *field);

// ---- Typed values. An absent field is no error, and leaves the result unchanged.

// Checks that the field is an object, and warns of each key that is not in `keys`, which ends with NULL.
bool lv_field_object(const lv_field *field, const char *const *keys);

// Checks that the field is an array.
bool lv_field_list(const lv_field *field);

// Reads a number, which may be in quotes. Fails if it is further than LV_MAX_COORDINATE from zero.
bool lv_field_number(const lv_field *field, double *number);

// Reads true or false, which may be in quotes.
bool lv_field_flag(const lv_field *field, bool *flag);

// Reads an array of `min` to `max` numbers. `form` describes it in the error message.
bool lv_field_numbers(const lv_field *field, size_t min, size_t max, const char *form, double *numbers);

// Reads a string, or a number as text, into the context's arena.
bool lv_field_text(const lv_field *field, const char **text);

// Reads a path into the context's arena, and restores its backslashes. Fails if it is empty.
bool lv_field_path(const lv_field *field, const char **path);

// Formats a scalar or an array of numbers as the value of a command-line option. Returns false, without setting the
// error, if the field is absent, is anything else, or does not fit.
bool lv_field_as_option(const lv_field *field, char *text, size_t size);
