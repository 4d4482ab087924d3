// Loads a server's content: reads its files in parallel, replays them in order meanwhile, and indexes the result.
#include <stdatomic.h>
#include <stdlib.h>

#include "core/text.h"
#include "formats/server/files.h"
#include "formats/server/index.h"
#include "formats/server/readers.h"
#include "os/thread.h"

enum { FILES_PER_JOB = 32 };

// What reading one file gave.
typedef struct parsed_file {
    lv_file_stamp stamp;
    uint64_t encoding; // the hash of its name
    lv_error *fault;
    lv_journal journal;
} parsed_file;

typedef struct loader {
    lv_server_content *content;
    const lv_server_options *options;
    const lv_hashmap *cached;
    parsed_file *parsed; // for each file. One that is up to date in the cache shares its journal with that
    bool *is_cached;
    atomic_bool *is_job_read;
    atomic_bool out_of_memory;

    atomic_flag is_merging; // the thread that has set it owns the members below
    size_t merged, faults;  // counts of files
    bool ok;
    lv_error *err;
    lv_replay replay;
} loader;

static void free_parsed(void *item) {
    parsed_file *parsed = item;
    free(parsed->journal.items);
    free(parsed);
}

void lv_server_cache_free(lv_server_cache *cache) {
    lv_hashmap_free(&cache->by_path, free_parsed);
}

static bool parse_file(const char *path, const char *encoding, parsed_file *parsed, lv_error *err) {
    lv_file *file = lv_file_open(path, err);
    parsed->stamp = file ? lv_file_get_stamp(file) : lv_file_stamp_of(path);
    if (!file)
        return false;
    const bool ok = lv_path_has_extension(path, ".zip .gz .7z")
                        ? LV_FAIL(err, LV_ERROR_UNSUPPORTED, "is an archive; unpack it, and give the SQL in it")
                    : lv_path_has_extension(path, ".json") ? lv_server_read_json(file, encoding, &parsed->journal, err)
                                                           : lv_server_read_sql(file, encoding, &parsed->journal, err);
    lv_file_close(file);
    if (!ok)
        lv_error_prefix(err, "%s", path);
    return ok;
}

static void shrink(lv_journal *journal) {
    lv_cell *items = journal->count ? realloc(journal->items, journal->count * sizeof *items) : NULL;
    if (items)
        *journal = (lv_journal){items, journal->count, journal->count};
}

// Records every file as an input, even after a fault, since a change to any of them may fix it.
static void merge_file(loader *l, size_t index) {
    const parsed_file *parsed = &l->parsed[index];
    if (!lv_inputs_add(l->options->inputs, l->content->files.items[index], parsed->stamp))
        l->out_of_memory = true;
    if (parsed->fault && !l->faults++)
        *l->err = *parsed->fault;
    l->ok = l->ok && !parsed->fault && !l->out_of_memory &&
            lv_replay_journal(&l->replay, &parsed->journal, (uint32_t)index, l->err);
}

// Merges the files that are next in order and have been read, unless another thread is doing so.
static void merge_read_files(loader *l) {
    if (atomic_flag_test_and_set(&l->is_merging))
        return;
    for (; l->merged < l->content->files.count && l->is_job_read[l->merged / FILES_PER_JOB]; l->merged++)
        merge_file(l, l->merged);
    atomic_flag_clear(&l->is_merging);
}

static void read_files(void *context, int job) {
    loader *l = context;
    const lv_paths *files = &l->content->files;
    const uint64_t encoding = lv_text_hash(l->options->encoding ? l->options->encoding : "");
    for (size_t i = (size_t)job * FILES_PER_JOB; i < files->count && i < ((size_t)job + 1) * FILES_PER_JOB; i++) {
        const parsed_file *cached = l->cached ? lv_hashmap_get(l->cached, lv_text_hash(files->items[i])) : NULL;
        parsed_file *parsed = &l->parsed[i];
        lv_error err;
        l->is_cached[i] = cached && cached->encoding == encoding && cached->stamp == lv_file_stamp_of(files->items[i]);
        *parsed = l->is_cached[i] ? *cached : (parsed_file){.encoding = encoding};
        if (l->is_cached[i])
            continue;
        if (parse_file(files->items[i], l->options->encoding, parsed, &err))
            shrink(&parsed->journal);
        else if ((parsed->fault = malloc(sizeof err)))
            *parsed->fault = err;
        else
            l->out_of_memory = true;
    }
    l->is_job_read[job] = true;
    merge_read_files(l);
}

