// An ender pearl brings its owner to where it lands. A player's keeps its own chunk ticking.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/entity/riding.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/tickets.h"

enum { PARTICLES = 32, LANDING_DAMAGE = 5 };

static sc_entity *thrower_of(const sc_entity *pearl) {
    sc_entity *owner = sc_projectile_owner(pearl);
    return owner && owner->player ? owner : NULL;
}

bool sc_has_lost_thrower(const sc_entity *pearl) {
    const sc_entity *player = thrower_of(pearl);
    return player && !sc_is_alive(player) &&
           pearl->level->server->game_rules[SC_RULE_ENDER_PEARLS_VANISH_ON_DEATH];
}

// It takes a ticket when it enters another chunk, and before its last ticket runs out.
void sc_keep_pearl_loaded(sc_level *level, sc_entity *pearl) {
    sc_projectile_state *state = sc_as_projectile(pearl);
    sc_chunk_pos chunk = sc_chunk_of(sc_pos_at(pearl->pos));
    if (!thrower_of(pearl))
        return;
    state->ticket_ticks = MAX(state->ticket_ticks, 0) - 1;
    if (state->ticket_ticks > 0 &&
        sc_chunk_pos_equal(chunk, sc_chunk_of(sc_pos_at(pearl->old_pos))))
        return;
    sc_ticket ticket = sc_ticket_at(SC_TICKET_ENDER_PEARL, chunk);
    state->ticket_ticks = ticket.ticks_left - 1;
    sc_add_ticket(level, ticket);
}

// One time in twenty, an endermite appears where the player was.
static void leave_endermite(sc_level *level, sc_entity *pearl, const sc_entity *player) {
    if (sc_random_float(&pearl->random) >= 0.05F || !sc_spawns_monsters(level->server))
        return;
    sc_entity *endermite = sc_entity_spawn(level, SC_ENTITY_ENDERMITE, player->pos);
    endermite->yaw = endermite->old_yaw = player->yaw;
    endermite->pitch = player->pitch;
}

// The owner goes to where the pearl was before its last move. A player keeps its velocity.
static void bring_owner(sc_level *level, sc_entity *pearl, sc_entity *owner) {
    if (owner->player)
        leave_endermite(level, pearl, owner);
    if (owner->player && pearl->portal.cooldown > 0)
        owner->portal.cooldown = sc_portal_cooldown_of(owner);
    sc_stop_riding(owner);
    if (owner->level == level)
        sc_entity_set_pos(level, owner, pearl->old_pos);
    else
        owner = sc_entity_transfer(owner, level, pearl->old_pos);
    if (!owner)
        return;
    owner->fall_distance = 0;
    if (owner->living)
        owner->living->has_impulse = false;
    if (owner->player)
        sc_entity_hurt(level, owner, LANDING_DAMAGE, sc_damage_of("ender_pearl"));
    sc_send_broadcast(level, (sc_broadcast){.pos = pearl->old_pos,
                                            .sound = "entity.player.teleport",
                                            .category = "player",
                                            .volume = 1,
                                            .pitch = 1});
}

static void finish(sc_level *level, sc_entity *pearl, const sc_hit *hit) {
    // The server draws the places of the particles, though only a client shows them.
    for (int i = 0; i < PARTICLES; i++) {
        sc_random_double(&pearl->random);
        sc_random_gaussian(&pearl->random);
        sc_random_gaussian(&pearl->random);
    }
    sc_entity *owner = pearl->is_removed ? NULL : sc_projectile_owner(pearl);
    bool is_awake = owner && !(owner->living && owner->living->pose == SC_POSE_SLEEPING);
    if (is_awake && sc_is_alive(owner))
        bring_owner(level, pearl, owner);
    sc_entity_discard(level, pearl);
}

const sc_hit_rules sc_ender_pearl_hit_rules = {.hit_entity = sc_hit_by_thrown, .finish = finish};
