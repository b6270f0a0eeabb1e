/* Classifies each word of a row as a wait event, its type, a number, or something to ignore. */
#include "formats/import/wait_row.h"

#include <math.h>
#include <string.h>

#include "base/words.h"
#include "scenario/outside.h"

#define TYPES                                                                                      \
    "LWLock LWLocks LWLockNamed LWLockTranche Lock IO IPC Client Activity Timeout BufferPin "      \
    "Buffer Extension"
/* A backend that is running has no event, and samplers have their own words for that. */
#define RUNNING "null none CPU CPU* running"
/* What a query may select beside the event: a backend's state or type, and units. */
#define IGNORED_WORDS                                                                              \
    "active idle in transaction on no wait client backend worker walwriter checkpointer "          \
    "background writer autovacuum launcher walsender samples ms s sec"
#define LOWER_CASE_EVENTS "relation advisory virtualxid spectoken page object frozenid"

typedef struct {
    wait_row_t row;
    double percentage;
    bool is_idle;
    bool is_running;
    bool has_junk;
} words_t;

static void take_number(words_t *words, const char *word)
{
    const double number = leading_number(word);

    /* Not a date, a time or a rank. */
    if (strpbrk(word, "-:/") != NULL || g_str_has_suffix(word, "."))
        return;
    if (strchr(word, '%') != NULL)
        words->percentage = isnan(words->percentage) ? number : words->percentage;
    else if (isnan(words->row.weight))
        words->row.weight = number;
}

static void take_name(words_t *words, const char *word)
{
    top_wait_t *wait = &words->row.wait;
    const bool is_upper = g_ascii_isupper(*word);

    if (words_find("total sum", word) >= 0)
        words->row.is_total = true;
    else if (words_find(RUNNING, word) >= 0)
        words->is_running = true;
    else if (*wait->type == '\0' && words_find(TYPES, word) >= 0 &&
             (*wait->event == '\0' ? is_upper || strcmp(word, "client") != 0
                                   : words_find(IGNORED_WORDS, word) < 0))
        g_strlcpy(wait->type, word, sizeof wait->type);
    else if (words_find(IGNORED_WORDS, word) >= 0)
        words->is_idle |= same_name(word, "idle");
    else if (*wait->event == '\0' && g_ascii_isalpha(*word) &&
             word[strspn(word, NAME_CHARACTERS)] == '\0')
        g_strlcpy(wait->event, word, sizeof wait->event);
    else
        words->has_junk = true;
}

static void take_text(words_t *words, span_t text)
{
    for (span_t piece; span_split(&text, " ()[]<>\"", &piece);) {
        if (span_length(piece) > 0 && g_ascii_isdigit(*piece.start)) {
            const bool is_percentage =
                text.start != NULL && text.start < text.end && *text.start == '%';
            word_t word = word_of(piece.start, span_length(piece) - (piece.end[-1] == ':'));

            g_strlcat(word.text, is_percentage ? "%" : "", sizeof word.text);
            take_number(words, word.text);
            continue;
        }
        for (span_t part; span_split(&piece, ":/.,=%", &part);) {
            const word_t word = word_of(part.start, span_length(part));

            if (g_ascii_isdigit(*word.text))
                take_number(
                    words,
                    word_of(part.start, (size_t)((piece.start ? piece.end : part.end) - part.start))
                        .text);
            else if (word.text[strspn(word.text, "-#*")] != '\0')
                take_name(words, word.text);
            if (g_ascii_isdigit(*word.text))
                break;
        }
    }
}

static bool is_camel_case(const char *word)
{
    return g_ascii_isupper(*word) && strpbrk(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL &&
           strpbrk(word, "abcdefghijklmnopqrstuvwxyz") != NULL;
}

static bare_row_t verdict_on(const top_wait_t *wait)
{
    const bool is_known = wait_event_find(wait->type, wait->event) != WAIT_NONE;
    const bool is_distinct = is_camel_case(wait->event) || same_name(wait->event, "wal_insert");

    if (*wait->event == '\0')
        return *wait->type == '\0' ? BARE_POSSIBLE : BARE_NOT_A_ROW;
    if (*wait->type != '\0' ? is_known || is_distinct || g_str_has_prefix(wait->type, "LWLock")
                            : is_known && is_distinct)
        return BARE_CERTAIN;
    return *wait->type != '\0' || is_known || is_distinct || same_name(wait->event, "other") ||
                   words_find(LOWER_CASE_EVENTS, wait->event) >= 0
               ? BARE_POSSIBLE
               : BARE_NOT_A_ROW;
}

static wait_row_t conclude(words_t words)
{
    wait_row_t row = words.row;

    /* An idle backend waits for its client, also where the query prints its state instead. */
    if (*row.wait.event == '\0' && *row.wait.type == '\0' && words.is_idle && !words.is_running)
        row.wait = (top_wait_t){"Client", "ClientRead", 0};
    row.is_timed = isnan(row.weight) ? !isnan(words.percentage) : row.weight != floor(row.weight);
    row.weight = isnan(row.weight) ? words.percentage : row.weight;
    row.verdict = words.has_junk ? BARE_NOT_A_ROW : verdict_on(&words.row.wait);
    return row;
}

static words_t no_words(void)
{
    return (words_t){.row = {.weight = NAN}, .percentage = NAN};
}

/*
 * A cell with other text, such as a query, is skipped. If the cells are separated only by blanks,
 * such text disqualifies the row.
 */
wait_row_t wait_row_of_words(const block_row_t *row)
{
    words_t words = no_words();
    bool has_other_text = false;

    if (layout_is_of_blanks(row->layout))
        take_text(&words, row->cut.text);
    for (size_t i = 0; !layout_is_of_blanks(row->layout) && i < row->cut.cell_count; i++) {
        words_t more = words;

        take_text(&more, span_of(row->cut.cells[i]));
        has_other_text |= more.has_junk;
        if (!more.has_junk &&
            (verdict_on(&more.row.wait) != BARE_NOT_A_ROW || *more.row.wait.event == '\0'))
            words = more;
        else
            has_other_text = true;
    }

    wait_row_t result = conclude(words);
    /* A row without a number is one backend in one sample, and must have a type as well. */
    if ((has_other_text && *result.wait.event == '\0') ||
        (isnan(result.weight) && *result.wait.type == '\0' &&
         (*result.wait.event != '\0' || row->layout != LAYOUT_BARS)))
        result.verdict = BARE_NOT_A_ROW;
    return result;
}

wait_row_t wait_row_of_cell(const table_row_t *row, const char *event)
{
    words_t words = no_words();

    take_text(&words, span_of(event));
    /* The event BufferPin has the name of its type. */
    if (*words.row.wait.event == '\0')
        g_strlcpy(words.row.wait.event, words.row.wait.type, sizeof words.row.wait.event);
    for (size_t i = 0; i < row->cell_count; i++) {
        if (*words.row.wait.type == '\0' && *words.row.wait.event != '\0' &&
            words_find(TYPES, row->cells[i]) >= 0)
            g_strlcpy(words.row.wait.type, row->cells[i], sizeof words.row.wait.type);
        words.row.is_total |= same_name(row->cells[i], "total");
    }
    return conclude(words);
}
