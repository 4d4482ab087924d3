// Tests that a GLB or an OBJ contains the queried ground and the instances on it.
#include <signal.h>
#include <sys/resource.h>

#include "support/png_writer.h"
#include "support/synthetic_world.h"
#include "tools/export/materials.h"
#include "tools/export/soup.h"

static const char *const PATHS[] = {"out.glb", "out.obj"};

static double bumps(int gx, int gy) {
    return 20 + (double)(lv_hash((uint64_t)gx << 16 | (uint64_t)gy) % 50) / 100;
}

// The map is 140 x 20 m, which makes two chunks.
static void open_scene(opened *o, const char *terrain, const char *rest) {
    write_terrain("land.pgm", 141, 21, bumps);
    write_box("box.obj", (lv_aabb){{-1, -1, 0}, {1, 2, 3}});
    write_printf("scene.json",
                 "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 1, \"height_range\": [0, 655.35]%s}%s}",
                 terrain, rest);
    must_open(o, "scene.json", "");
}

static lv_vec3 centroid_of(const lv_triangle *t) {
    return lv_vec3_scale(lv_vec3_add(t->corners[0], lv_vec3_add(t->corners[1], t->corners[2])), 1.0 / 3);
}

// A wrong diagonal would move the centroids off the ground.
static void assert_is_ground(const lv_world *world, soup s) {
    for (size_t i = 0; i < s.count; i++) {
        const lv_vec3 centroid = centroid_of(&s.items[i]);
        assert_near(centroid.z, lv_world_height_or(world, lv_vec3_xy(centroid), -1), 1e-4);
    }
}

static void the_terrain_has_the_exact_triangles_however_far_it_is_moved(void **state) {
    opened o;
    open_scene(&o, "",
               ", \"placement\": {\"position\": [6000000.1, -4000000.2, 70], \"rotation\": [0.9, 0.05, 0.1, 0.4]}");
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        const soup s = export_and_read(o.world, PATHS[i], (lv_export_options){0});
        assert_int_equal(s.count, 2 * 140 * 20);
        assert_is_ground(o.world, s);
        assert_that(area_of(s) > 0);
        free(s.items);
    }
    lv_world_close(o.world);
}

static void cutouts_are_clipped_out_and_leave_no_t_junction(void **state) {
    opened o;
    open_scene(&o, ", \"holes\": [[10.5, 5.25, 14, 9], [12, 7.5, 17.25, 12]]",
               ", \"buildings\": [{\"model\": \"box.obj\", \"position\": [127.3, 10], \"heading\": 33,"
               " \"below_ground\": [{\"min\": [-2, -1, -3], \"max\": [2, 1, 0]}]}]");
    const soup s = export_and_read(o.world, "cut.obj", (lv_export_options){.hidden = ONLY(TERRAIN)});
    assert_is_ground(o.world, s);
    assert_near(area_of(s), 140 * 20 - (3.5 * 3.75 + 5.25 * 4.5 - 2 * 1.5) - 4.6 * 2.6, 1e-3);
    assert_near(boundary_length(s), 2 * (140 + 20 + 6.75 + 6.75 + 4.6 + 2.6), 1e-3);
    free(s.items);
    lv_world_close(o.world);
}

static double level(int gx, int gy) {
    return 10;
}

