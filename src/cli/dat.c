// `landview dat list`, `dat texture` and `dat verify`, which read dat files without opening a world.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "cli/command.h"
#include "core/text.h"
#include "formats/dat/container.h"
#include "formats/image/save.h"
#include "layers/dat/textures.h"
#include "layers/dat/verify.h"

static void print_record(const lv_cli_context *cli, const lv_dat *dat, const lv_dat_entry *entry) {
    lv_arena arena = {0};
    lv_reader in;
    lv_error read_error;
    if (lv_dat_read(dat, entry->id, &arena, &in, &read_error)) {
        fprintf(cli->out, "0x%08X,%zu,0x%08lX\n", entry->id, in.size, crc32(0, in.bytes, (uInt)in.size));
    } else {
        lv_warn(cli->log, "%s", read_error.message);
        fprintf(cli->out, "0x%08X,%u,\n", entry->id, entry->stored_size);
    }
    lv_arena_free(&arena);
}

static bool run_list(lv_cli_context *cli, lv_error *err) {
    lv_dat *dat = lv_dat_open(cli->args.operands[0], cli->log, err);
    if (!dat)
        return false;
    size_t count;
    const lv_dat_entry *entries = lv_dat_entries(dat, &count);
    fputs("id,size,crc32\n", cli->out);
    for (size_t i = 0; i < count && !ferror(cli->out); i++)
        print_record(cli, dat, &entries[i]);
    lv_dat_close(dat);
    return true;
}

const lv_command lv_command_dat_list = {
    .name = "dat list",
    .operands = "FILE",
    .summary = "list the records of a dat file",
    .details = "Prints CSV with the columns id,size,crc32 for each record, in ascending order of id. Compressed "
               "records are decompressed first, and the checksum is zlib's CRC-32. An unreadable record produces a "
               "warning and an empty crc32.",
    .examples = {{"List the records of the portal file", "dats/client_portal.dat"}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_list,
};

static bool read_id(const char *word, uint32_t *id, lv_error *err) {
    return lv_dat_id_parse(word, id) ||
           LV_FAIL(err, LV_ERROR_USAGE, "'%s' is not a record id; one looks like 0x06000102", word);
}

bool lv_cli_read_record(const lv_cli_context *cli, const lv_dat_files *files, const char *word, lv_dat_key *key,
                        lv_error *err) {
    double decimal;
    if (strlen(word) > 8 && strspn(word, "0123456789") == strlen(word) && lv_text_number(word, &decimal) &&
        decimal <= UINT32_MAX)
        key->id = (uint32_t)decimal; // as a server's database has it
    else if (!read_id(word, &key->id, err))
        return false;
    const bool is_in_portal = lv_dat_files_with(files, (lv_dat_key){key->id}),
               is_in_cell = lv_dat_files_with(files, (lv_dat_key){key->id, true});
    key->is_in_cell_file = cli->args.values[LV_OPT_CELL_FILE] || (is_in_cell && !is_in_portal);
    if (is_in_cell && !key->is_in_cell_file)
        lv_warn(cli->log, "0x%08X is in both files; this is the portal file's, and --cell-file takes the %s", key->id,
                lv_dat_type_name(lv_dat_cell_file_type_of(key->id)));
    return (key->id && lv_dat_files_with(files, *key)) ||
           LV_FAIL(err, LV_ERROR_MISSING, "%s: has no record 0x%08X%s", cli->args.operands[0], key->id,
                   key->is_in_cell_file ? " in its cell file" : "");
}

static bool run_texture(lv_cli_context *cli, lv_error *err) {
    const char *output = cli->args.values[LV_OPT_OUTPUT];
    if (!output)
        return LV_FAIL(err, LV_ERROR_USAGE, "dat texture needs a file to write: -o FILE.png");
    uint32_t id;
    lv_dat_files files;
    const lv_dat_files_options options = {
        .needed = LV_DAT_PORTAL, .no_highres = cli->args.values[LV_OPT_NO_HIGHRES] != NULL, .log = cli->log};
    if (!read_id(cli->args.operands[1], &id, err) || !lv_dat_files_open(&files, cli->args.operands[0], &options, err))
        return false;
    lv_image image = {0};
    const bool ok = lv_dat_files_add_inputs(&files, &cli->inputs, err) &&
                    lv_cli_check_output(cli, LV_OPT_OUTPUT, err) &&
                    lv_dat_load_image(&files, id, 0, false, &image, err) && lv_save_png(output, &image, err);
    lv_image_free(&image);
    lv_dat_files_close(&files);
    return ok;
}

const lv_command lv_command_dat_texture = {
    .name = "dat texture",
    .operands = "WORLD ID -o FILE.png",
    .summary = "extract a texture from dat files",
    .details = "Decodes one texture and saves it as a PNG. ID is the hexadecimal id of an image (0x06... or 0x07...) "
               "or of a SurfaceTexture (0x05...), in which case its highest-resolution image is used.",
    .examples = {{"Extract one image", "dats/ 0x06000102 -o texture.png"}},
    .min_operands = 2,
    .max_operands = 2,
    .options = {LV_OPTION(OUTPUT), LV_OPTION(NO_HIGHRES)},
    .overrides = {{LV_OPT_NO_HIGHRES, NULL, "ignore client_highres.dat"},
                  {LV_OPT_OUTPUT, "FILE.png", "the image to write"}},
    .run = run_texture,
};

static void print_examples(FILE *out, const char *label, const char *type, const lv_verify_count *problems) {
    for (size_t i = 0; i < problems->count && i < LV_VERIFY_EXAMPLES; i++)
        fprintf(out, "  %s: %s %s\n", label, type, problems->examples[i]);
    if (problems->count > LV_VERIFY_EXAMPLES)
        fprintf(out, "  %s: %zu more of type %s\n", label, problems->count - LV_VERIFY_EXAMPLES, type);
}

static void print_types(FILE *out, const lv_verified_file *file) {
    fprintf(out, "  %-19s %8s %9s %11s\n", "type", "records", "failed", "incomplete");
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++) {
        const lv_verified_type *counts = &file->types[type];
        if (counts->records)
            fprintf(out, "  %-19s %8zu %9zu %11zu\n", lv_dat_type_name(type), counts->records, counts->failed.count,
                    counts->incomplete.count);
    }
    if (file->types[LV_DAT_UNREAD].records)
        fprintf(out, "  %-19s %8zu\n", "other, not read", file->types[LV_DAT_UNREAD].records);
    if (file->empty_entries)
        fprintf(out, "  %-19s %8zu\n", "empty", file->empty_entries);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "failed", lv_dat_type_name(type), &file->types[type].failed);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "incomplete", lv_dat_type_name(type), &file->types[type].incomplete);
    for (lv_dat_type type = 0; type < LV_DAT_UNREAD; type++)
        print_examples(out, "expected", lv_dat_type_name(type), &file->types[type].expected);
}

