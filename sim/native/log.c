/* Creates, writes and syncs the WAL buffers and the file of a native run. */
#include "sim/native/log.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    FILL_PAGES = 32, /* in one call, as when PostgreSQL fills a new segment */
};

static const unsigned char zero_page[WAL_PAGE_SIZE];

/* Goes on after a write that was cut short. Returns 0 or an errno. */
static int write_all(int file, struct iovec *parts, int count, uint64_t offset)
{
    while (count > 0) {
        const ssize_t written = pwritev(file, parts, count, (off_t)offset);
        if (written == 0)
            return ENOSPC;
        if (written < 0 && errno != EINTR)
            return errno;

        size_t done = written < 0 ? 0 : (size_t)written;
        offset += done;
        for (; count > 0 && done >= parts->iov_len; count--, parts++)
            done -= parts->iov_len;
        if (count > 0)
            *parts = (struct iovec){(char *)parts->iov_base + done, parts->iov_len - done};
    }
    return 0;
}

static int fill_file(const log_t *log)
{
    int error = 0;
    for (uint64_t at = 0; at < log->file_size && error == 0; at += FILL_PAGES * WAL_PAGE_SIZE) {
        struct iovec parts[FILL_PAGES];
        for (int i = 0; i < FILL_PAGES; i++)
            parts[i] = (struct iovec){(void *)zero_page, WAL_PAGE_SIZE};
        error = write_all(log->file, parts, FILL_PAGES, at);
    }
    return error;
}

static bool create_file(log_t *log, const char *directory, failure_t *failure)
{
    g_autofree char *path = g_build_filename(directory, "walsim-log-XXXXXX", NULL);

    log->file = g_mkstemp(path);
    if (log->file < 0)
        return fail(failure, FAILURE_INPUT, "cannot create the log in %s: %s", directory,
                    strerror(errno));
    unlink(path);

    const int error = fill_file(log);
    return error == 0 || fail(failure, FAILURE_SYSTEM, "cannot write the log in %s: %s", directory,
                              strerror(error));
}

static bool create_ring(log_t *log, failure_t *failure)
{
    const size_t bytes = log->ring_pages * WAL_PAGE_SIZE;
    void *ring = NULL;

    if (posix_memalign(&ring, HUGE_PAGE_SIZE, bytes) != 0)
        return fail_no_memory(failure);
#ifdef MADV_HUGEPAGE
    madvise(ring, bytes, MADV_HUGEPAGE); /* only advice; small pages just cost some TLB misses */
#endif
    log->ring = memset(ring, 0, bytes);
    return true;
}

bool log_open(log_t *log, uint64_t ring_pages, const char *directory, uint64_t segments,
              failure_t *failure)
{
    *log = (log_t){.ring_pages = ring_pages, .file = -1, .file_size = segments * WAL_SEGMENT_SIZE};
    if (create_file(log, directory, failure) && create_ring(log, failure))
        return true;
    log_close(log);
    return false;
}

void log_close(log_t *log)
{
    if (log->file >= 0)
        close(log->file);
    free(log->ring);
    *log = (log_t){.file = -1};
}

void log_initialize_page(const log_t *log, lsn_t start)
{
    const page_header_t header = {.address = start};
    memcpy(memset(log_page(log, start), 0, WAL_PAGE_SIZE), &header, sizeof header);
}

/*
 * PostgreSQL writes the rest of the last page as it finds it, while others may be copying into it.
 * We write zeroes instead. That costs the same, avoids a data race, and keeps unfinished records
 * out of the file.
 */
int log_write(log_t *log, lsn_t start, uint64_t bytes, lsn_t final)
{
    struct iovec parts[] = {{log_page(log, start), final - start},
                            {(void *)zero_page, start + bytes - final}};
    log->written = final;
    return write_all(log->file, parts, 2, start % log->file_size);
}

int log_sync(const log_t *log)
{
    return fdatasync(log->file) == 0 ? 0 : errno;
}

bool log_check_file(const log_t *log, log_summary_t *summary, failure_t *failure)
{
    void *image = mmap(NULL, log->file_size, PROT_READ, MAP_SHARED, log->file, 0);
    if (image == MAP_FAILED)
        return fail(failure, FAILURE_SYSTEM, "cannot read the log back: %s", strerror(errno));

    const bool whole = log_check(image, log->file_size, log->start, log->written, summary, failure);
    munmap(image, log->file_size);
    return whole;
}
