// What each block state does to light. scripts/tables writes the arrays at build time.
#pragma once

#include "sim/data/blocks.h"

// `emission` is the block light that a state gives. `dampening` (its opacity) is how many levels
// light loses on entering it.
typedef struct {
    uint8_t emission : 4, dampening : 4;
    uint8_t faces; // an index into sc_light_faces; 0 if its shape does not block light
} sc_light_traits;

// The traits of each state.
extern const sc_light_traits sc_state_light[SC_STATE_COUNT];

// The occlusion shapes. Each face has 16 by 16 bits, which are set where the shape covers it.
extern const uint64_t sc_light_faces[][SC_DIRECTIONS][4];

// Returns whether the occlusion shapes of two adjacent blocks together cover the face between them,
// as a top slab and a bottom slab do side by side. No light passes there.
static inline bool sc_light_is_occluded(sc_state from, sc_direction side, sc_state to) {
    uint8_t first = sc_state_light[from].faces, second = sc_state_light[to].faces;
    if (!(first | second))
        return false;
    const uint64_t *a = sc_light_faces[first][side], *b = sc_light_faces[second][sc_opposite(side)];
    return ((a[0] | b[0]) & (a[1] | b[1]) & (a[2] | b[2]) & (a[3] | b[3])) == UINT64_MAX;
}

// Returns false if replacing one state with the other cannot change any light.
static inline bool sc_light_traits_differ(sc_state a, sc_state b) {
    return sc_state_light[a].emission != sc_state_light[b].emission ||
           sc_state_light[a].dampening != sc_state_light[b].dampening ||
           sc_state_light[a].faces != sc_state_light[b].faces;
}
