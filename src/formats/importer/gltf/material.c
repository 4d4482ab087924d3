#include "formats/importer/gltf/material.h"

#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 }; // OpenGL's enums

// The opacity that approximates the reflections of clear glass, and that of fully frosted or deeply tinted glass.
#define CLEAR_GLASS_OPACITY 0.2
#define DIM_GLASS_OPACITY 0.7

static lv_wrap wrap_of(const json_t *sampler, const char *key) {
    const size_t mode = lv_gltf_size(sampler, key);
    return mode == CLAMP_TO_EDGE ? LV_WRAP_CLAMP : mode == MIRRORED_REPEAT ? LV_WRAP_MIRROR : LV_WRAP_REPEAT;
}

// `texture_info` is a material's reference to a texture.
static void read_uv_mapping(const json_t *texture_info, lv_gltf_material *material) {
    const json_t *transform = lv_gltf_extension(texture_info, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    lv_gltf_numbers(transform, "offset", offset, 2);
    lv_gltf_numbers(transform, "scale", scale, 2);
    const double rotation = lv_gltf_number(transform, "rotation", 0), c = cos(rotation), s = sin(rotation);
    memcpy(material->uv_matrix,
           (double[2][3]){{c * scale[0], s * scale[1], offset[0]}, {-s * scale[0], c * scale[1], offset[1]}},
           sizeof material->uv_matrix);
    material->uv_set = lv_gltf_size(json_object_get(transform, "texCoord") ? transform : texture_info, "texCoord");
}

static bool has_same_uv_mapping(const json_t *texture_info, const lv_gltf_material *material) {
    lv_gltf_material other;
    read_uv_mapping(texture_info, &other);
    bool is_same = other.uv_set == material->uv_set;
    for (int i = 0; i < 6; i++)
        is_same &= fabs(other.uv_matrix[i / 3][i % 3] - material->uv_matrix[i / 3][i % 3]) < 1e-6;
    return is_same;
}

// Chooses a texture's image. Formats that landview cannot decode come last, so that the warning can at least name the
// image.
static const json_t *source_of(const json_t *texture) {
    const json_t *const choices[] = {lv_gltf_extension(texture, "EXT_texture_webp"), texture,
                                     lv_gltf_extension(texture, "KHR_texture_basisu"),
                                     lv_gltf_extension(texture, "EXT_texture_avif")};
    for (size_t i = 0; i < LV_COUNT(choices); i++)
        if (json_object_get(choices[i], "source"))
            return json_object_get(choices[i], "source");
    return NULL;
}

static bool send_image(lv_gltf_materials *materials, const json_t *index, lv_import_image *to, lv_error *err) {
    const json_t *image = lv_gltf_item(materials->document, "images", index, err),
                 *view = json_object_get(image, "bufferView");
    const char *uri = lv_gltf_string(image, "uri");
    if (!image)
        return false;
    if (!view && !lv_gltf_is_data_uri(uri)) {
        to->referrer = materials->document->file->number;
        snprintf(to->path, sizeof to->path, "%s", uri);
        return true;
    }
    snprintf(to->path, sizeof to->path, "*%g", json_number_value(index));
    to->embedded = (uint32_t)(uintptr_t)lv_hashmap_get(&materials->images, (uintptr_t)image);
    lv_gltf_bytes bytes;
    if (to->embedded)
        return true;
    if (!(view ? lv_gltf_buffer_view(materials->document, view, &bytes, err)
               : lv_gltf_decode_data_uri(materials->document, uri, &bytes, err)))
        return false;
    to->embedded = lv_sender_add_image(materials->sender, bytes.start, bytes.size, 0);
    return lv_hashmap_put(&materials->images, (uintptr_t)image, (void *)(uintptr_t)to->embedded) ||
           lv_out_of_memory(err);
}

typedef struct material_builder {
    lv_gltf_materials *materials;
    const json_t *json;
    lv_gltf_material material;
    lv_import_material output;
    bool has_mapping;
} material_builder;

// A vertex has only one pair of texture coordinates, so the first texture of a material sets the UV mapping for all.
static bool add_texture(material_builder *builder, const json_t *texture_info, const char *purpose,
                        lv_import_image *image, lv_error *err) {
    lv_gltf_document *document = builder->materials->document;
    const json_t *texture =
        texture_info ? lv_gltf_item(document, "textures", json_object_get(texture_info, "index"), err) : NULL;
    if (!source_of(texture))
        return texture || !texture_info;
    if (builder->has_mapping && !has_same_uv_mapping(texture_info, &builder->material)) {
        lv_sender_warn(builder->materials->sender,
                       "material '%.60s': its %s texture has a different UV mapping, and is left out",
                       lv_gltf_string(builder->json, "name"), purpose);
        return true;
    }
    const json_t *index = json_object_get(texture, "sampler");
    const json_t *sampler = index ? lv_gltf_item(document, "samplers", index, err) : NULL;
    if (!builder->has_mapping) {
        read_uv_mapping(texture_info, &builder->material);
        builder->output.wrap_u = wrap_of(sampler, "wrapS");
        builder->output.wrap_v = wrap_of(sampler, "wrapT");
        builder->output.is_nearest = lv_gltf_size(sampler, "magFilter") == NEAREST;
        builder->has_mapping = true;
    }
    return (sampler || !index) && send_image(builder->materials, source_of(texture), image, err);
}

static bool read_colour(material_builder *builder, lv_error *err) {
    const json_t *spec_gloss = lv_gltf_extension(builder->json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *pbr = spec_gloss ? spec_gloss : json_object_get(builder->json, "pbrMetallicRoughness");
    const char *mode = lv_gltf_string(builder->json, "alphaMode");
    lv_gltf_numbers(pbr, spec_gloss ? "diffuseFactor" : "baseColorFactor", builder->material.colour, 4);
    builder->output.alpha = strcmp(mode, "MASK") == 0    ? LV_ALPHA_MASK
                            : strcmp(mode, "BLEND") == 0 ? LV_ALPHA_BLEND
                                                         : LV_ALPHA_IGNORED;
    builder->output.cutoff = (float)lv_clamp(lv_gltf_number(builder->json, "alphaCutoff", 0.5), 0, 2);
    builder->output.is_two_sided = json_is_true(json_object_get(builder->json, "doubleSided"));
    builder->output.glow = lv_gltf_extension(builder->json, "KHR_materials_unlit") ? 1 : 0;
    builder->material.ignores_alpha = builder->output.alpha == LV_ALPHA_IGNORED;
    builder->material.colour[3] = builder->material.ignores_alpha ? 1 : builder->material.colour[3];
    return add_texture(builder, json_object_get(pbr, spec_gloss ? "diffuseTexture" : "baseColorTexture"), "colour",
                       &builder->output.colour, err);
}

static lv_gltf_material *send_material(material_builder *builder, lv_error *err) {
    if (!lv_sender_add_material(builder->materials->sender, &builder->output, &builder->material.index, err))
        return NULL;
    lv_gltf_material *material =
        lv_arena_copy(&builder->materials->document->arena, &builder->material, 1, sizeof builder->material);
    return material || lv_out_of_memory(err) ? material : NULL;
}

static bool send_emissive_pass(material_builder *builder, const json_t *texture_info, lv_vec3 emission, lv_error *err) {
    material_builder pass = {
        .materials = builder->materials,
        .json = builder->json,
        .material = {.colour = {emission.x, emission.y, emission.z, 1}, .ignores_alpha = true},
        .output = {
            .alpha = LV_ALPHA_IGNORED, .is_two_sided = builder->output.is_two_sided, .is_additive = true, .glow = 1}};
    builder->material.emissive_pass =
        add_texture(&pass, texture_info, "emissive", &pass.output.colour, err) ? send_material(&pass, err) : NULL;
    return builder->material.emissive_pass != NULL;
}

static bool read_emission(material_builder *builder, lv_error *err) {
    const json_t *texture_info = json_object_get(builder->json, "emissiveTexture");
    const double strength =
        lv_gltf_number(lv_gltf_extension(builder->json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    double emission[3] = {0};
    lv_gltf_numbers(builder->json, "emissiveFactor", emission, 3);
    if (builder->output.glow > 0 || !(emission[0] + emission[1] + emission[2] > 0))
        return true;
    if (texture_info && builder->has_mapping && !has_same_uv_mapping(texture_info, &builder->material))
        return send_emissive_pass(builder, texture_info,
                                  lv_vec3_scale((lv_vec3){emission[0], emission[1], emission[2]}, strength), err);
    if (!add_texture(builder, texture_info, "emissive", &builder->output.emissive, err))
        return false;
    if (!texture_info || *builder->output.emissive.path)
        builder->output.emissive_colour =
            (lv_rgba){lv_linear_to_srgb(strength * emission[0]), lv_linear_to_srgb(strength * emission[1]),
                      lv_linear_to_srgb(strength * emission[2])};
    return true;
}

// The renderer has no refraction, so glass is alpha-blended. Metal transmits nothing, but a material with a
// metallic-roughness texture is assumed to be partly non-metal.
static bool read_transmission(material_builder *builder, lv_error *err) {
    const json_t *glass = lv_gltf_extension(builder->json, "KHR_materials_transmission"),
                 *pbr = json_object_get(builder->json, "pbrMetallicRoughness");
    const bool has_pbr_texture = json_object_get(pbr, "metallicRoughnessTexture");
    const double metallic = has_pbr_texture ? 0 : lv_gltf_number(pbr, "metallicFactor", 1),
                 roughness = has_pbr_texture ? 0 : lv_gltf_number(pbr, "roughnessFactor", 1);
    const double *colour = builder->material.colour, tint = 1 - lv_min(colour[0], lv_min(colour[1], colour[2]));
    const double transmission =
        lv_clamp(lv_gltf_number(glass, "transmissionFactor", 0) * (1 - metallic), 0, 1) *
        (1 - lv_lerp(CLEAR_GLASS_OPACITY, DIM_GLASS_OPACITY, lv_clamp(lv_max(roughness, tint), 0, 1)));
    if (!(transmission > 0))
        return true;
    if (!add_texture(builder, json_object_get(glass, "transmissionTexture"), "transmission", &builder->output.opacity,
                     err))
        return false;
    builder->output.alpha = LV_ALPHA_BLEND;
    if (*builder->output.opacity.path)
        builder->output.transmission = (float)transmission;
    else
        builder->material.colour[3] *= 1 - transmission;
    return true;
}

lv_gltf_materials lv_gltf_materials_make(lv_gltf_document *document, lv_sender *sender) {
    return (lv_gltf_materials){.document = document, .sender = sender};
}

void lv_gltf_materials_free(lv_gltf_materials *materials) {
    lv_hashmap_free(&materials->by_json, NULL);
    lv_hashmap_free(&materials->images, NULL);
}

const lv_gltf_material *lv_gltf_material_of(lv_gltf_materials *materials, const json_t *index, lv_error *err) {
    const json_t *json = index ? lv_gltf_item(materials->document, "materials", index, err) : NULL;
    lv_gltf_material *material = lv_hashmap_get(&materials->by_json, (uintptr_t)json);
    if (index && !json)
        return NULL;
    if (material)
        return material;
    material_builder builder = {.materials = materials, .json = json, .material = {.colour = {1, 1, 1, 1}}};
    if (!read_colour(&builder, err) || !read_emission(&builder, err) || !read_transmission(&builder, err))
        return NULL;
    material = send_material(&builder, err);
    return material && (lv_hashmap_put(&materials->by_json, (uintptr_t)json, material) || lv_out_of_memory(err))
               ? material
               : NULL;
}
