// The cell file of support/large_world.h: a continent with towns, hamlets, ruins and dungeons.
#include "support/large_world.h"

#include "math/noise.h"
#include "support/check.h"
#include "terrain/sampler.h"

enum { SIDE = LV_DAT_MAP_SIDE, TOWN_BX = 0xA9, TOWN_BY = 0xB4, DUNGEON_BX = 0xAB, DUNGEON_BY = 0xB6 };

// The number of landblocks of each use. Their contents add up to the game's 6,979 buildings and 734,976 rooms.
enum { TOWNS = 200, HAMLETS = 1526, FARMS = 1, RUINS = 1919, DUNGEONS = 1700 };
enum { ALL_OBJECTS = 42942, TOWN_OBJECTS = 114, ALL_ROOMS = 734976, VILLAGE_ROOMS = 21, DUNGEON_ROOMS = 23 };
enum { TOWN_STYLES = 6 }; // the number of styles mixed in one landblock

#define VILLAGE_FLOOR 59.0 // in the vale

typedef enum land_use { BARE, TOWN, HAMLET, FARM, RUIN, DUNGEON } land_use;

typedef struct block_plan {
    land_use land_use;
    int objects, rooms;
} block_plan;

typedef struct generator {
    style_set *style_set;
    block_plan plans[SIDE][SIDE];
    float heights[256];
    lv_dat_landblock village_terrain;
    lv_dat_landblock_info village;
    lv_dat_env_cell village_rooms[VILLAGE_ROOMS], dungeon_rooms[DUNGEON_ROOMS];
    records all;
} generator;

// Returns a height byte. The map is surrounded by sea, and Holtburg lies among hills.
static double natural_height(int gx, int gy) {
    const double edge_distance = lv_max(abs(gx - 1020), abs(gy - 1020)) / 1020.0;
    const double terrain =
        0.28 + lv_noise_fractal(1, gx / 420.0, gy / 420.0, 4) - 1.2 * lv_smoothstep(0.72, 1, edge_distance);
    const double ridges = 1 - 3 * fabs(lv_noise_fractal(2, gx / 170.0, gy / 170.0, 5));
    const double hills = 30 * lv_noise_fractal(3, gx / 30.0, gy / 30.0, 4);
    return lv_clamp(70 * terrain + lv_smoothstep(0, 0.15, terrain) * (12 + hills) +
                        190 * lv_smoothstep(0.3, 0.7, terrain) * lv_max(0, ridges),
                    0, 255);
}

static int floor_height(int bx, int by) {
    return (int)natural_height(8 * bx + 4, 8 * by + 4);
}

static bool has_houses(const generator *g, int bx, int by) {
    return bx >= 0 && by >= 0 && bx < SIDE && by < SIDE && g->plans[bx][by].land_use &&
           g->plans[bx][by].land_use <= FARM;
}

static uint8_t height_at(const generator *g, int gx, int gy) {
    for (int i = 0; i < 4; i++)
        if (has_houses(g, (gx - i % 2) / 8, (gy - i / 2) / 8))
            return (uint8_t)floor_height((gx - i % 2) / 8, (gy - i / 2) / 8);
    return (uint8_t)natural_height(gx, gy);
}

static uint16_t terrain_word_at(int gx, int gy, int height) {
    static const uint16_t lowland[] = {10, 8, 9, 1, 1, 3, 21, 21};
    const double moisture = 0.5 + lv_noise_fractal(4, gx / 60.0, gy / 60.0, 4), high = height + 40 * moisture;
    const int type = !height      ? 20
                     : height < 3 ? 10
                     : high > 190 ? 15
                     : high > 135 ? 0
                                  : lowland[(int)lv_clamp(8 * moisture, 0, 7)];
    const bool is_road = height > 2 && height < 120 && fabs(lv_noise(5, gx / 110.0, gy / 110.0)) < 0.004;
    const int style = (int)(SCENERY_STYLES * lv_noise_cells(6, gx / 2041.0, gy / 2041.0, 40).value);
    return (uint16_t)(style << 11 | type << 2 | is_road);
}

// Landblocks with houses never touch each other, so that each can be level.
static bool is_suitable(const generator *g, land_use wanted, int bx, int by) {
    for (int i = 0; wanted <= FARM && i < 9; i++)
        if (has_houses(g, bx + i % 3 - 1, by + i / 3 - 1))
            return false;
    const int floor = floor_height(bx, by);
    return !g->plans[bx][by].land_use &&
           (wanted == DUNGEON ? !floor : floor > 3 && floor < (wanted == RUIN ? 255 : 90));
}

