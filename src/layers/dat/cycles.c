#include "layers/dat/cycles.h"

#include <stdio.h>
#include <stdlib.h>

#include "layers/dat/models.h"

// The last change of motion wins.
static lv_dat_change motion_of(lv_dat_obj_desc obj_desc) {
    lv_dat_change motion = {LV_CHANGE_MOTION};
    for (size_t i = 0; i < obj_desc.count; i++)
        motion = obj_desc.changes[i].kind == LV_CHANGE_MOTION ? obj_desc.changes[i] : motion;
    return motion;
}

// A table's keys hold only the low half of a command.
static void name_cycle(lv_dat_cycle *cycle) {
    static const char *const names[] = {
        [0x03] = "Ready",   [0x05] = "WalkForward", [0x07] = "RunForward",    [0x08] = "Fallen", [0x0B] = "On",
        [0x0C] = "Off",     [0x0D] = "TurnRight",   [0x0F] = "SideStepRight", [0x11] = "Dead",   [0x12] = "Crouch",
        [0x13] = "Sitting", [0x14] = "Sleeping",    [0x15] = "Falling"};
    if (cycle->command < LV_COUNT(names) && names[cycle->command])
        snprintf(cycle->name, sizeof cycle->name, "%s", names[cycle->command]);
    else
        snprintf(cycle->name, sizeof cycle->name, "Command 0x%04X", cycle->command);
}

size_t lv_dat_list_cycles(lv_dat_database *database, lv_dat_catalogue *catalogue, lv_model_id model,
                          lv_dat_cycle *cycles) {
    if (lv_asset_source_of(model) != LV_ASSET_PROVIDED || lv_dat_model_use(model) != LV_DAT_AS_OBJECT ||
        lv_dat_type_of((uint32_t)model) != LV_DAT_SETUP || !lv_dat_has_model(database, (uint32_t)model))
        return 0;
    const lv_dat_record *setup = lv_dat_database_cached(database, LV_DAT_SETUP, (uint32_t)model);
    const lv_dat_change motion = motion_of(lv_dat_catalogue_obj_desc(catalogue, lv_dat_model_obj_desc(model)));
    const uint32_t id = motion.id || !setup ? motion.id : setup->setup.motion_table;
    const lv_dat_record *record = id ? lv_dat_database_cached(database, LV_DAT_MOTION_TABLE, id) : NULL;
    size_t count = 0;
    for (uint32_t i = 0; record && i < record->motion_table.cycle_count && count < LV_MAX_CYCLES; i++) {
        const lv_dat_motion_table *table = &record->motion_table;
        const lv_dat_motion *cycle = &table->cycles[i];
        cycles[count] =
            (lv_dat_cycle){cycle->key & UINT16_MAX, .is_playing = lv_dat_find_cycle(table, motion.a) == cycle};
        if (lv_dat_find_cycle(table, cycles[count].command) == cycle)
            name_cycle(&cycles[count++]);
    }
    return count;
}

lv_model_id lv_dat_model_playing(lv_dat_catalogue *catalogue, lv_model_id model, uint32_t command) {
    const lv_dat_obj_desc old = lv_dat_catalogue_obj_desc(catalogue, lv_dat_model_obj_desc(model));
    lv_dat_changes changes = {0};
    bool ok = LV_PUSH(&changes, (lv_dat_change){LV_CHANGE_MOTION, motion_of(old).id, command});
    for (size_t i = 0; ok && i < old.count; i++)
        ok = old.changes[i].kind == LV_CHANGE_MOTION || LV_PUSH(&changes, old.changes[i]);
    const uint32_t obj_desc = ok ? lv_dat_catalogue_add(catalogue, (lv_dat_obj_desc){changes.count, changes.items}) : 0;
    free(changes.items);
    return obj_desc ? lv_dat_dressed_model_id((uint32_t)model, obj_desc) : 0;
}
