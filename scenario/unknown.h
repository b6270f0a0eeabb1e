/* What an answer can hang on: the kinds of cost that one measurement pins down together. */
#ifndef WALSIM_SCENARIO_UNKNOWN_H
#define WALSIM_SCENARIO_UNKNOWN_H

typedef enum {
    UNKNOWN_MODEL, /* no cost: the model's own error */
    UNKNOWN_QUERY_WORK,
    UNKNOWN_LOCKED_WORK,
    UNKNOWN_CACHE_LINES,
    UNKNOWN_WAKE_UPS,
    UNKNOWN_MEMORY,
    UNKNOWN_PAGE_FAULTS,
    UNKNOWN_WRITING,
    UNKNOWN_COUNT
} unknown_t;

/* The word in the column `unknowns`, such as "cache-lines". */
const char *unknown_name(unknown_t unknown);

/* A noun phrase, and the way to measure it. */
const char *unknown_phrase(unknown_t unknown);
const char *unknown_remedy(unknown_t unknown);

#endif
