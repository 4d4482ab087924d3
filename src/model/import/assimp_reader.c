#include "model/import/assimp_reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "model/import/assimp_files.h"
#include "model/import/assimp_looks.h"

#define FURTHEST_VERTEX 1e8 // metres from the model's origin

// A point goes to origin + x * axes[0] + y * axes[1] + z * axes[2].
typedef struct transform {
    lv_vec3 axes[3], origin;
} transform;

typedef struct sender {
    const struct aiScene *scene;
    FILE *out;
    LV_ARRAY(lv_look) looks;
    LV_ARRAY(lv_vertex) vertices; // of one mesh
    LV_ARRAY(uint32_t) indices;
    size_t vertices_sent, indices_sent;
} sender;

static lv_vec3 turn(const transform *t, lv_vec3 v) {
    return lv_vec3_along(lv_vec3_along(lv_vec3_scale(t->axes[0], v.x), t->axes[1], v.y), t->axes[2], v.z);
}

static transform then(const transform *outer, transform inner) {
    return (transform){{turn(outer, inner.axes[0]), turn(outer, inner.axes[1]), turn(outer, inner.axes[2])},
                       lv_vec3_add(outer->origin, turn(outer, inner.origin))};
}

static transform transform_of(const struct aiMatrix4x4 *m) {
    return (transform){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}, {m->a4, m->b4, m->c4}};
}

static lv_vec3 vec3_of(struct aiVector3D v) {
    return (lv_vec3){v.x, v.y, v.z};
}

static bool is_mirror(const transform *t) {
    return lv_vec3_dot(lv_vec3_cross(t->axes[0], t->axes[1]), t->axes[2]) < 0;
}

// The inverse transpose, but for its size.
static transform for_normals(const transform *t) {
    transform normals = {0};
    for (int i = 0; i < 3; i++)
        normals.axes[i] =
            lv_vec3_scale(lv_vec3_cross(t->axes[(i + 1) % 3], t->axes[(i + 2) % 3]), is_mirror(t) ? -1 : 1);
    return normals;
}

// A vertex with no usable normal gets zero.
static bool add_vertices(sender *s, const struct aiMesh *mesh, const transform *t, lv_error *err) {
    const transform normals = for_normals(t);
    if (!LV_RESERVE(&s->vertices, mesh->mNumVertices))
        return lv_out_of_memory(err);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const lv_vec3 position = lv_vec3_add(t->origin, turn(t, vec3_of(mesh->mVertices[i])));
        const lv_vec3 normal = mesh->mNormals ? lv_vec3_unit(turn(&normals, vec3_of(mesh->mNormals[i]))) : (lv_vec3){0};
        if (!(lv_vec3_length(position) <= FURTHEST_VERTEX))
            return LV_FAIL(err, LV_ERROR_CORRUPT, "mesh '%.60s', vertex %u: is not a point within %g m",
                           mesh->mName.data, i, FURTHEST_VERTEX);
        s->vertices.items[s->vertices.count++] =
            lv_vertex_make(position, lv_vec3_length(normal) > 0.5 ? normal : (lv_vec3){0}, (lv_vec2){0}, (lv_rgba){0});
    }
    lv_look_apply(&s->looks.items[mesh->mMaterialIndex], mesh, s->vertices.items);
    return true;
}

// A corner with no normal takes its triangle's, so that the face is flat. It can do so in place only the first time.
static bool add_triangle(sender *s, const uint32_t corners[3], bool *was_bare) {
    const lv_vec3 n = lv_vec3_unit(lv_face_normal(s->vertices.items, corners));
    for (int i = 0; i < 3; i++) {
        uint32_t index = corners[i];
        const lv_vertex vertex = s->vertices.items[index];
        const bool is_bare = vertex.normal[0] == 0 && vertex.normal[1] == 0 && vertex.normal[2] == 0;
        if (was_bare[index]) {
            index = (uint32_t)s->vertices.count;
            if (!LV_PUSH(&s->vertices, vertex))
                return false;
        }
        was_bare[corners[i]] |= is_bare;
        if (was_bare[corners[i]])
            memcpy(s->vertices.items[index].normal, (float[]){(float)n.x, (float)n.y, (float)n.z},
                   sizeof vertex.normal);
        if (!LV_PUSH(&s->indices, index))
            return false;
    }
    return true;
}

// Points and lines are left out.
static bool add_triangles(sender *s, const struct aiMesh *mesh, bool is_mirrored, lv_error *err) {
    bool *was_bare = calloc(mesh->mNumVertices + 1, sizeof *was_bare);
    bool ok = was_bare || lv_out_of_memory(err);
    for (unsigned i = 0; ok && i < mesh->mNumFaces; i++) {
        const unsigned *c = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        if (c[0] >= mesh->mNumVertices || c[1] >= mesh->mNumVertices || c[2] >= mesh->mNumVertices)
            ok = LV_FAIL(err, LV_ERROR_CORRUPT, "mesh '%.60s', face %u: has a corner that is not there",
                         mesh->mName.data, i);
        else
            ok = add_triangle(s, (uint32_t[]){c[0], c[1 + is_mirrored], c[2 - is_mirrored]}, was_bare) ||
                 lv_out_of_memory(err);
    }
    free(was_bare);
    return ok;
}

