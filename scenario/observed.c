/* Reads the [observed] section: a real server's TPS and wait events. */
#include "scenario/observed.h"

#include <string.h>

#include "base/spelling.h"
#include "scenario/settings.h"
#include "scenario/statement.h"

static const char *const columns[WAIT_EVENT_COUNT] = {"other_wait",
#define X(id, type, name, column) column,
                                                      WAIT_EVENTS(X)
#undef X
};

bool observed_has_entry(const char *name)
{
    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        if (same_name(name, columns[event]))
            return true;
    return same_name(name, "tps");
}

static bool read_entry(observed_t *observed, const char *text, failure_t *failure)
{
    const word_t name = take_name(&text);
    setting_t kind = {.name = name.text, .type = TYPE_REAL, .max = 1};
    double *figure = NULL;

    if (!take_symbol(&text, '='))
        return fail(failure, FAILURE_INPUT, "expected NAME = VALUE");
    const size_t length = strcspn(text, " ");
    for (wait_event_t event = 0; event < WAIT_EVENT_COUNT; event++)
        if (same_name(name.text, columns[event]))
            figure = event != WAIT_NONE ? &observed->waits[event] : &observed->other_share;
    if (figure == &observed->other_share)
        observed->other_wait = word_of(text + length + (text[length] == ' '),
                                       strlen(text + length + (text[length] == ' ')));
    if (same_name(name.text, "tps")) {
        figure = &observed->tps;
        kind.max = 1e15;
    }
    return figure == NULL || value_parse(&kind, word_of(text, length).text, figure, failure);
}

bool observed_parse(observed_t *observed, const text_t *text, const char *source,
                    failure_t *failure)
{
    statements_t statements;
    bool inside = false;
    bool ok = true;

    if (!statements_split(text, source, &statements, failure))
        return false;
    for (size_t i = 0; ok && i < statements.count; i++) {
        const char *line = statements.items[i].text;

        if (take_symbol(&line, '[')) {
            inside = same_name(take_name(&line).text, "observed");
            *observed = inside ? (observed_t){0} : *observed;
        } else if (inside) {
            ok = read_entry(observed, line, failure) ||
                 fail_at_place(failure, statements.items[i].place);
        }
    }
    statements_free(&statements);
    return ok;
}
