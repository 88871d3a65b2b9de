// The game never leaves the "C" locale, but a program that uses the library may have. This puts the
// calling thread back in it for a while, so that numbers are read and written with a point.
#pragma once

typedef struct nf_locale nf_locale;

nf_locale *nf_c_locale_enter(void); // Returns what there was before, to give to the other.
void nf_c_locale_leave(nf_locale *before);
