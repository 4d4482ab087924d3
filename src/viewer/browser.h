// The record browser: its pages, their history, and the searches that run behind them. panels/browser.c shows it.
//
// A page has its fields at once. The records that refer to it, and the places that use it, are found by a task.
#pragma once

#include "viewer/session.h"

// Opens the browser, with the focus in its search box. Only a dat world has one.
void lv_browser_open(lv_session *s);
void lv_browser_close(lv_session *s);

// The browser must have been opened.
const lv_page *lv_browser_page(const lv_browser *browser);

static inline bool lv_page_is_search(const lv_page *page) {
    return !page->item.key.id && !page->item.wcid;
}

// Each opens the browser if need be. A page that is a model shows it alone. One search replaces another in the history.
void lv_browser_show(lv_session *s, lv_record_match item);
void lv_browser_search(lv_session *s, const char *query);

// Opens the page of a link that was clicked, if any was.
void lv_browser_follow_link(lv_session *s);

// A step of -1 goes back, and 1 forward.
bool lv_browser_can_step(const lv_browser *browser, int step);
void lv_browser_step(lv_session *s, int step);

// An instance of what the page describes: a Setup, a GfxObj, a room or a dressed weenie. Its model is 0 for any other.
lv_instance lv_browser_model(const lv_session *s);

// Flies to where a room or a landblock is.
void lv_browser_go_to(lv_session *s, lv_dat_key key);

// Flies to a use, counted from 1, and selects it.
void lv_browser_show_use(lv_session *s, size_t number);

// Goes to the next use for a step of 1, or the previous for -1. If they have not been found, this starts the search,
// and takes the step when that is complete.
void lv_browser_step_uses(lv_session *s, int step);

// For workbench.c.
void lv_browser_update(lv_session *s);
void lv_browser_pause(lv_browser *browser, bool is_replaced);
void lv_browser_refresh(lv_session *s);
void lv_browser_free(lv_browser *browser);
