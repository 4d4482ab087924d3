#include "formats/server/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WARNINGS = 20 };

static void warn(lv_replay *r, uint32_t file, uint32_t line, const char *text) {
    if (r->warnings++ < MAX_WARNINGS)
        lv_warn(r->log, "%s: line %u: %s%s", r->paths[file], line, text,
                r->warnings == MAX_WARNINGS ? "; further warnings about the content are not shown" : "");
}

static void delete_group(lv_rows *rows, uint32_t key) {
    const uint32_t newest = lv_sparse_array_get(&rows->newest, key);
    for (uint32_t number = newest; number; number = rows->list.items[number - 1].previous)
        rows->list.items[number - 1].entry = NULL;
    lv_sparse_array_set(&rows->newest, key, 0);
}

// ACE's schema deletes an instance's links with it, and a weenie's properties.
static void delete_dependents(lv_replay *r, const lv_entry *entry) {
    if (entry->table == LV_TABLE_INSTANCE)
        delete_group(&r->tables[LV_TABLE_LINK], entry->cells[LV_INSTANCE_GUID].u);
    for (lv_table_id table = LV_TABLE_WEENIE + 1; entry->table == LV_TABLE_WEENIE && table < LV_TABLES; table++)
        delete_group(&r->tables[table], entry->cells[LV_WEENIE_WCID].u);
}

static lv_row *instance_with_guid(lv_replay *r, uint32_t guid) {
    const uint32_t number = lv_sparse_array_get(&r->by_guid, guid);
    lv_row *row = number ? &r->tables[LV_TABLE_INSTANCE].list.items[number - 1] : NULL;
    return row && row->entry ? row : NULL;
}

static lv_row *row_with_same_key(lv_replay *r, const lv_entry *entry) {
    if (entry->table == LV_TABLE_INSTANCE)
        return instance_with_guid(r, entry->cells[LV_INSTANCE_GUID].u);
    const size_t key_bytes = (size_t)lv_table_info_of(entry->table)->key_cells * sizeof(lv_cell);
    const lv_rows *rows = &r->tables[entry->table];
    for (uint32_t number = key_bytes ? lv_sparse_array_get(&rows->newest, entry->cells[0].u) : 0; number;
         r->searched++) {
        lv_row *row = &rows->list.items[number - 1];
        if (row->entry && !memcmp(row->entry->cells, entry->cells, key_bytes))
            return row;
        number = row->previous;
    }
    return NULL;
}

static uint32_t group_of(const lv_entry *entry) {
    return entry->table == LV_TABLE_INSTANCE ? entry->cells[LV_INSTANCE_POSITION].u >> 16 : entry->cells[0].u;
}

static bool append_row(lv_replay *r, const lv_entry *entry, uint32_t file) {
    lv_rows *rows = &r->tables[entry->table];
    if (entry->table == LV_TABLE_LABEL) // nothing searches for those
        return LV_PUSH(&rows->list, (lv_row){entry, file});
    return rows->list.count < UINT32_MAX &&
           LV_PUSH(&rows->list, (lv_row){entry, file, lv_sparse_array_get(&rows->newest, group_of(entry))}) &&
           lv_sparse_array_set(&rows->newest, group_of(entry), (uint32_t)rows->list.count) &&
           (entry->table != LV_TABLE_INSTANCE ||
            lv_sparse_array_set(&r->by_guid, entry->cells[LV_INSTANCE_GUID].u, (uint32_t)rows->list.count));
}

// Copies a row, to change it. The copy has the text of `text_from`.
static lv_entry *copy_entry(lv_replay *r, const lv_entry *entry, const lv_entry *text_from) {
    lv_entry *copy = lv_arena_alloc(
        &r->arena, 1, sizeof *copy + ((size_t)entry->cell_count + text_from->text_cells) * sizeof(lv_cell));
    if (!copy)
        return NULL;
    memcpy(copy, entry, sizeof *entry + entry->cell_count * sizeof(lv_cell));
    copy->text_cells = text_from->text_cells;
    memcpy(copy->cells + copy->cell_count, lv_entry_text(text_from), copy->text_cells * sizeof(lv_cell));
    return copy;
}

// An instance with no guid gets the next one, as it does in the database.
static const lv_entry *with_guid(lv_replay *r, const lv_entry *entry) {
    const uint32_t guid = entry->cells[LV_INSTANCE_GUID].u;
    lv_entry *copy = guid ? NULL : copy_entry(r, entry, entry);
    r->last_guid = !guid ? r->last_guid + (r->last_guid < UINT32_MAX) : guid > r->last_guid ? guid : r->last_guid;
    if (copy)
        copy->cells[LV_INSTANCE_GUID].u = r->last_guid;
    return guid ? entry : copy;
}

static void warn_of_same_guid(lv_replay *r, const lv_row *earlier, const lv_entry *entry, uint32_t file) {
    char text[LV_MESSAGE_SIZE / 2];
    snprintf(text, sizeof text,
             "guid 0x%08X is already used at %s line %u, which this replaces; a database would refuse it",
             entry->cells[LV_INSTANCE_GUID].u, r->paths[earlier->file], earlier->entry->line);
    warn(r, file, entry->line, text);
}

