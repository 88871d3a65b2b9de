// Unpacks and loads the skins that the player drops or names, one at a time, in a job.
#pragma once
#include "os/job.h"
#include "skin/skin.h"

typedef struct nf_installed_skin {
    char *path;       // What the player gave.
    char *name;       // For the settings.
    nf_skin *skin;    // NULL if it is broken, and then it is not left installed.
    nf_strings files; // Those that it was read from.
} nf_installed_skin;

// Zeroed is idle.
typedef struct nf_skin_installer {
    nf_strings queue;
    nf_job *job;
    nf_installed_skin current; // While the job runs, only its path may be read.
    nf_job *listing;
    char *first_skin;
} nf_skin_installer;

// `current` is the skin in the settings. If it is a folder's path, it joins the list of skins.
void nf_skin_installer_open(nf_skin_installer *installer, const char *current);
void nf_skin_installer_add(nf_skin_installer *installer, const char *path);
// Returns true when a skin is finished, and hands it over.
bool nf_skin_installer_poll(nf_skin_installer *installer, nf_installed_skin *out,
                            nf_problems *problems);
void nf_skin_installer_close(nf_skin_installer *installer); // Abandons what is not yet installed.
void nf_installed_skin_free(nf_installed_skin *installed);
