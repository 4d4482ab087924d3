#include "dat/hooks.h"

#include "base/array.h"

enum { REPLACE_PART_HOOK = 5 };

static void skip_hook(lv_reader *in) {
    static const uint8_t payload_bytes[] = {0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 40,
                                            4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    const uint32_t type = lv_read_u32(in);
    lv_skip(in, 4); // direction
    if (type == REPLACE_PART_HOOK) {
        lv_skip(in, 1);                                // the part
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
