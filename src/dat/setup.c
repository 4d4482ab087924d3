#include "dat/setup.h"

#include "base/array.h"

enum { HAS_PARENTS = 0x1, HAS_SCALES = 0x2 };
enum { DEFAULT_POSE = 0, RESTING_POSE = 101 };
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

// Takes the resting pose, or else the default one. The others are for held and thrown things.
static void read_poses(lv_reader *in, lv_dat_setup *setup) {
    bool is_resting = false;
    for (uint32_t poses = lv_read_count(in, 8 + (size_t)setup->part_count * LV_FRAME_BYTES); poses; poses--) {
        const uint32_t key = lv_read_u32(in);
        if (!is_resting && (key == RESTING_POSE || key == DEFAULT_POSE)) {
            for (uint32_t i = 0; i < setup->part_count; i++)
                setup->parts[i].frame = lv_read_frame(in);
            is_resting = key == RESTING_POSE;
        } else {
            lv_read_span(in, setup->part_count, LV_FRAME_BYTES);
        }
        for (uint32_t hooks = lv_read_count(in, 8); hooks; hooks--)
            skip_hook(in);
    }
}

bool lv_dat_parse_setup(lv_reader *in, lv_dat_setup *setup, lv_error *err) {
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    setup->part_count = lv_read_u32(in);
    setup->parts = lv_read_list(in, &setup->part_count, 4, sizeof *setup->parts);
    for (uint32_t i = 0; i < setup->part_count; i++)
        setup->parts[i] = lv_dat_plain_part(lv_read_u32(in));
    if (flags & HAS_PARENTS)
        lv_read_span(in, setup->part_count, 4); // not used for placing: every frame is relative to the object
    for (uint32_t i = 0; flags & HAS_SCALES && i < setup->part_count; i++)
        setup->parts[i].scale = lv_read_vec3(in);
    lv_skip_list(in, 36); // holding points
    lv_skip_list(in, 36); // connection points
    read_poses(in, setup);
    lv_skip_list(in, 20);              // collision cylinders
    lv_skip_list(in, LV_SPHERE_BYTES); // collision spheres
    lv_skip(in, 16);                   // height, radius, steps up and down
    lv_read_span(in, 2, LV_SPHERE_BYTES);
    lv_skip_list(in, 48); // lights
    lv_skip(in, 20);      // default animation, scripts and tables
    return lv_reader_finish(in, err);
}
