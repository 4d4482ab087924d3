#include "render/land_pass.h"

#include "draw/overview.h"

// Metres above the foot of the land. Lower hills stay green to the top.
#define LOWEST_ALPINE_RANGE 300.0

bool lv_land_pass_open(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, double lowest,
                       double highest, lv_error *err) {
    const lv_source *source = lv_world_source(world);
    *pass = (lv_land_pass){.grid = source->land.grid, .pool = lv_tile_pool_new(world, setup->is_software)};
    if (!pass->pool)
        return lv_out_of_memory(err);
    lv_image relief;
    if (!lv_gl_program(setup, "land", LV_VARIANTS(source->ground.type_count ? "LAYERED" : "NATURAL"), &pass->program,
                       err) ||
        !lv_overview_relief(&source->land, &relief, err))
        return false;
    lv_gl_set_vec2(pass->program, "u_relief_size", (lv_vec2){relief.width, relief.height});
    pass->relief = lv_gl_texture(setup, LV_UNIT_RELIEF, &relief, GL_CLAMP_TO_EDGE);

    const double foot = source->has_water ? lv_max(lowest, source->water_level) : lowest;
    lv_gl_set_vec2(pass->program, "u_climate", (lv_vec2){foot, lv_max(highest - foot, LOWEST_ALPINE_RANGE)});
    lv_gl_set_vec2(pass->program, "u_cell", pass->grid.cell);
    lv_gl_set_vec3(pass->program, "u_overview",
                   (lv_vec3){pass->grid.first_gx, pass->grid.first_gy, 1 << lv_overview_level(&pass->grid)});
    lv_gl_set_float(pass->program, "u_road_half_width", LV_ROAD_HALF_WIDTH);
    return !source->ground.type_count || lv_ground_textures_load(&pass->ground, setup, world, err);
}

void lv_land_pass_close(lv_land_pass *pass) {
    lv_tile_pool_free(pass->pool);
    glDeleteProgram(pass->program);
    glDeleteTextures(1, &pass->relief);
    lv_ground_textures_free(&pass->ground);
}

// The eye is given as a point that floats hold exactly, and what is left over, which is small.
static void set_eye(const lv_land_pass *pass, lv_vec3 eye) {
    const lv_grid *grid = &pass->grid;
    const lv_vec3 anchor = {round(lv_clamp(eye.x / grid->cell.x, grid->first_gx, grid->last_gx)),
                            round(lv_clamp(eye.y / grid->cell.y, grid->first_gy, grid->last_gy)), (float)eye.z};
    lv_gl_set_vec3(pass->program, "u_anchor", anchor);
    lv_gl_set_vec3(pass->program, "u_anchor_to_eye",
                   lv_vec3_sub(eye, lv_vec3_multiply(anchor, (lv_vec3){grid->cell.x, grid->cell.y, 1})));
}

bool lv_land_pass_draw(lv_land_pass *pass, const lv_draw_list *list, bool nudge, lv_error *err) {
    glUseProgram(pass->program);
    set_eye(pass, list->view.eye);
    lv_gl_set_float(pass->program, "u_nudge", nudge ? LV_TERRAIN_NUDGE : 0);
    lv_gl_set_float(pass->program, "u_skirt_pixels", list->skirt_pixels);
    lv_gl_bind(LV_UNIT_RELIEF, GL_TEXTURE_2D, pass->relief);
    lv_ground_textures_bind(&pass->ground);
    bool ok = true;
    for (size_t i = 0; ok && i < list->items.count; i++)
        if (list->items.items[i].kind == LV_KIND_TERRAIN)
            ok = lv_tile_pool_queue(pass->pool, &list->items.items[i].land);
    lv_tile_pool_draw(pass->pool);
    return ok || lv_out_of_memory(err);
}
