#include "dat/environment.h"

static void read_shape(lv_reader *in, lv_dat_shape *shape) {
    shape->number = lv_read_u32(in);
    const uint32_t drawing_polygons = lv_read_u32(in);
    const uint32_t physics_polygons = lv_read_u32(in);
    const uint32_t portals = lv_read_u32(in);
    const lv_dat_vertices vertices = lv_dat_read_vertices(in);
    shape->polygons = lv_dat_read_polygons(in, drawing_polygons, vertices);
    lv_read_span(in, portals, 2); // a room's links name the same polygons
    lv_skip_padding(in);
    shape->cell = lv_dat_read_tree(in, LV_DAT_CELL_TREE);
    shape->physics_polygons = lv_dat_read_polygons(in, physics_polygons, vertices);
    lv_dat_read_tree(in, LV_DAT_PHYSICS_TREE);
    shape->is_drawn = lv_read_u32(in) != 0;
    if (shape->is_drawn)
        lv_dat_read_tree(in, LV_DAT_DRAWING_TREE);
    lv_skip_padding(in);
}

bool lv_dat_parse_environment(lv_reader *in, lv_dat_environment *environment, lv_error *err) {
    lv_read_own_id(in);
    environment->shape_count = lv_read_u32(in);
    environment->shapes = lv_read_list(in, &environment->shape_count, 28, sizeof *environment->shapes);
    for (uint32_t i = 0; i < environment->shape_count && lv_reader_ok(in); i++)
        read_shape(in, &environment->shapes[i]);
    return lv_reader_finish(in, err);
}

const lv_dat_shape *lv_dat_shape_numbered(const lv_dat_environment *environment, uint32_t number) {
    for (uint32_t i = 0; i < environment->shape_count; i++)
        if (environment->shapes[i].number == number)
            return &environment->shapes[i];
    return NULL;
}
