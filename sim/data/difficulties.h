// The difficulties' numbers and names.
#pragma once

// The difficulties, with the game's numbers.
enum { SC_PEACEFUL, SC_EASY, SC_NORMAL_DIFFICULTY, SC_HARD, SC_DIFFICULTIES };

// Their names.
static const char *const sc_difficulty_names[SC_DIFFICULTIES] = {"peaceful", "easy", "normal",
                                                                 "hard"};
