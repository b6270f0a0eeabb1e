/* A question can be made of texts alone. Prints the data directory. Built by library_test.sh. */
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include <walsim.h>

static walsim_question_t *brief_question(walsim_t *walsim, walsim_goal_t goal)
{
    walsim_question_t *question = walsim_question(walsim, goal);

    assert(walsim_set(question, "duration", "5ms", NULL) &&
           walsim_set(question, "replications", "2", NULL));
    return question;
}

static void presets_and_rows_can_be_texts(walsim_t *walsim)
{
    walsim_question_t *question = brief_question(walsim, WALSIM_PREDICT);
    walsim_error_t error;

    assert(walsim_define(walsim, "workload", "mine", "round-trip\r\ninsert bytes=500\r\ncommit\r\n",
                         &error));
    assert(walsim_define(walsim, "machine", "ours", "cores_per_socket = 3\nthreads_per_core = 1\n",
                         &error));
    assert(walsim_read_text(question, "mine.scenario",
                            "workload = mine\nmachine = ours\nfsync = off", &error));
    assert(walsim_input_text(question, "rows", "locks;wal_buffers\n1;4MB\n64;8MB\n", &error));

    walsim_answer_t *answer = walsim_ask(question, &error);
    walsim_answer_t *again = walsim_ask(question, &error);
    walsim_question_free(question);
    assert(walsim_rows(answer) == 2 && walsim_number(answer, 1, "locks") == 64);
    assert(walsim_number(answer, 0, "clients") == 3);
    assert(walsim_number(answer, 0, "wal_bytes_per_txn") > 500);
    assert(walsim_number(answer, 1, "tps") == walsim_number(again, 1, "tps"));

    const walsim_cell_t size = walsim_cell(answer, 0, "wal_buffers");
    assert(size.kind == WALSIM_CELL_SPELLED && size.number == 4 << 20 &&
           strcmp(size.text, "4MB") == 0);
    walsim_answer_free(again);
    walsim_answer_free(answer);
}

static void a_bad_text_is_named(walsim_t *walsim)
{
    walsim_question_t *question = brief_question(walsim, WALSIM_CALIBRATE);
    walsim_error_t error;

    assert(walsim_ask(question, &error) == NULL && strstr(error.message, "walsim_input") != NULL);
    assert(walsim_input_text(question, "our runs", "clients,tps\n4,fast\n", &error));
    assert(walsim_ask(question, &error) == NULL && strstr(error.message, "our runs:2") != NULL);
    walsim_question_free(question);
}

static void a_plan_needs_no_file(walsim_t *walsim)
{
    walsim_question_t *question = brief_question(walsim, WALSIM_PLAN);

    assert(walsim_set(question, "machine", "2", NULL) &&
           walsim_set(question, "workload", "message", NULL) &&
           walsim_set(question, "runs", "5", NULL));

    walsim_answer_t *plan = walsim_ask(question, NULL);
    assert(walsim_rows(plan) == 5 && walsim_number(plan, 0, "tps_predicted") > 0);
    walsim_answer_free(plan);
    walsim_question_free(question);
}

static void count_warning(void *context, const char *text)
{
    *(int *)context += strstr(text, "foo_bar") != NULL;
}

static void each_answer_has_its_own_warnings(void)
{
    int warnings = 0;
    walsim_t *walsim =
        walsim_open(&(walsim_host_t){.warning = count_warning, .context = &warnings}, NULL);

    for (int asked = 1; asked <= 2; asked++) {
        walsim_question_t *question = brief_question(walsim, WALSIM_PREDICT);

        assert(walsim_read_text(question, "postgresql.conf",
                                "port = 5432\nfsync = off\nfoo_bar = 1\n", NULL));
        assert(warnings == asked);
        walsim_answer_free(walsim_ask(question, NULL));
        assert(warnings == asked);
        walsim_question_free(question);
    }
    walsim_close(walsim);
}

static const char *part_of(const walsim_answer_t *answer, const char *column)
{
    return walsim_cell(walsim_table(answer, "summary"), 0, column).text;
}

static void only_what_is_used_is_understood(walsim_t *walsim)
{
    walsim_error_t error;
    walsim_answer_t *answer = walsim_understand(
        walsim, "paste", "commit_delay = 9 # hunter2\nprimary_conninfo = 'password=hunter2'\n",
        NULL);

    assert(strstr(part_of(answer, "scenario"), "commit_delay = 9us\n") != NULL);
    assert(strstr(part_of(answer, "scenario"), "hunter2") == NULL);
    walsim_answer_free(answer);

    answer = walsim_understand(walsim, "paste",
                               "ssl_passphrase_command = 'x'\ninsert bytes=9\ncommit # x\n", NULL);
    assert(strcmp(part_of(answer, "workload"), "insert bytes=9\ncommit\n") == 0);
    walsim_answer_free(answer);

    answer = walsim_understand(walsim, "paste",
                               "workload = /no/such\n[workload /no/such]\nrows = 2\n", NULL);
    assert(strcmp(part_of(answer, "scenario"),
                  "workload = pasted.workload\n[workload pasted.workload]\nrows = 2\n") == 0);
    walsim_answer_free(answer);

    answer = walsim_understand(walsim, "paste",
                               "rows = 2\n[observed]\ntps = 9\nPGPASSWORD=hunter2 psql\n", NULL);
    assert(strcmp(part_of(answer, "scenario"), "rows = 2\n[observed]\ntps = 9\n") == 0);
    walsim_answer_free(answer);

    answer = walsim_understand(
        walsim, "paste", "fsync = off\nselect pg_reload_conf();\nselect 1;\nselect 2;\n", NULL);
    assert(strcmp(part_of(answer, "scenario"), "fsync = off\n") == 0);
    walsim_answer_free(answer);

    assert(!walsim_understand(walsim, "paste", "rows = 2\n[observed]\nprimary_conninfo = x\n",
                              &error));
    assert(strstr(error.message, "paste:3: primary_conninfo") != NULL);
}

int main(void)
{
    walsim_t *walsim = walsim_open(NULL, NULL);
    walsim_answer_t *settings = walsim_list(NULL, "settings", "NUM_XLOGINSERT_LOCKS", NULL);

    assert(strcmp(walsim_cell(settings, 0, "name").text, "locks") == 0);
    assert(strspn(walsim_version(), "0123456789.") >= 5);
    presets_and_rows_can_be_texts(walsim);
    a_bad_text_is_named(walsim);
    a_plan_needs_no_file(walsim);
    only_what_is_used_is_understood(walsim);
    each_answer_has_its_own_warnings();
    puts(walsim_data_directory(walsim));
    walsim_answer_free(settings);
    walsim_close(walsim);
    return 0;
}
