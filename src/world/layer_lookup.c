#include "world/layer_lookup.h"

#include "core/hash.h"

const lv_layer_stack *lv_layer_lookup_at(lv_layer_lookup *lookup, int gx, int gy) {
    const int bx = gx / LV_BLOCK_SIDE, by = gy / LV_BLOCK_SIDE;
    if (!lookup->has_block || bx != lookup->bx || by != lookup->by) {
        lv_world_layer_codes(lookup->world, bx, by, lookup->codes);
        lookup->has_block = true;
        lookup->bx = bx;
        lookup->by = by;
    }
    const uint32_t code = lookup->codes[gy % LV_BLOCK_SIDE * LV_BLOCK_SIDE + gx % LV_BLOCK_SIDE];
    struct lv_cached_stack *known = &lookup->cached[lv_hash(code) % LV_CACHED_STACKS];
    if (!known->stack.count || known->code != code)
        *known = (struct lv_cached_stack){code, lv_world_layer_stack(lookup->world, code)};
    return &known->stack;
}
