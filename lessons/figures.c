#include "lessons/figures.h"

#include <math.h>
#include <string.h>

#include "base/spelling.h"
#include "render/prose.h"
#include "scenario/expression.h"

#define STYLES "share gain times"

enum {
    MOST_RUNS_AT_CORNERS = 12
};

static bool find_metric(const char *name, metric_t *metric, nearest_t *nearest)
{
    for (*metric = 0; *metric < METRIC_COUNT; ++*metric) {
        if (strcmp(metric_name(*metric), name) == 0)
            return true;
        nearest_offer(nearest, metric_name(*metric));
    }
    return false;
}

bool metric_lookup(const char *name, metric_t *metric, failure_t *failure)
{
    nearest_t nearest = {.word = name};
    return find_metric(name, metric, &nearest) ||
           fail(failure, FAILURE_INPUT, "results have no column \"%s\"%s", name,
                did_you_mean(nearest.best).text);
}

cell_t cell_of_metric(const result_t *result, metric_t metric)
{
    return (metric_is_share(metric) ? cell_share : cell_number)(result->metric[metric]);
}

static word_t take_word(const char **text)
{
    const size_t length = strspn(*text, NAME_CHARACTERS);
    word_t word;

    snprintf(word.text, sizeof word.text, "%.*s", (int)length, *text);
    *text += length;
    return word;
}

static bool at_reference(const char *text)
{
    return strspn(text, LETTERS) > 0 && text[strspn(text, NAME_CHARACTERS)] == '.';
}

static double tps_of(const figures_t *figures, int run)
{
    const result_t *result = &figures->results[run];

    if (figures->lowered >> run & 1U)
        return result->tps_low;
    return figures->raised >> run & 1U ? result->tps_high : result->metric[METRIC_TPS];
}

void figures_law_points(const figures_t *figures, law_point_t points[LAW_COUNT])
{
    for (law_t i = 0; i <= figures->lesson->law; i++) {
        const int through = figures->lesson->law_block->runs[i];

        points[i] = (law_point_t){figures->scenarios[through].value[SETTING_CLIENTS],
                                  tps_of(figures, through)};
    }
}

double figures_law(const figures_t *figures, int run)
{
    law_point_t points[LAW_COUNT];

    if (figures->results == NULL)
        return 0;
    figures_law_points(figures, points);
    return law_tps(figures->lesson->law, points, figures->scenarios[run].value[SETTING_CLIENTS]);
}

/* Takes RUN.NAME off the front of `text`. */
static bool take_reference(figures_t *figures, const char **text, cell_t *cell, failure_t *failure)
{
    static const result_t unknown = {0};
    int run = 0;

    if (!lesson_find_run(figures->lesson, take_word(text).text, &run, failure))
        return false;
    ++*text;
    const word_t name = take_word(text);
    const result_t *result = figures->results != NULL ? &figures->results[run] : &unknown;
    nearest_t nearest = {.word = name.text};
    setting_id_t id = 0;
    metric_t metric = 0;

    if (setting_find(name.text, &id)) {
        *cell =
            cell_setting(figures->scenarios != NULL ? &figures->scenarios[run]
                                                    : &(scenario_t){.machine = "", .workload = ""},
                         id);
        return true;
    }
    if (strcmp(name.text, "law") == 0 && figures->lesson->law_block != NULL) {
        figures->needed |= figures->lesson->law_block->needs;
        *cell = cell_number(figures_law(figures, run));
        return true;
    }
    figures->needed |= 1U << run;
    nearest_offer(&nearest, "bottleneck");
    if (strcmp(name.text, "bottleneck") == 0) {
        *cell = cell_text(cause_name(result->bottleneck));
        return true;
    }
    if (!find_metric(name.text, &metric, &nearest))
        return fail(
            failure, FAILURE_INPUT, "\"%s\" is neither a setting nor a column%s", name.text,
            did_you_mean(nearest.best != NULL ? nearest.best : setting_nearest(name.text)).text);
    figures->shown |= (metric_set_t)1 << metric;
    *cell = metric == METRIC_TPS && figures->results != NULL ? cell_number(tps_of(figures, run))
                                                             : cell_of_metric(result, metric);
    return true;
}

