/*
 * A journal summarizes a stretch of WAL: its relations, and what each committed transaction did to
 * which rows. Records are added one at a time. Memory use grows with the number of rows that they
 * touch, and with the number of transactions that are open at once.
 */
#ifndef WALSIM_CALIBRATE_LEARN_JOURNAL_H
#define WALSIM_CALIBRATE_LEARN_JOURNAL_H

#include <glib.h>

#include "base/words.h"
#include "formats/import/wal_record.h"

typedef enum {
    VERB_INSERT,
    VERB_UPDATE,
    VERB_DELETE,
    VERB_LOCK,
    VERB_SHARE,
    VERB_SAVEPOINT, /* this and the next refer to no table */
    VERB_OTHER,
    VERB_COUNT
} verb_t;

typedef struct logged_relation logged_relation_t;

/* One operation of a transaction, such as an update. It includes the index entries that it made. */
typedef struct {
    logged_relation_t *table; /* or NULL */
    uint64_t order;           /* the position of its record among all records */
    uint32_t row;             /* the same for all the versions of a row; 0 if there is none */
    uint32_t block;
    uint32_t bytes;
    verb_t verb;
    unsigned info; /* the INFO_ flags of a row lock */
    bool has_image;
    bool is_indexed; /* an update that is not HOT */
    bool is_revisit; /* the transaction has used this row before */
} operation_t;

struct logged_relation {
    uint32_t database;
    uint32_t file;
    word_t name;              /* "" unless it was looked up in a server's catalog */
    guint number;             /* its index in the journal's list */
    logged_relation_t *owner; /* the table of an index or a sequence, otherwise NULL */
    bool is_sequence;
    uint32_t last_block;
    /* By block: for a table, the row at each offset; for an index, the offset of the last entry. */
    GHashTable *pages;

    /* Only for a table. */
    uint16_t last_offset;
    double versions; /* dead row versions that updates and deletes left behind */
    double prunes;
    double old_rows;    /* rows that existed before the stretch began... */
    double old_offsets; /* ...and the sum of their offsets */

    /* Only for an index. */
    double entries;
    double appended;     /* entries that went right after the previous entry in their leaf page */
    double transactions; /* transactions that added entries... */
    double same_leaf;    /* ...and those that began in the leaf where the previous one ended */
    uint32_t last_xid;
    uint32_t last_leaf;
};

typedef struct {
    GArray *operations;
    bool may_be_cut;       /* it may have begun before the stretch */
    uint32_t sampling_key; /* a random number that decides whether it stays in the sample */
} logged_transaction_t;

typedef struct {
    GPtrArray *relations;
    GArray *sample; /* of logged_transaction_t: all of them, or a random sample if there are many */
    double records;
    double images; /* records with a full-page image */
    double commits;
    double aborts;
    double loose_records; /* records that belong to no transaction ID */
    double loose_bytes;

    struct journal_state *state;
} journal_t;

journal_t *journal_new(void);
void journal_free(journal_t *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(journal_t, journal_free)

/* Adds a record. `context` is the journal, so that this can serve as a record_sink_t. */
void journal_add(void *context, const wal_record_t *record);

#endif
