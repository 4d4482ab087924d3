// Finds records by id or by type, and a server's weenies by name or class id.
#pragma once

#include "tools/records/fields.h"

// A record, or a weenie.
typedef struct lv_record_match {
    lv_dat_key key;
    uint32_t wcid; // if there is no key
} lv_record_match;

typedef LV_ARRAY(lv_record_match) lv_record_matches;

// Replaces the list with the matches, best first:
// - the record with this id, in hexadecimal or decimal, and the weenie with this class id;
// - weenies whose names contain the text, unless it is exactly the name of a type;
// - the records of each type whose name contains it;
// - the records whose ids begin with it.
// `content` may be NULL. False when memory ran out.
bool lv_record_search(const lv_dat_files *files, const lv_server_content *content, const char *text,
                      lv_record_matches *matches);

// Counts the records of each type.
void lv_record_count_types(const lv_dat_files *files, size_t counts[LV_DAT_TYPES]);
