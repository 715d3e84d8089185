// A leash knot, which lasts as long as its fence. simctl does not model the leads that it holds.
#include "sim/entity/decorations/decorations.h"

// How far from a knot the game looks for the mobs that are tied to it or to the player.
enum { LEAD_REACH = 16 };

static bool interact(sc_level *level, sc_entity *knot, const sc_click *click) {
    SC_EACH_ENTITY (other, level, sc_box_inflate(knot->box, LEAD_REACH)) {
        if (sc_nbt_child(other->rest, "leash")) {
            sc_note_unsupported(level, sc_pos_at(knot->pos), "tying or untying a lead");
            return true;
        }
    }
    return false;
}

const sc_entity_rules sc_leash_knot_entity_rules = {.state_bytes = sizeof(sc_attached_state),
                                                    .fit_box = sc_fit_attached,
                                                    .tick = sc_tick_attached,
                                                    .hurt = sc_hurt_attached,
                                                    .takes_attack = sc_attack_attached,
                                                    .interact = interact,
                                                    .thunder_hit = sc_strike_attached,
                                                    .pushed = sc_push_attached};
