// Decoding of DXT1, DXT3 and DXT5 (also called BC1, BC2 and BC3), and of the packed colours that they share with other
// pixel formats.
#pragma once

#include "formats/dat/image.h"

// Fills `out`, which must already be allocated. `blocks` must hold every 4 x 4 block, including partial ones.
void lv_dxt_decode(lv_dat_format format, const uint8_t *blocks, lv_image *out);

// A channel is widened by repeating its bits, so that its largest value becomes 255.
static inline uint8_t lv_widen_4(unsigned low_bits) {
    return (uint8_t)((low_bits & 15) * 17);
}

static inline uint8_t lv_widen_5(unsigned low_bits) {
    return (uint8_t)((low_bits & 31) << 3 | (low_bits & 31) >> 2);
}

static inline lv_rgba lv_widen_565(unsigned packed) {
    const unsigned g = packed >> 5 & 63;
    return (lv_rgba){lv_widen_5(packed >> 11), (uint8_t)(g << 2 | g >> 4), lv_widen_5(packed), 255};
}
