// The cycles that a model's MotionTable has in its default stance, such as standing and walking.
#pragma once

#include "layers/dat/catalogue.h"
#include "model/asset_id.h"

typedef struct lv_dat_cycle {
    uint32_t command;
    char name[24];
    bool is_playing;
} lv_dat_cycle;

enum { LV_MAX_CYCLES = 64 };

// Fills in up to LV_MAX_CYCLES of them, and returns their count. `model` may be dressed, or not a dat model at all.
size_t lv_dat_list_cycles(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id model,
                          lv_dat_cycle *cycles);

// The same model, playing the cycle of another command. Zero when memory ran out.
lv_model_id lv_dat_model_playing(lv_dat_catalogue *catalogue, lv_model_id model, uint32_t command);
