// Importing models in the formats that assimp reads.
#include "formats/importer/fixture.h"

static void y_up_becomes_z_up_and_missing_normals_are_flat(void **state) {
    write_box("box.obj", (lv_aabb){{1, 2, 3}, {4, 6, 8}});
    const lv_model *model = load_without_warnings(*state, "box.obj");
    assert_near_vec3(model->bounds.min, 0, 1, -8, 2);
    assert_near_vec3(model->bounds.max, 0, 4, -3, 6);
    assert_normals_match_winding(model);
    assert_near_vec3(load(*state, "box.obj", true)->model.bounds.max, 0, 4, 6, 8);
    assert_ptr_equal(load_without_warnings(*state, ".\\BOX.obj"), model);

    write_text("shared.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
               "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\n"
               "property list uchar int vertex_indices\nend_header\n"
               "0 0 0 9 99 199\n1 0 0 0 0 0\n0 1 0 0 0 0\n0 0 1 0 0 0\n3 0 1 2\n3 0 2 3\n");
    model = load_without_warnings(*state, "shared.ply");
    assert_normals_match_winding(model);
    assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){9, 99, 199, 255}), 4);
}

static void textures_are_found_beside_an_mtl_in_another_folder(void **state) {
    make_folder("m\u00E4t");
    write_png("m\u00E4t/Wall Stone.PNG", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    write_png("m\u00E4t/leaf.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB_ALPHA}, ochre);
    write_png("m\u00E4t/veil.png", (png_layout){2, 2, 8, PNG_COLOR_TYPE_GRAY}, dark_grey);
    write_text("m\u00E4t/all.mtl", "\xEF\xBB\xBFnewmtl wall\r\nKd 1 0.5 0.2\r\nmap_Kd wall stone.png\r\n"
                                   "newmtl leaf\r\nKd 0 0 0\r\nmap_Kd C:\\Users\\art\\leaf.png\r\n"
                                   "newmtl glass\r\nKd 0 0 1\r\nd 0.4\r\n"
                                   "newmtl veil\r\nmap_Kd leaf.png\r\nmap_d veil.png\r\n");
    write_text("house.obj", "\xEF\xBB\xBFv 0 0 0\r\nmtllib m\u00E4t\\all.mtl\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0.25 0.125\r\n"
                            "usemtl wall\r\nf 1/1 2/1 3/1\r\nusemtl leaf\r\nf 1/1 2/1 3/1\r\n"
                            "usemtl glass\r\nf 1 2 3\r\nusemtl veil\r\nf 1/1 2/1 3/1\r\n");
    const lv_model *model = load_without_warnings(*state, "house.obj");
    assert_int_equal(model->submeshes.count, 4);
    const lv_material wall = model->submeshes.items[0].material, leaf = model->submeshes.items[1].material;
    assert_that(first_pixel(*state, model, 0).g == 130 && wall.blend == LV_BLEND_OPAQUE && wall.cutoff == 0 &&
                wall.has_back);
    assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){255, 128, 51, 255}), 4);
    assert_that(corner(model, 0, 0)->uv[0] == 0.25F && corner(model, 0, 0)->uv[1] == 0.875F);
    assert_that(leaf.blend == LV_BLEND_OPAQUE && leaf.cutoff == 0.5F && corner(model, 1, 0)->colour.r == 255);
    assert_that(model->submeshes.items[2].material.blend == LV_BLEND_ALPHA && corner(model, 2, 0)->colour.a == 102);
    assert_that(model->submeshes.items[3].material.blend == LV_BLEND_ALPHA && first_pixel(*state, model, 3).a == 100);
}

static void write_fbx(const char *path, const char *settings) {
    write_printf(path,
                 "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
                 "GlobalSettings:  {\n Version: 1000\n Properties70:  {\n%s }\n}\n"
                 "Objects:  {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
                 "  Vertices: *9 {\n a: 100,0,0,0,200,0,0,0,300\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
                 " Model: 2, \"Model::house\", \"Mesh\" {\n Version: 232\n }\n}\n"
                 "Connections:  {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n",
                 settings);
}