static bool insert(lv_replay *r, const lv_entry *entry, lv_operation operation, uint32_t file) {
    if (entry->table == LV_TABLE_INSTANCE && !(entry = with_guid(r, entry)))
        return false;
    const bool has_dependents = entry->table == LV_TABLE_INSTANCE || entry->table == LV_TABLE_WEENIE;
    lv_row *earlier = has_dependents || operation == LV_OP_INSERT_IGNORE ? row_with_same_key(r, entry) : NULL;
    if (earlier && operation == LV_OP_INSERT_IGNORE)
        return true;
    if (earlier && operation == LV_OP_INSERT && entry->table == LV_TABLE_INSTANCE)
        warn_of_same_guid(r, earlier, entry, file);
    if (earlier && operation != LV_OP_UPSERT)
        delete_dependents(r, earlier->entry);
    if (earlier)
        earlier->entry = NULL;
    return append_row(r, entry, file);
}

// A DELETE or an UPDATE.
typedef struct search {
    const lv_entry *entry;
    uint32_t file;
    lv_term terms[LV_MAX_TERMS];
    int count;
} search;

static bool satisfies(const lv_entry *row, const lv_term *term) {
    const lv_cell own = term->cell ? row->cells[term->cell] : (lv_cell){group_of(row)}, other = term->value;
    const int order = term->type == LV_COLUMN_REAL     ? LV_ORDER(own.real, other.real)
                      : term->type == LV_COLUMN_SIGNED ? LV_ORDER(own.i, other.i)
                                                       : LV_ORDER(own.u, other.u);
    return term->relations & (LV_ASSIGN | 1 << (order + 1));
}

static bool update(lv_replay *r, const lv_entry *old, const search *s) {
    bool sets_text = false;
    for (int i = 0; i < s->count; i++)
        sets_text |= s->terms[i].relations == LV_ASSIGN && s->terms[i].type == LV_COLUMN_TEXT;
    lv_entry *copy = copy_entry(r, old, sets_text ? s->entry : old);
    for (int i = 0; copy && i < s->count; i++)
        if (s->terms[i].relations == LV_ASSIGN)
            copy->cells[s->terms[i].cell] = s->terms[i].value;
    if (copy)
        copy->line = s->entry->line;
    r->searched += LV_MAX_ROWS_SEARCHED / LV_MAX_ROWS_UPDATED;
    return copy && insert(r, copy, LV_OP_UPSERT, s->file);
}

static bool change_if_matching(lv_replay *r, size_t index, const search *s) {
    lv_row *row = &r->tables[s->entry->table].list.items[index];
    const lv_entry *old = row->entry;
    r->searched++;
    for (int i = 0; old && i < s->count; i++)
        old = satisfies(old, &s->terms[i]) ? old : NULL;
    if (!old)
        return true;
    row->entry = NULL;
    if (s->entry->operation == LV_OP_UPDATE)
        return update(r, old, s);
    delete_dependents(r, old);
    return true;
}

static const lv_term *equality_on(const search *s, int cell) {
    for (int i = 0; i < s->count; i++)
        if (s->terms[i].cell == cell && s->terms[i].relations == LV_EQUAL)
            return &s->terms[i];
    return NULL;
}

static bool change_rows(lv_replay *r, const lv_entry *entry, uint32_t file) {
    search s = {entry, file, .count = entry->cell_count / 2};
    memcpy(s.terms, entry->cells, (size_t)s.count * sizeof(lv_term));
    lv_rows *rows = &r->tables[entry->table];
    const lv_term *guid = entry->table == LV_TABLE_INSTANCE ? equality_on(&s, LV_INSTANCE_GUID) : NULL,
                  *group = equality_on(&s, 0);
    if (guid) {
        const uint32_t number = lv_sparse_array_get(&r->by_guid, guid->value.u);
        return !number || change_if_matching(r, number - 1, &s);
    }
    bool ok = true;
    for (uint32_t n = group ? lv_sparse_array_get(&rows->newest, group->value.u) : 0; ok && n;
         n = rows->list.items[n - 1].previous)
        ok = change_if_matching(r, n - 1, &s);
    if (group && s.count == 1 && entry->operation == LV_OP_DELETE)
        lv_sparse_array_set(&rows->newest, group->value.u, 0);
    for (size_t i = 0, count = group ? 0 : rows->list.count; ok && i < count; i++)
        ok = change_if_matching(r, i, &s);
    return ok;
}

static void drop_table(lv_replay *r, lv_table_id table) {
    r->tables[table].list.count = 0;
    lv_sparse_array_free(&r->tables[table].newest);
    if (table == LV_TABLE_INSTANCE)
        lv_sparse_array_free(&r->by_guid);
}

bool lv_replay_journal(lv_replay *replay, const lv_journal *journal, uint32_t file, lv_error *err) {
    size_t at = 0;
    for (const lv_entry *entry; (entry = lv_journal_next(journal, &at));) {
        if (entry->operation == LV_OP_DROP)
            drop_table(replay, entry->table);
        else if (!(entry->operation < LV_OP_DELETE ? insert(replay, entry, entry->operation, file)
                                                   : change_rows(replay, entry, file)))
            return lv_out_of_memory(err);
        if (replay->searched > LV_MAX_ROWS_SEARCHED)
            return LV_FAIL(
                err, LV_ERROR_LIMIT,
                "%s: line %u: the statements up to here pass the limit of %d million rows searched or %d million "
                "updated; give each a landblock, a guid or a class id",
                replay->paths[file], entry->line, LV_MAX_ROWS_SEARCHED / 1000000, LV_MAX_ROWS_UPDATED / 1000000);
    }
    return true;
}

void lv_replay_free(lv_replay *replay) {
    for (lv_table_id table = 0; table < LV_TABLES; table++) {
        free(replay->tables[table].list.items);
        lv_sparse_array_free(&replay->tables[table].newest);
    }
    lv_sparse_array_free(&replay->by_guid);
    lv_arena_free(&replay->arena);
}
