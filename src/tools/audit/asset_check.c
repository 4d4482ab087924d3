#include "tools/audit/asset_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "model/builtin/builtin.h"
#include "tools/audit/checks.h"

enum { OBJ_HEAD_SIZE = 4096 }; // bytes at the start of an OBJ that are searched for its mtllib line

// A set of messages, in the order in which they were added.
typedef struct causes {
    lv_paths texts;
    bool out_of_memory;
} causes;

static void add_cause(void *context, const char *text) {
    causes *set = context;
    for (size_t i = 0; i < set->texts.count; i++)
        if (strcmp(set->texts.items[i], text) == 0)
            return;
    set->out_of_memory |= !lv_paths_add(&set->texts, lv_text_copy(text));
}

static void free_causes(void *item) {
    lv_paths_free(&((causes *)item)->texts);
    free(item);
}

// Returns the fault finder, set up to add its messages to `found`.
static lv_fault_finder *finder_for(lv_asset_check *check, causes *found) {
    check->finder.log = (lv_log){add_cause, found};
    return &check->finder;
}

static void check_provided(lv_asset_check *check, lv_model_id id, causes *found) {
    if (!lv_assets_find_faults(lv_world_assets(check->list->world), id, finder_for(check, found)))
        found->out_of_memory = true;
}

static void explain_placeholder(const lv_asset_check *check, const lv_imported_model *entry, causes *found) {
    const char *path = entry->files.count ? entry->files.items[0] : NULL;
    const lv_input_file *input = path && check->inputs ? lv_inputs_find(check->inputs, path) : NULL;
    if (input && input->fault)
        add_cause(found, input->fault->message);
    else
        lv_warn((lv_log){add_cause, found}, "%s: %s", path ? path : entry->name,
                !path                  ? "there is no such model"
                : lv_path_exists(path) ? "cannot be read as a model"
                                       : "no such file");
}

// The importer carries on without a missing MTL and keeps no record of that, so the OBJ is read again here.
static void check_materials(const lv_imported_model *entry, causes *found) {
    bool lacks_mtl = entry->files.count && lv_path_has_extension(entry->files.items[0], ".obj");
    for (size_t i = 1; i < entry->files.count; i++)
        lacks_mtl &= !lv_path_has_extension(entry->files.items[i], ".mtl");
    lv_error ignored;
    lv_file *file = lacks_mtl ? lv_file_open(entry->files.items[0], &ignored) : NULL;
    char head[OBJ_HEAD_SIZE + 2] = "\n";
    if (file)
        lv_file_read_at(file, 0, head + 1, OBJ_HEAD_SIZE);
    lv_file_close(file);
    if (strncmp(head + 1, "\xEF\xBB\xBF", 3) == 0) // a byte-order mark
        head[3] = '\n';
    const char *line = strstr(head, "\nmtllib "), *name = line ? line + strlen("\nmtllib ") : "";
    const int length = (int)strcspn(name, "\r\n");
    char written[OBJ_HEAD_SIZE];
    snprintf(written, sizeof written, "%.*s", length, name);
    if (lv_path_has_extension(written, ".mtl"))
        lv_warn((lv_log){add_cause, found}, "%s: no such file, so %s has no materials", written, entry->name);
}

static void check_import(const lv_asset_check *check, lv_model_id id, causes *found) {
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(check->list->world));
    const lv_imported_model *entry = lv_model_cache_get(model_cache, id);
    if (entry->is_placeholder) {
        explain_placeholder(check, entry, found);
        return;
    }
    check_materials(entry, found);
    for (size_t i = 0; i < entry->files.count; i++) {
        const char *fault = lv_texture_cache_fault(&model_cache->textures, entry->files.items[i]);
        if (fault)
            add_cause(found, fault);
    }
}

// Checks a model the first time that it is seen, and caches the result. NULL when memory ran out.
static const causes *causes_of_model(lv_asset_check *check, lv_model_id id) {
    causes *found = lv_hashmap_get(&check->by_model, id);
    if (found)
        return found;
    found = calloc(1, sizeof *found);
    if (!found || !lv_hashmap_put(&check->by_model, id, found)) {
        free(found);
        return NULL;
    }
    if (lv_asset_source_of(id) == LV_ASSET_IMPORTED)
        check_import(check, id, found);
    else
        check_provided(check, id, found);
    return found;
}

// Counts one more instance in the finding that has this cause. Returns false if there is no such finding yet.
static bool add_to_existing_finding(const lv_asset_check *check, const char *cause) {
    const uintptr_t number = (uintptr_t)lv_hashmap_get(&check->by_cause, lv_text_hash(cause));
    if (number && number <= check->list->findings.count)
        check->list->findings.items[number - 1].amount++;
    return number;
}

