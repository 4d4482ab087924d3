// Importing glTF 2, checked against its specification.
#include <webp/encode.h>

#include "formats/importer/fixture.h"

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

static void nodes_translate_scale_and_mirror_their_meshes(void **state) {
    write_gltf("nodes.gltf",
               "{\"translation\":[10,0,0],\"rotation\":[0,0.70710678,0,0.70710678],\"children\":[1,2]},"
               "{\"mesh\":0,\"scale\":[2,3,4]},{\"mesh\":0,\"scale\":[-5,1,1]}",
               "{}", false);
    const lv_model *model = load_without_warnings(*state, "nodes.gltf");
    assert_near_vec3(model->bounds.min, 1e-5, 10, -5, 0);
    assert_near_vec3(model->bounds.max, 1e-5, 14, 2, 3);
    assert_int_equal(model->submeshes.items[0].indices.count, 6);
    assert_normals_match_winding(model);
    assert_false(model->submeshes.items[0].material.has_back);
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
        const lv_model *model = load_without_warnings(*state, path);
        const lv_material m = model->submeshes.items[0].material;
        assert_that(m.has_back && m.cutoff == (i / 2 == 1 ? 0.25F : 0) && (m.blend == LV_BLEND_ALPHA) == (i / 2 == 2));
        assert_int_equal(first_pixel(*state, model, 0).r, 200);
        assert_memory_equal(&corner(model, 0, 0)->colour, &((lv_rgba){137, 188, 0, i < 2 ? 255 : 204}),
                            4); // by the sRGB curve
        assert_near(corner(model, 0, 0)->uv[0], 0.1 + 3 * 0.5, 1e-5);
        assert_near(corner(model, 0, 0)->uv[1], 0.2 - 2 * 1, 1e-5);
    }
}

// A file whose accessors each have a view of their own. Its JSON is written with single quotes.
typedef struct document {
    lv_bytes data, views, accessors;
    int count;
} document;

enum { I8 = 5120, U8, I16, U16, F32 = 5126 };

static void add_accessor(document *d, int component, const char *rest, const void *bytes, size_t size) {
    const char *comma = d->count ? "," : "";
    put_text(&d->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, d->data.count, size);
    put_text(&d->accessors, "%s{'bufferView':%d,'componentType':%d,%s}", comma, d->count++, component, rest);
    put_bytes(&d->data, bytes, size);
    while (d->data.count % 4)
        put_number(&d->data, 0, 1);
}

#define ADD(d, component, type, rest, ...)                                                                             \
    add_accessor(d, component, rest, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

// Accessor 0 is its positions, and 1 its texture coordinates.
static document triangle(void) {
    document d = {0};
    ADD(&d, F32, float, "'type':'VEC3','count':3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    ADD(&d, F32, float, "'type':'VEC2','count':3", 0.5F, 0.25F, 1, 0, 0, 1);
    return d;
}

#define MESH(attributes, rest) "'meshes':[{'primitives':[{'attributes':{" attributes "}" rest "}]}]"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define WITH_MATERIAL ONE_NODE "," MESH("'POSITION':0,'TEXCOORD_0':1", ",'material':0")

static void save(document *d, const char *path, const char *members) {
    lv_bytes json = {0};
    put_number(&d->views, 0, 1);
    put_number(&d->accessors, 0, 1);
    const char *const parts[] = {"{'asset':{'version':'2.0'},'bufferViews':[",
                                 d->views.items,
                                 "],'accessors':[",
                                 d->accessors.items,
                                 "],",
                                 members};
    for (size_t i = 0; i < LV_COUNT(parts); i++)
        put_bytes(&json, parts[i], strlen(parts[i]));
    put_text(&json, ",'buffers':[{'uri':'%s.bin','byteLength':%zu}]}", path, d->data.count);
    for (size_t i = 0; i < json.count; i++)
        json.items[i] = (char)(json.items[i] == '\'' ? '"' : json.items[i]);
    char bin[64];
    snprintf(bin, sizeof bin, "%s.bin", path);
    save_bytes(path, &json);
    save_bytes(bin, &d->data);
    free(d->views.items);
    free(d->accessors.items);
}

static const lv_model *save_and_load(fixture *f, document d, const char *members) {
    static int count;
    char path[32];
    snprintf(path, sizeof path, "model%d.gltf", count++);
    save(&d, path, members);
    const lv_imported_model *loaded = load(f, path, true);
    CHECK(!f->warned.count, "%s", f->warned.text);
    return &loaded->model;
}

#define LEAF "'images':[{'uri':'leaf.png'}],'textures':[{'source':0}]"

static void integers_become_fractions_only_in_a_normalised_accessor(void **state) {
    document d = {0};
    ADD(&d, I16, int16_t, "'type':'VEC3','count':3", -300, 0, 0, 2, 0, 0, 0, 7, 0);
    ADD(&d, U16, uint16_t, "'type':'VEC2','count':3,'normalized':true", 65535, 13107, 0, 0, 0, 0);
    const lv_model *model = save_and_load(*state, d, WITH_MATERIAL ",'materials':[{}]");
    assert_near_vec3(model->bounds.min, 0, -300, 0, 0);
    assert_near_vec3(model->bounds.max, 0, 2, 7, 0);
    d = triangle();
    ADD(&d, U8, uint8_t, "'type':'VEC2','count':3,'normalized':true", 255, 51, 0, 0, 0, 0);
    write_png("leaf.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    model = save_and_load(
        *state, d,
        ONE_NODE
        "," MESH("'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2",
                 ",'material':0") "," LEAF
                                  ",'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':0,"
                                  "'extensions':{'KHR_texture_transform':{'texCoord':1,'scale':[2,3]}}}}}]");
    assert_uv(corner(model, 0, 0), 2, 0.6);
}

static void a_texture_has_its_own_sampler_and_image(void **state) {
    write_png("leaf.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    uint8_t *webp;
    const size_t size = WebPEncodeLosslessRGB((uint8_t[]){9, 99, 199}, 1, 1, 3, &webp);
    document d = triangle();
    add_accessor(&d, U8, "'type':'SCALAR','count':1", webp, size);
    WebPFree(webp);
    const lv_model *model = save_and_load(
        *state, d,
        ONE_NODE
        ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0},{'attributes':{'POSITION':0},'material':1}]}],"
        "'images':[{'bufferView':2,'name':'leaf.png','mimeType':'image/webp'},{'uri':'leaf.png'}],"
        "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],"
        "'textures':[{'source':1,'sampler':0,'extensions':{'EXT_texture_webp':{'source':0}}},{'source':1}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},"
        "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}}]");
    const lv_submesh *parts = model->submeshes.items;
    assert_that(first_pixel(*state, model, 0).g == 99 && first_pixel(*state, model, 1).g == 130);
    assert_that(
        lv_texture_sampler_equal(parts[0].material.sampler, (lv_texture_sampler){LV_WRAP_CLAMP, LV_WRAP_MIRROR, true}));
    assert_that(lv_texture_sampler_equal(parts[1].material.sampler, (lv_texture_sampler){0}));
}

