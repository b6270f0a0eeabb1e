/* The course's pages: one that stands alone, or those of a site. */
#include "lessons/course.h"

#include "base/io/path.h"
#include "lessons/html.h"
#include "render/page/markup.h"
#include "render/page/page.h"

#define COURSE_TITLE "How PostgreSQL inserts WAL"

typedef struct {
    const question_t *question;
    const course_t *course;
    const char *directory; /* of a site, or NULL */
    bool has_answers;
    failure_t *failure;
} course_pages_t;

static word_t link_to(const course_pages_t *pages, size_t number)
{
    word_t link;

    snprintf(link.text, sizeof link.text,
             pages->directory != NULL ? "lesson-%zu.html" : "#lesson-%zu", number);
    return link;
}

static bool open_page(const course_pages_t *pages, page_t *page, const char *name,
                      const char *title)
{
    const bool in_site = pages->directory != NULL;

    *page = (page_t){.script = in_site ? "trial.js" : NULL};
    return page_open(page, in_site ? path_in(pages->directory, name).text : name, title,
                     pages->failure);
}

/* A lesson's page has it folded, for terms.js to explain the terms from. */
static bool write_glossary(const course_pages_t *pages, const page_t *page, bool folded)
{
    fputs(folded ? "<details class=\"glossary\"><summary>Glossary</summary>\n"
                 : "<h1>Glossary</h1>\n",
          page->file.stream);
    const bool written =
        write_terms_html(pages->question->walsim, page->file.stream, folded, pages->failure);
    fputs(folded ? "</details>\n" : "", page->file.stream);
    return written;
}

static void write_contents(const course_pages_t *pages, FILE *stream)
{
    markup(stream,
           "<header>\n<p class=\"eyebrow\">A course in contention</p>\n<h1>" COURSE_TITLE
           "</h1>\n<p class=\"lede\">In each lesson you predict what a server will do, watch a "
           "simulation of it, "
           "read why, and then change it to reach a goal. You need not know PostgreSQL.</p>\n"
           "<nav aria-label=\"Lessons\"><ol class=\"contents\">\n");
    for (size_t i = 0; i < pages->course->count; i++)
        markup(stream, "<li data-key=\"%s\"><a href=\"%s\">%s</a> <small>%s</small></li>\n",
               progress_key(pages->question, pages->course->lessons[i]).text,
               link_to(pages, i + 1).text, pages->course->lessons[i]->title,
               pages->course->lessons[i]->summary);
    markup(stream, "</ol></nav>\n</header>\n");
}

static bool write_lesson(const course_pages_t *pages, lesson_writer_t *writer, FILE *stream,
                         size_t number)
{
    *writer = (lesson_writer_t){.stream = stream,
                                .number = number,
                                .level = pages->directory != NULL ? 1 : 2,
                                .has_answers = pages->has_answers,
                                .failure = pages->failure};
    handle_announce(pages->question->walsim, "Lesson %zu", number);
    return attempt_begin(&writer->attempt, pages->question, pages->course->lessons[number - 1],
                         pages->failure) &&
           write_lesson_html(writer);
}

bool teach_in_html(const question_t *question, const course_t *course, const char *path,
                   bool has_answers, failure_t *failure)
{
    const course_pages_t pages = {question, course, NULL, has_answers, failure};
    bool written = true;
    lesson_writer_t writer;
    page_t page;

    if (!open_page(&pages, &page, path, COURSE_TITLE))
        return false;
    write_contents(&pages, page.file.stream);
    for (size_t number = 1; written && number <= course->count; number++)
        written = write_lesson(&pages, &writer, page.file.stream, number);
    return page_close(&page, written && write_glossary(&pages, &page, true), failure);
}

static void write_neighbours(const course_pages_t *pages, FILE *stream, size_t number)
{
    markup(stream, "<nav class=\"neighbours\" aria-label=\"Lessons\"><a href=\"course.html\">All "
                   "lessons</a>\n");
    if (number < pages->course->count)
        markup(stream, "<a rel=\"next\" href=\"%s\">Next: %s</a>", link_to(pages, number + 1).text,
               pages->course->lessons[number]->title);
    markup(stream, "</nav>\n");
}

/* Its exercises also go to the teacher's plan, and without their answers to the students' sheet. */
static bool write_lesson_page(const course_pages_t *pages, size_t number, FILE *plan, FILE *sheet)
{
    lesson_writer_t writer;
    page_t page;

    if (!open_page(pages, &page, link_to(pages, number).text,
                   pages->course->lessons[number - 1]->title))
        return false;
    const bool written = write_lesson(pages, &writer, page.file.stream, number);
    write_neighbours(pages, page.file.stream, number);
    writer.stream = plan;
    if (!page_close(&page, written && write_glossary(pages, &page, true), pages->failure) ||
        (pages->has_answers && !write_exercises_html(&writer)))
        return false;
    writer.stream = sheet;
    writer.has_answers = false;
    return write_exercises_html(&writer);
}

static bool write_lesson_pages(const course_pages_t *pages, FILE *plan)
{
    page_t sheet;

    if (!open_page(pages, &sheet, "exercises.html", "Exercises"))
        return false;

    bool written = page_include(sheet.file.stream, "exercises.html", pages->failure);
    for (size_t number = 1; written && number <= pages->course->count; number++)
        written = write_lesson_page(pages, number, plan, sheet.file.stream);
    return page_close(&sheet, written && write_glossary(pages, &sheet, true), pages->failure);
}

/* The plan gives away the point of each lesson, so a copy for students has only a word in its
 * place. */
bool teach_in_site(const question_t *question, const course_t *course, const char *directory,
                   bool has_answers, failure_t *failure)
{
    const course_pages_t pages = {question, course, directory, has_answers, failure};
    page_t page;

    if (!open_page(&pages, &page, "course.html", COURSE_TITLE))
        return false;
    write_contents(&pages, page.file.stream);
    if (!page_close(&page, write_glossary(&pages, &page, true), failure) ||
        !open_page(&pages, &page, "glossary.html", "Glossary") ||
        !page_close(&page, write_glossary(&pages, &page, false), failure) ||
        !open_page(&pages, &page, "class.html", "Teaching the course"))
        return false;
    if (!has_answers)
        markup(page.file.stream,
               "<h1>Teaching the course</h1>\n<p>This copy is for students, so it has neither the "
               "teacher's plan nor the answers. It does have <a href=\"exercises.html\">all the "
               "exercises on one page</a>.</p>\n");
    return page_close(&page,
                      (!has_answers || page_include(page.file.stream, "class.html", failure)) &&
                          write_lesson_pages(&pages, page.file.stream) &&
                          write_glossary(&pages, &page, true),
                      failure);
}
