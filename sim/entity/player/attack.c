// A player's melee attack: its strength, critical hits, sweeps and knockback.
#include "sim/entity/player/attack.h"

#include "sim/entity/move.h"
#include "sim/entity/projectiles/flight.h"
#include "sim/level/projectiles.h"

// How far beyond a weapon's range the server lets a hit be, and how many ticks early.
#define RANGE_ALLOWANCE 3.0
enum { CHARGE_ALLOWANCE_TICKS = 5 };

#define SPIN_DAMAGE 8.0F

static void play(const sc_entity *entity, const char *sound) {
    sc_player_sound(entity, sound, "player", 1, 1);
}

static float recovery_ticks(const sc_entity *entity) {
    return (float)(1 / sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_SPEED) * 20);
}

float sc_attack_strength(const sc_entity *entity) {
    return (float)sc_clamp(((float)entity->player->attack_ticks + 0.5F) / recovery_ticks(entity), 0,
                           1);
}

bool sc_is_charged_for(const sc_entity *entity, sc_stack weapon) {
    double needed = sc_component_number(&entity->level->server->components, weapon,
                                        "minimum_attack_charge", NULL, 0);
    float charge =
        ((float)entity->player->attack_ticks + CHARGE_ALLOWANCE_TICKS) / recovery_ticks(entity);
    return needed <= 0 || charge >= needed;
}

sc_attack_range sc_attack_range_of(const sc_entity *entity, sc_stack weapon) {
    const sc_nbt *range = sc_component_in(entity, weapon, "attack_range");
    if (!range)
        return (sc_attack_range){
            .most = (float)sc_attribute_value(entity, SC_ATTRIBUTE_ENTITY_INTERACTION_RANGE)};
    bool is_creative = sc_is_player_in(entity, SC_CREATIVE);
    float least = sc_float_in(range, is_creative ? "min_creative_reach" : "min_reach", 0);
    float most = is_creative ? sc_float_in(range, "max_creative_reach", 5)
                             : sc_float_in(range, "max_reach", 3);
    float margin = sc_float_in(range, "hitbox_margin", 0.3F);
    // These are the limits of the component.
    return (sc_attack_range){fminf(fmaxf(least, 0), 64), fminf(fmaxf(most, 0), 64),
                             fminf(fmaxf(margin, 0), 1)};
}

bool sc_takes_blows(sc_entity *entity, sc_entity *target) {
    switch (target->kind) {
    case SC_KIND_ITEM:
    case SC_KIND_ORB:
    case SC_KIND_FALLING_BLOCK:
    case SC_KIND_EYE_OF_ENDER:
    case SC_KIND_FIREWORK: return false;
    case SC_KIND_ARROW: return sc_entity_type_is_in(target, "redirectable_projectile");
    default: {
        const sc_entity_rules *rules = sc_entity_rules_of(target->level, target);
        return target != entity && !target->is_removed &&
               !(rules->takes_attack && rules->takes_attack(target->level, target, entity));
    }
    }
}

sc_blow sc_blow_at(sc_entity *entity, sc_entity *target, sc_equipment_slot hand) {
    const sc_player *player = entity->player;
    sc_stack weapon = player->spin_weapon.count ? player->spin_weapon : *sc_equipment(entity, hand);
    const sc_nbt *own_type = sc_component_in(entity, weapon, "damage_type");
    const char *type = sc_would_smash(entity, weapon) ? "mace_smash" : "player_attack";
    if (own_type && own_type->type == SC_NBT_STRING)
        type = own_type->text;
    return (sc_blow){entity, target, hand, weapon, sc_damage_by(type, entity), target->velocity};
}

float sc_enchanted_for(const sc_blow *blow, sc_entity *victim, const char *effect, float value) {
    sc_loot_situation hit = {
        .level = victim->level, .origin = victim->pos, .entity = victim, .damage = &blow->source};
    return sc_enchanted_value(&hit, blow->weapon, effect, value);
}

