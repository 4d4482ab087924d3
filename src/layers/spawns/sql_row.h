// Writes the SQL that would place a new object, in the form that ACE's own tools write.
#pragma once

#include "formats/server/content.h"

typedef struct lv_sql_row {
    char text[1024];
    uint32_t guid;
} lv_sql_row;

// `transform` is in terrain space, and `room` is 0 outdoors. The guid is the landblock's next one above those of
// `content`, which may be NULL, and of `issued`, to which it is added. Fails off the game's map, and in a landblock
// that has used its last guid.
bool lv_sql_row_make(const lv_server_content *content, uint32_t wcid, lv_transform transform, uint32_t room,
                     lv_sparse_array *issued, lv_sql_row *row, lv_error *err);
