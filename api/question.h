/*
 * A question is a goal, settings, options, files, and axes to vary. It is plain data, so a copy
 * with other members can be asked too. Such a copy shares the original's memory, and is not freed.
 */
#ifndef WALSIM_API_QUESTION_H
#define WALSIM_API_QUESTION_H

#include "api/goal.h"
#include "api/handle.h"
#include "scenario/setting_list.h"
#include "scenario/variation.h"
#include "sim/advice/across.h"
#include "sim/advice/compare.h"
#include "sim/advice/search.h"
#include "sim/explain/explain.h"
#include "sim/stats/evidence.h"
#include "sim/study/options.h"

#define DEFAULT_SEED 1

enum {
    MOST_COMBINATIONS = 100000
};

typedef walsim_question_t question_t;

typedef struct {
    const char *source;
    layer_t layer;
} scenario_file_t;

/* Scenarios that stand in place of the combinations of the axes, such as a runs file's rows. */
typedef struct {
    size_t count;
    bool (*resolve)(const question_t *question, const void *context, size_t index,
                    scenario_t *scenario, failure_t *failure);
    const void *context;
    setting_list_t columns; /* the settings that come first */
} listed_t;

/* One use of an option. */
typedef struct {
    const setting_t *kind;
    const char *text;
    double value;           /* in base units, unless it is a TEXT_OPTION */
    size_t settings_before; /* how many settings had been given by then */
} given_option_t;

/* A file that the goal works on. */
typedef struct {
    const char *path; /* or the name of the text */
    const char *text; /* NULL if the file is to be read */
} input_t;

/* What a real server did in one scenario. */
typedef struct {
    scenario_t scenario;
    evidence_t evidence;
} measured_t;

struct walsim_question {
    walsim_t *walsim;
    walsim_goal_t goal;
    study_options_t study;
    given_option_t *options; /* in the order in which they were given */
    size_t option_count;
    input_t *inputs;
    size_t input_count;
    pool_t strings; /* of those two */

    scenario_file_t *files; /* later ones win */
    size_t file_count;
    uncertainty_t uncertainty;       /* of the fits among them */
    observed_t observed;             /* by the last of them that is an observation... */
    size_t observed_files;           /* ...which ends so many files; 0 if there is none */
    const measured_t *measured;      /* besides that; may be NULL */
    layer_t settings;                /* these beat the files */
    variation_t axes[SETTING_COUNT]; /* the last changes fastest */
    size_t axis_count;
    size_t across_count; /* the last of the axes, over which one answer is to hold... */
    layer_t *cases;      /* ...as over these, which change faster still */
    size_t case_count;
    rules_t rules;
    layer_t sides[SIDE_COUNT]; /* of a comparison */
    const layer_t *side;       /* the one that scenarios are resolved with, or NULL */
    listed_t listed;           /* if its count is not 0 */

    double
        work_ahead; /* in such questions, of which a long wait is warned: 1, unless it is a part */

    search_t search;
    setting_list_t searched; /* besides the count */
};

/* A copy that is about these scenarios, which must outlast it. */
question_t question_about(const question_t *question, const scenario_t *scenarios, size_t count);

/* options.c: the goal's option of this name, or one that every goal has; else NULL. */
const setting_t *option_find(walsim_goal_t goal, const char *name);

bool question_add_option(question_t *question, const setting_t *kind, const char *text,
                         failure_t *failure);

/* The text that was last given to an option, or NULL. */
const char *question_option(const question_t *question, const char *name);

/* Its value in base units, or `otherwise` if it was not given. */
double question_value(const question_t *question, const char *name, double otherwise);

static inline bool question_flag(const question_t *question, const char *name)
{
    return question_value(question, name, 0) != 0;
}

/* Fails unless the option was given. */
bool question_needs(const question_t *question, const char *name, failure_t *failure);

/* Fails for the NULL that walsim_question can return. */
bool question_exists(const question_t *question, failure_t *failure);

/* Refuses what is wrong with the question as a whole, and warns of what may be. */
bool question_check(const question_t *question, failure_t *failure);

/* Reads the settings in a file of any format. */
typedef bool (*importer_t)(const text_t *text, const char *source, const walsim_host_t *host,
                           layer_t *settings, notes_t *notes, failure_t *failure);

/* texts.c: adds a scenario file. Without `import`, it is in walsim's own format. */
bool question_add_text(question_t *question, const text_t *text, const char *source,
                       importer_t import, failure_t *failure);

/* Adds the file of an observation, of which `observed` has been parsed already. */
bool question_add_observation(question_t *question, const text_t *text, const char *source,
                              const observed_t *observed, failure_t *failure);

/* evidence.c: what contradicts the question's simulation, if a fit or a measurement does. */
bool question_check_evidence(const question_t *question, conflict_t *conflict, failure_t *failure);

/* Whether a scenario of the question's is the server that it has observed, and no what-if. */
bool question_asks_of_observed(const question_t *question, const scenario_t *asked);

static inline bool question_is_across(const question_t *question)
{
    return question->goal == WALSIM_RECOMMEND &&
           (question->across_count + question->case_count > 0 || question->rules.count > 0 ||
            question_flag(question, "suite"));
}

/* How many scenarios in a row one answer is about. */
size_t question_group_size(const question_t *question);

/* Whether a setting is given, varied or in a file. */
bool question_sets(const question_t *question, setting_id_t id);

/* The settings of the axes or of the list, in order. */
setting_list_t question_columns(const question_t *question);

/*
 * For scenario_resolve: the files in order, then the settings. The array has `spare` more places
 * after its `count`. The caller frees it. NULL on failure.
 */
const layer_t **question_layers(const question_t *question, size_t spare, size_t *count,
                                failure_t *failure);

/*
 * The scenario without the axes. `extra`, which may be NULL, is one more layer. It ranks by its
 * origin: a row loses to the settings, and a layer of ORIGIN_OPTION beats them.
 */
bool question_resolve(const question_t *question, const layer_t *extra, scenario_t *scenario,
                      failure_t *failure);

/* How many scenarios it is about, at least one, and each of them. */
size_t question_count(const question_t *question);
bool question_scenario(const question_t *question, size_t index, scenario_t *scenario,
                       failure_t *failure);

/* All of them, in an array that the caller frees. NULL on failure. */
scenario_t *question_scenarios(const question_t *question, failure_t *failure);

#endif
