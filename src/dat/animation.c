#include "dat/animation.h"

#include "dat/hooks.h"

enum { MOVES_WHOLE_OBJECT = 0x1 };

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err) {
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    animation->part_count = lv_read_u32(in);
    animation->frame_count = lv_read_count(in, 4);
    if (flags & MOVES_WHOLE_OBJECT)
        lv_read_span(in, animation->frame_count, LV_FRAME_BYTES);
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        lv_read_span(in, animation->part_count, LV_FRAME_BYTES);
        lv_dat_skip_hooks(in);
    }
    return lv_reader_finish(in, err);
}
