/* The `name = value` lines that scenario, machine and workload files have in common. */
#ifndef WALSIM_SCENARIO_SCENARIO_FILE_H
#define WALSIM_SCENARIO_SCENARIO_FILE_H

#include "scenario/statement.h"

/* Reads statements into a layer. `description` lasts as long as the layer, and may be NULL. */
bool scenario_file_read(const statements_t *statements, layer_t *layer, const char **description,
                        notes_t *notes, failure_t *failure);

#endif
