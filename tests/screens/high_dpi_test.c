// The game on a scaled display, where a window has more pixels than its size says.
#include "support/game.h"

#include "screens/config/config_screen.h"

#include <SDL.h>

// Wraps SDL_GetWindowSize (--wrap) to simulate a display with two pixels per point.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __real_SDL_GetWindowSize(SDL_Window *window, int *w, int *h);
void __wrap_SDL_GetWindowSize(SDL_Window *window, int *w, int *h);
void __wrap_SDL_GetWindowSize(SDL_Window *window, int *w, int *h)
{
    __real_SDL_GetWindowSize(window, w, h);
    *w /= 2;
    *h /= 2;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

TEST(drawing_uses_pixels_and_the_mouse_uses_points)
{
    nf_app *app = open_game();
    assert_string_equal(SDL_GetHint("SDL_WINDOWS_DPI_AWARENESS"), "permonitorv2");
    nf_app_begin(app, nf_config_screen(app, &(nf_chart){.keys = 4}));
    resize_window(app, 2560, 1440);
    assert_near(nf_canvas_scale(app->ui.canvas), 2, 0);
    assert_near(app->ui.bounds.w, 1280, 0);
    assert_near(app->ui.bounds.h, 720, 0);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 1200, .y = 700}});
    nf_app_frame(app);
    assert_near(app->ui.pointer_x, 1200, 0.01);
    assert_near(app->ui.pointer_y, 700, 0.01);
    assert_true(nf_app_close(app));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandboxed(drawing_uses_pixels_and_the_mouse_uses_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
