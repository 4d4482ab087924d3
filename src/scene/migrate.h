// Migrating positions that were stored at version 1. That release read some DEMs at the wrong scale, such as those in
// Web Mercator, so the same sample now has other coordinates. Each thing stays over its sample, at the same height
// above the ground.
#pragma once

#include "formats/heightmap/heightmap.h"
#include "scene/scene.h"
#include "world/world.h"

// `settings` are those that the heightmap was loaded with. `has_cell_size` is true if they gave one before any unsaved
// change.
lv_migration lv_migration_of(const lv_heightmap *map, const lv_open_options *settings, bool has_cell_size);

// Returns true if any position changes.
static inline bool lv_migration_is_needed(const lv_migration *migration) {
    return migration->old_cell.x != 0;
}

// The factors by which x and y change.
static inline lv_vec2 lv_migration_stretch(const lv_migration *migration) {
    return (lv_vec2){migration->cell.x / migration->old_cell.x, migration->cell.y / migration->old_cell.y};
}

// Migrates a point in world space. A z of NaN stays so.
lv_vec3 lv_migrate_point(const lv_migration *migration, const lv_terrain *terrain, lv_transform placement,
                         lv_vec3 point);

// Migrates a scene's objects, places, holes and, if `with_sea`, its water level. False when memory ran out.
bool lv_scene_migrate(lv_scene *scene, const lv_migration *migration, const lv_terrain *terrain, bool with_sea);

// Gives the one warning about a file that has been migrated.
void lv_migration_warn(const lv_migration *migration, const char *path, lv_log log);
