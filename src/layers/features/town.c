#include "layers/features/town.h"

#include <stdlib.h>

#include "math/bvh.h"
#include "os/thread.h"

enum { CHUNK = 1024 }; // candidates for each job

#define MIN_PARTS_COVER 0.7 // of an outline's area, for its parts to replace it

// Metres.
#define MIN_VIEW_RADIUS 35.0
#define MAX_VIEW_RADIUS 100.0

// A candidate's place in the order of the clusters. A part has that of its building.
typedef struct ranked {
    uint64_t order;
    uint32_t index;
} ranked;

typedef struct town_builder {
    lv_town *town;
    const lv_candidates *candidates;
    const lv_site *site;
    lv_building *placed; // for each candidate
    uint8_t *faults;
    LV_ARRAY(ranked) ranks;
} town_builder;

static void stand_chunk(void *context, int chunk) {
    const town_builder *t = context;
    for (size_t i = (size_t)chunk * CHUNK; i < t->candidates->count && i < (size_t)(chunk + 1) * CHUNK; i++)
        t->faults[i] = (uint8_t)lv_building_stand(&t->placed[i], t->candidates->items[i].file, t->site);
}

static bool stand_all(town_builder *t) {
    for (size_t i = 0; i < t->candidates->count; i++) {
        const lv_candidate *c = &t->candidates->items[i];
        t->placed[i].body.feature = c->feature;
        if (c->feature->type == LV_FEATURE_SOLID &&
            !lv_solid_footprint(c->file, c->feature, &t->town->arena, &t->placed[i].footprint))
            return false;
    }
    lv_parallel_for((int)((t->candidates->count + CHUNK - 1) / CHUNK), stand_chunk, t);
    return true;
}

static int by_rank(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->order != b->order ? LV_ORDER(a->order, b->order) : LV_ORDER(a->index, b->index);
}

// ---- Parts

static bool is_sound(const town_builder *t, size_t index, bool is_part) {
    return !t->faults[index] && t->candidates->items[index].is_part == is_part;
}

static lv_aabb box_of_building(const void *context, size_t index) {
    const town_builder *t = context;
    return is_sound(t, index, false) ? lv_aabb_from_rect(lv_outline_bounds(&t->placed[index].footprint), 0, 1)
                                     : LV_EMPTY_AABB;
}

// A part belongs to the smallest building of its own file that is around it.
typedef struct owner_search {
    const town_builder *t;
    const lv_building *part;
    size_t owner;
    double area;
} owner_search;

static void consider_owner(void *context, size_t index) {
    owner_search *s = context;
    const lv_building *building = &s->t->placed[index];
    if (building->file != s->part->file || !lv_outline_contains(&building->footprint, lv_vec3_xy(s->part->origin)) ||
        lv_outline_area(&building->footprint) >= s->area)
        return;
    s->owner = index;
    s->area = lv_outline_area(&building->footprint);
}

static bool find_owners(town_builder *t) {
    lv_bvh tree = {0};
    bool ok = true, has_tree = false;
    for (size_t i = 0; ok && i < t->candidates->count; i++) {
        if (!is_sound(t, i, true))
            continue;
        const lv_vec2 at = lv_vec3_xy(t->placed[i].origin);
        owner_search search = {t, &t->placed[i], .area = INFINITY};
        ok = has_tree = has_tree || lv_bvh_build(&tree, t->candidates->count, box_of_building, t);
        lv_bvh_query_box(&tree, lv_aabb_from_rect((lv_rect){at, at}, 0, 1), consider_owner, &search);
        if (isfinite(search.area))
            ok = ok && LV_PUSH(&t->ranks, (ranked){search.owner, (uint32_t)i});
        else
            t->faults[i] = LV_FEATURE_LONE_PART;
    }
    lv_bvh_free(&tree);
    return ok;
}

static bool attach_parts(town_builder *t) {
    lv_volume *parts = find_owners(t) ? lv_arena_alloc(&t->town->arena, t->ranks.count, sizeof *parts) : NULL;
    lv_sort(t->ranks.items, t->ranks.count, sizeof(ranked), by_rank);
    double covered = 0;
    for (size_t i = 0; parts && i < t->ranks.count; i++) {
        lv_building *whole = &t->placed[t->ranks.items[i].order];
        const lv_building *part = &t->placed[t->ranks.items[i].index];
        parts[i] = lv_building_adopt(whole, part);
        covered = (whole->part_count ? covered : 0) + parts[i].is_grounded * lv_outline_area(&part->footprint);
        whole->parts = whole->part_count++ ? whole->parts : &parts[i];
        whole->hides_body = covered >= MIN_PARTS_COVER * lv_outline_area(&whole->footprint);
    }
    return parts != NULL;
}

