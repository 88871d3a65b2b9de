// Choosing the song's pictures, by name or by dropping them on the window.
#include "screens/editor/editor.h"

#include "files/asset_paths.h"
#include "os/path.h"

enum { MAX_PICTURE_MIB = 64 };

typedef struct copying {
    nf_chart_field field;
    char *source, *folder;
    char *copy; // NULL until it has been made.
} copying;

static void copy_picture(void *context, nf_progress *progress, nf_problems *problems)
{
    (void)progress;
    copying *task = context;
    nf_text bytes = {0};
    char *stem = nf_path_stem(task->source);
    char *ending = nf_string_printf(".%s", nf_path_extension(task->source));
    char *copy = nf_unused_path(task->folder, stem, ending);
    if (nf_file_read(task->source, MAX_PICTURE_MIB, &bytes, problems) &&
        nf_folder_create(task->folder, problems) &&
        nf_file_write(copy, bytes.items, bytes.count, problems)) {
        task->copy = nf_string_copy(nf_path_name(copy));
    }
    free(copy);
    free(ending);
    free(stem);
    free(bytes.items);
}

static bool set_name(nf_editor *editor, nf_chart_field field, const char *name)
{
    return nf_editor_apply(editor, (nf_edit){NF_EDIT_TEXT, .field = field, .text = name}, false);
}

static void use_copy(nf_editor *editor, void *context, nf_problems *problems)
{
    (void)problems;
    const copying *task = context;
    if (task->copy && set_name(editor, task->field, task->copy)) {
        nf_app_notify(editor->app, "Copied %s to the song's folder", task->copy);
    }
}

static void free_copying(void *context)
{
    copying *task = context;
    free(task->source);
    free(task->folder);
    free(task->copy);
    free(task);
}

static void set_from_path(nf_editor *editor, nf_chart_field field, const char *path)
{
    copying *task = NF_NEW(copying);
    *task = (copying){field, nf_path_resolve(path), nf_path_folder(editor->document->path), NULL};
    if (nf_path_is_within(task->source, task->folder)) {
        char *name = nf_path_relative(task->source, task->folder);
        set_name(editor, field, name);
        free(name);
        free_copying(task);
    } else {
        nf_editor_start_task(
            editor, copy_picture,
            (nf_editor_task){.doing = "Copying the picture", task, use_copy, free_copying});
    }
}

static void warn_if_missing(nf_editor *editor, const char *name)
{
    nf_asset_paths *assets = nf_asset_paths_create(editor->document->path);
    char *found = nf_asset_paths_find(assets, name, NF_MEDIA_PICTURE);
    if (!found) {
        nf_warn(editor->problems, name, "there is no such picture in the song's folder");
    }
    free(found);
    nf_asset_paths_destroy(assets);
}

bool nf_editor_set_picture(nf_editor *editor, nf_chart_field field, const char *name)
{
    if (nf_path_root_length(name) == 0) {
        if (*name) {
            warn_if_missing(editor, name);
        }
        return set_name(editor, field, name);
    }
    if (nf_file_stat(name).kind != NF_FILE_REGULAR ||
        !nf_has_media_extension(name, NF_MEDIA_PICTURE)) {
        return nf_fail(editor->problems, name, "there is no picture there");
    }
    set_from_path(editor, field, name);
    return true;
}

static void use_dropped(nf_editor *editor, int choice)
{
    static const nf_chart_field fields[] = {NF_BACKGROUND, NF_BANNER, NF_JACKET};
    nf_editor_show_tab(editor, NF_SONG_TAB);
    set_from_path(editor, fields[choice], editor->dropped_picture);
}

void nf_editor_drop(nf_editor *editor, const char *path)
{
    if (!nf_has_media_extension(path, NF_MEDIA_PICTURE)) {
        nf_app_import(editor->app, path);
        return;
    }
    nf_dialog dialog = {"Use this picture?", .answers = {NF_HINT(DIALOG_FIRST, "As the background"),
                                                         NF_HINT(DIALOG_SECOND, "As the banner"),
                                                         NF_HINT(DIALOG_THIRD, "As the jacket"),
                                                         NF_HINT(BACK, "Cancel")}};
    snprintf(dialog.text, sizeof dialog.text, "%.300s will be kept in the song's folder.",
             nf_path_name(path));
    free(editor->dropped_picture);
    editor->dropped_picture = nf_string_copy(path);
    editor->property = NF_NO_PROPERTY;
    nf_editor_offer(editor, dialog, use_dropped);
}
