#include "os/c_locale.h"

#include <locale.h>
#include <stdlib.h>

#ifdef _WIN32

#include "core/text.h"

struct lv_c_locale {
    int mode_before;
    char *name_before;
};

// The old msvcrt.dll has no locale but the whole process's, and says so with -1.
lv_c_locale *lv_c_locale_enter(void) {
    lv_c_locale *held = malloc(sizeof *held);
    if (!held || (held->mode_before = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE)) == -1) {
        free(held);
        return NULL;
    }
    held->name_before = lv_text_copy(setlocale(LC_ALL, NULL));
    if (held->name_before)
        setlocale(LC_ALL, "C");
    return held;
}

void lv_c_locale_leave(lv_c_locale *held) {
    if (!held)
        return;
    if (held->name_before)
        setlocale(LC_ALL, held->name_before);
    _configthreadlocale(held->mode_before);
    free(held->name_before);
    free(held);
}

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

struct lv_c_locale {
    locale_t own, before;
};

lv_c_locale *lv_c_locale_enter(void) {
    lv_c_locale *held = malloc(sizeof *held);
    if (!held || !(held->own = newlocale(LC_ALL_MASK, "C", (locale_t)0))) {
        free(held);
        return NULL;
    }
    held->before = uselocale(held->own);
    return held;
}

void lv_c_locale_leave(lv_c_locale *held) {
    if (!held)
        return;
    uselocale(held->before);
    freelocale(held->own);
    free(held);
}

#endif
