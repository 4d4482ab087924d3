// The record browser: its search box, and the page of results. record.c has the page of a record.
#include "viewer/browser.h"

#include <stdio.h>

#include "core/text.h"
#include "layers/dat/dat_world.h"
#include "viewer/panels/parts.h"

enum { MAX_PREVIEW_SIDE = 512 }; // pixels

void lv_browser_view_free(lv_browser_view *view) {
    lv_panel_upload(&view->texture, &(lv_image){0}, false);
}

static void reset_view(lv_browser_view *view, const lv_browser *browser) {
    const lv_image *preview = &browser->preview;
    const double scale = MAX_PREVIEW_SIDE / lv_max(lv_max(preview->width, preview->height), MAX_PREVIEW_SIDE);
    lv_image smaller = {0};
    if (scale < 1)
        lv_image_resize(preview, (int)ceil(scale * preview->width), (int)ceil(scale * preview->height), &smaller,
                        &(lv_error){0});
    lv_panel_upload(&view->texture, scale < 1 ? &smaller : preview, false);
    lv_image_free(&smaller);
    view->page_count = browser->page_count;
    view->chosen = 0;
    view->shown_use = 0;
}

static void show_types(lv_session *s) {
    const size_t *counts = s->workbench.browser.type_counts;
    for (lv_dat_type type = 0; type < LV_DAT_TYPES; type++) {
        char count[24];
        snprintf(count, sizeof count, "%zu", counts[type]);
        if (counts[type] && lv_gui_row(type, lv_dat_type_name(type), count, false)) {
            lv_browser_search(s, lv_dat_type_name(type));
            return;
        }
    }
}

static void show_match(void *context, size_t index) {
    lv_panels *p = context;
    lv_browser *browser = &p->s->workbench.browser;
    const lv_world *world = p->s->hot_reload.world;
    const lv_record_match match = browser->matches.items[index];
    char text[LV_PLACE_NAME_SIZE] = "", note[32];
    if (match.key.id) {
        snprintf(text, sizeof text, "0x%08X", match.key.id);
        snprintf(note, sizeof note, "%s",
                 lv_dat_type_name(lv_record_type(&lv_dat_database_of(world)->files, match.key)));
    } else {
        lv_text_append(text, sizeof text, lv_server_name_of(&lv_spawn_layer_of(world)->content, match.wcid));
        lv_text_make_printable(text);
        snprintf(note, sizeof note, "wcid %u", match.wcid);
    }
    if (lv_gui_row(index, text, note, (int)index == p->records.chosen))
        browser->followed = match;
}

static void show_matches(lv_panels *p) {
    lv_browser *browser = &p->s->workbench.browser;
    lv_browser_view *view = &p->records;
    const size_t count = browser->matches.count;
    const int step = view->has_focus ? lv_gui_is_pressed(SDLK_DOWN) - lv_gui_is_pressed(SDLK_UP) : 0;
    view->chosen = lv_clamp_int(view->chosen + step, 0, (int)count - (count > 0));
    if (count && view->has_focus && lv_gui_is_pressed(SDLK_RETURN))
        browser->followed = browser->matches.items[view->chosen];
    if (step)
        lv_gui_scroll_to_row((size_t)view->chosen);
    if (!count)
        lv_gui_text(LV_GUI_FAINT,
                    lv_spawn_layer_of(p->s->hot_reload.world)
                        ? "No record or weenie matches that."
                        : "No record matches that. Names come from a server's content: drop its folder here.");
    lv_gui_rows(count, show_match, p);
}

static void show_toolbar(lv_panels *p) {
    lv_session *s = p->s;
    lv_browser *browser = &s->workbench.browser;
    if (lv_gui_button("\u00D7", true))
        lv_browser_close(s);
    lv_gui_tooltip("Close (Esc)");
    for (lv_action action = LV_DO_PAGE_BACK; action <= LV_DO_PAGE_FORWARD; action++) {
        lv_gui_same_line();
        if (lv_gui_button(action == LV_DO_PAGE_BACK ? "<" : ">", lv_action_is_enabled(s, action)))
            lv_action_run(s, action);
        lv_gui_tooltip(lv_keys_label(&s->settings.keys, action).text);
    }
    lv_gui_same_line();
    lv_page page = *lv_browser_page(browser);
    if (lv_gui_input_text("An id, a type or a name", page.query, sizeof page.query, browser->wants_focus) &&
        browser->is_open)
        lv_browser_search(s, page.query);
    p->records.has_focus = lv_gui_is_typed_in();
    browser->wants_focus = false;
}

// Each page keeps its own scroll position and open branches.
void lv_panel_browser(lv_panels *p) {
    lv_browser *browser = &p->s->workbench.browser;
    lv_gui_begin_panel(LV_GUI_BROWSER);
    show_toolbar(p);
    if (p->records.page_count != browser->page_count)
        reset_view(&p->records, browser);
    const lv_page *page = lv_browser_page(browser);
    lv_gui_begin_scope((size_t)(lv_text_hash(page->query) + page->item.key.id + page->item.wcid));
    lv_gui_begin_list("page", 0);
    if (!lv_page_is_search(page))
        lv_panel_record(p);
    else if (*page->query)
        show_matches(p);
    else
        show_types(p->s);
    lv_gui_end_list();
    lv_gui_end_scope();
    lv_gui_end_panel();
}
