#include "formats/importer/gltf/material.h"

#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 }; // GL's own numbers

// The opacity that stands for the reflections of clear glass; and for glass that is wholly frosted or deeply tinted.
#define CLEAR_GLASS 0.2
#define DIM_GLASS 0.7

static lv_wrap wrap_of(const json_t *sampler, const char *key) {
    const size_t mode = lv_gltf_size(sampler, key);
    return mode == CLAMP_TO_EDGE ? LV_WRAP_CLAMP : mode == MIRRORED_REPEAT ? LV_WRAP_MIRROR : LV_WRAP_REPEAT;
}

// `use` is a material's reference to a texture.
static void read_mapping(const json_t *use, lv_gltf_material *material) {
    const json_t *transform = lv_gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    lv_gltf_numbers(transform, "offset", offset, 2);
    lv_gltf_numbers(transform, "scale", scale, 2);
    const double turn = lv_gltf_number(transform, "rotation", 0), c = cos(turn), s = sin(turn);
    memcpy(material->uv_matrix,
           (double[2][3]){{c * scale[0], s * scale[1], offset[0]}, {-s * scale[0], c * scale[1], offset[1]}},
           sizeof material->uv_matrix);
    material->uv_set = lv_gltf_size(json_object_get(transform, "texCoord") ? transform : use, "texCoord");
}

static bool lies_alike(const json_t *use, const lv_gltf_material *material) {
    lv_gltf_material other;
    read_mapping(use, &other);
    bool is_same = other.uv_set == material->uv_set;
    for (int i = 0; i < 6; i++)
        is_same &= fabs(other.uv_matrix[i / 3][i % 3] - material->uv_matrix[i / 3][i % 3]) < 1e-6;
    return is_same;
}

// One that we cannot decode is the last resort, so that its warning names it.
static const json_t *source_of(const json_t *texture) {
    const json_t *const choices[] = {lv_gltf_extension(texture, "EXT_texture_webp"), texture,
                                     lv_gltf_extension(texture, "KHR_texture_basisu"),
                                     lv_gltf_extension(texture, "EXT_texture_avif")};
    for (size_t i = 0; i < LV_COUNT(choices); i++)
        if (json_object_get(choices[i], "source"))
            return json_object_get(choices[i], "source");
    return NULL;
}

static bool send_image(lv_gltf_materials *l, const json_t *index, lv_import_image *to, lv_error *err) {
    const json_t *image = lv_gltf_item(l->document, "images", index, err), *view = json_object_get(image, "bufferView");
    const char *uri = lv_gltf_text(image, "uri");
    if (!image)
        return false;
    if (!view && !lv_gltf_is_data_uri(uri)) {
        to->named_by = l->document->file->number;
        snprintf(to->path, sizeof to->path, "%s", uri);
        return true;
    }
    snprintf(to->path, sizeof to->path, "*%g", json_number_value(index));
    to->embedded = (uint32_t)(uintptr_t)lv_hashmap_get(&l->images, (uintptr_t)image);
    lv_gltf_bytes bytes;
    if (to->embedded)
        return true;
    if (!(view ? lv_gltf_view(l->document, view, &bytes, err) : lv_gltf_data(l->document, uri, &bytes, err)))
        return false;
    to->embedded = lv_sender_image(l->sender, bytes.start, bytes.size, 0);
    return lv_hashmap_put(&l->images, (uintptr_t)image, (void *)(uintptr_t)to->embedded) || lv_out_of_memory(err);
}

typedef struct draft {
    lv_gltf_materials *materials;
    const json_t *json;
    lv_gltf_material material;
    lv_import_material sent;
    bool has_mapping;
} draft;

// A vertex has one place on all of its textures, which the first one sets.
static bool add_texture(draft *d, const json_t *use, const char *purpose, lv_import_image *image, lv_error *err) {
    lv_gltf_document *document = d->materials->document;
    const json_t *texture = use ? lv_gltf_item(document, "textures", json_object_get(use, "index"), err) : NULL;
    if (!source_of(texture))
        return texture || !use;
    if (d->has_mapping && !lies_alike(use, &d->material)) {
        lv_sender_warn(d->materials->sender,
                       "material '%.60s': its %s texture has coordinates of its own, and is left out",
                       lv_gltf_text(d->json, "name"), purpose);
        return true;
    }
    const json_t *index = json_object_get(texture, "sampler");
    const json_t *sampler = index ? lv_gltf_item(document, "samplers", index, err) : NULL;
    if (!d->has_mapping) {
        read_mapping(use, &d->material);
        d->sent.wrap_u = wrap_of(sampler, "wrapS");
        d->sent.wrap_v = wrap_of(sampler, "wrapT");
        d->sent.is_nearest = lv_gltf_size(sampler, "magFilter") == NEAREST;
        d->has_mapping = true;
    }
    return (sampler || !index) && send_image(d->materials, source_of(texture), image, err);
}

