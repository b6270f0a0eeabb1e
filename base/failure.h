/* How library code reports an error: it fills in a failure_t and returns false. */
#ifndef WALSIM_BASE_FAILURE_H
#define WALSIM_BASE_FAILURE_H

#include "include/walsim.h"

typedef walsim_error_t failure_t;
typedef walsim_error_kind_t failure_kind_t;

#define FAILURE_INPUT WALSIM_BAD_INPUT
#define FAILURE_SYSTEM WALSIM_FAILED

enum {
    FAILURE_MESSAGE_SIZE = sizeof(failure_t){0}.message
};

/* Records a failure, and returns false so that a caller can `return fail(...)`. */
bool fail(failure_t *failure, failure_kind_t kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Records that an allocation failed. Returns false. */
bool fail_no_memory(failure_t *failure);

/* Puts a place such as "runs.csv:12" and a colon before the message. Returns false. */
bool fail_at(failure_t *failure, const char *place_format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
