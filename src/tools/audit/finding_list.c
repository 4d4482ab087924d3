#include "tools/audit/finding_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "world/placement.h"

#define FALLBACK_BOX ((lv_aabb){{-1, -1, 0}, {1, 1, 2}}) // outlines an instance that has no triangles

lv_finding *lv_finding_list_add(lv_finding_list *list, const lv_finding *finding) {
    if (list->found[finding->type]++ >= LV_MAX_FINDINGS)
        return NULL;
    if (LV_PUSH(&list->findings, *finding))
        return &list->findings.items[list->findings.count - 1];
    list->out_of_memory = true;
    return NULL;
}

size_t lv_finding_list_total(const lv_finding_list *list) {
    size_t total = 0;
    for (int type = 0; type < LV_FINDING_TYPES; type++)
        total += list->found[type];
    return total;
}

void lv_finding_copy_text(char *copy, size_t size, const char *text) {
    *copy = '\0';
    lv_text_append(copy, size, text);
    lv_text_make_printable(copy);
}

lv_finding lv_finding_of_terrain(const lv_world *world, lv_finding_type type, const char *name, lv_vec3 on_terrain,
                                 lv_aabb box) {
    lv_finding finding = {.type = type,
                          .position = lv_world_from_terrain(world, on_terrain),
                          .kind = LV_KIND_TERRAIN,
                          .transform = {on_terrain, LV_NO_ROTATION},
                          .box = box,
                          .from = on_terrain,
                          .to = on_terrain};
    lv_finding_copy_text(finding.name, sizeof finding.name, name);
    return finding;
}

bool lv_finding_list_shows_landblocks(const lv_finding_list *list) {
    return lv_world_terrain(list->world)->notation != &LV_PLAIN_NOTATION;
}

lv_finding lv_finding_of_instance(lv_world *world, lv_finding_type type, const lv_instance *instance) {
    const lv_listed_instance *listed = lv_world_listed(world, instance->id);
    const bool is_in_file = listed && listed->list;
    lv_asset_name buffer;
    const char *name = instance->name ? instance->name
                       : is_in_file   ? listed->model_name
                                      : lv_assets_model_name(lv_world_assets(world), instance->model, &buffer);
    lv_aabb bounds = LV_EMPTY_AABB;
    const bool is_known = lv_assets_known_bounds(lv_world_assets(world), instance->model, &bounds);
    const lv_model *model = is_known ? NULL : lv_assets_model(lv_world_assets(world), instance->model);
    bounds = model && !lv_model_is_empty(model) ? model->bounds : bounds;
    lv_finding finding = lv_finding_of_terrain(
        world, type, name, instance->transform.origin,
        !lv_aabb_is_empty(bounds) ? lv_aabb_transform(bounds, LV_IDENTITY, instance->scale) : FALLBACK_BOX);
    finding.kind = instance->kind;
    finding.instance = instance->id;
    finding.transform = instance->transform;
    if (is_in_file)
        snprintf(finding.key, sizeof finding.key, "%s[%zu]", listed->list, listed->index);
    return finding;
}
