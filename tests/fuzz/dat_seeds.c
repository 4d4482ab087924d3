// Seeds for the dat targets: the vale's own records, and made ones for the layouts of the old files.
#include "fuzz/fuzz.h"
#include "support/dat_records.h"

enum {
    LARGEST_RECORD = 12 << 10, // bytes. A fuzzer gets little from the inside of a large one
    LARGEST_WORLD = 24 << 10,
    MAX_OF_A_TYPE = 48,
};

static void save_seed(const char *target, record *seed) {
    static int count;
    char path[64];
    if (!lv_path_is_folder(target))
        make_folder(target);
    snprintf(path, sizeof path, "%s/made-%d", target, count++);
    put_u8(seed, is_writing_old_format());
    write_file(path, seed->bytes.items, seed->bytes.count);
    free(seed->bytes.items);
}

static record copy_of(const lv_dat *dat, uint32_t id) {
    lv_arena arena = {0};
    lv_reader in;
    record r = {.id = id};
    REQUIRE(lv_dat_read(dat, id, &arena, &in, &(lv_error){0}));
    put_span(&r, in.bytes, in.size);
    lv_arena_free(&arena);
    return r;
}

static void sow_records(const lv_dat *dat) {
    size_t count, sown[LV_DAT_TYPES] = {0}, last_size = 0;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_type_in(dat, entries[i].id);
        record r = copy_of(dat, entries[i].id);
        const bool is_new = r.bytes.count != last_size;
        last_size = r.bytes.count;
        if (type != LV_DAT_UNREAD && is_new && r.bytes.count <= LARGEST_RECORD && sown[type]++ < MAX_OF_A_TYPE)
            save_seed(lv_dat_type_name(type), &r);
        else
            free(r.bytes.items);
    }
}

// A record of the cell file is moved to landblock (0, 0).
static void join(record *world, const record *r, lv_dat_role role) {
    const uint32_t id = role == LV_DAT_CELL ? r->id & 0xFFFF : r->id;
    const size_t start = world->bytes.count + 8;
    put_span(world, (const uint8_t *)RECORD_MARK, 4);
    put_u32(world, id);
    put_span(world, r->bytes.items, r->bytes.count);
    if (role == LV_DAT_CELL)
        set_u32(world->bytes.items, start, id);
}

typedef struct cull {
    const lv_dat_files *files;
    record world;
    lv_hashmap taken;
} cull;

// With whatever its bytes seem to name.
static void gather(cull *g, const lv_dat *dat, uint32_t id) {
    if (!lv_dat_has(dat, id) || lv_hashmap_get(&g->taken, id))
        return;
    REQUIRE(lv_hashmap_add_key(&g->taken, id));
    const record r = copy_of(dat, id);
    if (r.bytes.count <= LARGEST_RECORD && g->world.bytes.count + r.bytes.count <= LARGEST_WORLD) {
        join(&g->world, &r, lv_dat_get_info(dat)->role);
        for (size_t at = 0; at + 4 <= r.bytes.count; at++)
            gather(g, g->files->portal, lv_le32(r.bytes.items + at));
    }
    free(r.bytes.items);
}

static void gather_room(cull *g, uint32_t id) {
    lv_arena arena = {0};
    lv_dat_record room;
    if (lv_dat_load(g->files->cell, LV_DAT_ENV_CELL, id, &arena, &room, &(lv_error){0})) {
        gather(g, g->files->portal, room.env_cell.environment);
        gather(g, g->files->cell, id);
    }
    lv_arena_free(&arena);
}

// Each is one landblock, with its first rooms or else with the Region.
static void sow_worlds(const lv_dat_files *files) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(files->cell, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t block = entries[i].id & 0xFFFF0000;
        for (uint32_t rooms = 0; (entries[i].id & 0xFFFF) == LV_DAT_INFO_WORD && rooms <= 4; rooms += 4) {
            cull g = {files};
            gather(&g, files->cell, block | LV_DAT_LANDBLOCK_WORD);
            for (uint32_t room = 0; room < rooms; room++)
                gather_room(&g, block | (LV_DAT_FIRST_ROOM + room));
            if (!rooms)
                gather(&g, files->portal, LV_DAT_REGION_ID);
            gather(&g, files->cell, entries[i].id);
            save_seed("dat-world", &g.world);
            lv_hashmap_free(&g.taken, NULL);
        }
    }
}

