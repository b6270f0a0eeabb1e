/* Many scenarios, simulated and printed one a row: what sweep and predict have in common. */
#ifndef WALSIM_CLI_SERIES_H
#define WALSIM_CLI_SERIES_H

#include "cli/command.h"
#include "render/columns.h"

typedef struct {
    size_t row_count; /* at least one */
    bool (*resolve)(const call_t *call, const void *context, size_t row, scenario_t *scenario,
                    failure_t *failure);
    const void *context;
    setting_list_t columns; /* the settings that come first */
    const char *resume;     /* if not NULL, the CSV file that gets whichever rows it lacks */
} series_t;

/*
 * Resolves every row before it simulates any, and simulates equal rows once. CSV is printed as the
 * rows finish.
 */
bool series_print(call_t *call, const series_t *series, failure_t *failure);

#endif
