/* Damages each parser's seeds at random, from a fixed seed, and checks its properties. */
#include "tests/input/fixture.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "tests/fuzz/parsers.h"

enum {
    MUTANTS = 1000, /* for each parser */
    LARGEST_MUTANT = 65536
};

typedef struct {
    char bytes[LARGEST_MUTANT];
    size_t length;
    unsigned short seed[3];
} mutant_t;

static size_t below(mutant_t *mutant, size_t limit)
{
    return (size_t)nrand48(mutant->seed) % limit;
}

/* Puts a word in place of a few bytes, or cuts the file off. */
static void mutate(mutant_t *mutant)
{
    /* clang-format off */
    static const char *const words[] = {
        "", "\n", "\r\n", "\n\n> ", " ", "\t", "=", "#", "'", "\"", "(", ")", "[", "]\n", "{", "}", ",",
        ";", ":", ".", "..", "-", "|", "/", "*", "%", "0", "1", "9", "1,000", "1e308", "99999999999", "0x",
        "MB", "\xFF", "\xC2", "rows", "max", "\nend\n", "\n[machine ", "\nrepeat 9\n", "\n-- [reset]\n"};
    /* clang-format on */
    const char *word = words[below(mutant, COUNT_OF(words))];
    const size_t size = strlen(word);
    const size_t at = below(mutant, mutant->length + 1);
    const size_t rest = mutant->length - at;
    const size_t dropped = below(mutant, 20) == 0 ? rest : below(mutant, (rest < 6 ? rest : 6) + 1);

    memmove(mutant->bytes + at + size, mutant->bytes + at + dropped, rest - dropped);
    for (size_t i = 0; i < size; i++)
        mutant->bytes[at + i] = word[i];
    mutant->length = mutant->length + size - dropped;
}

/* `patterns` start at the top of the tree. */
static void find_files(const char *patterns, glob_t *paths)
{
    for (int i = 0; *words_at(patterns, i).text != '\0'; i++) {
        char pattern[1024];

        snprintf(pattern, sizeof pattern, "%s/../%s", TEST_DATA_DIR, words_at(patterns, i).text);
        assert_int_equal(glob(pattern, i > 0 ? GLOB_APPEND : 0, NULL, paths), 0);
    }
}

static void load(const char *path, mutant_t *mutant)
{
    FILE *stream = fopen(path, "rb");

    assert_non_null(stream);
    mutant->length = fread(mutant->bytes, 1, LARGEST_MUTANT / 2, stream);
    assert_true(feof(stream));
    fclose(stream);
}

static verdict_t judge(const parser_t *parser, const mutant_t *mutant)
{
    const verdict_t verdict = parser_judge(parser, mutant->bytes, mutant->length);

    if (verdict == VERDICT_BROKEN)
        print_error("%s fails on:\n%.*s\n", parser->name, (int)mutant->length, mutant->bytes);
    return verdict;
}

static void check_mutants(const parser_t *parser)
{
    mutant_t mutant = {.seed = {4, 5, 6}};
    int verdicts[VERDICT_COUNT] = {0};
    glob_t seeds = {0};

    find_files(parser->seeds, &seeds);
    for (size_t i = 0; i < MUTANTS && seeds.gl_pathc > 0; i++) {
        load(seeds.gl_pathv[i % seeds.gl_pathc], &mutant);
        for (size_t edits = 1 + below(&mutant, 4); edits > 0; edits--)
            mutate(&mutant);
        verdicts[judge(parser, &mutant)]++;
    }
    globfree(&seeds);
    print_message("%s: %d accepted, %d refused\n", parser->name, verdicts[VERDICT_ACCEPTED],
                  verdicts[VERDICT_REFUSED]);
    assert_int_equal(verdicts[VERDICT_BROKEN], 0);
    assert_true(verdicts[VERDICT_ACCEPTED] > MUTANTS / 100);
    assert_true(verdicts[VERDICT_REFUSED] > MUTANTS / 100);
}

static void damaged_files_parse_or_name_the_place(void **state)
{
    (void)state;
    for (const parser_t *parser = parsers; parser->name != NULL; parser++)
        check_mutants(parser);
}

/* Among the seeds are the inputs that once broke a parser. Any parser may be given any of them. */
static void every_parser_survives_every_seed(void **state)
{
    mutant_t file;
    glob_t paths = {0};

    (void)state;
    find_files("tests/fuzz/seeds/*", &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        load(paths.gl_pathv[i], &file);
        for (const parser_t *parser = parsers; parser->name != NULL; parser++)
            assert_int_not_equal(judge(parser, &file), VERDICT_BROKEN);
    }
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(damaged_files_parse_or_name_the_place),
        FIXTURE_TEST(every_parser_survives_every_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
