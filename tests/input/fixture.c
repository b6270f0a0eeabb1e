#include "tests/input/fixture.h"
#include "base/io/text_file.h"
#include "formats/presets.h"
#include "scenario/scenario_file.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int fixture_set_up(void **state)
{
    fixture_t *fixture = *state = calloc(1, sizeof *fixture);
    if (fixture == NULL)
        return -1;
    (void)snprintf(fixture->directory, sizeof fixture->directory, "%s/walsim-test-XXXXXX",
                   getenv("TMPDIR") != NULL ? getenv("TMPDIR") : P_tmpdir);
    if (mkdtemp(fixture->directory) == NULL || chdir(fixture->directory) != 0)
        return -1;
    fixture->catalog = catalog_of_files(TEST_DATA_DIR, NULL, &fixture->notes, &fixture->failure);
    return fixture->catalog != NULL ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int fixture_tear_down(void **state)
{
    fixture_t *fixture = *state;
    const bool removed =
        chdir("/") == 0 && nftw(fixture->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0;
    catalog_close(fixture->catalog);
    notes_free(&fixture->notes);
    free(fixture);
    return removed ? 0 : -1;
}

void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

bool read_layer(layer_t *layer, const char *path, notes_t *notes, failure_t *failure)
{
    text_t text;
    assert_true(text_read(path, NULL, &text, failure));
    const bool read = layer_read_text(layer, &text, path, NULL, notes, failure);
    text_free(&text);
    return read;
}

static bool add_options(layer_t *layer, const char *options, failure_t *failure)
{
    char name[64];
    char value[128];
    int length = 0;

    for (; sscanf(options, " %63[^=]=%127s%n", name, value, &length) == 2; options += length) {
        setting_id_t id;
        if (!setting_lookup(name, &id, failure) ||
            !layer_add(layer, id, value, (place_t){"option", 0}, failure))
            return false;
    }
    return true;
}

bool fixture_resolve(fixture_t *fixture, const char *text, const char *options)
{
    layer_t file = {.origin = ORIGIN_FILE};
    layer_t given = {.origin = ORIGIN_OPTION};
    const layer_t *layers[] = {&given, &file}; /* the origin decides, not this order */

    notes_free(&fixture->notes);
    if (text != NULL)
        write_file("s.conf", text);
    const bool ok =
        (text == NULL || read_layer(&file, "s.conf", &fixture->notes, &fixture->failure)) &&
        add_options(&given, options, &fixture->failure) &&
        scenario_resolve(fixture->catalog, layers, 2, &fixture->scenario, &fixture->failure);
    layer_free(&file);
    layer_free(&given);
    return ok;
}

void assert_resolves(fixture_t *fixture, const char *text, const char *options)
{
    if (!fixture_resolve(fixture, text, options))
        assert_string_equal(fixture->failure.message, "no failure");
}

void assert_refused(fixture_t *fixture, const char *text, const char *options, const char *expected)
{
    if (fixture_resolve(fixture, text, options))
        assert_string_equal("no failure", expected);
    assert_contains(fixture->failure.message, expected);
    assert_int_equal(fixture->failure.kind, FAILURE_INPUT);
}

void assert_setting(const fixture_t *fixture, setting_id_t id, const char *expected)
{
    assert_string_equal(value_format(setting(id), fixture->scenario.value[id]).text, expected);
}

void assert_contains(const char *text, const char *expected)
{
    if (strstr(text, expected) == NULL)
        assert_string_equal(text, expected);
}

bool has_note(const fixture_t *fixture, const char *part)
{
    for (size_t i = 0; i < fixture->notes.count; i++)
        if (strstr(fixture->notes.lines[i], part) != NULL)
            return true;
    return false;
}
