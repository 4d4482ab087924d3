#include "formats/importer/gltf/primitive.h"

#include <stdlib.h>

#include "formats/importer/gltf/draco.h"

enum { TRIANGLES = 4, STRIP, FAN };
enum { POSITION, NORMAL, UV, COLOUR, ATTRIBUTE_COUNT };
enum { MAX_JOINT_SETS = 8 }; // of four joints each

typedef struct primitive {
    lv_gltf_document *document;
    const json_t *json, *draco_json; // the primitive, and its Draco extension or NULL
    const lv_gltf_pose *pose;
    lv_draco_mesh *draco;
    lv_gltf_values attributes[ATTRIBUTE_COUNT], joints[MAX_JOINT_SETS], weights[MAX_JOINT_SETS], indices;
} primitive;

static bool read_draco_attribute(const primitive *p, const char *name, const json_t *index, lv_gltf_values *values,
                                 lv_error *err) {
    const json_t *accessor = lv_gltf_item(p->document, "accessors", index, err);
    if (!accessor || !lv_gltf_values_alloc(accessor, lv_draco_vertex_count(p->draco), values, err))
        return false;
    if (!lv_draco_attribute(p->draco, lv_gltf_size(json_object_get(p->draco_json, "attributes"), name), values->width,
                            values->items))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its Draco data has no %s", name);
    lv_gltf_normalise(accessor, values);
    return true;
}

static bool apply_morph_targets(const primitive *p, const char *name, lv_gltf_values *values, lv_error *err) {
    const json_t *targets = json_object_get(p->json, "targets");
    bool ok = true;
    for (size_t t = 0; ok && t < json_array_size(targets); t++) {
        const json_t *index = json_object_get(json_array_get(targets, t), name);
        const double weight = json_number_value(json_array_get(p->pose->weights, t));
        lv_gltf_values deltas = {0};
        ok = !index || weight == 0 || lv_gltf_read_accessor(p->document, index, &deltas, err);
        for (size_t i = 0; ok && deltas.count && i < values->count * values->width; i++)
            values->items[i] += weight * lv_gltf_value(&deltas, i / values->width, i % values->width, 0);
        free(deltas.items);
    }
    return ok;
}

// `set` is the n of TEXCOORD_n and the like, or SIZE_MAX for an attribute without one. If the primitive lacks the
// attribute, `values` stays empty.
static bool read_attribute(const primitive *p, const char *semantic, size_t set, lv_gltf_values *values,
                           lv_error *err) {
    char name[48];
    if (set == SIZE_MAX)
        snprintf(name, sizeof name, "%s", semantic);
    else
        snprintf(name, sizeof name, "%s_%zu", semantic, set);
    const json_t *index = json_object_get(json_object_get(p->json, "attributes"), name);
    const bool is_compressed = json_object_get(json_object_get(p->draco_json, "attributes"), name);
    return !index || ((is_compressed ? read_draco_attribute(p, name, index, values, err)
                                     : lv_gltf_read_accessor(p->document, index, values, err)) &&
                      apply_morph_targets(p, name, values, err));
}

static bool read_indices(primitive *p, lv_error *err) {
    const json_t *index = json_object_get(p->json, "indices");
    if (!p->draco_json)
        return !index || lv_gltf_read_accessor(p->document, index, &p->indices, err);
    lv_gltf_bytes bytes;
    if (!lv_gltf_buffer_view(p->document, json_object_get(p->draco_json, "bufferView"), &bytes, err))
        return false;
    p->draco = lv_draco_decode(bytes.start, bytes.size);
    if (!p->draco)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its Draco data is damaged");
    const size_t count = lv_draco_index_count(p->draco);
    p->indices = (lv_gltf_values){malloc((count + 1) * sizeof(double)), count, 1};
    if (p->indices.items)
        lv_draco_indices(p->draco, p->indices.items);
    return p->indices.items || lv_out_of_memory(err);
}

static bool read_all(primitive *p, const lv_gltf_material *material, lv_error *err) {
    bool ok = read_indices(p, err) && read_attribute(p, "POSITION", SIZE_MAX, &p->attributes[POSITION], err) &&
              read_attribute(p, "NORMAL", SIZE_MAX, &p->attributes[NORMAL], err) &&
              read_attribute(p, "TEXCOORD", material->uv_set, &p->attributes[UV], err) &&
              read_attribute(p, "COLOR", 0, &p->attributes[COLOUR], err);
    for (size_t set = 0; ok && p->pose->joints.count && set < MAX_JOINT_SETS; set++)
        ok = read_attribute(p, "JOINTS", set, &p->joints[set], err) &&
             read_attribute(p, "WEIGHTS", set, &p->weights[set], err);
    return ok;
}

