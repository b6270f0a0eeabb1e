/*
 * Tables of wait events: a query of pg_stat_activity or of a sampling extension, with a header; or
 * bare lines such as "sort | uniq -c" gives. Rows of one type and event are added up.
 */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"
#include "scenario/outside.h"

#define TYPES                                                                                      \
    "LWLock|LWLocks|LWLockNamed|LWLockTranche|Lock|IO|IPC|Client|Activity|Timeout|BufferPin|"      \
    "Buffer|Extension"
#define EVENT_COLUMNS                                                                              \
    "wait_event|wait event|wait event name|event "                                                 \
    "name|wait_event_name|event_name|event|wait|wait_name"
#define TYPE_COLUMNS                                                                               \
    "wait_event_type|wait event type|event_type|class_name|type_name|wait_type|wait type|event "   \
    "type|wait_class|wait class|class|type"
/* Time spent says more than a number of waits, so it comes first. */
#define WEIGHT_COLUMNS                                                                             \
    "wait_time|total_wait_time|total_time|waited|time_waited|count|samples|cnt|sum|total|waits"

#define NOTABLE_SHARE 0.05

enum {
    MAX_EVENTS = 512
};

typedef struct {
    top_wait_t events[MAX_EVENTS]; /* each with its weight for a share */
    int count;
    int rows;
    double total;
    double running;
    bool is_timed; /* its weights are times or percentages */
} wait_tally_t;

/* A backend that is running has no event, and samplers have their own words for that. */
static bool is_wait(span_t event)
{
    return span_length(event) > 0 && isalpha((unsigned char)*event.start) &&
           !span_is(event, "null|none|CPU|CPU*|running|on CPU|total|other", NULL);
}

static void tally_add(wait_tally_t *tally, span_t type, span_t event, double weight)
{
    span_t rest = event;
    span_t prefix;
    if (span_split(&rest, ":/.", &prefix) && rest.start && span_is(prefix, TYPES "|CPU", NULL)) {
        type = prefix;
        event = span_trim(rest);
    }
    tally->rows++;
    tally->total += weight;
    tally->is_timed |= weight != floor(weight);
    tally->running += is_wait(event) ? 0 : weight;
    if (!is_wait(event))
        return;
    top_wait_t wait = {.share = weight};
    span_copy(type, wait.type, sizeof wait.type);
    span_copy(event, wait.event, sizeof wait.event);
    for (top_wait_t *known = tally->events; known < tally->events + tally->count; known++)
        if (strcmp(known->type, wait.type) == 0 && strcmp(known->event, wait.event) == 0) {
            known->share += weight;
            return;
        }
    if (tally->count < MAX_EVENTS)
        tally->events[tally->count++] = wait;
}

/* Background processes idle in waits of the type Activity, which count only when all do. */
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

/* A known name, or else the first column of numbers that are no identifiers. */
static int weight_column(const sheet_t *sheet)
{
    int column = table_find(&sheet->names, WEIGHT_COLUMNS);
    for (size_t i = 0; column == NO_COLUMN && i < sheet->names.cell_count; i++)
        if (!isnan(leading_number(sheet->row.cells[i])) && !strpbrk(sheet->row.cells[i], ":-/") &&
            !span_has(span_of(sheet->names.cells[i]), "id|port|xmin|addr|rank"))
            column = (int)i;
    return column;
}

static void tally_sheet(sheet_t *sheet, int event, wait_tally_t *tally)
{
    size_t type = (size_t)table_find(&sheet->names, TYPE_COLUMNS);
    int weight = NO_COLUMN;
    while (sheet_row(sheet) && strcmp(sheet->row.cells[event], sheet->names.cells[event]) != 0) {
        if (tally->rows == 0)
            weight = weight_column(sheet);
        tally->is_timed |= weight != NO_COLUMN &&
                           span_has(span_of(sheet->names.cells[weight]), "time|waited|pct|percent");
        double number = weight == NO_COLUMN ? 1 : leading_number(sheet->row.cells[weight]);
        if (isnan(number) && sheet->separator != '|')
            break;
        tally_add(tally, span_of(table_cell(&sheet->row, type)), span_of(sheet->row.cells[event]),
                  isnan(number) ? 0 : number);
    }
}

/* psql's expanded form. Returns what follows the records. */
static const char *tally_records(const char *line, wait_tally_t *tally)
{
    while (scan(line, "-[ RECORD", NULL)) {
        span_t type = {0};
        span_t event = {0};
        double weight = NAN;
        for (line = next_line(line); span_has_byte(span_line(line), '|'); line = next_line(line)) {
            span_t value = span_line(line);
            span_t name;
            span_split(&value, "|", &name);
            if (span_is(name, TYPE_COLUMNS, NULL))
                type = span_trim(value);
            else if (span_is(name, EVENT_COLUMNS, NULL))
                event = span_trim(value);
            else if (span_is(name, WEIGHT_COLUMNS, NULL))
                weight = leading_number(span_trim(value).start);
        }
        tally_add(tally, type, event, isnan(weight) ? 1 : weight);
    }
    return line;
}

