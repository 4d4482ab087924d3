#include "scene/open.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/dat/container.h"
#include "formats/geo/sources.h"
#include "formats/heightmap/sidecar.h"
#include "layers/dat/dat_world.h"
#include "layers/heightmap/heightmap_terrain.h"
#include "layers/procgen/island.h"
#include "layers/procgen/populate.h"
#include "scene/map_files.h"
#include "scene/materials.h"
#include "scene/migrate.h"
#include "scene/model_file.h"
#include "scene/scale.h"
#include "scene/server_content.h"
#include "scene/terrain_files.h"
#include "world/climate.h"

// Raw samples can begin with any bytes, so their extensions take precedence over the weak signature of JSON.
static bool is_scene(const lv_file *file) {
    const char *path = lv_file_path(file);
    return lv_file_size(file) && !lv_heightmap_has_signature(file) && !lv_dat_has_signature(file) &&
           !lv_heightmap_is_headerless(path) && !lv_path_has_extension(path, LV_MODEL_EXTENSIONS) &&
           (lv_scene_has_signature(file) || lv_path_has_extension(path, ".json"));
}

// An ENVI raster is often named .dat, and has a header beside it.
static bool has_header_file(const char *path) {
    char *header = lv_sources_find_sidecar(path, ".hdr");
    const bool exists = header != NULL;
    free(header);
    return exists;
}

static bool identify_terrain(const lv_file *file, const lv_open_options *options, lv_terrain_kind *kind,
                             lv_error *err) {
    const char *path = lv_file_path(file);
    const bool is_claimed = lv_heightmap_is_claimed(path, &options->heightmap);
    if (!lv_file_size(file))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: the file is empty", path);
    *kind = LV_TERRAIN_HEIGHTMAP;
    if (lv_heightmap_has_signature(file) || (is_claimed && !lv_dat_has_signature(file)))
        return true;
    *kind = LV_TERRAIN_DAT;
    if (lv_dat_has_signature(file) || (lv_path_has_extension(path, ".dat") && !has_header_file(path)))
        return true;
    if (lv_path_has_extension(path, ".sql"))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND,
                       "%s: is a server's content, not a world; open dat files, and give it with --content", path);
    *kind = LV_TERRAIN_NONE;
    if (lv_path_has_extension(path, LV_MODEL_EXTENSIONS))
        return options->accepts_model ||
               LV_FAIL(
                   err, LV_ERROR_WRONG_KIND,
                   "%s: is a model, not a world; view, shot and export take it alone, and a scene file places it on "
                   "terrain",
                   path);
    *kind = LV_TERRAIN_HEIGHTMAP;
    lv_error no_gdal;
    return lv_heightmap_is_gdal_raster(path, &no_gdal) ||
           LV_FAIL(err, LV_ERROR_WRONG_KIND,
                   "%s: not a kind of world that landview reads: a scene file, dat files, a map file, "
                   "or a heightmap in " LV_HEIGHTMAP_FORMATS "; for samples with no header, give --raw-type%s%s",
                   path, no_gdal.code ? ". If it is in a format of GDAL's, it " : "",
                   no_gdal.code ? no_gdal.message : "");
}

static lv_open_options demo_options(uint64_t seed) {
    return (lv_open_options){.heightmap = lv_island_scale(),
                             .populate = true,
                             .populate_seed = seed,
                             .villages = lv_island_villages(),
                             .cellars = true,
                             .has_water_level = true,
                             .island_seed = seed};
}

