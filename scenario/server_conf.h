/* What is particular to the settings of a real server, however they were written down. */
#ifndef WALSIM_SCENARIO_SERVER_CONF_H
#define WALSIM_SCENARIO_SERVER_CONF_H

#include "scenario/layer.h"

/* Whether a file is called postgresql.conf, or much like it. */
bool name_is_server_conf(const char *source);

/* Whether a text is a server's configuration, and not a scenario that someone wrote for walsim. */
bool text_is_server_conf(const text_t *text, const char *source);

/* Whether a line has a name that only walsim knows, such as `machine`, and then one of `joints`. */
bool text_has_own_setting(const text_t *text, const char *joints);

/* Whether a server can have this setting, as a parameter or by the way that it was built. */
bool setting_is_of_server(setting_id_t id);

/*
 * Whether what these sources leave out has PostgreSQL's default. Beside a fit it does not: the fit
 * has a line for each default that it was made with, and its costs stand in for the others.
 */
bool takes_server_defaults(const layer_t *const *layers, size_t count);

/* PostgreSQL's default, for a setting whose default in walsim is another; else NULL. */
const assignment_t *server_default(setting_id_t id);

/* The setting that an unknown name is a near miss of, or NULL. */
const char *server_name_slip(const char *name);

typedef struct {
    const char *name;
    const char *value; /* as in postgresql.conf, with any quotes */
    place_t place;
} conf_line_t;

/* Whether walsim makes something of a parameter of PostgreSQL's that is none of its settings. */
bool parameter_is_translated(conf_line_t parameter);

/* Appends the settings that such a parameter implies, or warns of what it shows to be left out. */
bool parameter_translate(conf_line_t parameter, layer_t *layer, notes_t *notes, failure_t *failure);

#endif
