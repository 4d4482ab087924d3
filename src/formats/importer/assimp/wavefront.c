#include "formats/importer/assimp/rewrite.h"

#include <stdlib.h>
#include <string.h>

#define REFERENCE "<map " // and its index. No file's name begins so

static bool is_beside(const char *model, const char *name) {
    char *folder = lv_path_folder(model), *path = folder ? lv_path_find(folder, name) : NULL;
    const bool is_there = path && lv_path_exists(path);
    free(folder);
    free(path);
    return is_there;
}

// A name may have spaces, so it ends only after its extension.
static bool split_libraries(void *obj, char *line, lv_rewrite *out) {
    char *name = lv_after_keyword(line, "mtllib");
    if (!name || is_beside(((lv_import_file *)obj)->path, name))
        return false;
    for (char *end = name; *name;) {
        end += strcspn(end, LV_BLANKS);
        char *next = end + strspn(end, LV_BLANKS);
        const char blank = *end;
        *end = '\0';
        if (!*next || lv_path_has_extension(name, ".mtl")) {
            lv_rewrite_put(out, "\nmtllib ", strlen("\nmtllib "));
            lv_rewrite_put(out, name, strlen(name));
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
    const bool is_plain = name[strcspn(name, LV_BLANKS "\n")] == '\n' && !strstr(name, "mtllib"); // as nearly all are
    return !first || is_plain || lv_rewrite_lines(&obj->bytes, split_libraries, obj);
}

static char *next_word(char *text) {
    text += strcspn(text, LV_BLANKS);
    return text + strspn(text, LV_BLANKS);
}

// Up to three, of which we use two. The last word is the path, whatever it looks like.
static char *read_numbers(char *text, lv_vec2 *numbers) {
    for (int i = 0; i < 3 && *next_word(text); i++, text = next_word(text)) {
        char *end;
        const double number = strtod(text, &end);
        if (end != text + strcspn(text, LV_BLANKS) || !isfinite(number))
            break;
        *numbers = (lv_vec2){i == 0 ? number : numbers->x, i == 1 ? number : numbers->y};
    }
    return text;
}

// Gives what follows one option, or NULL if there is none here.
static char *read_option(char *text, lv_mtl_map *map) {
    static const char *const of_numbers[] = {"-o", "-s", "-t", "-mm"};
    static const char *const of_a_word[] = {"-clamp", "-blendu", "-blendv",  "-cc",   "-texres",
                                            "-bm",    "-boost",  "-imfchan", "-type", "-colorspace"};
    for (size_t i = 0; i < LV_COUNT(of_numbers); i++) {
        char *rest = lv_after_keyword(text, of_numbers[i]);
        if (rest)
            return read_numbers(rest, i == 0 ? &map->offset : i == 1 ? &map->scale : &(lv_vec2){0});
    }
    for (size_t i = 0; i < LV_COUNT(of_a_word); i++) {
        char *rest = lv_after_keyword(text, of_a_word[i]);
        if (rest) {
            map->is_clamped |= i == 0 && lv_after_keyword(rest, "on");
            return next_word(rest);
        }
    }
    return NULL;
}

typedef struct taking {
    const lv_import_file *mtl;
    lv_mtl_maps *maps;
} taking;

static bool take_map(void *context, char *line, lv_rewrite *out) {
    static const char *const keywords[] = {"map_Kd", "map_d", "map_Ke", "map_emissive"};
    const taking *t = context;
    size_t which = 0;
    char *path = NULL;
    while (!path && which < LV_COUNT(keywords))
        path = lv_after_keyword(line, keywords[which++]);
    lv_mtl_map map = {{.named_by = t->mtl->number}, .scale = {1, 1}};
    for (char *rest = path; rest; rest = read_option(rest, &map))
        path = rest;
    if (!path || !*path)
        return false;
    size_t length = strlen(path);
    while (length && strchr(LV_BLANKS, path[length - 1]))
        length--;
    const int quotes = length > 2 && *path == '"' && path[length - 1] == '"';
    snprintf(map.image.path, sizeof map.image.path, "%.*s", (int)length - 2 * quotes, path + quotes);
    char statement[64];
    snprintf(statement, sizeof statement, "%s " REFERENCE "%zu", keywords[which - 1], t->maps->count);
    lv_rewrite_put(out, statement, strlen(statement));
    out->out_of_memory |= !LV_PUSH(t->maps, map);
    return true;
}

bool lv_mtl_take_maps(lv_import_file *mtl, lv_mtl_maps *maps) {
    return lv_rewrite_lines(&mtl->bytes, take_map, &(taking){mtl, maps});
}

const lv_mtl_map *lv_mtl_map_named(const lv_mtl_maps *maps, const char *path) {
    const size_t index =
        strncmp(path, REFERENCE, strlen(REFERENCE)) == 0 ? strtoul(path + strlen(REFERENCE), NULL, 10) : SIZE_MAX;
    return index < maps->count ? &maps->items[index] : NULL;
}
