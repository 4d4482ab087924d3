// The Wavefront OBJ writer.
#include "tools/export/writers.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "tools/export/export_scene.h"

enum { POSITION_DECIMALS = 5, NORMAL_DECIMALS = 3, UV_DECIMALS = 6 };
enum { BLOCK_SIZE = 1 << 16, MAX_LINE = 256 }; // bytes. The limit on a line applies to numbers and names

#define COUNT_FRACTION 0.1 // the fraction of the time that counting the triangles takes
#define HEADER "# From landview. Metres; Y is up, and -Z is north.\nmtllib %s.mtl\n"

typedef struct obj_writer {
    lv_export_scene scene;
    lv_arena arena;
    const char *stem; // the common prefix of the paths of the MTL and the textures
    double triangles;

    FILE *stream;
    uint64_t vertices, uvs; // how many have been written
    size_t used;
    char block[BLOCK_SIZE];
} obj_writer;

static bool fail_as_too_large(const lv_export_job *job, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_LIMIT,
                   "%s: would have over %d million triangles, which is the limit; a .glb shares its meshes, and "
                   "--max-error, --region and --only each make fewer",
                   job->path, LV_OBJ_MAX_TRIANGLES / 1000000);
}

static bool count_triangles(void *context, const lv_mesh_batch *batch, lv_error *err) {
    obj_writer *writer = context;
    for (size_t i = 0; i < batch->mesh->submeshes.count; i++)
        writer->triangles += (double)batch->count * (double)batch->mesh->submeshes.items[i].indices.count / 3;
    return writer->triangles <= LV_OBJ_MAX_TRIANGLES || fail_as_too_large(writer->scene.job, err);
}

// Lines of numbers make up nearly all of the file. They are formatted by hand, because printf is ten times slower.

static void flush(obj_writer *writer) {
    fwrite(writer->block, 1, writer->used, writer->stream);
    writer->used = 0;
}

static char *begin_line(obj_writer *writer, const char *keyword) {
    if (writer->used + MAX_LINE > BLOCK_SIZE)
        flush(writer);
    char *at = writer->block + writer->used;
    while (*keyword)
        *at++ = *keyword++;
    return at;
}

static void end_line(obj_writer *writer, char *at) {
    *at++ = '\n';
    writer->used = (size_t)(at - writer->block);
}

// Writes `number` with a decimal point before its last `decimals` digits, and without trailing zeros.
static char *put_digits(char *at, uint64_t number, int decimals) {
    for (; decimals && number % 10 == 0; decimals--)
        number /= 10;
    char reversed[24];
    int count = 0;
    for (; number || count <= decimals; number /= 10)
        reversed[count++] = (char)('0' + number % 10);
    while (count) {
        if (count == decimals)
            *at++ = '.';
        *at++ = reversed[--count];
    }
    return at;
}

static void put_numbers(obj_writer *writer, const char *keyword, const double *numbers, int count, int decimals) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    char *at = begin_line(writer, keyword);
    for (int i = 0; i < count; i++) {
        const uint64_t steps = (uint64_t)lv_min(1e18, fabs(numbers[i]) * scales[decimals] + 0.5);
        *at++ = ' ';
        if (steps && numbers[i] < 0)
            *at++ = '-';
        at = put_digits(at, steps, decimals);
    }
    end_line(writer, at);
}

static void put_vector(obj_writer *writer, const char *keyword, lv_vec3 z_up, int decimals) {
    const lv_vec3 v = lv_y_up(z_up);
    put_numbers(writer, keyword, (double[]){v.x, v.y, v.z}, 3, decimals);
}

static void put_face(obj_writer *writer, const uint32_t corners[3], bool is_mirrored) {
    char *at = begin_line(writer, "f");
    for (int i = 0; i < 3; i++) {
        const uint64_t corner = corners[is_mirrored ? 2 - i : i],
                       numbers[] = {writer->vertices, writer->uvs, writer->vertices};
        for (size_t k = 0; k < LV_COUNT(numbers); k++) {
            *at++ = k ? '/' : ' ';
            at = put_digits(at, numbers[k] + corner + 1, 0);
        }
    }
    end_line(writer, at);
}

// Edits a name in place, so that it cannot end or continue its line, start a comment, or contain terminal control
// codes.
static void sanitise_name(char *name) {
    lv_text_make_printable(name);
    for (char *c = strpbrk(name, " #\\?"); c; c = strpbrk(c, " #\\?"))
        *c = '_';
}

static void put_name(FILE *stream, const char *name) {
    char sanitised[MAX_LINE] = "";
    lv_text_append(sanitised, sizeof sanitised, *name ? name : "_");
    sanitise_name(sanitised);
    fprintf(stream, "o %s\n", sanitised);
}

