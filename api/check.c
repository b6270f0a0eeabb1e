/* What is wrong with a question as a whole. */
#include "api/question.h"

#include "base/cell.h"

static bool check_sides(const question_t *question, failure_t *failure)
{
    if (question->sides[SIDE_BASE].count + question->sides[SIDE_PATCH].count == 0)
        return fail(failure, FAILURE_INPUT,
                    "compare needs --patch NAME=VALUE, such as --patch locks=64");
    for (size_t i = 0; i < question->axis_count; i++) {
        const setting_id_t id = question->axes[i].id;

        /* One side may pin what the other varies. */
        if (layer_find(&question->sides[SIDE_BASE], id) != NULL &&
            layer_find(&question->sides[SIDE_PATCH], id) != NULL)
            return fail(failure, FAILURE_INPUT,
                        "--vary: %s is also set for both sides; leave it out of one",
                        setting(id)->name);
    }
    return true;
}

static bool check_search(const question_t *question, failure_t *failure)
{
    const setting_list_t varied = question_columns(question);

    if (setting_list_has(&varied, SETTING_LOCKS))
        return fail(failure, FAILURE_INPUT,
                    "--vary: recommend varies locks itself; --search locks=A,B,C limits it to "
                    "counts of your choice");
    if (question->listed.count == 0 && layer_find(&question->settings, SETTING_LOCKS) != NULL)
        notes_add(question->study.notes, "--locks is ignored: recommend tries its own counts");
    for (size_t i = 0; i < question->searched.count; i++)
        if (setting_list_has(&varied, question->searched.ids[i]))
            return fail(failure, FAILURE_INPUT,
                        "--search: %s is also varied; choose one of the two",
                        setting(question->searched.ids[i])->name);
    return true;
}

bool question_check(const question_t *question, failure_t *failure)
{
    double combinations = question->case_count > 0 ? (double)question->case_count : 1;

    for (size_t i = 0; i < question->axis_count; i++)
        combinations *= (double)question->axes[i].values.count;
    if (combinations > MOST_COMBINATIONS)
        return fail(failure, FAILURE_INPUT,
                    "--vary: %s combinations are too many to simulate; the limit is %s",
                    cell_for_people(cell_number(combinations)).text,
                    cell_for_people(cell_number(MOST_COMBINATIONS)).text);
    if (question->study.precision > 0 && question->study.replications > 0)
        notes_add(question->study.notes,
                  "--precision is ignored, as --replications fixes the amount of work");
    if (question_is_across(question) && question->searched.count > 0)
        return fail(failure, FAILURE_INPUT,
                    "--search: across cases only locks can be searched; --vary %s gives an answer "
                    "for each value",
                    setting(question->searched.ids[0])->name);
    if (question_flag(question, "stream") && question->walsim->host.rows == NULL)
        return fail(failure, FAILURE_INPUT,
                    "the option stream needs the host's callback rows, or the rows would be lost");
    if (question_flag(question, "cases") && !question_is_across(question))
        return fail(failure, FAILURE_INPUT, "--cases goes with --across or --suite");
    if (question->search.locks.count > 0 && question->search.locks.values[0] > MOST_SAFE_LOCKS)
        return fail(failure, FAILURE_INPUT,
                    "with any of these counts, a real server dies with \"too many LWLocks "
                    "taken\"; list one of at most %d",
                    MOST_SAFE_LOCKS);
    if (question->goal == WALSIM_COMPARE)
        return check_sides(question, failure);
    if (question->axis_count > 0 && question->input_count > 0)
        return fail(failure, FAILURE_INPUT, "give either a runs file or --vary, not both");
    return question->goal != WALSIM_RECOMMEND || check_search(question, failure);
}
