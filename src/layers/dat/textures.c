#include "layers/dat/textures.h"

#include "formats/dat/record.h"
#include "formats/image/jpeg.h"
#include "layers/dat/appearance.h"
#include "layers/dat/terrain_layers.h"
#include "terrain/sampler.h"

// From its lowest bit, a texture id holds the SurfaceTexture's id, the low 24 bits of the palette's id or the number
// of a dye, and these flags.
#define OWN_PALETTE_BIT ((uint64_t)1 << 56)
#define ALPHA_TEST_BIT ((uint64_t)1 << 57)
#define DYE_BIT ((uint64_t)1 << 59)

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

bool lv_dat_decode_record(const lv_dat *file, uint32_t id, const lv_dat_image *image, lv_dat_palette palette,
                          bool alpha_test, lv_image *out, lv_error *err) {
    const bool ok = image->format == LV_DAT_JPEG ? lv_jpeg_decode(image->data, image->data_size, out, err)
                                                 : lv_dat_decode_image(image, palette, alpha_test, out, err);
    if (!ok)
        lv_error_prefix(err, "%s: record 0x%08X", lv_dat_path(file), id);
    return ok;
}

// `id` becomes that of the image, and `file` the one that has it.
static bool read_image(const lv_dat_files *files, uint32_t *id, const lv_dat **file, lv_arena *arena,
                       lv_dat_record *record, lv_error *err) {
    const lv_dat_type type = lv_dat_type_in(files->portal, *id);
    if (type != LV_DAT_IMAGE && type != LV_DAT_SURFACE_TEXTURE)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: 0x%08X is not a texture: their ids begin with 0x05, 0x06 or 0x07",
                       lv_dat_path(files->portal), *id);
    if (type != LV_DAT_IMAGE && !choose_image(files, arena, id, err))
        return false;
    const lv_dat *found = lv_dat_files_with_image(files, *id);
    *file = found ? found : files->portal;
    return lv_dat_load(*file, LV_DAT_IMAGE, *id, arena, record, err);
}

// With no changes in `dye`, the image has its own palette.
static bool load_dyed_image(const lv_dat_files *files, uint32_t id, lv_dat_obj_desc dye, bool alpha_test,
                            lv_image *image, lv_error *err) {
    lv_arena arena = {0};
    const lv_dat *file;
    lv_dat_record record;
    lv_dat_palette palette = {0};
    bool ok = read_image(files, &id, &file, &arena, &record, err);
    if (ok && lv_dat_image_is_paletted(&record.image)) {
        const lv_dat_obj_desc own = {1, &(lv_dat_change){LV_CHANGE_BASE_PALETTE, record.image.palette}};
        ok = lv_dat_mix_palette(files->portal, dye.count ? dye : own, &arena, &palette, err);
    }
    ok = ok && lv_dat_decode_record(file, id, &record.image, palette, alpha_test, image, err);
    lv_arena_free(&arena);
    return ok;
}

bool lv_dat_load_image(const lv_dat_files *files, uint32_t id, uint32_t palette, bool alpha_test, lv_image *image,
                       lv_error *err) {
    const lv_dat_obj_desc dye = {palette != 0, &(lv_dat_change){LV_CHANGE_BASE_PALETTE, palette}};
    return load_dyed_image(files, id, dye, alpha_test, image, err);
}

uint32_t lv_dat_own_palette(const lv_dat_files *files, uint32_t surface_texture) {
    lv_arena arena = {0};
    const lv_dat *file;
    lv_dat_record record;
    lv_error ignored;
    const bool is_read = read_image(files, &surface_texture, &file, &arena, &record, &ignored);
    lv_arena_free(&arena);
    return is_read && lv_dat_image_is_paletted(&record.image) ? record.image.palette : 0;
}

lv_texture_id lv_dat_dyed_texture_id(lv_texture_id texture, uint32_t dye) {
    return (texture & (UINT32_MAX | ALPHA_TEST_BIT)) | DYE_BIT | (uint64_t)dye << 32;
}

lv_texture_id lv_dat_texture_id(uint32_t surface_texture, uint32_t palette, bool alpha_test) {
    const uint64_t own_palette = palette ? OWN_PALETTE_BIT | (uint64_t)(palette & 0xFFFFFF) << 32 : 0;
    return surface_texture ? surface_texture | own_palette | (alpha_test ? ALPHA_TEST_BIT : 0) : 0;
}

