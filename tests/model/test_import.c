// Users' own models.
#include "model/shelf.h"
#include "support/maps.h"
#include "support/png_writer.h"

typedef struct bench {
    lv_inputs inputs;
    warnings warned;
    lv_shelf shelf;
} bench;

static int set_up(void **state) {
    bench *b = *state = calloc(1, sizeof *b);
    assert_that(b);
    b->shelf.swatches = (lv_swatches){&b->inputs, log_to(&b->warned)};
    return 0;
}

static int tear_down(void **state) {
    bench *b = *state;
    lv_shelf_free(&b->shelf);
    lv_inputs_free(&b->inputs);
    free(b);
    return 0;
}

static const lv_shelf_model *load(bench *b, const char *name, bool is_z_up) {
    const lv_model_id id = lv_shelf_load(&b->shelf, &(lv_shelf_request){name, ".", is_z_up, 0.5});
    assert_that(id);
    return lv_shelf_get(&b->shelf, id);
}

static const lv_model *load_sound(bench *b, const char *name) {
    const lv_shelf_model *loaded = load(b, name, false);
    CHECK(!b->warned.count, "%s", b->warned.text);
    return &loaded->model;
}

static lv_vec3 vec3_of(const float *v) {
    return (lv_vec3){v[0], v[1], v[2]};
}

static const lv_vertex *corner(const lv_model *model, size_t part, size_t index) {
    return &model->vertices.items[model->parts.items[part].indices.items[index]];
}

// Each corner's normal is that of its triangle, as the winding gives it.
static void assert_flat_and_wound_alike(const lv_model *model) {
    for (size_t i = 0; i < model->parts.items[0].indices.count; i++) {
        const size_t first = i - i % 3;
        const lv_vec3 a = vec3_of(corner(model, 0, first)->position);
        const lv_vec3 n = lv_vec3_unit(lv_vec3_cross(lv_vec3_sub(vec3_of(corner(model, 0, first + 1)->position), a),
                                                     lv_vec3_sub(vec3_of(corner(model, 0, first + 2)->position), a)));
        assert_near_vec3(vec3_of(corner(model, 0, i)->normal), 1e-6, n.x, n.y, n.z);
    }
}

static lv_rgba first_pixel(const bench *b, const lv_model *model, size_t part) {
    lv_image image;
    lv_error err;
    assert_that(model->parts.items[part].material.texture);
    assert_ok(lv_swatches_image(&b->shelf.swatches, model->parts.items[part].material.texture, &image, &err));
    const lv_rgba pixel = image.pixels[0];
    lv_image_free(&image);
    return pixel;
}

static unsigned ochre(int col, int row, int channel) {
    return channel == 3 ? 255 * (col < 2) : 200 - 70 * (unsigned)channel;
}

static unsigned dim(int col, int row, int channel) {
    return 100;
}

static void y_up_becomes_z_up_and_missing_normals_are_flat(void **state) {
    write_box("box.obj", (lv_box){{1, 2, 3}, {4, 6, 8}});
    const lv_model *model = load_sound(*state, "box.obj");
    assert_near_vec3(model->bounds.min, 0, 1, -8, 2);
    assert_near_vec3(model->bounds.max, 0, 4, -3, 6);
    assert_flat_and_wound_alike(model);
    assert_near_vec3(load(*state, "box.obj", true)->model.bounds.max, 0, 4, 6, 8);
    assert_ptr_equal(load_sound(*state, ".\\BOX.obj"), model);

    write_text("shared.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
               "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\n"
               "property list uchar int vertex_indices\nend_header\n"
               "0 0 0 9 99 199\n1 0 0 0 0 0\n0 1 0 0 0 0\n0 0 1 0 0 0\n3 0 1 2\n3 0 2 3\n");
    model = load_sound(*state, "shared.ply");
    assert_flat_and_wound_alike(model);
    assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){9, 99, 199, 255}), 4);
}

