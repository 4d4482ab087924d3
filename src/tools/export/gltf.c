#include "tools/export/gltf.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

// The GL enumerators that glTF uses.
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    NEAREST = 9728,
    LINEAR = 9729,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

enum { DIGITS = 15 }; // enough for every float, and for any position to 0.01 mm

#define GLOSSY_ROUGHNESS 0.15

// landview's colours are sRGB, and glTF's are linear.
static double srgb_to_linear(uint8_t srgb) {
    const double fraction = srgb / 255.0;
    return fraction <= 0.04045 ? fraction / 12.92 : lv_min(pow((fraction + 0.055) / 1.055, 2.4), 1);
}

lv_gltf_vertex lv_gltf_vertex_of(const lv_export_vertex *v) {
    const lv_vec3 source = lv_y_up(v->position), n = lv_y_up(v->normal);
    return (lv_gltf_vertex){{(float)source.x, (float)source.y, (float)source.z},
                            {(float)n.x, (float)n.y, (float)n.z},
                            {(float)v->uv.x, (float)v->uv.y}};
}

lv_gltf_colour lv_gltf_colour_of(const lv_export_vertex *v) {
    const double fractions[] = {srgb_to_linear(v->colour.r), srgb_to_linear(v->colour.g), srgb_to_linear(v->colour.b),
                                v->colour.a / 255.0};
    lv_gltf_colour colour;
    for (size_t i = 0; i < LV_COUNT(fractions); i++)
        colour.linear[i] = (uint16_t)lround(fractions[i] * UINT16_MAX);
    return colour;
}

bool lv_gltf_has_colours(const lv_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        if (mesh->submeshes.items[i].has_vertex_colours)
            return true;
    return false;
}

// A Jansson dump callback, which returns 0 on success.
static int append(const char *text, size_t size, void *context) {
    return lv_bytes_append(context, text, size) ? 0 : -1;
}

// Appends an item to a list and returns its index. Takes ownership of the item.
static json_int_t add_item(lv_gltf *gltf, lv_gltf_list *list, json_t *item) {
    gltf->out_of_memory |=
        !item || (list->count && append(",", 1, &list->text) != 0) ||
        json_dump_callback(item, append, &list->text, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS)) != 0;
    json_decref(item);
    return (json_int_t)list->count++;
}

static void set_member(lv_gltf *gltf, json_t *object, const char *key, json_t *value) {
    gltf->out_of_memory |= json_object_set_new(object, key, value) != 0;
}

// JSON must be UTF-8, but a file name may not be. In that case each byte that is not ASCII becomes "?".
static json_t *json_name(const char *text) {
    json_t *string = json_string(text);
    char *plain = string ? NULL : lv_text_copy(text);
    for (char *c = plain; c && *c; c++)
        *c = *c & 0x80 ? '?' : *c;
    string = plain ? json_string(plain) : string;
    free(plain);
    return string;
}

static json_t *json_vec3(lv_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

// Adds a buffer view. `target` is 0 for an image, and `stride` is 0 for anything but vertices.
static json_int_t add_buffer_view(lv_gltf *gltf, size_t size, size_t stride, int target) {
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)gltf->binary_size, "byteLength",
                             (json_int_t)size);
    if (stride)
        set_member(gltf, view, "byteStride", json_integer((json_int_t)stride));
    if (target)
        set_member(gltf, view, "target", json_integer(target));
    gltf->binary_size += lv_gltf_padded(size);
    return add_item(gltf, &gltf->views, view);
}

static json_t *make_accessor(json_int_t view, size_t offset, int component, const char *type, size_t count) {
    return json_pack("{sI sI si ss sI}", "bufferView", view, "byteOffset", (json_int_t)offset, "componentType",
                     component, "type", type, "count", (json_int_t)count);
}

// The accessors of a mesh's vertices.
typedef struct attributes {
    json_int_t position, normal, uv, colour;
} attributes;

