#include "audit/nearby.h"

typedef struct search {
    const lv_crowd *crowd;
    const lv_nearby *nearby;
} search;

static void visit_member(void *context, size_t index) {
    const search *s = context;
    const lv_solid *solid = &s->crowd->members.items[index];
    if (lv_box_touches(solid->bounds, s->nearby->box))
        s->nearby->visit(s->nearby->context, solid);
}

void lv_nearby_visit_crowd(const lv_crowd *crowd, const lv_nearby *nearby) {
    lv_box_tree_search(&crowd->tree, &nearby->box, visit_member, &(search){crowd, nearby});
}

static void visit_block(lv_solids *solids, int bx, int by, const lv_nearby *nearby) {
    const lv_crowd *built = lv_solids_crowd(solids, bx, by, LV_LAYER_BUILT, LV_BY_SIGHT);
    lv_nearby_visit_crowd(built, nearby);
    if (built->has_buildings && lv_box_touches(lv_box_tree_bounds(&built->tree), nearby->box))
        lv_nearby_visit_crowd(lv_solids_crowd(solids, bx, by, LV_LAYER_ROOMS + LV_ROOM_OF_BUILDING, LV_BY_SIGHT),
                              nearby);
    if (nearby->with_scenery)
        lv_nearby_visit_crowd(lv_solids_crowd(solids, bx, by, LV_LAYER_SCENERY, LV_BY_SIGHT), nearby);
}

static void visit_tile(lv_solids *solids, lv_tile tile, const lv_nearby *nearby) {
    const lv_source *source = lv_world_source(solids->world);
    const lv_grid *grid = &source->land.grid;
    if (!lv_grid_has_tile(grid, tile))
        return;
    const lv_rect reached = lv_rect_grow(lv_grid_tile_rect(grid, tile), source->reach.x);
    const bool is_scattered = lv_world_scattered_kinds(solids->world) &&
                              !lv_rect_is_empty(lv_rect_overlap(reached, lv_box_rect(nearby->box)));
    if (!is_scattered && !lv_box_touches(lv_world_listed_bounds(solids->world, tile), nearby->box))
        return;
    const lv_block_range all = lv_grid_blocks(grid);
    if (tile.level == 0)
        visit_block(solids, all.first_bx + tile.x, all.first_by + tile.y, nearby);
    for (int quarter = 0; tile.level && quarter < 4; quarter++)
        visit_tile(solids, lv_tile_child(tile, quarter), nearby);
}

void lv_nearby_visit(lv_solids *solids, const lv_nearby *nearby) {
    visit_tile(solids, lv_grid_root(&lv_world_source(solids->world)->land.grid), nearby);
}
