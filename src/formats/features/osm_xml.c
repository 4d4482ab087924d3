// Tidying OpenStreetMap XML for GDAL, which would silently misread two common things. The Overpass API writes ways
// before their nodes, and some objects twice. And JOSM keeps deleted objects, with a mark. This only moves and drops
// whole elements: GDAL still does all the parsing.
#include <stdlib.h>
#include <string.h>

#include "formats/features/readers.h"

typedef enum element_type { NODE, WAY, RELATION, TYPES } element_type;

// An element's text runs up to the next one.
typedef struct element {
    const char *start, *end;
    int64_t id;
} element;

typedef struct tidier {
    LV_ARRAY(element) elements[TYPES];
    lv_hashmap ids[TYPES];
    bool has_changed;
    LV_ARRAY(int64_t) children; // the ids that one element refers to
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
        if (!is_dropped &&
            !(lv_hashmap_add_key(&t->ids[type], id) && LV_PUSH(&t->elements[type], (element){at, next, (int64_t)id})))
            return false;
    }
    return true;
}

// Lists a way's nodes, or a relation's ways.
static bool list_children(tidier *t, const element *e, const char *name) {
    t->children.count = 0;
    for (const char *child = find_tag(e->start, e->end, name); child < e->end;
         child = find_tag(child + 1, e->end, name))
        if ((!*attribute(child, "type") || has_value(child, "type", "way")) &&
            !LV_PUSH(&t->children, strtoll(attribute(child, "ref"), NULL, 10)))
            return false;
    return true;
}

static bool is_multipolygon(const element *e) {
    for (const char *tag = find_tag(e->start, e->end, "tag"); tag < e->end; tag = find_tag(tag + 1, e->end, "tag"))
        if (has_value(tag, "k", "type"))
            return has_value(tag, "v", "multipolygon");
    return false;
}

static bool add_references(tidier *t, const element *e, element_type type, lv_osm_references *references) {
    if (type == NODE)
        return lv_osm_references_add_node(references, e->id);
    if (type == WAY)
        return list_children(t, e, "nd") &&
               lv_osm_references_add_way(references, e->id, t->children.items, t->children.count);
    return !is_multipolygon(e) ||
           (list_children(t, e, "member") &&
            lv_osm_references_add_multipolygon(references, e->id, t->children.items, t->children.count));
}

// GDAL ignores the positions of nodes that are written inside their way.
static bool has_only_inline_nodes(const element *way, const lv_osm_references *references) {
    return lv_hashmap_get(&references->incomplete_ways, (uint64_t)way->id) &&
           *attribute(find_tag(way->start, way->end, "nd"), "lat");
}

bool lv_osm_xml_tidy(lv_bytes *text, lv_osm_references *references, lv_error *err) {
    const char *start = text->items, *end = find_tag(start, start + text->count, "/osm");
    const char *first = next_element(start, end, &(element_type){NODE});
    tidier t = {0};
    lv_bytes out = {0};
    bool ok = collect(&t, first, end);
    for (element_type type = NODE; type < TYPES; type++)
        for (size_t i = 0; ok && i < t.elements[type].count; i++)
            ok = add_references(&t, &t.elements[type].items[i], type, references);
    ok = ok || lv_out_of_memory(err);
    for (size_t i = 0; ok && i < t.elements[WAY].count; i++)
        ok = !has_only_inline_nodes(&t.elements[WAY].items[i], references) ||
             LV_FAIL(err, LV_ERROR_UNSUPPORTED,
                     "its ways have no nodes, as with Overpass's \"out geom\"; end the query with "
                     "\"(._;>;); out;\", or export GeoJSON");
    if (ok && t.has_changed && *end) { // a file that is cut short is left for GDAL to report
        ok = lv_bytes_append(&out, start, (size_t)(first - start));
        for (element_type type = NODE; type < TYPES; type++) {
            for (size_t i = 0; ok && i < t.elements[type].count; i++) {
                const element e = t.elements[type].items[i];
                ok = lv_bytes_append(&out, e.start, (size_t)(e.end - e.start));
            }
        }
        ok = (ok && lv_bytes_append(&out, end, strlen(end))) || lv_out_of_memory(err);
        free(ok ? text->items : out.items);
        *text = ok ? out : *text;
    }
    for (element_type type = NODE; type < TYPES; type++) {
        free(t.elements[type].items);
        lv_hashmap_free(&t.ids[type], NULL);
    }
    free(t.children.items);
    return ok;
}
