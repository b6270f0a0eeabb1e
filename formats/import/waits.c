/*
 * Reads tables of wait events. One may be the result of a query on pg_stat_activity or a sampling
 * extension, with a header, or bare lines such as "sort | uniq -c" prints. Rows with the same type
 * and event are added up.
 */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/wait_row.h"
#include "scenario/outside.h"

#define NOTABLE_SHARE 0.05

enum {
    MAX_EVENTS = 512,
    MIN_BARE_SAMPLES = 3, /* fewer lines with an event and no number are taken for prose */
    EVENT = 0,
    WEIGHT,
    TYPE,
};

typedef struct {
    top_wait_t events[MAX_EVENTS]; /* `share` holds each one's weight until the end */
    int count;
    int rows;
    double total;
    double running;
    bool is_timed; /* its weights are times or percentages */
} wait_tally_t;

static void tally_add(wait_tally_t *tally, top_wait_t wait, double weight)
{
    tally->rows++;
    tally->total += weight;
    tally->is_timed |= weight != floor(weight);
    tally->running += *wait.event == '\0' ? weight : 0;
    if (*wait.event == '\0' || words_find("other others", wait.event) >= 0)
        return;
    wait.share = weight;
    for (top_wait_t *known = tally->events; known < tally->events + tally->count; known++)
        if (strcmp(known->type, wait.type) == 0 && strcmp(known->event, wait.event) == 0) {
            known->share += weight;
            return;
        }
    if (tally->count < MAX_EVENTS)
        tally->events[tally->count++] = wait;
}

/* Idle background processes wait in events of type Activity, which are sorted last. */
static bool is_idle(const top_wait_t *wait)
{
    return g_ascii_strcasecmp(wait->type, "Activity") == 0;
}

static int commonest_first(const void *one, const void *other, void *unused)
{
    const top_wait_t *a = one;
    const top_wait_t *b = other;
    (void)unused;
    return is_idle(a) != is_idle(b) ? is_idle(a) - is_idle(b)
                                    : (a->share < b->share) - (a->share > b->share);
}

static void add_top_waits(reader_t *reader, const char *at, wait_tally_t *tally)
{
    g_qsort_with_data(tally->events, tally->count, sizeof *tally->events, commonest_first, NULL);
    for (int i = 0; i < tally->count; i++)
        tally->events[i].share = tally->total > 0 ? tally->events[i].share / tally->total : 0;
    finding_t *finding = reader_add(reader, FINDING_WAITS, "wait events", at);
    finding->wait = tally->events[0];
    finding->total = tally->total;
    finding->running = tally->running;
    finding->counts_backends = !tally->is_timed;
    for (int i = 0; i < tally->count && tally->events[i].share >= NOTABLE_SHARE; i++)
        if (outside_wait(tally->events[i].event) != NULL)
            reader_note(reader, at, outside_wait(tally->events[i].event));
    finding->other_wait_count = 0;
    for (int i = 1; i < tally->count && i <= MAX_WAITS && !is_idle(&tally->events[i]); i++)
        finding->other_waits[finding->other_wait_count++] = tally->events[i];
}

/*
 * Picks the column of weights: one with a known name, or else the first with numbers other than
 * IDs.
 */
static int weight_column(const sheet_t *table)
{
    const table_row_t *first = &sheet_row(table, 0)->cut;

    for (size_t i = 0; table->column[WEIGHT] == NO_COLUMN && i < table->names.cell_count; i++)
        if (!isnan(leading_number(table_cell(first, i))) && !strpbrk(table_cell(first, i), ":-/") &&
            !span_has(span_of(table->names.cells[i]), "id|port|xmin|addr|rank|stamp|#") &&
            *table->names.cells[i] != '\0')
            return (int)i;
    return table->column[WEIGHT];
}

/*
 * Whether a row is the total. A last row without an event is the total only if it equals the sum,
 * and either follows a rule or is in a table separated by blanks. Otherwise such a row stands for
 * the running backends.
 */