static bool read_colour(draft *d, lv_error *err) {
    const json_t *older = lv_gltf_extension(d->json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *pbr = older ? older : json_object_get(d->json, "pbrMetallicRoughness");
    const char *mode = lv_gltf_text(d->json, "alphaMode");
    lv_gltf_numbers(pbr, older ? "diffuseFactor" : "baseColorFactor", d->material.colour, 4);
    d->sent.alpha = strcmp(mode, "MASK") == 0    ? LV_ALPHA_MASK
                    : strcmp(mode, "BLEND") == 0 ? LV_ALPHA_BLEND
                                                 : LV_ALPHA_IGNORED;
    d->sent.cutoff = (float)lv_clamp(lv_gltf_number(d->json, "alphaCutoff", 0.5), 0, 2);
    d->sent.is_two_sided = json_is_true(json_object_get(d->json, "doubleSided"));
    d->sent.glow = lv_gltf_extension(d->json, "KHR_materials_unlit") ? 1 : 0;
    d->material.ignores_alpha = d->sent.alpha == LV_ALPHA_IGNORED;
    d->material.colour[3] = d->material.ignores_alpha ? 1 : d->material.colour[3];
    return add_texture(d, json_object_get(pbr, older ? "diffuseTexture" : "baseColorTexture"), "colour",
                       &d->sent.colour, err);
}

static lv_gltf_material *send(draft *d, lv_error *err) {
    if (!lv_sender_material(d->materials->sender, &d->sent, &d->material.index, err))
        return NULL;
    lv_gltf_material *material = lv_arena_copy(&d->materials->document->arena, &d->material, 1, sizeof d->material);
    return material || lv_out_of_memory(err) ? material : NULL;
}

static bool send_light(draft *d, const json_t *use, lv_vec3 light, lv_error *err) {
    draft added = {d->materials,
                   d->json,
                   {.colour = {light.x, light.y, light.z, 1}, .ignores_alpha = true},
                   {.alpha = LV_ALPHA_IGNORED, .is_two_sided = d->sent.is_two_sided, .is_added = true, .glow = 1}};
    d->material.light = add_texture(&added, use, "emissive", &added.sent.colour, err) ? send(&added, err) : NULL;
    return d->material.light != NULL;
}

static bool read_emission(draft *d, lv_error *err) {
    const json_t *use = json_object_get(d->json, "emissiveTexture");
    const double strength =
        lv_gltf_number(lv_gltf_extension(d->json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    double light[3] = {0};
    lv_gltf_numbers(d->json, "emissiveFactor", light, 3);
    if (d->sent.glow > 0 || !(light[0] + light[1] + light[2] > 0))
        return true;
    if (use && d->has_mapping && !lies_alike(use, &d->material))
        return send_light(d, use, lv_vec3_scale((lv_vec3){light[0], light[1], light[2]}, strength), err);
    if (!add_texture(d, use, "emissive", &d->sent.emissive, err))
        return false;
    if (!use || *d->sent.emissive.path)
        d->sent.emitted = (lv_rgba){lv_linear_to_srgb(strength * light[0]), lv_linear_to_srgb(strength * light[1]),
                                    lv_linear_to_srgb(strength * light[2])};
    return true;
}

// We do not refract, so glass is blended. Metal lets nothing through; where a texture says what is metal, some is not.
static bool read_transmission(draft *d, lv_error *err) {
    const json_t *glass = lv_gltf_extension(d->json, "KHR_materials_transmission"),
                 *pbr = json_object_get(d->json, "pbrMetallicRoughness");
    const bool varies = json_object_get(pbr, "metallicRoughnessTexture");
    const double metal = varies ? 0 : lv_gltf_number(pbr, "metallicFactor", 1),
                 rough = varies ? 0 : lv_gltf_number(pbr, "roughnessFactor", 1);
    const double *colour = d->material.colour, tint = 1 - lv_min(colour[0], lv_min(colour[1], colour[2]));
    const double through = lv_clamp(lv_gltf_number(glass, "transmissionFactor", 0) * (1 - metal), 0, 1) *
                           (1 - lv_lerp(CLEAR_GLASS, DIM_GLASS, lv_clamp(lv_max(rough, tint), 0, 1)));
    if (!(through > 0))
        return true;
    if (!add_texture(d, json_object_get(glass, "transmissionTexture"), "transmission", &d->sent.opacity, err))
        return false;
    d->sent.alpha = LV_ALPHA_BLEND;
    if (*d->sent.opacity.path)
        d->sent.transmission = (float)through;
    else
        d->material.colour[3] *= 1 - through;
    return true;
}

const lv_gltf_material *lv_gltf_material_of(lv_gltf_materials *materials, const json_t *index, lv_error *err) {
    const json_t *json = index ? lv_gltf_item(materials->document, "materials", index, err) : NULL;
    lv_gltf_material *material = lv_hashmap_get(&materials->by_json, (uintptr_t)json);
    if (index && !json)
        return NULL;
    if (material)
        return material;
    draft d = {materials, json, {.colour = {1, 1, 1, 1}}};
    if (!read_colour(&d, err) || !read_emission(&d, err) || !read_transmission(&d, err))
        return NULL;
    material = send(&d, err);
    return material && (lv_hashmap_put(&materials->by_json, (uintptr_t)json, material) || lv_out_of_memory(err))
               ? material
               : NULL;
}
