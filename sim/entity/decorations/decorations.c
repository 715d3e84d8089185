#include "sim/entity/decorations/decorations.h"

#include "sim/entity/base_tick.h"
#include "sim/level/drops.h"

// It looks at its support once in this many ticks.
enum { CHECK_TICKS = 101, PICKUP_DELAY_TICKS = 10 };

static void drop(sc_level *level, sc_entity *entity, const sc_entity *cause) {
    switch (entity->kind) {
    case SC_KIND_ITEM_FRAME: sc_drop_item_frame(level, entity, cause); break;
    case SC_KIND_PAINTING: sc_drop_painting(level, entity, cause); break;
    case SC_KIND_CUSHION: sc_drop_cushion(level, entity, cause); break;
    default: sc_entity_sound(entity, "item.lead.untied", 1, 1);
    }
}

static void destroy(sc_level *level, sc_entity *entity, const sc_entity *cause) {
    sc_entity_discard(level, entity);
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DIE, cause ? cause : entity);
    drop(level, entity, cause);
}

void sc_tick_attached(sc_level *level, sc_entity *entity) {
    if (entity->ticks == 1)
        sc_check_void(level, entity);
    if (entity->ticks % CHECK_TICKS != 0)
        return;
    if (entity->kind == SC_KIND_CUSHION)
        sc_burn_cushion(level, entity);
    if (entity->is_removed || sc_attached_survives(level, entity))
        return;
    if (entity->kind == SC_KIND_PAINTING && sc_as_attached(entity)->width == 0) {
        sc_note_unsupported(level, sc_pos_at(entity->pos),
                            "the fall of a painting whose variant no pack has");
        return;
    }
    sc_entity_discard(level, entity);
    drop(level, entity, NULL);
}

bool sc_hurt_attached(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    if (source.attacker && sc_is_mob(source.attacker) &&
        !level->server->game_rules[SC_RULE_MOB_GRIEFING])
        return false;
    destroy(level, entity, source.attacker);
    return true;
}

void sc_push_attached(sc_level *level, sc_entity *entity, sc_vec by) {
    if (!entity->is_removed && !sc_as_attached(entity)->is_fixed && sc_vec_length_squared(by) > 0)
        destroy(level, entity, NULL);
}

bool sc_attack_attached(sc_level *level, sc_entity *entity, sc_entity *player) {
    return sc_entity_hurt(level, entity, 0, sc_damage_by("player_attack", player));
}

// Lightning breaks only a cushion.
bool sc_strike_attached(sc_level *level, sc_entity *entity, sc_entity *bolt) {
    if (entity->kind == SC_KIND_CUSHION)
        destroy(level, entity, bolt);
    return true;
}

// The block follows from the position, which a schematic or a structure has already moved.
void sc_attached_fields(const sc_codec *codec, sc_entity *entity) {
    sc_pos pos = sc_as_attached(entity)->pos;
    sc_field_pos_array(codec, "block_pos", &pos);
}

bool sc_leaves_drops(const sc_level *level, const sc_entity *cause) {
    return level->server->game_rules[SC_RULE_ENTITY_DROPS] &&
           !(cause && sc_is_player_in(cause, SC_CREATIVE));
}

void sc_drop_in_front(sc_level *level, const sc_entity *entity, sc_stack stack) {
    sc_vec ahead = sc_vec_multiply(sc_vec_toward(sc_as_attached(entity)->facing, 0.15F), 1, 0, 1);
    sc_as_item(sc_spawn_item(level, sc_vec_add(entity->pos, ahead), stack))->pickup_delay =
        PICKUP_DELAY_TICKS;
}
