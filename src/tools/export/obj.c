#include "tools/export/writers.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "tools/export/export_scene.h"

enum { POSITION_DECIMALS = 5, NORMAL_DECIMALS = 3, UV_DECIMALS = 6 };
enum { BLOCK_SIZE = 1 << 16, LONGEST_LINE = 256 }; // bytes. The second is for lines of numbers

#define COUNTING 0.1 // its share of the time
#define HEADER "# From landview. Metres; Y is up, and -Z is north.\nmtllib %s.mtl\n"

typedef struct obj {
    lv_export_scene scene;
    lv_arena arena;
    const char *stem; // how the paths of the files beside it begin
    double triangles;

    FILE *stream;
    uint64_t vertices, uvs; // that have been written
    size_t used;
    char block[BLOCK_SIZE];
} obj;

static bool fail_as_too_large(const lv_export_job *job, lv_error *err) {
    return LV_FAIL(err, LV_ERROR_LIMIT,
                   "%s: would have over %d million triangles, which is the limit; a .glb shares its meshes, and "
                   "--max-error, --region and --only each make fewer",
                   job->path, LV_OBJ_MAX_TRIANGLES / 1000000);
}

static bool count_load(void *context, const lv_mesh_batch *batch, lv_error *err) {
    obj *o = context;
    for (size_t i = 0; i < batch->mesh->submeshes.count; i++)
        o->triangles += (double)batch->count * (double)batch->mesh->submeshes.items[i].indices.count / 3;
    return o->triangles <= LV_OBJ_MAX_TRIANGLES || fail_as_too_large(o->scene.job, err);
}

// Lines of numbers are nearly all of the file, and printf would take ten times as long over them.

static void flush(obj *o) {
    fwrite(o->block, 1, o->used, o->stream);
    o->used = 0;
}

static char *begin_line(obj *o, const char *word) {
    if (o->used + LONGEST_LINE > BLOCK_SIZE)
        flush(o);
    char *at = o->block + o->used;
    while (*word)
        *at++ = *word++;
    return at;
}

static void end_line(obj *o, char *at) {
    *at++ = '\n';
    o->used = (size_t)(at - o->block);
}

// With its last digits after a point, less any zeros at their end.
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

static void put_numbers(obj *o, const char *word, const double *numbers, int count, int decimals) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    char *at = begin_line(o, word);
    for (int i = 0; i < count; i++) {
        const uint64_t steps = (uint64_t)lv_min(1e18, fabs(numbers[i]) * scales[decimals] + 0.5);
        *at++ = ' ';
        if (steps && numbers[i] < 0)
            *at++ = '-';
        at = put_digits(at, steps, decimals);
    }
    end_line(o, at);
}

static void put_vector(obj *o, const char *word, lv_vec3 z_up, int decimals) {
    const lv_vec3 v = lv_y_up(z_up);
    put_numbers(o, word, (double[]){v.x, v.y, v.z}, 3, decimals);
}

static void put_face(obj *o, const uint32_t corners[3], bool is_mirrored) {
    char *at = begin_line(o, "f");
    for (int i = 0; i < 3; i++) {
        const uint64_t corner = corners[is_mirrored ? 2 - i : i], numbers[] = {o->vertices, o->uvs, o->vertices};
        for (size_t k = 0; k < LV_COUNT(numbers); k++) {
            *at++ = k ? '/' : ' ';
            at = put_digits(at, numbers[k] + corner + 1, 0);
        }
    }
    end_line(o, at);
}

// It must not end its line, continue it or start a comment, nor hold what a terminal would obey. In place.
static void make_word(char *name) {
    lv_text_make_printable(name);
    for (char *c = strpbrk(name, " #\\?"); c; c = strpbrk(c, " #\\?"))
        *c = '_';
}

static void put_name(FILE *stream, const char *name) {
    char word[LONGEST_LINE] = "";
    lv_text_append(word, sizeof word, *name ? name : "_");
    make_word(word);
    fprintf(stream, "o %s\n", word);
}

