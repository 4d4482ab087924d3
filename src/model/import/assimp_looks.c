#include "model/import/assimp_looks.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_GREY 0.6F // what assimp gives a material that has no colour
#define USUAL_CUTOFF 0.5F

static float float_or(const struct aiMaterial *m, const char *key, unsigned type, unsigned index, float otherwise) {
    float value;
    return aiGetMaterialFloatArray(m, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : otherwise;
}

static int int_or(const struct aiMaterial *m, const char *key, unsigned type, unsigned index, int otherwise) {
    int value = 0; // a bool fills only its first byte
    return aiGetMaterialIntegerArray(m, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : otherwise;
}

static const char *short_name(const char *path) {
    const char *name = lv_path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

// An embedded image is named "*N", or by the file that it once was.
static bool find_image(const struct aiScene *scene, const struct aiMaterial *m, enum aiTextureType type,
                       lv_import_image *image) {
    struct aiString path;
    if (aiGetMaterialString(m, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS || !path.length ||
        strncmp(path.data, "$texture", 8) == 0) // which assimp makes up
        return false;
    // Blender starts a relative path with two slashes.
    snprintf(image->path, sizeof image->path, "%s", path.data + (strncmp(path.data, "//", 2) == 0 ? 2 : 0));
    if (*path.data == '*')
        image->embedded = (uint32_t)strtoul(path.data + 1, NULL, 10) + 1;
    for (unsigned i = 0; i < scene->mNumTextures && !image->embedded; i++)
        if (strcmp(short_name(scene->mTextures[i]->mFilename.data), short_name(path.data)) == 0)
            image->embedded = i + 1;
    return true;
}

// assimp's v runs up from the bottom of the image, and ours down from the top, as glTF's does.
static void read_uv_transform(const struct aiMaterial *m, enum aiTextureType type, lv_model_format format,
                              lv_look *look) {
    float given[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(m, AI_MATKEY_UVTRANSFORM(type, 0), given, &(unsigned){LV_COUNT(given)});
    const double tx = given[0], ty = given[1], sx = given[2], sy = given[3], turn = -given[4];
    const double c = cos(turn), s = sin(turn);
    // For glTF, assimp has recast the offset for a turn about the middle of the image. This takes that back.
    const lv_vec2 offset = {tx - sx * (1 - c + s) / 2, sy * (s + c - 1) / 2 + 1 - sy - ty};
    const double gltf[2][3] = {{c * sx, -s * sy, offset.x + s * sy}, {-s * sx, -c * sy, offset.y + c * sy}};
    const double plain[2][3] = {{sx, 0, tx}, {0, -sy, 1 - ty}};
    memcpy(look->uv_matrix, format == LV_FORMAT_GLTF ? gltf : plain, sizeof look->uv_matrix);
}

static void read_alpha(const struct aiMaterial *m, lv_model_format format, lv_look *look) {
    struct aiString mode;
    look->material.cutoff = float_or(m, AI_MATKEY_GLTF_ALPHACUTOFF, USUAL_CUTOFF);
    if (format != LV_FORMAT_GLTF) {
        // Some exporters write transparency where opacity belongs, and nobody means a model to be invisible.
        const float opacity = float_or(m, AI_MATKEY_OPACITY, 1);
        look->colour.a = opacity > 0 ? opacity : 1;
    } else if (aiGetMaterialString(m, AI_MATKEY_GLTF_ALPHAMODE, &mode) != aiReturn_SUCCESS) {
        look->material.alpha = LV_ALPHA_IGNORED;
    } else {
        look->material.alpha = strcmp(mode.data, "MASK") == 0    ? LV_ALPHA_MASK
                               : strcmp(mode.data, "BLEND") == 0 ? LV_ALPHA_BLEND
                                                                 : LV_ALPHA_IGNORED;
    }
}

static bool is_grey(struct aiColor4D colour, float shade) {
    return colour.r == shade && colour.g == shade && colour.b == shade;
}

static void read_colour(const struct aiMaterial *m, lv_model_format format, lv_look *look) {
    struct aiColor4D *colour = &look->colour, glow = {0};
    *colour = (struct aiColor4D){DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY, 1};
    aiGetMaterialColor(m, AI_MATKEY_COLOR_DIFFUSE, colour);
    look->is_linear = format == LV_FORMAT_GLTF;
    look->is_default_colour = !look->is_linear && is_grey(*colour, DEFAULT_GREY);
    // In glTF and OBJ a texture is multiplied by the colour. Elsewhere it replaces it, as it does in the OBJ files of
    // exporters that write black.
    const bool multiplies =
        look->is_linear || (format == LV_FORMAT_OBJ && !look->is_default_colour && !is_grey(*colour, 0));
    if (*look->material.colour.path && !multiplies)
        *colour = (struct aiColor4D){1, 1, 1, 1};
    if (!aiGetMaterialTextureCount(m, aiTextureType_EMISSIVE))
        aiGetMaterialColor(m, AI_MATKEY_COLOR_EMISSIVE, &glow);
    *colour =
        (struct aiColor4D){fmaxf(colour->r, glow.r), fmaxf(colour->g, glow.g), fmaxf(colour->b, glow.b), colour->a};
    const bool is_unlit = look->is_linear && int_or(m, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_NoShading;
    look->material.glow = is_unlit ? 1 : fmaxf(glow.r, fmaxf(glow.g, glow.b));
}

lv_look lv_look_of(const struct aiScene *scene, const struct aiMaterial *m, lv_model_format format) {
    lv_look look = {0};
    const bool has_diffuse = find_image(scene, m, aiTextureType_DIFFUSE, &look.material.colour);
    const enum aiTextureType type =
        !has_diffuse && find_image(scene, m, aiTextureType_BASE_COLOR, &look.material.colour) ? aiTextureType_BASE_COLOR
                                                                                              : aiTextureType_DIFFUSE;
    find_image(scene, m, aiTextureType_OPACITY, &look.material.opacity);
    read_colour(m, format, &look);
    read_alpha(m, format, &look);
    read_uv_transform(m, type, format, &look);
    look.uv_set = (unsigned)int_or(m, AI_MATKEY_UVWSRC(type, 0), 0) % AI_MAX_NUMBER_OF_TEXTURECOORDS;
    look.material.is_clamped = int_or(m, AI_MATKEY_MAPPINGMODE_U(type, 0), 0) == aiTextureMapMode_Clamp &&
                               int_or(m, AI_MATKEY_MAPPINGMODE_V(type, 0), 0) == aiTextureMapMode_Clamp;
    // Only glTF is sure to say. Elsewhere a wall is often one sheet, and modelling programs show both of its sides.
    look.material.is_two_sided = format != LV_FORMAT_GLTF || int_or(m, AI_MATKEY_TWOSIDED, 0);
    return look;
}

static uint8_t shown(const lv_look *look, double value) {
    if (look->is_linear) // by the sRGB curve
        value = value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return lv_image_byte(value);
}

// Outside glTF, a vertex's alpha is as often a weight, or nothing at all. In glTF, assimp makes one that is absent
// zero.
static bool has_vertex_alpha(const lv_look *look, const struct aiMesh *mesh) {
    for (unsigned i = 0; look->is_linear && mesh->mColors[0] && i < mesh->mNumVertices; i++)
        if (mesh->mColors[0][i].a != 0)
            return true;
    return false;
}

void lv_look_apply(const lv_look *look, const struct aiMesh *mesh, lv_vertex *vertices) {
    const struct aiColor4D white = {1, 1, 1, 1}, *colours = mesh->mColors[0];
    const struct aiColor4D base = colours && look->is_default_colour ? white : look->colour;
    const struct aiVector3D *uvs = mesh->mTextureCoords[mesh->mTextureCoords[look->uv_set] ? look->uv_set : 0];
    const bool has_alpha = has_vertex_alpha(look, mesh);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        const struct aiColor4D own = colours ? colours[i] : white;
        vertices[i].colour = i && !colours ? vertices[0].colour
                                           : (lv_rgba){shown(look, own.r * base.r), shown(look, own.g * base.g),
                                                       shown(look, own.b * base.b),
                                                       lv_image_byte(look->colour.a * (has_alpha ? own.a : 1))};
        for (int axis = 0; uvs && axis < 2; axis++) {
            const double *row = look->uv_matrix[axis];
            vertices[i].uv[axis] = (float)lv_clamp(row[0] * uvs[i].x + row[1] * uvs[i].y + row[2], -1e6, 1e6);
        }
    }
}
