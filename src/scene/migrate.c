#include "scene/migrate.h"

#include <stdio.h>

#include "core/text.h"
#include "layers/heightmap/heightmap_terrain.h"
#include "scene/object.h"
#include "scene/scale.h"

#define TOLERANCE 1e-7 // relative. The two releases measure the same degrees in different ways

static bool differs(double a, double b) {
    return fabs(a / b - 1) > TOLERANCE;
}

lv_migration lv_migration_of(const lv_heightmap *map, const lv_open_options *settings, bool has_cell_size) {
    const lv_vec2 cell = settings->changes.which & LV_CELL_SETTINGS ? settings->changes.old_cell_size : map->cell;
    const lv_vec2 old = has_cell_size || map->version1.cell.x == 0 ? cell : map->version1.cell;
    const bool has_changed =
        differs(old.x, cell.x) || differs(old.y, cell.y) || differs(map->version1.height_factor, 1);
    return has_changed ? (lv_migration){old, cell, map->version1.height_factor} : (lv_migration){0};
}

static lv_vec3 migrate_on_terrain(const lv_migration *migration, const lv_terrain *terrain, lv_vec3 point) {
    const lv_heightfield filled = lv_heightmap_filled_heightfield(lv_heightmap_terrain_map(terrain));
    const lv_vec2 sample = {point.x / migration->old_cell.x * filled.grid.cell.x,
                            point.y / migration->old_cell.y * filled.grid.cell.y};
    const double ground = lv_sample_height_or(&filled, lv_rect_nearest(lv_grid_rect(&filled.grid), sample), 0);
    const lv_vec2 moved = lv_stretched(lv_vec3_xy(point), lv_migration_stretch(migration));
    return (lv_vec3){moved.x, moved.y, point.z + (1 - migration->height_factor) * (ground - terrain->datum)};
}

lv_vec3 lv_migrate_point(const lv_migration *migration, const lv_terrain *terrain, lv_transform placement,
                         lv_vec3 point) {
    placement.rotation = lv_quat_normalise(placement.rotation);
    const lv_vec3 old = lv_transform_to_local(placement, (lv_vec3){point.x, point.y, isnan(point.z) ? 0 : point.z});
    const lv_vec3 moved = lv_transform_apply(placement, migrate_on_terrain(migration, terrain, old));
    return (lv_vec3){moved.x, moved.y, isnan(point.z) ? NAN : moved.z};
}

// A position that is text changes only if it is plain numbers, which are in world space.
static bool migrate_position(lv_scene *scene, const lv_migration *migration, const lv_terrain *terrain,
                             lv_vec3 *position, const char **text) {
    double n[3] = {0, 0, NAN};
    if (!*text)
        *position = migrate_on_terrain(migration, terrain, *position);
    if (!*text || lv_text_numbers(*text, n, 3) < 2)
        return true;
    const lv_vec3 p = lv_migrate_point(migration, terrain, scene->placement, (lv_vec3){n[0], n[1], n[2]});
    char numbers[3 * sizeof(lv_exact_text)];
    snprintf(numbers, sizeof numbers, "%s,%s%s%s", lv_text_exact(p.x).text, lv_text_exact(p.y).text,
             isnan(p.z) ? "" : ",", isnan(p.z) ? "" : lv_text_exact(p.z).text);
    *text = lv_arena_strdup(&scene->arena, numbers);
    return *text != NULL;
}

bool lv_scene_migrate(lv_scene *scene, const lv_migration *migration, const lv_terrain *terrain, bool with_sea) {
    bool ok = true;
    for (size_t i = 0; ok && i < scene->objects.count; i++)
        ok = lv_scene_object_is_road(&scene->objects.items[i])
                 ? lv_scene_road_stretch(&scene->objects.items[i], lv_migration_stretch(migration), &scene->arena)
                 : migrate_position(scene, migration, terrain, &scene->objects.items[i].position,
                                    &scene->objects.items[i].place);
    for (size_t i = 0; ok && i < scene->places.count; i++)
        ok = migrate_position(scene, migration, terrain, &scene->places.items[i].position, &scene->place_texts[i]);
    for (size_t i = 0; i < scene->holes.count; i++) {
        lv_rect *hole = &scene->holes.items[i];
        *hole = (lv_rect){lv_stretched(hole->min, lv_migration_stretch(migration)),
                          lv_stretched(hole->max, lv_migration_stretch(migration))};
    }
    if (with_sea && migration->height_factor > 0 && migration->height_factor != 1) // the shore stays where it was
        scene->options.water_level =
            terrain->datum + (scene->options.water_level - terrain->datum) / migration->height_factor;
    return ok;
}

void lv_migration_warn(const lv_migration *migration, const char *path, lv_log log) {
    lv_warn(
        log,
        "%s: is of version 1, for cells of %.6g x %.6g m%s, and they are now %.6g x %.6g m; its positions are migrated "
        "so that each stays over its sample, and saving writes version 2",
        path, migration->old_cell.x, migration->old_cell.y, migration->height_factor != 1 ? " and other heights" : "",
        migration->cell.x, migration->cell.y);
}
