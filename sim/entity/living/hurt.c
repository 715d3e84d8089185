// How a living entity takes a hit or a fall.
#include "sim/data/sound_types.h"
#include "sim/entity/living/parts.h"
#include "sim/item/components.h"
#include "sim/level/damage.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/game_events.h"
#include "sim/level/living/equipment.h"
#include "sim/level/living/food.h"
#include "sim/level/projectiles.h"
#include "sim/level/reads.h"
#include "sim/loot/enchantments/enchantments.h"

#include <float.h>

enum { HURT_TICKS = 10, KILL_CREDIT_TICKS = 100 };

static bool is_spared_by_game_rules(sc_level *level, sc_damage_source source) {
    static const struct {
        const char *tag;
        sc_game_rule rule;
    } rules[] = {{"is_drowning", SC_RULE_DROWNING_DAMAGE},
                 {"is_fall", SC_RULE_FALL_DAMAGE},
                 {"is_fire", SC_RULE_FIRE_DAMAGE},
                 {"is_freezing", SC_RULE_FREEZE_DAMAGE}};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (sc_damage_is(level, source, rules[i].tag))
            return !level->server->game_rules[rules[i].rule];
    return false;
}

static bool is_immune(sc_level *level, sc_entity *entity, sc_damage_source source) {
    const sc_living_rules *rules = entity->living->rules;
    return sc_is_immune(level, entity, source) || sc_is_immune_by_enchantment(entity, source) ||
           (entity->player && is_spared_by_game_rules(level, source)) ||
           (rules->is_immune && rules->is_immune(level, entity, source));
}

// Returns what is left of the damage for a player, by its game mode and the difficulty.
static float damage_to_player(sc_level *level, const sc_entity *entity, float damage,
                              sc_damage_source source) {
    if ((source.attacker && source.attacker->player && !level->server->game_rules[SC_RULE_PVP]) ||
        (sc_is_invulnerable_player(entity) &&
         !sc_damage_is(level, source, "bypasses_invulnerability")))
        return 0;
    if (!sc_damage_type_of(level, source).scales_with_difficulty)
        return damage;
    switch (level->server->difficulty) {
    case SC_PEACEFUL: return 0;
    case SC_EASY: return fminf(damage / 2 + 1, damage);
    case SC_HARD: return damage * 3 / 2;
    default: return damage;
    }
}

// The harder the hit, the less of the armour counts. Toughness lessens that loss.
static float after_armour(sc_level *level, sc_entity *entity, float damage,
                          sc_damage_source source) {
    if (entity->living->rules->wear_armour)
        entity->living->rules->wear_armour(level, entity, damage, source);
    else
        for (sc_equipment_slot slot = SC_FEET; entity->player && slot <= SC_HEAD; slot++)
            sc_wear_armour(level, entity, slot, damage, source);
    float armour = (float)sc_floor(sc_attribute_value(entity, SC_ATTRIBUTE_ARMOR));
    float toughness = 2 + (float)sc_attribute_value(entity, SC_ATTRIBUTE_ARMOR_TOUGHNESS) / 4;
    float part = (float)sc_clamp(armour - damage / toughness, armour * 0.2F, 20) / 25;
    sc_loot_situation hit = {
        .level = level, .origin = entity->pos, .entity = entity, .damage = &source};
    part = sc_enchanted_value(&hit, sc_damage_weapon(level, source), "armor_effectiveness", part);
    return damage * (1 - (float)sc_clamp(part, 0, 1));
}

static float after_magic(sc_level *level, sc_entity *entity, float damage,
                         sc_damage_source source) {
    if (sc_damage_is(level, source, "bypasses_effects"))
        return damage;
    int32_t resistance = sc_effect_level(entity, SC_EFFECT_RESISTANCE);
    if (resistance > 0 && !sc_damage_is(level, source, "bypasses_resistance"))
        damage = fmaxf(damage * (float)(25 - 5 * resistance) / 25, 0);
    if (damage <= 0)
        return 0;
    if (sc_damage_is(level, source, "bypasses_enchantments"))
        return damage;
    return damage * (1 - (float)sc_clamp(sc_enchantment_protection(entity, source), 0, 20) / 25);
}

