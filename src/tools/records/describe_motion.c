// The fields of the records that say how things move: animations, motion tables, scripts and emitters.
#include "tools/records/describe.h"

static json_t *hook_type(uint32_t type) {
    static const char *const names[] = {[LV_HOOK_TRANSPARENT_PART] = "TransparentPart",
                                        [LV_HOOK_LUMINOUS] = "Luminous",
                                        [LV_HOOK_LUMINOUS_PART] = "LuminousPart",
                                        [LV_HOOK_DIFFUSE] = "Diffuse",
                                        [LV_HOOK_DIFFUSE_PART] = "DiffusePart",
                                        [LV_HOOK_SCALE] = "Scale",
                                        [LV_HOOK_CREATE_PARTICLE] = "CreateParticle",
                                        [LV_HOOK_DESTROY_PARTICLE] = "DestroyParticle",
                                        [LV_HOOK_STOP_PARTICLE] = "StopParticle",
                                        [LV_HOOK_NO_DRAW] = "NoDraw",
                                        [LV_HOOK_CALL_SCRIPT] = "CallScript",
                                        [LV_HOOK_TRANSPARENT] = "Transparent",
                                        [LV_HOOK_SET_OMEGA] = "SetOmega",
                                        [LV_HOOK_TEXTURE_VELOCITY] = "TextureVelocity",
                                        [LV_HOOK_TEXTURE_VELOCITY_PART] = "TextureVelocityPart",
                                        [LV_HOOK_SET_LIGHT] = "SetLight",
                                        [LV_HOOK_CREATE_BLOCKING_PARTICLE] = "CreateBlockingParticle"};
    return type < LV_COUNT(names) && names[type] ? json_string(names[type]) : json_integer(type);
}

static json_t *hook(const lv_describer *d, const void *item) {
    const lv_dat_hook *h = item;
    return json_pack(
        "{so so so so sI sI so so so so}", "type", hook_type(h->type), "id", lv_describe_id(d, h->id), "sound",
        lv_describe_id(d, h->sound), "part", h->part == LV_DAT_WHOLE_OBJECT ? json_null() : json_integer(h->part),
        "direction", (json_int_t)h->direction, "slot", (json_int_t)h->slot, "from", lv_describe_number(h->from), "to",
        lv_describe_number(h->to), "seconds", lv_describe_number(h->seconds), "vector", lv_describe_vec3(h->vector));
}

static json_t *pose(const lv_describer *d, const void *item) {
    (void)d;
    const lv_transform *t = item;
    return json_pack("{so so}", "position", lv_describe_vec3(t->origin), "rotation", lv_describe_quat(t->rotation));
}

static json_t *animation(const lv_describer *d, const lv_dat_animation *a) {
    json_t *frames = json_array();
    for (size_t i = 0; frames && i < a->frame_count; i++)
        frames = lv_describe_append(
            frames,
            json_pack("{so so}", "parts",
                      LV_DESCRIBE_LIST(d, a->part_count ? &a->poses[i * a->part_count] : a->poses, a->part_count, pose),
                      "hooks", LV_DESCRIBE_LIST(d, a->hooks[i].items, a->hooks[i].count, hook)));
    return json_pack("{sI so}", "part_count", (json_int_t)a->part_count, "frames", frames);
}

static json_t *clip(const lv_describer *d, const void *item) {
    const lv_dat_clip *c = item;
    return json_pack("{so so so}", "animation", lv_describe_id(d, c->animation), "frames",
                     lv_describe_numbers((double[]){c->first, c->last}, 2), "rate", lv_describe_number(c->rate));
}

static json_t *motion(const lv_describer *d, const void *item) {
    const lv_dat_motion *m = item;
    return json_pack("{so so}", "key", lv_describe_hex(m->key), "clips",
                     LV_DESCRIBE_LIST(d, m->clips, m->clip_count, clip));
}