static attributes add_vertices(lv_gltf *gltf, const lv_export_mesh *mesh, bool has_uvs) {
    const size_t count = mesh->vertices.count;
    const json_int_t view = add_buffer_view(gltf, count * sizeof(lv_gltf_vertex), sizeof(lv_gltf_vertex), ARRAY_BUFFER);
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++) {
        const lv_gltf_vertex v = lv_gltf_vertex_of(&mesh->vertices.items[i]);
        bounds = lv_aabb_include(bounds, (lv_vec3){v.position[0], v.position[1], v.position[2]});
    }
    json_t *positions = make_accessor(view, offsetof(lv_gltf_vertex, position), FLOAT, "VEC3", count);
    set_member(gltf, positions, "min", json_vec3(bounds.min));
    set_member(gltf, positions, "max", json_vec3(bounds.max));
    attributes a = {.position = add_item(gltf, &gltf->accessors, positions)};
    a.normal =
        add_item(gltf, &gltf->accessors, make_accessor(view, offsetof(lv_gltf_vertex, normal), FLOAT, "VEC3", count));
    if (has_uvs)
        a.uv =
            add_item(gltf, &gltf->accessors, make_accessor(view, offsetof(lv_gltf_vertex, uv), FLOAT, "VEC2", count));
    if (lv_gltf_has_colours(mesh)) {
        json_t *colours = make_accessor(add_buffer_view(gltf, count * sizeof(lv_gltf_colour), 0, ARRAY_BUFFER), 0,
                                        UNSIGNED_SHORT, "VEC4", count);
        set_member(gltf, colours, "normalized", json_true());
        a.colour = add_item(gltf, &gltf->accessors, colours);
    }
    return a;
}

static json_t *primitive_of(lv_gltf *gltf, const lv_export_submesh *submesh, size_t index_size, attributes a,
                            bool has_uvs) {
    const json_int_t view = add_buffer_view(gltf, submesh->indices.count * index_size, 0, ELEMENT_ARRAY_BUFFER);
    const int component = index_size == sizeof(uint16_t) ? UNSIGNED_SHORT : UNSIGNED_INT;
    const json_int_t indices =
        add_item(gltf, &gltf->accessors, make_accessor(view, 0, component, "SCALAR", submesh->indices.count));
    json_t *used = json_pack("{sI sI}", "POSITION", a.position, "NORMAL", a.normal);
    if (has_uvs)
        set_member(gltf, used, "TEXCOORD_0", json_integer(a.uv));
    if (submesh->has_vertex_colours)
        set_member(gltf, used, "COLOR_0", json_integer(a.colour));
    return json_pack("{so sI sI}", "attributes", used, "indices", indices, "material", (json_int_t)submesh->material);
}

static void add_node(lv_gltf *gltf, const lv_export_node *source, const char *name, json_int_t mesh) {
    const lv_quat q = source->transform.rotation;
    const lv_vec3 axis = lv_y_up((lv_vec3){q.x, q.y, q.z});
    json_t *node = json_pack("{so sI}", "name", json_name(source->name ? source->name : name), "mesh", mesh);
    if (lv_vec3_max_component(source->transform.origin) > 0)
        set_member(gltf, node, "translation", json_vec3(lv_y_up(source->transform.origin)));
    if (lv_vec3_max_component(axis) > 0)
        set_member(gltf, node, "rotation", json_pack("[ffff]", axis.x, axis.y, axis.z, q.w));
    if (source->scale != 1)
        set_member(gltf, node, "scale", json_vec3((lv_vec3){source->scale, source->scale, source->scale}));
    add_item(gltf, &gltf->nodes[source->group], node);
}

static bool is_textured(const lv_export_submesh *submesh, const lv_export_materials *materials) {
    const lv_export_material *exported = &materials->all.items[submesh->material];
    return exported->image != LV_NO_IMAGE || exported->emissive_image != LV_NO_IMAGE;
}