static void textures_are_found_beside_an_mtl_in_another_folder(void **state) {
    make_folder("m\u00E4t");
    write_png("m\u00E4t/Wall Stone.PNG", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    write_png("m\u00E4t/leaf.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB_ALPHA}, ochre);
    write_png("m\u00E4t/veil.png", (png_layout){2, 2, 8, PNG_COLOR_TYPE_GRAY}, dim);
    write_text("m\u00E4t/all.mtl", "\xEF\xBB\xBFnewmtl wall\r\nKd 1 0.5 0.2\r\nmap_Kd wall stone.png\r\n"
                                   "newmtl leaf\r\nKd 0 0 0\r\nmap_Kd C:\\Users\\art\\leaf.png\r\n"
                                   "newmtl glass\r\nKd 0 0 1\r\nd 0.4\r\n"
                                   "newmtl veil\r\nmap_Kd leaf.png\r\nmap_d veil.png\r\n");
    write_text("house.obj", "\xEF\xBB\xBFv 0 0 0\r\nmtllib m\u00E4t\\all.mtl\r\nv 1 0 0\r\nv 0 1 0\r\nvt 0.25 0.125\r\n"
                            "usemtl wall\r\nf 1/1 2/1 3/1\r\nusemtl leaf\r\nf 1/1 2/1 3/1\r\n"
                            "usemtl glass\r\nf 1 2 3\r\nusemtl veil\r\nf 1/1 2/1 3/1\r\n");
    const lv_model *model = load_sound(*state, "house.obj");
    assert_int_equal(model->parts.count, 4);
    const lv_material wall = model->parts.items[0].material, leaf = model->parts.items[1].material;
    assert_that(first_pixel(*state, model, 0).g == 130 && wall.blend == LV_BLEND_OPAQUE && wall.cutoff == 0 &&
                wall.has_back);
    assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){255, 128, 51, 255}), 4);
    assert_that(corner(model, 0, 0)->uv[0] == 0.25F && corner(model, 0, 0)->uv[1] == 0.875F);
    assert_that(leaf.blend == LV_BLEND_OPAQUE && leaf.cutoff == 0.5F && corner(model, 1, 0)->colour.r == 255);
    assert_that(model->parts.items[2].material.blend == LV_BLEND_ALPHA && corner(model, 2, 0)->colour.a == 102);
    assert_that(model->parts.items[3].material.blend == LV_BLEND_ALPHA && first_pixel(*state, model, 3).a == 100);
}

// One triangle on the three axes, with its normal, texture coordinates and colours, under the nodes given.
// The image is the file "leaf image.png", or with `is_binary` is embedded.
static void write_gltf(const char *path, const char *nodes, const char *material, bool is_binary) {
    const float n = sqrtf(1.0F / 3);
    const float data[] = {1, 0, 0,    0, 1, 0, 0, 0,    1, n, n, n, n, n, n, n, n,
                          n, 1, 0.5F, 0, 0, 0, 0, 0.5F, 1, 0, 1, 1, 1, 1, 1, 1};
    write_png("leaf image.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB_ALPHA}, ochre);
    lv_bytes image = read_file("leaf image.png"), json = {0}, out = {0};
    const size_t size = (sizeof data + (is_binary ? image.count : 0) + 3) / 4 * 4;
    put_text(
        &json,
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_texture_transform\"],\"scene\":0,"
        "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[%s],\"materials\":[%s],\"textures\":[{\"source\":0}],\"images\":[%s],"
        "\"meshes\":[{\"primitives\":[{\"material\":0,\"attributes\":"
        "{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2,\"COLOR_0\":3}}]}],\"buffers\":[{%s\"byteLength\":%zu}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":132},{\"buffer\":0,\"byteOffset\":132,\"byteLength\":%zu}],"
        "\"accessors\":[",
        nodes, material, is_binary ? "{\"bufferView\":1,\"mimeType\":\"image/png\"}" : "{\"uri\":\"leaf%20image.png\"}",
        is_binary ? "" : "\"uri\":\"the%20data.bin\",", size, image.count);
    for (int i = 0; i < 4; i++)
        put_text(&json, "{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5126,\"count\":3,\"type\":\"VEC%d\"}%s",
                 i < 3 ? 36 * i : 96, i == 2 ? 2 : 3, i < 3 ? "," : "]}   ");
    json.count -= json.count % 4;
    write_file("the data.bin", data, sizeof data);
    if (is_binary) {
        put_text(&out, "glTF");
        put_number(&out, (28 + json.count + size) << 32 | 2, 8);
        put_number(&out, 0x4E4F534AULL << 32 | json.count, 8);
    }
    put_bytes(&out, json.items, json.count);
    if (is_binary) {
        put_number(&out, 0x004E4942ULL << 32 | size, 8);
        put_bytes(&out, data, sizeof data);
        put_bytes(&out, image.items, image.count);
        put_number(&out, 0, (int)(size - sizeof data - image.count));
    }
    save_bytes(path, &out);
    free(json.items);
    free(image.items);
}

static void nodes_move_stretch_and_mirror_their_meshes(void **state) {
    write_gltf("nodes.gltf",
               "{\"translation\":[10,0,0],\"rotation\":[0,0.70710678,0,0.70710678],\"children\":[1,2]},"
               "{\"mesh\":0,\"scale\":[2,3,4]},{\"mesh\":0,\"scale\":[-5,1,1]}",
               "{}", false);
    const lv_model *model = load_sound(*state, "nodes.gltf");
    assert_near_vec3(model->bounds.min, 1e-5, 10, -5, 0);
    assert_near_vec3(model->bounds.max, 1e-5, 14, 2, 3);
    assert_int_equal(model->parts.items[0].indices.count, 6);
    assert_flat_and_wound_alike(model);
    assert_false(model->parts.items[0].material.has_back);
}

static void gltf_materials_keep_their_meaning(void **state) {
    const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    for (int i = 0; i < 6; i++) {
        char path[32], material[512];
        snprintf(path, sizeof path, "leaf%d.%s", i, i % 2 ? "glb" : "gltf");
        snprintf(material, sizeof material,
                 "{\"alphaMode\":\"%s\",\"alphaCutoff\":0.25,\"doubleSided\":true,\"pbrMetallicRoughness\":{"
                 "\"baseColorFactor\":[0.5,0.5,1,0.8],\"baseColorTexture\":{\"index\":0,\"extensions\":"
                 "{\"KHR_texture_transform\":{\"offset\":[0.1,0.2],\"scale\":[2,3],\"rotation\":1.57079633}}}}}",
                 modes[i / 2]);
        write_gltf(path, "{\"mesh\":0}", material, i % 2);
        const lv_model *model = load_sound(*state, path);
        const lv_material m = model->parts.items[0].material;
        assert_that(m.has_back && m.cutoff == (i / 2 == 1 ? 0.25F : 0) && (m.blend == LV_BLEND_ALPHA) == (i / 2 == 2));
        assert_int_equal(first_pixel(*state, model, 0).r, 200);
        assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){137, 188, 0, 204}), 4); // by the sRGB curve
        assert_near(corner(model, 0, 0)->uv[0], 0.1 + 3 * 0.5, 1e-5);
        assert_near(corner(model, 0, 0)->uv[1], 0.2 - 2 * 1, 1e-5);
    }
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
    assert_near_vec3(load_sound(*state, "maya.fbx")->bounds.max, 1e-6, 1, 0, 2);
    write_fbx("max.fbx", "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\nP: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                         "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
                         "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n");
    assert_near_vec3(load_sound(*state, "max.fbx")->bounds.max, 1e-5, 2.54, 5.08, 7.62);
    assert_near_vec3(load(*state, "max.fbx", true)->model.bounds.max, 1e-5, 2.54, 5.08, 7.62);
}

