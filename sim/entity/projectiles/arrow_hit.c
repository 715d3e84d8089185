// What arrows and tridents do to the entity or the block that they hit.
#include "sim/entity/living/living.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/item/components.h"
#include "sim/loot/enchantments/enchantments.h"

enum { SHAKE_TICKS = 7, BURN_TICKS = 100, TRIDENT_DAMAGE = 8 };

// How far back from the point of its hit an arrow sticks, along each axis.
#define STICKS_OUT ((double)0.05F)

static bool has_pierced(const sc_arrow_state *state, const sc_entity *target) {
    for (int32_t i = 0; i < state->pierced_count; i++)
        if (state->pierced_ids[i] == target->id)
            return true;
    return false;
}

static bool can_hit(const sc_entity *arrow, const sc_entity *target, bool usual) {
    if (usual && target->player && !arrow->level->server->game_rules[SC_RULE_PVP]) {
        const sc_entity *owner = sc_projectile_owner(arrow);
        usual = !owner || !owner->player;
    }
    return usual && !has_pierced(sc_as_arrow(arrow), target);
}

// An arrow with no owner counts as its own attacker.
static sc_damage_source source_of(const char *type, sc_entity *arrow) {
    sc_damage_source source = sc_projectile_damage(type, arrow);
    source.attacker = source.attacker ? source.attacker : arrow;
    return source;
}

static float enchanted(sc_entity *target, const sc_damage_source *source, sc_stack weapon,
                       const char *effect, float value) {
    sc_loot_situation blow = {
        .level = target->level, .origin = target->pos, .entity = target, .damage = source};
    return sc_enchanted_value(&blow, weapon, effect, value);
}

static void knock_back(const sc_entity *arrow, sc_entity *target, sc_damage_source source) {
    double strength = enchanted(target, &source, sc_as_projectile(arrow)->weapon, "knockback", 0);
    if (!(strength > 0))
        return;
    double part = sc_max(0, 1 - sc_attribute_value(target, SC_ATTRIBUTE_KNOCKBACK_RESISTANCE));
    sc_vec way = sc_vec_normalise(sc_vec_multiply(arrow->velocity, 1, 0, 1));
    way = sc_vec_scale(way, strength * 0.6 * part);
    if (sc_vec_length_squared(way) > 0)
        sc_add_velocity(target, way.x, 0.1, way.z);
}

static void give_effects(sc_level *level, const sc_entity *arrow, sc_entity *target) {
    const sc_arrow_state *state = sc_as_arrow(arrow);
    if (arrow->type == SC_ENTITY_SPECTRAL_ARROW) {
        sc_add_effect(target, (sc_effect){.type = SC_EFFECT_GLOWING, .ticks = state->glow_ticks});
        return;
    }
    SC_AUTO sc_effects effects = {0};
    double scale = sc_component_number(&level->server->components, state->projectile.stack,
                                       "potion_duration_scale", NULL, 1);
    sc_list_scaled_effects(level, state->projectile.stack, (float)scale, &effects);
    for (size_t i = 0; i < effects.count; i++)
        sc_add_effect(target, effects.items[i]);
}

static void play_hit_sound(sc_entity *arrow) {
    float pitch = 1.2F / (sc_random_float(&arrow->random) * 0.2F + 0.9F);
    sc_entity_sound(arrow, sc_as_arrow(arrow)->hit_sound, 1, pitch);
}

// An arrow that has no speed left when it bounces becomes an item.
static void bounce(sc_level *level, sc_entity *arrow) {
    sc_reverse_projectile(arrow, sc_vec_of(0.2, 0.2, 0.2));
    if (sc_vec_length_squared(arrow->velocity) >= SC_EPSILON)
        return;
    if (sc_as_arrow(arrow)->pickup == SC_PICKUP_ALLOWED)
        sc_drop_from(arrow, sc_as_projectile(arrow)->stack, 0.1F);
    sc_entity_discard(level, arrow);
}

// Returns the damage before a critical hit adds to it: the speed times the base damage, rounded up.
static int32_t damage_of(sc_entity *arrow, sc_entity *target, sc_damage_source source) {
    float speed = (float)sqrt(sc_vec_length_squared(arrow->velocity));
    double base = sc_as_arrow(arrow)->base_damage;
    sc_stack weapon = *sc_arrow_weapon(arrow);
    if (weapon.count)
        base = enchanted(target, &source, weapon, "damage", (float)base);
    return sc_to_int(ceil(sc_clamp(speed * base, 0, INT32_MAX)));
}

// Counts the target as pierced. Returns false if the arrow has pierced as many as it can.
static bool pierce(sc_arrow_state *state, const sc_entity *target) {
    if (state->pierced_count > state->pierce_level)
        return false;
    state->pierced_ids[state->pierced_count++] = target->id;
    return true;
}

