#include "render/land_pass.h"

#include <stdlib.h>

#include "draw/overview.h"

enum { MOST_GROUND_TYPES = 256, LARGEST_GROUND_TEXTURE = 1024 };

// Metres above the foot of the land. Lower hills stay green to the top.
#define LOWEST_ALPINE_RANGE 300.0

// Fills one layer of the bound array for each ground type, all brought to the size of the largest.
static bool upload_grounds(const lv_image *images, int count, lv_error *err) {
    int side = 1;
    for (int i = 0; i < count; i++)
        side = lv_clamp_int((int)lv_max(images[i].width, images[i].height), side, LARGEST_GROUND_TEXTURE);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, count, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (int i = 0; i < count; i++) {
        lv_image layer;
        if (!lv_image_resize(&images[i], side, side, &layer, err))
            return false;
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, i, side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE, layer.pixels);
        lv_image_free(&layer);
    }
    return true;
}

// Types that share a texture share its image, so that it is decoded, and if need be warned about, once.
static int first_with_texture(const lv_ground_type *types, int type) {
    int first = 0;
    while (types[first].texture != types[type].texture)
        first++;
    return first;
}

static bool load_grounds(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, lv_error *err) {
    const lv_ground_type *types = lv_world_source(world)->ground_types;
    const int count = lv_world_source(world)->ground_type_count;
    lv_image images[MOST_GROUND_TYPES] = {0}, far = {0};
    lv_rgba colours[MOST_GROUND_TYPES];
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        images[i] = images[first_with_texture(types, i)];
        ok = images[i].pixels || lv_world_texture(world, types[i].texture, &images[i], err);
        lv_image_make_opaque(&images[i]); // as ground is, whatever alpha its image has
        colours[i] = lv_image_mean(&images[i]);
    }
    glGenTextures(1, &pass->grounds);
    lv_gl_bind(LV_UNIT_GROUNDS, GL_TEXTURE_2D_ARRAY, pass->grounds);
    ok = ok && upload_grounds(images, count, err) && lv_overview_colours(world, colours, &far, err);
    if (ok) {
        lv_gl_finish_texture(setup, GL_TEXTURE_2D_ARRAY, GL_REPEAT);
        pass->far_colours = lv_gl_texture(setup, LV_UNIT_FAR_COLOURS, &far, GL_CLAMP_TO_EDGE);
    }
    for (int i = 0; i < count; i++)
        if (first_with_texture(types, i) == i)
            lv_image_free(&images[i]);
    lv_image_free(&far);
    return ok;
}

bool lv_land_pass_open(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, double lowest,
                       double highest, lv_error *err) {
    const lv_source *source = lv_world_source(world);
    *pass = (lv_land_pass){.grid = source->land.grid, .pool = lv_tile_pool_new(world)};
    if (!pass->pool)
        return lv_out_of_memory(err);
    lv_image relief;
    if (!lv_gl_program(setup, "land", source->ground_type_count ? "GROUND_TYPES" : "NATURAL", &pass->program, err) ||
        !lv_overview_relief(&source->land, &relief, err))
        return false;
    pass->relief = lv_gl_texture(setup, LV_UNIT_RELIEF, &relief, GL_CLAMP_TO_EDGE);

    const double foot = source->has_water ? lv_max(lowest, source->water_level) : lowest;
    lv_gl_set_vec2(pass->program, "u_climate", (lv_vec2){foot, lv_max(highest - foot, LOWEST_ALPINE_RANGE)});
    lv_gl_set_vec2(pass->program, "u_cell", pass->grid.cell);
    lv_gl_set_vec3(pass->program, "u_overview",
                   (lv_vec3){pass->grid.first_gx, pass->grid.first_gy, 1 << lv_overview_level(&pass->grid)});
    lv_gl_set_vec2(pass->program, "u_relief_size", (lv_vec2){relief.width, relief.height});
    lv_gl_set_float(pass->program, "u_road_half_width", LV_ROAD_HALF_WIDTH);
    lv_image_free(&relief);
    return !source->ground_type_count || load_grounds(pass, setup, world, err);
}

void lv_land_pass_close(lv_land_pass *pass) {
    lv_tile_pool_free(pass->pool);
    glDeleteProgram(pass->program);
    glDeleteTextures(3, (GLuint[]){pass->relief, pass->far_colours, pass->grounds});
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
    lv_gl_bind(LV_UNIT_FAR_COLOURS, GL_TEXTURE_2D, pass->far_colours);
    lv_gl_bind(LV_UNIT_GROUNDS, GL_TEXTURE_2D_ARRAY, pass->grounds);
    bool ok = true;
    for (size_t i = 0; ok && i < list->items.count; i++)
        if (list->items.items[i].kind == LV_KIND_TERRAIN)
            ok = lv_tile_pool_queue(pass->pool, &list->items.items[i].land);
    lv_tile_pool_draw(pass->pool);
    return ok || lv_out_of_memory(err);
}
