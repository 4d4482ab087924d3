// The sidebar's sections that change the terrain's settings: its scale, its drape, its map files and populating it.
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "viewer/additions.h"
#include "viewer/frame.h"
#include "viewer/panels/parts.h"
#include "viewer/reload.h"

#define MIN_EXAGGERATION 0.001
#define MAX_EXAGGERATION 1e5

// The field shows the CRS in use. Emptying it goes back to the file's own.
static bool crs_field(lv_world_scale *scale, const lv_georeference *georeference) {
    char text[sizeof scale->crs] = "";
    lv_text_append(text, sizeof text,
                   *scale->crs || !lv_georeference_is_on_globe(georeference) ? scale->crs : georeference->crs.name);
    const bool has_changed = lv_gui_text_field("CRS", text, sizeof text);
    lv_gui_tooltip("The coordinate reference system, such as EPSG:25832");
    if (has_changed)
        memcpy(scale->crs, text, sizeof text);
    return has_changed;
}

static bool height_field(const char *label, double *height, double step, const char *help) {
    const bool has_changed = lv_gui_drag_number(label, height, step, -LV_MAX_HEIGHT, LV_MAX_HEIGHT, "%.2f m");
    lv_gui_tooltip(help);
    return has_changed;
}

static bool height_fields(lv_world_scale *scale, double step) {
    if (scale->is_greyscale) {
        const bool has_changed = height_field("White", &scale->white, step,
                                              "The height of pure white, as set in the tool that made the heightmap");
        return height_field("Black", &scale->black, step, "The height of pure black") || has_changed;
    }
    const bool has_changed =
        lv_gui_drag_number("Exaggeration", &scale->exaggeration, lv_max(fabs(scale->exaggeration), 0.1) / 200,
                           MIN_EXAGGERATION, MAX_EXAGGERATION, "%.4g x");
    lv_gui_tooltip("The file holds real heights. This multiplies them");
    return height_field("Offset", &scale->offset, step, "This is added to every height") || has_changed;
}

static bool diagonals_field(lv_world_scale *scale) {
    const char *names[LV_DIAGONAL_RULES];
    for (lv_diagonal_rule rule = 0; rule < LV_DIAGONAL_RULES; rule++)
        names[rule] = lv_diagonal_rule_name(rule);
    int rule = (int)scale->diagonals;
    const bool has_changed = lv_gui_choice("Diagonals", &rule, names, LV_DIAGONAL_RULES);
    lv_gui_tooltip("How each cell is split into two triangles. Choose your engine's rule; “game” is pseudo-random");
    scale->diagonals = (lv_diagonal_rule)rule;
    return has_changed;
}

void lv_section_scale(lv_session *s) {
    lv_world_scale *scale = &s->scale;
    const lv_terrain *terrain = lv_world_terrain(s->hot_reload.world);
    const char *note = terrain->is_cell_guessed || terrain->is_range_guessed ? "scale guessed" : NULL;
    if (!scale->is_adjustable || !lv_gui_section("Heightmap", note, !lv_scene_of(s->hot_reload.world)->path, false))
        return;
    double lowest, highest;
    lv_world_height_range(s->hot_reload.world, &lowest, &highest);
    const double step = lv_max(highest - lowest, 1) / 400;
    bool has_changed = lv_gui_drag_number("Cell size", &scale->cell_size, scale->cell_size / 200, LV_MIN_CELL_SIZE,
                                          LV_MAX_CELL_SIZE, "%.4g m");
    has_changed |= height_fields(scale, step);
    lv_panel_field("Ground", "%.2f to %.2f m", lowest, highest);
    has_changed |= diagonals_field(scale);
    if (lv_gui_checkbox("Sea", "", scale->has_water)) {
        scale->has_water ^= true;
        scale->water_level = lv_georeference_is_on_globe(terrain->georeference)
                                 ? terrain->datum
                                 : round(10 * lv_lerp(lowest, highest, 0.1)) / 10;
        has_changed = true;
    }
    if (scale->has_water)
        has_changed |=
            lv_gui_drag_number("Sea level", &scale->water_level, step, -LV_MAX_HEIGHT, LV_MAX_HEIGHT, "%.2f m");
    if (terrain->georeference)
        has_changed |= crs_field(scale, terrain->georeference);
    if (has_changed)
        s->scale_state = LV_SCALE_REQUESTED;
    lv_action_button(s, lv_scene_of(s->hot_reload.world)->path ? LV_DO_SAVE : LV_DO_SAVE_AS);
    lv_gui_text(LV_GUI_FAINT, "Drag a number, or click it and type.");
}