void lv_gltf_add_batch(lv_gltf *gltf, const lv_mesh_batch *batch, const lv_export_materials *materials) {
    const lv_export_submesh *submeshes = batch->mesh->submeshes.items, *end = submeshes + batch->mesh->submeshes.count;
    bool has_uvs = false;
    for (const lv_export_submesh *submesh = submeshes; submesh < end; submesh++)
        has_uvs |= is_textured(submesh, materials);
    const attributes a = add_vertices(gltf, batch->mesh, has_uvs);
    json_t *primitives = json_array();
    for (const lv_export_submesh *submesh = submeshes; submesh < end; submesh++)
        gltf->out_of_memory |=
            json_array_append_new(primitives, primitive_of(gltf, submesh, lv_gltf_index_size(batch->mesh), a,
                                                           is_textured(submesh, materials))) != 0;
    const json_int_t mesh =
        add_item(gltf, &gltf->meshes, json_pack("{so so}", "name", json_name(batch->name), "primitives", primitives));
    for (size_t i = 0; i < batch->count; i++)
        add_node(gltf, &batch->nodes[i], batch->name, mesh);
}

// Only a dat texture has a name: the id of its SurfaceTexture.
void lv_gltf_add_image(lv_gltf *gltf, lv_export_image image, size_t size) {
    const bool has_id = image.texture && lv_asset_source_of(image.texture) == LV_ASSET_PROVIDED;
    add_item(gltf, &gltf->images,
             json_pack("{sI ss so*}", "bufferView", add_buffer_view(gltf, size, 0, 0), "mimeType",
                       lv_export_image_is_jpeg(image) ? "image/jpeg" : "image/png", "name",
                       has_id ? json_sprintf("0x%08X", (unsigned)(image.texture & UINT32_MAX)) : NULL));
}

static json_t *add_texture(lv_gltf *gltf, size_t image, lv_texture_sampler sampler) {
    static const int wraps[] = {
        [LV_WRAP_REPEAT] = REPEAT, [LV_WRAP_CLAMP] = CLAMP_TO_EDGE, [LV_WRAP_MIRROR] = MIRRORED_REPEAT};
    size_t *number = &gltf->sampler_numbers[sampler.u][sampler.v][sampler.nearest];
    if (!*number)
        *number = 1 + (size_t)add_item(gltf, &gltf->samplers,
                                       json_pack("{si si si si}", "magFilter", sampler.nearest ? NEAREST : LINEAR,
                                                 "minFilter", LINEAR_MIPMAP_LINEAR, "wrapS", wraps[sampler.u], "wrapT",
                                                 wraps[sampler.v]));
    json_t *texture = json_pack("{sI sI}", "source", (json_int_t)image, "sampler", (json_int_t)*number - 1);
    return json_pack("{sI}", "index", add_item(gltf, &gltf->textures, texture));
}

static lv_vec3 linear_colour(lv_rgba colour) {
    return (lv_vec3){srgb_to_linear(colour.r), srgb_to_linear(colour.g), srgb_to_linear(colour.b)};
}

void lv_gltf_add_material(lv_gltf *gltf, const lv_export_material *exported) {
    const lv_vec3 colour = linear_colour(exported->colour);
    json_t *pbr =
        json_pack("{s[ffff] si sf}", "baseColorFactor", colour.x, colour.y, colour.z, exported->colour.a / 255.0,
                  "metallicFactor", 0, "roughnessFactor", exported->is_glossy ? GLOSSY_ROUGHNESS : 1);
    json_t *material = json_pack("{so sO sb}", "name", json_string(exported->name), "pbrMetallicRoughness", pbr,
                                 "doubleSided", exported->is_two_sided);
    if (exported->image != LV_NO_IMAGE)
        set_member(gltf, pbr, "baseColorTexture", add_texture(gltf, exported->image, exported->sampler));
    if (exported->emissive_image != LV_NO_IMAGE)
        set_member(gltf, material, "emissiveTexture", add_texture(gltf, exported->emissive_image, exported->sampler));
    if (exported->glow > 0)
        set_member(gltf, material, "emissiveFactor",
                   json_vec3(lv_vec3_scale(linear_colour(exported->emissive), exported->glow)));
    if (exported->is_blended || exported->cutoff > 0)
        set_member(gltf, material, "alphaMode", json_string(exported->is_blended ? "BLEND" : "MASK"));
    if (exported->cutoff > 0)
        set_member(gltf, material, "alphaCutoff", json_real(exported->cutoff));
    json_decref(pbr);
    add_item(gltf, &gltf->materials, material);
}

