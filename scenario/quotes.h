/* Removes the quotes around a value, which may be single, double or typographic. */
#ifndef WALSIM_SCENARIO_QUOTES_H
#define WALSIM_SCENARIO_QUOTES_H

/* Returns where the text inside any spaces and quotes begins, and stores its length. */
const char *quotes_skip(const char *text, int *length);

/* Returns that text in a new string, with doubled quotes undoubled. NULL if memory runs out. */
char *quotes_remove(const char *text);

#endif
