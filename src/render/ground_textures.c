#include "render/ground_textures.h"

#include "draw/ground_map.h"

enum { LARGEST_SIDE = 1024, MOST_LAYERS = 256 };

// The images of one array, and the mean colour of each.
typedef struct stack {
    int count;
    lv_texture_id ids[MOST_LAYERS];
    lv_image images[MOST_LAYERS];
    lv_rgba means[MOST_LAYERS];
} stack;

// Layers that share a texture get copies of one image, so that it is decoded once.
static bool load_layer(const lv_world *world, stack *s, int layer, lv_error *err) {
    lv_image *image = &s->images[layer];
    for (int other = 0; other < layer; other++)
        if (s->ids[other] == s->ids[layer])
            return lv_image_resize(&s->images[other], s->images[other].width, s->images[other].height, image, err);
    if (!lv_world_texture(world, s->ids[layer], image, err))
        return false;
    lv_image_make_opaque(image); // as ground is, whatever alpha its image has
    while (image->width > LARGEST_SIDE || image->height > LARGEST_SIDE)
        lv_image_halve(image);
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

// All are brought to the size of the largest.
static bool load_stack(const lv_world *world, stack *s, lv_error *err) {
    int side = 1;
    bool ok = true;
    for (int i = 0; ok && i < s->count; i++) {
        ok = load_layer(world, s, i, err);
        side = (int)lv_max(side, lv_max(s->images[i].width, s->images[i].height));
        s->means[i] = lv_image_mean(&s->images[i]);
    }
    for (int i = 0; ok && i < s->count; i++)
        ok = make_square(&s->images[i], side, err);
    return ok;
}

static void upload_map(lv_ground_textures *textures, const lv_gl_setup *setup, lv_ground_map *map) {
    textures->cells = lv_gl_table(LV_UNIT_CELLS, (lv_gl_format){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
                                  map->colours.width, map->colours.height, map->cells);
    textures->table =
        lv_gl_table(LV_UNIT_LAYERS, (lv_gl_format){GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
                    LV_GROUND_TABLE_WIDTH, (int)(map->table.count / LV_GROUND_TABLE_WIDTH), map->table.items);
    textures->colours = lv_gl_texture(setup, LV_UNIT_FAR_COLOURS, &map->colours, GL_CLAMP_TO_EDGE);
}

bool lv_ground_textures_load(lv_ground_textures *textures, const lv_gl_setup *setup, const lv_world *world,
                             lv_error *err) {
    const lv_ground_kit *kit = &lv_world_source(world)->ground;
    stack types = {.count = kit->type_count}, masks = {.count = kit->mask_count};
    for (int i = 0; i < types.count; i++)
        types.ids[i] = kit->types[i].texture;
    for (int i = 0; i < masks.count; i++)
        masks.ids[i] = kit->masks[i];
    lv_ground_map map = {0};
    const bool ok = load_stack(world, &types, err) && load_stack(world, &masks, err) &&
                    lv_ground_map_make(world, types.means, masks.means, &map, err);
    if (ok) {
        upload_map(textures, setup, &map);
        textures->types = lv_gl_texture_array(setup, LV_UNIT_GROUNDS, types.images, types.count, GL_RGBA8, GL_REPEAT);
        textures->masks = lv_gl_texture_array(setup, LV_UNIT_MASKS, masks.images, masks.count, GL_R8, GL_CLAMP_TO_EDGE);
    }
    lv_ground_map_free(&map);
    for (int i = 0; i < MOST_LAYERS; i++) {
        lv_image_free(&types.images[i]);
        lv_image_free(&masks.images[i]);
    }
    return ok;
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
