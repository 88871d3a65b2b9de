#include "support/system.h"

#include "os/path.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const null_device = "/dev/null";

char *make_temporary_folder(void)
{
    char folder[] = "/tmp/notefall-test-XXXXXX";
    return mkdtemp(folder) ? nf_path_resolve(folder) : NULL;
}

pid_t spawn_program(const char *const *argv, const char *out_path, const char *err_path)
{
    const pid_t id = fork();
    assert_true(id >= 0);
    if (id == 0) {
        dup2(open(out_path, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open(err_path, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        execvp(argv[0], (char *const *)argv);
        _exit(127);
    }
    return id;
}

bool has_program_ended(pid_t id, int *status)
{
    int raw = 0;
    const bool has_ended = waitpid(id, &raw, WNOHANG) == id;
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return has_ended;
}

void stop_program(pid_t id)
{
    kill(id, SIGTERM);
    kill(id, SIGCONT); // A test may have frozen it.
    waitpid(id, NULL, 0);
}
