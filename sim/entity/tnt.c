// Primed TNT falls and drifts until its fuse runs out, and then explodes.
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/explosion/explosion.h"

enum { FUSE_TICKS = 80 };

static void tick(sc_level *level, sc_entity *entity) {
    sc_primed_tnt_state *state = sc_as_primed_tnt(entity);
    sc_apply_gravity(entity);
    sc_move(level, entity, entity->velocity);
    sc_apply_block_effects(level, entity);
    sc_scale_velocity(entity, 0.98F, 0.98F, 0.98F);
    if (entity->is_on_ground)
        sc_scale_velocity(entity, 0.7, -0.5, 0.7);
    state->fuse = sc_wrap_add32(state->fuse, -1);
    if (state->fuse > 0) {
        sc_update_fluid_contact(level, entity);
        return;
    }
    sc_entity_discard(level, entity);
    sc_vec centre = sc_vec_add(entity->pos, sc_vec_of(0, entity->height * 0.0625, 0));
    if (level->server->game_rules[SC_RULE_TNT_EXPLODES])
        sc_explode(level, (sc_explosion){.center = centre,
                                         .radius = state->power,
                                         .decay_rule = SC_RULE_TNT_EXPLOSION_DROP_DECAY,
                                         .source = entity});
}

static void start(sc_entity *entity) {
    *sc_as_primed_tnt(entity) = (sc_primed_tnt_state){
        .fuse = FUSE_TICKS, .power = SC_TNT_POWER, .block = sc_default_state(SC_BLOCK_TNT)};
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *entity) {
    sc_primed_tnt_state *state = sc_as_primed_tnt(entity);
    sc_field_int(codec, "fuse", SC_NBT_SHORT, &state->fuse);
    sc_field_state(codec, "block_state", &state->block);
    sc_field_explosion_power(codec, "explosion_power", SC_TNT_POWER, &state->power);
    sc_field_entity_ref(codec, "owner", &state->owner);
    if (codec->is_snapshot)
        sc_field_flag(codec, "simctl:used_portal", &state->has_used_portal);
}

const sc_entity_rules sc_tnt_entity_rules = {
    .state_bytes = sizeof(sc_primed_tnt_state), .start = start, .fields = fields, .tick = tick};
