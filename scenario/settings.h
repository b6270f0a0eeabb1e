/* What a setting is. The table itself is settings.def. */
#ifndef WALSIM_SCENARIO_SETTINGS_H
#define WALSIM_SCENARIO_SETTINGS_H

#include <stdbool.h>

#include "base/failure.h"

/* Times are kept in nanoseconds and sizes in bytes. As in PostgreSQL, a kB is 1,024 bytes. */
#define MICROSECOND 1e3
#define MILLISECOND 1e6
#define SECOND 1e9
#define DAY (86400 * SECOND)
#define KILOBYTE 1024.0
#define MEGABYTE (1024 * KILOBYTE)
#define GIGABYTE (1024 * MEGABYTE)
#define TERABYTE (1024 * GIGABYTE)

typedef enum {
#define SETTING(id, ...) SETTING_##id,
#include "scenario/settings.def"
#undef SETTING
    SETTING_COUNT
} setting_id_t;

typedef enum {
    TYPE_NAME, /* a machine or a workload */
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_BOOLEAN, /* 0 or 1 */
    TYPE_CHOICE,  /* the index of a word in `choices` */
    TYPE_TIME,    /* nanoseconds */
    TYPE_BYTES,
    TYPE_RATE, /* bytes per second */
} setting_type_t;

typedef enum {
    GROUP_BENCHMARK,
    GROUP_BUILD,  /* takes a recompile */
    GROUP_SERVER, /* postgresql.conf */
    GROUP_WORKLOAD,
    GROUP_MACHINE,
} setting_group_t;

/* How to find out a setting's value on a real server. */
typedef enum {
    BY_LOOKING, /* it is not a cost, so just look it up */
    BY_LIGHT_RUN,
    BY_BUSY_RUN,
    BY_PROBE,
    BY_FSYNC_TEST,
    BY_WALDUMP,
    BY_PING,
    BY_STANDBY,
} measured_by_t;

typedef struct {
    const char *name;
    const char *aliases;   /* other names, separated by spaces like the lists below */
    const char *parameter; /* its name in postgresql.conf, where that is another */
    setting_group_t group;
    setting_type_t type;
    const char *unit;     /* for an integer or a real */
    double bare;          /* the unit of a time or a size that is written as a bare number */
    const char *choices;  /* for TYPE_CHOICE */
    const char *also_on;  /* more words that mean on; they are stored as 2, 3 and so on */
    const char *also_off; /* words that are read as off, with a warning */
    double initial;       /* the default */
    const char *initial_name;
    const char *derived;    /* or a description of how the default follows from other settings */
    bool minus_one_derives; /* -1 asks for the value that the server would work out */
    bool needs_restart;     /* changing it on a real server takes a restart */
    double min;
    double max;
    double prior; /* above 1 for a cost; see settings.def */
    double guess; /* where `walsim pool` starts, for a cost whose default it estimates */
    bool held;    /* no fit moves this cost, because runs cannot tell it from others */
    /* This cost varies in proportion to that one, and its own prior is that of their ratio. */
    setting_id_t moves_with; /* 0 for none */
    measured_by_t measured_by;
    const char *help;
    const char *source;
} setting_t;

const setting_t *setting(setting_id_t id);

static inline const char *setting_parameter(setting_id_t id)
{
    return setting(id)->parameter != NULL ? setting(id)->parameter : setting(id)->name;
}

/* Finds a setting by its name or an alias, in any letter case, with - and _ alike. */
bool setting_find(const char *name, setting_id_t *id);

/* The same, with a failure that suggests the nearest name. */
bool setting_lookup(const char *name, setting_id_t *id, failure_t *failure);

/* The name of the setting that `name` may be a misspelling of, or NULL. */
const char *setting_nearest(const char *name);

/* A value as text. It is returned by value, so `value_format(...).text` can be an argument. */
typedef struct {
    char text[48];
} value_text_t;

/*
 * Parses a value in postgresql.conf's syntax into base units, and checks its limits. `kind` is
 * either a row of the table, other than a TYPE_NAME, or a setting_t with which the caller describes
 * an option of its own. A failure names the setting, but not the place.
 */
bool value_parse(const setting_t *kind, const char *text, double *value, failure_t *failure);

/* Formats a value so that value_parse() reads the same value back: 16MB, 100us, on. */
value_text_t value_format(const setting_t *kind, double value);

#endif