static bool read_scene(const char *path, const lv_open_options *options, lv_scene *scene, lv_error *err) {
    if (strcmp(path, LV_DEMO) == 0) {
        scene->options = demo_options(options->has_island_seed ? options->island_seed : LV_ISLAND_SEED);
        scene->terrain = LV_DEMO;
        return true;
    }
    if (!lv_check_is_local(path, err) ||
        !(lv_is_path_list(path) ? lv_scene_take_path_list(scene, path, err)
                                : (scene->terrain = lv_scene_find_file(scene, ".", path)) || lv_out_of_memory(err)))
        return false;
    const bool is_folder = lv_path_is_folder(scene->terrain);
    scene->terrain_kind =
        is_folder && !scene->tiles && lv_is_dat_folder(scene->terrain) ? LV_TERRAIN_DAT : LV_TERRAIN_HEIGHTMAP;
    if (is_folder || scene->tiles || lv_is_feature_file(scene->terrain))
        return true;
    lv_file *file = lv_inputs_open(options->inputs, scene->terrain, err);
    const bool ok =
        file && (is_scene(file) ? lv_scene_read(file, options->heightmap.text_encoding, options->log, scene, err)
                                : identify_terrain(file, options, &scene->terrain_kind, err));
    lv_file_close(file);
    return ok;
}

static bool apply_options(const lv_open_options *options, lv_scene *scene, lv_error *err) {
    lv_settings_override(&scene->options, options);
    if (options->has_water_level) // callers give it in world space
        scene->options.water_level -= scene->placement.origin.z;
    scene->has_cell_size = scene->options.heightmap.cell_size.x != 0;
    scene->options.changes = options->changes;
    scene->options.heightmap.budget = options->heightmap.budget;
    lv_settings_apply(&scene->options, &options->changes);
    if (!lv_scene_add_content(scene, options->content, err) || !lv_scene_add_features(scene, options->features, err))
        return false;
    if (!options->texture)
        return true;
    if (!lv_check_is_local(options->texture, err))
        return false;
    scene->options.texture = lv_scene_find_file(scene, ".", options->texture);
    return scene->options.texture || lv_out_of_memory(err);
}

// The message names the setting as the user gave it: as an option, or as a scene key.
static bool reject_setting(const lv_scene *scene, const char *name, bool is_option, const char *only_for,
                           lv_error *err) {
    char shown[LV_SETTING_SIZE];
    snprintf(shown, sizeof shown, "%s%s", is_option ? "--" : "terrain.", name);
    for (char *c = strchr(shown, '_'); c && is_option; c = strchr(c, '_'))
        *c = '-';
    return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for %s", scene->path ? scene->path : scene->terrain, shown,
                   only_for);
}

static bool check_options(const lv_scene *scene, const lv_open_options *given, lv_error *err) {
    const lv_open_options *merged = &scene->options;
    const bool is_dat = scene->terrain_kind == LV_TERRAIN_DAT;
    char text[LV_SETTING_SIZE];
    const bool is_model = scene->terrain_kind == LV_TERRAIN_NONE;
    if (is_model && scene->features.count)
        return reject_setting(scene, "features", true, "terrain", err);
    for (lv_setting setting = 0; (is_dat || is_model) && setting < LV_SET_WATER_LEVEL; setting++)
        if (lv_setting_format(setting, merged, text) &&
            (setting != LV_SET_DIAGONALS || merged->heightmap.diagonals != LV_DIAGONALS_GAME))
            return reject_setting(scene, lv_setting_name(setting), lv_setting_format(setting, given, text),
                                  "heightmaps", err);
    if ((is_dat || is_model) && merged->texture)
        return reject_setting(scene, "texture", given->texture, "heightmaps", err);
    if (!is_dat && merged->no_highres)
        return reject_setting(scene, lv_setting_name(LV_SET_NO_HIGHRES), given->no_highres, "dat files", err);
    if (!is_dat && (merged->content || merged->show_hidden))
        return LV_FAIL(err, LV_ERROR_USAGE,
                       "%s: a server's content, and showing its hidden spawns, are only for dat files",
                       scene->path ? scene->path : scene->terrain);
    if (merged->villages && !merged->populate)
        return reject_setting(scene, lv_setting_name(LV_SET_VILLAGES), given->villages, "populated terrain", err);
    return scene->terrain_kind == LV_TERRAIN_DEMO || !given->has_island_seed ||
           reject_setting(scene, "island_seed", true, "the demo", err);
}

