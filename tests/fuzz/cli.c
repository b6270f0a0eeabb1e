/* What the program itself parses: its arguments, lessons, and the file of a resumed sweep. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "api/files/resume.h"
#include "api/question.h"
#include "cli/arguments.h"
#include "lessons/lesson.h"
#include "scenario/shape.h"
#include "scenario/value.h"
#include "tests/fuzz/parsers.h"

enum {
    MOST_WORDS = 64,
    SWEPT_ROWS = 3,
};

extern const command_t sweep_command;

static bool values_are_sound(const layer_t *layer)
{
    for (size_t i = 0; i < layer->count; i++) {
        const assignment_t *given = &layer->assignments[i];
        failure_t failure;
        shape_t shape;

        if (setting(given->id)->type != TYPE_NAME) {
            if (!value_check(setting(given->id), given->value, &failure))
                return false;
        } else if (is_meant_as_shape(given->name) && shape_parse(given->name, &shape, &failure)) {
            const int cpus = shape.sockets * shape.cores_per_socket * shape.threads_per_core;
            if (cpus < 1 || cpus > SCENARIO_MAX_CPUS)
                return false;
        }
    }
    return true;
}

static bool question_is_sound(const question_t *question)
{
    const study_options_t *study = &question->study;

    for (size_t i = 0; i < question->axis_count; i++)
        if (question->axes[i].values.count == 0 || !values_are_sound(&question->axes[i].values))
            return false;
    return values_are_sound(&question->settings) && study->precision >= 0 && study->precision < 1 &&
           study->duration >= 0 && study->replications >= 0 && study->threads >= 0;
}

static bool open_without_files(call_t *call, failure_t *failure)
{
    setenv("WALSIM_DATA", TEST_DATA_DIR, 0);
    return call_option(call, "scenario") == NULL ? call_open(call, failure)
                                                 : fail(failure, FAILURE_INPUT, "it names a file");
}

/* Each line is an argument of sweep, which takes all the common options. Nothing is opened. */
verdict_t judge_arguments(const text_t *text)
{
    char *lines = strdup(text->bytes);
    char *words[MOST_WORDS + 1] = {"walsim", "sweep"};
    call_t call = {.command = &sweep_command, .argc = 2, .argv = words};
    failure_t failure;

    call.settings = walsim_list(NULL, "settings", NULL, NULL);
    for (char *rest = lines; rest != NULL && *rest != '\0' && call.argc < MOST_WORDS;)
        words[call.argc++] = strsep(&rest, "\n");
    (void)asks_for_help(call.command, call.argc, words);

    verdict_t verdict = VERDICT_REFUSED;
    if (arguments_parse(&call, &failure) && open_without_files(&call, &failure))
        verdict = judge_result(question_is_sound(call.question));
    else if (failure.kind != FAILURE_INPUT)
        verdict = VERDICT_BROKEN;
    walsim_question_free(call.question);
    walsim_close(call.walsim);
    walsim_answer_free(call.settings);
    arguments_free(&call);
    free(lines);
    return verdict;
}

static bool lesson_is_sound(const lesson_t *lesson)
{
    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++)
        for (int i = 0; i < block->run_count; i++)
            if (block->runs[i] < 0 || block->runs[i] >= lesson->run_count)
                return false;
    return lesson->blocks[lesson->question].kind == BLOCK_ASK &&
           lesson->choice_count <= MOST_CHOICES && values_are_sound(&lesson->settings);
}

verdict_t judge_lesson(const text_t *text)
{
    failure_t failure;

    save_text(text, SOURCE_NAME);
    lesson_t *lesson = lesson_read(SOURCE_NAME, NULL, &failure);
    const verdict_t verdict =
        lesson != NULL ? judge_result(lesson_is_sound(lesson)) : judge_failure(&failure);
    lesson_free(lesson);
    return verdict;
}

/* Whole lines are kept of a file that is resumed, and all of one that is refused. */
verdict_t judge_resume(const text_t *text)
{
    walsim_table_t settings = {0};
    failure_t failure;
    struct stat status;
    resumed_t file;

    for (int row = 1; row <= SWEPT_ROWS; row++) {
        table_add_row(&settings);
        table_put(&settings, "locks", cell_exact(row));
        table_put(&settings, "machine", cell_text("2"));
        table_put(&settings, "tps", cell_exact(0));
    }
    save_text(text, SOURCE_NAME);
    const bool resumed =
        resume_open(&file, SOURCE_NAME, &settings, &failure) && resume_truncate(&file, &failure);
    const size_t rows = file.results->len;
    table_free(&settings);
    (void)resume_close(&file);
    if (stat(SOURCE_NAME, &status) != 0)
        return VERDICT_BROKEN;

    const size_t kept = (size_t)status.st_size;
    if (!resumed)
        return kept == text->length ? judge_failure(&failure) : VERDICT_BROKEN;
    return judge_result(rows <= SWEPT_ROWS &&
                        (rows == 0 ? kept == 0 : text->bytes[kept - 1] == '\n'));
}
