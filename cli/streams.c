#include "cli/streams.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/mpi/launcher.h"
#include "cli/secrets.h"
#include "render/prose.h"

enum {
    LONGEST_INPUT = 256 << 20 /* bytes, as for any text file */
};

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

bool input_make_rewindable(failure_t *failure)
{
    FILE *copy = tmpfile();
    char bytes[BUFSIZ];
    ssize_t count = copy != NULL ? 1 : -1;

    while (count > 0 && (count = read(STDIN_FILENO, bytes, sizeof bytes)) > 0)
        if (fwrite(bytes, 1, (size_t)count, copy) != (size_t)count || ftell(copy) > LONGEST_INPUT)
            count = -1;

    const bool is_moved =
        count == 0 && fseek(copy, 0, SEEK_SET) == 0 && dup2(fileno(copy), STDIN_FILENO) >= 0;
    const bool is_too_long = count < 0 && copy != NULL && ftell(copy) > LONGEST_INPUT;
    if (is_too_long)
        fail(failure, FAILURE_INPUT, "standard input: it is longer than %dMB; give a file instead",
             LONGEST_INPUT >> 20);
    else if (!is_moved)
        fail(failure, FAILURE_SYSTEM, "cannot keep standard input: %s", strerror(errno));
    if (copy != NULL)
        fclose(copy);
    return is_moved;
}
