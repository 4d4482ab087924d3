#include "formats/dat/animation.h"

#include "core/array.h"

enum { MOVES_WHOLE_OBJECT = 0x1 };

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err) {
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    animation->part_count = lv_read_u32(in);
    animation->frame_count = lv_read_count(in, 4);
    if (flags & MOVES_WHOLE_OBJECT)
        lv_read_span(in, animation->frame_count, LV_TRANSFORM_BYTES);
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        lv_read_span(in, animation->part_count, LV_TRANSFORM_BYTES);
        lv_dat_skip_hooks(in);
    }
    return lv_reader_finish(in, err);
}

enum { REPLACE_PART_HOOK = 5 };

static void skip_hook(lv_reader *in) {
    static const uint8_t payload_bytes[] = {0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 40,
                                            4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    const uint32_t type = lv_read_u32(in);
    lv_skip(in, 4); // direction
    if (type == REPLACE_PART_HOOK) {
        lv_skip(in, 1);                                // part index
        lv_skip(in, lv_read_u16(in) & 0x8000 ? 2 : 0); // a packed id of two or four bytes
        lv_skip_padding(in);
    } else if (type < LV_COUNT(payload_bytes)) {
        lv_skip(in, payload_bytes[type]);
    } else {
        lv_reader_fail(in, LV_ERROR_CORRUPT, "there is no hook of type %u", type);
    }
}

void lv_dat_skip_hooks(lv_reader *in) {
    for (uint32_t left = lv_read_count(in, 8); left; left--)
        skip_hook(in);
}
