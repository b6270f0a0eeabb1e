/* Finds the header of a runs file, and with it what separates the cells. */
#ifndef WALSIM_FORMATS_RUNS_HEADER_H
#define WALSIM_FORMATS_RUNS_HEADER_H

#include "base/notes.h"
#include "base/place.h"
#include "base/text.h"
#include "formats/runs/columns.h"
#include "formats/table/cut.h"

#define RUNS_EXAMPLE "    clients,tps\n    1,950\n    16,7200"

/* One way to read one line as the header. */
typedef struct {
    const char *start;
    int line;
    const char *delimiter;
    size_t width;
    size_t known; /* cells that name a column */
    bool has_tps;
    bool has_figure;
} runs_header_t;

/* Finds the header. If there is none it fails, and lists any unknown column names that it saw. */
bool header_find(const text_t *text, const char *source, runs_header_t *header, notes_t *notes,
                 failure_t *failure);

/* Whether the text has a header with a `tps` column. */
bool header_has_tps(const text_t *text);

const char *without_mail_quotes(const char *line);

/* Whether a line is empty, a rule, a code fence, psql's row count or Excel's "sep=;". */
bool is_decoration(const char *line);

/*
 * Returns the meaning of each heading, allowing aliases such as "connections". Free it with g_free.
 */
runs_column_t *header_columns(const table_row_t *names);

#endif
