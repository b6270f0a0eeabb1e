/* Owns strings that all die together, so that what points at them can be plain data. */
#ifndef WALSIM_BASE_POOL_H
#define WALSIM_BASE_POOL_H

/* Starts out as {0}. */
typedef struct {
    struct pooled *newest;
} pool_t;

/* A copy of `text` that lasts until pool_free, or NULL without memory. */
const char *pool_copy(pool_t *pool, const char *text);

void pool_free(pool_t *pool);

#endif
