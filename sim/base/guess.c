#include "sim/base/guess.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Counts the edits that turn one text into the other (the restricted Damerau-Levenshtein distance).
// An edit adds, drops or changes a letter, or swaps two adjacent ones. A change of case is free.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t distance[SC_LONGEST_GUESS + 1][SC_LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int least = (int)(i + j);
            if (i && j) {
                bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
                least = MIN(MIN(distance[i - 1][j], distance[i][j - 1]) + 1,
                            distance[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, distance[i - 2][j - 2] + 1);
            distance[i][j] = (uint8_t)least;
        }
    }
    return distance[a_length][b_length];
}

static void offer(sc_guess *guess, const char *name, size_t length) {
    size_t typed_length = strlen(guess->typed);
    if (MAX(length, typed_length) > SC_LONGEST_GUESS)
        return;
    size_t distance = edit_distance(guess->typed, typed_length, name, length);
    // A name is near only if at most a third of its letters need an edit.
    if (distance > MAX(length, typed_length) / 3 || (*guess->hint && distance >= guess->distance))
        return;
    guess->distance = distance;
    g_snprintf(guess->hint, sizeof guess->hint, "; did you mean \"%.*s\"?", (int)length, name);
}

void sc_guess_offer(sc_guess *guess, const char *name) {
    offer(guess, name, strlen(name));
}

void sc_guess_offer_words(sc_guess *guess, const char *words) {
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] == ' '))
        offer(guess, words, length);
}
