/*
 * What a page cannot do with walsim.h alone. JavaScript can make no pointer to a function, and is
 * not to know the layout of a struct or the numbers of an enum.
 */
#include <stdlib.h>

#include "base/wasm.h"
#include "base/words.h"
#include "include/walsim.h"

IMPORTED("host", "warning") void host_warning(void *context, const char *text);
IMPORTED("host", "progress")
void host_progress(void *context, const char *stage, size_t done, size_t planned);

/* NULL without memory. */
EXPORTED("web_error") walsim_error_t *web_error(void)
{
    return calloc(1, sizeof(walsim_error_t));
}

EXPORTED("web_error_message") const char *web_error_message(const walsim_error_t *error)
{
    return error->message;
}

EXPORTED("web_open") walsim_t *web_open(walsim_error_t *error)
{
    return walsim_open(&(walsim_host_t){.warning = host_warning, .progress = host_progress}, error);
}

/* NULL for a word that is no goal of a page. */
EXPORTED("web_question") walsim_question_t *web_question(walsim_t *walsim, const char *goal)
{
    static const walsim_goal_t goals[] = {WALSIM_PREDICT, WALSIM_RECOMMEND, WALSIM_EXPLAIN,
                                          WALSIM_COMPARE, WALSIM_TRACE};
    const int index = words_find("predict recommend explain compare trace", goal);

    return index >= 0 ? walsim_question(walsim, goals[index]) : NULL;
}
