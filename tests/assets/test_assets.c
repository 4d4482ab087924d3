// The asset registry without a world, and the parts of the models that it loads.
#include "layers/dat/dat_world.h"
#include "layers/dat/models.h"
#include "support/dat_records.h"
#include "support/dat_worlds.h"

static lv_assets *open_dats(const char *path, lv_asset_provider **provider) {
    lv_error err;
    assert_ok(*provider = lv_dat_provider_open(path, &(lv_dat_options){0}, &err));
    lv_assets *assets = lv_assets_new(*provider, NULL, &err);
    assert_ok(assets);
    return assets;
}

static size_t count_triangles(const lv_model *model) {
    size_t count = lv_model_triangle_count(model);
    for (size_t i = 0; i < model->parts.count; i++)
        count += lv_model_triangle_count(&model->parts.items[i].lods.items->mesh);
    return count;
}

static lv_aabb bounds_of_vertices(const lv_model *mesh) {
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        bounds = lv_aabb_include(bounds, lv_vertex_position(&mesh->vertices.items[i]));
    return bounds;
}

static void a_setup_keeps_its_parts_until_it_is_batched(void **state) {
    lv_asset_provider *provider;
    lv_assets *assets = open_dats(FAIR, &provider);
    size_t count, batched_setups = 0;
    const lv_dat_entry *setups =
        lv_dat_entries_between(lv_dat_provider_database(provider)->files.portal, 0x02000000, 0x02FFFFFF, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_model_id id = lv_dat_model_id(setups[i].id, LV_DAT_AS_OBJECT);
        const lv_model *unbatched = lv_assets_model(assets, id);
        assert_int_equal(unbatched->vertices.count, 0);

        lv_model batched = {0};
        lv_assets_load_model(assets, id, &batched);
        lv_model_batch_static_parts(&batched);
        assert_int_equal(count_triangles(&batched), count_triangles(unbatched));
        if (unbatched->parts.count > 1 && !batched.parts.count) {
            const lv_aabb bounds = bounds_of_vertices(&batched);
            assert_memory_equal(&bounds, &unbatched->bounds, sizeof bounds);
            batched_setups++;
        }
        lv_model_free(&batched);
    }
    assert_that(batched_setups > 3);
    lv_assets_free(assets);
}

static void each_source_loads_and_names_its_own_ids(void **state) {
    lv_asset_provider *provider;
    lv_assets *assets = open_dats(FAIR, &provider);
    lv_inputs inputs = {0};
    write_text("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const lv_model_id ids[] = {
        lv_dat_model_id(0x01000134, LV_DAT_AS_SHELL), lv_builtin_id(LV_WELL),
        lv_model_cache_load(lv_assets_begin_import(assets, &inputs, (lv_log){0}),
                            &(lv_model_request){.name = "wedge.obj", .folder = ".", .scale = 1})};
    lv_assets_end_import(assets);
    assert_non_null(lv_inputs_find(&inputs, "wedge.obj"));
    lv_inputs_free(&inputs);

    const char *const names[] = {"0x01000134", "builtin:well", "wedge.obj"};
    for (size_t i = 0; i < LV_COUNT(ids); i++) {
        const bool is_imported = i == 2;
        assert_string_equal(lv_assets_model_name(assets, ids[i], &(lv_asset_name){""}), names[i]);
        assert_int_equal(lv_assets_resident_model(assets, ids[i]) != NULL, is_imported);
        assert_int_equal(lv_assets_has_collision_model(assets, ids[i]), i == 0);
        const lv_model *model = lv_assets_model(assets, ids[i]);
        assert_that(count_triangles(model) > 0 && lv_assets_resident_model(assets, ids[i]) == model);
    }
    lv_assets_free(assets);
}

