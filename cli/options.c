#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/variation.h"

#define FINEST_PRECISION 0.0001
#define MOST_THREADS 1024

const option_t *own_option(const command_t *command, const char *name)
{
    for (const option_t *option = command->options; option && option->name; option++)
        if (same_name(option->name, name))
            return option;
    return NULL;
}

bool takes_option(const command_t *command, const common_option_t *common)
{
    return (command->takes & common->bit) != 0 && own_option(command, common->option.name) == NULL;
}

bool choose(const char *what, const char *choices, const char *word, int *index, failure_t *failure)
{
    const setting_t kind = {.name = what, .type = TYPE_CHOICE, .choices = choices};
    double value = 0;

    if (!value_parse(&kind, word, &value, failure))
        return false;
    *index = (int)value;
    return true;
}

dashed_t dashed(const char *name)
{
    dashed_t option;
    snprintf(option.text, sizeof option.text, "--%s", name);
    for (char *at = option.text; *at != '\0'; at++)
        if (*at == '_')
            *at = '-';
    return option;
}

const char *placeholder(const setting_t *kind)
{
    static const char *const placeholders[] = {
        [TYPE_NAME] = "NAME",      [TYPE_INTEGER] = "N",   [TYPE_REAL] = "NUMBER",
        [TYPE_BOOLEAN] = "on|off", [TYPE_CHOICE] = "WORD", [TYPE_TIME] = "TIME",
        [TYPE_BYTES] = "SIZE",     [TYPE_RATE] = "RATE",
    };
    return placeholders[kind->type];
}

static bool apply_format(call_t *call, const char *value, failure_t *failure)
{
    int format = 0;
    if (!choose("--format", FORMAT_NAMES, value, &format, failure))
        return false;
    call->format = (format_t)format;
    return true;
}

/* The file is read later, once the whole line is known to be good. */
static bool apply_scenario(call_t *call, const char *value, failure_t *failure)
{
    (void)failure;
    call->scenario_files[call->scenario_file_count] = (layer_t){.origin = ORIGIN_FILE};
    call->scenario_paths[call->scenario_file_count++] = value;
    return true;
}

static bool apply_seed(call_t *call, const char *value, failure_t *failure)
{
    char *end = NULL;
    errno = 0;
    call->study.seed = strtoull(value, &end, 10);
    if (!isdigit((unsigned char)*value) || *end != '\0' || errno != 0)
        return fail(failure, FAILURE_INPUT,
                    "--seed must be a whole number from 0 to %" PRIu64 ", not \"%s\"", UINT64_MAX,
                    value);
    return true;
}

static bool parse_count(const char *name, int most, const char *text, int *count,
                        failure_t *failure)
{
    const setting_t kind = {.name = name, .type = TYPE_INTEGER, .min = 1, .max = most};
    double value = 0;

    if (!value_parse(&kind, text, &value, failure))
        return false;
    *count = (int)value;
    return true;
}

static bool apply_threads(call_t *call, const char *value, failure_t *failure)
{
    return parse_count("--threads", MOST_THREADS, value, &call->study.threads, failure);
}

static bool apply_replications(call_t *call, const char *value, failure_t *failure)
{
    return parse_count("--replications", STUDY_MAX_REPLICATIONS, value, &call->study.replications,
                       failure);
}

static bool apply_precision(call_t *call, const char *value, failure_t *failure)
{
    char *end = NULL;
    double precision = strtod(value, &end);

    end += strspn(end, " ");
    if (*end == '%') {
        precision /= 100;
        end++;
    }
    if (*end != '\0' || !(precision >= FINEST_PRECISION && precision < 1))
        return fail(failure, FAILURE_INPUT,
                    "--precision must be at least %g%% and below 100%%, written as 2%% or 0.02, "
                    "not \"%s\"",
                    100 * FINEST_PRECISION, value);
    call->study.precision = precision;
    return true;
}

static bool apply_duration(call_t *call, const char *value, failure_t *failure)
{
    const setting_t kind = {
        .name = "--duration", .type = TYPE_TIME, .min = 1, .max = STUDY_MAX_DURATION};
    return value_parse(&kind, value, &call->study.duration, failure);
}

const common_option_t common_options[] = {
    {{.name = "vary",
      .argument = "NAME=A,B,C",
      .help = "Try each of these values of a setting; 1..128 doubles. Repeatable: the last "
              "changes fastest"},
     TAKES_VARY,
     vary_add},
    {{.name = "scenario",
      .argument = "FILE",
      .help =
          "Read settings from a file: a fit, a postgresql.conf, or the output of pg_test_fsync, "
          "lscpu and the like. Repeatable: later files win, and options beat them all"},
     TAKES_SETTINGS,
     apply_scenario},
    {{.name = "format",
      .argument = "FORMAT",
      .choices = FORMAT_NAMES,
      .help = "table (the default), markdown, csv or json. The last two hold every column"},
     TAKES_FORMAT,
     apply_format},
    {{.name = "precision",
      .argument = "PERCENT",
      .help = "Simulate until the 95% interval is within this share of TPS (default 2%)"},
     TAKES_PRECISION,
     apply_precision},
    {{.name = "duration",
      .argument = "TIME",
      .help = "Simulate this much time in each replication, warm-up included, such as 500ms"},
     TAKES_DURATION,
     apply_duration},
    {{.name = "replications",
      .argument = "N",
      .help = "Simulate each scenario exactly this many times"},
     TAKES_REPLICATIONS,
     apply_replications},
    {{.name = "seed", .argument = "N", .help = "Seed of the random numbers (default 1)"},
     TAKES_SEED,
     apply_seed},
    {{.name = "threads",
      .argument = "N",
      .help = "Simulations at once, under MPI in each rank (default: one for each CPU). It never "
              "changes a result"},
     TAKES_THREADS,
     apply_threads},
    {{0}, 0, NULL},
};
