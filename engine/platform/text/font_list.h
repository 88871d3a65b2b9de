// The font files that there are, best first.
#pragma once
#include "platform/text/fonts.h"

typedef struct nf_font_list nf_font_list;

typedef struct nf_font_file {
    const char *path; // It lasts as long as the list.
    int index; // The face within a collection, and above that the instance of a variable font.
} nf_font_file;

nf_font_list *nf_font_list_open(void);       // NULL on failure.
void nf_font_list_close(nf_font_list *list); // Accepts NULL.

// The next font that may have the character, from `*rank` on, which starts at 0 and is advanced.
bool nf_font_list_next(nf_font_list *list, nf_weight weight, uint32_t code, int *rank,
                       nf_font_file *out);
