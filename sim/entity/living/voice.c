// A living entity's voice, and when a mob uses it unprompted.
#include "sim/entity/living/parts.h"
#include "sim/level/entity_sounds.h"

float sc_voice_pitch(sc_entity *entity) {
    if (entity->player)
        return 1;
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
