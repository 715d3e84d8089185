// Putting items in a random order, with the game's draws.
#pragma once

#include "sim/base/random.h"

#include <stddef.h>

// The game's Util.shuffle: starting from the end, each item swaps with one at or before it.
static inline void sc_shuffle(sc_random *random, void *items, size_t count, size_t item_bytes) {
    for (size_t left = count; left > 1; left--) {
        uint8_t *last = (uint8_t *)items + (left - 1) * item_bytes,
                *other =
                    (uint8_t *)items + (size_t)sc_random_below(random, (int32_t)left) * item_bytes;
        for (size_t i = 0; i < item_bytes; i++) {
            uint8_t kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}
