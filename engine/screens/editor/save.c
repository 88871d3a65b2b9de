// Saving and leaving the editor, and their dialogs.
#include "screens/editor/editor.h"

#include "os/path.h"

static const struct {
    const char *title, *text; // The text follows the file's name.
    nf_hint answers[NF_MAX_ANSWERS];
} questions[] = {
    [NF_ASK_RECOVER] = {"Unsaved work",
                        "was being edited when the editor last stopped. The edits in its journal "
                        "can come back.",
                        {NF_HINT(DIALOG_RECOVER, "Recover it"),
                         NF_HINT(DIALOG_DISCARD, "Discard it")}},
    [NF_ASK_CONFLICT] =
        {"Changed outside",
         "has been saved by another program, and is not what you have here. Whichever "
         "version you do not choose is kept beside it.",
         {NF_HINT(DIALOG_KEEP_MINE, "Save mine"), NF_HINT(DIALOG_LOAD_THEIRS, "Load theirs"),
          NF_HINT(BACK, "Decide later")}},
    [NF_ASK_REWRITE] = {"Rewrite the file?",
                        "has comments or rows. Saving writes one note a line, with no comments. "
                        "The file as you typed it is kept beside it.",
                        {NF_HINT(DIALOG_SAVE, "Save, and keep a copy"), NF_HINT(BACK, "Cancel")}},
    [NF_ASK_LEAVE] = {"Save your work?",
                      "has edits that are not saved.",
                      {NF_HINT(DIALOG_SAVE, "Save and leave"),
                       NF_HINT(DIALOG_DISCARD, "Discard and leave"), NF_HINT(BACK, "Stay")}},
    [NF_ASK_QUIT] = {"Your edits would be lost",
                     "has edits that could not be written anywhere, perhaps because the disk is "
                     "full. Make room and save, or close the window again to lose them.",
                     {NF_HINT(DIALOG_SAVE, "Save and leave"), NF_HINT(BACK, "Stay")}},
    [NF_ASK_FOLDER] =
        {"The song's folder is gone",
         "was in a folder that has been moved, renamed or deleted. Put the folder back "
         "and save again, or save into a new folder of the old name, without the music.",
         {NF_HINT(BACK, "Cancel"), NF_HINT(DIALOG_KEEP_MINE, "Save in a new folder")}},
};

static void open_dialog(nf_editor *editor, nf_question question, nf_dialog dialog)
{
    nf_editor_play(editor, false);
    nf_editor_end_gesture(editor);
    memset(editor->entries, 0, sizeof editor->entries);
    editor->question = question;
    editor->dialog = dialog;
    editor->dialog.opened_us = nf_app_now(editor->app);
}

void nf_editor_offer(nf_editor *editor, nf_dialog dialog, void (*choose)(nf_editor *, int choice))
{
    open_dialog(editor, NF_ASK_CHOICE, dialog);
    editor->choose = choose;
}

void nf_editor_ask(nf_editor *editor, nf_question question)
{
    nf_dialog *dialog = &editor->dialog;
    open_dialog(editor, question, (nf_dialog){.title = questions[question].title});
    memcpy(dialog->answers, questions[question].answers, sizeof dialog->answers);
    snprintf(dialog->text, sizeof dialog->text, "%s %s", nf_path_name(editor->document->path),
             questions[question].text);
}

static void write_file(nf_editor *editor)
{
    nf_app *app = editor->app;
    char *kept;
    if (nf_document_save(editor->document, &kept, editor->problems)) {
        const char *path = editor->document->path;
        nf_app_notify(app, "Saved %s%s%s",
                      editor->document->is_imported ? path : nf_path_name(path),
                      kept ? ". What was there is now " : "", kept ? kept : "");
        editor->error_banner = (nf_error_banner){0};
        editor->has_saved = true;
        nf_problems_clear(&editor->file_warnings); // Their lines have moved.
        if (editor->leaves_once_saved) {
            nf_app_leave(app);
        }
    }
    free(kept);
}

static void write_in_new_folder(nf_editor *editor)
{
    char *folder = nf_path_folder(editor->document->path);
    if (nf_folder_create(folder, editor->problems)) {
        write_file(editor);
    }
    free(folder);
}

static void save(nf_editor *editor, bool then_leave)
{
    editor->leaves_once_saved = then_leave;
    nf_document_check_disk(editor->document);
    if (editor->document->folder_is_gone) {
        nf_editor_ask(editor, NF_ASK_FOLDER);
    } else if (editor->document->changed_on_disk || editor->document->loses_style) {
        nf_editor_ask(editor, editor->document->changed_on_disk ? NF_ASK_CONFLICT : NF_ASK_REWRITE);
    } else {
        write_file(editor);
    }
}

