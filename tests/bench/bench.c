// The benchmark program's entry point and shared helpers.
#include "bench/bench.h"

#include "os/path.h"

#include <time.h>

static int ascending(const void *a, const void *b)
{
    return NF_COMPARE(*(const double *)a, *(const double *)b);
}

double percentile(measurements *all, int percent)
{
    NF_SORT(*all, ascending);
    return all->count ? all->items[(all->count - 1) * (size_t)percent / 100] : NAN;
}

int64_t thread_cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * NF_SECOND + now.tv_nsec / 1000;
}

double peak_mib(pid_t id)
{
    const char *line =
        strstr(contents(keep(nf_string_printf("/proc/%d/status", (int)id))), "VmHWM:");
    return line ? strtod(line + strlen("VmHWM:"), NULL) / 1024 : NAN;
}

void use_opengl(void)
{
    setenv("SDL_RENDER_DRIVER", "opengl", 1);
    unsetenv("SDL_FRAMEBUFFER_ACCELERATION");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(void);
    } benches[] = {{"ear", measure_judging_error},  {"frames", time_frames},
                   {"memory", measure_play_memory}, {"idle", time_idling},
                   {"launch", time_launch},         {"loading", time_loading},
                   {"songs", time_songs},           {"growth", time_growth},
                   {"select", time_song_select},    {"skin", time_heavy_skin},
                   {"server", time_server},         {"rooms", measure_full_rooms},
                   {"link", measure_bad_link},      {"match", measure_judging_in_a_match}};
    const char *wanted = argc > 1 ? argv[1] : NULL;
    bool known = false;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 3 && strcmp(wanted, "editor") == 0) {
        time_editor(argv[2]);
        return 0;
    }
    if (argc == 3 && (strcmp(wanted, "growth") == 0 || strcmp(wanted, "skin") == 0)) {
        char *path = nf_path_resolve(argv[2]);
        assert_int_equal(enter_sandbox(NULL), 0);
        (*wanted == 'g' ? time_growth_of : time_skin)(keep(path));
        return leave_sandbox(NULL);
    }
    if (argc == 2 && (strcmp(wanted, "library") == 0 || strcmp(wanted, "blank") == 0)) {
        (*wanted == 'l' ? time_library : show_blank_window)();
        return 0;
    }
    for (size_t i = 0; i < NF_COUNT(benches); i++) {
        if (!wanted || strcmp(wanted, benches[i].name) == 0) {
            assert_int_equal(enter_sandbox(NULL), 0);
            benches[i].measure();
            leave_sandbox(NULL);
            known = true;
        }
    }
    if (!known) {
        fputs("usage: tools/bench [ear|frames|memory|idle|select|launch|loading|songs|server|\n"
              "    rooms|link|match|growth [PROGRAM]|skin [FOLDER]|library|editor FILE]\n",
              stderr);
    }
    return known ? 0 : 2;
}
