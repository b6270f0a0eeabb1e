#include "cli/secrets.h"

#include <glib.h>

bool word_may_hold_password(const char *word)
{
    static const char pattern[] =
        "://[^/@]*:|:[^ ]*@|(^|[-\\s?&=])(ssl)?p(ass|assword|asswd|wd)\\s*=";

    return g_regex_match_simple(pattern, word, G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
           !g_file_test(word, G_FILE_TEST_EXISTS);
}

char *without_passwords(const char *message)
{
    /* What leads up to a password in a URI, a connection string, YAML, and a line of .pgpass. */
    g_autoptr(GRegex) regex = g_regex_new("(://[^/:@\\s]*:(?!PASSWORD@)|password\\s*=\\s*|"
                                          "\"[\\s\\w]*password:\\s*|"
                                          "[^\\s:]:(?:\\d+|\\*):[^\\s:]+:[^\\s:]+:)"
                                          "(?:'[^']*'?|[^\\s\"]+)",
                                          G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

    return g_regex_replace(regex, message, -1, 0, "\\1***", 0, NULL);
}

bool refuse_password(int position, failure_t *failure)
{
    return fail(failure, FAILURE_INPUT,
                "argument %d looks like a connection string, and is not shown as it may hold a "
                "password; measure and observe take one with -d",
                position);
}
