// Compares the final retail dat files with what other readers report. LANDVIEW_DATS names their folder.
// The values are from the tests of DatReaderWriter, and from the notes of lifestone and of dereth.
#include "layers/dat/location.h"
#include "layers/dat/rooms.h"
#include "layers/dat/verify.h"
#include "support/dat_worlds.h"
#include "support/towns.h"
#include "world/rooms/room_finder.h"

static const char *folder;
static lv_dat_files files;
static lv_arena arena;

static int open_files(void **state) {
    lv_error err;
    if (lv_dat_files_open(&files, folder, &(lv_dat_files_options){0}, &err) && files.portal)
        return 0;
    fprintf(stderr, "%s\n", files.cell ? "LANDVIEW_DATS has no portal file" : err.message);
    return 1;
}

static int close_files(void **state) {
    lv_dat_files_close(&files);
    lv_arena_free(&arena);
    return 0;
}

// The record is valid until the next call.
static const lv_dat_record *load(lv_dat_type type, uint32_t id) {
    static lv_dat_record loaded;
    lv_error err;
    lv_arena_free(&arena);
    assert_ok(lv_dat_load(type <= LV_DAT_ENV_CELL ? files.cell : files.portal, type, id, &arena, &loaded, &err));
    return &loaded;
}

// Calls `visit` for each record of a type.
static void for_each(lv_dat_type type, void (*visit)(const lv_dat_record *loaded, size_t *sums), size_t *sums) {
    const lv_dat *dat = type <= LV_DAT_ENV_CELL ? files.cell : files.portal;
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    for (size_t i = 0; i < count; i++)
        if (lv_dat_type_in(dat, entries[i].id) == type)
            visit(load(type, entries[i].id), sums);
}

static void assert_rotation(lv_quat q, double w, double z) {
    assert_near(fabs(q.w * w + q.z * z), 1, 1e-5);
}

static void every_record_is_read_and_the_counts_are_the_known_ones(void **state) {
    static lv_verify_report report;
    const size_t counts[LV_DAT_TYPES] = {65025, 5346, 734976, 15318, 5935, 2066, 4521, 7221, 20684, 6152, 436,
                                         772,   0,    1917,   4131,  179,  1,    2051, 4248, 164,   1,    3897};
    const size_t file_info[LV_DAT_FILES][5] = {{348127232, 256, 0x01B77400, 982, 805348},
                                               {926941184, 1024, 0x0232D400, 2072, 79694},
                                               {133169152, 1024, 0x06811800, 497, 2295}};
    lv_error err;
    assert_ok(lv_dat_verify(folder, &(lv_verify_options){0}, &report, &err));
    CHECK(!lv_verify_count_failures(&report), "some records fail: `landview dat verify` says which");
    lv_verified_file *portal = &report.files[LV_DAT_PORTAL]; // only the sum of these two is known
    portal->types[LV_DAT_UNREAD].records += portal->types[LV_DAT_PALETTE_SET].records;
    portal->types[LV_DAT_PALETTE_SET].records = 0;
    for (lv_dat_type type = 0; type < LV_DAT_TYPES; type++)
        assert_int_equal(report.files[type <= LV_DAT_ENV_CELL ? LV_DAT_CELL : LV_DAT_PORTAL].types[type].records,
                         counts[type]);
    for (int role = 0; role < (files.highres ? 3 : 2); role++) {
        const lv_verified_file *f = &report.files[role];
        const size_t found[] = {(size_t)f->facts.size, f->facts.block_size, f->facts.root, f->iteration, f->entries};
        for (size_t i = 0; i < LV_COUNT(found); i++)
            assert_int_equal(found[i], file_info[role][i]);
    }
    assert_that(report.files[LV_DAT_CELL].facts.nodes == 26657 && report.files[LV_DAT_PORTAL].facts.nodes == 2231);
    const lv_verified_type *setups = &report.files[LV_DAT_PORTAL].types[LV_DAT_SETUP];
    assert_that(setups->expected.count == 2 && !setups->incomplete.count);
}

