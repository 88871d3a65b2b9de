// Runs one job at a time that the author waits for, under a card with its progress.
#include "screens/editor/editor.h"

#define UNSEEN_US (150 * NF_MS) // A card that showed for less would only flash.

void nf_editor_start_task(nf_editor *editor, nf_job_function *run, nf_editor_task task)
{
    nf_editor_play(editor, false);
    nf_editor_end_gesture(editor);
    memset(editor->entries, 0, sizeof editor->entries);
    task.since_us = nf_app_now(editor->app);
    task.job = nf_job_start(run, task.context, NF_JOB_NORMAL);
    editor->task = task;
}

void nf_editor_poll_task(nf_editor *editor)
{
    if (!nf_job_is_done(editor->task.job)) {
        return;
    }
    nf_editor_task task = editor->task;
    nf_problems problems = {0};
    editor->task = (nf_editor_task){0};
    if (nf_job_finish(&task.job, &problems)) {
        task.use_result(editor, task.context, &problems);
        if (task.then_saves) {
            nf_editor_save(editor, 0);
        }
    }
    task.free_context(task.context);
    nf_problems_move(&problems, editor->problems);
}

void nf_editor_abort_task(nf_editor *editor)
{
    if (editor->task.job) {
        nf_job_abort(&editor->task.job);
        editor->task.free_context(editor->task.context);
    }
}

void nf_editor_draw_task(const nf_editor *editor, nf_ui *ui)
{
    const nf_editor_task *task = &editor->task;
    if (!task->job || ui->now_us < task->since_us + UNSEEN_US) {
        return;
    }
    nf_rect card = nf_draw_overlay(ui, 440, 156, task->since_us + UNSEEN_US);
    nf_canvas_text(ui->canvas, nf_cut_top(&card, 32), NF_HEADING_TEXT, task->doing);
    nf_meter(ui, nf_rect_centred(nf_cut_top(&card, 36), card.w, 8),
             nf_progress_fraction(nf_job_progress(task->job)), ui->accent);
    nf_hint_draw(ui, card, (nf_hint)NF_HINT(BACK, "Cancel"));
}
