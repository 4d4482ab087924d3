// A GPU cache of the meshes of recently drawn terrain tiles, and a queue of what to draw from them. Tiles share a few
// large buffers, and each buffer takes two draw calls.
#pragma once

#include "core/budget.h"
#include "render/gl.h"
#include "visibility/draw_list.h"
#include "world/world.h"

typedef struct lv_tile_pool lv_tile_pool;

// Returns NULL if out of memory.
lv_tile_pool *lv_tile_pool_new(const lv_world *world, const lv_gl_setup *setup, lv_budget budget);
void lv_tile_pool_free(lv_tile_pool *pool);

// Uploads the tile if it is not cached. The terrain's program must be bound, because a full pool draws its queue to
// make room. Returns false if out of memory.
bool lv_tile_pool_queue(lv_tile_pool *pool, const lv_draw_terrain *terrain);

// Forgets the tiles that show the ground in a rectangle. Call it between frames.
void lv_tile_pool_evict(lv_tile_pool *pool, lv_rect changed);

// Draws the queue and empties it.
void lv_tile_pool_draw(lv_tile_pool *pool);

// Call it after the last draw. It evicts the least recently drawn tiles that do not fit the budget.
void lv_tile_pool_end_frame(lv_tile_pool *pool);
