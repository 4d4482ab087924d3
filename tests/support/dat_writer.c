#include "support/dat_writer.h"

#include <zlib.h>

#include "formats/dat/ids.h"
#include "support/check.h"

static bool old_format;

void write_old_format(bool is_old) {
    old_format = is_old;
}

bool is_writing_old_format(void) {
    return old_format;
}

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

// The quaternion is deliberately not quite normalised, like some in real files.
void put_frame(record *r, lv_vec3 origin, double heading) {
    const lv_quat q = lv_quat_heading(heading);
    put_vec3(r, origin);
    put_f32(r, 1.01 * q.w);
    put_vec3(r, (lv_vec3){0, 0, 1.01 * q.z});
}

void put_span(record *r, const uint8_t *bytes, size_t count) {
    assert_that(LV_RESERVE(&r->bytes, count + 1));
    memcpy(r->bytes.items + r->bytes.count, bytes, count);
    r->bytes.count += count;
}

void put_junk(record *r, size_t count) {
    assert_that(LV_RESERVE(&r->bytes, count + 1));
    memset(r->bytes.items + r->bytes.count, 0xCD, count);
    r->bytes.count += count;
}

void put_padding(record *r) {
    put_junk(r, (4 - r->bytes.count % 4) % 4);
}

void put_old_padding(record *r) {
    if (old_format)
        put_padding(r);
}

void put_tag(record *r, const char *name) {
    for (int i = 4; i--;)
        put_u8(r, (unsigned char)name[i]);
}

void put_string(record *r, const char *text) {
    put_u16(r, (unsigned)strlen(text));
    for (; *text; text++)
        put_u8(r, (unsigned char)*text);
    put_padding(r);
}

record new_record(uint32_t id) {
    record r = {.id = id};
    put_u32(&r, id);
    return r;
}

lv_reader reader_of(const record *r, lv_arena *arena) {
    return (lv_reader){.bytes = r->bytes.items,
                       .size = r->bytes.count,
                       .arena = arena,
                       .path = "made.dat",
                       .id = r->id,
                       .is_old = old_format};
}

void set_u32(uint8_t *bytes, size_t offset, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        bytes[offset + i] = (uint8_t)(value >> 8 * i);
}

typedef struct dat_file {
    record content;
    size_t block;
    bool is_sequential;
} dat_file;

// Appends a chain to the file, and returns its first block.
static uint32_t put_chain(dat_file *file, const uint8_t *bytes, size_t size) {
    const size_t payload = file->block - 4, blocks = (size + payload - 1) / payload, first = file->content.bytes.count;
    put_junk(&file->content, blocks * file->block);
    for (size_t i = 0, at = first; i < blocks; i++) {
        const size_t next = i + 1 < blocks ? first + (file->is_sequential ? i + 1 : blocks - 1 - i) * file->block : 0;
        set_u32(file->content.bytes.items, at, (uint32_t)next);
        memcpy(file->content.bytes.items + at + 4, bytes + i * payload, next ? payload : size - i * payload);
        at = next;
    }
    return (uint32_t)first;
}

static lv_dat_entry put_record(dat_file *file, const record *r) {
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
static uint32_t put_node(dat_file *file, const lv_dat_entry *entries, size_t count) {
    uint8_t node[1716];
    memset(node, 0xCD, sizeof node);
    const size_t own = count <= 61 ? count : (size_t)lv_min(61, floor((double)count / 61));
    const size_t entry_bytes = old_format ? 12 : 24;
    for (size_t i = 0, start = 0; i <= own; i++) {
        const size_t end = (i + 1) * (count + 1) / (own + 1) - 1;
        if (own < count)
            set_u32(node, 4 * i, put_node(file, entries + start, end - start));
        if (i < own) {
            const lv_dat_entry e = entries[end];
            for (size_t field = old_format; field < 4; field++)
                set_u32(node, 252 + entry_bytes * i + 4 * (field - old_format),
                        (uint32_t[]){e.compressed, e.id, e.first_block, e.stored_size}[field]);
        }
        start = end + 1;
    }
    set_u32(node, 248, (uint32_t)own);
    return put_chain(file, node, 252 + 61 * entry_bytes);
}

static void write_as(const char *path, lv_dat_role role, record *records, size_t count, bool is_sequential) {
    dat_file file = {.block = (old_format || is_sequential) && role == LV_DAT_PORTAL ? 1024 : DAT_BLOCK,
                     .is_sequential = is_sequential};
    while (file.content.bytes.count < DAT_FIRST_BLOCK)
        put_u8(&file.content, 0);
    lv_dat_entry *entries = calloc(count + 1, sizeof *entries);
    assert_that(entries);
    for (size_t i = 0; i < count; i++) {
        entries[i] = put_record(&file, &records[i]);
        free(records[i].bytes.items);
    }
    const uint32_t root = put_node(&file, entries, count), size = (uint32_t)file.content.bytes.count;
    const uint32_t data_set = role == LV_DAT_CELL ? 2 : 1, subset = role == LV_DAT_HIGHRES ? 0x69466948 : 0;
    const uint32_t headers[2][9] = {{0x5442, (uint32_t)file.block, size, data_set, subset, 0, 0, 0, root},
                                    {0x5442, (uint32_t)file.block, size, 2112, 0, 0, 0, root}};
    for (size_t i = 0; i < LV_COUNT(headers[0]); i++)
        set_u32(file.content.bytes.items, (old_format ? 0x12C : 0x140) + 4 * i, headers[old_format][i]);
    write_file(path, file.content.bytes.items, size);
    free(file.content.bytes.items);
    free(entries);
}

void write_dat(const char *path, lv_dat_role role, record *records, size_t count) {
    write_as(path, role, records, count, false);
}

void write_tidy_dat(const char *path, lv_dat_role role, record *records, size_t count) {
    write_as(path, role, records, count, true);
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
