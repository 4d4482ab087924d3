#include "world/markings.h"

#include <stdlib.h>

enum { MAX_PIECE_POINTS = 16 };

#define MAX_PIECE_LENGTH 150.0 // metres, unless a piece is one segment

static bool add_line(lv_markings *markings, lv_marking piece, lv_ring whole, lv_rect land) {
    const lv_vec2 *points = piece.shape.points;
    const uint32_t end = whole.first + whole.count, overlap = piece.type != LV_MARK_TREES;
    piece.start = 0;
    for (lv_ring ring = {whole.first}; ring.first + overlap < end; ring.first += ring.count - overlap) {
        double length = 0;
        for (ring.count = 1;
             ring.first + ring.count < end && ring.count < MAX_PIECE_POINTS && length < MAX_PIECE_LENGTH; ring.count++)
            length += lv_vec2_distance(points[ring.first + ring.count - 1], points[ring.first + ring.count]);
        piece.shape = (lv_outline){points, lv_arena_copy(&markings->arena, &ring, 1, sizeof ring), 1};
        if (!piece.shape.rings)
            return false;
        piece.bounds = lv_rect_grow(lv_outline_bounds(&piece.shape), piece.width / 2);
        if (lv_rects_overlap(piece.bounds, land) && !LV_PUSH(&markings->all, piece))
            return false;
        piece.start += length;
    }
    return true;
}

bool lv_markings_add(lv_markings *markings, lv_marking marking, lv_rect land) {
    if (lv_marking_is_area(marking.type)) {
        marking.bounds = lv_outline_bounds(&marking.shape);
        return !lv_rects_overlap(marking.bounds, land) || LV_PUSH(&markings->all, marking);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < marking.shape.ring_count; i++)
        ok = add_line(markings, marking, marking.shape.rings[i], land);
    return ok;
}

static double size_of(lv_rect rect) {
    return (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
}

// Ties are broken by position in the file, so that every system paints the same picture.
static int painting_order(const void *first, const void *second) {
    const lv_marking *a = first, *b = second;
    const int rank_a = a->type < LV_MARK_LAKE ? 0 : (int)a->type, rank_b = b->type < LV_MARK_LAKE ? 0 : (int)b->type;
    return rank_a != rank_b                           ? LV_ORDER(rank_a, rank_b)
           : size_of(a->bounds) != size_of(b->bounds) ? LV_ORDER(size_of(b->bounds), size_of(a->bounds))
                                                      : LV_ORDER(a->shape.rings->first, b->shape.rings->first);
}

static lv_aabb box_of(const void *markings, size_t index) {
    return lv_aabb_from_rect(((const lv_markings *)markings)->all.items[index].bounds, 0, 1);
}

bool lv_markings_finish(lv_markings *markings) {
    lv_sort(markings->all.items, markings->all.count, sizeof(lv_marking), painting_order);
    return lv_bvh_build(&markings->tree, markings->all.count, box_of, markings);
}

void lv_markings_free(lv_markings *markings) {
    free(markings->all.items);
    lv_bvh_free(&markings->tree);
    lv_arena_free(&markings->arena);
    *markings = (lv_markings){0};
}

lv_rect lv_markings_bounds(const lv_markings *markings) {
    return markings ? lv_aabb_rect(lv_bvh_bounds(&markings->tree)) : LV_EMPTY_RECT;
}

// A search ends when its box is emptied.
typedef struct search {
    const lv_markings *markings;
    lv_aabb box;
    lv_found_markings *found;
    unsigned types;
    lv_vec2 point;
    double margin;
} search;

// Returns true if the visitor ended the search.
static bool run(search *s, lv_rect rect, lv_bvh_visitor *visit) {
    s->box = lv_aabb_from_rect(rect, 0, 1);
    if (s->markings)
        lv_bvh_search(&s->markings->tree, &s->box, visit, s);
    return !lv_rect_is_empty(rect) && lv_aabb_is_empty(s->box);
}

// NULL unless the marking is one that the search is for.
static const lv_marking *match(const search *s, size_t index) {
    const lv_marking *marking = &s->markings->all.items[index];
    return s->types & LV_MARKING_BIT(marking->type) && lv_rects_overlap(marking->bounds, lv_aabb_rect(s->box)) ? marking
                                                                                                               : NULL;
}

static void collect(void *context, size_t index) {
    search *s = context;
    if (match(s, index) && !LV_PUSH(s->found, match(s, index)))
        s->box = LV_EMPTY_AABB;
}

static int by_address(const void *a, const void *b) {
    return LV_ORDER(*(const lv_marking *const *)a, *(const lv_marking *const *)b);
}

bool lv_markings_find(const lv_markings *markings, lv_rect rect, lv_found_markings *found) {
    found->count = 0;
    const bool has_failed = run(&(search){markings, .found = found, .types = ~0U}, rect, collect);
    lv_sort(found->items, found->count, LV_ITEM_SIZE(found), by_address);
    return !has_failed;
}

static void stop_at_any(void *context, size_t index) {
    search *s = context;
    if (match(s, index))
        s->box = LV_EMPTY_AABB;
}

bool lv_markings_overlap(const lv_markings *markings, lv_rect rect, unsigned types) {
    return run(&(search){markings, .types = types}, rect, stop_at_any);
}

static bool covers(const lv_marking *marking, lv_vec2 point, double margin) {
    if (lv_marking_is_area(marking->type))
        return lv_outline_contains(&marking->shape, point);
    const lv_vec2 *points = marking->shape.points + marking->shape.rings->first;
    for (size_t i = 1; i < marking->shape.rings->count; i++)
        if (lv_vec2_length(lv_vec2_to_segment(point, points[i - 1], points[i])) < marking->width / 2 + margin)
            return true;
    return false;
}

static void stop_at_cover(void *context, size_t index) {
    search *s = context;
    if (match(s, index) && covers(match(s, index), s->point, s->margin))
        s->box = LV_EMPTY_AABB;
}

bool lv_markings_forbid_plants(const lv_markings *markings, lv_vec2 point, double margin) {
    const unsigned barren = LV_MARKING_BIT(LV_MARK_TRACE) - LV_MARKING_BIT(LV_MARK_PITCH);
    return run(&(search){markings, .types = barren, .point = point, .margin = margin},
               lv_rect_grow((lv_rect){point, point}, margin), stop_at_cover);
}