static void transmission_is_blended_and_emission_is_kept(void **state) {
    write_png("leaf.png", (png_layout){4, 4, 8, PNG_COLOR_TYPE_RGB}, ochre);
    const lv_model *glass = save_and_load(
        *state, triangle(),
        WITH_MATERIAL ",'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,"
                      "'roughnessFactor':0},'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}}]");
    assert_that(glass->submeshes.items[0].material.blend == LV_BLEND_ALPHA && corner(glass, 0, 0)->colour.a == 51);
    const lv_model *lamp = save_and_load(
        *state, triangle(),
        WITH_MATERIAL "," LEAF ",'materials':[{'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':0}}]");
    const lv_material m = lamp->submeshes.items[0].material;
    assert_that(!m.texture && m.emissive_texture && m.emissive.r == 255 && m.emissive.g == 188 && m.emissive.b == 0);
    assert_uv(corner(lamp, 0, 0), 0.5, 0.25);
    lamp = save_and_load(
        *state, triangle(),
        WITH_MATERIAL
        "," LEAF ",'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},"
        "'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[3,3]}}}}]");
    assert_that(lamp->submeshes.items[1].material.blend == LV_BLEND_ADD && corner(lamp, 1, 0)->colour.g == 188);
    assert_uv(corner(lamp, 0, 0), 0.5, 0.25);
    assert_uv(corner(lamp, 1, 0), 1.5, 0.75);
}

static void gpu_instances_are_relative_to_their_node(void **state) {
    document d = triangle();
    ADD(&d, F32, float, "'type':'VEC3','count':3", 0, 0, 0, 10, 0, 0, 0, 0, 5);
    ADD(&d, I8, int8_t, "'type':'VEC4','count':3,'normalized':true", 0, 0, 0, 127, 0, 0, 127, 0, 0, 0, 0, 127);
    ADD(&d, F32, float, "'type':'VEC3','count':3", 1, 1, 1, 3, 3, 3, 1, 1, 1);
    const lv_model *model =
        save_and_load(*state, d,
                      MESH("'POSITION':0",
                           "") ",'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':"
                               "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2,'ROTATION':3,'SCALE':4}}}}]");
    assert_near(area_of(model), 2 + 18 + 2, 1e-4);
    assert_near_vec3(model->bounds.min, 1e-5, 0, -6, 0);
    assert_near_vec3(model->bounds.max, 1e-5, 20, 2, 10);
}

