#include "support/desktop.h"

#include "os/path.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

void start_desktop(void)
{
    process server = start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten",
                           "tcp", "-noreset");
    await(strchr(contents(server.out_path), '\n'));
    setenv("DISPLAY", keep(nf_string_printf(":%ld", strtol(contents(server.out_path), NULL, 10))),
           1);
}

process start_sound_server(void)
{
    const char *here = keep(nf_path_resolve("."));
    const process server = start(
        "env", keep(nf_string_printf("HOME=%s", here)), "pulseaudio", "-n", "--exit-idle-time=-1",
        "-L",
        keep(
            nf_string_printf("module-native-protocol-unix socket=%s/sound auth-anonymous=1", here)),
        "-L", "module-null-sink sink_name=ear rate=48000 format=s16le channels=2 norewinds=1");
    setenv("PULSE_SERVER", keep(nf_string_printf("unix:%s/sound", here)), 1);
    setenv("SDL_AUDIODRIVER", "pulseaudio", 1);
    await(strstr(run("pactl", "list", "short", "sinks").out, "ear"));
    return server;
}

uint32_t pixel_at(int x, int y)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    XImage *image = XGetImage(display, DefaultRootWindow(display), x, y, 1, 1, AllPlanes, ZPixmap);
    uint32_t color = XGetPixel(image, 0, 0) & 0xFFFFFF;
    XDestroyImage(image);
    XCloseDisplay(display);
    return color;
}

// An accent colour has at least one channel at full.
static bool is_accent(uint32_t color)
{
    return NF_MAX(color >> 16, NF_MAX(color >> 8 & 255, color & 255)) == 255;
}

screen screen_showing(void)
{
    enum { WELL = 0x06070C, PANEL = 0x161A28, FIRST_LANE = 0xE8ECF8, BACKDROP = 0x0D0F18 };
    if (is_accent(pixel_at(PLAY_BUTTON_X, PLAY_BUTTON_Y))) {
        return SELECT_SCREEN;
    }
    if (pixel_at(620, 368) == FIRST_LANE && pixel_at(1200, 368) == FIRST_LANE) {
        return RESULTS_SCREEN;
    }
    if ((pixel_at(40, 594) & 255) > (pixel_at(40, 596) & 255) + 20) { // The line above its help.
        return CONFIG_SCREEN;
    }
    if (pixel_at(430, 360) == PANEL) {
        return PAUSE_SCREEN;
    }
    return pixel_at(5, 5) == BACKDROP && pixel_at(474, 715) == WELL ? PLAY_SCREEN : NO_SCREEN;
}
