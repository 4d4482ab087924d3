#include "assets/model_cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"

#define PLACEHOLDER_SIDE 4.0 // metres

// Shares of a texture's pixels that are partly transparent, under which it is drawn as a cut-out, which needs no
// sorting. The first is for a file that asks for blending.
#define BARELY_FAINT 0.005
#define RATHER_FAINT 0.25

#define FAINTEST_SOLID 0.02F // alpha. With any cutoff, a blended surface hides what is drawn behind it later

static uint64_t key_of(const char *text, bool is_z_up) {
    return lv_hash(lv_text_hash(text) + is_z_up);
}

// An id is kept in the map as the place of its model in the array, from 1.
static lv_model_id find(const lv_model_cache *model_cache, uint64_t key) {
    const uintptr_t place = (uintptr_t)lv_hashmap_get(&model_cache->by_key, key);
    return place ? lv_asset_id(LV_ASSET_IMPORTED, place - 1) : 0;
}

static lv_model_id remember(lv_model_cache *model_cache, uint64_t key, lv_model_id id) {
    return id && lv_hashmap_put(&model_cache->by_key, key, (void *)(uintptr_t)(lv_asset_key(id) + 1)) ? id : 0;
}

static lv_imported_model *add(lv_model_cache *model_cache, const char *name) {
    lv_imported_model *entry = calloc(1, sizeof *entry + strlen(name) + 1);
    if (!entry || !LV_PUSH(&model_cache->models, entry)) {
        free(entry);
        return NULL;
    }
    memcpy(entry->name, name, strlen(name) + 1);
    return entry;
}

static lv_model_id newest(const lv_model_cache *model_cache) {
    return lv_asset_id(LV_ASSET_IMPORTED, model_cache->models.count - 1);
}

lv_model_id lv_model_cache_add(lv_model_cache *model_cache, const char *name, lv_model model) {
    lv_imported_model *entry = model.out_of_memory ? NULL : add(model_cache, name);
    if (!entry) {
        lv_model_free(&model);
        return 0;
    }
    entry->model = model;
    return newest(model_cache);
}

void lv_model_cache_discard(lv_model_cache *model_cache, lv_model_id id) {
    lv_model_free(&model_cache->models.items[lv_asset_key(id)]->model);
    for (size_t i = 0; i < model_cache->by_key.capacity; i++) // a removal may move another into its slot
        while (model_cache->by_key.slots[i].value && find(model_cache, model_cache->by_key.slots[i].key) == id)
            lv_hashmap_remove(&model_cache->by_key, model_cache->by_key.slots[i].key);
}

// A cube that stands on its origin.
static bool make_placeholder(lv_model_cache *model_cache, lv_imported_model *entry, double scale, const lv_error *why) {
    const lv_imported_texture *chequer = lv_texture_cache_placeholder(&model_cache->textures);
    const double half = PLACEHOLDER_SIDE / scale / 2;
    static const lv_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int face = 0; chequer && face < 6; face++) {
        const lv_vec3 normal = lv_vec3_scale(axes[face % 3], face < 3 ? 1 : -1), right = axes[(face + 1) % 3];
        const lv_vec3 up = lv_vec3_cross(normal, right),
                      middle = lv_vec3_add_scaled((lv_vec3){0, 0, half}, normal, half);
        lv_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            const lv_vec2 uv = {i == 1 || i == 2, i >= 2};
            const lv_vec3 at =
                lv_vec3_add_scaled(lv_vec3_add_scaled(middle, right, half * (2 * uv.x - 1)), up, half * (2 * uv.y - 1));
            corners[i] = lv_vertex_make(at, normal, uv, (lv_rgba){255, 255, 255, 255});
        }
        lv_model_add(&entry->model, &(lv_material){.texture = chequer->id, .glow = 0.5F}, corners, 4);
    }
    entry->is_placeholder = true;
    entry->fault = lv_text_copy(why->message);
    lv_warn(model_cache->textures.log, "%s; a magenta cube stands in for that model", why->message);
    return chequer && entry->fault && !entry->model.out_of_memory;
}

lv_model_id lv_model_cache_placeholder(lv_model_cache *model_cache, const lv_model_request *request,
                                       const lv_error *why) {
    const uint64_t key = key_of(request->name, false);
    if (find(model_cache, key))
        return find(model_cache, key);
    lv_imported_model *entry = add(model_cache, request->name);
    return entry && make_placeholder(model_cache, entry, request->scale, why)
               ? remember(model_cache, key, newest(model_cache))
               : 0;
}

static bool has_faint_vertex(const lv_model *model, const lv_submesh *submesh) {
    for (size_t i = 0; i < submesh->indices.count; i++)
        if (model->vertices.items[submesh->indices.items[i]].colour.a < UINT8_MAX)
            return true;
    return false;
}

// Exporters ask for blending where none is needed, and only glTF has a word for a cut-out, so the texture decides.
static void choose_blend(const lv_import_material *given, const lv_imported_texture *texture, bool is_faint,
                         lv_material *m) {
    const size_t area = texture ? lv_image_area(&texture->image) : 0;
    const bool has_alpha = texture && texture->solid < area;
    if (given->alpha == LV_ALPHA_IGNORED || (!has_alpha && !is_faint))
        return;
    if (has_alpha)
        m->texture = lv_imported_texture_alpha_test_id(texture);
    const double max_faint = given->alpha == LV_ALPHA_BLEND ? BARELY_FAINT : RATHER_FAINT;
    if (given->alpha == LV_ALPHA_MASK || (!is_faint && (double)texture->faint <= max_faint * (double)area)) {
        m->cutoff = (float)lv_clamp(given->cutoff, 0, 2);
        return;
    }
    m->blend = LV_BLEND_ALPHA;
    m->cutoff = !is_faint && 2 * texture->solid > area ? FAINTEST_SOLID : 0;
}

