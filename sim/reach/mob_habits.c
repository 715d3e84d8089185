#include "sim/reach/mob_habits.h"

#include "sim/data/tags.h"
#include "sim/level/living/attributes.h"
#include "sim/level/reads.h"
#include "sim/spawning/mob_categories.h"

// The top speeds, in blocks a tick, of whatever flies or swims, and of the slowest walker.
#define FLYING_SPEED 1.0
#define LEAST_SPEED 0.1

// Distances in blocks: how near a creeper must stay to go off, and how far a blast and a shot
// reach.
enum { SWELLING = 7, BLAST = 8, SHOT = 64 };

static bool teleports(sc_entity_type type) {
    return type == SC_ENTITY_ENDERMAN || type == SC_ENTITY_SHULKER;
}

bool sc_moves_off_the_ground(sc_entity_type type) {
    switch (type) {
    case SC_ENTITY_ALLAY:
    case SC_ENTITY_BAT:
    case SC_ENTITY_BEE:
    case SC_ENTITY_BLAZE:
    case SC_ENTITY_BREEZE:
    case SC_ENTITY_CAVE_SPIDER:
    case SC_ENTITY_ENDER_DRAGON:
    case SC_ENTITY_FROG:
    case SC_ENTITY_GHAST:
    case SC_ENTITY_GOAT:
    case SC_ENTITY_HAPPY_GHAST:
    case SC_ENTITY_MAGMA_CUBE:
    case SC_ENTITY_PARROT:
    case SC_ENTITY_PHANTOM:
    case SC_ENTITY_SPIDER:
    case SC_ENTITY_VEX:
    case SC_ENTITY_WITHER: return true;
    default: return teleports(type);
    }
}

// A mob's input and its acceleration are both its speed, so on the ground it settles at 2.2 times
// the square of that. Twice as much allows for a panic or a chase.
double sc_top_speed_of(const sc_entity *mob) {
    if (sc_moves_off_the_ground(mob->type) || sc_entity_type_is_in(mob, "aquatic"))
        return FLYING_SPEED;
    double speed = sc_attribute_value(mob, SC_ATTRIBUTE_MOVEMENT_SPEED);
    return fmax(2 * 2.2 * speed * speed, LEAST_SPEED);
}

bool sc_hunts_mobs(sc_entity_type type) {
    switch (type) {
    case SC_ENTITY_AXOLOTL:
    case SC_ENTITY_CAT:
    case SC_ENTITY_DOLPHIN:
    case SC_ENTITY_ELDER_GUARDIAN:
    case SC_ENTITY_ENDER_DRAGON:
    case SC_ENTITY_EVOKER:
    case SC_ENTITY_FOX:
    case SC_ENTITY_FROG:
    case SC_ENTITY_GOAT:
    case SC_ENTITY_GUARDIAN:
    case SC_ENTITY_IRON_GOLEM:
    case SC_ENTITY_LLAMA:
    case SC_ENTITY_OCELOT:
    case SC_ENTITY_PIGLIN:
    case SC_ENTITY_PIGLIN_BRUTE:
    case SC_ENTITY_POLAR_BEAR:
    case SC_ENTITY_SNOW_GOLEM:
    case SC_ENTITY_TRADER_LLAMA:
    case SC_ENTITY_VINDICATOR:
    case SC_ENTITY_WARDEN:
    case SC_ENTITY_WITCH:
    case SC_ENTITY_WITHER:
    case SC_ENTITY_WITHER_SKELETON:
    case SC_ENTITY_WOLF:
    case SC_ENTITY_ZOGLIN: return true;
    default: return false;
    }
}

bool sc_is_hostile(sc_entity_type type) {
    return sc_mob_spawn_info_of(type).category == SC_MONSTERS || type == SC_ENTITY_BEE ||
           type == SC_ENTITY_PANDA || type == SC_ENTITY_PUFFERFISH;
}

bool sc_might_attack(sc_entity_type attacker, sc_entity_type victim) {
    switch (attacker) {
    // A snow golem throws at these, and they strike back.
    case SC_ENTITY_BLAZE:
    case SC_ENTITY_CREEPER: return victim == SC_ENTITY_PLAYER || victim == SC_ENTITY_SNOW_GOLEM;
    case SC_ENTITY_GHAST: return victim == SC_ENTITY_PLAYER;
    default: return victim != attacker;
    }
}

bool sc_collects_items(sc_entity_type type) {
    switch (type) {
    case SC_ENTITY_ALLAY:
    case SC_ENTITY_DOLPHIN:
    case SC_ENTITY_FOX:
    case SC_ENTITY_PANDA:
    case SC_ENTITY_PIGLIN:
    case SC_ENTITY_SULFUR_CUBE:
    case SC_ENTITY_VILLAGER: return true;
    default: return false;
    }
}

// A creeper's fuse burns only while its victim is within SWELLING blocks, and the others shoot at
// theirs.
bool sc_find_destruction(const sc_level *level, const sc_roaming_mob *mob, sc_box *box) {
    switch (mob->type) {
    case SC_ENTITY_CREEPER:
        *box = sc_box_within(sc_box_inflate(sc_roaming_box(level, mob), BLAST),
                             sc_box_inflate(mob->victims, SWELLING + BLAST));
        return mob->may_fight;
    case SC_ENTITY_BLAZE:
    case SC_ENTITY_BREEZE:
    case SC_ENTITY_GHAST:
        *box = sc_box_within(sc_box_inflate(sc_roaming_box(level, mob), SHOT),
                             sc_box_inflate(mob->victims, SHOT));
        return mob->may_fight;
    case SC_ENTITY_ENDER_DRAGON:
    case SC_ENTITY_WITHER: *box = sc_box_inflate(sc_roaming_box(level, mob), SHOT); return true;
    default: return false;
    }
}

