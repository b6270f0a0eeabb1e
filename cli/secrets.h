/* Passwords on the command line and in files, which no message may repeat. */
#ifndef WALSIM_CLI_SECRETS_H
#define WALSIM_CLI_SECRETS_H

#include "cli/command.h"

/* Whether a word is a connection string or URI, however mistyped, that may hold a password. */
bool word_may_hold_password(const char *word);

/* A message may quote a line of any file. The caller frees the result with g_free. */
char *without_passwords(const char *message);

/* Refuses such a word where no connection string belongs, without quoting it. Returns false. */
bool refuse_password(int position, failure_t *failure);

#endif
