/* Reads lscpu -p and lscpu -e: a header, and a row for each CPU with its core, socket and node. */
#include <math.h>
#include <string.h>

#include "formats/table/cut.h"
#include "formats/topology/survey.h"

typedef enum {
    COLUMN_CPU,
    COLUMN_CORE,
    COLUMN_SOCKET,
    COLUMN_NODE,
    COLUMN_L3,
    COLUMN_MAXMHZ,
    COLUMN_COUNT
} lscpu_column_t;

enum {
    ABSENT = -1
};

typedef struct {
    const char *delimiters;
    int width;
    int index[COLUMN_COUNT];
} lscpu_header_t;

typedef struct {
    double value[COLUMN_COUNT];
} cpu_row_t;

/*
 * The caches are one column, L1d:L1i:L2:L3, so colons are delimiters too. Cells of lscpu -p may be
 * empty, and a spreadsheet may have turned its commas into semicolons, or into tabs, which a paste
 * has as spaces.
 */
static const char *delimiters_of(span_t line)
{
    if (span_has(line, ";|,"))
        return span_has(line, ";") ? ";:" : ",:";
    return scan(line.start, "#|\"#", NULL) ? ": " : " :";
}

static bool read_header(const char *line, lscpu_header_t *header)
{
    static const char *const names[COLUMN_COUNT] = {"CPU",  "CORE", "SOCKET",
                                                    "NODE", "L3",   "MAXMHZ"};
    static const char others[] =
        "L%d|L%dd|L%di|ONLINE|MINMHZ|MHZ|BOOK|DRAWER|CACHE|CLUSTER|ADDRESS|"
        "POLARIZATION|CONFIGURED|BOGOMIPS|MODELNAME|MICROCODE|SCALMHZ%w|";
    if (!span_has(span_line(line), names[COLUMN_CORE]))
        return false;
    header->delimiters = delimiters_of(span_line(line));
    g_auto(table_row_t) row =
        table_cut(span_line(line + strspn(line, "\"# ")), header->delimiters, QUOTES_DROPPED);
    header->width = (int)row.cell_count;
    int known = 0;
    for (lscpu_column_t column = 0; column < COLUMN_COUNT; column++) {
        header->index[column] = table_find(&row, names[column]);
        known += header->index[column] != NO_COLUMN;
    }
    if (header->index[COLUMN_CORE] == NO_COLUMN || known < 2)
        return false;
    for (int i = 0; i < header->width; i++)
        known += i != header->index[COLUMN_L3] && span_is(span_of(row.cells[i]), others, NULL);
    return known >= header->width - header->width / 4;
}

/* Returns false if the line is not a row. A CPU that is offline has no core. */
static bool read_row(span_t line, const lscpu_header_t *header, cpu_row_t *cpu, int *width)
{
    g_auto(table_row_t) row = table_cut(line, header->delimiters, QUOTES_DROPPED);
    *width = (int)row.cell_count;
    for (lscpu_column_t column = 0; column < COLUMN_COUNT; column++) {
        const char *text = table_cell(&row, (size_t)header->index[column]);
        cpu->value[column] = ABSENT;
        if (!span_is(span_of(text), column == COLUMN_MAXMHZ ? "%f" : "%d", &cpu->value[column]) &&
            *text && *text != '-' && column <= COLUMN_NODE)
            return false;
    }
    return scan(line.start, "%d|\"%d", NULL) != NULL;
}

static bool same_core(const cpu_row_t *a, const cpu_row_t *b)
{
    return a->value[COLUMN_CORE] == b->value[COLUMN_CORE] &&
           a->value[COLUMN_SOCKET] == b->value[COLUMN_SOCKET];
}

static int distinct(const cpu_row_t *cpus, int count, lscpu_column_t column)
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (cpus[first].value[column] != cpus[i].value[column])
            first++;
        found += first == i && cpus[i].value[column] != ABSENT;
    }
    return found;
}

static void count_up(const cpu_row_t *cpus, int count, survey_t *survey)
{
    survey->cpus = count;
    survey->sockets = distinct(cpus, count, COLUMN_SOCKET);
    survey->numa_nodes = survey->nodes_with_cpus = distinct(cpus, count, COLUMN_NODE);
    survey->l3_groups = distinct(cpus, count, COLUMN_L3);
    for (int i = 0; i < count; i++) {
        int threads = 1;
        for (int earlier = 0; earlier < i; earlier++)
            threads += same_core(&cpus[earlier], &cpus[i]);
        survey->cores += threads == 1;
        if (threads > survey->threads_per_core)
            survey->threads_per_core = threads;
        survey->peak_ghz = fmax(survey->peak_ghz, cpus[i].value[COLUMN_MAXMHZ] / 1000);
    }
}

/* Whether a line is blank, or holds the clock columns that were wrapped off the header or a row. */
static bool is_wrapped_end(span_t line, const lscpu_header_t *header, int width)
{
    return span_length(line) == 0 ||
           (*header->delimiters == ' ' && width <= 3 &&
            (span_has(line, "MHZ") || scan(line.start, "%d.%d|%d,%d", NULL)));
}

static bool read_rows(const paste_t *paste, const char *start, const lscpu_header_t *header,
                      survey_t *survey, failure_t *failure)
{
    g_autofree cpu_row_t *cpus = g_new0(cpu_row_t, SCENARIO_MAX_CPUS);
    int count = 0;
    int last_width = 0;
    for (const char *line = next_line(start); *line; line = next_line(line)) {
        cpu_row_t cpu;
        int width;
        bool is_row = read_row(span_line(line), header, &cpu, &width);
        if (!is_row && is_wrapped_end(span_line(line), header, width))
            continue;
        if (!is_row && read_row(span_line(next_line(line)), header, &cpu, &width) && width > 1)
            return paste_fail(paste, line, failure,
                              "expected a row of lscpu's table, in whole numbers");
        if (!is_row)
            break;
        bool offline = cpu.value[COLUMN_CORE] == ABSENT && span_has(span_line(line), "-");
        if (width < last_width && !offline && paste_stops_at(paste, span_line(line).end))
            /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): cpus is g_autofree */
            return paste_fail(paste, line, failure, "lscpu's table is cut off: expected %d columns",
                              header->width);
        if (cpu.value[COLUMN_CORE] == ABSENT)
            continue;
        if (count == SCENARIO_MAX_CPUS)
            return paste_fail(paste, line, failure, "more than %d CPUs", SCENARIO_MAX_CPUS);
        cpus[count++] = cpu;
        last_width = width;
    }
    count_up(cpus, count, survey);
    return count > 0 || paste_fail(paste, start, failure,
                                   "lscpu's table is cut off: expected a row for each CPU");
}

bool read_lscpu_table(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    for (const char *line = paste->text; *line; line = next_line(line)) {
        lscpu_header_t header;
        if (!read_header(line, &header))
            continue;
        survey_t survey = {.tool = "lscpu", .place = paste_place(paste, line)};
        if (!read_rows(paste, line, &header, &survey, failure) ||
            !surveys_add(surveys, &survey, failure))
            return false;
    }
    return true;
}
