// Leads on mobs (the game's Leashable). What a mob is tied to is the field `leash` of its NBT: a
// UUID, or the position of a fence.
#pragma once

#include "sim/entity/mobs/mob.h"

// Returns the entity that holds its lead, or NULL if it has none or that is not loaded.
sc_entity *sc_lead_holder(sc_entity *mob);

// Ties it to a holder, which may be a leash knot.
void sc_attach_lead(sc_entity *mob, const sc_entity *holder);

// Takes its lead off, if it has one, and drops that as an item if `drops` is set.
void sc_drop_lead(sc_entity *mob, bool drops);

// Lets its lead pull it or snap.
void sc_tick_lead(sc_level *level, sc_entity *mob);

// Handles a click on a mob that ties, unties or cuts leads, and returns whether it did.
bool sc_handle_leads(sc_level *level, sc_entity *mob, const sc_click *click);

// Cuts the entity's lead and those that it holds. Returns false if there is none. `player` may be
// NULL.
bool sc_cut_leads(sc_level *level, sc_entity *entity, const sc_entity *player);

// Handles a click on a leash knot.
bool sc_use_leash_knot(sc_level *level, sc_entity *knot, const sc_click *click);

// Ties the mobs that the clicker leads to the fence that was clicked. Returns whether there were
// any.
bool sc_tie_leads_to_fence(sc_level *level, const sc_click *click);

// Notes whether the NBT that is being read has a lead.
void sc_lead_fields(const sc_codec *codec, sc_entity *mob);
