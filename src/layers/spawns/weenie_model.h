// Gives a weenie the model that a server would show: its Setup, in its pose, clothes and dyes.
#pragma once

#include "layers/spawns/spawn_layer.h"

// A generator or a wearer may give an object another dye or shade. Zero leaves the object's own.
typedef struct lv_recolouring {
    int32_t dye;
    float shade;
} lv_recolouring;

// `weenie` is NULL if it is missing, and the model is then a marker. Zero when memory ran out.
lv_model_id lv_weenie_model(const lv_spawn_layer *layer, const lv_weenie *weenie, lv_recolouring recolouring);