/* Leaves arithmetic over plain numbers. `known` becomes false if a figure does not exist. */
static bool substitute(figures_t *figures, const char *text, paragraph_t *plain, bool *known,
                       failure_t *failure)
{
    while (*text != '\0') {
        cell_t cell = {0};
        if (strlen(plain->text) + sizeof(word_t) > sizeof plain->text)
            return fail(failure, FAILURE_INPUT, "the arithmetic is too long");
        if (!at_reference(text)) {
            const size_t length =
                strspn(text, NAME_CHARACTERS) + (strspn(text, NAME_CHARACTERS) == 0);
            append_text(plain->text, sizeof plain->text, "%.*s", (int)length, text);
            text += length;
            continue;
        }
        if (!take_reference(figures, &text, &cell, failure))
            return false;
        if (cell.kind == WALSIM_CELL_TEXT)
            return fail(failure, FAILURE_INPUT, "a name cannot be part of arithmetic");
        *known &= cell.kind != WALSIM_CELL_EMPTY && !isnan(cell.value);
        append_text(plain->text, sizeof plain->text, "(%.12e)", *known ? cell.value : 0);
    }
    return true;
}

bool figures_value(figures_t *figures, const char *text, double *value, failure_t *failure)
{
    static const double no_settings[SETTING_COUNT] = {0};
    paragraph_t plain = {0};
    bool uses[SETTING_COUNT] = {0};
    bool known = true;
    const char *rest = plain.text;

    if (!substitute(figures, text + strspn(text, " "), &plain, &known, failure) ||
        !expression_take(&rest, uses, failure))
        return false;
    if (*rest != '\0')
        return fail(failure, FAILURE_INPUT, "expected an operator in \"%s\"", text);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (uses[id])
            return fail(failure, FAILURE_INPUT, "say whose %s is meant, as in RUN.%s",
                        setting(id)->name, setting(id)->name);
    *value = known ? expression_value(plain.text, no_settings) : NAN;
    return true;
}

