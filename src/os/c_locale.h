// Switches the calling thread to the C locale, without affecting other threads. printf, Jansson and assimp follow the
// locale, and a host program or a desktop library may at any time select one with a decimal comma or Turkish case
// rules.
#pragma once

typedef struct lv_c_locale lv_c_locale;

// Returns NULL, and changes nothing, if the system cannot do it.
lv_c_locale *lv_c_locale_enter(void);

// Restores the previous locale. Call it on the thread that entered. Accepts NULL.
void lv_c_locale_leave(lv_c_locale *scope);
