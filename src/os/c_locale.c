#include "os/c_locale.h"

#include <locale.h>
#include <stdlib.h>

#ifdef _WIN32

#include "core/text.h"

struct lv_c_locale {
    int previous_mode;
    char *previous_name;
};

// The old msvcrt.dll has no per-thread locales, and _configthreadlocale returns -1 there.
lv_c_locale *lv_c_locale_enter(void) {
    lv_c_locale *scope = malloc(sizeof *scope);
    if (!scope || (scope->previous_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE)) == -1) {
        free(scope);
        return NULL;
    }
    scope->previous_name = lv_text_copy(setlocale(LC_ALL, NULL));
    if (scope->previous_name)
        setlocale(LC_ALL, "C");
    return scope;
}

void lv_c_locale_leave(lv_c_locale *scope) {
    if (!scope)
        return;
    if (scope->previous_name)
        setlocale(LC_ALL, scope->previous_name);
    _configthreadlocale(scope->previous_mode);
    free(scope->previous_name);
    free(scope);
}

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

struct lv_c_locale {
    locale_t c_locale, previous;
};

lv_c_locale *lv_c_locale_enter(void) {
    lv_c_locale *scope = malloc(sizeof *scope);
    if (!scope || !(scope->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0))) {
        free(scope);
        return NULL;
    }
    scope->previous = uselocale(scope->c_locale);
    return scope;
}

void lv_c_locale_leave(lv_c_locale *scope) {
    if (!scope)
        return;
    uselocale(scope->previous);
    freelocale(scope->c_locale);
    free(scope);
}

#endif
