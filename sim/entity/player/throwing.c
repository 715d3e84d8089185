// The items that leave a player's hand as entities: tridents, snowballs and their like, rockets,
// eyes of ender and a fishing rod's bobber.
#include "sim/entity/player/item_uses.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/loot/context.h"

static bool throw_item(sc_entity *entity, const sc_click *click) {
    static const struct {
        sc_item item;
        const char *sound, *category;
        float pitch_offset, speed;
    } throws[] = {
        {SC_ITEM_SNOWBALL, "entity.snowball.throw", "neutral", 0, 1.5F},
        {SC_ITEM_ENDER_PEARL, "entity.ender_pearl.throw", "neutral", 0, 1.5F},
        {SC_ITEM_WIND_CHARGE, "entity.wind_charge.throw", "neutral", 0, 1.5F},
        {SC_ITEM_EXPERIENCE_BOTTLE, "entity.experience_bottle.throw", "neutral", -20, 0.7F},
        {SC_ITEM_SPLASH_POTION, "entity.splash_potion.throw", "player", -20, 0.5F},
        {SC_ITEM_LINGERING_POTION, "entity.lingering_potion.throw", "neutral", -20, 0.5F},
        {SC_ITEM_EGG, "entity.egg.throw", "player", 0, 1.5F}, // of any colour
    };
    sc_level *level = entity->level;
    sc_stack held = *sc_held_stack(click);
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(throws) && throws[i].item != held.item)
        i++;
    sc_player_sound(entity, throws[i].sound, throws[i].category, 0.5F,
                    0.4F / (sc_random_float(&level->random) * 0.4F + 0.8F));
    sc_vec from = sc_launch_point(entity, held.item == SC_ITEM_WIND_CHARGE ? 0 : 0.1F);
    sc_shoot_from(sc_spawn_projectile(level, held, from, entity, (sc_stack){0}), entity,
                  throws[i].pitch_offset, throws[i].speed, 1);
    sc_use_up_held(click);
    return true;
}

static float riptide_of(sc_entity *entity, sc_stack trident) {
    sc_loot_situation spin = {.level = entity->level, .origin = entity->pos, .entity = entity};
    return sc_enchanted_value(&spin, trident, "trident_spin_attack_strength", 0);
}

// A trident is not used up to its last point of durability, and Riptide needs water or rain.
static bool can_use_trident(sc_entity *entity, sc_stack trident) {
    sc_component_pool *pool = &entity->level->server->components;
    int32_t limit = sc_max_damage(pool, trident);
    return (!limit || sc_stack_damage(pool, trident) < limit - 1) &&
           (riptide_of(entity, trident) <= 0 || sc_is_in_water(entity) || sc_is_in_rain(entity));
}

static bool raise_trident(sc_entity *entity, const sc_click *click) {
    if (!can_use_trident(entity, *sc_held_stack(click)))
        return false;
    sc_start_using(entity, click, SC_ENDLESS_USE_TICKS);
    return true;
}

static void start_spinning(sc_entity *entity, sc_stack trident, float strength) {
    enum { SPIN_TICKS = 20 };
    float yaw = entity->yaw * SC_RADIANS_PER_DEGREE, pitch = entity->pitch * SC_RADIANS_PER_DEGREE;
    float x = -sc_sin(yaw) * sc_cos(pitch), y = -sc_sin(pitch), z = sc_cos(yaw) * sc_cos(pitch);
    float scale = strength / sqrtf(x * x + y * y + z * z);
    sc_add_velocity(entity, x * scale, y * scale, z * scale);
    entity->player->spin_ticks = SPIN_TICKS;
    entity->player->spin_weapon = trident;
    if (entity->is_on_ground)
        sc_move(entity->level, entity, sc_vec_of(0, 1.1999999F, 0));
    entity->player->mover.is_on_ground = entity->is_on_ground;
}

