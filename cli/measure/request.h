/* What the command line of measure asks for. */
#ifndef WALSIM_CLI_MEASURE_REQUEST_H
#define WALSIM_CLI_MEASURE_REQUEST_H

#include "calibrate/measure/measure.h"
#include "cli/command.h"

/* Fills in what all builds share. In any case the caller frees the options' lists of strings. */
bool request_read(call_t *call, measure_options_t *options, failure_t *failure);

/* A scenario for each run, which the caller frees. NULL on failure. */
scenario_t *request_scenarios(const question_t *question, const measure_options_t *options,
                              failure_t *failure);

/* Only the way to a running server. */
bool request_login(call_t *call, target_options_t *target, failure_t *failure);

/* The options that it reads. */
/* clang-format off */
#define LOGIN_OPTIONS \
    {"host", "HOST", "The server's host, or its socket's directory", .letter = 'h'}, \
    {"port", "PORT", "The server's port", .letter = 'p'}, \
    {"username", "NAME", "The database user", .letter = 'U'}, \
    {"dbname", "NAME", "The database, or a connection string or URI", .letter = 'd'}, \
    {"password", NULL, "Ask for a password at once", .letter = 'W'}, \
    {"no-password", NULL, "Never ask for a password", .letter = 'w'}
/* clang-format on */

#endif
