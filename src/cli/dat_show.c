// `landview dat show`: prints one record's fields.
#include <string.h>

#include "cli/command.h"
#include "tools/records/fields.h"

// An object of simple values takes one line, if it fits.
static bool fits_one_line(json_t *value) {
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) if (!lv_field_is_simple(member)) return false;
    return lv_field_is_simple(value) || (json_is_object(value) && !strstr(lv_field_format(value).text, "..."));
}

static void print_members(FILE *out, json_t *container, int indent);

static void print_field(FILE *out, const char *label, json_t *value, int indent) {
    const bool is_one_line = fits_one_line(value), has_text = is_one_line || json_is_array(value);
    fprintf(out, "%*s%s:%s%s\n", indent, "", label, has_text ? " " : "", has_text ? lv_field_format(value).text : "");
    if (!is_one_line)
        print_members(out, value, indent + 2);
}

static void print_members(FILE *out, json_t *container, int indent) {
    const char *key;
    json_t *member;
    json_object_foreach(container, key, member) print_field(out, key, member, indent);
    for (size_t i = 0; i < json_array_size(container); i++) {
        char label[24];
        snprintf(label, sizeof label, "%zu", i);
        print_field(out, label, json_array_get(container, i), indent);
    }
}

static void print_text(FILE *out, const lv_dat_files *files, lv_dat_key key, const lv_record_fields *fields) {
    fprintf(out, "%s, %zu bytes%s\n", lv_record_title(files, key).text, fields->size,
            fields->type == LV_DAT_UNREAD ? ", of a type that landview does not read" : "");
    print_members(out, fields->tree, 2);
    if (fields->references.count)
        fputs("\nIt refers to:\n", out);
    for (size_t i = 0; i < fields->references.count; i++) {
        const lv_dat_key other = fields->references.items[i];
        fprintf(out, "  %s%s\n", lv_record_title(files, other).text,
                lv_dat_files_with(files, other) ? "" : " (missing)");
    }
}

static json_t *as_json(lv_dat_key key, const lv_record_fields *fields) {
    json_t *references = json_array();
    for (size_t i = 0; references && i < fields->references.count; i++) {
        if (json_array_append_new(references, json_sprintf("0x%08X", fields->references.items[i].id)) != 0) {
            json_decref(references);
            references = NULL;
        }
    }
    return json_pack("{so ss ss sI so sO}", "id", json_sprintf("0x%08X", key.id), "type",
                     lv_dat_type_name(fields->type), "file", lv_dat_role_name(lv_dat_get_info(fields->dat)->role),
                     "size", (json_int_t)fields->size, "references", references, "fields", fields->tree);
}

static bool run(lv_cli_context *cli, lv_error *err) {
    const lv_dat_files_options options = {
        .needed = LV_DAT_OTHER, .no_highres = cli->args.values[LV_OPT_NO_HIGHRES] != NULL, .log = cli->log};
    lv_dat_files files;
    if (!lv_dat_files_open(&files, cli->args.operands[0], &options, err))
        return false;
    lv_dat_key key;
    lv_record_fields fields = {0};
    bool ok = lv_cli_read_record(cli, &files, cli->args.operands[1], &key, err) &&
              lv_record_fields_read(&files, key, &fields, err);
    if (ok && cli->args.values[LV_OPT_JSON])
        ok = lv_cli_print_json(cli->out, as_json(key, &fields), err);
    else if (ok)
        print_text(cli->out, &files, key, &fields);
    lv_record_fields_free(&fields);
    lv_dat_files_close(&files);
    return ok;
}

const lv_command lv_command_dat_show = {
    .name = "dat show",
    .operands = "WORLD ID",
    .summary = "print the fields of one dat record",
    .details =
        "Prints the fields that landview reads from a record, and the records that it refers to. ID is hexadecimal. "
        "The JSON has id, type, file, size, references and fields.",
    .examples = {{"Show a Setup", "dats/ 0x02000108"}, {"Show a room, for a script", "dats/ 0xA9B40100 --json"}},
    .min_operands = 2,
    .max_operands = 2,
    .options = {LV_OPTION(JSON), LV_OPTION(CELL_FILE), LV_OPTION(NO_HIGHRES)},
    .overrides = {{LV_OPT_NO_HIGHRES, NULL, "ignore client_highres.dat"}},
    .run = run,
};
