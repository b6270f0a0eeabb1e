/* Numbers are read and written with a point, whatever locale the calling program has set. */
#ifndef WALSIM_BASE_C_LOCALE_H
#define WALSIM_BASE_C_LOCALE_H

#include <locale.h>

/* For this thread. Returns what c_locale_leave needs. */
static inline locale_t c_locale_enter(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain != (locale_t)0 ? uselocale(plain) : plain;
}

static inline void c_locale_leave(locale_t before)
{
    if (before != (locale_t)0)
        freelocale(uselocale(before));
}

#endif
