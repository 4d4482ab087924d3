#include "tools/map/canvas.h"

#include "visibility/model_lod.h"
#include "world/layer_lookup.h"
#include "world/placement.h"

// Metres across a pixel, up to which these are drawn.
#define COARSEST_TREES 6.0
#define COARSEST_OBJECTS 1.0
#define COARSEST_OUTLINES 12.0 // beyond it a building is a dot, and its model is not read

// Metres.
#define CELL_ROAD_HALF_WIDTH 4.0
#define LOWEST_TREE 3.0
#define TREE_REACH 24.0 // by which one may overhang its landblock

// Pixels.
#define THINNEST_ROAD 0.75 // from its middle to its verge
#define DOT 0.9            // radius
#define LARGEST_BOX 6.0    // the radius of a model that is drawn as its bounds, and not triangle by triangle

enum { MOST_WOODED_BLOCKS = 1 << 16 };

static lv_vec2 place_of(const lv_sheet *sheet, lv_vec3 on_land) {
    return lv_sheet_place(sheet, lv_vec3_xy(lv_world_from_land(sheet->world, on_land)));
}

static lv_vec2 place_on_ground(const lv_sheet *sheet, lv_vec2 on_land) {
    return place_of(sheet, (lv_vec3){on_land.x, on_land.y, lv_world_land_height_or(sheet->world, on_land, 0)});
}

static void trace_stretch(const lv_sheet *sheet, lv_vec2 from, lv_vec2 to, double half_width) {
    lv_sheet_trace(sheet, (lv_vec2[]){from, to}, 2, lv_max(half_width / lv_sheet_scale(sheet), THINNEST_ROAD));
}

// A road joins each two corners that have one, but does not cut across the corner that it turns. All four make a
// square.
static void trace_cell_roads(const lv_sheet *sheet, int gx, int gy, unsigned corners) {
    const lv_vec2 cell = lv_world_source(sheet->world)->land.grid.cell;
    lv_vec2 points[LV_CORNERS];
    for (lv_corner a = LV_SW; a < LV_CORNERS; a++)
        points[a] =
            place_on_ground(sheet, (lv_vec2){(gx + lv_corner_east(a)) * cell.x, (gy + lv_corner_north(a)) * cell.y});
    if (corners == (1U << LV_CORNERS) - 1)
        lv_sheet_trace(sheet, points, LV_CORNERS, 0);
    for (lv_corner a = LV_SW; a < LV_CORNERS; a++) {
        for (lv_corner b = a + 1; b < LV_CORNERS; b++) {
            const unsigned both = 1U << a | 1U << b;
            if (b == a + 2 ? corners == both : (corners & both) == both)
                trace_stretch(sheet, points[a], points[b], CELL_ROAD_HALF_WIDTH);
        }
    }
}

static void trace_block_roads(const lv_sheet *sheet, lv_mix_reader *reader, int bx, int by) {
    for (int gy = by * LV_BLOCK_SIDE; gy < (by + 1) * LV_BLOCK_SIDE; gy++) {
        for (int gx = bx * LV_BLOCK_SIDE; gx < (bx + 1) * LV_BLOCK_SIDE; gx++) {
            const unsigned corners = lv_mix_reader_at(reader, gx, gy)->road_corners;
            if (corners)
                trace_cell_roads(sheet, gx, gy, corners);
        }
    }
}

static void trace_roads(const lv_sheet *sheet) {
    const lv_source *source = lv_world_source(sheet->world);
    for (size_t r = 0; r < source->road_count; r++)
        for (size_t i = 1; i < source->roads[r].points.count; i++)
            trace_stretch(sheet, place_on_ground(sheet, source->roads[r].points.items[i - 1]),
                          place_on_ground(sheet, source->roads[r].points.items[i]), LV_ROAD_HALF_WIDTH);
    if (!source->ground.type_count)
        return;
    const lv_block_range near = lv_world_blocks_near(sheet->world, sheet->region, CELL_ROAD_HALF_WIDTH);
    lv_mix_reader reader = {sheet->world};
    for (int bx = near.first_bx; bx <= near.last_bx; bx++)
        for (int by = near.first_by; by <= near.last_by; by++)
            trace_block_roads(sheet, &reader, bx, by);
}

static void trace_mesh(const lv_sheet *sheet, const lv_model *mesh, lv_frame frame, double scale) {
    for (size_t p = 0; p < mesh->parts.count; p++) {
        const lv_model_part *part = &mesh->parts.items[p];
        for (size_t i = 0; i < part->indices.count; i += 3) {
            lv_vec2 corners[3];
            for (size_t k = 0; k < 3; k++) {
                const lv_vec3 corner = lv_vertex_position(&mesh->vertices.items[part->indices.items[i + k]]);
                corners[k] = place_of(sheet, lv_frame_apply(frame, lv_vec3_scale(corner, scale)));
            }
            lv_sheet_trace(sheet, corners, 3, 0);
        }
    }
}

