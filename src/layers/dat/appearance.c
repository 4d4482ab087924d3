#include "layers/dat/appearance.h"

#include <stdlib.h>

enum { PALETTE_ENTRIES = 2048 };

static bool add_pieces(const lv_dat_outfit *outfit, lv_dat_changes *swaps) {
    bool ok = true;
    for (const lv_dat_piece *piece = outfit->pieces; ok && piece < outfit->pieces + outfit->piece_count; piece++) {
        ok = LV_PUSH(swaps, (lv_dat_change){LV_CHANGE_PART, piece->gfx_obj, piece->part});
        for (uint32_t i = 0; ok && i < piece->swap_count; i++)
            ok = LV_PUSH(
                swaps, (lv_dat_change){LV_CHANGE_TEXTURE, piece->swaps[i].second, piece->part, piece->swaps[i].first});
    }
    return ok;
}

// As ACE does, this takes the table's first dye if it has none with the number.
static bool add_tints(lv_dat_database *database, const lv_dat_clothing *clothing, const lv_dat_change *change,
                      lv_dat_changes *tints) {
    const lv_dat_dye *dye = clothing->dyes;
    for (uint32_t i = 0; i < clothing->dye_count; i++)
        dye = clothing->dyes[i].number == change->a ? &clothing->dyes[i] : dye;
    bool ok = true;
    for (uint32_t i = 0; ok && clothing->dye_count && i < dye->tint_count; i++) {
        const lv_dat_tint *tint = &dye->tints[i];
        const lv_dat_record *set = lv_dat_database_cached(database, LV_DAT_PALETTE_SET, tint->palette_set);
        const uint32_t palette = set ? lv_dat_pick_shade(&set->palette_set, change->shade) : 0;
        for (uint32_t k = 0; ok && palette && k < tint->range_count; k++)
            ok = LV_PUSH(tints,
                         (lv_dat_change){LV_CHANGE_PALETTE, palette, tint->ranges[k].first, tint->ranges[k].second});
    }
    return ok;
}

// A Setup that the table lacks is left as it is.
static bool wear(lv_dat_database *database, uint32_t setup, const lv_dat_change *change, lv_dat_changes *swaps,
                 lv_dat_changes *tints) {
    lv_arena arena = {0};
    lv_dat_record record;
    const bool is_read = lv_dat_database_load(database, LV_DAT_CLOTHING, change->id, &arena, &record);
    const lv_dat_outfit *outfit = NULL;
    for (uint32_t i = 0; is_read && i < record.clothing.outfit_count; i++)
        outfit = record.clothing.outfits[i].setup == setup ? &record.clothing.outfits[i] : outfit;
    const bool ok = !outfit || (add_pieces(outfit, swaps) && (change->kind == LV_CHANGE_OUTFIT ||
                                                              add_tints(database, &record.clothing, change, tints)));
    lv_arena_free(&arena);
    return ok;
}

// As in the game, one range past the end of a palette cancels all recolouring.
static bool can_recolour(const lv_dat_changes *tints) {
    for (size_t i = 1; i < tints->count; i++)
        if ((uint64_t)tints->items[i].a + tints->items[i].b > PALETTE_ENTRIES)
            return false;
    return tints->count > 1;
}

bool lv_dat_appearance_of(lv_dat_database *database, lv_dat_catalogue *catalogue, uint32_t setup,
                          lv_dat_obj_desc obj_desc, lv_dat_appearance *appearance) {
    *appearance = (lv_dat_appearance){0};
    lv_dat_changes tints = {0};
    bool ok = !obj_desc.count || LV_PUSH(&tints, (lv_dat_change){LV_CHANGE_BASE_PALETTE});
    for (size_t i = 0; ok && i < obj_desc.count; i++) {
        const lv_dat_change *change = &obj_desc.changes[i];
        if (change->kind == LV_CHANGE_MOTION) {
            appearance->motion_table = change->id;
            appearance->command = change->a;
        } else if (change->kind == LV_CHANGE_BASE_PALETTE) {
            appearance->base_palette = tints.items[0].id = change->id;
        } else if (change->kind == LV_CHANGE_OUTFIT || change->kind == LV_CHANGE_DYED_OUTFIT) {
            ok = wear(database, setup, change, &appearance->swaps, &tints);
        } else if (change->kind == LV_CHANGE_MARKER) {
            appearance->has_marker = true;
        } else {
            ok = LV_PUSH(change->kind == LV_CHANGE_PALETTE ? &tints : &appearance->swaps, *change);
        }
    }
    if (ok && appearance->base_palette && can_recolour(&tints)) {
        appearance->dye = lv_dat_catalogue_add(catalogue, (lv_dat_obj_desc){tints.count, tints.items});
        ok = appearance->dye != 0;
    }
    free(tints.items);
    return ok;
}

uint32_t lv_dat_appearance_mesh(const lv_dat_appearance *appearance, uint32_t part, uint32_t own) {
    for (size_t i = appearance->swaps.count; i--;)
        if (appearance->swaps.items[i].kind == LV_CHANGE_PART && appearance->swaps.items[i].a == part)
            return appearance->swaps.items[i].id;
    return own;
}

uint32_t lv_dat_appearance_texture(const lv_dat_appearance *appearance, uint32_t part, uint32_t own) {
    for (size_t i = appearance->swaps.count; own && i--;) {
        const lv_dat_change *swap = &appearance->swaps.items[i];
        if (swap->kind == LV_CHANGE_TEXTURE && swap->a == part && swap->b == own)
            return swap->id;
    }
    return own;
}

bool lv_dat_mix_palette(const lv_dat *portal, lv_dat_obj_desc dye, lv_arena *arena, lv_dat_palette *palette,
                        lv_error *err) {
    for (const lv_dat_change *change = dye.changes; change < dye.changes + dye.count; change++) {
        lv_dat_record record;
        if (!lv_dat_load(portal, LV_DAT_PALETTE, change->id, arena, &record, err))
            return false;
        if (change == dye.changes)
            *palette = record.palette;
        for (uint32_t i = change->a; i < change->a + change->b && i < palette->count && i < record.palette.count; i++)
            palette->colours[i] = record.palette.colours[i];
    }
    return true;
}