// Returns whether the block would notice the mob walk on it or fall on it.
static bool feels_steps(const sc_roaming_mob *mob, sc_state state, sc_state below) {
    // Besides trampling crops, a rabbit eats them.
    bool harms_fields = !mob->never_griefs && (!mob->is_light || mob->type == SC_ENTITY_RABBIT);
    switch (sc_state_block[state]) {
    case SC_BLOCK_BIG_DRIPLEAF:
    case SC_BLOCK_DEEPSLATE_REDSTONE_ORE:
    case SC_BLOCK_DETECTOR_RAIL:
    case SC_BLOCK_REDSTONE_ORE:
    case SC_BLOCK_TRIPWIRE: return true;
    case SC_BLOCK_FARMLAND: return harms_fields;
    case SC_BLOCK_TURTLE_EGG: return !mob->never_griefs;
    default:
        return sc_family_of(state) == SC_FAMILY_PRESSURE_PLATE ||
               (harms_fields && sc_state_is(below, SC_BLOCK_FARMLAND) &&
                !sc_state_has(state, SC_IS_AIR));
    }
}

static bool is_in_tag(sc_level *level, sc_state state, const char *tag) {
    return sc_is_in_tag(level->server->packs, "block", sc_state_info(state)->name, tag,
                        &level->error);
}

// Returns whether a silverfish could hide in the block, or come out of it.
static bool suits_silverfish(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_CHISELED_STONE_BRICKS:
    case SC_BLOCK_COBBLESTONE:
    case SC_BLOCK_CRACKED_STONE_BRICKS:
    case SC_BLOCK_DEEPSLATE:
    case SC_BLOCK_MOSSY_STONE_BRICKS:
    case SC_BLOCK_STONE:
    case SC_BLOCK_STONE_BRICKS: return true;
    default: return sc_family_of(state) == SC_FAMILY_INFESTED;
    }
}

static bool has_a_use_for(sc_level *level, sc_entity_type type, sc_state state, sc_state below) {
    bool is_free_ground = sc_state_has(state, SC_IS_AIR) && !sc_state_has(below, SC_IS_AIR),
         is_door = is_in_tag(level, state, "mob_interactable_doors");
    switch (type) {
    case SC_ENTITY_ENDERMAN: return is_free_ground || is_in_tag(level, state, "enderman_holdable");
    case SC_ENTITY_FROG:
    case SC_ENTITY_SNOW_GOLEM:
    case SC_ENTITY_TURTLE: return is_free_ground;
    case SC_ENTITY_SHEEP:
        return sc_state_is(state, SC_BLOCK_GRASS_BLOCK) ||
               is_in_tag(level, state, "edible_for_sheep");
    case SC_ENTITY_SILVERFISH: return suits_silverfish(state);
    case SC_ENTITY_RAVAGER: return sc_family_of(state) == SC_FAMILY_LEAVES;
    case SC_ENTITY_BEE:
    case SC_ENTITY_FOX:
        return is_in_tag(level, state, "bee_growables") || is_in_tag(level, state, "beehives");
    case SC_ENTITY_CAT:
    case SC_ENTITY_COPPER_GOLEM: return is_door || sc_family_of(state) == SC_FAMILY_CHEST;
    case SC_ENTITY_VILLAGER:
        return is_door || sc_state_is(below, SC_BLOCK_FARMLAND) ||
               sc_state_is(state, SC_BLOCK_COMPOSTER) || sc_state_is(state, SC_BLOCK_BELL) ||
               sc_family_of(state) == SC_FAMILY_BED;
    default: return is_door && (sc_is_hostile(type) || type == SC_ENTITY_WANDERING_TRADER);
    }
}

// A hopper takes no items from the world through a full block or another hopper.
static bool is_open_hopper(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_is(state, SC_BLOCK_HOPPER))
        return false;
    sc_state above = sc_block_if_loaded(level, sc_above(pos));
    return !sc_state_is(above, SC_BLOCK_HOPPER) &&
           (!sc_state_has(above, SC_IS_FULL_CUBE) ||
            is_in_tag(level, above, "does_not_block_hoppers"));
}

bool sc_could_change_block(sc_level *level, const sc_roaming_mob *mob, sc_pos pos) {
    sc_state state = sc_block_if_loaded(level, pos),
             below = sc_block_if_loaded(level, sc_below(pos));
    bool could_shoot_it = mob->may_fight && sc_boxes_intersect(sc_box_inflate(mob->victims, SHOT),
                                                               sc_box_of_block(pos));
    if (sc_state_is(state, SC_BLOCK_TARGET) || sc_family_of(state) == SC_FAMILY_BUTTON)
        return could_shoot_it;
    // What it drops, or what a fight leaves, could have got into a hopper.
    if (is_open_hopper(level, pos, state))
        return mob->is_life_in_doubt || could_shoot_it || sc_collects_items(mob->type) ||
               mob->type == SC_ENTITY_CHICKEN;
    return (feels_steps(mob, state, below) && sc_could_have_strayed(level, mob)) ||
           (mob->ticks >= SC_REACTION_TICKS && has_a_use_for(level, mob->type, state, below));
}
