#include "tests/fuzz/parsers.h"
#include "base/io/text_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const parser_t parsers[] = {
    {"scenario", judge_scenario, "data/machines/e* tests/fit/*.fit tests/fuzz/seeds/scenario-*"},
    {"workload", judge_workload, "data/workloads/* tests/protocol/*.workload"},
    {"recipe", judge_recipe, "data/sql/*"},
    {"fit", judge_fit, "tests/fit/*.fit"},
    {"runs", judge_runs, "data/runs/published/s*.csv tests/fuzz/seeds/runs-*"},
    {"append", judge_append,
     "data/runs/published/f*.csv tests/fuzz/seeds/runs-* tests/fuzz/seeds/append-*"},
    {"import", judge_import,
     "tests/import/fixtures/* tests/import/faults/* tests/topology/fixtures/lscpu-g* "
     "tests/fuzz/seeds/paste-*"},
    {"understand", judge_understand,
     "tests/fit/*.fit data/workloads/m* tests/import/fixtures/*.conf "
     "tests/topology/fixtures/lscpu-g*"},
    {"learn", judge_learn, "tests/fuzz/seeds/dump-* tests/import/faults/waldump-records.txt"},
    {"machine", judge_machine, "tests/topology/fixtures/*"},
    {"cpu-models", judge_cpu_models, "data/cpu-models"},
    {"arguments", judge_arguments, "tests/fuzz/seeds/arguments-*"},
    {"lesson", judge_lesson, "data/lessons/* tests/faults/*.lesson"},
    {"resume", judge_resume, "tests/fuzz/seeds/resume-*"},
    {0},
};

verdict_t parser_judge(const parser_t *parser, const void *bytes, size_t length)
{
    text_t text;
    failure_t failure;

    if (!text_decode(bytes, length, NULL, SOURCE_NAME, &text, &failure))
        return judge_failure(&failure);
    const verdict_t verdict = parser->judge(&text);
    text_free(&text);
    return verdict;
}

verdict_t judge_failure(const failure_t *failure)
{
    if (failure->kind == FAILURE_INPUT &&
        strncmp(failure->message, SOURCE_NAME ":", strlen(SOURCE_NAME ":")) == 0)
        return VERDICT_REFUSED;
    fprintf(stderr, "a poor refusal: %s\n", failure->message);
    return VERDICT_BROKEN;
}

void save_text(const text_t *text, const char *path)
{
    FILE *stream = fopen(path, "w");

    if (stream == NULL || fputs(text->bytes, stream) < 0 || fclose(stream) != 0)
        abort();
}
