// The sidebar and its sections, apart from those that have files of their own.
#include <stdio.h>

#include "core/text.h"
#include "os/memory.h"
#include "viewer/audit_panel.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"

enum { LISTED_FINDINGS = 100 }; // around the current finding
enum { MAX_ROWS = 8 };          // before a list scrolls

#define MIN_CONTOUR_STEP 0.01 // metres
#define MIB 1048576.0

static void action_checkboxes(lv_session *s, const char *label, lv_action first, lv_action last) {
    if (!lv_gui_begin_columns(label, 2))
        return;
    for (lv_action action = first; action <= last; action++) {
        if (!lv_action_is_enabled(s, action) || !lv_action_suits_world(s, action))
            continue;
        lv_gui_next_column();
        lv_action_checkbox(s, action);
    }
    lv_gui_end_columns();
}

static void section_layers(lv_session *s) {
    lv_debug_draw *debug_draw = &s->frame.debug_draw;
    if (!lv_gui_section("Layers", NULL, true, false))
        return;
    action_checkboxes(s, "kinds", LV_DO_SHOW_TERRAIN, LV_DO_LABELS);
    lv_gui_separator();
    action_checkboxes(s, "overlays", LV_DO_WIREFRAME, LV_DO_SLICE);
    if (debug_draw->overlays & LV_OVERLAY_CONTOURS)
        s->needs_redraw |=
            lv_gui_drag_number("Contours every", &debug_draw->contour_step, debug_draw->contour_step / 100,
                               MIN_CONTOUR_STEP, LV_MAX_HEIGHT, "%.2f m");
    if (debug_draw->is_sliced)
        s->needs_redraw |=
            lv_gui_drag_number("Slice at", &debug_draw->slice, 0.05, -LV_MAX_HEIGHT, LV_MAX_HEIGHT, "%.2f m");
}

static void section_surface(lv_session *s) {
    if (s->render.options.is_plain ||
        !lv_gui_section("Surface", NULL, lv_world_terrain(s->hot_reload.world)->has_sides, false))
        return;
    for (lv_surface surface = LV_SURFACE_NATURAL; surface < LV_SURFACES; surface++) {
        if (surface > LV_SURFACE_NATURAL)
            lv_gui_same_line();
        if (lv_gui_radio(LV_SURFACE_NAMES[surface], surface == s->surface)) {
            s->frame.surface = s->surface = surface;
            s->needs_redraw = true;
        }
    }
}

static void date_slider(lv_session *s) {
    static const char *const months[] = {"January", "February", "March",     "April",   "May",      "June",
                                         "July",    "August",   "September", "October", "November", "December"};
    int date = s->frame.time_of_day.date ? s->frame.time_of_day.date : LV_DEFAULT_DATE, month, day;
    char shown[32];
    lv_date_split(date, &month, &day);
    snprintf(shown, sizeof shown, "%d %s", day, months[month - 1]);
    if (lv_gui_slider("Date", &date, 1, 365, shown)) {
        s->frame.time_of_day.date = date;
        s->needs_redraw = true;
    }
}

static void section_light(lv_session *s) {
    if (!lv_gui_section("Light and quality", NULL, true, false))
        return;
    int minute = lv_session_minute(s);
    char clock[16];
    snprintf(clock, sizeof clock, "%02d:%02d", minute / 60, minute % 60);
    if (lv_gui_slider("Time of day", &minute, 0, LV_DAY_MINUTES - 1, clock))
        lv_session_set_minute(s, minute);
    if (lv_georeference_is_on_globe(lv_world_terrain(s->hot_reload.world)->georeference))
        date_slider(s);
    for (lv_quality_level level = 0; level < LV_QUALITY_COUNT; level++) {
        const lv_quality *quality = lv_quality_preset(level);
        if (level)
            lv_gui_same_line();
        if (lv_gui_radio(quality->name, quality == s->frame.quality))
            lv_session_set_quality(s, quality);
    }
    if (lv_world_terrain(s->hot_reload.world)->has_retail_mode &&
        lv_gui_checkbox("Retail mode", "", s->frame.is_retail)) {
        s->frame.is_retail ^= true;
        s->needs_redraw = true;
    }
    lv_action_checkbox(s, LV_DO_NUDGE);
}

static void section_bookmarks(lv_session *s) {
    if (!lv_panel_section("Bookmarks", s->bookmarks.list.count, false, false))
        return;
    const lv_bookmark *here = NULL;
    for (size_t i = 0; i < s->bookmarks.list.count; i++) {
        const lv_bookmark *bookmark = &s->bookmarks.list.items[i];
        if (lv_vec3_distance(bookmark->eye, s->flight.camera.eye) < 0.01)
            here = bookmark;
        if (lv_gui_row(i, bookmark->name, "", here == bookmark))
            lv_navigation_to_bookmark(s, bookmark);
    }
    lv_error err;
    lv_action_button(s, LV_DO_BOOKMARK);
    lv_gui_same_line();
    if (lv_gui_button("Remove", here) && here)
        lv_session_check(s, lv_bookmarks_remove(&s->bookmarks, s->hot_reload.world, here->name, &err), &err);
    lv_gui_tooltip("Removes the bookmark that the camera is at");
}

