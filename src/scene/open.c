// Decides what kind of world a path is, and opens its scene and source.
#include <stdlib.h>
#include <string.h>

#include "formats/dat/container.h"
#include "formats/heightmap/readers.h"
#include "formats/heightmap/sidecar.h"
#include "layers/dat/dat_layer.h"
#include "layers/heightmap/heightmap_terrain.h"
#include "layers/procgen/island.h"
#include "scene/scale.h"

#define MODEL_EXTENSIONS ".obj .gltf .glb .fbx .dae .3ds .ply .stl .blend"

// Samples with no header can begin with anything, so those extensions outrank the weak signature of JSON.
static bool is_scene(const lv_file *file) {
    const char *path = lv_file_path(file);
    return lv_file_size(file) && !lv_heightmap_has_signature(file) && !lv_dat_has_signature(file) &&
           !lv_path_has_extension(path, LV_RAW_EXTENSIONS " .hgt " MODEL_EXTENSIONS) &&
           (lv_scene_has_signature(file) || lv_path_has_extension(path, ".json"));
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
    if (lv_dat_has_signature(file) || lv_path_has_extension(path, ".dat"))
        return true;
    if (lv_path_has_extension(path, MODEL_EXTENSIONS))
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is a model, not a world; a scene file places models on land",
                       path);
    return LV_FAIL(
        err, LV_ERROR_WRONG_KIND,
        "%s: not a kind of world that landview reads: a scene file, dat files, or a heightmap in " LV_HEIGHTMAP_FORMATS
        "; for samples with no header, give --raw-type",
        path);
}

static bool read_scene(const char *path, const lv_open_options *options, lv_scene *scene, lv_error *err) {
    if (strcmp(path, LV_DEMO) == 0) {
        scene->options = lv_island_options(options->has_island_seed ? options->island_seed : LV_ISLAND_SEED);
        scene->terrain = LV_DEMO;
        return true;
    }
    scene->terrain = lv_scene_find_file(scene, ".", path);
    scene->terrain_kind = LV_TERRAIN_DAT;
    if (!scene->terrain)
        return lv_out_of_memory(err);
    if (lv_path_is_folder(scene->terrain))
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
    scene->options.log = options->log;
    scene->options.inputs = options->inputs;
    scene->options.importer = options->importer;
    if (options->has_water_level) // which a caller gives in the world's coordinates
        scene->options.water_level -= scene->placement.origin.z;
    scene->options.changes = options->changes;
    lv_settings_change(&scene->options, &options->changes);
    if (!options->texture)
        return true;
    scene->options.texture = lv_scene_find_file(scene, ".", options->texture);
    return scene->options.texture || lv_out_of_memory(err);
}

// A setting is named as the user gave it: as an option, or else as a key.
static bool refuse(const lv_scene *scene, const char *name, bool is_option, const char *only_for, lv_error *err) {
    char spelt[LV_SETTING_SIZE];
    snprintf(spelt, sizeof spelt, "%s%s", is_option ? "--" : "terrain.", name);
    for (char *c = strchr(spelt, '_'); c && is_option; c = strchr(c, '_'))
        *c = '-';
    return LV_FAIL(err, LV_ERROR_USAGE, "%s: %s is only for %s", scene->path ? scene->path : scene->terrain, spelt,
                   only_for);
}

static bool check_options(const lv_scene *scene, const lv_open_options *given, lv_error *err) {
    const lv_open_options *all = &scene->options;
    const bool is_dat = scene->terrain_kind == LV_TERRAIN_DAT;
    char text[LV_SETTING_SIZE];
    for (lv_setting setting = 0; is_dat && setting < LV_SET_WATER_LEVEL; setting++)
        if (lv_setting_write(setting, all, text))
            return refuse(scene, lv_setting_name(setting), lv_setting_write(setting, given, text), "heightmaps", err);
    if (is_dat && all->texture)
        return refuse(scene, "texture", given->texture, "heightmaps", err);
    if (!is_dat && all->no_highres)
        return refuse(scene, lv_setting_name(LV_SET_NO_HIGHRES), given->no_highres, "dat files", err);
    if (all->villages && !all->populate)
        return refuse(scene, lv_setting_name(LV_SET_VILLAGES), given->villages, "land that is populated", err);
    return scene->terrain_kind == LV_TERRAIN_DEMO || !given->has_island_seed ||
           refuse(scene, "island_seed", true, "the demo", err);
}

static lv_terrain *open_demo(const lv_open_options *options, lv_error *err) {
    lv_raster raster;
    lv_heightmap map;
    lv_terrain *terrain = lv_island_raster(options->island_seed, &raster, err) &&
                                  lv_heightmap_of_raster(LV_DEMO, raster, &options->heightmap, options->log, &map, err)
                              ? lv_heightmap_terrain_new(map, LV_DEMO, "", options, err)
                              : NULL;
    if (terrain)
        terrain->kind = "demo";
    return terrain;
}

// The text beside bare samples gives their scale, so it is an input too.
static bool add_note(const char *path, lv_inputs *inputs, lv_error *err) {
    char *note = lv_sidecar_path(path);
    const bool ok = note && (!lv_path_exists(note) || lv_inputs_add(inputs, note, lv_stamp_of(note)));
    free(note);
    return ok || lv_out_of_memory(err);
}

static lv_terrain *open_heightmap(const char *path, const lv_open_options *options, lv_error *err) {
    lv_file *file = lv_inputs_open(options->inputs, path, err);
    lv_terrain_kind kind = LV_TERRAIN_HEIGHTMAP;
    lv_heightmap map;
    char assumed[LV_ASSUMED_SIZE];
    const bool ok = file && add_note(path, options->inputs, err) && identify_terrain(file, options, &kind, err) &&
                    (kind == LV_TERRAIN_HEIGHTMAP || LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: is a dat file", path)) &&
                    lv_heightmap_load(file, &options->heightmap, options->log, &map, assumed, err);
    lv_file_close(file);
    return ok ? lv_heightmap_terrain_new(map, path, assumed, options, err) : NULL;
}

static lv_terrain *open_source(const lv_scene *scene, lv_error *err) {
    const lv_open_options *options = &scene->options;
    const bool is_dat = scene->terrain_kind == LV_TERRAIN_DAT;
    lv_terrain *terrain = scene->terrain_kind == LV_TERRAIN_DEMO ? open_demo(options, err)
                          : is_dat                               ? lv_dat_source_open(scene->terrain, options, err)
                                                                 : open_heightmap(scene->terrain, options, err);
    if (!terrain && scene->path)
        lv_error_prefix(err, "%s: terrain.%s", scene->path, is_dat ? "dat" : "heightmap");
    if (terrain) {
        terrain->has_water = options->has_water_level;
        terrain->water_level = options->water_level;
    }
    return terrain;
}

lv_world *lv_world_open(const char *path, const lv_open_options *options, lv_error *err) {
    lv_inputs unwanted = {0};
    lv_open_options own = *options;
    own.inputs = options->inputs ? options->inputs : &unwanted;
    lv_scene scene = {.placement = LV_IDENTITY};
    const bool ok =
        read_scene(path, &own, &scene, err) && apply_options(&own, &scene, err) && check_options(&scene, &own, err);
    lv_terrain *terrain = ok ? open_source(&scene, err) : NULL;
    if (terrain)
        lv_scene_stretch(&scene, lv_stretch_of(&own.changes, terrain->heightfield.grid.cell));
    lv_world *world = terrain ? lv_world_new(terrain, scene, err) : NULL;
    if (!terrain)
        lv_scene_free(&scene);
    lv_inputs_free(&unwanted);
    return world;
}
