/* Preloaded into a test's own server, this makes it a disk whose flushes all take FLUSH_MS. */
#include <time.h>
#include <unistd.h>

#ifndef FLUSH_MS
#define FLUSH_MS 5
#endif

int fdatasync(int fildes)
{
    struct timespec left = {.tv_nsec = FLUSH_MS * 1000000L};

    (void)fildes;
    while (nanosleep(&left, &left) != 0)
        ;
    return 0;
}

/* Nothing waits for the real disk, which other tests keep busy. */
int fsync(int fd)
{
    (void)fd;
    return 0;
}
