/* Lists what was found in other tools' output. */
#ifndef WALSIM_API_GOALS_IMPORT_LISTING_H
#define WALSIM_API_GOALS_IMPORT_LISTING_H

#include "base/table.h"
#include "formats/import/findings.h"

/*
 * A row for each finding, with its figures. The table "findings" says where each was found, and has
 * the same figures as one phrase.
 */
void put_findings(const findings_t *findings, bool with_files, walsim_answer_t *answer);

#endif
