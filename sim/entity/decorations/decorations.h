// What item frames, paintings, leash knots and cushions share: they never move, and break when they
// are hurt or pushed, or when a check finds that they have lost their support.
#pragma once

#include "sim/level/attached_entities.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/game_events.h"

// The hooks of each kind, which the rulebook lists.
extern const sc_entity_rules sc_item_frame_entity_rules, sc_painting_entity_rules,
    sc_leash_knot_entity_rules, sc_cushion_entity_rules, sc_interaction_entity_rules;

// These are the hooks of the same names for any of the four.
void sc_tick_attached(sc_level *level, sc_entity *entity);
bool sc_hurt_attached(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
void sc_push_attached(sc_level *level, sc_entity *entity, sc_vec by);
bool sc_attack_attached(sc_level *level, sc_entity *entity, sc_entity *player);
bool sc_strike_attached(sc_level *level, sc_entity *entity, sc_entity *bolt);

// Writes the block that it is in, or takes that field out of a tag that is read.
void sc_attached_fields(const sc_codec *codec, sc_entity *entity);

// Returns whether what `cause` breaks drops anything. `cause` may be NULL.
bool sc_leaves_drops(const sc_level *level, const sc_entity *cause);

// Drops a stack just in front of a frame or a painting.
void sc_drop_in_front(sc_level *level, const sc_entity *entity, sc_stack stack);

// These make the sound and the drops of one that has broken. `cause` may be NULL.
void sc_drop_item_frame(sc_level *level, sc_entity *frame, const sc_entity *cause);
void sc_drop_painting(sc_level *level, sc_entity *painting, const sc_entity *cause);
void sc_drop_cushion(sc_level *level, sc_entity *cushion, const sc_entity *cause);

// Hurts a cushion that is in lava or in fire.
void sc_burn_cushion(sc_level *level, sc_entity *cushion);
