/*
 * Finds the extent of a block and splits its lines into cells. It also rejoins rows that a mail
 * program has wrapped, and quoted cells that span lines.
 */
#include "formats/table/block.h"

#include <string.h>

#include "base/words.h"

enum {
    MAX_WRAPS = 8 /* the most lines that one row can have been wrapped over */
};

/*
 * The lines of one block. If the table is inside a comment, all begin with the same comment mark.
 */
typedef struct {
    block_bounds_t bounds;
    layout_t layout;
    size_t margin;
    const char *anchor;
} lines_t;

static void free_row(void *row)
{
    table_row_free(&((block_row_t *)row)->cut);
}

GArray *block_new(void)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(block_row_t));

    g_array_set_clear_func(rows, free_row);
    return rows;
}

static span_t text_of(const paste_t *paste, size_t line, size_t margin)
{
    const span_t whole = span_line(paste->lines[line].start);

    return span_trim((span_t){whole.start + MIN(margin, span_length(whole)), whole.end});
}

/* The comma in "1,234 LWLock:WALWrite" does not separate cells. */
static bool has_comma_between_cells(span_t text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (*at == ',' && (at == text.start || !g_ascii_isdigit(at[-1]) || !g_ascii_isdigit(at[1])))
            return true;
    return span_has_byte(text, ',') && !span_has_byte(text, ' ');
}

static bool is_laid_out(const paste_t *paste, size_t line, span_t text, layout_t layout)
{
    const char *raw = paste->lines[line].raw;

    if (span_length(text) == 0 || (layout >= LAYOUT_PAIRS && span_has_byte(text, '|')))
        return false;
    switch (layout) {
    case LAYOUT_BARS:
        return span_has_byte(text, '|');
    case LAYOUT_TABS:
        return strchr(raw + strspn(raw, " "), '\t') != NULL;
    case LAYOUT_SEMICOLONS:
        return span_has_byte(text, ';');
    case LAYOUT_COMMAS:
        return span_has_byte(text, ',');
    case LAYOUT_PAIRS:
        return span_has_byte(text, '=') || span_has_byte(text, ':');
    default:
        return layout_is_of_blanks(layout);
    }
}

/*
 * Returns the next cell: one word or, in LAYOUT_COLUMNS, words that are separated by single spaces.
 */
static span_t next_piece(const char *at, layout_t layout)
{
    span_t piece = {at + strspn(at, " \t"), NULL};

    piece.end = piece.start + strcspn(piece.start, " \t");
    while (layout == LAYOUT_COLUMNS && *piece.end == ' ' && strchr(" \t", piece.end[1]) == NULL)
        piece.end += 1 + strcspn(piece.end + 1, " \t");
    return piece;
}

/* Returns where the cells begin in a line's raw text, after any comment mark. */
static const char *raw_cells(const paste_t *paste, size_t line)
{
    const char *raw = paste->lines[line].raw;
    const char *first = raw + strspn(raw, " \t");
    const size_t margin = table_margin(first);

    return margin > 0 ? first + margin : raw;
}

static table_row_t cut_at_blanks(const char *raw, layout_t layout)
{
    GPtrArray *cells = g_ptr_array_new();

    for (span_t piece = next_piece(raw, layout); span_length(piece) > 0;
         piece = next_piece(piece.end, layout))
        g_ptr_array_add(cells, g_strndup(piece.start, span_length(piece)));
    return table_row_of(cells);
}

/*
 * A leading tab is an empty cell only if it goes beyond the indentation of the anchor, which is the
 * line from which the block was found.
 */
static table_row_t cut_at_tabs(const lines_t *lines, size_t line)
{
    const char *raw = raw_cells(lines->bounds.paste, line);
    const size_t indent = MIN(strspn(raw, " \t"), strspn(lines->anchor, " \t"));

    return table_cut(span_of(raw + indent), "\t", QUOTES_IN_LINE);
}

