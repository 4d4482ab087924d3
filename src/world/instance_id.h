// The layout of an lv_instance_id. It is private to world/.
//
//     bits 63-60   the index of the content layer, plus one
//     bits 59-58   an lv_id_class
//     bits 57-0    listed, lining: the layer's own key for the instance
//                  generated, indoor: bx (17 bits), by (17), kind (3), and a count within those (21)
#pragma once

#include "world/landblock.h"

typedef enum lv_id_class { LV_ID_LISTED, LV_ID_LINING, LV_ID_GENERATED, LV_ID_INDOOR } lv_id_class;

enum { LV_ID_KEY_BITS = 58, LV_ID_BLOCK_BITS = 17, LV_ID_KIND_BITS = 3, LV_ID_COUNT_BITS = 21 };

static inline uint64_t lv_id_bits(uint64_t value, int bits) {
    return value & (((uint64_t)1 << bits) - 1);
}

static inline lv_instance_id lv_id_make(size_t layer, lv_id_class id_class, uint64_t key) {
    return ((uint64_t)(layer + 1) << 2 | id_class) << LV_ID_KEY_BITS | lv_id_bits(key, LV_ID_KEY_BITS);
}

static inline uint64_t lv_id_block_key(int bx, int by, lv_kind kind, size_t count) {
    const uint64_t block = (uint64_t)bx << LV_ID_BLOCK_BITS | (uint64_t)by;
    return (block << LV_ID_KIND_BITS | kind) << LV_ID_COUNT_BITS | lv_id_bits(count, LV_ID_COUNT_BITS);
}

// SIZE_MAX for the id zero.
static inline size_t lv_id_layer(lv_instance_id id) {
    return (size_t)(id >> (LV_ID_KEY_BITS + 2)) - 1;
}

static inline lv_id_class lv_id_class_of(lv_instance_id id) {
    return (lv_id_class)(id >> LV_ID_KEY_BITS & 3);
}

// The next two functions apply only to generated and indoor ids.
static inline lv_kind lv_id_kind(lv_instance_id id) {
    return (lv_kind)lv_id_bits(id >> LV_ID_COUNT_BITS, LV_ID_KIND_BITS);
}

static inline lv_block lv_id_block(lv_instance_id id) {
    const uint64_t block = id >> (LV_ID_KIND_BITS + LV_ID_COUNT_BITS);
    return (lv_block){(int)lv_id_bits(block >> LV_ID_BLOCK_BITS, LV_ID_BLOCK_BITS),
                      (int)lv_id_bits(block, LV_ID_BLOCK_BITS)};
}
