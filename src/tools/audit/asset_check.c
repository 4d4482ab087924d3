#include "tools/audit/asset_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "model/builtin/builtin.h"
#include "tools/audit/checks.h"

enum { OBJ_HEAD = 4096 }; // bytes of an OBJ in which its MTL is named

// A set of messages, in the order that they came.
typedef struct causes {
    lv_paths texts;
    bool out_of_memory;
} causes;

static void add_cause(void *context, const char *text) {
    causes *c = context;
    for (size_t i = 0; i < c->texts.count; i++)
        if (strcmp(c->texts.items[i], text) == 0)
            return;
    c->out_of_memory |= !lv_paths_add(&c->texts, lv_text_copy(text));
}

static void free_causes(void *kept) {
    lv_paths_free(&((causes *)kept)->texts);
    free(kept);
}

// Makes the finder add to `found`.
static lv_fault_finder *finder_for(lv_asset_check *a, causes *found) {
    a->finder.log = (lv_log){add_cause, found};
    return &a->finder;
}

static void check_provided(lv_asset_check *a, lv_model_id id, causes *found) {
    if (!lv_assets_find_faults(lv_world_assets(a->list->world), id, finder_for(a, found)))
        found->out_of_memory = true;
}

static void explain_placeholder(const lv_asset_check *a, const lv_imported_model *entry, causes *found) {
    const char *path = entry->files.count ? entry->files.items[0] : NULL;
    const lv_input_file *input = path && a->inputs ? lv_inputs_find(a->inputs, path) : NULL;
    if (input && input->fault)
        add_cause(found, input->fault->message);
    else
        lv_warn((lv_log){add_cause, found}, "%s: %s", path ? path : entry->name,
                !path                  ? "there is no such model"
                : lv_path_exists(path) ? "cannot be read as a model"
                                       : "no such file");
}

// An import goes on without an MTL, and keeps no word of that.
static void check_materials(const lv_imported_model *entry, causes *found) {
    bool has_none = entry->files.count && lv_path_has_extension(entry->files.items[0], ".obj");
    for (size_t i = 1; i < entry->files.count; i++)
        has_none &= !lv_path_has_extension(entry->files.items[i], ".mtl");
    lv_error ignored;
    lv_file *file = has_none ? lv_file_open(entry->files.items[0], &ignored) : NULL;
    char head[OBJ_HEAD + 2] = "\n";
    if (file)
        lv_file_read_at(file, 0, head + 1, OBJ_HEAD);
    lv_file_close(file);
    if (strncmp(head + 1, "\xEF\xBB\xBF", 3) == 0) // a byte-order mark
        head[3] = '\n';
    const char *line = strstr(head, "\nmtllib "), *name = line ? line + strlen("\nmtllib ") : "";
    const int length = (int)strcspn(name, "\r\n");
    char written[OBJ_HEAD];
    snprintf(written, sizeof written, "%.*s", length, name);
    if (lv_path_has_extension(written, ".mtl"))
        lv_warn((lv_log){add_cause, found}, "%s: no such file, so %s has no materials", written, entry->name);
}

static void check_import(const lv_asset_check *a, lv_model_id id, causes *found) {
    const lv_model_cache *model_cache = lv_assets_imports(lv_world_assets(a->list->world));
    const lv_imported_model *entry = lv_model_cache_get(model_cache, id);
    if (entry->is_placeholder) {
        explain_placeholder(a, entry, found);
        return;
    }
    check_materials(entry, found);
    for (size_t i = 0; i < entry->files.count; i++) {
        const char *fault = lv_texture_cache_fault(&model_cache->textures, entry->files.items[i]);
        if (fault)
            add_cause(found, fault);
    }
}

// NULL when memory ran out.
static const causes *causes_of_model(lv_asset_check *a, lv_model_id id) {
    causes *found = lv_hashmap_get(&a->by_model, id);
    if (found)
        return found;
    found = calloc(1, sizeof *found);
    if (!found || !lv_hashmap_put(&a->by_model, id, found)) {
        free(found);
        return NULL;
    }
    if (lv_asset_source_of(id) == LV_ASSET_IMPORTED)
        check_import(a, id, found);
    else
        check_provided(a, id, found);
    return found;
}

// False if no finding has that cause yet.
static bool count_again(const lv_asset_check *a, const char *cause) {
    const uintptr_t place = (uintptr_t)lv_hashmap_get(&a->by_cause, lv_text_hash(cause));
    if (place && place <= a->list->findings.count)
        a->list->findings.items[place - 1].amount++;
    return place;
}

