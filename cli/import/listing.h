/* Shows what was found in other tools' output. */
#ifndef WALSIM_CLI_IMPORT_LISTING_H
#define WALSIM_CLI_IMPORT_LISTING_H

#include "cli/command.h"
#include "formats/import/findings.h"

bool print_findings(call_t *call, const findings_t *findings, failure_t *failure);

#endif
