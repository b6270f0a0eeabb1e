#include "cli/streams.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/mpi/launcher.h"
#include "cli/secrets.h"
#include "render/prose.h"

void print_diagnostic(const char *prefix, const char *message)
{
    g_autofree char *masked = without_passwords(message);
    const char *text = masked;

    fputs(prefix, stderr);
    do {
        const size_t length = strcspn(text, "\n");
        print_plain(stderr, text, length);
        fputc('\n', stderr);
        text += length + strspn(text + length, "\n");
    } while (*text != '\0');
}

/* The program never sets its locale, so that numbers do not depend on it. It only looks. */
bool terminal_shows_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};

    /* mpirun gives its ranks a terminal, wherever their output goes in the end. */
    if (!isatty(STDOUT_FILENO) || launcher_is_present())
        return false;
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *locale = getenv(variables[i]);
        if (locale == NULL || *locale == '\0')
            continue;
        const char *dot = strchr(locale, '.');
        return dot != NULL &&
               (strncasecmp(dot, ".utf-8", 6) == 0 || strncasecmp(dot, ".utf8", 5) == 0);
    }
    return false;
}
