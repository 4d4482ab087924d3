#include "formats/importer/assimp/io.h"

#include <stdlib.h>
#include <string.h>

#include "formats/importer/assimp/rewrite.h"

typedef struct cursor {
    struct aiFile file; // first, so that a pointer to it is one to this
    const lv_bytes *bytes;
    size_t at;
} cursor;

static size_t on_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    cursor *c = (cursor *)file;
    const size_t left = size ? (c->bytes->count - c->at) / size : 0, taken = count < left ? count : left;
    memcpy(buffer, c->bytes->items + c->at, taken * size);
    c->at += taken * size;
    return taken;
}

static size_t on_tell(struct aiFile *file) {
    return ((cursor *)file)->at;
}

static size_t on_size(struct aiFile *file) {
    return ((cursor *)file)->bytes->count;
}

static enum aiReturn on_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const size_t to = offset + (origin == aiOrigin_CUR ? on_tell(file) : origin == aiOrigin_END ? on_size(file) : 0);
    if (to > on_size(file))
        return aiReturn_FAILURE;
    ((cursor *)file)->at = to;
    return aiReturn_SUCCESS;
}

static bool prepare(lv_assimp_io *io, lv_import_file *file) {
    if (file->is_prepared)
        return true;
    file->is_prepared = true;
    if (lv_path_has_extension(file->path, ".mtl"))
        return lv_mtl_take_maps(file, &io->maps);
    return strcmp(file->path, io->model) != 0 ||
           (lv_recentre(file, &io->origin) &&
            (!lv_path_has_extension(file->path, ".obj") || lv_obj_split_libraries(file)));
}

// assimp opens a file several times over, to see whether it is there and what it is.
static const lv_bytes *load(lv_assimp_io *io, const char *path) {
    lv_error err;
    if (lv_path_is_folder(path))
        return NULL;
    lv_import_file *file = lv_import_files_load(io->files, path, &err);
    if (file && (prepare(io, file) || lv_out_of_memory(&err)))
        return &file->bytes;
    if (err.code != LV_ERROR_MISSING && !io->fault.code)
        io->fault = err;
    return NULL;
}

// assimp puts the model's folder before a URI, and leaves the URI as it is.
static char *find(const lv_assimp_io *io, const char *written) {
    char *path = lv_path_find(".", written);
    const size_t folder = (size_t)(lv_path_name(io->model) - io->model);
    if (!path || lv_path_exists(path) || strncmp(path, io->model, folder) != 0)
        return path;
    lv_path_decode_uri(path + folder);
    char *decoded = lv_path_find(".", path);
    free(path);
    return decoded;
}

static struct aiFile *on_open(struct aiFileIO *io, const char *written, const char *mode) {
    char *path = *mode == 'r' ? find((lv_assimp_io *)io, written) : NULL;
    const lv_bytes *bytes = path ? load((lv_assimp_io *)io, path) : NULL;
    free(path);
    cursor *c = bytes ? malloc(sizeof *c) : NULL;
    if (c)
        *c = (cursor){{.ReadProc = on_read, .TellProc = on_tell, .FileSizeProc = on_size, .SeekProc = on_seek}, bytes};
    return (struct aiFile *)c;
}

static void on_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

lv_assimp_io lv_assimp_io_make(const char *model, lv_import_files *files) {
    return (lv_assimp_io){.callbacks = {on_open, on_close}, .model = model, .files = files};
}

void lv_assimp_io_free(lv_assimp_io *io) {
    free(io->maps.items);
}
