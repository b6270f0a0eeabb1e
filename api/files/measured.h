/* What the user has measured on a real server, to stand beside the simulation. */
#ifndef WALSIM_API_FILES_MEASURED_H
#define WALSIM_API_FILES_MEASURED_H

#include "api/question.h"
#include "sim/study/result.h"

/*
 * Reads a table of wait events, or finds the scenario's rows in a runs file or a benchmark's log.
 * Settings that the file has and the call lacks are added to the measured scenario.
 */
bool measured_read(const question_t *question, const char *path, measured_t *measured,
                   failure_t *failure);

#endif
