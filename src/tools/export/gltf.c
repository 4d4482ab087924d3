#include "tools/export/gltf.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

// GL's own numbers.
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

enum { DIGITS = 15 }; // every float exactly, and a position to 0.01 mm anywhere

#define GLOSSY_ROUGHNESS 0.15

// Ours are as a screen shows them.
static double linear(uint8_t shade) {
    const double fraction = shade / 255.0;
    return fraction <= 0.04045 ? fraction / 12.92 : lv_min(pow((fraction + 0.055) / 1.055, 2.4), 1);
}

lv_gltf_vertex lv_gltf_vertex_of(const lv_export_vertex *v) {
    const lv_vec3 p = lv_y_up(v->position), n = lv_y_up(v->normal);
    return (lv_gltf_vertex){
        {(float)p.x, (float)p.y, (float)p.z}, {(float)n.x, (float)n.y, (float)n.z}, {(float)v->uv.x, (float)v->uv.y}};
}

lv_gltf_colour lv_gltf_colour_of(const lv_export_vertex *v) {
    const double fractions[] = {linear(v->colour.r), linear(v->colour.g), linear(v->colour.b), v->colour.a / 255.0};
    lv_gltf_colour colour;
    for (size_t i = 0; i < LV_COUNT(fractions); i++)
        colour.linear[i] = (uint16_t)lround(fractions[i] * UINT16_MAX);
    return colour;
}

bool lv_gltf_has_colours(const lv_export_mesh *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        if (mesh->submeshes.items[i].is_painted)
            return true;
    return false;
}

// As Jansson calls it: zero is success.
static int append(const char *text, size_t size, void *context) {
    return lv_bytes_append(context, text, size) ? 0 : -1;
}

// Takes over the item, and gives its index.
static json_int_t add(lv_gltf *g, lv_gltf_list *list, json_t *item) {
    g->out_of_memory |= !item || (list->count && append(",", 1, &list->text) != 0) ||
                        json_dump_callback(item, append, &list->text, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS)) != 0;
    json_decref(item);
    return (json_int_t)list->count++;
}

static void set(lv_gltf *g, json_t *object, const char *key, json_t *value) {
    g->out_of_memory |= json_object_set_new(object, key, value) != 0;
}

// JSON is UTF-8, which a file's name need not be.
static json_t *string_of(const char *text) {
    json_t *string = json_string(text);
    char *plain = string ? NULL : lv_text_copy(text);
    for (char *c = plain; c && *c; c++)
        *c = *c & 0x80 ? '?' : *c;
    string = plain ? json_string(plain) : string;
    free(plain);
    return string;
}

static json_t *triple(lv_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

// `target` is zero for an image, and `stride` for all but vertices.
static json_int_t add_view(lv_gltf *g, size_t size, size_t stride, int target) {
    json_t *view =
        json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)g->binary_size, "byteLength", (json_int_t)size);
    if (stride)
        set(g, view, "byteStride", json_integer((json_int_t)stride));
    if (target)
        set(g, view, "target", json_integer(target));
    g->binary_size += lv_gltf_padded(size);
    return add(g, &g->views, view);
}

static json_t *accessor(json_int_t view, size_t offset, int component, const char *type, size_t count) {
    return json_pack("{sI sI si ss sI}", "bufferView", view, "byteOffset", (json_int_t)offset, "componentType",
                     component, "type", type, "count", (json_int_t)count);
}

// The accessors of a mesh's vertices.
typedef struct attributes {
    json_int_t position, normal, uv, colour;
} attributes;

static attributes add_vertices(lv_gltf *g, const lv_export_mesh *mesh, bool has_uvs) {
    const size_t count = mesh->vertices.count;
    const json_int_t view = add_view(g, count * sizeof(lv_gltf_vertex), sizeof(lv_gltf_vertex), ARRAY_BUFFER);
    lv_aabb bounds = LV_EMPTY_AABB;
    for (size_t i = 0; i < count; i++) {
        const lv_gltf_vertex v = lv_gltf_vertex_of(&mesh->vertices.items[i]);
        bounds = lv_aabb_include(bounds, (lv_vec3){v.position[0], v.position[1], v.position[2]});
    }
    json_t *positions = accessor(view, offsetof(lv_gltf_vertex, position), FLOAT, "VEC3", count);
    set(g, positions, "min", triple(bounds.min));
    set(g, positions, "max", triple(bounds.max));
    attributes a = {add(g, &g->accessors, positions)};
    a.normal = add(g, &g->accessors, accessor(view, offsetof(lv_gltf_vertex, normal), FLOAT, "VEC3", count));
    if (has_uvs)
        a.uv = add(g, &g->accessors, accessor(view, offsetof(lv_gltf_vertex, uv), FLOAT, "VEC2", count));
    if (lv_gltf_has_colours(mesh)) {
        json_t *colours =
            accessor(add_view(g, count * sizeof(lv_gltf_colour), 0, ARRAY_BUFFER), 0, UNSIGNED_SHORT, "VEC4", count);
        set(g, colours, "normalized", json_true());
        a.colour = add(g, &g->accessors, colours);
    }
    return a;
}

