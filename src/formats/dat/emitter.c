#include "formats/dat/emitter.h"

enum { BY_DISTANCE = 2 };

static lv_dat_varied_vector read_varied_vector(lv_reader *in) {
    lv_dat_varied_vector varied = {.vector = lv_read_lenient_vec3(in)};
    varied.min = lv_read_lenient(in);
    varied.max = lv_read_lenient(in);
    return varied;
}

static lv_dat_fade read_fade(lv_reader *in) {
    const lv_vec3 v = lv_read_lenient_vec3(in);
    return (lv_dat_fade){(float)v.x, (float)v.y, (float)v.z};
}

bool lv_dat_parse_emitter(lv_reader *in, lv_dat_emitter *emitter, lv_error *err) {
    lv_read_own_id(in);
    lv_skip(in, 4);
    emitter->is_by_distance = lv_read_u32(in) == BY_DISTANCE;
    emitter->type = lv_read_u32(in);
    emitter->software_gfx_obj = lv_read_u32(in);
    emitter->gfx_obj = lv_read_u32(in);
    emitter->gap = lv_read_lenient_f64(in);
    emitter->max_alive = (int32_t)lv_read_u32(in);
    emitter->first_batch = (int32_t)lv_read_u32(in);
    emitter->total = (int32_t)lv_read_u32(in);
    emitter->duration = lv_read_lenient_f64(in);
    emitter->life = lv_read_lenient_f64(in);
    emitter->life_spread = lv_read_lenient_f64(in);
    emitter->scatter = read_varied_vector(in);
    emitter->a = read_varied_vector(in);
    emitter->b = read_varied_vector(in);
    emitter->c = read_varied_vector(in);
    emitter->scale = read_fade(in);
    emitter->translucency = read_fade(in);
    emitter->follows_parent = lv_read_u32(in) != 0;
    return lv_reader_finish(in, err);
}
