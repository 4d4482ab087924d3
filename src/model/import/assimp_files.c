#include "model/import/assimp_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"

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

// assimp would take the packed vertices of these glTF extensions for floats.
static bool check_extensions(const char *path, const lv_bytes *bytes, lv_error *err) {
    enum { GLB_HEADERS = 20 }; // bytes before the JSON
    static const char *const unread[] = {"\"KHR_mesh_quantization\"", "\"EXT_meshopt_compression\""};
    for (size_t i = 0; bytes->count > GLB_HEADERS && lv_path_has_extension(path, ".gltf .glb") && i < LV_COUNT(unread);
         i++)
        if (strstr(bytes->items + GLB_HEADERS, unread[i]))
            return LV_FAIL(err, LV_ERROR_UNSUPPORTED, "uses %s, which is not read; export it without that", unread[i]);
    return true;
}

static void free_bytes(void *bytes) {
    if (bytes)
        free(((lv_bytes *)bytes)->items);
    free(bytes);
}

// assimp opens a file several times over, to see whether it is there and what it is. It is read once.
static const lv_bytes *load(lv_assimp_files *files, const char *path) {
    lv_bytes *bytes = lv_map_get(&files->contents, lv_text_hash(path));
    if (bytes || lv_path_is_folder(path))
        return bytes;
    lv_message_send(files->out, LV_MESSAGE_FILE, lv_stamp_of(path), path, strlen(path) + 1);
    fflush(files->out); // so that it is watched even if it is about to crash the reader
    lv_error err;
    lv_file *file = lv_file_open(path, &err);
    bytes = calloc(1, sizeof *bytes);
    if (file)
        lv_allowance_raise(files->allowance, lv_file_size(file));
    bool ok = file && (bytes ? lv_file_load(file, LV_IMPORT_MAX_FILE, bytes, &err) : lv_out_of_memory(&err));
    // Left alone, a byte-order mark costs an OBJ its first line, and with it perhaps a vertex.
    ok = ok && (!lv_path_has_extension(path, ".obj .mtl .gltf") || lv_encoding_normalise(bytes, NULL, &err)) &&
         check_extensions(path, bytes, &err) &&
         (lv_map_put(&files->contents, lv_text_hash(path), bytes) || lv_out_of_memory(&err));
    if (!ok && file)
        lv_error_prefix(&err, "%s", path);
    if (!ok && err.code != LV_ERROR_MISSING && !files->fault.code)
        files->fault = err;
    lv_file_close(file);
    if (ok)
        return bytes;
    free_bytes(bytes);
    return NULL;
}

// assimp puts the model's folder before a URI, and leaves the URI as it is.
static char *find(const lv_assimp_files *files, const char *written) {
    char *path = lv_path_find(".", written);
    const size_t folder = (size_t)(lv_path_name(files->model) - files->model);
    if (!path || lv_path_exists(path) || strncmp(path, files->model, folder) != 0)
        return path;
    lv_path_decode_uri(path + folder);
    char *decoded = lv_path_find(".", path);
    free(path);
    return decoded;
}

static struct aiFile *on_open(struct aiFileIO *io, const char *written, const char *mode) {
    char *path = *mode == 'r' ? find((lv_assimp_files *)io, written) : NULL;
    const lv_bytes *bytes = path ? load((lv_assimp_files *)io, path) : NULL;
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

lv_assimp_files lv_assimp_files_make(const char *model, lv_allowance *allowance, FILE *out) {
    return (lv_assimp_files){.io = {on_open, on_close}, .model = model, .allowance = allowance, .out = out};
}

void lv_assimp_files_free(lv_assimp_files *files) {
    lv_map_free(&files->contents, free_bytes);
}