bool lv_dat_load_texture(const lv_dat_files *files, lv_dat_catalogue *catalogue, lv_texture_id id, lv_image *image,
                         lv_error *err) {
    const uint32_t number = (uint32_t)(id >> 32 & 0xFFFFFF);
    const bool alpha_test = id & ALPHA_TEST_BIT;
    if (!(id & DYE_BIT ? load_dyed_image(files, (uint32_t)id, lv_dat_catalogue_obj_desc(catalogue, number), alpha_test,
                                         image, err)
                       : lv_dat_load_image(files, (uint32_t)id, id & OWN_PALETTE_BIT ? LV_DAT_PALETTE_BASE | number : 0,
                                           alpha_test, image, err)))
        return false;
    if (id & ALPHA_TEST_BIT)
        lv_image_fill_transparent(image);
    return true;
}

// The low byte of a fallback id is the terrain type or the mask's corners. No texture from a file has FALLBACK_BIT.
#define FALLBACK_BIT ((uint64_t)1 << 58)
enum { MASK_BIT = 0x100, ROAD_BIT = 0x200, MASK_SIDE = 64 };

static const uint32_t FALLBACK_COLOURS[LV_DAT_TERRAIN_TEXTURES] = {
    0x7D7468, // barren rock
    0x62823C, // grassland
    0xB9D3DE, // ice
    0x4A7A32, // lush grass
    0x4F6242, // marsh
    0x574330, // mud
    0x2F2C33, // obsidian
    0x86694A, // packed dirt
    0x7C7047, // patchy dirt
    0x748045, // patchy grass
    0xCDB67C, // yellow sand
    0xA9A496, // grey sand
    0xB09A72, // rocky sand
    0x9A7B5C, // sedimentary rock
    0x77775A, // semi-barren rock
    0xE6E9EF, // snow
    0x42789B, // running water
    0x3D7290, // still fresh water
    0x3A7FA0, // shallow sea
    0x3F84A0, // still shallow sea
    0x1F4C7A, // deep sea
    0x435429, // forest floor
    0x42789B, // imitation running water
    0x4E7060, // sea slime
    0x9C6746, // argila
    0x4C3530, // volcano
    0x6E3724, // volcano
    0x86B4D8, // blue ice
    0x587440, // moss
    0x36502F, // dark moss
    0x55583A, // olthoi
    0x6A6058, // desolate
    0xA39274, // road
};

lv_texture_id lv_fallback_terrain_texture(int type) {
    return FALLBACK_BIT | (uint64_t)type;
}

lv_texture_id lv_fallback_mask(unsigned corners, bool is_road) {
    return FALLBACK_BIT | MASK_BIT | (is_road ? ROAD_BIT : 0) | corners;
}

bool lv_is_fallback_texture(lv_texture_id id) {
    return id & FALLBACK_BIT;
}

// A mask's coverage, 0..1, at a point that is s of the way east and t of the way north across the cell.
static double coverage(unsigned corners, bool is_road, double s, double t) {
    if (is_road)
        return lv_smoothstep(-1, 1, lv_dat_road_depth(corners, (lv_vec2){s * LV_STANDARD_CELL, t * LV_STANDARD_CELL}));
    double weight = 0;
    for (lv_corner corner = LV_SW; corner < LV_CORNERS; corner++)
        if (corners >> corner & 1)
            weight += (lv_corner_east(corner) ? s : 1 - s) * (lv_corner_north(corner) ? t : 1 - t);
    return lv_smoothstep(0.3, 0.7, weight);
}

bool lv_fallback_texture_load(lv_texture_id id, lv_image *image, lv_error *err) {
    const int side = id & MASK_BIT ? MASK_SIDE : 1;
    if (!lv_image_new(image, side, side, err))
        return false;
    if (!(id & MASK_BIT)) {
        const uint32_t rgb = FALLBACK_COLOURS[id & 0xFF];
        image->pixels[0] = (lv_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
        return true;
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const uint8_t level =
                lv_image_byte(1 - coverage(id & 0xF, id & ROAD_BIT, (x + 0.5) / side, 1 - (y + 0.5) / side));
            *lv_image_at(image, x, y) = (lv_rgba){level, level, level, 255};
        }
    }
    return true;
}
