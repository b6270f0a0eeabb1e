/* The [observed] section of a scenario file: what a real server did. */
#ifndef WALSIM_SCENARIO_OBSERVED_H
#define WALSIM_SCENARIO_OBSERVED_H

#include "base/failure.h"
#include "base/text.h"
#include "base/words.h"
#include "model/wait_event.h"

#define PROMPT_CLIENT (100 * MICROSECOND) /* the round trip of a client that does not pause */

/* Starts out as {0}. */
typedef struct {
    double tps;
    double waits[WAIT_EVENT_COUNT]; /* shares of backends */
    word_t other_wait;              /* the largest wait event that the model lacks, and its share */
    double other_share;
} observed_t;

/* Leaves `observed` unchanged if the text has no such section. Unknown lines are ignored. */
bool observed_parse(observed_t *observed, const text_t *text, const char *source,
                    failure_t *failure);

/* Whether a line of this name is read in the section. Any other is ignored. */
bool observed_has_entry(const char *name);

#endif
