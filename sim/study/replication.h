/* One replication: a simulation that is warmed up, and then measured. */
#ifndef WALSIM_SIM_STUDY_REPLICATION_H
#define WALSIM_SIM_STUDY_REPLICATION_H

#include "sim/study/tally.h"

enum {
    WHOLE_PER_WARM_UP = 4 /* of a given duration, and at most; the rest is measured */
};

typedef struct {
    seed_t seed;
    picos_t duration;       /* warm-up included; 0 lets the replication decide... */
    bool brief;             /* ...and then makes it as short as will do for one of many... */
    picos_t least_measured; /* ...but measures for at least this long */
} replication_plan_t;

typedef struct {
    tally_t measured;
    double drift;     /* TPS in the second half of the measurement, less TPS in the first */
    picos_t duration; /* warm-up included */
    bool too_short;
} replication_t;

bool replicate(const blueprint_t *blueprint, replication_plan_t plan, replication_t *replication,
               failure_t *failure);

/* As simulation_open, but with the ring full if a trial shows that it would fill. */
bool simulation_open_steady(simulation_t *simulation, const scenario_t *scenario, seed_t seed,
                            observer_t observer, failure_t *failure);

/* Runs a new simulation until it has forgotten how it began. Returns false if it had to give up. */
bool simulation_warm_up(const simulation_t *simulation);

/* How many times as long as the warm-up that has just ended a replication is. */
double whole_per_warm_up(const simulation_t *simulation, bool is_brief);

#endif
