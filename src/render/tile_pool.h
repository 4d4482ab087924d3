// The meshes of recently drawn tiles, on the GPU, and a queue of what to draw from them.
// Tiles live in a few large buffers, so a frame's land takes two draw calls for each buffer in use.
#pragma once

#include "core/budget.h"
#include "render/gl.h"
#include "visibility/draw_list.h"
#include "world/world.h"

typedef struct lv_tile_pool lv_tile_pool;

// NULL when memory ran out.
lv_tile_pool *lv_tile_pool_new(const lv_world *world, const lv_gl_setup *setup, lv_budget budget);
void lv_tile_pool_free(lv_tile_pool *pool);

// Meshes the tile if it has to. The land program must be in use, because a full pool draws its queue to make room.
// False when memory ran out.
bool lv_tile_pool_queue(lv_tile_pool *pool, const lv_draw_terrain *terrain);

// Draws the queue and empties it.
void lv_tile_pool_draw(lv_tile_pool *pool);

// Call it after the last draw. It evicts the least recently drawn tiles that do not fit the budget.
void lv_tile_pool_end_frame(lv_tile_pool *pool);
