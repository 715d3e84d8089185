#include "sim/level/entity_sounds.h"

#include "sim/data/identifier.h"
#include "sim/level/living/living_rules.h"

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
