// The asset registry, with no world.
#include "layers/dat/dat_world.h"
#include "layers/dat/models.h"
#include "support/check.h"

static lv_assets *open_fair(lv_asset_provider **provider) {
    lv_error err;
    assert_ok(*provider = lv_dat_provider_open(LV_TEST_DATA "/dat-fair", &(lv_dat_options){0}, &err));
    lv_assets *assets = lv_assets_new(*provider, NULL, &err);
    assert_ok(assets);
    return assets;
}

static size_t count_triangles(const lv_model *model) {
    size_t count = lv_model_triangles(model);
    for (size_t i = 0; i < model->parts.count; i++)
        count += lv_model_triangles(&model->parts.items[i].lods.items->mesh);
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
    lv_assets *assets = open_fair(&provider);
    size_t count, batched_setups = 0;
    const lv_dat_entry *setups =
        lv_dat_entries_between(lv_dat_provider_database(provider)->files.portal, 0x02000000, 0x02FFFFFF, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_model_id id = lv_dat_model_id(setups[i].id, LV_DAT_AS_OBJECT);
        const lv_model *parted = lv_assets_model(assets, id);
        assert_int_equal(parted->vertices.count, 0);

        lv_model batched = {0};
        lv_assets_load_model(assets, id, &batched);
        lv_model_batch_static_parts(&batched);
        assert_int_equal(count_triangles(&batched), count_triangles(parted));
        if (parted->parts.count > 1 && !batched.parts.count) {
            const lv_aabb bounds = bounds_of_vertices(&batched);
            assert_memory_equal(&bounds, &parted->bounds, sizeof bounds);
            batched_setups++;
        }
        lv_model_free(&batched);
    }
    assert_that(batched_setups > 3);
    lv_assets_free(assets);
}

static void each_source_loads_and_names_its_own_ids(void **state) {
    lv_asset_provider *provider;
    lv_assets *assets = open_fair(&provider);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_setup_keeps_its_parts_until_it_is_batched),
        cmocka_unit_test(each_source_loads_and_names_its_own_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