void sc_living_take_damage(sc_level *level, sc_entity *entity, float damage,
                           sc_damage_source source) {
    sc_living *living = entity->living;
    if (!sc_damage_is(level, source, "bypasses_armor"))
        damage = after_armour(level, entity, damage, source);
    damage = after_magic(level, entity, damage, source);
    if (living->rules->resist)
        damage = living->rules->resist(level, entity, source, damage);
    float left = fmaxf(damage - living->absorption, 0);
    sc_set_absorption(entity, isinf(damage) ? 0 : living->absorption - (damage - left));
    if (left == 0)
        return;
    if (entity->player)
        sc_exhaust(entity, sc_damage_type_of(level, source).exhaustion);
    else
        sc_set_absorption(entity, living->absorption - left);
    sc_set_health(entity, living->health - left);
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DAMAGE, entity);
}

// A tame wolf's kills count as its owner's.
static sc_entity_ref owner_of(sc_entity *attacker) {
    sc_entity_ref owner = {0};
    sc_arena arena = {0};
    if (attacker->type == SC_ENTITY_WOLF)
        owner.is_set = sc_read_uuid(
            sc_nbt_child(sc_entity_save(attacker->level, attacker, &arena, false), "Owner"),
            owner.uuid);
    sc_arena_free(&arena);
    return owner;
}

static void remember_attacker(sc_level *level, sc_entity *entity, sc_damage_source source) {
    sc_living *living = entity->living;
    sc_entity *attacker = source.attacker;
    if (!attacker || !attacker->living)
        return;
    if (!sc_damage_is(level, source, "no_anger") &&
        !(sc_damage_has_type(source, "wind_charge") &&
          sc_entity_type_is_in(entity, "no_anger_from_wind_charge"))) {
        living->last_attacker = sc_ref_to(attacker);
        living->last_attacked_at = entity->ticks;
    }
    sc_entity_ref player = attacker->player ? sc_ref_to(attacker) : owner_of(attacker);
    if (player.is_set) {
        living->last_player = player;
        living->last_player_ticks = KILL_CREDIT_TICKS;
    }
}

// A projectile knocks it the way that it flew, unless it is one that bursts.
static void knock_away(sc_entity *entity, sc_damage_source source) {
    const sc_entity *direct = source.direct;
    const sc_vec *origin = sc_damage_origin(source);
    sc_vec toward = origin ? sc_vec_subtract(*origin, entity->pos) : (sc_vec){0};
    if (direct && sc_is_projectile(direct) && direct->type != SC_ENTITY_FIREWORK_ROCKET &&
        direct->type != SC_ENTITY_SPLASH_POTION && direct->type != SC_ENTITY_LINGERING_POTION)
        toward = sc_vec_scale(direct->velocity, -1);
    sc_knock_back(entity, 0.4F, toward.x, toward.z);
}

static bool use_totem(sc_level *level, sc_entity *entity, sc_damage_source source) {
    for (sc_equipment_slot hand = SC_MAINHAND; hand <= SC_OFFHAND; hand++) {
        sc_stack *held = sc_equipment(entity, hand);
        const sc_nbt *totem = sc_component(&level->server->components, *held, "death_protection");
        if (!totem || sc_damage_is(level, source, "bypasses_invulnerability"))
            continue;
        sc_stack_split(held, 1);
        if (entity->player)
            sc_entity_game_event(entity, SC_GAME_EVENT_ITEM_INTERACT_FINISH, entity);
        sc_set_health(entity, 1);
        SC_NBT_EACH (effect, sc_nbt_child(totem, "death_effects")) {
            if (!sc_apply_consume_effect(entity, effect))
                sc_note_unsupported(level, sc_pos_at(entity->pos), "the death effect %s",
                                    sc_nbt_text(effect, "type", "?"));
        }
        return true;
    }
    return false;
}

// Plays its sounds, and lets it die if it has no health left.
static void react(sc_level *level, sc_entity *entity, sc_damage_source source, bool is_fresh) {
    const sc_living_rules *rules = entity->living->rules;
    bool dies = entity->living->health <= 0;
    if (dies && use_totem(level, entity, source))
        return;
    if (is_fresh) {
        if (!dies)
            sc_delay_ambient_sound(entity);
        sc_make_sound(entity, sc_living_sound_of(entity, dies ? SC_SOUND_DEATH : SC_SOUND_HURT,
                                                 dies ? NULL : &source));
    }
    if (is_fresh && sc_damage_has_type(source, "thorns"))
        sc_send_broadcast(level, (sc_broadcast){.pos = entity->pos,
                                                .sound = "enchant.thorns.hit",
                                                .category = entity->player ? "player" : "hostile",
                                                .volume = 1,
                                                .pitch = 1});
    if (dies)
        (rules->die ? rules->die : sc_living_die)(level, entity, source);
}

