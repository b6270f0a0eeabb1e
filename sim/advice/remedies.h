/* Lists the changes other than the lock count that might help a server. We call them remedies. */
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

/* Lists the remedies that are worth trying on a scenario with this result. */
void remedies_list(const scenario_t *scenario, const result_t *result,
                   const study_options_t *options, remedies_t *remedies);

/* Adds a remedy. Returns NULL if it changes nothing, is listed already, or the list is full. */
remedy_t *remedies_add(remedies_t *remedies, const scenario_t *scenario, setting_id_t id,
                       double value);

/* Fills in the result and the gain. The ensemble must have been asked for that gain. */
void remedy_weigh(remedy_t *remedy, const ensemble_t *ensemble, const scenario_t *scenario);

#endif
