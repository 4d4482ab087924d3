#include "formats/imagery/image_tiles.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/mosaic/mosaic.h"
#include "os/shared_cache.h"

enum { CACHE_BYTES = 256 << 20, MAX_OPEN_TILES = 128 }; // a tile that is not in memory holds its file open

struct lv_image_tiles {
    lv_paths paths;
    lv_mosaic mosaic;
    lv_shared_cache *cache;
    double white;       // that of the first tile, so that all get the same contrast. 0 until it is known
    lv_paths *sidecars; // of each tile, during the layout
};

typedef struct open_tile {
    lv_shared_entry entry;
    lv_imagery *imagery; // NULL if it cannot be opened
    lv_paths files;
    lv_error err;
} open_tile;

static void *load_tile(void *context, uint64_t key) {
    const lv_image_tiles *tiles = context;
    open_tile *tile = calloc(1, sizeof *tile);
    if (!tile)
        return NULL;
    tile->imagery = lv_imagery_open_file(tiles->paths.items[key], tiles->white, &tile->files, &tile->err);
    const size_t bytes = tile->imagery ? lv_imagery_describe(tile->imagery)->bytes : sizeof *tile;
    tile->entry.cached.bytes = bytes ? (size_t)lv_min((double)bytes, CACHE_BYTES / 5.0) : CACHE_BYTES / MAX_OPEN_TILES;
    return tile;
}

static void free_tile(void *entry) {
    open_tile *tile = entry;
    lv_imagery_close(tile->imagery);
    lv_paths_free(&tile->files);
    free(tile);
}

// The caller releases the tile in any case.
static bool acquire(const lv_image_tiles *tiles, size_t index, open_tile **tile, lv_error *err) {
    *tile = lv_shared_cache_acquire(tiles->cache, index);
    if (*tile && !(*tile)->imagery)
        *err = (*tile)->err;
    return *tile ? (*tile)->imagery != NULL : lv_out_of_memory(err);
}

// Reads an area of a tile, in pixels that are reduced by up to `step`, and gives each pixel of `to` whose centre is in
// the tile the nearest of them. `origin` is the tile's corner in the coordinates of `to`.
static bool paste(const lv_imagery *tile, lv_vec2 origin, lv_imagery_window *to, lv_error *err) {
    const lv_imagery_info *info = lv_imagery_describe(tile);
    const lv_vec2 corner = lv_vec2_sub(to->corner, origin), step = to->step;
    const int left = (int)lv_max(0, ceil(-corner.x / step.x - 0.5)),
              top = (int)lv_max(0, ceil(-corner.y / step.y - 0.5));
    const int right = (int)lv_min(to->pixels.cols, ceil((info->cols - corner.x) / step.x - 0.5)),
              bottom = (int)lv_min(to->pixels.rows, ceil((info->rows - corner.y) / step.y - 0.5));
    const lv_rect area = {{lv_max(0, corner.x + left * step.x), lv_max(0, corner.y + top * step.y)},
                          {corner.x + right * step.x, corner.y + bottom * step.y}};
    lv_imagery_window from = {0};
    const bool ok = left >= right || top >= bottom || lv_imagery_read(tile, area, step, &from, err);
    for (int y = top; ok && y < bottom; y++) {
        const int row =
            (int)lv_clamp((corner.y + (y + 0.5) * step.y - from.corner.y) / from.step.y, 0, from.pixels.rows - 1);
        for (int x = left; x < right; x++) {
            const int col =
                (int)lv_clamp((corner.x + (x + 0.5) * step.x - from.corner.x) / from.step.x, 0, from.pixels.cols - 1);
            const uint8_t *in = lv_raster_pixel(&from.pixels, col, row);
            uint8_t *out = lv_raster_pixel(&to->pixels, x, y);
            if (in[3] >= out[3]) // where tiles overlap, a clear margin does not hide its neighbour
                memcpy(out, in, 4);
        }
    }
    lv_raster_free(&from.pixels);
    return ok;
}

static bool describe(void *context, size_t index, lv_tile_header *header, lv_error *err) {
    const lv_image_tiles *tiles = context;
    open_tile *tile;
    bool ok = acquire(tiles, index, &tile, err);
    const lv_imagery_info *info = ok ? lv_imagery_describe(tile->imagery) : NULL;
    ok = ok && (tiles->sidecars[index].count || lv_paths_add_copies(&tiles->sidecars[index], &tile->files) ||
                lv_out_of_memory(err));
    if (ok)
        *header = (lv_tile_header){info->cols, info->rows, info->geotransform,
                                   info->crs.whole ? lv_text_copy(info->crs.whole) : NULL};
    lv_shared_cache_release(tiles->cache, tile);
    return ok;
}

