#include "render/page_textures.h"

#include <stdlib.h>

enum { NORMAL_MAP, OCCLUSION, NO_OCCLUSION }; // the kinds of entry. The last stands in until a page has been reloaded

typedef struct cached_texture {
    lv_cache_entry entry;
    GLuint texture;
} cached_texture;

static void evict(void *context, int kind, lv_cache_entry *entry) {
    (void)context, (void)kind;
    glDeleteTextures(1, &((cached_texture *)entry)->texture);
    free(entry);
}

lv_cache lv_page_textures_make(lv_budget budget) {
    return lv_cache_make(evict, NULL, lv_budget_bytes(budget, LV_BUDGET_GPU_PAGES));
}

static bool bind(lv_cache *cache, const lv_gl_setup *setup, int kind, uint64_t key, const lv_mipmaps *mipmaps) {
    const lv_texture_unit unit = kind == NORMAL_MAP ? LV_UNIT_NORMAL_MAP : LV_UNIT_SURFACE;
    cached_texture *cached = lv_cache_get(cache, kind, key);
    if (cached) {
        lv_gl_bind(unit, GL_TEXTURE_2D, cached->texture);
        return true;
    }
    cached = malloc(sizeof *cached);
    if (!cached)
        return false;
    *cached = (cached_texture){{lv_mipmaps_bytes(mipmaps)}, lv_gl_texture_copy(setup, unit, mipmaps, LV_CLAMPED)};
    setup->stats->uploaded += cached->entry.bytes;
    return lv_cache_add(cache, kind, key, &cached->entry);
}

bool lv_page_textures_bind(lv_cache *cache, const lv_gl_setup *setup, const lv_terrain_page *page,
                           bool with_occlusion) {
    const uint64_t key = lv_tile_key(page->tile);
    lv_rgba open_sky = {UINT8_MAX, 0, 0, UINT8_MAX};
    const lv_mipmaps none = {.count = 1, .levels = {{1, 1, &open_sky}}};
    return bind(cache, setup, NORMAL_MAP, key, &page->normal_map) &&
           (!with_occlusion || (page->occlusion.count ? bind(cache, setup, OCCLUSION, key, &page->occlusion)
                                                      : bind(cache, setup, NO_OCCLUSION, 0, &none)));
}

typedef struct eviction {
    const lv_grid *grid;
    lv_rect changed;
} eviction;

static bool sees_change(const void *context, uint64_t key) {
    const eviction *e = context;
    const lv_tile tile = lv_tile_of_key(key);
    return lv_block_range_contains(lv_terrain_pages_seeing(e->grid, tile.level - LV_HEIGHT_PAGE_DEPTH, e->changed),
                                   (lv_block){tile.x, tile.y});
}

void lv_page_textures_evict(lv_cache *cache, const lv_grid *grid, lv_rect changed) {
    for (int kind = NORMAL_MAP; kind <= OCCLUSION; kind++)
        lv_cache_evict_if(cache, kind, sees_change, &(eviction){grid, changed});
}
