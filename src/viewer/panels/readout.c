// The readout at the bottom left: the camera's position, any legend, and the progress of loading or auditing.
#include <stdio.h>

#include "viewer/frame.h"
#include "viewer/navigation.h"
#include "viewer/panels/parts.h"
#include "world/geography.h"

static void show_progress(const lv_session *s) {
    const char *label;
    const lv_task *task = lv_workbench_task(&s->workbench, &label);
    if (lv_hot_reload_opening(&s->hot_reload))
        lv_panel_text(LV_GUI_BRIGHT, "Opening %s…", lv_world_display_name(lv_hot_reload_opening(&s->hot_reload)));
    else if (s->audit_panel.scan)
        lv_gui_progress(lv_scan_progress(s->audit_panel.scan), "Auditing");
    else if (task)
        lv_gui_progress(task->progress, label);
    else if (s->overview_progress < 1)
        lv_gui_progress(s->overview_progress, "Building overviews");
    else if (s->stats.pending)
        lv_gui_progress(1 - (double)s->stats.pending / (double)s->max_pending, "Loading");
}

static void show_legend(const lv_world *world) {
    const lv_legend legend = lv_legend_of(world);
    for (int i = 0; i < legend.count; i++) {
        const lv_vec3 colour = lv_elevation_colour(
            &legend.ramp, lv_lerp(legend.ramp.low, legend.ramp.high, legend.ticks[legend.count - 1 - i].fraction));
        if (i)
            lv_gui_same_line();
        lv_gui_swatch(colour.x, colour.y, colour.z, legend.ticks[legend.count - 1 - i].label);
    }
}

static void show_guess(const lv_terrain *terrain) {
    if (terrain->is_cell_guessed || terrain->is_range_guessed)
        lv_panel_text(LV_GUI_BRIGHT, "The scale is a guess: the file gives no %s. Set it under Heightmap.",
                      !terrain->is_range_guessed ? "cell size"
                      : terrain->is_cell_guessed ? "cell size or heights"
                                                 : "heights");
}

void lv_panel_readout(lv_session *s) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const lv_position position = lv_navigation_position(s);
    const double bearing = s->flight.camera.heading - lv_world_north(s->hot_reload.world);
    const lv_location_text *on_map = *position.written.map.text ? &position.written.map : &position.written.degrees;
    lv_gui_begin_panel(LV_GUI_READOUT);
    show_progress(s);
    if (s->frame.subject) {
        lv_panel_text(LV_GUI_FAINT, "Drag to turn it, and use the wheel to zoom. %s frames it again.",
                      lv_keys_label(&s->settings.keys, LV_DO_GO_HOME).text);
        lv_gui_end_panel();
        return;
    }
    if (s->surface == LV_SURFACE_ELEVATION)
        show_legend(s->hot_reload.world);
    lv_gui_labelled_value("", position.metres);
    lv_gui_same_line();
    lv_panel_text(LV_GUI_FAINT, "m, facing %s", points[lv_floor(bearing / 45 + 0.5) & 7]);
    if (*on_map->text) {
        lv_gui_same_line();
        lv_gui_labelled_value("", on_map->text);
    }
    if (lv_warning_log_count(s->warning_log) && !s->has_sidebar) {
        lv_gui_same_line();
        lv_panel_text(LV_GUI_BRIGHT, "Warnings: %zu", lv_warning_log_count(s->warning_log));
    }
    if (*position.written.loc.text)
        lv_gui_labelled_value("", position.written.loc.text);
    show_guess(lv_world_terrain(s->hot_reload.world));
    lv_gui_end_panel();
}
