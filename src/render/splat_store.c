#include "render/splat_store.h"

#include <stdio.h>

#include "visibility/splat_tiling.h"

// The array has a layer for each material that has a texture. Without any, the shader still needs an array.
static GLuint upload_textures(const lv_gl_setup *setup, const lv_splat *splat) {
    const lv_mipmaps blank = {1, {{1, 1, &(lv_rgba){0}}}}, *layers[LV_MAX_SPLAT_MATERIALS] = {&blank};
    int count = 0;
    for (int i = 0; i < splat->count; i++)
        if (splat->materials[i].texture.count)
            layers[count++] = &splat->materials[i].texture;
    count += !count;
    const GLuint array = lv_gl_texture_array(setup, LV_UNIT_TERRAIN_TYPES, *layers, count, GL_RGBA8, LV_REPEATING);
    for (int i = 0; i < count; i++)
        lv_gl_upload_layer(i, layers[i]);
    return array;
}

// See MATERIALS in shaders/terrain_splat.glsl.
static void define_materials(const lv_splat *splat, char *macro, size_t size) {
    int packed[LV_MAX_SPLAT_MATERIALS] = {0};
    for (int i = 0, layer = 0; i < splat->count; i++) {
        const lv_splat_material *m = &splat->materials[i];
        packed[i] = (m->texture.count ? ++layer : 0) << 24 | m->mean.r << 16 | m->mean.g << 8 | m->mean.b;
    }
    snprintf(macro, size, "SPLAT_MATERIALS %d,%d,%d,%d,%d,%d,%d,%d", packed[0], packed[1], packed[2], packed[3],
             packed[4], packed[5], packed[6], packed[7]);
}

void lv_splat_store_open(lv_splat_store *store, const lv_gl_setup *setup, const lv_splat *splat) {
    *store = (lv_splat_store){splat, .variants = {"NO_SPLAT", "NO_SPLAT_MATERIALS"}};
    if (!splat)
        return;
    const int layers = splat->count > LV_SPLAT_CHANNELS ? 2 : 1;
    snprintf(store->variants[0], sizeof *store->variants, "SPLAT_LAYERS %d", layers);
    define_materials(splat, store->variants[1], sizeof *store->variants);
    store->textures = upload_textures(setup, splat);
    store->weights = lv_gl_texture_array(setup, LV_UNIT_MASKS, splat->weights, layers, GL_RGBA8, LV_CLAMPED);
    for (int i = 0; i < layers; i++)
        lv_gl_upload_layer(i, &splat->weights[i]);
}

void lv_splat_store_close(lv_splat_store *store) {
    glDeleteTextures(2, (GLuint[]){store->textures, store->weights});
}

void lv_splat_store_bind(const lv_splat_store *store, const lv_program *program, lv_vec3 eye) {
    const lv_splat *splat = store->splat;
    float frames[LV_MAX_SPLAT_MATERIALS][4] = {{0}};
    for (int i = 0; i < splat->count; i++) {
        const lv_splat_material *m = &splat->materials[i];
        const lv_vec3 origin = {remainder(eye.x / m->size, LV_SPLAT_PERIOD),
                                remainder(eye.y / m->size, LV_SPLAT_PERIOD),
                                remainder(eye.z / m->size, LV_SPLAT_PERIOD)};
        lv_gl_vec4(frames[i], origin, (m->is_random ? -1 : 1) / m->size);
    }
    lv_program_set_vec4s(program, "u_material_frames[0]", *frames, LV_MAX_SPLAT_MATERIALS);
    const lv_vec2 scale = {1 / (splat->rect.max.x - splat->rect.min.x), -1 / (splat->rect.max.y - splat->rect.min.y)};
    lv_program_set_vec2(program, "u_splat_scale", scale);
    lv_program_set_vec2(program, "u_splat_origin",
                        (lv_vec2){(eye.x - splat->rect.min.x) * scale.x, (eye.y - splat->rect.max.y) * scale.y});
    lv_program_set_float(program, "u_splat_reach", splat->covers_map ? FLT_MAX : 0.5);
    lv_gl_bind(LV_UNIT_TERRAIN_TYPES, GL_TEXTURE_2D_ARRAY, store->textures);
    lv_gl_bind(LV_UNIT_MASKS, GL_TEXTURE_2D_ARRAY, store->weights);
}
