// Fuzz targets for scene files: opening one as a world, and saving it again after an edit.
#include "formats/heightmap/load.h"
#include "fuzz/fuzz.h"
#include "scene/open.h"
#include "scene/save_in_place.h"

#define PATH "fuzzed.json"

enum { SIDE = 17, MAX_OBJECTS = 64 };

static bool read_scene(fuzz_input in, lv_scene *scene) {
    lv_error err;
    lv_file *file = lv_file_in_memory(PATH, in.bytes, in.size, &err);
    const bool ok = check_result(lv_scene_read(file, NULL, fuzz_log(), scene, &err), &err, PATH);
    lv_file_close(file);
    return ok && scene->objects.count <= MAX_OBJECTS;
}

static bool make_slope(const lv_heightmap_options *options, lv_heightmap *map, lv_error *err) {
    lv_raster raster;
    REQUIRE(lv_raster_new(&raster, SIDE, SIDE, 1, LV_SAMPLE_U8, err));
    for (size_t i = 0; i < lv_raster_area(&raster); i++)
        lv_raster_set(&raster, i, (double)(20 + i % SIDE + i % 3));
    return lv_heightmap_of_raster(PATH, raster, options, fuzz_log(), map, err);
}

// No file that the input names is opened: the terrain is a generated slope, and every model is built in or missing.
void fuzz_scene(fuzz_input in) {
    lv_scene scene = {.placement = LV_IDENTITY};
    lv_inputs inputs = {0};
    lv_error err;
    const bool is_read = read_scene(in, &scene);
    for (size_t i = 0; is_read && i < lv_scene_instance_count(&scene.objects); i++)
        if (strncmp(scene.objects.items[i].model, "builtin:", 8) != 0)
            scene.objects.items[i].model = "missing.obj";
    scene.terrain_kind = LV_TERRAIN_HEIGHTMAP;
    scene.options.texture = NULL;
    for (int i = 0; i < scene.material_count; i++)
        scene.materials[i].texture = scene.materials[i].mask = NULL;
    scene.features.count = 0;
    lv_heightmap map;
    lv_world *world = NULL;
    if (is_read && make_slope(&scene.options.heightmap, &map, &err))
        world = lv_world_of_heightmap(map, "", scene, &(lv_open_options){.log = fuzz_log(), .inputs = &inputs}, &err);
    else
        lv_scene_free(&scene);
    if (world)
        probe_world(world);
    lv_world_close(world);
    lv_inputs_free(&inputs);
}

static void edit(lv_object_registry *registry, lv_object_list *list, unsigned choice) {
    lv_scene_object *first = list->items;
    lv_scene_object *last = list->count ? &list->items[list->count - 1] : NULL;
    if (last && lv_scene_object_is_road(last) && choice & 1) {
        static const lv_vec2 points[] = {{1, 2}, {3, 4}, {5, 6}};
        last->points = points;
        last->point_count = last->point_count == 2 ? 3 : 2;
        last->is_graded = !last->is_graded;
    }
    if (last && !lv_scene_object_is_road(first) && choice & 1) {
        first->has_pad = first->kind == LV_KIND_BUILDING && !first->has_pad;
        first->position = (lv_vec3){1.5, first->position.y, isnan(first->position.z) ? 2 : NAN};
        first->name = first->name ? NULL : "A \"name\"";
        first->heading = 45;
        first->scale = 2;
    }
    if (list->count && choice & 2)
        list->count--;
    const lv_scene_object added = {.kind = choice & 8 ? LV_KIND_BUILDING : LV_KIND_OBJECT,
                                   .id = ++registry->last_id,
                                   .model = "builtin:well",
                                   .position = {3, 4, NAN},
                                   .scale = 1};
    REQUIRE(!(choice & 4) || lv_object_list_insert(list, 0, added));
}

// A saved file must open again, with the edit in it. A failed save must leave the file unchanged.
void fuzz_scene_save(fuzz_input in) {
    lv_scene scene = {.placement = LV_IDENTITY}, saved = {.placement = LV_IDENTITY};
    lv_object_registry registry = {0};
    lv_deleted_object_text deleted_text = {0};
    lv_object_list base = {0}, ours = {0};
    lv_error err;
    if (read_scene(in, &scene) &&
        lv_object_list_read(&registry, &scene, &(lv_object_list){0}, &(lv_object_list){0}, &base) &&
        lv_object_list_copy(&base, &ours)) {
        const lv_open_options scale = {.heightmap.cell_size = {2, 3}, .has_water_level = in.size & 32};
        edit(&registry, &ours, (unsigned)in.size);
        save_input(PATH, in);
        const lv_setting_changes changes = lv_settings_changes(&scene.options, in.size & 16 ? &scale : &scene.options);
        const lv_vec2 stretch = {in.size & 64 ? 2 : 1, 1};
        const lv_save_request request = {.path = PATH,
                                         .base = &base,
                                         .ours = &ours,
                                         .changes = &changes,
                                         .stretch = stretch,
                                         .registry = &registry,
                                         .deleted_text = &deleted_text};
        const bool ok = check_result(lv_scene_save_in_place(&request, &err), &err, PATH);
        const lv_bytes text = read_file(PATH);
        read_scene((fuzz_input){(const uint8_t *)text.items, text.count}, &saved);
        REQUIRE(ok ? saved.objects.count == ours.count
                   : text.count == in.size && memcmp(text.items, in.bytes, in.size) == 0);
        free(text.items);
    }
    lv_scene_free(&scene);
    lv_scene_free(&saved);
    lv_object_store_free(&registry.store);
    lv_deleted_object_text_free(&deleted_text);
    free(base.items);
    free(ours.items);
}
