#include "visibility/page_stream.h"

#include <stdlib.h>

enum { PAGE, PAGE_WITH_OCCLUSION, SHADOW_MAP }; // the kinds of cache entry and of job

enum { MAX_TAKEN_PER_FRAME = 24 }; // pages, whose textures are 4 MiB

// A shadow map is centred on a multiple of SHADOW_STEP samples of its level, near the eye.
enum { SHADOW_CELLS = 640, SHADOW_STEP = 64 };
#define MIN_SHADOW_REACH 5000.0 // metres from the eye, unless that would make its cells too large
#define REACH_PER_ALTITUDE 12.0
enum { MAX_NEAR_SHADOW_LEVEL = 3 };

typedef struct streamed_shadow_map {
    lv_cache_entry entry;
    lv_terrain_shadow_map map;
} streamed_shadow_map;

static lv_window shadow_window(const lv_grid *grid, lv_tile centre) {
    return lv_window_grow(grid, (lv_window){centre.level, centre.x * SHADOW_STEP, centre.y * SHADOW_STEP, 1, 1},
                          SHADOW_CELLS / 2);
}

static streamed_shadow_map *load_shadow_map(const lv_heightfield *paged, lv_tile centre) {
    streamed_shadow_map *loaded = calloc(1, sizeof *loaded);
    lv_excerpt heights = {0};
    const bool ok = loaded && lv_excerpt_read(&heights, paged, shadow_window(&paged->grid, centre)) &&
                    lv_terrain_shadow_map_of_excerpt(&loaded->map, &heights);
    lv_excerpt_free(&heights);
    if (ok)
        loaded->entry.bytes = (size_t)loaded->map.cols * (size_t)loaded->map.rows * sizeof *loaded->map.texels;
    else
        free(loaded);
    return ok ? loaded : NULL;
}

static void *load_item(void *context, int kind, uint64_t key, const void *input) {
    const lv_terrain *terrain = ((const lv_page_stream *)context)->terrain;
    (void)input;
    if (kind == SHADOW_MAP)
        return load_shadow_map(&terrain->heightfield, lv_tile_of_key(key));
    return lv_terrain_page_load(terrain, lv_tile_of_key(key), kind == PAGE_WITH_OCCLUSION);
}

static void free_item(int kind, void *item) {
    if (kind != SHADOW_MAP) {
        lv_terrain_page_free(item);
        return;
    }
    lv_terrain_shadow_map_free(&((streamed_shadow_map *)item)->map);
    free(item);
}

static void evict_item(void *context, int kind, lv_cache_entry *item) {
    (void)context;
    free_item(kind, item);
}

bool lv_page_stream_open(lv_page_stream *stream, const lv_terrain *terrain, lv_budget budget) {
    const lv_job_queue_options jobs = {
        .make = load_item, .discard = free_item, .context = stream, .threads = budget.threads};
    *stream = (lv_page_stream){.terrain = terrain,
                               .queue = lv_job_queue_open(&jobs),
                               .cache = lv_cache_make(evict_item, NULL, lv_budget_bytes(budget, LV_BUDGET_DRAWN_PAGES)),
                               .builder = {&terrain->heightfield}};
    return stream->queue != NULL;
}

void lv_page_stream_close(lv_page_stream *stream) {
    lv_overview_builder_stop(&stream->builder);
    lv_job_queue_close(stream->queue);
    lv_cache_free(&stream->cache);
}

void lv_page_stream_begin_round(lv_page_stream *stream) {
    stream->misses = stream->blocked = stream->taken = 0;
    stream->nearest_blocked = INFINITY;
    stream->needs_overviews = false;
}

// The build of the overviews would slow the first picture, so it starts once the near pages have arrived.
bool lv_page_stream_end_round(lv_page_stream *stream) {
    const bool wants_build = stream->needs_overviews && (stream->builder.thread || !stream->misses);
    return lv_job_queue_submit(stream->queue) && !stream->out_of_memory &&
           (!wants_build || lv_overview_builder_want(&stream->builder, stream->wanted));
}

static void *request(lv_page_stream *stream, int kind, uint64_t key, lv_window window, double distance) {
    const lv_heightfield *paged = &stream->terrain->heightfield;
    lv_cache_entry *item = lv_cache_get(&stream->cache, kind, key);
    if (item)
        return item;
    if (stream->is_streamed && !paged->pager->is_ready(paged->source, window)) {
        stream->wanted = distance <= stream->nearest_blocked ? window : stream->wanted;
        stream->nearest_blocked = lv_min(stream->nearest_blocked, distance);
        stream->blocked += isfinite(distance) != 0;
        stream->needs_overviews = true;
        return NULL;
    }
    if (lv_job_queue_request(stream->queue, kind, key, distance) &&
        (!stream->is_streamed || stream->taken < MAX_TAKEN_PER_FRAME)) {
        item = lv_job_queue_take(stream->queue, kind, key);
        stream->taken++;
        stream->out_of_memory |= !lv_cache_add(&stream->cache, kind, key, item);
        item = stream->out_of_memory ? NULL : item;
    }
    stream->misses += !item;
    return item;
}

