// The triangles of a building that brings its own shape. A face is a roof or a wall by its slope, so it needs no
// semantics. A wall may come in many faces, so those in one plane share their windows.
#include "layers/features/building_mesh.h"

#include "layers/features/polygon.h"

#define MIN_ROOF_NORMAL_Z 0.25
#define FLAT_NORMAL_Z 0.995

// Metres.
#define PLANE_TOLERANCE 0.05
#define FOOT_HEIGHT 1.0 // the lower edge of a wall is carried down into the ground if it is this near the base
#define MIN_EAVES 2.0   // above the base

enum { MAX_FACADES = 256, MAX_CORNERS = LV_MAX_PIECE_CORNERS + 2 };

// The faces in one upright plane.
typedef struct facade {
    lv_vec2 outwards;
    double offset, left, right, eaves;
} facade;

typedef struct solid {
    lv_building_mesher *m;
    facade facades[MAX_FACADES];
    size_t facade_count;
    double base;

    // The face that is being meshed.
    lv_outline rings;
    lv_vec3 origin, normal, right, up;
} solid;

static lv_vec3 point_of(const solid *s, size_t index) {
    const lv_building *building = s->m->building;
    const lv_vec2 p = lv_mesher_local(s->m, building->file->points.items[index]);
    return (lv_vec3){p.x, p.y, building->file->heights.items[index] + building->lift};
}

// Moves on to the face that starts at a ring. False if it has no area.
static bool begin_face(solid *s, const lv_outline *all, size_t first) {
    const lv_ring *outer = &all->rings[first];
    s->rings = (lv_outline){all->points, outer, 1};
    while (first + s->rings.ring_count < all->ring_count && outer[s->rings.ring_count].is_hole)
        s->rings.ring_count++;
    s->origin = point_of(s, outer->first);
    lv_vec3 sum = {0};
    for (size_t i = 2; i < outer->count; i++)
        sum = lv_vec3_add(sum, lv_triangle_normal(&(lv_triangle){
                                   {s->origin, point_of(s, outer->first + i - 1), point_of(s, outer->first + i)}}));
    s->normal = lv_vec3_normalise(sum);
    s->right = fabs(s->normal.z) > FLAT_NORMAL_Z ? lv_vec3_cross((lv_vec3){0, 1, 0}, s->normal)
                                                 : (lv_vec3){-s->normal.y, s->normal.x, 0};
    s->right = lv_vec3_normalise(s->right);
    s->up = lv_vec3_cross(s->normal, s->right);
    return !outer->is_hole && lv_vec3_length(sum) > 1e-6;
}

static bool is_wall(const solid *s) {
    return fabs(s->normal.z) < MIN_ROOF_NORMAL_Z;
}

// Finds or adds the facade of the current face. NULL if there are too many.
static facade *facade_of(solid *s) {
    const lv_vec2 outwards = {s->right.y, -s->right.x};
    for (facade *f = s->facades; f < s->facades + s->facade_count; f++)
        if (lv_vec2_dot(f->outwards, outwards) > 0.999 &&
            fabs(lv_vec2_dot(f->outwards, lv_vec3_xy(s->origin)) - f->offset) < PLANE_TOLERANCE)
            return f;
    if (s->facade_count == MAX_FACADES)
        return NULL;
    s->facades[s->facade_count] =
        (facade){outwards, lv_vec2_dot(outwards, lv_vec3_xy(s->origin)), INFINITY, -INFINITY, INFINITY};
    return &s->facades[s->facade_count++];
}

static void measure_wall(solid *s) {
    facade *f = facade_of(s);
    for (size_t i = 0; f && i < s->rings.rings->count; i++) {
        const lv_vec3 p = point_of(s, s->rings.rings->first + i);
        f->left = lv_min(f->left, lv_vec2_cross(f->outwards, lv_vec3_xy(p)));
        f->right = lv_max(f->right, lv_vec2_cross(f->outwards, lv_vec3_xy(p)));
        f->eaves = p.z > s->base + MIN_EAVES ? lv_min(f->eaves, p.z) : f->eaves;
    }
}

// Faces may be wound either way, so both sides are drawn.
static void add_polygon(const solid *s, lv_builder_material material, const lv_vec3 *corners, size_t count) {
    lv_mesh_builder builder = lv_mesh_builder_with(s->m->builder, material);
    builder.is_two_sided = true;
    lv_mesh_builder_face_towards(builder, s->normal, corners, (int)count);
}

