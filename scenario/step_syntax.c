#include "scenario/step_syntax.h"

#include <stddef.h>

#include "base/spelling.h"
#include "scenario/settings.h"

/* SizeOfXLogRecord and XLogRecordMaxSize. */
#define SMALLEST_RECORD 24
#define LARGEST_RECORD (1020 * MEGABYTE)

/* clang-format off */
static const step_syntax_t steps[] = {
    {"round-trip", "round-trip", STEP_ROUND_TRIP, .takes_time = true},
    {"compute", "compute CYCLES", STEP_COMPUTE, {{SLOT_AMOUNT, .max = 1e14}}, .takes_time = true},
    {"start-up", "start-up CYCLES", STEP_START_UP, {{SLOT_AMOUNT, .max = 1e14}},
        .takes_time = false},
    {"snapshot", "snapshot", STEP_SNAPSHOT, .takes_time = true},
    {"assign-xid", "assign-xid", STEP_ASSIGN_XID, .holds = "a transaction ID"},
    {"read-page", "read-page TABLE", STEP_READ_PAGE, {{.slot = SLOT_TABLE}}, .takes_time = true},
    {"lock-row", "lock-row TABLE", STEP_LOCK_ROW, {{.slot = SLOT_TABLE}},
        .takes_time = true, .holds = "a transaction ID"},
    {"insert", "insert bytes=SIZE or data=SIZE, and optionally page=TABLE or same-page=TABLE",
        STEP_INSERT,
        {{SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD},
         {SLOT_AMOUNT, "data", .max = LARGEST_RECORD, .convert = record_size_for_main_data},
         {SLOT_TABLE, "page", .optional = true},
         {SLOT_TABLE, "same-page", .optional = true, .pick = PICK_SAME}},
        .takes_time = true},
    {"new-page", "new-page TABLE, and optionally batch=PAGES", STEP_NEW_PAGE,
        {{.slot = SLOT_TABLE}, {SLOT_AMOUNT, "batch", .optional = true, .min = 1, .max = 4096}},
        .takes_time = false},
    {"extend", "extend TABLE pages=COUNT", STEP_EXTEND,
        {{.slot = SLOT_TABLE}, {SLOT_AMOUNT, "pages", .min = 1, .max = 4096}}, .takes_time = true},
    {"lock-relations", "lock-relations COUNT", STEP_LOCK_RELATIONS,
        {{SLOT_AMOUNT, .max = WORKLOAD_MAX_RELATIONS}}, .takes_time = true, .holds = "locks"},
    {"statement", "statement CYCLES", STEP_STATEMENT, {{SLOT_AMOUNT, .max = 1e14}},
        .takes_time = true},
    {"select", "select TABLE, same-row=TABLE or next-row=TABLE", STEP_SELECT,
        {{.slot = SLOT_TABLE},
         {SLOT_TABLE, "same-row", .pick = PICK_SAME},
         {SLOT_TABLE, "next-row", .pick = PICK_NEXT}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "locks"},
    {"update", "update TABLE, same-row=TABLE or next-row=TABLE, and bytes=SIZE", STEP_UPDATE,
        {{.slot = SLOT_TABLE},
         {SLOT_TABLE, "same-row", .pick = PICK_SAME},
         {SLOT_TABLE, "next-row", .pick = PICK_NEXT},
         {SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID"},
    {"insert-row", "insert-row TABLE or next-row=TABLE, and bytes=SIZE", STEP_INSERT_ROW,
        {{.slot = SLOT_TABLE},
         {SLOT_TABLE, "next-row", .pick = PICK_NEXT},
         {SLOT_AMOUNT, "bytes", .min = SMALLEST_RECORD, .max = LARGEST_RECORD}},
        .takes_time = true, .works_on = DECLARED_TABLE, .holds = "a transaction ID"},
    {"next-value", "next-value SEQUENCE", STEP_NEXT_VALUE, {{.slot = SLOT_TABLE}},
        .takes_time = true, .works_on = DECLARED_SEQUENCE, .holds = "locks"},
    {"commit", "commit", STEP_COMMIT, .ends_transaction = true},
    {"repeat", "repeat COUNT", STEP_REPEAT, {{SLOT_AMOUNT, .max = 1e9}},
        .is_block = true, .is_loop = true},
    {"sometimes", "sometimes PROBABILITY", STEP_SOMETIMES, {{SLOT_AMOUNT, .max = 1}},
        .is_block = true},
    {"choose", "choose", STEP_CHOOSE, .is_block = true},
    {"case", "case WEIGHT", STEP_CASE, {{SLOT_AMOUNT, .max = 1e9}}, .is_block = true},
};
/* clang-format on */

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
