#include "visibility/terrain_page.h"

#include <stdlib.h>

#include "visibility/normal_map.h"
#include "visibility/occlusion_map.h"

// Samples. Shading looks no further than this, so that neighbouring pages agree along their edge.
enum { MARGIN = 12 };

static lv_window core_of(const lv_grid *grid, lv_tile tile) {
    enum { SIDE = LV_HEIGHT_PAGE_SIDE };
    return lv_window_grow(
        grid, (lv_window){tile.level - LV_HEIGHT_PAGE_DEPTH, tile.x * SIDE, tile.y * SIDE, SIDE + 1, SIDE + 1}, 0);
}

lv_window lv_terrain_page_window(const lv_grid *grid, lv_tile tile) {
    return lv_window_grow(grid, core_of(grid, tile), MARGIN);
}

lv_block_range lv_terrain_pages_seeing(const lv_grid *grid, int level, lv_rect rect) {
    enum { SIDE = LV_HEIGHT_PAGE_SIDE };
    const lv_window w = lv_window_grow(grid, lv_window_over(grid, level, rect), MARGIN + 1);
    return (lv_block_range){w.x / SIDE, w.y / SIDE, (w.x + w.cols - 1) / SIDE, (w.y + w.rows - 1) / SIDE};
}

static bool shade(lv_terrain_page *page, const lv_terrain *terrain, bool with_occlusion, lv_error *err) {
    const lv_heightfield map = lv_excerpt_as_map(&page->heights);
    const lv_window core = core_of(&page->heights.grid, page->tile), window = page->heights.window;
    const lv_area part = {core.x - window.x, core.y - window.y, core.cols, core.rows};
    lv_image image;
    return lv_normal_map_make(&map, lv_terrain_sea_level(terrain), part, &image, err) &&
           lv_mipmaps_make(&page->normal_map, image, 0, err) &&
           (!with_occlusion || (lv_occlusion_map_make(&map, MARGIN, part, &image, err) &&
                                lv_mipmaps_make(&page->occlusion, image, 0, err)));
}

lv_terrain_page *lv_terrain_page_load(const lv_terrain *terrain, lv_tile tile, bool with_occlusion) {
    enum { TREE_BYTES = 5000 };
    const lv_grid *grid = &terrain->heightfield.grid;
    lv_terrain_page *page = calloc(1, sizeof *page);
    lv_error err;
    if (!page)
        return NULL;
    page->tile = tile;
    if (lv_excerpt_read(&page->heights, &terrain->heightfield, lv_terrain_page_window(grid, tile)) &&
        shade(page, terrain, with_occlusion, &err)) {
        lv_excerpt_crop(&page->heights, lv_window_grow(grid, core_of(grid, tile), 1));
        page->heightfield = lv_excerpt_heightfield(&page->heights);
        page->tree = lv_quadtree_build_part(&page->heightfield, tile, lv_terrain_page_level(page), &err);
    }
    if (!page->tree) {
        lv_terrain_page_free(page);
        return NULL;
    }
    const size_t area = (size_t)page->heights.window.cols * (size_t)page->heights.window.rows;
    for (size_t i = 0; i < area; i++)
        page->has_gaps |= isnan(page->heights.z[i]);
    page->entry.bytes = sizeof *page + TREE_BYTES + area * sizeof(double) + lv_mipmaps_bytes(&page->normal_map) +
                        lv_mipmaps_bytes(&page->occlusion);
    return page;
}

void lv_terrain_page_free(lv_terrain_page *page) {
    lv_excerpt_free(&page->heights);
    lv_quadtree_free(page->tree);
    lv_mipmaps_free(&page->normal_map);
    lv_mipmaps_free(&page->occlusion);
    free(page);
}
