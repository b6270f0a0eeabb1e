/* Where something was written, and failures that say so. */
#ifndef WALSIM_BASE_PLACE_H
#define WALSIM_BASE_PLACE_H

#include <stdarg.h>

#include "base/failure.h"

/* {"runs.csv", 12}, or {"--clients", 0} for an option. {0} is nowhere. */
typedef struct {
    const char *source;
    int line;
} place_t;

/* Puts the place before the failure's message. Returns false. */
bool fail_at_place(failure_t *failure, place_t place);

/* Records bad input at a place. Returns false. */
bool refuse_at(failure_t *failure, place_t place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

bool refuse_at_v(failure_t *failure, place_t place, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

#endif
