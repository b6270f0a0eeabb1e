CORE_FILES += \
	scenario/catalog.c scenario/costs.c scenario/draft.c scenario/expression.c \
	scenario/instance.c scenario/layer.c \
	scenario/locate.c scenario/numeral.c scenario/observed.c scenario/outside.c \
	scenario/postgres_names.c \
	scenario/quotes.c scenario/range.c \
	scenario/remarks.c scenario/resolve.c scenario/scenario.c scenario/scenario_file.c \
	scenario/script.c scenario/script_tables.c scenario/script_values.c scenario/setting_list.c \
	scenario/server_conf.c scenario/settings.c scenario/shape.c scenario/standby_names.c \
	scenario/statement.c scenario/step_syntax.c \
	scenario/uncertainty.c scenario/uncertainty_file.c scenario/units.c \
	scenario/value.c \
	scenario/value_format.c scenario/variation.c
