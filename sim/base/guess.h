// Suggesting the name that someone meant to type, for "did you mean" in error messages.
#pragma once

#include <stddef.h>

// Names longer than this are not compared.
enum { SC_LONGEST_GUESS = 64 };

// The search for the nearest name. Start from {.typed = ...}, offer every known name, and then put
// the hint after the error message.
typedef struct {
    const char *typed;
    size_t distance; // the edit distance from `typed` to the nearest name so far
    char hint[SC_LONGEST_GUESS + sizeof "; did you mean \"\"?"]; // empty while no name is near
} sc_guess;

// Considers one name. Of two that are equally near, the first is kept.
void sc_guess_offer(sc_guess *guess, const char *name);

// Considers each name in a list that has a space between names.
void sc_guess_offer_words(sc_guess *guess, const char *words);