static bool send_mesh(sender *s, const struct aiMesh *mesh, const transform *t, lv_error *err) {
    s->vertices.count = s->indices.count = 0;
    if (mesh->mMaterialIndex >= s->looks.count)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "mesh '%.60s': has a material that is not there", mesh->mName.data);
    if (!add_vertices(s, mesh, t, err) || !add_triangles(s, mesh, is_mirror(t), err))
        return false;
    if (!s->indices.count)
        return true;
    s->vertices_sent += s->vertices.count;
    s->indices_sent += s->indices.count;
    if (s->vertices_sent > LV_IMPORT_MAX_VERTICES || s->indices_sent > LV_IMPORT_MAX_INDICES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d vertices or triangles",
                       LV_IMPORT_MAX_VERTICES);
    lv_message_send(s->out, LV_MESSAGE_VERTICES, 0, s->vertices.items, s->vertices.count * sizeof(lv_vertex));
    lv_message_send(s->out, LV_MESSAGE_INDICES, mesh->mMaterialIndex, s->indices.items,
                    s->indices.count * sizeof(uint32_t));
    return true;
}

static bool send_node(sender *s, const struct aiNode *node, transform t, int depth, lv_error *err) {
    if (depth > LV_IMPORT_MAX_DEPTH)
        return LV_FAIL(err, LV_ERROR_LIMIT, "its nodes are nested more than %d deep", LV_IMPORT_MAX_DEPTH);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < s->scene->mNumMeshes && !send_mesh(s, s->scene->mMeshes[node->mMeshes[i]], &t, err))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!send_node(s, node->mChildren[i], then(&t, transform_of(&node->mChildren[i]->mTransformation)), depth + 1,
                       err))
            return false;
    return true;
}

static const struct aiMetadataEntry *find_setting(const struct aiScene *scene, const char *key) {
    for (unsigned i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++)
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0)
            return &scene->mMetaData->mValues[i];
    return NULL;
}

static double number_setting(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadataEntry *entry = find_setting(scene, key);
    if (entry && entry->mType == AI_INT32)
        return *(const int32_t *)entry->mData;
    if (entry && entry->mType == AI_FLOAT)
        return *(const float *)entry->mData;
    return entry && entry->mType == AI_DOUBLE ? *(const double *)entry->mData : otherwise;
}

static lv_model_format format_of(const struct aiScene *scene) {
    const struct aiMetadataEntry *entry = find_setting(scene, "SourceAsset_Format");
    const char *name = entry && entry->mType == AI_AISTRING ? ((const struct aiString *)entry->mData)->data : "";
    return strstr(name, "glTF")        ? LV_FORMAT_GLTF
           : strstr(name, "Wavefront") ? LV_FORMAT_OBJ
           : strstr(name, "FBX")       ? LV_FORMAT_FBX
                                       : LV_FORMAT_OTHER;
}

// An FBX says how many centimetres its unit is, and which of its axes are right, up and front. Some releases of assimp
// put that into the root node and some do not, so this stands in for the root's own transform.
static transform fbx_root(const struct aiScene *scene, bool keep_axes) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres = number_setting(scene, "UnitScaleFactor", 1) / 100;
    transform t = {0};
    for (int i = 0; i < 3; i++) {
        const int from = keep_axes ? i : (int)lv_clamp(number_setting(scene, keys[i][0], i), 0, 2);
        const double size = !keep_axes && number_setting(scene, keys[i][1], 1) < 0 ? -metres : metres;
        t.axes[from] = (lv_vec3){i == 0 ? size : 0, i == 1 ? size : 0, i == 2 ? size : 0};
    }
    return t;
}

static bool send_scene(sender *s, bool is_z_up, lv_error *err) {
    const struct aiScene *scene = s->scene;
    const lv_model_format format = format_of(scene);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i];
        const size_t size = image->mHeight ? sizeof(struct aiTexel) * image->mWidth * image->mHeight : image->mWidth;
        lv_message_send(s->out, LV_MESSAGE_IMAGE, image->mHeight ? image->mWidth : 0, image->pcData, size);
    }
    if (scene->mNumMaterials > LV_IMPORT_MAX_MATERIALS)
        return LV_FAIL(err, LV_ERROR_LIMIT, "has more than the limit of %d materials", LV_IMPORT_MAX_MATERIALS);
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        if (!LV_PUSH(&s->looks, lv_look_of(scene, scene->mMaterials[i], format)))
            return lv_out_of_memory(err);
        lv_message_send(s->out, LV_MESSAGE_MATERIAL, 0, &s->looks.items[i].material, sizeof(lv_import_material));
    }
    const transform upright = {{{1, 0, 0}, {0, is_z_up, !is_z_up}, {0, -!is_z_up, is_z_up}}};
    const struct aiNode *root = scene->mRootNode;
    if (root && !send_node(s, root,
                           then(&upright, format == LV_FORMAT_FBX ? fbx_root(scene, is_z_up)
                                                                  : transform_of(&root->mTransformation)),
                           0, err))
        return false;
    return s->indices_sent || LV_FAIL(err, LV_ERROR_CORRUPT, "has no triangles");
}

void lv_assimp_read(const char *path, bool is_z_up, lv_allowance *allowance, FILE *out) {
    lv_assimp_files files = lv_assimp_files_make(path, allowance, out);
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, is_z_up);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    sender s = {aiImportFileExWithProperties(path, aiProcess_Triangulate, &files.io, settings), out};
    lv_error err = files.fault;
    if (!s.scene && !err.code)
        lv_error_set(&err, LV_ERROR_CORRUPT, "cannot be read as a model: %.500s", aiGetErrorString());
    if (s.scene && !err.code && send_scene(&s, is_z_up, &err))
        lv_message_send(out, LV_MESSAGE_END, 0, NULL, 0);
    else
        lv_message_send(out, LV_MESSAGE_FAILURE, err.code, err.message, strlen(err.message) + 1);
    fflush(out); // the answer stands, even if assimp stumbles over its own scene next
    free(s.looks.items);
    free(s.vertices.items);
    free(s.indices.items);
    aiReleaseImport(s.scene);
    aiReleasePropertyStore(settings);
    lv_assimp_files_free(&files);
}