// An enderman has stepped aside, so the arrow neither stops nor bounces.
static bool has_dodged(const sc_entity *target) {
    return target->type == SC_ENTITY_ENDERMAN;
}

static void arrow_hits(sc_level *level, sc_entity *arrow, sc_entity *target) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    sc_damage_source source = source_of("arrow", arrow);
    source.pierces = state->pierce_level > 0;
    int64_t damage = damage_of(arrow, target, source);
    bool pierces = source.pierces;
    if (pierces && !pierce(state, target)) {
        sc_entity_discard(level, arrow);
        return;
    }
    if (state->is_critical)
        damage += sc_random_below(&arrow->random, (int32_t)(damage / 2 + 2));
    int32_t fire_ticks = target->fire_ticks;
    if (sc_is_on_fire(arrow) && !has_dodged(target))
        sc_ignite(target, BURN_TICKS);
    bool is_hurt = sc_entity_hurt(level, target, (float)MIN(damage, INT32_MAX), source);
    if (has_dodged(target))
        return;
    if (!is_hurt) {
        sc_set_fire_ticks(target, fire_ticks);
        bounce(level, arrow);
        return;
    }
    if (target->living) {
        target->living->arrow_count = sc_wrap_add32(target->living->arrow_count, !pierces);
        knock_back(arrow, target, source);
        sc_run_post_attack(target, source, *sc_arrow_weapon(arrow));
        give_effects(level, arrow, target);
    }
    play_hit_sound(arrow);
    if (!pierces)
        sc_entity_discard(level, arrow);
}

static void trident_hits(sc_level *level, sc_entity *trident, sc_entity *target) {
    sc_damage_source source = source_of("trident", trident);
    sc_stack weapon = *sc_arrow_weapon(trident);
    float damage = enchanted(target, &source, weapon, "damage", TRIDENT_DAMAGE);
    sc_as_arrow(trident)->has_dealt_damage = true;
    bool is_hurt = sc_entity_hurt(level, target, damage, source);
    if (has_dodged(target))
        return;
    if (is_hurt)
        sc_run_post_attack(target, source, weapon);
    if (is_hurt && target->living)
        knock_back(trident, target, source);
    sc_entity_sound(trident, "item.trident.hit", 1, 1);
    sc_reverse_projectile(trident, sc_vec_of(0.02, 0.2, 0.02));
}

static void remember_block(sc_level *level, sc_entity *arrow, const sc_block_hit *hit) {
    sc_as_arrow(arrow)->stuck_in = sc_get_block(level, hit->pos);
    sc_as_arrow(arrow)->has_stuck_in = true;
}

// Runs effects such as Channeling's, at a point that is just inside the block.
static void enchant_block(sc_level *level, sc_entity *arrow, const sc_block_hit *hit) {
    sc_state state = sc_get_block(level, hit->pos);
    sc_loot_situation blow = {.level = level, .entity = arrow, .state = &state};
    sc_vec corner = sc_corner_of(hit->pos);
    for (int axis = 0; axis < 3; axis++)
        blow.origin.at[axis] = sc_clamp(hit->point.at[axis], (float)corner.at[axis] + 1e-5F,
                                        corner.at[axis] + 1 - 1e-5F);
    sc_run_enchantment_effects(&blow, sc_arrow_weapon(arrow), sc_living_owner(arrow), "hit_block");
    if (!sc_as_projectile(arrow)->stack.count)
        sc_kill(level, arrow);
}

static void stick(sc_level *level, sc_entity *arrow, const sc_block_hit *hit) {
    sc_arrow_state *state = sc_as_arrow(arrow);
    if (sc_arrow_weapon(arrow)->count)
        enchant_block(level, arrow, hit);
    sc_vec pos = arrow->pos;
    for (int axis = 0; axis < 3; axis++)
        pos.at[axis] -= SC_COMPARE(arrow->velocity.at[axis], 0) * STICKS_OUT;
    sc_entity_set_pos(level, arrow, pos);
    arrow->velocity = (sc_vec){0};
    play_hit_sound(arrow);
    state->is_in_ground = true;
    state->is_critical = false;
    state->shake_ticks = SHAKE_TICKS;
    state->pierce_level = state->pierced_count = 0;
    state->hit_sound = "entity.arrow.hit";
}

const sc_hit_rules sc_arrow_hit_rules = {.can_hit = can_hit,
                                         .hit_entity = arrow_hits,
                                         .before_block = remember_block,
                                         .hit_block = stick};
const sc_hit_rules sc_trident_hit_rules = {.can_hit = can_hit,
                                           .hit_entity = trident_hits,
                                           .before_block = remember_block,
                                           .hit_block = stick};
