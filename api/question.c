/* Building a question. */
#include "api/question.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/c_locale.h"
#include "base/spelling.h"
#include "base/words.h"
#include "scenario/expression.h"
#include "scenario/numeral.h"

#define FINEST_PRECISION 0.0001
#define MOST_THREADS 1024

walsim_question_t *walsim_question(walsim_t *walsim, walsim_goal_t goal)
{
    question_t *question = walsim != NULL ? calloc(1, sizeof *question) : NULL;

    if (question == NULL)
        return NULL;
    question->walsim = walsim;
    question->goal = goal;
    question->work_ahead = 1;
    question->settings.origin = ORIGIN_OPTION;
    question->sides[SIDE_BASE].origin = question->sides[SIDE_PATCH].origin = ORIGIN_OPTION;
    question->study = (study_options_t){.seed = DEFAULT_SEED,
                                        .uncertainty = &question->uncertainty,
                                        .notes = &walsim->notes,
                                        .search = &question->search,
                                        .remote = &walsim->remote,
                                        .progress = handle_progress,
                                        .progress_context = walsim};
    return question;
}

void walsim_question_free(walsim_question_t *question)
{
    if (question == NULL)
        return;
    for (size_t i = 0; i < question->axis_count; i++)
        layer_free(&question->axes[i].values);
    for (size_t i = 0; i < question->file_count; i++)
        layer_free(&question->files[i].layer);

    for (int side = 0; side < SIDE_COUNT; side++)
        layer_free(&question->sides[side]);

    free(question->files);
    free(question->options);
    free(question->inputs);
    pool_free(&question->strings);
    layer_free(&question->settings);
    uncertainty_free(&question->uncertainty);
    free(question);
}

/* What only one goal reads would otherwise be ignored without a word. */
static bool has_goal(const question_t *question, walsim_goal_t goal, const char *what,
                     failure_t *failure)
{
    return question->goal == goal ||
           fail(failure, FAILURE_INPUT, "%s is only for a question with the goal %s", what,
                goal_of(goal)->name);
}

static bool refuse_name(const char *name, failure_t *failure)
{
    setting_id_t id = 0;

    for (walsim_goal_t goal = 0; goal_of(goal) != NULL; goal++)
        if (option_find(goal, name) != NULL)
            return fail(failure, FAILURE_INPUT,
                        "the option %s applies only to other goals, such as %s", name,
                        goal_of(goal)->name);
    return setting_lookup(name, &id, failure);
}

/* A double would not hold every seed. */
static bool set_seed(study_options_t *study, const char *text, failure_t *failure)
{
    char *end = NULL;
    errno = 0;
    const uint64_t seed = strtoull(text, &end, 10);

    if (!isdigit((unsigned char)*text) || *end != '\0' || errno != 0)
        return fail(failure, FAILURE_INPUT,
                    "--seed must be a whole number from 0 to %" PRIu64 ", not \"%s\"", UINT64_MAX,
                    text);
    study->seed = seed;
    return true;
}

static bool set_precision(study_options_t *study, const char *text, failure_t *failure)
{
    numeral_t numeral;
    const bool read = numeral_scan(text, &numeral) && numeral.readable[MARK_POINT];
    const bool percent = read && *numeral.rest == '%';
    const double precision = read ? numeral.value[MARK_POINT] / (percent ? 100 : 1) : 0;

    if (!(precision >= FINEST_PRECISION && precision < 1) || numeral.rest[percent] != '\0')
        return fail(failure, FAILURE_INPUT,
                    "--precision must be at least %g%% and below 100%%, written as 2%% or 0.02, "
                    "not \"%s\"",
                    100 * FINEST_PRECISION, text);
    study->precision = precision;
    return true;
}

static bool set_count(const char *name, int most, const char *text, int *count, failure_t *failure)
{
    const setting_t kind = {.name = name, .type = TYPE_INTEGER, .min = 1, .max = most};
    double value = 0;

    if (!value_parse(&kind, text, &value, failure))
        return false;
    *count = (int)value;
    return true;
}

static bool add_rule(question_t *question, const char *text, failure_t *failure)
{
    if (question->rules.count == MOST_RULES)
        return fail(failure, FAILURE_INPUT, "--rule: more than %d rules", MOST_RULES);
    if (!rule_check(text, failure))
        return fail_at(failure, "--rule");
    const char *copy = pool_copy(&question->strings, text);
    if (copy == NULL)
        return fail_no_memory(failure);
    question->rules.texts[question->rules.count++] = copy;
    return true;
}

