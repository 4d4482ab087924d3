// The interactive window.
//
//     lv_world *world = lv_world_open(path, &options, &err);
//     ok = world && lv_viewer_run(world, path, &options, &request, (lv_viewer_options){.warning_log = &log}, &err);
//
// All its state is one lv_session (session.h). Each turn of the main loop in viewer.c handles events (input.h), takes
// up reloads (reload.h), moves the camera (navigation.h), redraws the world if needed (frame.h), and draws the panels
// (panels/panels.h). The record browser, the view of one subject and the marking of changes are in workbench.h.
//
// To add             Do this
// a key              Add an lv_action in keys.h, and its name, label and default key to ACTIONS in keys.c. Carry it out
//                    in actions.c. The F1 list and rebinding then follow from the table.
// a menu item        Add an action as above, and call lv_action_menu_item for it in panels/menus.c. An action inside a
//                    range that a menu already lists appears by itself.
// a sidebar section  Write a function that starts with lv_gui_section, and call it from lv_panel_sidebar in
//                    panels/sidebar.c. The widgets are in gui/widgets.h.
// a dialog           Add an lv_dialog in session.h, declare its function in panels/parts.h, and add a row to DIALOGS in
//                    panels/panels.c. To open it by an action, add it to dialog_opened_by in actions.c.
// a test of a panel  See tests/viewer/panel_driver.h, which clicks widgets by their labels.
// a kind of edit     See editor/editor.h, and then add an action for it.
//
// The keys and panels are documented in docs/viewer.md.
#pragma once

#include "render/render_session.h"
#include "scene/options.h"
#include "scene/positions.h"
#include "viewer/warning_log.h"

typedef struct lv_viewer_options {
    long frames; // return after drawing this many; 0 to run until the user quits
    bool starts_walking, starts_still;
    bool is_fixed_size;          // never lower the resolution
    bool has_camera;             // the user chose the request's camera, so a subject is not framed
    lv_warning_log *warning_log; // the log that the world's warnings go to
    const char *other_version;   // dat files whose differences are marked, or NULL

    const char *heights; // a table for tools/compare, whose worst rows become the findings; or NULL
    lv_position_options height_options;
    double tolerance;
} lv_viewer_options;

// Takes ownership of the world, which was opened from `path` with `options`, and of the options' inputs. Returns when
// the user quits.
bool lv_viewer_run(lv_world *world, const char *path, const lv_open_options *options, const lv_render_request *request,
                   lv_viewer_options viewer_options, lv_error *err);
