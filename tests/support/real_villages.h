// Compares the buildings of map files with tables of reference values, laid out as in tests/data/geo. Only tests that
// link the physics layer may include this.
#pragma once

#include "support/map_files.h"
#include "world/clusters.h"
#include "world/geography.h"

typedef struct village_check {
    const char *folder;
    physics_fixture f;
    int count;
} village_check;

static inline const lv_cluster_member *member_named(const lv_world *world, const char *model) {
    const lv_clusters *clusters = lv_world_clusters(world);
    for (const lv_cluster_member *m = clusters->members; m < clusters->members + clusters->member_count; m++)
        if (strcmp(lv_assets_model_name(lv_world_assets(world), m->instance.model, &(lv_asset_name){0}), model) == 0)
            return m;
    return NULL;
}

// Columns: model, name, sure, area, height, top and outline.
static inline void check_building(void *context, const lv_csv *row) {
    village_check *c = context;
    const lv_world *world = c->f.opened.world;
    const lv_cluster_member *member = member_named(world, lv_csv_field(row, 0));
    if (number_in(row, 2) == 0)
        return;
    CHECK(member, "%s is missing", lv_csv_field(row, 0));
    assert_string_equal(member->instance.name ? member->instance.name : "", lv_csv_field(row, 1));
    assert_near(lv_outline_area(&member->footprint), number_in(row, 3), 0.01 * number_in(row, 3));
    assert_near(member->bounds.max.z, number_in(row, 5), 0.05);
    const lv_vec3 origin = member->instance.transform.origin;
    assert_int_equal(hit_from_above(&c->f, origin.x, origin.y).kind, LV_KIND_BUILDING);
    char *next;
    lv_vec2 corner = {.x = strtod(lv_csv_field(row, 6), &next)};
    corner.y = strtod(next, NULL);
    lv_world_from_degrees(world, &corner, 1);
    double gap = INFINITY;
    for (lv_edge e = {0}; lv_outline_next_edge(&member->footprint, &e);)
        gap = lv_min(gap, lv_vec2_distance(e.from, corner));
    assert_near(gap, 0, 0.03);
    c->count++;
}

static inline void check_village(void *context, const lv_csv *row) {
    village_check *c = context;
    char land[512], map[512], expected[512];
    if (strcmp(lv_csv_field(row, 1), "village") != 0)
        return;
    snprintf(land, sizeof land, "%s%s", c->folder, lv_csv_field(row, 2));
    snprintf(map, sizeof map, "%s%s", c->folder, lv_csv_field(row, 4));
    snprintf(expected, sizeof expected, "%sexpected/%s.csv", c->folder, lv_csv_field(row, 0));
    lv_error err;
    assert_ok(c->f.opened.world = lv_world_open(land, &(lv_open_options){.features = map}, &err));
    c->f.collision = lv_collision_world_make(c->f.opened.world, (lv_budget){0});
    for_each_csv_row(expected, check_building, c);
    close_physics_fixture(&c->f);
}

// Checks each row of kind "village" in the folder's index.csv, and returns the number of buildings.
static inline int check_villages(const char *folder) {
    village_check c = {folder};
    char index[512];
    snprintf(index, sizeof index, "%sindex.csv", folder);
    for_each_csv_row(index, check_village, &c);
    return c.count;
}
