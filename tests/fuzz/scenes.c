// Scene files: opened as a world, and saved again after an edit.
#include "fuzz/fuzz.h"
#include "layers/heightmap/heightmap_terrain.h"
#include "scene/save_in_place.h"

#define PATH "fuzzed.json"

enum { SIDE = 17, MOST_THINGS = 64 };

static bool read_scene(fuzz_input in, lv_scene *scene) {
    lv_error err;
    lv_file *file = lv_file_in_memory(PATH, in.bytes, in.size, &err);
    const bool ok = require_explained(lv_scene_read(file, NULL, fuzz_log(), scene, &err), &err, PATH);
    lv_file_close(file);
    return ok && scene->things.count <= MOST_THINGS;
}

static lv_source *open_slope(const lv_open_options *options, lv_error *err) {
    lv_raster raster;
    lv_heightmap map;
    REQUIRE(lv_raster_new(&raster, SIDE, SIDE, 1, LV_SAMPLE_U8, err));
    for (size_t i = 0; i < lv_raster_area(&raster); i++)
        lv_raster_set(&raster, i, (double)(20 + i % SIDE + i % 3));
    lv_source *source = lv_heightmap_of_raster(PATH, raster, &options->heightmap, options->log, &map, err)
                            ? lv_heightmap_source_new(map, PATH, "", options, err)
                            : NULL;
    if (source) {
        source->has_water = options->has_water_level;
        source->water_level = options->water_level;
    }
    return source;
}

// No file that the input names is opened: the land is a slope, and every model is built in or missing.
void fuzz_scene(fuzz_input in) {
    lv_scene scene = {.placement = LV_UNMOVED};
    lv_inputs inputs = {0};
    lv_error err;
    const bool is_read = read_scene(in, &scene);
    for (size_t i = 0; is_read && i < scene.things.count; i++)
        if (strncmp(scene.things.items[i].model, "builtin:", 8) != 0)
            scene.things.items[i].model = "missing.obj";
    scene.terrain_kind = LV_TERRAIN_HEIGHTMAP;
    scene.options.texture = NULL;
    scene.options.log = fuzz_log();
    scene.options.inputs = &inputs;
    lv_source *source = is_read ? open_slope(&scene.options, &err) : NULL;
    lv_world *world = source ? lv_world_new(source, scene, &err) : NULL;
    if (!source)
        lv_scene_free(&scene);
    if (world)
        probe_world(world);
    lv_world_close(world);
    lv_inputs_free(&inputs);
}

static void edit(lv_registry *registry, lv_roster *roster, unsigned choice) {
    lv_scene_thing *first = roster->items;
    if (roster->count && choice & 1) {
        first->position = (lv_vec3){1.5, first->position.y, isnan(first->position.z) ? 2 : NAN};
        first->name = first->name ? NULL : "A \"name\"";
        first->heading = 45;
        first->scale = 2;
    }
    if (roster->count && choice & 2)
        roster->count--;
    const lv_scene_thing added = {choice & 8 ? LV_KIND_BUILDING : LV_KIND_OBJECT, ++registry->last_id,
                                  .model = "builtin:well", .position = {3, 4, NAN}, .scale = 1};
    REQUIRE(!(choice & 4) || lv_roster_insert(roster, 0, added));
}

// What is saved must open again, with the edit in it. A refusal must leave the file as it was.
void fuzz_scene_save(fuzz_input in) {
    lv_scene scene = {.placement = LV_UNMOVED}, saved = {.placement = LV_UNMOVED};
    lv_registry registry = {0};
    lv_offcuts offcuts = {0};
    lv_roster base = {0}, ours = {0};
    lv_error err;
    if (read_scene(in, &scene) && lv_roster_read(&registry, &scene, &(lv_roster){0}, &(lv_roster){0}, &base) &&
        lv_roster_copy(&base, &ours)) {
        const lv_open_options scale = {.heightmap.cell_size = {2, 3}, .has_water_level = in.size & 32};
        edit(&registry, &ours, (unsigned)in.size);
        save_input(PATH, in);
        const lv_setting_changes changes = lv_settings_changes(&scene.options, in.size & 16 ? &scale : &scene.options);
        const lv_vec2 stretch = {in.size & 64 ? 2 : 1, 1};
        const lv_amendment amendment = {PATH, &base, &ours, &changes, stretch, &registry, &offcuts};
        const bool ok = require_explained(lv_scene_amend(&amendment, &err), &err, PATH);
        const lv_bytes text = read_file(PATH);
        read_scene((fuzz_input){(const uint8_t *)text.items, text.count}, &saved);
        REQUIRE(ok ? saved.things.count == ours.count
                   : text.count == in.size && memcmp(text.items, in.bytes, in.size) == 0);
        free(text.items);
    }
    lv_scene_free(&scene);
    lv_scene_free(&saved);
    lv_thing_store_free(&registry.store);
    lv_offcuts_free(&offcuts);
    free(base.items);
    free(ours.items);
}
