#include "cli/runs.h"
#include "render/answer.h"

enum {
    WINDOW = 8192 /* rows. Equal ones within a window are simulated once. */
};

/* CSV is printed as it is worked out, so the rows need not all be in memory. */
typedef struct {
    question_t question;
    output_table_t table;
    size_t row_count;
} streaming_t;

/* Bad input is refused, and every column is known, before anything is simulated. */
static bool check_window(void *context, const runs_t *runs, failure_t *failure)
{
    streaming_t *stream = context;
    scenario_t scenario;

    stream->question.listed = runs_listed(runs);
    stream->row_count += runs->row_count;
    for (size_t row = 0; row < runs->row_count; row++) {
        if (!question_scenario(&stream->question, row, &scenario, failure))
            return false;
        put_scenario(&stream->table, &scenario, &stream->question.listed.columns);
    }
    return true;
}

static bool answer_window(void *context, const runs_t *runs, failure_t *failure)
{
    streaming_t *stream = context;
    question_t *question = &stream->question;

    question->listed = runs_listed(runs);
    question->work_ahead =
        stream->table.rows_streamed == 0 ? (double)stream->row_count / (double)runs->row_count : 0;
    answer_t *answer = answer_open(question, failure);
    if (answer == NULL)
        return false;

    answer->table = stream->table;
    const bool answered = answer_work_out(answer, question, 0, failure);
    stream->table = answer->table;
    answer->table = (output_table_t){0};
    walsim_answer_free(answer);
    return answered;
}

static bool predict_in_csv(call_t *call, failure_t *failure)
{
    const char *source = text_source_name(call->operands[0]);
    streaming_t stream = {.question = *call->question};
    text_t text;

    call->rows_to = stdout;
    const bool answered =
        text_read(call->operands[0], call->walsim->host.encoding, &text, failure) &&
        runs_visit(&text, source, &(runs_visitor_t){WINDOW, check_window, &stream}, call->notes,
                   failure) &&
        runs_visit(&text, source, &(runs_visitor_t){WINDOW, answer_window, &stream}, call->notes,
                   failure);
    text_free(&text);
    table_free(&stream.table);
    return answered;
}

static bool predict_rows(call_t *call, failure_t *failure)
{
    runs_t runs;

    if (call->out.format == FORMAT_CSV)
        return predict_in_csv(call, failure);
    if (!call_about_runs(call, &runs, failure))
        return false;
    const bool answered = call_ask(call, call->question, stdout, failure);
    runs_free(&runs);
    return answered &&
           (call_is_for_people(call) ? print_results(&call->out, call->answer, true, failure)
                                     : print_table(&call->out, &call->answer->table, failure));
}

const command_t predict_command = {
    .name = "predict",
    .summary = "Simulate each row of a runs file",
    .usage = "RUNS.csv [OPTION]...",
    .description =
        "Prints one row for each row of the file, in order. The file needs only columns "
        "of settings; measured columns are not read. A row beats the scenario files, and "
        "an option beats the row. - is standard input. CSV is printed as it is worked out, and "
        "takes little memory however long the file is.",
    .examples = "walsim predict runs.csv --scenario server.fit --format csv",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .min_operands = 1,
    .max_operands = 1,
    .run = predict_rows,
};
