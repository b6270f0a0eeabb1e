#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "calibrate/probe/probe.h"

static figure_t figure_between(setting_id_t id, double low, double median, double high)
{
    double values[] = {high, NAN, 100 * high, median, low, 0};
    return figure_of(id, values, sizeof values / sizeof *values);
}

/* Whether the machine file holds `text`. */
static bool writes(const probe_t *probe, const char *text)
{
    char *file = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&file, &size);
    probe_write(probe, stream);
    fclose(stream);
    const bool found = strstr(file, text) != NULL;
    free(file);
    return found;
}

static bool warns(const probe_t *probe, const char *text)
{
    notes_t notes = {0};
    bool found = false;
    probe_warn(probe, &notes);
    for (const char *note = notes_take(&notes); note != NULL; note = notes_take(&notes))
        found |= strstr(note, text) != NULL;
    notes_free(&notes);
    return found;
}

static void a_figure_is_the_median_with_its_quartiles(void **state)
{
    probe_t probe = {0};
    (void)state;
    probe.figure[SETTING_TRANSFER_L3] = figure_between(SETTING_TRANSFER_L3, 20, 21.234, 22);
    assert_true(writes(&probe, "\ntransfer_l3 = 21.2ns  # probe: spread 20ns to 22ns (quartiles of "
                               "5 rounds)\n"));
    assert_false(warns(&probe, "noisy"));
    assert_false(warns(&probe, "unsteady"));
}

static void a_figure_stays_within_its_limits(void **state)
{
    probe_t probe = {0};
    (void)state;
    probe.figure[SETTING_PAUSE_CYCLES] = figure_between(SETTING_PAUSE_CYCLES, 900, 901, 902);
    assert_true(writes(&probe, "\npause_cycles = 300  # probe: spread 900 to 902"));
    assert_true(warns(&probe, "pause_cycles came to 901"));

    probe.others_share = 0.5;
    assert_false(writes(&probe, "pause_cycles = "));
}

static void a_difference_that_noise_hides_is_not_measurable(void **state)
{
    double rounds[] = {NAN, 2e15, NAN, NAN, 3e9};
    probe_t probe = {0};
    (void)state;
    probe.figure[SETTING_DISK_BANDWIDTH] = figure_of(SETTING_DISK_BANDWIDTH, rounds, 5);
    probe.figure[SETTING_WRITE_RATE] = figure_between(SETTING_WRITE_RATE, 1e15, 2e15, 3e15);
    assert_true(writes(&probe, "# disk_bandwidth: not measurable"));
    assert_true(writes(&probe, "# write_rate: not measurable"));
    assert_true(warns(&probe, "disk_bandwidth was not measurable"));
}

static void other_load_is_noise(void **state)
{
    const probe_t probe = {.others_share = 0.3};
    (void)state;
    assert_true(warns(&probe, "too noisy to trust, as other programs took 30%"));
    assert_true(writes(&probe, "# The host was too noisy"));
}

static void many_unsteady_figures_are_noise(void **state)
{
    probe_t probe = {0};
    (void)state;
    for (setting_id_t id = SETTING_TRANSFER_SIBLING; id <= SETTING_TRANSFER_REMOTE; id++) {
        assert_false(probe_is_noisy(&probe));
        probe.figure[id] = figure_between(id, 30, 50, 70);
        assert_true(warns(&probe, setting(id)->name));
    }
    assert_true(warns(&probe, "too noisy to trust, as many of its figures"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_is_the_median_with_its_quartiles),
        cmocka_unit_test(a_figure_stays_within_its_limits),
        cmocka_unit_test(a_difference_that_noise_hides_is_not_measurable),
        cmocka_unit_test(other_load_is_noise),
        cmocka_unit_test(many_unsteady_figures_are_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
