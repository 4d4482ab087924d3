#include "tools/records/describe.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

json_t *lv_describe_number(double value) {
    if (!(fabs(value) <= FLT_MAX))
        return json_null();
    if (fabs(value) < 1e9 && value == floor(value))
        return json_integer((json_int_t)value);
    char text[32];
    for (int digits = FLT_DIG;; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == (float)value || digits == FLT_DECIMAL_DIG)
            return json_real(strtod(text, NULL));
    }
}

json_t *lv_describe_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *lv_describe_numbers(const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = lv_describe_append(array, lv_describe_number(values[i]));
    return array;
}

json_t *lv_describe_vec3(lv_vec3 v) {
    return lv_describe_numbers((double[]){v.x, v.y, v.z}, 3);
}

json_t *lv_describe_quat(lv_quat q) {
    return lv_describe_numbers((double[]){q.w, q.x, q.y, q.z}, 4);
}

json_t *lv_describe_sphere(lv_sphere sphere) {
    return json_pack("{so so}", "centre", lv_describe_vec3(sphere.centre), "radius", lv_describe_number(sphere.radius));
}

json_t *lv_describe_colour(lv_rgba colour) {
    return json_sprintf("#%02X%02X%02X%02X", colour.r, colour.g, colour.b, colour.a);
}

json_t *lv_describe_hex(uint32_t value) {
    return json_sprintf("0x%08X", value);
}

static json_t *describe_key(const lv_describer *d, lv_dat_key key) {
    if (!key.id)
        return json_null();
    json_t *value = lv_describe_hex(key.id);
    if (!value || !d->links ||
        lv_hashmap_put(d->links, (uintptr_t)value, (void *)(uintptr_t)(1U + key.is_in_cell_file)))
        return value;
    json_decref(value);
    return NULL;
}

lv_dat_key lv_record_fields_link(const lv_record_fields *fields, const json_t *value) {
    const uintptr_t file = (uintptr_t)lv_hashmap_get(&fields->links, (uintptr_t)value);
    lv_dat_key key = {0, file > 1};
    if (file)
        lv_dat_id_parse(json_string_value(value), &key.id);
    return key;
}

json_t *lv_describe_id(const lv_describer *d, uint32_t id) {
    return describe_key(d, (lv_dat_key){id});
}

json_t *lv_describe_ids(const lv_describer *d, const uint32_t *ids, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = lv_describe_append(array, lv_describe_id(d, ids[i]));
    return array;
}

json_t *lv_describe_room(const lv_describer *d, uint16_t number) {
    return number == LV_DAT_OUTDOORS ? json_string("outdoors") : describe_key(d, lv_dat_room_key(d->id, number));
}

json_t *lv_describe_list(const lv_describer *d, const void *items, size_t count, size_t item_size,
                         lv_item_describer *describe) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = lv_describe_append(array, describe(d, (const char *)items + i * item_size));
    return array;
}
