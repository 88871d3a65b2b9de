#include "support/videos.h"

static void run_ffmpeg(char *arguments)
{
    const result made = run("sh", "-c", keep(nf_string_printf("ffmpeg -v error -y %s", arguments)));
    free(arguments);
    assert_int_equal(made.status, 0);
}

void write_counter_video(const char *path, const char *options)
{
    needs_posix();
    run_ffmpeg(nf_string_printf(
        "-f lavfi -i \"nullsrc=s=%dx%d:r=%d,format=yuv420p,"
        "geq=lum='16+219*mod(floor(N/pow(2,floor(X*8/W))),2)':cb=128:cr=128\" -frames:v %d %s '%s'",
        COUNTER_W, COUNTER_H, COUNTER_FPS, COUNTER_FRAMES, options, path));
}

int read_counter(const uint32_t *row, int w, int mask)
{
    int number = 0;
    for (int bit = 0; bit < 8; bit++) {
        number |= ((row[(2 * bit + 1) * w / 16] >> 8 & 255) > 128) << bit;
    }
    return number & mask;
}

void write_busy_video(const char *path, int seconds)
{
    run_ffmpeg(nf_string_printf("-f lavfi -i testsrc2=s=1280x720:r=30:d=%d -vf noise=alls=6:allf=t "
                                "-c:v libx264 -preset veryfast -b:v 3M -pix_fmt yuv420p '%s'",
                                seconds, path));
}

void write_busy_picture(const char *path)
{
    run_ffmpeg(nf_string_printf("-f lavfi -i testsrc2=s=1920x1080 -frames:v 1 '%s'", path));
}
