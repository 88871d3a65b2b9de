// Exporting the whole song as it is now, saved or not, and the card that says what came of it.
#include "screens/editor/editor.h"

#include "os/path.h"
#include "publish/publish.h"

#define CARD_WIDTH 720.0F
#define INSIDE_WIDTH (CARD_WIDTH - 56)
#define BULLET_WIDTH 18.0F
#define PROBLEM_GAP 8.0F

typedef struct exporting {
    nf_publish_target target;
    nf_song_file file;
    char *name, *folder;
    char *written; // NULL if it failed.
} exporting;

static void write_song(void *context, nf_progress *progress, nf_problems *problems)
{
    exporting *task = context;
    const nf_publish_spec spec = {task->target, task->name, task->folder, .may_replace = true};
    task->written = nf_publish(&spec, &task->file, progress, problems);
    nf_song_file_close(&task->file);
    task->file = (nf_song_file){0};
}

static void free_exporting(void *context)
{
    exporting *task = context;
    nf_song_file_close(&task->file);
    free(task->name);
    free(task->folder);
    free(task->written);
    free(task);
}

static int errors_first(const void *a, const void *b)
{
    return NF_COMPARE(((const nf_problem *)b)->severity, ((const nf_problem *)a)->severity);
}

static void open_report(nf_editor *editor, void *context, nf_problems *problems)
{
    const exporting *task = context;
    editor->report =
        (nf_export_report){nf_string_copy(task->written ? task->written : task->folder),
                           !task->written, .opened_us = nf_app_now(editor->app)};
    nf_problems_print(problems);
    nf_problems_move(problems, &editor->report.problems);
    NF_SORT(editor->report.problems.list, errors_first);
}

static void start_export(nf_editor *editor, int target)
{
    const nf_document *document = editor->document;
    exporting *task = NF_NEW(exporting);
    *task = (exporting){target, nf_song_file_copy_of(&document->buffer.song, document->path),
                        nf_string_copy(nf_path_name(document->path)),
                        nf_path_join(nf_app_home(editor->app), NF_EXPORTS_FOLDER), NULL};
    nf_editor_start_task(
        editor, write_song,
        (nf_editor_task){.doing = "Exporting the song", task, open_report, free_exporting});
}

void nf_editor_export(nf_editor *editor, int unused)
{
    (void)unused;
    const nf_dialog dialog = {
        "Export the song",
        "Every difficulty goes as it is now, with the music and the art. An earlier export of the "
        "same name is replaced.",
        .answers = {[NF_PUBLISH_OSU] = NF_HINT(DIALOG_FIRST, "For osu!, as an .osz"),
                    [NF_PUBLISH_STEPMANIA] = NF_HINT(DIALOG_SECOND, "For StepMania, as a folder"),
                    [NF_PUBLISH_NOTEFALL] = NF_HINT(DIALOG_THIRD, "For Notefall, as a package"),
                    NF_HINT(BACK, "Cancel")}};
    nf_editor_offer(editor, dialog, start_export);
}

// ---- The report

void nf_editor_close_report(nf_editor *editor)
{
    free(editor->report.path);
    nf_problems_clear(&editor->report.problems);
    editor->report = (nf_export_report){0};
}

void nf_editor_report_event(nf_editor *editor, const nf_event *event)
{
    nf_export_report *report = &editor->report;
    const int last = NF_MAX((int)report->problems.list.count - 1, 0);
    report->first_shown = NF_CLAMP(report->first_shown + nf_event_list_step(event, 4), 0, last);
    if (event->action == NF_ACTION_DIALOG_FIRST && !report->has_failed) {
        nf_window_copy(editor->window, report->path);
        nf_app_notify(editor->app, "The path is on the clipboard");
    } else if (event->action == NF_ACTION_BACK || event->action == NF_ACTION_CONFIRM) {
        nf_editor_close_report(editor);
    }
}

