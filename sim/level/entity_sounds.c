#include "sim/level/entity_sounds.h"

#include "sim/data/identifier.h"
#include "sim/level/damage.h"

const char *sc_sound_category(const sc_entity *entity) {
    if (entity->player)
        return "player";
    if (entity->living && entity->living->rules->category)
        return entity->living->rules->category;
    if (entity->living)
        return entity->living->rules->is_monster ? "hostile" : "neutral";
    if (entity->type == SC_ENTITY_ITEM || entity->type == SC_ENTITY_EXPERIENCE_ORB)
        return "ambient";
    return entity->type == SC_ENTITY_LIGHTNING_BOLT ? "weather" : "neutral";
}

void sc_sound_at_entity(const sc_entity *entity, const char *sound, float volume, float pitch) {
    sc_send_broadcast(entity->level, (sc_broadcast){.pos = entity->pos,
                                                    .sound = sc_short_name(sound),
                                                    .category = sc_sound_category(entity),
                                                    .volume = volume,
                                                    .pitch = pitch});
}

// A player's client plays the player's own sounds by itself.
void sc_entity_sound(const sc_entity *entity, const char *sound, float volume, float pitch) {
    if (entity->level->server->on_broadcast && (!entity->is_silent || entity->player))
        sc_send_broadcast(entity->level, (sc_broadcast){.pos = entity->pos,
                                                        .except = entity->player ? entity : NULL,
                                                        .sound = sc_short_name(sound),
                                                        .category = sc_sound_category(entity),
                                                        .volume = volume,
                                                        .pitch = pitch});
}

float sc_varied_pitch(sc_entity *entity, float middle, float spread) {
    float first = sc_random_float(&entity->random);
    return middle + (first - sc_random_float(&entity->random)) * spread;
}

void sc_play_extinguish_sound(sc_entity *entity) {
    sc_sound_at_entity(entity, "entity.generic.extinguish_fire", 0.7F,
                       sc_varied_pitch(entity, 1.6F, 0.4F));
}

const char *sc_sound_in(const sc_nbt *component, const char *field, const char *absent) {
    const sc_nbt *sound = sc_nbt_child(component, field);
    return sound && sound->type == SC_NBT_STRING ? sound->text
                                                 : sc_nbt_text(sound, "sound_id", absent);
}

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

void sc_play_fall_sound(sc_entity *entity, bool is_big) {
    const char *sound =
        sc_living_sound_of(entity, is_big ? SC_SOUND_BIG_FALL : SC_SOUND_SMALL_FALL, NULL);
    if (sound)
        sc_entity_sound(entity, sound, 1, 1);
}
