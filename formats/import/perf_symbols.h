/* Maps a line of a perf report to the function of walsim's CPU profile that it counts towards. */
#ifndef WALSIM_FORMATS_IMPORT_PERF_SYMBOLS_H
#define WALSIM_FORMATS_IMPORT_PERF_SYMBOLS_H

#include "formats/scan.h"
#include "model/function.h"

#define NOT_THE_BENCHMARK FUNCTION_COUNT /* an idle CPU, or another program */

/* `before` is what stands between the line's shares and its mark: the command and the file. */
function_t perf_symbol_function(span_t before, bool is_kernel, const char *symbol);

#endif
