// The dialog that exports the world: its choices, then its progress, and then its result.
#include <stdio.h>
#include <string.h>

#include "core/text.h"
#include "image/raster.h"
#include "viewer/exports.h"
#include "viewer/panels/parts.h"
#include "world/placement.h"

#define REGION_FRACTION 0.25 // of each side of the map, for the region that is first offered

typedef struct format {
    const char *name, *extension;
    enum { MESH, HEIGHTMAP, SCENE } family;
} format;

static const format FORMATS[] = {
    {"Mesh: glTF (.glb)", ".glb", MESH},
    {"Mesh: OBJ (.obj)", ".obj", MESH},
    {"Heightmap: 16-bit PNG (.png)", ".png", HEIGHTMAP},
    {"Heightmap: 16-bit raw (.r16)", ".r16", HEIGHTMAP},
    {"Heightmap: 16-bit raw (.raw)", ".raw", HEIGHTMAP},
    {"Heightmap: 32-bit raw, in metres (.r32)", ".r32", HEIGHTMAP},
    {"Heightmap: OpenEXR, in metres (.exr)", ".exr", HEIGHTMAP},
    {"Heightmap: GeoTIFF (.tif)", ".tif", HEIGHTMAP},
    {"Scene, with copies of its files (.json)", ".json", SCENE},
};

enum { FORMAT_COUNT = LV_COUNT(FORMATS) };

// ---- The choices

static bool suits_engine(int index, int engine) {
    char name[16];
    snprintf(name, sizeof name, "a%s", FORMATS[index].extension);
    return lv_export_check(name, &(lv_export_options){.engine = (lv_engine)engine}, &(lv_error){0});
}

static int format_named_by(const char *name) {
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (lv_path_has_extension(name, FORMATS[i].extension))
            return i;
    return -1;
}

static void set_format(lv_panels *p, int index) {
    const size_t stem = strlen(p->typed) - (format_named_by(p->typed) < 0 ? 0 : strlen(lv_path_extension(p->typed)));
    p->export_form.format = index;
    p->takes_focus = true;
    p->error.code = LV_OK;
    if (stem)
        snprintf(p->typed + stem, sizeof p->typed - stem, "%s", FORMATS[index].extension);
}

static void engine_field(lv_panels *p) {
    lv_export_form *form = &p->export_form;
    const char *names[LV_ENGINES] = {"None in particular"};
    for (lv_engine engine = LV_ENGINE_NONE + 1; engine < LV_ENGINES; engine++)
        names[engine] = lv_engine_get_info(engine)->title;
    if (lv_gui_choice("For engine", &form->engine, names, LV_ENGINES) && form->engine) {
        char name[16];
        snprintf(name, sizeof name, "a%s", lv_engine_get_info((lv_engine)form->engine)->extension);
        set_format(p, format_named_by(name));
    }
    lv_gui_tooltip("Writes the heightmap that its importer wants, and a table of the placed objects");
}

// An extension that is typed chooses its format.
static void format_field(lv_panels *p) {
    lv_export_form *form = &p->export_form;
    const int typed = format_named_by(p->typed);
    if (typed >= 0 && suits_engine(typed, form->engine))
        form->format = typed;
    const char *names[FORMAT_COUNT];
    int indices[FORMAT_COUNT], count = 0, chosen = 0;
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (i != form->format && !suits_engine(i, form->engine))
            continue;
        chosen = i == form->format ? count : chosen;
        names[count] = FORMATS[i].name;
        indices[count++] = i;
    }
    if (lv_gui_choice("Format", &chosen, names, count))
        set_format(p, indices[chosen]);
}

static void offer_diagonals(lv_session *s, lv_engine engine) {
    const lv_diagonal_rule rule = lv_engine_diagonals(engine, s->scale.diagonals);
    if (!s->scale.is_adjustable || rule == s->scale.diagonals)
        return;
    if (lv_gui_button("Use its diagonals", true)) {
        s->scale.diagonals = rule;
        s->scale_state = LV_SCALE_REQUESTED;
    }
    lv_gui_same_line();
    lv_panel_text(LV_GUI_BRIGHT, "%s splits cells %s, so its ground would differ.", lv_engine_get_info(engine)->title,
                  lv_diagonal_rule_name(rule));
}

static lv_rect region_around_camera(const lv_session *s) {
    const lv_rect map = lv_aabb_rect(lv_world_bounds(s->hot_reload.world));
    const lv_vec2 half = lv_vec2_scale(lv_vec2_sub(map.max, map.min), REGION_FRACTION / 2);
    const lv_vec2 middle = lv_rect_nearest((lv_rect){lv_vec2_add(map.min, half), lv_vec2_sub(map.max, half)},
                                           lv_vec3_xy(s->flight.camera.eye));
    return (lv_rect){{floor(middle.x - half.x), floor(middle.y - half.y)},
                     {ceil(middle.x + half.x), ceil(middle.y + half.y)}};
}

// This and the next return true if a field has just been filled in.
static bool region_fields(lv_export_form *form) {
    form->has_region ^= lv_gui_checkbox("Only a region", "", form->has_region);
    lv_gui_tooltip("In metres, as the position at the bottom left");
    if (!form->has_region || !lv_gui_begin_columns("region", 2))
        return false;
    static const char *const labels[] = {"West", "East", "South", "North"};
    double *const edges[] = {&form->region.min.x, &form->region.max.x, &form->region.min.y, &form->region.max.y};
    bool is_used = false;
    for (size_t i = 0; i < LV_COUNT(edges); i++) {
        lv_gui_next_column();
        is_used |= lv_gui_number_field(labels[i], edges[i], "%.10g");
    }
    lv_gui_end_columns();
    return is_used;
}

