// A cushion lies on any block, and seats one player.
//
// Unverified: no recording of the game that simctl was checked against has one.
#include "sim/data/item_classes.h"
#include "sim/entity/decorations/decorations.h"
#include "sim/entity/living/living.h"
#include "sim/entity/riding.h"
#include "sim/item/components.h"
#include "sim/level/drops.h"
#include "sim/level/reads.h"
#include "sim/movement/fluid_push.h"

// For this long, the lightning that breaks a cushion cannot destroy its item.
enum { SPARED_TICKS = 20 };

void sc_drop_cushion(sc_level *level, sc_entity *cushion, const sc_entity *cause) {
    sc_entity_sound(cushion, "entity.cushion.break", 1, 1);
    if (!sc_leaves_drops(level, cause))
        return;
    g_autofree char *name =
        g_strconcat(sc_dye_colours[sc_as_attached(cushion)->colour].name, "_cushion", NULL);
    sc_entity *item =
        sc_drop_from(cushion, sc_stack_named_after(cushion, (sc_item)sc_item_find(name)), 0);
    if (cause && cause->kind == SC_KIND_LIGHTNING)
        item->invulnerable_time = SPARED_TICKS;
}

void sc_burn_cushion(sc_level *level, sc_entity *cushion) {
    sc_pos own = sc_pos_at(cushion->pos);
    sc_fluid fluid = sc_state_fluid[sc_get_block(level, own)];
    if (fluid.kind == SC_LAVA &&
        cushion->pos.y < own.y + (double)sc_fluid_height(&level->view, own, fluid))
        sc_entity_hurt(level, cushion, 4, sc_damage_of("lava"));
    sc_block_box around = sc_blocks_in(sc_box_inflate(cushion->box, -SC_EPSILON));
    SC_EACH_POS (pos, around) {
        if (sc_family_of(sc_get_block(level, pos)) == SC_FAMILY_FIRE)
            sc_entity_hurt(level, cushion, 1, sc_damage_of("in_fire"));
    }
}

static bool hurt(sc_level *level, sc_entity *cushion, float damage, sc_damage_source source) {
    bool may_not_build = source.attacker && (sc_is_player_in(source.attacker, SC_ADVENTURE) ||
                                             sc_is_player_in(source.attacker, SC_SPECTATOR));
    return !may_not_build && sc_hurt_attached(level, cushion, damage, source);
}

static bool interact(sc_level *level, sc_entity *cushion, const sc_click *click) {
    if (click->is_sneaking || cushion->passengers.count || !click->player)
        return false;
    if (sc_start_riding(click->player, cushion, false))
        sc_entity_sound(cushion, "entity.cushion.sit", 1, 1);
    return true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *cushion) {
    sc_attached_state *state = sc_as_attached(cushion);
    const char *name = sc_dye_colours[state->colour].name;
    sc_attached_fields(codec, cushion);
    sc_field_text(codec, "color", &name);
    int colour = sc_dye_named(name);
    state->colour = MAX(colour, 0);
}

const sc_entity_rules sc_cushion_entity_rules = {.state_bytes = sizeof(sc_attached_state),
                                                 .fields = fields,
                                                 .fit_box = sc_fit_attached,
                                                 .tick = sc_tick_attached,
                                                 .hurt = hurt,
                                                 .takes_attack = sc_attack_attached,
                                                 .interact = interact,
                                                 .thunder_hit = sc_strike_attached,
                                                 .pushed = sc_push_attached};
