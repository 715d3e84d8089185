// What changed between versions in the rules of a running world.
#pragma once

#include "sim/data/game/game.h"

// Each change has the value of the first version that has it. Ask with sc_game_has.
enum {
    // Water's own tick starts a bubble column, and generation marks the block above magma and soul
    // sand. Before, those two blocks had the tick, and generation marked only the magma itself.
    SC_WATER_STARTS_BUBBLES = SC_SINCE_26_1,
    // A living entity that is not in water meets lava again after its move, and is pushed a second
    // time. Before, it only looked for water again.
    SC_LAVA_PUSHES_TWICE = SC_SINCE_26_1,
    // Block tags decide what blocks motion, where the block's own code did before.
    SC_TAGS_BLOCK_MOTION = SC_SINCE_26_3,
    // A biome's spawn settings are environment attributes, and a group's size is an int provider.
    SC_SPAWNS_ARE_ATTRIBUTES = SC_SINCE_26_3,
    // A bed rule says "destroy_on_use" for "explodes".
    SC_BED_RULES_DESTROY = SC_SINCE_26_3,
    // A dimension type says whether it has the dragon fight. Before, only the End's own type had.
    SC_DRAGON_FIGHT_IS_A_FIELD = SC_SINCE_26_1,
    // A loot table has "condition" and "modifier", whose kind is their "type" and which may be ids.
    // The condition match_block takes the place of block_state_property.
    SC_LOOT_BY_REFERENCE = SC_SINCE_26_3,
    // A number provider may be an id, must have a type, and may do arithmetic and test conditions.
    SC_COMPUTING_NUMBER_PROVIDERS = SC_SINCE_26_3,
    // An exploration map keeps its item and gets no colour, and its "destination" is a set of
    // structures. Before, an empty map became a filled one, and that field named a tag.
    SC_MAPS_ARE_ITEMS_OF_THEIR_OWN = SC_SINCE_26_3,
    // There is the number provider "sum".
    SC_SUM_PROVIDER = SC_SINCE_26_1,
    // An item's components name the number providers of its burn time, its cooking speed and its
    // layers of compost. A furnace saves its speed, and saves its timers as ints.
    SC_FUEL_AND_COMPOST_ARE_DATA = SC_SINCE_26_3,
    // Every cooking recipe has the time that it takes in a furnace.
    SC_RECIPES_AT_FURNACE_SPEED = SC_SINCE_26_3,
    // Brewing recipes are in the packs, and a component says what is fuel for a brewing stand. The
    // stand saves its speed and its totals, and saves its timers as ints.
    SC_BREWING_IS_DATA = SC_SINCE_26_3,
    // A tag says what the frame of a conduit is made of.
    SC_CONDUIT_FRAME_TAG = SC_SINCE_26_3,
    // A cauldron washes the items of a tag of its own, and not those of the tag dyeable.
    SC_CAULDRON_DYE_TAG = SC_SINCE_26_1,
    // The packs' block transformers say what axes, hoes and shovels do.
    SC_BLOCK_TRANSFORMERS = SC_SINCE_26_3,
    // A tag says what the frame of a Nether portal is made of.
    SC_PORTAL_FRAME_TAG = SC_SINCE_26_3,
    // Flint and steel in a dispenser wears down, and clicks, even if there is nothing to light.
    SC_DISPENSED_STEEL_ALWAYS_WEARS = SC_SINCE_26_3,
    // The server sends the sound of waxing. Before, the level event stood for it.
    SC_SERVER_SOUNDS_WAXING = SC_SINCE_26_3,
    // The tag convertable_to_mud is spelt convertible_to_mud.
    SC_MUD_TAG_RESPELT = SC_SINCE_26_3,
    // Bone meal on either nylium places the feature nylium_bonemeal.
    SC_ONE_NYLIUM_FEATURE = SC_SINCE_26_3,
    // Bone meal on grass draws a float for each chance, and not an int. Unverified: a recording
    // shows this of 26.3, and it may have come sooner.
    SC_GRASS_ROLLS_FLOATS = SC_SINCE_26_3,
    // A level event shows where a dragon egg has gone.
    SC_DRAGON_EGG_EVENT = SC_SINCE_26_3,
    // A sapling draws its tree from a weighted list, and bone meal first asks if it can grow.
    SC_WEIGHTED_TREE_GROWERS = SC_SINCE_26_3,
    // A golden dandelion locks a baby's age, and undead foals never grow up.
    SC_AGE_LOCKS = SC_SINCE_26_1,
    // A skeleton saves how long it has been in powder snow.
    SC_FREEZING_TIME_IS_SAVED = SC_SINCE_26_3,
    // An entity has the field invulnerable_time.
    SC_INVULNERABLE_TIME = SC_SINCE_26_3,
    // A projectile of a mob, or of a player in adventure mode, breaks only the blocks that its
    // field
    // can_break lists.
    SC_PROJECTILES_NEED_CAN_BREAK = SC_SINCE_26_3,
    // The sound of a bottle that breaks is a level event of its own.
    SC_SPLASH_SOUND_EVENTS = SC_SINCE_26_3,
    // A bounce allows for the part of the tick that the fall took, and a bed gives back 75%.
    // Before, the block reversed the velocity, and a bed gave back 66%.
    SC_BOUNCE_BY_RESTITUTION = SC_SINCE_26_2,
    // Tripwire that is released schedules a tick with a delay of 1, and not of 0.
    SC_TRIPWIRE_RESTS_A_TICK = SC_SINCE_26_3,
    // A fall at exactly the speed of one tick's gravity does not bounce.
    SC_NO_BOUNCE_FROM_REST = SC_SINCE_26_3,
    // The time command asks world clocks: "time query time" takes the place of "time query day".
    SC_WORLD_CLOCKS = SC_SINCE_26_1,
    // The tag maintains_farmland also says what farmland survives under. Before, that was fence
    // gates and moving pistons.
    SC_TAG_SPARES_FARMLAND = SC_SINCE_26_1,
};
