/*
 * The one place where work runs side by side: on this process's threads and, where it can travel as
 * jobs, in other processes. Pieces end in any order, so callers add them up afterwards.
 */
#ifndef WALSIM_SIM_STUDY_EXECUTOR_H
#define WALSIM_SIM_STUDY_EXECUTOR_H

#include "sim/study/job.h"
#include "sim/study/options.h"

/* Pieces that are numbered from 0. Any thread may call the functions. */
typedef struct {
    size_t count;
    void *context;
    /* Either a piece is a job, which another process can run... */
    bool (*make_job)(void *context, size_t number, job_t *job, failure_t *failure);
    void (*keep_outcome)(void *context, const job_outcome_t *outcome);
    /* ...or it must run here. */
    bool (*run_here)(void *context, size_t number, failure_t *failure);
    size_t done;    /* for the progress report: pieces before these... */
    size_t planned; /* ...and in all; 0 for no report */
} work_t;

/* Of several failures, the one reported is that of the lowest number. */
bool execute(const work_t *work, const study_options_t *options, failure_t *failure);

#endif
