#include "math/skeleton.h"

#include "math/random.h"

// Metres.
#define JITTER 1e-5    // moves the corners apart, so that no two events coincide and no two edges are parallel
#define MIN_SWEEP 1e-4 // a thinner face is left out
#define OVERLAP 1e-3   // of neighbouring faces
#define EPSILON 1e-9

#define AREA_TOLERANCE 0.005

enum { MAX_CORNERS = 2 * LV_SKELETON_MAX_POINTS, NONE = -1 }; // each reflex corner may split once

// A corner of the moving outline, and the edge from it to the next.
typedef struct corner {
    lv_vec2 at, velocity;
    double born; // the time at which it is `at`
    lv_vec2 inwards;
    double speed;
    double swept; // the time up to which the edge's faces have been listed
    int previous, next;
    bool is_reflex;
} corner;

typedef struct wavefront {
    corner corners[MAX_CORNERS]; // `next` is NONE in those that have gone
    int count;
    double now, area;
    lv_skeleton_faces *faces;
    bool ok;
} wavefront;

// An edge shrinks to nothing, or a reflex corner runs into it and splits it.
typedef struct event {
    double time;
    int edge, splitter;
} event;

lv_vec2 lv_skeleton_velocity(lv_vec2 before, double speed_before, lv_vec2 after, double speed_after) {
    const double determinant = lv_vec2_cross(before, after);
    return fabs(determinant) < 1e-12 ? lv_vec2_scale(after, speed_after)
                                     : (lv_vec2){(speed_before * after.y - speed_after * before.y) / determinant,
                                                 (speed_after * before.x - speed_before * after.x) / determinant};
}

static lv_vec2 position(const wavefront *w, int index, double time) {
    const corner *c = &w->corners[index];
    return lv_vec2_add(c->at, lv_vec2_scale(c->velocity, time - c->born));
}

// How far a point is along an edge, from its start.
static double along(const wavefront *w, int edge, lv_vec2 point, double time) {
    return lv_vec2_cross(lv_vec2_sub(point, position(w, edge, time)), w->corners[edge].inwards);
}

static double length_of(const wavefront *w, int edge, double time) {
    return along(w, edge, position(w, w->corners[edge].next, time), time);
}

// Moves each side of a face outwards in its own plane, except one that is on the outline.
static void widen(lv_skeleton_face *face) {
    lv_vec3 *c = face->corners;
    const lv_vec3 right = {face->inwards.y, -face->inwards.x, 0}, left = lv_vec3_scale(right, -1);
    const lv_vec3 up_left = lv_vec3_normalise(lv_vec3_sub(c[3], c[0])),
                  up_right = lv_vec3_normalise(lv_vec3_sub(c[2], c[1]));
    const double down = c[0].z > 0 ? -1 : 0;
    const bool has_apex = lv_vec3_distance(c[2], c[3]) < OVERLAP;
    const lv_vec3 steps[] = {lv_vec3_add_scaled(left, up_left, down), lv_vec3_add_scaled(right, up_right, down),
                             has_apex ? (lv_vec3){face->inwards.x, face->inwards.y, 1} : lv_vec3_add(right, up_right),
                             lv_vec3_add(left, up_left)};
    for (int i = 0; i < 4; i++)
        c[i] = i == 3 && has_apex ? c[2] : lv_vec3_add_scaled(c[i], steps[i], OVERLAP);
}

// Lists what an edge has swept since its last face. It must be called before either of its corners changes course.
static void sweep(wavefront *w, int edge) {
    corner *c = &w->corners[edge];
    const double times[] = {c->swept, c->swept, w->now, w->now};
    lv_skeleton_face face = {.inwards = c->inwards, .is_upright = c->speed == 0};
    for (int i = 0; i < 4; i++) {
        const lv_vec2 p = position(w, i == 1 || i == 2 ? c->next : edge, times[i]);
        face.corners[i] = (lv_vec3){p.x, p.y, times[i]};
    }
    w->area += c->speed * (w->now - c->swept) * fabs(length_of(w, edge, c->swept) + length_of(w, edge, w->now)) / 2;
    if (w->now - c->swept >= MIN_SWEEP) {
        if (!face.is_upright)
            widen(&face);
        w->ok &= LV_PUSH(w->faces, face);
    }
    c->swept = w->now;
}

