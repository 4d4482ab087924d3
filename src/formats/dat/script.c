#include "formats/dat/script.h"

#include "core/array.h"

static int compare_entries(const void *first, const void *second) {
    const lv_dat_script_entry *a = first, *b = second;
    return a->time != b->time ? LV_ORDER(a->time, b->time) : LV_ORDER(a->order, b->order);
}

bool lv_dat_parse_script(lv_reader *in, lv_dat_script *script, lv_error *err) {
    lv_read_own_id(in);
    script->count = lv_read_u32(in);
    script->entries = lv_read_list(in, &script->count, 8 + LV_DAT_MIN_HOOK_BYTES, sizeof *script->entries);
    for (uint32_t i = 0; i < script->count; i++) {
        script->entries[i].time = lv_read_lenient_f64(in);
        script->entries[i].order = i;
        script->entries[i].hook = lv_dat_read_hook(in);
    }
    lv_sort(script->entries, script->count, sizeof *script->entries, compare_entries);
    return lv_reader_finish(in, err);
}

bool lv_dat_parse_script_table(lv_reader *in, lv_dat_script_table *table, lv_error *err) {
    lv_read_own_id(in);
    table->effect_count = lv_read_u32(in);
    table->effects = lv_read_list(in, &table->effect_count, 8, sizeof *table->effects);
    for (uint32_t i = 0; i < table->effect_count; i++) {
        lv_dat_effect *effect = &table->effects[i];
        effect->number = lv_read_u32(in);
        effect->row_count = lv_read_u32(in);
        effect->rows = lv_read_list(in, &effect->row_count, 8, sizeof *effect->rows);
        for (uint32_t k = 0; k < effect->row_count; k++) {
            effect->rows[k].limit = lv_read_lenient(in);
            effect->rows[k].script = lv_read_u32(in);
        }
    }
    return lv_reader_finish(in, err);
}
