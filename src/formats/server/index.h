// Turns the rows that a replay leaves into a server's content. The functions are false when memory ran out. Each
// fills in different members, so they may run at once.
#pragma once

#include "formats/server/content.h"
#include "formats/server/replay.h"

bool lv_index_spawns(const lv_replay *replay, lv_server_content *content);
bool lv_index_links(const lv_replay *replay, lv_server_content *content);

// Also fills in the labels and the points of interest.
bool lv_index_weenies(const lv_replay *replay, lv_server_content *content);

static inline lv_server_position lv_position_in(const lv_cell *cells) {
    return (lv_server_position){cells[0].u,
                                {cells[1].real, cells[2].real, cells[3].real},
                                {cells[4].real, cells[5].real, cells[6].real, cells[7].real}};
}