// Returns the damage as the cold and a helmet change it.
static float adjust(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    if (sc_damage_is(level, source, "is_freezing") &&
        sc_entity_type_is_in(entity, "freeze_hurts_extra_types"))
        damage *= 5;
    if (sc_equipment(entity, SC_HEAD)->count && sc_damage_is(level, source, "damages_helmet")) {
        if (entity->player)
            sc_wear_armour(level, entity, SC_HEAD, damage, source);
        damage *= 0.75F;
    }
    return isfinite(damage) ? damage : FLT_MAX;
}

// During the first half of its invulnerable ticks, a harder hit deals only the difference, and has
// no knockback and no sound.
static bool take_hit(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_living *living = entity->living;
    const sc_living_rules *rules = living->rules;
    int32_t use_ticks;
    const sc_stack *used = rules->used_item ? rules->used_item(entity, &use_ticks) : NULL;
    sc_stack shield = used ? *used : (sc_stack){0};
    float blocked = sc_block_with_shield(level, entity, damage, source);
    damage = adjust(level, entity, damage - blocked, source);
    bool is_fresh = living->invulnerable_ticks <= SC_INVULNERABLE_TICKS / 2 ||
                    sc_damage_is(level, source, "bypasses_cooldown");
    if (!is_fresh && damage <= living->last_damage)
        return false;
    float dealt = is_fresh ? damage : damage - living->last_damage;
    living->last_damage = damage;
    if (is_fresh) {
        living->invulnerable_ticks = SC_INVULNERABLE_TICKS;
        living->hurt_ticks = HURT_TICKS;
    }
    (rules->take_damage ? rules->take_damage : sc_living_take_damage)(level, entity, dealt, source);
    remember_attacker(level, entity, source);
    bool gets_through = blocked <= 0 || damage > 0;
    if (is_fresh && blocked > 0)
        sc_play_block_sound(entity, shield);
    if (is_fresh && gets_through && !sc_damage_is(level, source, "no_knockback"))
        knock_away(entity, source);
    react(level, entity, source, is_fresh);
    if (gets_through && sc_has_effect(entity, SC_EFFECT_INFESTED))
        sc_release_silverfish(level, entity);
    return gets_through;
}

bool sc_living_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    if (is_immune(level, entity, source) || entity->living->health <= 0)
        return false;
    if (entity->player)
        damage = damage_to_player(level, entity, damage, source);
    if ((entity->player && damage == 0) || (sc_has_effect(entity, SC_EFFECT_FIRE_RESISTANCE) &&
                                            sc_damage_is(level, source, "is_fire")))
        return false;
    entity->living->idle_ticks = 0;
    if (entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    return take_hit(level, entity, damage < 0 ? 0 : damage, source);
}

static void play_fall_sounds(sc_level *level, sc_entity *entity, int32_t damage) {
    sc_play_fall_sound(entity, damage > 4);
    sc_state ground = sc_get_block(
        level, sc_pos_at(sc_vec_of(entity->pos.x, entity->pos.y - 0.2F, entity->pos.z)));
    const sc_sound_type *type = sc_sound_type_of(ground);
    if (!sc_state_has(ground, SC_IS_AIR))
        sc_entity_sound(entity, type->fall_sound, type->volume * 0.5F, type->pitch * 0.75F);
}

bool sc_living_fall(sc_level *level, sc_entity *entity, double distance, float multiplier,
                    sc_damage_source source) {
    sc_living *living = entity->living;
    if (sc_is_invulnerable_player(entity))
        return false;
    if (living->has_impulse) {
        distance = sc_min(distance, living->impulse_pos.y - entity->pos.y);
        living->has_impulse = distance > 0 && living->impulse_grace_ticks > 0;
        living->impulse_grace_ticks *= living->has_impulse;
    }
    double excess = distance + 1e-6 - sc_attribute_value(entity, SC_ATTRIBUTE_SAFE_FALL_DISTANCE);
    int32_t damage = sc_floor(excess * multiplier *
                              sc_attribute_value(entity, SC_ATTRIBUTE_FALL_DAMAGE_MULTIPLIER));
    bool is_hurt = damage > living->rules->fall_damage_saved;
    if ((!is_hurt && !entity->passengers.count) ||
        sc_entity_type_is_in(entity, "fall_damage_immune"))
        return false;
    sc_pass_fall_to_passengers(level, entity, distance, multiplier, source);
    if (!is_hurt)
        return false;
    damage -= living->rules->fall_damage_saved;
    living->has_impulse = false;
    living->impulse_grace_ticks = 0;
    play_fall_sounds(level, entity, damage);
    sc_entity_hurt(level, entity, (float)damage, source);
    return true;
}