/* Ends `text` at the separator, and returns what follows that, or NULL. */
static char *split_at(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (found == NULL)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool is_lone_reference(const char *text)
{
    return at_reference(text) && text[strspn(text, NAME_CHARACTERS ".")] == '\0';
}

static cell_t plain_number(double value)
{
    return value == round(value) ? cell_fixed(value, 0) : cell_number(value);
}

static bool evaluate(figures_t *figures, char *text, cell_t *cell, failure_t *failure)
{
    const char *style = split_at(text, " as ");
    double value = 0;

    if (style == NULL && is_lone_reference(text))
        return take_reference(figures, &(const char *){text}, cell, failure);
    if (style != NULL && words_find(STYLES, style) < 0)
        return fail(failure, FAILURE_INPUT, "a figure is shown as %s, not as \"%s\"",
                    words_phrase(STYLES).text, style);
    if (!figures_value(figures, text, &value, failure))
        return false;
    const cell_t styled[] = {cell_share(value), cell_gain(value), cell_fixed(value, 1)};
    *cell = style != NULL ? styled[words_find(STYLES, style)] : plain_number(value);
    return true;
}

static spelling_t spell(cell_t cell)
{
    return cell.kind != WALSIM_CELL_EMPTY ? cell_for_people(cell) : (spelling_t){"(no figure)"};
}

bool figures_fill(figures_t *figures, const char *text, paragraph_t *filled, failure_t *failure)
{
    char copy[PARAGRAPH_SIZE];
    char *rest = copy;

    snprintf(copy, sizeof copy, "%s", text);
    filled->text[0] = '\0';
    for (;;) {
        cell_t cell = {0};
        append_text(filled->text, sizeof filled->text, "%s", strsep(&rest, "{"));
        if (rest == NULL)
            return true;
        char *figure = strsep(&rest, "}");
        if (rest == NULL)
            return fail(failure, FAILURE_INPUT, "a { has no }");
        if (!evaluate(figures, figure, &cell, failure))
            return false;
        append_text(filled->text, sizeof filled->text, "%s", spell(cell).text);
    }
}

static bool check_cause(figures_t *figures, const char *subject, const char *cause,
                        check_outcome_t *finding, failure_t *failure)
{
    const bool negated = strncmp(cause, "not ", strlen("not ")) == 0;
    const char *name = negated ? cause + strlen("not ") : cause;
    nearest_t nearest = {.word = name};
    cell_t found = {0};

    if (!is_lone_reference(subject) || strcmp(strchr(subject, '.'), ".bottleneck") != 0)
        return fail(failure, FAILURE_INPUT, "\"is\" follows RUN.bottleneck, not \"%s\"", subject);
    if (!take_reference(figures, &subject, &found, failure))
        return false;
    for (cause_t each = 0; each < CAUSE_COUNT; each++) {
        nearest_offer(&nearest, cause_name(each));
        if (strcmp(cause_name(each), name) == 0) {
            const bool known = strcmp(spell(found).text, cause_name(CAUSE_UNKNOWN)) != 0;
            const bool same = strcmp(spell(found).text, name) == 0;
            finding->holds = negated ? known && !same : same;
            append_text(finding->objection, sizeof finding->objection, "%s", spell(found).text);
            return true;
        }
    }
    return fail(failure, FAILURE_INPUT, "no bottleneck is called \"%s\"%s", name,
                did_you_mean(nearest.best).text);
}

static bool check_condition(figures_t *figures, char *condition, check_outcome_t *finding,
                            failure_t *failure)
{
    snprintf(finding->objection, sizeof finding->objection,
             "the lesson relies on `%.1000s`, but the simulation gives ", condition);

    const char *cause = split_at(condition, " is ");
    if (cause != NULL)
        return check_cause(figures, condition, cause, finding, failure);

    const bool less = strchr(condition, '<') != NULL;
    const char *right_side = split_at(condition, less ? "<" : ">");
    double left = 0;
    double right = 0;
    if (right_side == NULL)
        return fail(failure, FAILURE_INPUT, "expected <, > or \"is\" in \"%s\"", condition);
    if (!figures_value(figures, condition, &left, failure) ||
        !figures_value(figures, right_side, &right, failure))
        return false;
    finding->holds = less ? left < right : left > right;
    append_text(finding->objection, sizeof finding->objection, "%s against %s",
                spell(plain_number(left)).text, spell(plain_number(right)).text);
    return true;
}

/*
 * Arithmetic of the usual kind is at its worst where each TPS is at one end of its interval, so
 * this tries every such corner. A condition that has been checked once cannot fail to be read
 * again.
 */
static bool holds_at_every_corner(const figures_t *figures, const char *condition, run_set_t runs)
{
    figures_t corner = *figures;
    check_outcome_t outcome;

    if (__builtin_popcount(runs) > MOST_RUNS_AT_CORNERS)
        return false;
    for (corner.raised = runs;; corner.raised = (corner.raised - 1) & runs) {
        char copy[PARAGRAPH_SIZE];

        corner.lowered = runs & ~corner.raised;
        snprintf(copy, sizeof copy, "%s", condition);
        if (!check_condition(&corner, copy, &outcome, &(failure_t){0}) || !outcome.holds)
            return false;
        if (corner.raised == 0)
            return true;
    }
}

bool figures_check(figures_t *figures, const char *check, check_outcome_t *finding,
                   failure_t *failure)
{
    char copy[PARAGRAPH_SIZE];
    bool is_firm = figures->results != NULL;

    snprintf(copy, sizeof copy, "%s", check);
    *finding = (check_outcome_t){.holds = true};
    for (char *condition = copy, *next = NULL; condition != NULL; condition = next) {
        char words[PARAGRAPH_SIZE];
        figures_t own = {figures->lesson, figures->scenarios, .results = figures->results};
        check_outcome_t part = {0};

        next = split_at(condition, " and ");
        snprintf(words, sizeof words, "%s", condition);
        if (!check_condition(&own, words, &part, failure))
            return false;
        figures->needed |= own.needed;
        is_firm = is_firm && part.holds && holds_at_every_corner(&own, condition, own.needed);
        if (finding->holds && !part.holds)
            *finding = part;
    }
    finding->is_firm = is_firm;
    return true;
}
