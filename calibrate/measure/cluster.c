/* Creates, starts and removes the temporary cluster. See cluster.h. */
#include "calibrate/measure/cluster.h"

#include <errno.h>
#include <math.h>
#include <omp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "calibrate/measure/defaults.h"
#include "scenario/settings.h"

#define SUPERUSER "walsim"
#define SOCKET_NUMBER "5432" /* only a part of the socket's name */
#define START_TIMEOUT 120.0  /* seconds */
#define STOP_TIMEOUT 10.0
#define MIN_WAL_BUDGET (32 * MEGABYTE) /* two segments, as PostgreSQL demands */

static bool find_account(cluster_t *cluster, const char *run_as, failure_t *failure)
{
    cluster->changes_user = geteuid() == 0;
    if (!cluster->changes_user)
        return run_as == NULL || fail(failure, FAILURE_INPUT, "--run-as is only for root");

    const char *name = run_as != NULL ? run_as : "nobody";
    const struct passwd *user = getpwnam(name);
    if (user == NULL || user->pw_uid == 0)
        return fail(failure, FAILURE_INPUT,
                    "PostgreSQL does not run as root, and there is no unprivileged user \"%s\"; "
                    "name one with --run-as",
                    name);
    cluster->account = (os_user_t){name, user->pw_uid, user->pw_gid};
    return true;
}

bool cluster_prepare(cluster_t *cluster, const cluster_options_t *options, failure_t *failure)
{
    static const char *const programs[] = {"initdb", "postgres"};
    if (realpath(options->bindir, cluster->bindir.text) == NULL)
        return fail(failure, FAILURE_INPUT, "--bindir: %s: %s", options->bindir, strerror(errno));
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        if (access(path_in(cluster->bindir.text, programs[i]).text, X_OK) != 0)
            return fail(failure, FAILURE_INPUT,
                        "--bindir: %s has no %s; expected what `pg_config --bindir` prints",
                        options->bindir, programs[i]);
    }
    if (!find_account(cluster, options->run_as, failure))
        return false;

    struct statvfs disk;
    cluster->parent =
        options->directory != NULL ? options->directory : scratch_parent(cluster->changes_user);
    if (statvfs(cluster->parent, &disk) != 0)
        return fail(failure, FAILURE_INPUT, "%s: %s", cluster->parent, strerror(errno));
    /* Round down to a power of two, so that a small change in free space changes no setting. */
    const double third = (double)disk.f_bavail * (double)disk.f_frsize / 3;
    cluster->wal_budget =
        exp2(floor(log2(fmin(fmax(third, MIN_WAL_BUDGET), CLUSTER_MAX_WAL_SIZE))));
    return true;
}

static void unset_libpq_variables(void)
{
    g_auto(GStrv) names = g_listenv();
    for (GStrv name = names; *name != NULL; name++)
        if (g_str_has_prefix(*name, "PG"))
            g_unsetenv(*name);
}

/*
 * Makes a directory for the server inside one of our own. The outer one stays ours, so the server's
 * user cannot plant a symbolic link where we will write.
 */
static bool make_servers_directory(const cluster_t *cluster, path_t *outer, const char *parent,
                                   path_t *inner, failure_t *failure)
{
    if (!scratch_create(outer, parent, failure))
        return false;
    *inner = path_in(outer->text, "server");
    if (mkdir(inner->text, 0700) != 0 ||
        (cluster->changes_user &&
         (chown(inner->text, cluster->account.uid, cluster->account.gid) != 0 ||
          chmod(outer->text, 0711) != 0)))
        return fail(failure, FAILURE_SYSTEM, "%s: %s", inner->text, strerror(errno));
    return true;
}

static launch_t launch_of(const cluster_t *cluster)
{
    return (launch_t){.log_path = cluster->log.text,
                      .account = cluster->changes_user ? &cluster->account : NULL};
}

bool cluster_create(cluster_t *cluster, stop_flag_t stop, failure_t *failure)
{
    unset_libpq_variables();
    if (!make_servers_directory(cluster, &cluster->storage, cluster->parent, &cluster->data,
                                failure) ||
        !make_servers_directory(cluster, &cluster->socket_parent,
                                scratch_parent(cluster->changes_user), &cluster->socket, failure))
        return false;
    cluster->log = path_in(cluster->storage.text, "log");

    path_t program = path_in(cluster->bindir.text, "initdb");
    char *command[] = {
        program.text,   "--pgdata",  cluster->data.text, "--username",      SUPERUSER,
        "--auth=trust", "--no-sync", "--locale=C",       "--encoding=UTF8", NULL};
    child_t initdb;
    const bool ok = child_start(&initdb, command, launch_of(cluster), failure) &&
                    child_wait(&initdb, stop, failure);
    if (!ok && cluster->changes_user && not_stopped(stop, failure))
        fail_at(failure,
                "under root the server runs as %s, who must be able to reach %s and %s (see "
                "--run-as and --directory)",
                cluster->account.name, cluster->bindir.text, cluster->parent);
    return ok;
}

