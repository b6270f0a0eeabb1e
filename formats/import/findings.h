/*
 * walsim import searches a text for the output of other tools. A finding is one thing that it
 * recognized, such as a benchmark run, a machine or a table of wait events. Its figures are kept as
 * they were printed; convert.h turns them into walsim's terms.
 */
#ifndef WALSIM_FORMATS_IMPORT_FINDINGS_H
#define WALSIM_FORMATS_IMPORT_FINDINGS_H

#include "formats/import/wal_record.h"
#include "formats/topology/survey.h"
#include "scenario/measured_profile.h"
#include "sim/study/result.h"

enum {
    FINDING_NAME_SIZE = 64,
    MAX_RECORD_KINDS = 24,
    RECORD_HEADER_BYTES = 24, /* the smallest possible WAL record */
    MAX_WAITS = 16,
    MAX_SYMBOLS = 30,
};

typedef enum {
    FINDING_RUN,
    FINDING_MACHINE,
    FINDING_WAL,
    FINDING_WAITS,
    FINDING_PROFILE,
    FINDING_DISK,
    FINDING_SETTINGS,
} finding_kind_t;

typedef struct {
    double tps;
    double transactions;            /* 0 when not printed */
    double version;                 /* an upper bound on the server's version; 0 when not printed */
    char script[FINDING_NAME_SIZE]; /* what ran, when no preset describes it */
    bool is_table_row;              /* it is a row of a table of results, and `metric` is set */
    double metric[METRIC_COUNT];
    const char *build; /* points into the finding's settings, or is NULL */
} benchmark_t;

typedef struct {
    char name[FINDING_NAME_SIZE];
    double count;
    double bytes;
} record_kind_t;

/* A figure that was not printed is NAN. */
typedef struct {
    double records;
    double bytes;
    double buffers_full;
    double transactions;
    double syncs;
    bool shows_rows;    /* it is from single records, so a workload can be learnt */
    bool lacks_commits; /* it counts what statements log, and so has no commit records */
    bool cumulative;    /* they are cumulative counters, so two readings can be subtracted */
    record_kind_t kinds[MAX_RECORD_KINDS]; /* those with the most bytes, other than commits */
    int kind_count;
} wal_statistics_t;

typedef struct {
    char type[FINDING_NAME_SIZE]; /* may be "" */
    char event[FINDING_NAME_SIZE];
    double share; /* of the whole table, rows without a wait included */
} top_wait_t;

typedef struct {
    char name[FINDING_NAME_SIZE];
    double share; /* of the samples, in the function itself */
} symbol_t;

typedef struct {
    symbol_t symbols[MAX_SYMBOLS]; /* the largest, in order */
    measured_profile_t functions;  /* from all of them */
    int count;
} profile_entries_t;

typedef struct {
    finding_kind_t kind;
    const char *tool;
    place_t place;
    layer_t settings; /* empty for a machine, WAL statistics, waits and a profile */
    bool is_file;     /* it comes from a scenario or runs file that was parsed strictly */
    union {
        benchmark_t run;
        survey_t machine;
        wal_statistics_t wal;
        profile_entries_t profile;
        struct {
            top_wait_t wait;
            top_wait_t other_waits[MAX_WAITS]; /* the next commonest, without idle processes */
            int other_wait_count;
            double total;         /* the sum that the shares refer to */
            double running;       /* the part of that without a wait */
            bool counts_backends; /* the weights may be numbers of backends, and not times */
        };
    };
} finding_t;

/* Starts out as {0}. The findings of each text are in the order of its lines. */
typedef struct {
    finding_t *items;
    size_t count;
    size_t capacity;
    pool_t sources;
    walsim_host_t host; /* only its encoding and data directory are used; both may be NULL */
    failure_t missing;  /* the error for a missing include file; otherwise its message is "" */
    record_sink_t sink; /* gets each record of a dump, if it is set */
    int lines_before;   /* lines of the file before this text, when it is read in parts */
} findings_t;

/*
 * Appends what the text holds. If nothing is found, it fails and lists the formats that it knows. A
 * part that is cut off causes only a warning, provided that another part is complete.
 */
bool findings_read(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                   failure_t *failure);

/* The same for a file. A dump of WAL records can have any length, as it is read in parts. */
bool findings_read_file(findings_t *findings, const char *path, notes_t *notes, failure_t *failure);

/* Like findings_read, but finding nothing is not a failure. */
bool findings_search(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                     failure_t *failure);

/* Fails if an included file was missing, since the settings would then not be the server's. */
bool findings_are_whole(const findings_t *findings, failure_t *failure);

size_t findings_count(const findings_t *findings, finding_kind_t kind);

/* NULL when there is none of that kind. */
const finding_t *findings_first(const findings_t *findings, finding_kind_t kind);
const finding_t *findings_last(const findings_t *findings, finding_kind_t kind);

void findings_free(findings_t *findings);

#endif
