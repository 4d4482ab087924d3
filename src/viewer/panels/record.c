// The browser's page for a record or a weenie: its preview, where it is used, its fields, and what refers to it.
#include <stdio.h>

#include "core/text.h"
#include "layers/dat/dat_world.h"
#include "layers/dat/location.h"
#include "viewer/browser.h"
#include "viewer/changes.h"
#include "viewer/panels/parts.h"
#include "viewer/subject_view.h"

enum { MAX_ROWS = 8 };      // before a list scrolls
enum { MAX_OPEN = 12 };     // items in a list that starts open
enum { MAX_ITEMS = 2048 };  // that a branch lists
#define PREVIEW_HEIGHT 14.0 // lines of text

static const lv_dat_files *files_of(const lv_session *s) {
    return &lv_dat_database_of(s->hot_reload.world)->files;
}

static void show_members(lv_session *s, json_t *container, int depth);

static void show_field(lv_session *s, size_t number, const char *name, json_t *value, int depth) {
    const lv_dat_key link = lv_record_fields_link(&s->workbench.browser.fields, value);
    const lv_field_text text = lv_field_format(value);
    char label[48];
    snprintf(label, sizeof label, "%s", name);
    for (char *c = label; *c; c++)
        *c = *c == '_' ? ' ' : *c;
    if (link.id) {
        lv_panel_link(s, label, text.text, link);
    } else if (lv_field_is_simple(value)) {
        lv_gui_labelled_value(label, text.text);
    } else if (lv_gui_begin_branch(number, label, text.text, !depth && json_array_size(value) <= MAX_OPEN)) {
        show_members(s, value, depth + 1);
        lv_gui_end_branch();
    }
}

static void show_members(lv_session *s, json_t *container, int depth) {
    const char *key;
    json_t *member;
    size_t number = 0;
    json_object_foreach(container, key, member) show_field(s, number++, key, member, depth);
    for (; number < json_array_size(container) && number < MAX_ITEMS; number++) {
        char label[24];
        snprintf(label, sizeof label, "%zu", number);
        show_field(s, number, label, json_array_get(container, number), depth);
    }
    if (json_array_size(container) > MAX_ITEMS)
        lv_gui_text(LV_GUI_FAINT, "`landview dat show` prints the rest.");
}

static void show_key(lv_session *s, size_t index, lv_dat_key key) {
    char id[16];
    snprintf(id, sizeof id, "0x%08X", key.id);
    if (lv_gui_row(index, id,
                   lv_dat_files_with(files_of(s), key) ? lv_dat_type_name(lv_record_type(files_of(s), key)) : "missing",
                   false))
        s->workbench.browser.followed = (lv_record_match){key};
}

static void show_reference(void *session, size_t index) {
    lv_session *s = session;
    show_key(s, index, s->workbench.browser.fields.references.items[index]);
}

static void show_referrer(void *session, size_t index) {
    lv_session *s = session;
    show_key(s, index, s->workbench.browser.referrers.items[index]);
}

static void show_use(void *session, size_t index) {
    lv_session *s = session;
    const lv_use_list *uses = &s->workbench.browser.uses;
    const lv_nearby_use *found = &uses->nearest.items[index];
    const lv_instance *instance = &found->use.instance;
    lv_asset_name buffer;
    char text[96], note[48];
    snprintf(text, sizeof text, "%s ", lv_use_kind_name(&found->use));
    lv_text_append(text, sizeof text,
                   instance->name
                       ? instance->name
                       : lv_assets_model_name(lv_world_assets(s->hot_reload.world), instance->model, &buffer));
    lv_text_make_printable(text);
    snprintf(note, sizeof note, found->distance < 1000 ? "%.8s, %.0f m" : "%.8s, %.1f km",
             LV_DAT_NOTATION.block_id(found->use.block).text, found->distance / (found->distance < 1000 ? 1 : 1000));
    if (lv_gui_row(index, text, note, index + 1 == uses->current))
        lv_browser_show_use(s, index + 1);
}

static void show_uses(lv_panels *p) {
    const lv_use_list *uses = &p->s->workbench.browser.uses;
    if (uses->state == LV_USES_WANTED)
        lv_gui_text(LV_GUI_FAINT, "Searching…");
    if (uses->state != LV_USES_FOUND)
        return;
    if (uses->nearest.count) {
        lv_gui_begin_list("uses", lv_min((double)uses->nearest.count, MAX_ROWS));
        if (uses->current && uses->current != p->records.shown_use)
            lv_gui_scroll_to_row(uses->current - 1);
        p->records.shown_use = uses->current;
        lv_gui_rows(uses->nearest.count, show_use, p->s);
        lv_gui_end_list();
    }
    const lv_chord_text key = lv_keys_label(&p->s->settings.keys, LV_DO_NEXT_USE);
    if (uses->total > uses->nearest.count)
        lv_panel_text(LV_GUI_FAINT, "These are the nearest %zu of %zu uses.", uses->nearest.count, uses->total);
    else if (uses->total)
        lv_panel_text(LV_GUI_FAINT, "%zu in all. Click one, or press %s, to fly there.", uses->total, key.text);
    else
        lv_gui_text(LV_GUI_FAINT, "Nothing that is placed in the world needs it.");
    if (uses->is_in_region)
        lv_gui_text(LV_GUI_FAINT, "The Region needs it for the terrain or the sky.");
}

