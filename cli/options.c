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

size_t find_setting(const walsim_table_t *settings, const char *name)
{
    size_t row = 0;

    while (row < walsim_rows(settings) && !same_name(text_at(settings, row, "name"), name) &&
           words_find(text_at(settings, row, "aliases"), name) < 0)
        row++;
    return row;
}

const char *placeholder(const walsim_table_t *settings, size_t row)
{
    static const char *const placeholders[] = {"VALUE", "NAME", "N",    "NUMBER", "on|off",
                                               "WORD",  "TIME", "SIZE", "RATE"};

    return placeholders[1 + words_find("name integer real boolean choice time size rate",
                                       text_at(settings, row, "type"))];
}

const common_option_t common_options[] = {
    {{.name = "vary",
      .argument = "NAME=A,B,C",
      .help = "Try each of these values of a setting. 1..128 stands for 1,2,4 and so on. Repeat it "
              "to try every combination, with the last setting changing fastest"},
     TAKES_VARY},
    {{.name = "scenario",
      .argument = "FILE",
      .help = "Read settings from a file, such as a fit, a postgresql.conf, or the output of "
              "pg_test_fsync or lscpu. Repeatable. A later file wins over an earlier one, and an "
              "option wins over them all"},
     TAKES_SETTINGS},
    {{.name = "format",
      .argument = "FORMAT",
      .choices = FORMAT_NAMES,
      .help = "table (the default), markdown, csv or json. The last two have every column"},
     TAKES_FORMAT},
    {{.name = "verbose", .help = "Show the details too, and all the settings that were simulated"},
     TAKES_VERBOSE},
    {{.name = "precision",
      .argument = "PERCENT",
      .help = "Simulate until the 95% interval is within this share of the TPS (default 2%). With "
              "a fit, an interval that is wide anyway gets less simulation"},
     TAKES_PRECISION},
    {{.name = "duration",
      .argument = "TIME",
      .help = "How much time each simulation covers, including its warm-up, such as 500ms "
              "(default: as much as is needed)"},
     TAKES_DURATION},
    {{.name = "replications",
      .argument = "N",
      .help =
          "Simulate each scenario exactly this many times, with other random numbers each time"},
     TAKES_REPLICATIONS},
    {{.name = "seed", .argument = "N", .help = "The seed of the random numbers (default 1)"},
     TAKES_SEED},
    {{.name = "threads",
      .argument = "N",
      .help = "How many simulations run at once, or under MPI in each rank (default: one for each "
              "CPU). It never changes a result"},
     TAKES_THREADS},
    {{.name = "encoding",
      .argument = "NAME",
      .help = "The encoding of files that are neither UTF-8 nor marked, such as windows-1252"},
     TAKES_ENCODING | TAKES_SETTINGS},
    {{.name = "force",
      .help = "Overwrite a file even if it holds measurements, or is of another kind than this "
              "command writes"},
     TAKES_FORCE},
    {{0}, 0},
};
