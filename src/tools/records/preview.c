#include "tools/records/preview.h"

#include "layers/dat/textures.h"

enum { PALETTE_WIDTH = 64, SET_WIDTH = 256, MAX_SET_ROWS = 64 }; // pixels

static bool draw_palette(lv_dat_palette palette, lv_image *image, lv_error *err) {
    if (!palette.count)
        return true;
    if (!lv_image_new(image, PALETTE_WIDTH, ((int64_t)palette.count + PALETTE_WIDTH - 1) / PALETTE_WIDTH, err))
        return false;
    for (size_t i = 0; i < lv_image_area(image); i++)
        image->pixels[i] = i < palette.count ? palette.colours[i] : (lv_rgba){0};
    return true;
}

// Each shade is a band, sampled along its palette.
static bool draw_palette_set(const lv_dat *portal, lv_dat_palette_set set, lv_arena *arena, lv_image *image,
                             lv_error *err) {
    enum { BAND = 8 };
    const int rows = (int)lv_min(set.count, MAX_SET_ROWS);
    bool ok = !rows || lv_image_new(image, SET_WIDTH, (int64_t)rows * BAND, err);
    for (int row = 0; ok && row < rows; row++) {
        lv_dat_record record;
        ok = lv_dat_load(portal, LV_DAT_PALETTE, set.palettes[row], arena, &record, err);
        for (int i = 0; ok && i < SET_WIDTH * BAND; i++)
            *lv_image_at(image, i % SET_WIDTH, row * BAND + i / SET_WIDTH) =
                record.palette.count
                    ? record.palette.colours[(size_t)(i % SET_WIDTH) * record.palette.count / SET_WIDTH]
                    : (lv_rgba){0};
    }
    return ok;
}

static bool draw_surface(const lv_dat_files *files, const lv_dat_surface *surface, lv_image *image, lv_error *err) {
    if (lv_dat_surface_is_textured(surface))
        return lv_dat_load_image(files, surface->texture, surface->palette, surface->type & LV_DAT_SURFACE_ALPHA_TEST,
                                 image, err);
    if (!lv_image_new(image, 1, 1, err))
        return false;
    *image->pixels = surface->colour;
    image->pixels->a = lv_image_byte(1 - surface->translucency);
    return true;
}

bool lv_record_preview(const lv_dat_files *files, lv_dat_key key, lv_image *image, lv_error *err) {
    const lv_dat_type type = lv_record_type(files, key);
    *image = (lv_image){0};
    if (type == LV_DAT_IMAGE || type == LV_DAT_SURFACE_TEXTURE)
        return lv_dat_load_image(files, key.id, 0, false, image, err);
    if (!files->portal || (type != LV_DAT_SURFACE && type != LV_DAT_PALETTE && type != LV_DAT_PALETTE_SET))
        return true;
    lv_arena arena = {0};
    lv_dat_record record;
    const bool ok =
        lv_dat_load(files->portal, type, key.id, &arena, &record, err) &&
        (type == LV_DAT_SURFACE   ? draw_surface(files, &record.surface, image, err)
         : type == LV_DAT_PALETTE ? draw_palette(record.palette, image, err)
                                  : draw_palette_set(files->portal, record.palette_set, &arena, image, err));
    lv_arena_free(&arena);
    if (!ok)
        lv_image_free(image);
    return ok;
}
