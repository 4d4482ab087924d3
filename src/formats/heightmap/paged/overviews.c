#include "formats/heightmap/paged/overviews.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "os/disk_cache.h"
#include "os/thread.h"

enum { SIDE = LV_HEIGHT_PAGE_SIDE };
enum { MIN_BASE_LEVEL = 3, MAX_BASE_PAGES = 4096 };
enum { CACHE_FORMAT = 1 }; // change it whenever the same files would give other pages

struct lv_overviews {
    const lv_tile_source *source;
    lv_flips flips;
    lv_grid grid;
    lv_log log;
    int base, top;    // levels. The top one has a single page
    bool needs_build; // the levels above the base are made from it, and not from the files
    lv_shared_cache *pages;
    lv_disk_cache *disk; // NULL if no page is stored
    atomic_bool has_warned;

    lv_area base_pages;    // all of them
    atomic_bool *is_built; // for each
    atomic_int built_count;
    atomic_bool has_listed; // the pages on disk have been marked as built

    lv_mutex *lock;     // guards `unsaved`, and the listing
    lv_hashmap unsaved; // base pages that are not on disk, each with a reference that keeps it in memory
};

// Its key is that of an lv_tile whose level is the samples' and whose x and y count pages.
typedef struct page {
    lv_shared_entry entry;
    lv_samples samples;
    bool is_saved;
    lv_read_report report;
} page;

typedef struct page_name {
    char text[40];
} page_name;

static page_name name_of(lv_tile p) {
    page_name name;
    snprintf(name.text, sizeof name.text, "%d-%d-%d", p.level, p.x, p.y);
    return name;
}

static lv_area area_of(lv_window window) {
    return (lv_area){window.x, window.y, window.cols, window.rows};
}

static lv_window window_of(const lv_overviews *o, lv_tile p) {
    return lv_window_grow(&o->grid, (lv_window){p.level, p.x * SIDE, p.y * SIDE, SIDE, SIDE}, 0);
}

// The pages of a level, which is at most the window's, that hold the window's samples.
static lv_area pages_under(const lv_overviews *o, lv_window window, int level) {
    const int up = window.level - level;
    const int last_x = lv_level_size(o->grid.last_gx, level) - 1, last_y = lv_level_size(o->grid.last_gy, level) - 1;
    const int x = lv_level_sample(last_x, up, window.x) / SIDE, y = lv_level_sample(last_y, up, window.y) / SIDE;
    return (lv_area){x, y, lv_level_sample(last_x, up, window.x + window.cols - 1) / SIDE - x + 1,
                     lv_level_sample(last_y, up, window.y + window.rows - 1) / SIDE - y + 1};
}

// ---- Which base pages are built

static void mark_built(lv_overviews *o, int x, int y) {
    if (!atomic_exchange(&o->is_built[y * o->base_pages.cols + x], true))
        o->built_count++;
}

static void list_disk(lv_overviews *o) {
    if (o->has_listed)
        return;
    lv_mutex_lock(o->lock);
    for (int y = 0; !o->has_listed && y < o->base_pages.rows; y++)
        for (int x = 0; x < o->base_pages.cols; x++)
            if (lv_disk_cache_has(o->disk, name_of((lv_tile){o->base, x, y}).text))
                mark_built(o, x, y);
    o->has_listed = true;
    lv_mutex_unlock(o->lock);
}

static bool are_built(const lv_overviews *o, lv_area pages) {
    pages = lv_area_intersection(pages, o->base_pages);
    for (int y = pages.row; y < pages.row + pages.rows; y++)
        for (int x = pages.col; x < pages.col + pages.cols; x++)
            if (!o->is_built[y * o->base_pages.cols + x])
                return false;
    return true;
}

bool lv_overviews_are_ready(lv_overviews *overviews, lv_window window) {
    if (!overviews->needs_build || window.level < overviews->base)
        return true;
    list_disk(overviews);
    return are_built(overviews, pages_under(overviews, window, overviews->base));
}

