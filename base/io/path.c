#include "base/io/path.h"

#include <stdio.h>
#include <string.h>

path_t path_in(const char *directory, const char *name)
{
    path_t path;
    if ((size_t)snprintf(path.text, sizeof path.text, "%s/%s", directory, name) >= sizeof path.text)
        path.text[0] = '\0';
    return path;
}

path_t path_directory(const char *path)
{
    path_t directory = {"."};
    const char *slash = strrchr(path, '/');
    if (slash != NULL)
        (void)snprintf(directory.text, sizeof directory.text, "%.*s",
                       slash == path ? 1 : (int)(slash - path), path);
    return directory;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}
