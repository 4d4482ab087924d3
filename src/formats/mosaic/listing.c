#include "formats/mosaic/listing.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/hashmap.h"
#include "core/text.h"
#include "formats/geo/archive.h"
#include "formats/mosaic/mosaic.h"
#include "formats/mosaic/names.h"

enum { MAX_DEPTH = 3 }; // of folders, as in ZOOM/X/Y.png

// Of the files that a folder holds, only those with the lowest rank are its tiles.
enum { NOT_A_TILE = INT_MAX };
typedef int ranking(const char *path, lv_dataset_use use);

static void keep_lowest(lv_paths *files, ranking *rank_of, lv_dataset_use use) {
    int lowest = NOT_A_TILE;
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        char *path = files->items[i];
        const int rank = rank_of(path, use);
        for (; rank < lowest && kept; kept--)
            free(files->items[kept - 1]);
        lowest = rank < lowest ? rank : lowest;
        if (rank == lowest && rank != NOT_A_TILE)
            files->items[kept++] = path;
        else
            free(path);
    }
    files->count = kept;
}

// The masks and counts that come with ASTER, ALOS and Copernicus tiles.
static bool is_auxiliary(const char *path) {
    static const char *const endings[] = {"_num", "_msk", "_stk", "_wbm", "_edm", "_flm", "_hem"};
    const char *name = lv_path_name(path), *end = lv_path_extension(name);
    char ending[sizeof "_num"] = "";
    if (end - name >= (ptrdiff_t)sizeof ending)
        memcpy(ending, end - (sizeof ending - 1), sizeof ending - 1);
    for (size_t i = 0; i < LV_COUNT(endings); i++)
        if (lv_text_equal_nocase(ending, endings[i]))
            return true;
    return *name == '.'; // macOS adds a file named ._NAME for each
}

// A VRT beside other rasters is most likely a mosaic of them.
static int by_format(const char *path, lv_dataset_use use) {
    const char *const heights[] = {(LV_DEM_EXTENSIONS " " LV_ARCHIVE_EXTENSIONS), LV_SAMPLE_EXTENSIONS,
                                   LV_PICTURE_EXTENSIONS, ".vrt", NULL};
    const char *const colours[] = {(".tif .tiff .jp2 .img " LV_PICTURE_EXTENSIONS), LV_ARCHIVE_EXTENSIONS, ".vrt",
                                   NULL};
    const char *const *ranks = use == LV_FOR_HEIGHTS ? heights : colours;
    const bool is_grid = lv_text_equal_nocase(lv_path_name(path), "hdr.adf"); // the others are its parts
    for (int rank = 0; ranks[rank] && !is_auxiliary(path); rank++)
        if (lv_path_has_extension(path, ranks[rank]) && (is_grid || !lv_path_has_extension(path, ".adf")))
            return rank;
    return NOT_A_TILE;
}

static int by_being_a_raster(const char *path, lv_dataset_use use) {
    return by_format(path, use) == NOT_A_TILE ? NOT_A_TILE : 0;
}

static int by_zoom(const char *path, lv_dataset_use use) {
    lv_tile_name name;
    (void)use;
    return lv_tile_name_web(path, &name) ? -name.zoom : 1;
}

static int by_being_numbered(const char *path, lv_dataset_use use) {
    (void)use;
    return !lv_tile_name_numbered(path, &(lv_tile_name){0});
}

static int by_layer_name(const char *path, lv_dataset_use use) {
    const char *const heights[] = {"height", "elev", "dem", "dtm", "terrain", NULL};
    const char *const colours[] = {"colo", "albedo", "diffuse", "texture", "sat", "ortho", NULL};
    const char *const *words = use == LV_FOR_HEIGHTS ? heights : colours;
    int rank = 0;
    while (words[rank] && !lv_text_find_loosely(lv_path_name(path), words[rank]))
        rank++;
    return rank;
}

// Finds two numbered tiles that have the same numbers. False when memory ran out.
static bool find_rivals(const lv_paths *files, const char *rivals[2]) {
    lv_hashmap by_place = {0};
    bool ok = true;
    rivals[0] = NULL;
    for (size_t i = 0; ok && !rivals[0] && i < files->count; i++) {
        lv_tile_name name;
        if (!lv_tile_name_numbered(files->items[i], &name))
            continue;
        const uint64_t key = (uint64_t)(uint32_t)name.x << 32 | (uint32_t)name.y;
        rivals[0] = lv_hashmap_get(&by_place, key);
        rivals[1] = files->items[i];
        ok = lv_hashmap_put(&by_place, key, files->items[i]);
    }
    lv_hashmap_free(&by_place, NULL);
    return ok;
}

// Terrain tools export several layers side by side, such as Height_x0_y0.png and Flow_x0_y0.png.
static bool keep_one_layer(lv_paths *files, lv_dataset_use use, lv_error *err) {
    ranking *const tie_breakers[] = {by_layer_name, by_format};
    const char *rivals[2];
    keep_lowest(files, by_being_numbered, use);
    for (size_t i = 0; find_rivals(files, rivals); i++) {
        if (!rivals[0])
            return true;
        if (i == LV_COUNT(tie_breakers))
            return lv_mosaic_fail_same_place(rivals[0], rivals[1], err);
        keep_lowest(files, tie_breakers[i], use);
    }
    return lv_out_of_memory(err);
}

