#include "base/place.h"

#include <stdio.h>

bool fail_at_place(failure_t *failure, place_t place)
{
    if (place.source == NULL)
        return false;
    if (place.line > 0)
        return fail_at(failure, "%s:%d", place.source, place.line);
    return fail_at(failure, "%s", place.source);
}

bool refuse_at_v(failure_t *failure, place_t place, const char *format, va_list arguments)
{
    failure->kind = FAILURE_INPUT;
    (void)vsnprintf(failure->message, sizeof failure->message, format, arguments);
    return fail_at_place(failure, place);
}

bool refuse_at(failure_t *failure, place_t place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)refuse_at_v(failure, place, format, arguments);
    va_end(arguments);
    return false;
}
