#include "render/land_pass.h"

#include <stdlib.h>

#include "draw/overview.h"
#include "draw/road_map.h"

// Metres above the foot of the land. Lower hills stay green to the top.
#define LOWEST_ALPINE_RANGE 300.0

// What each program needs to know.
typedef struct land_facts {
    const lv_source *source;
    const char *ground; // the variant
    lv_vec2 relief_size, climate;
    lv_vec2 drape_scale, drape_origin; // from a pixel of the overview to the draped image
} land_facts;

static bool build_program(const lv_gl_setup *setup, const land_facts *facts, const char *cuts, GLuint *program,
                          lv_error *err) {
    const lv_grid *grid = &facts->source->land.grid;
    const char *sea = facts->source->has_water ? "WITH_SEA" : "DRY";
    const char *roads = lv_road_map_is_needed(facts->source) ? "WITH_ROAD_MAP" : "NO_ROAD_MAP";
    if (!lv_gl_program(setup, "land", LV_VARIANTS(facts->ground, cuts, sea, roads), program, err))
        return false;
    lv_gl_set_vec2(*program, "u_relief_size", facts->relief_size);
    lv_gl_set_vec2(*program, "u_climate", facts->climate);
    lv_gl_set_vec2(*program, "u_cell", grid->cell);
    lv_gl_set_vec3(*program, "u_overview", (lv_vec3){grid->first_gx, grid->first_gy, 1 << lv_overview_level(grid)});
    lv_gl_set_float(*program, "u_road_half_width", LV_ROAD_HALF_WIDTH);
    lv_gl_set_vec2(*program, "u_drape_scale", facts->drape_scale);
    lv_gl_set_vec2(*program, "u_drape_origin", facts->drape_origin);
    return true;
}

// The image's edges lie on the map's. One with a pixel for each sample has those pixels centred on them instead.
static void load_drape(lv_land_pass *pass, const lv_gl_setup *setup, lv_mipmaps *drape, land_facts *facts) {
    const lv_image image = drape->levels[0];
    const lv_vec2 cells = {pass->grid.last_gx, pass->grid.last_gy};
    const double extra = image.width == cells.x + 1 && image.height == cells.y + 1,
                 stride = 1 << lv_overview_level(&pass->grid);
    facts->ground = "DRAPED";
    facts->drape_scale = (lv_vec2){stride / (cells.x + extra), -stride / (cells.y + extra)};
    facts->drape_origin = (lv_vec2){extra / 2 / image.width, 1 - extra / 2 / image.height};
    pass->drape = lv_gl_texture(setup, LV_UNIT_DRAPE, drape, GL_CLAMP_TO_EDGE);
}

bool lv_land_pass_open(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, lv_land_art *art,
                       lv_error *err) {
    const lv_source *source = lv_world_source(world);
    *pass = (lv_land_pass){.source = source, .grid = source->land.grid, .pool = lv_tile_pool_new(world, setup)};
    if (!pass->pool)
        return lv_out_of_memory(err);
    const double foot = source->has_water ? lv_max(art->lowest, source->water_level) : art->lowest;
    land_facts facts = {source,
                        art->types.count    ? "LAYERED"
                        : art->relief.count ? "NATURAL"
                                            : "PLAIN",
                        {art->relief.levels->width, art->relief.levels->height},
                        {foot, lv_max(art->highest - foot, LOWEST_ALPINE_RANGE)}};
    if (art->relief.count)
        pass->relief = lv_gl_texture(setup, LV_UNIT_RELIEF, &art->relief, GL_CLAMP_TO_EDGE);
    if (art->drape.count)
        load_drape(pass, setup, &art->drape, &facts);
    if (art->types.count)
        lv_ground_textures_load(&pass->ground, setup, art);
    return build_program(setup, &facts, "WHOLE", &pass->whole, err) &&
           (!lv_world_furnishings(world)->cuts.count || build_program(setup, &facts, "CUT", &pass->cut, err));
}

void lv_land_pass_close(lv_land_pass *pass) {
    lv_tile_pool_free(pass->pool);
    glDeleteProgram(pass->whole);
    glDeleteProgram(pass->cut);
    glDeleteTextures(3, (GLuint[]){pass->relief, pass->drape, pass->roads});
    lv_gl_list_free(&pass->cuts);
    lv_ground_textures_free(&pass->ground);
}

