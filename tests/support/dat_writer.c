#include "support/dat_writer.h"

#include <zlib.h>

#include "dat/ids.h"
#include "support/check.h"

void put_u8(record *r, unsigned value) {
    assert_that(LV_PUSH(&r->bytes, (uint8_t)value));
}

void put_u16(record *r, unsigned value) {
    put_u8(r, value);
    put_u8(r, value >> 8);
}

void put_u32(record *r, uint32_t value) {
    put_u16(r, value);
    put_u16(r, value >> 16);
}

void put_f32(record *r, double value) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    put_u32(r, bits);
}

void put_vec3(record *r, lv_vec3 v) {
    put_f32(r, v.x);
    put_f32(r, v.y);
    put_f32(r, v.z);
}

// The quaternion is a little too long, as stored ones can be.
void put_frame(record *r, lv_vec3 origin, double heading) {
    const lv_quat q = lv_quat_heading(heading);
    put_vec3(r, origin);
    put_f32(r, 1.01 * q.w);
    put_vec3(r, (lv_vec3){0, 0, 1.01 * q.z});
}

void put_junk(record *r, size_t count) {
    while (count--)
        put_u8(r, 0xCD);
}

void put_padding(record *r) {
    put_junk(r, (4 - r->bytes.count % 4) % 4);
}

void put_tag(record *r, const char *name) {
    for (int i = 4; i--;)
        put_u8(r, (unsigned char)name[i]);
}

static void put_string(record *r, const char *text) {
    put_u16(r, (unsigned)strlen(text));
    for (; *text; text++)
        put_u8(r, (unsigned char)*text);
    put_padding(r);
}

// A list of one item of junk.
static void put_one(record *r, size_t item_bytes) {
    put_u32(r, 1);
    put_junk(r, item_bytes);
}

record new_record(uint32_t id) {
    record r = {.id = id};
    put_u32(&r, id);
    return r;
}

lv_reader reader_of(const record *r, lv_arena *arena) {
    return (lv_reader){
        .bytes = r->bytes.items, .size = r->bytes.count, .arena = arena, .path = "made.dat", .id = r->id};
}

record landblock_record(int bx, int by, unsigned base, unsigned type) {
    record r = new_record(lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK));
    put_u32(&r, 0);
    for (int i = 0; i < 81; i++)
        put_u16(&r, type << 2);
    for (unsigned i = 0; i < 81; i++)
        put_u8(&r, base + i / 9 + 2 * (i % 9));
    put_padding(&r);
    return r;
}

record info_record(int bx, int by, uint32_t building, uint32_t object, lv_vec3 at) {
    record r = new_record(lv_dat_cell_file_id(bx, by, LV_DAT_LANDBLOCK_INFO));
    put_u32(&r, 0);
    put_u32(&r, 1);
    put_u32(&r, object);
    put_frame(&r, (lv_vec3){at.x + 1, at.y, at.z}, 0);
    put_u16(&r, 1);
    put_u16(&r, 1);
    put_u32(&r, building);
    put_frame(&r, at, 90);
    put_u32(&r, 7);
    put_one(&r, 6); // a doorway, which sees three rooms
    put_u16(&r, 3);
    put_junk(&r, 6);
    put_padding(&r);
    put_u16(&r, 1); // a restriction
    put_junk(&r, 10);
    return r;
}

static void put_ground(record *r, uint32_t type, uint32_t texture, uint32_t repeats) {
    put_u32(r, type);
    put_u32(r, texture);
    put_u32(r, repeats);
    put_junk(r, 32);
}

