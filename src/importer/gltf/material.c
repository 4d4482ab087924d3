#include "importer/gltf/material.h"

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
static void read_mapping(const json_t *use, lv_gltf_look *look) {
    const json_t *transform = lv_gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    lv_gltf_numbers(transform, "offset", offset, 2);
    lv_gltf_numbers(transform, "scale", scale, 2);
    const double turn = lv_gltf_number(transform, "rotation", 0), c = cos(turn), s = sin(turn);
    memcpy(look->uv_matrix,
           (double[2][3]){{c * scale[0], s * scale[1], offset[0]}, {-s * scale[0], c * scale[1], offset[1]}},
           sizeof look->uv_matrix);
    look->uv_set = lv_gltf_size(json_object_get(transform, "texCoord") ? transform : use, "texCoord");
}

static bool lies_alike(const json_t *use, const lv_gltf_look *look) {
    lv_gltf_look other;
    read_mapping(use, &other);
    bool is_same = other.uv_set == look->uv_set;
    for (int i = 0; i < 6; i++)
        is_same &= fabs(other.uv_matrix[i / 3][i % 3] - look->uv_matrix[i / 3][i % 3]) < 1e-6;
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

static bool send_image(lv_gltf_looks *l, const json_t *index, lv_import_image *to, lv_error *err) {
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
    to->embedded = (uint32_t)(uintptr_t)lv_map_get(&l->images, (uintptr_t)image);
    lv_gltf_bytes bytes;
    if (to->embedded)
        return true;
    if (!(view ? lv_gltf_view(l->document, view, &bytes, err) : lv_gltf_data(l->document, uri, &bytes, err)))
        return false;
    to->embedded = lv_sender_image(l->sender, bytes.start, bytes.size, 0);
    return lv_map_put(&l->images, (uintptr_t)image, (void *)(uintptr_t)to->embedded) || lv_out_of_memory(err);
}

typedef struct draft {
    lv_gltf_looks *looks;
    const json_t *json;
    lv_gltf_look look;
    lv_import_material material;
    bool has_mapping;
} draft;

// A vertex has one place on all of its textures, which the first one sets.
static bool add_texture(draft *d, const json_t *use, const char *purpose, lv_import_image *image, lv_error *err) {
    lv_gltf_document *document = d->looks->document;
    const json_t *texture = use ? lv_gltf_item(document, "textures", json_object_get(use, "index"), err) : NULL;
    if (!source_of(texture))
        return texture || !use;
    if (d->has_mapping && !lies_alike(use, &d->look)) {
        lv_sender_warn(d->looks->sender, "material '%.60s': its %s texture has coordinates of its own, and is left out",
                       lv_gltf_text(d->json, "name"), purpose);
        return true;
    }
    const json_t *index = json_object_get(texture, "sampler");
    const json_t *sampler = index ? lv_gltf_item(document, "samplers", index, err) : NULL;
    if (!d->has_mapping) {
        read_mapping(use, &d->look);
        d->material.wrap_u = wrap_of(sampler, "wrapS");
        d->material.wrap_v = wrap_of(sampler, "wrapT");
        d->material.is_nearest = lv_gltf_size(sampler, "magFilter") == NEAREST;
        d->has_mapping = true;
    }
    return (sampler || !index) && send_image(d->looks, source_of(texture), image, err);
}

static bool read_colour(draft *d, lv_error *err) {
    const json_t *older = lv_gltf_extension(d->json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *pbr = older ? older : json_object_get(d->json, "pbrMetallicRoughness");
    const char *mode = lv_gltf_text(d->json, "alphaMode");
    lv_gltf_numbers(pbr, older ? "diffuseFactor" : "baseColorFactor", d->look.colour, 4);
    d->material.alpha = strcmp(mode, "MASK") == 0    ? LV_ALPHA_MASK
                        : strcmp(mode, "BLEND") == 0 ? LV_ALPHA_BLEND
                                                     : LV_ALPHA_IGNORED;
    d->material.cutoff = (float)lv_clamp(lv_gltf_number(d->json, "alphaCutoff", 0.5), 0, 2);
    d->material.is_two_sided = json_is_true(json_object_get(d->json, "doubleSided"));
    d->material.glow = lv_gltf_extension(d->json, "KHR_materials_unlit") ? 1 : 0;
    d->look.ignores_alpha = d->material.alpha == LV_ALPHA_IGNORED;
    d->look.colour[3] = d->look.ignores_alpha ? 1 : d->look.colour[3];
    return add_texture(d, json_object_get(pbr, older ? "diffuseTexture" : "baseColorTexture"), "colour",
                       &d->material.colour, err);
}

static lv_gltf_look *send(draft *d, lv_error *err) {
    if (!lv_sender_material(d->looks->sender, &d->material, &d->look.index, err))
        return NULL;
    lv_gltf_look *look = lv_arena_copy(&d->looks->document->arena, &d->look, 1, sizeof d->look);
    return look || lv_out_of_memory(err) ? look : NULL;
}

static bool send_light(draft *d, const json_t *use, lv_vec3 light, lv_error *err) {
    draft added = {d->looks,
                   d->json,
                   {.colour = {light.x, light.y, light.z, 1}, .ignores_alpha = true},
                   {.alpha = LV_ALPHA_IGNORED, .is_two_sided = d->material.is_two_sided, .is_added = true, .glow = 1}};
    d->look.light = add_texture(&added, use, "emissive", &added.material.colour, err) ? send(&added, err) : NULL;
    return d->look.light != NULL;
}

static bool read_emission(draft *d, lv_error *err) {
    const json_t *use = json_object_get(d->json, "emissiveTexture");
    const double strength =
        lv_gltf_number(lv_gltf_extension(d->json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    double light[3] = {0};
    lv_gltf_numbers(d->json, "emissiveFactor", light, 3);
    if (d->material.glow > 0 || !(light[0] + light[1] + light[2] > 0))
        return true;
    if (use && d->has_mapping && !lies_alike(use, &d->look))
        return send_light(d, use, lv_vec3_scale((lv_vec3){light[0], light[1], light[2]}, strength), err);
    if (!add_texture(d, use, "emissive", &d->material.emissive, err))
        return false;
    if (!use || *d->material.emissive.path)
        d->material.emitted = (lv_rgba){lv_gltf_shade(strength * light[0]), lv_gltf_shade(strength * light[1]),
                                        lv_gltf_shade(strength * light[2])};
    return true;
}

// We do not refract, so glass is blended. Metal lets nothing through; where a texture says what is metal, some is not.
static bool read_transmission(draft *d, lv_error *err) {
    const json_t *glass = lv_gltf_extension(d->json, "KHR_materials_transmission"),
                 *pbr = json_object_get(d->json, "pbrMetallicRoughness");
    const bool varies = json_object_get(pbr, "metallicRoughnessTexture");
    const double metal = varies ? 0 : lv_gltf_number(pbr, "metallicFactor", 1),
                 rough = varies ? 0 : lv_gltf_number(pbr, "roughnessFactor", 1);
    const double *colour = d->look.colour, tint = 1 - lv_min(colour[0], lv_min(colour[1], colour[2]));
    const double through = lv_clamp(lv_gltf_number(glass, "transmissionFactor", 0) * (1 - metal), 0, 1) *
                           (1 - lv_mix(CLEAR_GLASS, DIM_GLASS, lv_clamp(lv_max(rough, tint), 0, 1)));
    if (!(through > 0))
        return true;
    if (!add_texture(d, json_object_get(glass, "transmissionTexture"), "transmission", &d->material.opacity, err))
        return false;
    d->material.alpha = LV_ALPHA_BLEND;
    if (*d->material.opacity.path)
        d->material.transmission = (float)through;
    else
        d->look.colour[3] *= 1 - through;
    return true;
}

const lv_gltf_look *lv_gltf_look_of(lv_gltf_looks *looks, const json_t *index, lv_error *err) {
    const json_t *json = index ? lv_gltf_item(looks->document, "materials", index, err) : NULL;
    lv_gltf_look *look = lv_map_get(&looks->looks, (uintptr_t)json);
    if (index && !json)
        return NULL;
    if (look)
        return look;
    draft d = {looks, json, {.colour = {1, 1, 1, 1}}};
    if (!read_colour(&d, err) || !read_emission(&d, err) || !read_transmission(&d, err))
        return NULL;
    look = send(&d, err);
    return look && (lv_map_put(&looks->looks, (uintptr_t)json, look) || lv_out_of_memory(err)) ? look : NULL;
}
