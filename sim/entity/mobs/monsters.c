// The monsters that have only a rule or two of their own.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/data/state_nbt.h"
#include "sim/entity/living/teleport.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/rolls.h"

enum { ENDERMITE_TICKS = 2400, ENDERMAN_TELEPORTS = 64, GUARDIAN_THORNS = 2 };

static const char *breeze_sound(sc_entity *mob, sc_living_sound sound, const char *usual) {
    if (mob->type != SC_ENTITY_BREEZE || sound != SC_SOUND_AMBIENT)
        return usual;
    return mob->is_on_ground ? "entity.breeze.idle_ground" : "entity.breeze.idle_air";
}

static bool is_fellow_breeze(sc_level *level, sc_entity *mob, sc_damage_source source) {
    return mob->type == SC_ENTITY_BREEZE && source.attacker && source.attacker->type == mob->type;
}

const sc_mob_rules sc_plain_monster = {SC_MONSTER_HOOKS, .living.is_immune = is_fellow_breeze,
                                       .sound = breeze_sound};

// On hard, a pack of spiders may share an endless effect. A cave spider makes no rolls at all.
static void finalize_spider(sc_mob_spawn *spawn) {
    static const sc_effect_type effects[] = {SC_EFFECT_SPEED, SC_EFFECT_SPEED, SC_EFFECT_STRENGTH,
                                             SC_EFFECT_REGENERATION, SC_EFFECT_INVISIBILITY};
    if (spawn->mob->type == SC_ENTITY_CAVE_SPIDER)
        return;
    sc_finalize_mob(spawn);
    sc_entity *rider = sc_random_below(spawn->random, 100)
                           ? NULL
                           : sc_spawn_companion(spawn, SC_ENTITY_SKELETON, spawn->reason, NULL);
    if (rider)
        sc_entity_mount(rider, spawn->mob);
    int32_t *choice = &spawn->group->choices[0];
    if (sc_start_group(spawn, SC_NO_BABIES) && spawn->level->server->difficulty == SC_HARD &&
        sc_random_float(spawn->random) < 0.1F * spawn->special)
        *choice = 1 + sc_random_below(spawn->random, G_N_ELEMENTS(effects));
    if (*choice)
        sc_add_effect(spawn->mob, (sc_effect){.type = effects[*choice - 1], .ticks = SC_ENDLESS});
}

// A spider climbs any wall that it ran into in its last tick.
static void cling(sc_level *level, sc_entity *spider) {
    sc_as_mob(spider)->flag = spider->collision.has_horizontal_collision;
}

static bool is_clinging(const sc_entity *spider, bool usual) {
    return sc_as_mob(spider)->flag;
}

static bool ignores_poison(const sc_entity *spider, sc_effect effect, bool usual) {
    return usual && effect.type != SC_EFFECT_POISON;
}

const sc_mob_rules sc_spider_mob = {SC_MONSTER_HOOKS, .living.is_climbing = is_clinging,
                                    .living.can_be_affected = ignores_poison,
                                    .finalize = finalize_spider, .after_tick = cling};

static void endermite_fields(const sc_codec *codec, sc_entity *mob) {
    if (mob->type == SC_ENTITY_ENDERMITE)
        sc_field_int(codec, "Lifetime", SC_NBT_INT, &sc_as_mob(mob)->timer);
}

static void grow_old(sc_level *level, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    if (mob->type != SC_ENTITY_ENDERMITE)
        return;
    self->timer = sc_wrap_add32(self->timer, !mob->living->is_persistent);
    if (self->timer >= ENDERMITE_TICKS)
        sc_entity_discard(level, mob);
}

const sc_mob_rules sc_endermite_mob = {SC_MONSTER_HOOKS, .living.has_no_step_sounds = true,
                                       .fields = endermite_fields, .after_step = grow_old};

const sc_mob_rules sc_blaze_mob = {SC_MONSTER_HOOKS, .living.is_hurt_by_water = true,
                                   .before_step = sc_flutter};

// It lands on the first ground under a random point within 32 blocks, unless that is wet.
static bool teleport(sc_level *level, sc_entity *enderman) {
    if (!sc_is_alive(enderman))
        return false;
    sc_vec from = enderman->pos, to = from;
    to.x += (sc_random_double(&enderman->random) - 0.5) * 64;
    to.y += sc_random_below(&enderman->random, 64) - 32;
    to.z += (sc_random_double(&enderman->random) - 0.5) * 64;
    sc_pos ground = sc_pos_at(to);
    while (ground.y > level->view.dimension.min_y &&
           !sc_state_has(sc_get_block(level, ground), SC_BLOCKS_MOTION))
        ground.y--;
    sc_state state = sc_get_block(level, ground);
    if (!sc_state_has(state, SC_BLOCKS_MOTION) || sc_state_fluid[state].kind == SC_WATER ||
        !sc_random_teleport(level, enderman, to))
        return false;
    if (level->listener_count)
        sc_post_game_event(level,
                           (sc_game_event){SC_GAME_EVENT_TELEPORT, from, enderman, SC_AIR, NULL});
    if (!enderman->is_silent)
        sc_send_broadcast(level, (sc_broadcast){.pos = enderman->old_pos,
                                                .sound = "entity.enderman.teleport",
                                                .category = "hostile",
                                                .volume = 1,
                                                .pitch = 1});
    sc_entity_sound(enderman, "entity.enderman.teleport", 1, 1);
    return true;
}

