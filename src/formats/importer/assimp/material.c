#include "formats/importer/assimp/material.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_GREY 0.6F // what assimp gives a material that has no colour
#define DEFAULT_CUTOFF 0.5F

static float float_or(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                      float otherwise) {
    float value;
    return aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : otherwise;
}

static int int_or(const struct aiMaterial *material, const char *key, unsigned type, unsigned index, int otherwise) {
    int value = 0; // a bool fills only its first byte
    return aiGetMaterialIntegerArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : otherwise;
}

static const char *file_name(const char *path) {
    const char *name = lv_path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

static lv_wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Clamp    ? LV_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? LV_WRAP_MIRROR
                                             : LV_WRAP_REPEAT;
}

static void read_uv_mapping(const struct aiMaterial *material, enum aiTextureType type, const lv_mtl_map *map,
                            lv_assimp_material *imported) {
    float transform[5] = {0, 0, 1, 1, 0};
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), transform, &(unsigned){LV_COUNT(transform)});
    imported->uv_offset = map ? map->offset : (lv_vec2){transform[0], transform[1]};
    imported->uv_scale = map ? map->scale : (lv_vec2){transform[2], transform[3]};
    imported->uv_set = (unsigned)int_or(material, AI_MATKEY_UVWSRC(type, 0), 0) % AI_MAX_NUMBER_OF_TEXTURECOORDS;
    const bool is_clamped = map && map->is_clamped;
    imported->material.wrap_u =
        is_clamped ? LV_WRAP_CLAMP : wrap_of(int_or(material, AI_MATKEY_MAPPINGMODE_U(type, 0), 0));
    imported->material.wrap_v =
        is_clamped ? LV_WRAP_CLAMP : wrap_of(int_or(material, AI_MATKEY_MAPPINGMODE_V(type, 0), 0));
}

// An embedded image is named "*N", or by its original file name. All of a material's images share one UV mapping: that
// of the last image found.
static void find_image(const struct aiScene *scene, const struct aiMaterial *material, const lv_mtl_maps *maps,
                       enum aiTextureType type, lv_import_image *image, lv_assimp_material *imported) {
    struct aiString path;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS || !path.length ||
        strncmp(path.data, "$texture", 8) == 0) // a dummy name that assimp invents
        return;
    const lv_mtl_map *map = lv_mtl_find_map(maps, path.data);
    const char *written = map ? map->image.path : path.data;
    read_uv_mapping(material, type, map, imported);
    *image = (lv_import_image){.referrer = map ? map->image.referrer : 0};
    // Blender starts a relative path with two slashes.
    snprintf(image->path, sizeof image->path, "%s", written + (strncmp(written, "//", 2) == 0 ? 2 : 0));
    if (*path.data == '*')
        image->embedded = (uint32_t)strtoul(path.data + 1, NULL, 10) + 1;
    for (unsigned i = 0; i < scene->mNumTextures && !image->embedded; i++)
        if (strcmp(file_name(scene->mTextures[i]->mFilename.data), file_name(path.data)) == 0)
            image->embedded = i + 1;
}

static bool is_grey(struct aiColor4D colour, float shade) {
    return colour.r == shade && colour.g == shade && colour.b == shade;
}

static void read_colour(const struct aiMaterial *material, lv_model_format format, lv_assimp_material *imported) {
    struct aiColor4D *colour = &imported->colour;
    *colour = (struct aiColor4D){DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, colour);
    imported->is_default_colour = is_grey(*colour, DEFAULT_GREY);
    // In OBJ a texture is multiplied by the colour. Elsewhere it replaces it, as it does in the OBJ files of exporters
    // that write black.
    const bool multiplies = format == LV_FORMAT_OBJ && !imported->is_default_colour && !is_grey(*colour, 0);
    if (*imported->material.colour.path && !multiplies)
        *colour = (struct aiColor4D){1, 1, 1, 1};
    // Some exporters write transparency where opacity belongs, and nobody means a model to be invisible.
    const float opacity = float_or(material, AI_MATKEY_OPACITY, 1);
    colour->a = opacity > 0 ? opacity : 1;
}

// Exporters write a black emissive colour beside an emissive image, so black is taken as white there. An emissive
// colour with no image becomes self-illumination of the surface's own colour.
static void read_emission(const struct aiMaterial *material, lv_assimp_material *imported) {
    struct aiColor4D glow = {0}, *colour = &imported->colour;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    if (*imported->material.emissive.path) {
        imported->material.emissive_colour =
            is_grey(glow, 0) ? (lv_rgba){255, 255, 255}
                             : (lv_rgba){lv_image_byte(glow.r), lv_image_byte(glow.g), lv_image_byte(glow.b)};
        return;
    }
    *colour =
        (struct aiColor4D){fmaxf(colour->r, glow.r), fmaxf(colour->g, glow.g), fmaxf(colour->b, glow.b), colour->a};
    imported->material.glow = fmaxf(glow.r, fmaxf(glow.g, glow.b));
}

// Materials are two-sided, because in these formats a wall is often a single sheet and modelling programs show both
// sides.
lv_assimp_material lv_assimp_material_of(const struct aiScene *scene, const struct aiMaterial *material,
                                         lv_model_format format, const lv_mtl_maps *maps) {
    lv_assimp_material imported = {.material = {.is_two_sided = true, .cutoff = DEFAULT_CUTOFF}, .uv_scale = {1, 1}};
    find_image(scene, material, maps, aiTextureType_EMISSIVE, &imported.material.emissive, &imported);
    find_image(scene, material, maps, aiTextureType_OPACITY, &imported.material.opacity, &imported);
    find_image(scene, material, maps, aiTextureType_BASE_COLOR, &imported.material.colour, &imported);
    find_image(scene, material, maps, aiTextureType_DIFFUSE, &imported.material.colour, &imported);
    read_colour(material, format, &imported);
    read_emission(material, &imported);
    return imported;
}

// Vertex alpha is ignored, because it is often a blend weight or unset.
lv_rgba lv_assimp_material_colour(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex) {
    const struct aiColor4D white = {1, 1, 1, 1}, vertex_colour = mesh->mColors[0] ? mesh->mColors[0][vertex] : white;
    const struct aiColor4D base = mesh->mColors[0] && imported->is_default_colour ? white : imported->colour;
    return (lv_rgba){lv_image_byte(vertex_colour.r * base.r), lv_image_byte(vertex_colour.g * base.g),
                     lv_image_byte(vertex_colour.b * base.b), lv_image_byte(imported->colour.a)};
}

// assimp's v runs up from the bottom of the image, and ours down from the top.
lv_vec2 lv_assimp_material_uv(const lv_assimp_material *imported, const struct aiMesh *mesh, unsigned vertex) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[mesh->mTextureCoords[imported->uv_set] ? imported->uv_set : 0];
    return uvs ? (lv_vec2){imported->uv_scale.x * uvs[vertex].x + imported->uv_offset.x,
                           1 - (imported->uv_scale.y * uvs[vertex].y + imported->uv_offset.y)}
               : (lv_vec2){0};
}
