// Puts the differences between two versions of a record into words. It is a part of diff.h.
#pragma once

#include "tools/records/diff.h"

// A list of clauses, of which only the first few are listed. A zeroed one is empty.
typedef struct lv_detail {
    char text[LV_DETAIL_SIZE];
    size_t count, listed;
} lv_detail;

void lv_detail_add(lv_detail *detail, const char *format, ...) LV_PRINTF(2);

// Ends the text with the number of clauses that were left out.
void lv_detail_finish(lv_detail *detail);

// `heights` are the height tables of the two versions.
void lv_detail_of_landblocks(const lv_dat_landblock *const blocks[2], const float *const heights[2], lv_detail *detail);

// For two trees of fields.h.
void lv_detail_of_trees(json_t *before, json_t *after, lv_detail *detail);

// What a record that only one version has consists of.
void lv_detail_of_record(lv_dat_type type, const lv_dat_record *record, lv_detail *detail);
