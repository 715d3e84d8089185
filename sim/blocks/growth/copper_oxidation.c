// Copper oxidation, the game's WeatheringCopper. A block's `copper_age` is 1 when it is fresh and 4
// when it is oxidised, and 0 if it is waxed or not copper.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/openers.h"
#include "sim/blocks/growth/growth.h"

// Copper within this Manhattan distance affects it.
enum { COPPER_REACH = 4 };

// The chance that a random tick looks at the copper around at all.
#define ATTEMPT_CHANCE 0.05688889F

static bool is_open_chest(sc_level *level, sc_pos pos, sc_state state) {
    sc_block_entity *chest =
        sc_family_of(state) == SC_FAMILY_CHEST ? sc_find_block_entity(level, pos) : NULL;
    return chest && sc_openers_of(chest)->count > 0;
}

// A chest that is open does not oxidise.
//
// Any younger copper nearby stops a block from oxidising. Otherwise its chance is the square of the
// share of older copper nearby, so copper of its own age slows it. Fresh copper is a quarter
// slower. Only one half of a door or a double chest draws, and the other follows by a shape update.
void sc_oxidise_copper(sc_level *level, sc_pos pos, sc_state state) {
    const sc_block_info *own = sc_state_info(state);
    bool follows_its_half = (sc_family_of(state) == SC_FAMILY_DOOR &&
                             sc_state_get(state, SC_PROPERTY_HALF) == SC_UPPER_HALF) ||
                            (sc_family_of(state) == SC_FAMILY_CHEST &&
                             sc_state_get(state, SC_PROPERTY_TYPE) == SC_RIGHT_CHEST);
    if (follows_its_half || is_open_chest(level, pos, state) ||
        sc_random_float(&level->random) >= ATTEMPT_CHANCE)
        return;
    int older = 0, all = -1; // the search finds this block too
    sc_block_box around = sc_block_box_grow((sc_block_box){pos, pos}, COPPER_REACH);
    SC_EACH_POS (each, around) {
        int age = ABS(each.x - pos.x) + ABS(each.y - pos.y) + ABS(each.z - pos.z) <= COPPER_REACH
                      ? sc_state_info(sc_get_block(level, each))->copper_age
                      : 0;
        if (age && age < own->copper_age)
            return;
        older += age > own->copper_age;
        all += age > 0;
    }
    float share = (float)(older + 1) / (float)(all + 1);
    if (sc_random_float(&level->random) < share * share * (own->copper_age == 1 ? 0.75F : 1))
        sc_set_block(level, pos, sc_state_as(state, own->weathered), SC_UPDATE_NEIGHBOURS);
}
