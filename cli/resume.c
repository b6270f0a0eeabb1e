#include "cli/resume.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/scan.h"

/* The table as CSV, which the caller frees. NULL on failure. */
static char *spell_table(const output_table_t *table, failure_t *failure)
{
    char *text = NULL;
    size_t length = 0;

    errno = 0; /* the only sign that such a stream has dropped something */
    FILE *stream = open_memstream(&text, &length);
    const bool printed = stream != NULL && table_print(table, FORMAT_CSV, stream, failure);
    if (stream != NULL && fclose(stream) == 0 && printed && text != NULL && errno != ENOMEM)
        return text;
    free(text);
    fail_no_memory(failure);
    return NULL;
}

/* Whether a line, or as much as there is of it, begins with the cells of the line at `expected`. */
static bool begins_as(const char *line, size_t length, const char *expected)
{
    const size_t wanted = strcspn(expected, "\n");

    if (length <= wanted)
        return memcmp(line, expected, length) == 0;
    return wanted > 0 && memcmp(line, expected, wanted) == 0 && line[wanted] == ',';
}

/* Finds where the last whole row ends. A header is worth keeping only above a row. */
static bool count_rows(FILE *stream, const char *path, const char *expected, size_t *rows,
                       off_t *end, failure_t *failure)
{
    char *line = NULL;
    size_t capacity = 0;
    bool same = true;

    for (size_t number = 1; same; number++) {
        const ssize_t length = getline(&line, &capacity, stream);
        if (length <= 0)
            break;
        same = begins_as(line, (size_t)length, expected) ||
               fail(failure, FAILURE_INPUT,
                    "%s:%zu: this line is not of this sweep; to resume, give the same settings "
                    "and --vary as before",
                    path, number);
        if (number > 1 && line[length - 1] == '\n') {
            ++*rows;
            *end = ftello(stream);
        }
        expected = next_line(expected);
    }
    free(line);
    return same && (feof(stream) || fail(failure, FAILURE_SYSTEM, "%s: %s", path, strerror(errno)));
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

FILE *resume_open(const char *path, const output_table_t *settings, size_t *rows,
                  failure_t *failure)
{
    FILE *stream = fopen(path, "a+");
    if (stream == NULL) {
        fail(failure, errno == ENOMEM ? FAILURE_SYSTEM : FAILURE_INPUT, "%s: %s", path,
             strerror(errno));
        return NULL;
    }

    char *expected = claim(stream, path, failure) ? spell_table(settings, failure) : NULL;
    off_t end = 0;
    *rows = 0;
    bool ready = expected != NULL && count_rows(stream, path, expected, rows, &end, failure);
    free(expected);
    if (ready && (ftruncate(fileno(stream), end) != 0 || fseeko(stream, end, SEEK_SET) != 0))
        ready = fail(failure, FAILURE_SYSTEM, "%s: %s", path, strerror(errno));
    if (ready)
        return stream;
    fclose(stream);
    return NULL;
}
