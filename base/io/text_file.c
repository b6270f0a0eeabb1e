#include "base/io/text_file.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unicode/ucnv.h>

#include "base/place.h"

#define BYTE_ORDER_MARK "\uFEFF"

enum {
    LARGEST_MEGABYTES = 256,
    PART_BYTES = 1 << 20,
    DOS_END_OF_FILE = 0x1A,
    ESCAPE = 0x1B,
};

/* The bytes at `at` that say nothing: a mark, a colour code such as ESC [ 3 2 m, or a CR. */
static size_t idle_length(const char *at)
{
    if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        return strlen(BYTE_ORDER_MARK);
    if (at[0] == ESCAPE && at[1] == '[') {
        const size_t last = 2 + strspn(at + 2, "0123456789;");
        return at[last] == 'm' || at[last] == 'K' ? last + 1 : 0;
    }
    if (at[0] == '\r')
        return at[1] == '\n' ? 1 : at[1] == '\r' && at[2] == '\n' ? 2 : 0;
    return at[0] == DOS_END_OF_FILE && at[1] == '\0';
}

/* Leaves \n between lines. Returns false if there are more control codes than a log may hold. */
static bool normalise(text_t *text)
{
    const bool has_nul = strlen(text->bytes) < text->length;
    size_t controls = 0;

    text->length = 0;
    for (const char *at = text->bytes; *at != '\0';) {
        const size_t idle = idle_length(at);
        const unsigned char byte = (unsigned char)*at;

        at += idle > 0 ? idle : 1;
        if (idle > 0)
            continue;
        controls += byte < ' ' && (byte < '\a' || byte > '\r') && byte != ESCAPE;
        text->bytes[text->length++] = (char)(byte == '\r' ? '\n' : byte);
    }
    text->bytes[text->length] = '\0';
    return !has_nul && controls <= 1 + text->length / 50;
}

