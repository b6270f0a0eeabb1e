/* The options with which measure and observe connect to a server, as psql does. */
#ifndef WALSIM_CLI_LOGIN_H
#define WALSIM_CLI_LOGIN_H

#include "cli/command.h"

/* clang-format off */
#define LOGIN_OPTIONS \
    {"host", "HOST", "The server's host, or its socket's directory", .letter = 'h'}, \
    {"port", "PORT", "The server's port", .letter = 'p'}, \
    {"username", "NAME", "The database user", .letter = 'U'}, \
    {"dbname", "NAME", "The database, or a connection string or URI", .letter = 'd'}, \
    {"password", NULL, "Ask for a password at once", .letter = 'W'}, \
    {"no-password", NULL, "Never ask for a password", .letter = 'w'}
/* clang-format on */

typedef const char *prompt_t(void);

/* What asks the user for a password, or NULL if nobody is to be asked. */
prompt_t *password_prompt(const call_t *call);

/* Blanks any connection string in the command line that `ps` shows. The library has a copy. */
void hide_connection_strings(const call_t *call);

#endif
