#include "formats/json/fields.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/json/lenient_json.h"
#include "math/vec.h"

enum { MAX_QUOTED_LENGTH = 60 }; // characters of a bad value that an error quotes

lv_fields lv_field_context_make(const char *file, lv_log log, lv_arena *arena, lv_error *err) {
    return (lv_fields){.file = file, .log = log, .arena = arena, .err = err};
}

void lv_field_context_free(lv_fields *context) {
    lv_hashmap_free(&context->warned, NULL);
}

static json_t *unless_null(json_t *value) {
    return json_is_null(value) ? NULL : value;
}

static lv_field child_named(const lv_field *object, const char *key) {
    lv_field child = {.all = object->all};
    snprintf(child.path, sizeof child.path, "%s%s%s", object->path, *object->path ? "." : "", key);
    return child;
}

lv_field lv_field_member(const lv_field *object, const char *key) {
    lv_field member = child_named(object, key);
    for (void *at = json_object_iter(object->value); at; at = json_object_iter_next(object->value, at))
        if (lv_text_equal_loosely(json_object_iter_key(at), key))
            member.value = unless_null(json_object_iter_value(at));
    return member;
}

lv_field lv_field_item(const lv_field *list, size_t index) {
    lv_field item = {.all = list->all, .value = json_array_get(list->value, index)};
    snprintf(item.path, sizeof item.path, "%s[%zu]", list->path, index);
    return item;
}

bool lv_field_fail(const lv_field *field, const char *format, ...) {
    char cause[LV_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    return LV_FAIL(field->all->err, LV_ERROR_CORRUPT, "%s%s%s", field->path, *field->path ? ": " : "", cause);
}

bool lv_field_expected(const lv_field *field, const char *what) {
    char *found = json_dumps(field->value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    lv_field_fail(field, "expected %s, not %.*s%s", what, MAX_QUOTED_LENGTH, found ? found : "that",
                  found && strlen(found) > MAX_QUOTED_LENGTH ? "..." : "");
    free(found);
    return false;
}

bool lv_field_exists(const lv_field *field) {
    return field->value || lv_field_fail(field, "is missing");
}

// Each unknown key gives one warning for each kind of object, even if every item of a long array has it.
static void warn_unknown_key(const lv_field *object, const char *key, const char *const *keys) {
    const uint64_t hash = lv_text_hash(key) + lv_text_hash(keys[0]);
    if (lv_hashmap_get(&object->all->warned, hash))
        return;
    lv_hashmap_add_key(&object->all->warned, hash); // if memory has run out, the warning is only repeated
    lv_suggestion suggestion = {.typed = key};
    for (; *keys; keys++)
        lv_suggestion_consider(&suggestion, *keys);
    const bool is_typo = lv_suggestion_is_close(&suggestion);
    lv_warn(object->all->log, "%s: %s: is not a known key, and is ignored%s%s%s", object->all->file,
            child_named(object, key).path, is_typo ? "; did you mean " : "", is_typo ? suggestion.best : "",
            is_typo ? "?" : "");
}

bool lv_field_object(const lv_field *field, const char *const *keys) {
    if (field->value && !json_is_object(field->value))
        return lv_field_expected(field, "keys in { }");
    uint64_t seen = 0;
    for (void *at = json_object_iter(field->value); at; at = json_object_iter_next(field->value, at)) {
        size_t i = 0;
        while (keys[i] && !lv_text_equal_loosely(json_object_iter_key(at), keys[i]))
            i++;
        if (!keys[i]) {
            warn_unknown_key(field, json_object_iter_key(at), keys);
        } else if (seen >> i & 1) {
            const lv_field duplicate = child_named(field, keys[i]);
            return lv_field_fail(&duplicate, "is given twice");
        }
        seen |= (uint64_t)1 << i;
    }
    return true;
}

bool lv_field_list(const lv_field *field) {
    return !field->value || json_is_array(field->value) || lv_field_expected(field, "a list in [ ]");
}

static bool read_number(const json_t *value, double *number) {
    *number = json_number_value(value);
    return json_is_number(value) || (json_is_string(value) && lv_text_number(json_string_value(value), number));
}

bool lv_field_number(const lv_field *field, double *number) {
    return !field->value ||
           ((read_number(field->value, number) || lv_field_expected(field, "a number")) &&
            (fabs(*number) <= LV_MAX_COORDINATE || lv_field_expected(field, "a number within 1e10 of zero")));
}

bool lv_field_numbers(const lv_field *field, size_t min, size_t max, const char *form, double *numbers) {
    const size_t count = json_array_size(field->value);
    if (field->value && (count < min || count > max))
        return lv_field_expected(field, form);
    for (size_t i = 0; i < count; i++) {
        const lv_field item = lv_field_item(field, i);
        if ((i < min || !json_is_null(item.value)) && !lv_field_number(&item, &numbers[i]))
            return false;
    }
    return true;
}

bool lv_field_text(const lv_field *field, const char **text) {
    if (!field->value)
        return true;
    if (!json_is_string(field->value) && !json_is_number(field->value))
        return lv_field_expected(field, "text in quotes");
    const lv_exact_text number = lv_text_exact(json_number_value(field->value));
    *text = lv_arena_strdup(field->all->arena,
                            json_is_string(field->value) ? json_string_value(field->value) : number.text);
    return *text || lv_out_of_memory(field->all->err);
}

bool lv_field_path(const lv_field *field, const char **path) {
    if (!field->value)
        return true;
    if (!json_string_length(field->value))
        return lv_field_expected(field, "a path in quotes");
    char *fixed = lv_arena_alloc(field->all->arena, json_string_length(field->value) + 1, 2);
    if (!fixed)
        return lv_out_of_memory(field->all->err);
    lv_lenient_json_fix_path(json_string_value(field->value), fixed);
    *path = fixed;
    return true;
}

bool lv_field_flag(const lv_field *field, bool *flag) {
    char text[sizeof "false" + 1];
    if (!field->value)
        return true;
    const bool is_word = lv_field_as_option(field, text, sizeof text);
    *flag = is_word && lv_text_equal_nocase(text, "true");
    return *flag || (is_word && lv_text_equal_nocase(text, "false")) || lv_field_expected(field, "true or false");
}

bool lv_field_as_option(const lv_field *field, char *text, size_t size) {
    const json_t *value = field->value;
    const char *word = json_is_boolean(value) ? json_is_true(value) ? "true" : "false" : json_string_value(value);
    snprintf(text, size, "%s", word ? word : "");
    const size_t count = json_is_array(value) ? json_array_size(value) : !word;
    for (size_t i = 0; i < count; i++) {
        double number;
        if (!read_number(json_is_array(value) ? json_array_get(value, i) : value, &number))
            return false;
        lv_text_append(text, size, i ? "," : "");
        lv_text_append(text, size, lv_text_exact(number).text);
    }
    return *text && strlen(text) + 1 < size;
}
