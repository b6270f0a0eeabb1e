# Headers are listed nowhere, so every make takes the checksum. The file changes only when that does.
nodist_libcore_la_SOURCES = fingerprint.c
CLEANFILES += fingerprint.c

fingerprint.c: always
	@sum=$$($(SHELL) $(srcdir)/scripts/fingerprint $(srcdir)) && \
	line="const char build_fingerprint[] = \"$(VERSION) $$sum\";" && \
	{ grep -qsxF "$$line" $@ || echo "$$line" > $@; }

.PHONY: always
