/* The slowest statistical tests have a short form, and a long one that .ci/run chooses. */
#ifndef WALSIM_TESTS_LONG_FORM_H
#define WALSIM_TESTS_LONG_FORM_H

#include <stdbool.h>
#include <stdlib.h>

static inline bool is_long_form(void)
{
    const char *choice = getenv("WALSIM_LONG_TESTS");
    return choice != NULL && *choice != '\0';
}

#endif
