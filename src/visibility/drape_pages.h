// A virtual texture for a drape that is finer than its overview. The drape is cut into square pages at each level of
// detail. A frame lists the pages whose pixels it could tell apart, the stream reads them on worker threads, and the
// terrain shader finds the finest one at each point through a page table (render/drape_store.h).
#pragma once

#include "core/cache.h"
#include "visibility/drawn_terrain.h"
#include "world/drape.h"
#include "world/world.h"

// Pixels, as in shaders/terrain.frag. The border repeats the neighbouring pages, so that filtering leaves no seam.
enum { LV_PAGE_SIDE = 256, LV_PAGE_BORDER = 4, LV_PAGE_CORE = LV_PAGE_SIDE - 2 * LV_PAGE_BORDER };

// A page of level L covers LV_PAGE_CORE << L pixels of the virtual image. Its x and y count from the top left.
typedef struct lv_drape_page {
    lv_cache_entry entry;
    lv_tile tile;
    lv_mipmaps mipmaps; // empty if the page could not be read
} lv_drape_page;

// NULL when memory ran out. Thread-safe.
lv_drape_page *lv_drape_page_load(const lv_drape *drape, lv_tile tile);

typedef struct lv_wanted_page {
    lv_tile tile;
    double distance;
} lv_wanted_page;

typedef LV_ARRAY(lv_wanted_page) lv_wanted_pages;

// Lists the pages that a view needs, each after the coarser ones that contain it. Their number is limited in proportion
// to the view's area. False when memory ran out.
bool lv_drape_pages_select(const lv_drawn_terrain *terrain, const lv_view *view, lv_wanted_pages *pages);