// Starts a corner on its course between its two edges. A loop of only two has no area, and goes.
static void launch(wavefront *w, int index, lv_vec2 at) {
    corner *c = &w->corners[index], *before = &w->corners[c->previous];
    if (c->next == c->previous || c->next == index) {
        before->next = c->next = NONE;
        return;
    }
    c->at = at;
    c->born = w->now;
    c->velocity = lv_skeleton_velocity(before->inwards, before->speed, c->inwards, c->speed);
    c->is_reflex = lv_vec2_cross(before->inwards, c->inwards) < 0;
}

static void join(wavefront *w, int from, int to) {
    w->corners[from].next = to;
    w->corners[to].previous = from;
}

static double split_time(const wavefront *w, int edge, int splitter) {
    const corner *e = &w->corners[edge];
    const double gap = lv_vec2_dot(e->inwards, lv_vec2_sub(position(w, splitter, w->now), position(w, edge, w->now)));
    const double closing = e->speed - lv_vec2_dot(e->inwards, w->corners[splitter].velocity);
    if (gap < -EPSILON || closing <= EPSILON)
        return INFINITY;
    const double time = w->now + lv_max(gap, 0) / closing, at = along(w, edge, position(w, splitter, time), time);
    return at >= 0 && at <= length_of(w, edge, time) ? time : INFINITY;
}

static event next_event(const wavefront *w) {
    event first = {INFINITY, NONE, NONE};
    for (int i = 0; i < w->count; i++) {
        const corner *c = &w->corners[i];
        if (c->next == NONE)
            continue;
        const double shrinking = lv_vec2_cross(lv_vec2_sub(c->velocity, w->corners[c->next].velocity), c->inwards);
        const double gone = shrinking > 0 ? w->now + lv_max(length_of(w, i, w->now), 0) / shrinking : INFINITY;
        if (gone < first.time)
            first = (event){gone, i, NONE};
        for (int edge = 0; c->is_reflex && edge < w->count; edge++) {
            const int end = w->corners[edge].next;
            const double time = end == NONE || end == i || edge == i ? INFINITY : split_time(w, edge, i);
            if (time < first.time)
                first = (event){time, edge, i};
        }
    }
    return first;
}

static void collapse(wavefront *w, int edge) {
    const int before = w->corners[edge].previous, after = w->corners[edge].next;
    sweep(w, before);
    sweep(w, edge);
    sweep(w, after);
    join(w, before, after);
    w->corners[edge].next = NONE;
    launch(w, after, position(w, after, w->now));
}

// The same step parts one loop into two, or joins a hole to the loop around it.
static void split(wavefront *w, int edge, int splitter) {
    const int before = w->corners[splitter].previous, end = w->corners[edge].next, added = w->count++;
    const lv_vec2 at = position(w, splitter, w->now);
    sweep(w, before);
    sweep(w, splitter);
    sweep(w, edge);
    w->corners[added] = w->corners[edge];
    join(w, before, added);
    join(w, added, end);
    join(w, edge, splitter);
    launch(w, added, at);
    launch(w, splitter, at);
}

static void begin(wavefront *w, const lv_outline *outline, const bool *is_fixed) {
    lv_random random = {1};
    for (lv_edge e = {0}; lv_outline_next_edge(outline, &e); w->count++) {
        corner *c = &w->corners[w->count];
        *c = (corner){.at = e.from, .speed = !is_fixed[w->count]};
        c->at.x += lv_random_between(&random, -JITTER, JITTER);
        c->at.y += lv_random_between(&random, -JITTER, JITTER);
        c->next = w->count + 1 - (e.end == outline->rings[e.ring].count ? (int)e.end : 0);
    }
    for (int i = 0; i < w->count; i++) {
        corner *c = &w->corners[i];
        c->inwards = lv_left_normal(c->at, w->corners[c->next].at);
        join(w, i, c->next);
    }
    for (int i = 0; i < w->count; i++)
        if (w->corners[i].next != NONE)
            launch(w, i, w->corners[i].at);
}

bool lv_skeleton_build(const lv_outline *outline, const bool *is_fixed, lv_skeleton_faces *faces) {
    faces->count = 0;
    if (lv_outline_point_count(outline) > LV_SKELETON_MAX_POINTS)
        return false;
    wavefront w;
    w.count = 0, w.now = w.area = 0, w.faces = faces, w.ok = true; // its corners are too many to clear each time
    begin(&w, outline, is_fixed);
    for (event e = next_event(&w); e.edge != NONE && w.count < MAX_CORNERS; e = next_event(&w)) {
        w.now = e.time;
        if (e.splitter == NONE)
            collapse(&w, e.edge);
        else
            split(&w, e.edge, e.splitter);
    }
    const double area = lv_outline_area(outline);
    return w.ok && faces->count && fabs(w.area - area) <= AREA_TOLERANCE * area;
}