// The west cell is a sieve in which each hole is listed twice. In the east cell, 100 rotated cellars leave an island
// with 100 sides.
static void a_cell_with_very_many_cutouts_keeps_exactly_what_they_leave(void **state) {
    enum { ROW = 20, SIDES = 100 };
    opened o;
    lv_bytes scene = {0};
    write_terrain("land.pgm", 3, 2, level);
    write_box("box.obj", (lv_aabb){{-1, 0, -1}, {1, 1, 1}});
    put_text(
        &scene,
        "{\"terrain\": {\"heightmap\": \"land.pgm\", \"cell_size\": 100, \"height_range\": [0, 655.35], \"holes\": [");
    for (int i = 0; i < 2 * ROW * ROW; i++) {
        const int col = i % ROW, row = i / ROW % ROW;
        const double x = 3 + 4.5 * col + 0.07 * row, y = 3 + 4.5 * row + 0.03 * col;
        put_text(&scene, "[%.2f, %.2f, %.2f, %.2f],", x, y, x + 0.5, y + 0.25);
    }
    put_text(&scene, "]}, \"buildings\": [");
    for (int i = 0; i < SIDES; i++)
        put_text(&scene,
                 "{\"model\": \"box.obj\", \"position\": [175, 45], \"heading\": %g, \"below_ground\": "
                 "[{\"min\": [-20, 4.3, -3], \"max\": [20, 8, 0]}]},",
                 360.0 * i / SIDES);
    put_text(&scene, "]}");
    save_bytes("sieve.json", &scene);
    must_open(&o, "sieve.json", "");
    const soup sieve = export_and_read(o.world, "sieve.obj", (lv_export_options){.hidden = ONLY(TERRAIN)});
    soup west = {0}, island = {0};
    for (const lv_triangle *t = sieve.items; t < sieve.items + sieve.count; t++) {
        const lv_vec2 centroid = lv_vec3_xy(centroid_of(t));
        assert_false(lv_world_is_cut(o.world, centroid));
        assert_that(centroid.x >= 100 || LV_PUSH(&west, *t));
        assert_that(lv_vec2_distance(centroid, (lv_vec2){175, 45}) > 5 || LV_PUSH(&island, *t));
    }
    assert_near(area_of(west), 100 * 100 - ROW * ROW * 0.5 * 0.25, 1e-3);
    assert_near(boundary_length(west), 4 * 100 + ROW * ROW * 1.5, 1e-2);
    assert_near(area_of(island), SIDES * 4 * 4 * tan(LV_PI / SIDES), 1e-3); // a lining is 0.3 m thick
    free(sieve.items);
    free(west.items);
    free(island.items);
    lv_world_close(o.world);
}

#define INSTANCES                                                                                                                                \
    ", \"water_level\": 20.2, \"placement\": {\"position\": [1000, 0, 5]}, \"buildings\": ["                                                     \
    "{\"name\": \"Inn \\\"A\\\"\\nf 1 2 3\", \"model\": \"box.obj\", \"up\": \"z\", \"position\": [10, 10, 30], \"heading\": 90, \"scale\": 2}," \
    "{\"model\": \"box.obj\", \"up\": \"z\", \"position\": [100, 10, 30]}], \"objects\": [{\"model\": \"builtin:oak\", \"position\": [50, 5]}]"

static lv_aabb bounds_of(soup s) {
    lv_aabb box = LV_EMPTY_AABB;
    for (size_t i = 0; i < s.count; i++)
        box = lv_aabb_union(box, lv_triangle_bounds(&s.items[i]));
    free(s.items);
    return box;
}

static void assert_bounds(soup s, lv_aabb wanted) {
    const lv_aabb box = bounds_of(s);
    assert_near(lv_vec3_distance(box.min, wanted.min) + lv_vec3_distance(box.max, wanted.max), 0, 1e-4);
}

static void a_region_has_whole_cells_and_the_instances_in_it(void **state) {
    opened o;
    open_scene(&o, "", INSTANCES);
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        lv_export_options options = {
            .has_region = true, .region = {{1003.5, 4}, {1020, 12.1}}, .hidden = ONLY(BUILDING)};
        assert_bounds(export_and_read(o.world, PATHS[i], options), (lv_aabb){{1008, 8, 35}, {1014, 12, 41}});
        options.hidden = ONLY(WATER);
        assert_bounds(export_and_read(o.world, PATHS[i], options), (lv_aabb){{1003, 4, 25.2}, {1020, 13, 25.2}});
        options.hidden = ONLY(TERRAIN);
        const soup ground = export_and_read(o.world, PATHS[i], options);
        assert_is_ground(o.world, ground);
        assert_near(area_of(ground), 17 * 9, 1e-6);
        free(ground.items);
    }
    lv_world_close(o.world);
}

