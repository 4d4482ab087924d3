// The GLB writer. The JSON chunk comes first in the file, and holds the offset and bounds of every mesh. The meshes are
// therefore built twice: once to describe them, and once to write them.
#include "tools/export/writers.h"

#include <stdlib.h>
#include <string.h>

#include "image/raster.h"
#include "os/thread.h"
#include "tools/export/gltf.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, VERSION = 2 };
enum { MIN_CELL_SIZE = sizeof(lv_gltf_vertex) + 6 * sizeof(uint16_t) }; // bytes for a cell that is not decimated

#define DESCRIBE_FRACTION 0.4 // the fraction of the time that the first pass takes
#define SIZE_ADVICE "a GLB holds at most 4 GiB; give --max-error a few tenths of a metre or more, or a smaller --region"

typedef struct glb_writer {
    lv_export_scene scene;
    lv_gltf gltf;
    lv_bytes json;
    lv_bytes *images; // the encoded file of each image in scene.materials. Empty if memory ran out
    FILE *stream;
    lv_bytes block; // scratch space for data that is about to be written
} glb_writer;

static uint64_t file_size(const glb_writer *writer) {
    return HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + lv_gltf_padded(writer->json.count) + writer->gltf.binary_size;
}

static bool check_size(const glb_writer *writer, lv_error *err) {
    return file_size(writer) <= UINT32_MAX || LV_FAIL(err, LV_ERROR_LIMIT, "it would be too large: " SIZE_ADVICE);
}

static bool describe_batch(void *context, const lv_mesh_batch *batch, lv_error *err) {
    glb_writer *writer = context;
    lv_gltf_add_batch(&writer->gltf, batch, &writer->scene.materials);
    return check_size(writer, err);
}

static void encode_image(void *context, int index) {
    glb_writer *writer = context;
    const lv_export_job *job = writer->scene.job;
    lv_error err;
    if (!lv_export_image_encode(job->world, job->region, writer->scene.materials.images.items[index],
                                &writer->images[index], &err))
        writer->images[index].count = 0;
}

static bool describe(glb_writer *writer, lv_error *err) {
    const lv_export_materials *materials = &writer->scene.materials;
    if (!lv_export_scene_visit(&writer->scene, describe_batch, writer, 0, DESCRIBE_FRACTION, err))
        return false;
    writer->images = calloc(materials->images.count + 1, sizeof *writer->images);
    if (!writer->images)
        return lv_out_of_memory(err);
    lv_parallel_for((int)materials->images.count, encode_image, writer);
    for (size_t i = 0; i < materials->images.count; i++) {
        lv_gltf_add_image(&writer->gltf, materials->images.items[i], writer->images[i].count);
        writer->gltf.out_of_memory |= !writer->images[i].count;
    }
    for (size_t i = 0; i < materials->all.count; i++)
        lv_gltf_add_material(&writer->gltf, &materials->all.items[i]);
    writer->gltf.copyright = lv_world_credit(writer->scene.job->world);
    return (lv_gltf_serialise(&writer->gltf, &writer->json) || lv_out_of_memory(err)) && check_size(writer, err);
}

static void put_padded(FILE *stream, const void *bytes, size_t size, char padding) {
    fwrite(bytes, 1, size, stream);
    for (uint64_t at = size; at < lv_gltf_padded(size); at++)
        fputc(padding, stream);
}

// Writes numbers of 2 or 4 bytes each, after converting them to little-endian in place.
static void put_numbers(FILE *stream, void *numbers, size_t size, size_t each) {
    const lv_sample_type type = each == sizeof(uint16_t) ? LV_SAMPLE_U16 : LV_SAMPLE_U32;
    lv_raster_from_order(
        &(lv_raster){.cols = (int)(size / each), .rows = 1, .channels = 1, .type = type, .samples = numbers}, false);
    put_padded(stream, numbers, size, 0);
}

