#include "sim/level/warden_warnings.h"

#include "sim/level/living/living.h"
#include "sim/level/player_state.h"

enum { COOLDOWN_TICKS = 200, DECAY_TICKS = 12000, PLAYER_RANGE = 16, WARDEN_RANGE = 24 };

void sc_tick_warden_warnings(sc_warden_warnings *warnings) {
    if (warnings->quiet_ticks++ >= DECAY_TICKS) {
        warnings->level = CLAMP(warnings->level - 1, 0, SC_MAX_WARNING_LEVEL);
        warnings->quiet_ticks = 0;
    }
    if (warnings->cooldown_ticks > 0)
        warnings->cooldown_ticks--;
}

void sc_warden_warning_fields(const sc_codec *codec, sc_warden_warnings *warnings) {
    sc_codec inner = sc_field_compound(codec, "warden_spawn_tracker");
    sc_field_int(&inner, "warning_level", SC_NBT_INT, &warnings->level);
    sc_field_int(&inner, "cooldown_ticks", SC_NBT_INT, &warnings->cooldown_ticks);
    sc_field_int(&inner, "ticks_since_last_warning", SC_NBT_INT, &warnings->quiet_ticks);
}

static bool has_a_warden_near(sc_level *level, sc_vec centre) {
    sc_box point = sc_box_move((sc_box){0}, centre);
    SC_EACH_ENTITY (entity, level, sc_box_inflate(point, WARDEN_RANGE)) {
        if (entity->type == SC_ENTITY_WARDEN)
            return true;
    }
    return false;
}

int32_t sc_warn_of_warden(sc_level *level, sc_pos pos, sc_entity *player) {
    sc_vec centre = sc_centre_of(pos);
    if (player->player->warnings.cooldown_ticks > 0 || has_a_warden_near(level, centre))
        return 0;
    SC_AUTO sc_entities warned = {0};
    SC_PUSH(warned, player);
    int32_t highest = player->player->warnings.level;
    for (size_t i = 0; i < level->entities->players.count; i++) {
        sc_entity *other = level->entities->players.items[i];
        if (sc_is_player_in(other, SC_SPECTATOR) || !sc_is_alive(other) ||
            sc_vec_length_squared(sc_vec_subtract(other->pos, centre)) >=
                PLAYER_RANGE * PLAYER_RANGE)
            continue;
        if (other->player->warnings.cooldown_ticks > 0)
            return 0;
        highest = MAX(highest, other->player->warnings.level);
        SC_PUSH(warned, other);
    }
    sc_warden_warnings raised = {.level = CLAMP(highest + 1, 1, SC_MAX_WARNING_LEVEL),
                                 .cooldown_ticks = COOLDOWN_TICKS};
    for (size_t i = 0; i < warned.count; i++)
        warned.items[i]->player->warnings = raised;
    return raised.level;
}
