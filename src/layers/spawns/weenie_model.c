#include "layers/spawns/weenie_model.h"

#include <stdlib.h>

#include "layers/dat/models.h"

enum { ARMOUR = 0x2 };                           // a bit of an item type
enum { PALETTE_UNIT = 8, WHOLE_PALETTE = 2048 }; // entries

// As in ACE, what is worn is always dyed, and an object's own clothing only if it has a dye or a shade.
static bool add_outfit(const lv_weenie *weenie, lv_recolouring recolouring, bool is_worn, lv_dat_changes *changes) {
    const int32_t dye = recolouring.dye > 0 ? recolouring.dye : weenie->dye;
    const float shade = recolouring.shade > 0 ? recolouring.shade : weenie->shade;
    const bool is_dyed = is_worn || dye >= 0 || !isnan(shade);
    return !weenie->clothing ||
           LV_PUSH(changes, (lv_dat_change){is_dyed ? LV_CHANGE_DYED_OUTFIT : LV_CHANGE_OUTFIT, weenie->clothing,
                                            dye > 0 ? (uint32_t)dye : 0, .shade = isnan(shade) ? 0 : shade});
}

static lv_dat_change change_of(const lv_weenie_swap *swap) {
    if (swap->kind != LV_SWAP_OF_PALETTE)
        return (lv_dat_change){swap->kind == LV_SWAP_OF_PART ? LV_CHANGE_PART : LV_CHANGE_TEXTURE, swap->id, swap->a,
                               swap->b};
    // The database may hold only the low bits of the id.
    return (lv_dat_change){LV_CHANGE_PALETTE, swap->id | LV_DAT_PALETTE_BASE,
                           (uint16_t)swap->a * (uint32_t)PALETTE_UNIT,
                           swap->b ? (uint16_t)swap->b * (uint32_t)PALETTE_UNIT : WHOLE_PALETTE};
}

// Items that come by chance form sets whose probabilities add up to 1. The first of each set is worn.
static bool add_worn(const lv_server_content *content, const lv_weenie *wearer, bool is_armour,
                     lv_dat_changes *changes) {
    double chance_so_far = 0;
    bool ok = true;
    for (const lv_wielded *worn = wearer->wielded; ok && worn; worn = worn->next) {
        const bool is_by_chance = worn->is_by_chance && worn->shade != 0, is_first = chance_so_far == 0;
        if (is_by_chance)
            chance_so_far = chance_so_far + worn->shade < 0.999 ? chance_so_far + worn->shade : 0;
        const lv_weenie *item = !is_by_chance || is_first ? lv_server_weenie(content, worn->wcid) : NULL;
        if (item && ((item->item_type & ARMOUR) != 0) == is_armour)
            ok = add_outfit(item, (lv_recolouring){worn->dye, worn->is_by_chance ? 0 : worn->shade}, true, changes);
    }
    return ok;
}

static bool add_changes(const lv_server_content *content, const lv_weenie *weenie, lv_recolouring recolouring,
                        lv_dat_changes *changes) {
    const lv_spawn_group group = lv_spawn_group_of(weenie);
    const uint32_t command = group != LV_SPAWNS_DOORS ? LV_DAT_IDLE
                             : weenie->starts_open    ? LV_DAT_DOOR_OPEN
                                                      : LV_DAT_DOOR_SHUT;
    bool ok = LV_PUSH(changes, (lv_dat_change){LV_CHANGE_MOTION, weenie->motion_table, command}) &&
              LV_PUSH(changes, (lv_dat_change){LV_CHANGE_BASE_PALETTE, weenie->base_palette}) &&
              (group != LV_SPAWNS_HIDDEN || LV_PUSH(changes, (lv_dat_change){LV_CHANGE_MARKER})) &&
              add_outfit(weenie, recolouring, false, changes);
    for (const lv_weenie_swap *swap = weenie->swaps; ok && swap; swap = swap->next)
        ok = LV_PUSH(changes, change_of(swap));
    return ok && add_worn(content, weenie, false, changes) && add_worn(content, weenie, true, changes);
}

lv_model_id lv_weenie_model(const lv_spawn_layer *layer, const lv_weenie *weenie, lv_recolouring recolouring) {
    lv_dat_changes changes = {0};
    const bool ok = !weenie || add_changes(&layer->content, weenie, recolouring, &changes);
    const uint32_t obj_desc =
        ok ? lv_dat_catalogue_add(layer->catalogue, (lv_dat_obj_desc){changes.count, changes.items}) : 0;
    free(changes.items);
    return obj_desc ? lv_dat_dressed_model_id(weenie ? weenie->setup : 0, obj_desc) : 0;
}
