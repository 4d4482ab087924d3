#include <stdlib.h>

#include "formats/features/readers.h"

// For each node of a way that the extract has, in order, whether one is missing just before it.
typedef struct incomplete_way {
    size_t count;
    bool follows_gap[];
} incomplete_way;

static int by_id(const void *a, const void *b) {
    return LV_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

bool lv_osm_references_add_node(lv_osm_references *references, int64_t id) {
    references->needs_sorting |= references->nodes.count && id < references->nodes.items[references->nodes.count - 1];
    return LV_PUSH(&references->nodes, id);
}

static bool has_node(const lv_osm_references *references, int64_t id) {
    return references->nodes.count && bsearch(&id, references->nodes.items, references->nodes.count, sizeof id, by_id);
}

bool lv_osm_references_add_way(lv_osm_references *references, int64_t id, const int64_t *nodes, size_t count) {
    if (references->needs_sorting)
        lv_sort(references->nodes.items, references->nodes.count, sizeof id, by_id);
    references->needs_sorting = false;
    size_t leading = 0;
    while (leading < count && has_node(references, nodes[leading]))
        leading++;
    if (leading == count)
        return true;
    incomplete_way *way = lv_arena_alloc(&references->arena, 1, sizeof *way + count * sizeof(bool));
    if (!way)
        return false;
    way->count = 0;
    bool had_last = true;
    for (size_t i = 0; i < count; i++) {
        const bool has_this = has_node(references, nodes[i]);
        if (has_this)
            way->follows_gap[way->count++] = !had_last;
        had_last = has_this;
    }
    return lv_hashmap_put(&references->incomplete_ways, (uint64_t)id, way);
}

bool lv_osm_references_add_multipolygon(lv_osm_references *references, int64_t id, const int64_t *ways, size_t count) {
    bool is_incomplete = false;
    for (size_t i = 0; i < count; i++)
        is_incomplete |= lv_hashmap_get(&references->incomplete_ways, (uint64_t)ways[i]) != NULL;
    return LV_PUSH(&references->multipolygons, id) &&
           (!is_incomplete || lv_hashmap_add_key(&references->incomplete_multipolygons, (uint64_t)id));
}

// Gives the line new rings, one for each run of nodes.
static bool split_at_gaps(lv_feature_file *file, lv_feature *line, const incomplete_way *way) {
    const lv_ring whole = file->rings.items[line->first_ring];
    line->first_ring = (uint32_t)file->rings.count;
    for (uint32_t i = 0; i < whole.count; i++) {
        const bool starts_run = i == 0 || (i < way->count && way->follows_gap[i]);
        if (starts_run && !LV_PUSH(&file->rings, (lv_ring){whole.first + i}))
            return false;
        file->rings.items[file->rings.count - 1].count++;
    }
    line->ring_count = (uint32_t)file->rings.count - line->first_ring;
    return true;
}

bool lv_osm_references_apply(const lv_osm_references *references, lv_feature_reader *r) {
    lv_feature_file *file = r->file;
    lv_hashmap assembled = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < file->features.count; i++) {
        lv_feature *feature = &file->features.items[i];
        const uint64_t id = (uint64_t)feature->number;
        if (feature->origin == LV_OSM_RELATION) {
            feature->is_incomplete = lv_hashmap_get(&references->incomplete_multipolygons, id) != NULL;
            ok = lv_hashmap_add_key(&assembled, id);
        } else if (feature->origin == LV_OSM_WAY) {
            const incomplete_way *way = lv_hashmap_get(&references->incomplete_ways, id);
            feature->is_incomplete = way != NULL;
            ok = !way || feature->type != LV_FEATURE_LINES || split_at_gaps(file, feature, way);
        }
    }
    for (size_t i = 0; ok && !r->source->layer && i < references->multipolygons.count; i++) {
        const int64_t id = references->multipolygons.items[i];
        ok = lv_hashmap_get(&assembled, (uint64_t)id) ||
             LV_PUSH(&file->features,
                     (lv_feature){LV_FEATURE_UNREADABLE, LV_OSM_RELATION, id, "", .is_incomplete = true});
    }
    lv_hashmap_free(&assembled, NULL);
    return ok || lv_out_of_memory(r->err);
}

void lv_osm_references_free(lv_osm_references *references) {
    free(references->nodes.items);
    free(references->multipolygons.items);
    lv_hashmap_free(&references->incomplete_ways, NULL);
    lv_hashmap_free(&references->incomplete_multipolygons, NULL);
    lv_arena_free(&references->arena);
}
