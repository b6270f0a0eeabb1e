/*
 * Reads a matrix of core-to-core latencies in nanoseconds. It may be full or triangular, be
 * separated by commas, semicolons or spaces, and have the CPU numbers along its edges. Empty cells
 * and zeros are dropped, and the number of values left in each row then shows which form it is.
 */
#include <string.h>

#include "formats/table/cut.h"
#include "formats/topology/latency.h"

typedef struct {
    const char *separators;
    bool labelled; /* each row begins with its CPU's number */
    const char *rows[SCENARIO_MAX_CPUS];
    int counts[SCENARIO_MAX_CPUS];
    int row_count;
    const char *broken; /* a row amid the others that is not all numbers, or NULL */
    int width; /* the number of CPUs implied by the header or the first row's commas, or 0 */
    double values[SCENARIO_MAX_CPUS + 1]; /* of the current row */
} matrix_t;

enum {
    TIMESTAMP_DIGITS = 10
};

static bool is_numeric(span_t line)
{
    for (const char *at = line.start; at < line.end; at++) {
        if (strspn(at, "0123456789") >= TIMESTAMP_DIGITS && (at == line.start || at[-1] == ' '))
            return false; /* a timestamp, so this is a log */
        if (scan(at, "nan|cpu", NULL))
            at += 2;
        else if (scan(at, "\u00b1", NULL))
            at++;
        else if (!strchr("0123456789.,; \"-+eEx", *at))
            return false;
    }
    return span_length(line) > 0;
}

/* Leaves the row's numbers in `values`, zeros only when asked, and returns how many. */
static int read_row(matrix_t *matrix, const char *row, bool with_zeros)
{
    g_auto(table_row_t) cut = table_cut(span_line(row), matrix->separators, QUOTES_DROPPED);
    int count = 0;
    bool is_label = matrix->labelled;
    for (size_t i = 0; i < cut.cell_count && count <= SCENARIO_MAX_CPUS; i++) {
        if (!scan(cut.cells[i], "%f|cpu%f", &matrix->values[count]))
            continue;
        count += !is_label && (with_zeros || matrix->values[count] > 0);
        is_label = false;
    }
    return count;
}

static bool is_header(matrix_t *matrix, const char *row)
{
    int count = read_row(matrix, row, true);
    for (int i = 0; i < count; i++)
        if (matrix->values[i] != i)
            return false;
    return count > 1;
}

static bool has_labels(matrix_t *matrix)
{
    for (int row = 0; row < matrix->row_count; row++)
        if (read_row(matrix, matrix->rows[row], true) == 0 || matrix->values[0] != row)
            return false;
    return true;
}

/* Whether a line after a blank one continues the matrix at `start`, and does not begin another. */
static bool continues(const char *start, const char *line)
{
    size_t length = span_length(span_line(start));
    return scan(line, "%f", NULL) && is_numeric(span_line(line)) &&
           strncmp(start, line, length + 1) != 0;
}

/* Takes the block of numeric lines at `line`, and returns what follows it. */
static const char *gather(matrix_t *matrix, const char *line)
{
    const char *end = line;
    while (is_numeric(span_line(end)) || (*end == '\n' && continues(line, end + 1)))
        end = next_line(end);
    matrix->broken = scan(end, "%f", NULL) && is_numeric(span_line(next_line(end))) ? end : NULL;
    span_t block = {line, end};
    bool spaced = false; /* if only spaces separate numbers, a comma is a decimal mark */
    for (const char *at = line; at + 1 < end; at++)
        spaced |= at[1] == ' ' && *at != ' ' && *at != ',' && at[1 + strspn(at + 1, " ")] != ',';
    matrix->separators = spaced || span_has(block, ";") ? " ;" : ",";
    matrix->labelled = false;
    matrix->row_count = matrix->width = 0;
    if (is_header(matrix, line)) {
        matrix->width = read_row(matrix, line, true);
        line = next_line(line);
    } else if (strspn(line, ",;") == span_length(span_line(line))) {
        matrix->width = survey_count((double)strspn(line, ",;") + 1);
    }
    for (; line < end && matrix->row_count < SCENARIO_MAX_CPUS; line = next_line(line))
        if (matrix->row_count == 0 || read_row(matrix, line, true) > 0)
            matrix->rows[matrix->row_count++] = line;
    matrix->labelled = has_labels(matrix);
    for (int row = 0; row < matrix->row_count; row++)
        matrix->counts[row] = read_row(matrix, matrix->rows[row], false);
    return end;
}