bool sc_deflect_by_blow(const sc_blow *blow) {
    sc_entity *target = blow->target;
    if (!sc_is_projectile(target) || !sc_entity_type_is_in(target, "redirectable_projectile") ||
        !sc_deflect_by_attack(target, blow->player))
        return false;
    play(blow->player, "entity.player.attack.nodamage");
    return true;
}

static void knock_ahead(const sc_entity *entity, sc_entity *target, float strength) {
    float angle = entity->yaw * SC_RADIANS_PER_DEGREE;
    if (target->living)
        sc_knock_back(target, strength, sc_sin(angle), -sc_cos(angle));
    else
        sc_add_velocity(target, -sc_sin(angle) * strength, 0.1, sc_cos(angle) * strength);
}

void sc_knock_target_back(const sc_blow *blow, float more) {
    enum { FRESH_HIT_TICKS = 20 };
    sc_entity *entity = blow->player, *target = blow->target;
    float own = (float)sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_KNOCKBACK);
    float strength = sc_enchanted_for(blow, target, "knockback", own) / 2 + more;
    if (strength > 0) {
        knock_ahead(entity, target, strength);
        sc_scale_velocity(entity, 0.6, 1, 0.6);
        sc_set_sprinting(entity, false);
        entity->player->mover.is_sprinting = false;
    }
    // The server sends the new velocity to the victim's client, and does not keep it.
    if (target->player && target->player->control != SC_MOVES_BY_KEYS &&
        target->living->invulnerable_ticks == FRESH_HIT_TICKS)
        target->velocity = blow->old_velocity;
}

void sc_finish_blow(const sc_blow *blow, bool has_hurt) {
    sc_entity *entity = blow->player;
    const sc_nbt *weapon = sc_component_in(entity, blow->weapon, "weapon");
    bool smashes = blow->target->living && sc_would_smash(entity, blow->weapon);
    if (smashes)
        sc_smash(blow);
    if (has_hurt)
        sc_run_post_attack(blow->target, blow->source, blow->weapon);
    if (smashes)
        entity->fall_distance = 0;
    if (weapon && blow->target->living &&
        sc_equipment(entity, blow->hand)->item == blow->weapon.item)
        sc_wear_equipment(entity->level, entity, blow->hand,
                          sc_to_int(sc_float_in(weapon, "item_damage_per_attack", 1)));
    sc_exhaust(entity, 0.1F);
}

void sc_follow_through(sc_entity *entity) {
    sc_loot_situation lunge = {.level = entity->level, .origin = entity->pos, .entity = entity};
    sc_run_enchantment_effects(&lunge, sc_equipment(entity, SC_MAINHAND), entity,
                               "post_piercing_attack");
}

static bool would_be_critical(const sc_entity *entity, const sc_entity *target) {
    return entity->fall_distance > 0 && !entity->is_on_ground &&
           !sc_is_climbing(entity->level, entity) && entity->fluid_depth[SC_WATER] <= 0 &&
           !sc_has_effect(entity, SC_EFFECT_BLINDNESS) && !sc_vehicle_of(entity) &&
           target->living && !entity->living->is_sprinting;
}

static bool would_sweep(const sc_entity *entity) {
    sc_level *level = entity->level;
    double limit = (float)sc_attribute_value(entity, SC_ATTRIBUTE_MOVEMENT_SPEED) * 2.5;
    return entity->is_on_ground &&
           sc_vec_horizontal_squared(entity->player->known_movement) < limit * limit &&
           sc_item_has_tag(level->server->packs, sc_equipment(entity, SC_MAINHAND)->item, "swords",
                           &level->error);
}

static void sweep(const sc_blow *blow, float damage, float strength) {
    sc_entity *entity = blow->player;
    play(entity, "entity.player.attack.sweep");
    damage = 1 + (float)sc_attribute_value(entity, SC_ATTRIBUTE_SWEEPING_DAMAGE_RATIO) * damage;
    SC_EACH_ENTITY (other, entity->level, sc_box_grow(blow->target->box, 1, 0.25, 1)) {
        if (!other->living || other == entity || other == blow->target ||
            other->living->is_marker ||
            sc_vec_length_squared(sc_vec_subtract(other->pos, entity->pos)) >= 9)
            continue;
        float dealt = sc_enchanted_for(blow, other, "damage", damage) * strength;
        if (sc_entity_hurt(entity->level, other, dealt, blow->source)) {
            knock_ahead(entity, other, 0.4F);
            sc_run_post_attack(other, blow->source, blow->weapon);
        }
    }
}