record region_record(size_t sky_object_bytes, uint32_t texture) {
    record r = new_record(LV_DAT_REGION_ID);
    put_junk(&r, 8);
    put_string(&r, "Somewhere");
    put_junk(&r, 32);
    for (int byte = 0; byte < 256; byte++)
        put_f32(&r, 3 * byte);
    put_junk(&r, 20);
    put_string(&r, "Year");
    for (int list = 0; list < 3; list++) {
        put_one(&r, (size_t[]){8, 0, 4}[list]); // a time of day, a weekday, a month
        put_string(&r, "Named");
    }
    put_u32(&r, 0x21F);
    put_junk(&r, 16);
    put_one(&r, 4); // a day group
    put_string(&r, "Sunny");
    put_one(&r, sky_object_bytes);
    put_one(&r, 44);
    put_one(&r, 24);
    put_one(&r, 4); // sounds
    put_one(&r, 20);
    put_one(&r, 4); // scenes
    put_one(&r, 4);
    put_u32(&r, 1); // terrain types
    put_string(&r, "Grass");
    put_junk(&r, 4);
    put_one(&r, 4);
    put_u32(&r, 0);
    put_u32(&r, 1024);
    for (int masks = 0; masks < 3; masks++)
        put_one(&r, 8);
    put_u32(&r, 3);
    put_ground(&r, 1, texture, 2);
    put_ground(&r, 32, texture + 1, 3);
    put_ground(&r, 1, texture + 2, 4); // a second entry for a type, which must lose
    put_junk(&r, 24);
    return r;
}

static void put_square(record *r, uint32_t sides, unsigned bits) {
    put_u8(r, 1); // polygons
    put_u16(r, 0);
    put_u8(r, 4);
    put_u8(r, bits);
    put_u32(r, sides);
    put_u16(r, 0);
    put_u16(r, 1);
    for (unsigned corner = 0; corner < 4; corner++)
        put_u16(r, 40 - 10 * corner);
    for (int corner = 0; corner < 4 && !(bits & 4); corner++)
        put_u8(r, 1);
    for (int corner = 0; corner < 4 && sides == 2 && !(bits & 8); corner++)
        put_u8(r, 9); // which no vertex has
}

record square_record(uint32_t id, uint32_t first_surface, uint32_t sides, unsigned bits) {
    record r = new_record(id);
    put_u32(&r, 0xB);
    put_u8(&r, 2);
    put_u32(&r, first_surface);
    put_u32(&r, first_surface + 1);
    put_u32(&r, 1);
    put_u32(&r, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        put_u16(&r, 40 - 10 * corner); // numbers are keys, not positions
        put_u16(&r, 2);
        put_vec3(&r, (lv_vec3){corner == 1 || corner == 2 ? 1 : -1, corner >= 2 ? 1 : -1, 0});
        put_vec3(&r, (lv_vec3){0, 0, 1});
        for (int value = 1; value <= 4; value++)
            put_f32(&r, value); // the pairs (1, 2) and (3, 4)
    }
    put_square(&r, 0, 4);
    put_tag(&r, "BPnn"); // the physics tree
    put_junk(&r, 16);
    put_tag(&r, "LEAF");
    put_junk(&r, 24);
    put_one(&r, 2);
    put_junk(&r, 16);
    put_junk(&r, 12); // sort centre
    put_square(&r, sides, bits);
    put_tag(&r, "PORT"); // the drawing tree
    put_junk(&r, 16);
    put_tag(&r, "LEAF");
    put_junk(&r, 4);
    put_tag(&r, "BPOL");
    put_junk(&r, 32);
    put_one(&r, 2);
    put_junk(&r, 16);
    put_u32(&r, 1);
    put_u32(&r, 2);
    put_junk(&r, 2 + 8);
    put_u32(&r, 0); // degrade levels
    return r;
}

record surface_record(uint32_t id, uint32_t type, uint32_t texture_or_colour, double translucency) {
    record r = {.id = id};
    put_u32(&r, type);
    put_u32(&r, texture_or_colour);
    if (type & 6)
        put_u32(&r, 0);
    put_vec3(&r, (lv_vec3){translucency, 0, 1});
    return r;
}

record surface_texture_record(uint32_t id, uint32_t sharp, uint32_t plain) {
    record r = new_record(id);
    put_u32(&r, 0);
    put_u8(&r, 2);
    put_u32(&r, 2);
    put_u32(&r, sharp);
    put_u32(&r, plain);
    return r;
}

record plain_image_record(uint32_t id, uint32_t argb) {
    record r = new_record(id);
    const uint32_t fields[] = {0, 1, 1, 21, 4, argb};
    for (size_t i = 0; i < LV_COUNT(fields); i++)
        put_u32(&r, fields[i]);
    return r;
}

