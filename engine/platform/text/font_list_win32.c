// Our own fonts, then those with which Windows covers the other scripts, then any that the player
// has put among ours. They are known by name: fontconfig would read every installed font before the
// first window could open.
#include "platform/text/font_list.h"

#include "os/file.h"
#include "os/path.h"
#include "os/process.h"

typedef struct family {
    const char *files[NF_WEIGHTS]; // The regular one stands in for any that is not named.
} family;

static const family bundled[] = {
    {{"Inter-Regular.otf", "Inter-Medium.otf", "Inter-Bold.otf"}},
    {{"BIZUDPGothic-Regular.ttf", NULL, "BIZUDPGothic-Bold.ttf"}},
};

static const family installed[] = {
    {{"segoeui.ttf", NULL, "segoeuib.ttf"}},         // Arabic, Hebrew, Armenian, Georgian
    {{"msyh.ttc", NULL, "msyhbd.ttc"}},              // Simplified Chinese
    {{"malgun.ttf", NULL, "malgunbd.ttf"}},          // Korean
    {{"msjh.ttc", NULL, "msjhbd.ttc"}},              // Traditional Chinese
    {{"YuGothR.ttc", "YuGothM.ttc", "YuGothB.ttc"}}, // Japanese
    {{"LeelawUI.ttf", NULL, "LeelaUIb.ttf"}},        // Thai, Lao, Khmer
    {{"Nirmala.ttf", NULL, "NirmalaB.ttf"}},         // India
    {{"Nirmala.ttc"}},                               // The same, in later releases
    {{"seguisym.ttf"}},                              // Symbols
    {{"seguiemj.ttf"}},                              // Emoji
    {{"ebrima.ttf", NULL, "ebrimabd.ttf"}},          // Africa
    {{"gadugi.ttf", NULL, "gadugib.ttf"}},           // North America
    {{"mmrtext.ttf", NULL, "mmrtextb.ttf"}},         // Myanmar
    {{"himalaya.ttf"}},                              // Tibetan
    {{"monbaiti.ttf"}},                              // Mongolian
    {{"msyi.ttf"}},                                  // Yi
    {{"mvboli.ttf"}},                                // Thaana
    {{"javatext.ttf"}},                              // Javanese
    {{"seguihis.ttf"}},                              // Historic scripts
    {{"simsunb.ttf"}},                               // Rare Chinese characters
    {{"arial.ttf", NULL, "arialbd.ttf"}},
};

struct nf_font_list {
    nf_strings ranked[NF_WEIGHTS];
};

static void add_families(nf_font_list *list, const char *folder, const family *families,
                         size_t count)
{
    for (const family *f = families; f < families + count; f++) {
        for (int weight = 0; weight < NF_WEIGHTS; weight++) {
            if (weight != NF_REGULAR && f->files[weight]) {
                NF_PUSH(list->ranked[weight], nf_path_join(folder, f->files[weight]));
            }
            NF_PUSH(list->ranked[weight], nf_path_join(folder, f->files[NF_REGULAR]));
        }
    }
}

static void add_all_in(nf_font_list *list, const char *folder)
{
    nf_strings names = {0};
    nf_folder_list(folder, &names, NULL);
    NF_EACH (char *, name, names) {
        add_families(list, folder, &(family){{*name}}, 1);
    }
    nf_strings_free(&names);
}

nf_font_list *nf_font_list_open(void)
{
    char *program = nf_program_folder();
    char *windows = nf_environment("SystemRoot");
    char *own_folder = nf_path_join(program, "fonts");
    char *system_folder = nf_path_join(windows ? windows : "C:/Windows", "Fonts");
    nf_font_list *list = NF_NEW(nf_font_list);
    add_families(list, own_folder, bundled, NF_COUNT(bundled));
    add_families(list, system_folder, installed, NF_COUNT(installed));
    add_all_in(list, own_folder);
    free(system_folder);
    free(own_folder);
    free(windows);
    free(program);
    return list;
}

void nf_font_list_close(nf_font_list *list)
{
    for (int weight = 0; list && weight < NF_WEIGHTS; weight++) {
        nf_strings_free(&list->ranked[weight]);
    }
    free(list);
}

bool nf_font_list_next(nf_font_list *list, nf_weight weight, uint32_t code, int *rank,
                       nf_font_file *out)
{
    (void)code; // Only the font itself can tell.
    if ((size_t)*rank >= list->ranked[weight].count) {
        return false;
    }
    *out = (nf_font_file){list->ranked[weight].items[(*rank)++], 0};
    return true;
}
