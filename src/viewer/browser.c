#include "viewer/browser.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/text.h"
#include "layers/dat/models.h"
#include "layers/spawns/weenie_model.h"
#include "tools/records/preview.h"
#include "viewer/browser_job.h"
#include "viewer/navigation.h"
#include "viewer/subject_view.h"
#include "world/placement.h"

const lv_page *lv_browser_page(const lv_browser *browser) {
    return &browser->history.items[browser->current];
}

static const lv_weenie *weenie_of_page(const lv_session *s) {
    const lv_spawn_layer *layer = lv_spawn_layer_of(s->hot_reload.world);
    const uint32_t wcid = lv_browser_page(&s->workbench.browser)->item.wcid;
    return layer && wcid ? lv_server_weenie(&layer->content, wcid) : NULL;
}

lv_instance lv_browser_model(const lv_session *s) {
    const lv_dat_database *database = lv_dat_database_of(s->hot_reload.world);
    const lv_dat_key key = lv_browser_page(&s->workbench.browser)->item.key;
    const lv_weenie *weenie = weenie_of_page(s);
    if (weenie)
        return (lv_instance){.model =
                                 lv_weenie_model(lv_spawn_layer_of(s->hot_reload.world), weenie, (lv_recolouring){0}),
                             .scale = weenie->scale,
                             .name = weenie->name};
    return (lv_instance){.model = lv_dat_model_of_record(database, key), .scale = 1};
}

// ---- Pages

static void forget_uses(lv_browser *browser) {
    browser->uses = (lv_use_list){.nearest = {browser->uses.nearest.items, 0, browser->uses.nearest.capacity}};
}

static void forget_page(lv_browser *browser) {
    if (browser->job.kind != LV_JOB_GRAPH) // which every page needs
        lv_task_stop(&browser->task);
    lv_record_fields_free(&browser->fields);
    lv_image_free(&browser->preview);
    forget_uses(browser);
    browser->matches.count = browser->referrers.count = 0;
    browser->has_referrers = browser->has_failed = false;
    browser->fault.code = LV_OK;
    browser->page_count++;
}

static bool read_page(lv_session *s, const lv_page *page, lv_error *err) {
    lv_browser *browser = &s->workbench.browser;
    const lv_dat_files *files = &lv_dat_database_of(s->hot_reload.world)->files;
    const lv_spawn_layer *layer = lv_spawn_layer_of(s->hot_reload.world);
    if (page->item.key.id)
        return lv_record_fields_read(files, page->item.key, &browser->fields, err) &&
               lv_record_preview(files, page->item.key, &browser->preview, err);
    if (page->item.wcid)
        return weenie_of_page(s)
                   ? lv_weenie_fields(&layer->content, weenie_of_page(s), &browser->fields) || lv_out_of_memory(err)
                   : LV_FAIL(err, LV_ERROR_MISSING, "the content has no weenie %u", page->item.wcid);
    if (!*page->query)
        lv_record_count_types(files, browser->type_counts);
    return lv_record_search(files, layer ? &layer->content : NULL, page->query, &browser->matches) ||
           lv_out_of_memory(err);
}

static void load_page(lv_session *s) {
    lv_browser *browser = &s->workbench.browser;
    lv_error err;
    forget_page(browser);
    if (!read_page(s, lv_browser_page(browser), &err))
        browser->fault = err;
}

// A room is usually reached from its own wall, so its page leaves the world in view.
static void enter_page(lv_session *s) {
    load_page(s);
    const lv_instance instance = lv_browser_model(s);
    if (instance.model && !lv_browser_page(&s->workbench.browser)->item.key.is_in_cell_file)
        lv_subject_view_show_model(s, &instance);
}

static void go_to_page(lv_session *s, const lv_page *page) {
    lv_browser *browser = &s->workbench.browser;
    const lv_page *old = browser->history.count ? lv_browser_page(browser) : NULL;
    const bool replaces = old && old->item.wcid == page->item.wcid && lv_dat_key_equal(old->item.key, page->item.key);
    lv_error err;
    if (!lv_dat_database_of(s->hot_reload.world) ||
        !lv_session_check(s, LV_RESERVE(&browser->history, 1) || lv_out_of_memory(&err), &err))
        return;
    browser->current += old && !replaces;
    browser->history.items[browser->current] = *page;
    browser->history.count = browser->current + 1;
    browser->is_open = true;
    enter_page(s);
}

void lv_browser_show(lv_session *s, lv_record_match item) {
    go_to_page(s, &(lv_page){item});
}

void lv_browser_follow_link(lv_session *s) {
    const lv_record_match item = s->workbench.browser.followed;
    s->workbench.browser.followed = (lv_record_match){0};
    if (item.key.id || item.wcid)
        lv_browser_show(s, item);
}

void lv_browser_search(lv_session *s, const char *query) {
    lv_page page = {0};
    lv_text_append(page.query, sizeof page.query, query);
    go_to_page(s, &page);
}

void lv_browser_open(lv_session *s) {
    lv_browser *browser = &s->workbench.browser;
    if (!browser->history.count)
        lv_browser_search(s, "");
    browser->is_open = browser->wants_focus = browser->history.count > 0;
    s->has_panels |= browser->is_open;
    if (!lv_dat_database_of(s->hot_reload.world))
        lv_session_notify(s, "Only dat files have records to browse");
}