static void set_u32(uint8_t *bytes, size_t offset, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        bytes[offset + i] = (uint8_t)(value >> 8 * i);
}

// Appends a chain to the file, and returns its first block.
static uint32_t put_chain(record *file, const uint8_t *bytes, size_t size) {
    const size_t payload = DAT_BLOCK - 4, blocks = (size + payload - 1) / payload, first = file->bytes.count;
    put_junk(file, blocks * DAT_BLOCK);
    for (size_t i = 0, at = first; i < blocks; i++) {
        const size_t next = i + 1 < blocks ? first + (blocks - 1 - i) * DAT_BLOCK : 0;
        set_u32(file->bytes.items, at, (uint32_t)next);
        memcpy(file->bytes.items + at + 4, bytes + i * payload, next ? payload : size - i * payload);
        at = next;
    }
    return (uint32_t)first;
}

static lv_dat_entry put_record(record *file, const record *r) {
    if (!r->compressed)
        return (lv_dat_entry){r->id, put_chain(file, r->bytes.items, r->bytes.count), (uint32_t)r->bytes.count, false};
    uLongf size = compressBound(r->bytes.count);
    uint8_t *packed = malloc(4 + size);
    assert_that(packed && compress(packed + 4, &size, r->bytes.items, r->bytes.count) == Z_OK);
    set_u32(packed, 0, (uint32_t)r->bytes.count);
    const lv_dat_entry entry = {r->id, put_chain(file, packed, 4 + size), (uint32_t)(4 + size), true};
    free(packed);
    return entry;
}

// A node holds all the entries if they fit. Otherwise it holds up to 61, with the rest shared among its children.
static uint32_t put_node(record *file, const lv_dat_entry *entries, size_t count) {
    uint8_t node[1716];
    memset(node, 0xCD, sizeof node);
    const size_t own = count <= 61 ? count : (size_t)lv_min(61, floor((double)count / 61));
    for (size_t i = 0, start = 0; i <= own; i++) {
        const size_t end = (i + 1) * (count + 1) / (own + 1) - 1;
        if (own < count)
            set_u32(node, 4 * i, put_node(file, entries + start, end - start));
        if (i < own) {
            const lv_dat_entry e = entries[end];
            for (size_t field = 0; field < 4; field++)
                set_u32(node, 252 + 24 * i + 4 * field,
                        (uint32_t[]){e.compressed, e.id, e.first_block, e.stored_size}[field]);
        }
        start = end + 1;
    }
    set_u32(node, 248, (uint32_t)own);
    return put_chain(file, node, sizeof node);
}

void write_dat(const char *path, lv_dat_role role, record *records, size_t count) {
    record file = {0};
    while (file.bytes.count < DAT_FIRST_BLOCK)
        put_u8(&file, 0);
    lv_dat_entry *entries = calloc(count + 1, sizeof *entries);
    assert_that(entries);
    for (size_t i = 0; i < count; i++) {
        entries[i] = put_record(&file, &records[i]);
        free(records[i].bytes.items);
    }
    const uint32_t root = put_node(&file, entries, count);
    const uint32_t header[] = {0x5442,
                               DAT_BLOCK,
                               (uint32_t)file.bytes.count,
                               role == LV_DAT_CELL ? 2 : 1,
                               role == LV_DAT_HIGHRES ? 0x69466948 : 0,
                               0,
                               0,
                               0,
                               root};
    for (size_t i = 0; i < LV_COUNT(header); i++)
        set_u32(file.bytes.items, 0x140 + 4 * i, header[i]);
    write_file(path, file.bytes.items, file.bytes.count);
    free(file.bytes.items);
    free(entries);
}

uint32_t peek_u32(const char *path, size_t offset) {
    lv_bytes file = read_file(path);
    const uint32_t value = lv_le32((uint8_t *)file.items + offset);
    free(file.items);
    return value;
}

void poke_u32(const char *path, size_t offset, uint32_t value) {
    lv_bytes file = read_file(path);
    set_u32((uint8_t *)file.items, offset, value);
    write_file(path, file.items, file.count);
    free(file.items);
}
