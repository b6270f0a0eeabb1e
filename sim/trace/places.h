/* Maps an address in the model's shared memory to PostgreSQL's name for what lies there. */
#ifndef WALSIM_SIM_TRACE_PLACES_H
#define WALSIM_SIM_TRACE_PLACES_H

#include "model/server.h"

enum {
    ONLY_ONE = -1
};

typedef struct {
    const char *name; /* a static string, such as "WALInsert" */
    int number;       /* of the element, or ONLY_ONE */
} shared_place_t;

/* An address that is not known gets the name "other shared memory". */
shared_place_t shared_place(const server_t *server, const void *address);

#endif
