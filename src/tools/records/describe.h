// The pieces from which the trees of fields.h are made. It is private to that header's files. Each function returns
// NULL when memory ran out, which json_pack passes on.
#pragma once

#include "tools/records/fields.h"

typedef struct lv_describer {
    uint32_t id;       // of the record
    lv_hashmap *links; // or NULL
} lv_describer;

typedef json_t *lv_item_describer(const lv_describer *d, const void *item);

// The shortest decimal that is the same float.
json_t *lv_describe_number(double value);
json_t *lv_describe_numbers(const double *values, size_t count);
json_t *lv_describe_vec3(lv_vec3 v);
json_t *lv_describe_quat(lv_quat q);
json_t *lv_describe_sphere(lv_sphere sphere);
json_t *lv_describe_colour(lv_rgba colour);

// Flags or a command, which is no record's id.
json_t *lv_describe_hex(uint32_t value);

json_t *lv_describe_id(const lv_describer *d, uint32_t id);
json_t *lv_describe_ids(const lv_describer *d, const uint32_t *ids, size_t count);

// A record of the same landblock, by the low half of its id.
json_t *lv_describe_room(const lv_describer *d, uint16_t number);

json_t *lv_describe_list(const lv_describer *d, const void *items, size_t count, size_t item_size,
                         lv_item_describer *describe);
#define LV_DESCRIBE_LIST(d, items, count, describe) lv_describe_list(d, items, count, sizeof *(items), describe)

// Returns `array` with the item added. On failure it frees both, so calls can be chained.
json_t *lv_describe_append(json_t *array, json_t *item);

// Each returns NULL for a type that is not its own.
json_t *lv_describe_world_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record);
json_t *lv_describe_model_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record);
json_t *lv_describe_motion_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record);
