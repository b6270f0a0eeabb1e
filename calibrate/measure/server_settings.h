/* Translates between walsim's settings and a server's configuration parameters. */
#ifndef WALSIM_CALIBRATE_MEASURE_SERVER_SETTINGS_H
#define WALSIM_CALIBRATE_MEASURE_SERVER_SETTINGS_H

#include "base/notes.h"
#include "calibrate/measure/connection.h"
#include "scenario/scenario.h"

/*
 * The FROM and WHERE clauses that select standbys. A base backup, pg_receivewal or a logical
 * walsender counts only if commits wait for it.
 */
#define STANDBYS                                                                                   \
    "pg_stat_get_wal_senders() WHERE (sync_state IN ('sync', 'quorum') OR replay_lsn IS NOT NULL"  \
    " AND NOT EXISTS (SELECT FROM pg_get_replication_slots()"                                      \
    " WHERE active_pid = pid AND slot_type = 'logical'))"

/* The settings that a server reports. A patched server may have its lock count as a parameter. */
typedef struct {
    double value[SETTING_COUNT];  /* NAN where it has no such parameter */
    char name[SETTING_COUNT][64]; /* the server's own name for it */
} server_settings_t;

/* Also checks that the server is one that can be measured. */
bool server_settings_read(connection_t *connection, server_settings_t *settings, notes_t *notes,
                          failure_t *failure);

/*
 * Replaces the settings by those that another session would have. `role_and_database` holds that
 * session's two OIDs as an array literal, and may be NULL.
 */
bool server_settings_of_session(connection_t *connection, const char *role_and_database,
                                server_settings_t *settings, notes_t *notes, failure_t *failure);

/* Adds NAME=VALUE for each setting that was given and that a session can SET. */
void server_settings_for_session(const scenario_t *scenario, GStrv *pairs);

/*
 * Adds NAME=VALUE for each parameter that a throw-away server is `known` to have. Limits that the
 * scenario does not give are made large enough not to matter, from `most_clients` and `wal_budget`.
 */
void server_settings_for_cluster(const scenario_t *scenario, const server_settings_t *known,
                                 int most_clients, double wal_budget, GStrv *pairs);

/*
 * Fails if the user asked for a setting that the server does not have. Also fails if `scenario` and
 * `other` differ in a build setting that is not a parameter of the server, since we cannot vary
 * that. With `in_session`, settings that a session can SET are not checked.
 */
bool server_settings_check(const server_settings_t *settings, const scenario_t *scenario,
                           const scenario_t *other, bool in_session, notes_t *notes,
                           failure_t *failure);

#endif
