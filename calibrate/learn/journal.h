/*
 * What a stretch of WAL says: the relations, and what each transaction did to which of their rows.
 * Records go in one by one. Memory grows with the rows that they touch, and with the
 * transactions that are open at once.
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
    VERB_SAVEPOINT, /* these two are about no table */
    VERB_OTHER,
    VERB_COUNT
} verb_t;

typedef struct logged_relation logged_relation_t;

/* One thing that a transaction did. Index entries and the like are part of it. */
typedef struct {
    logged_relation_t *table; /* or NULL */
    uint64_t order;           /* among all the records */
    uint32_t row;             /* the same for all the versions of a row; 0 if there is none */
    uint32_t block;
    uint32_t bytes;
    verb_t verb;
    unsigned info; /* of a lock */
    bool has_image;
    bool is_indexed; /* an update that is not HOT */
    bool comes_back; /* to a row that the transaction has used before */
} act_t;

struct logged_relation {
    uint32_t database;
    uint32_t file;
    word_t name;              /* "" unless a server has told it */
    guint number;             /* its place in the journal's list */
    logged_relation_t *owner; /* the table of an index or a sequence, and else NULL */
    bool is_sequence;
    uint32_t last_block;
    GHashTable *pages; /* for each block, a table's row at each offset, or an index's last offset */

    /* Of a table. */
    uint16_t last_offset;
    double versions; /* that updates and deletes left behind */
    double prunes;
    double old_rows;    /* that were there before the stretch began... */
    double old_offsets; /* ...and the sum of their offsets */

    /* Of an index. */
    double entries;
    double appended;     /* just after the entry before, in their leaf */
    double transactions; /* that made any... */
    double same_leaf;    /* ...and began in the leaf in which the one before them ended */
    uint32_t last_xid;
    uint32_t last_leaf;
};

typedef struct {
    GArray *acts;
    bool may_be_cut; /* it may have begun before the stretch */
    uint32_t lot;    /* a random number, by which the sample is thinned */
} logged_transaction_t;

typedef struct {
    GPtrArray *relations;
    GArray *sample; /* of logged_transaction_t: all of them, or an even part of a long stretch */
    double records;
    double images; /* records that have one */
    double commits;
    double aborts;
    double loose_records; /* work that belongs to no transaction ID */
    double loose_bytes;

    struct journal_state *state;
} journal_t;

journal_t *journal_new(void);
void journal_free(journal_t *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(journal_t, journal_free)

/* Has the type that a record_sink_t wants. The context is the journal. */
void journal_add(void *context, const wal_record_t *record);

#endif
