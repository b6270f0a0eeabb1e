/* How library code reports an error: it fills in a failure_t and returns false. */
#ifndef WALSIM_BASE_FAILURE_H
#define WALSIM_BASE_FAILURE_H

#include <stdbool.h>

typedef enum {
    FAILURE_INPUT,  /* a wrong call or bad input: the user can mend it */
    FAILURE_SYSTEM, /* anything else: memory, a full disk, a fault of ours */
} failure_kind_t;

enum {
    FAILURE_MESSAGE_SIZE = 1024
};

typedef struct {
    failure_kind_t kind;
    char message[FAILURE_MESSAGE_SIZE];
} failure_t;

/* Records a failure, and returns false so that a caller can `return fail(...)`. */
bool fail(failure_t *failure, failure_kind_t kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Records that an allocation failed. Returns false. */
bool fail_no_memory(failure_t *failure);

/* Puts a place such as "runs.csv:12" and a colon before the message. Returns false. */
bool fail_at(failure_t *failure, const char *place_format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