static void known_records_are_present_and_others_are_absent(void **state) {
    const uint32_t portal[] = {0x010022A8, 0x06004A07, 0x08001947, 0x06001C4C, 0x04001737};
    const uint32_t cell[] = {0x040FFFFF, 0xFEFBFFFF, 0x0001FFFE, 0x9682FFFE, 0x00010100,
                             0x5644012B, 0xFFFFFFFF, 0xFCFCFFFE, 0x00010088};
    for (size_t i = 0; i < LV_COUNT(portal); i++)
        assert_int_equal(lv_dat_has(files.portal, portal[i]), i < 3);
    for (size_t i = 0; i < LV_COUNT(cell); i++)
        assert_int_equal(lv_dat_has(files.cell, cell[i]), i < 6);
    size_t count;
    const lv_dat_entry *entry = lv_dat_entries_between(files.cell, 0xFB21FFFF, 0xFB21FFFF, &count);
    assert_that(count == 1 && entry->first_block == 0x0F18E000 && entry->stored_size == 252);
}

static void sum_info(const lv_dat_record *loaded, size_t *sums) {
    sums[0] += loaded->info.object_count;
    sums[1] += loaded->info.building_count;
    for (uint32_t i = 0; i < loaded->info.building_count; i++)
        sums[2] += loaded->info.buildings[i].doorway_count;
    sums[3] += loaded->info.has_restrictions;
}

static void landblocks_and_buildings(void **state) {
    const lv_dat_landblock *block = &load(LV_DAT_LANDBLOCK, 0x9AB1FFFF)->landblock;
    assert_that(block->terrain[0] == 0x4834 && block->terrain[1] == 0x6824 && block->terrain[80] == 0x5834);
    assert_that(block->height[0] == 120 && block->height[1] == 139 && block->height[40] == 93 &&
                block->height[79] == 93 && block->height[80] == 110);

    const lv_dat_landblock_info *info = &load(LV_DAT_LANDBLOCK_INFO, 0x1455FFFE)->info;
    assert_that(info->stated_rooms == 5 && info->building_count == 1 && info->buildings->shell.model == 0x010011A9);
    assert_near_vec3(info->buildings->shell.transform.origin, 0.001, 174.003, 17.634, 70);
    assert_rotation(info->buildings->shell.transform.rotation, 0.392739, -0.91965);
    const lv_dat_doorway *door = info->buildings->doorways;
    assert_that(info->buildings->doorway_count == 1 && door->front_is_outdoors && door->room == 0x104 &&
                door->portal == 1 && door->visible_count == 5);
    info = &load(LV_DAT_LANDBLOCK_INFO, 0x5262FFFE)->info;
    assert_that(info->stated_rooms == 74 && !info->object_count && !info->building_count && info->has_restrictions);
    info = &load(LV_DAT_LANDBLOCK_INFO, 0xA9B4FFFE)->info;
    assert_that(info->object_count == 114 && info->building_count == 12 && info->stated_rooms == 123);

    size_t sums[4] = {0};
    for_each(LV_DAT_LANDBLOCK_INFO, sum_info, sums);
    assert_memory_equal(sums, ((size_t[]){42942, 6979, 16937, 1293}), sizeof sums);
}

static void sum_room(const lv_dat_record *loaded, size_t *sums) {
    sums[0] += loaded->env_cell.object_count;
    sums[1] += loaded->env_cell.portal_count;
}

