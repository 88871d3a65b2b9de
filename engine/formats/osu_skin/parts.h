// Translates what an osu! skin has in each lane: notes, keys and lights. Our receptors and lights
// are placed from the centre of a note that is on time, which is half a note before HitPosition.
#pragma once
#include "formats/osu_skin/stage.h"

bool nf_osu_has_notes(const nf_osu_stage *s);
void nf_osu_write_parts(nf_json_writer *out, const nf_osu_stage *s); // Into the open object.
