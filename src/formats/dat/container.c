#include "formats/dat/container.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/hashmap.h"

enum {
    MAGIC = 0x5442,
    HEADER_AT = 0x140,
    HEADER_BYTES = 0x24, // as far as the root's offset
    OLD_HEADER_AT = 0x12C,
    OLD_CELL_BLOCK = 256, // nothing else tells an old cell file from an old portal file
    LINK_BYTES = 4,
    MIN_BLOCK = 64,
    MAX_BLOCK = 1 << 16,

    NODE_CHILDREN = 62,
    NODE_COUNT_AT = NODE_CHILDREN * 4,
    NODE_ENTRIES_AT = NODE_COUNT_AT + 4,
    ENTRY_BYTES = 24,
    OLD_ENTRY_BYTES = 12,
    LARGEST_NODE = NODE_ENTRIES_AT + (NODE_CHILDREN - 1) * ENTRY_BYTES,
    MAX_DEPTH = 32, // the game's own files need 4

    MAX_INFLATION = 1032, // the most that deflate can do
};

#define FREE_BLOCK_BIT 0x80000000U
#define UNINITIALISED 0xCDCDCDCDU // some writers leave this where the game has 0

struct lv_dat {
    lv_file *file;
    lv_dat_info facts;
    LV_ARRAY(lv_dat_entry) entries;
};

static bool has_magic_at(const lv_file *file, uint64_t offset) {
    uint8_t bytes[4];
    return lv_file_read_at(file, offset, bytes, sizeof bytes) == sizeof bytes && lv_le32(bytes) == MAGIC;
}

bool lv_dat_has_signature(const lv_file *file) {
    return has_magic_at(file, HEADER_AT) || has_magic_at(file, OLD_HEADER_AT);
}

static lv_dat_role role_of(uint32_t data_set, uint32_t subset) {
    if (data_set == 1)
        return subset ? LV_DAT_HIGHRES : LV_DAT_PORTAL;
    return data_set == 2 ? LV_DAT_CELL : LV_DAT_OTHER;
}

static bool read_header(const lv_file *file, lv_dat_info *facts, lv_error *err) {
    const char *path = lv_file_path(file);
    const unsigned long long size = lv_file_size(file);
    // The old signature's place is inside the modern journal, so it counts only if the modern one is not there.
    const bool is_old = !has_magic_at(file, HEADER_AT) && has_magic_at(file, OLD_HEADER_AT);
    const unsigned at = is_old ? OLD_HEADER_AT : HEADER_AT;
    uint8_t bytes[HEADER_BYTES];
    if (!size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: the file is empty", path);
    if (lv_file_read_at(file, at, bytes, sizeof bytes) < sizeof bytes)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: truncated, or not a dat file: %llu bytes cannot hold the header",
                       path, size);
    if (lv_le32(bytes) != MAGIC)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: not a dat file: no signature at offset 0x%X", path, HEADER_AT);

    *facts = (lv_dat_info){
        .is_old = is_old, .block_size = lv_le32(bytes + 4), .size = size, .stated_size = lv_le32(bytes + 8)};
    if (is_old) {
        facts->role = facts->block_size == OLD_CELL_BLOCK ? LV_DAT_CELL : LV_DAT_PORTAL;
        facts->old_iteration = lv_le32(bytes + 12);
        facts->root = lv_le32(bytes + 28);
    } else {
        facts->role = role_of(lv_le32(bytes + 12), lv_le32(bytes + 16));
        facts->root = lv_le32(bytes + 32);
    }
    return (facts->block_size >= MIN_BLOCK && facts->block_size <= MAX_BLOCK) ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "%s: offset 0x%X: a block size of %u is not possible", path, at + 4,
                   facts->block_size);
}

// Nothing needs the stated size, so it is believed only if it could be true.
static bool check_size(const lv_dat *dat, lv_error *err) {
    const uint32_t stated = dat->facts.stated_size;
    return stated <= dat->facts.size || stated >= FREE_BLOCK_BIT || stated % dat->facts.block_size != 0 ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "%s: truncated: it has %llu of the %u bytes that its header promises",
                   lv_dat_path(dat), (unsigned long long)dat->facts.size, stated);
}

bool lv_dat_identify(const char *path, lv_dat_info *facts, lv_error *err) {
    lv_file *file = lv_file_open(path, err);
    const bool ok = file && read_header(file, facts, err);
    lv_file_close(file);
    return ok;
}

