// Thumbnails on disk, in thumbnails.db, so that a song's big picture is decoded only once. It is
// for a job's thread.
#pragma once
#include "platform/gfx/canvas.h"
#include "store/database.h"

enum { NF_THUMBNAIL_W = 192, NF_THUMBNAIL_H = 120 };

nf_db *nf_thumbnail_store_open(const char *home);
// From the store if the chart and its picture are as they were, and else made. It never fails: a
// song with no usable picture gets a stand-in. See ui/art/surface.h.
SDL_Surface *nf_thumbnail_of(nf_db *store, const char *chart_path);
