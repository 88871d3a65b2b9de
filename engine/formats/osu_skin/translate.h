// The mania parts of an osu! skin, translated into the text of one of our skin.json. Every picture
// is tried and every number brought within range here, so that warnings point at skin.ini and the
// translation always loads cleanly.
#pragma once
#include "formats/skin/read.h"

// Zeroed is no such file.
typedef struct nf_osu_picture {
    char *file;    // As skin.json should name it. The translator frees it.
    char *refusal; // Why it cannot be used, or NULL. Likewise.
    int w, h;
    nf_margins margins;
} nf_osu_picture;

typedef struct nf_osu_skin_import {
    const char *name;     // For messages.
    const nf_text *bytes; // NULL if the skin has no skin.ini.
    // `name` has `/` between its folders, and may be in any letter case.
    nf_osu_picture (*find_picture)(void *context, const char *name);
    void *context;
    nf_problems *problems;
} nf_osu_skin_import;

// Fails only if the skin has nothing for mania. The caller frees `json` whatever the result.
bool nf_osu_skin_translate(const nf_osu_skin_import *import, nf_text *json);
