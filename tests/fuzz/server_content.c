// Fuzz targets for a server's SQL and JSON. What loads is then dressed, generated and searched in the dat-fair world.
#include "fuzz/fuzz.h"
#include "layers/spawns/generators.h"
#include "layers/spawns/search.h"
#include "scene/open.h"

enum { MAX_SPAWNS = 4 };

static void use_spawn(lv_world *world, const lv_spawn_layer *layer, const lv_spawn *spawn) {
    lv_spawn_objects objects;
    lv_spawn_objects_of(layer, spawn, NULL, &objects);
    REQUIRE(lv_server_spawn(&layer->content, lv_spawn_key(spawn)) == spawn);
    for (size_t i = 0; i < objects.count && i < MAX_SPAWNS; i++) {
        REQUIRE(isfinite(lv_vec3_length(objects.items[i].transform.origin)) &&
                isfinite(objects.items[i].transform.rotation.w));
        const lv_weenie *weenie = lv_server_weenie(&layer->content, objects.items[i].wcid);
        lv_assets_model(lv_world_assets(world), lv_weenie_model(layer, weenie, objects.items[i].recolouring));
    }
}

static void fuzz_content(const char *path, fuzz_input in) {
    static lv_world *fair;
    lv_error err;
    fair = fair ? fair : lv_world_open(FAIR, &(lv_open_options){.content = FAIR "/content-faulty"}, &err);
    REQUIRE(fair);
    lv_spawn_layer layer = *lv_spawn_layer_of(fair);
    lv_paths paths = {0};
    save_input(path, in);
    REQUIRE(lv_path_list_split(path, &paths));
    if (check_result(lv_server_content_load(&layer.content, &paths, &(lv_server_options){.log = fuzz_log()}, &err),
                     &err, path)) {
        for (size_t i = 0; i < layer.content.spawn_count && i < MAX_SPAWNS; i++)
            use_spawn(fair, &layer, &layer.content.spawns[i]);
        lv_spawn_match matches[2];
        lv_spawn_search(&layer, "a", (lv_vec3){0}, matches, LV_COUNT(matches));
    }
    lv_server_content_free(&layer.content);
    lv_paths_free(&paths);
}

void fuzz_server_sql(fuzz_input in) {
    fuzz_content("fuzzed.sql", in);
}

void fuzz_server_json(fuzz_input in) {
    fuzz_content("fuzzed.json", in);
}
