#include "world/dat/textures.h"

#include "dat/record.h"
#include "picture/jpeg.h"

// A texture id is the SurfaceTexture, then the palette's low 24 bits, then these.
#define OWN_PALETTE_BIT ((uint64_t)1 << 56)
#define CUT_OUT_BIT ((uint64_t)1 << 57)

// Replaces a SurfaceTexture's id with that of its first image that exists.
static bool choose_image(const lv_dat_files *files, lv_arena *arena, uint32_t *id, lv_error *err) {
    lv_dat_record record;
    if (!lv_dat_load(files->portal, LV_DAT_SURFACE_TEXTURE, *id, arena, &record, err))
        return false;
    for (uint32_t i = 0; i < record.surface_texture.image_count; i++) {
        if (lv_dat_files_with_image(files, record.surface_texture.images[i])) {
            *id = record.surface_texture.images[i];
            return true;
        }
    }
    return LV_FAIL(err, LV_ERROR_MISSING, "%s: record 0x%08X: none of its images is in the file",
                   lv_dat_path(files->portal), *id);
}

bool lv_dat_decode_record(const lv_dat *holder, uint32_t id, const lv_dat_image *image, lv_dat_palette palette,
                          bool cut_out, lv_image *out, lv_error *err) {
    const bool ok = image->format == LV_DAT_JPEG ? lv_jpeg_decode(image->data, image->data_size, out, err)
                                                 : lv_dat_decode_image(image, palette, cut_out, out, err);
    if (!ok)
        lv_error_prefix(err, "%s: record 0x%08X", lv_dat_path(holder), id);
    return ok;
}

static bool read_and_decode(const lv_dat_files *files, uint32_t id, uint32_t palette, bool cut_out, lv_arena *arena,
                            lv_image *out, lv_error *err) {
    const lv_dat *found = lv_dat_files_with_image(files, id), *holder = found ? found : files->portal;
    lv_dat_record record, colours = {.palette = {0}};
    const lv_dat_image *image = &record.image;
    return lv_dat_load(holder, LV_DAT_IMAGE, id, arena, &record, err) &&
           (!lv_dat_image_is_paletted(image) ||
            lv_dat_load(files->portal, LV_DAT_PALETTE, palette ? palette : image->palette, arena, &colours, err)) &&
           lv_dat_decode_record(holder, id, image, colours.palette, cut_out, out, err);
}

bool lv_dat_load_image(const lv_dat_files *files, uint32_t id, uint32_t palette, bool cut_out, lv_image *image,
                       lv_error *err) {
    const lv_dat_type type = lv_dat_type_in(files->portal, id);
    if (type != LV_DAT_IMAGE && type != LV_DAT_SURFACE_TEXTURE)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: 0x%08X is not a texture: their ids begin with 0x05, 0x06 or 0x07",
                       lv_dat_path(files->portal), id);
    lv_arena arena = {0};
    const bool ok = (type == LV_DAT_IMAGE || choose_image(files, &arena, &id, err)) &&
                    read_and_decode(files, id, palette, cut_out, &arena, image, err);
    lv_arena_free(&arena);
    return ok;
}

lv_texture_id lv_dat_texture_id(uint32_t surface_texture, uint32_t palette, bool cut_out) {
    const uint64_t own_palette = palette ? OWN_PALETTE_BIT | (uint64_t)(palette & 0xFFFFFF) << 32 : 0;
    return surface_texture ? surface_texture | own_palette | (cut_out ? CUT_OUT_BIT : 0) : 0;
}

bool lv_dat_load_texture(const lv_dat_files *files, lv_texture_id id, lv_image *image, lv_error *err) {
    const uint32_t palette = id & OWN_PALETTE_BIT ? LV_DAT_PALETTE_BASE | (uint32_t)(id >> 32 & 0xFFFFFF) : 0;
    if (!lv_dat_load_image(files, (uint32_t)id, palette, id & CUT_OUT_BIT, image, err))
        return false;
    if (id & CUT_OUT_BIT)
        lv_image_fill_transparent(image);
    return true;
}