double lv_overviews_progress(lv_overviews *overviews) {
    if (!overviews->needs_build)
        return 1;
    list_disk(overviews);
    return (double)overviews->built_count / (overviews->base_pages.cols * overviews->base_pages.rows);
}

// ---- Reading

static void add_report(lv_read_report *report, const lv_read_report *part) {
    report->has_damage |= part->has_damage;
    if (part->err.code && !report->err.code)
        report->err = part->err;
}

// Lists a window's columns or rows as the files number them, in ascending order.
static void list_axis(int last, int level, int first, int count, bool is_reversed, int *numbers) {
    for (int i = 0; i < count; i++) {
        const int sample = lv_level_sample(last, level, first + i);
        numbers[is_reversed ? count - 1 - i : i] = is_reversed ? last - sample : sample;
    }
}

// These two fill a block of the window's size.
static bool read_from_files(const lv_overviews *o, lv_window w, lv_samples *block, lv_read_report *report) {
    int *numbers = malloc((size_t)(w.cols + w.rows) * sizeof *numbers);
    if (!numbers)
        return lv_out_of_memory(&report->err);
    list_axis(o->grid.last_gx, w.level, w.x, w.cols, o->flips.cols, numbers);
    list_axis(o->grid.last_gy, w.level, w.y, w.rows, !o->flips.rows, numbers + w.cols);
    lv_tile_source_read(o->source, &(lv_lattice){numbers, numbers + w.cols, w.cols, w.rows}, block, report);
    lv_samples_flip(block, o->flips.cols, !o->flips.rows);
    free(numbers);
    return true;
}

// The window is at most a page.
static bool read_from_below(lv_overviews *o, lv_window w, lv_samples *block, lv_read_report *report) {
    int cols[SIDE] = {0}, rows[SIDE] = {0};
    list_axis(lv_level_size(o->grid.last_gx, w.level - 1) - 1, 1, w.x, w.cols, false, cols);
    list_axis(lv_level_size(o->grid.last_gy, w.level - 1) - 1, 1, w.y, w.rows, false, rows);
    const lv_window below = {w.level - 1, cols[0], rows[0], cols[w.cols - 1] - cols[0] + 1,
                             rows[w.rows - 1] - rows[0] + 1};
    for (int i = 0; i < w.cols; i++)
        cols[i] -= below.x;
    for (int j = 0; j < w.rows; j++)
        rows[j] -= below.y;
    lv_samples finer;
    const bool ok = lv_overviews_read(o, below, &finer, report);
    if (ok)
        lv_samples_gather(&finer, &(lv_lattice){cols, rows, w.cols, w.rows}, block, 0, 0);
    lv_samples_free(&finer);
    return ok;
}

// A page's file holds its samples, and then their marks.
static bool load_from_disk(const lv_overviews *o, lv_tile p, lv_samples *samples, uint8_t *bytes) {
    const size_t size = lv_samples_bytes(samples), area = lv_raster_area(&samples->raster);
    if (!lv_disk_cache_get(o->disk, name_of(p).text, bytes, size))
        return false;
    memcpy(samples->raster.samples, bytes, size - area);
    memcpy(samples->voids, bytes + size - area, area);
    return true;
}

static bool save_to_disk(lv_overviews *o, lv_tile p, const lv_samples *samples, uint8_t *bytes) {
    const size_t size = lv_samples_bytes(samples), area = lv_raster_area(&samples->raster);
    memcpy(bytes, samples->raster.samples, size - area);
    memcpy(bytes + size - area, samples->voids, area);
    lv_error err;
    const bool ok = lv_disk_cache_put(o->disk, name_of(p).text, bytes, size, &err);
    if (!ok && o->needs_build && !atomic_exchange(&o->has_warned, true))
        lv_warn(o->log, "%s; the overviews are kept in memory, and will be built again next time", err.message);
    return ok;
}

static void free_page(void *entry) {
    lv_samples_free(&((page *)entry)->samples);
    free(entry);
}

