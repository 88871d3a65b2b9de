// Everyone who has scores on this machine: the owner first, and then the named profiles.
#pragma once
#include "screens/app/app.h"

enum { NF_OWNER = 0 };

typedef struct nf_person {
    char *name, *home;
    nf_score_service *scores; // The owner's is the app's.
} nf_person;

typedef NF_ARRAY(nf_person) nf_people;

nf_people nf_people_open(nf_app *app);
void nf_people_close(nf_people *people, nf_app *app); // Waits for their plays to be saved.
// Makes a profile, and returns its place; or -1, if the name is refused.
int nf_people_add(nf_people *people, nf_app *app, const char *typed, nf_problems *problems);

// Once a frame. Returns whether any of their scores are being read or saved.
bool nf_people_update(nf_people *people, bool is_playing, nf_problems *problems);
unsigned nf_people_generation(const nf_people *people); // It changes when anyone's scores do.
