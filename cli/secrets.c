#include "cli/secrets.h"

#include <glib.h>

bool word_may_hold_password(const char *word)
{
    static const char pattern[] =
        "://[^/@]*:|:[^ ]*@|(^|[-\\s?&=])(ssl)?p(ass|assword|asswd|wd)\\s*=";

    return g_regex_match_simple(pattern, word, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           !g_file_test(word, G_FILE_TEST_EXISTS);
}

bool refuse_password(int position, failure_t *failure)
{
    return fail(failure, FAILURE_INPUT,
                "argument %d looks like a connection string, and is not shown as it may hold a "
                "password; measure and observe take one with -d",
                position);
}
