// Tidying OpenStreetMap XML for GDAL, which would silently misread three common things. The Overpass API writes ways
// before their nodes, and some objects twice. JOSM keeps deleted objects, with a mark. And a cut-out may lack some of a
// building's nodes. This only moves and drops whole elements: GDAL still does all the parsing.
#include <stdlib.h>
#include <string.h>

#include "formats/features/readers.h"

typedef enum element_type { NODE, WAY, RELATION, TYPES } element_type;

// An element's text runs up to the next one.
typedef struct element {
    const char *start, *end;
    const char *cut; // the start of a child to leave out, or NULL
} element;

typedef struct tidier {
    LV_ARRAY(element) elements[TYPES];
    lv_hashmap ids[TYPES];
    bool has_changed;
} tidier;

// XML allows no bare "<" in a value, so each one starts a tag. Returns `end` if there is none.
static const char *find_tag(const char *from, const char *end, const char *name) {
    const size_t length = strlen(name);
    for (; (from = memchr(from, '<', (size_t)(end - from))) != NULL; from++)
        if (strncmp(from + 1, name, length) == 0 && strchr(" \t\r\n/>", from[1 + length]))
            return from;
    return end;
}

// Returns the start of an attribute's value, or "". Values before it may hold anything but their own quote.
static const char *attribute(const char *tag, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = tag + strcspn(tag, " \t\r\n>"); *at && *at != '>' && *at != '<';) {
        const char *key = at + strspn(at, " \t\r\n"), *quote = key + strcspn(key, "\"'<>");
        if (*quote != '"' && *quote != '\'')
            break;
        if (strncmp(key, name, length) == 0 && strchr("= \t", key[length]))
            return quote + 1;
        at = strchr(quote + 1, *quote);
        if (!at)
            break;
        at++;
    }
    return "";
}

static bool has_value(const char *tag, const char *name, const char *value) {
    const char *found = attribute(tag, name);
    return strncmp(found, value, strlen(value)) == 0 && strchr("\"'", found[strlen(value)]);
}

static const char *next_element(const char *from, const char *end, element_type *type) {
    static const char *const names[TYPES] = {"node", "way", "relation"};
    for (; (from = memchr(from, '<', (size_t)(end - from))) != NULL; from++) {
        const char *comment_end = strncmp(from, "<!--", 4) == 0 ? strstr(from, "-->") : NULL;
        for (*type = NODE; *type < TYPES; ++*type)
            if (find_tag(from, from + 1, names[*type]) == from)
                return from;
        if (from[1] == '!' && (!comment_end || comment_end >= end))
            return end;
        from = comment_end ? comment_end : from;
    }
    return end;
}

static bool collect(tidier *t, const char *first, const char *end) {
    element_type type = NODE, next_type = NODE;
    for (const char *at = next_element(first, end, &type), *next; at < end; at = next, type = next_type) {
        next = next_element(at + 1, end, &next_type);
        const uint64_t id = (uint64_t)strtoll(attribute(at, "id"), NULL, 10);
        const bool is_dropped =
            lv_hashmap_get(&t->ids[type], id) || has_value(at, "action", "delete") || has_value(at, "visible", "false");
        t->has_changed |= is_dropped || (next < end && next_type < type);
        if (!is_dropped && !(lv_hashmap_add_key(&t->ids[type], id) && LV_PUSH(&t->elements[type], (element){at, next})))
            return false;
    }
    return true;
}

// GDAL would close a building over its missing nodes, in a wrong shape. Without its last node it is an open ring, and
// is counted as one. Returns false if the way has its nodes' positions inside it, which GDAL ignores.
static bool check_way(tidier *t, element *way) {
    const char *last = NULL;
    bool is_whole = true, is_building = false;
    for (const char *nd = find_tag(way->start, way->end, "nd"); nd < way->end;
         last = nd, nd = find_tag(nd + 1, way->end, "nd"))
        is_whole &= lv_hashmap_get(&t->ids[NODE], (uint64_t)strtoll(attribute(nd, "ref"), NULL, 10)) != NULL;
    for (const char *tag = find_tag(way->start, way->end, "tag"); !is_whole && tag < way->end;
         tag = find_tag(tag + 1, way->end, "tag"))
        is_building |= has_value(tag, "k", "building");
    way->cut = is_building ? last : NULL;
    t->has_changed |= is_building;
    return is_whole || !*attribute(last, "lat");
}

static bool append_element(lv_bytes *out, const element *e) {
    const char *resume = e->cut ? e->cut + 1 + strcspn(e->cut + 1, "<") : e->end;
    resume += e->cut && strncmp(resume, "</nd>", 5) == 0 ? 5 : 0;
    return lv_bytes_append(out, e->start, (size_t)((e->cut ? e->cut : e->end) - e->start)) &&
           lv_bytes_append(out, resume, resume < e->end ? (size_t)(e->end - resume) : 0);
}

bool lv_osm_xml_tidy(lv_bytes *text, lv_error *err) {
    const char *start = text->items, *end = find_tag(start, start + text->count, "/osm");
    const char *first = next_element(start, end, &(element_type){NODE});
    tidier t = {0};
    lv_bytes out = {0};
    bool ok = collect(&t, first, end) || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < t.elements[WAY].count; i++)
        ok = check_way(&t, &t.elements[WAY].items[i]) ||
             LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                     "its ways have no nodes, as with Overpass's \"out geom\"; end the query with "
                     "\"(._;>;); out;\", or export GeoJSON");
    if (ok && t.has_changed && *end) { // a file that is cut short is left for GDAL to report
        ok = lv_bytes_append(&out, start, (size_t)(first - start));
        for (element_type type = NODE; type < TYPES; type++)
            for (size_t i = 0; ok && i < t.elements[type].count; i++)
                ok = append_element(&out, &t.elements[type].items[i]);
        ok = (ok && lv_bytes_append(&out, end, strlen(end))) || lv_out_of_memory(err);
        free(ok ? text->items : out.items);
        *text = ok ? out : *text;
    }
    for (element_type type = NODE; type < TYPES; type++) {
        free(t.elements[type].items);
        lv_hashmap_free(&t.ids[type], NULL);
    }
    return ok;
}
