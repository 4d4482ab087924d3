#include "render/ground_textures.h"

static GLuint upload_stack(const lv_gl_setup *setup, lv_unit unit, lv_ground_stack *stack, GLint stored_as,
                           lv_texture_sampler sampler) {
    const GLuint texture = lv_gl_empty_array(setup, unit, stack->layers, stack->count, stored_as, sampler);
    for (int i = 0; i < stack->count; i++) {
        lv_gl_fill_layer(i, &stack->layers[i]);
        lv_mipmaps_free(&stack->layers[i]);
    }
    return texture;
}

void lv_ground_textures_load(lv_ground_textures *textures, const lv_gl_setup *setup, lv_land_art *art) {
    lv_ground_map *map = &art->map;
    textures->cells = lv_gl_table(LV_UNIT_CELLS, (lv_gl_format){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
                                  map->colours.levels->width, map->colours.levels->height, map->cells);
    textures->table =
        lv_gl_table(LV_UNIT_LAYERS, (lv_gl_format){GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
                    LV_GROUND_TABLE_WIDTH, (int)(map->table.count / LV_GROUND_TABLE_WIDTH), map->table.items);
    textures->colours = lv_gl_texture(setup, LV_UNIT_FAR_COLOURS, &map->colours, LV_CLAMPED);
    lv_ground_map_free(map);
    textures->types = upload_stack(setup, LV_UNIT_GROUNDS, &art->types, GL_RGBA8, LV_REPEATING);
    textures->masks = upload_stack(setup, LV_UNIT_MASKS, &art->masks, GL_R8, LV_CLAMPED);
}

void lv_ground_textures_bind(const lv_ground_textures *textures) {
    lv_gl_bind(LV_UNIT_GROUNDS, GL_TEXTURE_2D_ARRAY, textures->types);
    lv_gl_bind(LV_UNIT_MASKS, GL_TEXTURE_2D_ARRAY, textures->masks);
    lv_gl_bind(LV_UNIT_CELLS, GL_TEXTURE_2D, textures->cells);
    lv_gl_bind(LV_UNIT_LAYERS, GL_TEXTURE_2D, textures->table);
    lv_gl_bind(LV_UNIT_FAR_COLOURS, GL_TEXTURE_2D, textures->colours);
}

void lv_ground_textures_free(lv_ground_textures *textures) {
    glDeleteTextures(5,
                     (GLuint[]){textures->types, textures->masks, textures->cells, textures->table, textures->colours});
    *textures = (lv_ground_textures){0};
}
