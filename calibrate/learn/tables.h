/* From the relations of a journal to the tables that a workload declares. */
#ifndef WALSIM_CALIBRATE_LEARN_TABLES_H
#define WALSIM_CALIBRATE_LEARN_TABLES_H

#include <stdio.h>

#include "calibrate/learn/heat.h"
#include "calibrate/learn/journal.h"
#include "model/workload.h"

enum {
    MOST_INDEXES = 8 /* of one table */
};

/* Tables that play one part, such as partitions; or else one table. */
typedef struct {
    const logged_relation_t *head; /* stands for all */
    double copies;
    const logged_relation_t *indexes[MOST_INDEXES];
    int index_count;
    const logged_relation_t *sequence; /* or NULL */
    bool is_searched;                  /* by some statement, so it has an index */
    bool is_shared;                    /* its rows are locked by foreign keys */
    double insert_bytes;               /* the mean record, or 0 */
} family_t;

/* The rows of a family that some steps use. Steps that never meet on a row get a table each. */
typedef struct {
    const family_t *family;
    GArray *visits;
    heat_t heat;
    bool is_grown; /* the family's new rows go here */
    word_t name;
} learnt_table_t;

typedef struct {
    family_t families[WORKLOAD_MAX_DECLARED];
    int family_count;
    int *family_of; /* for each relation of the journal; -1 if there is no room to declare it */
    learnt_table_t tables[WORKLOAD_MAX_DECLARED];
    int table_count;
    int room;     /* for further declarations */
    int left_out; /* families for which there was none; the count stops at some point */
} schema_t;

/* families.c. The tables with most meetings come first, as far as a workload has room for them. */
void schema_open(schema_t *schema, const journal_t *journal);
void schema_close(schema_t *schema);

/* The declarations that one table of a family takes: itself, and its indexes. */
int family_declarations(const family_t *family);

/* tables.c: the table for a step with these visits. All such steps come before... */
learnt_table_t *schema_place_visits(schema_t *schema, const family_t *family, const GArray *visits);

/* ...those that add rows. */
learnt_table_t *schema_place_inserts(schema_t *schema, const family_t *family);

/* Once all are placed. */
void schema_name_tables(schema_t *schema);

void schema_write(const schema_t *schema, FILE *stream);

#endif
