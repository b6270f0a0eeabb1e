/* Recognises a real server's configuration, and translates it into walsim's settings. */
#ifndef WALSIM_SCENARIO_SERVER_CONF_H
#define WALSIM_SCENARIO_SERVER_CONF_H

#include "scenario/layer.h"

/* Whether a file is called postgresql.conf, or much like it. */
bool name_is_server_conf(const char *source);

/* Whether a text is a server's configuration, and not a scenario that someone wrote for walsim. */
bool text_is_server_conf(const text_t *text, const char *source);

/*
 * Whether some line sets a name that only walsim knows, such as `machine`. `joints` lists the
 * characters that may separate a name from its value.
 */
bool text_has_own_setting(const text_t *text, const char *joints);

/* Whether a server can have this setting, as a parameter or by the way that it was built. */
bool setting_is_of_server(setting_id_t id);

/*
 * Whether settings that these layers leave out get PostgreSQL's defaults instead of walsim's. They
 * do for a server's configuration, unless there is a fit too. A fit lists each default that it was
 * made with, and its costs already account for the rest.
 */
bool takes_server_defaults(const layer_t *const *layers, size_t count);

/* PostgreSQL's default for a setting, if it differs from walsim's. Otherwise NULL. */
const assignment_t *server_default(setting_id_t id);

/* Returns the setting that an unknown name is probably a typo for, or NULL. */
const char *server_name_slip(const char *name);

typedef struct {
    const char *name;
    const char *value; /* as in postgresql.conf, with any quotes */
    place_t place;
} conf_line_t;

/* Whether a PostgreSQL parameter that is not a walsim setting still implies one, or a warning. */
bool parameter_is_translated(conf_line_t parameter);

/* Appends the settings that such a parameter implies, or warns that the model lacks its effect. */
bool parameter_translate(conf_line_t parameter, layer_t *layer, notes_t *notes, failure_t *failure);

#endif