static void list_findings(lv_session *s, bool has_moved) {
    const lv_findings *findings = &s->audit_panel.findings;
    const size_t first =
        s->audit_panel.current > LISTED_FINDINGS / 2 ? s->audit_panel.current - LISTED_FINDINGS / 2 : 0;
    lv_gui_begin_list("findings", lv_min((double)findings->count, MAX_ROWS));
    for (size_t i = first; i < findings->count && i < first + LISTED_FINDINGS; i++) {
        const lv_finding *finding = &findings->items[i];
        const lv_length_text amount = lv_finding_length(finding->amount);
        if (lv_gui_row(i, finding->name,
                       *s->audit_panel.verdict.text ? amount.text : lv_finding_type_name(finding->type),
                       i + 1 == s->audit_panel.current))
            lv_audit_panel_show(s, i + 1);
        if (has_moved && i + 1 == s->audit_panel.current)
            lv_gui_scroll_here();
    }
    lv_gui_end_list();
}

static void section_findings(lv_panels *p) {
    lv_session *s = p->s;
    const bool has_moved = s->audit_panel.current && s->audit_panel.current != p->shown_finding;
    p->shown_finding = s->audit_panel.current;
    const char *verdict = s->audit_panel.verdict.text;
    const bool has_new_verdict = *verdict && lv_text_hash(verdict) != p->shown_verdict;
    p->shown_verdict = lv_text_hash(verdict);
    if (!lv_panel_section("Audit", s->audit_panel.findings.count, false, has_moved || has_new_verdict))
        return;
    if (*verdict)
        lv_gui_labelled_value("", verdict);
    if (s->audit_panel.findings.count)
        list_findings(s, has_moved);
    if (lv_audit_panel_offers_pad(s) && lv_gui_button("Level the ground under it", true))
        lv_audit_panel_add_pad(s);
    if (s->audit_panel.is_outdated)
        lv_gui_text(LV_GUI_FAINT, "The world has changed since this audit.");
    else if (!s->audit_panel.findings.count && !*verdict)
        lv_gui_text(LV_GUI_FAINT,
                    s->audit_panel.is_complete
                        ? "No problems were found."
                        : "Finds floating and buried objects, overhangs, flooded cellars and missing assets.");
    if (lv_gui_button("Audit the world", !s->audit_panel.scan))
        lv_audit_panel_start_scan(s);
    lv_gui_same_line();
    lv_action_button(s, LV_DO_NEXT_FINDING);
}

static void section_statistics(const lv_session *s) {
    if (!lv_gui_section("Statistics", NULL, false, false))
        return;
    lv_panel_field("Last frame", "%.1f ms", 1000 * s->frame_seconds);
    lv_panel_field("Resolution", "%.0f%%", 100 * s->drawn_scale);
    lv_panel_field("Draw calls", "%zu", s->stats.calls);
    lv_panel_field("Triangles", "%zu", s->stats.triangles);
    lv_panel_field("Still loading", "%zu", s->stats.pending);
    lv_panel_field("Streamed", "%.0f MiB, and %.0f in GL",
                   (double)lv_frame_builder_bytes(s->render.frame_builder) / MIB, (double)s->stats.resident / MIB);
    lv_panel_field("Peak memory", "%.0f MiB", (double)lv_peak_resident_bytes() / MIB);
    lv_gui_labelled_value("Renderer", lv_context_renderer(s->render.context));
}

static void show_warning(const char *line) {
    lv_gui_separator();
    lv_gui_labelled_value("", line);
}

static void section_warnings(lv_warning_log *warning_log) {
    const size_t count = lv_warning_log_count(warning_log);
    if (!count || !lv_panel_section("Warnings", count, false, false))
        return;
    if (lv_gui_button("Clear", true))
        lv_warning_log_clear(warning_log);
    lv_warning_log_read(warning_log, show_warning);
}

static void world_sections(lv_panels *p) {
    lv_section_inspector(p);
    lv_section_changes(p->s);
    lv_section_scale(p->s);
    lv_sections_of_ground_cover(p->s);
    section_surface(p->s);
    section_layers(p->s);
    lv_section_spawns(p->s);
    section_light(p->s);
    section_bookmarks(p->s);
    section_findings(p);
}

void lv_panel_sidebar(lv_panels *p) {
    lv_gui_begin_panel(LV_GUI_SIDEBAR);
    if (p->s->frame.subject)
        lv_section_subject(p->s);
    else
        world_sections(p);
    section_statistics(p->s);
    section_warnings(p->s->warning_log);
    lv_gui_end_panel();
}