static void rooms_and_their_shapes(void **state) {
    const lv_dat_env_cell *room = &load(LV_DAT_ENV_CELL, 0x00020102)->env_cell;
    assert_that(room->surface_count == 6 && room->environment == 0x0D0002E6 && room->shape == 2 &&
                room->visible_count == 20 && room->portal_count == 3);
    assert_near_vec3(room->transform.origin, 0.001, 0, -40, -12);
    assert_rotation(room->transform.rotation, -0.707107, -0.707107);
    for (int i = 0; i < 3; i++)
        assert_that(room->portals[i].polygon == 3 + i && room->portals[i].room_is_in_front == (i < 2) &&
                    room->portals[i].beyond == ((int[]){0x104, 0x101, 0x103})[i]);
    room = &load(LV_DAT_ENV_CELL, 0x7D64010D)->env_cell;
    assert_that(room->is_seen_outside && room->surface_count == 16 && room->surfaces[0] == 0x08000372 &&
                room->surfaces[15] == 0x0800071B);
    assert_that(room->environment == 0x0D0003B2 && room->shape == 13 && room->portal_count == 2 &&
                room->visible_count == 13);
    assert_that(room->object_count == 4 && room->objects->model == 0x0200033F);
    assert_near_vec3(room->objects->transform.origin, 0.001, 77, 118, 12);

    const lv_dat_environment *environment = &load(LV_DAT_ENVIRONMENT, 0x0D00062E)->environment;
    const lv_dat_shape *shape = environment->shapes;
    assert_that(environment->shape_count == 1 && shape->polygons.count == 6 && shape->is_drawn &&
                shape->cell.plane_count);
    assert_near_vec3(shape->polygons.items->corners[0]->position, 0.001, 4, -0.6, 1.8);
    assert_near(shape->cell.planes->offset, -1.8, 0.001);
    shape = load(LV_DAT_ENVIRONMENT, 0x0D0002F1)->environment.shapes;
    assert_that(!shape->is_drawn && shape->physics_polygons.count && !lv_aabb_is_empty(lv_dat_shape_bounds(shape)));

    size_t sums[2] = {0};
    for_each(LV_DAT_ENV_CELL, sum_room, sums);
    assert_memory_equal(sums, ((size_t[]){597863, 1867699}), sizeof sums);
}

static void sum_polygons(const lv_dat_record *loaded, size_t *sum) {
    *sum += loaded->gfx_obj.polygons.count;
}

static void meshes_and_objects(void **state) {
    const lv_dat_gfx_obj *mesh = &load(LV_DAT_GFX_OBJ, 0x010005E8)->gfx_obj;
    assert_that(mesh->surface_count == 1 && *mesh->surfaces == 0x080001B8 && mesh->polygons.count == 1 &&
                !mesh->physics_polygons.count);
    assert_near_vec3(mesh->sort_centre, 1e-5, 0.024821, 0, 0.0127083);
    assert_near(mesh->drawing_tree.bounds.radius, 0.126001, 1e-5);
    size_t polygons = 0;
    for_each(LV_DAT_GFX_OBJ, sum_polygons, &polygons);
    assert_int_equal(polygons, 714822 + 154479 + 11);

    const lv_dat_setup *setup = &load(LV_DAT_SETUP, 0x02000108)->setup;
    assert_that(setup->part_count == 1 && setup->parts->gfx_obj == 0x010008AB && !setup->cylinder_count &&
                setup->sphere_count == 1);
    setup = &load(LV_DAT_SETUP, 0x02000229)->setup;
    assert_that(setup->light_count == 1 && setup->lights->intensity == 100 && setup->lights->falloff == 5);
    assert_memory_equal(&setup->lights->colour, "\xFA\xC8\0\xFF", 4);
    assert_near_vec3(setup->lights->position, 1e-5, -0.0325001, 0.0525, 0.4975);
    setup = &load(LV_DAT_SETUP, 0x02000240)->setup;
    assert_that(setup->part_count == 5 && setup->parts[0].gfx_obj == 0x01003769 &&
                setup->parts[4].gfx_obj == 0x0100376D);
    assert_near_vec3(setup->parts[0].scale, 1e-5, 0.532, 0.532, 0.532);

    const lv_dat_degrade *degrade = &load(LV_DAT_DEGRADE, 0x11000000)->degrade;
    assert_that(degrade->level_count == 4 && degrade->levels[1].gfx_obj == 0x0100376E && degrade->levels[1].mode == 1);
    assert_that(degrade->levels->nearest == 10 && degrade->levels->ideal == 25 && degrade->levels->furthest == 50);
}

