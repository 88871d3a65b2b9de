// Practice plays one passage over and over. Each lap is a play of its own, whose terms hold the
// loop's ends and its rate; this changes those terms, and the play screen starts the next lap.
#pragma once
#include "gameplay/session.h"
#include "screens/loading/play_request.h"
#include "ui/widgets.h"

void nf_practice_end_lap(nf_practice *practice, const nf_play *lap, nf_play_options *options);
// Returns whether the terms have changed, so that the lap must start again.
bool nf_practice_event(nf_practice *practice, const nf_event *event, const nf_session *session,
                       nf_play_options *options);
void nf_practice_draw(const nf_practice *practice, nf_ui *ui, nf_rect area,
                      const nf_session *session);
