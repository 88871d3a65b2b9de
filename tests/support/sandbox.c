#include "support/sandbox.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/tree.h"
#include "support/system.h"

#include <unistd.h>

typedef struct sandbox {
    char *folder;
    nf_strings kept;
    NF_ARRAY(pid_t) running;
    bool failed, was_skipped;
} sandbox;

// The working directory and the environment are global already, so the sandbox is too.
static sandbox *current(void)
{
    static sandbox box;
    return &box;
}

const char *keep(char *string)
{
    NF_PUSH(current()->kept, string);
    return string;
}

int enter_sandbox(void **state)
{
    (void)state;
    *current() = (sandbox){.folder = make_temporary_folder()};
    if (!current()->folder || chdir(current()->folder) != 0) {
        return -1;
    }
    setenv("NOTEFALL_HOME", keep(nf_path_join(current()->folder, "home")), 1);
    setenv("NOTEFALL_HOST_ADDRESS", "127.0.0.1:0", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    unsetenv("SDL_DISKAUDIOFILE");
    unsetenv("SDL_DISKAUDIODELAY");
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("XDG_RUNTIME_DIR", current()->folder, 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus", 1);
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XMODIFIERS");
    return 0;
}

int leave_sandbox(void **state)
{
    (void)state;
    sandbox *box = current();
    while (box->running.count > 0) { // The newest first: a game before its X server.
        pid_t id = box->running.items[--box->running.count];
        if (id > 0) {
            stop_program(id);
        }
    }
    const int status = chdir("/");
    nf_tree_delete(box->folder);
    box->failed |= exists(box->folder) && !box->was_skipped; // Windows cannot delete what is open.
    free(box->folder);
    nf_strings_free(&box->kept);
    free(box->running.items);
    return status | box->failed;
}

void fail_when_leaving_sandbox(void)
{
    current()->failed = true;
}

void skip_midway(void)
{
    current()->was_skipped = true;
    skip();
}

void use_fast_audio(void)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", null_device, 1);
    setenv("SDL_DISKAUDIODELAY", "0", 1);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    nf_problems problems = {0};
    assert_true(nf_folder_create(keep(nf_path_folder(path)), &problems) &&
                nf_file_write(path, bytes, size, &problems));
}

void write_json(const char *path, const char *single_quoted)
{
    nf_text text = json_text(single_quoted);
    write_bytes(path, keep(text.items), text.count);
}

bool exists(const char *path)
{
    return nf_file_stat(path).kind != NF_FILE_NONE;
}

const char *contents(const char *path)
{
    nf_text text = {0};
    nf_problems problems = {0};
    nf_text_add(&text, "");
    nf_file_read(path, 1024, &text, &problems);
    nf_problems_clear(&problems);
    return keep(text.items);
}

void copy_tree(const char *from, const char *to)
{
    nf_text bytes = {0};
    nf_strings names = {0};
    if (nf_file_stat(from).kind == NF_FILE_FOLDER) {
        assert_true(nf_folder_create(to, NULL) && nf_folder_list(from, &names, NULL));
    } else {
        assert_true(nf_file_read(from, 1024, &bytes, NULL));
        write_bytes(to, bytes.items, bytes.count);
    }
    NF_EACH (char *, name, names) {
        copy_tree(keep(nf_path_join(from, *name)), keep(nf_path_join(to, *name)));
    }
    nf_strings_free(&names);
    free(bytes.items);
}

process start_process(const char *const *argv)
{
    size_t number = current()->running.count;
    process p = {0, keep(nf_string_printf("%zu.out", number)),
                 keep(nf_string_printf("%zu.err", number))};
    p.id = spawn_program(argv, p.out_path, p.err_path);
    NF_PUSH(current()->running, p.id);
    return p;
}

result finish_process(process p)
{
    int status = 0;
    await(has_program_ended(p.id, &status));
    NF_EACH (pid_t, id, current()->running) {
        *id = *id == p.id ? 0 : *id;
    }
    result r = {status, contents(p.out_path), contents(p.err_path)};
    // A sanitizer exits with 1, just as the program does on bad input.
    if (strstr(r.err, "Sanitizer") || strstr(r.err, "runtime error")) {
        fail_msg("%s", r.err);
    }
    return r;
}

void pause_or_give_up(int tries, const char *condition)
{
    if (tries > 12000) {
        fail_msg("waited a minute in vain for: %s", condition);
    }
    nf_sleep(5 * NF_MS);
}

const char *without_lamp(const char *report)
{
    const char *lamp = strstr(report, "  \"lamp\": ");
    assert_non_null(lamp);
    return keep(nf_string_printf("%.*s%s", (int)(lamp - report), report, strchr(lamp, '\n') + 1));
}
