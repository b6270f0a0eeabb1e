/* The quotes around a value: single, double, or the curled ones of a word processor. */
#ifndef WALSIM_SCENARIO_QUOTES_H
#define WALSIM_SCENARIO_QUOTES_H

/* Narrows `text` to what lies inside the spaces and the quotes around it, and gives its length. */
const char *quotes_skip(const char *text, int *length);

/* A newly allocated copy of that, in which a doubled quote is single. NULL without memory. */
char *quotes_remove(const char *text);

#endif
