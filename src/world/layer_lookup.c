#include "world/layer_lookup.h"

#include "math/random.h"

const lv_ground_mix *lv_mix_reader_at(lv_mix_reader *r, int gx, int gy) {
    const int bx = gx / LV_BLOCK_SIDE, by = gy / LV_BLOCK_SIDE;
    if (!r->has_block || bx != r->bx || by != r->by) {
        lv_world_ground_codes(r->world, bx, by, r->codes);
        r->has_block = true;
        r->bx = bx;
        r->by = by;
    }
    const uint32_t code = r->codes[gy % LV_BLOCK_SIDE * LV_BLOCK_SIDE + gx % LV_BLOCK_SIDE];
    struct lv_remembered_mix *known = &r->remembered[lv_hash(code) % LV_REMEMBERED_MIXES];
    if (!known->mix.count || known->code != code)
        *known = (struct lv_remembered_mix){code, lv_world_ground_mix(r->world, code)};
    return &known->mix;
}
