/*
 * Tables of wait events: a query of pg_stat_activity or of a sampling extension, with a header; or
 * bare lines such as "sort | uniq -c" gives. Rows of one type and event are added up.
 */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/import/sheet.h"

#define TYPES                                                                                      \
    "LWLock|LWLocks|LWLockNamed|LWLockTranche|Lock|IO|IPC|Client|Activity|Timeout|BufferPin|"      \
    "Buffer|Extension"
#define EVENT_COLUMNS "wait_event|wait event|wait_event_name|event_name|event|wait|wait_name"
#define TYPE_COLUMNS                                                                               \
    "wait_event_type|wait event type|event_type|class_name|type_name|wait_type|type"
/* Time spent says more than a number of waits, so it comes first. */
#define WEIGHT_COLUMNS                                                                             \
    "wait_time|total_wait_time|total_time|waited|time_waited|count|samples|cnt|sum|total|waits"

enum {
    MAX_EVENTS = 512
};

typedef struct {
    struct {
        span_t type;
        span_t event;
        double weight;
    } events[MAX_EVENTS];
    int count;
    int rows;
    double total;
} tally_t;

static bool same_text(span_t a, span_t b)
{
    return span_length(a) == span_length(b) &&
           (span_length(a) == 0 || memcmp(a.start, b.start, span_length(a)) == 0);
}

/* A backend that is running has no event, and samplers have their own words for that. */
static bool is_wait(span_t event)
{
    return span_length(event) > 0 && isalpha((unsigned char)*event.start) &&
           !span_is_any(event, span_of("null|none|CPU|CPU*|running|on CPU|total|other"));
}

static void tally_add(tally_t *tally, span_t type, span_t event, double weight)
{
    span_t rest = event;
    span_t prefix;
    if (span_split(&rest, ":/.", &prefix) && rest.start &&
        span_is_any(prefix, span_of(TYPES "|CPU"))) {
        type = prefix;
        event = span_trim(rest);
    }
    tally->rows++;
    tally->total += weight;
    if (!is_wait(event))
        return;
    int i = 0;
    while (i < tally->count &&
           !(same_text(tally->events[i].type, type) && same_text(tally->events[i].event, event)))
        i++;
    if (i == MAX_EVENTS)
        return;
    if (i == tally->count) {
        tally->events[tally->count].type = type;
        tally->events[tally->count].event = event;
        tally->events[tally->count++].weight = 0;
    }
    tally->events[i].weight += weight;
}

static top_wait_t wait_of(const tally_t *tally, int index)
{
    top_wait_t wait = {.share = tally->total > 0 ? tally->events[index].weight / tally->total : 0};
    span_copy(tally->events[index].type, wait.type, sizeof wait.type);
    span_copy(tally->events[index].event, wait.event, sizeof wait.event);
    return wait;
}

static void add_other_waits(finding_t *finding, const tally_t *tally, int top)
{
    bool taken[MAX_EVENTS] = {false};

    taken[top] = true;
    for (finding->other_wait_count = 0; finding->other_wait_count < MAX_WAITS;) {
        int next = -1;
        for (int i = 0; i < tally->count; i++)
            if (!taken[i] && !span_is(tally->events[i].type, "Activity", NULL) &&
                (next < 0 || tally->events[i].weight > tally->events[next].weight))
                next = i;
        if (next < 0)
            return;
        taken[next] = true;
        finding->other_waits[finding->other_wait_count++] = wait_of(tally, next);
    }
}

/* Background processes idle in waits of the type Activity, which count only when all do. */
static bool add_top_wait(reader_t *reader, const char *at, const tally_t *tally)
{
    int top = 0;
    for (int i = 1; i < tally->count; i++) {
        int idler = span_is(tally->events[i].type, "Activity", NULL) -
                    span_is(tally->events[top].type, "Activity", NULL);
        if (idler < 0 || (idler == 0 && tally->events[i].weight > tally->events[top].weight))
            top = i;
    }
    finding_t *finding = reader_add(reader, FINDING_WAITS, "wait events", at);
    if (!finding)
        return false;
    finding->wait = wait_of(tally, top);
    add_other_waits(finding, tally, top);
    return true;
}

