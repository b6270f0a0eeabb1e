/*
 * A workload is one transaction, written as a list of steps that a backend runs over and over.
 * Users write it as text (docs/files.md); here every expression is already a number.
 */
#ifndef WALSIM_MODEL_WORKLOAD_H
#define WALSIM_MODEL_WORKLOAD_H

#include <stdbool.h>

typedef enum {
    STEP_ROUND_TRIP,     /* answer the client and wait for it, `amount` times on average */
    STEP_COMPUTE,        /* private work of `amount` cycles on average */
    STEP_START_UP,       /* private work of `amount` cycles, once for each connection */
    STEP_SNAPSHOT,       /* GetSnapshotData */
    STEP_ASSIGN_XID,     /* GetNewTransactionId, unless the transaction has an ID */
    STEP_READ_PAGE,      /* look at a random page of `table` under a shared lock */
    STEP_LOCK_ROW,       /* lock a random row of `table` until the transaction ends */
    STEP_INSERT,         /* a WAL record of `amount` bytes, under the lock of a page of `table` */
    STEP_NEW_PAGE,       /* get an empty page of `table`, which grows by up to `amount` pages */
    STEP_EXTEND,         /* add `amount` pages to `table`, for this backend alone */
    STEP_LOCK_RELATIONS, /* take weak locks on `amount` more relations, until the commit */
    STEP_STATEMENT,      /* begin a statement: its snapshots, its plan, and `amount` cycles */
    STEP_SELECT,         /* find a row of `table` through its first index */
    STEP_SELECT_FOR_UPDATE, /* find a row, and lock it until the transaction ends */
    STEP_SHARE_ROW,         /* find a row, and keep its key from changing, as a foreign key does */
    STEP_UPDATE,     /* find a row, and give it a new version, with a record of `amount` bytes */
    STEP_DELETE,     /* find a row, and delete it */
    STEP_INSERT_ROW, /* add a row, with a record of `amount` bytes, and its index entries */
    STEP_NEXT_VALUE, /* of the sequence `table` */
    STEP_SAVEPOINT,  /* begin a subtransaction that writes */
    STEP_COMMIT,     /* end the transaction */
    STEP_ATOMIC_ADD, /* add to a counter that all share, atomically */
    STEP_SPIN_LOCK,  /* the same under a spinlock */
    STEP_REPEAT,     /* run the next `body` steps `amount` times */
    STEP_SOMETIMES,  /* run the next `body` steps with the probability `amount` */
    STEP_CHOOSE,     /* run one of the cases that make up the next `body` steps */
    STEP_CASE,       /* `amount` is its probability */
} step_kind_t;

enum {
    NO_TABLE = -1,
    COMMIT_RECORD_SIZE = 34,       /* what STEP_COMMIT writes */
    LARGEST_DERIVED_RECORD = 2700, /* of those whose size no step gives: an index page's split */
    WORKLOAD_MAX_STEPS = 512,
    WORKLOAD_MAX_DECLARED = 32, /* tables, indexes and sequences */
    WORKLOAD_MAX_LEVELS = 4,    /* of an index */
    WORKLOAD_MAX_TABLES = WORKLOAD_MAX_DECLARED * WORKLOAD_MAX_LEVELS,
    WORKLOAD_MAX_RELATIONS = 100000, /* locked by one transaction */
    WORKLOAD_MAX_DEPTH = 8,          /* of blocks inside blocks */
};

/* Which page or row a step is about. */
typedef enum {
    PICK_RANDOM,
    PICK_SAME, /* that of the last step that used the table */
    PICK_NEXT, /* the row after that one, which a range scan reaches without a descent */
} pick_t;

typedef struct {
    step_kind_t kind;
    double amount;
    int table; /* an index into `tables`, or NO_TABLE */
    int body;  /* how many of the following steps belong to this block, nested ones included */
    pick_t pick;
    double indexed; /* the share of an update's rows that need new index entries: it is not HOT */
} step_t;

/*
 * A set of pages that backends share: a table, a sequence, or one level of an index. An index is
 * identified by its leaf level, which has a row for each row of its table. The upper levels come
 * after all declared relations, and have a row for each page of the level below.
 */
typedef struct {
    double rows; /* both are at least 1 */
    double pages;
    double copies;  /* how many identical tables these stand for, each with its own root and end */
    double room;    /* for old versions in a page, before it is pruned */
    double growth;  /* the pages that a new row adds; 0 to derive that from its record's size */
    double ends;    /* the places at which an index grows; 0 if its keys come at random */
    int next_index; /* a table's first index, and an index's successor; or NO_TABLE */
    int above;      /* the next level of an index, or NO_TABLE */

    /*
     * `hot_share` of the random choices go to `hot_rows` rows, among which they follow Zipf's law.
     */
    double hot_share;
    double hot_rows;
    double skew; /* the law's exponent; with 0 they are all as hot */

    /* What follows from the whole workload. */
    double updates;         /* of its rows, for each transaction ID that is handed out */
    double update_share;    /* of the visits to its pages, those that update a row there */
    double miss_share;      /* of its page look-ups, in shared_buffers */
    double clog_miss_share; /* of the look-ups of a page's last writer, in the CLOG's buffers */
} table_t;

typedef struct {
    step_t steps[WORKLOAD_MAX_STEPS];
    int step_count;
    table_t tables[WORKLOAD_MAX_TABLES];
    int table_count;
    bool has_savepoints;
    int most_relations;    /* that a transaction can lock */
    double heaviest_block; /* of those that run by chance, in mean transactions */
} workload_t;

static inline bool step_writes_record(step_kind_t kind)
{
    return kind == STEP_INSERT || kind == STEP_UPDATE || kind == STEP_INSERT_ROW;
}

static inline bool step_finds_row(step_kind_t kind)
{
    return kind == STEP_SELECT || kind == STEP_SELECT_FOR_UPDATE || kind == STEP_SHARE_ROW ||
           kind == STEP_UPDATE || kind == STEP_DELETE;
}

static inline bool step_assigns_xid(step_kind_t kind)
{
    return kind == STEP_ASSIGN_XID || kind == STEP_LOCK_ROW || kind == STEP_INSERT_ROW ||
           kind == STEP_SAVEPOINT || (step_finds_row(kind) && kind != STEP_SELECT);
}

/* The size of a record that has only main data: its header, the data's header and the data. */
static inline double record_size_for_main_data(double data)
{
    return 24 + (data > 255 ? 5 : 2) + data;
}

#endif
