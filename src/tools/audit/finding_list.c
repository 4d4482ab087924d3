#include "tools/audit/finding_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "world/placement.h"

#define UNSEEN_BOX ((lv_box){{-1, -1, 0}, {1, 1, 2}}) // outlines a thing that has no triangles

lv_finding *lv_ledger_add(lv_ledger *ledger, const lv_finding *finding) {
    if (ledger->found[finding->type]++ >= LV_MOST_FINDINGS)
        return NULL;
    if (LV_PUSH(&ledger->findings, *finding))
        return &ledger->findings.items[ledger->findings.count - 1];
    ledger->out_of_memory = true;
    return NULL;
}

size_t lv_ledger_total(const lv_ledger *ledger) {
    size_t total = 0;
    for (int type = 0; type < LV_FINDING_TYPES; type++)
        total += ledger->found[type];
    return total;
}

void lv_finding_copy_text(char *copy, size_t size, const char *text) {
    *copy = '\0';
    lv_text_append(copy, size, text);
    lv_text_make_printable(copy);
}

lv_finding lv_finding_of_land(const lv_world *world, lv_finding_type type, const char *name, lv_vec3 on_land,
                              lv_box box) {
    lv_finding finding = {.type = type,
                          .position = lv_world_from_land(world, on_land),
                          .kind = LV_KIND_TERRAIN,
                          .frame = {on_land, LV_NO_ROTATION},
                          .box = box,
                          .from = on_land,
                          .to = on_land};
    lv_finding_copy_text(finding.name, sizeof finding.name, name);
    return finding;
}

lv_finding lv_finding_of_thing(lv_world *world, lv_finding_type type, const lv_thing *thing,
                               const lv_scene_thing *given) {
    char room[LV_MODEL_NAME_SIZE];
    const char *name = thing->name ? thing->name
                       : given     ? given->model
                                   : lv_world_model_name(world, thing->model, room);
    const lv_model *model = lv_world_model(world, thing->model);
    lv_finding finding = lv_finding_of_land(
        world, type, name, thing->frame.origin,
        model && !lv_model_is_empty(model) ? lv_box_place(model->bounds, LV_UNMOVED, thing->scale) : UNSEEN_BOX);
    finding.kind = thing->kind;
    finding.frame = thing->frame;
    if (given)
        snprintf(finding.key, sizeof finding.key, "%s[%zu]", lv_scene_list_name(given->kind), given->number);
    return finding;
}
