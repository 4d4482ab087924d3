#include "tools/map/canvas.h"

#include "world/layer_lookup.h"
#include "world/placement.h"

// The largest pixel size, in metres, at which each is drawn.
#define MAX_TREE_SCALE 6.0
#define MAX_OBJECT_SCALE 1.0
#define MAX_OUTLINE_SCALE 12.0 // beyond this a building is a dot, and its model is not loaded

// Metres.
#define CELL_ROAD_HALF_WIDTH 4.0
#define MIN_TREE_HEIGHT 3.0
#define TREE_OVERHANG 24.0 // how far a tree may overhang its landblock

// Pixels.
#define MIN_ROAD_HALF_WIDTH 0.75 // from the centre line to the edge
#define DOT 0.9                  // radius
#define MAX_BOX_RADIUS 6.0       // a model with a smaller radius is drawn as its bounding box

enum { MAX_WOODED_BLOCKS = 1 << 16 };

static lv_vec2 ground_to_pixels(const lv_canvas *canvas, lv_vec2 on_terrain) {
    return lv_canvas_project(
        canvas, (lv_vec3){on_terrain.x, on_terrain.y, lv_world_terrain_height_or(canvas->world, on_terrain, 0)});
}

static void trace_segment(const lv_canvas *canvas, lv_vec2 from, lv_vec2 to, double half_width) {
    lv_canvas_trace(canvas, (lv_vec2[]){from, to}, 2,
                    lv_max(half_width / lv_canvas_scale(canvas), MIN_ROAD_HALF_WIDTH));
}

// A road joins each pair of road corners, but takes the diagonal only if there are no others. Four make a square.
static void trace_cell_roads(const lv_canvas *canvas, int gx, int gy, unsigned corners) {
    const lv_vec2 cell = lv_world_grid(canvas->world)->cell;
    lv_vec2 points[LV_CORNERS];
    for (lv_corner a = LV_SW; a < LV_CORNERS; a++)
        points[a] =
            ground_to_pixels(canvas, (lv_vec2){(gx + lv_corner_east(a)) * cell.x, (gy + lv_corner_north(a)) * cell.y});
    if (corners == (1U << LV_CORNERS) - 1)
        lv_canvas_trace(canvas, points, LV_CORNERS, 0);
    for (lv_corner a = LV_SW; a < LV_CORNERS; a++) {
        for (lv_corner b = a + 1; b < LV_CORNERS; b++) {
            const unsigned both = 1U << a | 1U << b;
            if (b == a + 2 ? corners == both : (corners & both) == both)
                trace_segment(canvas, points[a], points[b], CELL_ROAD_HALF_WIDTH);
        }
    }
}

static void trace_block_roads(const lv_canvas *canvas, lv_layer_lookup *lookup, int bx, int by) {
    for (int gy = by * LV_BLOCK_SIDE; gy < (by + 1) * LV_BLOCK_SIDE; gy++) {
        for (int gx = bx * LV_BLOCK_SIDE; gx < (bx + 1) * LV_BLOCK_SIDE; gx++) {
            const unsigned corners = lv_layer_lookup_at(lookup, gx, gy)->road_corners;
            if (corners)
                trace_cell_roads(canvas, gx, gy, corners);
        }
    }
}

static void trace_roads(const lv_canvas *canvas) {
    const lv_terrain *terrain = lv_world_terrain(canvas->world);
    const lv_roads *roads = lv_world_roads(canvas->world);
    for (size_t r = 0; r < roads->count; r++)
        for (size_t i = 1; i < roads->items[r].points.count; i++)
            trace_segment(canvas, ground_to_pixels(canvas, roads->items[r].points.items[i - 1]),
                          ground_to_pixels(canvas, roads->items[r].points.items[i]), LV_ROAD_HALF_WIDTH);
    if (!terrain->layer_set.type_count)
        return;
    const lv_block_range near = lv_world_blocks_near(canvas->world, canvas->region, CELL_ROAD_HALF_WIDTH);
    lv_layer_lookup lookup = {.world = canvas->world};
    for (int bx = near.first_bx; bx <= near.last_bx; bx++)
        for (int by = near.first_by; by <= near.last_by; by++)
            trace_block_roads(canvas, &lookup, bx, by);
}

static void trace_mesh(const lv_canvas *canvas, const lv_instance *instance, const lv_model *mesh,
                       const lv_model_part *part) {
    for (size_t p = 0; p < mesh->submeshes.count; p++) {
        const lv_submesh *submesh = &mesh->submeshes.items[p];
        for (size_t i = 0; i < submesh->indices.count; i += 3) {
            lv_vec2 corners[3];
            for (size_t k = 0; k < 3; k++) {
                const lv_vec3 corner = lv_part_position(part, &mesh->vertices.items[submesh->indices.items[i + k]]);
                corners[k] = lv_canvas_project(
                    canvas, lv_transform_apply(instance->transform, lv_vec3_scale(corner, instance->scale)));
            }
            lv_canvas_trace(canvas, corners, 3, 0);
        }
    }
}

// Returns false, with nothing traced, unless the instance is small enough to be drawn as its bounding box.
static bool trace_if_small(const lv_canvas *canvas, const lv_instance *instance, lv_aabb bounds) {
    if (instance->scale * lv_aabb_radius(bounds) >= MAX_BOX_RADIUS * lv_canvas_scale(canvas))
        return false;
    lv_canvas_trace_base(canvas, instance, bounds, 0.2);
    return true;
}