static void trace_outline(const lv_sheet *sheet, const lv_thing *thing, const lv_model *model) {
    if (thing->scale * lv_box_radius(model->bounds) < LARGEST_BOX * lv_sheet_scale(sheet)) {
        static const int round_the_base[] = {0, 1, 3, 2};
        lv_vec2 corners[4];
        for (size_t i = 0; i < 4; i++) {
            const lv_vec3 corner = lv_vec3_scale(lv_box_corner(model->bounds, round_the_base[i]), thing->scale);
            corners[i] = place_of(sheet, lv_frame_apply(thing->frame, corner));
        }
        lv_sheet_trace(sheet, corners, 4, 0.2);
        return;
    }
    trace_mesh(sheet, model, thing->frame, thing->scale);
    for (size_t i = 0; i < model->pieces.count; i++)
        trace_mesh(sheet, &model->pieces.items[i].levels.items[0].mesh,
                   lv_piece_frame(&model->pieces.items[i], thing->frame, thing->scale), thing->scale);
}

typedef struct tracing {
    const lv_sheet *sheet;
    bool out_of_memory;
} tracing;

static void trace_thing(void *context, const lv_landblock *block, const lv_thing *thing) {
    (void)block;
    tracing *t = context;
    const double scale = lv_sheet_scale(t->sheet);
    const lv_vec2 place = place_of(t->sheet, thing->frame.origin);
    if (scale > COARSEST_OUTLINES) {
        lv_sheet_trace(t->sheet, &place, 1, DOT);
        return;
    }
    const lv_model *model = lv_world_model(t->sheet->world, thing->model);
    t->out_of_memory |= !model;
    if (!model || lv_model_is_empty(model))
        return;
    const lv_vec3 size = lv_vec3_scale(lv_vec3_sub(model->bounds.max, model->bounds.min), thing->scale);
    if (thing->kind != LV_KIND_SCENERY)
        trace_outline(t->sheet, thing, model);
    else if (size.z >= LOWEST_TREE)
        lv_sheet_trace(t->sheet, &place, 1, 0.2 * (size.x + size.y) / scale);
}

// A source says how far its own things overhang. Those that are listed may reach anywhere, but are quick to find.
static lv_block_range blocks_for(const lv_sheet *sheet, lv_kind kind) {
    const lv_source *source = lv_world_source(sheet->world);
    if (kind == LV_KIND_SCENERY)
        return lv_world_blocks_near(sheet->world, sheet->region, TREE_REACH);
    return lv_world_scattered_kinds(sheet->world) & LV_KINDS_OF(kind)
               ? lv_world_blocks_near(sheet->world, sheet->region, lv_vec3_largest(source->reach))
               : lv_grid_blocks(&source->land.grid);
}

static bool draw_things(const lv_sheet *sheet, lv_kind kind, lv_ink ink, lv_error *err) {
    const lv_block_range range = blocks_for(sheet, kind);
    if (kind == LV_KIND_SCENERY &&
        (range.last_bx - range.first_bx + 1.0) * (range.last_by - range.first_by + 1) > MOST_WOODED_BLOCKS)
        return true;
    tracing t = {sheet};
    const bool ok = lv_world_visit(sheet->world, range, LV_KINDS_OF(kind), trace_thing, &t, err);
    lv_sheet_ink(sheet, ink);
    return ok && (!t.out_of_memory || lv_out_of_memory(err));
}

bool lv_chart_features(const lv_sheet *sheet, lv_error *err) {
    const double scale = lv_sheet_scale(sheet), edge = lv_clamp(1 / scale, 0.35, 1);
    const lv_ink tree = {{0.29, 0.52, 0.29}, {0.18, 0.38, 0.22}, edge - 0.35, 0.6};
    const lv_ink object = {{0.6, 0.6, 0.55}, {0.3, 0.3, 0.28}, edge, 1};
    const lv_ink building = {{0.76, 0.3, 0.22}, {0.3, 0.12, 0.1}, edge, 1};
    const lv_ink lane = {{1, 0.95, 0.78}, {0.5, 0.38, 0.24}, lv_max(edge, 0.7), 1};
    const lv_ink track = {{0.47, 0.33, 0.17}, LV_PAPER, 0.5, 1}; // too thin to have two dark edges
    if (scale <= COARSEST_TREES && !draw_things(sheet, LV_KIND_SCENERY, tree, err))
        return false;
    trace_roads(sheet);
    lv_sheet_ink(sheet, scale > COARSEST_TREES ? track : lane);
    return (scale > COARSEST_OBJECTS || draw_things(sheet, LV_KIND_OBJECT, object, err)) &&
           draw_things(sheet, LV_KIND_BUILDING, building, err);
}
