#include "render/land_pass.h"

#include <stdlib.h>

#include "draw/overview.h"

enum { MOST_GROUND_TYPES = 256, LARGEST_GROUND_TEXTURE = 1024 };

// Metres above the foot of the land. Lower hills stay green to the top.
#define LOWEST_ALPINE_RANGE 300.0

// Types that share a texture get copies of one image, so that it is decoded, and if need be warned about, once.
static bool load_ground(const lv_world *world, lv_image *images, int type, lv_error *err) {
    const lv_ground_type *types = lv_world_source(world)->ground_types;
    for (int other = 0; other < type; other++)
        if (types[other].texture == types[type].texture)
            return lv_image_resize(&images[other], images[other].width, images[other].height, &images[type], err);
    if (!lv_world_texture(world, types[type].texture, &images[type], err))
        return false;
    lv_image_make_opaque(&images[type]); // as ground is, whatever alpha its image has
    return true;
}

static bool make_square(lv_image *image, int side, lv_error *err) {
    if (image->width == side && image->height == side)
        return true;
    lv_image old = *image;
    const bool ok = lv_image_resize(&old, side, side, image, err);
    lv_image_free(&old);
    return ok;
}

// One layer of an array for each ground type, all brought to the size of the largest.
static bool load_grounds(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, lv_error *err) {
    const int count = lv_world_source(world)->ground_type_count;
    lv_image images[MOST_GROUND_TYPES] = {0}, far;
    lv_rgba colours[MOST_GROUND_TYPES];
    int side = 1;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = load_ground(world, images, i, err);
        while (images[i].width > LARGEST_GROUND_TEXTURE || images[i].height > LARGEST_GROUND_TEXTURE)
            lv_image_halve(&images[i]);
        side = (int)lv_max(side, lv_max(images[i].width, images[i].height));
        colours[i] = lv_image_mean(&images[i]);
    }
    for (int i = 0; ok && i < count; i++)
        ok = make_square(&images[i], side, err);
    if (ok && lv_overview_colours(world, colours, &far, err)) {
        pass->grounds = lv_gl_texture_array(setup, LV_UNIT_GROUNDS, images, count);
        pass->far_colours = lv_gl_texture(setup, LV_UNIT_FAR_COLOURS, &far, GL_CLAMP_TO_EDGE);
        return true;
    }
    for (int i = 0; i < count; i++)
        lv_image_free(&images[i]);
    return false;
}

bool lv_land_pass_open(lv_land_pass *pass, const lv_gl_setup *setup, const lv_world *world, double lowest,
                       double highest, lv_error *err) {
    const lv_source *source = lv_world_source(world);
    *pass = (lv_land_pass){.grid = source->land.grid, .pool = lv_tile_pool_new(world, setup->is_software)};
    if (!pass->pool)
        return lv_out_of_memory(err);
    lv_image relief;
    if (!lv_gl_program(setup, "land", source->ground_type_count ? "GROUND_TYPES" : "NATURAL", &pass->program, err) ||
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
