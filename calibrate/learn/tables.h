/* Turns the relations of a journal into the tables that a workload file declares. */
#ifndef WALSIM_CALIBRATE_LEARN_TABLES_H
#define WALSIM_CALIBRATE_LEARN_TABLES_H

#include <stdio.h>

#include "calibrate/learn/heat.h"
#include "calibrate/learn/journal.h"
#include "model/workload.h"

enum {
    MAX_TABLE_INDEXES = 8 /* of one table */
};

/* A family is a set of tables that are used alike, such as partitions, or else a single table. */
typedef struct {
    const logged_relation_t *head; /* the table that represents them all */
    double copies;
    const logged_relation_t *indexes[MAX_TABLE_INDEXES];
    int index_count;
    const logged_relation_t *sequence; /* or NULL */
    bool is_searched;    /* some statement looks up its rows, so it must have an index */
    bool is_shared;      /* its rows are locked by foreign keys */
    double insert_bytes; /* the mean size of an insert's record, or 0 */
} family_t;

/*
 * A declared table: the rows of a family that some steps use. Steps that use clearly different rows
 * get separate tables, so that they do not collide in the simulation either.
 */
typedef struct {
    const family_t *family;
    GArray *visits;
    row_heat_t heat;
    bool gets_inserts; /* the family's new rows go here */
    word_t name;
} learnt_table_t;

typedef struct {
    family_t families[WORKLOAD_MAX_DECLARED];
    int family_count;
    int *family_of; /* for each relation of the journal; -1 if there is no room to declare it */
    learnt_table_t tables[WORKLOAD_MAX_DECLARED];
    int table_count;
    int room;     /* how many more declarations the workload can take */
    int left_out; /* families that did not fit; not counted beyond WORKLOAD_MAX_DECLARED */
} schema_t;

/* Finds the families (families.c), and keeps the most contended ones that there is room for. */
void schema_open(schema_t *schema, const journal_t *journal);
void schema_close(schema_t *schema);

/* How many declarations one table of a family takes: its own, and those of its indexes. */
int family_declarations(const family_t *family);

/* Returns the table for a step with these visits, adding one if needed (tables.c). */
learnt_table_t *schema_place_visits(schema_t *schema, const family_t *family, const GArray *visits);

/* Returns the table for a step that inserts. Call it after all visits have been placed. */
learnt_table_t *schema_place_inserts(schema_t *schema, const family_t *family);

/* Gives the tables unique names. Call it after all steps have been placed. */
void schema_name_tables(schema_t *schema);

void schema_write(const schema_t *schema, FILE *stream);

#endif
