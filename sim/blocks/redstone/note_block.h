// The pitches of a note block, which other sounds use too.
#pragma once

// Returns the pitch of a note from 0 to 24. It doubles every 12 notes, and is 1 for the note 12.
float sc_pitch_of_note(int note);
