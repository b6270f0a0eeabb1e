/* The part of libcsv that formats/table/cut.c uses. See glib.h for the reason. */
#ifndef WALSIM_WEB_CSV_H
#define WALSIM_WEB_CSV_H

#include <glib.h>

struct csv_parser {
    GString field;
    char delimiter;
    enum {
        CSV_BEFORE_FIELD,
        CSV_UNQUOTED,
        CSV_QUOTED,
        CSV_AFTER_QUOTE
    } state;
    size_t quote_at; /* where the quote that may have closed the field is in it */
    bool is_in_row;
};

typedef void csv_field_function_t(void *bytes, size_t length, void *context);
typedef void csv_row_function_t(int terminator, void *context);

/* It always behaves as with the options CSV_REPALL_NL and CSV_APPEND_NULL. */
#define csv_init(parser, options) (void)(*(parser) = (struct csv_parser){0})
#define csv_set_delim(parser, byte) (void)((parser)->delimiter = (char)(byte))
#define csv_set_realloc_func(parser, function) (void)0
#define csv_free(parser) free((parser)->field.str)

static inline void csv_end_field(struct csv_parser *parser, csv_field_function_t *field,
                                 void *context)
{
    g_string_set_size(&parser->field,
                      parser->state == CSV_AFTER_QUOTE ? parser->quote_at : parser->field.len);
    field(parser->field.str, parser->field.len, context);
    g_string_set_size(&parser->field, 0);
    parser->state = CSV_BEFORE_FIELD;
}

/* As in libcsv, a quote that turns out not to close its field is part of the text. */
static inline void csv_take(struct csv_parser *parser, char byte)
{
    const bool is_blank = byte == ' ' || byte == '\t';

    if (parser->state == CSV_BEFORE_FIELD && (is_blank || byte == '"')) {
        parser->state = is_blank ? CSV_BEFORE_FIELD : CSV_QUOTED;
    } else if (parser->state == CSV_AFTER_QUOTE && byte == '"' &&
               parser->quote_at + 1 == parser->field.len) {
        parser->state = CSV_QUOTED;
    } else {
        if (parser->state == CSV_BEFORE_FIELD) {
            parser->state = CSV_UNQUOTED;
        } else if (parser->state != CSV_UNQUOTED && byte == '"') {
            parser->state = CSV_AFTER_QUOTE;
            parser->quote_at = parser->field.len;
        } else if (parser->state == CSV_AFTER_QUOTE && !is_blank) {
            parser->state = CSV_QUOTED;
        }
        g_string_append_c(&parser->field, byte);
    }
}

static inline void csv_fini(struct csv_parser *parser, csv_field_function_t *field,
                            csv_row_function_t *row, void *context)
{
    if (!parser->is_in_row)
        return;
    csv_end_field(parser, field, context);
    row('\n', context);
    parser->is_in_row = false;
}

static inline void csv_parse(struct csv_parser *parser, const char *bytes, size_t length,
                             csv_field_function_t *field, csv_row_function_t *row, void *context)
{
    for (const char *at = bytes; at < bytes + length; at++) {
        if (parser->state == CSV_QUOTED || (*at != parser->delimiter && *at != '\n'))
            csv_take(parser, *at);
        else if (*at != '\n')
            csv_end_field(parser, field, context);
        else if (parser->is_in_row)
            csv_fini(parser, field, row, context);
        else
            row('\n', context);
        parser->is_in_row |= parser->state != CSV_BEFORE_FIELD || *at == parser->delimiter;
    }
}

#endif
