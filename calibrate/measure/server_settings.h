/* Between walsim's settings and a server's. */
#ifndef WALSIM_CALIBRATE_MEASURE_SERVER_SETTINGS_H
#define WALSIM_CALIBRATE_MEASURE_SERVER_SETTINGS_H

#include "base/notes.h"
#include "calibrate/measure/connection.h"
#include "scenario/scenario.h"

/* A base backup, pg_receivewal and a logical sender are no standbys, unless commits wait for them.
 */
#define STANDBYS                                                                                   \
    "pg_stat_get_wal_senders() WHERE (sync_state IN ('sync', 'quorum') OR replay_lsn IS NOT NULL"  \
    " AND NOT EXISTS (SELECT FROM pg_get_replication_slots()"                                      \
    " WHERE active_pid = pid AND slot_type = 'logical'))"

/* What a server says of itself. A patched one may have its lock count as a parameter. */
typedef struct {
    double value[SETTING_COUNT];  /* NAN where it has no such parameter */
    char name[SETTING_COUNT][64]; /* the server's own name for it */
} server_settings_t;

/* Also checks that the server is one that can be measured. */
bool server_settings_read(connection_t *connection, server_settings_t *settings, notes_t *notes,
                          failure_t *failure);

/*
 * Changes them to those of another session, of which `role_and_database` has the OIDs as an array's
 * text. It may be NULL.
 */
bool server_settings_of_session(connection_t *connection, const char *role_and_database,
                                server_settings_t *settings, notes_t *notes, failure_t *failure);

/* Adds NAME=VALUE for what the scenario was given that a session can set for itself. */
void server_settings_for_session(const scenario_t *scenario, GStrv *pairs);

/*
 * Adds NAME=VALUE for a throw-away server, of the parameters that it is `known` to have. What the
 * scenario leaves "large enough not to matter" follows from `most_clients` and `wal_budget`.
 */
void server_settings_for_cluster(const scenario_t *scenario, const server_settings_t *known,
                                 int most_clients, double wal_budget, GStrv *pairs);

/*
 * Fails if an option asks for what the server does not have, or if `scenario` and `other` differ in
 * a setting that can only be a label. With `in_session`, a session's own settings always pass.
 */
bool server_settings_check(const server_settings_t *settings, const scenario_t *scenario,
                           const scenario_t *other, bool in_session, notes_t *notes,
                           failure_t *failure);

#endif
