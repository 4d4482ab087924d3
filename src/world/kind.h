// What a pixel or a placed thing is. The numbers are those of `shot --kind-out`, and so never change.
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
    LV_KIND_COUNT
} lv_kind;

// A set of kinds.
typedef unsigned lv_kinds;

#define LV_KINDS_OF(kind) (1U << (kind))
#define LV_ALL_KINDS (LV_KINDS_OF(LV_KIND_COUNT) - 1)

const char *lv_kind_name(lv_kind kind);

// Reads a list such as "terrain,building". Plurals and any letter case will do.
bool lv_kinds_parse(const char *list, lv_kinds *kinds, lv_error *err);