static void trace_outline(const lv_canvas *canvas, const lv_instance *instance, const lv_model *model) {
    trace_mesh(canvas, instance, model, &LV_IDENTITY_PART);
    for (size_t i = 0; i < model->parts.count; i++)
        trace_mesh(canvas, instance, &model->parts.items[i].lods.items[0].mesh, &model->parts.items[i]);
}

typedef struct trace_context {
    const lv_canvas *canvas;
    bool out_of_memory;
} trace_context;

// Each member of a cluster has a model of its own, which the registry must not keep.
static void trace_member(trace_context *t, const lv_instance *instance, lv_vec2 place) {
    const lv_canvas *canvas = t->canvas;
    lv_assets *assets = lv_world_assets(t->canvas->world);
    lv_aabb bounds = {0};
    lv_assets_known_bounds(assets, instance->model, &bounds);
    const double reach = 2 * lv_aabb_radius(bounds) / lv_min(canvas->pixel.x, canvas->pixel.y) + 2;
    if (!lv_rect_contains(lv_rect_grow((lv_rect){{0, 0}, {canvas->image.width, canvas->image.height}}, reach), place) ||
        trace_if_small(canvas, instance, bounds))
        return;
    lv_model model = {0};
    lv_assets_load_model(assets, instance->model, &model);
    trace_outline(t->canvas, instance, &model);
    t->out_of_memory |= model.out_of_memory;
    lv_model_free(&model);
}

static void trace_instance(void *context, const lv_landblock *block, const lv_instance *instance) {
    (void)block;
    trace_context *t = context;
    const double scale = lv_canvas_scale(t->canvas);
    const lv_vec2 place = lv_canvas_project(t->canvas, instance->transform.origin);
    if (scale > MAX_OUTLINE_SCALE) {
        lv_canvas_trace(t->canvas, &place, 1, DOT);
        return;
    }
    if (instance->cluster) {
        trace_member(t, instance, place);
        return;
    }
    const lv_model *model = lv_assets_model(lv_world_assets(t->canvas->world), instance->model);
    t->out_of_memory |= !model;
    if (!model || lv_model_is_empty(model))
        return;
    const lv_vec3 size = lv_vec3_scale(lv_vec3_sub(model->bounds.max, model->bounds.min), instance->scale);
    if (instance->kind != LV_KIND_SCENERY && !trace_if_small(t->canvas, instance, model->bounds))
        trace_outline(t->canvas, instance, model);
    else if (instance->kind == LV_KIND_SCENERY && size.z >= MIN_TREE_HEIGHT)
        lv_canvas_trace(t->canvas, &place, 1, 0.2 * (size.x + size.y) / scale);
}

// A layer says how far its generated instances overhang. Listed instances may reach anywhere, but are quick to find.
static lv_block_range blocks_for(const lv_canvas *canvas, lv_kind kind) {
    const lv_terrain *terrain = lv_world_terrain(canvas->world);
    if (kind == LV_KIND_SCENERY)
        return lv_world_blocks_near(canvas->world, canvas->region, TREE_OVERHANG);
    return lv_world_generated_kinds(canvas->world) & LV_KINDS_OF(kind)
               ? lv_world_blocks_near(canvas->world, canvas->region,
                                      lv_vec3_max_component(lv_world_max_overhang(canvas->world)))
               : lv_grid_blocks(&terrain->heightfield.grid);
}

static bool draw_instances(const lv_canvas *canvas, lv_kind kind, lv_fill_style style, lv_error *err) {
    const lv_block_range range = blocks_for(canvas, kind);
    if (kind == LV_KIND_SCENERY &&
        (range.last_bx - range.first_bx + 1.0) * (range.last_by - range.first_by + 1) > MAX_WOODED_BLOCKS)
        return true;
    trace_context t = {canvas};
    const bool ok = lv_world_visit(canvas->world, range, LV_KINDS_OF(kind), trace_instance, &t, err);
    lv_canvas_fill(canvas, style);
    return ok && (!t.out_of_memory || lv_out_of_memory(err));
}

bool lv_map_draw_features(const lv_canvas *canvas, lv_error *err) {
    const double scale = lv_canvas_scale(canvas), edge = lv_clamp(1 / scale, 0.35, 1);
    const lv_fill_style tree = {{0.29, 0.52, 0.29}, {0.18, 0.38, 0.22}, edge - 0.35, 0.6};
    const lv_fill_style object = {{0.6, 0.6, 0.55}, {0.3, 0.3, 0.28}, edge, 1};
    const lv_fill_style building = {{0.76, 0.3, 0.22}, {0.3, 0.12, 0.1}, edge, 1};
    const lv_fill_style lane = {{1, 0.95, 0.78}, {0.5, 0.38, 0.24}, lv_max(edge, 0.7), 1};
    const lv_fill_style track = {{0.47, 0.33, 0.17}, LV_PAPER, 0.5, 1}; // too thin for two dark edges
    if (scale <= MAX_TREE_SCALE && !draw_instances(canvas, LV_KIND_SCENERY, tree, err))
        return false;
    trace_roads(canvas);
    lv_canvas_fill(canvas, scale > MAX_TREE_SCALE ? track : lane);
    return (scale > MAX_OBJECT_SCALE || draw_instances(canvas, LV_KIND_OBJECT, object, err)) &&
           draw_instances(canvas, LV_KIND_BUILDING, building, err);
}