// Divides `total` as evenly as possible into `count` parts, and returns part `index`.
static int even_share(int total, int index, int count) {
    return total / count + (index < total % count);
}

static void assign_land_uses(generator *g) {
    static const int counts[] = {
        [TOWN] = TOWNS, [HAMLET] = HAMLETS, [FARM] = FARMS, [RUIN] = RUINS, [DUNGEON] = DUNGEONS};
    lv_random random = {7};
    for (int u = TOWN, small = 0; u <= DUNGEON; u++) {
        for (int i = 0; i < counts[u]; i++) {
            int bx = TOWN_BX, by = TOWN_BY;
            while ((u != TOWN || i) && !is_suitable(g, u, bx, by)) {
                bx = lv_random_below(&random, SIDE);
                by = lv_random_below(&random, SIDE);
            }
            block_plan *p = &g->plans[bx][by];
            *p = (block_plan){u, u == TOWN ? TOWN_OBJECTS : 0, u <= FARM ? VILLAGE_ROOMS : 0};
            if (u == DUNGEON)
                p->rooms = even_share(ALL_ROOMS - (TOWNS + HAMLETS + FARMS) * VILLAGE_ROOMS, i, DUNGEONS);
            else if (u != TOWN)
                p->objects = even_share(ALL_OBJECTS - TOWNS * TOWN_OBJECTS, small++, HAMLETS + FARMS + RUINS);
        }
    }
}

static int style_of(int bx, int by, int nth) {
    return (int)(lv_random_at(8, bx * TOWN_STYLES + nth % TOWN_STYLES, by).state % ALL_STYLES);
}

static void put_placed(record *r, uint32_t model, lv_transform transform) {
    put_u32(r, model);
    put_transform(r, transform);
}

static void put_building(const generator *g, record *r, const lv_dat_building *building, int style, double rise) {
    lv_transform transform = building->shell.transform;
    transform.origin.z += rise;
    put_placed(r, styled_id(g->style_set, building->shell.model, style), transform);
    put_u32(r, 0);
    put_u32(r, building->doorway_count);
    for (const lv_dat_doorway *d = building->doorways; d < building->doorways + building->doorway_count; d++) {
        put_u16(r, d->front_is_outdoors ? 3 : 1);
        put_u16(r, d->room);
        put_u16(r, d->portal);
        put_u16(r, d->visible_count);
        for (uint32_t i = 0; i < d->visible_count; i++)
            put_u16(r, d->visible[i]);
        put_padding(r);
    }
}

static record info_of(const generator *g, int bx, int by, const lv_dat_landblock *terrain, double rise) {
    const block_plan *p = &g->plans[bx][by];
    record r = new_record(lv_dat_cell_file_id(bx, by, LV_DAT_INFO_WORD));
    put_u32(&r, (uint32_t)p->rooms);
    put_u32(&r, (uint32_t)p->objects);
    lv_random random = lv_random_at(9, bx, by);
    for (int i = 0; i < p->objects; i++) {
        const lv_vec3 at = point_in(&random, (lv_aabb){{2, 2, 0}, {190, 190, 360}});
        const uint32_t model = g->village.objects[lv_random_below(&random, (int)g->village.object_count)].model;
        lv_ground ground;
        assert_that(lv_sample_bytes(terrain->height, g->heights, bx, by, lv_vec3_xy(at), &ground));
        put_placed(&r, styled_id(g->style_set, model, style_of(bx, by, i)),
                   (lv_transform){{at.x, at.y, ground.z}, lv_quat_heading(at.z)});
    }
    const int buildings = (int[]){[TOWN] = 12, [HAMLET] = 3, [FARM] = 1, [DUNGEON] = 0}[p->land_use];
    put_u32(&r, (uint32_t)buildings);
    for (int i = 0; i < buildings; i++)
        put_building(g, &r, &g->village.buildings[i], style_of(bx, by, i), rise);
    return r;
}

