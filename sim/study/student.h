/* Student's t distribution. GSL has it, but the browser build has no GSL. */
#ifndef WALSIM_SIM_STUDY_STUDENT_H
#define WALSIM_SIM_STUDY_STUDENT_H

/* The t for which -t to t holds this share of the distribution. */
double student_bound(double confidence, int freedom);

#endif
