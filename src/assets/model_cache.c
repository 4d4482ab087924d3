#include "assets/model_cache.h"

#include <stdlib.h>
#include <string.h>

#include "core/hash.h"
#include "core/text.h"

#define PLACEHOLDER_SIDE 4.0 // metres

// A texture with at most this fraction of translucent pixels is alpha-tested instead of blended, which needs no
// sorting. The first limit applies when the file asks for blending.
#define MAX_TRANSLUCENT_IF_BLEND 0.005
#define MAX_TRANSLUCENT 0.25

#define BLEND_CUTOFF 0.02F // with any cutoff, a blended surface hides what is drawn behind it later

static uint64_t key_of(const char *text, bool is_z_up) {
    return lv_hash(lv_text_hash(text) + is_z_up);
}

// The hash map stores a model's index plus one, because NULL means absent.
static lv_model_id find_id(const lv_model_cache *cache, uint64_t key) {
    const uintptr_t index_plus_one = (uintptr_t)lv_hashmap_get(&cache->by_key, key);
    return index_plus_one ? lv_asset_id(LV_ASSET_IMPORTED, index_plus_one - 1) : 0;
}

static lv_model_id store_id(lv_model_cache *cache, uint64_t key, lv_model_id id) {
    return id && lv_hashmap_put(&cache->by_key, key, (void *)(uintptr_t)(lv_asset_key(id) + 1)) ? id : 0;
}

static lv_imported_model *add_entry(lv_model_cache *cache, const char *name) {
    lv_imported_model *entry = calloc(1, sizeof *entry + strlen(name) + 1);
    if (!entry || !LV_PUSH(&cache->models, entry)) {
        free(entry);
        return NULL;
    }
    memcpy(entry->name, name, strlen(name) + 1);
    return entry;
}

static lv_model_id newest_id(const lv_model_cache *cache) {
    return lv_asset_id(LV_ASSET_IMPORTED, cache->models.count - 1);
}

lv_model_id lv_model_cache_add(lv_model_cache *cache, const char *name, lv_model model) {
    lv_imported_model *entry = model.out_of_memory ? NULL : add_entry(cache, name);
    if (!entry) {
        lv_model_free(&model);
        return 0;
    }
    entry->model = model;
    return newest_id(cache);
}

void lv_model_cache_discard(lv_model_cache *cache, lv_model_id id) {
    lv_model_free(&cache->models.items[lv_asset_key(id)]->model);
    for (size_t i = 0; i < cache->by_key.capacity; i++) // a removal may move another key into the slot
        while (cache->by_key.slots[i].value && find_id(cache, cache->by_key.slots[i].key) == id)
            lv_hashmap_remove(&cache->by_key, cache->by_key.slots[i].key);
}

// Makes the entry a chequered cube, with its origin at the centre of its base, and logs the warning.
static bool make_placeholder(lv_model_cache *cache, lv_imported_model *entry, const lv_model_request *request,
                             const lv_error *why) {
    const lv_imported_texture *chequer = lv_texture_cache_placeholder(&cache->textures);
    const double half = PLACEHOLDER_SIDE / request->scale / 2;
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
        lv_model_add_polygon(&entry->model, &(lv_material){.texture = chequer->id, .glow = 0.5F}, corners, 4);
    }
    entry->is_placeholder = true;
    entry->fault = lv_text_copy(why->message);
    if (!request->is_required)
        lv_warn(cache->textures.log, "%s; a magenta cube stands in for that model", why->message);
    return chequer && entry->fault && !entry->model.out_of_memory;
}

lv_model_id lv_model_cache_placeholder(lv_model_cache *cache, const lv_model_request *request, const lv_error *why) {
    const uint64_t key = key_of(request->name, false);
    if (find_id(cache, key))
        return find_id(cache, key);
    lv_imported_model *entry = add_entry(cache, request->name);
    return entry && make_placeholder(cache, entry, request, why) ? store_id(cache, key, newest_id(cache)) : 0;
}

static bool has_translucent_vertex(const lv_model *model, const lv_submesh *submesh) {
    for (size_t i = 0; i < submesh->indices.count; i++)
        if (model->vertices.items[submesh->indices.items[i]].colour.a < UINT8_MAX)
            return true;
    return false;
}

// Chooses between opaque, alpha-tested and blended. Exporters often ask for blending where none is needed, and only
// glTF can ask for an alpha test, so the texture's pixels decide.
static void choose_blend(const lv_import_material *source, const lv_imported_texture *texture, bool has_vertex_alpha,
                         lv_material *material) {
    const size_t area = texture ? lv_image_area(&texture->image) : 0;
    const bool has_alpha = texture && texture->opaque_pixels < area;
    if (source->alpha == LV_ALPHA_IGNORED || (!has_alpha && !has_vertex_alpha))
        return;
    if (has_alpha)
        material->texture = lv_imported_texture_alpha_test_id(texture);
    const double max_translucent = source->alpha == LV_ALPHA_BLEND ? MAX_TRANSLUCENT_IF_BLEND : MAX_TRANSLUCENT;
    if (source->alpha == LV_ALPHA_MASK ||
        (!has_vertex_alpha && (double)texture->translucent_pixels <= max_translucent * (double)area)) {
        material->cutoff = (float)lv_clamp(source->cutoff, 0, 2);
        return;
    }
    material->blend = LV_BLEND_ALPHA;
    material->cutoff = !has_vertex_alpha && 2 * texture->opaque_pixels > area ? BLEND_CUTOFF : 0;
}

