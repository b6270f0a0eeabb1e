/* The ways in which a server's settings are written down. Each yields names and values. */
#ifndef WALSIM_FORMATS_IMPORT_CONF_H
#define WALSIM_FORMATS_IMPORT_CONF_H

#include "formats/import/reader.h"

typedef struct {
    word_t name;
    char *value;
    const char *at;  /* in the paste */
    bool is_certain; /* it can be no sentence, so a value that cannot be read is an error */
} mention_t;

typedef struct {
    GArray *items; /* of mention_t */
    bool has_table;
    bool has_manifest;
    bool is_servers; /* they are all that a server has set, and not a few that someone picked */
} mentions_t;

/* Whether a name is of a server's setting that walsim has or translates, or of an include. */
bool mention_is_wanted(const char *name, const char *value);

void mentions_add(mentions_t *mentions, const char *name, span_t value, const char *at,
                  bool is_certain);

/* conf_lines.c: lines of postgresql.conf amid other text, ALTER SYSTEM, and command lines. */
void mentions_in_lines(const reader_t *reader, mentions_t *mentions);

/* conf_tables.c: SHOW, SHOW ALL and pg_settings. */
void mentions_in_tables(reader_t *reader, mentions_t *mentions);

/* manifest.c: the YAML of Patroni, CloudNativePG and Zalando's operator. */
bool mentions_in_manifests(reader_t *reader, mentions_t *mentions);

#endif
