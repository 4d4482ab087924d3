// Virtual textures for the two images that may lie on the terrain: a draped photograph, and the markings of map files.
// Each is cut into square pages at each level of detail. A frame lists the pages whose pixels it could tell apart, the
// stream makes them on worker threads, and the terrain shader finds the finest one at each point through a page table
// (render/drape_store.h). An overview of the whole image stands behind them.
#pragma once

#include "core/cache.h"
#include "visibility/drawn_terrain.h"
#include "world/drape.h"
#include "world/world.h"

typedef enum lv_drape_kind { LV_DRAPE_IMAGE, LV_DRAPE_MARKINGS, LV_DRAPE_KINDS } lv_drape_kind;

// A virtual image, as in lv_drape.
typedef struct lv_drape_layout {
    lv_rect rect;
    int width, height; // zero if the world has none
    int finer_levels;  // than the overview
} lv_drape_layout;

lv_drape_layout lv_drape_layout_of(const lv_world *world, lv_drape_kind kind);

// Makes mipmaps of the overview. The caller frees them even on failure.
bool lv_drape_overview(const lv_world *world, lv_drape_kind kind, lv_mipmaps *mipmaps, lv_error *err);

// Pixels, as in shaders/terrain_pages.glsl. The border repeats the neighbouring pages, so that filtering leaves no
// seam.
enum { LV_PAGE_SIDE = 256, LV_PAGE_BORDER = 4, LV_PAGE_CORE = LV_PAGE_SIDE - 2 * LV_PAGE_BORDER };

// A page of level L covers LV_PAGE_CORE << L pixels of the virtual image. Its x and y count from the top left.
typedef struct lv_drape_page {
    lv_cache_entry entry;
    lv_tile tile;
    lv_mipmaps mipmaps; // empty if the page could not be read
} lv_drape_page;

typedef LV_ARRAY(const lv_drape_page *) lv_drape_pages;

// NULL when memory ran out. Thread-safe.
lv_drape_page *lv_drape_page_load(const lv_world *world, lv_drape_kind kind, lv_tile tile);

typedef struct lv_wanted_page {
    lv_tile tile;
    double distance;
} lv_wanted_page;

typedef LV_ARRAY(lv_wanted_page) lv_wanted_pages;

// Lists the pages that a view needs, each after the coarser ones that contain it. Their number is limited in proportion
// to the view's area. False when memory ran out.
bool lv_drape_pages_select(const lv_drawn_terrain *terrain, lv_drape_kind kind, const lv_view *view,
                           lv_wanted_pages *pages);
