// Compares landview's reading of tests/data/dat-vale with the results that an independent program wrote.
#include <zlib.h>

#include "layers/dat/models.h"
#include "layers/dat/textures.h"
#include "support/dat_worlds.h"
#include "support/png_writer.h"
#include "terrain/mesher.h"

static void check_height(void *world, const double *xyz, const char *last) {
    lv_ground ground;
    assert_that(lv_world_ground(world, (lv_vec2){xyz[0], xyz[1]}, &ground));
    assert_near(ground.z, xyz[2], 0.001);
}

static void heights_match(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    for_each_row(EXPECTED "heights.csv", 3, check_height, world);
    lv_world_close(world);
}

// A cell split from south-west to north-east has its north-east corner in its first triangle.
static void check_split(void *world, const double *row, const char *last) {
    const int gx = (int)row[0], gy = (int)row[1];
    lv_landblock block;
    lv_patch_mesh mesh;
    lv_error err;
    assert_ok(lv_world_landblock(world, gx / 8, gy / 8, LV_ALL_KINDS, &block, &err));
    lv_mesh_patch(&block.patch, &mesh);
    assert_int_equal(mesh.vertices[6 * (gy % 8 * 8 + gx % 8) + 2].position.x == 24 * (gx % 8 + 1), (int)row[2]);
    lv_landblock_free(&block);
}

static void meshed_diagonals_match(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    for_each_row(EXPECTED "splits.csv", 3, check_split, world);
    lv_world_close(world);
}

typedef struct instance_search {
    lv_world *world;
    lv_kind kind;
    size_t rows, instances;
} instance_search;

static void check_instance(void *context, const double *row, const char *last) {
    instance_search *s = context;
    lv_landblock block;
    lv_error err;
    assert_ok(lv_world_landblock(s->world, (int)row[10], (int)row[11], LV_KINDS_OF(s->kind), &block, &err));
    int found = 0;
    for (size_t i = 0; i < block.instances.count; i++) {
        const lv_instance *instance = &block.instances.items[i];
        const lv_quat q = instance->transform.rotation;
        found += (uint32_t)instance->model == row[0] && instance->cell == row[9] &&
                 lv_vec3_distance(instance->transform.origin, (lv_vec3){row[1], row[2], row[3]}) < 0.005 &&
                 fabs(q.w * row[4] + q.x * row[5] + q.y * row[6] + q.z * row[7]) > 0.99999;
    }
    CHECK(found == 1, "%d instances at %f, %f", found, row[1], row[2]);
    s->rows++;
    lv_landblock_free(&block);
}

static void count_instance(void *context, const lv_landblock *block, const lv_instance *instance) {
    ((instance_search *)context)->instances++;
}

static void buildings_and_objects_match(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    for (int i = 0; i < 2; i++) {
        instance_search s = {world, i ? LV_KIND_OBJECT : LV_KIND_BUILDING};
        lv_error err;
        for_each_row(i ? EXPECTED "objects.csv" : EXPECTED "buildings.csv", 12, check_instance, &s);
        assert_ok(
            lv_world_visit(world, lv_grid_blocks(lv_world_grid(world)), LV_KINDS_OF(s.kind), count_instance, &s, &err));
        assert_int_equal(s.instances, s.rows);
    }
    lv_world_close(world);
}

static void check_model(void *world, const double *row, const char *last) {
    const lv_model *model =
        lv_assets_model(lv_world_assets(world), lv_dat_model_id((uint32_t)row[0], LV_DAT_AS_OBJECT));
    assert_that(model);
    assert_near_vec3(model->bounds.min, 0.001, row[2], row[3], row[4]);
    assert_near_vec3(model->bounds.max, 0.001, row[5], row[6], row[7]);
}

static void posed_models_have_their_bounds(void **state) {
    warnings warned;
    lv_world *world = open_world(VALE, &warned);
    for_each_row(EXPECTED "models.csv", 8, check_model, world);
    assert_string_equal(warned.text, "");
    lv_world_close(world);
}

static void check_record(void *dat, const double *row, const char *last) {
    lv_arena arena = {0};
    lv_reader in;
    lv_error err;
    assert_ok(lv_dat_read(dat, (uint32_t)row[0], &arena, &in, &err));
    assert_int_equal(in.size, (size_t)row[1]);
    assert_int_equal(crc32(0, in.bytes, (uInt)in.size), (uint32_t)row[2]);
    lv_arena_free(&arena);
}

static void check_texture(void *files, const double *row, const char *last) {
    char path[LV_MESSAGE_SIZE];
    snprintf(path, sizeof path, EXPECTED "textures/0x%08X.png", (uint32_t)row[0]);
    lv_image wanted = read_png(path), image;
    lv_error err;
    assert_ok(lv_dat_load_image(files, (uint32_t)row[0], 0, false, &image, &err));
    assert_that(image.width == wanted.width && image.height == wanted.height);
    for (size_t i = 0; i < lv_image_area(&image); i++) {
        const lv_rgba a = image.pixels[i], b = wanted.pixels[i];
        const double difference = lv_max(abs(a.r - b.r), lv_max(abs(a.g - b.g), abs(a.b - b.b)));
        CHECK(abs(a.a - b.a) <= row[4] && (!b.a || difference <= row[4]), "%s differs at pixel %zu", path, i);
    }
    lv_image_free(&image);
    lv_image_free(&wanted);
}

static void records_and_textures_of_all_thirteen_formats_match(void **state) {
    lv_dat_files files;
    lv_error err;
    assert_ok(lv_dat_files_open(&files, VALE, &(lv_dat_files_options){0}, &err));
    for_each_row(EXPECTED "records-cell.csv", 3, check_record, files.cell);
    for_each_row(EXPECTED "records-portal.csv", 3, check_record, files.portal);
    for_each_row(EXPECTED "textures.csv", 5, check_texture, &files);
    lv_dat_files_close(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_match),
        cmocka_unit_test(meshed_diagonals_match),
        cmocka_unit_test(buildings_and_objects_match),
        cmocka_unit_test(posed_models_have_their_bounds),
        cmocka_unit_test(records_and_textures_of_all_thirteen_formats_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
