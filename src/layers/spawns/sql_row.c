#include "layers/spawns/sql_row.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/text.h"
#include "layers/dat/location.h"
#include "terrain/sampler.h"

// A guid is 7, four hexadecimal digits of landblock, and three of serial number.
enum { FIRST_GUID = 0x70000000, SERIALS = 0x1000 };

static uint32_t next_guid(const lv_server_content *content, uint32_t landblock, const lv_sparse_array *issued) {
    const uint32_t first = FIRST_GUID + landblock * SERIALS;
    uint32_t guid = first + SERIALS;
    while (guid > first && !lv_sparse_array_get(issued, guid - 1) && !(content && lv_server_spawn(content, guid - 1)))
        guid--;
    return guid < first + SERIALS ? guid : 0;
}

// The name comes from someone's file, and must not be able to end the comment or to make it one that MySQL runs.
static void copy_for_comment(char *comment, size_t size, const char *name) {
    *comment = '\0';
    lv_text_append(comment, size, name);
    lv_text_make_printable(comment);
    for (char *star = strchr(comment, '*'); star; star = strchr(star, '*'))
        *star = '?';
}

bool lv_sql_row_make(const lv_server_content *content, uint32_t wcid, lv_transform transform, uint32_t room,
                     lv_sparse_array *issued, lv_sql_row *row, lv_error *err) {
    const lv_location_text loc = LV_DAT_NOTATION.loc_line(transform, room);
    if (!*loc.text)
        return LV_FAIL(err, LV_ERROR_USAGE, "that place is off the game's map");
    const uint32_t cell = (uint32_t)strtoul(loc.text, NULL, 16), landblock = cell >> 16;
    row->guid = next_guid(content, landblock, issued);
    if (!row->guid)
        return LV_FAIL(err, LV_ERROR_LIMIT, "landblock %04X has used the last of its %d guids", landblock, SERIALS);
    if (!lv_sparse_array_set(issued, row->guid, 1))
        return lv_out_of_memory(err);
    char name[128], date[32];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", localtime(&now));
    copy_for_comment(name, sizeof name, content ? lv_server_name_of(content, wcid) : "");
    const lv_vec3 p = transform.origin;
    const lv_quat q = transform.rotation;
    snprintf(row->text, sizeof row->text,
             "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, "
             "`origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)\n"
             "VALUES (0x%08X, %u, 0x%08X, %.3f, %.3f, %.3f, %.6g, %.6g, %.6g, %.6g, False, '%s');%s%s%s\n"
             "/* @teleloc %s */\n",
             row->guid, wcid, cell, p.x - (landblock >> 8) * LV_STANDARD_BLOCK,
             p.y - (landblock & 0xFF) * LV_STANDARD_BLOCK, p.z, q.w + 0.0, q.x + 0.0, q.y + 0.0, q.z + 0.0, date,
             *name ? " /* " : "", name, *name ? " */" : "", loc.text);
    return true;
}