// With a clear colour it only measures. Returns its height.
static float draw_words(nf_ui *ui, nf_rect box, nf_color color, const char *text)
{
    nf_text words = {0};
    nf_text_add(&words, "");
    nf_text_add_printable(&words, text);
    if (strncmp(text, "osu!", 4) != 0) {
        words.items[0] = nf_upper(words.items[0]);
    }
    box.h = 120;
    const float height =
        nf_canvas_paragraph(ui->canvas, box, nf_with_color(NF_NOTE_TEXT, color), words.items);
    free(words.items);
    return height;
}

static float height_of(nf_ui *ui, const nf_problem *problem)
{
    const nf_rect box = {.w = INSIDE_WIDTH - BULLET_WIDTH};
    return PROBLEM_GAP + draw_words(ui, box, (nf_color){0}, problem->message);
}

// Returns how many there was no room for.
static size_t draw_problems(const nf_export_report *report, nf_ui *ui, nf_rect area)
{
    for (size_t i = (size_t)report->first_shown; i < report->problems.list.count; i++) {
        const nf_problem *problem = &report->problems.list.items[i];
        const float height = height_of(ui, problem);
        if (height > area.h + 1) {
            return report->problems.list.count - i;
        }
        nf_rect row = nf_cut_top(&area, height);
        nf_canvas_panel(ui->canvas, (nf_rect){row.x + 2, row.y + 8, 6, 6}, 3,
                        problem->severity == NF_ERROR ? NF_RED : NF_GOLD);
        nf_cut_left(&row, BULLET_WIDTH);
        draw_words(ui, row, NF_TEXT_DIM, problem->message);
    }
    return 0;
}

static const char *heading_of(const nf_export_report *report)
{
    if (report->has_failed) {
        return "What went wrong";
    }
    return report->problems.list.count ? "Changed, left out or still missing"
                                       : "Nothing was left out, and nothing is missing.";
}

static void draw_buttons(const nf_export_report *report, nf_ui *ui, nf_rect row, size_t unseen)
{
    nf_button(ui, nf_cut_right(&row, 170), (nf_hint)NF_HINT(CONFIRM, "Close"), true);
    nf_cut_right(&row, 10);
    if (!report->has_failed) {
        nf_button(ui, nf_cut_right(&row, 200), (nf_hint)NF_HINT(DIALOG_FIRST, "Copy the path"),
                  false);
    }
    if (unseen > 0 || report->first_shown > 0) {
        char label[40];
        snprintf(label, sizeof label, unseen ? "%zu more" : "Scroll", unseen);
        nf_hint_draw(ui, row, (nf_hint)NF_HINT_PAIR(UP, DOWN, label));
    }
}

void nf_editor_draw_report(const nf_editor *editor, nf_ui *ui)
{
    const nf_export_report *report = &editor->report;
    if (!report->path) {
        return;
    }
    const float path_height = report->has_failed ? 0
                                                 : 14 + draw_words(ui, (nf_rect){.w = INSIDE_WIDTH},
                                                                   (nf_color){0}, report->path);
    float height = 190 + path_height;
    for (size_t i = 0; i < report->problems.list.count && height < ui->bounds.h; i++) {
        height += height_of(ui, &report->problems.list.items[i]);
    }
    nf_rect card =
        nf_draw_overlay(ui, CARD_WIDTH, fminf(height, ui->bounds.h - 60), report->opened_us);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 40), NF_TITLE_TEXT,
                   report->has_failed ? "Not exported" : "Exported");
    nf_cut_top(&card, 6);
    if (!report->has_failed) {
        draw_words(ui, nf_cut_top(&card, path_height), NF_TEXT, report->path);
    }
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 28), nf_with_color(NF_LABEL_TEXT, NF_ACCENT),
                   heading_of(report));
    const nf_rect buttons = nf_cut_bottom(&card, 48);
    draw_buttons(report, ui, buttons, draw_problems(report, ui, card));
}
