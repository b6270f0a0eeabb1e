/* Commands for a reader to paste into a shell. */
#ifndef WALSIM_RENDER_PAGE_COMMAND_LINE_H
#define WALSIM_RENDER_PAGE_COMMAND_LINE_H

#include <stddef.h>

/* "walsim" and the words, quoted where they need it. The caller frees it. NULL without memory. */
char *command_line(const char *const *words, size_t count);

/* The same without "walsim", and with a space before each word, to add to a command. */
char *command_words(const char *const *words, size_t count);

/* What follows a command to make a text its standard input. The caller frees it. */
char *here_document(const char *text);

#endif
