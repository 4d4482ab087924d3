#include "world/notation.h"

static bool parse_nothing(const char *text, lv_location *location, lv_error *err) {
    (void)text, (void)err;
    *location = (lv_location){LV_NO_LOCATION};
    return true;
}

static lv_location_text no_map_coordinates(lv_vec2 point) {
    (void)point;
    return (lv_location_text){""};
}

static lv_location_text no_loc_line(lv_transform transform, uint32_t room) {
    (void)transform, (void)room;
    return (lv_location_text){""};
}

static lv_location_text no_block_id(lv_block block) {
    (void)block;
    return (lv_location_text){""};
}

static lv_location_text no_cell_id(lv_block block, int cell, uint32_t room) {
    (void)block, (void)cell, (void)room;
    return (lv_location_text){""};
}

const lv_notation LV_PLAIN_NOTATION = {
    .forms = "X,Y",
    .examples = "A name, or X,Y",
    .parse = parse_nothing,
    .map_coordinates = no_map_coordinates,
    .loc_line = no_loc_line,
    .block_id = no_block_id,
    .cell_id = no_cell_id,
};