static bool open_drape(lv_terrain *terrain, const char *path, const lv_open_options *options, lv_error *err) {
    terrain->drape =
        lv_drape_open(path, &terrain->heightfield.grid, terrain->georeference, options->inputs, options->log, err);
    return terrain->drape != NULL;
}

// `has_own_sea` is true if the heights show a sea. It ends with the map, since nothing is known beyond.
static void set_sea(lv_terrain *terrain, const lv_open_options *settings, bool has_own_sea) {
    terrain->has_water = settings->has_water_level ? !isnan(settings->water_level) : has_own_sea;
    terrain->water_level = terrain->has_water && settings->has_water_level ? settings->water_level : terrain->datum;
    terrain->is_sea_bounded = terrain->has_water && !settings->has_water_level && !terrain->not_land_count;
}

// Takes ownership of everything, also when it fails. `provider` and `layer` may be NULL. `maps` are the map files
// that have been loaded already.
static lv_world *build_world(lv_terrain *terrain, lv_asset_provider *provider, lv_content_layer *layer,
                             lv_feature_files maps, lv_scene scene, const lv_open_options *options, lv_error *err) {
    lv_scene_stretch(&scene, lv_stretch_of(&scene.options.changes, terrain->heightfield.grid.cell));
    const char *drape = scene.options.texture;

    lv_assets *assets = lv_assets_new(provider, options->importer, err);
    lv_world *world = assets ? lv_world_new(terrain, assets, scene.placement, err) : NULL;
    if (!world && layer)
        layer->ops->close(layer);
    if (!assets)
        terrain->ops->close(terrain);
    const bool has_layers = world && (!layer || lv_world_add_layer(world, layer, err)) &&
                            lv_scene_add_spawns(&scene, world, provider, options, err);
    if (!has_layers)
        lv_feature_files_free(&maps);
    if (!has_layers || !lv_scene_add_feature_layer(&scene, maps, world, options, err))
        lv_scene_free(&scene);
    else if (lv_scene_add_to_world(scene, world, options->inputs, options->log, err) &&
             (!drape || open_drape(terrain, drape, options, err)) &&
             lv_scene_open_materials(lv_scene_of(world), terrain, options, err))
        return world;
    lv_world_close(world);
    return NULL;
}

// Adds the scene key to the error when the terrain cannot be opened, frees the scene, and returns NULL.
static lv_world *fail_to_open(lv_scene *scene, lv_error *err) {
    if (scene->path)
        lv_error_prefix(err, "%s: terrain.%s", scene->path,
                        scene->terrain_kind == LV_TERRAIN_DAT ? "dat" : "heightmap");
    lv_scene_free(scene);
    return NULL;
}

static lv_content_layer *populate(const lv_terrain *terrain, const lv_scene *scene, lv_log log, lv_error *err) {
    const lv_open_options *settings = &scene->options;
    const lv_populate_options options = {.seed = settings->populate_seed,
                                         .villages = settings->villages,
                                         .has_water = terrain->has_water,
                                         .water_level = terrain->water_level,
                                         .tree_line = lv_climate_of(terrain).tree_line,
                                         .cellars = settings->cellars,
                                         .no_houses = settings->no_houses};
    lv_content_layer *layer = lv_populate(lv_heightmap_terrain_map(terrain), &options, err);
    if (layer && !layer->place_count && !options.no_houses)
        lv_warn(log,
                "%s: has no gentle, dry ground 90 m across for a village; see --cell-size, --height-range and "
                "--water-level",
                scene->terrain);
    return layer;
}

