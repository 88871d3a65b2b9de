#include "platform/text/font_list.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>

struct nf_font_list {
    FcConfig *config;
    FcFontSet *ranked[NF_WEIGHTS]; // Best first, each adding some characters to those before it.
};

static FcFontSet *rank_fonts(FcConfig *config, nf_weight weight)
{
    static const int weights[] = {FC_WEIGHT_REGULAR, FC_WEIGHT_MEDIUM, FC_WEIGHT_BOLD};
    static const char *const families[] = {"Inter", "BIZ UDPGothic", "sans-serif"};
    FcPattern *pattern = FcPatternCreate();
    for (size_t i = 0; i < NF_COUNT(families); i++) {
        FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)families[i]);
    }
    FcPatternAddInteger(pattern, FC_WEIGHT, weights[weight]);
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcPatternAddBool(pattern, FC_COLOR, FcFalse);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *set = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return set ? set : FcFontSetCreate();
}

nf_font_list *nf_font_list_open(void)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config) {
        return NULL;
    }
    nf_font_list *list = NF_NEW(nf_font_list);
    list->config = config;
    return list;
}

void nf_font_list_close(nf_font_list *list)
{
    if (!list) {
        return;
    }
    for (int i = 0; i < NF_WEIGHTS; i++) {
        if (list->ranked[i]) {
            FcFontSetDestroy(list->ranked[i]);
        }
    }
    FcConfigDestroy(list->config);
    free(list);
}

bool nf_font_list_next(nf_font_list *list, nf_weight weight, uint32_t code, int *rank,
                       nf_font_file *out)
{
    if (!list->ranked[weight]) {
        list->ranked[weight] = rank_fonts(list->config, weight);
    }
    const FcFontSet *set = list->ranked[weight];
    while (*rank < set->nfont) {
        const FcPattern *font = set->fonts[(*rank)++];
        FcCharSet *characters;
        FcChar8 *path;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code) &&
            FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
            *out = (nf_font_file){(const char *)path, 0};
            FcPatternGetInteger(font, FC_INDEX, 0, &out->index);
            return true;
        }
    }
    return false;
}
