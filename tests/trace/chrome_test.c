/* What Perfetto demands of a trace: valid JSON, slices that do not overlap, arrows with two ends.
 */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/trace/chrome.h"
#include "tests/input/fixture.h"

typedef struct {
    json_int_t thread;
    long long from; /* nanoseconds */
    long long to;
} slice_t;

static const char *text_of(const json_t *event, const char *key)
{
    const char *text = json_string_value(json_object_get(event, key));
    return text != NULL ? text : "";
}

static slice_t slice_of(const json_t *event)
{
    const long long from = llround(1000 * json_number_value(json_object_get(event, "ts")));
    const long long length = llround(1000 * json_number_value(json_object_get(event, "dur")));
    return (slice_t){json_integer_value(json_object_get(event, "tid")), from, from + length};
}

/* Slices that overlap are equal. */
static int by_place(const void *left, const void *right)
{
    const slice_t *a = left;
    const slice_t *b = right;

    if (a->thread != b->thread)
        return a->thread < b->thread ? -1 : 1;
    return (a->from >= b->to) - (a->to <= b->from);
}

static json_t *trace_of(fixture_t *fixture, const char *settings)
{
    const recording_options_t options = {.length = 3 * PICOS_PER_MS};
    recording_t recording;
    FILE *file = tmpfile();

    assert_non_null(file);
    assert_resolves(fixture, "", settings);
    assert_true(recording_make(&fixture->scenario, &options, &recording, &fixture->failure));
    chrome_write(file, &recording);
    recording_free(&recording);
    rewind(file);

    json_t *trace = json_loadf(file, JSON_REJECT_DUPLICATES, NULL);
    fclose(file);
    assert_non_null(trace);
    return trace;
}

static bool has_track(const json_t *events, const char *name)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (strcmp(text_of(event, "name"), "thread_name") == 0 &&
            strcmp(text_of(json_object_get(event, "args"), "name"), name) == 0)
            return true;
    }
    return false;
}

static void check_arrows(const json_t *events, const slice_t *slices, size_t count)
{
    int starts = 0;
    int ends = 0;

    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char phase = *text_of(event, "ph");
        slice_t point = slice_of(event);

        if (phase != 's' && phase != 'f')
            continue;
        starts += phase == 's';
        ends += phase == 'f';
        point.to = point.from + 1;
        assert_non_null(bsearch(&point, slices, count, sizeof point, by_place));
    }
    assert_true(starts > 100);
    assert_int_equal(starts, ends);
}

static void a_trace_is_well_formed(void **state)
{
    json_t *trace = trace_of(*state, "machine=1x4x2 clients=24 scale=2 fsync=off");
    const json_t *events = json_object_get(trace, "traceEvents");
    slice_t *slices = calloc(json_array_size(events), sizeof *slices);
    size_t count = 0;

    assert_true(has_track(events, "CPU 7") && has_track(events, "backend 23"));
    assert_true(has_track(events, "WAL writer") && has_track(events, "WALInsert 7"));
    for (size_t i = 0; i < json_array_size(events); i++)
        if (*text_of(json_array_get(events, i), "ph") == 'X')
            slices[count++] = slice_of(json_array_get(events, i));
    qsort(slices, count, sizeof *slices, by_place);
    for (size_t i = 1; i < count; i++)
        assert_true(slices[i].to > slices[i].from && by_place(&slices[i - 1], &slices[i]) < 0);
    check_arrows(events, slices, count);
    free(slices);
    json_decref(trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_trace_is_well_formed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
