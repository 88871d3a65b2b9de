// Practice loops one passage. Each lap is a separate play, whose options hold the loop's range and
// rate. This module changes those options, and the play screen starts the next lap.
#pragma once
#include "gameplay/session.h"
#include "screens/loading/play_request.h"
#include "ui/widgets.h"

void nf_practice_end_lap(nf_practice *practice, const nf_play *lap, nf_play_options *options);
// Returns whether the options have changed, so that the lap must start again.
bool nf_practice_event(nf_practice *practice, const nf_event *event, const nf_session *session,
                       nf_play_options *options);
void nf_practice_draw(const nf_practice *practice, nf_ui *ui, nf_rect area,
                      const nf_session *session);
