// Squid, dolphins, axolotls, nautiluses, frogs and turtles. Where they swim to rests on AI.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/pets.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/entity/move.h"

enum { INK_DRAWS = 90, DARK_TICKS = 100, MOIST_TICKS = 2400, COMMON_AXOLOTLS = 4 };

static void glide(sc_level *level, sc_entity *mob) {
    sc_swim(level, mob, 0);
}

static void sink(sc_level *level, sc_entity *mob) {
    sc_swim(level, mob, 0.005);
}

// A squid's `phase` goes round with each beat of its tentacles, at `speed`. A glow squid's `timer`
// counts the ticks for which it stays dark.
static void draw_beat(sc_entity *squid) {
    sc_as_mob(squid)->speed = 1 / (sc_random_float(&squid->random) + 1) * 0.2F;
}

static void squid_fields(const sc_codec *codec, sc_entity *squid) {
    if (squid->type == SC_ENTITY_GLOW_SQUID)
        sc_field_int(codec, "DarkTicksRemaining", SC_NBT_INT, &sc_as_mob(squid)->timer);
}

static void drift(sc_level *level, sc_entity *squid) {
    sc_move(level, squid, squid->velocity);
}

// Late in each beat it takes on the motion that its AI wants, which without AI is none.
static void beat(sc_level *level, sc_entity *squid) {
    sc_mob *self = sc_as_mob(squid);
    self->phase += self->speed;
    if (self->phase > 2 * G_PI) {
        self->phase -= 2 * SC_PI_FLOAT;
        if (sc_random_below(&squid->random, 10) == 0)
            draw_beat(squid);
    }
    int32_t lift = sc_effect_level(squid, SC_EFFECT_LEVITATION);
    if (!sc_is_in_water(squid))
        squid->velocity = sc_vec_of(
            0, (lift ? 0.05 * lift : squid->velocity.y - sc_gravity_of(squid)) * 0.98F, 0);
    else if (self->phase >= SC_PI_FLOAT)
        sc_scale_velocity(squid, 0.9, 0.9, 0.9);
    else if (self->phase / SC_PI_FLOAT > 0.75)
        squid->velocity = (sc_vec){0};
    self->timer -= self->timer > 0;
    if (squid->type == SC_ENTITY_GLOW_SQUID)
        sc_random_skip(&squid->random, 6); // where its glow particle is
}

static bool squirt_ink(sc_level *level, sc_entity *squid, float damage, sc_damage_source source) {
    if (!sc_living_hurt(level, squid, damage, source) || !squid->living->last_attacker.is_set)
        return false;
    sc_make_sound(squid, sc_voice_sound(squid, "squirt"));
    sc_random_skip(&squid->random, INK_DRAWS);
    sc_as_mob(squid)->timer = squid->type == SC_ENTITY_GLOW_SQUID ? DARK_TICKS : 0;
    return true;
}

const sc_mob_rules sc_squid_mob = {SC_SWIMMER_HOOKS,
                                   .living.has_no_step_sounds = true,
                                   .living.base_tick = sc_breathe_water,
                                   .living.travel = drift,
                                   .living.hurt = squirt_ink,
                                   .start = draw_beat,
                                   .fields = squid_fields,
                                   .after_step = beat};

// A dolphin's `timer` counts down while it is dry.
static void start_dolphin(sc_entity *dolphin) {
    sc_as_mob(dolphin)->timer = MOIST_TICKS;
    dolphin->living->can_pick_up_loot = true;
}

static void dolphin_fields(const sc_codec *codec, sc_entity *dolphin) {
    sc_field_int(codec, "Moistness", SC_NBT_INT, &sc_as_mob(dolphin)->timer);
}

static void finalize_dolphin(sc_mob_spawn *spawn) {
    spawn->mob->air_ticks = sc_max_air(spawn->mob);
    spawn->mob->pitch = 0;
    sc_start_group(spawn, 0.1F);
    sc_finalize_mob(spawn);
}

static void dry_out(sc_level *level, sc_entity *dolphin) {
    sc_mob *self = sc_as_mob(dolphin);
    if (dolphin->living->has_no_ai || !dolphin->has_eyes_in_water)
        dolphin->air_ticks = sc_max_air(dolphin);
    if (dolphin->living->has_no_ai)
        return;
    self->timer = sc_is_in_water(dolphin) || sc_is_in_rain(dolphin)
                      ? MOIST_TICKS
                      : sc_wrap_add32(self->timer, -1);
    if (self->timer <= 0)
        sc_entity_hurt(level, dolphin, 1, sc_damage_of("dry_out"));
    if (self->timer == MOIST_TICKS || !dolphin->is_on_ground)
        return;
    float x = (sc_random_float(&dolphin->random) * 2 - 1) * 0.2F;
    sc_add_velocity(dolphin, x, 0.5, (sc_random_float(&dolphin->random) * 2 - 1) * 0.2F);
    dolphin->yaw = sc_random_float(&dolphin->random) * 360;
    dolphin->is_on_ground = false;
}

