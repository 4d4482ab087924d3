// Helpers that write map files in the world's metres, and probe what is built from them. Only tests that link the
// physics layer may include this.
//
//     write_map("town.geojson", AREA("'height': 9", BOX(10, 10, 20, 16)), LINE("'highway': 'path'", "[0,0],[9,9]"));
#pragma once

#include "physics/raycast.h"
#include "support/physics_fixture.h"

#define FEATURE(tags, type, coordinates)                                                                               \
    "{'type': 'Feature', 'properties': {" tags "}, 'geometry': {'type': '" type "', 'coordinates': [" coordinates "]}}"
#define AREA(tags, rings) FEATURE(tags, "Polygon", rings)
#define LINE(tags, points) FEATURE(tags, "LineString", points)
#define POINT(tags, xy) FEATURE(tags, "Point", xy)
#define BOX(x0, y0, x1, y1)                                                                                            \
    "[[" #x0 "," #y0 "],[" #x1 "," #y0 "],[" #x1 "," #y1 "],[" #x0 "," #y1 "],[" #x0 "," #y0 "]]"

#define write_map(path, ...) write_features(path, (const char *[]){__VA_ARGS__, NULL})

static inline void write_features(const char *path, const char *const *features) {
    lv_bytes list = {0};
    for (size_t i = 0; features[i]; i++) {
        put_text(&list, "%s", i ? "," : "");
        put_bytes(&list, features[i], strlen(features[i]));
    }
    put_bytes(&list, "", 1);
    write_json(path, "{'type': 'FeatureCollection', 'features': [%s]}", list.items);
    free(list.items);
}

static inline double level_land(int gx, int gy) {
    return 10;
}

// Opens "town.geojson" on land of 16 x 16 cells of 24 m.
#define open_town(f, height, ...)                                                                                      \
    (write_map("town.geojson", __VA_ARGS__), make_physics_fixture(f, height, "", ", \"features\": [\"town.geojson\"]"))

static inline lv_hit hit_from_above(physics_fixture *f, double x, double y) {
    return lv_raycast(&f->collision, (lv_vec3){x, y, 5000}, (lv_vec3){0, 0, -1},
                      LV_KINDS_OF(LV_KIND_TERRAIN) | LV_KINDS_OF(LV_KIND_BUILDING));
}

static inline double top_at(physics_fixture *f, double x, double y) {
    return hit_from_above(f, x, y).point.z;
}

static inline size_t count_instances(const lv_world *world, lv_kind kind) {
    const lv_instances found = instances_of(world, LV_KINDS_OF(kind));
    free(found.items);
    return found.count;
}
