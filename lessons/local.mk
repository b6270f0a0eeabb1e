libtools_la_SOURCES += \
	lessons/html.c lessons/html_pictures.c lessons/html_terms.c lessons/html_trial.c \
	lessons/course.c lessons/entry.c lessons/figures.c lessons/goal.c lessons/law.c lessons/lesson.c \
	lessons/attempt.c lessons/teach_html.c lessons/teach_rows.c lessons/teach_text.c