/* Counts the leading rows whose lengths are `first`, `first + step`, and so on. */
static int rows_that_fit(const matrix_t *matrix, int first, int step)
{
    int row = 0;
    while (row < matrix->row_count && matrix->counts[row] == first + row * step)
        row++;
    return row;
}

/* Row i of a lower triangle is CPU i + `first`. The others begin with CPU 0. */
static void fill(matrix_t *matrix, int first, int step, latency_matrix_t *latencies)
{
    for (int row = 0; row < matrix->row_count; row++) {
        int cpu = step > 0 ? row + first : row;
        int count = read_row(matrix, matrix->rows[row], false);
        for (int i = 0; i < count; i++) {
            int other = step < 0 ? cpu + 1 + i : i;
            if (step < 0 || other < cpu)
                latencies->nanoseconds[latency_index(cpu, other)] = matrix->values[i];
        }
    }
}

static bool read_block(const paste_t *paste, matrix_t *matrix, surveys_t *surveys,
                       failure_t *failure)
{
    int rows = matrix->row_count;
    if (rows < 2)
        return true;
    int first = matrix->counts[0];
    int step = matrix->counts[1] - first;
    bool lower = step == 1 && first <= 1;
    int cpus = lower ? rows + first : first + (step != 0 || first != rows);
    if (matrix->width > 0)
        cpus = matrix->width;
    int fitting = rows_that_fit(matrix, first, step);
    bool complete = lower ? rows + first == cpus : rows == cpus || (step < 0 && rows == cpus - 1);
    bool shaped =
        lower || ((step == 0 || step == -1) && (first == cpus - 1 || first == cpus + step));
    if (!shaped || (matrix->width == 0 && (fitting < 3 || cpus < 4)))
        return true; /* these numbers are not a latency matrix */
    if (!complete && step == 0 && matrix->width == 0 && (rows > cpus || cpus < 16))
        return true;
    if (matrix->broken)
        return paste_fail(paste, matrix->broken, failure,
                          "expected a row of latencies in nanoseconds");
    if (fitting < rows || !complete)
        return paste_fail(paste, matrix->rows[fitting < rows ? fitting : rows - 1], failure,
                          "the latency matrix is cut off or has a gap: expected a latency for "
                          "each pair of %d CPUs",
                          cpus);
    g_autofree double *nanoseconds = g_new0(double, latency_index(cpus, 0));
    latency_matrix_t latencies = {cpus, nanoseconds};
    fill(matrix, first, step, &latencies);
    survey_t survey = {.tool = "latency matrix", .place = paste_place(paste, matrix->rows[0])};
    latency_infer(&latencies, &survey);
    return surveys_add(surveys, &survey, failure);
}

bool read_latency_matrix(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    g_autofree matrix_t *matrix = g_new0(matrix_t, 1);
    bool read = true;
    for (const char *line = paste->text; read && *line;) {
        if (is_numeric(span_line(line))) {
            line = gather(matrix, line);
            read = read_block(paste, matrix, surveys, failure);
        } else {
            /* Skip the rows under an lscpu header, which are not latencies. */
            bool is_lscpu =
                span_has(span_line(line), "core") && span_has(span_line(line), "socket");
            for (line = next_line(line); is_lscpu && *line == '0' && is_numeric(span_line(line));)
                line = gather(matrix, line);
        }
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): matrix is g_autofree */
    return read;
}