static void show_model_buttons(lv_session *s, const lv_instance *model, bool is_room) {
    if (lv_gui_button("Show alone", true))
        lv_subject_view_show_model(s, model);
    lv_gui_same_line();
    if (lv_gui_button("Export…", true)) {
        lv_subject_view_show_model(s, model);
        lv_session_show_dialog(s, LV_EXPORT_DIALOG);
    }
    if (is_room)
        return;
    lv_gui_same_line();
    char id[16];
    snprintf(id, sizeof id, "0x%08X", (uint32_t)model->model);
    if (lv_gui_button("Add to the scene", true))
        lv_action_begin_placing(s, id, LV_KIND_OBJECT);
}

static void show_buttons(lv_session *s, lv_dat_key key) {
    const lv_browser *browser = &s->workbench.browser;
    const lv_instance model = lv_browser_model(s);
    if (lv_gui_button("Where is this used?", browser->uses.state == LV_USES_UNASKED))
        lv_browser_step_uses(s, 0);
    if (key.is_in_cell_file || browser->preview.pixels)
        lv_gui_same_line();
    if (key.is_in_cell_file && lv_gui_button("Go there", key.id != LV_DAT_ITERATION_ID))
        lv_browser_go_to(s, key);
    if (browser->preview.pixels && lv_gui_button("Save as PNG…", true))
        lv_session_show_dialog(s, LV_IMAGE_DIALOG);
    if (model.model)
        show_model_buttons(s, &model, key.is_in_cell_file);
}

static void show_heading(const lv_session *s, lv_record_match item) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(s->hot_reload.world);
    char name[LV_PLACE_NAME_SIZE] = "";
    lv_text_append(name, sizeof name,
                   item.key.id ? lv_record_title(files_of(s), item.key).text
                   : layer     ? lv_server_name_of(&layer->content, item.wcid)
                               : "");
    lv_text_make_printable(name);
    lv_gui_text(LV_GUI_BRIGHT, name);
    if (!s->workbench.browser.fields.size)
        return;
    lv_gui_same_line();
    lv_panel_text(LV_GUI_FAINT, "%zu bytes", s->workbench.browser.fields.size);
}

void lv_panel_record(lv_panels *p) {
    lv_session *s = p->s;
    lv_browser *browser = &s->workbench.browser;
    const lv_record_match item = lv_browser_page(browser)->item;
    const lv_dat_difference *change = item.key.id ? lv_changes_find(&s->workbench.changes, item.key) : NULL;
    show_heading(s, item);
    show_buttons(s, item.key);
    show_uses(p);
    if (change)
        lv_panel_text(LV_GUI_BRIGHT, "It was %s: %s.", lv_dat_difference_name(change->kind), change->detail);
    if (browser->fault.code)
        lv_gui_text(LV_GUI_ERROR, browser->fault.message);
    if (p->records.texture) {
        lv_gui_image(p->records.texture, browser->preview.width, browser->preview.height,
                     browser->preview.width > 1 ? PREVIEW_HEIGHT : 2);
        if (browser->fields.type == LV_DAT_SURFACE_TEXTURE)
            lv_panel_text(LV_GUI_FAINT, "%d x %d pixels", browser->preview.width, browser->preview.height);
    }
    if (item.key.id && browser->fields.tree && browser->fields.type == LV_DAT_UNREAD)
        lv_gui_text(LV_GUI_FAINT, "landview does not read this type of record.");
    if (json_object_size(browser->fields.tree) && lv_gui_section("Fields", NULL, true, false))
        show_members(s, browser->fields.tree, 0);
    if (browser->fields.references.count &&
        lv_panel_section("Refers to", browser->fields.references.count, true, false))
        lv_panel_list("references", browser->fields.references.count, MAX_ROWS, show_reference, s);
    if (!item.key.id || !lv_panel_section("Referred to by", browser->referrers.count, true, false))
        return;
    lv_panel_list("referrers", browser->referrers.count, MAX_ROWS, show_referrer, s);
    if (!browser->referrers.count)
        lv_gui_text(LV_GUI_FAINT, browser->has_referrers ? "No record that landview reads." : "Searching…");
}
