#include "visibility/drape_pages.h"

#include <stdlib.h>

#include "visibility/marking_paint.h"

enum { MIN_PAGES = 256, MAX_PAGES = 2048 };

#define PAGES_PER_SCREEN 4.0 // the limit, in areas of the view
#define RELAXATION 1.3       // the factor by which the allowed blur grows while there are too many pages

#define MARKING_PIXEL (1.0 / 48) // metres, at the finest level
#define MARKING_BLUR 2.5         // screen pixels to one of a marking, at most. Painted edges bear that well

enum { MARKING_OVERVIEW_SIDE = 512, MAX_MARKING_SIDE = 1 << 29 };

lv_drape_layout lv_drape_layout_of(const lv_world *world, lv_drape_kind kind) {
    const lv_drape *drape = lv_world_terrain(world)->drape;
    if (kind == LV_DRAPE_IMAGE)
        return drape ? (lv_drape_layout){drape->rect, drape->width, drape->height, drape->finer_levels}
                     : (lv_drape_layout){0};
    lv_drape_layout layout = {lv_marking_extent(world)};
    if (lv_rect_is_empty(layout.rect))
        return layout;
    const lv_vec2 size = lv_vec2_sub(layout.rect.max, layout.rect.min);
    const double pixel = lv_max(MARKING_PIXEL, lv_max(size.x, size.y) / MAX_MARKING_SIDE);
    layout.finer_levels = (int)lv_max(0, ceil(log2(lv_max(size.x, size.y) / pixel / MARKING_OVERVIEW_SIDE)));
    const double coarsest = ldexp(pixel, layout.finer_levels);
    layout.width = (int)ceil(size.x / coarsest) << layout.finer_levels;
    layout.height = (int)ceil(size.y / coarsest) << layout.finer_levels;
    layout.rect.max = lv_vec2_add(layout.rect.min, (lv_vec2){layout.width * pixel, layout.height * pixel});
    return layout;
}

bool lv_drape_overview(const lv_world *world, lv_drape_kind kind, lv_mipmaps *mipmaps, lv_error *err) {
    if (kind == LV_DRAPE_IMAGE)
        return lv_drape_mipmaps(lv_world_terrain(world)->drape, mipmaps, err);
    const lv_drape_layout layout = lv_drape_layout_of(world, kind);
    lv_image image = {0};
    if (lv_image_new(&image, layout.width >> layout.finer_levels, layout.height >> layout.finer_levels, err) &&
        lv_marking_paint(world, layout.rect, false, &image, err))
        return lv_mipmaps_make(mipmaps, image, 0, err);
    lv_image_free(&image);
    return false;
}

static lv_vec2 pixel_of(const lv_drape_layout *drape) {
    return (lv_vec2){(drape->rect.max.x - drape->rect.min.x) / drape->width,
                     (drape->rect.max.y - drape->rect.min.y) / drape->height};
}

// `margin` is in pixels of the page.
static lv_rect rect_of(const lv_drape_layout *drape, lv_tile tile, int margin) {
    const lv_vec2 pixel = lv_vec2_scale(pixel_of(drape), 1 << tile.level);
    const lv_vec2 corner = {drape->rect.min.x + (tile.x * LV_PAGE_CORE - margin) * pixel.x,
                            drape->rect.max.y - (tile.y * LV_PAGE_CORE - margin) * pixel.y};
    const double side = LV_PAGE_CORE + 2 * margin;
    return (lv_rect){{corner.x, corner.y - side * pixel.y}, {corner.x + side * pixel.x, corner.y}};
}

lv_drape_page *lv_drape_page_load(const lv_world *world, lv_drape_kind kind, lv_tile tile) {
    const lv_drape_layout layout = lv_drape_layout_of(world, kind);
    const lv_rect rect = rect_of(&layout, tile, LV_PAGE_BORDER);
    lv_drape_page *page = calloc(1, sizeof *page);
    lv_image image = {0};
    lv_error err = {LV_ERROR_MEMORY};
    const bool is_read = page && lv_image_new(&image, LV_PAGE_SIDE, LV_PAGE_SIDE, &err) &&
                         (kind == LV_DRAPE_IMAGE ? lv_drape_read(lv_world_terrain(world)->drape, rect, &image, &err)
                                                 : lv_marking_paint(world, rect, false, &image, &err));
    if (!is_read)
        lv_image_free(&image);
    if (is_read ? lv_mipmaps_make(&page->mipmaps, image, 0, &err) : page && err.code != LV_ERROR_MEMORY) {
        page->entry.bytes = sizeof *page + lv_mipmaps_bytes(&page->mipmaps);
        page->tile = tile;
        return page;
    }
    if (page)
        lv_mipmaps_free(&page->mipmaps);
    free(page);
    return NULL;
}

