/* Makes one of walsim's own files of what was found in other tools' output. */
#ifndef WALSIM_API_GOALS_IMPORT_PRODUCT_H
#define WALSIM_API_GOALS_IMPORT_PRODUCT_H

#include "api/files.h"
#include "calibrate/learn/journal.h"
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
bool product_write(question_t *question, const findings_t *findings, const journal_t *journal,
                   const char *path, failure_t *failure);

/* The benchmarks as a runs file, labelled with the question's settings. Free the table in any case.
 */
bool tabulate_runs(question_t *question, const findings_t *findings, walsim_table_t *table,
                   failure_t *failure);

#endif
