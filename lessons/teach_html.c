/* The course's pages: one that stands alone, or those of a site. */
#include "lessons/course.h"

#include "base/io/path.h"
#include "lessons/author.h"
#include "render/page/markup.h"
#include "render/page/page.h"

#define COURSE_TITLE "How PostgreSQL inserts WAL"

typedef struct {
    const question_t *question;
    const course_t *course;
    const char *directory; /* of a site, or NULL */
    failure_t *failure;
} book_t;

static word_t link_to(const book_t *book, size_t number)
{
    word_t link;

    snprintf(link.text, sizeof link.text,
             book->directory != NULL ? "lesson-%zu.html" : "#lesson-%zu", number);
    return link;
}

static bool open_page(const book_t *book, page_t *page, const char *name, const char *title)
{
    const bool in_site = book->directory != NULL;

    *page = (page_t){.script = in_site ? "goal.js" : NULL};
    return page_open(page, in_site ? path_in(book->directory, name).text : name, title,
                     book->failure);
}

static bool write_terms(const book_t *book, FILE *stream)
{
    walsim_answer_t *terms = walsim_list(book->question->walsim, "terms", NULL, book->failure);

    markup(stream, "<dl class=\"terms\">\n");
    for (size_t row = 0; row < walsim_rows(terms); row++) {
        const char *pattern = text_at(terms, row, "pattern");
        const char *term = text_at(terms, row, "name");

        markup(stream, "<dt data-pattern=\"%s\">%s</dt><dd>%s</dd>\n",
               *pattern != '\0' ? pattern : term, term, text_at(terms, row, "description"));
    }
    markup(stream, "</dl>\n");

    const bool is_listed = terms != NULL;
    walsim_answer_free(terms);
    return is_listed;
}

/* A lesson's page has it folded, for course.js to explain the terms from. */
static bool write_glossary(const book_t *book, const page_t *page, bool folded)
{
    fputs(folded ? "<details class=\"glossary\"><summary>Glossary</summary>\n"
                 : "<h1>Glossary</h1>\n",
          page->file.stream);
    const bool written = write_terms(book, page->file.stream);
    fputs(folded ? "</details>\n" : "", page->file.stream);
    return written;
}

static void write_contents(const book_t *book, FILE *stream)
{
    markup(stream,
           "<header>\n<p class=\"eyebrow\">A course in contention</p>\n<h1>" COURSE_TITLE
           "</h1>\n<p class=\"lede\">In each lesson you predict what a server will do, watch a "
           "simulation of it, "
           "read why, and then change it to reach a goal. You need not know PostgreSQL.</p>\n"
           "<nav aria-label=\"Lessons\"><ol class=\"contents\">\n");
    for (size_t i = 0; i < book->course->count; i++)
        markup(stream, "<li><a href=\"%s\">%s</a> <small>%s</small></li>\n",
               link_to(book, i + 1).text, book->course->lessons[i]->title,
               book->course->lessons[i]->summary);
    markup(stream, "</ol></nav>\n</header>\n");
}

static bool write_lesson(const book_t *book, author_t *author, FILE *stream, size_t number)
{
    *author = (author_t){.stream = stream,
                         .number = number,
                         .level = book->directory != NULL ? 1 : 2,
                         .failure = book->failure};
    handle_announce(book->question->walsim, "Lesson %zu", number);
    return attempt_begin(&author->attempt, book->question, book->course->lessons[number - 1],
                         book->failure) &&
           author_lesson(author);
}

bool teach_in_html(const question_t *question, const course_t *course, const char *path,
                   failure_t *failure)
{
    const book_t book = {question, course, NULL, failure};
    bool written = true;
    author_t author;
    page_t page;

    if (!open_page(&book, &page, path, COURSE_TITLE))
        return false;
    write_contents(&book, page.file.stream);
    for (size_t number = 1; written && number <= course->count; number++)
        written = write_lesson(&book, &author, page.file.stream, number);
    return page_close(&page, written && write_glossary(&book, &page, true), failure);
}

static void write_neighbours(const book_t *book, FILE *stream, size_t number)
{
    markup(stream, "<nav class=\"neighbours\" aria-label=\"Lessons\"><a href=\"course.html\">All "
                   "lessons</a>\n");
    if (number < book->course->count)
        markup(stream, "<a rel=\"next\" href=\"%s\">Next: %s</a>", link_to(book, number + 1).text,
               book->course->lessons[number]->title);
    markup(stream, "</nav>\n");
}

/* Its exercises also go to the plan for a class. */
static bool write_lesson_page(const book_t *book, size_t number, FILE *plan)
{
    author_t author;
    page_t page;

    if (!open_page(book, &page, link_to(book, number).text,
                   book->course->lessons[number - 1]->title))
        return false;
    const bool written = write_lesson(book, &author, page.file.stream, number);
    write_neighbours(book, page.file.stream, number);
    author.stream = plan;
    return page_close(&page, written && write_glossary(book, &page, true), book->failure) &&
           author_exercises(&author);
}

bool teach_in_site(const question_t *question, const course_t *course, const char *directory,
                   failure_t *failure)
{
    const book_t book = {question, course, directory, failure};
    page_t page;

    if (!open_page(&book, &page, "course.html", COURSE_TITLE))
        return false;
    write_contents(&book, page.file.stream);
    if (!page_close(&page, true, failure) ||
        !open_page(&book, &page, "glossary.html", "Glossary") ||
        !page_close(&page, write_glossary(&book, &page, false), failure) ||
        !open_page(&book, &page, "class.html", "A class of 90 minutes"))
        return false;

    bool written = page_include(page.file.stream, "class.html", failure);
    for (size_t number = 1; written && number <= course->count; number++)
        written = write_lesson_page(&book, number, page.file.stream);
    return page_close(&page, written, failure);
}