// ---- Clusters

static lv_cluster_member member_of(const lv_building *building, size_t index) {
    const lv_instance instance = {.kind = LV_KIND_BUILDING,
                                  .model = lv_asset_id(LV_ASSET_MAPPED, index),
                                  .transform = lv_building_transform(building),
                                  .scale = 1,
                                  .name = lv_tag_or(building->body.feature->tags, "name", NULL),
                                  .id = index + 1};
    return (lv_cluster_member){instance, lv_aabb_transform(lv_building_bounds(building), instance.transform, 1),
                               building->footprint};
}

static bool group(town_builder *t) {
    lv_town *town = t->town;
    t->ranks.count = 0;
    for (size_t i = 0; i < t->candidates->count; i++) {
        lv_fault_tally_add(t->candidates->items[i].tally, t->faults[i], t->candidates->items[i].feature);
        if (is_sound(t, i, false) &&
            !LV_PUSH(&t->ranks, (ranked){lv_clusters_order(lv_vec3_xy(t->placed[i].origin)), (uint32_t)i}))
            return false;
    }
    lv_sort(t->ranks.items, t->ranks.count, sizeof(ranked), by_rank);
    town->members = malloc((t->ranks.count + 1) * sizeof *town->members);
    if (!town->members || !LV_RESERVE(&town->buildings, t->ranks.count))
        return false;
    for (size_t i = 0; i < t->ranks.count; i++) {
        town->buildings.items[town->buildings.count++] = t->placed[t->ranks.items[i].index];
        town->members[i] = member_of(&town->buildings.items[i], i);
    }
    return lv_clusters_build(&town->clusters, &t->site->terrain->heightfield.grid, town->members, town->buildings.count,
                             lv_asset_id(LV_ASSET_MAPPED, LV_FIRST_PROXY_KEY));
}

bool lv_town_build(lv_town *town, const lv_candidates *candidates, const lv_site *site) {
    town_builder t = {town, candidates, site, calloc(candidates->count + 1, sizeof *t.placed),
                      calloc(candidates->count + 1, 1)};
    const bool ok = t.placed && t.faults && stand_all(&t) && attach_parts(&t) && group(&t);
    free(t.placed);
    free(t.faults);
    free(t.ranks.items);
    return ok;
}

void lv_town_free(lv_town *town) {
    lv_clusters_free(&town->clusters);
    free(town->buildings.items);
    free(town->members);
    lv_arena_free(&town->arena);
}

// ---- The first view

typedef struct neighbourhood {
    lv_vec3 sum; // of the middles of its buildings
    lv_rect extent;
    double count;
} neighbourhood;

static bool add_neighbour(void *context, const lv_cluster_member *member) {
    neighbourhood *n = context;
    n->sum = lv_vec3_add(n->sum, lv_aabb_centre(member->bounds));
    n->extent = lv_rect_union(n->extent, lv_aabb_rect(member->bounds));
    n->count++;
    return true;
}

static neighbourhood neighbourhood_of(const lv_town *town, lv_vec2 centre) {
    neighbourhood n = {.extent = LV_EMPTY_RECT};
    lv_clusters_visit(&town->clusters, lv_rect_grow((lv_rect){centre, centre}, MAX_VIEW_RADIUS), add_neighbour, &n);
    return n;
}

lv_sphere lv_town_centre(const lv_town *town) {
    const lv_cluster *nodes = town->clusters.nodes.items;
    uint32_t fullest = 0;
    for (size_t i = 0; i < town->clusters.nodes.count && nodes[i].level == 0; i++)
        fullest = nodes[i].count > fullest ? nodes[i].count : fullest;
    neighbourhood best = {0};
    for (size_t i = 0; i < town->clusters.nodes.count && nodes[i].level == 0; i++) {
        const neighbourhood n = 2 * nodes[i].count >= fullest
                                    ? neighbourhood_of(town, lv_vec3_xy(nodes[i].proxy.transform.origin))
                                    : (neighbourhood){0};
        best = n.count > best.count ? n : best;
    }
    const double radius = lv_vec2_distance(best.extent.min, best.extent.max) / 2;
    return best.count == 0 ? (lv_sphere){0}
                           : (lv_sphere){lv_vec3_scale(best.sum, 1 / best.count),
                                         lv_clamp(radius, MIN_VIEW_RADIUS, MAX_VIEW_RADIUS)};
}