static void report(lv_asset_check *a, lv_finding finding, const char *cause) {
    finding.amount = 1;
    lv_finding_copy_text(finding.cause, sizeof finding.cause, cause);
    const uintptr_t place = lv_finding_list_add(a->list, &finding) ? a->list->findings.count : UINTPTR_MAX;
    if (!*finding.key)
        a->list->out_of_memory |= !lv_hashmap_put(&a->by_cause, lv_text_hash(cause), (void *)place);
}

// Takes over the causes.
static void report_terrain(lv_asset_check *a, const char *name, lv_rect rect, causes *found) {
    const lv_world *world = a->list->world;
    const lv_vec2 middle = lv_vec2_lerp(rect.min, rect.max, 0.5), half = lv_vec2_sub(rect.max, middle);
    for (size_t i = 0; i < found->texts.count; i++) {
        // Where the landblock itself is lost, its neighbours' edges give a height.
        double z = lv_world_terrain_height_or(world, middle, NAN);
        for (int corner = 0; isnan(z) && corner < 4; corner++)
            z = lv_world_terrain_height_or(world, lv_vec3_xy(lv_aabb_corner(lv_aabb_from_rect(rect, 0, 0), corner)),
                                           NAN);
        if (!count_again(a, found->texts.items[i]))
            report(a,
                   lv_finding_of_terrain(world, LV_FINDING_MISSING_ASSET, name,
                                         (lv_vec3){middle.x, middle.y, isnan(z) ? 0 : z},
                                         (lv_aabb){{-half.x, -half.y, 0}, {half.x, half.y, 0}}),
                   found->texts.items[i]);
    }
    a->list->out_of_memory |= found->out_of_memory;
    lv_paths_free(&found->texts);
}

void lv_asset_check_terrain(lv_asset_check *a) {
    const lv_world *world = a->list->world;
    const char *drape = lv_world_terrain(world)->drape_path;
    const char *fault =
        drape ? lv_texture_cache_fault(&lv_assets_imports(lv_world_assets(world))->textures, drape) : NULL;
    causes found = {0};
    if (fault)
        add_cause(&found, fault);
    const lv_terrain *terrain = lv_world_terrain(world);
    if (terrain->ops->find_faults && !terrain->ops->find_faults(terrain, finder_for(a, &found)))
        found.out_of_memory = true;
    report_terrain(a, "terrain", lv_grid_rect(lv_world_grid(world)), &found);
}

void lv_asset_check_block(lv_asset_check *a, int bx, int by) {
    const lv_grid *grid = lv_world_grid(a->list->world);
    causes found = {0};
    char name[LV_BLOCK_NAME_SIZE];
    lv_block_name(a->list->world, bx, by, name);
    const lv_content_layer *layer;
    for (size_t i = 0; (layer = lv_world_layer(a->list->world, i)); i++)
        if (layer->ops->find_faults && !layer->ops->find_faults(layer, bx, by, finder_for(a, &found)))
            found.out_of_memory = true;
    report_terrain(a, name, lv_grid_tile_rect(grid, lv_grid_block_tile(grid, bx, by)), &found);
}

void lv_asset_check_instance(lv_asset_check *a, const lv_instance *instance, const lv_room *room) {
    causes own = {0}; // no two rooms share a model, so theirs are not kept
    if (instance->kind == LV_KIND_ROOM)
        check_provided(a, instance->model, &own);
    const causes *found = instance->kind == LV_KIND_ROOM ? &own : causes_of_model(a, instance->model);
    a->list->out_of_memory |= !found || found->out_of_memory;
    const lv_listed_instance *listed =
        found && found->texts.count ? lv_world_listed(a->list->world, instance->id) : NULL;
    for (size_t i = 0; found && i < found->texts.count; i++) {
        if (!(listed && listed->list) && count_again(a, found->texts.items[i]))
            continue;
        lv_finding finding = lv_finding_of_instance(a->list->world, LV_FINDING_MISSING_ASSET, instance);
        finding.room = room ? room->id : 0;
        report(a, finding, found->texts.items[i]);
    }
    lv_paths_free(&own.texts);
}

void lv_asset_check_free(lv_asset_check *a) {
    lv_hashmap_free(&a->finder.sound, NULL);
    lv_hashmap_free(&a->by_model, free_causes);
    lv_hashmap_free(&a->by_cause, NULL);
}
