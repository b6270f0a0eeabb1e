/* The `name = value` lines that scenario, machine and workload files have in common. */
#ifndef WALSIM_SCENARIO_SCENARIO_FILE_H
#define WALSIM_SCENARIO_SCENARIO_FILE_H

#include "scenario/server_conf.h"
#include "scenario/statement.h"

/* A callback for lines such as `include 'extra.conf'`, because scenario/ opens no files itself. */
typedef struct includer {
    bool (*follow)(struct includer *includer, conf_line_t directive, layer_t *layer,
                   failure_t *failure);
} includer_t;

/*
 * Appends the assignments of a scenario file, which `source` names in messages. If `includer` is
 * NULL, include lines are refused. Free the layer even on failure.
 */
bool layer_read_text(layer_t *layer, const text_t *text, const char *source, includer_t *includer,
                     notes_t *notes, failure_t *failure);

/* Reads statements into a layer. `description` lasts as long as the layer. */
bool scenario_file_read(const statements_t *statements, layer_t *layer, const char **description,
                        notes_t *notes, failure_t *failure);

#endif
