#include "platform/input/composition.h"

#include "base/utf8.h"

#include <SDL.h>

// `caret` counts characters, and is negative if the input method gives none.
static void set_text(nf_composition *composition, const char *text, int caret)
{
    const size_t size = nf_utf8_fit(text, NF_MIN(strlen(text), sizeof composition->text - 1));
    memcpy(composition->text, text, size);
    composition->text[size] = '\0';
    const char *at = composition->text;
    for (int i = 0; *at && i != caret; i++) {
        nf_utf8_next(&at);
    }
    composition->caret = (size_t)(at - composition->text);
}

bool nf_composition_take(nf_composition *composition, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_TEXTEDITING:
        set_text(composition, event->edit.text, event->edit.start);
        return true;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        set_text(composition, event->editExt.text, event->editExt.start);
        SDL_free(event->editExt.text);
        return true;
#endif
    case SDL_KEYDOWN: // Some systems pass on the keys that choose, confirm and cancel.
        return *composition->text;
    case SDL_TEXTINPUT:
        *composition = (nf_composition){0};
        return false;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            *composition = (nf_composition){0};
        }
        return false;
    default:
        return false;
    }
}
