/* Two handles at once, from two threads, must each give what it gives alone. Built by
 * library_test.sh. */
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <walsim.h>

typedef struct {
    const char *workload;
    char tps[64];
    int warnings;
} job_t;

static void count_warning(void *context, const char *text)
{
    ((job_t *)context)->warnings += *text != '\0';
}

static void *ask(void *context)
{
    job_t *job = context;
    walsim_error_t error;
    walsim_t *walsim =
        walsim_open(&(walsim_host_t){.warning = count_warning, .context = job}, &error);
    walsim_question_t *question = walsim_question(walsim, WALSIM_PREDICT);
    walsim_answer_t *answer = NULL;

    if (walsim_set(question, "workload", job->workload, &error) &&
        walsim_set(question, "cpu_ghz", "2.5", &error) &&
        walsim_set(question, "duration", "100ms", &error) &&
        walsim_set(question, "replications", "1", &error))
        answer = walsim_ask(question, &error);
    walsim_question_free(question);
    walsim_close(walsim);
    if (answer != NULL)
        walsim_text(answer, 0, "tps", job->tps, sizeof job->tps);
    else
        snprintf(job->tps, sizeof job->tps, "%.60s", error.message);
    walsim_answer_free(answer);
    return NULL;
}

int main(int argc, char **argv)
{
    job_t jobs[2] = {{.workload = argv[1]}, {.workload = argv[argc - 1]}};
    pthread_t threads[2];

    setlocale(LC_ALL, "");
    for (int i = 0; i < 2; i++)
        if (pthread_create(&threads[i], NULL, ask, &jobs[i]) != 0)
            return 1;
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++)
        printf("%s %d\n", jobs[i].tps, jobs[i].warnings);
    return 0;
}
