#include "layers/dat/rooms.h"

#include "layers/dat/models.h"
#include "os/thread.h"

typedef struct builder {
    lv_dat_database *database;
    int bx, by;
    lv_interior *interior;
    lv_arena scratch;
    lv_hashmap shapes; // lv_room_shape by the address of its lv_dat_shape
    bool out_of_memory;
} builder;

// On failure *count becomes zero, so that the caller's loop does nothing.
static void *allocate(builder *b, size_t *count, size_t item_size) {
    void *items = lv_arena_alloc(&b->interior->arena, *count, item_size);
    if (!items) {
        b->out_of_memory = true;
        *count = 0;
    }
    return items;
}

// The index in the interior of the room with this cell number, or LV_NO_ROOM.
static uint16_t room_index(const builder *b, uint16_t number) {
    const lv_room *room = lv_interior_room(b->interior, lv_dat_cell_file_id(b->bx, b->by, number));
    return room ? (uint16_t)(room - b->interior->rooms) : LV_NO_ROOM;
}

// Like room_index, but warns if the room is missing, because a portal leads to it.
static uint16_t required_room_index(builder *b, uint16_t number) {
    const uint16_t index = room_index(b, number);
    lv_dat_record record;
    if (index == LV_NO_ROOM && number != LV_DAT_OUTDOORS) // the load fails, which logs the warning
        lv_dat_database_load(b->database, LV_DAT_ENV_CELL, lv_dat_cell_file_id(b->bx, b->by, number), &b->scratch,
                             &record);
    return index;
}

static lv_room_list list_rooms(builder *b, const uint16_t *numbers, size_t count) {
    uint16_t *items = allocate(b, &count, sizeof *items);
    lv_room_list list = {0, items};
    for (size_t i = 0; i < count; i++) {
        items[list.count] = room_index(b, numbers[i]);
        list.count += items[list.count] != LV_NO_ROOM;
    }
    return list;
}

lv_aabb lv_dat_shape_bounds(const lv_dat_shape *shape) {
    enum { MAX_PLANES = 32 }; // finding the corners of n planes takes O(n^4)
    const lv_dat_polygons polygons = shape->polygons.count ? shape->polygons : shape->physics_polygons;
    lv_aabb bounds = shape->polygons.count || shape->cell.plane_count > MAX_PLANES
                         ? LV_EMPTY_AABB
                         : lv_planes_bounds(shape->cell.planes, shape->cell.plane_count);
    for (uint32_t i = 0; i < polygons.count; i++)
        for (uint32_t k = 0; k < polygons.items[i].corner_count; k++)
            bounds = lv_aabb_include(bounds, polygons.items[i].corners[k]->position);
    return bounds;
}

static lv_room_shape *copy_shape(builder *b, const lv_dat_shape *from) {
    lv_arena *arena = &b->interior->arena;
    lv_room_shape *shape = lv_arena_alloc(arena, 1, sizeof *shape);
    lv_polygon *polygons = lv_arena_alloc(arena, from->polygons.count, sizeof *polygons);
    if (!shape || !polygons)
        return NULL;
    // The planes are not copied: the database owns them, and outlives every interior.
    *shape = (lv_room_shape){.polygon_count = from->polygons.count,
                             .plane_count = from->cell.plane_count,
                             .polygons = polygons,
                             .planes = from->cell.planes,
                             .bounds = lv_dat_shape_bounds(from),
                             .is_unseen = !from->polygons.count};
    for (size_t i = 0; i < shape->polygon_count; i++)
        if (!lv_dat_copy_polygon(&from->polygons.items[i], LV_IDENTITY, (lv_vec3){1, 1, 1}, arena, &polygons[i]))
            return NULL;
    return shape;
}

static const lv_room_shape *find_or_copy_shape(builder *b, const lv_dat_shape *from) {
    static const lv_room_shape empty = {.bounds = {{1, 1, 1}, {0, 0, 0}}};
    lv_room_shape *shape = from ? lv_hashmap_get(&b->shapes, (uintptr_t)from) : NULL;
    if (from && !shape) {
        shape = copy_shape(b, from);
        b->out_of_memory |= !shape || !lv_hashmap_put(&b->shapes, (uintptr_t)from, shape);
    }
    return shape ? shape : &empty;
}

static void add_portals(builder *b, const lv_dat_env_cell *cell, const lv_dat_shape *shape, lv_room *room) {
    size_t count = shape && room->shape->polygon_count ? cell->portal_count : 0;
    lv_portal *portals = allocate(b, &count, sizeof *portals);
    room->portals = portals;
    for (size_t i = 0; i < count; i++) {
        const lv_dat_cell_portal *portal = &cell->portals[i];
        const lv_dat_polygon *polygon = lv_dat_polygon_numbered(shape->polygons, portal->polygon);
        const uint16_t beyond = required_room_index(b, portal->beyond);
        if (polygon && (beyond != LV_NO_ROOM || portal->beyond == LV_DAT_OUTDOORS))
            portals[room->portal_count++] =
                (lv_portal){&room->shape->polygons[polygon - shape->polygons.items], portal->room_is_in_front, beyond};
    }
}

static void add_furniture(builder *b, const lv_dat_env_cell *cell, lv_room *room) {
    size_t count = cell->object_count;
    lv_instance *furniture = allocate(b, &count, sizeof *furniture);
    room->furniture = furniture;
    for (size_t i = 0; i < count; i++) {
        furniture[room->furniture_count] = lv_dat_instance(LV_KIND_OBJECT, cell->objects[i], b->bx, b->by);
        furniture[room->furniture_count].room = room->id;
        room->furniture_count += cell->objects[i].model != 0;
    }
}

