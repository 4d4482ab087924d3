#include "tools/records/search.h"

#include <stdio.h>
#include <string.h>

#include "core/text.h"

typedef void record_visitor(void *context, lv_dat_key key, lv_dat_type type);

// An image that is in two files is visited once.
static void visit_between(const lv_dat_files *files, uint32_t first, uint32_t last, record_visitor *visit,
                          void *context) {
    static const lv_dat_role roles[] = {LV_DAT_PORTAL, LV_DAT_HIGHRES, LV_DAT_CELL};
    for (size_t i = 0; i < LV_COUNT(roles); i++) {
        const lv_dat *dat = lv_dat_files_get(files, roles[i]);
        size_t count = 0;
        const lv_dat_entry *entries = dat ? lv_dat_entries_between(dat, first, last, &count) : NULL;
        for (size_t k = 0; k < count; k++) {
            const lv_dat_key key = {entries[k].id, roles[i] == LV_DAT_CELL};
            const lv_dat_type type = lv_dat_type_in(dat, key.id);
            const bool is_copy = roles[i] == LV_DAT_HIGHRES &&
                                 (type != LV_DAT_IMAGE || (files->portal && lv_dat_has(files->portal, key.id)));
            if (entries[k].stored_size && key.id && !is_copy)
                visit(context, key, type);
        }
    }
}

static void count_record(void *counts, lv_dat_key key, lv_dat_type type) {
    (void)key;
    ((size_t *)counts)[type]++;
}

void lv_record_count_types(const lv_dat_files *files, size_t counts[LV_DAT_TYPES]) {
    memset(counts, 0, LV_DAT_TYPES * sizeof *counts);
    visit_between(files, 0, UINT32_MAX, count_record, counts);
}

typedef struct search {
    const lv_dat_files *files;
    const char *text;
    lv_record_matches *matches;
    bool wants[LV_DAT_TYPES];
    bool ok;
} search;

static void add_record(void *context, lv_dat_key key, lv_dat_type type) {
    search *s = context;
    s->ok &= !s->wants[type] || LV_PUSH(s->matches, (lv_record_match){key});
}

static void add_ids(search *s, uint32_t first, uint32_t last) {
    memset(s->wants, true, sizeof s->wants);
    visit_between(s->files, first, last, add_record, s);
}

static bool type_matches(const search *s, lv_dat_type type, bool is_whole) {
    const char *names[] = {lv_dat_type_name(type), type == LV_DAT_IMAGE      ? "image"
                                                   : type == LV_DAT_ENV_CELL ? "room"
                                                   : type == LV_DAT_GFX_OBJ  ? "mesh"
                                                                             : ""};
    for (size_t i = 0; i < LV_COUNT(names); i++)
        if (*names[i] &&
            (is_whole ? lv_text_equal_loosely(names[i], s->text) : lv_text_find_loosely(names[i], s->text) != NULL))
            return true;
    return false;
}

// Returns true if any type matches.
static bool add_types(search *s, bool is_whole) {
    for (lv_dat_type type = 0; type < LV_DAT_TYPES; type++)
        s->wants[type] = type_matches(s, type, is_whole);
    const bool has_any = memchr(s->wants, true, sizeof s->wants) != NULL;
    if (has_any)
        visit_between(s->files, 0, UINT32_MAX, add_record, s);
    return has_any;
}

// Whole names come first, then those that begin with the text.
static void add_weenies(search *s, const lv_server_content *content, bool only_whole) {
    for (int pass = 0; content && pass < (only_whole ? 1 : 3); pass++) {
        for (size_t i = 0; s->ok && i < content->weenies.count; i++) {
            const lv_weenie *weenie = content->weenies.items[i];
            const char *where = lv_text_find_loosely(weenie->name, s->text);
            if (where && pass == (lv_text_equal_loosely(weenie->name, s->text) ? 0 : where == weenie->name ? 1 : 2))
                s->ok = LV_PUSH(s->matches, (lv_record_match){.wcid = weenie->wcid});
        }
    }
}

// An id of five to seven digits may have lost its leading zeros, as in 0x2000108.
static void add_hex(search *s, bool is_prefix) {
    uint32_t id;
    if (!lv_dat_id_parse(s->text, &id))
        return;
    const size_t digits = strlen(s->text) - (lv_ascii_lower(s->text[1]) == 'x' ? 2 : 0), bits = 4 * (8 - digits);
    if (!is_prefix && digits > 4)
        add_ids(s, id, id);
    if (is_prefix && digits >= 2 && bits)
        add_ids(s, id << bits, id << bits | ((1U << bits) - 1));
}

bool lv_record_search(const lv_dat_files *files, const lv_server_content *content, const char *text,
                      lv_record_matches *matches) {
    char trimmed[LV_MESSAGE_SIZE];
    size_t length = (size_t)lv_clamp_int(snprintf(trimmed, sizeof trimmed, "%s", text + strspn(text, " \t")), 0,
                                         sizeof trimmed - 1);
    while (length && strchr(" \t", trimmed[length - 1]))
        trimmed[--length] = '\0';
    search s = {files, trimmed, matches, .ok = true};
    matches->count = 0;
    if (!length)
        return true;
    add_hex(&s, false);
    double number;
    if (*trimmed != '0' && strspn(trimmed, "0123456789") == length && lv_text_number(trimmed, &number) &&
        number <= UINT32_MAX) {
        if (content && lv_server_weenie(content, (uint32_t)number))
            s.ok &= LV_PUSH(matches, (lv_record_match){.wcid = (uint32_t)number});
        add_ids(&s, (uint32_t)number, (uint32_t)number);
    }
    const bool is_type = add_types(&s, true);
    add_weenies(&s, content, is_type);
    if (!is_type)
        add_types(&s, false);
    add_hex(&s, true);
    return s.ok;
}
