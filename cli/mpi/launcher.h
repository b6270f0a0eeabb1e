/* What mpirun, mpiexec or srun says in the environment. Reading it does not start MPI. */
#ifndef WALSIM_CLI_MPI_LAUNCHER_H
#define WALSIM_CLI_MPI_LAUNCHER_H

#include <stdbool.h>

/* Whether such a program started this one, and passes its output on. */
bool launcher_is_present(void);

/* Whether it may have started several ranks, and WALSIM_MPI=off does not keep them apart. */
bool launcher_wants_mpi(void);

#endif
