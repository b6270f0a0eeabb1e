/* What tells builds apart, for processes that exchange jobs as bytes. */
#ifndef WALSIM_BASE_FINGERPRINT_H
#define WALSIM_BASE_FINGERPRINT_H

/* The version, and the checksum from scripts/fingerprint. make writes the definition. */
extern const char build_fingerprint[];

#endif