const lv_terrain_page *lv_page_stream_request(lv_page_stream *stream, lv_tile tile, double distance) {
    return request(stream, stream->with_occlusion ? PAGE_WITH_OCCLUSION : PAGE, lv_tile_key(tile),
                   lv_terrain_page_window(&stream->terrain->heightfield.grid, tile), distance);
}

void lv_page_stream_prefetch(lv_page_stream *stream, lv_tile tile) {
    const size_t misses = stream->misses;
    lv_page_stream_request(stream, tile, INFINITY);
    stream->misses = misses;
}

const lv_terrain_page *lv_page_stream_find(lv_page_stream *stream, lv_tile tile) {
    const lv_terrain_page *page = lv_cache_get(&stream->cache, PAGE_WITH_OCCLUSION, lv_tile_key(tile));
    return page ? page : lv_cache_get(&stream->cache, PAGE, lv_tile_key(tile));
}

// The finest level that reaches far enough. One that spans the map always does.
static int shadow_level(const lv_grid *grid, double altitude) {
    const double reach = lv_min(grid->cell.x, grid->cell.y) * SHADOW_CELLS / 2;
    int level = 0;
    while (((level < MAX_NEAR_SHADOW_LEVEL && ldexp(reach, level) < MIN_SHADOW_REACH) ||
            ldexp(reach, level) < REACH_PER_ALTITUDE * altitude) &&
           (SHADOW_CELLS / 2 - SHADOW_STEP) << level < lv_max(grid->last_gx, grid->last_gy))
        level++;
    return level;
}

const lv_terrain_shadow_map *lv_page_stream_shadow_map(lv_page_stream *stream, lv_vec2 eye, double altitude) {
    const lv_grid *grid = &stream->terrain->heightfield.grid;
    const int level = shadow_level(grid, altitude);
    const lv_window at = lv_window_over(grid, level, (lv_rect){eye, eye});
    const lv_tile centre = {level, (at.x + SHADOW_STEP / 2) / SHADOW_STEP, (at.y + SHADOW_STEP / 2) / SHADOW_STEP};
    const double reach = ldexp(grid->cell.x * SHADOW_CELLS / 2, level);
    if (request(stream, SHADOW_MAP, lv_tile_key(centre), shadow_window(grid, centre), reach))
        stream->shadow_key = lv_tile_key(centre);
    const streamed_shadow_map *latest = lv_cache_get(&stream->cache, SHADOW_MAP, stream->shadow_key);
    return latest ? &latest->map : NULL;
}

static void reload_page(lv_page_stream *stream, int kind, lv_tile tile) {
    const lv_cache_entry *old = lv_hashmap_get(&stream->cache.items[kind], lv_tile_key(tile));
    const bool was_used = old && old->last_frame == stream->cache.frame;
    lv_cache_evict(&stream->cache, kind, lv_tile_key(tile));
    lv_cache_entry *page = was_used ? load_item(stream, kind, lv_tile_key(tile), NULL) : NULL;
    if (page)
        lv_cache_add(&stream->cache, kind, lv_tile_key(tile), page);
}

void lv_page_stream_update(lv_page_stream *stream, lv_rect changed) {
    const lv_heightfield *paged = &stream->terrain->heightfield;
    for (int level = 0; level <= lv_grid_root(&paged->grid).level - LV_HEIGHT_PAGE_DEPTH; level++) {
        const lv_block_range pages = lv_terrain_pages_seeing(&paged->grid, level, changed);
        for (int y = pages.first_by; y <= pages.last_by; y++)
            for (int x = pages.first_bx; x <= pages.last_bx; x++)
                for (int kind = PAGE; kind <= PAGE_WITH_OCCLUSION; kind++)
                    reload_page(stream, kind, (lv_tile){level + LV_HEIGHT_PAGE_DEPTH, x, y});
    }
    const lv_hashmap *maps = &stream->cache.items[SHADOW_MAP];
    for (size_t i = 0; i < maps->capacity; i++)
        if (maps->slots[i].value)
            lv_terrain_shadow_map_update(&((streamed_shadow_map *)maps->slots[i].value)->map, paged, changed);
}
