#include "formats/importer/assimp/rewrite.h"

#include <stdlib.h>
#include <string.h>

#include "formats/importer/sender.h"

// Where the coordinates are: in each line with a keyword, or else in a run of lines or of binary records.
typedef struct layout {
    const char *keyword;
    size_t header_lines, count;
    size_t columns[3]; // of x, y and z: in words after any keyword, or in bytes
    size_t record_size;
    bool is_binary, is_big_endian;

    size_t line;
    lv_vec3 origin;
} layout;

// NULL unless this line is a vertex.
static char *words_of(layout *l, char *line) {
    l->line++;
    if (l->keyword)
        return lv_after_keyword(line, l->keyword);
    return l->line > l->header_lines && l->line - l->header_lines <= l->count ? line : NULL;
}

static bool shift_line(void *context, char *line, lv_rewrite *out) {
    layout *l = context;
    char *word = words_of(l, line);
    if (!word)
        return false;
    const double origin[] = {l->origin.x, l->origin.y, l->origin.z};
    lv_rewrite_put(out, line, (size_t)(word - line));
    for (size_t column = 0; *word; column++) {
        char *end = word + strspn(word, LV_BLANKS), shifted[40] = "";
        end += strcspn(end, LV_BLANKS);
        for (int axis = 0; axis < 3; axis++)
            if (column == l->columns[axis] && origin[axis] != 0)
                snprintf(shifted, sizeof shifted, " %.9f", lv_clamp(strtod(word, NULL) - origin[axis], -1e18, 1e18));
        lv_rewrite_put(out, *shifted ? shifted : word, *shifted ? strlen(shifted) : (size_t)(end - word));
        word = end;
    }
    return true;
}

static lv_vec3 first_vertex(layout l, char *text) {
    char *word = NULL;
    for (char *line = text; !word && line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL)
        word = words_of(&l, line);
    double point[3] = {0};
    for (size_t column = 0; word && column <= l.columns[0] + l.columns[1] + l.columns[2]; column++) {
        const double number = strtod(word, &word);
        for (int axis = 0; axis < 3; axis++)
            point[axis] = column == l.columns[axis] && isfinite(number) ? number : point[axis];
    }
    return (lv_vec3){point[0], point[1], point[2]};
}

// Takes `amount` off a double of either byte order, and gives what it was.
static double shift_double(unsigned char *bytes, bool is_big_endian, double amount) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (uint64_t)bytes[is_big_endian ? 7 - i : i] << 8 * i;
    double was;
    memcpy(&was, &bits, sizeof was);
    memcpy(&bits, &(double){was - amount}, sizeof bits);
    for (int i = 0; i < 8; i++)
        bytes[is_big_endian ? 7 - i : i] = (unsigned char)(bits >> 8 * i);
    return isfinite(was) ? was : 0;
}

static lv_vec3 shift_record(const layout *l, unsigned char *record, lv_vec3 by) {
    return (lv_vec3){shift_double(record + l->columns[0], l->is_big_endian, by.x),
                     shift_double(record + l->columns[1], l->is_big_endian, by.y),
                     shift_double(record + l->columns[2], l->is_big_endian, by.z)};
}

// Zero for a list, or a type that is not known.
static size_t size_of_type(const char *type) {
    static const char *const by_size[] = {" char uchar int8 uint8 ", " short ushort int16 uint16 ",
                                          " int uint int32 uint32 float float32 ", " double float64 "};
    char word[20];
    snprintf(word, sizeof word, " %s ", type);
    for (size_t i = 0; i < LV_COUNT(by_size); i++)
        if (strstr(by_size[i], word))
            return (size_t)1 << i;
    return 0;
}

// Gives the header's length; or 0 unless vertices come first, have no lists, and have digits to lose.
static size_t read_ply_header(const char *text, layout *l) {
    size_t elements = 0, properties = 0, found = 0;
    for (const char *line = text; strchr(line, '\n'); line = strchr(line, '\n') + 1) {
        char copy[128], first[16] = "", second[24] = "", third[24] = "";
        snprintf(copy, sizeof copy, "%.*s", (int)lv_min((double)strcspn(line, "\n"), sizeof copy), line);
        sscanf(copy, "%15s %23s %23s", first, second, third);
        l->header_lines++;
        if (strcmp(first, "format") == 0) {
            l->is_binary = strcmp(second, "ascii") != 0;
            l->is_big_endian = strcmp(second, "binary_big_endian") == 0;
        } else if (strcmp(first, "element") == 0 && elements++ == 0) {
            l->count = strcmp(second, "vertex") == 0 ? strtoul(third, NULL, 10) : 0;
        } else if (strcmp(first, "property") == 0 && elements == 1) {
            const size_t size = size_of_type(second);
            const bool is_axis = *third >= 'x' && *third <= 'z' && !third[1];
            if (!size || (is_axis && l->is_binary && size != sizeof(double)))
                return 0;
            if (is_axis)
                l->columns[*third - 'x'] = l->is_binary ? l->record_size : properties;
            found += is_axis;
            properties++;
            l->record_size += size;
        } else if (strcmp(first, "end_header") == 0) {
            return found == 3 && l->count ? (size_t)(strchr(line, '\n') + 1 - text) : 0;
        }
    }
    return 0;
}

bool lv_recentre(lv_import_file *file, lv_vec3 *origin) {
    lv_bytes *bytes = &file->bytes;
    layout l = {.columns = {0, 1, 2}};
    const size_t header = lv_path_has_extension(file->path, ".ply") ? read_ply_header(bytes->items, &l) : 0;
    if (header && l.is_binary && l.count <= (bytes->count - header) / l.record_size) {
        unsigned char *records = (unsigned char *)bytes->items + header;
        *origin = lv_origin_near(shift_record(&l, records, (lv_vec3){0}));
        for (size_t i = 0; i < l.count; i++)
            shift_record(&l, records + i * l.record_size, *origin);
        return true;
    }
    l.keyword = lv_path_has_extension(file->path, ".obj")   ? "v"
                : lv_path_has_extension(file->path, ".stl") ? "vertex"
                                                            : NULL;
    if (!(l.keyword || header) || l.is_binary || strlen(bytes->items) != bytes->count)
        return true;
    *origin = l.origin = lv_origin_near(first_vertex(l, bytes->items));
    return lv_vec3_largest(l.origin) == 0 || lv_rewrite_lines(bytes, shift_line, &l);
}
