#include "tools/export/materials.h"

#include <stdlib.h>

#include "formats/image/jpeg.h"
#include "formats/image/png.h"
#include "math/random.h"
#include "tools/export/terrain_image.h"

// The bed has the colour of the water over it already, so the surface need only veil it.
#define SEA_COLOUR ((lv_rgba){20, 84, 125, 80})

// The index of a key, or else `next`, which it has from then on.
static size_t index_of(lv_finishes *f, lv_map *numbers, uint64_t key, size_t next) {
    const uintptr_t number = (uintptr_t)lv_map_get(numbers, key);
    f->out_of_memory |= !number && !lv_map_put(numbers, key, (void *)(uintptr_t)(next + 1));
    return number ? number - 1 : next;
}

static size_t add_picture(lv_finishes *f, lv_picture picture) {
    const size_t index = index_of(f, &f->picture_numbers, lv_hash(picture.texture) + picture.kind, f->pictures.count);
    f->out_of_memory |= index == f->pictures.count && !LV_PUSH(&f->pictures, picture);
    return index;
}

static size_t add_finish(lv_finishes *f, lv_finish finish) {
    const lv_rgba c = finish.colour, e = finish.emissive;
    const lv_texture_sampler s = finish.sampler;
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
                              lv_image_byte(finish.cutoff),
                              lv_image_byte(finish.glow),
                              finish.is_blended,
                              finish.is_two_sided,
                              finish.is_glossy};
    uint64_t key = lv_hash(lv_hash(finish.picture) + finish.emissive_picture);
    for (size_t i = 0; i < LV_COUNT(looks); i++)
        key = lv_hash(key + looks[i] + 1);
    const size_t index = index_of(f, &f->finish_numbers, key, f->all.count);
    f->out_of_memory |= index == f->all.count && !LV_PUSH(&f->all, finish);
    return index;
}

size_t lv_finish_of_material(lv_finishes *f, const lv_material *m, lv_rgba colour) {
    const bool is_blended = m->blend != LV_BLEND_OPAQUE;
    const bool is_light = m->blend == LV_BLEND_ADD || m->blend == LV_BLEND_ADD_BY_ALPHA;
    const bool is_inverse = is_blended && m->inverse_alpha;
    const lv_picture picture = {m->texture, is_light     ? LV_PICTURE_LIGHT
                                            : is_inverse ? LV_PICTURE_INVERSE_ALPHA
                                                         : LV_PICTURE_PLAIN};
    if (is_inverse && !m->texture)
        colour.a = UINT8_MAX - colour.a;
    if (is_light && !m->texture)
        colour.a /= 2;
    lv_finish finish = {.name = "material",
                        .picture = m->texture ? add_picture(f, picture) : LV_NO_PICTURE,
                        .colour = colour,
                        .emissive_picture = LV_NO_PICTURE,
                        .sampler = m->texture || m->emissive_texture ? m->sampler : (lv_texture_sampler){0},
                        .cutoff = is_blended ? 0 : m->cutoff,
                        .glow = is_light ? 1 : (float)lv_clamp(m->glow, 0, 1),
                        .is_blended = is_blended,
                        .is_two_sided = m->two_sided || m->has_back};
    if (m->emissive.r || m->emissive.g || m->emissive.b) {
        finish.glow = 1;
        finish.emissive = m->emissive;
        if (m->emissive_texture)
            finish.emissive_picture = add_picture(f, (lv_picture){m->emissive_texture});
    } else if (finish.glow > 0) {
        finish.emissive = colour;
        finish.emissive_picture = finish.picture;
    }
    return add_finish(f, finish);
}

size_t lv_finish_of_ground(lv_finishes *f, bool with_sea) {
    const size_t picture = add_picture(f, (lv_picture){0, with_sea ? LV_PICTURE_GROUND_UNDER_SEA : LV_PICTURE_GROUND});
    return add_finish(
        f,
        (lv_finish){"ground", picture, {255, 255, 255, 255}, LV_NO_PICTURE, .sampler = {LV_WRAP_CLAMP, LV_WRAP_CLAMP}});
}

size_t lv_finish_of_sea(lv_finishes *f) {
    return add_finish(f, (lv_finish){"water", LV_NO_PICTURE, SEA_COLOUR, LV_NO_PICTURE, .is_blended = true,
                                     .is_two_sided = true, .is_glossy = true});
}

void lv_finishes_free(lv_finishes *f) {
    free(f->all.items);
    free(f->pictures.items);
    lv_map_free(&f->finish_numbers, NULL);
    lv_map_free(&f->picture_numbers, NULL);
    *f = (lv_finishes){0};
}

static void adapt_alpha(lv_image *image, lv_picture_kind kind) {
    for (lv_rgba *p = image->pixels, *end = p + lv_image_area(image); kind != LV_PICTURE_PLAIN && p < end; p++)
        p->a = (uint8_t)(kind == LV_PICTURE_LIGHT ? p->a * lv_vec3_largest(lv_rgba_shares(*p)) : UINT8_MAX - p->a);
}

bool lv_picture_encode(const lv_world *world, lv_window window, lv_picture picture, lv_bytes *bytes, lv_error *err) {
    lv_image image = {0};
    bool ok;
    if (lv_picture_is_jpeg(picture)) {
        ok = lv_ground_picture(world, window, picture.kind == LV_PICTURE_GROUND_UNDER_SEA, &image, err) &&
             lv_jpeg_encode(&image, bytes, err);
    } else {
        ok = lv_world_texture(world, picture.texture, &image, err);
        if (ok)
            adapt_alpha(&image, picture.kind);
        ok = ok && lv_png_encode(&image, bytes, err);
    }
    lv_image_free(&image);
    return ok;
}