static void put_copy(obj *o, const lv_mesh_batch *batch, const lv_export_node *node) {
    const lv_export_mesh *mesh = batch->mesh;
    const lv_export_vertex *vertices = mesh->vertices.items, *end = vertices + mesh->vertices.count;
    const bool is_mirrored = node->scale < 0;
    flush(o);
    put_name(o->stream, node->name ? node->name : batch->name);
    for (const lv_export_vertex *v = vertices; v < end; v++)
        put_vector(o, "v", lv_transform_apply(node->transform, lv_vec3_scale(v->position, node->scale)),
                   POSITION_DECIMALS);
    for (const lv_export_vertex *v = vertices; v < end; v++)
        put_vector(o, "vn", lv_quat_rotate(node->transform.rotation, lv_vec3_scale(v->normal, is_mirrored ? -1 : 1)),
                   NORMAL_DECIMALS);
    for (const lv_export_submesh *submesh = mesh->submeshes.items;
         submesh < mesh->submeshes.items + mesh->submeshes.count; submesh++) {
        flush(o);
        fprintf(o->stream, "usemtl %s-%zu\n", o->scene.materials.all.items[submesh->material].name, submesh->material);
        for (size_t i = 0; i < submesh->indices.count; i += 3)
            put_face(o, &submesh->indices.items[i], is_mirrored);
    }
    o->vertices += mesh->vertices.count;
}

// Copies share their texture coordinates, whose v runs up from the bottom.
static bool write_load(void *context, const lv_mesh_batch *batch, lv_error *err) {
    obj *o = context;
    for (size_t i = 0; i < batch->mesh->vertices.count; i++) {
        const lv_vec2 uv = batch->mesh->vertices.items[i].uv;
        put_numbers(o, "vt", (double[]){uv.x, 1 - uv.y}, 2, UV_DECIMALS);
    }
    for (size_t i = 0; i < batch->count && !ferror(o->stream); i++)
        put_copy(o, batch, &batch->nodes[i]);
    o->uvs += batch->mesh->vertices.count;
    flush(o);
    return !ferror(o->stream) || LV_FAIL(err, LV_ERROR_IO, "a write failed");
}

static bool write_obj(FILE *stream, const void *content, lv_error *err) {
    obj *o = *(obj *const *)content;
    o->stream = stream;
    fprintf(stream, HEADER, lv_path_name(o->stem));
    return lv_export_scene_visit(&o->scene, write_load, o, COUNTING, 1, err);
}

typedef struct suffix {
    char text[48];
} suffix;

// What follows the stem in a picture's path.
static suffix suffix_of(const obj *o, size_t image) {
    suffix s = {"_files/ground.jpg"};
    if (!lv_export_image_is_jpeg(o->scene.materials.images.items[image]))
        snprintf(s.text, sizeof s.text, "_files/texture-%zu.png", image);
    return s;
}

static void put_colour(FILE *stream, const char *word, lv_vec3 colour) {
    fprintf(stream, "%s %.4f %.4f %.4f\n", word, colour.x, colour.y, colour.z);
}

// MTL clamps both ways or neither, and cannot mirror.
static void put_map(FILE *stream, const obj *o, const char *keyword, size_t image, lv_texture_sampler sampler) {
    if (image == LV_NO_IMAGE)
        return;
    const bool is_clamped = sampler.u == LV_WRAP_CLAMP && sampler.v == LV_WRAP_CLAMP;
    const suffix s = suffix_of(o, image);
    fprintf(stream, "%s %s%s%s\n", keyword, is_clamped ? "-clamp on " : "", lv_path_name(o->stem), s.text);
}

static void put_finish(FILE *stream, const obj *o, size_t index) {
    const lv_export_material *f = &o->scene.materials.all.items[index];
    const lv_vec3 colour = lv_rgba_fractions(f->colour);
    fprintf(stream, "newmtl %s-%zu\n", f->name, index);
    put_colour(stream, "Kd", colour);
    fputs(f->is_glossy ? "Ks 0.5 0.5 0.5\nNs 700\nillum 2\n" : "Ks 0 0 0\nNs 0\nillum 1\n", stream);
    if (f->glow > 0)
        put_colour(stream, "Ke", lv_vec3_scale(lv_rgba_fractions(f->emissive), f->glow));
    if (f->is_blended)
        fprintf(stream, "d %.4f\n", f->colour.a / 255.0);
    put_map(stream, o, "map_Kd", f->image, f->sampler);
    put_map(stream, o, "map_d", f->is_blended || f->cutoff > 0 ? f->image : LV_NO_IMAGE, f->sampler);
    put_map(stream, o, "map_Ke", f->emissive_image, f->sampler);
    fputc('\n', stream);
}