static void print_file(FILE *out, lv_dat_role role, const lv_verified_file *file) {
    static const char *const roles[LV_DAT_FILES] = {"cell", "portal", "high-resolution"};
    const lv_dat_info *info = &file->facts;
    if (!*file->name) {
        fprintf(out, "\n%s file: none\n", roles[role]);
        return;
    }
    fprintf(out, "\n%s file: %s, %s format, %llu bytes in blocks of %u\n", roles[role], file->name,
            info->is_old ? "old" : "modern", (unsigned long long)info->size, info->block_size);
    if (*file->failure) {
        fprintf(out, "  failed: %s\n", file->failure);
        return;
    }
    fprintf(out, "  iteration %u, %zu entries in %zu directory nodes\n", file->iteration, file->entries, info->nodes);
    if (info->lost_nodes)
        fprintf(out, "  failed: damaged directory nodes, whose records are lost: %zu\n", info->lost_nodes);
    print_types(out, file);
}

static void print_report(FILE *out, const lv_verify_report *report) {
    fputs("landview " LV_VERSION ", dat verify\n", out);
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++)
        print_file(out, role, &report->files[role]);
    const size_t failures = lv_verify_count_failures(report);
    if (failures)
        fprintf(out, "\nfailures: %zu\n", failures);
    else
        fputs("\nno failures\n", out);
}

static bool run_verify(lv_cli_context *cli, lv_error *err) {
    const lv_verify_options options = {.no_highres = cli->args.values[LV_OPT_NO_HIGHRES] != NULL,
                                       .log = cli->log,
                                       .progress = lv_progress_set,
                                       .user = &cli->progress};
    lv_progress_begin(&cli->progress, "reading each file");
    lv_verify_report *report = malloc(sizeof *report);
    const bool ok = report ? lv_dat_verify(cli->args.operands[0], &options, report, err) : lv_out_of_memory(err);
    lv_progress_end(&cli->progress);
    if (ok) {
        print_report(cli->out, report);
        cli->found_faults = lv_verify_count_failures(report) > 0;
    }
    free(report);
    return ok;
}

const lv_command lv_command_dat_verify = {
    .name = "dat verify",
    .operands = "WORLD",
    .summary = "check dat files for damaged records",
    .details = "Parses every record of the types that landview uses, to the last byte, and decodes every image. The "
               "exit status is 1 if anything fails.\n\n"
               "The report gives counts and failures for each record type. An incomplete record is one that refers "
               "to a missing record. The report contains no folder names, so it is safe to paste into a bug report.",
    .examples = {{"Check a folder of the game's files", "dats/"}},
    .min_operands = 1,
    .max_operands = 1,
    .options = {LV_OPTION(NO_HIGHRES)},
    .overrides = {{LV_OPT_NO_HIGHRES, NULL, "ignore client_highres.dat"}},
    .run = run_verify,
};
