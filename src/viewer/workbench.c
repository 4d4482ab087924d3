#include "viewer/workbench.h"

#include <stdlib.h>

#include "viewer/browser.h"
#include "viewer/changes.h"
#include "viewer/subject_view.h"

static bool list_dungeons(void *context, lv_monitor monitor, lv_error *err) {
    lv_dungeon_index *index = context;
    index->list.count = 0;
    return lv_dungeons_list(index->world, monitor, &index->list, err);
}

static void update_dungeons(lv_session *s) {
    lv_dungeon_index *index = &s->workbench.dungeons;
    if (lv_task_collect(&index->task)) {
        index->is_complete = true;
        lv_session_check(s, index->task.ok, &index->task.err);
    }
    if (index->is_wanted && !index->is_complete && !index->task.is_running) {
        index->world = s->hot_reload.world;
        lv_task_start(&index->task, list_dungeons, index);
    }
    index->is_wanted = false;
}

void lv_workbench_update(lv_session *s) {
    lv_browser_update(s);
    lv_changes_update(s);
    update_dungeons(s);
}

const lv_task *lv_workbench_task(const lv_workbench *workbench, const char **label) {
    const struct {
        const lv_task *task;
        const char *label;
    } tasks[] = {{&workbench->browser.task, "searching"},
                 {&workbench->changes.task, "comparing"},
                 {&workbench->dungeons.task, "listing dungeons"}};
    for (size_t i = 0; i < LV_COUNT(tasks); i++) {
        *label = tasks[i].label;
        if (tasks[i].task->is_running)
            return tasks[i].task;
    }
    return NULL;
}

void lv_workbench_pause(lv_session *s, bool is_replaced) {
    lv_workbench *workbench = &s->workbench;
    lv_browser_pause(&workbench->browser, is_replaced);
    lv_task_stop(&workbench->dungeons.task);
    if (is_replaced) {
        workbench->dungeons.is_complete = false;
        lv_changes_invalidate(&workbench->changes);
    }
}

void lv_workbench_resume(lv_session *s, bool is_replaced) {
    lv_subject_view_refresh(s, is_replaced);
    if (is_replaced)
        lv_browser_refresh(s);
}

void lv_workbench_free(lv_session *s) {
    lv_workbench *workbench = &s->workbench;
    lv_workbench_pause(s, true);
    lv_browser_free(&workbench->browser);
    lv_subject_view_close(s);
    lv_changes_free(&workbench->changes);
    free(workbench->dungeons.list.items);
    *workbench = (lv_workbench){.browser.page_count = workbench->browser.page_count};
}
