// printf, Jansson and assimp follow the locale, which a host program or a desktop library may set at any time to one
// with a decimal comma, or with Turkish letter cases. This holds one thread to the C locale, and touches no other.
#pragma once

typedef struct lv_c_locale lv_c_locale;

// NULL where the system cannot do it, and then nothing has changed.
lv_c_locale *lv_c_locale_enter(void);

// Gives the same thread back the locale that it had. NULL will do.
void lv_c_locale_leave(lv_c_locale *held);
