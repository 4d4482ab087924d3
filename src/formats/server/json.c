// Reads the JSON that ACE imports and exports: a landblock, a whole world of them, or a weenie.
#include <stdlib.h>
#include <string.h>

#include "formats/json/fields.h"
#include "formats/json/lenient_json.h"
#include "formats/server/readers.h"
#include "formats/text/encoding.h"

// Jansson keeps no positions, so an object's line is found by searching the text for one of its keys. Objects are read
// in the order of the text.
typedef struct key_search {
    const char *key, *next;
    size_t line;
} key_search;

typedef struct reader {
    lv_journal *journal;
    key_search instances, links;
    size_t line; // of the rows that are being added
} reader;

static size_t find_next_key(key_search *search) {
    while (*search->next) {
        const char *start = search->next, *string_end = lv_lenient_json_skip_string(start);
        const char *end = string_end != start ? string_end : lv_lenient_json_skip_whitespace(start);
        search->next = end != start ? end : start + 1;
        for (const char *c = start; c < search->next; c++)
            search->line += *c == '\n';
        if (string_end - start > 2 && lv_is_word(start + 1, (size_t)(string_end - start - 2), search->key) &&
            *lv_lenient_json_skip_whitespace(string_end) == ':')
            break;
    }
    return search->line;
}

// An absent member leaves the cell as it is, unless it is required.
static bool read_cell(const lv_field *object, const char *key, lv_column_type type, bool is_required, lv_cell *cell) {
    const lv_field field = lv_field_member(object, key);
    double number = json_is_true(field.value);
    if (!field.value)
        return !is_required || lv_field_exists(&field);
    return (json_is_boolean(field.value) || lv_field_number(&field, &number)) &&
           (lv_cell_of_number(type, type == LV_COLUMN_BIT ? number != 0 : number, cell) ||
            lv_field_fail(&field, "%.15g is out of range", number));
}

static bool read_position(const lv_field *position, bool is_required, lv_cell cells[LV_POSITION_CELLS]) {
    static const char *const axes[] = {"x", "y", "z", "w", "x", "y", "z"};
    const lv_field frame = lv_field_member(position, "frame");
    const lv_field origin = lv_field_member(&frame, "origin"), angles = lv_field_member(&frame, "angles");
    bool ok = read_cell(position, "objcell_id", LV_COLUMN_UNSIGNED, is_required, &cells[0]);
    for (int i = 0; ok && i < LV_POSITION_CELLS - 1; i++)
        ok = read_cell(i < 3 ? &origin : &angles, axes[i], LV_COLUMN_REAL, is_required, &cells[1 + i]);
    return ok;
}

static bool add_row(const reader *r, const lv_field *from, lv_table_id table, const lv_cell *cells, const char *text) {
    return !lv_table_keeps(table, cells[1].u) ||
           lv_journal_add_row(r->journal, LV_OP_INSERT, table, r->line, cells, text) ||
           lv_out_of_memory(from->all->err);
}

// Reads one item of a list into a row of `table`, whose cell 0 is set already.
typedef bool item_reader(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells);

static bool read_list(reader *r, const lv_field *object, const char *key, lv_table_id table, uint32_t first_cell,
                      item_reader *read_item) {
    const lv_field list = lv_field_member(object, key);
    bool ok = lv_field_list(&list);
    for (size_t i = 0; ok && i < json_array_size(list.value); i++) {
        const lv_field item = lv_field_item(&list, i);
        ok = read_item(r, &item, table, (lv_cell[LV_MAX_CELLS]){{first_cell}});
    }
    return ok;
}

static bool read_instance(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells) {
    const lv_field position = lv_field_member(item, "pos"), description = lv_field_member(item, "desc");
    const char *label = "";
    r->line = find_next_key(&r->instances);
    return read_cell(item, "id", LV_COLUMN_UNSIGNED, false, &cells[LV_INSTANCE_GUID]) &&
           read_cell(item, "wcid", LV_COLUMN_UNSIGNED, true, &cells[LV_INSTANCE_WCID]) &&
           read_position(&position, true, &cells[LV_INSTANCE_POSITION]) && lv_field_text(&description, &label) &&
           add_row(r, item, table, cells, NULL) &&
           (!*label || add_row(r, item, LV_TABLE_LABEL, (lv_cell[]){[LV_NAMED_WCID] = cells[LV_INSTANCE_WCID]}, label));
}

static bool read_link(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells) {
    r->line = find_next_key(&r->links);
    return read_cell(item, "target", LV_COLUMN_UNSIGNED, true, &cells[LV_LINK_PARENT]) &&
           read_cell(item, "source", LV_COLUMN_UNSIGNED, true, &cells[LV_LINK_CHILD]) &&
           add_row(r, item, table, cells, NULL);
}

static bool read_landblock(reader *r, const lv_field *item, lv_table_id table, lv_cell *key) {
    const lv_field value = lv_field_member(item, "value");
    return read_cell(item, "key", LV_COLUMN_UNSIGNED, true, key) &&
           (lv_journal_add_delete(r->journal, table, r->instances.line, key->u >> 16) ||
            lv_out_of_memory(item->all->err)) &&
           read_list(r, &value, "weenies", table, 0, read_instance) &&
           read_list(r, &value, "links", LV_TABLE_LINK, 0, read_link);
}