typedef struct selection {
    lv_drape_kind kind;
    const lv_drape_layout *drape;
    const lv_drawn_terrain *terrain;
    const lv_view *view;
    double max_blur; // screen pixels to a pixel of the drape
    size_t max_count;
    lv_wanted_pages *pages;
} selection;

// The bounds of the ground in a rectangle. Within a cell or two, they come from a few heights, and may be a little low.
static lv_aabb ground_bounds(const selection *s, lv_rect rect) {
    const lv_grid *grid = &s->terrain->grid;
    const double cells = lv_max((rect.max.x - rect.min.x) / grid->cell.x, (rect.max.y - rect.min.y) / grid->cell.y);
    const lv_block_range blocks = lv_grid_blocks_under(grid, rect);
    const int level = lv_clamp_int((int)ceil(log2(cells / LV_BLOCK_SIDE)) - 1, 0, lv_grid_root(grid).level);
    lv_aabb box = lv_aabb_from_rect(rect, INFINITY, -INFINITY);
    for (int i = 0; cells < 2 && i < 9; i++) {
        const lv_vec2 point = {lv_lerp(rect.min.x, rect.max.x, i % 3 / 2.0),
                               lv_lerp(rect.min.y, rect.max.y, floor(i / 3.0) / 2)};
        const double z = lv_drawn_terrain_height_or(s->terrain, lv_rect_nearest(lv_grid_rect(grid), point), NAN);
        box = lv_aabb_from_rect(rect, lv_min(box.min.z, z), lv_max(box.max.z, z));
    }
    for (int y = blocks.first_by >> level; cells >= 2 && y <= blocks.last_by >> level; y++) {
        for (int x = blocks.first_bx >> level; x <= blocks.last_bx >> level; x++) {
            lv_drawn_tile tile;
            if (lv_drawn_terrain_tile(s->terrain, (lv_tile){level, x, y}, &tile))
                box =
                    lv_aabb_from_rect(rect, lv_min(box.min.z, tile.bounds.min.z), lv_max(box.max.z, tile.bounds.max.z));
        }
    }
    return box;
}

static bool select_page(selection *s, lv_tile tile) {
    const int64_t span = (int64_t)LV_PAGE_CORE << tile.level;
    if (tile.x * span >= s->drape->width || tile.y * span >= s->drape->height || s->pages->count > s->max_count)
        return true;
    const lv_aabb box = ground_bounds(s, rect_of(s->drape, tile, LV_PAGE_BORDER));
    if (lv_aabb_is_empty(box) ||
        !lv_view_overlaps(s->view, lv_aabb_grow(box, (lv_vec3){0, 0, 0.1 * (box.max.x - box.min.x)})))
        return true;
    const lv_vec2 pixel = pixel_of(s->drape);
    const double distance = lv_aabb_distance(box, s->view->eye),
                 coarser = ldexp(lv_max(pixel.x, pixel.y), tile.level + 1);
    if (coarser <= s->max_blur * lv_view_pixel_size(s->view, distance))
        return true;
    bool ok = LV_PUSH(s->pages, (lv_wanted_page){tile, distance});
    if (s->kind == LV_DRAPE_MARKINGS && !lv_marking_paint_shows(s->terrain->world, lv_aabb_rect(box), coarser))
        return ok; // this page is clear, and so would the finer ones be
    for (int quarter = 0; ok && tile.level > 0 && quarter < 4; quarter++)
        ok = select_page(s, lv_tile_child(tile, quarter));
    return ok;
}

bool lv_drape_pages_select(const lv_drawn_terrain *terrain, lv_drape_kind kind, const lv_view *view,
                           lv_wanted_pages *pages) {
    const lv_drape_layout drape = lv_drape_layout_of(terrain->world, kind);
    const double screens = PAGES_PER_SCREEN * view->width * view->height / (LV_PAGE_CORE * LV_PAGE_CORE);
    selection s = {kind,
                   &drape,
                   terrain,
                   view,
                   kind == LV_DRAPE_MARKINGS && !view->is_top ? MARKING_BLUR : 1,
                   (size_t)lv_clamp(screens, MIN_PAGES, MAX_PAGES),
                   pages};
    const int top = drape.finer_levels - 1, across = 2 * LV_DRAPE_OVERVIEW_SIDE / LV_PAGE_CORE + 1;
    bool ok = true;
    do {
        pages->count = 0;
        for (int i = 0; ok && top >= 0 && i < across * across; i++)
            ok = select_page(&s, (lv_tile){top, i % across, i / across});
        s.max_blur *= RELAXATION;
    } while (ok && pages->count > s.max_count);
    return ok;
}