/* A known name, or else the first column of numbers that are no identifiers. */
static int weight_column(const sheet_t *sheet)
{
    int column = sheet_column(sheet, WEIGHT_COLUMNS);
    for (int i = 0; column == NO_COLUMN && i < sheet->width; i++) {
        span_t name = sheet->names[i];
        span_t cell = sheet->cells[i];
        bool is_number = !isnan(sheet_number(sheet, i)) && !span_has(cell, ":") &&
                         !span_has(cell, "-") && !span_has(cell, "/");
        if (is_number && !span_has(name, "id") && !span_has(name, "port") &&
            !span_has(name, "xmin") && !span_has(name, "addr") && !span_has(name, "rank"))
            column = i;
    }
    return column;
}

static void tally_sheet(sheet_t *sheet, int event, tally_t *tally)
{
    int type = sheet_column(sheet, TYPE_COLUMNS);
    int weight = NO_COLUMN;
    while (sheet_row(sheet) && !same_text(sheet->cells[event], sheet->names[event])) {
        if (tally->rows == 0)
            weight = weight_column(sheet);
        double number = weight == NO_COLUMN ? 1 : sheet_number(sheet, weight);
        if (isnan(number) && sheet->separator != '|')
            break;
        tally_add(tally, type == NO_COLUMN ? (span_t){0} : sheet->cells[type], sheet->cells[event],
                  isnan(number) ? 0 : number);
    }
}

/* psql's expanded form. Returns what follows the records. */
static const char *tally_records(const char *line, tally_t *tally)
{
    while (scan(line, "-[ RECORD", NULL)) {
        span_t type = {0};
        span_t event = {0};
        double weight = NAN;
        for (line = next_line(line); span_has(span_line(line), "|"); line = next_line(line)) {
            span_t value = span_line(line);
            span_t name;
            span_split(&value, "|", &name);
            if (span_is_any(name, span_of(TYPE_COLUMNS)))
                type = span_trim(value);
            else if (span_is_any(name, span_of(EVENT_COLUMNS)))
                event = span_trim(value);
            else if (span_is_any(name, span_of(WEIGHT_COLUMNS)))
                weight = leading_number(span_trim(value));
        }
        tally_add(tally, type, event, isnan(weight) ? 1 : weight);
    }
    return line;
}

/* A line of a count and an event, in either order. Only WAL's events are known without a type. */
static bool tally_line(span_t line, tally_t *tally, bool *certain)
{
    if (scan(line.start, "(%d", NULL))
        return false; /* psql's count of rows */
    span_t words[2] = {0};
    int word_count = 0;
    double weight = NAN;
    for (span_t piece; span_split(&line, " |:,/()", &piece);) {
        if (span_length(piece) == 0)
            continue;
        if (isdigit((unsigned char)*piece.start))
            weight = isnan(weight) ? leading_number(piece) : weight;
        else if (word_count == 2)
            return false;
        else
            words[word_count++] = piece;
    }
    bool typed = word_count == 2 && span_is_any(words[0], span_of(TYPES)) &&
                 isupper((unsigned char)*words[0].start);
    if (isnan(weight) || (word_count == 2 && !typed))
        return false;
    span_t event = words[typed];
    *certain |= (typed && (scan(words[0].start, "LWLock", NULL) || *words[0].end == ':' ||
                           scan(words[0].end, " |", NULL))) ||
                span_is_any(event, span_of("WALWrite|WALWriteLock|WALInsert|wal_insert|WALSync|"
                                           "WALBufMapping|WALBufMappingLock|ClientRead"));
    tally_add(tally, typed ? words[0] : (span_t){0}, event, weight);
    return true;
}

/* Tallies the table that begins at `line`, if any does. Returns the line at which to go on. */
static const char *tally_table(reader_t *reader, const char *line, tally_t *tally)
{
    if (scan(line, "-[ RECORD", NULL))
        return tally_records(line, tally);
    sheet_t sheet;
    span_t text = span_line(line);
    if ((span_has(text, "event") || span_has(text, "wait")) && sheet_open(&sheet, line)) {
        int event = sheet_column(&sheet, EVENT_COLUMNS);
        bool plain = event != NO_COLUMN &&
                     (span_has(text, "wait") || span_has(text, "event_type")) &&
                     (sheet.separator == '|' || sheet.ruled ||
                      (sheet_column(&sheet, WEIGHT_COLUMNS) != NO_COLUMN && sheet.width <= 6 &&
                       span_has(text, "_")));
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

bool read_waits(reader_t *reader)
{
    tally_t tally;
    for (const char *line = reader->all.start; *line;) {
        const char *start = line;
        tally.count = tally.rows = 0;
        tally.total = 0;
        line = tally_table(reader, line, &tally);
        if (tally.count > 0 && !add_top_wait(reader, start, &tally))
            return false;
    }
    return true;
}
