/* cc recommend.c $(pkg-config --cflags --libs walsim) */
#include <stdio.h>

#include <walsim.h>

int main(void)
{
    walsim_error_t error;
    walsim_t *walsim = walsim_open(NULL, &error);
    walsim_question_t *question = walsim ? walsim_question(walsim, WALSIM_RECOMMEND) : NULL;
    walsim_answer_t *answer = NULL;

    if (walsim != NULL && walsim_set(question, "machine", "2", &error) &&
        walsim_set(question, "workload", "message-burst", &error) &&
        walsim_set(question, "message_bytes", "4kB", &error) &&
        walsim_set(question, "clients", "16", &error) &&
        walsim_set(question, "fsync", "off", &error))
        answer = walsim_ask(question, &error);
    if (answer != NULL)
        printf("%.0f\n", walsim_number(answer, 0, "locks"));
    else
        fprintf(stderr, "%s\n", error.message);

    walsim_answer_free(answer);
    walsim_question_free(question);
    walsim_close(walsim);
    return answer == NULL;
}
