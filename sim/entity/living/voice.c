// The sounds of a living entity, where its type has none of its own, and when they play.
#include "sim/entity/living/parts.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"

#define SOUNDS_OF(voice)                                                                           \
    {                                                                                              \
        [SC_SOUND_HURT] = voice ".hurt", [SC_SOUND_DEATH] = voice ".death",                        \
        [SC_SOUND_SWIM] = voice ".swim", [SC_SOUND_SPLASH] = voice ".splash",                      \
        [SC_SOUND_FAST_SPLASH] = voice ".splash", [SC_SOUND_SMALL_FALL] = voice ".small_fall",     \
        [SC_SOUND_BIG_FALL] = voice ".big_fall"                                                    \
    }

static const char *player_hurt_sound(sc_level *level, sc_damage_source source) {
    static const char *const sounds[][2] = {{"drowning", "entity.player.hurt_drown"},
                                            {"burning", "entity.player.hurt_on_fire"},
                                            {"poking", "entity.player.hurt_sweet_berry_bush"},
                                            {"freezing", "entity.player.hurt_freeze"}};
    const char *effects = sc_damage_type_of(level, source).effects;
    for (size_t i = 0; i < G_N_ELEMENTS(sounds); i++)
        if (strcmp(effects, sounds[i][0]) == 0)
            return sounds[i][1];
    return "entity.player.hurt";
}

static const char *usual_sound(const sc_entity *entity, sc_living_sound sound,
                               const sc_damage_source *source) {
    static const char *const generic[SC_LIVING_SOUNDS] = SOUNDS_OF("entity.generic"),
                             *const hostile[SC_LIVING_SOUNDS] = SOUNDS_OF("entity.hostile"),
                             *const player[SC_LIVING_SOUNDS] = SOUNDS_OF("entity.player");
    if (!entity->player)
        return (entity->living && entity->living->rules->is_monster ? hostile : generic)[sound];
    if (sound == SC_SOUND_HURT && source)
        return player_hurt_sound(entity->level, *source);
    return sound == SC_SOUND_FAST_SPLASH ? "entity.player.splash.high_speed" : player[sound];
}

const char *sc_living_sound_of(sc_entity *entity, sc_living_sound sound,
                               const sc_damage_source *source) {
    const char *usual = usual_sound(entity, sound, source);
    return entity->living && entity->living->rules->sound
               ? entity->living->rules->sound(entity, sound, source, usual)
               : usual;
}

float sc_voice_pitch(sc_entity *entity) {
    return sc_varied_pitch(entity, sc_is_baby(entity) ? 1.5F : 1, 0.2F);
}

void sc_make_sound(sc_entity *entity, const char *sound) {
    const sc_living_rules *rules = entity->living->rules;
    if (sound)
        sc_entity_sound(entity, sound, rules->volume ? rules->volume(entity) : 1,
                        (rules->pitch ? rules->pitch : sc_voice_pitch)(entity));
}

void sc_delay_ambient_sound(sc_entity *entity) {
    enum { USUAL_TICKS = 80 };
    int32_t own = entity->living->rules->ambient_sound_ticks;
    entity->living->ambient_ticks = own ? -own : -USUAL_TICKS;
}

void sc_tick_ambient_sound(sc_entity *entity) {
    if (!sc_is_alive(entity) ||
        sc_random_below(&entity->random, 1000) >= entity->living->ambient_ticks++)
        return;
    sc_delay_ambient_sound(entity);
    sc_make_sound(entity, sc_living_sound_of(entity, SC_SOUND_AMBIENT, NULL));
}
