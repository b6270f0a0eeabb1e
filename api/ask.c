/* The one way from a question to its goal. */
#include "api/question.h"
#include "base/c_locale.h"

/* Gives the copy its own settings and its own list of files, so that a goal can add to them. */
static bool copy_question(const question_t *original, question_t *copy, failure_t *failure)
{
    *copy = *original;
    copy->settings = (layer_t){.origin = original->settings.origin};
    copy->files = calloc(original->file_count + 1, sizeof *copy->files);
    if (copy->files == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < original->file_count; i++)
        copy->files[i] = original->files[i];
    for (size_t i = 0; i < original->settings.count; i++)
        if (!layer_append(&copy->settings, original->settings.assignments[i], failure))
            return false;
    return true;
}

/* Frees what the copy has of its own. */
static void free_copy(const question_t *original, question_t *copy)
{
    for (size_t i = original->file_count; i < copy->file_count; i++)
        layer_free(&copy->files[i].layer);
    for (size_t i = original->axis_count; i < copy->axis_count; i++)
        layer_free(&copy->axes[i].values);
    for (size_t i = 0; i < copy->case_count; i++)
        layer_free(&copy->cases[i]);
    free(copy->cases);
    free(copy->files);
    layer_free(&copy->settings);
}

static bool suits_goal(const question_t *question, const goal_t *goal, failure_t *failure)
{
    if (question->axis_count > 0 && !goal->takes_axes)
        return fail(failure, FAILURE_INPUT, "%s is about one scenario, so nothing can be varied",
                    goal->name);
    if (question->input_count < goal->least_inputs)
        return fail(failure, FAILURE_INPUT, "%s needs a file to work on; give it with walsim_input",
                    goal->name);
    if (question->input_count > goal->most_inputs)
        return fail(failure, FAILURE_INPUT,
                    "%s takes %s input; a file of settings goes to walsim_read", goal->name,
                    goal->most_inputs == 0 ? "no" : "only one");
    return true;
}

static bool ask(const question_t *question, answer_t *answer, failure_t *failure)
{
    const goal_t *goal = goal_of(question->goal);
    question_t copy;

    if (goal == NULL)
        return fail(failure, FAILURE_INPUT, "this walsim has no goal %d", (int)question->goal);
    if (!suits_goal(question, goal, failure) || !question_check(question, failure))
        return false;

    const bool answered =
        copy_question(question, &copy, failure) && goal->ask(&copy, answer, failure);
    free_copy(question, &copy);
    return answered && (table_is_whole(answer) || fail_no_memory(failure));
}

walsim_answer_t *walsim_ask(const walsim_question_t *question, walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!question_exists(question, failure))
        return NULL;

    const locale_t before = c_locale_enter();
    answer_t *answer = calloc(1, sizeof *answer);
    const bool answered = answer != NULL ? ask(question, answer, failure) : fail_no_memory(failure);
    c_locale_leave(before);
    flush_warnings(question->walsim);
    notes_free(&question->walsim->notes); /* the next answer gets its own warnings in full */
    if (answered)
        return answer;
    walsim_answer_free(answer);
    return NULL;
}
