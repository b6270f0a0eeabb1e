/*
 * Every parser of ours, and what must hold of it for any bytes at all: it gives a sound result, or
 * refuses them as input and says where. The mutation test and the fuzzer both check that.
 */
#ifndef WALSIM_TESTS_FUZZ_PARSERS_H
#define WALSIM_TESTS_FUZZ_PARSERS_H

#include "base/io/text_file.h"

/* What a parser is told that its text is called. One that opens files finds it under this name. */
#define SOURCE_NAME "input"

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_REFUSED,
    VERDICT_BROKEN, /* the property does not hold */
    VERDICT_COUNT
} verdict_t;

typedef struct {
    const char *name;
    verdict_t (*judge)(const text_t *text);
    const char *seeds; /* patterns of files from the top of the tree, separated by spaces */
} parser_t;

/* Ends with {0}. */
extern const parser_t parsers[];

/* Decodes the bytes and judges the parser. It may write files in the working directory. */
verdict_t parser_judge(const parser_t *parser, const void *bytes, size_t length);

verdict_t judge_scenario(const text_t *text);
verdict_t judge_workload(const text_t *text);
verdict_t judge_recipe(const text_t *text);
verdict_t judge_fit(const text_t *text);
verdict_t judge_runs(const text_t *text);
verdict_t judge_append(const text_t *text);
verdict_t judge_import(const text_t *text);
verdict_t judge_understand(const text_t *text);
verdict_t judge_learn(const text_t *text);
verdict_t judge_machine(const text_t *text);
verdict_t judge_cpu_models(const text_t *text);
verdict_t judge_arguments(const text_t *text);
verdict_t judge_lesson(const text_t *text);
verdict_t judge_resume(const text_t *text);

/* For the judges. A refusal must blame the input, and begin with its name. */
verdict_t judge_failure(const failure_t *failure);

static inline verdict_t judge_result(bool sound)
{
    return sound ? VERDICT_ACCEPTED : VERDICT_BROKEN;
}

/* Writes the text to a file, or aborts. */
void save_text(const text_t *text, const char *path);

#endif
