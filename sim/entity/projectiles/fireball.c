// The projectiles that feel no gravity and speed up along their line: the three fireballs, wither
// skulls and wind charges.
#include "sim/entity/projectiles/kinds.h"
#include "sim/explosion/explosion.h"
#include "sim/level/writes.h"

enum { OWN_BURN_TICKS = 20, VICTIM_BURN_TICKS = 100, STEADY_TICKS = 5 };

// A wind charge bursts when it is this far above the top of the world.
enum { WIND_CHARGE_CEILING = 30 };

enum { DRAGON_BREATH_TICKS = 600, DRAGON_FIREBALL_EVENT = 2006 };

static bool can_hit(const sc_entity *fireball, const sc_entity *target, bool usual) {
    return usual && !target->passes_through_blocks;
}

static void vanish(sc_level *level, sc_entity *fireball, const sc_hit *hit) {
    sc_entity_discard(level, fireball);
}

static sc_damage_source fire_damage(sc_entity *fireball) {
    sc_damage_source source = sc_projectile_damage("fireball", fireball);
    return source.attacker ? source : sc_damage_by("unattributed_fireball", fireball);
}

static void large_hits(sc_level *level, sc_entity *fireball, sc_entity *target) {
    sc_damage_source source = fire_damage(fireball);
    sc_entity_hurt(level, target, 6, source);
    sc_after_projectile_attack(target, source);
}

static void large_explodes(sc_level *level, sc_entity *fireball, const sc_hit *hit) {
    sc_explosion explosion = sc_mob_explosion(fireball, (float)sc_as_fireball(fireball)->power);
    explosion.makes_fire = !explosion.spares_blocks;
    sc_explode(level, explosion);
    sc_entity_discard(level, fireball);
}

static void small_hits(sc_level *level, sc_entity *fireball, sc_entity *target) {
    sc_damage_source source = fire_damage(fireball);
    int32_t fire_ticks = target->fire_ticks;
    sc_ignite(target, VICTIM_BURN_TICKS);
    if (sc_entity_hurt(level, target, 5, source))
        sc_after_projectile_attack(target, source);
    else
        sc_set_fire_ticks(target, fire_ticks);
}

static void small_lights_fire(sc_level *level, sc_entity *fireball, const sc_block_hit *hit) {
    const sc_entity *owner = sc_projectile_owner(fireball);
    sc_pos pos = sc_step(hit->pos, hit->face);
    if ((!owner || !sc_is_mob(owner) || level->server->game_rules[SC_RULE_MOB_GRIEFING]) &&
        sc_state_has(sc_get_block(level, pos), SC_IS_AIR))
        sc_set_block(level, pos, level->rules.fire_for(&level->view, pos), SC_UPDATE_NEIGHBOURS);
}

// A skull that kills heals the wither that shot it.
static void skull_hits(sc_level *level, sc_entity *skull, sc_entity *target) {
    static const int32_t wither_ticks[] = {[SC_NORMAL_DIFFICULTY] = 200, [SC_HARD] = 800};
    sc_entity *owner = sc_living_owner(skull);
    sc_damage_source source =
        owner ? sc_projectile_damage("wither_skull", skull) : sc_damage_of("magic");
    if (!sc_entity_hurt(level, target, owner ? 8 : 5, source))
        return;
    if (owner && sc_is_alive(target))
        sc_after_projectile_attack(target, source);
    else if (owner)
        sc_heal(owner, 5);
    int32_t ticks = wither_ticks[level->server->difficulty];
    if (target->living && ticks > 0)
        sc_add_effect(target,
                      (sc_effect){.type = SC_EFFECT_WITHER, .ticks = ticks, .amplifier = 1});
}

static void skull_explodes(sc_level *level, sc_entity *skull, const sc_hit *hit) {
    sc_explosion explosion = sc_mob_explosion(skull, 1);
    explosion.breaks_hard_blocks = sc_as_fireball(skull)->is_dangerous;
    sc_explode(level, explosion);
    sc_entity_discard(level, skull);
}

// The breath settles on the first living entity that is within four blocks.
static sc_vec breath_position(sc_level *level, const sc_entity *fireball) {
    SC_EACH_ENTITY (other, level, sc_box_grow(fireball->box, 4, 2, 4)) {
        if (other->living && !sc_is_player_in(other, SC_SPECTATOR) &&
            sc_vec_length_squared(sc_vec_subtract(other->pos, fireball->pos)) < 16)
            return other->pos;
    }
    return fireball->pos;
}

static void dragon_breathes(sc_level *level, sc_entity *fireball, const sc_hit *hit) {
    if (hit->entity && sc_ref_is_to(&sc_as_projectile(fireball)->owner, hit->entity))
        return;
    sc_arena *arena = &fireball->arena;
    sc_effect harm = {.type = SC_EFFECT_INSTANT_DAMAGE, .ticks = 1, .amplifier = 1};
    sc_nbt *contents = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_append(sc_nbt_set(contents, "custom_effects", sc_nbt_new(arena, SC_NBT_LIST)),
                  sc_effect_to_nbt(arena, harm));
    sc_entity *cloud = sc_spawn_effect_cloud(level, breath_position(level, fireball), contents,
                                             sc_living_owner(fireball));
    sc_effect_cloud_state *state = sc_as_effect_cloud(cloud);
    state->duration = DRAGON_BREATH_TICKS;
    state->radius_per_tick = (7 - state->radius) / DRAGON_BREATH_TICKS;
    state->duration_scale = 0.25F;
    cloud->rest = sc_nbt_new(&cloud->arena, SC_NBT_COMPOUND);
    sc_nbt *particle =
        sc_nbt_set(cloud->rest, "custom_particle", sc_nbt_new(&cloud->arena, SC_NBT_COMPOUND));
    sc_nbt_set(particle, "type", sc_nbt_new_id(&cloud->arena, "dragon_breath"));
    sc_level_event(level, sc_pos_at(fireball->pos), NULL, DRAGON_FIREBALL_EVENT,
                   fireball->is_silent ? -1 : 1);
    sc_entity_discard(level, fireball);
}

