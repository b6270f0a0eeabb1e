/*
 * Runs PostgreSQL's programs as child processes. No shell is involved, so arguments need no
 * quoting.
 *
 * Each child has its own process group. Ctrl-C therefore reaches only walsim, which can stop its
 * children in the right order. If walsim is killed outright, Linux sends each child SIGQUIT.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_CHILD_H
#define WALSIM_CALIBRATE_MEASURE_CHILD_H

#include <sys/types.h>

#include "calibrate/measure/stop.h"
#include "calibrate/measure/string_list.h"

typedef struct {
    const char *name;
    uid_t uid;
    gid_t gid;
} os_user_t;

typedef struct {
    const char *log_path;     /* gets the child's output and errors; must outlive the child */
    const os_user_t *account; /* the user to run it as; NULL for our own */
    const char *password;     /* becomes the child's PGPASSWORD, unless NULL */
} launch_t;

/* Starts out as {0}. */
typedef struct {
    pid_t pid;  /* 0 when it is not running */
    int status; /* as from waitpid, once it has ended */
    char name[32];
    const char *log_path;
} child_t;

/* A program without a slash in its name is looked for on PATH. */
bool child_start(child_t *child, GStrv command, launch_t launch, failure_t *failure);

bool child_is_running(child_t *child);

/* For a child that has ended: unless its status is 0, fails with the errors in its log. */
bool child_succeeded(const child_t *child, failure_t *failure);

/* Sends the signal and waits for the child to exit. After `timeout` seconds, kills its group. */
void child_stop(child_t *child, int signal_number, double timeout);

/* Waits for the child to exit, and checks its status. Terminates it if `stop` gets set. */
bool child_wait(child_t *child, stop_flag_t stop, failure_t *failure);

#endif
