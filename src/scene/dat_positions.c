#include "scene/dat_positions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "formats/dat/ids.h"
#include "layers/dat/location.h"
#include "world/placement.h"

#define DIGITS "0123456789"

enum { MAX_LOG_LINE = 1024 }; // bytes that are searched for a position

static const char *next_field(const char *field) {
    return field + strlen(field) + 1;
}

// Eight digits with no 0x are hexadecimal for certain if they have a letter, or a leading zero.
static bool is_bare_hex(const char *text) {
    return strlen(text) == 8 && strspn(text, DIGITS "abcdefABCDEF") == 8 && (*text == '0' || strspn(text, DIGITS) < 8);
}

// A database may hold the id as a signed integer, and a data frame as a float. A spreadsheet's 2.85E+09 has lost its
// digits, and is refused.
static bool parse_cell(const char *text, bool is_hex, uint32_t *cell) {
    *cell = 0;
    if (is_hex || (text[0] == '0' && lv_ascii_lower(text[1]) == 'x'))
        return !*text || lv_dat_id_parse(text, cell);
    double value = 0;
    if (*text && (strpbrk(text, "eE") || !lv_text_number(text, &value) || value != floor(value) || value < INT32_MIN ||
                  value > UINT32_MAX))
        return false;
    *cell = (uint32_t)(int64_t)value;
    return true;
}

// `row` has a height as its third number if `has_z` is set, which may be NaN.
static void store(const lv_world *world, lv_vec3 on_terrain, bool has_z, double *row) {
    const bool is_on_ground = isnan(on_terrain.z);
    if (is_on_ground && !lv_quat_is_level(lv_world_placement(world).rotation))
        on_terrain.z = lv_world_terrain_height_or(world, lv_vec3_xy(on_terrain), 0);
    const lv_vec3 point = lv_world_from_terrain(world, on_terrain);
    row[0] = point.x;
    row[1] = point.y;
    if (has_z && !is_on_ground)
        row[2] = point.z;
}

bool lv_positions_apply_cells(const lv_world *world, lv_positions *positions, size_t column_count, lv_error *err) {
    const size_t count = positions->extras.texts.count ? positions->extras.lines.count : 0;
    const char *text = positions->extras.texts.items;
    bool is_hex = false;
    for (size_t i = 0; i < count; i++, text = next_field(text))
        is_hex |= is_bare_hex(text);
    text = positions->extras.texts.items;
    for (size_t i = 0; i < count; i++, text = next_field(text)) {
        uint32_t cell;
        if (!parse_cell(text, is_hex, &cell))
            return LV_FAIL(err, LV_ERROR_CORRUPT,
                           "line %u: cell is '%.40s', which is not a cell id such as 0xA9B40012 or 2847146002",
                           positions->extras.lines.items[i], text);
        if (!LV_PUSH(&positions->cells, cell > UINT16_MAX ? cell : 0))
            return lv_out_of_memory(err);
        double *row = &positions->table.items[i * column_count];
        if (cell > UINT16_MAX)
            store(world,
                  (lv_vec3){row[0] + lv_dat_id_bx(cell) * LV_STANDARD_BLOCK,
                            row[1] + lv_dat_id_by(cell) * LV_STANDARD_BLOCK, column_count > 2 ? row[2] : NAN},
                  column_count > 2, row);
    }
    return true;
}

// Copies the line at `*next`, and steps past it. Returns true if it has a position.
static bool read_line(const char **next, char line[MAX_LOG_LINE], lv_location *location, lv_error *err) {
    const size_t length = strcspn(*next, "\n");
    snprintf(line, MAX_LOG_LINE, "%.*s", (int)(length < MAX_LOG_LINE ? length : MAX_LOG_LINE), *next);
    lv_text_make_printable(line);
    *next += length + ((*next)[length] == '\n');
    err->code = LV_OK;
    return LV_DAT_NOTATION.parse(line, location, err) && location->form == LV_LOC_LINE;
}

bool lv_positions_are_logged(const lv_positions *positions) {
    char line[MAX_LOG_LINE];
    lv_location location;
    for (const char *next = positions->extras.headerless.items; next && *next;)
        if (read_line(&next, line, &location, &(lv_error){0}))
            return true;
    return false;
}

static bool keep(lv_table_extras *extras, const char *number, const char *text) {
    extras->kept_count = extras->keeps_all ? 2 : 0;
    return !extras->keeps_all || (lv_bytes_append(&extras->kept, number, strlen(number) + 1) &&
                                  lv_bytes_append(&extras->kept, text, strlen(text) + 1));
}

static uint32_t cell_of(const lv_location *location) {
    enum { ANY_OUTDOOR_CELL = 1 };
    return location->room ? location->room : ANY_OUTDOOR_CELL;
}

bool lv_positions_read_log(const lv_world *world, lv_positions *positions, size_t column_count, lv_log log,
                           lv_error *err) {
    lv_table_extras *extras = &positions->extras;
    bool ok = keep(extras, "line", "text");
    uint32_t broken = 0, first_broken = 0, number = 1;
    for (const char *next = extras->headerless.items; ok && *next; number++) {
        char line[MAX_LOG_LINE], digits[16];
        lv_location location;
        if (!read_line(&next, line, &location, err)) {
            first_broken = err->code && !broken++ ? number : first_broken;
            continue;
        }
        snprintf(digits, sizeof digits, "%u", number);
        ok = LV_RESERVE(&positions->table, column_count) && LV_PUSH(&positions->cells, cell_of(&location)) &&
             LV_PUSH(&extras->lines, number) && keep(extras, digits, line);
        if (ok) {
            store(world, location.position, column_count > 2, &positions->table.items[positions->table.count]);
            positions->table.count += column_count;
        }
    }
    if (broken)
        lv_warn(log, "line %u of the log has an id but no whole position, and is left out; there are %u such lines",
                first_broken, broken);
    return ok || lv_out_of_memory(err);
}
