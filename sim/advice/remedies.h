/* The one list of the changes that might help a server, besides another lock count. */
#ifndef WALSIM_SIM_ADVICE_REMEDIES_H
#define WALSIM_SIM_ADVICE_REMEDIES_H

#include "base/words.h"
#include "sim/advice/decision.h"

/* What it takes to change a setting: "setting", "rebuild" or "hardware". */
const char *effort_name(setting_id_t id);

enum {
    MOST_REMEDIES = 40
};

/* A scenario with one thing changed. */
typedef struct {
    word_t label; /* such as "wal_buffers=128MB" */
    setting_id_t id;
    const char *caveat; /* what else it costs, such as "a crash loses the last commits", or NULL */
    scenario_t scenario;
    result_t result; /* these are filled in by remedy_weigh */
    gain_t gain;
} remedy_t;

typedef struct {
    remedy_t list[MOST_REMEDIES];
    int count;
} remedies_t;

/* Lists those that suit a scenario with this result. */
void remedies_list(const scenario_t *scenario, const result_t *result,
                   const study_options_t *options, remedies_t *remedies);

/* Returns NULL if that is no change, or is listed already. */
remedy_t *remedies_add(remedies_t *remedies, const scenario_t *scenario, setting_id_t id,
                       double value);

/* The ensemble must have been asked for its gain over the scenario. */
void remedy_weigh(remedy_t *remedy, const ensemble_t *ensemble, const scenario_t *scenario);

#endif
