#include "tools/export/materials.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/hash.h"
#include "formats/image/jpeg.h"
#include "formats/image/png.h"

// The sea bed's texture is already tinted by the water, so the surface can be mostly transparent.
#define SEA_COLOUR ((lv_rgba){20, 84, 125, 80})

// Returns the index stored for a key. A new key is given the index `next`.
static size_t index_of(lv_export_materials *materials, lv_hashmap *numbers, uint64_t key, size_t next) {
    const uintptr_t number = (uintptr_t)lv_hashmap_get(numbers, key);
    materials->out_of_memory |= !number && !lv_hashmap_put(numbers, key, (void *)(uintptr_t)(next + 1));
    return number ? number - 1 : next;
}

static size_t add_image(lv_export_materials *materials, lv_export_image image) {
    const size_t index =
        index_of(materials, &materials->image_numbers, lv_hash(image.texture) + image.kind, materials->images.count);
    materials->out_of_memory |= index == materials->images.count && !LV_PUSH(&materials->images, image);
    return index;
}

// One Surface may give several materials, as when it is dyed. The first gets the plain id.
static void name_material(lv_export_materials *materials, const char *purpose, lv_export_material *exported) {
    if (!exported->surface)
        snprintf(exported->name, sizeof exported->name, "%s-%zu", purpose, materials->all.count);
    else if (lv_hashmap_get(&materials->surfaces, exported->surface))
        snprintf(exported->name, sizeof exported->name, "0x%08X-%zu", exported->surface, materials->all.count);
    else
        snprintf(exported->name, sizeof exported->name, "0x%08X", exported->surface);
    materials->out_of_memory |= !lv_hashmap_add_key(&materials->surfaces, exported->surface);
}

static size_t add_material(lv_export_materials *materials, const char *purpose, lv_export_material exported) {
    const lv_rgba c = exported.colour, e = exported.emissive;
    const lv_texture_sampler s = exported.sampler;
    const unsigned fields[] = {exported.surface,
                               c.r,
                               c.g,
                               c.b,
                               c.a,
                               e.r,
                               e.g,
                               e.b,
                               s.u,
                               s.v,
                               s.nearest,
                               lv_image_byte(exported.cutoff),
                               lv_image_byte(exported.glow),
                               exported.is_blended,
                               exported.is_two_sided,
                               exported.is_glossy};
    uint64_t key = lv_hash(lv_hash(exported.image) + exported.emissive_image);
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        key = lv_hash(key + fields[i] + 1);
    const size_t index = index_of(materials, &materials->material_numbers, key, materials->all.count);
    if (index == materials->all.count) {
        name_material(materials, purpose, &exported);
        materials->out_of_memory |= !LV_PUSH(&materials->all, exported);
    }
    return index;
}

size_t lv_export_material_of(lv_export_materials *materials, const lv_material *material, lv_rgba colour) {
    const bool is_blended = material->blend != LV_BLEND_OPAQUE;
    const bool is_additive = material->blend == LV_BLEND_ADD || material->blend == LV_BLEND_ADD_BY_ALPHA;
    const bool is_inverse = is_blended && material->inverse_alpha;
    const lv_export_image image = {material->texture, is_additive  ? LV_EXPORT_IMAGE_ADDITIVE
                                                      : is_inverse ? LV_EXPORT_IMAGE_INVERSE_ALPHA
                                                                   : LV_EXPORT_IMAGE_PLAIN};
    if (is_inverse && !material->texture)
        colour.a = UINT8_MAX - colour.a;
    if (is_additive && !material->texture)
        colour.a /= 2;
    lv_export_material exported = {.surface = material->surface,
                                   .image = material->texture ? add_image(materials, image) : LV_NO_IMAGE,
                                   .colour = colour,
                                   .emissive_image = LV_NO_IMAGE,
                                   .sampler = material->texture || material->emissive_texture ? material->sampler
                                                                                              : (lv_texture_sampler){0},
                                   .cutoff = is_blended ? 0 : material->cutoff,
                                   .glow = is_additive ? 1 : (float)lv_clamp(material->glow, 0, 1),
                                   .is_blended = is_blended,
                                   .is_two_sided = material->two_sided || material->has_back};
    if (material->emissive.r || material->emissive.g || material->emissive.b) {
        exported.glow = 1;
        exported.emissive = material->emissive;
        if (material->emissive_texture)
            exported.emissive_image = add_image(materials, (lv_export_image){.texture = material->emissive_texture});
    } else if (exported.glow > 0) {
        exported.emissive = colour;
        exported.emissive_image = exported.image;
    }
    return add_material(materials, "material", exported);
}

size_t lv_export_material_of_terrain(lv_export_materials *materials, bool with_sea) {
    const size_t image = add_image(
        materials, (lv_export_image){0, with_sea ? LV_EXPORT_IMAGE_TERRAIN_UNDER_SEA : LV_EXPORT_IMAGE_TERRAIN});
    return add_material(materials, "ground",
                        (lv_export_material){.image = image,
                                             .colour = {255, 255, 255, 255},
                                             .emissive_image = LV_NO_IMAGE,
                                             .sampler = {LV_WRAP_CLAMP, LV_WRAP_CLAMP}});
}

size_t lv_export_material_of_sea(lv_export_materials *materials) {
    return add_material(materials, "water",
                        (lv_export_material){.image = LV_NO_IMAGE,
                                             .colour = SEA_COLOUR,
                                             .emissive_image = LV_NO_IMAGE,
                                             .is_blended = true,
                                             .is_two_sided = true,
                                             .is_glossy = true});
}

void lv_export_materials_free(lv_export_materials *materials) {
    free(materials->all.items);
    free(materials->images.items);
    lv_hashmap_free(&materials->material_numbers, NULL);
    lv_hashmap_free(&materials->image_numbers, NULL);
    lv_hashmap_free(&materials->surfaces, NULL);
    *materials = (lv_export_materials){0};
}

static void adapt_alpha(lv_image *image, lv_export_image_kind kind) {
    for (lv_rgba *p = image->pixels, *end = p + lv_image_area(image); kind != LV_EXPORT_IMAGE_PLAIN && p < end; p++)
        p->a = (uint8_t)(kind == LV_EXPORT_IMAGE_ADDITIVE ? p->a * lv_vec3_max_component(lv_rgba_fractions(*p))
                                                          : UINT8_MAX - p->a);
}

bool lv_export_image_encode(const lv_world *world, lv_region region, lv_export_image image, lv_bytes *bytes,
                            lv_error *err) {
    lv_image pixels = {0};
    bool ok;
    if (lv_export_image_is_jpeg(image)) {
        ok = lv_terrain_image(world, region, image.kind == LV_EXPORT_IMAGE_TERRAIN_UNDER_SEA, &pixels, err) &&
             lv_jpeg_encode(&pixels, bytes, err);
    } else {
        ok = lv_assets_texture(lv_world_assets(world), image.texture, &pixels, err);
        if (ok)
            adapt_alpha(&pixels, image.kind);
        ok = ok && lv_png_encode(&pixels, bytes, err);
    }
    lv_image_free(&pixels);
    return ok;
}
