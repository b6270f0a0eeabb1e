/* Comparing names as people type them, guessing which one was meant, and wording messages. */
#ifndef WALSIM_BASE_SPELLING_H
#define WALSIM_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Whether two names differ only in letter case, or in having -, _ or a space between words. */
bool same_name(const char *a, const char *b);

/* A search for the valid name nearest to `word`. Starts out as {.word = ...}. */
typedef struct {
    const char *word;
    const char *best; /* NULL while no candidate is near enough to suggest */
    int distance;     /* letters added, dropped, changed or swapped between `word` and `best` */
} nearest_t;

/* Offers a candidate, which must outlive the search. The first of equally near ones wins. */
void nearest_offer(nearest_t *nearest, const char *candidate);

/* Whether the best candidate is so near that `word` can hardly have meant anything else. */
bool nearest_is_slip(const nearest_t *nearest);

typedef struct {
    char text[128];
} hint_t;

/* The end of a message: `; did you mean "NAME"?`, or nothing when `name` is NULL. */
hint_t did_you_mean(const char *name);

/* Adds to the string in `buffer` as much as fits. */
void append_text(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

typedef struct {
    char text[64];
} dashed_t;

/* A name as an option: "--wal-buffers" for wal_buffers. */
dashed_t dashed(const char *name);

#endif
