// Course files: the bundled ones, and the player's own in courses/ in their folder.
#pragma once
#include "formats/stepmania/crs.h"

typedef NF_ARRAY(nf_crs) nf_crs_list;

// The bundled ones first. A file that cannot be read is left out, with a warning.
nf_crs_list nf_course_files_load(const char *home, nf_problems *problems);
void nf_crs_list_free(nf_crs_list *list);
// Copies a .crs file among the player's own, if it can be read. Doing so again changes nothing.
bool nf_course_file_install(const char *home, const char *path, nf_problems *problems);
