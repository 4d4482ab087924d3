// The container works like a small file system. The file is divided into blocks of equal size, and each block starts
// with the offset of the next block in its chain. Records are stored as chains, and so are the nodes of the directory,
// which is a B-tree keyed by record id.
#include "formats/dat/container.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/hashmap.h"

enum {
    MAGIC = 0x5442,
    HEADER_OFFSET = 0x140,
    HEADER_BYTES = 0x24, // up to and including the root's offset
    OLD_HEADER_OFFSET = 0x12C,
    OLD_CELL_BLOCK = 256, // only the block size distinguishes an old cell file from an old portal file
    LINK_BYTES = 4,
    MIN_BLOCK = 64,
    MAX_BLOCK = 1 << 16,

    NODE_CHILDREN = 62,
    NODE_COUNT_OFFSET = NODE_CHILDREN * 4,
    NODE_ENTRIES_OFFSET = NODE_COUNT_OFFSET + 4,
    ENTRY_BYTES = 24,
    OLD_ENTRY_BYTES = 12,
    MAX_NODE_BYTES = NODE_ENTRIES_OFFSET + (NODE_CHILDREN - 1) * ENTRY_BYTES,
    MAX_DEPTH = 32, // the game's own files need 4

    MAX_INFLATION = 1032, // deflate's maximum compression ratio
};

#define FREE_BLOCK_BIT 0x80000000U
#define UNINITIALISED 0xCDCDCDCDU // some editing tools write this where the game writes 0

struct lv_dat {
    lv_file *file;
    lv_dat_info info;
    LV_ARRAY(lv_dat_entry) entries;
};

static bool has_magic_at(const lv_file *file, uint64_t offset) {
    uint8_t bytes[4];
    return lv_file_read_at(file, offset, bytes, sizeof bytes) == sizeof bytes && lv_le32(bytes) == MAGIC;
}

bool lv_dat_has_signature(const lv_file *file) {
    return has_magic_at(file, HEADER_OFFSET) || has_magic_at(file, OLD_HEADER_OFFSET);
}

static lv_dat_role role_of(uint32_t data_set, uint32_t subset) {
    if (data_set == 1)
        return subset ? LV_DAT_HIGHRES : LV_DAT_PORTAL;
    return data_set == 2 ? LV_DAT_CELL : LV_DAT_OTHER;
}

static bool read_header(const lv_file *file, lv_dat_info *info, lv_error *err) {
    const char *path = lv_file_path(file);
    const unsigned long long size = lv_file_size(file);
    // The old signature's offset lies inside the journal of a modern file, so the modern signature takes precedence.
    const bool is_old = !has_magic_at(file, HEADER_OFFSET) && has_magic_at(file, OLD_HEADER_OFFSET);
    const unsigned at = is_old ? OLD_HEADER_OFFSET : HEADER_OFFSET;
    uint8_t bytes[HEADER_BYTES];
    if (!size)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: the file is empty", path);
    if (lv_file_read_at(file, at, bytes, sizeof bytes) < sizeof bytes)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "%s: truncated, or not a dat file: %llu bytes cannot hold the header",
                       path, size);
    if (lv_le32(bytes) != MAGIC)
        return LV_FAIL(err, LV_ERROR_WRONG_KIND, "%s: not a dat file: no signature at offset 0x%X", path,
                       HEADER_OFFSET);

    *info = (lv_dat_info){
        .is_old = is_old, .block_size = lv_le32(bytes + 4), .size = size, .stated_size = lv_le32(bytes + 8)};
    if (is_old) {
        info->role = info->block_size == OLD_CELL_BLOCK ? LV_DAT_CELL : LV_DAT_PORTAL;
        info->old_iteration = lv_le32(bytes + 12);
        info->root = lv_le32(bytes + 28);
    } else {
        info->role = role_of(lv_le32(bytes + 12), lv_le32(bytes + 16));
        info->root = lv_le32(bytes + 32);
    }
    return (info->block_size >= MIN_BLOCK && info->block_size <= MAX_BLOCK) ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "%s: offset 0x%X: a block size of %u is not possible", path, at + 4,
                   info->block_size);
}