static bool read_property(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells) {
    const lv_field value = lv_field_member(item, "value");
    const lv_column *column = lv_column_named(table, "value", strlen("value"));
    const char *text = "";
    if (!read_cell(item, "key", LV_COLUMN_UNSIGNED, true, &cells[LV_PROPERTY_TYPE]))
        return false;
    if (!lv_table_keeps(table, cells[LV_PROPERTY_TYPE].u))
        return true;
    const bool ok = table == LV_TABLE_POSITION ? read_position(&value, true, &cells[LV_PROPERTY_VALUE])
                    : table == LV_TABLE_STRING
                        ? lv_field_text(&value, &text)
                        : read_cell(item, "value", column->type, true, &cells[LV_PROPERTY_VALUE]);
    if (table == LV_TABLE_STRING)
        cells[LV_PROPERTY_VALUE] = lv_cell_of_text(text);
    return ok && add_row(r, item, table, cells, text);
}

static bool read_profile(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells) {
    return read_cell(item, "probability", LV_COLUMN_REAL, true, &cells[LV_PROFILE_PROBABILITY]) &&
           read_cell(item, "type", LV_COLUMN_UNSIGNED, true, &cells[LV_PROFILE_WCID]) &&
           read_cell(item, "initCreate", LV_COLUMN_SIGNED, true, &cells[LV_PROFILE_INIT_CREATE]) &&
           read_cell(item, "maxNum", LV_COLUMN_SIGNED, true, &cells[LV_PROFILE_MAX_CREATE]) &&
           read_cell(item, "whereCreate", LV_COLUMN_UNSIGNED, false, &cells[LV_PROFILE_WHERE]) &&
           read_cell(item, "ptid", LV_COLUMN_SIGNED, false, &cells[LV_PROFILE_DYE]) &&
           read_cell(item, "shade", LV_COLUMN_REAL, false, &cells[LV_PROFILE_SHADE]) &&
           read_position(item, false, &cells[LV_PROFILE_POSITION]) && add_row(r, item, table, cells, NULL);
}

static bool read_created(reader *r, const lv_field *item, lv_table_id table, lv_cell *cells) {
    return read_cell(item, "destination", LV_COLUMN_SIGNED, false, &cells[LV_CREATE_DESTINATION]) &&
           read_cell(item, "wcid", LV_COLUMN_UNSIGNED, false, &cells[LV_CREATE_WCID]) &&
           read_cell(item, "palette", LV_COLUMN_SIGNED, false, &cells[LV_CREATE_DYE]) &&
           read_cell(item, "shade", LV_COLUMN_REAL, false, &cells[LV_CREATE_SHADE]) &&
           add_row(r, item, table, cells, NULL);
}

static bool read_weenie(reader *r, const lv_field *root) {
    static const struct {
        const char *key;
        lv_table_id table;
        item_reader *read_item;
    } lists[] = {
        {"didStats", LV_TABLE_DATA_ID, read_property},        {"stringStats", LV_TABLE_STRING, read_property},
        {"floatStats", LV_TABLE_FLOAT, read_property},        {"intStats", LV_TABLE_INT, read_property},
        {"boolStats", LV_TABLE_BOOL, read_property},          {"posStats", LV_TABLE_POSITION, read_property},
        {"generatorTable", LV_TABLE_GENERATOR, read_profile}, {"createList", LV_TABLE_CREATE_LIST, read_created}};
    lv_cell cells[LV_MAX_CELLS] = {0};
    r->line = find_next_key(&r->instances);
    bool ok = read_cell(root, "wcid", LV_COLUMN_UNSIGNED, true, &cells[LV_WEENIE_WCID]) &&
              read_cell(root, "weenieType", LV_COLUMN_UNSIGNED, true, &cells[LV_WEENIE_TYPE]) &&
              (lv_journal_add_row(r->journal, LV_OP_REPLACE, LV_TABLE_WEENIE, r->line, cells, NULL) ||
               lv_out_of_memory(root->all->err));
    for (size_t i = 0; ok && i < LV_COUNT(lists); i++)
        ok = read_list(r, root, lists[i].key, lists[i].table, cells[LV_WEENIE_WCID].u, lists[i].read_item);
    return ok;
}

static bool read_root(reader *r, const lv_field *root) {
    const lv_field value = lv_field_member(root, "value");
    if (lv_field_member(root, "weenieType").value)
        return read_weenie(r, root);
    if (lv_field_member(&value, "weenies").value)
        return read_landblock(r, root, LV_TABLE_INSTANCE, &(lv_cell){0});
    return read_list(r, root, "landblocks", LV_TABLE_INSTANCE, 0, read_landblock);
}

// A repository holds other JSON too, which need not even be valid.
static bool may_be_content(const char *text) {
    static const char *const keys[] = {"weenieType", "weenies"};
    for (size_t i = 0; i < LV_COUNT(keys); i++) {
        key_search search = {keys[i], text};
        find_next_key(&search);
        if (*search.next)
            return true;
    }
    return false;
}

bool lv_server_read_json(const lv_file *file, const char *encoding, lv_journal *journal, lv_error *err) {
    const size_t limit = (size_t)LV_MAX_SERVER_JSON_MIB << 20;
    lv_bytes text = {0};
    bool ok = lv_encoding_load(file, limit, encoding, &text, err);
    if (ok && may_be_content(text.items)) {
        lv_arena arena = {0};
        lv_fields context = lv_field_context_make(lv_file_path(file), (lv_log){0}, &arena, err);
        const lv_field root = {&context, lv_lenient_json_load(file, limit, encoding, err)};
        ok = root.value && read_root(&(reader){journal, {"wcid", text.items, 1}, {"target", text.items, 1}}, &root);
        json_decref(root.value);
        lv_field_context_free(&context);
        lv_arena_free(&arena);
    }
    free(text.items);
    return ok;
}