login_t cluster_login(const cluster_t *cluster)
{
    return (login_t){.host = cluster->socket.text,
                     .port = SOCKET_NUMBER,
                     .user = SUPERUSER,
                     .database = "postgres"};
}

static bool await_start(cluster_t *cluster, stop_flag_t stop, failure_t *failure)
{
    const login_t login = cluster_login(cluster);
    const double deadline = omp_get_wtime() + START_TIMEOUT;
    while (login_ping(&login) != PQPING_OK) {
        if (!not_stopped(stop, failure))
            return false;
        if (!child_is_running(&cluster->postmaster) || omp_get_wtime() > deadline) {
            child_stop(&cluster->postmaster, SIGQUIT, STOP_TIMEOUT);
            if (child_succeeded(&cluster->postmaster, failure))
                fail(failure, FAILURE_SYSTEM, "it accepted no connection");
            return fail_at(failure, "the server did not start");
        }
        sleep_interruptibly(0.02);
    }
    return true;
}

bool cluster_run_with(cluster_t *cluster, GStrv settings, stop_flag_t stop, failure_t *failure)
{
    g_auto(GStrv) command = NULL;
    strings_add(&command, "%s/postgres", cluster->bindir.text);
    strings_add_all(&command, (char *[]){"-D", cluster->data.text, NULL});
    for (; *settings != NULL; settings++)
        strings_add(&command, "--%s", *settings);
    /* These come last, so that no other setting overrides them. */
    strings_add(&command, "--listen_addresses=");
    strings_add(&command, "--unix_socket_directories=%s", cluster->socket.text);
    strings_add(&command, "--port=" SOCKET_NUMBER);
    strings_add(&command, "--restart_after_crash=off");

    if (child_is_running(&cluster->postmaster) &&
        g_strv_equal((const char **)command, (const char **)cluster->command))
        return true;
    child_stop(&cluster->postmaster, SIGINT, START_TIMEOUT); /* a fast shutdown */
    g_strfreev(cluster->command);
    cluster->command = g_steal_pointer(&command);
    return child_start(&cluster->postmaster, cluster->command, launch_of(cluster), failure) &&
           await_start(cluster, stop, failure);
}

bool cluster_set_checksums(cluster_t *cluster, bool on, stop_flag_t stop, failure_t *failure)
{
    path_t program = path_in(cluster->bindir.text, "pg_checksums");
    char *command[] = {
        program.text, "--pgdata", cluster->data.text, "--no-sync", on ? "--enable" : "--disable",
        NULL};
    child_t child;

    child_stop(&cluster->postmaster, SIGINT, START_TIMEOUT);
    return child_start(&child, command, launch_of(cluster), failure) &&
           child_wait(&child, stop, failure);
}

void cluster_explain(cluster_t *cluster, failure_t *failure)
{
    const login_t login = cluster_login(cluster);
    if (cluster->postmaster.pid == 0 || login_ping(&login) == PQPING_OK)
        return;
    child_stop(&cluster->postmaster, 0, STOP_TIMEOUT); /* it is already exiting, so just wait */
    if (!child_succeeded(&cluster->postmaster, failure))
        fail_at(failure, "the server died");
}

/*
 * A new server creates each WAL segment and fills it with zeros while backends wait. A server that
 * has run for a while recycles old segments instead, and that is the state we want to measure. So
 * we switch through as many segments as will be needed, and let a checkpoint recycle them.
 * min_wal_size is high enough to keep them all.
 */
bool cluster_preallocate_wal(connection_t *connection, double bytes, failure_t *failure)
{
    enum {
        SEGMENT_SIZE,
        MAX_WAL_BYTES,
        SEGMENTS_AHEAD,
        COLUMNS
    };
    static const char stock[] =
        "SELECT pg_size_bytes(current_setting('wal_segment_size')),"
        " pg_size_bytes(current_setting('max_wal_size')),"
        " (SELECT count(*) FROM pg_ls_waldir() WHERE name > pg_walfile_name(pg_current_wal_lsn()))";
    double number[COLUMNS];
    if (!connection_run(connection, "CHECKPOINT", failure) ||
        !connection_numbers(connection, stock, NULL, number, COLUMNS, failure))
        return false;

    /* At about half of max_wal_size, the server begins to checkpoint and recycle by itself. */
    const double most = floor(0.75 * number[MAX_WAL_BYTES] / number[SEGMENT_SIZE]);
    const double needed = fmin(ceil(bytes / number[SEGMENT_SIZE]), most);
    if (number[SEGMENTS_AHEAD] >= needed)
        return true;
    for (int i = 0; i <= (int)fmin(1.25 * needed, most); i++) {
        if (!connection_run(connection,
                            "SELECT pg_logical_emit_message(false, 'walsim', ''), pg_switch_wal()",
                            failure))
            return false;
    }
    return connection_run(connection, "CHECKPOINT", failure);
}

void cluster_destroy(cluster_t *cluster, notes_t *notes)
{
    child_stop(&cluster->postmaster, SIGQUIT, STOP_TIMEOUT); /* an immediate shutdown */
    scratch_remove(&cluster->storage, notes);
    scratch_remove(&cluster->socket_parent, notes);
    g_strfreev(cluster->command);
}