static bool is_total(const sheet_t *table, size_t index, const wait_row_t *row,
                     const wait_tally_t *tally)
{
    const block_row_t *place = sheet_row(table, index);
    const double slack = row->weight == floor(row->weight) && !tally->is_timed ? 0 : 0.01;

    return row->is_total ||
           (index + 1 == table->rows->len && *row->wait.event == '\0' && tally->rows > 1 &&
            (place->after_rule || layout_is_of_blanks(place->layout)) &&
            !span_has(place->cut.text, "CPU|running") &&
            fabs(row->weight - tally->total) <= slack * row->weight);
}

/* Adds up the rows. Returns whether the table is certainly one of wait events. */
static bool tally_table(const sheet_t *table, wait_tally_t *tally)
{
    const bool has_header = table->names.cell_count > 0;
    const size_t weight = (size_t)(table->rows->len > 0 ? weight_column(table) : NO_COLUMN);
    bool has_numbers = weight != (size_t)NO_COLUMN;
    bool is_certain = false;

    for (guint i = 0; !has_header && i < table->rows->len; i++)
        has_numbers |= !isnan(wait_row_of_words(sheet_row(table, i)).weight);
    tally->is_timed =
        span_has(span_of(table_cell(&table->names, weight)), "time|waited|pct|percent|share") ||
        span_has_byte(span_of(table_cell(&table->names, weight)), '%');
    for (guint i = 0; i < table->rows->len; i++) {
        const table_row_t *cells = &sheet_row(table, i)->cut;
        wait_row_t row = has_header ? wait_row_of_cell(cells, sheet_text(table, i, EVENT))
                                    : wait_row_of_words(sheet_row(table, i));

        if (has_header) {
            row.weight = leading_number(table_cell(cells, weight));
            row.is_timed = strchr(table_cell(cells, weight), '%') != NULL;
        }
        if ((has_numbers && !isfinite(row.weight)) || is_total(table, i, &row, tally) ||
            (has_header && cells->cell_count <= (size_t)table->column[EVENT]))
            continue;
        is_certain |= row.verdict == BARE_CERTAIN;
        tally->is_timed |= row.is_timed;
        tally_add(tally, row.wait, has_numbers ? row.weight : 1);
    }
    return is_certain && (has_header || has_numbers || tally->rows >= MIN_BARE_SAMPLES);
}

static bare_row_t judge_row(const block_row_t *row)
{
    return wait_row_of_words(row).verdict;
}

bool read_waits(reader_t *reader)
{
    static const sheet_kind_t kind = {
        .hints = "event|wait|lock|wal|client|ipc|io:|io.|io |datafile|buffer|procarray|xid|syncrep",
        .columns = {[EVENT] = "!select_*|!*type*|!*class*|wait_event|*wait_event_name|event_name|"
                              "*wait_event|wait_events|event|wait|wait_name|waiting_on",
                    /* Time spent says more than a number of waits, so it comes first. */
                    [WEIGHT] = "!*avg*|wait_time*|total_wait_time*|total_time*|waited|time_waited*|"
                               "count|samples|cnt|sum|total|waits|*count|*samples|observations|"
                               "sessions|backends|n|value",
                    [TYPE] = "*event_type|wait_type|wait_class|class_name"},
        .required = 1,
        .judge = judge_row,
    };
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);

    for (guint i = 0; i < tables->len; i++) {
        const sheet_t *table = tables->pdata[i];
        const bool has_wait_heading =
            table->is_framed &&
            span_has(span_of(table_cell(&table->names, (size_t)table->column[EVENT])), "wait");
        wait_tally_t tally = {.count = 0};

        if ((tally_table(table, &tally) || has_wait_heading) && tally.count > 0 &&
            tally.total > 0 && isfinite(tally.total)) {
            add_top_waits(reader, table->start, &tally);
            sheet_claim(table, reader->is_taken);
        } else if (has_wait_heading) {
            reader_unreadable(reader, table->start,
                              "this table is cut off or idle: expected a row with a wait event");
        }
    }
    return true;
}