static void what_is_missing_or_damaged_is_a_placeholder_with_one_warning(void **state) {
    bench *b = *state;
    write_text("empty.obj", "");
    write_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\np 1 2 3\n");
    write_text("cut.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"me");
    write_text("packed.gltf", "{\"asset\":{\"version\":\"2.0\"},\"extensionsRequired\":[\"KHR_mesh_quantization\"]}");
    write_text("wild.obj", "v 0 0 0\nv 1 0 0\nv 0 1e30 0\nf 1 2 3\n");
    const char *const cases[][2] = {
        {"lost.obj", "lost.obj: no such file"},   {"empty.obj", "empty.obj: the file is empty"},
        {"points.obj", "has no triangles"},       {"cut.gltf", "cannot be read as a model"},
        {"packed.gltf", "KHR_mesh_quantization"}, {"wild.obj", "vertex 2: is not a point"}};
    for (size_t i = 0; i < 2 * LV_COUNT(cases); i++) {
        const lv_shelf_model *loaded = load(b, cases[i / 2][0], false);
        assert_that(loaded->is_placeholder && first_pixel(b, &loaded->model, 0).g == 0);
        assert_near_vec3(loaded->model.bounds.max, 1e-6, 4, 4, 8); // 4 m at its scale
        assert_flat_and_wound_alike(&loaded->model);
        assert_contains(b->warned.text, cases[i / 2][1]);
        assert_int_equal(b->warned.count, i / 2 + 1);
    }
    write_text("torn.png", "\x89PNG\r\n\x1A\n");
    write_text("shed.mtl", "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd torn.png\n");
    write_text("shed.obj", "mtllib shed.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n");
    write_text("bare.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const lv_shelf_model *shed = load(b, "shed.obj", false);
    assert_that(!shed->is_placeholder && first_pixel(b, &shed->model, 0).g == 0 &&
                !load(b, "bare.obj", false)->is_placeholder);
    assert_contains(b->warned.text, "gone.png: no such file");
    assert_contains(b->warned.text, "torn.png: truncated");
    assert_contains(b->warned.text, "paint.mtl: no such file, so bare.obj lacks its materials");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(y_up_becomes_z_up_and_missing_normals_are_flat, set_up, tear_down),
        cmocka_unit_test_setup_teardown(textures_are_found_beside_an_mtl_in_another_folder, set_up, tear_down),
        cmocka_unit_test_setup_teardown(nodes_move_stretch_and_mirror_their_meshes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(gltf_materials_keep_their_meaning, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_fbx_is_in_centimetres_and_says_which_way_is_up, set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_is_missing_or_damaged_is_a_placeholder_with_one_warning, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
