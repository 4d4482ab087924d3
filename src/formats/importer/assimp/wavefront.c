// Rewrites the statements of OBJ and MTL files that assimp misreads.
#include "formats/importer/assimp/rewrite.h"

#include <stdlib.h>
#include <string.h>

#define MAP_REFERENCE "<map " // followed by the map's index. No real file name starts like this

static bool exists_beside(const char *model, const char *name) {
    char *folder = lv_path_folder(model), *path = folder ? lv_path_find(folder, name) : NULL;
    const bool exists = path && lv_path_exists(path);
    free(folder);
    free(path);
    return exists;
}

// A file name may contain spaces, so a name ends only after ".mtl".
static bool split_libraries(void *obj, char *line, lv_rewrite *out) {
    char *name = lv_after_keyword(line, "mtllib");
    if (!name || exists_beside(((lv_import_file *)obj)->path, name))
        return false;
    for (char *end = name; *name;) {
        end += strcspn(end, LV_WHITESPACE);
        char *next = end + strspn(end, LV_WHITESPACE);
        const char blank = *end;
        *end = '\0';
        if (!*next || lv_path_has_extension(name, ".mtl")) {
            lv_rewrite_append(out, "\nmtllib ", strlen("\nmtllib "));
            lv_rewrite_append(out, name, strlen(name));
            name = next;
        }
        *end = blank;
        end = next;
    }
    return true;
}

bool lv_obj_split_libraries(lv_import_file *obj) {
    const char *first = strstr(obj->bytes.items, "mtllib ");
    const char *name = first ? first + strlen("mtllib ") : "";
    const bool is_plain = name[strcspn(name, LV_WHITESPACE "\n")] == '\n' && !strstr(name, "mtllib"); // the common case
    return !first || is_plain || lv_rewrite_lines(&obj->bytes, split_libraries, obj);
}

static char *next_word(char *text) {
    text += strcspn(text, LV_WHITESPACE);
    return text + strspn(text, LV_WHITESPACE);
}

// Reads up to three numbers and keeps the first two. The last word of the line is the path, even if it looks like a
// number.
static char *read_numbers(char *text, lv_vec2 *numbers) {
    for (int i = 0; i < 3 && *next_word(text); i++, text = next_word(text)) {
        char *end;
        const double number = strtod(text, &end);
        if (end != text + strcspn(text, LV_WHITESPACE) || !isfinite(number))
            break;
        *numbers = (lv_vec2){i == 0 ? number : numbers->x, i == 1 ? number : numbers->y};
    }
    return text;
}

// Parses one option and returns the text after it. NULL if the text does not start with an option.
static char *read_option(char *text, lv_mtl_map *map) {
    static const char *const numeric_options[] = {"-o", "-s", "-t", "-mm"};
    static const char *const word_options[] = {"-clamp", "-blendu", "-blendv",  "-cc",   "-texres",
                                               "-bm",    "-boost",  "-imfchan", "-type", "-colorspace"};
    for (size_t i = 0; i < LV_COUNT(numeric_options); i++) {
        char *rest = lv_after_keyword(text, numeric_options[i]);
        if (rest)
            return read_numbers(rest, i == 0 ? &map->offset : i == 1 ? &map->scale : &(lv_vec2){0});
    }
    for (size_t i = 0; i < LV_COUNT(word_options); i++) {
        char *rest = lv_after_keyword(text, word_options[i]);
        if (rest) {
            map->is_clamped |= i == 0 && lv_after_keyword(rest, "on");
            return next_word(rest);
        }
    }
    return NULL;
}

typedef struct map_extractor {
    const lv_import_file *mtl;
    lv_mtl_maps *maps;
} map_extractor;

static bool extract_map(void *context, char *line, lv_rewrite *out) {
    static const char *const keywords[] = {"map_Kd", "map_d", "map_Ke", "map_emissive"};
    const map_extractor *extractor = context;
    size_t which = 0;
    char *path = NULL;
    while (!path && which < LV_COUNT(keywords))
        path = lv_after_keyword(line, keywords[which++]);
    lv_mtl_map map = {.image = {.referrer = extractor->mtl->number}, .scale = {1, 1}};
    for (char *rest = path; rest; rest = read_option(rest, &map))
        path = rest;
    if (!path || !*path)
        return false;
    size_t length = strlen(path);
    while (length && strchr(LV_WHITESPACE, path[length - 1]))
        length--;
    const int quotes = length > 2 && *path == '"' && path[length - 1] == '"';
    snprintf(map.image.path, sizeof map.image.path, "%.*s", (int)length - 2 * quotes, path + quotes);
    char statement[64];
    snprintf(statement, sizeof statement, "%s " MAP_REFERENCE "%zu", keywords[which - 1], extractor->maps->count);
    lv_rewrite_append(out, statement, strlen(statement));
    out->out_of_memory |= !LV_PUSH(extractor->maps, map);
    return true;
}

bool lv_mtl_extract_maps(lv_import_file *mtl, lv_mtl_maps *maps) {
    return lv_rewrite_lines(&mtl->bytes, extract_map, &(map_extractor){mtl, maps});
}

const lv_mtl_map *lv_mtl_find_map(const lv_mtl_maps *maps, const char *path) {
    const size_t index = strncmp(path, MAP_REFERENCE, strlen(MAP_REFERENCE)) == 0
                             ? strtoul(path + strlen(MAP_REFERENCE), NULL, 10)
                             : SIZE_MAX;
    return index < maps->count ? &maps->items[index] : NULL;
}