// It dodges projectiles, and mostly flees from harm that no living thing deals.
static bool hurt_enderman(sc_level *level, sc_entity *enderman, float damage,
                          sc_damage_source source) {
    bool is_potion = source.direct && (source.direct->type == SC_ENTITY_SPLASH_POTION ||
                                       source.direct->type == SC_ENTITY_LINGERING_POTION);
    if (!is_potion && !sc_damage_is(level, source, "is_projectile")) {
        bool was_hurt = sc_living_hurt(level, enderman, damage, source);
        if (!(source.attacker && source.attacker->living) && sc_random_below(&enderman->random, 10))
            teleport(level, enderman);
        return was_hurt;
    }
    // Of the potions, only water harms it, and water deals just 1.
    bool was_hurt = is_potion && damage == 1 && sc_living_hurt(level, enderman, damage, source);
    for (int i = 0; i < ENDERMAN_TELEPORTS; i++)
        if (teleport(level, enderman))
            return true;
    return was_hurt;
}

// The block drops as if it were mined with a diamond axe, which the pack enchants.
static void drop_carried_block(sc_level *level, sc_entity *enderman, sc_damage_source source) {
    const sc_nbt *carried = sc_nbt_child(enderman->rest, "carriedBlockState");
    sc_state state;
    sc_error ignored = {0}; // The game takes a state that it cannot read for no block.
    if (!carried || !sc_state_from_nbt(carried, &state, &ignored))
        return;
    sc_stack axe = sc_enchant_from_provider(level, sc_stack_of(SC_ITEM_DIAMOND_AXE, 1),
                                            "enderman_loot_drop", 0, &enderman->random);
    SC_AUTO sc_stacks loot = {0};
    sc_roll_block_loot(&(sc_loot_situation){.level = level,
                                            .origin = enderman->pos,
                                            .entity = enderman,
                                            .tool = &axe,
                                            .state = &state},
                       &loot);
    for (size_t i = 0; i < loot.count; i++)
        sc_drop_from(enderman, loot.items[i], 0);
}

const sc_mob_rules sc_enderman_mob = {SC_MONSTER_HOOKS, .living.is_hurt_by_water = true,
                                      .living.hurt = hurt_enderman,
                                      .living.drop_custom_loot = drop_carried_block};

static void start_guardian(sc_entity *guardian) {
    sc_random_float(&guardian->random); // where its tail starts
    guardian->living->is_persistent = guardian->type == SC_ENTITY_ELDER_GUARDIAN;
}

static void flop_guardian(sc_level *level, sc_entity *guardian) {
    if (!sc_is_alive(guardian) || !guardian->is_on_ground || sc_is_in_water(guardian))
        return;
    float x = (sc_random_float(&guardian->random) * 2 - 1) * 0.4F;
    sc_add_velocity(guardian, x, 0.5, (sc_random_float(&guardian->random) * 2 - 1) * 0.4F);
    guardian->yaw = sc_random_float(&guardian->random) * 360;
    guardian->is_on_ground = false;
}

static void swim_guardian(sc_level *level, sc_entity *guardian) {
    sc_swim(level, guardian, 0.005);
}

// Its spikes are out while it keeps still, as it always does without AI.
static bool hurt_guardian(sc_level *level, sc_entity *guardian, float damage,
                          sc_damage_source source) {
    if (source.direct && source.direct->living && !sc_damage_has_type(source, "thorns") &&
        !sc_damage_is(level, source, "avoids_guardian_thorns"))
        sc_entity_hurt(level, source.direct, GUARDIAN_THORNS, sc_damage_by("thorns", guardian));
    return sc_living_hurt(level, guardian, damage, source);
}

static const char *guardian_sound(sc_entity *guardian, sc_living_sound sound, const char *usual) {
    static const char *const dry[] = {"ambient_land", "hurt_land", "death_land"};
    return sound <= SC_SOUND_DEATH && !sc_is_in_water(guardian)
               ? sc_voice_sound(guardian, dry[sound])
               : usual;
}

const sc_mob_rules sc_guardian_mob = {SC_MONSTER_HOOKS,
                                      .living.ambient_sound_ticks = 160,
                                      .living.has_no_step_sounds = true,
                                      .living.travel_in_water = swim_guardian,
                                      .living.hurt = hurt_guardian,
                                      .start = start_guardian,
                                      .before_step = flop_guardian,
                                      .sound = guardian_sound};

// How it emerges and digs away again is in its brain.
static void finalize_warden(sc_mob_spawn *spawn) {
    if (spawn->reason == SC_SPAWN_REASON_TRIGGERED) {
        spawn->mob->living->pose = SC_POSE_EMERGING;
        sc_entity_sound(spawn->mob, "entity.warden.agitated", 5, 1);
    }
    sc_finalize_mob(spawn);
}

const sc_mob_rules sc_warden_mob = {SC_MONSTER_HOOKS, .living.has_no_step_events = true,
                                    .finalize = finalize_warden};

static void report_dragon(sc_level *level, sc_entity *dragon) {
    sc_note_unsupported(level, sc_pos_at(dragon->pos), "the ender dragon");
}

static void hover(sc_level *level, sc_entity *dragon) {
}

static bool is_never_affected(const sc_entity *dragon, sc_effect effect, bool usual) {
    return false;
}

const sc_mob_rules sc_dragon_mob = {
    SC_MOB_HOOKS, .living.category = "hostile", .living.travel = hover,
    .living.can_be_affected = is_never_affected, .before_tick = report_dragon};