static const sc_hit_rules *hit_rules_of(const sc_entity *fireball) {
    static const sc_hit_rules large = {.can_hit = can_hit,
                                       .hit_entity = large_hits,
                                       .finish = large_explodes},
                              small = {.can_hit = can_hit,
                                       .hit_entity = small_hits,
                                       .hit_block = small_lights_fire,
                                       .finish = vanish},
                              skull = {.can_hit = can_hit,
                                       .hit_entity = skull_hits,
                                       .finish = skull_explodes},
                              dragon = {.can_hit = can_hit, .finish = dragon_breathes};
    switch (fireball->type) {
    case SC_ENTITY_FIREBALL: return &large;
    case SC_ENTITY_SMALL_FIREBALL: return &small;
    case SC_ENTITY_WITHER_SKULL: return &skull;
    case SC_ENTITY_DRAGON_FIREBALL: return &dragon;
    default: return &sc_wind_charge_hit_rules;
    }
}

// Returns the part of its speed that it keeps in a tick.
static float inertia_of(const sc_entity *fireball) {
    if (sc_is_wind_charge(fireball))
        return 1;
    if (sc_is_in_water(fireball))
        return 0.8F;
    return sc_as_fireball(fireball)->is_dangerous ? 0.73F : 0.95F;
}

static bool burns(const sc_entity *fireball) {
    return fireball->type == SC_ENTITY_FIREBALL || fireball->type == SC_ENTITY_SMALL_FIREBALL;
}

static void fly(sc_level *level, sc_entity *fireball) {
    sc_vec gain =
        sc_vec_scale(sc_vec_normalise(fireball->velocity), sc_as_fireball(fireball)->acceleration);
    sc_set_velocity(fireball,
                    sc_vec_scale(sc_vec_add(fireball->velocity, gain), inertia_of(fireball)));
    if (!sc_has_supported_speed(level, fireball))
        return;
    sc_hit hit = sc_find_hit(level, fireball, hit_rules_of(fireball));
    sc_turn_as_fireball(fireball, 0.2F);
    sc_fly_to(level, fireball, hit.point);
    sc_projectile_base_tick(level, fireball);
    if (burns(fireball))
        sc_ignite(fireball, OWN_BURN_TICKS);
    if (!fireball->is_removed)
        sc_hit_or_deflect(level, fireball, hit_rules_of(fireball), &hit);
}

static void tick(sc_level *level, sc_entity *fireball) {
    int32_t top = level->view.dimension.min_y + level->view.dimension.height - 1;
    if (sc_is_wind_charge(fireball) && sc_floor(fireball->pos.y) > top + WIND_CHARGE_CEILING) {
        sc_burst_wind_charge(level, fireball, fireball->pos);
        sc_entity_discard(level, fireball);
        return;
    }
    fly(level, fireball);
    if (sc_as_fireball(fireball)->steady_ticks > 0)
        sc_as_fireball(fireball)->steady_ticks--;
}

static void pushed(sc_level *level, sc_entity *fireball, sc_vec by) {
    if (!sc_is_wind_charge(fireball))
        sc_add_velocity(fireball, by.x, by.y, by.z);
}

// A wind charge's box is centred on its position, more or less, and does not stand on it.
static void fit_box(sc_entity *fireball) {
    if (!sc_is_wind_charge(fireball))
        return;
    fireball->box.min[SC_Y] = fireball->pos.y - 0.15F;
    fireball->box.max[SC_Y] = fireball->box.min[SC_Y] + fireball->height;
}

static void start(sc_entity *fireball) {
    sc_fireball_state *state = sc_as_fireball(fireball);
    state->acceleration = sc_is_wind_charge(fireball) ? 0 : SC_FIREBALL_ACCELERATION;
    state->power = 1;
    state->steady_ticks = fireball->type == SC_ENTITY_WIND_CHARGE ? STEADY_TICKS : 0;
}

// As in the game, a wind charge whose tag has no acceleration gets that of a fireball.
static void fields(sc_level *level, const sc_codec *codec, sc_entity *fireball) {
    sc_fireball_state *state = sc_as_fireball(fireball);
    if (codec->is_reading)
        state->acceleration = SC_FIREBALL_ACCELERATION;
    sc_projectile_fields(codec, fireball);
    sc_field_double(codec, "acceleration_power", &state->acceleration);
    if (burns(fireball))
        sc_projectile_item_field(codec, "Item", fireball, SC_ITEM_FIRE_CHARGE);
    if (fireball->type == SC_ENTITY_FIREBALL)
        sc_field_int(codec, "ExplosionPower", SC_NBT_BYTE, &state->power);
    if (fireball->type == SC_ENTITY_WITHER_SKULL)
        sc_field_flag(codec, "dangerous", &state->is_dangerous);
    if (codec->is_snapshot && fireball->type == SC_ENTITY_WIND_CHARGE)
        sc_field_int(codec, "simctl:steady_ticks", SC_NBT_BYTE, &state->steady_ticks);
}

const sc_entity_rules sc_fireball_entity_rules = {.state_bytes = sizeof(sc_fireball_state),
                                                  .start = start,
                                                  .fields = fields,
                                                  .fit_box = fit_box,
                                                  .tick = tick,
                                                  .pushed = pushed};
