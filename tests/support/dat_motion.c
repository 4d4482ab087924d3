#include "support/dat_motion.h"

#include <string.h>

static void put_f64(record *r, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_u32(r, (uint32_t)bits);
    put_u32(r, (uint32_t)(bits >> 32));
}

// The payloads, with a letter for each field: id, part, offset, slot, from, to, duration, switch, omega and uv.
static const char *const PAYLOADS[] = {
    [7] = "pftd",  [8] = "ftd", [9] = "pftd", [10] = "ftd", [11] = "pftd", [12] = "td",
    [13] = "ipos", [14] = "s",  [15] = "s",   [16] = "b",   [19] = "id",   [20] = "ftd",
    [22] = "w",    [23] = "u",  [24] = "pu",  [25] = "b",   [26] = "ipos"};

static void put_hook(record *r, const lv_dat_hook *hook) {
    put_u32(r, hook->type);
    put_u32(r, (uint32_t)hook->direction);
    for (const char *field = PAYLOADS[hook->type]; *field; field++) {
        if (strchr("ipsb", *field))
            put_u32(r, *field == 'i'   ? hook->id
                       : *field == 'p' ? hook->part
                       : *field == 's' ? hook->slot
                                       : hook->to != 0);
        if (strchr("ftd", *field))
            put_f32(r, *field == 'f' ? hook->from : *field == 't' ? hook->to : hook->seconds);
        if (*field == 'o')
            put_frame(r, hook->vector, 45);
        if (*field == 'w')
            put_vec3(r, hook->vector);
        if (*field == 'u') {
            put_f32(r, hook->vector.x);
            put_f32(r, hook->vector.y);
        }
    }
}

record animation_of(uint32_t id, uint32_t frames, lv_transform (*pose)(uint32_t frame), const timed_hook *hooks,
                    size_t count) {
    record r = WORDS_OF(id, 0, 1, frames);
    for (uint32_t frame = 0; frame < frames; frame++) {
        put_transform(&r, pose(frame));
        uint32_t own = 0;
        for (size_t i = 0; i < count; i++)
            own += hooks[i].time == frame;
        put_u32(&r, own);
        for (size_t i = 0; i < count; i++)
            if (hooks[i].time == frame)
                put_hook(&r, &hooks[i].hook);
    }
    return r;
}

record script_of(uint32_t id, const timed_hook *hooks, size_t count) {
    record r = WORDS_OF(id, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        put_f64(&r, hooks[i].time);
        put_hook(&r, &hooks[i].hook);
    }
    return r;
}

record emitter_of(uint32_t id, const lv_dat_emitter *e) {
    record r = WORDS_OF(id, 0, e->is_by_distance ? 2 : 1, e->type, 0, e->gfx_obj);
    put_f64(&r, e->gap);
    put_u32(&r, (uint32_t)e->max_alive);
    put_u32(&r, (uint32_t)e->first_batch);
    put_u32(&r, (uint32_t)e->total);
    put_f64(&r, e->duration);
    put_f64(&r, e->life);
    put_f64(&r, e->life_spread);
    const lv_dat_varied_vector vectors[] = {e->scatter, e->a, e->b, e->c};
    for (size_t i = 0; i < LV_COUNT(vectors); i++) {
        put_vec3(&r, vectors[i].vector);
        put_f32(&r, vectors[i].min);
        put_f32(&r, vectors[i].max);
    }
    put_vec3(&r, (lv_vec3){e->scale.first, e->scale.last, e->scale.spread});
    put_vec3(&r, (lv_vec3){e->translucency.first, e->translucency.last, e->translucency.spread});
    put_u32(&r, e->follows_parent);
    return r;
}

record motion_table_of(uint32_t id, uint32_t idle, const lv_dat_motion *cycles, uint32_t count) {
    const uint32_t peaceful = 0x8000003D;
    record r = WORDS_OF(id, peaceful, 1, peaceful, idle, count);
    for (const lv_dat_motion *cycle = cycles; cycle < cycles + count; cycle++) {
        put_u32(&r, 0x003D0000 | (cycle->key & 0xFFFFFF));
        put_u32(&r, cycle->clip_count);
        for (const lv_dat_clip *clip = cycle->clips; clip < cycle->clips + cycle->clip_count; clip++) {
            put_u32(&r, clip->animation);
            put_u32(&r, (uint32_t)clip->first);
            put_u32(&r, (uint32_t)clip->last);
            put_f32(&r, clip->rate);
        }
    }
    put_u32(&r, 0); // modifiers
    put_u32(&r, 0); // links
    return r;
}

record palette_of(uint32_t id, uint32_t argb) {
    record r = WORDS_OF(id, 2048);
    for (int i = 0; i < 2048; i++)
        put_u32(&r, argb);
    return r;
}

record words_of(uint32_t id, const uint32_t *words, size_t count) {
    record r = new_record(id);
    for (size_t i = 0; i < count; i++)
        put_u32(&r, words[i]);
    return r;
}