static uint64_t stem_hash(const char *path) {
    uint64_t hash = 0;
    for (const char *c = lv_path_name(path); *c && *c != '.'; c++)
        hash = lv_hash(hash + (uint8_t)lv_ascii_lower(*c));
    return hash;
}

// People unpack their downloads where they are. False when memory ran out.
static bool drop_unpacked_archives(lv_paths *files) {
    lv_hashmap unpacked = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = lv_path_has_extension(files->items[i], LV_ARCHIVE_EXTENSIONS) ||
             lv_hashmap_add_key(&unpacked, stem_hash(files->items[i]));
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        char *path = files->items[i];
        if (lv_path_has_extension(path, LV_ARCHIVE_EXTENSIONS) && lv_hashmap_get(&unpacked, stem_hash(path)))
            free(path);
        else
            files->items[kept++] = path;
    }
    files->count = kept;
    lv_hashmap_free(&unpacked, NULL);
    return ok;
}

bool lv_mosaic_choose_tiles(lv_paths *files, lv_dataset_use use, lv_error *err) {
    keep_lowest(files, by_being_a_raster, use);
    if (!drop_unpacked_archives(files))
        return lv_out_of_memory(err);
    keep_lowest(files, by_zoom, use);
    size_t numbered = 0;
    for (size_t i = 0; i < files->count; i++)
        numbered += !by_being_numbered(files->items[i], use);
    if (numbered > 1)
        return keep_one_layer(files, use, err);
    keep_lowest(files, by_format, use);
    return true;
}

// Below the folder itself, a picture is a tile only if its path says so.
static bool list_entries(const char *folder, bool is_top, lv_dataset_use use, lv_paths *files, lv_paths *subfolders,
                         lv_error *err) {
    lv_paths entries = {0};
    bool ok = lv_folder_list(folder, &entries, err) || (!is_top && err->code != LV_ERROR_MEMORY);
    for (size_t i = 0; ok && i < entries.count; i++) {
        const char *path = entries.items[i];
        const int rank = by_format(path, use);
        if (*lv_path_name(path) != '.' && lv_path_is_folder(path))
            ok = lv_paths_add(subfolders, lv_text_copy(path)) || lv_out_of_memory(err);
        else if (rank != NOT_A_TILE && (is_top || !lv_path_has_extension(path, LV_PICTURE_EXTENSIONS) ||
                                        lv_tile_name_web(path, &(lv_tile_name){0})))
            ok = lv_paths_add(files, lv_text_copy(path)) || lv_out_of_memory(err);
    }
    lv_paths_free(&entries);
    return ok;
}

// A picture beside subfolders, such as a screenshot, must not hide the tiles in them.
static bool has_sure_tiles(const lv_paths *files) {
    for (size_t i = 0; i < files->count; i++)
        if (!lv_path_has_extension(files->items[i], LV_PICTURE_EXTENSIONS " .vrt") ||
            lv_tile_name_numbered(files->items[i], &(lv_tile_name){0}))
            return true;
    return false;
}

bool lv_mosaic_list_folder(const char *folder, lv_dataset_use use, lv_paths *tiles, lv_paths *folders, lv_error *err) {
    lv_paths level = {0}, files = {0};
    bool ok = lv_paths_add(&level, lv_text_copy(folder)) || lv_out_of_memory(err);
    for (int depth = 0; ok && depth < MAX_DEPTH && !has_sure_tiles(&files); depth++) {
        lv_paths next = {0};
        for (size_t i = 0; ok && i < level.count; i++)
            ok = list_entries(level.items[i], depth == 0, use, &files, &next, err);
        ok = (!folders || lv_paths_add_copies(folders, &level) || lv_out_of_memory(err)) && ok;
        lv_paths_free(&level);
        level = next;
    }
    ok =
        ok && lv_mosaic_choose_tiles(&files, use, err) && (lv_paths_add_copies(tiles, &files) || lv_out_of_memory(err));
    lv_paths_free(&level);
    lv_paths_free(&files);
    return ok;
}

bool lv_mosaic_list(const lv_paths *sources, lv_dataset_use use, lv_paths *tiles, lv_paths *folders, lv_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < sources->count; i++) {
        const char *path = sources->items[i];
        const size_t before = tiles->count;
        ok = lv_path_is_folder(path) ? lv_mosaic_list_folder(path, use, tiles, folders, err)
                                     : lv_paths_add(tiles, lv_text_copy(path)) || lv_out_of_memory(err);
        ok = ok && (tiles->count > before || LV_FAIL(err, LV_ERROR_MISSING, "%s: is a folder with no %s in it", path,
                                                     use == LV_FOR_HEIGHTS ? "heightmap" : "image"));
    }
    return ok;
}