static void put_text(lv_gltf *gltf, lv_bytes *out, const char *text) {
    gltf->out_of_memory |= append(text, strlen(text), out) != 0;
}

// Writes the items of all these lists as one array member. Writes nothing if there are none, because glTF forbids empty
// arrays.
static void put_lists(lv_gltf *gltf, lv_bytes *out, const char *key, const lv_gltf_list *lists, size_t count) {
    char opening[32];
    snprintf(opening, sizeof opening, ",\"%s\":[", key);
    const size_t before = out->count;
    for (const lv_gltf_list *list = lists; list < lists + count; list++) {
        if (list->text.count) {
            put_text(gltf, out, out->count > before ? "," : opening);
            gltf->out_of_memory |= append(list->text.items, list->text.count, out) != 0;
        }
    }
    put_text(gltf, out, out->count > before ? "]" : "");
}

static json_t *index_range(lv_gltf *gltf, size_t first, size_t count) {
    json_t *numbers = json_array();
    for (size_t i = first; i < first + count; i++)
        gltf->out_of_memory |= json_array_append_new(numbers, json_integer((json_int_t)i)) != 0;
    return numbers;
}

bool lv_gltf_serialise(lv_gltf *gltf, lv_bytes *out) {
    lv_gltf_list nodes[LV_GROUP_COUNT + 1] = {0}, *roots = &nodes[LV_GROUP_COUNT], scenes = {0}, buffers = {0};
    size_t count = 0;
    for (lv_export_group group = 0; group < LV_GROUP_COUNT; count += gltf->nodes[group++].count) {
        nodes[group] = gltf->nodes[group];
        if (nodes[group].count)
            add_item(gltf, roots,
                     json_pack("{ss so}", "name", lv_export_group_name(group), "children",
                               index_range(gltf, count, nodes[group].count)));
    }
    add_item(gltf, &scenes, json_pack("{so}", "nodes", index_range(gltf, count, roots->count)));
    add_item(gltf, &buffers, json_pack("{sI}", "byteLength", (json_int_t)gltf->binary_size));

    json_t *asset = json_pack("{ss ss ss*}", "version", "2.0", "generator", "landview", "copyright", gltf->copyright);
    char *text = json_dumps(asset, JSON_COMPACT);
    gltf->out_of_memory |= !text;
    put_text(gltf, out, "{\"asset\":");
    put_text(gltf, out, text ? text : "");
    put_text(gltf, out, ",\"scene\":0");
    free(text);
    json_decref(asset);
    put_lists(gltf, out, "scenes", &scenes, 1);
    put_lists(gltf, out, "nodes", nodes, LV_COUNT(nodes));
    put_lists(gltf, out, "meshes", &gltf->meshes, 1);
    put_lists(gltf, out, "materials", &gltf->materials, 1);
    put_lists(gltf, out, "textures", &gltf->textures, 1);
    put_lists(gltf, out, "samplers", &gltf->samplers, 1);
    put_lists(gltf, out, "images", &gltf->images, 1);
    put_lists(gltf, out, "accessors", &gltf->accessors, 1);
    put_lists(gltf, out, "bufferViews", &gltf->views, 1);
    put_lists(gltf, out, "buffers", &buffers, 1);
    put_text(gltf, out, "}");
    free(roots->text.items);
    free(scenes.text.items);
    free(buffers.text.items);
    return !gltf->out_of_memory;
}

void lv_gltf_free(lv_gltf *gltf) {
    const lv_gltf_list *lists[] = {&gltf->views,    &gltf->accessors, &gltf->meshes, &gltf->materials,
                                   &gltf->textures, &gltf->samplers,  &gltf->images};
    for (size_t i = 0; i < LV_COUNT(lists); i++)
        free(lists[i]->text.items);
    for (lv_export_group group = 0; group < LV_GROUP_COUNT; group++)
        free(gltf->nodes[group].text.items);
    *gltf = (lv_gltf){0};
}
