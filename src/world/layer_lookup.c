#include "world/layer_lookup.h"

#include "core/hash.h"

const lv_layer_stack *lv_layer_lookup_at(lv_layer_lookup *r, int gx, int gy) {
    const int bx = gx / LV_BLOCK_SIDE, by = gy / LV_BLOCK_SIDE;
    if (!r->has_block || bx != r->bx || by != r->by) {
        lv_world_layer_codes(r->world, bx, by, r->codes);
        r->has_block = true;
        r->bx = bx;
        r->by = by;
    }
    const uint32_t code = r->codes[gy % LV_BLOCK_SIDE * LV_BLOCK_SIDE + gx % LV_BLOCK_SIDE];
    struct lv_cached_stack *known = &r->cached[lv_hash(code) % LV_CACHED_STACKS];
    if (!known->stack.count || known->code != code)
        *known = (struct lv_cached_stack){code, lv_world_layer_stack(r->world, code)};
    return &known->stack;
}
