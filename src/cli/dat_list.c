#include <zlib.h>

#include "cli/command.h"
#include "dat/container.h"

static void print_record(const lv_call *call, const lv_dat *dat, const lv_dat_entry *entry) {
    lv_arena arena = {0};
    lv_reader in;
    lv_error why;
    if (lv_dat_read(dat, entry->id, &arena, &in, &why)) {
        fprintf(call->out, "0x%08X,%zu,0x%08lX\n", entry->id, in.size, crc32(0, in.bytes, (uInt)in.size));
    } else {
        lv_warn(call->log, "%s", why.message);
        fprintf(call->out, "0x%08X,%u,\n", entry->id, entry->stored_size);
    }
    lv_arena_free(&arena);
}

static bool run(lv_call *call, lv_error *err) {
    lv_dat *dat = lv_dat_open(call->args.operands[0], call->log, err);
    if (!dat)
        return false;
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    fputs("id,size,crc32\n", call->out);
    for (size_t i = 0; i < count && !ferror(call->out); i++)
        print_record(call, dat, &entries[i]);
    lv_dat_close(dat);
    return true;
}

const lv_command lv_command_dat_list = {
    .name = "dat list",
    .operands = "FILE",
    .summary = "the records of one dat file",
    .details =
        "Prints id,size,crc32 for each record, by ascending id. The CRC is zlib's. A compressed record is inflated\n"
        "first. One that cannot be read gets a warning and an empty crc32.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
