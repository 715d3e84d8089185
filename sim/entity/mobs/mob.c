// What every mob does beyond what it shares with players: its saved fields, its voice, its
// experience, and burning in daylight.
#include "sim/entity/mobs/mob.h"

#include "sim/data/snbt.h"
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/looting.h"
#include "sim/entity/mobs/pets.h"
#include "sim/item/components.h"
#include "sim/level/sky.h"
#include "sim/loot/enchantments/enchantments.h"

enum { SENSOR_TICKS = 20, SUNBURN_TICKS = 160 };

// Each sensor of a brain starts after a random delay.
static void draw_sensor_delays(sc_entity *mob) {
    for (int32_t i = 0; i < sc_mob_types[mob->type].sensors; i++)
        sc_random_below(&mob->random, SENSOR_TICKS);
}

void sc_mob_start(sc_entity *mob) {
    mob->living->experience = sc_mob_types[mob->type].experience;
    sc_as_mob(mob)->burns_in_daylight = sc_entity_type_is_in(mob, "burn_in_daylight");
    draw_sensor_delays(mob);
    if (sc_mob_hooks(mob)->start)
        sc_mob_hooks(mob)->start(mob);
}

static void write_defaults(sc_level *level, const sc_codec *codec, const char *fields) {
    g_autofree char *compound = g_strconcat("{", fields, "}", NULL);
    const char *text = compound;
    SC_NBT_EACH (field, sc_snbt_read(codec->arena, &text, &level->error)) {
        if (!sc_nbt_child(codec->tag, field->name))
            sc_nbt_set(codec->tag, field->name, sc_nbt_copy(codec->arena, field));
    }
}

static void snapshot_fields(const sc_codec *codec, sc_mob *self) {
    sc_field_int(codec, "simctl:feeding", SC_NBT_INT, &self->feeding_ticks);
    sc_field_int(codec, "simctl:age_lock", SC_NBT_INT, &self->age_lock_ticks);
    sc_field_double(codec, "simctl:lead_spin", &self->lead_spin);
    sc_field_int(codec, "simctl:exposed", SC_NBT_INT, &self->conversion.exposed_ticks);
    sc_field_int(codec, "simctl:conversion", SC_NBT_INT, &self->conversion.ticks_left);
    sc_field_flag(codec, "simctl:converting", &self->conversion.has_begun);
    sc_field_int(codec, "simctl:timer", SC_NBT_INT, &self->timer);
    sc_field_flag(codec, "simctl:flag", &self->flag);
    sc_field_float(codec, "simctl:phase", &self->phase);
    sc_field_float(codec, "simctl:phase_speed", &self->speed);
    sc_field_float(codec, "simctl:old_phase", &self->old_phase);
    sc_field_float(codec, "simctl:heading", &self->heading);
}

void sc_mob_fields(sc_level *level, const sc_codec *codec, sc_entity *mob) {
    const sc_mob_facts *facts = &sc_mob_types[mob->type];
    if (codec->is_reading && !codec->is_snapshot && sc_nbt_child(codec->tag, "Brain"))
        draw_sensor_delays(mob);
    sc_age_fields(codec, mob);
    sc_lead_fields(codec, mob);
    if (facts->rules->fields)
        facts->rules->fields(codec, mob);
    if (codec->is_snapshot)
        snapshot_fields(codec, sc_as_mob(mob));
    if (!codec->is_reading)
        write_defaults(level, codec, "Brain:{memories:{}}");
    if (!codec->is_reading && facts->defaults)
        write_defaults(level, codec, facts->defaults);
}

sc_kept_data sc_mob_memory(sc_entity *mob, const char *id) {
    return sc_kept_child(sc_kept_child(sc_kept_child(sc_entity_data(mob), "Brain"), "memories"),
                         id);
}

void sc_roll_cooldown(sc_entity *mob, const char *id, sc_random *random, int32_t least,
                      int32_t most) {
    sc_keep_integer(sc_mob_memory(mob, id), "value", SC_NBT_INT,
                    sc_random_inclusive(random, least, most));
}

void sc_mob_tick(sc_level *level, sc_entity *mob) {
    const sc_mob_rules *rules = sc_mob_hooks(mob);
    if (rules->before_tick)
        rules->before_tick(level, mob);
    if (mob->is_removed)
        return;
    if (sc_as_mob(mob)->is_leashed)
        sc_tick_lead(level, mob);
    sc_living_tick(level, mob);
    if (rules->after_tick && !mob->is_removed)
        rules->after_tick(level, mob);
}

static sc_pos eye_block(const sc_entity *mob) {
    return sc_pos_at(sc_vec_of(mob->pos.x, mob->pos.y + sc_eye_height(mob), mob->pos.z));
}

float sc_brightness_around(sc_level *level, const sc_entity *mob) {
    return sc_perceived_brightness(&level->view, sc_local_brightness(level, eye_block(mob)));
}