// Detects a truncated file. Reading does not depend on the size in the header, so an implausible one is ignored.
static bool check_size(const lv_dat *dat, lv_error *err) {
    const uint32_t stated = dat->info.stated_size;
    return stated <= dat->info.size || stated >= FREE_BLOCK_BIT || stated % dat->info.block_size != 0 ||
           LV_FAIL(err, LV_ERROR_CORRUPT, "%s: truncated: it has %llu of the %u bytes that its header promises",
                   lv_dat_path(dat), (unsigned long long)dat->info.size, stated);
}

bool lv_dat_identify(const char *path, lv_dat_info *info, lv_error *err) {
    lv_file *file = lv_file_open(path, err);
    const bool ok = file && read_header(file, info, err);
    lv_file_close(file);
    return ok;
}

// Copies the first `size` bytes of a block chain to `out`. The size limit also ends a chain that loops.
static bool read_chain(const lv_dat *dat, uint32_t block, uint8_t *out, size_t size, lv_error *err) {
    const size_t block_size = dat->info.block_size, payload = block_size - LINK_BYTES;
    // Blocks are usually consecutive in the file, so each read fetches as many of the remaining blocks as fit.
    uint8_t buffer[MAX_BLOCK];
    size_t buffer_offset = 0, buffer_size = 0;
    while (size) {
        const size_t count = size < payload ? size : payload;
        if (!block)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "its chain of blocks ends %zu bytes early", size);
        if (block & FREE_BLOCK_BIT)
            return LV_FAIL(err, LV_ERROR_CORRUPT, "its chain of blocks runs into a free block");
        if (block < buffer_offset || block + LINK_BYTES + count > buffer_offset + buffer_size) {
            const size_t remaining = size + (size + payload - 1) / payload * LINK_BYTES;
            buffer_offset = block;
            buffer_size =
                lv_file_read_at(dat->file, block, buffer, remaining < sizeof buffer ? remaining : sizeof buffer);
            if (buffer_size < LINK_BYTES + count)
                return LV_FAIL(err, LV_ERROR_CORRUPT, "its block at offset 0x%X is beyond the end of the file", block);
        }
        const uint8_t *stored = buffer + (block - buffer_offset);
        memcpy(out, stored + LINK_BYTES, count);
        out += count;
        size -= count;
        block = lv_le32(stored);
    }
    return true;
}

typedef struct directory_walk {
    lv_dat *dat;
    lv_hashmap visited; // node offsets
    size_t entry_bytes;
    lv_error first_error;
} directory_walk;

static bool read_node(directory_walk *walk, uint32_t offset, int depth, uint8_t node[MAX_NODE_BYTES], lv_error *err) {
    const size_t node_bytes = NODE_ENTRIES_OFFSET + (NODE_CHILDREN - 1) * walk->entry_bytes;
    if (depth > MAX_DEPTH || lv_hashmap_get(&walk->visited, offset))
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the directory loops");
    // Without this limit, overlapping nodes could list more entries than the file has room for.
    if (walk->visited.count > lv_file_size(walk->dat->file) / node_bytes)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "the directory has more nodes than the file can hold");
    if (!read_chain(walk->dat, offset, node, node_bytes, err))
        return false;
    const uint32_t count = lv_le32(node + NODE_COUNT_OFFSET);
    if (count >= NODE_CHILDREN)
        return LV_FAIL(err, LV_ERROR_CORRUPT, "it claims %u entries, and %d fit", count, NODE_CHILDREN - 1);
    return lv_hashmap_add_key(&walk->visited, offset) || lv_out_of_memory(err);
}

static lv_dat_entry entry_at(const directory_walk *walk, const uint8_t *node, size_t index) {
    const uint8_t *entry = node + NODE_ENTRIES_OFFSET + index * walk->entry_bytes;
    const bool has_flags = !walk->dat->info.is_old;
    const uint8_t *fields = entry + (has_flags ? 4 : 0);
    return (lv_dat_entry){.id = lv_le32(fields),
                          .first_block = lv_le32(fields + 4),
                          .stored_size = lv_le32(fields + 8),
                          .compressed = has_flags && entry[0] & 1};
}