static void a_part_is_scaled_then_rotated_then_moved(void **state) {
    enum { SQUARE = 0x01000001, SETUP = 0x02000001, SURFACE = 0x08000001 };
    lv_dat_part parts[] = {lv_dat_default_part(SQUARE), lv_dat_default_part(SQUARE)};
    parts[1].scale = (lv_vec3){2, 3, 4};
    parts[1].transform = (lv_transform){{10, 0, 5}, lv_quat_from_axis_angle((lv_vec3){1, 0, 0}, 90)};
    WRITE_DAT(CELL_FILE, LV_DAT_CELL, landblock_record(1, 1, 0, 1));
    WRITE_DAT(PORTAL_FILE, LV_DAT_PORTAL, square_record(SQUARE, SURFACE, 0, 0), surface_record(SURFACE, 1, 0, 0),
              setup_of(SETUP, &(lv_dat_setup){.part_count = 2, .parts = parts}), region_record(36, 0));
    lv_asset_provider *provider;
    lv_assets *assets = open_dats(".", &provider);
    lv_model model = {0};
    lv_assets_load_model(assets, lv_dat_model_id(SETUP, LV_DAT_AS_OBJECT), &model);
    assert_int_equal(model.parts.count, 2);
    assert_near_vec3(model.bounds.min, 1e-5, -1, -1, 0);
    assert_near_vec3(model.bounds.max, 1e-5, 12, 1, 8);

    // A normal at 45 degrees shows whether normals take the inverse of the scale.
    model.parts.items[1].lods.items->mesh.vertices.items[0].normal[0] = 1;
    lv_model_batch_static_parts(&model);
    assert_that(model.parts.count == 0 && model.submeshes.count == 1);
    const lv_vertex *corner = &model.vertices.items[model.submeshes.items->indices.items[6]];
    assert_near_vec3(lv_vertex_position(corner), 1e-5, 8, 0, 2);
    assert_near_vec3(((lv_vec3){corner->normal[0], corner->normal[1], corner->normal[2]}), 1e-5, 2 / sqrt(5),
                     -1 / sqrt(5), 0);
    lv_model_free(&model);
    lv_assets_free(assets);
}

// A provider of one-triangle models, which counts the calls to it.
typedef struct mock_provider {
    lv_asset_provider base;
    int loads, closes;
    lv_error_code texture_error; // with which every texture fails
} mock_provider;

enum { VISIBLE = 1, INVISIBLE = 2 }; // model ids. Both have a collision model

static void add_triangle(lv_model *model, float size) {
    const lv_vertex corners[3] = {{.position = {0, 0, 0}}, {.position = {size, 0, 0}}, {.position = {0, size, 0}}};
    lv_model_add_polygon(model, &(lv_material){0}, corners, 3);
}

static void mock_close(lv_asset_provider *provider) {
    ((mock_provider *)provider)->closes++;
}

static void mock_load_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    ((mock_provider *)provider)->loads++;
    if (id == VISIBLE)
        add_triangle(model, 1);
}

static void mock_load_collision_model(lv_asset_provider *provider, lv_model_id id, lv_model *model) {
    add_triangle(model, 7);
}

static bool mock_load_texture(lv_asset_provider *provider, lv_texture_id id, lv_image *image, lv_error *err) {
    return LV_FAIL(err, ((mock_provider *)provider)->texture_error, "no texture");
}

static bool mock_needs_lods(lv_model_id id) {
    return id == VISIBLE;
}

static lv_assets *open_mock(mock_provider *mock) {
    static const lv_asset_provider_ops ops = {.close = mock_close,
                                              .load_model = mock_load_model,
                                              .load_texture = mock_load_texture,
                                              .load_collision_model = mock_load_collision_model,
                                              .needs_lods = mock_needs_lods};
    *mock = (mock_provider){.base.ops = &ops, .texture_error = LV_ERROR_CORRUPT};
    lv_error err;
    lv_assets *assets = lv_assets_new(&mock->base, NULL, &err);
    assert_ok(assets);
    return assets;
}

static void a_model_is_loaded_once_and_the_provider_is_closed_once(void **state) {
    mock_provider mock;
    lv_assets *assets = open_mock(&mock);
    const lv_model *model = lv_assets_model(assets, VISIBLE);
    assert_that(lv_assets_model(assets, VISIBLE) == model && mock.loads == 1);
    lv_assets_free(assets);
    assert_int_equal(mock.closes, 1);
}

static void bounds_are_cached_without_the_model_and_fall_back_to_the_collision_model(void **state) {
    mock_provider mock;
    lv_assets *assets = open_mock(&mock);
    lv_aabb bounds;
    for (int pass = 0; pass < 2; pass++) {
        assert_that(lv_assets_model_bounds(assets, VISIBLE, &bounds) && bounds.max.x == 1);
        assert_that(lv_assets_model_bounds(assets, INVISIBLE, &bounds) && bounds.max.x == 7);
    }
    assert_that(mock.loads == 2 && !lv_assets_resident_model(assets, VISIBLE));
    lv_assets_free(assets);
}

static void lods_are_generated_for_imports_and_where_the_provider_asks(void **state) {
    mock_provider mock;
    lv_assets *assets = open_mock(&mock);
    assert_that(lv_assets_needs_lods(assets, VISIBLE) && !lv_assets_needs_lods(assets, INVISIBLE));
    assert_true(lv_assets_needs_lods(assets, lv_asset_id(LV_ASSET_IMPORTED, 0)));
    assert_false(lv_assets_needs_lods(assets, lv_builtin_id(LV_OAK)));
    lv_assets_free(assets);
}