static json_t *motion_link(const lv_describer *d, const void *item) {
    const lv_dat_motion_link *link = item;
    return json_pack("{so so}", "from", lv_describe_hex(link->from), "to",
                     LV_DESCRIBE_LIST(d, link->motions.items, link->motions.count, motion));
}

static json_t *motion_table(const lv_describer *d, const lv_dat_motion_table *table) {
    return json_pack("{so so so so so}", "default_stance", lv_describe_hex(table->stance), "idle_command",
                     lv_describe_hex(table->idle), "cycles",
                     LV_DESCRIBE_LIST(d, table->cycles, table->cycle_count, motion), "modifiers",
                     LV_DESCRIBE_LIST(d, table->modifiers.items, table->modifiers.count, motion), "links",
                     LV_DESCRIBE_LIST(d, table->links, table->link_count, motion_link));
}

static json_t *script_entry(const lv_describer *d, const void *item) {
    const lv_dat_script_entry *entry = item;
    return json_pack("{so so}", "time", lv_describe_number(entry->time), "hook", hook(d, &entry->hook));
}

static json_t *effect_row(const lv_describer *d, const void *item) {
    const lv_dat_effect_row *row = item;
    return json_pack("{so so}", "script", lv_describe_id(d, row->script), "limit", lv_describe_number(row->limit));
}

static json_t *effect(const lv_describer *d, const void *item) {
    const lv_dat_effect *e = item;
    return json_pack("{sI so}", "number", (json_int_t)e->number, "scripts",
                     LV_DESCRIBE_LIST(d, e->rows, e->row_count, effect_row));
}

static json_t *varied_vector(const lv_dat_varied_vector *v) {
    return json_pack("{so so}", "vector", lv_describe_vec3(v->vector), "factor_range",
                     lv_describe_numbers((double[]){v->min, v->max}, 2));
}

static json_t *fade(const lv_dat_fade *f) {
    return json_pack("{so so so}", "first", lv_describe_number(f->first), "last", lv_describe_number(f->last), "spread",
                     lv_describe_number(f->spread));
}

static json_t *emitter(const lv_describer *d, const lv_dat_emitter *e) {
    return json_pack("{so so sI sb so sI sI sI so so so so so so so so so sb}", "gfx_obj",
                     lv_describe_id(d, e->gfx_obj), "software_gfx_obj", lv_describe_id(d, e->software_gfx_obj),
                     "path_type", (json_int_t)e->type, "is_by_distance", e->is_by_distance, "birth_gap",
                     lv_describe_number(e->gap), "max_alive", (json_int_t)e->max_alive, "first_batch",
                     (json_int_t)e->first_batch, "total", (json_int_t)e->total, "duration",
                     lv_describe_number(e->duration), "life", lv_describe_number(e->life), "life_spread",
                     lv_describe_number(e->life_spread), "scatter", varied_vector(&e->scatter), "a",
                     varied_vector(&e->a), "b", varied_vector(&e->b), "c", varied_vector(&e->c), "scale",
                     fade(&e->scale), "translucency", fade(&e->translucency), "follows_parent", e->follows_parent);
}

json_t *lv_describe_motion_record(const lv_describer *d, lv_dat_type type, const lv_dat_record *record) {
    switch (type) {
    case LV_DAT_ANIMATION:
        return animation(d, &record->animation);
    case LV_DAT_MOTION_TABLE:
        return motion_table(d, &record->motion_table);
    case LV_DAT_SCRIPT:
        return json_pack("{so}", "entries",
                         LV_DESCRIBE_LIST(d, record->script.entries, record->script.count, script_entry));
    case LV_DAT_SCRIPT_TABLE:
        return json_pack("{so}", "effects",
                         LV_DESCRIBE_LIST(d, record->script_table.effects, record->script_table.effect_count, effect));
    case LV_DAT_EMITTER:
        return emitter(d, &record->emitter);
    default:
        return NULL;
    }
}
