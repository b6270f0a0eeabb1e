/* A text in memory. */
#ifndef WALSIM_BASE_TEXT_H
#define WALSIM_BASE_TEXT_H

#include <stddef.h>
#include <stdlib.h>

/* UTF-8 with \n between lines, no BOM, no colour codes and no NUL before the one that ends it. */
typedef struct {
    char *bytes;
    size_t length;
} text_t;

static inline void text_free(text_t *text)
{
    free(text->bytes);
    *text = (text_t){0};
}

#endif
