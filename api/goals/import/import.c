/* WALSIM_IMPORT: says what other tools' output holds, and writes it as one of walsim's files. */
#include "api/goals/goals.h"
#include "api/goals/import/listing.h"
#include "api/goals/import/product.h"

/* A file is read in parts, because a dump of WAL records can be of any length. */
static bool read_input(const question_t *question, const input_t *input, findings_t *findings,
                       failure_t *failure)
{
    text_t text = {0};

    if (input->text == NULL)
        return findings_read_file(findings, input->path, question->study.notes, failure);

    const bool read =
        input_read(question, input, &text, failure) &&
        findings_read(findings, &text, input_name(input), question->study.notes, failure);
    text_free(&text);
    return read;
}

static bool report(question_t *question, const findings_t *findings, const journal_t *journal,
                   answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "output");
    const bool gives_runs =
        question_flag(question, "as_runs") && findings_count(findings, FINDING_RUN) > 0;
    notes_t *notes = question->study.notes;

    if (path != NULL && !product_write(question, findings, journal, path, failure))
        return false;
    if (question_option(question, "transactions") != NULL &&
        (path == NULL || product_for(path, findings) != PRODUCT_WORKLOAD))
        notes_add(notes, "--transactions counts only in a workload file; add --output");
    if (question->settings.count + question->file_count > 0 && path == NULL && !gives_runs)
        notes_add(notes, "settings are added only to runs in CSV, and to --output");
    if (gives_runs)
        return tabulate_runs(question, findings, answer, failure);
    if (*findings->missing.message != '\0')
        notes_add(notes, "%s", findings->missing.message);
    put_findings(findings, question->input_count > 1, answer);
    return true;
}

static bool import(question_t *question, answer_t *answer, failure_t *failure)
{
    g_autoptr(journal_t) journal = journal_new();
    findings_t findings = {
        .host = question->walsim->host,
        .sink = {question_option(question, "output") != NULL ? journal_add : NULL, journal}};
    bool done = true;

    for (size_t i = 0; done && i < question->input_count; i++)
        done = read_input(question, &question->inputs[i], &findings, failure);
    done = done && report(question, &findings, journal, answer, failure);
    findings_free(&findings);
    return done;
}

static const setting_t options[] = {
    TEXT_OPTION("output"), COUNT_OPTION("transactions", 1, 1e15), FLAG_OPTION("as_runs"), {0}};

const goal_t import_goal = {"WALSIM_IMPORT",
                            options,
                            .refuses = "seed " EFFORT_OPTIONS,
                            .least_inputs = 1,
                            .most_inputs = ANY_NUMBER_OF_INPUTS,
                            .ask = import};