/* Returns the name before `separator`, which is an = or a colon, and the word after it. */
static table_row_t cut_pair(span_t text, const char *separator)
{
    GPtrArray *cells = g_ptr_array_new();
    span_t name = span_trim((span_t){text.start, separator});
    const char *value = separator + 1 + strspn(separator + 1, " \"");
    const char *end = value + strcspn(value, " \n\"");

    name.end -= span_length(name) > 0 && name.end[-1] == '"';
    for (name.start = name.end; name.start > text.start && strchr(NAME_CHARACTERS, name.start[-1]);)
        name.start--;
    if (scan(end, " kB| MB| GB| TB", NULL) && *end == ' ')
        end += strlen(" MB");
    g_ptr_array_add(cells, g_strndup(name.start, span_length(name)));
    g_ptr_array_add(cells, g_strndup(value, (size_t)(end - value)));
    return table_row_of(cells);
}

static table_row_t cut_line(const lines_t *lines, size_t line, span_t text)
{
    switch (lines->layout) {
    case LAYOUT_BARS:
        return table_cut(text, "|", QUOTES_DROPPED);
    case LAYOUT_TABS:
        return cut_at_tabs(lines, line);
    case LAYOUT_SEMICOLONS:
        return table_cut(text, ";", QUOTES_IN_LINE);
    case LAYOUT_COMMAS:
        return table_cut(text, ",", QUOTES_IN_LINE);
    default:
        return cut_at_blanks(raw_cells(lines->bounds.paste, line), lines->layout);
    }
}

/* In aligned names and values, the longest name has only one blank after it, so split there. */
static void split_first_word(table_row_t *row)
{
    char **cells = g_strsplit(row->cells[0], " ", 2);

    table_row_free(row);
    *row = (table_row_t){.cells = cells, .cell_count = g_strv_length(cells)};
}

static void add_rows_of_line(const lines_t *lines, block_row_t row, span_t text, GArray *rows)
{
    if (lines->layout != LAYOUT_PAIRS) {
        row.cut = cut_line(lines, row.first_line, text);
        if (lines->layout == LAYOUT_COLUMNS && row.cut.cell_count == 1 && rows->len > 0)
            split_first_word(&row.cut);
        row.cut.text = text;
        g_array_append_val(rows, row);
        return;
    }
    for (const char *at = text.start; at < text.end; at++) {
        if (*at != '=' && *at != ':')
            continue;
        row.cut = cut_pair(text, at);
        row.cut.text = text;
        g_array_append_val(rows, row);
        row.after_gap = false;
        /* Skip the value, so that the colons of a time do not start new pairs. */
        at += strspn(at + 1, " \"");
        at += strcspn(at + 1, " \n\"=");
    }
}

static lines_t lines_at(block_bounds_t bounds, size_t line, layout_t layout)
{
    return (lines_t){bounds, layout, table_margin(bounds.paste->lines[line].start),
                     raw_cells(bounds.paste, line)};
}

GArray *block_of_line(const paste_t *paste, size_t line, layout_t layout)
{
    const lines_t lines = lines_at((block_bounds_t){paste, NULL, 0}, line, layout);
    const span_t text = text_of(paste, line, lines.margin);
    GArray *rows = block_new();

    if (is_laid_out(paste, line, text, layout) &&
        (layout != LAYOUT_COMMAS || has_comma_between_cells(text)))
        add_rows_of_line(&lines,
                         (block_row_t){.layout = layout, .first_line = line, .last_line = line},
                         text, rows);
    return rows;
}

typedef enum {
    LINE_OUTSIDE, /* it ends the block */
    LINE_STRAY,   /* it has no bar, and ends the block unless a row follows */
    LINE_GAP,
    LINE_RULE,
    LINE_ROW,
} line_kind_t;

