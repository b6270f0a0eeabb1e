/* The names that a real postgresql.conf may hold. */
#ifndef WALSIM_SCENARIO_POSTGRES_NAMES_H
#define WALSIM_SCENARIO_POSTGRES_NAMES_H

#include <stdbool.h>

/* Keywords that are not settings: PostgreSQL's include directives, and walsim's own. */
#define INCLUDE_WORDS "include include_dir include_if_exists"
#define FILE_WORDS "format_version description"

/* Whether it is one of PostgreSQL's settings, or an extension's, which has a dot in it. */
bool is_postgres_name(const char *name);

/* Returns the PostgreSQL setting that `name` is clearly a misspelling of, or NULL. */
const char *postgres_name_slip(const char *name);

#endif
