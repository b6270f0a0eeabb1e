/* CPU time by function: alone, or beside a perf report. */
#include <math.h>

#include "render/answer.h"

#define SHOWN_BESIDE_REPORT 0.01

enum {
    BAR_WIDTH = 30
};

/* The functions, with the largest weight first. */
static void rank(const double weights[FUNCTION_COUNT], function_t order[FUNCTION_COUNT])
{
    for (function_t function = 0; function < FUNCTION_COUNT; function++) {
        size_t at = function;

        for (; at > 0 && weights[order[at - 1]] < weights[function]; at--)
            order[at] = order[at - 1];
        order[at] = function;
    }
}

/* People are spared the smallest rows, which one last row sums up. */
bool print_cpu_profile(const output_t *out, const profile_t *profile, failure_t *failure)
{
    const bool for_people = format_is_for_people(out->format);
    function_t order[FUNCTION_COUNT];
    output_table_t table = {0};
    double rest = 0;

    rank(profile->cpu_share, order);
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        const double share = profile->cpu_share[order[i]];

        if (for_people && share < SMALLEST_SHARE) {
            rest += share;
            continue;
        }
        table_add_row(&table);
        table_put(&table, "function", "function", cell_text(function_name(order[i])));
        table_put(&table, "cpu_share", "CPU time", cell_share(share));
        table_put(&table, NULL, "", cell_bar(share, BAR_WIDTH));
    }
    if (rest >= SMALLEST_SHARE) {
        table_add_row(&table);
        table_put(&table, "function", "function", cell_text("(smaller ones)"));
        table_put(&table, "cpu_share", "CPU time", cell_share(rest));
    }
    if (!print_table(out, &table, failure))
        return false;
    print_gap(out);
    print_paragraph(out,
                    "These are shares of the busy CPUs' time, without callees, as in perf report "
                    "--no-children. The row queries has the rest of the server's own code, and "
                    "kernel has the system calls and switches of both server and clients.");
    return true;
}

bool print_profiles(const output_t *out, const profile_t *profile,
                    const measured_profile_t *measured, failure_t *failure)
{
    double simulated[FUNCTION_COUNT];
    double larger[FUNCTION_COUNT];
    function_t order[FUNCTION_COUNT];
    output_table_t table = {0};

    profile_as_measured(measured, profile->cpu_share, simulated);
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        larger[function] = fmax(simulated[function], measured->share[function]);
    rank(larger, order);
    for (size_t i = 0; i < FUNCTION_COUNT && larger[order[i]] >= SHOWN_BESIDE_REPORT; i++) {
        const double real = measured->share[order[i]];

        table_add_row(&table);
        table_put(&table, NULL, "CPU time by function", cell_text(function_name(order[i])));
        table_put(&table, NULL, "simulated", cell_share(simulated[order[i]]));
        table_put(&table, NULL, "perf",
                  cell_share(real > 0 || measured->smallest < SMALLEST_SHARE ? real : NAN));
    }
    print_gap(out);
    if (!print_table(out, &table, failure))
        return false;
    print_gap(out);
    print_paragraph(out, "perf's shares leave out idle CPUs and other programs.");
    if (measured->unlisted >= SMALLEST_SHARE)
        print_paragraph(out,
                        "The report is cut short, and lacks %.0f%% of the samples. So its shares "
                        "are lower bounds, and are empty for functions that it does not reach.",
                        100 * measured->unlisted);
    return true;
}
