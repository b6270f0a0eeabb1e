/* Reading text, writing files, notes and spelling. */
#include "tests/input/fixture.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io/output_file.h"
#include "base/io/text_file.h"
#include "base/spelling.h"

#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct {
    const char *bytes;
    size_t length;
    const char *expected;
    const char *encoding;
} decoding_t;

static void every_encoding_becomes_utf8(void **state)
{
    static const decoding_t cases[] = {
        {BYTES(""), "", NULL},
        {BYTES("\xFF\xFE\0\0x\0\0\0"), "x", NULL},
        {BYTES("1\xC2\xB5s\n"), "1\u00B5s\n", "UTF-16LE"},
        {BYTES("\xEF\xBB\xBFx\n\xEF\xBB\xBFy"), "x\ny", NULL},
        {BYTES("x\r\ny\r\rz\r\r\nw\r\x1A"), "x\ny\n\nz\nw\n", NULL},
        {BYTES("1\xB5s \x93x\x94 \xE9"), "1\u00B5s \u201Cx\u201D \u00E9", "windows-1252"},
        {BYTES("\x1B[1;32mx\x1B[0m\x1B["), "x\x1B[", NULL},
        {BYTES("\xC0\xA0"), "\u00C0\u00A0", "latin1"},
        {BYTES("\xFF\xFEx\0\r\0\n\0\xB5\0"), "x\n\u00B5", NULL},
        {BYTES("\xFE\xFF\0x\0\r\0\n\0\xB5"), "x\n\u00B5", "windows-1252"},
        {BYTES("x\0=\0y\0\n\0"), "x=y\n", "UTF-16LE"},
        {BYTES("\0x\0=\0y"), "x=y", "UTF-16BE"},
        {BYTES("\xFF\xFE\x3D\xD8\x18\xDC\x3D\xD8x\0"), "\U0001F418\uFFFDx", NULL},
    };
    fixture_t *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_t text;
        assert_true(text_decode(cases[i].bytes, cases[i].length, cases[i].encoding, "f", &text,
                                &fixture->failure));
        assert_string_equal(text.bytes, cases[i].expected);
        assert_int_equal(text.length, strlen(cases[i].expected));
        text_free(&text);
    }
}

static void what_is_not_text_is_refused(void **state)
{
    static const decoding_t cases[] = {
        {BYTES("locks = 8\n\0 and more"), "f:2: not UTF-8", NULL},
        {BYTES("\x01\x02\x03\x04"), "binary data", NULL},
        {BYTES("\x1F\x8B\x08"), "gzip", NULL},
        {BYTES("PK\x03\x04"), "spreadsheet", NULL},
        {BYTES("x\n1\xB5s"),
         "f:2: not UTF-8 text; if it is text, name its encoding, as in --encoding windows-1252",
         NULL},
        {BYTES("x\0=\0y\0"), "--encoding UTF-16LE", NULL},
        {BYTES("a\0\0\0"), "binary data", "windows-1252"},
    };
    failure_t *failure = &((fixture_t *)*state)->failure;
    text_t text;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(
            text_decode(cases[i].bytes, cases[i].length, cases[i].encoding, "f", &text, failure));
        assert_contains(failure->message, cases[i].expected);
    }
    assert_false(text_read(".", NULL, &text, failure));
    assert_contains(failure->message, "it is a directory");
    assert_false(text_read("missing", NULL, &text, failure));
    assert_contains(failure->message, "missing: cannot read");
    assert_int_equal(failure->kind, FAILURE_INPUT);

    write_file("huge", "");
    assert_int_equal(truncate("huge", (off_t)1 << 30), 0);
    assert_false(text_read("huge", NULL, &text, failure));
    assert_contains(failure->message, "too large");
}

static void assert_file_holds(const char *path, const char *expected)
{
    text_t text;
    failure_t failure;
    assert_true(text_read(path, NULL, &text, &failure));
    assert_string_equal(text.bytes, expected);
    text_free(&text);
}

static void assert_file_count(int expected)
{
    DIR *directory = opendir(".");
    int count = 0;
    while (directory != NULL && readdir(directory) != NULL)
        count++;
    if (directory != NULL)
        closedir(directory);
    assert_int_equal(count, expected + 2);
}

static bool save(const char *path, const char *text, failure_t *failure)
{
    output_file_t file;
    if (!output_file_open(&file, path, failure))
        return false;
    fputs(text, file.stream);
    return output_file_commit(&file, failure);
}

