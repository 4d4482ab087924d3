// What is drawn, and in what light.
#include <stdio.h>

#include "viewer/panels/parts.h"

#define LEAST_CONTOUR_STEP 0.01 // metres

static void offer_ticks(lv_session *s, const char *label, lv_action first, lv_action last) {
    if (!lv_gui_begin_columns(label, 2))
        return;
    for (lv_action action = first; action <= last; action++) {
        lv_gui_next_column();
        lv_offer_tick(s, action);
    }
    lv_gui_end_columns();
}

void lv_section_layers(lv_session *s) {
    lv_markup *markup = &s->plan.markup;
    if (!lv_gui_section("Layers", NULL, true, false))
        return;
    offer_ticks(s, "kinds", LV_DO_SHOW_TERRAIN, LV_DO_SHOW_SKY);
    lv_gui_rule();
    offer_ticks(s, "overlays", LV_DO_WIREFRAME, LV_DO_SLICE);
    if (markup->overlays & LV_OVERLAY_CONTOURS)
        s->is_stale |= lv_gui_dial("Contours every", &markup->contour_step, markup->contour_step / 100,
                                   LEAST_CONTOUR_STEP, LV_MAX_HEIGHT, "%.2f m");
    if (markup->is_sliced)
        s->is_stale |= lv_gui_dial("Slice at", &markup->slice, 0.05, -LV_MAX_HEIGHT, LV_MAX_HEIGHT, "%.2f m");
}

void lv_section_light(lv_session *s) {
    if (!lv_gui_section("Light and quality", NULL, true, false))
        return;
    int minute = lv_session_minute(s);
    char clock[16];
    snprintf(clock, sizeof clock, "%02d:%02d", minute / 60, minute % 60);
    if (lv_gui_slider("Time of day", &minute, 0, LV_DAY_MINUTES - 1, clock))
        lv_session_set_minute(s, minute);
    for (lv_quality_level level = 0; level < LV_QUALITY_COUNT; level++) {
        const lv_quality *quality = lv_quality_preset(level);
        if (level)
            lv_gui_same_line();
        if (lv_gui_radio(quality->name, quality == s->plan.quality))
            lv_session_set_quality(s, quality);
    }
    if (lv_world_source(s->live.world)->has_game_ids && lv_gui_tick("The game's own look", "", s->plan.is_retail)) {
        s->plan.is_retail ^= true;
        s->is_stale = true;
    }
    lv_offer_tick(s, LV_DO_NUDGE);
}
