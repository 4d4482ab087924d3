#include "formats/dat/animation.h"

enum { MOVES_WHOLE_OBJECT = 0x1 };
enum { HAS_VELOCITY = 0x1, HAS_OMEGA = 0x2 };
enum { MIN_MOTION_BYTES = 8, CLIP_BYTES = 16 };

bool lv_dat_parse_animation(lv_reader *in, lv_dat_animation *animation, lv_error *err) {
    lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    const size_t parts = animation->part_count = lv_read_u32(in);
    animation->frame_count = lv_read_u32(in);
    if (flags & MOVES_WHOLE_OBJECT) // which is for creatures that walk
        lv_read_span(in, animation->frame_count, LV_TRANSFORM_BYTES);
    animation->poses =
        lv_read_list(in, &animation->frame_count, 4 + parts * LV_TRANSFORM_BYTES, parts * sizeof(lv_transform));
    animation->hooks = lv_read_list(in, &animation->frame_count, 4, sizeof *animation->hooks);
    for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
        for (size_t part = 0; part < parts; part++)
            animation->poses[frame * parts + part] = lv_read_transform(in);
        animation->hooks[frame] = lv_dat_read_hooks(in);
    }
    return lv_reader_finish(in, err);
}

static lv_dat_motion read_motion(lv_reader *in) {
    lv_dat_motion motion = {.key = lv_read_u32(in)};
    motion.clip_count = lv_read_u8(in);
    lv_skip(in, 1); // behaviour bits
    const uint8_t flags = lv_read_u8(in);
    lv_skip_padding(in);
    motion.clips = lv_read_list(in, &motion.clip_count, CLIP_BYTES, sizeof *motion.clips);
    for (uint32_t i = 0; i < motion.clip_count; i++) {
        motion.clips[i].animation = lv_read_u32(in);
        motion.clips[i].first = (int32_t)lv_read_u32(in);
        motion.clips[i].last = (int32_t)lv_read_u32(in);
        motion.clips[i].rate = lv_read_lenient(in);
    }
    lv_skip(in, flags & HAS_VELOCITY ? LV_VEC3_BYTES : 0);
    lv_skip(in, flags & HAS_OMEGA ? LV_VEC3_BYTES : 0);
    return motion;
}

static lv_dat_motions read_motions(lv_reader *in) {
    lv_dat_motions motions = {.count = lv_read_u32(in)};
    motions.items = lv_read_list(in, &motions.count, MIN_MOTION_BYTES, sizeof *motions.items);
    for (uint32_t i = 0; i < motions.count; i++)
        motions.items[i] = read_motion(in);
    return motions;
}

bool lv_dat_parse_motion_table(lv_reader *in, lv_dat_motion_table *table, lv_error *err) {
    lv_read_own_id(in);
    *table = (lv_dat_motion_table){.stance = lv_read_u32(in)};
    for (uint32_t left = lv_read_count(in, 8); left; left--) {
        const uint32_t stance = lv_read_u32(in);
        const uint32_t idle = lv_read_u32(in);
        table->idle = stance == table->stance ? idle : table->idle;
    }
    const lv_dat_motions cycles = read_motions(in);
    table->cycle_count = cycles.count;
    table->cycles = cycles.items;
    table->modifiers = read_motions(in);
    table->link_count = lv_read_u32(in);
    table->links = lv_read_list(in, &table->link_count, 8, sizeof *table->links);
    for (uint32_t i = 0; i < table->link_count; i++) {
        table->links[i].from = lv_read_u32(in);
        table->links[i].motions = read_motions(in);
    }
    return lv_reader_finish(in, err);
}

const lv_dat_motion *lv_dat_find_cycle(const lv_dat_motion_table *table, uint32_t command) {
    const uint32_t commands[] = {command, table->idle};
    for (int i = 0; i < 2; i++)
        for (uint32_t k = 0; commands[i] && k < table->cycle_count; k++)
            if (table->cycles[k].key == (table->stance << 16 | (commands[i] & 0xFFFFFF)))
                return &table->cycles[k];
    return NULL;
}
