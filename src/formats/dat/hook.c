#include "formats/dat/hook.h"

#include "core/array.h"

enum { SOUND_HOOK = 1, REPLACE_PART_HOOK = 5, TWEAKED_SOUND_HOOK = 21 };

static void skip_payload(lv_reader *in, uint32_t type) {
    static const uint8_t payload_bytes[] = {[2] = 4, [3] = 28, [6] = 4, [18] = 4};
    if (type == REPLACE_PART_HOOK) {                   // which the game reads and ignores
        lv_skip(in, 1);                                // part index
        lv_skip(in, lv_read_u16(in) & 0x8000 ? 2 : 0); // a packed id of two or four bytes
        lv_skip_padding(in);
    } else if (type < LV_COUNT(payload_bytes)) {
        lv_skip(in, payload_bytes[type]);
    } else {
        lv_reader_fail(in, LV_ERROR_CORRUPT, "there is no hook of type %u", type);
    }
}

static void read_payload(lv_reader *in, lv_dat_hook *hook) {
    switch (hook->type) {
    case LV_HOOK_TRANSPARENT_PART:
    case LV_HOOK_LUMINOUS_PART:
    case LV_HOOK_DIFFUSE_PART:
        hook->part = lv_read_u32(in);
        // fall through
    case LV_HOOK_TRANSPARENT:
    case LV_HOOK_LUMINOUS:
    case LV_HOOK_DIFFUSE:
        hook->from = lv_read_lenient(in);
        // fall through
    case LV_HOOK_SCALE:
        hook->to = lv_read_lenient(in);
        hook->seconds = lv_read_lenient(in);
        break;
    case LV_HOOK_CREATE_PARTICLE:
    case LV_HOOK_CREATE_BLOCKING_PARTICLE:
        hook->id = lv_read_u32(in);
        hook->part = lv_read_u32(in);
        hook->vector = lv_read_lenient_vec3(in);
        lv_skip(in, 16); // the offset's rotation, which the game does not use
        // fall through
    case LV_HOOK_DESTROY_PARTICLE:
    case LV_HOOK_STOP_PARTICLE:
        hook->slot = lv_read_u32(in);
        break;
    case LV_HOOK_NO_DRAW:
    case LV_HOOK_SET_LIGHT:
        hook->to = lv_read_u32(in) ? 1 : 0;
        break;
    case LV_HOOK_CALL_SCRIPT:
        hook->id = lv_read_u32(in);
        hook->seconds = lv_read_lenient(in);
        break;
    case LV_HOOK_SET_OMEGA:
        hook->vector = lv_read_lenient_vec3(in);
        break;
    case LV_HOOK_TEXTURE_VELOCITY_PART:
        hook->part = lv_read_u32(in);
        // fall through
    case LV_HOOK_TEXTURE_VELOCITY:
        hook->vector.x = lv_read_lenient(in);
        hook->vector.y = lv_read_lenient(in);
        break;
    case SOUND_HOOK:
    case TWEAKED_SOUND_HOOK:
        hook->sound = lv_read_u32(in);
        lv_skip(in, hook->type == TWEAKED_SOUND_HOOK ? 12 : 0); // priority, probability and volume
        break;
    default:
        skip_payload(in, hook->type);
    }
}

lv_dat_hook lv_dat_read_hook(lv_reader *in) {
    lv_dat_hook hook = {.type = lv_read_u32(in), .part = LV_DAT_WHOLE_OBJECT};
    hook.direction = (int32_t)lv_read_u32(in);
    read_payload(in, &hook);
    return hook;
}

lv_dat_hooks lv_dat_read_hooks(lv_reader *in) {
    lv_dat_hooks hooks = {.count = lv_read_u32(in)};
    hooks.items = lv_read_list(in, &hooks.count, LV_DAT_MIN_HOOK_BYTES, sizeof *hooks.items);
    for (uint32_t i = 0; i < hooks.count; i++)
        hooks.items[i] = lv_dat_read_hook(in);
    return hooks;
}
