#include "cli/options.h"

#include "base/spelling.h"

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

const char *placeholder(const setting_t *kind)
{
    static const char *const placeholders[] = {
        [TYPE_NAME] = "NAME",      [TYPE_INTEGER] = "N",   [TYPE_REAL] = "NUMBER",
        [TYPE_BOOLEAN] = "on|off", [TYPE_CHOICE] = "WORD", [TYPE_TIME] = "TIME",
        [TYPE_BYTES] = "SIZE",     [TYPE_RATE] = "RATE",
    };
    return placeholders[kind->type];
}

const common_option_t common_options[] = {
    {{.name = "vary",
      .argument = "NAME=A,B,C",
      .help = "Try each of these values of a setting; 1..128 doubles. Repeatable: the last "
              "changes fastest"},
     TAKES_VARY},
    {{.name = "scenario",
      .argument = "FILE",
      .help =
          "Read settings from a file: a fit, a postgresql.conf, or the output of pg_test_fsync, "
          "lscpu and the like. Repeatable: later files win, and options beat them all"},
     TAKES_SETTINGS},
    {{.name = "format",
      .argument = "FORMAT",
      .choices = FORMAT_NAMES,
      .help = "table (the default), markdown, csv or json. The last two hold every column"},
     TAKES_FORMAT},
    {{.name = "precision",
      .argument = "PERCENT",
      .help = "Simulate until the 95% interval is within this share of TPS (default 2%). With a "
              "fit, an interval that is wide anyway gets less simulation"},
     TAKES_PRECISION},
    {{.name = "duration",
      .argument = "TIME",
      .help = "Simulate this much time in each replication, warm-up included, such as 500ms"},
     TAKES_DURATION},
    {{.name = "replications",
      .argument = "N",
      .help = "Simulate each scenario exactly this many times"},
     TAKES_REPLICATIONS},
    {{.name = "seed", .argument = "N", .help = "Seed of the random numbers (default 1)"},
     TAKES_SEED},
    {{.name = "threads",
      .argument = "N",
      .help = "Simulations at once, under MPI in each rank (default: one for each CPU). It never "
              "changes a result"},
     TAKES_THREADS},
    {{.name = "encoding",
      .argument = "NAME",
      .help = "The encoding of files that are neither UTF-8 nor marked, such as windows-1252"},
     TAKES_ENCODING | TAKES_SETTINGS},
    {{.name = "force",
      .help = "Overwrite a file that holds measurements, or something else than this command "
              "writes"},
     TAKES_FORCE},
    {{0}, 0},
};
