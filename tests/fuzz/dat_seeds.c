// Seed inputs for the dat targets: the records of the dat-fair fixture, and generated records that cover the old
// format.
#include "fuzz/fuzz.h"
#include "support/dat_records.h"

enum {
    MAX_RECORD_BYTES = 12 << 10, // a fuzzer gains little from the inside of a larger record
    MAX_WORLD_BYTES = 24 << 10,
    MAX_SEEDS_PER_TYPE = 48,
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

static record copy_record(const lv_dat *dat, uint32_t id) {
    lv_arena arena = {0};
    lv_reader in;
    record r = {.id = id};
    REQUIRE(lv_dat_read(dat, id, &arena, &in, &(lv_error){0}));
    put_span(&r, in.bytes, in.size);
    lv_arena_free(&arena);
    return r;
}

static void write_record_seeds(const lv_dat *dat) {
    size_t count, written[LV_DAT_TYPES] = {0}, last_size = 0;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    for (size_t i = 0; i < count; i++) {
        const lv_dat_type type = lv_dat_type_in(dat, entries[i].id);
        record r = copy_record(dat, entries[i].id);
        const bool is_new = r.bytes.count != last_size;
        last_size = r.bytes.count;
        if (type != LV_DAT_UNREAD && is_new && r.bytes.count <= MAX_RECORD_BYTES &&
            written[type]++ < MAX_SEEDS_PER_TYPE)
            save_seed(lv_dat_type_name(type), &r);
        else
            free(r.bytes.items);
    }
}

// A record of the cell file is moved to landblock (0, 0).
static void append_record(record *world, const record *r, lv_dat_role role) {
    const uint32_t id = role == LV_DAT_CELL ? r->id & 0xFFFF : r->id;
    const size_t start = world->bytes.count + 8;
    put_span(world, (const uint8_t *)RECORD_SEPARATOR, 4);
    put_u32(world, id);
    put_span(world, r->bytes.items, r->bytes.count);
    if (role == LV_DAT_CELL)
        set_u32(world->bytes.items, start, id);
}

typedef struct world_seed {
    const lv_dat_files *files;
    record world;
    lv_hashmap added;
} world_seed;

// Adds a record, and every portal file record whose id occurs in its bytes.
static void add_with_references(world_seed *seed, const lv_dat *dat, uint32_t id) {
    if (!lv_dat_has(dat, id) || lv_hashmap_get(&seed->added, id))
        return;
    REQUIRE(lv_hashmap_add_key(&seed->added, id));
    const record r = copy_record(dat, id);
    if (r.bytes.count <= MAX_RECORD_BYTES && seed->world.bytes.count + r.bytes.count <= MAX_WORLD_BYTES) {
        append_record(&seed->world, &r, lv_dat_get_info(dat)->role);
        for (size_t at = 0; at + 4 <= r.bytes.count; at++)
            add_with_references(seed, seed->files->portal, lv_le32(r.bytes.items + at));
    }
    free(r.bytes.items);
}

static void add_room(world_seed *seed, uint32_t id) {
    lv_arena arena = {0};
    lv_dat_record room;
    if (lv_dat_load(seed->files->cell, LV_DAT_ENV_CELL, id, &arena, &room, &(lv_error){0})) {
        add_with_references(seed, seed->files->portal, room.env_cell.environment);
        add_with_references(seed, seed->files->cell, id);
    }
    lv_arena_free(&arena);
}

// Each seed is one landblock, with either its first rooms or the Region.
static void write_world_seeds(const lv_dat_files *files) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(files->cell, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t block = entries[i].id & 0xFFFF0000;
        for (uint32_t rooms = 0; (entries[i].id & 0xFFFF) == LV_DAT_INFO_WORD && rooms <= 4; rooms += 4) {
            world_seed seed = {files};
            add_with_references(&seed, files->cell, block | LV_DAT_LANDBLOCK_WORD);
            for (uint32_t room = 0; room < rooms; room++)
                add_room(&seed, block | (LV_DAT_FIRST_ROOM + room));
            if (!rooms)
                add_with_references(&seed, files->portal, LV_DAT_REGION_ID);
            add_with_references(&seed, files->cell, entries[i].id);
            save_seed("dat-world", &seed.world);
            lv_hashmap_free(&seed.added, NULL);
        }
    }
}