static bool feed_dolphin(sc_level *level, sc_entity *dolphin, const sc_click *click) {
    if (!sc_holds_food(dolphin, click) || sc_can_age_up(dolphin))
        return sc_feed_mob(level, dolphin, click);
    sc_entity_sound(dolphin, "entity.dolphin.eat", 1, 1);
    sc_set_mob_flag(dolphin, "GotFish", true);
    sc_use_up_held(click);
    return true;
}

static const char *dolphin_sound(sc_entity *dolphin, sc_living_sound sound, const char *usual) {
    return sound == SC_SOUND_AMBIENT && sc_is_in_water(dolphin) ? "entity.dolphin.ambient_water"
                                                                : usual;
}

const sc_mob_rules sc_dolphin_mob = {
    SC_SWIMMER_HOOKS,       .living.max_air_ticks = 4800, .living.travel_in_water = sink,
    .start = start_dolphin, .fields = dolphin_fields,     .finalize = finalize_dolphin,
    .after_tick = dry_out,  .interact = feed_dolphin,     .sound = dolphin_sound};

// Rain keeps an axolotl moist, but not a nautilus.
static void keep_moist(sc_level *level, sc_entity *mob) {
    int32_t air = mob->air_ticks;
    sc_living_base_tick(level, mob);
    if (!mob->living->has_no_ai && mob->type != SC_ENTITY_ZOMBIE_NAUTILUS)
        sc_gasp(level, mob, air,
                sc_is_in_water(mob) || (mob->type == SC_ENTITY_AXOLOTL && sc_is_in_rain(mob)),
                "dry_out");
}

// A group has two colours between them, and after the first two all are babies.
static void finalize_axolotl(sc_mob_spawn *spawn) {
    sc_spawn_group *group = spawn->group;
    if (spawn->reason == SC_SPAWN_REASON_BUCKET)
        return;
    if (sc_start_group(spawn, SC_NO_BABIES))
        for (int i = 0; i < 2; i++)
            group->choices[i] = sc_random_below(spawn->random, COMMON_AXOLOTLS);
    sc_keep_integer(sc_entity_data(spawn->mob), "Variant", SC_NBT_INT,
                    group->choices[sc_random_below(spawn->random, 2)]);
    if (group->size >= 2)
        sc_make_baby(spawn->mob);
    sc_finalize_mob(spawn);
}

// One in 1,200 is of the one rare colour, which is drawn all the same.
static void inherit_axolotl(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    if (sc_random_below(&parent->random, 1200) == 0)
        sc_keep_integer(sc_entity_data(baby), "Variant", SC_NBT_INT,
                        COMMON_AXOLOTLS + sc_random_below(&parent->random, 1));
    else
        sc_inherit_field(baby, parent, partner, "Variant");
    baby->living->is_persistent = true;
}

static bool use_axolotl(sc_level *level, sc_entity *axolotl, const sc_click *click) {
    bool is_bucket = sc_held_stack(click)->item == SC_ITEM_TROPICAL_FISH_BUCKET;
    if (sc_catch_in_bucket(level, axolotl, click))
        return true;
    bool has_eaten = sc_feed_mob(level, axolotl, click);
    if (has_eaten && is_bucket && !sc_is_creative(click))
        sc_give_to_clicker(level, click, sc_stack_of(SC_ITEM_WATER_BUCKET, 1));
    return has_eaten;
}

static const char *axolotl_sound(sc_entity *axolotl, sc_living_sound sound, const char *usual) {
    if (sound != SC_SOUND_AMBIENT)
        return usual;
    return sc_is_in_water(axolotl) ? "entity.axolotl.idle_water" : "entity.axolotl.idle_air";
}

const sc_mob_rules sc_axolotl_mob = {SC_SWIMMER_HOOKS,
                                     .living.max_air_ticks = 6000,
                                     .living.base_tick = keep_moist,
                                     .living.travel_in_water = glide,
                                     .finalize = finalize_axolotl,
                                     .inherit = inherit_axolotl,
                                     .interact = use_axolotl,
                                     .sound = axolotl_sound};

