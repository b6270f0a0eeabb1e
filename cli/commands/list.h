/* The tables of `walsim list`, which the playground's controls are made from too. */
#ifndef WALSIM_CLI_COMMANDS_LIST_H
#define WALSIM_CLI_COMMANDS_LIST_H

#include "cli/command.h"

/* Adds a setting's row. */
void list_put_setting(output_table_t *table, setting_id_t id);

#endif