static line_kind_t kind_of(const lines_t *lines, size_t line)
{
    const paste_t *paste = lines->bounds.paste;

    if (line < lines->bounds.first_line || line >= paste->line_count ||
        lines->bounds.is_taken[line])
        return LINE_OUTSIDE;

    const char *start = paste->lines[line].start;
    const span_t text = text_of(paste, line, lines->margin);
    if (*start == '\n')
        return LINE_GAP;
    if (table_margin(start) != lines->margin &&
        !(lines->margin == 0 && table_is_rule(span_line(start))))
        return LINE_OUTSIDE;
    if (scan(text.start + strspn(text.start, "+|-"), "[ RECORD %d ]", NULL) ||
        span_length(text) == 0)
        return LINE_GAP;
    if (table_is_rule(text))
        return LINE_RULE;
    if (scan(text.start, "(%d %w|```", NULL) && (span_has(text, "```") || text.end[-1] == ')'))
        return LINE_OUTSIDE;
    if (is_laid_out(paste, line, text, lines->layout))
        return LINE_ROW;
    return lines->layout == LAYOUT_BARS ? LINE_STRAY : LINE_OUTSIDE;
}

static size_t find_first_line(const lines_t *lines, size_t line)
{
    while (line > 0 && kind_of(lines, line - 1) >= LINE_RULE)
        line--;
    return line;
}

/* Returns the number of cells shown by the rule below a header, or 0 if there is no rule. */
static size_t width_by_rule(const lines_t *lines, size_t line)
{
    for (size_t below = line + 1; below <= line + MAX_WRAPS; below++) {
        const line_kind_t kind = kind_of(lines, below);
        size_t width = 1;

        if (kind != LINE_RULE && kind != LINE_ROW && kind != LINE_STRAY)
            break;
        if (kind != LINE_RULE)
            continue;
        const span_t rule = text_of(lines->bounds.paste, below, lines->margin);
        for (const char *at = rule.start; at < rule.end; at++)
            width += *at == '+' || *at == '|';
        return width;
    }
    return 0;
}

static size_t count_cells(span_t text)
{
    size_t count = 1;

    for (const char *at = text.start; at < text.end; at++)
        count += *at == '|';
    return count;
}

/* Rejoins a row that was wrapped. If only its last cell was wrapped, the line ends with a bar. */
static span_t unwrap(const lines_t *lines, size_t width, size_t *line)
{
    span_t text = text_of(lines->bounds.paste, *line, lines->margin);

    for (int i = 0; i < MAX_WRAPS && lines->margin == 0; i++) {
        const line_kind_t next = kind_of(lines, *line + 1);

        if (next != LINE_ROW && next != LINE_STRAY)
            break;
        const span_t more = text_of(lines->bounds.paste, *line + 1, 0);
        const bool lacks_last =
            next == LINE_STRAY && width > 0 && *text.start != '|' && text.end[-1] == '|' &&
            (g_ascii_isdigit(*more.start) || kind_of(lines, *line + 2) == LINE_RULE);

        if (!lacks_last && count_cells((span_t){text.start, more.end}) > width)
            break;
        if (!lacks_last && count_cells(text) >= width)
            break;
        text.end = more.end;
        ++*line;
    }
    return text;
}

/* In CSV, a quoted cell such as a query may go on over several lines. */
static span_t close_quotes(const lines_t *lines, size_t *line)
{
    const paste_t *paste = lines->bounds.paste;
    const span_t text = text_of(paste, *line, lines->margin);

    if (!span_has_byte(text, '"'))
        return text;
    g_auto(table_row_t) row =
        table_cut(text, lines->layout == LAYOUT_COMMAS ? "," : ";", QUOTES_ACROSS_LINES);
    while (!row.unclosed && *line + 1 < paste->line_count &&
           paste->lines[*line + 1].start < row.text.end)
        ++*line;
    return row.unclosed ? text : row.text;
}

/* psql ends a line of a cell with + if the cell continues on the next line. */
static bool continues_below(span_t text)
{
    return text.end[-1] == '+' || g_strstr_len(text.start, (gssize)span_length(text), "+|") != NULL;
}

/* After an empty line, the block continues only with a row like the previous one. */
static bool starts_another(const lines_t *lines, const GArray *rows, size_t line)
{
    const span_t text = text_of(lines->bounds.paste, line, lines->margin);
    const block_row_t *last = &g_array_index(rows, block_row_t, rows->len - 1);

    if (lines->layout >= LAYOUT_PAIRS || kind_of(lines, line + 1) == LINE_RULE)
        return true;
    g_auto(table_row_t) row = cut_line(lines, line, text);
    return !row.unclosed && row.cell_count != last->cut.cell_count;
}

