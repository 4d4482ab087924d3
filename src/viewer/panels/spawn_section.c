// The sidebar's Spawns section: the groups that are shown, and the weenie for the next SQL row.
#include <stdio.h>

#include "viewer/panels/parts.h"
#include "viewer/spawns.h"

static void group_checkboxes(lv_session *s, const lv_spawn_layer *layer) {
    static const char *const names[LV_SPAWN_GROUPS] = {"Creatures", "Vendors", "Doors", "Portals",
                                                       "Chests",    "Housing", "Other", "Hidden"};
    if (!lv_gui_begin_columns("groups", 2))
        return;
    for (lv_spawn_group group = 0; group < LV_SPAWN_GROUPS; group++) {
        lv_gui_next_column();
        if (lv_gui_checkbox(names[group], "", layer->shown >> group & 1))
            lv_spawns_toggle_group(s, group);
    }
    lv_gui_tooltip("Generators, markers and house hooks");
    lv_gui_end_columns();
}

static void wcid_field(lv_session *s, const lv_spawn_layer *layer) {
    double wcid = s->spawns.wcid;
    if (lv_gui_number_field("New wcid", &wcid, "%.0f") && wcid >= 0 && wcid <= UINT32_MAX)
        s->spawns.wcid = (uint32_t)wcid;
    const char *name = layer ? lv_server_name_of(&layer->content, s->spawns.wcid) : "";
    lv_panel_text(LV_GUI_FAINT, "%s copies an SQL row that puts %.200s under the pointer.",
                  lv_keys_label(&s->settings.keys, LV_DO_COPY_SQL).text, *name ? name : "it");
}

void lv_section_spawns(lv_session *s) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(s->hot_reload.world);
    char count[24] = "";
    if (layer)
        snprintf(count, sizeof count, "%zu", layer->content.spawn_count);
    if (!lv_spawns_is_dat_world(s) || !lv_gui_section("Spawns", count, layer != NULL, false))
        return;
    if (layer)
        group_checkboxes(s, layer);
    else
        lv_gui_text(LV_GUI_FAINT, "Drop a server's folder of SQL or JSON here to see its doors, people and portals.");
    wcid_field(s, layer);
}