static bool migrate(lv_scene *scene, const lv_terrain *terrain, const lv_open_options *options, lv_error *err) {
    scene->migration = lv_migration_of(lv_heightmap_terrain_map(terrain), &scene->options, scene->has_cell_size);
    const bool is_own_sea = scene->options.has_water_level && !options->has_water_level &&
                            !(options->changes.which >> LV_SET_WATER_LEVEL & 1);
    const bool has_positions = scene->objects.count || scene->places.count || scene->holes.count || is_own_sea;
    if (!scene->is_version1 || !has_positions || !lv_migration_is_needed(&scene->migration))
        return true;
    if (!options->changes.which) // otherwise the window is only reopening it
        lv_migration_warn(&scene->migration, scene->path, options->log);
    return lv_scene_migrate(scene, &scene->migration, terrain, is_own_sea) || lv_out_of_memory(err);
}

// Both would have to read the whole map.
static bool check_paged_settings(const lv_heightmap *map, const lv_scene *scene, lv_error *err) {
    const char *setting = scene->options.populate                                           ? "be populated"
                          : !lv_quat_is_level(lv_quat_normalise(scene->placement.rotation)) ? "be tilted"
                                                                                            : NULL;
    return !map->pages || !setting ||
           LV_FAIL(err, LV_ERROR_LIMIT,
                   "%s: is too large to %s, as it is read on demand; `landview export --region` can cut out a part",
                   scene->terrain, setting);
}

static lv_world *build_on_heightmap(lv_heightmap map, const char *assumed, lv_feature_files maps, lv_scene scene,
                                    const lv_open_options *options, lv_error *err) {
    if (scene.options.has_height_offset) {
        map.offset += scene.options.height_offset;
        map.lowest += scene.options.height_offset;
        map.highest += scene.options.height_offset;
    }
    lv_terrain *terrain = lv_heightmap_terrain_new(map, assumed, err);
    if (!terrain) {
        lv_feature_files_free(&maps);
        return fail_to_open(&scene, err);
    }
    if (scene.terrain_kind == LV_TERRAIN_DEMO)
        terrain->kind = LV_DEMO;
    if (maps.count)
        terrain->kind = "map";
    const lv_heightmap_options *scale = &scene.options.heightmap;
    terrain->datum = scene.options.has_height_offset ? scene.options.height_offset : 0;
    terrain->exaggeration = map.is_range_guessed || maps.count ? 0 : scale->has_height_scale ? scale->height_scale : 1;
    terrain->has_sides = scene.terrain_kind == LV_TERRAIN_HEIGHTMAP && !maps.count;
    const bool ok = check_paged_settings(&map, &scene, err) && migrate(&scene, terrain, options, err);
    set_sea(terrain, &scene.options, map.has_sea);
    lv_content_layer *layer = ok && scene.options.populate ? populate(terrain, &scene, options->log, err) : NULL;
    if (ok && (layer || !scene.options.populate))
        return build_world(terrain, NULL, layer, maps, scene, options, err);
    lv_feature_files_free(&maps);
    terrain->ops->close(terrain);
    return fail_to_open(&scene, err);
}

lv_world *lv_world_of_heightmap(lv_heightmap map, const char *assumed, lv_scene scene, const lv_open_options *options,
                                lv_error *err) {
    return build_on_heightmap(map, assumed, (lv_feature_files){0}, scene, options, err);
}

static lv_world *open_map_file(lv_scene scene, const lv_open_options *options, lv_error *err) {
    lv_feature_files maps = {0};
    lv_heightmap map;
    if (lv_scene_load_level_ground(&scene, options, &maps, &map, err))
        return build_on_heightmap(map, "", maps, scene, options, err);
    lv_feature_files_free(&maps);
    return fail_to_open(&scene, err);
}

static lv_world *open_demo(lv_scene scene, const lv_open_options *options, lv_error *err) {
    lv_raster raster;
    lv_heightmap map;
    const bool ok = lv_island_raster(scene.options.island_seed, &raster, err) &&
                    lv_heightmap_of_raster(LV_DEMO, raster, &scene.options.heightmap, options->log, &map, err);
    return ok ? lv_world_of_heightmap(map, "", scene, options, err) : fail_to_open(&scene, err);
}

