#include "formats/dat/dxt.h"

#include <string.h>

enum { SIDE = 4, PIXELS = SIDE * SIDE, HALF_BYTES = 8 };

// Interpolates from a to b by step / steps, rounding down.
static uint8_t lerp_byte(int a, int b, int step, int steps) {
    return (uint8_t)((a * (steps - step) + b * step) / steps);
}

static lv_rgba lerp_colour(lv_rgba a, lv_rgba b, int step, int steps) {
    return (lv_rgba){lerp_byte(a.r, b.r, step, steps), lerp_byte(a.g, b.g, step, steps),
                     lerp_byte(a.b, b.b, step, steps), 255};
}

static void decode_colours(const uint8_t *bytes, bool has_one_bit_alpha, lv_rgba pixels[PIXELS]) {
    const uint16_t first = lv_le16(bytes), second = lv_le16(bytes + 2);
    lv_rgba colours[4] = {lv_widen_565(first), lv_widen_565(second)};
    if (has_one_bit_alpha && first <= second) {
        colours[2] = lerp_colour(colours[0], colours[1], 1, 2); // colours[3] stays transparent black
    } else {
        colours[2] = lerp_colour(colours[0], colours[1], 1, 3);
        colours[3] = lerp_colour(colours[0], colours[1], 2, 3);
    }
    const uint32_t indices = lv_le32(bytes + 4);
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = colours[indices >> 2 * i & 3];
}

static void decode_dxt3_alpha(const uint8_t *bytes, lv_rgba pixels[PIXELS]) {
    for (int i = 0; i < PIXELS; i++)
        pixels[i].a = lv_widen_4((unsigned)bytes[i / 2] >> i % 2 * 4);
}

static void decode_dxt5_alpha(const uint8_t *bytes, lv_rgba pixels[PIXELS]) {
    uint8_t levels[8] = {bytes[0], bytes[1], [6] = 0, [7] = 255};
    const int steps = bytes[0] > bytes[1] ? 7 : 5;
    for (int step = 1; step < steps; step++)
        levels[step + 1] = lerp_byte(bytes[0], bytes[1], step, steps);
    const uint64_t indices = lv_le16(bytes + 2) | (uint64_t)lv_le32(bytes + 4) << 16;
    for (int i = 0; i < PIXELS; i++)
        pixels[i].a = levels[indices >> 3 * i & 7];
}

static void store_block(const lv_rgba pixels[PIXELS], int left, int top, lv_image out) {
    if (left + SIDE <= out.width && top + SIDE <= out.height) {
        for (size_t row = 0; row < SIDE; row++)
            memcpy(lv_image_at(&out, left, top + (int)row), &pixels[row * SIDE], SIDE * sizeof *pixels);
        return;
    }
    for (int i = 0; i < PIXELS; i++)
        if (left + i % SIDE < out.width && top + i / SIDE < out.height)
            *lv_image_at(&out, left + i % SIDE, top + i / SIDE) = pixels[i];
}

void lv_dxt_decode(lv_dat_format format, const uint8_t *blocks, lv_image *out) {
    const size_t alpha_bytes = format == LV_DAT_DXT1 ? 0 : HALF_BYTES;
    for (int top = 0; top < out->height; top += SIDE) {
        for (int left = 0; left < out->width; left += SIDE, blocks += alpha_bytes + HALF_BYTES) {
            lv_rgba pixels[PIXELS];
            decode_colours(blocks + alpha_bytes, format == LV_DAT_DXT1, pixels);
            if (format == LV_DAT_DXT3)
                decode_dxt3_alpha(blocks, pixels);
            if (format == LV_DAT_DXT5)
                decode_dxt5_alpha(blocks, pixels);
            store_block(pixels, left, top, *out);
        }
    }
}