static bool show_fields(lv_panels *p) {
    lv_export_form *form = &p->export_form;
    bool is_used = false;
    engine_field(p);
    format_field(p);
    if (FORMATS[form->format].family == HEIGHTMAP) {
        is_used = lv_gui_text_field("Samples", form->samples, sizeof form->samples);
        lv_gui_tooltip("Such as 1025 or 2049x1025. If it is empty, the map's own samples are written");
    } else if (FORMATS[form->format].family == MESH) {
        is_used = lv_gui_number_field("Max. error", &form->max_error, "%.10g");
        lv_gui_tooltip("The metres by which a simplified terrain may differ. With 0, its triangles are exact");
        form->max_error = lv_clamp(form->max_error, 0, LV_MAX_HEIGHT);
    }
    if (FORMATS[form->format].family != SCENE)
        is_used |= region_fields(form);
    if (form->engine)
        offer_diagonals(p->s, (lv_engine)form->engine);
    if (form->outside_files.refused.count) {
        form->includes_outside_files ^=
            lv_gui_checkbox("Include these files from other folders", "", form->includes_outside_files);
        lv_gui_text(LV_GUI_FAINT, lv_allow_list_refusals(&form->outside_files).text);
    }
    lv_gui_separator();
    return is_used;
}

static bool read_samples(const char *text, lv_export_options *options, lv_error *err) {
    char square[2 * sizeof(lv_export_form){0}.samples];
    snprintf(square, sizeof square, "%sx%s", text, text);
    return !*text || lv_text_size(text, 2, LV_RASTER_MAX_SIDE, &options->cols, &options->rows) ||
           lv_text_size(square, 2, LV_RASTER_MAX_SIDE, &options->cols, &options->rows) ||
           LV_FAIL(err, LV_ERROR_USAGE, "Samples must be N or WxH, from 2 to %d along a side", LV_RASTER_MAX_SIDE);
}

static void begin(lv_panels *p, const char *path) {
    const lv_export_form *form = &p->export_form;
    const format *chosen = &FORMATS[form->format];
    lv_export_options options = {.has_region = form->has_region && chosen->family != SCENE,
                                 .region = lv_rect_between(form->region.min, form->region.max),
                                 .engine = (lv_engine)form->engine,
                                 .max_error = chosen->family == MESH ? form->max_error : 0};
    if (chosen->family != HEIGHTMAP || read_samples(form->samples, &options, &p->error))
        lv_exports_begin_world(p->s, path, options,
                               form->includes_outside_files ? &form->outside_files.refused : &(lv_paths){0}, &p->error);
    p->warned_path = 0;
}

static void init_dialog(lv_panels *p) {
    lv_session *s = p->s;
    lv_export_form *form = &p->export_form;
    lv_exports_end_world(s);
    form->has_region &= form->open_count == s->open_count;
    form->open_count = s->open_count;
    if (!form->has_region)
        form->region = region_around_camera(s);
    lv_allow_list_free(&form->outside_files);
    form->outside_files = lv_exports_outside_files(s);
    form->includes_outside_files = false;
    lv_panel_start_in_world_folder(p, "-export");
    set_format(p, form->format);
}

// ---- The result

// A field's line is indented, and two spaces end its name.
static void show_report(const char *text) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        char line[LV_MESSAGE_SIZE];
        length = strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        char *name = line + strspn(line, " "), *gap = name > line ? strstr(name, "  ") : NULL;
        if (!gap) {
            lv_gui_text(LV_GUI_PLAIN, line);
        } else if (lv_gui_begin_columns("report", 2)) {
            *gap++ = '\0';
            lv_gui_next_column();
            lv_gui_text(LV_GUI_FAINT, name);
            lv_gui_next_column();
            lv_gui_labelled_value("", gap + strspn(gap, " "));
            lv_gui_end_columns();
        }
    }
}

static void show_warning(const char *line) {
    lv_gui_text(LV_GUI_BRIGHT, line);
    lv_gui_separator();
}

static void show_result(lv_session *s) {
    lv_world_export *job = &s->world_export;
    lv_panel_text(LV_GUI_PLAIN, "Exported %s", job->path);
    lv_gui_separator();
    lv_gui_begin_list("result", -1.4);
    lv_warning_log_read(&job->warnings, show_warning);
    show_report(job->report.text);
    lv_gui_end_list();
    if (lv_gui_button("Close (Esc)", true))
        lv_session_show_dialog(s, LV_NO_DIALOG);
    if (!*job->report.text)
        return;
    lv_gui_same_line();
    if (lv_gui_button("Copy all", true))
        SDL_SetClipboardText(job->report.text);
    lv_gui_same_line();
    lv_gui_text(LV_GUI_FAINT, "Or click a value to copy it.");
}

void lv_dialog_world_export(lv_panels *p) {
    lv_session *s = p->s;
    const lv_world_export *job = &s->world_export;
    char path[LV_PATH_SIZE];
    if (job->task.is_running) {
        lv_panel_text(LV_GUI_PLAIN, "Writing %s", job->path);
        lv_gui_progress(job->task.progress, "Exporting");
        return;
    }
    if (p->is_dialog_new)
        init_dialog(p);
    if (job->path && job->task.ok) {
        show_result(s);
        return;
    }
    if (job->path) { // back to the choices
        p->error = job->task.err;
        p->takes_focus = true;
        lv_exports_end_world(s);
    }
    const bool is_enter_taken = show_fields(p);
    if (lv_panel_output_file(p, FORMATS[p->export_form.format].extension, "Export", is_enter_taken, path))
        begin(p, path);
}