static void finalize_nautilus(sc_mob_spawn *spawn) {
    if (spawn->mob->type == SC_ENTITY_ZOMBIE_NAUTILUS)
        sc_roll_variant(spawn);
    sc_random_inclusive(spawn->random, 2400, 3600); // the time until it may first attack
    sc_finalize_mob(spawn);
}

static bool use_nautilus(sc_level *level, sc_entity *nautilus, const sc_click *click) {
    nautilus->living->is_persistent = true;
    if (sc_is_baby(nautilus))
        return sc_feed_mob(level, nautilus, click);
    if (!sc_is_tame(nautilus) && sc_holds_tagged(level, click, "nautilus_taming_items")) {
        sc_try_taming(nautilus, click, 3);
        return true;
    }
    return sc_is_tame(nautilus) &&
           (sc_feed_to_heal(nautilus, click, 2) || sc_ride_or_feed(level, nautilus, click));
}

static bool nautilus_has_slot(const sc_entity *nautilus, sc_equipment_slot slot) {
    return slot < SC_BODY || (sc_has_saddle_slot(nautilus, SC_SADDLE) && sc_is_tame(nautilus));
}

static const char *nautilus_sound(sc_entity *nautilus, sc_living_sound sound, const char *usual) {
    static const char *const names[2][3] = {{"ambient_land", "hurt_land", "death_land"},
                                            {"ambient", "hurt", "death"}};
    if (sound > SC_SOUND_DEATH)
        return usual;
    return sc_sound_named(sc_is_baby(nautilus) ? "baby_nautilus"
                                               : sc_entity_types[nautilus->type].name,
                          names[nautilus->has_eyes_in_water][sound]);
}

static bool ignores_poison(const sc_entity *nautilus, sc_effect effect, bool usual) {
    return usual && effect.type != SC_EFFECT_POISON;
}

const sc_mob_rules sc_nautilus_mob = {SC_SWIMMER_HOOKS,
                                      .living.base_tick = keep_moist,
                                      .living.travel_in_water = glide,
                                      .living.can_use_slot = nautilus_has_slot,
                                      .living.can_be_affected = ignores_poison,
                                      .finalize = finalize_nautilus,
                                      .interact = use_nautilus,
                                      .sound = nautilus_sound};

static void finalize_frog(sc_mob_spawn *spawn) {
    sc_roll_variant(spawn);
    sc_roll_cooldown(spawn->mob, "minecraft:long_jump_cooling_down", spawn->random, 100, 140);
    sc_finalize_mob(spawn);
}

const sc_mob_rules sc_frog_mob = {SC_SWIMMER_HOOKS, .living.fall_damage_saved = 5,
                                  .living.travel_in_water = glide, .finalize = finalize_frog};

static void finalize_turtle(sc_mob_spawn *spawn) {
    sc_keep_pos(sc_entity_data(spawn->mob), "home_pos", sc_pos_at(spawn->mob->pos));
    sc_finalize_mob(spawn);
}

static void shed_on_growing_up(sc_entity *turtle) {
    if (!sc_is_baby(turtle) && turtle->level->server->game_rules[SC_RULE_MOB_DROPS])
        sc_drop_from_table(turtle, "gameplay/turtle_grow", NULL, 0);
}

static bool die_by_lightning(sc_level *level, sc_entity *turtle, sc_entity *bolt) {
    sc_entity_hurt(level, turtle, G_MAXFLOAT, sc_damage_of("lightning_bolt"));
    return true;
}

static const char *turtle_sound(sc_entity *turtle, sc_living_sound sound, const char *usual) {
    if (sound == SC_SOUND_AMBIENT)
        return turtle->is_on_ground && !sc_is_in_water(turtle) && !sc_is_baby(turtle)
                   ? "entity.turtle.ambient_land"
                   : NULL;
    if (sound > SC_SOUND_DEATH || !sc_is_baby(turtle))
        return usual;
    return sound == SC_SOUND_HURT ? "entity.turtle.hurt_baby" : "entity.turtle.death_baby";
}

const sc_mob_rules sc_turtle_mob = {SC_MOB_HOOKS,
                                    .living.ambient_sound_ticks = 200,
                                    .living.ignores_currents = true,
                                    .living.travel_in_water = sink,
                                    .living.thunder_hit = die_by_lightning,
                                    .finalize = finalize_turtle,
                                    .on_age_change = shed_on_growing_up,
                                    .sound = turtle_sound};
