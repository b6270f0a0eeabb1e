/* What the tests of input share: a scratch directory to work in, and checks on text. */
#ifndef WALSIM_TESTS_INPUT_FIXTURE_H
#define WALSIM_TESTS_INPUT_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include "scenario/catalog.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The test's state, between fixture_set_up and fixture_tear_down. */
typedef struct {
    char directory[256]; /* the working directory meanwhile */
    catalog_t *catalog;
    notes_t notes;
    failure_t failure;
    scenario_t scenario;
} fixture_t;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

void write_file(const char *path, const char *text);

/* Appends the assignments of a scenario file, which must exist. */
bool read_layer(layer_t *layer, const char *path, notes_t *notes, failure_t *failure);

/* Resolves the scenario file "s.conf" with this text, under options such as "locks=4 clients=2". */
bool fixture_resolve(fixture_t *fixture, const char *text, const char *options);

/* Fails the test, showing the failure's message, unless fixture_resolve succeeds. */
void assert_resolves(fixture_t *fixture, const char *text, const char *options);

/* Fails the test unless fixture_resolve refuses the input with a message that holds `expected`. */
void assert_refused(fixture_t *fixture, const char *text, const char *options,
                    const char *expected);

void assert_setting(const fixture_t *fixture, setting_id_t id, const char *expected);
void assert_contains(const char *text, const char *expected);
bool has_note(const fixture_t *fixture, const char *part);

#endif
