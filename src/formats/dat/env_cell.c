#include "formats/dat/env_cell.h"

#include "formats/dat/ids.h"

enum { SEEN_OUTSIDE = 0x1, HAS_OBJECTS = 0x2, HAS_RESTRICTION = 0x8 };
enum { ROOM_IS_IN_FRONT = 0x2, LEADS_OUTDOORS = 0x4 };

static void read_portal(lv_reader *in, lv_dat_cell_portal *portal) {
    const uint16_t flags = lv_read_u16(in);
    portal->room_is_in_front = flags & ROOM_IS_IN_FRONT;
    portal->polygon = lv_read_u16(in);
    portal->beyond = lv_read_u16(in);
    if (flags & LEADS_OUTDOORS)
        portal->beyond = LV_DAT_OUTDOORS;
    lv_skip(in, 2); // the index of the portal that leads back, which is often wrong
}

bool lv_dat_parse_env_cell(lv_reader *in, lv_dat_env_cell *cell, lv_error *err) {
    if (!in->is_old)
        lv_read_own_id(in);
    const uint32_t flags = lv_read_u32(in);
    *cell = (lv_dat_env_cell){.is_seen_outside = flags & SEEN_OUTSIDE};
    if (in->is_old)
        lv_read_own_id(in);
    else
        lv_skip(in, 4); // the id again
    cell->surface_count = lv_read_u8(in);
    cell->portal_count = lv_read_u8(in);
    cell->visible_count = lv_read_u16(in);
    cell->surfaces = lv_read_list(in, &cell->surface_count, 2, sizeof *cell->surfaces);
    for (uint32_t i = 0; i < cell->surface_count; i++)
        cell->surfaces[i] = LV_DAT_SURFACE_BASE | lv_read_u16(in);
    lv_skip_old_padding(in);
    cell->environment = LV_DAT_ENVIRONMENT_BASE | lv_read_u16(in);
    cell->shape = lv_read_u16(in);
    cell->transform = lv_read_transform(in);
    cell->portals = lv_read_list(in, &cell->portal_count, 8, sizeof *cell->portals);
    for (uint32_t i = 0; i < cell->portal_count; i++)
        read_portal(in, &cell->portals[i]);
    cell->visible = lv_read_u16_list(in, &cell->visible_count);
    lv_skip_old_padding(in);
    if (flags & HAS_OBJECTS)
        cell->objects = lv_dat_read_placed_list(in, &cell->object_count);
    if (flags & HAS_RESTRICTION)
        lv_skip(in, 4);
    return lv_reader_finish(in, err);
}

static void read_shape(lv_reader *in, lv_dat_shape *shape) {
    shape->number = lv_read_u32(in);
    const uint32_t drawing_polygons = lv_read_u32(in);
    const uint32_t physics_polygons = lv_read_u32(in);
    const uint32_t portals = lv_read_u32(in);
    const lv_dat_vertices vertices = shape->vertices = lv_dat_read_vertices(in);
    shape->polygons = lv_dat_read_polygons(in, drawing_polygons, vertices);
    lv_read_span(in, portals, 2); // portal polygons, which each room lists again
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

const lv_dat_shape *lv_dat_find_shape(const lv_dat_environment *environment, uint32_t number) {
    for (uint32_t i = 0; i < environment->shape_count; i++)
        if (environment->shapes[i].number == number)
            return &environment->shapes[i];
    return NULL;
}
