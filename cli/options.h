/* The options that commands have in common, other than the settings. */
#ifndef WALSIM_CLI_OPTIONS_H
#define WALSIM_CLI_OPTIONS_H

#include "cli/command.h"

typedef struct {
    option_t option;
    unsigned bit; /* the TAKES_ bit of the commands that have it */
} common_option_t;

/* Ends with {0}. */
extern const common_option_t common_options[];

/* The command's own option of that name, or NULL. */
const option_t *own_option(const command_t *command, const char *name);

/* Whether the command takes a common option, and does not hide it behind one of its own. */
bool takes_option(const command_t *command, const common_option_t *common);

/* The row of a setting, by its name or an alias, in the list of them; or the number of rows. */
size_t find_setting(const walsim_table_t *settings, const char *name);

/* What stands for a setting's value in a usage line, such as "SIZE". */
const char *placeholder(const walsim_table_t *settings, size_t row);

#endif