static bool release_trident(sc_entity *entity, const sc_click *click) {
    enum { LEAST_TICKS = 10 };
    sc_level *level = entity->level;
    sc_stack *held = sc_held_stack(click);
    float riptide = riptide_of(entity, *held);
    if (sc_ticks_of_use(entity) < LEAST_TICKS || !can_use_trident(entity, *held) ||
        (riptide > 0 && sc_vehicle_of(entity)))
        return false;
    const char *sound = cJSON_GetStringValue(sc_enchantment_choice(level, *held, "trident_sound"));
    sc_wear_held(level, click, 1);
    const sc_entity *source = entity;
    if (riptide > 0) {
        start_spinning(entity, *held, riptide);
    } else if (held->count) {
        sc_entity *trident =
            sc_spawn_projectile(level, *held, sc_launch_point(entity, 0.1F), entity, (sc_stack){0});
        sc_shoot_from(trident, entity, 0, 2.5F, 1);
        if (sc_is_creative(click))
            sc_as_arrow(trident)->pickup = SC_PICKUP_CREATIVE_ONLY;
        sc_use_up_held(click);
        source = trident;
    }
    sc_send_broadcast(level,
                      (sc_broadcast){source->pos, NULL, sound ? sound : "item.trident.throw",
                                     "player", .volume = 1, .pitch = 1, .follows_entity = true});
    return true;
}

// A rocket that is used in the air speeds a glide up.
static bool boost(sc_entity *entity, const sc_click *click) {
    if (!entity->living->is_gliding)
        return false;
    sc_entity *rocket = sc_spawn_projectile(entity->level, *sc_held_stack(click), entity->pos,
                                            entity, (sc_stack){0});
    sc_as_firework(rocket)->carrier = sc_ref_to(entity);
    sc_use_up_held(click);
    return true;
}

static bool find_stronghold(sc_level *level, sc_pos *pos) {
    enum { SEARCH_RADIUS = 100 };
    g_auto(sc_loot_run) run;
    sc_loot_situation here = {.level = level, .origin = sc_centre_of(*pos)};
    sc_loot_context context = sc_loot_start(&run, &here);
    g_autoptr(GPtrArray) ids =
        sc_loot_tagged(&context, "worldgen/structure", "eye_of_ender_located");
    return ids && level->host.locate_structure &&
           level->host.locate_structure(level->host.context, level, ids, SEARCH_RADIUS, NULL, pos);
}

static bool throw_eye(sc_entity *entity, const sc_click *click) {
    sc_level *level = entity->level;
    sc_sight sight = sc_aim_at_block(entity, click->is_offhand, SC_CLIP_NO_FLUID);
    sc_pos target = sc_pos_at(entity->pos);
    if (sight.is_on_block &&
        sc_state_is(sc_get_block(level, sight.click.pos), SC_BLOCK_END_PORTAL_FRAME))
        return false;
    if (!find_stronghold(level, &target))
        return true;
    sc_entity *eye =
        sc_entity_spawn(level, SC_ENTITY_EYE_OF_ENDER,
                        sc_vec_add(entity->pos, sc_vec_of(0, entity->height * 0.5, 0)));
    sc_aim_eye_of_ender(eye, sc_corner_of(target));
    sc_entity_game_event(eye, SC_GAME_EVENT_PROJECTILE_SHOOT, entity);
    sc_player_sound(entity, "entity.ender_eye.launch", "neutral", 1,
                    sc_random_between(&level->random, 0.33F, 0.5F));
    sc_use_up_held(click);
    return true;
}

static bool fish(sc_entity *entity, const sc_click *click) {
    sc_use_fishing_rod(entity->level, click);
    return true;
}

const sc_use_rules sc_throwing_use = {.start = throw_item}, sc_firework_use = {.start = boost},
                   sc_ender_eye_use = {.start = throw_eye}, sc_fishing_rod_use = {.start = fish},
                   sc_trident_use = {.start = raise_trident, .release = release_trident};
