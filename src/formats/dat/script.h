// PhysicsScript (0x33), a list of timed hooks, and PhysicsScriptTable (0x34), which picks a script for an effect.
#pragma once

#include "formats/dat/hook.h"

typedef struct lv_dat_script_entry {
    double time;    // seconds from the script's start
    uint32_t order; // in the file
    lv_dat_hook hook;
} lv_dat_script_entry;

typedef struct lv_dat_script {
    uint32_t count;
    lv_dat_script_entry *entries; // by time, and then in file order
} lv_dat_script;

bool lv_dat_parse_script(lv_reader *in, lv_dat_script *script, lv_error *err);

typedef struct lv_dat_effect_row {
    float limit; // an effect plays the first row whose limit is at least its strength
    uint32_t script;
} lv_dat_effect_row;

typedef struct lv_dat_effect {
    uint32_t number, row_count;
    lv_dat_effect_row *rows;
} lv_dat_effect;

// Only a running server asks for an effect, so a table is parsed just to verify it.
typedef struct lv_dat_script_table {
    uint32_t effect_count;
    lv_dat_effect *effects;
} lv_dat_script_table;

bool lv_dat_parse_script_table(lv_reader *in, lv_dat_script_table *table, lv_error *err);
