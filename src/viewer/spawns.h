// What the window does with a dat world's server content: shows its groups, and writes SQL for it.
#pragma once

#include "layers/spawns/spawn_layer.h"
#include "viewer/session.h"

void lv_spawns_toggle_group(lv_session *s, lv_spawn_group group);

// Carries the user's choice of groups over to a reloaded world, which nothing has read yet.
void lv_spawns_adopt_world(const lv_session *s, lv_world *world);

// The selected spawn. All zero if something else is selected.
lv_spawn_identity lv_spawns_selected(const lv_session *s);

// Looks at a spawn from nearby, and selects it.
void lv_spawns_go_to(lv_session *s, const lv_spawn *spawn);

// Returns true in a dat world, with content or without.
bool lv_spawns_is_dat_world(const lv_session *s);

// Copies a row that places `s->spawns.wcid` at a pick, facing the camera.
void lv_spawns_copy_row(lv_session *s, const lv_pick *at);
void lv_spawns_copy_row_at_pointer(lv_session *s);