static int red_of_texture(lv_assets *assets, lv_texture_id id) {
    lv_image image;
    lv_error err;
    assert_ok(lv_assets_texture(assets, id, &image, &err));
    const int red = image.pixels[0].r;
    lv_image_free(&image);
    return red;
}

static void no_texture_is_white_and_a_damaged_one_is_grey_unless_memory_ran_out(void **state) {
    mock_provider mock;
    lv_assets *assets = open_mock(&mock);
    assert_int_equal(red_of_texture(assets, 0), 255);
    assert_int_equal(red_of_texture(assets, 1), LV_PLACEHOLDER_GREY.r);
    mock.texture_error = LV_ERROR_MEMORY;
    lv_image image;
    lv_error err;
    assert_fails(lv_assets_texture(assets, 1, &image, &err), LV_ERROR_MEMORY, "no texture");
    lv_assets_free(assets);
}

static void ending_an_import_drops_its_inputs_its_log_and_its_process(void **state) {
    mock_provider mock;
    lv_assets *assets = open_mock(&mock);
    lv_inputs inputs = {0};
    warnings warned;
    write_text("empty.obj", "v 0 0 0\n");
    lv_model_cache *cache = lv_assets_begin_import(assets, &inputs, log_to(&warned));
    assert_that(lv_model_cache_load(cache, &(lv_model_request){.name = "empty.obj", .folder = ".", .scale = 1}));
    assert_that(warned.count == 1 && cache->importer.child);
    lv_assets_end_import(assets);
    assert_null(cache->importer.child);
    assert_non_null(lv_texture_cache_load_file(&cache->textures, "missing.png"));
    assert_that(warned.count == 1 && !lv_inputs_find(&inputs, "missing.png"));
    lv_inputs_free(&inputs);
    lv_assets_free(assets);
}

static void batching_keeps_a_part_that_is_not_static(void **state) {
    lv_model model = {0};
    for (int i = 0; i < 2; i++) {
        lv_model_part part = LV_IDENTITY_PART;
        part.is_static = i == 0;
        assert_true(LV_PUSH(&part.lods, (lv_lod){0}));
        add_triangle(&part.lods.items->mesh, 1);
        lv_model_add_part(&model, part);
    }
    lv_model_batch_static_parts(&model);
    assert_that(lv_model_triangle_count(&model) == 1 && model.parts.count == 1 && !model.parts.items->is_static);
    lv_model_free(&model);
}

static void the_size_of_a_setup_includes_its_parts_and_batching_releases_them(void **state) {
    lv_asset_provider *provider;
    lv_assets *assets = open_dats(FAIR, &provider);
    size_t count;
    const lv_dat_entry *setups =
        lv_dat_entries_between(lv_dat_provider_database(provider)->files.portal, 0x02000000, 0x02FFFFFF, &count);
    for (size_t i = 0; i < count; i++) {
        lv_model model = {0};
        lv_assets_load_model(assets, lv_dat_model_id(setups[i].id, LV_DAT_AS_OBJECT), &model);
        size_t min_bytes = model.parts.capacity * sizeof(lv_model_part);
        for (size_t k = 0; k < model.parts.count; k++) {
            const lv_model_part *part = &model.parts.items[k];
            assert_that(!part->is_static || part->lods.capacity == 1);
            min_bytes += lv_model_bytes(&part->lods.items->mesh);
        }
        assert_that(lv_model_bytes(&model) >= min_bytes);
        lv_model_batch_static_parts(&model);
        assert_that(model.parts.count || !model.parts.capacity);
        lv_model_free(&model);
    }
    lv_assets_free(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_setup_keeps_its_parts_until_it_is_batched),
        cmocka_unit_test(each_source_loads_and_names_its_own_ids),
        cmocka_unit_test(a_part_is_scaled_then_rotated_then_moved),
        cmocka_unit_test(a_model_is_loaded_once_and_the_provider_is_closed_once),
        cmocka_unit_test(bounds_are_cached_without_the_model_and_fall_back_to_the_collision_model),
        cmocka_unit_test(lods_are_generated_for_imports_and_where_the_provider_asks),
        cmocka_unit_test(no_texture_is_white_and_a_damaged_one_is_grey_unless_memory_ran_out),
        cmocka_unit_test(ending_an_import_drops_its_inputs_its_log_and_its_process),
        cmocka_unit_test(batching_keeps_a_part_that_is_not_static),
        cmocka_unit_test(the_size_of_a_setup_includes_its_parts_and_batching_releases_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
