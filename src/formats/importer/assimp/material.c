#include "formats/importer/assimp/material.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_GREY 0.6F // what assimp gives a material that has no colour
#define DEFAULT_CUTOFF 0.5F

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

static lv_wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Clamp    ? LV_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? LV_WRAP_MIRROR
                                             : LV_WRAP_REPEAT;
}

static void read_mapping(const struct aiMaterial *m, enum aiTextureType type, const lv_mtl_map *map,
                         lv_assimp_material *imported) {
    float given[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(m, AI_MATKEY_UVTRANSFORM(type, 0), given, &(unsigned){LV_COUNT(given)});
    imported->uv_offset = map ? map->offset : (lv_vec2){given[0], given[1]};
    imported->uv_scale = map ? map->scale : (lv_vec2){given[2], given[3]};
    imported->uv_set = (unsigned)int_or(m, AI_MATKEY_UVWSRC(type, 0), 0) % AI_MAX_NUMBER_OF_TEXTURECOORDS;
    const bool is_clamped = map && map->is_clamped;
    imported->material.wrap_u = is_clamped ? LV_WRAP_CLAMP : wrap_of(int_or(m, AI_MATKEY_MAPPINGMODE_U(type, 0), 0));
    imported->material.wrap_v = is_clamped ? LV_WRAP_CLAMP : wrap_of(int_or(m, AI_MATKEY_MAPPINGMODE_V(type, 0), 0));
}

// An embedded image is named "*N", or by the file that it once was. All of a material's images lie as the last one that
// is found does.
static void find_image(const struct aiScene *scene, const struct aiMaterial *m, const lv_mtl_maps *maps,
                       enum aiTextureType type, lv_import_image *image, lv_assimp_material *imported) {
    struct aiString path;
    if (aiGetMaterialString(m, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS || !path.length ||
        strncmp(path.data, "$texture", 8) == 0) // which assimp makes up
        return;
    const lv_mtl_map *map = lv_mtl_map_named(maps, path.data);
    const char *written = map ? map->image.path : path.data;
    read_mapping(m, type, map, imported);
    *image = (lv_import_image){.named_by = map ? map->image.named_by : 0};
    // Blender starts a relative path with two slashes.
    snprintf(image->path, sizeof image->path, "%s", written + (strncmp(written, "//", 2) == 0 ? 2 : 0));
    if (*path.data == '*')
        image->embedded = (uint32_t)strtoul(path.data + 1, NULL, 10) + 1;
    for (unsigned i = 0; i < scene->mNumTextures && !image->embedded; i++)
        if (strcmp(short_name(scene->mTextures[i]->mFilename.data), short_name(path.data)) == 0)
            image->embedded = i + 1;
}

static bool is_grey(struct aiColor4D colour, float shade) {
    return colour.r == shade && colour.g == shade && colour.b == shade;
}

static void read_colour(const struct aiMaterial *m, lv_model_format format, lv_assimp_material *imported) {
    struct aiColor4D *colour = &imported->colour;
    *colour = (struct aiColor4D){DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY, 1};
    aiGetMaterialColor(m, AI_MATKEY_COLOR_DIFFUSE, colour);
    imported->is_default_colour = is_grey(*colour, DEFAULT_GREY);
    // In OBJ a texture is multiplied by the colour. Elsewhere it replaces it, as it does in the OBJ files of exporters
    // that write black.
    const bool multiplies = format == LV_FORMAT_OBJ && !imported->is_default_colour && !is_grey(*colour, 0);
    if (*imported->material.colour.path && !multiplies)
        *colour = (struct aiColor4D){1, 1, 1, 1};
    // Some exporters write transparency where opacity belongs, and nobody means a model to be invisible.
    const float opacity = float_or(m, AI_MATKEY_OPACITY, 1);
    colour->a = opacity > 0 ? opacity : 1;
}

// Exporters write a black emissive colour beside an emissive image. With no image, it lights the surface's own colours.
static void read_emission(const struct aiMaterial *m, lv_assimp_material *imported) {
    struct aiColor4D glow = {0}, *colour = &imported->colour;
    aiGetMaterialColor(m, AI_MATKEY_COLOR_EMISSIVE, &glow);
    if (*imported->material.emissive.path) {
        imported->material.emitted =
            is_grey(glow, 0) ? (lv_rgba){255, 255, 255}
                             : (lv_rgba){lv_image_byte(glow.r), lv_image_byte(glow.g), lv_image_byte(glow.b)};
        return;
    }
    *colour =
        (struct aiColor4D){fmaxf(colour->r, glow.r), fmaxf(colour->g, glow.g), fmaxf(colour->b, glow.b), colour->a};
    imported->material.glow = fmaxf(glow.r, fmaxf(glow.g, glow.b));
}

// A wall is often one sheet in these formats, and modelling programs show both of its sides.
lv_assimp_material lv_assimp_material_of(const struct aiScene *scene, const struct aiMaterial *m,
                                         lv_model_format format, const lv_mtl_maps *maps) {
    lv_assimp_material imported = {{.is_two_sided = true, .cutoff = DEFAULT_CUTOFF}, .uv_scale = {1, 1}};
    find_image(scene, m, maps, aiTextureType_EMISSIVE, &imported.material.emissive, &imported);
    find_image(scene, m, maps, aiTextureType_OPACITY, &imported.material.opacity, &imported);
    find_image(scene, m, maps, aiTextureType_BASE_COLOR, &imported.material.colour, &imported);
    find_image(scene, m, maps, aiTextureType_DIFFUSE, &imported.material.colour, &imported);
    read_colour(m, format, &imported);
    read_emission(m, &imported);
    return imported;
}

// A vertex's alpha is as often a weight, or nothing at all.
lv_rgba lv_assimp_material_colour(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex) {
    const struct aiColor4D white = {1, 1, 1, 1}, own = mesh->mColors[0] ? mesh->mColors[0][vertex] : white;
    const struct aiColor4D base = mesh->mColors[0] && imported->is_default_colour ? white : imported->colour;
    return (lv_rgba){lv_image_byte(own.r * base.r), lv_image_byte(own.g * base.g), lv_image_byte(own.b * base.b),
                     lv_image_byte(imported->colour.a)};
}

// assimp's v runs up from the bottom of the image, and ours down from the top.
lv_vec2 lv_assimp_material_uv(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[mesh->mTextureCoords[imported->uv_set] ? imported->uv_set : 0];
    return uvs ? (lv_vec2){imported->uv_scale.x * uvs[vertex].x + imported->uv_offset.x,
                           1 - (imported->uv_scale.y * uvs[vertex].y + imported->uv_offset.y)}
               : (lv_vec2){0};
}
