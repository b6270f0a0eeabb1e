/* Appends to a NULL-terminated array of strings. See string_list.h. */
#include "calibrate/measure/string_list.h"

void strings_add(GStrv *strings, const char *format, ...)
{
    const size_t count = *strings != NULL ? g_strv_length(*strings) : 0;
    va_list arguments;

    *strings = g_renew(char *, *strings, count + 2);
    va_start(arguments, format);
    (*strings)[count] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (*strings)[count + 1] = NULL;
}

void strings_add_all(GStrv *strings, char *const *more)
{
    for (; more != NULL && *more != NULL; more++)
        strings_add(strings, "%s", *more);
}
