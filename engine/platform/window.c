#include "platform/window_internal.h"

#include "base/memory.h"
#include "platform/gfx/live_texture.h"
#include <SDL_image.h>
#include <SDL_opengl.h>

enum { WIDTH = 1280, HEIGHT = 720, MIN_WIDTH = 640, MIN_HEIGHT = 480 };

// With no display SDL falls back on drawing into memory, which is right only if it was asked for.
static bool start_video(nf_problems *problems)
{
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");    // Or a composition is cut at 31 bytes.
    SDL_SetHint("SDL_IME_SHOW_UI", "1");                  // The system draws the candidates.
    SDL_SetHint("SDL_IME_IMPLEMENTED_UI", "composition"); // The same, to sdl2-compat's SDL3.
    SDL_SetHint("SDL_APP_NAME", "Notefall");
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    // By this class a desktop matches the window to notefall.desktop, whatever the program is
    // named.
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "notefall", false);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "notefall", false);
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if ((asked && *asked) ||
            (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0)) {
            return true;
        }
    }
    return nf_fail(problems, NULL,
                   "there is no display to open a window on. Only the game, play and edit "
                   "need one, and with SDL_VIDEODRIVER=dummy, play runs with no screen");
}

static bool detect_gpu(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (info.flags & SDL_RENDERER_SOFTWARE)) {
        return false;
    }
    union {
        void *address;
        const GLubyte *(APIENTRY *call)(GLenum);
    } get_string = {strstr(info.name, "opengl") ? SDL_GL_GetProcAddress("glGetString") : NULL};
    const char *name = get_string.address ? (const char *)get_string.call(GL_RENDERER) : NULL;
    return !name || !(strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

void nf_window_find_refresh_rate(nf_window *window)
{
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0;
    window->refresh_rate = known && mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

static SDL_Window *create_window(bool fullscreen)
{
    SDL_Rect screen = {0, 0, WIDTH, HEIGHT};
    SDL_GetDisplayUsableBounds(0, &screen);
    // On a very large screen, the usual size would be too small to read.
    int width = NF_CLAMP(screen.w * 2 / 3, WIDTH, 2 * WIDTH);
    int height = width * HEIGHT / WIDTH;
    // A depth buffer would cost megabytes, and is not used.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    return SDL_CreateWindow("Notefall", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            NF_MIN(width, screen.w), NF_MIN(height, screen.h), flags);
}

static void set_icon(SDL_Window *window)
{
    static const unsigned char png[] = {
#include <icon_bytes.inc> // Made by engine/CMakeLists.txt.
    };
    SDL_Surface *icon = IMG_Load_RW(SDL_RWFromConstMem(png, sizeof png), true);
    if (icon) {
        SDL_SetWindowIcon(window, icon);
        SDL_FreeSurface(icon);
    }
}

static void create_window_and_renderer(nf_window *window)
{
    window->window = create_window(window->fullscreen);
    window->renderer =
        window->window
            ? SDL_CreateRenderer(window->window, -1, window->vsync ? SDL_RENDERER_PRESENTVSYNC : 0)
            : NULL;
    window->has_gpu = window->renderer && detect_gpu(window->renderer);
}

// OpenGL on the CPU takes every core, and the sound then drops out. SDL's own software renderer
// takes one. On Wayland it could be shown only through OpenGL again.
static bool should_use_software(const nf_window *window)
{
    SDL_RendererInfo info;
    return window->renderer && !window->has_gpu && !SDL_GetHint(SDL_HINT_RENDER_DRIVER) &&
           SDL_GetRendererInfo(window->renderer, &info) == 0 &&
           !(info.flags & SDL_RENDERER_SOFTWARE) &&
           strcmp(SDL_GetCurrentVideoDriver(), "wayland") != 0;
}

static void switch_to_software(nf_window *window)
{
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->window);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    create_window_and_renderer(window);
}

nf_window *nf_window_open(bool fullscreen, bool vsync, nf_problems *problems)
{
    if (!start_video(problems)) {
        SDL_Quit();
        return NULL;
    }
    nf_window *window = NF_NEW(nf_window);
    window->fullscreen = fullscreen;
    window->vsync = vsync;
    create_window_and_renderer(window);
    if (should_use_software(window)) {
        switch_to_software(window);
    }
    if (!window->renderer) {
        nf_fail(problems, NULL, "cannot open a window: %s", SDL_GetError());
    } else {
        window->canvas = nf_canvas_create(window->renderer, problems);
    }
    if (!window->canvas) {
        nf_window_close(window);
        return NULL;
    }
    nf_canvas_set_has_gpu(window->canvas, window->has_gpu);
    // Only now: making a renderer can replace the native window.
    set_icon(window->window);
    SDL_SetWindowMinimumSize(window->window, MIN_WIDTH, MIN_HEIGHT);
    SDL_ShowWindow(window->window);
    window->key_timestamps = nf_key_timestamps_open(window->window);
    window->screen_saver = nf_screen_saver_open(window->window);
    window->pads = nf_pads_open();
    nf_window_find_refresh_rate(window);
    SDL_StopTextInput();
    return window;
}

void nf_window_close(nf_window *window)
{
    nf_pads_close(window->pads);
    nf_screen_saver_close(&window->screen_saver);
    nf_key_timestamps_close(window->key_timestamps);
    nf_canvas_destroy(window->canvas);
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_free(window->kept_string);
    free(window);
    SDL_Quit();
}

nf_canvas *nf_window_canvas(nf_window *window)
{
    return window->canvas;
}

void nf_window_set_mode(nf_window *window, bool fullscreen, bool vsync)
{
    if (fullscreen != window->fullscreen) {
        SDL_SetWindowFullscreen(window->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (vsync != window->vsync) {
        SDL_RenderSetVSync(window->renderer, vsync);
    }
    window->fullscreen = fullscreen;
    window->vsync = vsync;
}

void nf_window_show_pointer(nf_window *window, bool shown)
{
    if (window->pointer_hidden == shown) {
        window->pointer_hidden = !shown;
        SDL_ShowCursor(shown);
    }
}

void nf_window_set_text_input(nf_window *window, bool typing)
{
    if (typing != (bool)SDL_IsTextInputActive()) {
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
        window->caret = (SDL_Rect){0};
    }
    if (!typing) {
        window->composition = (nf_composition){0};
    }
}

const nf_composition *nf_window_composition(const nf_window *window)
{
    return &window->composition;
}

float nf_window_pixel_ratio(const nf_window *window)
{
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(window->window, &points, &(int){0});
    SDL_GetRendererOutputSize(window->renderer, &pixels, &(int){0});
    return (float)NF_MAX(pixels, 1) / (float)NF_MAX(points, 1);
}

void nf_window_set_caret(nf_window *window, nf_rect caret)
{
    const float scale = nf_canvas_scale(window->canvas) / nf_window_pixel_ratio(window);
    SDL_Rect area = {(int)(caret.x * scale), (int)(caret.y * scale), (int)ceilf(caret.w * scale),
                     (int)ceilf(caret.h * scale)};
    if (!SDL_RectEquals(&area, &window->caret)) {
        window->caret = area;
        SDL_SetTextInputRect(&area);
    }
}

void nf_window_allow_screen_saver(nf_window *window, bool allowed)
{
    nf_screen_saver_set_held(&window->screen_saver, !allowed);
}

bool nf_window_has_pad(nf_window *window, uint16_t identity)
{
    return nf_pads_has(window->pads, identity);
}

void nf_window_set_fast_polling(nf_window *window, bool hurry)
{
    nf_pads_set_fast_polling(window->pads, hurry);
}

void nf_window_block_logo_key(nf_window *window, bool blocked)
{
    nf_key_timestamps_block_logo_key(window->key_timestamps, blocked);
}

const char *nf_window_keep_string(nf_window *window, char *from_sdl)
{
    SDL_free(window->kept_string);
    window->kept_string = from_sdl;
    return from_sdl ? from_sdl : "";
}

const char *nf_window_clipboard(nf_window *window)
{
    return nf_window_keep_string(window, SDL_GetClipboardText());
}

void nf_window_copy(nf_window *window, const char *text)
{
    (void)window;
    SDL_SetClipboardText(text);
}

const char *nf_window_key_method(const nf_window *window)
{
    return nf_key_timestamps_method(window->key_timestamps);
}

bool nf_window_has_focus(const nf_window *window)
{
    return !window->lost_focus;
}

bool nf_window_is_hidden(const nf_window *window)
{
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED;
}

int nf_window_refresh_rate(const nf_window *window)
{
    return window->refresh_rate;
}

bool nf_window_has_gpu(const nf_window *window)
{
    return window->has_gpu;
}
