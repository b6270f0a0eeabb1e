/* Classifies a line of a perf report by its command, its object file and its symbol. */
#include "formats/import/perf_symbols.h"

#include <glib.h>
#include <string.h>

#define SERVERS "postgres* postmaster"
#define LIBRARIES                                                                                  \
    "[* libc.* libc-* libm.* libm-* libpthread* ld-* liblz4* libzstd* libssl* libcrypto* libicu* " \
    "plpgsql* pg_* llvmjit*"
#define CLIENTS "pgbench sysbench java psql hammerdb* tclsh* Terminal-*"
#define IDLING                                                                                     \
    "*_idle *_idle_irq *_idle_xstate *_idle_ibrs *safe_halt acpi_idle* cpuidle_* mwait_idle* "     \
    "acpi_processor_ffh_cstate_enter default_idle_call io_idle"

static bool matches(const char *patterns, const char *name)
{
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);

    for (GStrv pattern = each; *pattern != NULL; pattern++)
        if (g_pattern_match_simple(*pattern, name))
            return true;
    return false;
}

static function_t server_function(const char *symbol)
{
    static const char *const others[FUNCTION_COUNT] = {
#define X(name, symbols) [FUNCTION_##name] = #name " " symbols,
        FUNCTIONS(X)
#undef X
    };
    /*
     * A compiler's clone of a function has a suffix, as in PinBuffer.part.0, and a stub has @plt.
     */
    g_autofree char *name = g_strndup(symbol, strcspn(symbol, ".@"));

    for (function_t function = FUNCTION_FIRST_NAMED; function < FUNCTION_COUNT; function++)
        if (*name != '\0' && matches(others[function], name))
            return function;
    return FUNCTION_QUERIES;
}

/*
 * A report that is sorted by symbol alone names no command, and perf top names only the object
 * file. Sample counts, a CPU number and a process ID may come first.
 */
function_t perf_symbol_function(span_t before, bool is_kernel, const char *symbol)
{
    g_autofree char *columns = g_strndup(before.start, (size_t)(before.end - before.start));
    char *text = g_strchomp(columns + strspn(columns, "0123456789: \t"));
    const bool has_command = strchr(text, ' ') != NULL && *text != '[';

    text[strcspn(text, " ")] = '\0';

    const bool is_client = matches(CLIENTS " libpq*", text);
    const bool may_be_server =
        matches(SERVERS, text) ||
        (!has_command && (is_kernel || *text == '\0' || matches(LIBRARIES, text)));
    if ((is_kernel && matches(IDLING, symbol)) || !(is_client || may_be_server))
        return NOT_THE_BENCHMARK;
    if (is_kernel)
        return FUNCTION_KERNEL;
    return is_client ? FUNCTION_CLIENTS : server_function(symbol);
}