// A page that lacks something is not saved, so that the next run reports that too.
static void *load_page(void *context, uint64_t key) {
    lv_overviews *o = context;
    const lv_tile tile = lv_tile_of_key(key);
    const lv_window window = window_of(o, tile);
    page *p = calloc(1, sizeof *p);
    bool ok = p && lv_samples_new(&p->samples, window.cols, window.rows, &o->source->layout, &p->report.err);
    uint8_t *bytes = ok ? malloc(lv_samples_bytes(&p->samples)) : NULL;
    ok = bytes != NULL;
    if (ok && !(p->is_saved = load_from_disk(o, tile, &p->samples, bytes))) {
        ok = (o->needs_build && tile.level > o->base ? read_from_below(o, window, &p->samples, &p->report)
                                                     : read_from_files(o, window, &p->samples, &p->report));
        p->is_saved = ok && !p->report.has_damage && !p->report.err.code && save_to_disk(o, tile, &p->samples, bytes);
    }
    free(bytes);
    if (ok)
        p->entry.cached.bytes = sizeof *p + lv_samples_bytes(&p->samples);
    else if (p)
        free_page(p);
    return ok ? p : NULL;
}

// NULL when memory ran out.
static page *acquire_page(lv_overviews *o, lv_tile tile) {
    const uint64_t key = lv_tile_key(tile);
    lv_mutex_lock(o->lock);
    page *p = lv_hashmap_get(&o->unsaved, key);
    if (p)
        p->entry.references++;
    lv_mutex_unlock(o->lock);
    p = p ? p : lv_shared_cache_acquire(o->pages, key);
    if (!o->needs_build || tile.level != o->base)
        return p;
    lv_mutex_lock(o->lock);
    if (p && !p->is_saved && !lv_hashmap_get(&o->unsaved, key) && lv_hashmap_put(&o->unsaved, key, p))
        p->entry.references++;
    lv_mutex_unlock(o->lock);
    mark_built(o, tile.x, tile.y);
    return p;
}

// A page above the base is made only once all that is under it has been built. Until then, the part that is wanted
// comes from the level below, so that a read builds no more than it needs.
static bool read_in_page(lv_overviews *o, lv_tile tile, lv_window window, lv_samples *block, lv_read_report *report) {
    const lv_window whole = window_of(o, tile);
    const lv_area part = lv_area_intersection(area_of(whole), area_of(window));
    const int col = part.col - window.x, row = part.row - window.y;
    if (tile.level > o->base && !lv_area_equals(part, area_of(whole)) && !lv_overviews_are_ready(o, whole)) {
        lv_samples samples;
        const bool ok =
            lv_samples_new(&samples, part.cols, part.rows, &o->source->layout, &report->err) &&
            read_from_below(o, (lv_window){tile.level, part.col, part.row, part.cols, part.rows}, &samples, report);
        if (ok)
            lv_samples_copy(&samples, (lv_area){0, 0, part.cols, part.rows}, block, col, row);
        lv_samples_free(&samples);
        return ok;
    }
    page *p = acquire_page(o, tile);
    if (!p)
        return lv_out_of_memory(&report->err);
    lv_samples_copy(&p->samples, (lv_area){part.col - whole.x, part.row - whole.y, part.cols, part.rows}, block, col,
                    row);
    add_report(report, &p->report);
    lv_shared_cache_release(o->pages, p);
    return true;
}

bool lv_overviews_read(lv_overviews *overviews, lv_window window, lv_samples *block, lv_read_report *report) {
    if (!lv_samples_new(block, window.cols, window.rows, &overviews->source->layout, &report->err))
        return false;
    if (!overviews->disk || window.level < overviews->base)
        return read_from_files(overviews, window, block, report);
    const lv_area pages = pages_under(overviews, window, window.level);
    bool ok = true;
    for (int y = pages.row; ok && y < pages.row + pages.rows; y++)
        for (int x = pages.col; ok && x < pages.col + pages.cols; x++)
            ok = read_in_page(overviews, (lv_tile){window.level, x, y}, window, block, report);
    return ok;
}

// ---- Building

