/* The table of the steps that a workload file can use, with their parameters and help. */
#include "scenario/step_syntax.h"

#include <stddef.h>

#include "base/spelling.h"
#include "scenario/settings.h"

/* SizeOfXLogRecord and XLogRecordMaxSize. */
#define SMALLEST_RECORD 24
#define LARGEST_RECORD (1020 * MEGABYTE)

/* clang-format off */
#define ROW_PARAMETERS \
    {.slot = SLOT_TABLE}, \
    {SLOT_TABLE, "same-row", .pick = PICK_SAME}, \
    {SLOT_TABLE, "next-row", .pick = PICK_NEXT}

static const step_syntax_t steps[] = {
    {"round-trip", "round-trip", STEP_ROUND_TRIP, .takes_time = true,
        .help = "Answers the client, and waits for its next statement"},
    {"compute", "compute CYCLES", STEP_COMPUTE, {{SLOT_AMOUNT, .max = 1e14}}, .takes_time = true,
        .help = "Does CPU work that touches nothing shared, for that many cycles on average"},
    {"start-up", "start-up CYCLES", STEP_START_UP, {{SLOT_AMOUNT, .max = 1e14}},
        .takes_time = false,
        .help = "Does a new connection's work, spread over run_time. A second start-up step covers only the time since the first"},
    {"snapshot", "snapshot", STEP_SNAPSHOT, .takes_time = true,
        .help = "Takes one snapshot, as a statement inside a function does"},
    {"assign-xid", "assign-xid", STEP_ASSIGN_XID, .holds = "a transaction ID",
        .help = "Takes a transaction ID, unless the transaction has one"},
    {"read-page", "read-page TABLE", STEP_READ_PAGE, {{.slot = SLOT_TABLE}}, .takes_time = true,
        .help = "Looks at a random page under a shared lock"},
    {"lock-row", "lock-row TABLE", STEP_LOCK_ROW, {{.slot = SLOT_TABLE}},
        .takes_time = true, .holds = "a transaction ID",
        .help = "Takes a transaction ID, and locks a random row until the commit"},
    {"insert", "insert bytes=SIZE or data=SIZE, and optionally page=TABLE or same-page=TABLE",
        STEP_INSERT,
        {{SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD},
         {SLOT_AMOUNT, "data", .max = LARGEST_RECORD, .convert = record_size_for_main_data},
         {SLOT_TABLE, "page", .optional = true},
         {SLOT_TABLE, "same-page", .optional = true, .pick = PICK_SAME}},
        .takes_time = true,
        .help = "Inserts a WAL record of that size, or with that much main data. Meanwhile it locks a random page with page=, or the page last used with same-page="},
    {"new-page", "new-page TABLE, and optionally batch=PAGES", STEP_NEW_PAGE,
        {{.slot = SLOT_TABLE}, {SLOT_AMOUNT, "batch", .optional = true, .min = 1, .max = 4096}},
        .takes_time = false,
        .help = "Gets an empty page. If none is free it extends the file, with an extra page for each waiter, up to batch pages"},
    {"extend", "extend TABLE pages=COUNT", STEP_EXTEND,
        {{.slot = SLOT_TABLE}, {SLOT_AMOUNT, "pages", .min = 1, .max = 4096}}, .takes_time = true,
        .help = "Adds pages for this backend's own use, under the extension lock, as COPY does"},
    {"lock-relations", "lock-relations COUNT", STEP_LOCK_RELATIONS,
        {{SLOT_AMOUNT, .max = WORKLOAD_MAX_RELATIONS}}, .takes_time = true, .holds = "locks",
        .help = "Takes weak locks on that many further relations, the same for all backends, until the commit"},
    {"statement", "statement CYCLES", STEP_STATEMENT, {{SLOT_AMOUNT, .max = 1e14}},
        .takes_time = true,
        .help = "Begins a statement: takes its snapshots, plans it unless it is prepared, and does that many cycles of work"},
    {"select", "select TABLE, same-row=TABLE or next-row=TABLE", STEP_SELECT, {ROW_PARAMETERS},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "locks",
        .help = "Finds a random row through the table's first index. same-row= takes the row last used instead, and next-row= the one after it"},
    {"select-for-update", "select-for-update TABLE, same-row=TABLE or next-row=TABLE",
        STEP_SELECT_FOR_UPDATE, {ROW_PARAMETERS},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Finds a row as select does, and locks it until the commit"},
    {"share-row", "share-row TABLE, same-row=TABLE or next-row=TABLE", STEP_SHARE_ROW,
        {ROW_PARAMETERS},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Finds a row as select does, and locks it FOR KEY SHARE, as a foreign key does. That conflicts with select-for-update and delete, and not with update"},
    {"update", "update TABLE, same-row=TABLE or next-row=TABLE, and bytes=SIZE, and optionally indexed=SHARE",
        STEP_UPDATE,
        {ROW_PARAMETERS,
         {SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD},
         {SLOT_INDEXED, "indexed", .optional = true, .max = 1}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Finds a row as select does, and updates it with a WAL record of that size. It stays locked until the commit. indexed= is the share of updates that are not HOT, and add an entry to each index"},
    {"delete", "delete TABLE, same-row=TABLE or next-row=TABLE", STEP_DELETE, {ROW_PARAMETERS},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Finds a row as select does, and deletes it. The table keeps its size"},
    {"insert-row", "insert-row TABLE or next-row=TABLE, and bytes=SIZE", STEP_INSERT_ROW,
        {{.slot = SLOT_TABLE},
         {SLOT_TABLE, "next-row", .pick = PICK_NEXT},
         {SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Adds a row with a WAL record of that size, and an entry to each index. Pages split and files grow"},
    {"index-row", "index-row TABLE", STEP_INSERT_ROW, {{.slot = SLOT_TABLE}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID",
        .help = "Adds only a new row's entry to each index, as COPY does once it has logged a batch of rows"},
    {"next-value", "next-value SEQUENCE", STEP_NEXT_VALUE, {{.slot = SLOT_TABLE}},
        .takes_time = true, .works_on = DECLARED_SEQUENCE, .holds = "locks",
        .help = "Calls nextval"},
    {"savepoint", "savepoint", STEP_SAVEPOINT, .takes_time = true, .holds = "a transaction ID",
        .help = "Begins a subtransaction that writes, and so takes an ID of its own"},
    {"commit", "commit", STEP_COMMIT, .ends_transaction = true,
        .help = "Ends the transaction. With a transaction ID, it inserts a commit record and waits as synchronous_commit says"},
    {"atomic-add", "atomic-add", STEP_ATOMIC_ADD, .takes_time = true,
        .help = "Adds 1 to a counter that all backends share, with one atomic instruction"},
    {"spin-lock", "spin-lock", STEP_SPIN_LOCK, .takes_time = true,
        .help = "Takes a spinlock that all backends share, adds 1 to a counter beside it, and releases it"},
    {"repeat", "repeat COUNT", STEP_REPEAT, {{SLOT_AMOUNT, .max = 1e9}},
        .is_block = true, .is_loop = true,
        .help = "Runs the steps up to its end that many times"},
    {"sometimes", "sometimes PROBABILITY", STEP_SOMETIMES, {{SLOT_AMOUNT, .max = 1}},
        .is_block = true,
        .help = "Runs the steps up to its end with that probability"},
    {"choose", "choose", STEP_CHOOSE, .is_block = true,
        .help = "Runs one of the case blocks up to its end"},
    {"case", "case WEIGHT", STEP_CASE, {{SLOT_AMOUNT, .max = 1e9}}, .is_block = true,
        .help = "Is chosen in proportion to its weight"},
};
/* clang-format on */

const step_syntax_t *step_syntax_at(size_t index)
{
    return index < sizeof steps / sizeof *steps ? &steps[index] : NULL;
}

const step_syntax_t *step_syntax_find(const char *name)
{
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        if (same_name(name, steps[i].name))
            return &steps[i];
    return NULL;
}

const char *step_syntax_nearest(const char *name)
{
    nearest_t nearest = {.word = name};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        nearest_offer(&nearest, steps[i].name);
    nearest_offer(&nearest, "table");
    nearest_offer(&nearest, "index");
    nearest_offer(&nearest, "sequence");
    nearest_offer(&nearest, "end");
    return nearest.best;
}