// The sidecar file beside raw samples gives their scale, so it is an input too.
static bool add_sidecar(const char *path, lv_inputs *inputs, lv_error *err) {
    char *sidecar = lv_sidecar_path(path);
    const bool ok = sidecar && (!lv_path_exists(sidecar) || lv_inputs_add(inputs, sidecar, lv_file_stamp_of(sidecar)));
    free(sidecar);
    return ok || lv_out_of_memory(err);
}

static bool load_one_file(const lv_scene *scene, const lv_open_options *options, lv_heightmap *map,
                          char assumed[LV_ASSUMED_SIZE], lv_error *err) {
    const char *path = scene->terrain;
    lv_file *file = lv_inputs_open(options->inputs, path, err);
    lv_terrain_kind kind = LV_TERRAIN_HEIGHTMAP;
    const bool ok =
        file && add_sidecar(path, options->inputs, err) && identify_terrain(file, &scene->options, &kind, err) &&
        (kind == LV_TERRAIN_HEIGHTMAP || LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is a dat file", path)) &&
        lv_heightmap_load(file, &scene->options.heightmap, options->log, options->inputs, map, assumed, err);
    lv_file_close(file);
    return ok;
}

// A folder that holds a single raster stands for that file.
static lv_world *open_heightmap(lv_scene scene, const lv_open_options *options, lv_error *err) {
    lv_paths tiles = {0};
    lv_heightmap map;
    char assumed[LV_ASSUMED_SIZE];
    bool ok = lv_scene_list_tiles(&scene, options->inputs, &tiles, err);
    if (ok && tiles.count == 1) {
        scene.terrain = lv_arena_strdup(&scene.arena, tiles.items[0]);
        scene.tiles = NULL;
        ok = scene.terrain ? load_one_file(&scene, options, &map, assumed, err) : lv_out_of_memory(err);
    } else if (ok) {
        ok = lv_heightmap_load_tiles(scene.terrain, &tiles, &scene.options.heightmap, options->log, options->inputs,
                                     &map, assumed, err);
    }
    lv_paths_free(&tiles);
    return ok ? lv_world_of_heightmap(map, assumed, scene, options, err) : fail_to_open(&scene, err);
}

static lv_world *open_dat(lv_scene scene, const lv_open_options *options, lv_error *err) {
    const lv_dat_options dat = {.no_highres = scene.options.no_highres, .log = options->log, .inputs = options->inputs};
    lv_asset_provider *provider = lv_dat_provider_open(scene.terrain, &dat, err);
    lv_terrain *terrain = provider ? lv_dat_terrain_open(provider, err) : NULL;
    lv_content_layer *layer = terrain ? lv_dat_layer_new(terrain, err) : NULL;
    if (layer) {
        set_sea(terrain, &scene.options, false);
        return build_world(terrain, provider, layer, (lv_feature_files){0}, scene, options, err);
    }
    if (terrain)
        terrain->ops->close(terrain);
    if (provider)
        provider->ops->close(provider);
    else if (!scene.path && err->code == LV_ERROR_MISSING && strstr(err->message, ": holds no client_cell"))
        lv_text_append(err->message, sizeof err->message, ", and no heightmap tiles");
    return fail_to_open(&scene, err);
}

lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err) {
    lv_scene scene = {.placement = LV_IDENTITY};
    if (!read_scene(path, options, &scene, err) || !apply_options(options, &scene, err) ||
        !check_options(&scene, options, err)) {
        lv_scene_free(&scene);
        return NULL;
    }
    switch (scene.terrain_kind) {
    case LV_TERRAIN_DAT:
        return open_dat(scene, options, err);
    case LV_TERRAIN_HEIGHTMAP:
        return !scene.tiles && lv_is_feature_file(scene.terrain) ? open_map_file(scene, options, err)
                                                                 : open_heightmap(scene, options, err);
    case LV_TERRAIN_NONE:
        return lv_world_of_model_file(scene, options, err);
    default:
        return open_demo(scene, options, err);
    }
}