static void sow_made(bool is_old) {
    enum { SQUARE = 0x01000001, SETUP = 0x02000001, TEXTURE = 0x05000001, SURFACE = 0x08000001, BOX = 0x0D000001 };
    enum { IMAGE = 0x06000001, LEVELS = 0x11000001, CELL_RECORDS = 3 };
    const lv_dat_env_cell room = {true,
                                  BOX,
                                  BOX_SHAPE,
                                  {{9, 9, 90}, LV_NO_ROTATION},
                                  1,
                                  1,
                                  1,
                                  1,
                                  (uint32_t[]){SURFACE},
                                  &(lv_dat_cell_portal){BOX_SOUTH, true, LV_DAT_OUTDOORS},
                                  (uint16_t[]){0x100},
                                  &(lv_dat_placed){SETUP, {{9, 9, 90}, LV_NO_ROTATION}}};
    lv_dat_part part = {SQUARE, {{0, 0, 1}, LV_NO_ROTATION}, {1, 1, 1}};
    write_old_format(is_old);
    record made[] = {landblock_record(0, 0, 30, 1),
                     info_record(0, 0, SQUARE, SETUP, (lv_vec3){9, 9, 90}),
                     room_record(0x100, &room),
                     square_of(SQUARE, (made_square){SURFACE, .solid_radius = 2, .degrade = LEVELS}),
                     setup_of(SETUP, &(lv_dat_setup){.part_count = 1, .parts = &part}),
                     is_old ? old_image_record(TEXTURE, 4, 1, "\x21\x43", 2, 0)
                            : surface_texture_record(TEXTURE, IMAGE, IMAGE),
                     is_old ? old_image_record(IMAGE, 0, 1, "\1\2\3", 3, 0) : plain_image_record(IMAGE, 0xFF102030),
                     surface_record(SURFACE, 2, TEXTURE, 0),
                     box_environment_record(BOX, true),
                     degrade_of(LEVELS, (lv_dat_degrade_level[]){{SQUARE, 5, 0, 0, 100}, {0}}, 2),
                     region_record(is_old ? 32 : 36, TEXTURE)};
    record world = {0};
    for (size_t i = 0; i < LV_COUNT(made); i++) {
        const uint32_t id = made[i].id;
        const lv_dat_type type = i < CELL_RECORDS          ? lv_dat_cell_file_type_of(id)
                                 : is_old && id == TEXTURE ? LV_DAT_IMAGE
                                                           : lv_dat_type_of(id);
        join(&world, &made[i], i < CELL_RECORDS ? LV_DAT_CELL : LV_DAT_PORTAL);
        save_seed(lv_dat_type_name(type), &made[i]);
    }
    save_seed("dat-world", &world);
}

static void sow_container(const char *path, bool is_old, size_t count) {
    record records[64];
    write_old_format(is_old);
    for (size_t i = 0; i < count; i++) {
        records[i] = new_record(0x01000000 + (uint32_t)i);
        records[i].compressed = !is_old && i == 1;
        put_junk(&records[i], i < 2 ? 600 : 4);
    }
    write_dat(path, LV_DAT_CELL, records, count);
}

void sow_dat_seeds(void) {
    lv_dat_files files;
    REQUIRE(lv_dat_files_open(&files, VALE, &(lv_dat_files_options){0}, &(lv_error){0}));
    sow_records(files.cell);
    sow_records(files.portal);
    sow_worlds(&files);
    lv_dat_files_close(&files);
    sow_made(false);
    sow_made(true);
    if (!lv_path_is_folder("container"))
        make_folder("container");
    sow_container("container/made-leaf", false, 3);
    sow_container("container/made-old", true, 3);
    sow_container("container/made-tree", false, 63);
}