static void build_room(builder *b, const lv_dat_env_cell *cell, lv_room *room) {
    const lv_dat_shape *shape = lv_dat_database_shape(b->database, cell);
    room->has_daylight = cell->is_seen_outside;
    room->instance = lv_dat_instance(LV_KIND_ROOM, (lv_dat_placed){room->id, cell->transform}, b->bx, b->by);
    room->instance.room = room->id;
    room->shape = find_or_copy_shape(b, shape);
    room->visible = list_rooms(b, cell->visible, cell->visible_count);
    add_portals(b, cell, shape, room);
    add_furniture(b, cell, room);
}

// The count in the LandBlockInfo can be too low, so the rooms are found in the file's directory.
static void build_rooms(builder *b) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_room_entries(b->database->files.cell, b->bx, b->by, &count);
    if (!count)
        return;
    lv_interior *interior = b->interior;
    interior->rooms = allocate(b, &count, sizeof *interior->rooms);
    lv_dat_env_cell *cells = lv_arena_alloc(&b->scratch, count, sizeof *cells);
    b->out_of_memory |= !cells;
    for (size_t i = 0; cells && i < count; i++) {
        lv_dat_record record;
        if (entries[i].stored_size && (!i || entries[i].id != entries[i - 1].id) &&
            lv_dat_database_load(b->database, LV_DAT_ENV_CELL, entries[i].id, &b->scratch, &record)) {
            cells[interior->room_count] = record.env_cell;
            interior->rooms[interior->room_count++].id = entries[i].id;
        }
    }
    for (size_t i = 0; cells && i < interior->room_count; i++)
        build_room(b, &cells[i], &interior->rooms[i]);
}

static lv_doorways build_doorways(builder *b, const lv_dat_building *building) {
    size_t count = building->doorway_count;
    lv_doorway *items = allocate(b, &count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_doorway *from = &building->doorways[i];
        items[i] = (lv_doorway){from->front_is_outdoors, required_room_index(b, from->room),
                                list_rooms(b, from->visible, from->visible_count)};
    }
    return (lv_doorways){count, items};
}

bool lv_dat_load_interior(lv_dat_database *database, int bx, int by, const lv_dat_landblock_info *info,
                          lv_interior *interior) {
    builder b = {.database = database, .bx = bx, .by = by, .interior = interior};
    build_rooms(&b);
    interior->building_count = info->building_count;
    if (interior->building_count)
        interior->buildings = allocate(&b, &interior->building_count, sizeof *interior->buildings);
    for (size_t i = 0; i < interior->building_count; i++)
        interior->buildings[i] = build_doorways(&b, &info->buildings[i]);
    lv_arena_free(&b.scratch);
    lv_hashmap_free(&b.shapes, NULL);
    return !b.out_of_memory && lv_interior_finish(interior);
}

typedef struct bounds_job {
    const lv_dat *cell;
    lv_room_block *blocks;
    double radius; // every shape lies within this distance of its origin
} bounds_job;

static double largest_radius(const lv_dat *portal) {
    size_t count = 0;
    const lv_dat_entry *entries =
        portal ? lv_dat_entries_between(portal, LV_DAT_ENVIRONMENT_BASE, LV_DAT_ENVIRONMENT_BASE | UINT16_MAX, &count)
               : NULL;
    double radius = 0;
    for (size_t i = 0; i < count; i++) {
        lv_arena arena = {0};
        lv_dat_record record;
        lv_error ignored;
        const bool is_read = lv_dat_load(portal, LV_DAT_ENVIRONMENT, entries[i].id, &arena, &record, &ignored);
        for (uint32_t k = 0; is_read && k < record.environment.shape_count; k++) {
            const lv_aabb box = lv_dat_shape_bounds(&record.environment.shapes[k]);
            if (!lv_aabb_is_empty(box))
                radius = lv_max(radius, lv_vec3_length(lv_aabb_centre(box)) + lv_aabb_radius(box));
        }
        lv_arena_free(&arena);
    }
    return radius;
}

static void measure_block(void *context, int index) {
    const bounds_job *job = context;
    lv_room_block *block = &job->blocks[index];
    size_t count;
    const lv_dat_entry *entries = lv_dat_room_entries(job->cell, block->bx, block->by, &count);
    lv_arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        lv_dat_record record;
        lv_error ignored;
        if (!lv_dat_load(job->cell, LV_DAT_ENV_CELL, entries[i].id, &arena, &record, &ignored))
            continue;
        const lv_dat_env_cell *room = &record.env_cell;
        for (uint32_t k = 0; k <= room->object_count; k++) {
            const lv_dat_placed placed = {0, k ? room->objects[k - 1].transform : room->transform};
            const lv_vec3 origin = lv_dat_instance(LV_KIND_ROOM, placed, block->bx, block->by).transform.origin;
            block->bounds = lv_aabb_union(block->bounds, lv_aabb_around((lv_sphere){origin, k ? 0 : job->radius}));
        }
    }
    lv_arena_free(&arena);
}

bool lv_dat_list_room_blocks(const lv_dat_files *files, lv_room_blocks *blocks) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(files->cell, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_room_block block = {lv_dat_id_bx(entries[i].id), lv_dat_id_by(entries[i].id), LV_EMPTY_AABB};
        const lv_room_block *last = blocks->count ? &blocks->items[blocks->count - 1] : NULL;
        const bool is_new = !last || last->bx != block.bx || last->by != block.by;
        if (is_new && lv_dat_id_is_room(entries[i].id) && !LV_PUSH(blocks, block))
            return false;
    }
    lv_parallel_for((int)blocks->count, measure_block,
                    &(bounds_job){files->cell, blocks->items, largest_radius(files->portal)});
    return true;
}