static const uint32_t FORMATS[][2] = {
    {21, 12984}, {101, 4182}, {LV_DAT_DXT1, 1971}, {20, 1190}, {LV_DAT_DXT5, 127}, {28, 86},
    {500, 79},   {243, 33},   {244, 16},           {41, 6},    {LV_DAT_DXT3, 5},   {23, 3},
    {26, 2}};

static void sum_formats(const lv_dat_record *loaded, size_t *sums) {
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        sums[i] += loaded->image.format == FORMATS[i][0];
}

static void surfaces_and_images(void **state) {
    const lv_dat_surface *surface = &load(LV_DAT_SURFACE, 0x08000DCB)->surface;
    assert_that(surface->type == 2 && surface->texture == 0x05001A9A && !surface->palette);
    assert_memory_equal(&load(LV_DAT_SURFACE, 0x08000219)->surface.colour, "\x6F\x39\x16\xFF", 4);
    const lv_dat_surface_texture *texture = &load(LV_DAT_SURFACE_TEXTURE, 0x0500330D)->surface_texture;
    assert_that(texture->image_count == 1 && *texture->images == 0x060074CD);
    const lv_dat_image *image = &load(LV_DAT_IMAGE, 0x06000164)->image;
    assert_that(image->width == 20 && image->height == 20 && image->format == 20 && image->data_size == 1200);
    image = &load(LV_DAT_IMAGE, 0x06007364)->image;
    assert_that(image->width == 512 && image->format == 101 && image->palette == 0x0400007E);
    size_t sums[LV_COUNT(FORMATS)] = {0};
    for_each(LV_DAT_IMAGE, sum_formats, sums);
    for (size_t i = 0; i < LV_COUNT(FORMATS); i++)
        assert_int_equal(sums[i], FORMATS[i][1]);
}

static void the_region_and_a_scene(void **state) {
    const lv_dat_scene *scene = &load(LV_DAT_SCENE, 0x12000074)->scene;
    assert_that(scene->item_count == 3 && scene->items->base.model == 0x02000247 && scene->items->max_heading == 360);
    assert_near_vec3(((lv_vec3){scene->items->chance, scene->items->displace_x, scene->items->min_scale}), 1e-5, 0.352,
                     7.38, 0.7);
    assert_that(!scene->items[2].base.model && scene->items[2].is_spawned);

    const lv_dat_region *region = &load(LV_DAT_REGION, LV_DAT_REGION_ID)->region;
    const lv_dat_mask masks[] = {{8, 0x05001371}, {8, 0x0500143E}, {8, 0x0500143F},  {8, 0x05001440},
                                 {9, 0x05001441}, {9, 0x0500168E}, {10, 0x0500168C}, {8, 0x0500168D}};
    for (size_t use = 0, first = 0; use < LV_DAT_MASK_USES; first += region->masks[use++].count) {
        assert_int_equal(region->masks[use].count, ((uint32_t[]){4, 1, 3})[use]);
        assert_memory_equal(region->masks[use].items, masks + first, region->masks[use].count * sizeof *masks);
    }
    assert_that(region->grounds[0].texture == 0x0500145C && region->grounds[LV_DAT_ROAD].texture == 0x05001458);
    assert_that(region->grounds[0].repeats == 2 && region->room_detail.texture == 0x05001787 &&
                region->shell_detail.repeats == 4);
    assert_that(region->sky.group_count == 20 && region->scene_set_count == 89 && region->terrain_type_count == 32);
    float default_table[256];
    lv_dat_default_height_table(default_table);
    for (int byte = 0; byte < 256; byte++)
        assert_near(region->height_table[byte], default_table[byte], 0);
}

