// The model picker: a grid of thumbnails of the built-in models, of the scene's models, or of the files in a folder.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "model/builtin/builtin.h"
#include "scene/model_file.h"
#include "viewer/additions.h"
#include "viewer/gui/tiles.h"
#include "viewer/panels/parts.h"

#define BUILTIN_PREFIX "builtin:"

// What one pass lists.
typedef struct listing {
    lv_panels *p;
    LV_ARRAY(lv_model_choice) choices; // those that match the filter
    const lv_model_choice *clicked;
} listing;

void lv_model_picker_free(lv_model_picker *picker) {
    lv_model_previews_free(&picker->previews);
    lv_file_browser_free(&picker->browser);
    free(picker->of_scene.items);
}

static bool is_model_file(const char *path) {
    return lv_path_has_extension(path, LV_MODEL_EXTENSIONS);
}

static bool is_builtin(const char *model) {
    return SDL_strncasecmp(model, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) == 0;
}

static const char *caption_of(const char *model) {
    return is_builtin(model) ? model + strlen(BUILTIN_PREFIX) : lv_entry_is_folder(model) ? model : lv_path_name(model);
}

// Each model once, with the kind of its first use. If memory runs out, the list is only shorter.
static void list_scene_models(lv_model_picker *picker, const lv_scene *scene) {
    lv_hashmap listed = {0};
    bool ok = true;
    picker->of_scene.count = 0;
    for (size_t i = 0; ok && i < lv_scene_instance_count(&scene->objects); i++) {
        const lv_scene_object *object = &scene->objects.items[i];
        const uint64_t key = lv_text_hash(object->model);
        ok = lv_hashmap_get(&listed, key) ||
             (lv_hashmap_add_key(&listed, key) &&
              LV_PUSH(&picker->of_scene, (lv_model_choice){object->model, object->kind, object->is_z_up}));
    }
    lv_hashmap_free(&listed, NULL);
}

static void add_if_matching(listing *list, lv_model_choice choice) {
    if (lv_text_find_loosely(caption_of(choice.model), list->p->typed) && !LV_PUSH(&list->choices, choice))
        lv_out_of_memory(&list->p->error);
}

static void list_choices(listing *list) {
    const lv_model_picker *picker = &list->p->picker;
    const lv_model_source source = list->p->s->model_source;
    for (lv_builtin which = 0; source == LV_MODELS_BUILT_IN && which < LV_BUILTIN_COUNT; which++) {
        const lv_model_id id = lv_builtin_id(which);
        if (which != LV_BALL)
            add_if_matching(list, (lv_model_choice){lv_builtin_name(id),
                                                    lv_builtin_is_building(id) ? LV_KIND_BUILDING : LV_KIND_OBJECT});
    }
    for (size_t i = 0; source == LV_MODELS_OF_SCENE && i < picker->of_scene.count; i++)
        add_if_matching(list, picker->of_scene.items[i]);
    for (size_t i = 0; source == LV_MODELS_IN_FOLDER && i < picker->browser.entries.count; i++)
        add_if_matching(list, (lv_model_choice){picker->browser.entries.items[i]});
}

static lv_model_preview *find_preview(lv_panels *p, const lv_model_choice *choice, size_t order) {
    const lv_world *world = p->s->hot_reload.world;
    const char *folder = lv_scene_of(world)->folder;
    char *path = p->s->model_source == LV_MODELS_IN_FOLDER ? lv_file_browser_path(&p->picker.browser, choice->model)
                 : *lv_path_extension(choice->model)       ? lv_path_find(folder ? folder : ".", choice->model)
                                                           : lv_text_copy(choice->model);
    lv_model_preview *preview =
        path ? lv_model_previews_get(&p->picker.previews, world, path, choice->is_z_up, order) : NULL;
    free(path);
    return preview;
}

static lv_kind kind_of(const lv_model_picker *picker, lv_kind own, const lv_model_preview *preview) {
    return picker->kind != LV_KIND_SKY          ? picker->kind
           : own != LV_KIND_SKY                 ? own
           : preview && preview->is_house_sized ? LV_KIND_BUILDING
                                                : LV_KIND_OBJECT;
}

