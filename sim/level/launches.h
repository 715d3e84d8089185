// How a dispenser launches each projectile (the game's DispenseConfig).
#pragma once

#include "sim/data/item_classes.h"

// The level event of a launch that has none of its own.
enum { SC_EVENT_LAUNCHED = 1002 };

// How one item leaves.
typedef struct {
    double reach, lift; // where it starts: out from the centre of the block, and up
    float speed, inaccuracy;
    int32_t event;
} sc_launch;

// Returns that for an item that becomes a projectile.
static inline sc_launch sc_dispensed_launch(sc_item item) {
    enum { FIREWORK_SHOT = 1004, FIREBALL_SHOT = 1018, WIND_CHARGE_SHOT = 1051 };
    switch (sc_item_classes[item]) {
    case SC_CLASS_THROWABLE_POTION:
    case SC_CLASS_EXPERIENCE_BOTTLE:
        return (sc_launch){0.7, 0.1, 1.1F * 1.25F, 3, SC_EVENT_LAUNCHED};
    case SC_CLASS_FIREWORK_ROCKET: return (sc_launch){0.5 + 1e-5F, 0, 0.5F, 1, FIREWORK_SHOT};
    case SC_CLASS_FIRE_CHARGE: return (sc_launch){1, 0, 1, 6.6666665F, FIREBALL_SHOT};
    case SC_CLASS_WIND_CHARGE: return (sc_launch){1, 0, 1, 6.6666665F, WIND_CHARGE_SHOT};
    default: return (sc_launch){0.7, 0.1, 1.1F, 6, SC_EVENT_LAUNCHED};
    }
}