static void index_part(void *context, int part) {
    loader *l = context;
    if (!(part ? lv_index_weenies(&l->replay, l->content) && lv_index_links(&l->replay, l->content)
               : lv_index_spawns(&l->replay, l->content)))
        l->out_of_memory = true;
}

static bool read_and_index(loader *l, lv_error *err) {
    lv_parallel_for((int)((l->content->files.count + FILES_PER_JOB - 1) / FILES_PER_JOB), read_files, l);
    merge_read_files(l);
    if (l->ok)
        lv_parallel_for(2, index_part, l);
    lv_replay_free(&l->replay);
    if (l->out_of_memory)
        return lv_out_of_memory(err);
    const lv_error first = l->faults ? *err : (lv_error){0};
    return l->faults > 1 ? LV_FAIL(err, first.code, "%.1900s; this is the first of %zu files that cannot be read",
                                   first.message, l->faults)
                         : l->ok;
}

// Moves a journal into `kept`, from the cache or from the loader. If memory runs out, that file is just read again.
static void keep_journal(loader *l, size_t index, lv_hashmap *kept) {
    lv_server_cache *cache = l->options->cache;
    parsed_file *own = &l->parsed[index], *stored = NULL;
    const uint64_t key = cache ? lv_text_hash(l->content->files.items[index]) : 0;
    if (cache && l->is_cached[index]) {
        stored = lv_hashmap_get(&cache->by_path, key);
        lv_hashmap_remove(&cache->by_path, key);
    } else if (cache && !own->fault && !l->out_of_memory && (stored = malloc(sizeof *stored))) {
        *stored = *own;
    } else {
        free(own->journal.items);
    }
    free(own->fault);
    if (stored && (lv_hashmap_get(kept, key) || !lv_hashmap_put(kept, key, stored)))
        free_parsed(stored);
}

static void release_files(loader *l) {
    lv_hashmap kept = {0};
    for (size_t i = 0; i < l->content->files.count; i++)
        keep_journal(l, i, &kept);
    if (l->options->cache) {
        lv_server_cache_free(l->options->cache);
        l->options->cache->by_path = kept;
    }
}

static void warn_of_empty_paths(const loader *l, const lv_paths *paths, const size_t *ends) {
    for (size_t i = 0, file = 0; i < paths->count; i++) {
        size_t cells = 0;
        for (; file < ends[i]; file++)
            cells += l->parsed[file].journal.count;
        if (!cells)
            lv_warn(l->options->log, "%s: has no SQL or JSON for a server's instances, encounters or weenies",
                    paths->items[i]);
    }
}

bool lv_server_content_load(lv_server_content *content, const lv_paths *paths, const lv_server_options *options,
                            lv_error *err) {
    *content = (lv_server_content){0};
    size_t *ends = calloc(paths->count + 1, sizeof *ends); // of each path's files
    bool ok = ends || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < paths->count; i++) {
        ok = lv_server_find_files(paths->items[i], options->inputs, &content->files, err);
        ends[i] = content->files.count;
    }
    const size_t count = content->files.count;
    loader l = {content,
                options,
                options->cache ? &options->cache->by_path : NULL,
                .parsed = calloc(count + 1, sizeof *l.parsed),
                .is_cached = calloc(count + 1, sizeof *l.is_cached),
                .is_job_read = calloc(count / FILES_PER_JOB + 1, sizeof *l.is_job_read),
                .is_merging = ATOMIC_FLAG_INIT,
                .ok = true,
                .err = err,
                .replay = {.paths = content->files.items, .log = options->log}};
    ok = ok && ((l.parsed && l.is_cached && l.is_job_read) || lv_out_of_memory(err));
    if (ok) {
        ok = read_and_index(&l, err);
        if (ok)
            warn_of_empty_paths(&l, paths, ends);
        release_files(&l);
    }
    free(l.parsed);
    free(l.is_cached);
    free(l.is_job_read);
    free(ends);
    return ok;
}