// A skinned mesh ignores its own node's transform.
static void skins_and_morph_targets_are_in_their_rest_pose(void **state) {
    document d = triangle();
    ADD(&d, U8, uint8_t, "'type':'VEC4','count':3", 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0);
    ADD(&d, F32, float, "'type':'VEC4','count':3", 1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1, 0, 0, 0);
    ADD(&d, F32, float, "'type':'MAT4','count':2", [0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1,
        [30] = -1, [31] = 1);
    const lv_model *model = save_and_load(
        *state, d,
        MESH(
            "'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3",
            "") ",'skins':[{'joints':[1,2],'inverseBindMatrices':4}],'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},"
                "{'translation':[0,2,0],'children':[2]},{'translation':[0,0,5]}]");
    assert_near_vec3(vec3_of(corner(model, 0, 0)->position), 1e-6, 0, 2, 0);
    assert_near_vec3(vec3_of(corner(model, 0, 1)->position), 1e-6, 1, 2, 2);
    assert_near_vec3(vec3_of(corner(model, 0, 2)->position), 1e-6, 0, 3, 4);
    d = triangle();
    ADD(&d, F32, float, "'type':'VEC3','count':3", 0, 0, 0, 0, 0, 0, 0, 0, 8);
    model = save_and_load(*state, d,
                          "'nodes':[{'mesh':0},{'mesh':0,'weights':[-0.5]}],'meshes':[{'weights':[0.25],"
                          "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':2}]}]}]");
    assert_that(model->bounds.min.z == -4 && model->bounds.max.z == 2);
}

static void a_node_in_utm_keeps_its_millimetres(void **state) {
    document d = triangle();
    save(&d, "utm.gltf",
         MESH("'POSITION':0",
              "") ",'nodes':[{'mesh':0,'translation':[512345.678,5412345.123,410],'scale':[0.003,0.005,1]}]");
    const lv_imported_model *m = load(*state, "utm.gltf", true);
    assert_near_vec3(lv_vec3_add(m->origin, m->model.bounds.max), 1e-5, 512345.681, 5412345.128, 410);
}

static void an_unsupported_required_extension_is_named_in_a_warning(void **state) {
    fixture *f = *state;
    document d = triangle();
    save(&d, "odd.gltf",
         ONE_NODE "," MESH("'POSITION':0", "") ",'extensionsUsed':['EXT_spare'],"
                                               "'extensionsRequired':['KHR_mesh_quantization','EXT_vital']");
    assert_false(load(f, "odd.gltf", false)->is_placeholder);
    assert_int_equal(f->warned.count, 1);
    assert_contains(f->warned.text, "odd.gltf: requires the extension EXT_vital");
}

static void an_accessor_that_overruns_its_buffer_view_is_named(void **state) {
    fixture *f = *state;
    document d = {0};
    ADD(&d, F32, float, "'type':'VEC3','count':3,'byteOffset':4", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    save(&d, "over.gltf", ONE_NODE "," MESH("'POSITION':0", ""));
    assert_that(load(f, "over.gltf", false)->is_placeholder);
    assert_contains(f->warned.text, "meshes[0].primitives[0]: accessors[0]: its 3 elements run past");
}

// Each is one box, as `gltfpack -i box.obj` writes it with no option, -c and -cc, and as Draco's encoder packs it.
static void compressed_files_decode_to_the_original_shape(void **state) {
    const char *const paths[] = {LV_TEST_DATA "/models/quantised.glb", LV_TEST_DATA "/models/meshopt.glb",
                                 LV_TEST_DATA "/models/filtered.glb", LV_TEST_DATA "/models/draco.gltf"};
    for (size_t i = 0; i < LV_COUNT(paths); i++) {
        const lv_model *model = load_without_warnings(*state, paths[i]);
        assert_near_vec3(model->bounds.min, 2e-3, 1, -8, 2);
        assert_near_vec3(model->bounds.max, 2e-3, 4, -3, 6);
        assert_near(area_of(model), 2 * (3 * 4 + 4 * 5 + 5 * 3), 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODEL_TEST(nodes_translate_scale_and_mirror_their_meshes),
        MODEL_TEST(gltf_materials_keep_their_meaning),
        MODEL_TEST(integers_become_fractions_only_in_a_normalised_accessor),
        MODEL_TEST(a_texture_has_its_own_sampler_and_image),
        MODEL_TEST(transmission_is_blended_and_emission_is_kept),
        MODEL_TEST(gpu_instances_are_relative_to_their_node),
        MODEL_TEST(skins_and_morph_targets_are_in_their_rest_pose),
        MODEL_TEST(a_node_in_utm_keeps_its_millimetres),
        MODEL_TEST(an_unsupported_required_extension_is_named_in_a_warning),
        MODEL_TEST(an_accessor_that_overruns_its_buffer_view_is_named),
        MODEL_TEST(compressed_files_decode_to_the_original_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
