/*
 * Running PostgreSQL's programs. No shell is involved, so an argument is only ever an argument.
 *
 * A child has a process group of its own: Ctrl-C reaches only walsim, which then stops its children
 * in a useful order. Should walsim be killed outright, Linux sends each child SIGQUIT.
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
    const os_user_t *account; /* whom to run it as; NULL for ourselves */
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

/* Sends the signal and waits for the end. After `patience` seconds, kills the child's group. */
void child_stop(child_t *child, int signal_number, double patience);

/* Waits for the end, or brings it about once told to stop, and checks the status. */
bool child_wait(child_t *child, stop_flag_t stop, failure_t *failure);

#endif
