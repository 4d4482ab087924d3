// A GPU cache of the textures that shade the pages of a paged terrain.
#pragma once

#include "core/budget.h"
#include "render/gl.h"
#include "visibility/terrain_page.h"

lv_cache lv_page_textures_make(lv_budget budget);

// Binds a page's normal map, and with `with_occlusion` its occlusion map, and uploads them if they are not cached.
// False when memory ran out.
bool lv_page_textures_bind(lv_cache *cache, const lv_gl_setup *setup, const lv_terrain_page *page, bool with_occlusion);

// Forgets the textures that show the ground in a rectangle.
void lv_page_textures_evict(lv_cache *cache, const lv_grid *grid, lv_rect changed);