static void an_fbx_is_in_centimetres_and_says_which_way_is_up(void **state) {
    write_fbx("maya.fbx", "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n");
    assert_near_vec3(load_without_warnings(*state, "maya.fbx")->bounds.max, 1e-6, 1, 0, 2);
    write_fbx("max.fbx", "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\nP: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                         "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
                         "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n");
    assert_near_vec3(load_without_warnings(*state, "max.fbx")->bounds.max, 1e-5, 2.54, 5.08, 7.62);
    assert_near_vec3(load(*state, "max.fbx", true)->model.bounds.max, 1e-5, 2.54, 5.08, 7.62);
}

static void a_missing_or_damaged_file_is_a_placeholder_with_one_warning(void **state) {
    fixture *f = *state;
    write_text("empty.obj", "");
    write_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\np 1 2 3\n");
    write_text("cut.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"me");
    write_text("ring.gltf", "{\"meshes\":[],\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"children\":[0]}]}");
    write_text("wild.obj", "v 0 0 0\nv 1 0 0\nv 0 1e30 0\nf 1 2 3\n");
    const char *const cases[][2] = {
        {"lost.obj", "lost.obj: no such file"}, {"empty.obj", "empty.obj: the file is empty"},
        {"points.obj", "has no triangles"},     {"cut.gltf", "cannot be read as a model"},
        {"ring.gltf", "or form a cycle"},       {"wild.obj", "vertex 2: is not a point"}};
    for (size_t i = 0; i < 2 * LV_COUNT(cases); i++) {
        const lv_imported_model *loaded = load(f, cases[i / 2][0], false);
        assert_that(loaded->is_placeholder && first_pixel(f, &loaded->model, 0).g == 0);
        assert_near_vec3(loaded->model.bounds.max, 1e-6, 4, 4, 8); // 4 m at its scale
        assert_normals_match_winding(&loaded->model);
        assert_contains(f->warned.text, cases[i / 2][1]);
        assert_int_equal(f->warned.count, i / 2 + 1);
    }
    write_text("torn.png", "\x89PNG\r\n\x1A\n");
    write_text("shed.mtl", "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd torn.png\n");
    write_text("shed.obj", "mtllib shed.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n");
    write_text("bare.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const lv_imported_model *shed = load(f, "shed.obj", false);
    assert_that(!shed->is_placeholder && first_pixel(f, &shed->model, 0).g == 0 &&
                !load(f, "bare.obj", false)->is_placeholder);
    assert_contains(f->warned.text, "gone.png: no such file");
    assert_contains(f->warned.text, "torn.png: truncated");
    assert_contains(f->warned.text, "paint.mtl: no such file, so bare.obj lacks its materials");
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\n"

static void mtl_options_offset_scale_and_clamp_a_texture(void **state) {
    write_png("old wall.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    write_text("a.mtl", "newmtl tiled\nmap_Kd -bm 0.5 -s 4 2 -blendu off -o 0.5 0.25 0 old wall.png\n");
    write_text("b c.mtl", "newmtl sign\nmap_Kd -mm 0 1 -clamp on old wall.png\nKe 1 0.6 0\nmap_Ke old wall.png\n");
    write_text("d.mtl", "newmtl red\nKd 1 0 0\n");
    write_text("three.obj", "mtllib a.mtl b c.mtl\nmtllib d.mtl\n" TRIANGLE "usemtl tiled\nf 1/1 2/1 3/1\n"
                            "usemtl sign\nf 1/1 2/1 3/1\nusemtl red\nf 1 2 3\n");
    const lv_model *model = load_without_warnings(*state, "three.obj");
    const lv_material sign = model->submeshes.items[1].material;
    assert_uv(corner(model, 0, 0), 4 * 0.25 + 0.5, 1 - (2 * 0.125 + 0.25));
    assert_that(first_pixel(*state, model, 0).g == 130 &&
                model->submeshes.items[0].material.sampler.u == LV_WRAP_REPEAT);
    assert_that(sign.sampler.u == LV_WRAP_CLAMP && sign.sampler.v == LV_WRAP_CLAMP);
    assert_that(sign.emissive_texture == sign.texture && sign.emissive.g == 153);
    assert_that(corner(model, 2, 0)->colour.r == 255 && corner(model, 2, 0)->colour.g == 0);
}

static void a_concave_face_keeps_its_shape_from_whichever_corner_it_starts(void **state) {
    static const int comb[][2] = {{0, 0}, {3, 0}, {5, 0}, {5, 4}, {4, 4}, {4, 1}, {3, 1},
                                  {3, 4}, {2, 4}, {2, 1}, {1, 1}, {1, 4}, {0, 4}};
    for (size_t first = 0; first < LV_COUNT(comb); first++) {
        char path[32];
        lv_bytes out = {0};
        for (size_t i = 0; i < LV_COUNT(comb); i++)
            put_text(&out, "v %d 0 %d\n", comb[i][0], comb[i][1]);
        for (size_t i = 0; i < LV_COUNT(comb); i++)
            put_text(&out, "%s %zu", i ? "" : "f", (first + i) % LV_COUNT(comb) + 1);
        snprintf(path, sizeof path, "comb%zu.obj", first);
        save_bytes(path, &out);
        assert_near(area_of(load_without_warnings(*state, path)), 5 + 3 * 3, 1e-6);
    }
    write_text("court.obj",
               "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nv 3 3 0\nv 6 3 0\nv 6 6 0\nv 3 6 0\nf 1 2 3 4 1 5 8 7 6 5\n");
    assert_near(area_of(load_without_warnings(*state, "court.obj")), 81 - 9, 1e-6);
}

// Floats are half a metre apart at these coordinates.
static void a_model_in_utm_keeps_its_millimetres(void **state) {
#define CORNERS(before)                                                                                                \
    before "512345.678 5412345.123 410.001\n" before "512345.681 5412345.123 410.001\n" before                         \
           "512345.678 5412345.128 410.003\n"
    write_text("utm.obj", CORNERS("v ") "f 1 2 3\n");
    write_text("utm.stl", "solid\nfacet normal 0 0 1\nouter loop\n" CORNERS("vertex ") "endloop\nendfacet\nendsolid\n");
    write_text("utm.ply",
               "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
               "element face 1\nproperty list uchar int vertex_indices\nend_header\n" CORNERS("") "3 0 1 2\n");
    const char *const paths[] = {"utm.obj", "utm.stl", "utm.ply"};
    for (size_t i = 0; i < LV_COUNT(paths); i++) {
        const lv_imported_model *m = load(*state, paths[i], true);
        assert_near_vec3(lv_vec3_add(m->origin, m->model.bounds.min), 1e-4, 512345.678, 5412345.123, 410.001);
        assert_near_vec3(lv_vec3_sub(m->model.bounds.max, m->model.bounds.min), 1e-4, 0.003, 0.005, 0.002);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(y_up_becomes_z_up_and_missing_normals_are_flat),
        MODEL_TEST(textures_are_found_beside_an_mtl_in_another_folder),
        MODEL_TEST(an_fbx_is_in_centimetres_and_says_which_way_is_up),
        MODEL_TEST(a_missing_or_damaged_file_is_a_placeholder_with_one_warning),
        MODEL_TEST(mtl_options_offset_scale_and_clamp_a_texture),
        MODEL_TEST(a_concave_face_keeps_its_shape_from_whichever_corner_it_starts),
        MODEL_TEST(a_model_in_utm_keeps_its_millimetres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