/* A line of a count and an event, in either order. Only WAL's events are known without a type. */
static bool tally_line(span_t line, wait_tally_t *tally, bool *certain)
{
    if (scan(line.start, "(%d", NULL))
        return false; /* psql's count of rows */
    span_t words[2] = {0};
    int word_count = 0;
    double weight = NAN;
    for (span_t piece; span_split(&line, " |:,/()", &piece);) {
        if (span_length(piece) == 0)
            continue;
        char alone[FINDING_NAME_SIZE]; /* so that 15,300 in CSV is two numbers */
        span_copy(piece, alone, sizeof alone);
        if (isdigit((unsigned char)*alone))
            weight = isnan(weight) ? leading_number(alone) : weight;
        else if (word_count == 2)
            return false;
        else
            words[word_count++] = piece;
    }
    bool typed = word_count == 2 && span_is(words[0], TYPES, NULL) &&
                 isupper((unsigned char)*words[0].start);
    if (isnan(weight) || (word_count == 2 && !typed))
        return false;
    if (word_count == 0 && tally->rows > 1 && fabs(weight - tally->total) < 0.01 * weight)
        return false; /* the total */
    span_t event = words[typed];
    const char *dot =
        word_count == 1 ? scan(event.start, "LWLock.|IO.|IPC.|Lock.|Client.|Buffer.", NULL) : NULL;
    *certain |= dot != NULL && isalpha((unsigned char)*dot) && isupper((unsigned char)*event.start);
    *certain |= (typed && (scan(words[0].start, "LWLock", NULL) || *words[0].end == ':' ||
                           *scan(words[0].end, " ", NULL) == '|')) ||
                span_is(event,
                        "WALWrite|WALWriteLock|WALInsert|wal_insert|WALSync|"
                        "WALBufMapping|WALBufMappingLock|ClientRead",
                        NULL);
    tally_add(tally, typed ? words[0] : (span_t){0}, event, weight);
    return true;
}

/* Tallies the table that begins at `line`, if any does. Returns the line at which to go on. */
static const char *tally_table(reader_t *reader, const char *line, wait_tally_t *tally)
{
    if (scan(line, "-[ RECORD", NULL))
        return tally_records(line, tally);
    g_auto(sheet_t) sheet = {0};
    span_t text = span_line(line);
    if (span_has(text, "event|wait") && sheet_open(&sheet, line)) {
        int event = table_find(&sheet.names, EVENT_COLUMNS);
        bool plain = event != NO_COLUMN && span_has(text, "wait|event_type") &&
                     (sheet.separator == '|' || sheet.ruled ||
                      (table_find(&sheet.names, WEIGHT_COLUMNS) != NO_COLUMN &&
                       sheet.names.cell_count <= 6 && span_has(text, "_")));
        if (event != NO_COLUMN && (plain || sheet.ruled)) {
            tally_sheet(&sheet, event, tally);
            if (tally->count == 0 && sheet.separator == '|' && plain)
                reader_damage(reader, line,
                              "this table is cut off or idle: expected a row with "
                              "a wait event");
            return sheet.next;
        }
    }
    bool certain = false;
    const char *end = line;
    while (*end && tally_line(span_line(end), tally, &certain))
        end = next_line(end);
    if (!certain)
        tally->count = 0;
    return end > line ? end : next_line(line);
}

/* Amazon's Performance Insights, in JSON: each key has a Total, or else a series of Values. */
bool read_insights(reader_t *reader)
{
    static const char label[] = "\"db.wait_event.name\" : \"";
    const span_t first = scan_find(reader->all, label, NULL);
    wait_tally_t tally = {.count = 0};

    for (span_t name = first, next; name.start; name = next) {
        next = scan_find((span_t){name.end, reader->all.end}, label, NULL);
        span_t rest = {name.end, next.start ? next.start : reader->all.end};
        double weight = 0;
        double value = 0;

        for (span_t figure;
             (figure = scan_find(rest, "\"Total\" : %f|\"Value\" : %f", &value)).start;
             rest.start = figure.end)
            weight += value;
        tally_add(&tally, (span_t){0}, (span_t){name.end, name.end + strcspn(name.end, "\"\n")},
                  weight);
    }
    if (tally.count > 0 && tally.total > 0)
        add_top_waits(reader, first.start, &tally);
    else if (first.start)
        reader_damage(reader, first.start,
                      "this is cut off or idle: expected a wait event with a Total");
    return true;
}

bool read_waits(reader_t *reader)
{
    wait_tally_t tally;
    for (const char *line = reader->all.start; *line;) {
        const char *start = line;
        tally.count = tally.rows = 0;
        tally.total = tally.running = 0;
        tally.is_timed = false;
        line = tally_table(reader, line, &tally);
        if (tally.count > 0)
            add_top_waits(reader, start, &tally);
    }
    return true;
}
