#include "formats/importer/assimp/io.h"

#include <stdlib.h>
#include <string.h>

#include "formats/importer/assimp/rewrite.h"

typedef struct memory_file {
    struct aiFile file; // first, so that the callbacks can cast their argument to a memory_file
    const lv_bytes *bytes;
    size_t offset;
} memory_file;

static size_t on_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    memory_file *opened = (memory_file *)file;
    const size_t left = size ? (opened->bytes->count - opened->offset) / size : 0, taken = count < left ? count : left;
    memcpy(buffer, opened->bytes->items + opened->offset, taken * size);
    opened->offset += taken * size;
    return taken;
}

static size_t on_tell(struct aiFile *file) {
    return ((memory_file *)file)->offset;
}

static size_t on_size(struct aiFile *file) {
    return ((memory_file *)file)->bytes->count;
}

static enum aiReturn on_seek(struct aiFile *file, size_t distance, enum aiOrigin origin) {
    const size_t to = distance + (origin == aiOrigin_CUR ? on_tell(file) : origin == aiOrigin_END ? on_size(file) : 0);
    if (to > on_size(file))
        return aiReturn_FAILURE;
    ((memory_file *)file)->offset = to;
    return aiReturn_SUCCESS;
}

static bool rewrite_once(lv_assimp_io *io, lv_import_file *file) {
    if (file->is_prepared)
        return true;
    file->is_prepared = true;
    if (lv_path_has_extension(file->path, ".mtl"))
        return lv_mtl_extract_maps(file, &io->maps);
    return strcmp(file->path, io->model) != 0 ||
           (lv_recentre(file, &io->origin) &&
            (!lv_path_has_extension(file->path, ".obj") || lv_obj_split_libraries(file)));
}

// assimp opens each file several times, to test for it and to detect its format, so the bytes are cached.
static const lv_bytes *load_file(lv_assimp_io *io, const char *path) {
    lv_error err;
    if (lv_path_is_folder(path))
        return NULL;
    lv_import_file *file = lv_import_files_load(io->files, path, &err);
    if (file && (rewrite_once(io, file) || lv_out_of_memory(&err)))
        return &file->bytes;
    if (err.code != LV_ERROR_MISSING && !io->fault.code)
        io->fault = err;
    return NULL;
}

// assimp prefixes a URI with the model's folder but does not percent-decode it.
static char *resolve_path(const lv_assimp_io *io, const char *written) {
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
    char *path = *mode == 'r' ? resolve_path((lv_assimp_io *)io, written) : NULL;
    const lv_bytes *bytes = path ? load_file((lv_assimp_io *)io, path) : NULL;
    free(path);
    memory_file *opened = bytes ? malloc(sizeof *opened) : NULL;
    if (opened)
        *opened = (memory_file){
            {.ReadProc = on_read, .TellProc = on_tell, .FileSizeProc = on_size, .SeekProc = on_seek}, bytes};
    return (struct aiFile *)opened;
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
