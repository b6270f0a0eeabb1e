/* The goals that need files, or more of an operating system. Each is in the file of its name. */
#ifndef WALSIM_API_GOALS_GOALS_H
#define WALSIM_API_GOALS_GOALS_H

#include "api/files.h"

/* with_files.c: the portable goals, with their options that name files. */
extern const goal_t predict_goal, recommend_goal, explain_goal, trace_goal;

extern const goal_t calibrate_goal, plan_goal, report_goal, memory_goal, import_goal, validate_goal,
    pool_goal, probe_goal, native_goal, measure_goal, observe_goal;

#endif
