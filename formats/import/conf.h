/*
 * Finds a server's settings in a paste. They can be written as lines of postgresql.conf, as tables
 * from SHOW or pg_settings, or in an operator's YAML. Each form has its own reader, which yields
 * mentions. A mention is a setting's name with a value that has not been parsed yet.
 */
#ifndef WALSIM_FORMATS_IMPORT_CONF_H
#define WALSIM_FORMATS_IMPORT_CONF_H

#include "formats/import/reader.h"

typedef struct {
    word_t name;
    char *value;
    const char *at;  /* where it is in the paste */
    bool is_certain; /* it cannot be prose, so a value that does not parse is an error */
} mention_t;

typedef struct {
    GArray *items; /* of mention_t */
    bool has_table;
    bool has_manifest;
    bool is_servers; /* they are a server's complete configuration, and not a selection */
} mentions_t;

/* Whether a name is a server setting that walsim models or translates, or an include directive. */
bool mention_is_wanted(const char *name, const char *value);

void mentions_add(mentions_t *mentions, const char *name, span_t value, const char *at,
                  bool is_certain);

/* Finds lines of postgresql.conf, ALTER SYSTEM and command-line options (conf_lines.c). */
void mentions_in_lines(const reader_t *reader, mentions_t *mentions);

/* conf_tables.c: SHOW, SHOW ALL and pg_settings. */
void mentions_in_tables(reader_t *reader, mentions_t *mentions);

/* A line that begins with one of these belongs to an operator's YAML. */
#define MANIFEST_KEYS                                                                              \
    "apiVersion:|bootstrap:|postgresql:|parameters:|synchronous_mode:|numberOfInstances:|"         \
    "instances:|limits:"

/* manifest.c: the YAML of Patroni, CloudNativePG and Zalando's operator. */
bool mentions_in_manifests(reader_t *reader, mentions_t *mentions);

#endif