static const json_t *named(const glb_file *glb, const char *array, const char *name) {
    const json_t *items = json_object_get(glb->json, array);
    for (size_t i = 0; i < json_array_size(items); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(items, i), "name")), name) == 0)
            return json_array_get(items, i);
    check_fail(__FILE__, __LINE__, "none of the %s is called %s", array, name);
}

static void instances_share_a_mesh_and_keep_their_names(void **state) {
    opened o;
    lv_error err;
    open_scene(&o, "", INSTANCES);
    assert_ok(lv_export(o.world, "out.glb", &(lv_export_options){0}, &err));
    glb_file glb = open_glb("out.glb");
    assert_int_equal(json_array_size(json_object_get(glb.json, "meshes")), 2 + 1 + 2);
    assert_that(linked(&glb, "meshes", named(&glb, "nodes", "Inn \"A\"\nf 1 2 3"), "mesh") ==
                named(&glb, "meshes", "box.obj"));
    assert_that(linked(&glb, "meshes", named(&glb, "nodes", "box.obj"), "mesh") == named(&glb, "meshes", "box.obj"));
    assert_int_equal(json_array_size(json_object_get(named(&glb, "nodes", "buildings"), "children")), 2);
    close_glb(&glb);
    const soup boxes = export_and_read(o.world, "out.obj", (lv_export_options){.hidden = ONLY(BUILDING)});
    assert_int_equal(boxes.count, 2 * 12); // so the newline in the name did not add a face
    free(boxes.items);
    lv_world_close(o.world);
}

static void a_dat_village_has_its_rooms(void **state) {
    opened o;
    lv_error err;
    must_open(&o, VALE, "");
    lv_export_options options = {
        .has_region = true, .region = {{32448, 34560}, {32640, 34752}}, .hidden = ONLY(TERRAIN)};
    const soup ground = export_and_read(o.world, "vale.glb", options);
    assert_is_ground(o.world, ground);
    free(ground.items);

    lv_interior interior;
    assert_ok(lv_world_interior(o.world, 0xA9, 0xB4, &interior, &err));
    options.hidden = ONLY(ROOM);
    assert_ok(lv_export(o.world, "vale.glb", &options, &err));
    glb_file glb = open_glb("vale.glb");
    const json_t *at = json_object_get(named(&glb, "nodes", "0xA9B40100"), "translation");
    assert_near(json_number_value(json_array_get(at, 1)),
                lv_interior_room(&interior, 0xA9B40100)->instance.transform.origin.z, 1e-6);
    close_glb(&glb);
    lv_interior_free(&interior);
    lv_world_close(o.world);
}

// Red in the north-west quarter, and blue elsewhere.
static unsigned quarters(int col, int row, int channel) {
    return channel == (col < 4 && row < 4 ? 0 : 2) ? 200 : 0;
}

// The colour of a model's texture at the vertex that is nearest to a point.
static lv_rgba colour_near(const lv_world *world, const lv_model *model, lv_vec3 point) {
    const lv_vertex *best = NULL;
    lv_texture_id texture = 0;
    for (const lv_submesh *submesh = model->submeshes.items; submesh < model->submeshes.items + model->submeshes.count;
         submesh++) {
        for (size_t i = 0; i < submesh->indices.count; i++) {
            const lv_vertex *v = &model->vertices.items[submesh->indices.items[i]];
            if (!best ||
                lv_vec3_distance(lv_vertex_position(v), point) < lv_vec3_distance(lv_vertex_position(best), point)) {
                best = v;
                texture = submesh->material.texture;
            }
        }
    }
    lv_image image;
    lv_error err;
    assert_that(best && lv_assets_texture(lv_world_assets(world), texture, &image, &err));
    const lv_rgba colour =
        *lv_image_at(&image, (int)(best->uv[0] * (float)image.width), (int)(best->uv[1] * (float)image.height));
    lv_image_free(&image);
    return colour;
}

static const lv_model *open_as_model(opened *o, const char *path) {
    write_printf(
        "again.json",
        "{\"terrain\": {\"heightmap\": \"land.pgm\"}, \"objects\": [{\"model\": \"%s\", \"position\": [0, 0, 0]}]}",
        path);
    must_open(o, "again.json", "");
    CHECK(!o->warned.count, "%s", o->warned.text);
    return lv_assets_model(lv_world_assets(o->world), lv_world_contents(o->world)->instances.items->model);
}

