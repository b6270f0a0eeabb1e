/* Lists of words that are separated by spaces, as in the table of settings. NULL is empty. */
#ifndef WALSIM_BASE_WORDS_H
#define WALSIM_BASE_WORDS_H

#include <stddef.h>

#include "base/spelling.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS LETTERS DIGITS "_"

typedef struct {
    char text[80];
} word_t;

/* The first `length` bytes of a text, or as many as fit. */
word_t word_of(const char *text, size_t length);

int words_count(const char *list);

/* The word at `index`, or "" if there is none. */
word_t words_at(const char *list, int index);

/* The index of the word that is the same name as `word`, or -1. */
int words_find(const char *list, const char *word);

/* As nearest_offer, for a candidate that does not last. The best so far is kept in `best`. */
void word_offer(nearest_t *nearest, word_t candidate, word_t *best);

/* The word that `word` may be a misspelling of, or "". */
word_t words_nearest(const char *list, const char *word);

typedef struct {
    char text[256];
} phrase_t;

/* The list for a message: "a, b or c". */
phrase_t words_phrase(const char *list);

#endif
