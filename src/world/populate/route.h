// Finds the way that a road would take: short, dry, and never steeper than it must be.
#pragma once

#include "world/populate/settlement.h"

// A lattice of heights over the whole map, for any number of searches.
typedef struct lv_router lv_router;

// NULL when memory ran out.
lv_router *lv_router_new(const lv_settlement *s);
void lv_router_free(lv_router *router);

// Fills an empty road with the corners of the best way, and leaves it empty if water is in the way.
// False when memory ran out.
bool lv_router_find(lv_router *router, lv_vec2 from, lv_vec2 to, lv_road *road);