static void show_details(const lv_model_picker *picker, const lv_model_choice *choice,
                         const lv_model_preview *preview) {
    char text[LV_MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s\n%.3g x %.3g x %.3g m, %zu triangles\nIt is placed as %s.", choice->model,
             preview->size.x, preview->size.y, preview->size.z, preview->triangles,
             kind_of(picker, choice->kind, preview) == LV_KIND_BUILDING ? "a building" : "an object");
    lv_gui_tooltip(preview->fault ? preview->fault : text);
}

static void show_tile(void *context, size_t index) {
    listing *list = context;
    const lv_model_choice *choice = &list->choices.items[index];
    lv_gui_tile_data tile = {caption_of(choice->model), .is_folder = lv_entry_is_folder(choice->model),
                             .is_selected = (int)index == list->p->chosen};
    lv_model_preview *preview = tile.is_folder ? NULL : find_preview(list->p, choice, index + 1);
    if (preview && preview->image.pixels && !preview->fault) {
        lv_panel_upload(&preview->texture, &preview->image, true);
        lv_image_free(&preview->image);
    }
    tile.texture = preview ? preview->texture : 0;
    tile.is_error = preview && preview->fault;
    tile.status = tile.is_error ? "Cannot be read" : preview || tile.is_folder ? NULL : "Loading…";
    if (lv_gui_tile(index, &tile))
        list->clicked = choice;
    if (preview)
        show_details(&list->p->picker, choice, preview);
}

static void begin_placing(lv_panels *p, const char *model, lv_kind kind) {
    lv_action_begin_placing(p->s, model, kind);
    lv_session_show_dialog(p->s, LV_NO_DIALOG);
}

static void clear_filter(lv_panels *p) {
    *p->typed = *p->picker.awaited = '\0';
    p->chosen = -1;
    p->takes_focus = true;
}

// Enters a folder, or waits for a file, whose size decides how it is placed.
static void choose_path(lv_panels *p, const char *name) {
    lv_model_picker *picker = &p->picker;
    char *path = lv_file_browser_path(&picker->browser, name);
    if (!path) {
        lv_out_of_memory(&p->error);
    } else if (!lv_path_is_folder(path)) {
        snprintf(picker->awaited, sizeof picker->awaited, "%s", path);
    } else if (lv_file_browser_enter(&picker->browser, path, &p->error)) {
        p->s->model_source = LV_MODELS_IN_FOLDER;
        clear_filter(p);
    }
    free(path);
}

static void choose(lv_panels *p, const lv_model_choice *choice) {
    p->takes_focus = true;
    if (p->s->model_source == LV_MODELS_IN_FOLDER) {
        choose_path(p, choice->model);
        return;
    }
    const lv_model_preview *preview = find_preview(p, choice, 0);
    if (preview && preview->fault)
        lv_error_set(&p->error, LV_ERROR_CORRUPT, "%s", preview->fault);
    else
        begin_placing(p, choice->model, kind_of(&p->picker, choice->kind, preview));
}

// A path that has been typed takes precedence over the first match.
static void choose_by_enter(lv_panels *p, const listing *list) {
    char *path = lv_file_browser_path(&p->picker.browser, p->typed);
    const bool is_path = p->s->model_source == LV_MODELS_IN_FOLDER && path && lv_path_exists(path);
    free(path);
    if (p->chosen >= 0)
        choose(p, &list->choices.items[p->chosen]);
    else if (*p->typed && (is_path || !list->choices.count))
        choose_path(p, p->typed);
    else if (*p->typed)
        choose(p, list->choices.items);
}

