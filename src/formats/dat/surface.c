#include "formats/dat/surface.h"

// The game treats any translucency up to this as opaque.
#define MIN_TRANSLUCENCY 0.0002F

bool lv_dat_parse_surface(lv_reader *in, lv_dat_surface *surface, lv_error *err) {
    if (in->is_old) // a modern Surface, unlike other records, does not begin with its id
        lv_read_own_id(in);
    *surface = (lv_dat_surface){.type = lv_read_u32(in), .colour = {255, 255, 255, 255}};
    if (lv_dat_surface_is_textured(surface)) {
        surface->texture = lv_read_u32(in);
        surface->palette = lv_read_u32(in);
    } else {
        surface->colour = lv_read_colour(in);
        surface->colour.a = 255;
    }
    surface->translucency = (float)lv_clamp(lv_read_finite(in), 0, 1);
    surface->luminosity = (float)lv_clamp(lv_read_finite(in), 0, 1);
    lv_skip(in, 4); // diffuse factor
    if (surface->translucency > MIN_TRANSLUCENCY)
        surface->type |= LV_DAT_SURFACE_TRANSLUCENT;
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_surface_texture(lv_reader *in, lv_dat_surface_texture *texture, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 5); // category, and one byte that is always 2
    texture->image_count = lv_read_u32(in);
    texture->images = lv_read_u32_list(in, &texture->image_count);
    return lv_reader_finish(in, err);
}
