// Decides what kind of world a path is, and opens the source for it.
#include <string.h>

#include "base/text.h"
#include "dat/container.h"
#include "world/dat/source.h"
#include "world/heightmap_source.h"
#include "world/island.h"
#include "world/world.h"

typedef enum world_kind { DEMO, DAT, HEIGHTMAP } world_kind;

static bool identify_file(const lv_file *file, world_kind *kind, lv_error *err) {
    const char *path = lv_file_path(file), *extension = lv_path_extension(path);
    if (!lv_file_size(file))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: the file is empty", path);
    if (lv_heightmap_recognise(file))
        *kind = HEIGHTMAP;
    else if (lv_dat_has_signature(file) || lv_text_same(extension, ".dat"))
        *kind = DAT;
    else if (lv_text_same(extension, ".png"))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: not a PNG: it does not begin with the PNG signature", path);
    else
        return LV_FAIL(err, LV_ERROR_WRONG_KIND,
                       "%s: not a kind of world that landview reads: a grey PNG, or dat files", path);
    return true;
}

static bool check_options(const char *path, world_kind kind, const lv_open_options *options, lv_error *err) {
    if (kind != HEIGHTMAP && (options->heightmap.cell_size.x != 0 || options->heightmap.has_height_range))
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: has its own scale; --cell-size and --height-range are for heightmaps",
                       path);
    if (kind != DEMO && options->has_island_seed)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: --island-seed is only for the demo", path);
    if (kind != DAT && options->no_highres)
        return LV_FAIL(err, LV_ERROR_USAGE, "%s: --no-highres is only for dat files", path);
    return true;
}

static lv_source *open_source(const char *path, const lv_file *file, world_kind kind, const lv_open_options *options,
                              lv_error *err) {
    if (kind == DEMO)
        return lv_island_open(options->has_island_seed ? options->island_seed : LV_ISLAND_SEED, err);
    if (kind == DAT)
        return lv_dat_source_open(path, options->no_highres, options->log, err);
    return lv_heightmap_source_open(file, &options->heightmap, options->log, err);
}

lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err) {
    world_kind kind = strcmp(path, LV_DEMO) == 0 ? DEMO : DAT;
    lv_file *file = NULL;
    bool ok = true;
    if (kind != DEMO && !lv_path_is_folder(path)) {
        file = lv_file_open(path, err);
        ok = file && identify_file(file, &kind, err);
    }
    lv_source *source =
        ok && check_options(path, kind, options, err) ? open_source(path, file, kind, options, err) : NULL;
    lv_file_close(file);
    return source ? lv_world_from_source(source, err) : NULL;
}
