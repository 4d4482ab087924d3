#include "formats/dat/clothing.h"

bool lv_dat_parse_palette_set(lv_reader *in, lv_dat_palette_set *set, lv_error *err) {
    lv_read_own_id(in);
    set->count = lv_read_u32(in);
    set->palettes = lv_read_u32_list(in, &set->count);
    return lv_reader_finish(in, err);
}

uint32_t lv_dat_pick_shade(const lv_dat_palette_set *set, double shade) {
    return set->count && shade >= 0 && shade <= 1 ? set->palettes[(uint32_t)((set->count - 0.000001) * shade)] : 0;
}

static lv_dat_pair *read_pairs(lv_reader *in, uint32_t *count) {
    *count = lv_read_u32(in);
    lv_dat_pair *pairs = lv_read_list(in, count, 8, sizeof *pairs);
    for (uint32_t i = 0; i < *count; i++) {
        pairs[i].first = lv_read_u32(in);
        pairs[i].second = lv_read_u32(in);
    }
    return pairs;
}

static void read_outfit(lv_reader *in, lv_dat_outfit *outfit) {
    outfit->setup = lv_read_u32(in);
    outfit->piece_count = lv_read_u32(in);
    outfit->pieces = lv_read_list(in, &outfit->piece_count, 12, sizeof *outfit->pieces);
    for (uint32_t i = 0; i < outfit->piece_count; i++) {
        lv_dat_piece *piece = &outfit->pieces[i];
        piece->part = lv_read_u32(in);
        piece->gfx_obj = lv_read_u32(in);
        piece->swaps = read_pairs(in, &piece->swap_count);
    }
}

static void read_dye(lv_reader *in, lv_dat_dye *dye) {
    dye->number = lv_read_u32(in);
    dye->icon = lv_read_u32(in);
    dye->tint_count = lv_read_u32(in);
    dye->tints = lv_read_list(in, &dye->tint_count, 8, sizeof *dye->tints);
    for (uint32_t i = 0; i < dye->tint_count; i++) {
        dye->tints[i].ranges = read_pairs(in, &dye->tints[i].range_count);
        dye->tints[i].palette_set = lv_read_u32(in);
    }
}

static uint32_t read_hash_count(lv_reader *in) {
    const uint32_t count = lv_read_u16(in);
    lv_skip(in, 2); // buckets
    return count;
}

bool lv_dat_parse_clothing(lv_reader *in, lv_dat_clothing *clothing, lv_error *err) {
    lv_read_own_id(in);
    clothing->outfit_count = read_hash_count(in);
    clothing->outfits = lv_read_list(in, &clothing->outfit_count, 8, sizeof *clothing->outfits);
    for (uint32_t i = 0; i < clothing->outfit_count; i++)
        read_outfit(in, &clothing->outfits[i]);
    clothing->dye_count = read_hash_count(in);
    clothing->dyes = lv_read_list(in, &clothing->dye_count, 12, sizeof *clothing->dyes);
    for (uint32_t i = 0; i < clothing->dye_count; i++)
        read_dye(in, &clothing->dyes[i]);
    return lv_reader_finish(in, err);
}
