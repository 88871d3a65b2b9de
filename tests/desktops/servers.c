#include "desktops/servers.h"

#include "os/path.h"

#include <sys/stat.h>
#include <unistd.h>

void start_sway(void)
{
    const char *folder = keep(nf_path_join(getenv("XDG_RUNTIME_DIR"), "sway"));
    write_json("sway/config", "output HEADLESS-1 resolution 1280x720\ndefault_border none\n"
                              "xwayland disable\nswaybg_command -\n");
    const char *as_user = "";
    if (geteuid() == 0) { // Sway refuses to run as root.
        assert_int_equal(chmod(".", 0711), 0);
        assert_int_equal(run("chown", "-R", "65534:65534", "sway").status, 0);
        as_user = "setpriv --reuid=65534 --regid=65534 --clear-groups";
    }
    start("env", keep(nf_string_printf("XDG_RUNTIME_DIR=%s", folder)), "WLR_BACKENDS=headless",
          "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1", "SWAYSOCK=sway/control", "sh", "-c",
          keep(nf_string_printf("exec %s sway -c sway/config", as_user)));
    setenv("SWAYSOCK", "sway/control", 1);
    await(run("swaymsg", "-t", "get_version").status == 0);
    setenv("WAYLAND_DISPLAY", keep(nf_path_join(folder, "wayland-1")), 1);
    setenv("SDL_VIDEODRIVER", "wayland", 1);
    unsetenv("SDL_RENDER_DRIVER"); // On Wayland, SDL shows a picture only through OpenGL.
    unsetenv("SDL_FRAMEBUFFER_ACCELERATION");
}

bool sway_holds_off_screen_saver(void)
{
    return strstr(run("swaymsg", "-r", "-t", "get_tree").out, "\"inhibit_idle\": true");
}

void start_pipewire(void)
{
    const char *here = getenv("XDG_RUNTIME_DIR");
    const char *home = keep(nf_string_printf("HOME=%s", here));
    const char *bus = keep(nf_string_printf("unix:path=%s/bus", here));
    start("dbus-daemon", "--session", "--nofork", "--address", bus); // WirePlumber needs it.
    await(exists("bus"));
    setenv("DBUS_SESSION_BUS_ADDRESS", bus, 1);
    start("env", home, "pipewire");
    await(exists("pipewire-0"));
    start("env", home, "wireplumber");
    await(strstr(run("pw-cli", "list-objects", "Metadata").out, "\"default\""));
    setenv("SDL_AUDIODRIVER", "pipewire", 1);
}

void add_pipewire_sink(void)
{
    const char *sink = "{ factory.name=support.null-audio-sink node.name=ear "
                       "media.class=Audio/Sink object.linger=true audio.position=[FL FR] }";
    assert_int_equal(run("pw-cli", "create-node", "adapter", sink).status, 0);
}