// Leaves NULL where the material names none. False when memory ran out.
static bool find_texture(lv_model_cache *model_cache, lv_imported_model *entry, const lv_import *import,
                         const lv_import_image *image, const lv_imported_texture **texture) {
    *texture = *image->path ? lv_texture_cache_load_for_model(&model_cache->textures, entry->files.items[0], import,
                                                              image, &entry->files)
                            : NULL;
    return *texture || !*image->path;
}

static bool dress_part(lv_model_cache *model_cache, lv_imported_model *entry, const lv_import *import,
                       lv_submesh *submesh) {
    const lv_import_material *given = &import->materials.items[submesh->material.texture];
    const lv_imported_texture *texture, *mask, *emissive;
    if (!find_texture(model_cache, entry, import, &given->colour, &texture) ||
        !find_texture(model_cache, entry, import, &given->opacity, &mask) ||
        !find_texture(model_cache, entry, import, &given->emissive, &emissive))
        return false;
    if (mask) {
        texture = lv_texture_cache_masked(&model_cache->textures, texture, mask, lv_clamp(given->transmission, 0, 1));
        if (!texture)
            return false;
    }
    submesh->material = (lv_material){.texture = texture ? texture->id : 0,
                                      .glow = (float)lv_clamp(given->glow, 0, 1),
                                      .sampler = {(lv_wrap)given->wrap_u, (lv_wrap)given->wrap_v, given->is_nearest},
                                      .has_back = given->is_two_sided,
                                      .emissive = given->emitted,
                                      .emissive_texture = emissive ? emissive->id : 0};
    choose_blend(given, texture, has_faint_vertex(&import->model, submesh), &submesh->material);
    if (given->is_added) {
        submesh->material.blend = LV_BLEND_ADD;
        submesh->material.is_soft = true;
    }
    return true;
}

// assimp goes on without an MTL, after trying several spellings of its path and then the OBJ's own name.
static void warn_of_missing_materials(const lv_model_cache *model_cache, const char *model, const lv_import *import) {
    for (size_t i = 0; i < import->absent.count; i++) {
        const char *path = import->absent.items[i];
        bool was_found = false;
        for (size_t k = 0; k < import->read.count; k++)
            was_found |= lv_text_equal_nocase(lv_path_name(import->read.items[k]), lv_path_name(path));
        if (!was_found && lv_path_has_extension(path, ".mtl")) {
            lv_warn(model_cache->textures.log, "%s: no such file, so %s lacks its materials", path, model);
            return;
        }
    }
}

static bool load(lv_model_cache *model_cache, lv_imported_model *entry, const lv_model_request *request) {
    const char *path = entry->files.items[0];
    lv_import import;
    lv_error err;
    const bool is_read =
        lv_import_read(&model_cache->importer, path, request->is_z_up, model_cache->textures.inputs, &import, &err);
    bool ok =
        is_read || (err.code != LV_ERROR_MEMORY && lv_inputs_set_fault(model_cache->textures.inputs, path, &err) &&
                    make_placeholder(model_cache, entry, request->scale, &err));
    for (size_t i = 0; ok && i < import.read.count; i++)
        ok = lv_paths_add(&entry->files, lv_text_copy(import.read.items[i]));
    for (size_t i = 0; ok && is_read && i < import.model.submeshes.count; i++)
        ok = dress_part(model_cache, entry, &import, &import.model.submeshes.items[i]);
    for (size_t i = 0; ok && i < import.warnings.count; i++)
        lv_warn(model_cache->textures.log, "%s: %s", path, import.warnings.items[i]);
    if (ok && is_read) {
        entry->origin = import.origin;
        warn_of_missing_materials(model_cache, path, &import);
        entry->model = import.model;
        import.model = (lv_model){0};
    }
    lv_import_free(&import);
    return ok;
}

// Two names may be one file.
static lv_model_id load_by_path(lv_model_cache *model_cache, const lv_model_request *request, const char *path) {
    char *absolute = lv_path_absolute(path);
    if (!absolute)
        return 0;
    const uint64_t key = key_of(absolute, request->is_z_up);
    free(absolute);
    if (find(model_cache, key))
        return find(model_cache, key);
    lv_imported_model *entry = add(model_cache, request->name);
    return entry && lv_paths_add(&entry->files, lv_text_copy(path)) && load(model_cache, entry, request)
               ? remember(model_cache, key, newest(model_cache))
               : 0;
}

lv_model_id lv_model_cache_load(lv_model_cache *model_cache, const lv_model_request *request) {
    const uint64_t key = key_of(request->name, request->is_z_up);
    if (find(model_cache, key))
        return find(model_cache, key);
    char *path = lv_path_find(request->folder, request->name);
    const lv_model_id id = path ? load_by_path(model_cache, request, path) : 0;
    free(path);
    return remember(model_cache, key, id);
}

void lv_model_cache_free(lv_model_cache *model_cache) {
    for (size_t i = 0; i < model_cache->models.count; i++) {
        lv_model_free(&model_cache->models.items[i]->model);
        lv_paths_free(&model_cache->models.items[i]->files);
        free(model_cache->models.items[i]->fault);
        free(model_cache->models.items[i]);
    }
    free(model_cache->models.items);
    lv_hashmap_free(&model_cache->by_key, NULL);
    lv_subprocess_end(&model_cache->importer);
    lv_texture_cache_free(&model_cache->textures);
    *model_cache = (lv_model_cache){0};
}
