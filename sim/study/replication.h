/* One replication: a simulation that is warmed up, and then measured. */
#ifndef WALSIM_SIM_STUDY_REPLICATION_H
#define WALSIM_SIM_STUDY_REPLICATION_H

#include "sim/study/tally.h"

enum {
    /*
     * A replication is at most this many times its warm-up, and exactly so if its duration is
     * given.
     */
    WHOLE_PER_WARM_UP = 4
};

typedef struct {
    seed_t seed;
    picos_t duration; /* includes the warm-up; with 0 the replication chooses its own length */
    bool brief;       /* if it chooses, make it short, since it is one of many */
    picos_t least_measured; /* if it chooses, measure for at least this long */
} replication_plan_t;

typedef struct {
    tally_t measured;
    double drift;     /* TPS in the second half of the measurement, less TPS in the first */
    picos_t duration; /* warm-up included */
    bool too_short;
} replication_t;

bool replicate(const blueprint_t *blueprint, replication_plan_t plan, replication_t *replication,
               failure_t *failure);

/*
 * Like simulation_open(), but starts with full WAL buffers if a trial shows that they would fill.
 */
bool simulation_open_steady(simulation_t *simulation, const scenario_t *scenario, seed_t seed,
                            observer_t observer, failure_t *failure);

/* Runs a new simulation until it reaches a steady state. Returns false if it had to give up. */
bool simulation_warm_up(const simulation_t *simulation);

/*
 * Call at the end of the warm-up. Returns the replication's length as a multiple of the warm-up's.
 */
double whole_per_warm_up(const simulation_t *simulation, bool is_brief);

#endif
