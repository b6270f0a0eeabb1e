#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(failure_t *failure, failure_kind_t kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    failure->kind = kind;
    (void)vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_no_memory(failure_t *failure)
{
    return fail(failure, FAILURE_SYSTEM, "out of memory");
}

bool fail_at(failure_t *failure, const char *place_format, ...)
{
    const failure_t cause = *failure;
    char place[FAILURE_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, place_format);
    (void)vsnprintf(place, sizeof place, place_format, arguments);
    va_end(arguments);
    return fail(failure, cause.kind, "%s: %s", place, cause.message);
}