static void put_node(obj_writer *writer, const lv_mesh_batch *batch, const lv_export_node *node) {
    const lv_export_mesh *mesh = batch->mesh;
    const lv_export_vertex *vertices = mesh->vertices.items, *end = vertices + mesh->vertices.count;
    const bool is_mirrored = node->scale < 0;
    flush(writer);
    put_name(writer->stream, node->name ? node->name : batch->name);
    for (const lv_export_vertex *v = vertices; v < end; v++)
        put_vector(writer, "v", lv_transform_apply(node->transform, lv_vec3_scale(v->position, node->scale)),
                   POSITION_DECIMALS);
    for (const lv_export_vertex *v = vertices; v < end; v++)
        put_vector(writer, "vn",
                   lv_quat_rotate(node->transform.rotation, lv_vec3_scale(v->normal, is_mirrored ? -1 : 1)),
                   NORMAL_DECIMALS);
    for (const lv_export_submesh *submesh = mesh->submeshes.items;
         submesh < mesh->submeshes.items + mesh->submeshes.count; submesh++) {
        flush(writer);
        fprintf(writer->stream, "usemtl %s\n", writer->scene.materials.all.items[submesh->material].name);
        for (size_t i = 0; i < submesh->indices.count; i += 3)
            put_face(writer, &submesh->indices.items[i], is_mirrored);
    }
    writer->vertices += mesh->vertices.count;
}

// All the nodes of a batch share their texture coordinates. In OBJ, v runs up from the bottom.
static bool write_batch(void *context, const lv_mesh_batch *batch, lv_error *err) {
    obj_writer *writer = context;
    for (size_t i = 0; i < batch->mesh->vertices.count; i++) {
        const lv_vec2 uv = batch->mesh->vertices.items[i].uv;
        put_numbers(writer, "vt", (double[]){uv.x, 1 - uv.y}, 2, UV_DECIMALS);
    }
    for (size_t i = 0; i < batch->count && !ferror(writer->stream); i++)
        put_node(writer, batch, &batch->nodes[i]);
    writer->uvs += batch->mesh->vertices.count;
    flush(writer);
    return !ferror(writer->stream) || LV_FAIL(err, LV_ERROR_IO, "a write failed");
}

static bool write_obj(FILE *stream, const void *content, lv_error *err) {
    obj_writer *writer = *(obj_writer *const *)content;
    writer->stream = stream;
    fprintf(stream, HEADER, lv_path_name(writer->stem));
    if (lv_world_credit(writer->scene.job->world))
        fprintf(stream, "# %s\n", lv_world_credit(writer->scene.job->world));
    return lv_export_scene_visit(&writer->scene, write_batch, writer, COUNT_FRACTION, 1, err);
}

typedef struct suffix {
    char text[48];
} suffix;

// What follows the stem in an image's path.
static suffix suffix_of(const obj_writer *writer, size_t image) {
    suffix s = {"_files/ground.jpg"};
    if (!lv_export_image_is_jpeg(writer->scene.materials.images.items[image]))
        snprintf(s.text, sizeof s.text, "_files/texture-%zu.png", image);
    return s;
}

static void put_colour(FILE *stream, const char *keyword, lv_vec3 colour) {
    fprintf(stream, "%s %.4f %.4f %.4f\n", keyword, colour.x, colour.y, colour.z);
}

// MTL can clamp both axes or neither, and cannot mirror.
static void put_texture_map(FILE *stream, const obj_writer *writer, const char *keyword, size_t image,
                            lv_texture_sampler sampler) {
    if (image == LV_NO_IMAGE)
        return;
    const bool is_clamped = sampler.u == LV_WRAP_CLAMP && sampler.v == LV_WRAP_CLAMP;
    const suffix s = suffix_of(writer, image);
    fprintf(stream, "%s %s%s%s\n", keyword, is_clamped ? "-clamp on " : "", lv_path_name(writer->stem), s.text);
}

static void put_material(FILE *stream, const obj_writer *writer, size_t index) {
    const lv_export_material *material = &writer->scene.materials.all.items[index];
    const lv_vec3 colour = lv_rgba_fractions(material->colour);
    fprintf(stream, "newmtl %s\n", material->name);
    put_colour(stream, "Kd", colour);
    fputs(material->is_glossy ? "Ks 0.5 0.5 0.5\nNs 700\nillum 2\n" : "Ks 0 0 0\nNs 0\nillum 1\n", stream);
    if (material->glow > 0)
        put_colour(stream, "Ke", lv_vec3_scale(lv_rgba_fractions(material->emissive), material->glow));
    if (material->is_blended)
        fprintf(stream, "d %.4f\n", material->colour.a / 255.0);
    put_texture_map(stream, writer, "map_Kd", material->image, material->sampler);
    put_texture_map(stream, writer, "map_d",
                    material->is_blended || material->cutoff > 0 ? material->image : LV_NO_IMAGE, material->sampler);
    put_texture_map(stream, writer, "map_Ke", material->emissive_image, material->sampler);
    fputc('\n', stream);
}