// Appends the entries of a subtree, in order. A damaged node other than the root is counted and skipped.
static bool walk_node(directory_walk *walk, uint32_t offset, int depth, lv_error *err) {
    uint8_t node[MAX_NODE_BYTES];
    if (!read_node(walk, offset, depth, node, err)) {
        lv_error_prefix(err, "%s: directory node at offset 0x%X", lv_dat_path(walk->dat), offset);
        if (depth == 0 || err->code == LV_ERROR_MEMORY)
            return false;
        if (!walk->dat->info.lost_nodes++)
            walk->first_error = *err;
        return true;
    }
    const bool is_leaf = lv_le32(node) == 0 || lv_le32(node) == UNINITIALISED;
    const size_t count = lv_le32(node + NODE_COUNT_OFFSET);
    for (size_t i = 0; i <= count; i++) {
        if (!is_leaf && !walk_node(walk, lv_le32(node + 4 * i), depth + 1, err))
            return false;
        if (i < count && !LV_PUSH(&walk->dat->entries, entry_at(walk, node, i)))
            return lv_out_of_memory(err);
    }
    return true;
}

static int compare_entries(const void *a, const void *b) {
    return LV_ORDER(((const lv_dat_entry *)a)->id, ((const lv_dat_entry *)b)->id);
}

// The B-tree is flattened into a sorted array rather than searched, because editing tools can leave its ids out of
// order.
static bool read_directory(lv_dat *dat, lv_log log, lv_error *err) {
    directory_walk walk = {.dat = dat, .entry_bytes = dat->info.is_old ? OLD_ENTRY_BYTES : ENTRY_BYTES};
    const bool ok = walk_node(&walk, dat->info.root, 0, err);
    dat->info.nodes = walk.visited.count;
    lv_hashmap_free(&walk.visited, NULL);
    if (ok && dat->info.lost_nodes)
        lv_warn(log, "%s; the records under it are lost (damaged nodes: %zu)", walk.first_error.message,
                dat->info.lost_nodes);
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
    if (dat->file && read_header(dat->file, &dat->info, err) && check_size(dat, err) && read_directory(dat, log, err))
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
    return &dat->info;
}

const lv_dat_entry *lv_dat_entries(const lv_dat *dat, size_t *count) {
    *count = dat->entries.count;
    return dat->entries.items;
}

static int compare_id_with_entry(const void *id, const void *entry) {
    return LV_ORDER(*(const uint64_t *)id, ((const lv_dat_entry *)entry)->id);
}

// Returns the index of the first entry whose id is at least `id`.
static size_t lower_bound(const lv_dat *dat, uint64_t id) {
    return LV_LOWER_BOUND(&dat->entries, &id, compare_id_with_entry);
}

const lv_dat_entry *lv_dat_entries_between(const lv_dat *dat, uint32_t first, uint32_t last, size_t *count) {
    const size_t start = lower_bound(dat, first);
    *count = lower_bound(dat, (uint64_t)last + 1) - start;
    return *count ? &dat->entries.items[start] : NULL;
}

static const lv_dat_entry *find_entry(const lv_dat *dat, uint32_t id) {
    const size_t at = lower_bound(dat, id);
    return at < dat->entries.count && dat->entries.items[at].id == id ? &dat->entries.items[at] : NULL;
}

bool lv_dat_has(const lv_dat *dat, uint32_t id) {
    const lv_dat_entry *entry = find_entry(dat, id);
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
    const lv_dat_entry *entry = find_entry(dat, in->id);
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
    *in = (lv_reader){.arena = arena, .path = lv_dat_path(dat), .id = id, .is_old = dat->info.is_old};
    if (read_record(dat, in, err))
        return true;
    lv_error_prefix(err, "%s: record 0x%08X", in->path, id);
    return false;
}