static void add_wall_piece(solid *s, const lv_vec3 *corners, size_t count) {
    const lv_builder_material walls = s->m->building->body.style.walls,
                              plain = {lv_facade_wall(walls.surface), walls.tint};
    const facade *f = facade_of(s);
    const lv_bays bays = lv_bays_of(f ? f->right - f->left : 0);
    const lv_storeys storeys = lv_storeys_of(f && isfinite(f->eaves) ? f->eaves - s->base : 0, 0);
    const double top = s->base + (bays.count ? storeys.count * storeys.height : 0);
    lv_vec3 clipped[MAX_CORNERS];
    lv_builder_vertex vertices[MAX_CORNERS];
    add_polygon(s, plain, clipped,
                lv_polygon_clip(corners, count, (lv_plane){{0, 0, 1}, 1e-4 - top}, clipped, MAX_CORNERS));
    count = f && top > s->base ? lv_polygon_clip(corners, count, (lv_plane){{0, 0, -1}, top}, clipped, MAX_CORNERS) : 0;
    for (size_t i = 0; i < count; i++) {
        const lv_vec2 uv = {(lv_vec2_cross(f->outwards, lv_vec3_xy(clipped[i])) - f->left) / bays.width - bays.margin,
                            (top - clipped[i].z) / storeys.height};
        vertices[i] = (lv_builder_vertex){clipped[i], s->normal, uv, 1};
    }
    lv_mesh_builder builder = lv_mesh_builder_with(s->m->builder, walls);
    builder.is_two_sided = true;
    lv_mesh_builder_polygon(builder, vertices, (int)count);
}

static void add_corners(solid *s, const lv_vec3 *corners, size_t count) {
    const lv_builder_material flat = {LV_GRAVEL, 0xA8A49E};
    if (is_wall(s))
        add_wall_piece(s, corners, count);
    else
        add_polygon(s, fabs(s->normal.z) > FLAT_NORMAL_Z ? flat : s->m->building->body.style.roof, corners, count);
}

static void add_piece(void *context, const lv_vec2 *corners, size_t count) {
    solid *s = context;
    lv_vec3 points[LV_MAX_PIECE_CORNERS];
    for (size_t i = 0; i < count; i++)
        points[i] = lv_vec3_add_scaled(lv_vec3_add_scaled(s->origin, s->right, corners[i].x), s->up, corners[i].y);
    add_corners(s, points, count);
}

static void add_face(solid *s) {
    lv_building_mesher *m = s->m;
    bool ok = true;
    m->points.count = m->rings.count = 0;
    for (const lv_ring *ring = s->rings.rings; ok && ring < s->rings.rings + s->rings.ring_count; ring++) {
        ok = ring->count < 3 || LV_PUSH(&m->rings, (lv_ring){(uint32_t)m->points.count, ring->count, ring->is_hole});
        for (size_t i = 0; ok && i < ring->count; i++) {
            const lv_vec3 offset = lv_vec3_sub(point_of(s, ring->first + i), s->origin);
            ok = LV_PUSH(&m->points, (lv_vec2){lv_vec3_dot(offset, s->right), lv_vec3_dot(offset, s->up)});
        }
    }
    m->builder.model->out_of_memory |= !ok;
    for (size_t i = 0; ok && i < m->rings.count; i++)
        lv_ring_orient(m->points.items, m->rings.items[i]);
    if (ok)
        lv_outline_tessellate(&(lv_outline){m->points.items, m->rings.items, m->rings.count}, add_piece, s);
}

// A wall's lower edges run to the right, as seen from outside.
static void add_foundation(const solid *s) {
    const lv_ring ring = *s->rings.rings;
    const double bottom = lv_min(s->base, 0) - s->m->depth;
    for (size_t i = 0; i < ring.count; i++) {
        const lv_vec3 a = point_of(s, ring.first + i), b = point_of(s, ring.first + (i + 1) % ring.count);
        if (lv_max(a.z, b.z) <= s->base + FOOT_HEIGHT && lv_vec3_dot(lv_vec3_sub(b, a), s->right) > 0.01)
            add_polygon(s, (lv_builder_material){LV_MASONRY, 0xB8B0A2},
                        (lv_vec3[]){{a.x, a.y, bottom}, {b.x, b.y, bottom}, b, a}, 4);
    }
}

static bool is_floor(const solid *s) {
    bool is_low = !is_wall(s);
    for (size_t i = 0; is_low && i < s->rings.rings->count; i++)
        is_low = point_of(s, s->rings.rings->first + i).z < s->base + PLANE_TOLERANCE;
    return is_low;
}

void lv_mesher_add_solid(lv_building_mesher *m) {
    const lv_outline all = lv_feature_outline(m->building->file, m->building->body.feature);
    solid s = {.m = m, .base = m->building->body.lowest};
    for (size_t i = 0; i < all.ring_count; i++)
        if (begin_face(&s, &all, i) && is_wall(&s))
            measure_wall(&s);
    for (size_t i = 0; i < all.ring_count; i++) {
        if (!begin_face(&s, &all, i) || is_floor(&s))
            continue;
        add_face(&s);
        if (is_wall(&s))
            add_foundation(&s);
    }
}
