/* --help, made from the tables of commands, options and settings. */
#ifndef WALSIM_CLI_HELP_H
#define WALSIM_CLI_HELP_H

#include "cli/command.h"

#define WALSIM_PURPOSE                                                                             \
    "walsim simulates how PostgreSQL inserts WAL, to tell how many insertion locks "               \
    "(NUM_XLOGINSERT_LOCKS) suit a machine and a workload, and why."

/* `commands` ends with NULL. */
void print_general_help(const command_t *const *commands, FILE *stream);

void print_command_help(const command_t *command, const walsim_table_t *settings, FILE *stream);

/* Such as "-o, --output FILE". */
spelling_t option_term(const option_t *option);

/* Calls `print` for each line of a description or of examples, which may be NULL. */
void for_each_line(const char *lines, void (*print)(const char *line, FILE *stream), FILE *stream);

#endif
