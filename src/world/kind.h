// The kind of a pixel, a ray hit or an instance. `shot --kind-out` writes these numbers, so they must never change.
#pragma once

#include "core/error.h"

typedef enum lv_kind {
    LV_KIND_SKY,
    LV_KIND_TERRAIN,
    LV_KIND_BUILDING,
    LV_KIND_ROOM,
    LV_KIND_OBJECT,
    LV_KIND_SCENERY,
    LV_KIND_WATER,
    LV_KIND_LINING,
    LV_KIND_SPAWN, // what a server places
    LV_KIND_COUNT
} lv_kind;

// A bit mask of kinds.
typedef unsigned lv_kinds;

#define LV_KINDS_OF(kind) (1U << (kind))
#define LV_ALL_KINDS (LV_KINDS_OF(LV_KIND_COUNT) - 1)
#define LV_ALL_BUT_SPAWNS (LV_ALL_KINDS & ~LV_KINDS_OF(LV_KIND_SPAWN)) // which support and stop nothing

const char *lv_kind_name(lv_kind kind);

// Parses a list such as "terrain,building". Plurals and any letter case are accepted.
bool lv_kinds_parse(const char *list, lv_kinds *kinds, lv_error *err);
