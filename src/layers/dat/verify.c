#include "layers/dat/verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/dat/references.h"
#include "layers/dat/textures.h"
#include "os/thread.h"

enum { BATCH_SIZE = 4096 }; // records between two reports of progress

typedef enum outcome { VALID, EXPECTED, INCOMPLETE, FAILED } outcome;

typedef struct batch {
    const lv_dat_files *files;
    const lv_dat *dat;
    const lv_dat_entry *entries;
    uint8_t outcomes[BATCH_SIZE];
} batch;

// Users paste the report in public, so the path at the start of a message is removed.
static void copy_without_path(char line[LV_VERIFY_LINE], const char *message, const char *path) {
    const size_t length = strlen(path);
    if (strncmp(message, path, length) == 0 && message[length] == ':')
        message += length + 2;
    snprintf(line, LV_VERIFY_LINE, "%s", message);
}

// A palette that cannot be read is counted once, as its own record, and not again for each image that uses it.
static bool check_image(const lv_dat_files *files, const lv_dat *dat, uint32_t id, const lv_dat_image *image,
                        lv_arena *arena, lv_error *err) {
    lv_dat_record palette_record = {.palette = {0}};
    lv_error ignored;
    if (lv_dat_image_is_paletted(image) && !(files->portal && lv_dat_load(files->portal, LV_DAT_PALETTE, image->palette,
                                                                          arena, &palette_record, &ignored)))
        return true;
    lv_image decoded = {0};
    const bool ok = lv_dat_decode_record(dat, id, image, palette_record.palette, false, &decoded, err);
    lv_image_free(&decoded);
    return ok;
}

static outcome check_record(const lv_dat_files *files, const lv_dat *dat, const lv_dat_entry *entry, lv_error *err) {
    const lv_dat_type type = lv_dat_type_in(dat, entry->id);
    if (type == LV_DAT_UNREAD || !entry->stored_size)
        return VALID;
    lv_arena arena = {0};
    lv_dat_record record;
    const bool ok = lv_dat_load(dat, type, entry->id, &arena, &record, err) &&
                    (type != LV_DAT_IMAGE || check_image(files, dat, entry->id, &record.image, &arena, err));
    // A file may hold record types that belong in another file, and then their references cannot be looked up.
    const bool can_look_up = lv_dat_get_info(dat)->role != LV_DAT_HIGHRES || type == LV_DAT_IMAGE;
    const uint32_t missing = ok && can_look_up ? lv_dat_missing_reference(files, type, entry->id, &record) : 0;
    lv_arena_free(&arena);
    const bool is_expected = missing == LV_DAT_UNSHIPPED_MESH && lv_dat_names_unshipped_mesh(entry->id);
    if (missing)
        lv_error_set(err, LV_ERROR_MISSING, "record 0x%08X: names 0x%08X, which %s", entry->id, missing,
                     is_expected ? "the game's own files lack too" : "is not there");
    return !ok ? FAILED : is_expected ? EXPECTED : missing ? INCOMPLETE : VALID;
}

static void check_in_batch(void *context, int index) {
    batch *b = context;
    lv_error err;
    b->outcomes[index] = (uint8_t)check_record(b->files, b->dat, &b->entries[index], &err);
}

// The example messages come from reading those records again, so that their order does not depend on the threads.
static void count_record(const batch *b, size_t index, lv_verified_file *file) {
    const lv_dat_entry *entry = &b->entries[index];
    if (!entry->stored_size) {
        file->empty_entries++;
        return;
    }
    lv_verified_type *type = &file->types[lv_dat_type_in(b->dat, entry->id)];
    type->records++;
    if (b->outcomes[index] == VALID)
        return;
    lv_verify_count *counter = b->outcomes[index] == FAILED     ? &type->failed
                               : b->outcomes[index] == EXPECTED ? &type->expected
                                                                : &type->incomplete;
    lv_error err = {0};
    if (counter->count < LV_VERIFY_EXAMPLES) {
        check_record(b->files, b->dat, entry, &err);
        copy_without_path(counter->examples[counter->count], err.message, lv_dat_path(b->dat));
    }
    counter->count++;
}

static void check_file(const lv_dat_files *files, const lv_dat *dat, const lv_verify_options *options,
                       lv_verified_file *file) {
    const lv_dat_entry *entries = lv_dat_entries(dat, &file->entries);
    file->facts = *lv_dat_get_info(dat);
    file->iteration = lv_dat_iteration_of(dat);
    for (size_t done = 0; done < file->entries;) {
        const size_t count = file->entries - done < BATCH_SIZE ? file->entries - done : BATCH_SIZE;
        batch b = {.files = files, .dat = dat, .entries = entries + done};
        lv_parallel_for((int)count, check_in_batch, &b);
        for (size_t i = 0; i < count; i++)
            count_record(&b, i, file);
        done += count;
        if (options->progress)
            options->progress(options->user, (double)done / (double)file->entries);
    }
}

static lv_dat *open_file(const char *path, lv_log log, lv_verified_file *file) {
    if (!path)
        return NULL;
    lv_error why;
    snprintf(file->name, sizeof file->name, "%s", lv_path_name(path));
    lv_text_make_printable(file->name);
    lv_dat_identify(path, &file->facts, &why);
    lv_dat *dat = lv_dat_open(path, log, &why);
    if (!dat)
        copy_without_path(file->failure, why.message, path);
    return dat;
}

bool lv_dat_verify(const char *path, const lv_verify_options *options, lv_verify_report *report, lv_error *err) {
    memset(report, 0, sizeof *report);
    lv_dat_paths paths;
    const bool ok = lv_dat_paths_find(&paths, path, options->log, err);
    lv_dat_files files = {0};
    if (ok) {
        files.cell = open_file(paths.of[LV_DAT_CELL], options->log, &report->files[LV_DAT_CELL]);
        files.portal = open_file(paths.of[LV_DAT_PORTAL], options->log, &report->files[LV_DAT_PORTAL]);
        if (!options->no_highres)
            files.highres = open_file(paths.of[LV_DAT_HIGHRES], options->log, &report->files[LV_DAT_HIGHRES]);
    }
    for (lv_dat_role role = LV_DAT_CELL; role <= LV_DAT_HIGHRES; role++)
        if (lv_dat_files_get(&files, role))
            check_file(&files, lv_dat_files_get(&files, role), options, &report->files[role]);
    lv_dat_files_close(&files);
    lv_dat_paths_free(&paths);
    return ok;
}

size_t lv_verify_count_failures(const lv_verify_report *report) {
    size_t count = 0;
    for (const lv_verified_file *file = report->files; file < report->files + LV_DAT_FILES; file++) {
        count += (*file->failure != '\0') + file->facts.lost_nodes;
        for (int type = 0; type < LV_DAT_TYPES; type++)
            count += file->types[type].failed.count;
    }
    return count;
}
