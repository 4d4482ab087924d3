#include "viewer/panels/dungeon_rows.h"

#include <stdio.h>

#include "core/text.h"
#include "layers/dat/location.h"
#include "viewer/navigation.h"

enum { MAX_ROWS = 8 }; // before the list scrolls

static lv_location_text dungeon_title(const lv_dungeon *dungeon) {
    lv_location_text title;
    snprintf(title.text, sizeof title.text, "Dungeon %.8s", LV_DAT_NOTATION.block_id(dungeon->block).text);
    return title;
}

// Those with names come first. If memory runs out, some are left out.
void lv_dungeon_rows_search(lv_dungeon_rows *list) {
    lv_dungeon_index *index = &list->p->s->workbench.dungeons;
    index->is_wanted = lv_world_has_rooms(list->p->s->hot_reload.world);
    for (int has_name = 1; index->is_complete && has_name >= 0; has_name--) {
        for (size_t i = 0; i < index->list.count; i++) {
            const lv_dungeon *dungeon = &index->list.items[i];
            if ((*dungeon->name.text != '\0') == has_name &&
                (lv_text_find_loosely(dungeon->name.text, list->p->typed) ||
                 lv_text_find_loosely(dungeon_title(dungeon).text, list->p->typed)))
                (void)LV_PUSH(&list->found, dungeon);
        }
    }
}

bool lv_dungeon_rows_go(lv_panels *p, const lv_dungeon *dungeon) {
    char room[16];
    snprintf(room, sizeof room, "0x%08X", dungeon->first_room);
    return (dungeon->name.entrance &&
            lv_navigation_to_place(p->s, lv_spawn_loc_line(dungeon->name.entrance).text, &p->error)) ||
           lv_navigation_to_place(p->s, room, &p->error);
}

static void show_dungeon(void *context, size_t index) {
    lv_dungeon_rows *list = context;
    const lv_dungeon *dungeon = list->found.items[index];
    char note[48];
    snprintf(note, sizeof note, "%.8s, %zu room%s", LV_DAT_NOTATION.block_id(dungeon->block).text, dungeon->room_count,
             lv_plural(dungeon->room_count));
    if (lv_gui_row(index, *dungeon->name.text ? dungeon->name.text : dungeon_title(dungeon).text, note,
                   (int)index + list->first_row == list->p->chosen))
        list->clicked = dungeon;
}

void lv_dungeon_rows_show(lv_dungeon_rows *list, bool has_stepped) {
    const lv_dungeon_index *index = &list->p->s->workbench.dungeons;
    if (index->is_wanted && !index->is_complete)
        lv_gui_text(LV_GUI_FAINT, "Listing the dungeons…");
    if (!list->found.count)
        return;
    lv_gui_separator();
    lv_gui_begin_list("dungeons", lv_min((double)list->found.count, MAX_ROWS));
    if (has_stepped && list->p->chosen >= list->first_row)
        lv_gui_scroll_to_row((size_t)(list->p->chosen - list->first_row));
    lv_gui_rows(list->found.count, show_dungeon, list);
    lv_gui_end_list();
}
