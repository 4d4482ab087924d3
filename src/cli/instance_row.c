#include "cli/instance_row.h"

#include <string.h>

#include "formats/text/csv.h"
#include "world/placement.h"

enum { NUMBERS = 8, FIXED_SIZE = (NUMBERS + 1) * (LV_CSV_NUMBER_SIZE + 1) + (int)sizeof(lv_location_text) + 64 };

bool lv_instance_row_append(const lv_world *world, lv_block block, const lv_instance *instance, lv_bytes *row) {
    const lv_transform transform = lv_transform_to_world(world, lv_world_written_transform(world, instance));
    const lv_vec3 p = transform.origin;
    const lv_quat q = transform.rotation;
    const double numbers[NUMBERS] = {p.x, p.y, p.z, q.w, q.x, q.y, q.z, instance->scale};
    lv_asset_name buffer;
    const char *model = instance->model ? lv_assets_model_name(lv_world_assets(world), instance->model, &buffer) : "";
    const char *name = instance->name ? instance->name : "";
    if (!LV_RESERVE(row, FIXED_SIZE + 2 * (strlen(model) + strlen(name))))
        return false;
    char *at = lv_csv_format_text(row->items + row->count, model);
    for (int i = 0; i < NUMBERS; i++) {
        *at++ = ',';
        at = lv_csv_format_number(at, numbers[i]);
    }
    at += sprintf(at, ",%d,%d,%d,%s,", block.bx, block.by, instance->cell,
                  lv_world_terrain(world)->notation->cell_id(block, instance->cell, instance->room).text);
    at = lv_csv_format_number(at, lv_world_uncut_height_or(world, lv_vec3_xy(p), NAN));
    *at++ = ',';
    row->count = (size_t)(lv_csv_format_text(at, name) - row->items);
    return true;
}
