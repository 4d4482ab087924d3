#include "layers/features/building_mesh.h"

#include <stdlib.h>

#define ROAD_REACH 40.0 // metres within which a door looks for a road
#define PART_GAP 0.004  // metres by which each part is larger than the last, so that shared walls do not z-fight
#define MIN_PIXELS 0.4  // of a building's radius; a proxy leaves out a smaller one, as culling would
#define BOX_PIXELS 3.0  // a smaller one is a pyramid

lv_vec2 lv_mesher_local(const lv_building_mesher *m, lv_vec2 point) {
    const lv_vec2 offset = lv_vec2_sub(point, lv_vec3_xy(m->building->origin));
    return (lv_vec2){lv_vec2_cross(offset, m->north), lv_vec2_dot(offset, m->north)};
}

static void begin(lv_building_mesher *m, const lv_building *building) {
    m->building = building;
    m->north = lv_vec2_towards((lv_vec2){0}, building->heading, 1);
}

// A city's models take most of its memory, so they keep no spare room.
static void finish(lv_building_mesher *m) {
    lv_model *model = m->builder.model;
    LV_SHRINK(&model->vertices);
    for (size_t i = 0; i < model->submeshes.count; i++)
        LV_SHRINK(&model->submeshes.items[i].indices);
    free(m->points.items);
    free(m->rings.items);
    free(m->faces.items);
}

static void add_volume(lv_building_mesher *m, const lv_volume *volume, double gap) {
    const lv_outline own = lv_feature_outline(m->building->file, volume->feature);
    m->points.count = m->rings.count = 0;
    if (!LV_RESERVE(&m->points, lv_outline_point_count(&own)) || !LV_RESERVE(&m->rings, own.ring_count)) {
        m->builder.model->out_of_memory = true;
        return;
    }
    for (const lv_ring *ring = own.rings; ring < own.rings + own.ring_count; ring++) {
        m->rings.items[m->rings.count++] = (lv_ring){(uint32_t)m->points.count, ring->count, ring->is_hole};
        for (size_t i = 0; i < ring->count; i++)
            m->points.items[m->points.count++] = lv_mesher_local(m, own.points[ring->first + i]);
    }
    const lv_outline outline = {m->points.items, m->rings.items, m->rings.count};
    m->gap = gap;
    lv_mesher_add_walls(m, volume, &outline, lv_mesher_add_roof(m, volume, &outline));
}

static void add_building(lv_building_mesher *m) {
    const lv_building *building = m->building;
    if (building->body.feature->type == LV_FEATURE_SOLID)
        lv_mesher_add_solid(m);
    else if (!building->hides_body)
        add_volume(m, &building->body, 0);
    for (size_t i = 0; i < building->part_count; i++)
        add_volume(m, &building->parts[i], PART_GAP * (double)(1 + i % 4));
}

static lv_vec2 nearest_road(const lv_building_mesher *m, const lv_markings *markings) {
    const lv_vec2 at = lv_vec3_xy(m->building->origin);
    lv_found_markings found = {0};
    lv_vec2 nearest = {NAN, NAN};
    double best = INFINITY;
    m->builder.model->out_of_memory |=
        !lv_markings_find(markings, lv_rect_grow(lv_outline_bounds(&m->building->footprint), ROAD_REACH), &found);
    for (size_t i = 0; i < found.count; i++) {
        const lv_marking *way = found.items[i];
        const lv_vec2 *points = way->shape.points + way->shape.rings->first;
        const bool is_road =
            way->type >= LV_MARK_PATH && way->type <= LV_MARK_MAIN_ROAD && way->type != LV_MARK_RAILWAY;
        for (size_t k = 1; is_road && k < way->shape.rings->count; k++) {
            const lv_vec2 offset = lv_vec2_to_segment(at, points[k - 1], points[k]);
            const double cost =
                lv_vec2_length(offset) + (way->type < LV_MARK_LANE ? ROAD_REACH : 0); // a street before a path
            nearest = cost < best ? offset : nearest;
            best = lv_min(best, cost);
        }
    }
    free(found.items);
    return lv_mesher_local(m, lv_vec2_add(at, nearest));
}

