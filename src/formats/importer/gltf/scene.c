#include "formats/importer/gltf/scene.h"

#include <stdlib.h>
#include <string.h>

#include "formats/importer/gltf/primitive.h"

static const char *const SUPPORTED_EXTENSIONS[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
};

typedef struct reader {
    lv_gltf_materials materials;
    const lv_affine *to_z_up;
    lv_hashmap parents; // by the address of each node's JSON
} reader;

static void warn_about_extensions(const lv_gltf_document *document, const lv_sender *sender) {
    const json_t *required = json_object_get(document->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool is_known = !name;
        for (size_t k = 0; !is_known && k < LV_COUNT(SUPPORTED_EXTENSIONS); k++)
            is_known = strcmp(name, SUPPORTED_EXTENSIONS[k]) == 0;
        if (!is_known)
            lv_sender_warn(sender, "requires the extension %.100s, which is not supported, so it may look wrong", name);
    }
}

// glTF matrices are column-major.
static lv_affine affine_from_matrix(const double m[16]) {
    return (lv_affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

// glTF puts a quaternion's w last.
static lv_affine affine_from_trs(lv_vec3 translation, lv_vec3 axis, double w, lv_vec3 scale) {
    const lv_quat q = lv_quat_normalise((lv_quat){w, axis.x, axis.y, axis.z});
    return (lv_affine){{lv_quat_rotate(q, (lv_vec3){scale.x, 0, 0}), lv_quat_rotate(q, (lv_vec3){0, scale.y, 0}),
                        lv_quat_rotate(q, (lv_vec3){0, 0, scale.z})},
                       translation};
}

static lv_affine local_transform(const json_t *node) {
    double m[16] = {[0] = 1, [5] = 1, [10] = 1}, t[3] = {0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    lv_gltf_numbers(node, "matrix", m, 16);
    lv_gltf_numbers(node, "translation", t, 3);
    lv_gltf_numbers(node, "rotation", r, 4);
    lv_gltf_numbers(node, "scale", s, 3);
    return json_object_get(node, "matrix") ? affine_from_matrix(m)
                                           : affine_from_trs((lv_vec3){t[0], t[1], t[2]}, (lv_vec3){r[0], r[1], r[2]},
                                                             r[3], (lv_vec3){s[0], s[1], s[2]});
}

static bool find_parents(reader *r, lv_error *err) {
    const json_t *nodes = json_object_get(r->materials.document->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            const json_t *child = lv_gltf_item(r->materials.document, "nodes", json_array_get(children, k), err);
            if (!child ||
                !(lv_hashmap_put(&r->parents, (uintptr_t)child, json_array_get(nodes, i)) || lv_out_of_memory(err)))
                return false;
        }
    }
    return true;
}

static bool check_depth(int depth, lv_error *err) {
    return depth <= LV_IMPORT_MAX_DEPTH ||
           LV_FAIL(err, LV_ERROR_LIMIT, "its nodes are nested more than %d deep, or form a cycle", LV_IMPORT_MAX_DEPTH);
}

static bool read_joints(const reader *r, const json_t *index, lv_affines *joints, lv_error *err) {
    lv_gltf_document *document = r->materials.document;
    const json_t *skin = lv_gltf_item(document, "skins", index, err), *nodes = json_object_get(skin, "joints");
    const json_t *accessor = json_object_get(skin, "inverseBindMatrices");
    lv_gltf_values inverse_binds = {0};
    bool ok = skin && (!accessor || lv_gltf_read_accessor(document, accessor, &inverse_binds, err));
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        lv_affine t = inverse_binds.width == 16 && i < inverse_binds.count
                          ? affine_from_matrix(&inverse_binds.items[16 * i])
                          : LV_AFFINE_IDENTITY;
        const json_t *node = lv_gltf_item(document, "nodes", json_array_get(nodes, i), err);
        ok = node != NULL;
        for (int depth = 0; ok && node; node = lv_hashmap_get(&r->parents, (uintptr_t)node)) {
            const lv_affine local = local_transform(node);
            t = lv_affine_multiply(&local, t);
            ok = check_depth(depth++, err);
        }
        ok = ok && (LV_PUSH(joints, lv_affine_multiply(r->to_z_up, t)) || lv_out_of_memory(err));
    }
    free(inverse_binds.items);
    return ok;
}

static bool read_instances(const reader *r, const json_t *node, const lv_affine *t, lv_affines *instances,
                           lv_error *err) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes = json_object_get(lv_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    lv_gltf_values trs[LV_COUNT(names)] = {0};
    size_t count = 1;
    bool ok = true;
    for (size_t i = 0; ok && i < LV_COUNT(names); i++) {
        const json_t *index = json_object_get(attributes, names[i]);
        ok = !index || lv_gltf_read_accessor(r->materials.document, index, &trs[i], err);
        count = index ? trs[i].count : count;
    }
    for (size_t i = 0; ok && i < count; i++) {
        const lv_affine local = affine_from_trs(lv_gltf_vec3(&trs[0], i, 0), lv_gltf_vec3(&trs[1], i, 0),
                                                lv_gltf_value(&trs[1], i, 3, 1), lv_gltf_vec3(&trs[2], i, 1));
        ok = LV_PUSH(instances, lv_affine_multiply(t, local)) || lv_out_of_memory(err);
    }
    for (size_t i = 0; i < LV_COUNT(names); i++)
        free(trs[i].items);
    return ok;
}

static bool send_mesh(reader *r, const json_t *node, const lv_affine *t, lv_error *err) {
    const json_t *index = json_object_get(node, "mesh"), *skin = json_object_get(node, "skin");
    const json_t *mesh = lv_gltf_item(r->materials.document, "meshes", index, err),
                 *primitives = json_object_get(mesh, "primitives");
    lv_gltf_pose pose = {.weights = json_object_get(json_object_get(node, "weights") ? node : mesh, "weights")};
    bool ok =
        mesh && (!skin || read_joints(r, skin, &pose.joints, err)) && read_instances(r, node, t, &pose.instances, err);
    for (size_t i = 0; ok && i < json_array_size(primitives); i++) {
        ok = lv_gltf_send_primitive(&r->materials, json_array_get(primitives, i), &pose, err);
        if (!ok)
            lv_error_prefix(err, "meshes[%g].primitives[%zu]", json_number_value(index), i);
    }
    free(pose.joints.items);
    free(pose.instances.items);
    return ok;
}

static bool send_node(reader *r, const json_t *node, const lv_affine *parent, int depth, lv_error *err) {
    if (json_is_false(json_object_get(lv_gltf_extension(node, "KHR_node_visibility"), "visible")))
        return true;
    const lv_affine t = lv_affine_multiply(parent, local_transform(node));
    const json_t *children = json_object_get(node, "children");
    bool ok = node && check_depth(depth, err) && (!json_object_get(node, "mesh") || send_mesh(r, node, &t, err));
    for (size_t i = 0; ok && i < json_array_size(children); i++)
        ok = send_node(r, lv_gltf_item(r->materials.document, "nodes", json_array_get(children, i), err), &t, depth + 1,
                       err);
    return ok;
}

// Without a default scene the first scene is used, and without any scene, every root node.
static bool send_scene(reader *r, lv_error *err) {
    const lv_gltf_document *document = r->materials.document;
    const json_t *chosen = json_object_get(document->root, "scene"),
                 *scenes = json_object_get(document->root, "scenes");
    const json_t *scene = chosen && scenes ? lv_gltf_item(document, "scenes", chosen, err) : json_array_get(scenes, 0);
    const json_t *nodes = json_object_get(scene ? scene : document->root, "nodes");
    bool ok = scene || !chosen || !scenes;
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        const json_t *item = json_array_get(nodes, i);
        if (scene || !lv_hashmap_get(&r->parents, (uintptr_t)item))
            ok = send_node(r, scene ? lv_gltf_item(document, "nodes", item, err) : item, r->to_z_up, 0, err);
    }
    return ok;
}

bool lv_gltf_send(lv_gltf_document *document, const lv_affine *to_z_up, lv_sender *sender, lv_error *err) {
    reader r = {.materials = lv_gltf_materials_make(document, sender), .to_z_up = to_z_up};
    warn_about_extensions(document, sender);
    const bool ok = find_parents(&r, err) && send_scene(&r, err);
    lv_hashmap_free(&r.parents, NULL);
    lv_gltf_materials_free(&r.materials);
    return ok;
}
