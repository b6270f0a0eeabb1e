/* Makes one of walsim's own files of what was found in other tools' output. */
#ifndef WALSIM_CLI_IMPORT_PRODUCT_H
#define WALSIM_CLI_IMPORT_PRODUCT_H

#include "calibrate/learn/journal.h"
#include "cli/command.h"
#include "formats/import/findings.h"

typedef enum {
    PRODUCT_RUNS,
    PRODUCT_WORKLOAD,
    PRODUCT_MACHINE,
    PRODUCT_SCENARIO,
} product_t;

/* What the path's ending asks for, or else what suits the findings. */
product_t product_for(const char *path, const findings_t *findings);

/* The journal has the WAL records that were among the input. */
bool product_write(call_t *call, const findings_t *findings, const journal_t *journal,
                   const char *path, failure_t *failure);

/* The benchmarks as a runs file, labelled with the call's settings. Free the table in any case. */
bool tabulate_runs(call_t *call, const findings_t *findings, output_table_t *table,
                   failure_t *failure);

#endif
