// Replays journals, in order, to find the rows that a database would be left with.
//
//     lv_replay replay = {.paths = paths, .log = log};
//     for (uint32_t i = 0; ok && i < count; i++)
//         ok = lv_replay_journal(&replay, &journals[i], i, err);
//     lv_replay_free(&replay);
#pragma once

#include "core/error.h"
#include "core/sparse_array.h"
#include "formats/server/journal.h"

// The most rows that all DELETE and UPDATE statements together may look at, or update. One that gives a landblock, a
// guid or a class id looks only at the rows that have it.
enum { LV_MAX_ROWS_SEARCHED = 500000000, LV_MAX_ROWS_UPDATED = 5000000 };

typedef struct lv_row {
    const lv_entry *entry; // NULL once it has been deleted
    uint32_t file;
    uint32_t previous; // the index, plus one, of an earlier row with the same cell 0
} lv_row;

// Of several rows with one key, the last counts.
typedef struct lv_rows {
    LV_ARRAY(lv_row) list;  // in the order of their insertion
    lv_sparse_array newest; // the index, plus one, of the last row with each value in cell 0
} lv_rows;

// Set the first two members, and zero the rest.
typedef struct lv_replay {
    char *const *paths; // of the files, for messages
    lv_log log;

    lv_rows tables[LV_TABLES];
    lv_sparse_array by_guid; // the index, plus one, of each instance
    uint32_t last_guid;
    lv_arena arena; // holds the rows that differ from their entries
    size_t searched, warnings;
} lv_replay;

// The journal must outlive the replay.
bool lv_replay_journal(lv_replay *replay, const lv_journal *journal, uint32_t file, lv_error *err);

void lv_replay_free(lv_replay *replay);
