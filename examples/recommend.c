/*
 * Fits walsim to a runs file, and prints its advice. These commands do the same:
 *
 *     walsim calibrate RUNS.csv --output server.fit && walsim recommend --scenario server.fit
 *
 * Build it with: cc recommend.c $(pkg-config --cflags --libs walsim)
 */
#include <stdio.h>
#include <walsim.h>

static void warn(void *context, const char *text)
{
    fprintf(context, "warning: %s\n", text);
}

int main(int argc, char **argv)
{
    walsim_error_t error = {.message = "usage: recommend RUNS.csv"};
    walsim_t *walsim = walsim_open(&(walsim_host_t){.warning = warn, .context = stderr}, &error);
    walsim_question_t *calibrate = walsim_question(walsim, WALSIM_CALIBRATE);
    walsim_question_t *recommend = walsim_question(walsim, WALSIM_RECOMMEND);
    walsim_answer_t *fit = NULL;
    walsim_answer_t *advice = NULL;

    if (walsim != NULL && argc == 2 && walsim_input(calibrate, argv[1], &error))
        fit = walsim_ask(calibrate, &error);

    /* The summary has the text of the fit, so no file is needed. */
    const char *text = walsim_cell(walsim_table(fit, "summary"), 0, "fit").text;
    if (fit != NULL && walsim_read_text(recommend, "the fit", text, &error))
        advice = walsim_ask(recommend, &error);

    if (advice != NULL)
        printf("%s\nlocks %.0f, TPS %.0f, bottleneck %s\n", walsim_cell(advice, 0, "advice").text,
               walsim_number(advice, 0, "locks"), walsim_number(advice, 0, "tps"),
               walsim_cell(advice, 0, "bottleneck").text);
    else
        fprintf(stderr, "%s\n", error.message);

    walsim_answer_free(advice);
    walsim_answer_free(fit);
    walsim_question_free(recommend);
    walsim_question_free(calibrate);
    walsim_close(walsim);
    return advice == NULL;
}
