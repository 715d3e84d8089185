// Unverified: no capture of the game checks despawning. The evidence is this project's tests alone.
#include "sim/entity/mobs/despawning.h"

#include "sim/entity/mobs/pets.h"
#include "sim/level/players.h"

enum {
    NO_DESPAWN_DISTANCE = 32, // no mob despawns this near a player
    IDLE_TICKS = 600,         // a mob that has been idle for longer may despawn...
    DESPAWN_ODDS = 800,       // ...in one tick of this many
    STRAY_CAT_TICKS = 2400,
};

bool sc_is_persistent_mob(const sc_entity *mob) {
    if (mob->living->is_persistent || sc_vehicle_of(mob) || sc_as_mob(mob)->is_leashed)
        return true;
    switch (mob->type) {
    case SC_ENTITY_ENDERMAN: return sc_nbt_child(mob->rest, "carriedBlockState") != NULL;
    case SC_ENTITY_SULFUR_CUBE:
        return sc_equipment(mob, SC_BODY)->count || sc_mob_flag(mob, "from_bucket");
    case SC_ENTITY_NAUTILUS:
    case SC_ENTITY_ZOMBIE_NAUTILUS: return sc_is_tame(mob);
    case SC_ENTITY_TADPOLE: return true;
    case SC_ENTITY_AXOLOTL:
    case SC_ENTITY_COD:
    case SC_ENTITY_PUFFERFISH:
    case SC_ENTITY_SALMON:
    case SC_ENTITY_TROPICAL_FISH: return sc_mob_flag(mob, "FromBucket");
    default: return false;
    }
}

bool sc_despawns_far_away(const sc_entity *mob) {
    switch (mob->type) {
    case SC_ENTITY_CHICKEN: return sc_as_mob(mob)->flag;
    case SC_ENTITY_CAT: return !sc_is_tame(mob) && mob->ticks > STRAY_CAT_TICKS;
    case SC_ENTITY_OCELOT: return !sc_mob_flag(mob, "Trusting") && mob->ticks > STRAY_CAT_TICKS;
    case SC_ENTITY_ZOMBIE_VILLAGER:
        return !sc_as_mob(mob)->conversion.has_begun && !sc_mob_flag(mob, "Xp");
    default: return !sc_mob_spawn_info_of(mob->type).persists_far_away;
    }
}

// The game counts idle ticks in a mob's AI, so one that has none, or does not tick, gains none
// there.
void sc_check_despawn(sc_level *level, sc_entity *mob) {
    if (mob->is_removed || !sc_is_mob(mob))
        return;
    if (!sc_may_exist(level, mob->type)) {
        sc_entity_discard(level, mob);
        return;
    }
    double distance = sc_player_distance_squared(level, mob->pos);
    sc_living *living = mob->living;
    if (isinf(distance) || sc_is_persistent_mob(mob)) {
        living->idle_ticks = 0;
        return;
    }
    sc_mob_category category = sc_mob_spawn_info_of(mob->type).category;
    double reach =
        sc_mob_categories[category == SC_MISC_CATEGORY ? SC_CREATURES : category].despawn_distance;
    bool is_bored =
             living->idle_ticks > IDLE_TICKS && sc_random_below(&mob->random, DESPAWN_ODDS) == 0,
         is_near = distance < NO_DESPAWN_DISTANCE * NO_DESPAWN_DISTANCE;
    if ((distance > reach * reach || (is_bored && !is_near)) && sc_despawns_far_away(mob)) {
        sc_entity_discard(level, mob);
        return;
    }
    living->idle_ticks = is_near ? 0 : MIN(living->idle_ticks, IDLE_TICKS + 1);
    living->idle_ticks += !living->has_no_ai && mob->live_chunk->ticks_entities;
}
