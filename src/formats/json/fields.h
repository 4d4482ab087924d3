// Taking a scene's JSON apart. Every value knows the path of keys that leads to it, so any error can give that.
// Keys match in any letter case, and with or without underscores. null is as good as absent.
#pragma once

#include <jansson.h>

#include "core/arena.h"
#include "core/error.h"
#include "core/hashmap.h"

// Set the first four members and leave the rest zero.
typedef struct lv_fields {
    const char *file;
    lv_log log;
    lv_arena *arena; // for the strings
    lv_error *err;
    lv_hashmap warned; // the unknown keys that have had their warning
} lv_fields;

typedef struct lv_field {
    lv_fields *all;
    json_t *value;  // NULL if it is absent
    char path[128]; // such as buildings[2].position
} lv_field;

lv_field lv_field_member(const lv_field *object, const char *key);
lv_field lv_field_item(const lv_field *list, size_t index);

// These are false with the error set.
bool lv_field_fail(const lv_field *field, const char *format, ...) LV_PRINTF(2);
bool lv_field_expected(const lv_field *field, const char *what);

// The others are true of an absent field, and then leave their results alone.
bool lv_field_is_there(const lv_field *field);

// Warns of each key that is not among `keys`, which ends with NULL.
bool lv_field_object(const lv_field *field, const char *const *keys);

bool lv_field_list(const lv_field *field);

// A number may be in quotes. None may be further than LV_MAX_COORDINATE from zero.
bool lv_field_number(const lv_field *field, double *number);

// A list of `min` to `max` of them. `form` is for the message.
bool lv_field_numbers(const lv_field *field, size_t min, size_t max, const char *form, double *numbers);

bool lv_field_text(const lv_field *field, const char **text);

// The same for a path, which may not be empty.
bool lv_field_path(const lv_field *field, const char **path);

// Any plain value, or a list of numbers, as a command line would have it.
bool lv_field_as_option(const lv_field *field, char *text, size_t size);
