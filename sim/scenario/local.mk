libwalsim_a_SOURCES += \
	sim/scenario/catalog.c sim/scenario/catalog.h \
	sim/scenario/draft.c sim/scenario/draft.h \
	sim/scenario/expression.c sim/scenario/expression.h \
	sim/scenario/layer.c sim/scenario/layer.h \
	sim/scenario/locate.c sim/scenario/locate.h \
	sim/scenario/numeral.c sim/scenario/numeral.h \
	sim/scenario/postgres_names.c sim/scenario/postgres_names.h \
	sim/scenario/quotes.c sim/scenario/quotes.h \
	sim/scenario/remarks.c \
	sim/scenario/resolve.c \
	sim/scenario/scenario.c sim/scenario/scenario.h \
	sim/scenario/scenario_file.c sim/scenario/scenario_file.h \
	sim/scenario/script.c sim/scenario/script.h \
	sim/scenario/script_tables.c \
	sim/scenario/script_values.c \
	sim/scenario/settings.c sim/scenario/settings.def sim/scenario/settings.h \
	sim/scenario/shape.c sim/scenario/shape.h \
	sim/scenario/statement.c sim/scenario/statement.h \
	sim/scenario/step_syntax.c sim/scenario/step_syntax.h \
	sim/scenario/units.c sim/scenario/units.h \
	sim/scenario/value.c sim/scenario/value.h \
	sim/scenario/value_format.c \
	sim/scenario/words.c sim/scenario/words.h
