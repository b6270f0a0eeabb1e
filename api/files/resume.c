#include "api/files/resume.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/capture.h"
#include "base/io/table_file.h"
#include "formats/table/cut.h"
#include "scenario/settings.h"

/* The table as CSV, which the caller frees. NULL on failure. */
static char *spell_table(const walsim_table_t *table, failure_t *failure)
{
    capture_t capture;

    if (!capture_open(&capture, failure))
        return NULL;

    const bool written = table_write(table, TABLE_CSV, capture.stream, failure);
    char *text = capture_close(&capture, failure);
    if (written)
        return text;
    free(text);
    fail_no_memory(failure);
    return NULL;
}

static table_row_t cut_line(const char *line)
{
    return table_cut(span_line(line), ",", QUOTES_IN_LINE);
}

/* A row that is cut short is compared as far as its cells are whole. */
static bool has_settings_of(const table_row_t *names, const table_row_t *row, bool is_whole,
                            const char *expected_line)
{
    g_auto(table_row_t) expected = cut_line(expected_line);
    bool same = *expected_line != '\0' && (is_whole ? row->cell_count == names->cell_count
                                                    : row->cell_count <= names->cell_count);

    for (size_t i = 0; same && i + !is_whole < row->cell_count; i++)
        same = !setting_find(names->cells[i], &(setting_id_t){0}) ||
               strcmp(row->cells[i], table_cell(&expected, i)) == 0;
    return same;
}

static char *result_of(const table_row_t *names, const table_row_t *row)
{
    return g_strjoin(",", table_cell(row, (size_t)table_find(names, "tps")),
                     table_cell(row, (size_t)table_find(names, "tps_low")),
                     table_cell(row, (size_t)table_find(names, "tps_high")), NULL);
}

/* A header is worth keeping only above a row. */
static bool read_rows(resumed_t *file, const char *expected, failure_t *failure)
{
    g_auto(table_row_t) names = cut_line(expected);
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = getline(&line, &capacity, file->stream);
    bool same = length <= 0 ||
                ((size_t)length <= strlen(expected) && memcmp(line, expected, (size_t)length) == 0);
    size_t number = 1;

    while (same && (length = getline(&line, &capacity, file->stream)) > 0) {
        g_auto(table_row_t) row = cut_line(line);
        const bool is_whole = line[length - 1] == '\n';

        number++;
        expected = next_line(expected);
        same = has_settings_of(&names, &row, is_whole, expected);
        if (same && is_whole) {
            g_ptr_array_add(file->results, result_of(&names, &row));
            file->end = ftello(file->stream);
        }
    }
    free(line);
    if (!same)
        return fail(failure, FAILURE_INPUT,
                    "%s:%zu: this line is not of this sweep; to resume, give the same settings and "
                    "--vary as before",
                    file->path, number);
    return feof(file->stream) ||
           fail(failure, FAILURE_SYSTEM, "%s: %s", file->path, strerror(errno));
}

/* Two sweeps that added to one file would each write every row. */
static bool claim(FILE *stream, const char *path, failure_t *failure)
{
    struct stat status;

    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode))
        return fail(failure, FAILURE_INPUT, "%s: expected a plain file", path);
    if (flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(failure, FAILURE_SYSTEM, "%s: another sweep is still writing to it", path);
    return true;
}

bool resume_open(resumed_t *file, const char *path, const walsim_table_t *expected,
                 failure_t *failure)
{
    *file = (resumed_t){.path = path, .results = g_ptr_array_new_with_free_func(g_free)};
    file->stream = fopen(path, "a+");
    if (file->stream == NULL)
        return fail(failure, errno == ENOMEM ? FAILURE_SYSTEM : FAILURE_INPUT, "%s: %s", path,
                    strerror(errno));

    char *text = claim(file->stream, path, failure) ? spell_table(expected, failure) : NULL;
    const bool read = text != NULL && read_rows(file, text, failure);
    free(text);
    return read;
}

bool resume_truncate(resumed_t *file, failure_t *failure)
{
    return (ftruncate(fileno(file->stream), file->end) == 0 &&
            fseeko(file->stream, file->end, SEEK_SET) == 0) ||
           fail(failure, FAILURE_SYSTEM, "%s: %s", file->path, strerror(errno));
}

bool resume_close(resumed_t *file)
{
    g_ptr_array_unref(file->results);
    return file->stream == NULL || fclose(file->stream) == 0;
}
