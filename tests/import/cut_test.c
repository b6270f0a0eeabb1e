/* Cuts every fixture short at every byte. */
#include "tests/input/fixture.h"

#include <glob.h>
#include <math.h>

#include "base/io/text_file.h"
#include "formats/import/findings.h"

#define PASTE_NAME "the paste"

/* The figure that a cut must not falsify, or 0. */
static double headline(const findings_t *findings)
{
    const finding_t *first = findings->items;
    if (first->kind == FINDING_RUN)
        return first->run.tps;
    if (first->kind == FINDING_DISK)
        return first->settings.assignments[0].value;
    return first->kind == FINDING_WAL && !first->wal.cumulative ? first->wal.bytes : 0;
}

/* Wherever a file is cut, the figure is right to within its last digits, or there is a message. */
static void check_cuts(const text_t *text)
{
    findings_t whole = {0};
    failure_t failure;
    assert_true(findings_read(&whole, text, PASTE_NAME, NULL, &failure));
    for (size_t length = 0; headline(&whole) > 0 && length < text->length; length++) {
        text_t cut;
        findings_t findings = {0};
        notes_t notes = {0};
        if (!text_decode(text->bytes, length, NULL, PASTE_NAME, &cut, &failure))
            continue;
        bool misread = findings_read(&findings, &cut, PASTE_NAME, &notes, &failure) &&
                       notes.count == 0 && fabs(headline(&findings) / headline(&whole) - 1) > 0.005;
        if (misread)
            print_error("misread in silence:\n%s\n", cut.bytes);
        assert_false(misread);
        notes_free(&notes);
        findings_free(&findings);
        text_free(&cut);
    }
    findings_free(&whole);
}

static void no_cut_is_misread_in_silence(void **state)
{
    glob_t paths;
    (void)state;
    assert_int_equal(glob(TEST_DATA_DIR "/../tests/import/fixtures/*", 0, NULL, &paths), 0);
    assert_int_equal(glob(TEST_DATA_DIR "/../tests/topology/fixtures/*", GLOB_APPEND, NULL, &paths),
                     0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        text_t text;
        failure_t failure;
        assert_true(text_read(paths.gl_pathv[i], NULL, &text, &failure));
        check_cuts(&text);
        text_free(&text);
    }
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cut_is_misread_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
