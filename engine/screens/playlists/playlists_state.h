// The state of the screen that lists courses and collections.
#pragma once
#include "files/course_file.h"
#include "screens/app/app.h"
#include "screens/playlists/playlist_row.h"
#include "store/library/collections.h"
#include "ui/dialog.h"
#include "ui/text_box.h"

enum { NF_PLAYLISTS_ROW, NF_PLAYLISTS_TAB, NF_PLAYLISTS_MARK }; // The ids of click areas.

typedef enum nf_playlists_tab { NF_COURSES_TAB, NF_COLLECTIONS_TAB } nf_playlists_tab;

typedef struct nf_playlists_state {
    nf_app *app;
    nf_library_service *library;

    nf_crs_list courses;
    nf_playlists_tab tab;
    int row;
    nf_tween scroll;
    uint64_t chosen_hash;
    int chosen;                   // That chart's place in the catalog, or -1.
    nf_playlist shown;            // Of the selected row.
    unsigned generation, imports; // Of the catalog, and of the library's courses, when it was made.
    bool is_naming;
    nf_text_box name;
    nf_dialog question;
} nf_playlists_state;

static inline const nf_preference_list *nf_playlists_collections(const nf_playlists_state *screen)
{
    return nf_preferences_all(screen->library->preferences, NF_PREF_COLLECTION);
}

static inline int nf_playlists_rows(const nf_playlists_state *screen)
{
    return (int)(screen->tab == NF_COURSES_TAB ? screen->courses.count
                                               : nf_playlists_collections(screen)->count);
}

// Whether the collection in this row has the chosen chart.
static inline bool nf_playlists_has_chosen(const nf_playlists_state *screen, int row)
{
    return screen->chosen >= 0 &&
           nf_collection_has(&nf_playlists_collections(screen)->items[row],
                             &screen->library->catalog->charts.items[screen->chosen]);
}

nf_rect nf_playlists_list_area(const nf_ui *ui);
void nf_playlists_draw(const void *state, nf_ui *ui);
