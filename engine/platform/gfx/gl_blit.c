#include "platform/gfx/gl_blit.h"

#include "base/memory.h"

#include <SDL_opengl.h>

// OpenGL 1.1 has no such names for the types of its functions.
typedef void(APIENTRY *get_integer_function)(GLenum name, GLint *out);
typedef void(APIENTRY *tex_image_function)(GLenum target, GLint level, GLint stored_format,
                                           GLsizei w, GLsizei h, GLint border, GLenum format,
                                           GLenum type, const void *pixels);

#define GL_FUNCTIONS(X)                                                                            \
    X(get_integer_function, glGetIntegerv)                                                         \
    X(tex_image_function, glTexImage2D)                                                            \
    X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                                                 \
    X(PFNGLDELETEFRAMEBUFFERSPROC, glDeleteFramebuffers)                                           \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                                                 \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D)                                       \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)                                   \
    X(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer)

struct nf_gl_blit {
#define DECLARE_FUNCTION(type, name) type name;
    GL_FUNCTIONS(DECLARE_FUNCTION)
    SDL_Renderer *renderer;
    GLuint framebuffer;
};

typedef void any_function(void);

static any_function *find_function(const char *name)
{
    const union {
        void *object;
        any_function *function;
    } symbol = {SDL_GL_GetProcAddress(name)}; // ISO C has no cast between the two.
    return symbol.function;
}

#define LOAD_FUNCTION(type, name)                                                                  \
    blit->name = (type)find_function(#name);                                                       \
    is_complete &= blit->name != NULL;

static bool load_functions(nf_gl_blit *blit)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(blit->renderer, &info) != 0 || SDL_strcmp(info.name, "opengl") != 0 ||
        !SDL_GL_ExtensionSupported("GL_ARB_framebuffer_object")) {
        return false;
    }
    bool is_complete = true;
    GL_FUNCTIONS(LOAD_FUNCTION)
    return is_complete;
}

// SDL asks for red first. Left to choose, Mesa stores the texture blue first, as the window is.
static GLuint store_like_window(const nf_gl_blit *blit, SDL_Texture *texture)
{
    GLint name = 0;
    int w;
    int h;
    if (SDL_QueryTexture(texture, NULL, NULL, &w, &h) != 0 ||
        SDL_GL_BindTexture(texture, NULL, NULL) != 0) {
        return 0;
    }
    blit->glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    if (name) {
        blit->glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, w, h, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    }
    SDL_GL_UnbindTexture(texture);
    return (GLuint)name;
}

static bool attach(nf_gl_blit *blit, GLuint texture)
{
    GLint before = 0;
    blit->glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    blit->glGenFramebuffers(1, &blit->framebuffer);
    blit->glBindFramebuffer(GL_READ_FRAMEBUFFER, blit->framebuffer);
    blit->glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture,
                                 0);
    const bool ok = blit->glCheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    blit->glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)before);
    return ok;
}

nf_gl_blit *nf_gl_blit_create(SDL_Renderer *renderer, SDL_Texture *texture)
{
    nf_gl_blit *blit = NF_NEW(nf_gl_blit);
    blit->renderer = renderer;
    const GLuint name = load_functions(blit) ? store_like_window(blit, texture) : 0;
    if (!name || !attach(blit, name)) {
        nf_gl_blit_destroy(blit);
        return NULL;
    }
    return blit;
}

void nf_gl_blit_destroy(nf_gl_blit *blit)
{
    if (blit && blit->framebuffer) {
        blit->glDeleteFramebuffers(1, &blit->framebuffer);
    }
    free(blit);
}

bool nf_gl_blit_copy(const nf_gl_blit *blit, SDL_Rect from, SDL_Point to)
{
    SDL_Rect view;
    SDL_RenderGetViewport(blit->renderer, &view);
    if (SDL_GetRenderTarget(blit->renderer) || SDL_RenderIsClipEnabled(blit->renderer) ||
        view.x != 0 || view.y != 0) {
        return false;
    }
    SDL_RenderFlush(blit->renderer); // What SDL has queued goes underneath.
    GLint is_clipped = 0;
    blit->glGetIntegerv(GL_SCISSOR_TEST, &is_clipped); // SDL lifts a clip only when it next draws.
    if (is_clipped) {
        return false;
    }
    blit->glBindFramebuffer(GL_READ_FRAMEBUFFER, blit->framebuffer);
    // The window's rows count from the bottom.
    blit->glBlitFramebuffer(from.x, from.y, from.x + from.w, from.y + from.h, to.x, view.h - to.y,
                            to.x + from.w, view.h - to.y - from.h, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    blit->glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    return true;
}