static bool write_mtl(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const obj_writer *writer = content;
    for (size_t i = 0; i < writer->scene.materials.all.count; i++)
        put_material(stream, writer, i);
    return true;
}

static bool write_bytes(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const lv_bytes *bytes = content;
    fwrite(bytes->items, 1, bytes->count, stream);
    return true;
}

// Returns the stem followed by `ending`, in memory that lasts until the export ends. NULL on failure.
static const char *path_with(obj_writer *writer, const char *ending, lv_error *err) {
    const size_t size = strlen(writer->stem) + strlen(ending) + 1;
    char *path = lv_arena_alloc(&writer->arena, size, 1);
    if (path)
        snprintf(path, size, "%s%s", writer->stem, ending);
    else
        lv_out_of_memory(err);
    return path;
}

static bool save_image(obj_writer *writer, size_t index, lv_error *err) {
    lv_export_job *job = writer->scene.job;
    const suffix s = suffix_of(writer, index);
    const char *folder = path_with(writer, "_files", err), *path = path_with(writer, s.text, err);
    lv_bytes bytes = {0};
    const bool ok =
        folder && path && lv_output_batch_add_folder(&job->files, folder, err) &&
        lv_export_image_encode(job->world, job->region, writer->scene.materials.images.items[index], &bytes, err) &&
        lv_export_add_file(job, path, write_bytes, &bytes, err);
    free(bytes.items);
    return ok;
}

// Returns true if the OBJ that is about to be replaced is an earlier export with the same stem.
static bool is_earlier_stem(const obj_writer *writer) {
    lv_error ignored;
    lv_file *file = lv_file_open(writer->scene.job->path, &ignored);
    char wanted[1024], found[sizeof wanted] = "";
    snprintf(wanted, sizeof wanted, HEADER, lv_path_name(writer->stem));
    if (file)
        lv_file_read_at(file, 0, found, strlen(wanted));
    lv_file_close(file);
    return strcmp(found, wanted) == 0;
}

// Finds a stem for which no file of the export would overwrite an unrelated file: NAME, NAME-2, NAME-3 and so on.
static bool choose_stem(obj_writer *writer, lv_error *err) {
    const lv_export_job *job = writer->scene.job;
    const int length = (int)(strlen(job->path) - strlen(lv_path_extension(job->path)));
    for (int attempt = 1;; attempt++) {
        char *stem = attempt > 1 ? lv_text_format("%.*s-%d", length, job->path, attempt)
                                 : lv_text_format("%.*s", length, job->path);
        if (stem)
            sanitise_name(stem + (lv_path_name(stem) - stem));
        writer->stem = stem ? lv_arena_strdup(&writer->arena, stem) : NULL;
        free(stem);
        if (!writer->stem)
            return lv_out_of_memory(err);
        const bool may_replace = is_earlier_stem(writer);
        bool is_clear = true;
        for (size_t i = 0; is_clear && i <= writer->scene.materials.images.count; i++) {
            const char *path = path_with(writer, i ? suffix_of(writer, i - 1).text : ".mtl", err);
            if (!path)
                return false;
            is_clear = lv_export_may_write(job, path, may_replace);
        }
        if (is_clear)
            return true;
    }
}

static bool save_all(obj_writer *writer, lv_export_job *job, lv_error *err) {
    bool ok = lv_export_scene_gather(&writer->scene, job, false, err) &&
              lv_export_scene_visit(&writer->scene, count_triangles, writer, 0, COUNT_FRACTION, err) &&
              choose_stem(writer, err);
    const char *mtl = ok ? path_with(writer, ".mtl", err) : NULL;
    ok = mtl && lv_export_add_file(job, job->path, write_obj, &writer, err) &&
         lv_export_add_file(job, mtl, write_mtl, writer, err);
    for (size_t i = 0; ok && i < writer->scene.materials.images.count; i++)
        ok = save_image(writer, i, err);
    return ok;
}

bool lv_export_obj(lv_export_job *job, lv_error *err) {
    if (2 * lv_export_exact_cell_count(job) > LV_OBJ_MAX_TRIANGLES)
        return fail_as_too_large(job, err);
    obj_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return lv_out_of_memory(err);
    const bool ok = save_all(writer, job, err);
    lv_export_scene_free(&writer->scene);
    lv_arena_free(&writer->arena);
    free(writer);
    return ok;
}
