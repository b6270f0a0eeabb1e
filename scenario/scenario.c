/* What a real server would do with a scenario's settings. */
#include "scenario/scenario.h"

#include <math.h>

#define WAL_SEGMENT (16 * MEGABYTE)
#define CHECKPOINT_COMPLETION_TARGET 0.9

double scenario_busy_cpus(const scenario_t *scenario)
{
    return fmin(scenario->value[SETTING_CLIENTS], scenario_cpus(scenario));
}

bool scenario_can_run(const scenario_t *scenario)
{
    return scenario_int(scenario, SETTING_LOCKS) +
               scenario_flag(scenario, SETTING_ARCHIVE_TIMEOUT) <=
           MAX_SIMUL_LWLOCKS;
}

void scenario_note_crash(const scenario_t *scenario, notes_t *notes)
{
    if (!scenario_can_run(scenario))
        notes_add(notes,
                  "a real server with %.0f locks dies with \"too many LWLocks taken\" at its first "
                  "checkpoint or WAL switch, unless MAX_SIMUL_LWLOCKS is raised from %d",
                  scenario->value[SETTING_LOCKS], MAX_SIMUL_LWLOCKS);
}

/* CalculateCheckpointSegments */
double scenario_checkpoint_distance(const scenario_t *scenario)
{
    const double segments = floor(scenario->value[SETTING_MAX_WAL_SIZE] / WAL_SEGMENT);
    return fmax(1, floor(segments / (1 + CHECKPOINT_COMPLETION_TARGET))) * WAL_SEGMENT;
}

bool scenario_has_checkpoints(const scenario_t *scenario)
{
    const double *value = scenario->value;
    const double most_wal = value[SETTING_WRITE_RATE] * value[SETTING_RUN_TIME] / SECOND;

    return value[SETTING_CHECKPOINT_TIMEOUT] < value[SETTING_RUN_TIME] ||
           scenario_checkpoint_distance(scenario) < most_wal;
}
