/*
 * The part of GLib that the readers in formats/ use, because Debian has no GLib for WebAssembly.
 * With it, a page reads a paste with the very code of the command line. Each function does what
 * GLib's manual says, and that includes ending the program when memory runs out.
 */
#ifndef WALSIM_WEB_GLIB_H
#define WALSIM_WEB_GLIB_H

#include "glib/arrays.h"
#include "glib/memory.h"
#include "glib/strings.h"

/* A page has no files. */
#define g_file_test(path, test) false

#endif