// Joins the first `size` bytes of a chain. Stopping by length also ends a chain that loops.
static bool read_chain(const lv_dat *dat, uint32_t block, uint8_t *out, size_t size, lv_error *err) {
    const size_t block_size = dat->facts.block_size, payload = block_size - LINK_BYTES;
    // Blocks mostly follow one another in the file, so each read takes as many as are still owed, if they fit.
    uint8_t window[MAX_BLOCK];
    size_t window_at = 0, window_size = 0;
    while (size) {
        const size_t take = size < payload ? size : payload;
        if (!block)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "its chain of blocks ends %zu bytes early", size);
        if (block & FREE_BLOCK_BIT)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "its chain of blocks runs into a free block");
        if (block < window_at || block + LINK_BYTES + take > window_at + window_size) {
            const size_t owed = size + (size + payload - 1) / payload * LINK_BYTES;
            window_at = block;
            window_size = lv_file_read_at(dat->file, block, window, owed < sizeof window ? owed : sizeof window);
            if (window_size < LINK_BYTES + take)
                return LV_FAIL(err, LV_ERROR_CORRUPT, "its block at offset 0x%X is beyond the end of the file", block);
        }
        const uint8_t *stored = window + (block - window_at);
        memcpy(out, stored + LINK_BYTES, take);
        out += take;
        size -= take;
        block = lv_le32(stored);
    }
    return true;
}

typedef struct listing {
    lv_dat *dat;
    lv_hashmap visited; // node offsets
    size_t entry_bytes;
    lv_error first_loss;
} listing;

static bool read_node(listing *list, uint32_t offset, int depth, uint8_t node[LARGEST_NODE], lv_error *err) {
    const size_t node_bytes = NODE_ENTRIES_AT + (NODE_CHILDREN - 1) * list->entry_bytes;
    if (depth > MAX_DEPTH || lv_hashmap_get(&list->visited, offset))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the directory loops");
    // Nodes that overlap could otherwise list more entries than the file has bytes for.
    if (list->visited.count > lv_file_size(list->dat->file) / node_bytes)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the directory has more nodes than the file can hold");
    if (!read_chain(list->dat, offset, node, node_bytes, err))
        return false;
    const uint32_t count = lv_le32(node + NODE_COUNT_AT);
    if (count >= NODE_CHILDREN)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "it claims %u entries, and %d fit", count, NODE_CHILDREN - 1);
    return lv_hashmap_add_key(&list->visited, offset) || lv_out_of_memory(err);
}

static lv_dat_entry entry_at(const listing *list, const uint8_t *node, size_t index) {
    const uint8_t *entry = node + NODE_ENTRIES_AT + index * list->entry_bytes;
    const bool has_flags = !list->dat->facts.is_old;
    const uint8_t *fields = entry + (has_flags ? 4 : 0);
    return (lv_dat_entry){lv_le32(fields), lv_le32(fields + 4), lv_le32(fields + 8), has_flags && entry[0] & 1};
}

static bool list_node(listing *list, uint32_t offset, int depth, lv_error *err) {
    uint8_t node[LARGEST_NODE];
    if (!read_node(list, offset, depth, node, err)) {
        lv_error_prefix(err, "%s: directory node at offset 0x%X", lv_dat_path(list->dat), offset);
        if (depth == 0 || err->code == LV_ERROR_MEMORY)
            return false;
        if (!list->dat->facts.lost_nodes++)
            list->first_loss = *err;
        return true;
    }
    const bool is_leaf = lv_le32(node) == 0 || lv_le32(node) == UNINITIALISED;
    const size_t count = lv_le32(node + NODE_COUNT_AT);
    for (size_t i = 0; i <= count; i++) {
        if (!is_leaf && !list_node(list, lv_le32(node + 4 * i), depth + 1, err))
            return false;
        if (i < count && !LV_PUSH(&list->dat->entries, entry_at(list, node, i)))
            return lv_out_of_memory(err);
    }
    return true;
}

static int compare_entries(const void *a, const void *b) {
    return LV_ORDER(((const lv_dat_entry *)a)->id, ((const lv_dat_entry *)b)->id);
}

// The whole tree is listed rather than searched, because editing tools can leave its ids out of order.
static bool read_directory(lv_dat *dat, lv_log log, lv_error *err) {
    listing list = {.dat = dat, .entry_bytes = dat->facts.is_old ? OLD_ENTRY_BYTES : ENTRY_BYTES};
    const bool ok = list_node(&list, dat->facts.root, 0, err);
    dat->facts.nodes = list.visited.count;
    lv_hashmap_free(&list.visited, NULL);
    if (ok && dat->facts.lost_nodes)
        lv_warn(log, "%s; the records under it are lost (damaged nodes: %zu)", list.first_loss.message,
                dat->facts.lost_nodes);
    for (size_t i = 1; i < dat->entries.count; i++) {
        if (dat->entries.items[i - 1].id > dat->entries.items[i].id) {
            lv_sort(dat->entries.items, dat->entries.count, sizeof(lv_dat_entry), compare_entries);
            break;
        }
    }
    return ok;
}

