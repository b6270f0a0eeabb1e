/* Prints each named table of the goals that simulate, with its columns. Built by library_test.sh.
 */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>

#include <walsim.h>

static void print_tables(walsim_question_t *question)
{
    static const char *const brief[][2] = {
        {"machine", "2"}, {"workload", "message"}, {"duration", "1ms"}};

    for (size_t i = 0; i < sizeof brief / sizeof *brief; i++)
        assert(walsim_set(question, brief[i][0], brief[i][1], NULL));
    (void)walsim_set(question, "replications", "2", NULL); /* a trace has none */

    walsim_answer_t *answer = walsim_ask(question, NULL);
    assert(answer != NULL);
    for (size_t i = 0; walsim_table_name(answer, i) != NULL; i++) {
        const walsim_table_t *table = walsim_table(answer, walsim_table_name(answer, i));

        fputs(walsim_table_name(answer, i), stdout);
        for (size_t j = 0; walsim_column(table, j) != NULL; j++)
            printf(" %s", walsim_column(table, j));
        putchar('\n');
    }
    walsim_answer_free(answer);
    walsim_question_free(question);
}

int main(void)
{
    walsim_t *walsim = walsim_open(NULL, NULL);

    for (walsim_goal_t goal = WALSIM_PREDICT; goal <= WALSIM_REPORT; goal++) {
        walsim_question_t *question = walsim_question(walsim, goal);

        assert(goal != WALSIM_COMPARE || walsim_patch(question, "locks", "1", NULL));
        assert(goal != WALSIM_CALIBRATE ||
               walsim_input_text(question, "runs", "clients,tps\n2,9000\n", NULL));
        print_tables(question);
    }

    walsim_question_t *across = walsim_question(walsim, WALSIM_RECOMMEND);
    assert(walsim_across(across, "clients", "1,2", NULL));
    print_tables(across);
    walsim_close(walsim);
    return 0;
}
