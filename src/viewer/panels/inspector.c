// The sidebar's Inspector section: the fields that edit the selection, and then its properties.
#include <stdio.h>

#include "viewer/documents.h"
#include "viewer/panels/parts.h"
#include "viewer/spawns.h"

static void show_selection(lv_panels *p, const lv_editor_state *state) {
    lv_session *s = p->s;
    if (p->inspected_revision != state->revision || !p->properties.count)
        lv_inspect(&s->player.collision, &state->selection, &p->properties);
    p->inspected_revision = state->revision;
    for (size_t i = 0; i < p->properties.count; i++) {
        const lv_property *property = &p->properties.items[i];
        char label[64];
        snprintf(label, sizeof label, "%c%s", SDL_toupper(*property->label),
                 property->label + (*property->label != '\0'));
        if (i == 0)
            lv_panel_text(LV_GUI_BRIGHT, "%s%s%s", label, *property->value ? ": " : "", property->value);
        else if (property->link.key.id)
            lv_panel_link(s, label, property->value, property->link.key);
        else if (!property->link.wcid)
            lv_gui_labelled_value(label, property->value);
        else if (lv_gui_link(label, property->value, false))
            s->workbench.browser.followed = property->link;
    }
    if (state->selection.kind == LV_KIND_SPAWN && lv_action_is_enabled(s, LV_DO_ENTER_PORTAL))
        lv_action_button(s, LV_DO_ENTER_PORTAL);
    else if (state->selection.kind != LV_KIND_SPAWN && lv_spawns_is_dat_world(s) &&
             lv_gui_button("Copy an SQL row for this point", true))
        lv_spawns_copy_row(s, &state->selection);
    const lv_kind kind = state->selection.kind;
    if (!state->object && (kind == LV_KIND_BUILDING || kind == LV_KIND_OBJECT || kind == LV_KIND_SPAWN))
        lv_panel_text(LV_GUI_FAINT, "Read-only: %s.", state->read_only_reason);
    if (lv_pick_is_instance(&state->selection)) {
        lv_action_button(s, LV_DO_ALONE);
        lv_gui_same_line();
        lv_action_button(s, LV_DO_EXPORT);
    }
}

void lv_section_inspector(lv_panels *p) {
    lv_editor_state state = lv_editor_state_of(p->s->editor);
    const bool has_selection = state.selection.kind != LV_KIND_SKY;
    const bool is_new = has_selection && lv_vec3_distance(p->picked, state.selection.point) > 0;
    p->picked = state.selection.point;
    if (!lv_gui_section("Inspector", lv_documents_is_unsaved(p->s) ? "unsaved" : NULL, true, is_new))
        return;
    if (state.object) {
        lv_panel_edit_fields(p->s);
        lv_gui_separator();
        state = lv_editor_state_of(p->s->editor);
    }
    if (state.selection.kind != LV_KIND_SKY && state.count <= 1)
        show_selection(p, &state);
    else if (!has_selection)
        lv_panel_text(LV_GUI_FAINT, "Click anything to see what it is. Right-drag looks around, and %s lists the keys.",
                      lv_keys_label(&p->s->settings.keys, LV_DO_KEYS).text);
}