// The eye is given as a point that floats hold exactly, and what is left over, which is small.
static void use_program(const lv_land_pass *pass, GLuint program, const lv_draw_list *list, bool nudge) {
    const lv_grid *grid = &pass->grid;
    const lv_vec3 eye = list->view.eye;
    const lv_vec3 anchor = {round(lv_clamp(eye.x / grid->cell.x, grid->first_gx, grid->last_gx)),
                            round(lv_clamp(eye.y / grid->cell.y, grid->first_gy, grid->last_gy)), (float)eye.z};
    glUseProgram(program);
    lv_gl_set_vec3(program, "u_anchor", anchor);
    lv_gl_set_vec3(program, "u_anchor_to_eye",
                   lv_vec3_sub(eye, lv_vec3_multiply(anchor, (lv_vec3){grid->cell.x, grid->cell.y, 1})));
    lv_gl_set_float(program, "u_nudge", nudge ? LV_TERRAIN_NUDGE : 0);
    lv_gl_set_float(program, "u_skirt_pixels", list->skirt_pixels);
    lv_gl_set_vec2(program, "u_roads_corner", lv_vec2_sub(pass->roads_corner, lv_vec3_xy(eye)));
}

static bool update_road_map(lv_land_pass *pass, lv_vec3 eye) {
    const lv_vec2 corner = lv_road_map_corner(lv_vec3_xy(eye));
    if (!lv_road_map_is_needed(pass->source) || (pass->roads && lv_vec2_distance(corner, pass->roads_corner) == 0))
        return true;
    uint8_t *pixels = malloc((size_t)LV_ROAD_MAP_SIDE * LV_ROAD_MAP_SIDE);
    if (!pixels)
        return false;
    lv_road_map_paint(pass->source, corner, pixels);
    glDeleteTextures(1, &pass->roads);
    pass->roads = lv_gl_table(LV_UNIT_ROADS, (lv_gl_format){GL_R8, GL_RED, GL_UNSIGNED_BYTE}, LV_ROAD_MAP_SIDE,
                              LV_ROAD_MAP_SIDE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    pass->roads_corner = corner;
    free(pixels);
    return true;
}

// Each is its own x axis, and then its two corners along its own axes, from the eye.
static bool upload_cuts(lv_land_pass *pass, const lv_draw_list *list) {
    float(*texels)[2][4] = malloc(list->cuts.count * sizeof *texels);
    for (size_t i = 0; texels && i < list->cuts.count; i++) {
        const lv_plot *cut = &list->cuts.items[i];
        const lv_vec2 eye = lv_plot_local(cut, lv_vec3_xy(list->view.eye));
        const lv_vec2 min = lv_vec2_sub(cut->rect.min, eye), max = lv_vec2_sub(cut->rect.max, eye);
        lv_gl_floats(texels[i][0], lv_quat_rotate(cut->frame.rotation, (lv_vec3){1, 0, 0}), 0);
        lv_gl_floats(texels[i][1], (lv_vec3){min.x, min.y, max.x}, max.y);
    }
    if (texels)
        lv_gl_list_set(&pass->cuts, LV_UNIT_CUTS, texels, 2 * list->cuts.count);
    free(texels);
    return texels != NULL;
}

// The land with cuts, or that without. Each tile with cuts takes a call of its own.
static bool draw_tiles(lv_land_pass *pass, const lv_draw_list *list, bool is_cut) {
    lv_span cuts = {0};
    for (size_t i = 0; i < list->items.count; i++) {
        const lv_draw_land *land = &list->items.items[i].land;
        if (list->items.items[i].kind != LV_KIND_TERRAIN || (land->cuts.count > 0) != is_cut)
            continue;
        if (is_cut && (land->cuts.first != cuts.first || !cuts.count)) {
            lv_tile_pool_draw(pass->pool);
            cuts = land->cuts;
            lv_gl_set_vec2(pass->cut, "u_own_cuts", (lv_vec2){(double)cuts.first, (double)cuts.count});
        }
        if (!lv_tile_pool_queue(pass->pool, land))
            return false;
    }
    return true;
}

bool lv_land_pass_draw(lv_land_pass *pass, const lv_draw_list *list, bool nudge, lv_error *err) {
    if (!update_road_map(pass, list->view.eye))
        return lv_out_of_memory(err);
    lv_gl_bind(LV_UNIT_ROADS, GL_TEXTURE_2D, pass->roads);
    lv_gl_bind(LV_UNIT_RELIEF, GL_TEXTURE_2D, pass->relief);
    lv_gl_bind(LV_UNIT_DRAPE, GL_TEXTURE_2D, pass->drape);
    lv_ground_textures_bind(&pass->ground);
    if (!lv_quat_is_level(list->placement.rotation)) // the highest ground may then be an underside
        glDisable(GL_CULL_FACE);
    use_program(pass, pass->whole, list, nudge);
    bool ok = draw_tiles(pass, list, false);
    lv_tile_pool_draw(pass->pool);
    if (ok && list->cuts.count) {
        use_program(pass, pass->cut, list, nudge);
        ok = upload_cuts(pass, list) && draw_tiles(pass, list, true);
        lv_tile_pool_draw(pass->pool);
    }
    lv_tile_pool_end_frame(pass->pool);
    glEnable(GL_CULL_FACE);
    return ok || lv_out_of_memory(err);
}