void nf_editor_save(nf_editor *editor, int unused)
{
    (void)unused;
    save(editor, false);
}

void nf_editor_leave(nf_editor *editor)
{
    if (nf_document_is_saved(editor->document)) {
        nf_app_leave(editor->app);
    } else {
        nf_editor_ask(editor, NF_ASK_LEAVE);
    }
}

// They are listed until the file changes again.
static void show_file_warnings(nf_editor *editor, nf_problems *warnings)
{
    nf_problems_clear(&editor->file_warnings);
    nf_problems_move(warnings, &editor->file_warnings);
    if (editor->file_warnings.list.count > 0) {
        nf_editor_show_tab(editor, NF_WARNINGS_TAB);
        editor->warnings_scroll = (nf_tween){0};
    }
}

static void reload(nf_editor *editor)
{
    nf_problems problems = {0};
    char *kept;
    const bool ok = nf_document_reload(editor->document, &kept, &problems);
    editor->error_banner =
        ok ? (nf_error_banner){0} : nf_error_banner_of(nf_problems_worst(&problems));
    nf_problems_print(&problems);
    if (ok) {
        const size_t count = problems.list.count;
        editor->property = NF_NO_PROPERTY;
        show_file_warnings(editor, &problems);
        nf_editor_set_chart(editor, editor->chart);
        nf_app_notify(editor->app, "Reloaded%s%s%s", count ? ", with warnings" : "",
                      kept ? ". Your version is now " : "", kept ? kept : "");
    }
    nf_problems_clear(&problems);
    free(kept);
}

static void resolve_recovery(nf_editor *editor, bool accepted)
{
    const size_t edits = editor->document->offer.unsaved_edits;
    nf_document_resolve_recovery(editor->document, accepted);
    const nf_undo_step *last = editor->document->buffer.last_step;
    nf_editor_set_chart(editor, last ? last->chart : editor->chart);
    if (last && last->kind == NF_STEP_NOTES) {
        nf_editor_reveal(editor, last);
    }
    if (accepted) {
        nf_app_notify(editor->app, "Recovered %zu edit%s", edits, edits == 1 ? "" : "s");
    }
}

static void apply_answer(nf_editor *editor, nf_action answer)
{
    if (editor->question == NF_ASK_RECOVER) {
        resolve_recovery(editor, answer == NF_ACTION_DIALOG_RECOVER);
        if (editor->document->changed_on_disk) {
            nf_editor_ask(editor, NF_ASK_CONFLICT);
        }
    } else if (answer == NF_ACTION_DIALOG_LOAD_THEIRS) {
        reload(editor);
    } else if (answer == NF_ACTION_DIALOG_DISCARD) {
        editor->discards = true;
        nf_app_leave(editor->app);
    } else if (answer == NF_ACTION_BACK) {
        return;
    } else if (editor->question == NF_ASK_CHOICE) {
        editor->choose(editor, (int)answer - NF_ACTION_DIALOG_FIRST);
    } else if (editor->question == NF_ASK_LEAVE || editor->question == NF_ASK_QUIT) {
        save(editor, true);
    } else if (editor->question == NF_ASK_FOLDER) {
        write_in_new_folder(editor);
    } else {
        write_file(editor);
    }
}

void nf_editor_answer(nf_editor *editor, const nf_event *event)
{
    const nf_action answer = nf_dialog_event(&editor->dialog, event);
    if (nf_dialog_has_answer(&editor->dialog, answer)) {
        editor->dialog = (nf_dialog){0};
        apply_answer(editor, answer);
    }
}

void nf_editor_poll_file(nf_editor *editor, int64_t wall_us)
{
    const int64_t modified_ns = editor->document->watch.known.modified_ns;
    const bool is_free = !editor->dialog.title && !editor->task.job && !editor->report.path;
    const bool has_changed = is_free && nf_document_poll(editor->document, wall_us);
    editor->error_banner =
        editor->document->changed_on_disk ? editor->error_banner : (nf_error_banner){0};
    if (modified_ns != editor->document->watch.known.modified_ns) {
        nf_app_request_redraw(editor->app);
    }
    if (!has_changed) {
        return;
    }
    if (nf_document_is_saved(editor->document)) {
        reload(editor);
    } else {
        editor->leaves_once_saved = false;
        nf_editor_ask(editor, NF_ASK_CONFLICT);
    }
}