static void an_export_reopens_as_a_model_with_its_textures(void **state) {
    opened o, again;
    lv_error err;
    write_png("drape.png", (png_layout){8, 8, 8, PNG_COLOR_TYPE_RGB}, quarters);
    open_scene(&o, ", \"texture\": \"drape.png\"",
               ", \"objects\": [{\"model\": \"builtin:oak\", \"position\": [50, 5]}]");
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        char path[32];
        snprintf(path, sizeof path, "my %s", PATHS[i]);
        assert_ok(lv_export(o.world, path, &(lv_export_options){0}, &err));
        const lv_model *model = open_as_model(&again, path);
        assert_near(colour_near(again.world, model, (lv_vec3){20, 17, 20}).r, 200, 3);
        assert_near(colour_near(again.world, model, (lv_vec3){20, 3, 20}).b, 200, 3);
        assert_near(colour_near(again.world, model, (lv_vec3){120, 17, 20}).b, 200, 3);
        size_t alpha_tested = 0;
        for (size_t k = 0; k < model->submeshes.count; k++)
            alpha_tested += model->submeshes.items[k].material.cutoff > 0;
        CHECK(alpha_tested, "the leaves of %s are not cut out", path);
        lv_world_close(again.world);
    }
    lv_world_close(o.world);
}

static void a_model_keeps_its_sampler_and_its_emission(void **state) {
    opened o, again;
    lv_error err;
    write_png("sign.png", (png_layout){8, 8, 8, PNG_COLOR_TYPE_RGB}, quarters);
    write_text("sign.mtl", "newmtl sign\nKe 1 0.6 0\nmap_Ke -clamp on sign.png\n");
    write_text("sign.obj", "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.5\nusemtl sign\nf 1/1 2/1 3/1\n");
    open_scene(&o, "", ", \"objects\": [{\"model\": \"sign.obj\", \"position\": [50, 5]}]");
    for (size_t i = 0; i < LV_COUNT(PATHS); i++) {
        char path[32];
        snprintf(path, sizeof path, "lit-%s", PATHS[i]);
        assert_ok(lv_export(o.world, path, &(lv_export_options){0}, &err));
        const lv_model *model = open_as_model(&again, path);
        const lv_submesh *lit = &model->submeshes.items[model->submeshes.count - 1];
        assert_that(lit->material.emissive_texture && !lit->material.texture && lit->material.emissive.g == 153);
        assert_that(lit->material.sampler.u == LV_WRAP_CLAMP &&
                    model->vertices.items[lit->indices.items[0]].uv[0] == 0.25F);
        lv_world_close(again.world);
    }
    lv_world_close(o.world);
}

static lv_vec3 mean_terrain_colour(const lv_world *world, lv_region region, bool with_sea) {
    lv_image image;
    lv_error err;
    assert_ok(lv_terrain_image(world, region, with_sea, &image, &err));
    assert_near(lv_image_coverage(&image, 1), 1, 0);
    const lv_vec3 mean = lv_rgba_fractions(lv_image_mean(&image));
    lv_image_free(&image);
    return mean;
}

static double shore_and_cliff(int gx, int gy) {
    return gx < 10 ? 0 : gx < 20 ? 20 : 20 + 3 * (gx - 20);
}

static void the_terrain_texture_is_sea_grass_or_rock_by_height_and_slope(void **state) {
    opened o;
    write_terrain("coast.pgm", 31, 31, shore_and_cliff);
    must_open(&o, "coast.pgm", "cell_size=2 height_range=0,655.35 water_level=10");
    const lv_vec3 sea = mean_terrain_colour(o.world, (lv_region){0, 0, 8, 30}, true),
                  bed = mean_terrain_colour(o.world, (lv_region){0, 0, 8, 30}, false);
    const lv_vec3 grass = mean_terrain_colour(o.world, (lv_region){12, 0, 18, 30}, true),
                  rock = mean_terrain_colour(o.world, (lv_region){22, 0, 28, 30}, true);
    assert_that(sea.z > 3 * sea.x && bed.x > bed.z && grass.y > 1.5 * grass.z && grass.y > grass.x);
    assert_near(rock.y, rock.z, 0.05);
    lv_world_close(o.world);
}

