/* A finding is one run, machine or table in another tool's output, with its figures as printed. */
#ifndef WALSIM_FORMATS_IMPORT_FINDINGS_H
#define WALSIM_FORMATS_IMPORT_FINDINGS_H

#include "formats/import/wal_record.h"
#include "formats/topology/survey.h"
#include "scenario/measured_profile.h"
#include "sim/study/result.h"

enum {
    FINDING_NAME_SIZE = 64,
    MAX_RECORD_KINDS = 24,
    RECORD_HEADER_BYTES = 24, /* the least that a record can be */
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
    double version;                 /* the server's, at most; 0 when not printed */
    char script[FINDING_NAME_SIZE]; /* what ran, when no preset describes it */
    bool is_tabled;                 /* it is a row of results, with these further figures: */
    double metric[METRIC_COUNT];
    const char *build; /* kept in the finding's settings, or NULL */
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
    bool shows_rows;    /* they are of single records, from which a workload can be learnt */
    bool lacks_commits; /* it counts what statements log, which a commit is not */
    bool cumulative;    /* counters that run on, of which two can be subtracted */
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
    bool is_file;     /* it is of a scenario or a runs file, which was read whole and strictly */
    union {
        benchmark_t run;
        survey_t machine;
        wal_statistics_t wal;
        profile_entries_t profile;
        struct {
            top_wait_t wait;
            top_wait_t other_waits[MAX_WAITS]; /* the next commonest, without idlers */
            int other_wait_count;
            double total;         /* of which the shares are */
            double running;       /* the part of that without a wait */
            bool counts_backends; /* its weights may be numbers of them, and not times */
        };
    };
} finding_t;

/* Starts out as {0}. The findings of each text are in the order of its lines. */
typedef struct {
    finding_t *items;
    size_t count;
    size_t capacity;
    pool_t sources;
    walsim_host_t host; /* its encoding and data directory count, and may be NULL */
    failure_t missing;  /* a file that is included, and is not there; else its message is "" */
    record_sink_t sink; /* gets each record of a dump, if it is set */
    int lines_before;   /* the text, where that is a later part of its file */
} findings_t;

/*
 * Appends what the text holds. Finding nothing is a failure, which says what was expected. A part
 * that is cut off beside one that is whole is a note.
 */
bool findings_read(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                   failure_t *failure);

/* The same for a file. A dump of WAL records can have any length, as it is read in parts. */
bool findings_read_file(findings_t *findings, const char *path, notes_t *notes, failure_t *failure);

/* As findings_read, but a text in which nothing is recognised adds nothing, and is no failure. */
bool findings_search(findings_t *findings, const text_t *text, const char *source, notes_t *notes,
                     failure_t *failure);

/* Fails if a file is missing without which the settings are not the server's. */
bool findings_are_whole(const findings_t *findings, failure_t *failure);

size_t findings_count(const findings_t *findings, finding_kind_t kind);

/* NULL when there is none of that kind. */
const finding_t *findings_first(const findings_t *findings, finding_kind_t kind);
const finding_t *findings_last(const findings_t *findings, finding_kind_t kind);

void findings_free(findings_t *findings);

#endif