static bool read_brightness(void *context, size_t index, lv_area area, double *values, lv_error *err) {
    const lv_image_tiles *tiles = context;
    open_tile *tile;
    lv_imagery_window window = {.corner = {area.col, area.row}, .step = {1, 1}};
    const bool ok = acquire(tiles, index, &tile, err) &&
                    lv_raster_new(&window.pixels, area.cols, area.rows, 4, LV_SAMPLE_U8, err) &&
                    paste(tile->imagery, (lv_vec2){0, 0}, &window, err);
    const lv_rgba *pixels = window.pixels.samples;
    for (size_t i = 0; ok && i < lv_raster_area(&window.pixels); i++)
        values[i] = pixels[i].a ? (double)(pixels[i].r + pixels[i].g + pixels[i].b) : NAN;
    lv_raster_free(&window.pixels);
    lv_shared_cache_release(tiles->cache, tile);
    return ok;
}

static void take_first_white(lv_image_tiles *tiles) {
    for (size_t i = 0; tiles->white == 0 && i < tiles->paths.count; i++) {
        open_tile *tile;
        if (acquire(tiles, i, &tile, &(lv_error){0}))
            tiles->white = lv_imagery_describe(tile->imagery)->white;
        lv_shared_cache_release(tiles->cache, tile);
    }
}

static bool lay_out(lv_image_tiles *tiles, lv_log log, lv_paths *files, lv_error *err) {
    take_first_white(tiles);
    bool ok =
        lv_mosaic_lay_out(&tiles->mosaic, &tiles->paths, &(lv_tile_reader){describe, read_brightness, tiles}, log, err);
    for (size_t i = 0; i < tiles->paths.count; i++) {
        ok = (lv_paths_add_copies(files, &tiles->sidecars[i]) || lv_out_of_memory(err)) && ok;
        lv_paths_free(&tiles->sidecars[i]);
    }
    return ok;
}

lv_image_tiles *lv_image_tiles_open(const lv_paths *paths, lv_log log, lv_imagery_info *info, lv_paths *files,
                                    lv_error *err) {
    lv_image_tiles *tiles = calloc(1, sizeof *tiles);
    if (tiles) {
        tiles->cache = lv_shared_cache_new((lv_shared_cache_options){load_tile, free_tile, tiles, CACHE_BYTES});
        tiles->sidecars = calloc(paths->count, sizeof *tiles->sidecars);
    }
    if (!(tiles && tiles->cache && tiles->sidecars && lv_paths_add_copies(&tiles->paths, paths)
              ? lay_out(tiles, log, files, err) &&
                    (!tiles->mosaic.crs || lv_crs_parse(&info->crs, tiles->mosaic.crs, err))
              : lv_out_of_memory(err))) {
        lv_image_tiles_close(tiles);
        return NULL;
    }
    info->cols = tiles->mosaic.cols;
    info->rows = tiles->mosaic.rows;
    info->geotransform = tiles->mosaic.geotransform;
    return tiles;
}

void lv_image_tiles_close(lv_image_tiles *tiles) {
    if (!tiles)
        return;
    lv_shared_cache_free(tiles->cache);
    lv_mosaic_free(&tiles->mosaic);
    lv_paths_free(&tiles->paths);
    free(tiles->sidecars);
    free(tiles);
}

bool lv_image_tiles_read(lv_image_tiles *tiles, lv_imagery_window *window, lv_error *err) {
    const lv_area span = {(int)window->corner.x, (int)window->corner.y, (int)(window->pixels.cols * window->step.x),
                          (int)(window->pixels.rows * window->step.y)};
    bool ok = true;
    for (lv_mosaic_tile *t = NULL; ok && (t = lv_mosaic_next(&tiles->mosaic, span, t)) != NULL;) {
        open_tile *tile;
        const lv_imagery_info *info = acquire(tiles, t->index, &tile, err) ? lv_imagery_describe(tile->imagery) : NULL;
        ok = (info && lv_mosaic_check_size(&tiles->mosaic, t, info->cols, info->rows, err) &&
              paste(tile->imagery, (lv_vec2){t->area.col, t->area.row}, window, err)) ||
             lv_mosaic_excuse(&tiles->mosaic, t, err);
        lv_shared_cache_release(tiles->cache, tile);
    }
    return ok;
}
