// A record's fields as a JSON tree. `dat show` prints it, `dat diff` compares two, and the browser lays it out.
//
//     lv_record_fields fields;
//     if (lv_record_fields_read(&files, (lv_dat_key){0x02000108}, &fields, &err))
//         printf("%zu parts\n", json_array_size(json_object_get(fields.tree, "parts")));
//     lv_record_fields_free(&fields);
//
// Only the fields that landview parses are there. An id is a string such as "0x01000123", or null for none. A vector is
// an array of numbers, and a rotation has w first.
#pragma once

#include <jansson.h>

#include "formats/dat/database.h"
#include "formats/server/content.h"

enum { LV_MAX_DESCRIBED_BYTES = 8 << 20 }; // of any record but an image. Its tree takes a hundred times as much

typedef LV_ARRAY(lv_dat_key) lv_dat_keys;

// A zeroed one is empty.
typedef struct lv_record_fields {
    lv_dat_type type;
    const lv_dat *dat;      // the file that has it
    size_t size;            // bytes, when decompressed
    json_t *tree;           // an object. It is empty for a type that landview does not read
    lv_dat_keys references; // each once, in the order of lv_dat_visit_references
    lv_hashmap links;       // for lv_record_fields_link
} lv_record_fields;

// The caller frees the fields even on failure. If the record is there but damaged, the first three members are set.
bool lv_record_fields_read(const lv_dat_files *files, lv_dat_key key, lv_record_fields *fields, lv_error *err);
void lv_record_fields_free(lv_record_fields *fields);

// The same for a server's weenie. False when memory ran out.
bool lv_weenie_fields(const lv_server_content *content, const lv_weenie *weenie, lv_record_fields *fields);

// The tree alone, of a record that has been parsed. NULL when memory ran out.
json_t *lv_record_tree(lv_dat_type type, uint32_t id, const lv_dat_record *record);

// The record that a value of the tree names. Its id is 0 if the value is not an id.
lv_dat_key lv_record_fields_link(const lv_record_fields *fields, const json_t *value);

// The type that a key has in these files, whether or not they have the record.
lv_dat_type lv_record_type(const lv_dat_files *files, lv_dat_key key);

// ---- As text

typedef struct lv_field_text {
    char text[200];
} lv_field_text;

// Returns true for a single value, or a vector.
bool lv_field_is_simple(const json_t *value);

// A simple value as people write it, such as "1.5 0 2". Any other is summed up: "12 items", or an object's simple
// members. It ends in "..." if it does not fit.
lv_field_text lv_field_format(json_t *value);

// The type and the id, as in "Setup 0x02000108".
lv_field_text lv_record_title(const lv_dat_files *files, lv_dat_key key);
