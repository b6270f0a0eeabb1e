#include "formats/text_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unicode/ucnv.h>

#define BYTE_ORDER_MARK "\uFEFF"

enum {
    LARGEST_MEGABYTES = 256,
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

static bool refuse_encoding(const char *start, const char *bad, const char *source,
                            failure_t *failure)
{
    int line = 1;

    for (; start < bad; start++)
        line += *start == '\n';
    return fail(failure, FAILURE_INPUT,
                "%s:%d: not UTF-8 text; if it is text, name its encoding, as in --encoding %s",
                source, line, *bad == '\0' ? "UTF-16LE" : "windows-1252");
}

bool text_decode(const void *bytes, size_t length, const char *encoding, const char *source,
                 text_t *text, failure_t *failure)
{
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
        return refuse_encoding(start, bad, source, failure);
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

static bool fail_to_read(const char *source, int error, failure_t *failure)
{
    const bool ours = error == EIO || error == ENOMEM || error == EMFILE || error == ENFILE;
    return fail(failure, ours ? FAILURE_SYSTEM : FAILURE_INPUT, "%s: cannot read: %s", source,
                error == EISDIR ? "it is a directory, not a file" : strerror(error));
}

/* Stops just past the largest size, so that an endless stream is refused too. */
static bool read_stream(FILE *stream, const char *source, text_t *raw, failure_t *failure)
{
    const size_t limit = ((size_t)LARGEST_MEGABYTES << 20) + 1;

    for (size_t capacity = 65536; raw->length < limit; capacity *= 2) {
        const size_t size = capacity < limit ? capacity : limit;
        char *grown = realloc(raw->bytes, size);
        if (grown == NULL)
            return fail_no_memory(failure);
        raw->bytes = grown;
        raw->length += fread(grown + raw->length, 1, size - raw->length, stream);
        if (ferror(stream))
            return fail_to_read(source, errno, failure);
        if (raw->length < size)
            break;
    }
    return true;
}

const char *text_source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool text_read(const char *path, const char *encoding, text_t *text, failure_t *failure)
{
    *text = (text_t){0};
    if (*path == '\0')
        return fail(failure, FAILURE_INPUT, "the file name is empty");
    const char *source = text_source_name(path);
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (stream == NULL)
        return fail_to_read(source, errno, failure);

    text_t raw = {0};
    const bool ok = read_stream(stream, source, &raw, failure) &&
                    text_decode(raw.bytes, raw.length, encoding, source, text, failure);
    text_free(&raw);
    if (stream != stdin)
        (void)fclose(stream);
    return ok;
}
