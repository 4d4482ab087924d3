// Moves the vertices of an OBJ, STL or PLY file near to zero, before assimp rounds them to floats.
#include "formats/importer/assimp/rewrite.h"

#include <stdlib.h>
#include <string.h>

#include "formats/importer/sender.h"

// Where the vertices are: in each line that starts with `keyword`, or else in `count` lines or binary records after the
// header.
typedef struct vertex_layout {
    const char *keyword;
    size_t header_lines, count;
    size_t columns[3]; // of x, y and z: in words after any keyword, or in bytes
    size_t record_size;
    bool is_binary, is_big_endian;

    // The state of a pass over the text.
    size_t line;
    lv_vec3 origin;
} vertex_layout;

// Counts the line, and returns its fields if it is a vertex. Otherwise NULL.
static char *vertex_fields(vertex_layout *layout, char *line) {
    layout->line++;
    if (layout->keyword)
        return lv_after_keyword(line, layout->keyword);
    return layout->line > layout->header_lines && layout->line - layout->header_lines <= layout->count ? line : NULL;
}

static bool shift_line(void *context, char *line, lv_rewrite *out) {
    vertex_layout *layout = context;
    char *word = vertex_fields(layout, line);
    if (!word)
        return false;
    const double origin[] = {layout->origin.x, layout->origin.y, layout->origin.z};
    lv_rewrite_append(out, line, (size_t)(word - line));
    for (size_t column = 0; *word; column++) {
        char *end = word + strspn(word, LV_WHITESPACE), shifted[40] = "";
        end += strcspn(end, LV_WHITESPACE);
        for (int axis = 0; axis < 3; axis++)
            if (column == layout->columns[axis] && origin[axis] != 0)
                snprintf(shifted, sizeof shifted, " %.9f", lv_clamp(strtod(word, NULL) - origin[axis], -1e18, 1e18));
        lv_rewrite_append(out, *shifted ? shifted : word, *shifted ? strlen(shifted) : (size_t)(end - word));
        word = end;
    }
    return true;
}

static lv_vec3 first_vertex(vertex_layout layout, char *text) {
    char *word = NULL;
    for (char *line = text; !word && line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL)
        word = vertex_fields(&layout, line);
    double point[3] = {0};
    for (size_t column = 0; word && column <= layout.columns[0] + layout.columns[1] + layout.columns[2]; column++) {
        const double number = strtod(word, &word);
        for (int axis = 0; axis < 3; axis++)
            point[axis] = column == layout.columns[axis] && isfinite(number) ? number : point[axis];
    }
    return (lv_vec3){point[0], point[1], point[2]};
}

// Subtracts `amount` from a double of either byte order. Returns the original value, or 0 if that was not finite.
static double shift_double(unsigned char *bytes, bool is_big_endian, double amount) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (uint64_t)bytes[is_big_endian ? 7 - i : i] << 8 * i;
    double original;
    memcpy(&original, &bits, sizeof original);
    memcpy(&bits, &(double){original - amount}, sizeof bits);
    for (int i = 0; i < 8; i++)
        bytes[is_big_endian ? 7 - i : i] = (unsigned char)(bits >> 8 * i);
    return isfinite(original) ? original : 0;
}

static lv_vec3 shift_record(const vertex_layout *layout, unsigned char *record, lv_vec3 by) {
    return (lv_vec3){shift_double(record + layout->columns[0], layout->is_big_endian, by.x),
                     shift_double(record + layout->columns[1], layout->is_big_endian, by.y),
                     shift_double(record + layout->columns[2], layout->is_big_endian, by.z)};
}

// The size in bytes of a PLY property type. Zero for a list or an unknown type.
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

// Returns the header's length. Returns 0 unless the vertices come first, have no list properties, and are text or
// doubles.
static size_t read_ply_header(const char *text, vertex_layout *layout) {
    size_t elements = 0, properties = 0, found = 0;
    for (const char *line = text; strchr(line, '\n'); line = strchr(line, '\n') + 1) {
        char copy[128], first[16] = "", second[24] = "", third[24] = "";
        snprintf(copy, sizeof copy, "%.*s", (int)lv_min((double)strcspn(line, "\n"), sizeof copy), line);
        sscanf(copy, "%15s %23s %23s", first, second, third);
        layout->header_lines++;
        if (strcmp(first, "format") == 0) {
            layout->is_binary = strcmp(second, "ascii") != 0;
            layout->is_big_endian = strcmp(second, "binary_big_endian") == 0;
        } else if (strcmp(first, "element") == 0 && elements++ == 0) {
            layout->count = strcmp(second, "vertex") == 0 ? strtoul(third, NULL, 10) : 0;
        } else if (strcmp(first, "property") == 0 && elements == 1) {
            const size_t size = size_of_type(second);
            const bool is_axis = *third >= 'x' && *third <= 'z' && !third[1];
            if (!size || (is_axis && layout->is_binary && size != sizeof(double)))
                return 0;
            if (is_axis)
                layout->columns[*third - 'x'] = layout->is_binary ? layout->record_size : properties;
            found += is_axis;
            properties++;
            layout->record_size += size;
        } else if (strcmp(first, "end_header") == 0) {
            return found == 3 && layout->count ? (size_t)(strchr(line, '\n') + 1 - text) : 0;
        }
    }
    return 0;
}

bool lv_recentre(lv_import_file *file, lv_vec3 *origin) {
    lv_bytes *bytes = &file->bytes;
    vertex_layout layout = {.columns = {0, 1, 2}};
    const size_t header = lv_path_has_extension(file->path, ".ply") ? read_ply_header(bytes->items, &layout) : 0;
    if (header && layout.is_binary && layout.count <= (bytes->count - header) / layout.record_size) {
        unsigned char *records = (unsigned char *)bytes->items + header;
        *origin = lv_origin_near(shift_record(&layout, records, (lv_vec3){0}));
        for (size_t i = 0; i < layout.count; i++)
            shift_record(&layout, records + i * layout.record_size, *origin);
        return true;
    }
    layout.keyword = lv_path_has_extension(file->path, ".obj")   ? "v"
                     : lv_path_has_extension(file->path, ".stl") ? "vertex"
                                                                 : NULL;
    if (!(layout.keyword || header) || layout.is_binary || strlen(bytes->items) != bytes->count)
        return true;
    *origin = layout.origin = lv_origin_near(first_vertex(layout, bytes->items));
    return lv_vec3_max_component(layout.origin) == 0 || lv_rewrite_lines(bytes, shift_line, &layout);
}
