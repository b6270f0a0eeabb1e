/*
 * Runs pieces of work in parallel, on this process's threads and, if they can be sent as jobs, in
 * other processes. Pieces finish in any order, so callers add up the results afterwards.
 */
#ifndef WALSIM_SIM_STUDY_EXECUTOR_H
#define WALSIM_SIM_STUDY_EXECUTOR_H

#include "sim/study/job.h"
#include "sim/study/options.h"

/* Pieces that are numbered from 0. Any thread may call the functions. */
typedef struct {
    size_t count;
    void *context;
    /* Set these two if a piece is a job, which another process can run. */
    bool (*make_job)(void *context, size_t number, job_t *job, failure_t *failure);
    void (*keep_outcome)(void *context, const job_outcome_t *outcome);
    /* Set this instead if a piece must run in this process. */
    bool (*run_here)(void *context, size_t number, failure_t *failure);
    size_t done;    /* for the progress report: pieces finished before these */
    size_t planned; /* and the total number of pieces; 0 for no report */
} work_t;

/* If several pieces fail, it reports the failure of the one with the lowest number. */
bool execute(const work_t *work, const study_options_t *options, failure_t *failure);

#endif
