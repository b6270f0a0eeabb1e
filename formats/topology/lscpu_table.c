/* lscpu -p and lscpu -e: a header, and a row for each CPU with the numbers of what it is in. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/topology/survey.h"

typedef enum {
    COLUMN_CPU,
    COLUMN_CORE,
    COLUMN_SOCKET,
    COLUMN_NODE,
    COLUMN_L3,
    COLUMN_MAXMHZ,
    COLUMN_COUNT
} column_t;

enum {
    MAX_CELLS = 32,
    ABSENT = -1,
};

typedef struct {
    span_t cells[MAX_CELLS];
    int count;
} cells_t;

typedef struct {
    const char *delimiters; /* of lscpu -p, whose cells may be empty; NULL for lscpu -e */
    int width;
    int index[COLUMN_COUNT];
} header_t;

typedef struct {
    double value[COLUMN_COUNT];
} cpu_row_t;

static span_t unquoted(span_t cell)
{
    if (cell.start < cell.end && *cell.start == '"')
        cell.start++;
    if (cell.start < cell.end && cell.end[-1] == '"')
        cell.end--;
    return cell;
}

/* A spreadsheet may have turned the commas of lscpu -p into semicolons or tabs, now spaces. */
static const char *delimiters_of(const char *line)
{
    span_t text = span_line(line);
    if (span_has(text, ";"))
        return ";:";
    if (span_has(text, ","))
        return ",:";
    return line[*line == '"'] == '#' ? " :" : NULL;
}

/* The caches are one column, L1d:L1i:L2:L3, which is split like the others. */
static cells_t split(span_t line, const char *delimiters)
{
    cells_t row = {0};
    for (span_t cell;
         row.count < MAX_CELLS && span_split(&line, delimiters ? delimiters : " :", &cell);)
        if (delimiters || span_length(cell) > 0)
            row.cells[row.count++] = unquoted(cell);
    return row;
}

static bool read_header(const char *line, header_t *header)
{
    static const char *const names[COLUMN_COUNT] = {"CPU",  "CORE", "SOCKET",
                                                    "NODE", "L3",   "MAXMHZ"};
    static const char others[] =
        "L%d|L%dd|L%di|ONLINE|MINMHZ|MHZ|BOOK|DRAWER|CACHE|CLUSTER|ADDRESS|"
        "POLARIZATION|CONFIGURED|BOGOMIPS|MODELNAME|MICROCODE|SCALMHZ%w|";
    span_t text = span_line(line + strspn(line, "\"# "));
    *header = (header_t){.delimiters = delimiters_of(line)};
    cells_t row = split(text, header->delimiters);
    header->width = row.count;
    int known = 0;
    for (column_t column = 0; column < COLUMN_COUNT; column++) {
        header->index[column] = ABSENT;
        for (int i = 0; i < row.count; i++)
            if (span_is(row.cells[i], names[column], NULL))
                header->index[column] = i;
        known += header->index[column] != ABSENT;
    }
    if (header->index[COLUMN_CORE] == ABSENT || known < 2)
        return false;
    for (int i = 0; i < row.count; i++)
        known += i != header->index[COLUMN_L3] && span_is_any(row.cells[i], span_of(others));
    return known >= row.count - row.count / 4;
}

/* False when the line is no row. A CPU that is offline has no core. */
static bool read_row(span_t line, const header_t *header, cpu_row_t *cpu, int *width)
{
    cells_t row = split(line, header->delimiters);
    *width = row.count;
    for (column_t column = 0; column < COLUMN_COUNT; column++) {
        int index = header->index[column];
        char text[32] = "";
        if (index != ABSENT && index < row.count)
            span_copy(row.cells[index], text, sizeof text);
        cpu->value[column] = ABSENT;
        bool blank = !*text || *text == '-';
        if (!span_is(span_of(text), column == COLUMN_MAXMHZ ? "%f" : "%d", &cpu->value[column]) &&
            !blank && column <= COLUMN_NODE)
            return false;
    }
    return scan(unquoted(line).start, "%d", NULL) != NULL;
}

static bool same_core(const cpu_row_t *a, const cpu_row_t *b)
{
    return a->value[COLUMN_CORE] == b->value[COLUMN_CORE] &&
           a->value[COLUMN_SOCKET] == b->value[COLUMN_SOCKET];
}

static int distinct(const cpu_row_t *cpus, int count, column_t column)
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

/* A blank line, or the clocks that a mail has wrapped off the header or a row. */
static bool is_wrapped_end(span_t line, const header_t *header, int width)
{
    return span_length(line) == 0 || (!header->delimiters && width <= 3 &&
                                      (span_has(line, "MHZ") || scan(line.start, "%d.%d", NULL) ||
                                       scan(line.start, "%d,%d", NULL)));
}

static bool read_rows(const paste_t *paste, const char *start, const header_t *header,
                      cpu_row_t *cpus, survey_t *survey, failure_t *failure)
{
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
        header_t header;
        if (!read_header(line, &header))
            continue;
        cpu_row_t *cpus = calloc(SCENARIO_MAX_CPUS, sizeof *cpus);
        if (!cpus)
            return fail_no_memory(failure);
        survey_t survey = {.tool = "lscpu", .place = paste_place(paste, line)};
        bool read = read_rows(paste, line, &header, cpus, &survey, failure);
        free(cpus);
        if (!read || !surveys_add(surveys, &survey, failure))
            return false;
    }
    return true;
}