/* What to do about a file that is known by its first bytes not to be text, or NULL. */
static const char *advice_for_signature(const void *bytes, size_t length)
{
    static const struct {
        const char *signature;
        size_t length;
        const char *advice;
    } known[] = {
        {"\x1F\x8B", 2, "it is compressed with gzip, so unpack it first"},
        {"\xFD\x37zXZ", 5, "it is compressed with xz, so unpack it first"},
        {"\x28\xB5\x2F\xFD", 4, "it is compressed with zstd, so unpack it first"},
        {"PK\x03\x04", 4, "it is a spreadsheet or a zip archive, so save it as CSV or unpack it"},
        {"\xD0\xCF\x11\xE0", 4, "it is a spreadsheet or a document, so save it as CSV or text"},
        {"%PDF-", 5, "it is a PDF document"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (length >= known[i].length && memcmp(bytes, known[i].signature, known[i].length) == 0)
            return known[i].advice;

    /* XLogLongPageHeaderData: a magic number of 0xD1nn, and a flag that says so. */
    const unsigned char *header = bytes;
    if (length >= 4 && header[1] == 0xD1 && (header[2] & 0xF2) == 0x02 && header[3] == 0)
        return "it is a segment of WAL, so give walsim what pg_waldump prints for it";
    return NULL;
}

bool encoding_check(const char *encoding, failure_t *failure)
{
    UErrorCode status = U_ZERO_ERROR;

    ucnv_close(ucnv_open(encoding, &status));
    if (status == U_MEMORY_ALLOCATION_ERROR)
        return fail_no_memory(failure);
    return (U_SUCCESS(status) && *encoding != '\0') ||
           fail(failure, FAILURE_INPUT,
                "--encoding: \"%.100s\" is unknown; try windows-1252, UTF-16LE or Shift_JIS",
                encoding);
}

/* Stops counting where an int does. */
static int add_lines(int lines, const char *start, const char *end)
{
    for (; start < end; start++)
        lines += *start == '\n' && lines < INT_MAX / 2;
    return lines;
}

static bool refuse_encoding(const char *start, const char *bad, place_t place, failure_t *failure)
{
    return fail(failure, FAILURE_INPUT,
                "%s:%d: not UTF-8 text; if it is text, name its encoding, as in --encoding %s",
                place.source, add_lines(place.line, start, bad),
                *bad == '\0' ? "UTF-16LE" : "windows-1252");
}

/* `place` is that of the first byte. */
static bool decode(const void *bytes, size_t length, const char *encoding, place_t place,
                   text_t *text, failure_t *failure)
{
    const char *source = place.source;
    const char *advice = advice_for_signature(bytes, length);
    const char *start = length > 0 ? bytes : "";
    const size_t capacity = 3 * length + 4; /* no byte becomes more than three */
    UErrorCode status = U_ZERO_ERROR;
    const char *bad = NULL;

    *text = (text_t){0};
    if (length > (size_t)LARGEST_MEGABYTES << 20)
        return fail(failure, FAILURE_INPUT, "%s: too large to read: it has more than %dMB", source,
                    LARGEST_MEGABYTES);
    if (advice != NULL)
        return fail(failure, FAILURE_INPUT, "%s: not a text file: %s", source, advice);

    const char *from = ucnv_detectUnicodeSignature(start, (int32_t)length, NULL, &status);
    if (from == NULL)
        from = g_utf8_validate_len(start, length, &bad) ? "UTF-8" : encoding;
    if (from == NULL)
        return refuse_encoding(start, bad, place, failure);
    text->bytes = malloc(capacity);
    if (text->bytes == NULL)
        return fail_no_memory(failure);
    text->length = (size_t)ucnv_convert("UTF-8", from, text->bytes, (int32_t)capacity - 1, start,
                                        (int32_t)length, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        fail_no_memory(failure);
    else if (U_FAILURE(status) || text->length >= capacity - 1 || !normalise(text))
        fail(failure, FAILURE_INPUT, "%s: not a text file in %s: it holds binary data", source,
             from);
    else
        return true;
    text_free(text);
    return false;
}

bool text_decode(const void *bytes, size_t length, const char *encoding, const char *source,
                 text_t *text, failure_t *failure)
{
    return decode(bytes, length, encoding, (place_t){source, 1}, text, failure);
}

static bool fail_to_read(const char *source, int error, failure_t *failure)
{
    const bool ours = error == EIO || error == ENOMEM || error == EMFILE || error == ENFILE;
    return fail(failure, ours ? FAILURE_SYSTEM : FAILURE_INPUT, "%s: cannot read: %s", source,
                error == EISDIR ? "it is a directory, not a file" : strerror(error));
}

const char *text_source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool text_stream_open(text_stream_t *stream, const char *path, const char *encoding,
                      failure_t *failure)
{
    *stream = (text_stream_t){.source = text_source_name(path), .encoding = encoding};
    if (*path == '\0')
        return fail(failure, FAILURE_INPUT, "the file name is empty");
    stream->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    return stream->file != NULL || fail_to_read(stream->source, errno, failure);
}

/* Stops just past the largest size, so that an endless stream is refused too. */
static bool read_more(text_stream_t *stream, failure_t *failure)
{
    const size_t limit = ((size_t)LARGEST_MEGABYTES << 20) + 1;
    text_t *raw = &stream->raw;
    const size_t size = MIN(limit, 2 * raw->length + PART_BYTES);
    char *grown = realloc(raw->bytes, size);

    if (grown == NULL)
        return fail_no_memory(failure);
    raw->bytes = grown;
    raw->length += fread(grown + raw->length, 1, size - raw->length, stream->file);
    stream->has_ended = raw->length < size || size == limit;
    return !ferror(stream->file) || fail_to_read(stream->source, errno, failure);
}

bool text_stream_next(text_stream_t *stream, const char *boundary, text_t *part, failure_t *failure)
{
    text_t *raw = &stream->raw;
    const char *cut = NULL;

    *part = (text_t){0};
    while (cut == NULL && !stream->has_ended) {
        if (!read_more(stream, failure))
            return false;
        if (boundary != NULL && !stream->has_ended)
            cut = g_strrstr_len(raw->bytes, (gssize)raw->length, boundary);
    }
    const size_t length = cut != NULL ? (size_t)(cut + 1 - raw->bytes) : raw->length;
    if (!decode(raw->bytes, length, stream->encoding,
                (place_t){stream->source, stream->lines_read + 1}, part, failure))
        return false;
    stream->lines_read = add_lines(stream->lines_read, raw->bytes, raw->bytes + length);
    raw->length -= length;
    memmove(raw->bytes, raw->bytes + length, raw->length);
    return true;
}

void text_stream_close(text_stream_t *stream)
{
    text_free(&stream->raw);
    if (stream->file != NULL && stream->file != stdin)
        (void)fclose(stream->file);
}

bool text_read(const char *path, const char *encoding, text_t *text, failure_t *failure)
{
    text_stream_t stream;

    *text = (text_t){0};
    const bool read = text_stream_open(&stream, path, encoding, failure) &&
                      text_stream_next(&stream, NULL, text, failure);
    text_stream_close(&stream);
    return read;
}