static json_t *primitive_of(lv_gltf *g, const lv_export_submesh *submesh, size_t index_size, attributes a,
                            bool has_uvs) {
    const json_int_t view = add_view(g, submesh->indices.count * index_size, 0, ELEMENT_ARRAY_BUFFER);
    const int component = index_size == sizeof(uint16_t) ? UNSIGNED_SHORT : UNSIGNED_INT;
    const json_int_t indices = add(g, &g->accessors, accessor(view, 0, component, "SCALAR", submesh->indices.count));
    json_t *used = json_pack("{sI sI}", "POSITION", a.position, "NORMAL", a.normal);
    if (has_uvs)
        set(g, used, "TEXCOORD_0", json_integer(a.uv));
    if (submesh->is_painted)
        set(g, used, "COLOR_0", json_integer(a.colour));
    return json_pack("{so sI sI}", "attributes", used, "indices", indices, "material", (json_int_t)submesh->material);
}

static void add_node(lv_gltf *g, const lv_export_node *p, const char *name, json_int_t mesh) {
    const lv_quat q = p->transform.rotation;
    const lv_vec3 axis = lv_y_up((lv_vec3){q.x, q.y, q.z});
    json_t *node = json_pack("{so sI}", "name", string_of(p->name ? p->name : name), "mesh", mesh);
    if (lv_vec3_largest(p->transform.origin) > 0)
        set(g, node, "translation", triple(lv_y_up(p->transform.origin)));
    if (lv_vec3_largest(axis) > 0)
        set(g, node, "rotation", json_pack("[ffff]", axis.x, axis.y, axis.z, q.w));
    if (p->scale != 1)
        set(g, node, "scale", triple((lv_vec3){p->scale, p->scale, p->scale}));
    add(g, &g->nodes[p->group], node);
}

static bool is_textured(const lv_export_submesh *submesh, const lv_export_materials *materials) {
    const lv_export_material *f = &materials->all.items[submesh->material];
    return f->image != LV_NO_IMAGE || f->emissive_image != LV_NO_IMAGE;
}

void lv_gltf_add_batch(lv_gltf *g, const lv_mesh_batch *batch, const lv_export_materials *materials) {
    const lv_export_submesh *parts = batch->mesh->submeshes.items, *end = parts + batch->mesh->submeshes.count;
    bool has_uvs = false;
    for (const lv_export_submesh *submesh = parts; submesh < end; submesh++)
        has_uvs |= is_textured(submesh, materials);
    const attributes a = add_vertices(g, batch->mesh, has_uvs);
    json_t *primitives = json_array();
    for (const lv_export_submesh *submesh = parts; submesh < end; submesh++)
        g->out_of_memory |= json_array_append_new(primitives, primitive_of(g, submesh, lv_gltf_index_size(batch->mesh),
                                                                           a, is_textured(submesh, materials))) != 0;
    const json_int_t mesh =
        add(g, &g->meshes, json_pack("{so so}", "name", string_of(batch->name), "primitives", primitives));
    for (size_t i = 0; i < batch->count; i++)
        add_node(g, &batch->nodes[i], batch->name, mesh);
}

void lv_gltf_add_image(lv_gltf *g, lv_export_image image, size_t size) {
    add(g, &g->images,
        json_pack("{sI ss}", "bufferView", add_view(g, size, 0, 0), "mimeType",
                  lv_export_image_is_jpeg(image) ? "image/jpeg" : "image/png"));
}

static json_t *use_texture(lv_gltf *g, size_t image, lv_texture_sampler s) {
    static const int wraps[] = {
        [LV_WRAP_REPEAT] = REPEAT, [LV_WRAP_CLAMP] = CLAMP_TO_EDGE, [LV_WRAP_MIRROR] = MIRRORED_REPEAT};
    size_t *number = &g->sampler_numbers[s.u][s.v][s.nearest];
    if (!*number)
        *number = 1 + (size_t)add(g, &g->samplers,
                                  json_pack("{si si si si}", "magFilter", s.nearest ? NEAREST : LINEAR, "minFilter",
                                            LINEAR_MIPMAP_LINEAR, "wrapS", wraps[s.u], "wrapT", wraps[s.v]));
    json_t *texture = json_pack("{sI sI}", "source", (json_int_t)image, "sampler", (json_int_t)*number - 1);
    return json_pack("{sI}", "index", add(g, &g->textures, texture));
}