static bool write_mtl(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const obj *o = content;
    for (size_t i = 0; i < o->scene.materials.all.count; i++)
        put_finish(stream, o, i);
    return true;
}

static bool write_bytes(FILE *stream, const void *content, lv_error *err) {
    (void)err;
    const lv_bytes *bytes = content;
    fwrite(bytes->items, 1, bytes->count, stream);
    return true;
}

// Good until the end. NULL on failure.
static const char *path_with(obj *o, const char *ending, lv_error *err) {
    const size_t size = strlen(o->stem) + strlen(ending) + 1;
    char *path = lv_arena_alloc(&o->arena, size, 1);
    if (path)
        snprintf(path, size, "%s%s", o->stem, ending);
    else
        lv_out_of_memory(err);
    return path;
}

static bool save_image(obj *o, size_t index, lv_error *err) {
    lv_export_job *job = o->scene.job;
    const suffix s = suffix_of(o, index);
    const char *folder = path_with(o, "_files", err), *path = path_with(o, s.text, err);
    lv_bytes bytes = {0};
    const bool ok =
        folder && path && lv_output_batch_add_folder(&job->files, folder, err) &&
        lv_export_image_encode(job->world, job->region, o->scene.materials.images.items[index], &bytes, err) &&
        lv_export_add_file(job, path, write_bytes, &bytes, err);
    free(bytes.items);
    return ok;
}

// Whether the file that is about to be replaced is an earlier export with this stem.
static bool is_earlier_stem(const obj *o) {
    lv_error ignored;
    lv_file *file = lv_file_open(o->scene.job->path, &ignored);
    char wanted[1024], found[sizeof wanted] = "";
    snprintf(wanted, sizeof wanted, HEADER, lv_path_name(o->stem));
    if (file)
        lv_file_read_at(file, 0, found, strlen(wanted));
    lv_file_close(file);
    return strcmp(found, wanted) == 0;
}

// Finds a stem with which no file of the export would replace a stranger's.
static bool choose_stem(obj *o, lv_error *err) {
    const lv_export_job *job = o->scene.job;
    const int length = (int)(strlen(job->path) - strlen(lv_path_extension(job->path)));
    for (int attempt = 1;; attempt++) {
        char *stem = attempt > 1 ? lv_text_format("%.*s-%d", length, job->path, attempt)
                                 : lv_text_format("%.*s", length, job->path);
        if (stem)
            make_word(stem + (lv_path_name(stem) - stem));
        o->stem = stem ? lv_arena_text(&o->arena, stem) : NULL;
        free(stem);
        if (!o->stem)
            return lv_out_of_memory(err);
        const bool may_replace = is_earlier_stem(o);
        bool is_clear = true;
        for (size_t i = 0; is_clear && i <= o->scene.materials.images.count; i++) {
            const char *path = path_with(o, i ? suffix_of(o, i - 1).text : ".mtl", err);
            if (!path)
                return false;
            is_clear = lv_export_is_clear(job, path, may_replace);
        }
        if (is_clear)
            return true;
    }
}

static bool save_all(obj *o, lv_export_job *job, lv_error *err) {
    bool ok = lv_export_scene_gather(&o->scene, job, false, err) &&
              lv_export_scene_visit(&o->scene, count_load, o, 0, COUNTING, err) && choose_stem(o, err);
    const char *mtl = ok ? path_with(o, ".mtl", err) : NULL;
    ok = mtl && lv_export_add_file(job, job->path, write_obj, &o, err) &&
         lv_export_add_file(job, mtl, write_mtl, o, err);
    for (size_t i = 0; ok && i < o->scene.materials.images.count; i++)
        ok = save_image(o, i, err);
    return ok;
}

bool lv_export_obj(lv_export_job *job, lv_error *err) {
    if (2 * lv_export_true_cells(job) > LV_OBJ_MAX_TRIANGLES)
        return fail_as_too_large(job, err);
    obj *o = calloc(1, sizeof *o);
    if (!o)
        return lv_out_of_memory(err);
    const bool ok = save_all(o, job, err);
    lv_export_scene_free(&o->scene);
    lv_arena_free(&o->arena);
    free(o);
    return ok;
}
