/* The value of synchronous_standby_names. */
#ifndef WALSIM_SCENARIO_STANDBY_NAMES_H
#define WALSIM_SCENARIO_STANDBY_NAMES_H

#include <stdbool.h>

typedef struct {
    int needed; /* to confirm a commit */
    int listed;
    bool is_quorum; /* ANY, and not FIRST */
} standby_names_t;

/* `value` may have the quotes of postgresql.conf. Returns false if a server would refuse it. */
bool standby_names_parse(const char *value, standby_names_t *names);

#endif