static void an_earlier_file_stays_until_the_commit(void **state)
{
    failure_t *failure = &((fixture_t *)*state)->failure;
    output_file_t file;

    write_file("fit", "old");
    assert_true(output_file_check("fit", failure));
    assert_true(output_file_check("other", failure));
    assert_true(output_file_open(&file, "fit", failure));
    fputs("new", file.stream);
    fflush(file.stream);
    assert_file_holds("fit", "old");
    output_file_abandon(&file);
    assert_file_holds("fit", "old");
    assert_file_count(1);

    assert_true(save("fit", "new", failure));
    assert_file_holds("fit", "new");
    assert_file_count(1);
}

static void a_failed_write_keeps_the_earlier_file(void **state)
{
    failure_t *failure = &((fixture_t *)*state)->failure;
    struct rlimit before;

    write_file("fit", "old");
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}), 0);
    const bool saved = save("fit", "more than four bytes", failure);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);

    assert_false(saved);
    assert_int_equal(failure->kind, FAILURE_SYSTEM);
    assert_file_holds("fit", "old");
    assert_file_count(1);
}

static void links_and_permissions_survive(void **state)
{
    failure_t *failure = &((fixture_t *)*state)->failure;
    struct stat status;

    assert_int_equal(mkdir("sub", 0777), 0);
    assert_int_equal(symlink("real", "sub/link"), 0);
    (void)umask(027);
    assert_true(save("sub/link", "first", failure));
    assert_int_equal(stat("sub/real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);

    assert_int_equal(chmod("sub/real", 0604), 0);
    assert_true(save("sub/link", "second", failure));
    assert_file_holds("sub/real", "second");
    assert_int_equal(stat("sub/real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0604);
    assert_int_equal(lstat("sub/link", &status), 0);
    assert_true(S_ISLNK(status.st_mode));
}

static void a_pipe_is_written_in_place(void **state)
{
    failure_t *failure = &((fixture_t *)*state)->failure;
    char received[8] = "";

    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_true(output_file_check("pipe", failure));
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(save("pipe", "hello", failure));
    assert_int_equal(read(reader, received, sizeof received - 1), 5);
    assert_string_equal(received, "hello");
    close(reader);
}

static void a_wrong_path_fails_early(void **state)
{
    failure_t *failure = &((fixture_t *)*state)->failure;

    assert_false(output_file_check("nowhere/fit", failure));
    assert_string_equal(failure->message,
                        "nowhere/fit: cannot write: its directory does not exist");
    assert_int_equal(failure->kind, FAILURE_INPUT);
    assert_false(output_file_check(".", failure));
    assert_contains(failure->message, "it is a directory");
    assert_false(output_file_check("", failure));
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(output_file_check("loop", failure));
}

static void a_note_is_given_once(void **state)
{
    notes_t *notes = &((fixture_t *)*state)->notes;

    notes_add(NULL, "lost");
    notes_add(notes, "%d locks", 8);
    assert_string_equal(notes_take(notes), "8 locks");
    notes_add(notes, "8 locks");
    notes_add(notes, "another");
    assert_string_equal(notes_take(notes), "another");
    assert_null(notes_take(notes));

    for (int i = 0; i < 2 * MOST_NOTES; i++)
        notes_add(notes, "row %d", i);
    assert_int_equal(notes->count, MOST_NOTES + 1);
    assert_string_equal(notes->lines[MOST_NOTES], "further warnings are left out");
}

static void misspellings_find_their_name(void **state)
{
    (void)state;
    assert_true(same_name("WAL buffers", "wal-buffers"));
    assert_false(same_name("wal_buffer", "wal_buffers"));
    assert_string_equal(setting_nearest("lokcs"), "locks");
    assert_string_equal(setting_nearest("num_xloginsert_lock"), "locks");
    assert_string_equal(setting_nearest("synchronous_c"), "synchronous_commit");
    assert_null(setting_nearest("banana"));

    nearest_t slip = {.word = "cleints"};
    nearest_t far = {.word = "comments"};
    nearest_offer(&slip, "clients");
    nearest_offer(&far, "clients");
    assert_int_equal(slip.distance, 1);
    assert_true(nearest_is_slip(&slip));
    assert_false(nearest_is_slip(&far));
    assert_string_equal(did_you_mean(slip.best).text, "; did you mean \"clients\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_encoding_becomes_utf8),
        FIXTURE_TEST(what_is_not_text_is_refused),
        FIXTURE_TEST(an_earlier_file_stays_until_the_commit),
        FIXTURE_TEST(a_failed_write_keeps_the_earlier_file),
        FIXTURE_TEST(links_and_permissions_survive),
        FIXTURE_TEST(a_pipe_is_written_in_place),
        FIXTURE_TEST(a_wrong_path_fails_early),
        FIXTURE_TEST(a_note_is_given_once),
        FIXTURE_TEST(misspellings_find_their_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
