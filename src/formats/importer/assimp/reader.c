#include "formats/importer/assimp/reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "formats/importer/assimp/io.h"
#include "formats/importer/assimp/material.h"

#define IMPRECISE_DISTANCE 32768.0 // metres from zero, beyond which floats are more than 2 mm apart

typedef struct reader {
    const struct aiScene *scene;
    const lv_assimp_io *io;
    lv_sender *sender;
    LV_ARRAY(lv_assimp_material) materials;
} reader;

static lv_affine transform_of(const struct aiMatrix4x4 *m) {
    return (lv_affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}, {m->a4, m->b4, m->c4}};
}

static lv_vec3 vec3_of(struct aiVector3D v) {
    return (lv_vec3){v.x, v.y, v.z};
}

static bool send_mesh(const reader *r, const struct aiMesh *mesh, const lv_affine *transform, lv_error *err) {
    bool ok = mesh->mMaterialIndex < r->materials.count ||
              LV_FAIL(err, LV_ERROR_CORRUPT, "refers to a material that does not exist");
    const lv_affine normals = lv_affine_for_normals(transform);
    for (unsigned i = 0; ok && i < mesh->mNumVertices; i++) {
        const lv_assimp_material *imported = &r->materials.items[mesh->mMaterialIndex];
        const lv_import_vertex vertex = {
            .position = lv_affine_point(transform, vec3_of(mesh->mVertices[i])),
            .normal = mesh->mNormals ? lv_affine_vector(&normals, vec3_of(mesh->mNormals[i])) : (lv_vec3){0},
            .uv = lv_assimp_material_uv(imported, mesh, i),
            .colour = lv_assimp_material_colour(imported, mesh, i)};
        ok = lv_sender_add_vertex(r->sender, &vertex, err);
    }
    for (unsigned i = 0; ok && i < mesh->mNumFaces; i++)
        ok = lv_sender_add_face(r->sender, mesh->mFaces[i].mIndices, mesh->mFaces[i].mNumIndices, err);
    if (!ok)
        lv_error_prefix(err, "mesh '%.60s'", mesh->mName.data);
    return ok && lv_sender_end_mesh(r->sender, mesh->mMaterialIndex, lv_affine_mirrors(transform), err);
}

static bool send_node(const reader *r, const struct aiNode *node, lv_affine transform, int depth, lv_error *err) {
    if (depth > LV_IMPORT_MAX_DEPTH)
        return LV_FAIL(err, LV_ERROR_LIMIT, "its nodes are nested more than %d deep", LV_IMPORT_MAX_DEPTH);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < r->scene->mNumMeshes &&
            !send_mesh(r, r->scene->mMeshes[node->mMeshes[i]], &transform, err))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!send_node(r, node->mChildren[i],
                       lv_affine_multiply(&transform, transform_of(&node->mChildren[i]->mTransformation)), depth + 1,
                       err))
            return false;
    return true;
}

static const struct aiMetadataEntry *find_metadata(const struct aiScene *scene, const char *key) {
    for (unsigned i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++)
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0)
            return &scene->mMetaData->mValues[i];
    return NULL;
}

static double metadata_number(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadataEntry *entry = find_metadata(scene, key);
    if (entry && entry->mType == AI_INT32)
        return *(const int32_t *)entry->mData;
    if (entry && entry->mType == AI_FLOAT)
        return *(const float *)entry->mData;
    return entry && entry->mType == AI_DOUBLE ? *(const double *)entry->mData : otherwise;
}

static lv_model_format format_of(const struct aiScene *scene) {
    const struct aiMetadataEntry *entry = find_metadata(scene, "SourceAsset_Format");
    const char *name = entry && entry->mType == AI_AISTRING ? ((const struct aiString *)entry->mData)->data : "";
    return strstr(name, "Wavefront") ? LV_FORMAT_OBJ : strstr(name, "FBX") ? LV_FORMAT_FBX : LV_FORMAT_OTHER;
}

// An FBX file gives its unit in centimetres, and says which of its axes are right, up and front. Only some releases of
// assimp put that into the root node, so this replaces the root's transform.
static lv_affine fbx_root(const struct aiScene *scene, bool keep_axes) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres = metadata_number(scene, "UnitScaleFactor", 1) / 100;
    lv_affine transform = {0};
    for (int i = 0; i < 3; i++) {
        const int from = keep_axes ? i : (int)lv_clamp(metadata_number(scene, keys[i][0], i), 0, 2);
        const double size = !keep_axes && metadata_number(scene, keys[i][1], 1) < 0 ? -metres : metres;
        transform.axes[from] = (lv_vec3){i == 0 ? size : 0, i == 1 ? size : 0, i == 2 ? size : 0};
    }
    return transform;
}

static bool send_scene(reader *r, bool is_z_up, const lv_affine *to_z_up, lv_error *err) {
    const struct aiScene *scene = r->scene;
    const lv_model_format format = format_of(scene);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i];
        const size_t size = image->mHeight ? sizeof(struct aiTexel) * image->mWidth * image->mHeight : image->mWidth;
        lv_sender_add_image(r->sender, image->pcData, size, image->mHeight ? image->mWidth : 0);
    }
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        if (!LV_PUSH(&r->materials, lv_assimp_material_of(scene, scene->mMaterials[i], format, &r->io->maps)))
            return lv_out_of_memory(err);
        if (!lv_sender_add_material(r->sender, &r->materials.items[i].material, &(uint32_t){0}, err))
            return false;
    }
    if (!scene->mRootNode)
        return true;
    lv_affine root =
        format == LV_FORMAT_FBX ? fbx_root(scene, is_z_up) : transform_of(&scene->mRootNode->mTransformation);
    root.origin = lv_vec3_add(root.origin, r->io->origin);
    return send_node(r, scene->mRootNode, lv_affine_multiply(to_z_up, root), 0, err);
}

bool lv_assimp_send(const char *path, bool is_z_up, const lv_affine *to_z_up, lv_import_files *files, lv_sender *sender,
                    lv_error *err) {
    lv_assimp_io io = lv_assimp_io_make(path, files);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, is_z_up);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    reader r = {.scene = aiImportFileExWithProperties(path, 0, &io.callbacks, settings), .io = &io, .sender = sender};
    *err = io.fault;
    if (!r.scene && !err->code)
        lv_error_set(err, LV_ERROR_CORRUPT, "cannot be read as a model: %.500s", aiGetErrorString());
    const bool ok = r.scene && !err->code && send_scene(&r, is_z_up, to_z_up, err);
    const double distance = lv_vec3_max_component(sender->origin);
    if (ok && distance > IMPRECISE_DISTANCE && lv_vec3_max_component(io.origin) == 0)
        lv_sender_warn(
            sender,
            "lies %.0f km from its origin, and so is exact only to %.2g m; glTF, OBJ, and PLY with doubles keep more",
            distance / 1000, distance * FLT_EPSILON / 2);
    free(r.materials.items);
    aiReleaseImport(r.scene);
    aiReleasePropertyStore(settings);
    lv_assimp_io_free(&io);
    return ok;
}