void lv_browser_close(lv_session *s) {
    s->workbench.browser.is_open = false;
    lv_subject_view_leave(s);
}

bool lv_browser_can_step(const lv_browser *browser, int step) {
    return browser->is_open && (step < 0 ? browser->current > 0 : browser->current + 1 < browser->history.count);
}

void lv_browser_step(lv_session *s, int step) {
    lv_browser *browser = &s->workbench.browser;
    if (!lv_browser_can_step(browser, step))
        return;
    browser->current = step < 0 ? browser->current - 1 : browser->current + 1;
    enter_page(s);
}

void lv_browser_go_to(lv_session *s, lv_dat_key key) {
    char place[16];
    lv_error err;
    const bool is_room =
        lv_dat_id_is_room(key.id) && lv_dat_files_with(&lv_dat_database_of(s->hot_reload.world)->files, key);
    snprintf(place, sizeof place, "0x%08X", is_room ? key.id : key.id | LV_DAT_LANDBLOCK_WORD);
    lv_session_check(s, lv_navigation_to_place(s, place, &err), &err);
}

// ---- Uses

void lv_browser_show_use(lv_session *s, size_t number) {
    lv_use_list *uses = &s->workbench.browser.uses;
    uses->current = number;
    lv_navigation_to_instance(s, &uses->nearest.items[number - 1].use.instance);
}

void lv_browser_step_uses(lv_session *s, int step) {
    lv_browser *browser = &s->workbench.browser;
    lv_use_list *uses = &browser->uses;
    if (!browser->is_open || lv_page_is_search(lv_browser_page(browser))) {
        lv_session_notify(s, "Open a record in the browser (%s) to find its uses",
                          lv_keys_label(&s->settings.keys, LV_DO_BROWSE).text);
    } else if (uses->state != LV_USES_FOUND) {
        uses->state = LV_USES_WANTED;
        uses->pending_step = step;
    } else if (uses->nearest.count && step) {
        lv_browser_show_use(s, lv_step_around(uses->current, step, uses->nearest.count));
    }
}

// ---- The task

// The lists are swapped, so that their memory is used again.
static void take_results(lv_session *s) {
    lv_browser *browser = &s->workbench.browser;
    lv_browser_job *job = &browser->job;
    if (job->kind == LV_JOB_GRAPH) {
        browser->has_graph = true;
    } else if (job->kind == LV_JOB_REFERRERS) {
        const lv_dat_keys found = job->referrers;
        job->referrers = browser->referrers;
        browser->referrers = found;
        browser->has_referrers = true;
    } else {
        const lv_use_list asked = browser->uses;
        browser->uses = job->uses;
        browser->uses.state = LV_USES_FOUND;
        browser->uses.current = 0;
        job->uses = asked;
        if (browser->is_open)
            lv_browser_step_uses(s, asked.pending_step);
    }
}

void lv_browser_update(lv_session *s) {
    lv_browser *browser = &s->workbench.browser;
    lv_browser_job *job = &browser->job;
    if (lv_task_collect(&browser->task)) {
        browser->has_failed = !lv_session_check(s, browser->task.ok, &browser->task.err);
        if (!browser->has_failed)
            take_results(s);
    }
    if (!browser->is_open || browser->has_failed)
        return;
    const lv_record_match item = lv_browser_page(browser)->item;
    const bool wants_uses = browser->uses.state == LV_USES_WANTED;
    if (wants_uses && job->kind == LV_JOB_REFERRERS) // the user asked for these, so they come first
        lv_task_stop(&browser->task);
    if (browser->task.is_running || (browser->has_graph && !wants_uses && (browser->has_referrers || !item.key.id)))
        return;
    const lv_camera *camera = s->frame.subject ? &s->workbench.view.flight.camera : &s->flight.camera;
    job->kind = !browser->has_graph ? LV_JOB_GRAPH : wants_uses ? LV_JOB_USES : LV_JOB_REFERRERS;
    job->world = s->hot_reload.world;
    job->log = s->hot_reload.options.log;
    job->item = item;
    job->eye = lv_world_to_terrain(job->world, camera->eye);
    lv_task_start(&browser->task, lv_browser_job_run, job);
}

// Only the search for uses reads more than the dat files.
void lv_browser_pause(lv_browser *browser, bool is_replaced) {
    if (is_replaced || browser->job.kind == LV_JOB_USES)
        lv_task_stop(&browser->task);
    forget_uses(browser);
    browser->has_graph &= !is_replaced;
}

void lv_browser_refresh(lv_session *s) {
    lv_browser *browser = &s->workbench.browser;
    if (!lv_dat_database_of(s->hot_reload.world))
        lv_browser_free(browser);
    else if (browser->history.count)
        load_page(s);
}

void lv_browser_free(lv_browser *browser) {
    lv_task_stop(&browser->task);
    forget_page(browser);
    free(browser->history.items);
    free(browser->matches.items);
    free(browser->referrers.items);
    free(browser->uses.nearest.items);
    free(browser->job.referrers.items);
    free(browser->job.uses.nearest.items);
    lv_dat_graph_free(&browser->job.graph);
    *browser = (lv_browser){.page_count = browser->page_count};
}
