// The JSON comes first in the file, and says where each mesh is and how far it reaches. So the meshes are made twice:
// once to be described, and once to be written.
#include "tools/export/writers.h"

#include <stdlib.h>
#include <string.h>

#include "image/raster.h"
#include "os/thread.h"
#include "tools/export/gltf.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, VERSION = 2 };
enum { MIN_CELL_SIZE = sizeof(lv_gltf_vertex) + 6 * sizeof(uint16_t) }; // bytes, for a true cell

#define DESCRIBING 0.4 // its share of the time
#define ADVICE "a GLB holds at most 4 GiB; give --max-error a few tenths of a metre or more, or a smaller --region"

typedef struct glb {
    lv_export_scene scene;
    lv_gltf gltf;
    lv_bytes json;
    lv_bytes *images; // one for each of the finishes'. An empty one is one that memory ran out for
    FILE *stream;
    lv_bytes block; // on its way there
} glb;

static uint64_t size_of(const glb *g) {
    return HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + lv_gltf_padded(g->json.count) + g->gltf.binary_size;
}

static bool check_size(const glb *g, lv_error *err) {
    return size_of(g) <= UINT32_MAX || LV_FAIL(err, LV_ERROR_LIMIT, "it would be too large: " ADVICE);
}

static bool describe_load(void *context, const lv_mesh_batch *batch, lv_error *err) {
    glb *g = context;
    lv_gltf_add_batch(&g->gltf, batch, &g->scene.materials);
    return check_size(g, err);
}

static void encode_image(void *context, int index) {
    glb *g = context;
    const lv_export_job *job = g->scene.job;
    lv_error err;
    if (!lv_export_image_encode(job->world, job->region, g->scene.materials.images.items[index], &g->images[index],
                                &err))
        g->images[index].count = 0;
}

static bool describe(glb *g, lv_error *err) {
    const lv_export_materials *materials = &g->scene.materials;
    if (!lv_export_scene_visit(&g->scene, describe_load, g, 0, DESCRIBING, err))
        return false;
    g->images = calloc(materials->images.count + 1, sizeof *g->images);
    if (!g->images)
        return lv_out_of_memory(err);
    lv_parallel_for((int)materials->images.count, encode_image, g);
    for (size_t i = 0; i < materials->images.count; i++) {
        lv_gltf_add_image(&g->gltf, materials->images.items[i], g->images[i].count);
        g->gltf.out_of_memory |= !g->images[i].count;
    }
    for (size_t i = 0; i < materials->all.count; i++)
        lv_gltf_add_material(&g->gltf, &materials->all.items[i]);
    return (lv_gltf_text(&g->gltf, &g->json) || lv_out_of_memory(err)) && check_size(g, err);
}

static void put_padded(FILE *stream, const void *bytes, size_t size, char padding) {
    fwrite(bytes, 1, size, stream);
    for (uint64_t at = size; at < lv_gltf_padded(size); at++)
        fputc(padding, stream);
}

// Numbers of 2 or 4 bytes each, which are turned little-endian where they are.
static void put_numbers(FILE *stream, void *numbers, size_t size, size_t each) {
    const lv_sample_type type = each == sizeof(uint16_t) ? LV_SAMPLE_U16 : LV_SAMPLE_U32;
    lv_raster_from_order(&(lv_raster){(int)(size / each), 1, 1, type, .samples = numbers}, false);
    put_padded(stream, numbers, size, 0);
}

static void put_indices(glb *g, const lv_export_submesh *submesh, size_t size) {
    void *block = g->block.items;
    for (size_t i = 0; size == sizeof(uint16_t) && i < submesh->indices.count; i++)
        ((uint16_t *)block)[i] = (uint16_t)submesh->indices.items[i];
    if (size == sizeof(uint32_t))
        memcpy(block, submesh->indices.items, submesh->indices.count * size);
    put_numbers(g->stream, block, submesh->indices.count * size, size);
}

static bool write_load(void *context, const lv_mesh_batch *batch, lv_error *err) {
    glb *g = context;
    const lv_export_mesh *mesh = batch->mesh;
    const size_t count = mesh->vertices.count;
    bool ok = LV_RESERVE(&g->block, count * sizeof(lv_gltf_vertex));
    for (size_t i = 0; ok && i < mesh->submeshes.count; i++)
        ok = LV_RESERVE(&g->block, mesh->submeshes.items[i].indices.count * sizeof(uint32_t));
    if (!ok)
        return lv_out_of_memory(err);
    void *block = g->block.items;
    for (size_t i = 0; i < count; i++)
        ((lv_gltf_vertex *)block)[i] = lv_gltf_vertex_of(&mesh->vertices.items[i]);
    put_numbers(g->stream, block, count * sizeof(lv_gltf_vertex), sizeof(float));
    if (lv_gltf_has_colours(mesh)) {
        for (size_t i = 0; i < count; i++)
            ((lv_gltf_colour *)block)[i] = lv_gltf_colour_of(&mesh->vertices.items[i]);
        put_numbers(g->stream, block, count * sizeof(lv_gltf_colour), sizeof(uint16_t));
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        put_indices(g, &mesh->submeshes.items[i], lv_gltf_index_size(mesh));
    return !ferror(g->stream) || LV_FAIL(err, LV_ERROR_IO, "a write failed");
}

static void put_word(FILE *stream, uint64_t word) {
    put_numbers(stream, &(uint32_t){(uint32_t)word}, sizeof(uint32_t), sizeof(uint32_t));
}

static bool write_glb(FILE *stream, const void *content, lv_error *err) {
    glb *g = *(glb *const *)content;
    g->stream = stream;
    if (!describe(g, err))
        return false;
    fputs("glTF", stream);
    put_word(stream, VERSION);
    put_word(stream, size_of(g));
    put_word(stream, lv_gltf_padded(g->json.count));
    fputs("JSON", stream);
    put_padded(stream, g->json.items, g->json.count, ' ');
    put_word(stream, g->gltf.binary_size);
    fwrite("BIN", 1, sizeof "BIN", stream);
    if (!lv_export_scene_visit(&g->scene, write_load, g, DESCRIBING, 1, err))
        return false;
    for (size_t i = 0; i < g->scene.materials.images.count; i++)
        put_padded(stream, g->images[i].items, g->images[i].count, 0);
    return true;
}

bool lv_export_glb(lv_export_job *job, lv_error *err) {
    const double min = lv_export_true_cells(job) * MIN_CELL_SIZE;
    if (min > UINT32_MAX)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: its ground alone would take %.1f GiB, and " ADVICE, job->path,
                       min / (1 << 30));
    glb g = {0};
    const bool ok = lv_export_scene_gather(&g.scene, job, true, err) &&
                    lv_export_add_file(job, job->path, write_glb, &(glb *){&g}, err);
    for (size_t i = 0; g.images && i < g.scene.materials.images.count; i++)
        free(g.images[i].items);
    free(g.images);
    free(g.json.items);
    free(g.block.items);
    lv_gltf_free(&g.gltf);
    lv_export_scene_free(&g.scene);
    return ok;
}