static lv_vec3 linear_colour(lv_rgba colour) {
    return (lv_vec3){linear(colour.r), linear(colour.g), linear(colour.b)};
}

void lv_gltf_add_material(lv_gltf *g, const lv_export_material *f) {
    const lv_vec3 colour = linear_colour(f->colour);
    json_t *surface = json_pack("{s[ffff] si sf}", "baseColorFactor", colour.x, colour.y, colour.z, f->colour.a / 255.0,
                                "metallicFactor", 0, "roughnessFactor", f->is_glossy ? GLOSSY_ROUGHNESS : 1);
    json_t *material = json_pack("{so sO sb}", "name", json_sprintf("%s-%u", f->name, (unsigned)g->materials.count),
                                 "pbrMetallicRoughness", surface, "doubleSided", f->is_two_sided);
    if (f->image != LV_NO_IMAGE)
        set(g, surface, "baseColorTexture", use_texture(g, f->image, f->sampler));
    if (f->emissive_image != LV_NO_IMAGE)
        set(g, material, "emissiveTexture", use_texture(g, f->emissive_image, f->sampler));
    if (f->glow > 0)
        set(g, material, "emissiveFactor", triple(lv_vec3_scale(linear_colour(f->emissive), f->glow)));
    if (f->is_blended || f->cutoff > 0)
        set(g, material, "alphaMode", json_string(f->is_blended ? "BLEND" : "MASK"));
    if (f->cutoff > 0)
        set(g, material, "alphaCutoff", json_real(f->cutoff));
    json_decref(surface);
    add(g, &g->materials, material);
}

static void put(lv_gltf *g, lv_bytes *out, const char *text) {
    g->out_of_memory |= append(text, strlen(text), out) != 0;
}

// The items of them all as one member, unless there are none: glTF allows no empty array.
static void put_lists(lv_gltf *g, lv_bytes *out, const char *key, const lv_gltf_list *lists, size_t count) {
    char opening[32];
    snprintf(opening, sizeof opening, ",\"%s\":[", key);
    const size_t before = out->count;
    for (const lv_gltf_list *list = lists; list < lists + count; list++) {
        if (list->text.count) {
            put(g, out, out->count > before ? "," : opening);
            g->out_of_memory |= append(list->text.items, list->text.count, out) != 0;
        }
    }
    put(g, out, out->count > before ? "]" : "");
}

static json_t *numbers_from(lv_gltf *g, size_t first, size_t count) {
    json_t *numbers = json_array();
    for (size_t i = first; i < first + count; i++)
        g->out_of_memory |= json_array_append_new(numbers, json_integer((json_int_t)i)) != 0;
    return numbers;
}

bool lv_gltf_text(lv_gltf *g, lv_bytes *out) {
    lv_gltf_list nodes[LV_GROUPS + 1] = {0}, *roots = &nodes[LV_GROUPS], scenes = {0}, buffers = {0};
    size_t count = 0;
    for (lv_export_group group = 0; group < LV_GROUPS; count += g->nodes[group++].count) {
        nodes[group] = g->nodes[group];
        if (nodes[group].count)
            add(g, roots,
                json_pack("{ss so}", "name", lv_export_group_name(group), "children",
                          numbers_from(g, count, nodes[group].count)));
    }
    add(g, &scenes, json_pack("{so}", "nodes", numbers_from(g, count, roots->count)));
    add(g, &buffers, json_pack("{sI}", "byteLength", (json_int_t)g->binary_size));

    put(g, out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"landview\"},\"scene\":0");
    put_lists(g, out, "scenes", &scenes, 1);
    put_lists(g, out, "nodes", nodes, LV_COUNT(nodes));
    put_lists(g, out, "meshes", &g->meshes, 1);
    put_lists(g, out, "materials", &g->materials, 1);
    put_lists(g, out, "textures", &g->textures, 1);
    put_lists(g, out, "samplers", &g->samplers, 1);
    put_lists(g, out, "images", &g->images, 1);
    put_lists(g, out, "accessors", &g->accessors, 1);
    put_lists(g, out, "bufferViews", &g->views, 1);
    put_lists(g, out, "buffers", &buffers, 1);
    put(g, out, "}");
    free(roots->text.items);
    free(scenes.text.items);
    free(buffers.text.items);
    return !g->out_of_memory;
}

void lv_gltf_free(lv_gltf *g) {
    const lv_gltf_list *lists[] = {&g->views,    &g->accessors, &g->meshes, &g->materials,
                                   &g->textures, &g->samplers,  &g->images};
    for (size_t i = 0; i < LV_COUNT(lists); i++)
        free(lists[i]->text.items);
    for (lv_export_group group = 0; group < LV_GROUPS; group++)
        free(g->nodes[group].text.items);
    *g = (lv_gltf){0};
}
