// The sidebar's section for what is shown alone: a model's levels of detail, parts, collision shapes and animation.
#include <stdio.h>

#include "layers/dat/cycles.h"
#include "layers/dat/dat_world.h"
#include "model/inspect.h"
#include "viewer/panels/parts.h"
#include "viewer/subject_view.h"

enum { MAX_ROWS = 8 }; // before a list scrolls

typedef struct model_view {
    lv_session *s;
    const lv_model *model;
    lv_dat_cycle cycles[LV_MAX_CYCLES];
} model_view;

// The nearest distance at which any part leaves a level. Infinite if none does.
static double level_range(const lv_model *model, size_t level) {
    double range = INFINITY;
    for (size_t i = 0; i < model->parts.count; i++)
        range = lv_min(range, lv_part_lod(&model->parts.items[i], level)->max_distance);
    return range;
}

static void show_level(void *context, size_t level) {
    const model_view *view = context;
    const double range = level_range(view->model, level);
    char text[48], note[32];
    snprintf(text, sizeof text, isinf(range) ? "Level %zu" : "Level %zu, to %g m", level, range);
    snprintf(note, sizeof note, "%zu triangles", lv_model_lod_triangles(view->model, level));
    if (lv_gui_row(level, text, note, level == view->s->frame.subject_lod)) {
        view->s->frame.subject_lod = level;
        view->s->needs_redraw = true;
    }
}

static void show_part(void *context, size_t index) {
    const model_view *view = context;
    const lv_model_part *part = &view->model->parts.items[index];
    size_t *chosen = &view->s->workbench.view.part;
    char text[48], note[32];
    snprintf(text, sizeof text, "%u: 0x%08X", part->index, part->gfx_obj);
    snprintf(note, sizeof note, "%zu triangles",
             lv_model_triangle_count(&lv_part_lod(part, view->s->frame.subject_lod)->mesh));
    if (lv_gui_row(index, text, note, index + 1 == *chosen)) {
        *chosen = index + 1 == *chosen ? 0 : index + 1;
        view->s->needs_redraw = true;
    }
}

static void show_parts(model_view *view) {
    const size_t chosen = view->s->workbench.view.part, count = view->model->parts.count;
    if (!count || !lv_panel_section("Parts", count, true, false))
        return;
    lv_panel_list("parts", count, MAX_ROWS, show_part, view);
    if (!chosen || chosen > count)
        return;
    char id[16];
    snprintf(id, sizeof id, "0x%08X", view->model->parts.items[chosen - 1].gfx_obj);
    lv_panel_link(view->s, "Its mesh", id, (lv_dat_key){view->model->parts.items[chosen - 1].gfx_obj});
}

static void show_cycle(void *context, size_t index) {
    const model_view *view = context;
    if (lv_gui_row(index, view->cycles[index].name, "", view->cycles[index].is_playing))
        lv_subject_view_play(view->s, view->cycles[index].command);
}

static void show_motion(model_view *view, lv_model_id id) {
    lv_session *s = view->s;
    lv_dat_database *database = lv_dat_database_of(s->hot_reload.world);
    const size_t count =
        database ? lv_dat_list_cycles(database, lv_dat_catalogue_of(s->hot_reload.world), id, view->cycles) : 0;
    if ((!count && !view->model->motion) || !lv_gui_section("Motion", NULL, true, false))
        return;
    lv_panel_list("cycles", count, MAX_ROWS, show_cycle, view);
    lv_action_checkbox(s, LV_DO_MOTION);
    if (s->is_still)
        s->needs_redraw |= lv_gui_drag_number("Clock", &s->frame.clock, 0.01, 0, LV_MAX_CLOCK, "%.2f s");
}

static void show_collision_count(lv_session *s, const lv_instance *instance) {
    const size_t count =
        lv_collision_world_bvh(&s->player.collision, instance->model, LV_GEOMETRY_COLLISION)->triangles.count;
    if (count)
        lv_panel_field("Collision", "%zu triangles", count);
    else
        lv_panel_field("Collision", "none: it can be walked through");
}

static void show_summary(lv_session *s, const lv_instance *instance) {
    const lv_subject *subject = s->frame.subject;
    const lv_vec3 size = lv_vec3_sub(subject->bounds.max, subject->bounds.min);
    size_t rooms = 0;
    for (size_t i = 0; i < subject->instances.count; i++)
        rooms += subject->instances.items[i].kind == LV_KIND_ROOM;
    lv_gui_text(LV_GUI_BRIGHT, subject->name);
    if (lv_aabb_is_empty(subject->bounds))
        lv_gui_text(LV_GUI_FAINT, "It has nothing to draw.");
    else
        lv_panel_field("Size", "%.2f x %.2f x %.2f m", size.x, size.y, size.z);
    if (rooms)
        lv_panel_field("Rooms", "%zu", rooms);
    if (instance && s->shows_collision)
        show_collision_count(s, instance);
    lv_action_checkbox(s, LV_DO_COLLISION);
    lv_action_checkbox(s, LV_DO_WIREFRAME);
    lv_action_checkbox(s, LV_DO_SLICE);
    if (s->frame.debug_draw.is_sliced)
        s->needs_redraw |= lv_gui_drag_number("Slice at", &s->frame.debug_draw.slice, lv_vec3_length(size) / 1000,
                                              -LV_MAX_HEIGHT, LV_MAX_HEIGHT, "%.2f m");
    for (lv_action action = LV_DO_SHOW_BUILDINGS; rooms && action <= LV_DO_SHOW_SPAWNS; action++)
        if ((action <= LV_DO_SHOW_OBJECTS || action == LV_DO_SHOW_SPAWNS) && lv_action_is_enabled(s, action))
            lv_action_checkbox(s, action);
}

void lv_section_subject(lv_session *s) {
    const lv_instance *instance = lv_subject_view_instance(s);
    show_summary(s, instance);
    model_view view = {s, instance ? lv_assets_model(lv_world_assets(s->hot_reload.world), instance->model) : NULL};
    if (instance && view.model) {
        if (lv_gui_section("Levels of detail", NULL, true, false))
            lv_panel_list("levels", lv_model_lod_count(view.model), MAX_ROWS, show_level, &view);
        show_parts(&view);
        show_motion(&view, instance->model);
    }
    lv_gui_separator();
    if (lv_gui_button("Export…", true))
        lv_action_run(s, LV_DO_EXPORT);
    if (!lv_action_is_enabled(s, LV_DO_ALONE))
        return;
    lv_gui_same_line();
    if (lv_gui_button("Back to the world (Esc)", true))
        lv_subject_view_leave(s);
}