static void a_failure_leaves_all_the_older_files(void **state) {
    opened o;
    lv_error err;
    lv_inputs inputs = {0};
    open_scene(&o, "", INSTANCES);
    make_folder("old");
    write_text("old/a.obj", "yesterday");
    make_folder("old/a_files");
    write_text("old/a_files/ground.jpg", "a drape");
    assert_that(lv_inputs_add(&inputs, "old/a.obj", 1));
    assert_fails(lv_export(o.world, "old/a.obj", &(lv_export_options){.inputs = &inputs}, &err), LV_ERROR_USAGE,
                 "a.obj: is being read");

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max});
    const char *const names[] = {"old/a.obj", "old/a.glb", "old/a.tif", "old/a.r16"};
    size_t refused = 0;
    for (size_t i = 0; i < LV_COUNT(names); i++)
        refused +=
            !lv_export(o.world, names[i], &(lv_export_options){0}, &err) && strstr(err.message, "cannot be written");
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(refused, LV_COUNT(names));

    lv_bytes old = read_file("old/a.obj");
    assert_string_equal(old.items, "yesterday");
    assert_int_equal(count_files("old") + count_files("old/a_files"), 3);
    free(old.items);
    lv_inputs_free(&inputs);
    lv_world_close(o.world);
}

static void impossible_exports_are_refused_with_advice(void **state) {
    lv_error err;
    lv_heightmap vast = {.cell = {1, 1}, .scale = 1}; // its samples are never touched, and so take no memory
    assert_ok(lv_raster_new(&vast.raster, 12000, 12000, 1, LV_SAMPLE_U8, &err));
    lv_world *world = synthetic_world(vast, NULL, 0);
    const lv_export_options plain = {0}, elsewhere = {true, {{-9, 0}, {0, 9}}};
    assert_fails(lv_export(world, "vast.glb", &plain, &err), LV_ERROR_LIMIT,
                 "5.9 GiB, and a GLB holds at most 4 GiB; give --max-error");
    assert_fails(lv_export(world, "vast.obj", &plain, &err), LV_ERROR_LIMIT, "200 million triangles");
    assert_fails(lv_export(world, "vast.fbx", &plain, &err), LV_ERROR_USAGE, ".glb, .obj");
    assert_fails(lv_export(world, "vast.glb", &elsewhere, &err), LV_ERROR_USAGE, "covers none of the map");
    assert_fails(lv_export(world, "vast.json", &elsewhere, &err), LV_ERROR_USAGE, "takes no --region");
    assert_fails(lv_export(world, "vast.png", &(lv_export_options){.max_error = 1}, &err), LV_ERROR_USAGE,
                 "only for meshes");
    assert_fails(lv_export(world, "vast.glb", &(lv_export_options){.hidden = ONLY(ROOM)}, &err), LV_ERROR_MISSING,
                 "nothing to export");
    assert_that(!lv_path_exists("vast.glb"));
    lv_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terrain_has_the_exact_triangles_however_far_it_is_moved),
        cmocka_unit_test(cutouts_are_clipped_out_and_leave_no_t_junction),
        cmocka_unit_test(a_cell_with_very_many_cutouts_keeps_exactly_what_they_leave),
        cmocka_unit_test(a_region_has_whole_cells_and_the_instances_in_it),
        cmocka_unit_test(instances_share_a_mesh_and_keep_their_names),
        cmocka_unit_test(a_dat_village_has_its_rooms),
        cmocka_unit_test(an_export_reopens_as_a_model_with_its_textures),
        cmocka_unit_test(a_model_keeps_its_sampler_and_its_emission),
        cmocka_unit_test(the_terrain_texture_is_sea_grass_or_rock_by_height_and_slope),
        cmocka_unit_test(a_failure_leaves_all_the_older_files),
        cmocka_unit_test(impossible_exports_are_refused_with_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