static void put_indices(glb_writer *writer, const lv_export_submesh *submesh, size_t size) {
    void *block = writer->block.items;
    for (size_t i = 0; size == sizeof(uint16_t) && i < submesh->indices.count; i++)
        ((uint16_t *)block)[i] = (uint16_t)submesh->indices.items[i];
    if (size == sizeof(uint32_t))
        memcpy(block, submesh->indices.items, submesh->indices.count * size);
    put_numbers(writer->stream, block, submesh->indices.count * size, size);
}

static bool write_batch(void *context, const lv_mesh_batch *batch, lv_error *err) {
    glb_writer *writer = context;
    const lv_export_mesh *mesh = batch->mesh;
    const size_t count = mesh->vertices.count;
    bool ok = LV_RESERVE(&writer->block, count * sizeof(lv_gltf_vertex));
    for (size_t i = 0; ok && i < mesh->submeshes.count; i++)
        ok = LV_RESERVE(&writer->block, mesh->submeshes.items[i].indices.count * sizeof(uint32_t));
    if (!ok)
        return lv_out_of_memory(err);
    void *block = writer->block.items;
    for (size_t i = 0; i < count; i++)
        ((lv_gltf_vertex *)block)[i] = lv_gltf_vertex_of(&mesh->vertices.items[i]);
    put_numbers(writer->stream, block, count * sizeof(lv_gltf_vertex), sizeof(float));
    if (lv_gltf_has_colours(mesh)) {
        for (size_t i = 0; i < count; i++)
            ((lv_gltf_colour *)block)[i] = lv_gltf_colour_of(&mesh->vertices.items[i]);
        put_numbers(writer->stream, block, count * sizeof(lv_gltf_colour), sizeof(uint16_t));
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        put_indices(writer, &mesh->submeshes.items[i], lv_gltf_index_size(mesh));
    return !ferror(writer->stream) || LV_FAIL(err, LV_ERROR_IO, "a write failed");
}

static void put_u32(FILE *stream, uint64_t value) {
    put_numbers(stream, &(uint32_t){(uint32_t)value}, sizeof(uint32_t), sizeof(uint32_t));
}

static bool write_glb(FILE *stream, const void *content, lv_error *err) {
    glb_writer *writer = *(glb_writer *const *)content;
    writer->stream = stream;
    if (!describe(writer, err))
        return false;
    fputs("glTF", stream);
    put_u32(stream, VERSION);
    put_u32(stream, file_size(writer));
    put_u32(stream, lv_gltf_padded(writer->json.count));
    fputs("JSON", stream);
    put_padded(stream, writer->json.items, writer->json.count, ' ');
    put_u32(stream, writer->gltf.binary_size);
    fwrite("BIN", 1, sizeof "BIN", stream);
    if (!lv_export_scene_visit(&writer->scene, write_batch, writer, DESCRIBE_FRACTION, 1, err))
        return false;
    for (size_t i = 0; i < writer->scene.materials.images.count; i++)
        put_padded(stream, writer->images[i].items, writer->images[i].count, 0);
    return true;
}

bool lv_export_glb(lv_export_job *job, lv_error *err) {
    const double min_size = lv_export_exact_cell_count(job) * MIN_CELL_SIZE;
    if (min_size > UINT32_MAX)
        return LV_FAIL(err, LV_ERROR_LIMIT, "%s: the terrain alone would take %.1f GiB, and " SIZE_ADVICE, job->path,
                       min_size / (1 << 30));
    glb_writer writer = {0};
    const bool ok = lv_export_scene_gather(&writer.scene, job, true, err) &&
                    lv_export_add_file(job, job->path, write_glb, &(glb_writer *){&writer}, err);
    for (size_t i = 0; writer.images && i < writer.scene.materials.images.count; i++)
        free(writer.images[i].items);
    free(writer.images);
    free(writer.json.items);
    free(writer.block.items);
    lv_gltf_free(&writer.gltf);
    lv_export_scene_free(&writer.scene);
    return ok;
}