// Finds the first page in Morton order, which finishes each file or block before it starts many others.
static bool find_unbuilt(const lv_overviews *o, lv_area within, lv_tile *found) {
    lv_tile node = {o->top - o->base, 0, 0};
    if (are_built(o, within))
        return false;
    while (node.level > 0) {
        lv_tile child = node;
        for (int quarter = 0; quarter < 4; quarter++) {
            child = lv_tile_child(node, quarter);
            const int size = 1 << child.level;
            if (!are_built(o, lv_area_intersection(within, (lv_area){child.x * size, child.y * size, size, size})))
                break;
        }
        node = child;
    }
    // Another thread may have built the page that was being looked for.
    *found = (lv_tile){o->base, lv_clamp_int(node.x, 0, o->base_pages.cols - 1),
                       lv_clamp_int(node.y, 0, o->base_pages.rows - 1)};
    return true;
}

bool lv_overviews_build_next(lv_overviews *overviews, lv_window wanted) {
    lv_tile next;
    if (lv_overviews_progress(overviews) == 1 ||
        !((wanted.level >= overviews->base &&
           find_unbuilt(overviews, pages_under(overviews, wanted, overviews->base), &next)) ||
          find_unbuilt(overviews, overviews->base_pages, &next)))
        return false;
    lv_shared_cache_release(overviews->pages, acquire_page(overviews, next));
    return true;
}

// ---- Opening

static lv_area pages_of_level(const lv_grid *grid, int level) {
    return (lv_area){0, 0, (lv_level_size(grid->last_gx, level) + SIDE - 1) / SIDE,
                     (lv_level_size(grid->last_gy, level) + SIDE - 1) / SIDE};
}

static int count_pages(const lv_grid *grid, int level) {
    return pages_of_level(grid, level).cols * pages_of_level(grid, level).rows;
}

lv_overviews *lv_overviews_open(const lv_tile_source *source, lv_flips flips, lv_budget budget, lv_log log) {
    const lv_grid grid = {.last_gx = source->layout.cols - 1, .last_gy = source->layout.rows - 1};
    int base = MIN_BASE_LEVEL;
    while (count_pages(&grid, base) > MAX_BASE_PAGES)
        base++;
    int top = base;
    while (count_pages(&grid, top) > 1)
        top++;
    lv_overviews *o = malloc(sizeof *o);
    if (!o)
        return NULL;
    const size_t pages = (size_t)count_pages(&grid, base);
    const uint64_t key = lv_hash(source->fingerprint + (uint64_t)(4 * CACHE_FORMAT + 2 * flips.cols + flips.rows)),
                   bytes = pages * SIDE * SIDE * (lv_sample_bytes_of(source->layout.type) + 1) * 3 / 2;
    const bool is_stored =
        !(source->is_one_file && source->mosaic.tiles.count == 1 && source->access == LV_ACCESS_OVERVIEWS);
    *o = (lv_overviews){source,
                        flips,
                        grid,
                        log,
                        base,
                        top,
                        source->access < LV_ACCESS_OVERVIEWS,
                        lv_shared_cache_new((lv_shared_cache_options){load_page, free_page, o,
                                                                      lv_budget_bytes(budget, LV_BUDGET_OVERVIEWS)}),
                        is_stored ? lv_disk_cache_open(key, bytes, LV_DISK_CACHE_LIMIT) : NULL,
                        .base_pages = pages_of_level(&grid, base),
                        .is_built = calloc(pages, sizeof(atomic_bool)),
                        .lock = lv_mutex_new()};
    if (o->pages && (o->disk || !is_stored) && o->is_built && o->lock)
        return o;
    lv_overviews_close(o);
    return NULL;
}

void lv_overviews_close(lv_overviews *overviews) {
    if (!overviews)
        return;
    for (size_t i = 0; i < overviews->unsaved.capacity; i++)
        lv_shared_cache_release(overviews->pages, overviews->unsaved.slots[i].value);
    lv_hashmap_free(&overviews->unsaved, NULL);
    lv_shared_cache_free(overviews->pages);
    lv_disk_cache_close(overviews->disk);
    lv_mutex_free(overviews->lock);
    free(overviews->is_built);
    free(overviews);
}
