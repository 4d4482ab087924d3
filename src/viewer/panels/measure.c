// The panel of the measuring tool: its figures, and the profile as a plot.
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/gui/plot.h"
#include "viewer/panels/parts.h"

enum { PLOT_COLUMNS = 360 };

typedef struct length_text {
    char text[32];
} length_text;

static length_text length_of(double metres) {
    length_text length;
    snprintf(length.text, sizeof length.text, fabs(metres) >= 10000 ? "%.3f km" : "%.2f m",
             fabs(metres) >= 10000 ? metres / 1000 : metres);
    return length;
}

// Each column has the highest ground of its stretch, so that no summit is missed. NaN where there is none.
static void sample(const lv_ground_profile *profile, double heights[PLOT_COLUMNS]) {
    const lv_ground_profile_point *p = profile->points.items, *last = p + profile->points.count - 1;
    for (int i = 0; i < PLOT_COLUMNS; i++) {
        const double at = profile->length * i / (PLOT_COLUMNS - 1);
        double passed = NAN;
        for (; p + 1 < last && p[1].distance < at; p++)
            passed = fmax(passed, p[1].position.z);
        const double span = p[1].distance - p->distance;
        heights[i] = fmax(passed, lv_lerp(p->position.z, p[1].position.z, span > 0 ? (at - p->distance) / span : 0));
    }
}

static void show_plot(const lv_ground_profile *profile) {
    double heights[PLOT_COLUMNS], lowest = INFINITY, highest = -INFINITY;
    sample(profile, heights);
    for (size_t i = 0; i < profile->points.count; i++) {
        lowest = lv_min(lowest, profile->points.items[i].position.z);
        highest = lv_max(highest, profile->points.items[i].position.z);
    }
    if (lowest > highest)
        return;
    const length_text low = length_of(lowest), high = length_of(highest), end = length_of(profile->length);
    const int column =
        lv_gui_plot(&(lv_gui_plot_data){heights, PLOT_COLUMNS, lowest, highest, low.text, high.text, end.text});
    char note[96];
    if (column < 0 || isnan(heights[column]))
        return;
    snprintf(note, sizeof note, "%.1f m high, after %s", heights[column],
             length_of(profile->length * column / (PLOT_COLUMNS - 1)).text);
    lv_gui_tooltip(note);
}

static void copy_profile(lv_session *s) {
    const lv_ground_profile *profile = &s->measurement.profile;
    lv_bytes table = {0};
    lv_error err;
    bool ok = lv_bytes_append(&table, LV_PROFILE_COLUMNS, sizeof LV_PROFILE_COLUMNS - 1);
    for (const lv_ground_profile_point *p = profile->points.items;
         ok && p < profile->points.items + profile->points.count; p++) {
        char row[160], z[40] = "";
        if (!isnan(p->position.z))
            snprintf(z, sizeof z, "%.6f", p->position.z);
        snprintf(row, sizeof row, "%.6f,%.6f,%.6f,%s\n", p->distance, p->position.x, p->position.y, z);
        ok = lv_bytes_append(&table, row, strlen(row));
    }
    if (lv_session_check(s, ok || lv_out_of_memory(&err), &err)) {
        SDL_SetClipboardText(table.items);
        lv_session_notify(s, "Copied the profile: %zu rows", profile->points.count);
    }
    free(table.items);
}

static void show_figures(const lv_measurement *m) {
    const lv_measured totals = lv_measurement_totals(m);
    lv_panel_field("Distance", "%s level, %s direct", length_of(totals.distance).text, length_of(totals.straight).text);
    lv_panel_field("Rise", "%+.2f m", totals.rise);
    if (totals.distance > 0)
        lv_panel_field("Slope", "%.1f\u00B0, or %.1f%%", totals.slope, 100 * totals.rise / totals.distance);
    lv_panel_field("On the ground", "%s; %.1f m up, %.1f m down", length_of(m->profile.ground_length).text,
                   m->profile.ascent, m->profile.descent);
}

void lv_panel_measure(lv_session *s) {
    lv_measurement *m = &s->measurement;
    lv_error err;
    if (m->revision != s->revision)
        lv_session_check(s, lv_measurement_update(m, s->hot_reload.world, &err), &err);
    m->revision = s->revision;
    lv_gui_begin_panel(LV_GUI_TOOL);
    lv_panel_text(m->points.count < 2 ? LV_GUI_PLAIN : LV_GUI_FAINT, "Click %s. %s takes one back, and Esc ends.",
                  !m->points.count ? "where to measure from" : "the next point",
                  lv_keys_label(&s->settings.keys, LV_DO_UNMEASURE).text);
    if (m->points.count >= 2)
        show_figures(m);
    if (m->profile.points.count >= 2) {
        show_plot(&m->profile);
        if (lv_gui_button("Copy the profile as CSV", true))
            copy_profile(s);
    }
    lv_gui_end_panel();
}
