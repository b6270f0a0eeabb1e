/* The way to a running server, for measuring it or observing it. */
#ifndef WALSIM_API_GOALS_MEASURE_LOGIN_H
#define WALSIM_API_GOALS_MEASURE_LOGIN_H

#include "api/question.h"
#include "calibrate/measure/target_server.h"

/* The options that it reads. With `password`, the console is asked for one at once. */
#define LOGIN_OPTIONS                                                                              \
    TEXT_OPTION("host"), TEXT_OPTION("port"), TEXT_OPTION("username"), TEXT_OPTION("dbname"),      \
        FLAG_OPTION("password")

bool question_login(const question_t *question, target_options_t *target, failure_t *failure);

#endif