// Some of the listed heights are approximate or in mid-air, so only most of them need to match.
static void town_arrival_points_are_on_the_terrain(void **state) {
    warnings warned;
    lv_world *world = open_world(folder, &warned);
    size_t on_ground = 0;
    for (size_t i = 0; i < LV_COUNT(TOWNS); i++) {
        lv_location town;
        lv_error err;
        assert_ok(LV_DAT_NOTATION.parse(TOWNS[i].loc, &town, &err));
        const double ground = lv_world_height_or(world, lv_vec3_xy(town.position), NAN);
        printf("%-16s listed at %8.3f, ground at %8.3f\n", TOWNS[i].name, town.position.z, ground);
        on_ground += fabs(ground - town.position.z) < 0.25;
    }
    assert_near(lv_world_height_or(world, (lv_vec2){32532, 34567.1}, NAN), 94, 0.001);
    assert_in_range(on_ground, 15, LV_COUNT(TOWNS));
    lv_world_close(world);
}

static void count_instance(void *count, const lv_landblock *block, const lv_instance *instance) {
    ++*(size_t *)count;
}

static void scenery_counts_match_the_game(void **state) {
    warnings warned;
    lv_error err;
    lv_world *world = open_world(folder, &warned);
    const lv_block_range ranges[] = {{0xA9, 0xB3, 0xA9, 0xB3}, {0xA9, 0xB4, 0xA9, 0xB4}, {0, 0, 0xFE, 0xFE}};
    size_t counts[LV_COUNT(ranges)] = {0};
    for (size_t i = 0; i < LV_COUNT(ranges); i++)
        assert_ok(lv_world_visit(world, ranges[i], LV_KINDS_OF(LV_KIND_SCENERY), count_instance, &counts[i], &err));
    assert_memory_equal(counts, ((size_t[]){136, 0, 3786622}), sizeof counts);
    lv_world_close(world);
}

static void holtburg_has_furniture_that_extends_beyond_its_room(void **state) {
    warnings warned;
    lv_room_finder finder = lv_room_finder_make(open_world(folder, &warned), (lv_budget){0});
    const lv_interior *interior = lv_room_finder_overlaps(&finder, 0xA9, 0xB4);
    bool stairs_rise = false, beam_sticks_out = false;
    for (const lv_overlap *o = interior->overlaps; o < interior->overlaps + interior->overlap_count; o++) {
        beam_sticks_out |= o->instance.model == 0x01000C20 && o->instance.room == 0xA9B40100 && o->is_outdoors;
        for (size_t i = 0; o->instance.model == 0x020001B4 && o->instance.room == 0xA9B40147 && i < o->rooms.count; i++)
            stairs_rise |= interior->rooms[o->rooms.items[i]].id == 0xA9B40143;
    }
    assert_that(stairs_rise && beam_sticks_out);
    lv_room_finder_free(&finder);
    lv_world_close((lv_world *)finder.world);
}

int main(void) {
    folder = getenv("LANDVIEW_DATS");
    if (!folder || !*folder) {
        puts("skipped: LANDVIEW_DATS is not set");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_is_read_and_the_counts_are_the_known_ones),
        cmocka_unit_test(known_records_are_present_and_others_are_absent),
        cmocka_unit_test(landblocks_and_buildings),
        cmocka_unit_test(rooms_and_their_shapes),
        cmocka_unit_test(meshes_and_objects),
        cmocka_unit_test(surfaces_and_images),
        cmocka_unit_test(the_region_and_a_scene),
        cmocka_unit_test(town_arrival_points_are_on_the_terrain),
        cmocka_unit_test(scenery_counts_match_the_game),
        cmocka_unit_test(holtburg_has_furniture_that_extends_beyond_its_room),
    };
    return cmocka_run_group_tests(tests, open_files, close_files);
}