void lv_building_model(const lv_building *building, const lv_heightfield *heightfield, const lv_markings *markings,
                       lv_model *model) {
    lv_building_mesher m = {.builder.model = model, .depth = LV_WALL_DEPTH, .heightfield = heightfield};
    begin(&m, building);
    m.road = nearest_road(&m, markings);
    add_building(&m);
    finish(&m);
}

// ---- Proxies

static void add_box(lv_building_mesher *m) {
    const lv_building *building = m->building;
    const lv_rect r = building->plan;
    const lv_vec2 corners[] = {r.min, {r.max.x, r.min.y}, r.max, {r.min.x, r.max.y}};
    const lv_outline outline = {corners, &(lv_ring){.count = 4}, 1};
    lv_volume volume = building->body;
    volume.style.shape = LV_ROOF_FLAT;
    volume.lowest = 0;
    volume.top = building->top - (building->body.style.shape ? 1.0F : 0);
    lv_mesher_add_walls(m, &volume, &outline, lv_mesher_add_roof(m, &volume, &outline));
}

static lv_rgba blend_tints(uint32_t a, uint32_t b, double fraction) {
    uint8_t c[3];
    for (int i = 0; i < 3; i++)
        c[i] =
            (uint8_t)(0.74 * lv_lerp(a >> 8 * (2 - i) & 255, b >> 8 * (2 - i) & 255, fraction)); // as their textures do
    return (lv_rgba){c[0], c[1], c[2], UINT8_MAX};
}

static void add_pyramid(const lv_building_mesher *m) {
    static const uint32_t indices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const lv_building *building = m->building;
    const lv_building_style *style = &building->body.style;
    const lv_transform transform = {m->builder.origin, lv_quat_heading(building->heading)};
    const lv_rect r = building->plan;
    const lv_vec3 middle = {(r.min.x + r.max.x) / 2, (r.min.y + r.max.y) / 2, 1.3 * building->top};
    const lv_vec3 corners[] = {{r.min.x, r.min.y}, {r.max.x, r.min.y}, {r.max.x, r.max.y}, {r.min.x, r.max.y}, middle};
    lv_vertex vertices[LV_COUNT(corners)];
    for (size_t i = 0; i < LV_COUNT(corners); i++) {
        const lv_vec3 outwards = lv_vec3_normalise((lv_vec3){corners[i].x - middle.x, corners[i].y - middle.y, 8});
        vertices[i] =
            lv_vertex_make(lv_transform_apply(transform, corners[i]), lv_quat_rotate(transform.rotation, outwards),
                           (lv_vec2){0}, blend_tints(style->roof.tint, style->walls.tint, i < 4 ? 0.8 : 0.1));
    }
    lv_model_add_mesh(m->builder.model, &(lv_material){0}, vertices, LV_COUNT(vertices), indices, LV_COUNT(indices));
}

static size_t count_points(const lv_building *building) {
    const lv_outline own = lv_feature_outline(building->file, building->body.feature);
    return lv_outline_point_count(&own) + 4 * (size_t)building->part_count;
}

// A building keeps its shape while it has a few pixels for each of its points, and always in a leaf's proxy.
void lv_proxy_model(const lv_building *buildings, const lv_cluster *cluster, lv_model *model) {
    const double pixel = lv_cluster_pixel(cluster);
    lv_building_mesher m = {.builder.model = model, .depth = LV_WALL_DEPTH + 2 * pixel}; // the terrain's LOD may be off
    for (const lv_building *b = buildings + cluster->first; b < buildings + cluster->first + cluster->count; b++) {
        const double pixels = lv_max(lv_vec2_distance(b->plan.min, b->plan.max), b->top) / 2 / pixel;
        begin(&m, b);
        m.builder.origin = lv_vec3_sub(b->origin, cluster->proxy.transform.origin);
        m.builder.heading = b->heading;
        if (cluster->level == 0 || pixels * pixels >= 2.0 * (double)count_points(b))
            add_building(&m);
        else if (pixels >= BOX_PIXELS)
            add_box(&m);
        else if (pixels >= MIN_PIXELS)
            add_pyramid(&m);
    }
    finish(&m);
}
