#include "cli/login.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "cli/options.h"
#include "cli/streams.h"

static const char *ask_password(void)
{
    return getpass("Password: ");
}

static bool has_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);

    return terminal >= 0 && close(terminal) == 0;
}

prompt_t *password_prompt(const call_t *call)
{
    if (own_option(call->command, "password") == NULL)
        return NULL;
    return call_flag(call, "password") || (!call_flag(call, "no-password") && has_terminal())
               ? ask_password
               : NULL;
}

static bool has_password(const char *connection)
{
    g_autofree char *unescaped = g_uri_unescape_string(connection, NULL);

    return g_regex_match_simple("://[^/@:]*:[^/@]+@", connection, G_REGEX_RAW, 0) ||
           g_regex_match_simple("password\\s*=", unescaped != NULL ? unescaped : connection,
                                G_REGEX_RAW, 0);
}

void hide_connection_strings(const call_t *call)
{
    for (const given_t *given = call->given; given < call->given + call->given_count; given++) {
        char *shown = (char *)given->value;

        if (!same_name(given->name, "dbname") || strpbrk(shown, "=:") == NULL)
            continue;
        if (has_password(shown))
            print_diagnostic("walsim: warning: ",
                             "other users could see the password in --dbname for a moment; "
                             "~/.pgpass, PGPASSWORD or the prompt is safer");
        memset(shown, '*', strlen(shown));
    }
}
