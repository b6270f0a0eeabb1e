#include "cli/mpi/launcher.h"

#include <stdlib.h>
#include <string.h>

/* The number of ranks as text, "" if the launcher does not tell, or NULL if there is none. */
static const char *rank_count(void)
{
    const char *count = getenv("OMPI_COMM_WORLD_SIZE"); /* Open MPI's mpirun */

    if (count == NULL)
        count = getenv("PMI_SIZE"); /* MPICH, Intel MPI, srun --mpi=pmi2 */
    if (count != NULL || getenv("PMIX_RANK") == NULL)
        return count;
    count = getenv("SLURM_STEP_NUM_TASKS"); /* srun --mpi=pmix */
    return count != NULL ? count : "";
}

bool launcher_is_present(void)
{
    return rank_count() != NULL;
}

bool launcher_wants_mpi(void)
{
    const char *count = rank_count();
    const char *choice = getenv("WALSIM_MPI");

    return count != NULL && strcmp(count, "1") != 0 &&
           (choice == NULL || strcmp(choice, "off") != 0);
}