static bool set(question_t *question, const char *name, const char *text, failure_t *failure)
{
    static const setting_t duration = {
        .name = "--duration", .type = TYPE_TIME, .min = 1, .max = STUDY_MAX_DURATION};
    study_options_t *study = &question->study;
    const goal_t *goal = goal_of(question->goal);
    const setting_t *option = option_find(question->goal, name);
    setting_id_t id = 0;

    if (option != NULL)
        return question_add_option(question, option, text, failure);
    if (goal != NULL && goal->refuses != NULL && words_find(goal->refuses, name) >= 0)
        return fail(failure, FAILURE_INPUT, "%s has no use for the option %s", goal->name, name);
    if (same_name(name, "seed"))
        return set_seed(study, text, failure);
    if (same_name(name, "precision"))
        return set_precision(study, text, failure);
    if (same_name(name, "duration"))
        return value_parse(&duration, text, &study->duration, failure);
    if (same_name(name, "threads"))
        return set_count("--threads", MOST_THREADS, text, &study->threads, failure);
    if (same_name(name, "replications"))
        return set_count("--replications", STUDY_MAX_REPLICATIONS, text, &study->replications,
                         failure);
    if (same_name(name, "rule"))
        return has_goal(question, WALSIM_RECOMMEND, name, failure) &&
               add_rule(question, text, failure);
    if (!setting_find(name, &id))
        return refuse_name(name, failure);
    return layer_add(&question->settings, id, text, (place_t){dashed(name).text, 0}, failure);
}

static bool add_axis(question_t *question, bool is_across, const char *name, const char *values,
                     failure_t *failure)
{
    const setting_list_t varied = question_columns(question);
    const char *option = is_across ? "--across" : "--vary";
    variation_t axis;

    if (!variation_read(option, name, values, &axis, failure))
        return false;
    if (setting_list_has(&varied, axis.id)) {
        layer_free(&axis.values);
        return fail(failure, FAILURE_INPUT,
                    "%s: %s is varied twice; give all its values in one list", option,
                    setting(axis.id)->name);
    }
    size_t at = question->axis_count++;
    for (size_t moved = 0; !is_across && moved < question->across_count; moved++, at--)
        question->axes[at] = question->axes[at - 1];
    question->axes[at] = axis;
    question->across_count += is_across;
    return true;
}

static bool vary(question_t *question, const char *name, const char *values, failure_t *failure)
{
    return add_axis(question, false, name, values, failure);
}

static bool across(question_t *question, const char *name, const char *values, failure_t *failure)
{
    return has_goal(question, WALSIM_RECOMMEND, "walsim_across", failure) &&
           add_axis(question, true, name, values, failure);
}

static bool set_side(layer_t *side, const char *option, const char *name, const char *text,
                     failure_t *failure)
{
    setting_id_t id = 0;

    return (setting_lookup(name, &id, failure) || fail_at(failure, "%s", option)) &&
           layer_add(side, id, text, (place_t){option, 0}, failure);
}

static bool set_base(question_t *question, const char *name, const char *text, failure_t *failure)
{
    return has_goal(question, WALSIM_COMPARE, "walsim_base", failure) &&
           set_side(&question->sides[SIDE_BASE], "--base", name, text, failure);
}

static bool set_patch(question_t *question, const char *name, const char *text, failure_t *failure)
{
    return has_goal(question, WALSIM_COMPARE, "walsim_patch", failure) &&
           set_side(&question->sides[SIDE_PATCH], "--patch", name, text, failure);
}

static bool search(question_t *question, const char *name, const char *values, failure_t *failure)
{
    variation_t legal;

    if (!has_goal(question, WALSIM_RECOMMEND, "walsim_search", failure))
        return false;

    bool read = variation_read("--search", name, values, &legal, failure);

    for (size_t i = 0; read && i < legal.values.count; i++)
        read = (legal.id != SETTING_LOCKS || legal.values.assignments[i].name == NULL
                    ? search_add(&question->search, legal.id, legal.values.assignments[i].value,
                                 failure)
                    : fail(failure, FAILURE_INPUT, "it takes numbers; --rule takes a rule")) ||
               fail_at(failure, "--search");
    if (read && legal.id != SETTING_LOCKS)
        setting_list_add(&question->searched, legal.id);
    layer_free(&legal.values);
    return read;
}

bool question_exists(const question_t *question, failure_t *failure)
{
    return question != NULL ||
           fail(failure, FAILURE_SYSTEM,
                "there is no question: walsim_open failed, or walsim_question was out of memory");
}

static bool apply(bool (*change)(question_t *, const char *, const char *, failure_t *),
                  question_t *question, const char *name, const char *text, failure_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!question_exists(question, failure))
        return false;
    if (name == NULL || text == NULL)
        return fail(failure, FAILURE_INPUT, "a setting's %s is NULL",
                    name == NULL ? "name" : "value");

    const locale_t before = c_locale_enter();
    const bool changed = change(question, name, text, failure);
    c_locale_leave(before);
    return changed;
}

bool walsim_set(walsim_question_t *question, const char *setting, const char *value,
                walsim_error_t *error)
{
    return apply(set, question, setting, value, error);
}

bool walsim_vary(walsim_question_t *question, const char *setting, const char *values,
                 walsim_error_t *error)
{
    return apply(vary, question, setting, values, error);
}

bool walsim_search(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error)
{
    return apply(search, question, setting, values, error);
}

bool walsim_across(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error)
{
    return apply(across, question, setting, values, error);
}

bool walsim_base(walsim_question_t *question, const char *setting, const char *value,
                 walsim_error_t *error)
{
    return apply(set_base, question, setting, value, error);
}

bool walsim_patch(walsim_question_t *question, const char *setting, const char *value,
                  walsim_error_t *error)
{
    return apply(set_patch, question, setting, value, error);
}
