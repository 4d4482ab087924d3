#include "tools/export/materials.h"

#include <stdlib.h>

#include "core/hash.h"
#include "formats/image/jpeg.h"
#include "formats/image/png.h"
#include "tools/export/terrain_image.h"

// The bed has the colour of the water over it already, so the surface need only veil it.
#define SEA_COLOUR ((lv_rgba){20, 84, 125, 80})

// The index of a key, or else `next`, which it has from then on.
static size_t index_of(lv_export_materials *f, lv_hashmap *numbers, uint64_t key, size_t next) {
    const uintptr_t number = (uintptr_t)lv_hashmap_get(numbers, key);
    f->out_of_memory |= !number && !lv_hashmap_put(numbers, key, (void *)(uintptr_t)(next + 1));
    return number ? number - 1 : next;
}

static size_t add_image(lv_export_materials *f, lv_export_image image) {
    const size_t index = index_of(f, &f->image_numbers, lv_hash(image.texture) + image.kind, f->images.count);
    f->out_of_memory |= index == f->images.count && !LV_PUSH(&f->images, image);
    return index;
}

static size_t add_finish(lv_export_materials *f, lv_export_material exported) {
    const lv_rgba c = exported.colour, e = exported.emissive;
    const lv_texture_sampler s = exported.sampler;
    const unsigned looks[] = {c.r,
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
    for (size_t i = 0; i < LV_COUNT(looks); i++)
        key = lv_hash(key + looks[i] + 1);
    const size_t index = index_of(f, &f->material_numbers, key, f->all.count);
    f->out_of_memory |= index == f->all.count && !LV_PUSH(&f->all, exported);
    return index;
}

size_t lv_export_material_of(lv_export_materials *f, const lv_material *m, lv_rgba colour) {
    const bool is_blended = m->blend != LV_BLEND_OPAQUE;
    const bool is_light = m->blend == LV_BLEND_ADD || m->blend == LV_BLEND_ADD_BY_ALPHA;
    const bool is_inverse = is_blended && m->inverse_alpha;
    const lv_export_image image = {m->texture, is_light     ? LV_EXPORT_IMAGE_LIGHT
                                               : is_inverse ? LV_EXPORT_IMAGE_INVERSE_ALPHA
                                                            : LV_EXPORT_IMAGE_PLAIN};
    if (is_inverse && !m->texture)
        colour.a = UINT8_MAX - colour.a;
    if (is_light && !m->texture)
        colour.a /= 2;
    lv_export_material exported = {.name = "material",
                                   .image = m->texture ? add_image(f, image) : LV_NO_IMAGE,
                                   .colour = colour,
                                   .emissive_image = LV_NO_IMAGE,
                                   .sampler = m->texture || m->emissive_texture ? m->sampler : (lv_texture_sampler){0},
                                   .cutoff = is_blended ? 0 : m->cutoff,
                                   .glow = is_light ? 1 : (float)lv_clamp(m->glow, 0, 1),
                                   .is_blended = is_blended,
                                   .is_two_sided = m->two_sided || m->has_back};
    if (m->emissive.r || m->emissive.g || m->emissive.b) {
        exported.glow = 1;
        exported.emissive = m->emissive;
        if (m->emissive_texture)
            exported.emissive_image = add_image(f, (lv_export_image){m->emissive_texture});
    } else if (exported.glow > 0) {
        exported.emissive = colour;
        exported.emissive_image = exported.image;
    }
    return add_finish(f, exported);
}

size_t lv_export_material_of_terrain(lv_export_materials *f, bool with_sea) {
    const size_t image =
        add_image(f, (lv_export_image){0, with_sea ? LV_EXPORT_IMAGE_TERRAIN_UNDER_SEA : LV_EXPORT_IMAGE_TERRAIN});
    return add_finish(
        f, (lv_export_material){
               "ground", image, {255, 255, 255, 255}, LV_NO_IMAGE, .sampler = {LV_WRAP_CLAMP, LV_WRAP_CLAMP}});
}

size_t lv_export_material_of_sea(lv_export_materials *f) {
    return add_finish(f, (lv_export_material){"water", LV_NO_IMAGE, SEA_COLOUR, LV_NO_IMAGE, .is_blended = true,
                                              .is_two_sided = true, .is_glossy = true});
}

void lv_export_materials_free(lv_export_materials *f) {
    free(f->all.items);
    free(f->images.items);
    lv_hashmap_free(&f->material_numbers, NULL);
    lv_hashmap_free(&f->image_numbers, NULL);
    *f = (lv_export_materials){0};
}

static void adapt_alpha(lv_image *image, lv_export_image_kind kind) {
    for (lv_rgba *p = image->pixels, *end = p + lv_image_area(image); kind != LV_EXPORT_IMAGE_PLAIN && p < end; p++)
        p->a =
            (uint8_t)(kind == LV_EXPORT_IMAGE_LIGHT ? p->a * lv_vec3_largest(lv_rgba_fractions(*p)) : UINT8_MAX - p->a);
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
