// What only a player has. Its rules are in sim/entity/player.
#pragma once

#include "sim/level/warden_warnings.h"

#include <simctl/movement.h>

// A full food bar.
enum { SC_MAX_FOOD = 20 };

// The game's FoodData.
typedef struct {
    int32_t level;
    int32_t timer; // the ticks since it last healed or starved
    float saturation, exhaustion;
} sc_food;

// A player's experience.
typedef struct {
    int32_t level, total;
    float progress;       // toward the next level, from 0 to 1
    int32_t score;        // the points that it has gained since it last died
    int32_t pickup_delay; // in ticks, until it can take another orb
    int32_t chimed_at;    // its age in ticks when the sound of a new level last played
    bool has_changed;     // its client has yet to be told
} sc_experience;

// What only a player has. It points to nothing that it owns, so it can be copied.
typedef struct sc_player {
    sc_mover mover;
    sc_move_options options;
    uint32_t keys;         // the SC_KEY_ bits that it holds down
    sc_move_report report; // where its client says that the next step ends
    sc_move_result last;   // the result of its last step
    sc_inventory inventory;
    sc_food food;
    sc_experience experience;
    sc_warden_warnings warnings;
    int32_t portal_ticks; // how long it has stood in a Nether portal
} sc_player;
