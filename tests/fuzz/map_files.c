// Fuzz targets for map files: each is opened on a slope, and every building's model is made.
#include "fuzz/fuzz.h"
#include "scene/open.h"
#include "world/clusters.h"

static void open_map(const char *path, fuzz_input in) {
    lv_error err;
    write_text("land.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 100\n9 20 40\n5 11 30\n0 8 15\n");
    save_input(path, in);
    const bool is_alone = lv_path_has_extension(path, ".osm .pbf");
    const lv_open_options options = {.log = fuzz_log(), .features = is_alone ? NULL : path};
    lv_world *world = lv_world_open(is_alone ? path : "land.asc", &options, &err);
    if (!check_result(world, &err, path))
        return;
    const lv_clusters *clusters = lv_world_clusters(world);
    for (size_t i = 0; clusters && i < clusters->member_count; i++) {
        lv_model model = {0};
        lv_assets_load_model(lv_world_assets(world), clusters->members[i].instance.model, &model);
        for (const lv_vertex *v = model.vertices.items; v && v < model.vertices.items + model.vertices.count; v++)
            REQUIRE(isfinite(v->position[0] + v->position[1] + v->position[2] + v->normal[2] + v->uv[0] + v->uv[1]));
        lv_model_free(&model);
    }
    if (!is_alone)
        probe_world(world);
    lv_world_close(world);
}

void fuzz_geojson(fuzz_input in) {
    open_map("fuzzed.geojson", in);
}

void fuzz_cityjson(fuzz_input in) {
    open_map("fuzzed.cityjson", in);
}

void fuzz_osm(fuzz_input in) {
    open_map("fuzzed.osm", in);
}

void fuzz_pbf(fuzz_input in) {
    open_map("fuzzed.osm.pbf", in);
}