lv_dat *lv_dat_open(const char *path, lv_log log, lv_error *err) {
    lv_dat *dat = calloc(1, sizeof *dat);
    if (!dat) {
        lv_out_of_memory(err);
        return NULL;
    }
    dat->file = lv_file_open(path, err);
    if (dat->file && read_header(dat->file, &dat->facts, err) && check_size(dat, err) && read_directory(dat, log, err))
        return dat;
    lv_dat_close(dat);
    return NULL;
}

void lv_dat_close(lv_dat *dat) {
    if (!dat)
        return;
    lv_file_close(dat->file);
    free(dat->entries.items);
    free(dat);
}

const char *lv_dat_path(const lv_dat *dat) {
    return lv_file_path(dat->file);
}

const lv_dat_info *lv_dat_get_info(const lv_dat *dat) {
    return &dat->facts;
}

const lv_dat_entry *lv_dat_entries(const lv_dat *dat, size_t *count) {
    *count = dat->entries.count;
    return dat->entries.items;
}

// The index of the first entry whose id is not below `id`.
static size_t count_below(const lv_dat *dat, uint64_t id) {
    size_t low = 0, high = dat->entries.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (dat->entries.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const lv_dat_entry *lv_dat_entries_between(const lv_dat *dat, uint32_t first, uint32_t last, size_t *count) {
    const size_t start = count_below(dat, first);
    *count = count_below(dat, (uint64_t)last + 1) - start;
    return *count ? &dat->entries.items[start] : NULL;
}

static const lv_dat_entry *find(const lv_dat *dat, uint32_t id) {
    const size_t at = count_below(dat, id);
    return at < dat->entries.count && dat->entries.items[at].id == id ? &dat->entries.items[at] : NULL;
}

bool lv_dat_has(const lv_dat *dat, uint32_t id) {
    const lv_dat_entry *entry = find(dat, id);
    return entry && entry->stored_size;
}

static uint8_t *allocate_record(lv_arena *arena, size_t size, lv_error *err) {
    if (size > LV_DAT_MAX_RECORD_BYTES) {
        lv_error_set(err, LV_ERROR_LIMIT, "%zu bytes is over the limit of %d MiB", size, LV_DAT_MAX_RECORD_BYTES >> 20);
        return NULL;
    }
    uint8_t *bytes = lv_arena_alloc(arena, size, 1);
    if (!bytes)
        lv_out_of_memory(err);
    return bytes;
}

// The stored bytes are the inflated length, then a zlib stream.
static bool inflate_record(lv_reader *in, lv_error *err) {
    const size_t size = in->size > 4 ? lv_le32(in->bytes) : 0;
    if (!size || size / MAX_INFLATION > in->size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%zu compressed bytes cannot hold %zu", in->size, size);
    uint8_t *bytes = allocate_record(in->arena, size, err);
    if (!bytes)
        return false;
    uLongf inflated = (uLongf)size;
    if (uncompress(bytes, &inflated, in->bytes + 4, (uLong)in->size - 4) != Z_OK || inflated != size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "its compressed data is damaged");
    in->bytes = bytes;
    in->size = size;
    return true;
}

static bool read_record(const lv_dat *dat, lv_reader *in, lv_error *err) {
    const lv_dat_entry *entry = find(dat, in->id);
    if (!entry)
        return LV_FAIL(err, LV_ERROR_MISSING, "is not in the file");
    if (entry->stored_size > lv_file_size(dat->file))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "a length of %u is more than the whole file", entry->stored_size);
    uint8_t *bytes = allocate_record(in->arena, entry->stored_size, err);
    if (!bytes || !read_chain(dat, entry->first_block, bytes, entry->stored_size, err))
        return false;
    in->bytes = bytes;
    in->size = entry->stored_size;
    return !entry->compressed || inflate_record(in, err);
}

bool lv_dat_read(const lv_dat *dat, uint32_t id, lv_arena *arena, lv_reader *in, lv_error *err) {
    *in = (lv_reader){.arena = arena, .path = lv_dat_path(dat), .id = id, .is_old = dat->facts.is_old};
    if (read_record(dat, in, err))
        return true;
    lv_error_prefix(err, "%s: record 0x%08X", in->path, id);
    return false;
}
