// An evoker's fangs wait, rise, bite once, and vanish.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"

// They bite this long after they rise, and are gone this long after.
enum { BITE_TICKS = 8, LIFE_TICKS = 22, DAMAGE = 6 };

// An illager spares its own kind, and an evoker also the vexes of those whom it spares.
static bool is_ally(const sc_entity *owner, const sc_entity *target) {
    if (owner->type == SC_ENTITY_EVOKER && target->type == SC_ENTITY_VEX) {
        sc_entity_ref master = {0};
        master.is_set = sc_read_uuid(sc_nbt_child(target->rest, "owner"), master.uuid);
        const sc_entity *summoner = sc_entity_of_ref(owner->level->server, &master);
        target = summoner ? summoner : target;
    }
    return owner == target || (sc_entity_type_is_in(owner, "illager") &&
                               sc_entity_type_is_in(target, "illager_friends"));
}

static void bite(sc_level *level, sc_entity *fangs) {
    sc_entity *owner = sc_entity_of_ref(level->server, &sc_as_evoker_fangs(fangs)->owner);
    owner = owner && owner->living ? owner : NULL;
    sc_damage_source source = {.type = "indirect_magic", .direct = fangs, .attacker = owner};
    SC_EACH_ENTITY (other, level, sc_box_grow(fangs->box, 0.2, 0, 0.2)) {
        if (!other->living || !sc_is_alive(other) || other->is_invulnerable)
            continue;
        if (!owner)
            sc_entity_hurt(level, other, DAMAGE, sc_damage_of("magic"));
        else if (!is_ally(owner, other) && sc_entity_hurt(level, other, DAMAGE, source))
            sc_after_projectile_attack(other, source);
    }
}

static void tick(sc_level *level, sc_entity *fangs) {
    sc_evoker_fangs_state *state = sc_as_evoker_fangs(fangs);
    sc_base_tick(level, fangs);
    state->warmup_ticks = sc_wrap_add32(state->warmup_ticks, -1);
    if (state->warmup_ticks >= 0)
        return;
    if (state->warmup_ticks == -BITE_TICKS)
        bite(level, fangs);
    state->has_risen = true;
    state->life = MAX(state->life, 0) - 1;
    if (state->life < 0)
        sc_entity_discard(level, fangs);
}

static void start(sc_entity *fangs) {
    sc_as_evoker_fangs(fangs)->life = LIFE_TICKS;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *fangs) {
    sc_evoker_fangs_state *state = sc_as_evoker_fangs(fangs);
    sc_field_int(codec, "Warmup", SC_NBT_INT, &state->warmup_ticks);
    sc_field_entity_ref(codec, "Owner", &state->owner);
    if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:life", SC_NBT_INT, &state->life);
        sc_field_flag(codec, "simctl:risen", &state->has_risen);
    }
}

const sc_entity_rules sc_evoker_fangs_entity_rules = {
    .state_bytes = sizeof(sc_evoker_fangs_state), .start = start, .fields = fields, .tick = tick};