// Shows a file's name, and returns true if the user removes it.
static bool file_row(size_t number, const char *path) {
    lv_gui_begin_scope(number);
    const bool is_removed = lv_gui_button("Remove", true);
    lv_gui_same_line();
    lv_gui_text(LV_GUI_PLAIN, lv_world_display_name(path));
    if (!lv_is_path_list(path))
        lv_gui_tooltip(path);
    lv_gui_end_scope();
    return is_removed;
}

static void section_drape(lv_session *s, const lv_scene *scene) {
    const lv_drape *drape = lv_world_terrain(s->hot_reload.world)->drape;
    if (!lv_gui_section("Drape", drape ? "on" : NULL, false, false))
        return;
    if (!drape)
        lv_gui_text(LV_GUI_FAINT, "Lays a colour map or an aerial photo over the ground.");
    else if (file_row(SIZE_MAX, scene->options.texture))
        lv_additions_set_drape(s, NULL);
    if (drape && drape->fault)
        lv_gui_text(LV_GUI_ERROR, drape->fault);
    if (lv_gui_button("Choose an image…", true))
        lv_session_show_dialog(s, LV_DRAPE_DIALOG);
}

static void section_features(lv_session *s, const lv_scene *scene) {
    if (!lv_panel_section("Map features", scene->features.count, false, false))
        return;
    if (!scene->features.count)
        lv_gui_text(LV_GUI_FAINT, "Adds the buildings, roads and woods of a map file, such as OpenStreetMap's.");
    for (size_t i = 0; i < scene->features.count; i++)
        if (file_row(i, scene->features.items[i].path))
            lv_additions_remove_map(s, scene->features.items[i].path);
    if (lv_gui_button("Add a map file…", true))
        lv_session_show_dialog(s, LV_FEATURES_DIALOG);
}

static bool populate_fields(lv_world_scale *settings) {
    double seed = (double)settings->populate_seed, villages = settings->villages;
    bool has_changed = lv_gui_number_field("Seed", &seed, "%.0f");
    lv_gui_tooltip("The same seed always gives the same villages");
    has_changed |= lv_gui_number_field("Villages", &villages, "%.0f");
    lv_gui_tooltip("The most that are built, up to 64. With 0, the map's area decides");
    settings->populate_seed = (uint64_t)lv_clamp(round(seed), 0, LV_MAX_POPULATE_SEED);
    settings->villages = (int)lv_clamp(round(villages), 0, LV_MAX_VILLAGES);
    const bool toggles_houses = lv_gui_checkbox("With houses", "", !settings->no_houses);
    settings->no_houses ^= toggles_houses;
    if (settings->no_houses)
        lv_gui_text(LV_GUI_FAINT, "Houses that Save as scene has made into objects stay where they are.");
    return has_changed || toggles_houses;
}

// Each village is a place. So are the scene's own, and a map file's, which have a range.
static size_t count_villages(const lv_world *world) {
    size_t count = 0;
    for (size_t i = lv_scene_of(world)->places.count; i < lv_world_place_count(world); i++)
        count += lv_world_place(world, i)->range == 0;
    return count;
}

static void section_populate(lv_session *s) {
    if (!lv_gui_section("Populate", s->scale.populate ? "on" : NULL, false, false))
        return;
    const bool is_toggled = lv_gui_checkbox("Generate villages, roads and woods", "", s->scale.populate);
    s->scale.populate ^= is_toggled;
    if ((s->scale.populate && populate_fields(&s->scale)) || is_toggled)
        s->scale_state = LV_SCALE_REQUESTED;
    if (!s->scale.populate || s->scale.no_houses || lv_reload_is_behind(s))
        return;
    const size_t count = count_villages(s->hot_reload.world);
    if (count)
        lv_panel_text(LV_GUI_FAINT, "It has %zu village%s. Go to… lists them.", count, lv_plural(count));
    else
        lv_gui_text(LV_GUI_BRIGHT, "There is no gentle, dry ground for a village. Check the scale and the sea.");
}

void lv_sections_of_ground_cover(lv_session *s) {
    const lv_scene *scene = lv_scene_of(s->hot_reload.world);
    const bool is_dat = scene->terrain_kind == LV_TERRAIN_DAT;
    if (!is_dat)
        section_drape(s, scene);
    if (!is_dat || scene->features.count)
        section_features(s, scene);
    if (!is_dat)
        section_populate(s);
}