// A large dungeon repeats the vale's dungeon. The rooms of an incomplete last copy have no portals.
static record room_of(const generator *g, int bx, int by, int index, double rise) {
    const block_plan *p = &g->plans[bx][by];
    const int each = p->land_use == DUNGEON ? DUNGEON_ROOMS : VILLAGE_ROOMS, copy = index / each;
    const int style = style_of(bx, by, copy);
    const lv_vec3 shift = {0, 0, rise - 30 * copy};
    lv_dat_env_cell room = (p->land_use == DUNGEON ? g->dungeon_rooms : g->village_rooms)[index % each];
    lv_arena arena = {0};
    room.transform.origin = lv_vec3_add(room.transform.origin, shift);
    if ((copy + 1) * each > p->rooms)
        room.portal_count = room.visible_count = 0;
    room.surfaces = lv_arena_copy(&arena, room.surfaces, room.surface_count, sizeof *room.surfaces);
    room.portals = lv_arena_copy(&arena, room.portals, room.portal_count, sizeof *room.portals);
    room.visible = lv_arena_copy(&arena, room.visible, room.visible_count, sizeof *room.visible);
    room.objects = lv_arena_copy(&arena, room.objects, room.object_count, sizeof *room.objects);
    for (uint32_t i = 0; i < room.surface_count; i++)
        room.surfaces[i] = styled_id(g->style_set, room.surfaces[i], style);
    for (uint32_t i = 0; i < room.portal_count; i++)
        room.portals[i].beyond += copy * each;
    for (uint32_t i = 0; i < room.visible_count; i++)
        room.visible[i] += copy * each;
    for (lv_dat_placed *o = room.objects; o < room.objects + room.object_count; o++)
        *o = (lv_dat_placed){styled_id(g->style_set, o->model, style),
                             {lv_vec3_add(o->transform.origin, shift), o->transform.rotation}};
    const record r = room_record(lv_dat_cell_file_id(bx, by, LV_DAT_FIRST_ROOM + index), &room);
    lv_arena_free(&arena);
    return r;
}

static void add_landblock(generator *g, int bx, int by) {
    const block_plan *p = &g->plans[bx][by];
    lv_dat_landblock terrain;
    for (int i = 0; i < LV_PATCH_SAMPLES; i++) {
        const int gx = 8 * bx + i / 9, gy = 8 * by + i % 9;
        terrain.height[i] = height_at(g, gx, gy);
        terrain.terrain[i] = terrain_word_at(gx, gy, terrain.height[i]);
        if (has_houses(g, bx, by) && gx % 8 && gy % 8)
            terrain.terrain[i] |= (uint16_t)lv_dat_word_road(g->village_terrain.terrain[i]);
    }
    const double rise = p->land_use == DUNGEON ? -100 : g->heights[floor_height(bx, by)] - VILLAGE_FLOOR;
    for (int i = 0; i < p->rooms; i++)
        assert_that(LV_PUSH(&g->all, room_of(g, bx, by, i, rise)));
    assert_that((!p->land_use || LV_PUSH(&g->all, info_of(g, bx, by, &terrain, rise))) &&
                LV_PUSH(&g->all, landblock_of(bx, by, &terrain)));
}

void write_large_cell_file(style_set *set, const char *path, lv_block_range range) {
    generator *g = calloc(1, sizeof *g);
    assert_that(g);
    g->style_set = set;
    lv_dat_default_height_table(g->heights);
    g->village_terrain =
        load_from_vale(set, lv_dat_cell_file_id(TOWN_BX, TOWN_BY, LV_DAT_LANDBLOCK_WORD), true).landblock;
    g->village = load_from_vale(set, lv_dat_cell_file_id(TOWN_BX, TOWN_BY, LV_DAT_INFO_WORD), true).info;
    for (int i = 0; i < VILLAGE_ROOMS; i++)
        g->village_rooms[i] = load_from_vale(set, lv_dat_cell_file_id(TOWN_BX, TOWN_BY, 0x100 + i), true).env_cell;
    for (int i = 0; i < DUNGEON_ROOMS; i++)
        g->dungeon_rooms[i] =
            load_from_vale(set, lv_dat_cell_file_id(DUNGEON_BX, DUNGEON_BY, 0x100 + i), true).env_cell;
    assign_land_uses(g);
    for (int bx = range.first_bx; bx <= range.last_bx; bx++)
        for (int by = range.first_by; by <= range.last_by; by++)
            add_landblock(g, bx, by);
    write_tidy_dat(path, LV_DAT_CELL, g->all.items, g->all.count);
    free(g->all.items);
    free(g);
}

void write_large_world(lv_block_range range, int styles) {
    style_set set = open_style_set(styles);
    write_large_cell_file(&set, CELL_FILE, range);
    write_large_portal_file(&set, PORTAL_FILE);
    close_style_set(&set);
}