static bool is_first_record(const lines_t *lines, size_t line)
{
    return span_has(span_line(lines->bounds.paste->lines[line].start), "[ RECORD 1 ]");
}

GArray *block_around(block_bounds_t bounds, size_t line, layout_t layout)
{
    const lines_t lines = lines_at(bounds, line, layout);
    GArray *rows = block_new();
    block_row_t row = {.layout = layout};
    bool is_continued = false;
    bool after_blank = false;
    size_t width = 0;

    for (size_t at = find_first_line(&lines, line);; at++) {
        const line_kind_t kind = kind_of(&lines, at);

        if (kind == LINE_OUTSIDE || (kind == LINE_STRAY && kind_of(&lines, at + 1) != LINE_ROW) ||
            (kind == LINE_GAP && is_first_record(&lines, at)) ||
            (kind == LINE_ROW && after_blank && rows->len > 0 && starts_another(&lines, rows, at)))
            return rows;
        row.after_rule |= kind == LINE_RULE;
        row.after_gap |= kind == LINE_GAP || kind == LINE_STRAY;
        after_blank = kind == LINE_GAP && span_length(text_of(bounds.paste, at, lines.margin)) == 0;
        if (kind != LINE_ROW)
            continue;
        if (layout == LAYOUT_BARS && (rows->len == 0 || row.after_gap) &&
            width_by_rule(&lines, at) > 0)
            width = width_by_rule(&lines, at);
        row.first_line = at;
        const span_t text = layout == LAYOUT_COMMAS || layout == LAYOUT_SEMICOLONS
                                ? close_quotes(&lines, &at)
                                : unwrap(&lines, width, &at);
        row.last_line = at;
        if (!is_continued)
            add_rows_of_line(&lines, row, text, rows);
        is_continued = layout == LAYOUT_BARS && continues_below(text);
        row = (block_row_t){.layout = layout};
    }
}

/* The horizontal distance between two pieces of different lines. */
static ptrdiff_t gap_between(span_t a, const char *a_line, span_t b, const char *b_line)
{
    return MAX(a.start - a_line, b.start - b_line) - MIN(a.end - a_line, b.end - b_line);
}

/* Returns the line that shows where the columns are: a rule with gaps in it, or else the header. */
static const char *guide_of(const paste_t *paste, const block_row_t *header, layout_t *layout)
{
    const size_t below = header->last_line + 1;
    const char *rule = below < paste->line_count ? raw_cells(paste, below) : "";
    const span_t dashes = span_trim(span_of(rule + strspn(rule, "\t")));
    const bool has_columns = table_is_rule(dashes) && span_has_byte(dashes, ' ');

    *layout = has_columns ? LAYOUT_WORDS : header->layout;
    return has_columns ? rule : raw_cells(paste, header->first_line);
}

void block_align(const paste_t *paste, const block_row_t *header, block_row_t *row)
{
    layout_t layout;
    const char *names = guide_of(paste, header, &layout);
    const char *words = raw_cells(paste, row->first_line);
    const bool has_rule = names != raw_cells(paste, header->first_line);

    if (!has_rule && row->cut.cell_count == header->cut.cell_count)
        return;

    GPtrArray *cells = g_ptr_array_new();
    span_t name = next_piece(names, layout);
    span_t word = next_piece(words, LAYOUT_WORDS);

    while (span_length(name) > 0) {
        const span_t next = next_piece(name.end, layout);
        span_t cell = {word.start, word.start};

        for (; span_length(word) > 0 &&
               (span_length(next) == 0 ||
                gap_between(word, words, name, names) <= gap_between(word, words, next, names));
             word = next_piece(word.end, LAYOUT_WORDS))
            cell.end = word.end;
        g_ptr_array_add(cells, g_strndup(cell.start, span_length(cell)));
        name = next;
    }
    const span_t text = row->cut.text;
    table_row_free(&row->cut);
    row->cut = table_row_of(cells);
    row->cut.text = text;
}
