// Where two landblocks each keep a copy of the edge that they share, and the copies differ.
#pragma once

#include "audit/ledger.h"

enum { LV_BLOCK_NAME_SIZE = 24 };

// "A9B4" in a dat world, and else "3,12".
void lv_block_name(const lv_world *world, int bx, int by, char name[LV_BLOCK_NAME_SIZE]);

// Compares a landblock's east and north edges with its neighbours'. `region` is in the world.
void lv_judge_seams(lv_ledger *ledger, const lv_landblock *block, lv_rect region);
