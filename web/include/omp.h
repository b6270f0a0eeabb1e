/* OpenMP on one thread, for the browser. Its workers are other processes, as MPI's ranks are. */
#ifndef WALSIM_WEB_INCLUDE_OMP_H
#define WALSIM_WEB_INCLUDE_OMP_H

#define omp_get_max_threads() 1
#define omp_get_num_procs() 1
#define omp_get_thread_num() 0

/* It only serves to warn of long work, and a page shows its progress. */
#define omp_get_wtime() 0.0

#endif
