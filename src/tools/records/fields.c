#include "tools/records/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/dat/references.h"
#include "layers/spawns/search.h"
#include "tools/records/describe.h"

enum { MAX_VECTOR = LV_PATCH_SIDE }; // numbers in a simple value

static json_t *describe(const lv_describer *d, lv_dat_type type, const lv_dat_record *record) {
    json_t *tree = lv_describe_world_record(d, type, record);
    tree = tree ? tree : lv_describe_model_record(d, type, record);
    return tree ? tree : lv_describe_motion_record(d, type, record);
}

json_t *lv_record_tree(lv_dat_type type, uint32_t id, const lv_dat_record *record) {
    return describe(&(lv_describer){id}, type, record);
}

typedef struct collector {
    lv_dat_keys *keys;
    lv_hashmap seen;
    bool out_of_memory;
} collector;

static void collect_reference(void *context, lv_dat_key key, lv_dat_relation relation) {
    (void)relation;
    collector *c = context;
    const uint64_t number = (uint64_t)key.is_in_cell_file << 32 | key.id;
    c->out_of_memory |=
        !lv_hashmap_get(&c->seen, number) && !(lv_hashmap_add_key(&c->seen, number) && LV_PUSH(c->keys, key));
}

static bool parse_fields(const lv_dat_files *files, lv_reader *in, lv_record_fields *fields, lv_error *err) {
    lv_dat_record record;
    if (fields->type == LV_DAT_UNREAD)
        return (fields->tree = json_object()) || lv_out_of_memory(err);
    if (fields->type != LV_DAT_IMAGE && in->size > LV_MAX_DESCRIBED_BYTES)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: record 0x%08X: is over the limit of %d MiB for listing its fields",
                       in->path, in->id, LV_MAX_DESCRIBED_BYTES >> 20);
    if (!lv_dat_parse(in, fields->type, &record, err))
        return false;
    collector c = {&fields->references};
    lv_dat_visit_references(files, fields->type, in->id, &record, collect_reference, &c);
    lv_hashmap_free(&c.seen, NULL);
    fields->tree = describe(&(lv_describer){in->id, &fields->links}, fields->type, &record);
    return (fields->tree && !c.out_of_memory) || lv_out_of_memory(err);
}

lv_dat_type lv_record_type(const lv_dat_files *files, lv_dat_key key) {
    return key.is_in_cell_file ? lv_dat_cell_file_type_of(key.id)
           : files->portal     ? lv_dat_type_in(files->portal, key.id)
                               : lv_dat_type_of(key.id);
}

bool lv_record_fields_read(const lv_dat_files *files, lv_dat_key key, lv_record_fields *fields, lv_error *err) {
    *fields = (lv_record_fields){lv_record_type(files, key), lv_dat_files_with(files, key)};
    if (!fields->dat)
        return LV_FAIL(err, LV_ERROR_MISSING, "the dat files have no record 0x%08X", key.id);
    lv_arena arena = {0};
    lv_reader in;
    const bool ok = lv_dat_read(fields->dat, key.id, &arena, &in, err) && parse_fields(files, &in, fields, err);
    fields->size = in.size;
    lv_arena_free(&arena);
    return ok;
}

static json_t *printable_string(const char *text) {
    char *copy = lv_text_copy(text);
    if (copy)
        lv_text_make_printable(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

bool lv_weenie_fields(const lv_server_content *content, const lv_weenie *weenie, lv_record_fields *fields) {
    *fields = (lv_record_fields){LV_DAT_UNREAD};
    const lv_describer *d = &(lv_describer){.links = &fields->links};
    fields->tree = json_pack(
        "{sI sI so so so so so sb so so sI}", "wcid", (json_int_t)weenie->wcid, "type", (json_int_t)weenie->type,
        "setup", lv_describe_id(d, weenie->setup), "motion_table", lv_describe_id(d, weenie->motion_table), "palette",
        lv_describe_id(d, weenie->base_palette), "clothing", lv_describe_id(d, weenie->clothing), "scale",
        lv_describe_number(weenie->scale), "is_hidden", weenie->is_hidden, "destination",
        weenie->destination.cell ? json_string(lv_spawn_loc_line(&weenie->destination).text) : json_null(), "file",
        printable_string(content->files.items[weenie->source.file]), "line", (json_int_t)weenie->source.line);
    return fields->tree != NULL;
}

void lv_record_fields_free(lv_record_fields *fields) {
    json_decref(fields->tree);
    free(fields->references.items);
    lv_hashmap_free(&fields->links, NULL);
    *fields = (lv_record_fields){0};
}

// ---- As text

bool lv_field_is_simple(const json_t *value) {
    bool is_vector = json_array_size(value) <= MAX_VECTOR;
    for (size_t i = 0; is_vector && i < json_array_size(value); i++)
        is_vector = json_is_number(json_array_get(value, i));
    return is_vector && !json_is_object(value);
}

static void append(lv_field_text *out, const char *separator, const char *text) {
    const size_t length = strlen(out->text);
    if ((size_t)snprintf(out->text + length, sizeof out->text - length, "%s%s", length ? separator : "", text) >=
        sizeof out->text - length) {
        memcpy(out->text + sizeof out->text - sizeof "...", "...", sizeof "...");
        lv_text_make_printable(out->text); // a character may have been cut
    }
}

lv_field_text lv_field_format(json_t *value) {
    lv_field_text out = {""};
    const char *key;
    json_t *member;
    if (json_is_object(value)) {
        json_object_foreach(value, key, member) {
            append(&out, ", ", key);
            append(&out, " ", lv_field_format(member).text);
        }
    } else if (!lv_field_is_simple(value)) {
        snprintf(out.text, sizeof out.text, "%zu item%s", json_array_size(value), lv_plural(json_array_size(value)));
    } else if (json_array_size(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            append(&out, " ", lv_field_format(json_array_get(value, i)).text);
    } else if (json_is_number(value)) {
        snprintf(out.text, sizeof out.text, "%.10g", json_number_value(value));
    } else {
        append(&out, "",
               json_is_string(value)  ? json_string_value(value)
               : json_is_true(value)  ? "yes"
               : json_is_false(value) ? "no"
                                      : "none");
    }
    return out;
}

lv_field_text lv_record_title(const lv_dat_files *files, lv_dat_key key) {
    const lv_dat_type type = lv_record_type(files, key);
    lv_field_text title;
    snprintf(title.text, sizeof title.text, "%s 0x%08X", type == LV_DAT_UNREAD ? "Record" : lv_dat_type_name(type),
             key.id);
    return title;
}