// Linear blend skinning: the weighted mean of a vertex's joint matrices, or `otherwise` if it has none.
static lv_affine skin_transform(const primitive *p, size_t vertex, const lv_affine *otherwise) {
    lv_affine sum = {0};
    double total = 0;
    for (size_t i = 0; i < (size_t)4 * MAX_JOINT_SETS && p->weights[i / 4].count; i++) {
        const double weight = lv_gltf_value(&p->weights[i / 4], vertex, i % 4, 0),
                     joint = lv_gltf_value(&p->joints[i / 4], vertex, i % 4, 0);
        if (!(weight > 0 && joint >= 0 && joint < (double)p->pose->joints.count))
            continue;
        const lv_affine *t = &p->pose->joints.items[(size_t)joint];
        total += weight;
        for (int axis = 0; axis < 3; axis++)
            sum.axes[axis] = lv_vec3_lerp(sum.axes[axis], t->axes[axis], weight / total);
        sum.origin = lv_vec3_lerp(sum.origin, t->origin, weight / total);
    }
    return total > 0 ? sum : *otherwise;
}

static lv_rgba colour_at(const primitive *p, const lv_gltf_material *material, size_t vertex) {
    const lv_gltf_values *colours = &p->attributes[COLOUR];
    const lv_vec3 vertex_colour = lv_gltf_vec3(colours, vertex, 1);
    return (lv_rgba){
        lv_linear_to_srgb(vertex_colour.x * material->colour[0]),
        lv_linear_to_srgb(vertex_colour.y * material->colour[1]),
        lv_linear_to_srgb(vertex_colour.z * material->colour[2]),
        lv_image_byte(material->colour[3] * (material->ignores_alpha ? 1 : lv_gltf_value(colours, vertex, 3, 1)))};
}

static bool add_vertices(const primitive *p, const lv_gltf_material *material, const lv_affine *instance,
                         lv_sender *sender, lv_error *err) {
    lv_import_vertex v = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < p->attributes[POSITION].count; i++) {
        const lv_affine t = skin_transform(p, i, instance), normals = lv_affine_for_normals(&t);
        const lv_vec3 uv = lv_gltf_vec3(&p->attributes[UV], i, 0);
        const double(*m)[3] = material->uv_matrix;
        v = (lv_import_vertex){
            .position = lv_affine_point(&t, lv_gltf_vec3(&p->attributes[POSITION], i, 0)),
            .normal = lv_affine_vector(&normals, lv_gltf_vec3(&p->attributes[NORMAL], i, 0)),
            .uv = {m[0][0] * uv.x + m[0][1] * uv.y + m[0][2], m[1][0] * uv.x + m[1][1] * uv.y + m[1][2]},
            .colour = i && !p->attributes[COLOUR].count ? v.colour : colour_at(p, material, i)};
        ok = lv_sender_add_vertex(sender, &v, err);
    }
    return ok;
}

static bool add_faces(const primitive *p, size_t mode, lv_sender *sender, lv_error *err) {
    const size_t count = p->indices.items ? p->indices.count : p->attributes[POSITION].count;
    bool ok = true;
    for (size_t first = 0; ok && first + 2 < count; first += mode == TRIANGLES ? 3 : 1) {
        const size_t is_flipped = mode == STRIP && first % 2,
                     positions[3] = {mode == FAN ? 0 : first, first + 1 + is_flipped, first + 2 - is_flipped};
        uint32_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                (uint32_t)lv_clamp(lv_gltf_value(&p->indices, positions[i], 0, (double)positions[i]), 0, UINT32_MAX);
        ok = lv_sender_add_face(sender, corners, 3, err);
    }
    return ok;
}

static void free_primitive(primitive *p) {
    lv_draco_free(p->draco);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        free(p->attributes[i].items);
    for (int i = 0; i < MAX_JOINT_SETS; i++) {
        free(p->joints[i].items);
        free(p->weights[i].items);
    }
    free(p->indices.items);
}

static bool send_instances(lv_gltf_materials *materials, const json_t *json, size_t mode,
                           const lv_gltf_material *material, const lv_gltf_pose *pose, lv_error *err) {
    primitive p = {.document = materials->document,
                   .json = json,
                   .draco_json = lv_gltf_extension(json, "KHR_draco_mesh_compression"),
                   .pose = pose};
    bool ok = read_all(&p, material, err);
    for (size_t i = 0; ok && i < pose->instances.count; i++) {
        const lv_affine first = skin_transform(&p, 0, &pose->instances.items[i]);
        ok = add_vertices(&p, material, &pose->instances.items[i], materials->sender, err) &&
             add_faces(&p, p.draco ? TRIANGLES : mode, materials->sender, err) &&
             lv_sender_end_mesh(materials->sender, material->index, lv_affine_mirrors(&first), err);
    }
    free_primitive(&p);
    return ok;
}

bool lv_gltf_send_primitive(lv_gltf_materials *materials, const json_t *json, const lv_gltf_pose *pose, lv_error *err) {
    const size_t mode = json_object_get(json, "mode") ? lv_gltf_size(json, "mode") : TRIANGLES;
    if (mode < TRIANGLES || mode > FAN || !json_object_get(json_object_get(json, "attributes"), "POSITION"))
        return true;
    const lv_gltf_material *material = lv_gltf_material_of(materials, json_object_get(json, "material"), err);
    return material && send_instances(materials, json, mode, material, pose, err) &&
           (!material->emissive_pass || send_instances(materials, json, mode, material->emissive_pass, pose, err));
}
