#include "render/terrain_pass.h"

#include <stdlib.h>

#include "render/page_textures.h"
#include "render/programs.h"
#include "visibility/normal_map.h"
#include "visibility/road_map.h"
#include "visibility/terrain_textures.h"

static GLuint upload_array(const lv_gl_setup *setup, lv_texture_unit unit, lv_layer_images *source,
                           GLint internal_format, lv_texture_sampler sampler) {
    const GLuint texture = lv_gl_texture_array(setup, unit, source->layers, source->count, internal_format, sampler);
    for (int i = 0; i < source->count; i++) {
        lv_gl_upload_layer(i, &source->layers[i]);
        lv_mipmaps_free(&source->layers[i]);
    }
    return texture;
}

static void load_layer_map(lv_layer_textures *textures, const lv_gl_setup *setup, lv_layer_map *map) {
    glDeleteTextures(3, (GLuint[]){textures->cells, textures->table, textures->colours});
    textures->cells = lv_gl_lookup_table(LV_UNIT_CELLS, (lv_gl_format){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
                                         map->colours.levels->width, map->colours.levels->height, map->cells);
    textures->table =
        lv_gl_lookup_table(LV_UNIT_LAYERS, (lv_gl_format){GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
                           LV_LAYER_TABLE_WIDTH, (int)(map->table.count / LV_LAYER_TABLE_WIDTH), map->table.items);
    textures->colours = lv_gl_texture(setup, LV_UNIT_FAR_COLOURS, &map->colours, LV_CLAMPED);
    lv_layer_map_free(map);
}

static void load_layer_images(lv_layer_textures *textures, const lv_gl_setup *setup, lv_terrain_textures *images) {
    textures->types = upload_array(setup, LV_UNIT_TERRAIN_TYPES, &images->types, GL_RGBA8, LV_REPEATING);
    textures->masks = upload_array(setup, LV_UNIT_MASKS, &images->masks, GL_R8, LV_CLAMPED);
}

static void bind_layer_textures(const lv_layer_textures *textures) {
    lv_gl_bind(LV_UNIT_TERRAIN_TYPES, GL_TEXTURE_2D_ARRAY, textures->types);
    lv_gl_bind(LV_UNIT_MASKS, GL_TEXTURE_2D_ARRAY, textures->masks);
    lv_gl_bind(LV_UNIT_CELLS, GL_TEXTURE_2D, textures->cells);
    lv_gl_bind(LV_UNIT_LAYERS, GL_TEXTURE_2D, textures->table);
    lv_gl_bind(LV_UNIT_FAR_COLOURS, GL_TEXTURE_2D, textures->colours);
}

static void free_layer_textures(lv_layer_textures *textures) {
    glDeleteTextures(5,
                     (GLuint[]){textures->types, textures->masks, textures->cells, textures->table, textures->colours});
    *textures = (lv_layer_textures){0};
}

void lv_terrain_pass_set_maps(lv_terrain_pass *pass, lv_terrain_textures *textures) {
    pass->area = textures->area;
    pass->relief = textures->highest - textures->lowest;
    lv_relief_maps_close(&pass->relief_maps);
    if (textures->normal_map.count)
        lv_relief_maps_open(&pass->relief_maps, &pass->setup, lv_world_terrain(pass->world), &textures->normal_map);
    if (textures->map.cells)
        load_layer_map(&pass->layers, &pass->setup, &textures->map);
}

bool lv_terrain_pass_open(lv_terrain_pass *pass, const lv_gl_setup *setup, const lv_world *world, lv_budget budget,
                          lv_terrain_textures *textures, lv_error *err) {
    const lv_terrain *terrain = lv_world_terrain(world);
    *pass = (lv_terrain_pass){
        .setup = *setup,
        .world = world,
        .grid = terrain->heightfield.grid,
        .pool = lv_tile_pool_new(world, setup, budget),
        .variant = textures->types.count   ? "LAYERED"
                   : textures->drape.count ? "DRAPED"
                   : !textures->is_plain   ? "NATURAL"
                                           : "PLAIN",
        .is_plain = textures->is_plain,
        .page_textures = lv_page_textures_make(budget),
        .altitudes = lv_altitude_range_of(&lv_natural_palette, terrain, textures->lowest, textures->highest),
        .is_hillshaded = lv_georeference_is_on_globe(terrain->georeference) && !terrain->drape};
    lv_terrain_pass_set_maps(pass, textures);
    if (textures->drape.count)
        lv_drape_store_open(&pass->drape, setup, world, LV_DRAPE_IMAGE, &textures->drape);
    if (textures->markings.count)
        lv_drape_store_open(&pass->markings, setup, world, LV_DRAPE_MARKINGS, &textures->markings);
    if (textures->types.count)
        load_layer_images(&pass->layers, setup, textures);
    lv_splat_store_open(&pass->splat, setup, textures->is_plain ? NULL : terrain->splat);
    return pass->pool || lv_out_of_memory(err);
}

void lv_terrain_pass_close(lv_terrain_pass *pass) {
    lv_tile_pool_free(pass->pool);
    lv_cache_free(&pass->page_textures);
    glDeleteTextures(2, (GLuint[]){pass->ramp_texture, pass->roads});
    lv_relief_maps_close(&pass->relief_maps);
    lv_drape_store_close(&pass->drape);
    lv_drape_store_close(&pass->markings);
    lv_gl_buffer_texture_free(&pass->cutouts);
    free_layer_textures(&pass->layers);
    lv_splat_store_close(&pass->splat);
    free(pass->zones.items);
}

static bool make_ramp_image(lv_terrain_pass *pass, lv_image *image, lv_error *err) {
    enum { WIDTH = 1024 };
    pass->ramp = lv_elevation_ramp_of(pass->world);
    const bool ok = lv_image_new(image, WIDTH, 1, err);
    for (int x = 0; ok && x < WIDTH; x++) {
        const lv_vec3 c = lv_elevation_colour(&pass->ramp, lv_lerp(pass->ramp.low, pass->ramp.high, (x + 0.5) / WIDTH));
        image->pixels[x] = (lv_rgba){lv_image_byte(c.x), lv_image_byte(c.y), lv_image_byte(c.z), UINT8_MAX};
    }
    return ok;
}

static bool make_ramp(lv_terrain_pass *pass, lv_error *err) {
    lv_image image;
    lv_mipmaps mipmaps = {0};
    const bool ok = make_ramp_image(pass, &image, err) && lv_mipmaps_make(&mipmaps, image, 0, err);
    if (ok)
        pass->ramp_texture = lv_gl_texture(&pass->setup, LV_UNIT_SURFACE, &mipmaps, LV_CLAMPED);
    lv_mipmaps_free(&mipmaps);
    return ok;
}

// Plain terrain stays so, whatever the list says.
static bool has_own_colours(const lv_terrain_pass *pass, const lv_draw_list *list) {
    return list->surface <= LV_SURFACE_NATURAL || pass->is_plain;
}

// The markings may cover another rectangle now, so all of them are painted again.
static bool repaint_markings(lv_terrain_pass *pass, lv_error *err) {
    lv_drape_store_close(&pass->markings);
    pass->markings = (lv_drape_store){0};
    if (pass->is_plain || !lv_drape_layout_of(pass->world, LV_DRAPE_MARKINGS).width)
        return true;
    lv_mipmaps overview = {0};
    const bool ok = lv_drape_overview(pass->world, LV_DRAPE_MARKINGS, &overview, err);
    if (ok)
        lv_drape_store_open(&pass->markings, &pass->setup, pass->world, LV_DRAPE_MARKINGS, &overview);
    lv_mipmaps_free(&overview);
    return ok;
}

bool lv_terrain_pass_update(lv_terrain_pass *pass, const lv_draw_list *list, const lv_world_change *change,
                            lv_error *err) {
    bool ok = !change->has_markings || repaint_markings(pass, err);
    for (const lv_rect *rect = change->ground.rects; ok && rect < change->ground.rects + change->ground.count; rect++) {
        lv_tile_pool_evict(pass->pool, *rect);
        lv_page_textures_evict(&pass->page_textures, &pass->grid, *rect);
        ok = lv_relief_maps_update(&pass->relief_maps, *rect, list->surface == LV_SURFACE_CLAY, err);
    }
    return ok;
}

bool lv_terrain_pass_prepare(lv_terrain_pass *pass, const lv_draw_list *list, bool is_streamed, lv_error *err) {
    if (!lv_drape_store_prepare(&pass->markings, &pass->setup, list, is_streamed))
        return lv_out_of_memory(err);
    if (!has_own_colours(pass, list))
        return list->surface == LV_SURFACE_CLAY ? lv_relief_maps_need_occlusion(&pass->relief_maps, &pass->setup, err)
                                                : pass->ramp_texture || make_ramp(pass, err);
    return lv_drape_store_prepare(&pass->drape, &pass->setup, list, is_streamed) || lv_out_of_memory(err);
}

// `first` is the sample at the normal map's first pixel. Broad patterns span the whole map's, even if this is a page's.
static void set_normal_map(const lv_grid *grid, const lv_program *program, lv_window first, lv_vec2 size) {
    const int step = 1 << first.level;
    const lv_area whole = lv_normal_map_area(grid);
    const double per_pixel = ldexp(1, first.level - lv_normal_map_level(grid)) / lv_max(whole.cols, whole.rows);
    lv_program_set_vec2(program, "u_normal_map_size", size);
    lv_program_set_vec3(program, "u_normal_map_grid",
                        (lv_vec3){grid->first_gx + first.x * step, grid->first_gy + first.y * step, step});
    lv_program_set_vec3(program, "u_to_whole_map", (lv_vec3){first.x * per_pixel, first.y * per_pixel, per_pixel});
}

static bool use_page(lv_terrain_pass *pass, const lv_program *program, const lv_draw_list *list,
                     const lv_terrain_page *page) {
    const lv_window first = {lv_terrain_page_level(page), page->tile.x * LV_HEIGHT_PAGE_SIDE,
                             page->tile.y * LV_HEIGHT_PAGE_SIDE};
    set_normal_map(&pass->grid, program, first,
                   (lv_vec2){page->normal_map.levels->width, page->normal_map.levels->height});
    return pass->is_plain ||
           lv_page_textures_bind(&pass->page_textures, &pass->setup, page, list->surface == LV_SURFACE_CLAY);
}

// Returns NULL on failure.
static const lv_program *use_program(const lv_terrain_pass *pass, const lv_draw_list *list, lv_terrain_zone zone,
                                     lv_error *err) {
    const lv_grid *grid = &pass->grid;
    const lv_drape *drape =
        has_own_colours(pass, list) && pass->drape.overview ? lv_world_terrain(pass->world)->drape : NULL;
    const char *surface = has_own_colours(pass, list)        ? pass->variant
                          : list->surface == LV_SURFACE_CLAY ? "CLAY"
                                                             : "ELEVATION";
    const lv_program *program = lv_programs_use(
        &pass->setup, "terrain",
        LV_VARIANTS(surface, drape && !drape->is_opaque ? "SEE_THROUGH" : "SOLID",
                    drape && list->drape_pages[LV_DRAPE_IMAGE].count ? "WITH_DRAPE_PAGES" : "NO_DRAPE_PAGES",
                    !pass->markings.overview                     ? "UNMARKED"
                    : list->drape_pages[LV_DRAPE_MARKINGS].count ? "MARKED_BY_PAGES"
                                                                 : "MARKED",
                    lv_terrain_zone_macro(zone),
                    lv_world_terrain(pass->world)->has_water && zone != LV_ZONE_INLAND ? "WITH_SEA" : "DRY",
                    pass->is_hillshaded ? "HILLSHADED" : "TRUE_SLOPES",
                    lv_road_map_is_needed(pass->world) ? "WITH_ROAD_MAP" : "NO_ROAD_MAP",
                    list->debug_draw.overlays ? "OVERLAID" : "BARE",
                    lv_world_roads(pass->world)->count ? "WITH_LANES" : "NO_LANES", pass->splat.variants[0],
                    pass->splat.variants[1],
                    pass->setup.quality->fine_ground ? "ALL_SPLAT_DETAIL" : "LESS_SPLAT_DETAIL"),
        err);
    if (!program)
        return NULL;
    set_normal_map(grid, program, (lv_window){lv_normal_map_level(grid), pass->area.col, pass->area.row},
                   (lv_vec2){pass->area.cols, pass->area.rows});
    lv_program_set_vec2(program, "u_altitude_range", (lv_vec2){pass->altitudes.base, pass->altitudes.span});
    lv_program_set_vec3(
        program, "u_dryness",
        (lv_vec3){pass->altitudes.patchiness, pass->altitudes.middle, pass->altitudes.dryness_per_metre});
    lv_program_set_vec2(program, "u_cell", grid->cell);
    lv_program_set_float(program, "u_road_half_width", LV_ROAD_HALF_WIDTH);
    lv_program_set_float(program, "u_sea_level", lv_world_terrain(pass->world)->water_level);
    lv_program_set_vec2(program, "u_ramp_range", (lv_vec2){pass->ramp.low, pass->ramp.high - pass->ramp.low});
    if (drape)
        lv_drape_store_bind(&pass->drape, program, list);
    if (pass->splat.splat)
        lv_splat_store_bind(&pass->splat, program, list->view.eye);
    if (pass->markings.overview)
        lv_drape_store_bind(&pass->markings, program, list);
    lv_program_set_vec3(program, "u_overlays",
                        (lv_vec3){list->debug_draw.overlays, list->debug_draw.contour_step, LV_WALKABLE});
    return program;
}

// The eye is passed as a nearby anchor that floats hold exactly, plus a small remainder.
static void set_eye(const lv_terrain_pass *pass, const lv_program *program, const lv_draw_list *list, bool nudge) {
    const lv_grid *grid = &pass->grid;
    const lv_vec3 eye = list->view.eye;
    const lv_vec3 anchor = {round(lv_clamp(eye.x / grid->cell.x, grid->first_gx, grid->last_gx)),
                            round(lv_clamp(eye.y / grid->cell.y, grid->first_gy, grid->last_gy)), (float)eye.z};
    lv_program_set_vec3(program, "u_anchor", anchor);
    lv_program_set_vec3(program, "u_anchor_to_eye",
                        lv_vec3_sub(eye, lv_vec3_multiply(anchor, (lv_vec3){grid->cell.x, grid->cell.y, 1})));
    lv_program_set_float(program, "u_nudge", nudge ? LV_TERRAIN_NUDGE : 0);
    lv_program_set_float(program, "u_skirt_pixels", list->skirt_pixels);
    lv_program_set_float(program, "u_relief", pass->relief);
    lv_program_set_vec2(program, "u_roads_corner", lv_vec2_sub(pass->roads_corner, lv_vec3_xy(eye)));
}

static bool update_road_map(lv_terrain_pass *pass, lv_vec3 eye) {
    const lv_vec2 corner = lv_road_map_corner(lv_vec3_xy(eye));
    if (!lv_road_map_is_needed(pass->world) || (pass->roads && lv_vec2_distance(corner, pass->roads_corner) == 0))
        return true;
    uint8_t *pixels = malloc((size_t)LV_ROAD_MAP_SIDE * LV_ROAD_MAP_SIDE);
    if (!pixels)
        return false;
    lv_road_map_paint(pass->world, corner, pixels);
    glDeleteTextures(1, &pass->roads);
    pass->roads = lv_gl_lookup_table(LV_UNIT_ROADS, (lv_gl_format){GL_R8, GL_RED, GL_UNSIGNED_BYTE}, LV_ROAD_MAP_SIDE,
                                     LV_ROAD_MAP_SIDE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    pass->roads_corner = corner;
    free(pixels);
    return true;
}

// Each cutout is two texels: its local x axis, then its min and max corners along its own axes, relative to the eye.
static bool upload_cutouts(lv_terrain_pass *pass, const lv_draw_list *list) {
    float(*texels)[2][4] = malloc(list->cutouts.count * sizeof *texels);
    for (size_t i = 0; texels && i < list->cutouts.count; i++) {
        const lv_oriented_rect *cutout = &list->cutouts.items[i];
        const lv_vec2 eye = lv_oriented_rect_local(cutout, lv_vec3_xy(list->view.eye));
        const lv_vec2 min = lv_vec2_sub(cutout->rect.min, eye), max = lv_vec2_sub(cutout->rect.max, eye);
        lv_gl_vec4(texels[i][0], lv_quat_rotate(cutout->transform.rotation, (lv_vec3){1, 0, 0}), 0);
        lv_gl_vec4(texels[i][1], (lv_vec3){min.x, min.y, max.x}, max.y);
    }
    if (texels)
        lv_gl_buffer_texture_set(&pass->cutouts, LV_UNIT_CUTOUTS, texels, 2 * list->cutouts.count);
    free(texels);
    return texels != NULL;
}

// A GPU gains little from the shortcuts, and would pay for them in draw calls.
static bool takes_shortcuts(const lv_terrain_pass *pass, const lv_draw_list *list) {
    return pass->setup.is_software && !list->has_fine_ground && has_own_colours(pass, list) && !pass->is_plain &&
           !pass->drape.overview && !pass->splat.splat && !lv_road_map_is_needed(pass->world);
}

static bool find_zones(lv_terrain_pass *pass, const lv_draw_list *list, const lv_batch_list *batches, unsigned *found) {
    const lv_zoning zoning = {list, lv_world_terrain(pass->world), takes_shortcuts(pass, list),
                              pass->layers.types != 0};
    pass->zones.count = 0;
    for (size_t i = 0; i < batches->terrain.count; i++) {
        const lv_terrain_zone zone = lv_terrain_zone_of(&zoning, &batches->terrain.items[i]);
        *found |= 1U << zone;
        if (!LV_PUSH(&pass->zones, zone))
            return false;
    }
    return true;
}

// Each tile with cutouts, and each page, takes its own draw calls.
static bool draw_zone(lv_terrain_pass *pass, const lv_draw_list *list, const lv_batch_list *batches,
                      lv_terrain_zone zone, bool nudge, lv_error *err) {
    const bool is_cut = zone == LV_ZONE_CUT;
    const lv_program *program = use_program(pass, list, zone, err);
    if (!program || !(!is_cut || upload_cutouts(pass, list) || lv_out_of_memory(err)))
        return false;
    set_eye(pass, program, list, nudge);
    lv_span cutouts = {0};
    const lv_terrain_page *page = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < batches->terrain.count; i++) {
        const lv_draw_terrain *terrain = &batches->terrain.items[i];
        if (pass->zones.items[i] != zone)
            continue;
        if (is_cut && (terrain->cutouts.first != cutouts.first || !cutouts.count)) {
            lv_tile_pool_draw(pass->pool);
            cutouts = terrain->cutouts;
            lv_program_set_vec2(program, "u_tile_cutouts", (lv_vec2){(double)cutouts.first, (double)cutouts.count});
        }
        if (terrain->page != page) {
            lv_tile_pool_draw(pass->pool);
            page = terrain->page;
            ok = use_page(pass, program, list, page);
        }
        ok = ok && lv_tile_pool_queue(pass->pool, terrain);
    }
    lv_tile_pool_draw(pass->pool);
    return ok || lv_out_of_memory(err);
}

bool lv_terrain_pass_draw(lv_terrain_pass *pass, const lv_draw_list *list, const lv_batch_list *batches, bool nudge,
                          lv_error *err) {
    if (!update_road_map(pass, list->view.eye))
        return lv_out_of_memory(err);
    lv_gl_bind(LV_UNIT_ROADS, GL_TEXTURE_2D, pass->roads);
    lv_gl_bind(LV_UNIT_NORMAL_MAP, GL_TEXTURE_2D, pass->relief_maps.normals.texture);
    lv_gl_bind(LV_UNIT_SURFACE, GL_TEXTURE_2D,
               list->surface == LV_SURFACE_CLAY ? pass->relief_maps.occlusion.texture : pass->ramp_texture);
    bind_layer_textures(&pass->layers);
    if (!lv_quat_is_level(list->placement.rotation)) // on tilted terrain, the underside may be visible
        glDisable(GL_CULL_FACE);
    unsigned zones = 0;
    bool ok = find_zones(pass, list, batches, &zones) || lv_out_of_memory(err);
    for (lv_terrain_zone zone = 0; ok && zone < LV_TERRAIN_ZONES; zone++)
        ok = !(zones >> zone & 1) || draw_zone(pass, list, batches, zone, nudge, err);
    lv_tile_pool_end_frame(pass->pool);
    lv_cache_next_frame(&pass->page_textures);
    glEnable(GL_CULL_FACE);
    return ok;
}