// Sets `texture` to NULL if the material has no such image. False when memory ran out.
static bool load_texture(lv_model_cache *cache, lv_imported_model *entry, const lv_import *import,
                         const lv_import_image *image, const lv_imported_texture **texture) {
    *texture = *image->path ? lv_texture_cache_load_for_model(&cache->textures, entry->files.items[0], import, image,
                                                              &entry->files)
                            : NULL;
    return *texture || !*image->path;
}

// Replaces the material index that lv_import_read left in a submesh with the real material, and loads its textures.
static bool resolve_material(lv_model_cache *cache, lv_imported_model *entry, const lv_import *import,
                             lv_submesh *submesh) {
    const lv_import_material *source = &import->materials.items[submesh->material.texture];
    const lv_imported_texture *texture, *mask, *emissive;
    if (!load_texture(cache, entry, import, &source->colour, &texture) ||
        !load_texture(cache, entry, import, &source->opacity, &mask) ||
        !load_texture(cache, entry, import, &source->emissive, &emissive))
        return false;
    if (mask) {
        texture = lv_texture_cache_masked(&cache->textures, texture, mask, lv_clamp(source->transmission, 0, 1));
        if (!texture)
            return false;
    }
    submesh->material = (lv_material){.texture = texture ? texture->id : 0,
                                      .glow = (float)lv_clamp(source->glow, 0, 1),
                                      .sampler = {(lv_wrap)source->wrap_u, (lv_wrap)source->wrap_v, source->is_nearest},
                                      .has_back = source->is_two_sided,
                                      .emissive = source->emissive_colour,
                                      .emissive_texture = emissive ? emissive->id : 0};
    choose_blend(source, texture, has_translucent_vertex(&import->model, submesh), &submesh->material);
    if (source->is_additive) {
        submesh->material.blend = LV_BLEND_ADD;
        submesh->material.no_collision = true;
    }
    return true;
}

// assimp silently does without a missing MTL file, after trying several spellings of its path and then the OBJ's own
// name.
static void warn_if_mtl_missing(const lv_model_cache *cache, const char *model, const lv_import *import) {
    for (size_t i = 0; i < import->missing_files.count; i++) {
        const char *path = import->missing_files.items[i];
        bool was_found = false;
        for (size_t k = 0; k < import->found_files.count; k++)
            was_found |= lv_text_equal_nocase(lv_path_name(import->found_files.items[k]), lv_path_name(path));
        if (!was_found && lv_path_has_extension(path, ".mtl")) {
            lv_warn(cache->textures.log, "%s: no such file, so %s lacks its materials", path, model);
            return;
        }
    }
}

static bool import_file(lv_model_cache *cache, lv_imported_model *entry, const lv_model_request *request) {
    const char *path = entry->files.items[0];
    lv_import import;
    lv_error err;
    const bool is_read =
        lv_import_read(&cache->importer, path, request->is_z_up, cache->textures.inputs, &import, &err);
    bool ok = is_read || (err.code != LV_ERROR_MEMORY && lv_inputs_set_fault(cache->textures.inputs, path, &err) &&
                          make_placeholder(cache, entry, request, &err));
    for (size_t i = 0; ok && i < import.found_files.count; i++)
        ok = lv_paths_add(&entry->files, lv_text_copy(import.found_files.items[i]));
    for (size_t i = 0; ok && is_read && i < import.model.submeshes.count; i++)
        ok = resolve_material(cache, entry, &import, &import.model.submeshes.items[i]);
    for (size_t i = 0; ok && i < import.warnings.count; i++)
        lv_warn(cache->textures.log, "%s: %s", path, import.warnings.items[i]);
    if (ok && is_read) {
        entry->origin = import.origin;
        warn_if_mtl_missing(cache, path, &import);
        entry->model = import.model;
        import.model = (lv_model){0};
    }
    lv_import_free(&import);
    return ok;
}

// Looks the file up by its absolute path first, because two names may refer to one file.
static lv_model_id load_by_path(lv_model_cache *cache, const lv_model_request *request, const char *path) {
    const uint64_t path_key = lv_path_key(path), key = lv_hash(path_key + request->is_z_up);
    if (!path_key)
        return 0;
    if (find_id(cache, key))
        return find_id(cache, key);
    lv_imported_model *entry = add_entry(cache, request->name);
    return entry && lv_paths_add(&entry->files, lv_text_copy(path)) && import_file(cache, entry, request)
               ? store_id(cache, key, newest_id(cache))
               : 0;
}

lv_model_id lv_model_cache_load(lv_model_cache *cache, const lv_model_request *request) {
    const uint64_t key = key_of(request->name, request->is_z_up);
    if (find_id(cache, key))
        return find_id(cache, key);
    char *path = lv_path_find(request->folder, request->name);
    const lv_model_id id = path ? load_by_path(cache, request, path) : 0;
    free(path);
    return store_id(cache, key, id);
}

void lv_model_cache_free(lv_model_cache *cache) {
    for (size_t i = 0; i < cache->models.count; i++) {
        lv_model_free(&cache->models.items[i]->model);
        lv_paths_free(&cache->models.items[i]->files);
        free(cache->models.items[i]->fault);
        free(cache->models.items[i]);
    }
    free(cache->models.items);
    lv_hashmap_free(&cache->by_key, NULL);
    lv_subprocess_end(&cache->importer);
    lv_texture_cache_free(&cache->textures);
    *cache = (lv_model_cache){0};
}