// Each seed is one Setup that moves, placed on a bare landblock.
static void write_motion_seeds(const lv_dat_files *files) {
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries_between(files->portal, 0x02000000, 0x02FFFFFF, &count);
    for (const lv_dat_entry *entry = entries; entry < entries + count; entry++) {
        lv_arena arena = {0};
        lv_dat_record parsed;
        REQUIRE(lv_dat_load(files->portal, LV_DAT_SETUP, entry->id, &arena, &parsed, &(lv_error){0}));
        lv_arena_free(&arena);
        if (!parsed.setup.animation && !parsed.setup.script && !parsed.setup.motion_table)
            continue;
        world_seed seed = {files};
        const record land[] = {landblock_record(0, 0, 30, 1),
                               info_record(0, 0, entry->id, entry->id, (lv_vec3){9, 9, 90})};
        for (size_t i = 0; i < LV_COUNT(land); i++) {
            append_record(&seed.world, &land[i], LV_DAT_CELL);
            free(land[i].bytes.items);
        }
        const uint32_t wanted[] = {parsed.setup.animation, parsed.setup.script, parsed.setup.motion_table, entry->id};
        for (size_t i = 0; i < LV_COUNT(wanted); i++)
            add_with_references(&seed, files->portal, wanted[i]);
        save_seed("dat-world", &seed.world);
        lv_hashmap_free(&seed.added, NULL);
    }
}

static void write_generated_seeds(bool is_old) {
    enum { SQUARE = 0x01000001, SETUP = 0x02000001, TEXTURE = 0x05000001, SURFACE = 0x08000001, BOX = 0x0D000001 };
    enum { IMAGE = 0x06000001, LEVELS = 0x11000001, CELL_RECORDS = 3 };
    lv_dat_part part = {SQUARE, {{0, 0, 1}, LV_NO_ROTATION}, {1, 1, 1}};
    write_old_format(is_old);
    record generated[] = {
        landblock_record(0, 0, 30, 1),
        info_record(0, 0, SQUARE, SETUP, (lv_vec3){9, 9, 90}),
        box_room_record(0x100, BOX, SURFACE, (lv_transform){{9, 9, 90}, LV_NO_ROTATION},
                        (lv_dat_placed){SETUP, {{9, 9, 90}, LV_NO_ROTATION}}),
        square_of(SQUARE, (square_options){SURFACE, .solid_radius = 2, .degrade = LEVELS}),
        setup_of(SETUP, &(lv_dat_setup){.part_count = 1, .parts = &part}),
        is_old ? old_image_record(TEXTURE, 4, 1, "\x21\x43", 2, 0) : surface_texture_record(TEXTURE, IMAGE, IMAGE),
        is_old ? old_image_record(IMAGE, 0, 1, "\1\2\3", 3, 0) : plain_image_record(IMAGE, 0xFF102030),
        surface_record(SURFACE, 2, TEXTURE, 0),
        box_environment_record(BOX, true),
        degrade_of(LEVELS, (lv_dat_degrade_level[]){{SQUARE, 5, 0, 0, 100}, {0}}, 2),
        region_record(is_old ? 32 : 36, TEXTURE)};
    record world = {0};
    for (size_t i = 0; i < LV_COUNT(generated); i++) {
        const uint32_t id = generated[i].id;
        const lv_dat_type type = i < CELL_RECORDS          ? lv_dat_cell_file_type_of(id)
                                 : is_old && id == TEXTURE ? LV_DAT_IMAGE
                                                           : lv_dat_type_of(id);
        append_record(&world, &generated[i], i < CELL_RECORDS ? LV_DAT_CELL : LV_DAT_PORTAL);
        save_seed(lv_dat_type_name(type), &generated[i]);
    }
    save_seed("dat-world", &world);
}

static void write_container_seed(const char *path, bool is_old, size_t count) {
    record records[64];
    write_old_format(is_old);
    for (size_t i = 0; i < count; i++) {
        records[i] = new_record(0x01000000 + (uint32_t)i);
        records[i].compressed = !is_old && i == 1;
        put_junk(&records[i], i < 2 ? 600 : 4);
    }
    write_dat(path, LV_DAT_CELL, records, count);
}

void write_dat_seeds(void) {
    lv_dat_files files;
    REQUIRE(lv_dat_files_open(&files, FAIR, &(lv_dat_files_options){0}, &(lv_error){0}));
    write_record_seeds(files.cell);
    write_record_seeds(files.portal);
    write_world_seeds(&files);
    write_motion_seeds(&files);
    lv_dat_files_close(&files);
    write_generated_seeds(false);
    write_generated_seeds(true);
    if (!lv_path_is_folder("container"))
        make_folder("container");
    write_container_seed("container/made-leaf", false, 3);
    write_container_seed("container/made-old", true, 3);
    write_container_seed("container/made-tree", false, 63);
}