static void add_finding(lv_asset_check *check, lv_finding finding, const char *cause) {
    finding.amount = 1;
    lv_finding_copy_text(finding.cause, sizeof finding.cause, cause);
    const uintptr_t number = lv_finding_list_add(check->list, &finding) ? check->list->findings.count : UINTPTR_MAX;
    if (!*finding.key)
        check->list->out_of_memory |= !lv_hashmap_put(&check->by_cause, lv_text_hash(cause), (void *)number);
}

// Adds a finding for each cause, and frees the causes.
static void add_terrain_findings(lv_asset_check *check, const char *name, lv_rect rect, causes *found) {
    const lv_world *world = check->list->world;
    const lv_vec2 middle = lv_vec2_lerp(rect.min, rect.max, 0.5), half = lv_vec2_sub(rect.max, middle);
    for (size_t i = 0; i < found->texts.count; i++) {
        // If the landblock itself is missing, the edges of its neighbours give a height.
        double z = lv_world_terrain_height_or(world, middle, NAN);
        for (int corner = 0; isnan(z) && corner < 4; corner++)
            z = lv_world_terrain_height_or(world, lv_vec3_xy(lv_aabb_corner(lv_aabb_from_rect(rect, 0, 0), corner)),
                                           NAN);
        if (!add_to_existing_finding(check, found->texts.items[i]))
            add_finding(check,
                        lv_finding_of_terrain(world, LV_FINDING_MISSING_ASSET, name,
                                              (lv_vec3){middle.x, middle.y, isnan(z) ? 0 : z},
                                              (lv_aabb){{-half.x, -half.y, 0}, {half.x, half.y, 0}}),
                        found->texts.items[i]);
    }
    check->list->out_of_memory |= found->out_of_memory;
    lv_paths_free(&found->texts);
}

void lv_asset_check_terrain(lv_asset_check *check) {
    const lv_world *world = check->list->world;
    const lv_drape *drape = lv_world_terrain(world)->drape;
    causes found = {0};
    if (drape && drape->fault)
        add_cause(&found, drape->fault);
    const lv_terrain *terrain = lv_world_terrain(world);
    if (terrain->ops->find_faults && !terrain->ops->find_faults(terrain, finder_for(check, &found)))
        found.out_of_memory = true;
    add_terrain_findings(check, "terrain", lv_grid_rect(lv_world_grid(world)), &found);
}

void lv_asset_check_block(lv_asset_check *check, int bx, int by) {
    const lv_grid *grid = lv_world_grid(check->list->world);
    causes found = {0};
    char name[LV_BLOCK_NAME_SIZE];
    lv_block_name(check->list->world, bx, by, name);
    const lv_content_layer *layer;
    for (size_t i = 0; (layer = lv_world_layer(check->list->world, i)); i++)
        if (layer->ops->find_faults && !layer->ops->find_faults(layer, bx, by, finder_for(check, &found)))
            found.out_of_memory = true;
    add_terrain_findings(check, name, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, bx, by)), &found);
}

void lv_asset_check_instance(lv_asset_check *check, const lv_instance *instance, const lv_room *room) {
    causes own = {0}; // no two rooms share a model, so their results are not cached
    if (instance->kind == LV_KIND_ROOM)
        check_provided(check, instance->model, &own);
    const causes *found = instance->kind == LV_KIND_ROOM ? &own : causes_of_model(check, instance->model);
    check->list->out_of_memory |= !found || found->out_of_memory;
    const lv_listed_instance *listed =
        found && found->texts.count ? lv_world_listed(check->list->world, instance->id) : NULL;
    for (size_t i = 0; found && i < found->texts.count; i++) {
        if (!(listed && listed->list) && add_to_existing_finding(check, found->texts.items[i]))
            continue;
        lv_finding finding = lv_finding_of_instance(check->list->world, LV_FINDING_MISSING_ASSET, instance);
        finding.room = room ? room->id : 0;
        add_finding(check, finding, found->texts.items[i]);
    }
    lv_paths_free(&own.texts);
}

const lv_paths *lv_asset_check_model(lv_asset_check *check, lv_model_id id) {
    const causes *found = causes_of_model(check, id);
    check->list->out_of_memory |= !found || found->out_of_memory;
    return found ? &found->texts : NULL;
}

void lv_asset_check_free(lv_asset_check *check) {
    lv_hashmap_free(&check->finder.verified, NULL);
    lv_hashmap_free(&check->by_model, free_causes);
    lv_hashmap_free(&check->by_cause, NULL);
}
