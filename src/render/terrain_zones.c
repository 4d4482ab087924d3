#include "render/terrain_zones.h"

#include "visibility/tile_mesh.h"

// These follow the shaders. A GL test compares each zone's picture with the general shader's.
#define MEAN_COLOUR_CELLS 0.7 // terrain_layers.glsl: where a pixel spans this many cells, they have their mean colour
#define MIN_INLAND_HEIGHT 3.9 // terrain_palette.glsl: metres above the sea, which no sand reaches for all its noise

// The least distance over the ground between one row of pixels and the next. The lines of sight fall towards the
// ground, and at the steepest the ground rises to meet them.
static double least_row_spacing(const lv_view *view, const lv_tile_mesh *mesh, lv_aabb box) {
    const lv_vec3 middle = lv_vec3_sub(lv_aabb_centre(box), view->eye);
    const double depth = lv_vec3_dot(middle, view->forward) - lv_aabb_half_extent(box, view->forward);
    const lv_vec2 eye = lv_vec3_xy(view->eye);
    const double across = lv_vec2_distance(eye, lv_rect_nearest(lv_aabb_rect(box), eye));
    const double fall = lv_max(view->eye.z - box.min.z, box.max.z - view->eye.z) / across;
    const double foreshortening =
        lv_max(0, depth) / (lv_vec3_length(middle) + lv_aabb_radius(box)); // away from the centre
    return foreshortening * lv_view_pixel_size(view, depth) / (fall + mesh->max_slope);
}

static bool is_far(const lv_zoning *zoning, const lv_draw_terrain *tile) {
    const lv_view *view = &zoning->list->view;
    const lv_grid *grid = &zoning->terrain->heightfield.grid;
    const lv_aabb box = lv_aabb_from_rect(lv_grid_tile_rect(grid, tile->tile), tile->mesh->lowest, tile->mesh->highest);
    return !view->is_top &&
           least_row_spacing(view, tile->mesh, box) > MEAN_COLOUR_CELLS * lv_max(grid->cell.x, grid->cell.y);
}

static bool is_inland(const lv_terrain *terrain, const lv_tile_mesh *mesh) {
    return !mesh->is_near_road && (!terrain->has_water || mesh->lowest > terrain->water_level + MIN_INLAND_HEIGHT);
}

lv_terrain_zone lv_terrain_zone_of(const lv_zoning *zoning, const lv_draw_terrain *tile) {
    if (tile->cutouts.count)
        return LV_ZONE_CUT;
    if (!zoning->has_shortcuts || !tile->mesh)
        return LV_ZONE_GENERAL;
    if (zoning->is_layered)
        return is_far(zoning, tile) ? LV_ZONE_FAR : LV_ZONE_GENERAL;
    return is_inland(zoning->terrain, tile->mesh) ? LV_ZONE_INLAND : LV_ZONE_GENERAL;
}

const char *lv_terrain_zone_macro(lv_terrain_zone zone) {
    static const char *const macros[LV_TERRAIN_ZONES] = {[LV_ZONE_INLAND] = "INLAND",
                                                         [LV_ZONE_GENERAL] = "GENERAL",
                                                         [LV_ZONE_FAR] = "FAR_GROUND",
                                                         [LV_ZONE_CUT] = "CUT"};
    return macros[zone];
}
