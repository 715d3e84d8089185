// The sounds of each block's material (the game's SoundType). scripts/tables writes the arrays at
// build time.
#pragma once

#include "sim/data/blocks.h"

// The sounds that a material makes, with the volume and the pitch that each use of them scales.
typedef struct {
    float volume, pitch;
    const char *break_sound, *step_sound, *place_sound, *hit_sound, *fall_sound;
} sc_sound_type;

// The sound types, and each state's index into them.
extern const sc_sound_type sc_sound_types[];
extern const uint8_t sc_state_sound_type[SC_STATE_COUNT];

// Returns the sound type of a state.
static inline const sc_sound_type *sc_sound_type_of(sc_state state) {
    return &sc_sound_types[sc_state_sound_type[state]];
}