// Whatever it wears on its head, or for a mount on its body, wears down in its place.
static void burn_in_daylight(sc_level *level, sc_entity *mob) {
    float brightness = sc_do_monsters_burn(level) ? sc_brightness_around(level, mob) : 0;
    if (brightness <= 0.5F || sc_random_float(&mob->random) * 30 >= (brightness - 0.4F) * 2 ||
        sc_is_in_water(mob) || sc_is_in_rain(mob) || mob->is_in_powder_snow ||
        mob->was_in_powder_snow ||
        sc_light_at(level, SC_LIGHT_LAYER_SKY, eye_block(mob)) < SC_FULL_LIGHT)
        return;
    sc_stack *shade = sc_equipment(mob, sc_mob_has(mob, SC_MOB_LOVES) ? SC_BODY : SC_HEAD);
    if (!shade->count)
        sc_ignite(mob, SUNBURN_TICKS);
    else if (sc_max_damage(&level->server->components, *shade))
        sc_wear_stack(level, shade, sc_random_below(&mob->random, 2), mob);
}

void sc_mob_ai_step(sc_level *level, sc_entity *mob) {
    const sc_mob_rules *rules = sc_mob_hooks(mob);
    sc_living *living = mob->living;
    if (rules->before_step)
        rules->before_step(level, mob);
    // A monster in the light grows idle three times as fast, which matters only near players.
    if (rules->living.is_monster && level->entities->players.count && !living->is_persistent &&
        sc_brightness_around(level, mob) > 0.5F)
        living->idle_ticks = sc_wrap_add32(living->idle_ticks, 2);
    sc_living_ai_step(level, mob);
    if (sc_as_mob(mob)->burns_in_daylight && sc_is_alive(mob))
        burn_in_daylight(level, mob);
    if (living->can_pick_up_loot && sc_is_alive(mob))
        sc_pick_up_loot(level, mob);
    if (sc_mob_has(mob, SC_MOB_AGES))
        sc_tick_age(mob);
    if (rules->after_step && !mob->is_removed)
        rules->after_step(level, mob);
}

int32_t sc_mob_type_experience(sc_level *level, sc_entity *mob) {
    sc_living *living = mob->living;
    sc_mob_category category = sc_mob_spawn_info_of(mob->type).category;
    bool swims = category >= SC_AXOLOTLS && category <= SC_WATER_AMBIENT_MOBS;
    switch (mob->type) {
    case SC_ENTITY_PIGLIN: return living->experience;
    case SC_ENTITY_HOGLIN: return sc_is_baby(mob) ? 3 : living->experience;
    case SC_ENTITY_SULFUR_CUBE: return sc_is_baby(mob) ? 0 : 1 + sc_random_below(&mob->random, 2);
    case SC_ENTITY_CHICKEN: return sc_as_mob(mob)->flag ? 10 : 1 + sc_random_below(&mob->random, 3);
    default: break;
    }
    if (swims || sc_mob_has(mob, SC_MOB_LOVES))
        return 1 + sc_random_below(&mob->random, 3);
    if (living->is_small && mob->type != SC_ENTITY_ZOGLIN)
        living->experience = sc_to_int(living->experience * 2.5);
    return sc_mob_experience(level, mob);
}

float sc_mob_volume(const sc_entity *mob) {
    if (mob->type == SC_ENTITY_SLIME || mob->type == SC_ENTITY_MAGMA_CUBE ||
        mob->type == SC_ENTITY_SULFUR_CUBE)
        return 0.4F * (float)sc_as_mob(mob)->size;
    float volume = sc_mob_types[mob->type].volume;
    return volume == 0 || (mob->type == SC_ENTITY_HAPPY_GHAST && sc_is_baby(mob)) ? 1 : volume;
}

const char *sc_sound_named(const char *voice, const char *what) {
    char name[96];
    g_snprintf(name, sizeof name, "entity.%s.%s", voice, what);
    return g_intern_string(name);
}

const char *sc_voice_sound(const sc_entity *mob, const char *what) {
    const char *voice = sc_mob_types[mob->type].voice;
    return sc_sound_named(voice ? voice : sc_entity_types[mob->type].name, what);
}

const char *sc_mob_sound(sc_entity *mob, sc_living_sound sound, const sc_damage_source *source,
                         const char *usual) {
    if (sound == SC_SOUND_AMBIENT)
        usual = sc_mob_has(mob, SC_MOB_IS_QUIET) ? NULL : sc_voice_sound(mob, "ambient");
    else if (sound == SC_SOUND_HURT || sound == SC_SOUND_DEATH)
        usual = sc_voice_sound(mob, sound == SC_SOUND_HURT ? "hurt" : "death");
    else if (sound == SC_SOUND_STEP)
        usual = sc_mob_has(mob, SC_MOB_HAS_STEP_SOUND) ? sc_voice_sound(mob, "step") : NULL;
    // A wolf's armour takes the hit, and makes the sound.
    if (source && mob->type == SC_ENTITY_WOLF && sc_wolf_armour_absorbs(mob, *source))
        return "item.wolf_armor.damage";
    return sc_mob_hooks(mob)->sound ? sc_mob_hooks(mob)->sound(mob, sound, usual) : usual;
}

void sc_play_ambient_sound(sc_entity *mob) {
    sc_make_sound(mob, sc_living_sound_of(mob, SC_SOUND_AMBIENT, NULL));
}

void sc_mob_sound_as(const sc_entity *mob, const char *category, const sc_entity *except,
                     const char *sound, float pitch) {
    sc_send_broadcast(mob->level, (sc_broadcast){.pos = mob->pos,
                                                 .except = except,
                                                 .sound = sound,
                                                 .category = category,
                                                 .volume = 1,
                                                 .pitch = pitch});
}