static void take_awaited(lv_panels *p) {
    lv_model_picker *picker = &p->picker;
    const lv_model_preview *preview =
        lv_model_previews_get(&picker->previews, p->s->hot_reload.world, picker->awaited, false, 0);
    if (!preview)
        return;
    if (preview->fault) {
        lv_error_set(&p->error, LV_ERROR_CORRUPT, "%s", preview->fault);
    } else {
        lv_additions_note_chosen(p->s, picker->awaited);
        begin_placing(p, picker->awaited, kind_of(picker, LV_KIND_SKY, preview));
    }
    *picker->awaited = '\0';
}

static void show_sources(lv_panels *p) {
    static const char *const names[] = {"Built in", "In this scene", "Files"};
    for (lv_model_source source = 0; source < LV_COUNT(names); source++) {
        if (lv_gui_radio(names[source], source == p->s->model_source)) {
            p->s->model_source = source;
            p->error.code = LV_OK;
            clear_filter(p);
        }
        lv_gui_same_line();
    }
    const char *folder = p->s->model_source == LV_MODELS_IN_FOLDER ? p->picker.browser.folder : NULL;
    lv_gui_text(LV_GUI_FAINT, folder ? folder : "");
}

static void show_kinds(lv_model_picker *picker) {
    static const struct {
        const char *label, *help;
        lv_kind kind;
    } kinds[] = {
        {"Place it by its size", "A model of a house's size becomes a building.", LV_KIND_SKY},
        {"As a building", "A building clears the scenery under it, and can level the ground.", LV_KIND_BUILDING},
        {"As an object", "An object leaves the ground as it is.", LV_KIND_OBJECT}};
    for (size_t i = 0; i < LV_COUNT(kinds); i++) {
        if (lv_gui_radio(kinds[i].label, kinds[i].kind == picker->kind))
            picker->kind = kinds[i].kind;
        lv_gui_tooltip(kinds[i].help);
        lv_gui_same_line();
    }
    lv_panel_text(LV_GUI_BRIGHT, *picker->awaited ? "Reading %s…" : "%s", lv_path_name(picker->awaited));
}

// Lists the folder again, since files may have been added.
static void init_dialog(lv_panels *p) {
    lv_file_browser *browser = &p->picker.browser;
    browser->accepts = is_model_file;
    if (!browser->folder || !lv_file_browser_enter(browser, browser->folder, &p->error))
        lv_file_browser_enter_beside(browser, p->s->hot_reload.path, &p->error);
    *p->picker.awaited = '\0';
    p->picker.kind = LV_KIND_SKY;
}

void lv_dialog_models(lv_panels *p) {
    lv_model_picker *picker = &p->picker;
    if (p->is_dialog_new)
        init_dialog(p);
    if (p->is_dialog_new || picker->revision != p->s->revision) // the scene's strings last only until it changes
        list_scene_models(picker, lv_scene_of(p->s->hot_reload.world));
    picker->revision = p->s->revision;
    const bool is_entered = lv_panel_prompt(p, "Part of a name, or a path", sizeof p->typed);
    show_sources(p);
    listing list = {p};
    list_choices(&list);
    const int step = lv_gui_is_pressed(SDLK_DOWN) - lv_gui_is_pressed(SDLK_UP);
    p->chosen = lv_clamp_int(p->chosen + step, -1, (int)list.choices.count - 1);
    lv_gui_begin_scope(p->s->model_source == LV_MODELS_IN_FOLDER && picker->browser.folder
                           ? (size_t)lv_text_hash(picker->browser.folder)
                           : p->s->model_source); // each has its own scroll position
    lv_gui_begin_list("models", -1.4);
    if (!list.choices.count)
        lv_gui_text(LV_GUI_FAINT, *p->typed ? "Nothing matches." : "There are no models here.");
    lv_gui_tiles(list.choices.count, step ? p->chosen : -1, show_tile, &list);
    lv_gui_end_list();
    lv_gui_end_scope();
    const lv_kind kind = picker->kind;
    show_kinds(picker);
    p->takes_focus |= picker->kind != kind;
    if (list.clicked)
        choose(p, list.clicked);
    else if (is_entered)
        choose_by_enter(p, &list);
    if (*picker->awaited)
        take_awaited(p);
    free(list.choices.items);
}
