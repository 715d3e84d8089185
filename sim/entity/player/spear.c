// Spears: a thrust hits all that is in line, and a charge hurts by the speed of the collision.
//
// Unverified: no capture of the game checks them. They rest on this project's tests.
#include "sim/entity/move.h"
#include "sim/entity/player/attack.h"
#include "sim/entity/projectiles/hit_search.h"
#include "sim/entity/riding.h"
#include "sim/level/clip.h"

static double dot(sc_vec a, sc_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// What one touch of a spear does.
typedef struct {
    float damage;
    bool hurts, knocks_back, dismounts;
} stab;

static bool can_be_stabbed(const sc_entity *entity, const sc_entity *other) {
    if (other->player && !entity->level->server->game_rules[SC_RULE_PVP])
        return false;
    return other != entity && !other->is_invulnerable && sc_is_alive(other) &&
           sc_is_pickable(other) && !sc_share_vehicle(entity, other);
}

static bool is_in_line(sc_box box, sc_vec from, sc_vec to) {
    sc_direction face;
    return sc_boxes_intersect(box, sc_box_move((sc_box){0}, from)) ||
           sc_ray_enters(box, from, sc_vec_subtract(to, from), &(double){1}, &face);
}

// The line runs further when the player moves forward, and ends at the first block.
static void find_in_line(sc_entity *entity, sc_stack weapon, sc_entities *hit) {
    sc_attack_range range = sc_attack_range_of(entity, weapon);
    sc_vec eye = sc_eye_of(entity), look = sc_view_vector(entity->yaw, entity->pitch);
    double lead = sc_clamp(dot(sc_known_movement(entity), look), 0, 64);
    sc_vec from = sc_vec_add(eye, sc_vec_scale(look, range.least));
    sc_ray ray = {.from = eye,
                  .to = sc_vec_add(eye, sc_vec_scale(look, range.most + lead)),
                  .entity = entity};
    sc_vec to = sc_clip(entity->level, ray).point;
    if (sc_vec_length_squared(sc_vec_subtract(to, eye)) < range.least * range.least)
        return;
    sc_box line = sc_box_sweep(sc_box_move((sc_box){0}, from), sc_vec_subtract(to, from));
    SC_EACH_ENTITY (other, entity->level, sc_box_inflate(line, range.margin + 1)) {
        if (can_be_stabbed(entity, other) &&
            is_in_line(sc_box_inflate(other->box, range.margin), from, to))
            SC_PUSH(*hit, other);
    }
}

// A charge is always at full strength. Returns whether the stab did anything.
static bool deal(sc_entity *entity, sc_entity *target, sc_equipment_slot hand, stab what) {
    const sc_use_state *use = &entity->player->use;
    if (!sc_takes_blows(entity, target))
        return false;
    sc_blow blow = sc_blow_at(entity, target, hand);
    float damage = what.damage, bonus = sc_enchanted_for(&blow, target, "damage", damage) - damage;
    if (!use->stack.count || sc_hand_slot(use->is_offhand) != hand) {
        bonus *= sc_attack_strength(entity);
        damage = sc_weakened(damage, sc_attack_strength(entity));
    }
    if (what.knocks_back && sc_deflect_by_blow(&blow))
        return true;
    bool has_hurt =
        what.hurts && sc_entity_hurt(entity->level, target, damage + bonus, blow.source);
    if (what.knocks_back)
        sc_knock_target_back(&blow, 0.4F);
    bool dismounts = what.dismounts && sc_vehicle_of(target);
    if (dismounts)
        sc_stop_riding(target);
    if (!has_hurt && !what.knocks_back && !dismounts)
        return false;
    sc_finish_blow(&blow, has_hurt);
    return true;
}

void sc_stab(sc_entity *entity) {
    sc_stack weapon = *sc_equipment(entity, SC_MAINHAND);
    const sc_nbt *piercing = sc_component_in(entity, weapon, "piercing_weapon");
    if (!piercing || !sc_can_act(entity) || !sc_is_charged_for(entity, weapon))
        return;
    stab thrust = {(float)sc_attribute_value(entity, SC_ATTRIBUTE_ATTACK_DAMAGE), true,
                   sc_nbt_integer(piercing, "deals_knockback", true),
                   sc_nbt_integer(piercing, "dismounts", false)};
    SC_AUTO sc_entities targets = {0};
    find_in_line(entity, weapon, &targets);
    bool has_hit = false;
    for (size_t i = 0; i < targets.count; i++)
        has_hit |= deal(entity, targets.items[i], SC_MAINHAND, thrust);
    sc_swing(entity);
    sc_follow_through(entity);
    if (has_hit && sc_sound_in(piercing, "hit_sound", NULL))
        sc_sound_at_entity(entity, sc_sound_in(piercing, "hit_sound", NULL), 1, 1);
    if (sc_sound_in(piercing, "sound", NULL))
        sc_entity_sound(entity, sc_sound_in(piercing, "sound", NULL), 1, 1);
}

// Notes that the spear touches an entity, and returns false if it did so only a moment ago.
static bool is_fresh_touch(sc_entity *entity, const sc_entity *target, float rest_ticks) {
    sc_use_state *use = &entity->player->use;
    int32_t now = sc_ticks_of_use(entity), index = 0;
    while (index < use->stabbed_count && use->stabbed[index].id != target->id)
        index++;
    if (index < use->stabbed_count && (double)now - use->stabbed[index].at < rest_ticks)
        return false;
    if (index == SC_MAX_STABBED) {
        sc_note_unsupported(entity->level, sc_pos_at(entity->pos),
                            "a charge through over %d entities", SC_MAX_STABBED);
        return false;
    }
    use->stabbed_count = MAX(use->stabbed_count, index + 1);
    use->stabbed[index].id = target->id;
    use->stabbed[index].at = now;
    return true;
}

static bool is_met(const sc_nbt *kinetic, const char *name, double ticks, double own,
                   double closing) {
    const sc_nbt *condition = sc_nbt_child(kinetic, name);
    return condition && ticks <= sc_float_in(condition, "max_duration_ticks", 0) &&
           own >= sc_float_in(condition, "min_speed", 0) &&
           closing >= sc_float_in(condition, "min_relative_speed", 0);
}

// Speeds are in blocks a second, along the player's look.
void sc_tick_charge(sc_entity *entity, const sc_nbt *kinetic) {
    const sc_use_state *use = &entity->player->use;
    double ticks = sc_ticks_of_use(entity) - (double)sc_float_in(kinetic, "delay_ticks", 0);
    if (ticks < 0)
        return;
    sc_equipment_slot hand = sc_hand_slot(use->is_offhand);
    sc_vec look = sc_view_vector(entity->yaw, entity->pitch);
    double own = dot(look, sc_vec_scale(sc_known_movement(entity), 20));
    SC_AUTO sc_entities targets = {0};
    find_in_line(entity, use->stack, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        sc_entity *target = targets.items[i];
        if (!is_fresh_touch(entity, target, sc_float_in(kinetic, "contact_cooldown_ticks", 10)))
            continue;
        double closing = fmax(0, own - dot(look, sc_vec_scale(sc_known_movement(target), 20)));
        stab charge = {(float)sc_attribute_base(entity, SC_ATTRIBUTE_ATTACK_DAMAGE) +
                           (float)sc_floor(closing * sc_float_in(kinetic, "damage_multiplier", 1)),
                       is_met(kinetic, "damage_conditions", ticks, own, closing),
                       is_met(kinetic, "knockback_conditions", ticks, own, closing),
                       is_met(kinetic, "dismount_conditions", ticks, own, closing)};
        if (charge.hurts || charge.knocks_back || charge.dismounts)
            deal(entity, target, hand, charge);
    }
}
