// A leash knot, which lasts as long as its fence and its leads.
#include "sim/entity/decorations/decorations.h"
#include "sim/entity/mobs/leads.h"

const sc_entity_rules sc_leash_knot_entity_rules = {.state_bytes = sizeof(sc_attached_state),
                                                    .fit_box = sc_fit_attached,
                                                    .tick = sc_tick_attached,
                                                    .hurt = sc_hurt_attached,
                                                    .takes_attack = sc_attack_attached,
                                                    .interact = sc_use_leash_knot,
                                                    .thunder_hit = sc_strike_attached,
                                                    .pushed = sc_push_attached};
