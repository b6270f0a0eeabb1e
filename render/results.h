/* The words and columns in which people see a result. */
#ifndef WALSIM_RENDER_RESULTS_H
#define WALSIM_RENDER_RESULTS_H

#include "api/columns.h"
#include "render/prose.h"
#include "render/words/words.h"

/* Puts for people: TPS, and its interval. */
void put_throughput(output_table_t *table, const result_t *result);

/* Such as "1,200 TPS (95% interval 1,150 to 1,250)". */
spelling_t spell_throughput(const result_t *result);

/* Puts for people: at most `most` of the main waits, and the bottleneck. */
void put_diagnosis(output_table_t *table, const result_t *result, int most);

/* A wait event's name. One for I/O has its type too, or it would differ from a lock only in case.
 */
spelling_t wait_label(wait_event_t event);

/* Lists at most `most` waits inside the server, the largest first. Returns how many. */
int rank_waits(const result_t *result, wait_event_t *events, int most);

/* Makes each wait of `peaks` at least that of `result`, to rank the waits of several results. */
void raise_peak_waits(result_t *peaks, const result_t *result);

/* Such as "WALInsert 63%, WALWrite 12%": at most `most` waits of the server, the largest first. */
spelling_t main_waits(const result_t *result, int most);

/* Prints a paragraph for people that says what was simulated, but for `omitted` (may be NULL). */
void print_scenario(const output_t *out, const scenario_t *scenario, const setting_list_t *omitted);

#define RANGE_LEGEND "A real server should fall between low and high nine times in ten."
#define EXPECTED_LEGEND                                                                            \
    "Expected is the mean gain over all the servers that yours could be, and the advice goes by "  \
    "it."

/* A chance as the sentences give it, which is never as certain. */
cell_t chance_cell(double chance);

/* Puts for people: a gain under this heading, and its range. */
void put_gain_range(output_table_t *table, const char *heading, gain_t gain);

#endif
