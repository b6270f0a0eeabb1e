/* A wrong call is an error, and never a crash or a silence. Built by library_test.sh. */
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <string.h>

#include <walsim.h>

static void after_a_failed_open(void)
{
    walsim_error_t error;
    walsim_t *walsim = walsim_open(&(walsim_host_t){.data_directory = "/nonexistent"}, &error);
    walsim_question_t *question = walsim_question(walsim, WALSIM_PREDICT);

    assert(walsim == NULL && question == NULL);
    assert(!walsim_set(question, "locks", "8", &error) && !walsim_read(question, "a", &error));
    assert(walsim_ask(question, &error) == NULL && strstr(error.message, "walsim_open") != NULL);
    assert(walsim_ask(question, NULL) == NULL);
    assert(walsim_list(walsim, "machines", NULL, &error) == NULL &&
           walsim_list(NULL, NULL, NULL, NULL) == NULL);
    assert(!walsim_define(walsim, "machine", "name", "", &error));
    assert(walsim_understand(walsim, "name", "fsync = on", &error) == NULL);
    assert(walsim_table(NULL, "waits") == NULL && *walsim_cell(NULL, 0, "tps").text == '\0');
    assert(walsim_rows(NULL) == 0 && walsim_column(NULL, 0) == NULL);
    assert(isnan(walsim_number(NULL, 0, "tps")) && walsim_text(NULL, 0, NULL, NULL, 0) == 0);
}

static void with_a_question(walsim_question_t *question)
{
    walsim_error_t error;

    assert(!walsim_set(question, NULL, "8", &error) && error.kind == WALSIM_BAD_INPUT);
    assert(!walsim_vary(question, "locks", NULL, &error) && !walsim_read(question, NULL, &error));
    assert(!walsim_set(question, "locks", "none", NULL));
    assert(!walsim_patch(question, "locks", "64", &error));
    assert(strstr(error.message, "WALSIM_COMPARE") != NULL);
    assert(!walsim_base(question, "locks", "64", &error));
    assert(!walsim_search(question, "locks", "8,64", &error));
    assert(!walsim_across(question, "clients", "1,2", &error));
    assert(!walsim_set(question, "sensitivity", "on", &error));
    assert(!walsim_read_text(question, "name", NULL, &error) &&
           !walsim_input(question, NULL, &error));
    assert(!walsim_check_output(question, "file", "colour", &error));
}

/* Whether a question with these options, which are all flags, fails to be answered. */
static bool refuses_flags(walsim_t *walsim, const char *one, const char *other)
{
    walsim_question_t *question = walsim_question(walsim, WALSIM_PREDICT);

    assert(walsim_set(question, one, "on", NULL) && walsim_set(question, other, "on", NULL));

    walsim_answer_t *answer = walsim_ask(question, NULL);
    const bool refused = answer == NULL;
    walsim_answer_free(answer);
    walsim_question_free(question);
    return refused;
}

static void with_options_that_would_be_ignored(walsim_t *walsim)
{
    walsim_question_t *trace = walsim_question(walsim, WALSIM_TRACE);
    walsim_question_t *memory = walsim_question(walsim, WALSIM_MEMORY);
    walsim_question_t *probe = walsim_question(walsim, WALSIM_PROBE);
    walsim_error_t error;

    assert(!walsim_set(trace, "precision", "1%", NULL) &&
           walsim_set(trace, "duration", "1ms", NULL));
    assert(!walsim_set(memory, "seed", "2", NULL));
    assert(walsim_set(probe, "locks", "64", NULL) && walsim_ask(probe, &error) == NULL);
    assert(strstr(error.message, "takes no settings") != NULL);
    assert(!refuses_flags(walsim, "dry_run", "dry_run"));
    assert(refuses_flags(walsim, "dry_run", "profile") &&
           refuses_flags(walsim, "dry_run", "resume"));
    assert(refuses_flags(walsim, "stream", "stream"));
    walsim_question_free(probe);
    walsim_question_free(memory);
    walsim_question_free(trace);
}

static void with_workers_that_cannot_work(walsim_t *walsim, walsim_question_t *question)
{
    walsim_use_workers(walsim, &(walsim_workers_t){.processes = 2, .threads = 2});
    assert(walsim_set(question, "duration", "2ms", NULL) &&
           walsim_set(question, "replications", "2", NULL));

    walsim_answer_t *answer = walsim_ask(question, NULL);
    assert(walsim_rows(answer) == 1);
    walsim_answer_free(answer);
}

int main(void)
{
    walsim_t *walsim = walsim_open(NULL, NULL);
    walsim_question_t *question = walsim_question(walsim, WALSIM_PREDICT);

    after_a_failed_open();
    assert(question != NULL);
    with_a_question(question);
    with_options_that_would_be_ignored(walsim);
    with_workers_that_cannot_work(walsim, question);
    walsim_question_free(question);
    walsim_close(walsim);
    return 0;
}