// `bonus` is the damage from enchantments, which a critical hit does not multiply.
static void land_blow(const sc_blow *blow, float damage, float bonus, float strength) {
    sc_entity *entity = blow->player;
    bool is_strong = strength > 0.9F, is_rushed = is_strong && entity->living->is_sprinting;
    if (is_rushed)
        play(entity, "entity.player.attack.knockback");
    if (sc_would_smash(entity, blow->weapon))
        damage += sc_smash_damage(blow);
    bool is_critical = is_strong && would_be_critical(entity, blow->target);
    bool sweeps = is_strong && !is_critical && !is_rushed && would_sweep(entity);
    if (is_critical)
        damage *= 1.5F;
    if (!sc_entity_hurt(entity->level, blow->target, damage + bonus, blow->source)) {
        play(entity, "entity.player.attack.nodamage");
        return;
    }
    sc_knock_target_back(blow, is_rushed ? 0.5F : 0);
    if (sweeps)
        sweep(blow, damage, strength);
    else if (is_critical)
        play(entity, "entity.player.attack.crit");
    else
        play(entity, is_strong ? "entity.player.attack.strong" : "entity.player.attack.weak");
    sc_finish_blow(blow, true);
}

static void strike(sc_entity *entity, sc_entity *target, sc_equipment_slot hand) {
    if (!sc_takes_blows(entity, target))
        return;
    sc_blow blow = sc_blow_at(entity, target, hand);
    float damage = entity->player->spin_weapon.count
                       ? SPIN_DAMAGE
                       : (float)sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_DAMAGE);
    float strength = sc_attack_strength(entity);
    float bonus = strength * (sc_enchanted_for(&blow, target, "damage", damage) - damage);
    sc_swing(entity);
    if (sc_deflect_by_blow(&blow))
        return;
    if (damage > 0 || bonus > 0)
        land_blow(&blow, sc_weakened(damage, strength), bonus, strength);
    sc_follow_through(entity);
}

void sc_swing(sc_entity *entity) {
    entity->player->attack_ticks = 0;
}

void sc_attack(sc_entity *entity, sc_entity *target) {
    sc_stack weapon = *sc_equipment(entity, SC_MAINHAND);
    sc_attack_range range = sc_attack_range_of(entity, weapon);
    double distance = sqrt(sc_eye_distance_squared(entity, target->box));
    if (sc_can_act(entity) && target->level == entity->level &&
        distance >= range.least - range.margin - RANGE_ALLOWANCE &&
        distance <= range.most + range.margin + RANGE_ALLOWANCE &&
        !sc_component_in(entity, weapon, "piercing_weapon") && sc_is_charged_for(entity, weapon))
        strike(entity, target, SC_MAINHAND);
}

void sc_tick_spin_attack(sc_entity *entity, sc_box before) {
    sc_player *player = entity->player;
    if (player->spin_ticks <= 0)
        return;
    player->spin_ticks--;
    bool is_alone = true;
    SC_EACH_ENTITY (other, entity->level, sc_box_union(before, entity->box)) {
        is_alone &= other == entity;
        if (other == entity || !other->living)
            continue;
        bool is_offhand = sc_equipment(entity, SC_MAINHAND)->item != player->spin_weapon.item;
        strike(entity, other, sc_hand_slot(is_offhand));
        player->spin_ticks = 0;
        entity->velocity = sc_vec_scale(entity->velocity, -0.2);
        break;
    }
    if (is_alone && entity->collision.has_horizontal_collision)
        player->spin_ticks = 0;
    if (player->spin_ticks == 0)
        player->spin_weapon = (sc_stack){0};
}
