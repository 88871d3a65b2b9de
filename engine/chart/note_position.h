// Where a note is drawn. Everything on the playfield goes through this one formula.
#pragma once

// y = judge_y - dist * a * (pt - t)
//
// `judge_y` is the judge line and `dist` the pixels from the top of the playfield down to it
// (negative when notes rise from the bottom). `a` is the scroll speed: a note is on screen for
// 1/a seconds. `pt` is the note's perfect time and `t` the song time, both in seconds.
double nf_note_y(double judge_y, double dist, double a, double pt, double t);
