/* Collects scenarios and simulates them in one call. See batch.h. */
#include "calibrate/fit/batch.h"

#include <stdlib.h>

void simulator_announce(const simulator_t *simulator, const char *stage)
{
    if (simulator->announce != NULL)
        simulator->announce(simulator->announce_context, stage);
}

void batch_add(batch_t *batch, const scenario_t *scenario)
{
    if (batch->count == batch->capacity) {
        size_t capacity = 2 * batch->capacity + 16;
        scenario_t *larger = realloc(batch->scenarios, capacity * sizeof *larger);

        if (larger == NULL) {
            batch->out_of_memory = true;
            return;
        }
        batch->scenarios = larger;
        batch->capacity = capacity;
    }
    batch->scenarios[batch->count++] = *scenario;
}

bool batch_run(batch_t *batch, const simulator_t *simulator, batch_effort_t effort,
               const char *stage, failure_t *failure)
{
    study_options_t options = simulator->options;

    free(batch->results);
    batch->results = calloc(batch->count + 1, sizeof *batch->results);
    if (batch->results == NULL || batch->out_of_memory)
        return fail_no_memory(failure);
    if (effort.replications != 0) {
        options.brief = effort.brief;
        options.replications = effort.replications;
        options.precision = 0;
    }
    simulator_announce(simulator, stage);
    return batch->count == 0 ||
           simulator->run(batch->scenarios, batch->count, &options, batch->results, failure);
}

void batch_free(batch_t *batch)
{
    free(batch->scenarios);
    free(batch->results);
    *batch = (batch_t){0};
}
