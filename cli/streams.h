/* Standard output and standard error themselves. */
#ifndef WALSIM_CLI_STREAMS_H
#define WALSIM_CLI_STREAMS_H

#include <stdio.h>

#include "base/failure.h"

/* Prints an error or a warning, without the control codes of any file that it quotes. */
void print_diagnostic(const char *prefix, const char *message);

/* Whether standard output is a terminal that shows UTF-8. Anything else gets ASCII. */
bool terminal_shows_utf8(void);

/* Moves standard input into a temporary file, so that it can be read more than once. */
bool input_make_rewindable(failure_t *failure);

#endif
