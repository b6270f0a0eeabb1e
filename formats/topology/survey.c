/* Runs the readers of machine descriptions, and checks their results. See survey.h. */
#include "formats/topology/survey.h"

#include <string.h>

#include "formats/table/cut.h"

typedef bool survey_reader_t(const paste_t *paste, surveys_t *surveys, failure_t *failure);

bool surveys_add(surveys_t *surveys, const survey_t *survey, failure_t *failure)
{
    if (surveys->count == MAX_SURVEYS)
        return refuse_at(failure, survey->place, "more than %d machines in one file", MAX_SURVEYS);
    surveys->items[surveys->count++] = *survey;
    return true;
}

bool surveys_find(const paste_t *paste, surveys_t *surveys, notes_t *notes, failure_t *failure)
{
    /* The most informative formats come first. */
    static survey_reader_t *const readers[] = {
        read_hwloc_xml, read_lscpu_json, read_lscpu_summary, read_lscpu_table,
        read_cpuinfo,   read_numactl,    read_latency_matrix};
    bool damaged = false;
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        failure_t problem;
        if (readers[i](paste, surveys, &problem))
            continue;
        if (!damaged || problem.kind == FAILURE_SYSTEM)
            *failure = problem;
        if (problem.kind == FAILURE_SYSTEM)
            return false;
        damaged = true;
    }
    if (damaged && surveys->count > 0)
        notes_add(notes, "%s; that part is left out", failure->message);
    return !damaged || surveys->count > 0;
}

bool surveys_agree(const survey_t *a, const survey_t *b)
{
    return a->cpus == b->cpus && (!*a->model || !*b->model || strcmp(a->model, b->model) == 0);
}

void survey_check(const survey_t *survey, notes_t *notes)
{
    int cores = survey->sockets > 0 ? survey->cores / survey->sockets : 0;
    if ((survey->sockets > 1 && cores == 1) || (survey->sockets > 4 && cores == 2))
        notes_add(notes,
                  "%s: %d sockets of %d core%s are probably a hypervisor's invention, and make "
                  "every cache line travel between sockets; --machine %d may be closer",
                  survey->place.source, survey->sockets, cores, cores == 1 ? "" : "s",
                  survey->cpus);
    if (survey->sockets_guessed)
        notes_add(notes,
                  "%s: latencies do not tell sockets from L3 groups; assumed %d socket%s with %d "
                  "L3 group%s in all",
                  survey->place.source, survey->sockets, survey->sockets == 1 ? "" : "s",
                  survey->l3_groups, survey->l3_groups == 1 ? "" : "s");
}

int cpu_list_count(span_t list)
{
    g_auto(table_row_t) items = table_cut(list, " ,", QUOTES_DROPPED);
    double count = 0;
    for (size_t i = 0; i < items.cell_count; i++) {
        double ends[2];
        if (span_is(span_of(items.cells[i]), "%d-%d", ends) && ends[0] <= ends[1])
            count += ends[1] - ends[0] + 1;
        else if (span_is(span_of(items.cells[i]), "%d", NULL))
            count++;
        else
            return 0;
    }
    return survey_count(count);
}
