/* GLib's strings. A page is always in the C locale, and its text is valid UTF-8. See glib.h. */
#ifndef WALSIM_WEB_GLIB_STRINGS_H
#define WALSIM_WEB_GLIB_STRINGS_H

#include <ctype.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

#include "arrays.h"

#define g_ascii_isalnum(c) (isalnum((unsigned char)(c)) != 0)
#define g_ascii_isalpha(c) (isalpha((unsigned char)(c)) != 0)
#define g_ascii_isdigit(c) (isdigit((unsigned char)(c)) != 0)
#define g_ascii_isupper(c) (isupper((unsigned char)(c)) != 0)
#define g_ascii_tolower(c) ((char)tolower((unsigned char)(c)))
#define g_ascii_strcasecmp strcasecmp
#define g_ascii_formatd snprintf
#define g_snprintf snprintf
#define g_strlcat strlcat
#define g_strlcpy strlcpy
#define G_ASCII_DTOSTR_BUF_SIZE 39

/* The readers' patterns have no pair of brackets, which only fnmatch would take for a set. */
#define g_pattern_match_simple(pattern, text) (fnmatch(pattern, text, FNM_NOESCAPE) == 0)
#define g_str_has_prefix(text, prefix) (strncmp(text, prefix, strlen(prefix)) == 0)

static inline bool g_str_has_suffix(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

static inline int g_strcmp0(const char *a, const char *b)
{
    return a != NULL && b != NULL ? strcmp(a, b) : (a != NULL) - (b != NULL);
}

static inline char *g_strndup(const char *text, size_t length)
{
    return text != NULL ? strncpy(g_new0(char, length + 1), text, length) : NULL;
}

static inline char *g_strdup(const char *text)
{
    return text != NULL ? g_strndup(text, strlen(text)) : NULL;
}

static inline const char *g_strstr_len(const char *text, gssize length, const char *wanted)
{
    g_autofree char *part = g_strndup(text, (size_t)length);
    const char *found = strstr(part, wanted);

    return found != NULL ? text + (found - part) : NULL;
}

static inline char *g_ascii_strdown(const char *text, gssize length)
{
    char *copy = g_strndup(text, length >= 0 ? (size_t)length : strlen(text));

    for (char *at = copy; *at != '\0'; at++)
        *at = g_ascii_tolower(*at);
    return copy;
}

static inline char *g_strchomp(char *text)
{
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

__attribute__((format(printf, 1, 2))) static inline char *g_strdup_printf(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = g_malloc(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

/* The readers join only two parts. */
#define g_strconcat(first, second, end) g_strdup_printf("%s%s", first, second)
#define g_build_filename(directory, name, end) g_strdup_printf("%s/%s", directory, name)

typedef char **GStrv;

static inline GStrv g_strsplit(const char *text, const char *separator, int most)
{
    GPtrArray *parts = g_ptr_array_new();

    for (const char *rest = *text != '\0' ? text : NULL; rest != NULL;) {
        const char *end = (int)parts->len + 1 == most ? NULL : strstr(rest, separator);

        g_ptr_array_add(parts, g_strndup(rest, end != NULL ? (size_t)(end - rest) : strlen(rest)));
        rest = end != NULL ? end + strlen(separator) : NULL;
    }
    g_ptr_array_add(parts, NULL);
    return g_ptr_array_free(parts, FALSE);
}

static inline guint g_strv_length(GStrv parts)
{
    guint count = 0;

    while (parts[count] != NULL)
        count++;
    return count;
}

static inline GStrv g_strdupv(GStrv parts)
{
    GStrv copy = parts != NULL ? g_new0(char *, g_strv_length(parts) + 1) : NULL;

    for (size_t i = 0; parts != NULL && parts[i] != NULL; i++)
        copy[i] = g_strdup(parts[i]);
    return copy;
}

static inline void g_strfreev(GStrv parts)
{
    for (size_t i = 0; parts != NULL && parts[i] != NULL; i++)
        free(parts[i]);
    free(parts);
}

static inline void cleanup_GStrv(GStrv *parts)
{
    g_strfreev(*parts);
}

typedef struct {
    char *str;
    size_t len;
    size_t capacity;
} GString;

static inline GString *g_string_set_size(GString *string, size_t length)
{
    if (length >= string->capacity)
        string->str = g_realloc(string->str, string->capacity = 2 * length + 1);
    string->str[string->len = length] = '\0';
    return string;
}

/* Takes over `text`. */
static inline GString *append_owned(GString *string, char *text)
{
    const size_t end = string->len;

    memcpy(g_string_set_size(string, end + strlen(text))->str + end, text, string->len - end);
    free(text);
    return string;
}

static inline void g_string_append_c(GString *string, char byte)
{
    const size_t end = string->len;

    g_string_set_size(string, end + 1)->str[end] = byte;
}

static inline void cleanup_GString(GString **string)
{
    free((*string)->str);
    free(*string);
}

#define g_string_sized_new(size) g_string_set_size(g_new0(GString, 1), 0)
#define g_string_new(text) append_owned(g_new0(GString, 1), g_strdup(text))
#define g_string_append_printf(string, ...) append_owned(string, g_strdup_printf(__VA_ARGS__))
#define g_string_truncate(string, length) g_string_set_size(string, MIN(length, (string)->len))

static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static inline const char *g_utf8_next_char(const char *at)
{
    while (continues_character(*++at))
        continue;
    return at;
}

static inline const char *g_utf8_find_prev_char(const char *start, const char *at)
{
    while (at > start)
        if (!continues_character(*--at))
            return at;
    return NULL;
}

/* The readers decode a character only to ask whether it is a space, and a paste has plain ones. */
#define g_utf8_get_char_validated(at, length) ((unsigned char)*(at))
#define g_unichar_isspace(character) (isspace(character) != 0)

#endif
