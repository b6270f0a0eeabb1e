/*
 * Assertions that stay on in every build. Library code may neither print nor exit, so a false one
 * calls a handler with its context and a claim such as "model/wal/ring.c:80: start < end".
 */
#ifndef WALSIM_BASE_ASSERTION_H
#define WALSIM_BASE_ASSERTION_H

#define ASSERTION_QUOTE(token) #token
#define ASSERTION_PLACE(line) __FILE__ ":" ASSERTION_QUOTE(line) ": "

/* `text` is a string literal, which is joined to the place. */
#define ASSERT_OR(handler, context, condition, text)                                               \
    ((condition) ? (void)0                                                                         \
                 : handler(context, ASSERTION_PLACE(__LINE__)                                      \
                                        text)) /* NOLINT(bugprone-macro-parentheses) */

#endif
