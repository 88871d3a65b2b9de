// Switches the calling thread to the "C" locale for a while, so that numbers are read and written
// with a decimal point. The game never leaves that locale, but a user of the library may have.
#pragma once

typedef struct nf_locale nf_locale;

nf_locale *nf_c_locale_enter(void); // Returns the previous locale, for nf_c_locale_leave.
void nf_c_locale_leave(nf_locale *before);
