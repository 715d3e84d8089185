// Goats, foxes, rabbits, pandas, polar bears, armadillos and striders.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/offers.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/entity/move.h"

enum { SCUTE_TICKS = 6000, BRUSH_WEAR = 16 };

static void roll_goat_cooldowns(sc_entity *goat, sc_random *random) {
    sc_roll_cooldown(goat, "minecraft:long_jump_cooling_down", random, 600, 1200);
    sc_roll_cooldown(goat, "minecraft:ram_cooldown_ticks", random, 600, 6000);
}

static void goat_age_changed(sc_entity *goat) {
    sc_set_attribute_base(goat, SC_ATTRIBUTE_ATTACK_DAMAGE, sc_is_baby(goat) ? 1 : 2);
}

static void finalize_goat(sc_mob_spawn *spawn) {
    roll_goat_cooldowns(spawn->mob, spawn->random);
    goat_age_changed(spawn->mob);
    sc_set_mob_flag(spawn->mob, "IsScreamingGoat", sc_random_double(spawn->random) < 0.02);
    if (!sc_is_baby(spawn->mob) && sc_random_float(spawn->random) < 0.1F)
        sc_set_mob_flag(spawn->mob, sc_random_bool(spawn->random) ? "HasLeftHorn" : "HasRightHorn",
                        false);
    sc_finalize_mob(spawn);
}

static void inherit_scream(sc_entity *kid, sc_entity *parent, sc_entity *partner) {
    sc_random *random = &kid->level->random;
    roll_goat_cooldowns(kid, random);
    const sc_entity *giver = sc_random_bool(random) ? parent : partner;
    sc_set_mob_flag(kid, "IsScreamingGoat",
                    sc_mob_flag(giver, "IsScreamingGoat") || sc_random_double(random) < 0.02);
}

static const char *goat_voice(const sc_entity *goat) {
    return sc_mob_flag(goat, "IsScreamingGoat") ? "goat.screaming" : "goat";
}

static bool milk_goat(sc_level *level, sc_entity *goat, const sc_click *click) {
    return sc_milk(level, goat, click, sc_sound_named(goat_voice(goat), "milk")) ||
           sc_feed_mob(level, goat, click);
}

static const char *goat_sound(sc_entity *goat, sc_living_sound sound, const char *usual) {
    static const char *const names[] = {"ambient", "hurt", "death"};
    return sound <= SC_SOUND_DEATH ? sc_sound_named(goat_voice(goat), names[sound]) : usual;
}

const sc_mob_rules sc_goat_mob = {SC_ANIMAL_HOOKS,           .living.fall_damage_saved = 10,
                                  .finalize = finalize_goat, .on_age_change = goat_age_changed,
                                  .inherit = inherit_scream, .interact = milk_goat,
                                  .sound = goat_sound};

static sc_item draw_fox_item(sc_random *random) {
    float roll = sc_random_float(random);
    if (roll < 0.2F)
        return roll < 0.05F ? SC_ITEM_EMERALD : SC_ITEM_EGG;
    if (roll < 0.4F)
        return sc_random_bool(random) ? SC_ITEM_RABBIT_FOOT : SC_ITEM_RABBIT_HIDE;
    if (roll < 0.6F)
        return SC_ITEM_WHEAT;
    return roll < 0.8F ? SC_ITEM_LEATHER : SC_ITEM_FEATHER;
}

// After the first two of a group, all are cubs.
static void finalize_fox(sc_mob_spawn *spawn) {
    if (sc_start_group(spawn, SC_NO_BABIES))
        spawn->group->variant = sc_is_in_biome(spawn->mob, "spawns_snow_foxes") ? "snow" : "red";
    sc_keep_text(sc_entity_data(spawn->mob), "Type", spawn->group->variant);
    if (spawn->group->size >= 2)
        sc_make_baby(spawn->mob);
    if (sc_random_float(spawn->random) < 0.2F)
        sc_give_item(spawn->mob, SC_MAINHAND, draw_fox_item(spawn->random));
    sc_finalize_mob(spawn);
}

static void inherit_type(sc_entity *cub, sc_entity *parent, sc_entity *partner) {
    sc_inherit_field(cub, parent, partner, "Type");
}

static void drop_and_die(sc_level *level, sc_entity *fox, sc_damage_source source) {
    sc_drop_from(fox, sc_stack_split(sc_equipment(fox, SC_MAINHAND), SC_MAX_STACK), 0);
    sc_living_die(level, fox, source);
}

const sc_mob_rules sc_fox_mob = {SC_ANIMAL_HOOKS, .living.die = drop_and_die,
                                 .start = sc_start_picking_up, .finalize = finalize_fox,
                                 .inherit = inherit_type};

static int32_t draw_rabbit_type(const sc_entity *rabbit) {
    enum { BROWN, WHITE, BLACK, SPLOTCHED, GOLD, SALT };
    int32_t roll = sc_random_below(&rabbit->level->random, 100);
    if (sc_is_in_biome(rabbit, "spawns_white_rabbits"))
        return roll < 80 ? WHITE : SPLOTCHED;
    if (sc_is_in_biome(rabbit, "spawns_gold_rabbits"))
        return GOLD;
    if (roll < 50)
        return BROWN;
    return roll < 90 ? SALT : BLACK;
}

static void finalize_rabbit(sc_mob_spawn *spawn) {
    int32_t type = draw_rabbit_type(spawn->mob);
    if (sc_start_group(spawn, 1))
        spawn->group->choices[0] = type;
    sc_keep_integer(sc_entity_data(spawn->mob), "RabbitType", SC_NBT_INT, spawn->group->choices[0]);
    // Setting its type touches its attack damage, which is saved from then on.
    sc_set_attribute_base(spawn->mob, SC_ATTRIBUTE_ATTACK_DAMAGE,
                          sc_attribute_base(spawn->mob, SC_ATTRIBUTE_ATTACK_DAMAGE));
    sc_finalize_mob(spawn);
}

static void inherit_coat(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    int64_t type = draw_rabbit_type(parent);
    if (sc_random_below(&parent->random, 20))
        type = sc_nbt_integer((sc_random_bool(&parent->random) ? partner : parent)->rest,
                              "RabbitType", 0);
    sc_keep_integer(sc_entity_data(baby), "RabbitType", SC_NBT_INT, type);
}

const sc_mob_rules sc_rabbit_mob = {SC_ANIMAL_HOOKS, .finalize = finalize_rabbit,
                                    .inherit = inherit_coat};

static const char *draw_gene(sc_random *random) {
    static const char *const genes[] = {"lazy", "worried", "playful", "weak",  "aggressive", "weak",
                                        "weak", "weak",    "weak",    "brown", "brown"};
    size_t roll = (size_t)sc_random_below(random, 16);
    return roll < G_N_ELEMENTS(genes) ? genes[roll] : "normal";
}

// Weakness shows only if both genes are for it.
static void set_genes(sc_entity *panda, const char *main_gene, const char *hidden_gene) {
    sc_keep_text(sc_entity_data(panda), "MainGene", main_gene);
    sc_keep_text(sc_entity_data(panda), "HiddenGene", hidden_gene);
    if (strcmp(main_gene, "weak") == 0 && strcmp(hidden_gene, "weak") == 0)
        sc_set_attribute_base(panda, SC_ATTRIBUTE_MAX_HEALTH, 10);
    if (strcmp(main_gene, "lazy") == 0)
        sc_set_attribute_base(panda, SC_ATTRIBUTE_MOVEMENT_SPEED, 0.07F);
}

static void finalize_panda(sc_mob_spawn *spawn) {
    const char *main_gene = draw_gene(spawn->random);
    set_genes(spawn->mob, main_gene, draw_gene(spawn->random));
    sc_start_group(spawn, 0.2F);
    sc_finalize_mob(spawn);
}

static const char *either_gene(sc_entity *panda) {
    return sc_nbt_text(panda->rest, sc_random_bool(&panda->random) ? "MainGene" : "HiddenGene",
                       "normal");
}

// It has a gene from each parent, and each may mutate.
static void inherit_genes(sc_entity *cub, sc_entity *parent, sc_entity *partner) {
    bool is_main_from_parent = sc_random_bool(&cub->random);
    const char *main_gene = either_gene(is_main_from_parent ? parent : partner);
    const char *hidden_gene = either_gene(is_main_from_parent ? partner : parent);
    if (sc_random_below(&cub->random, 32) == 0)
        main_gene = draw_gene(&cub->random);
    if (sc_random_below(&cub->random, 32) == 0)
        hidden_gene = draw_gene(&cub->random);
    set_genes(cub, main_gene, hidden_gene);
}

const sc_mob_rules sc_panda_mob = {SC_ANIMAL_HOOKS, .start = sc_start_picking_up,
                                   .finalize = finalize_panda, .inherit = inherit_genes};

static void finalize_polar_bear(sc_mob_spawn *spawn) {
    sc_start_group(spawn, 1);
    sc_finalize_mob(spawn);
}

const sc_mob_rules sc_polar_bear_mob = {SC_ANIMAL_HOOKS, .living.water_slowdown = 0.98F,
                                        .finalize = finalize_polar_bear};

// An armadillo's `timer` counts down to the next scute that it sheds.
static void plan_scute(sc_entity *armadillo) {
    sc_as_mob(armadillo)->timer = sc_random_below(&armadillo->random, SCUTE_TICKS) + SCUTE_TICKS;
}

static void armadillo_fields(const sc_codec *codec, sc_entity *armadillo) {
    sc_field_int(codec, "scute_time", SC_NBT_INT, &sc_as_mob(armadillo)->timer);
}

static void shed_scutes(sc_level *level, sc_entity *armadillo) {
    sc_mob *self = sc_as_mob(armadillo);
    self->timer = sc_wrap_add32(self->timer, -1);
    if (self->timer > 0 || sc_is_baby(armadillo) || !level->server->game_rules[SC_RULE_MOB_DROPS])
        return;
    if (sc_drop_from_table(armadillo, "gameplay/armadillo_shed", NULL, 0)) {
        sc_entity_sound(armadillo, "entity.armadillo.scute_drop", 1,
                        sc_varied_pitch(armadillo, 1, 0.2F));
        sc_entity_game_event(armadillo, SC_GAME_EVENT_ENTITY_PLACE, armadillo);
    }
    plan_scute(armadillo);
}

static bool is_rolled_up(const sc_entity *armadillo) {
    return strcmp(sc_nbt_text(armadillo->rest, "state", "idle"), "idle") != 0;
}

static bool hurt_armadillo(sc_level *level, sc_entity *armadillo, float damage,
                           sc_damage_source source) {
    return sc_living_hurt(level, armadillo, is_rolled_up(armadillo) ? (damage - 1) / 2 : damage,
                          source);
}

bool sc_brush_off_scute(sc_entity *armadillo, sc_stack brush) {
    if (sc_is_baby(armadillo))
        return false;
    sc_drop_from_table(armadillo, "brush/armadillo", &brush, 0);
    sc_entity_sound(armadillo, "entity.armadillo.brush", 1, 1);
    return true;
}

static bool brush(sc_level *level, sc_entity *armadillo, const sc_click *click) {
    if (sc_held_stack(click)->item != SC_ITEM_BRUSH ||
        !sc_brush_off_scute(armadillo, *sc_held_stack(click)))
        return !is_rolled_up(armadillo) && sc_feed_mob(level, armadillo, click);
    sc_wear_held(level, click, BRUSH_WEAR);
    return true;
}

const sc_mob_rules sc_armadillo_mob = {
    SC_ANIMAL_HOOKS,     .living.think = shed_scutes, .living.hurt = hurt_armadillo,
    .start = plan_scute, .fields = armadillo_fields,  .interact = brush};

static void seat_jockey(sc_mob_spawn *spawn, sc_entity_type type, sc_spawn_group group) {
    sc_entity *rider = sc_spawn_companion(spawn, type, SC_SPAWN_REASON_JOCKEY, &group);
    if (!rider)
        return;
    sc_entity_mount(rider, spawn->mob);
    if (type == SC_ENTITY_STRIDER)
        return;
    sc_give_item(rider, SC_MAINHAND, SC_ITEM_WARPED_FUNGUS_ON_A_STICK);
    sc_give_item(spawn->mob, SC_SADDLE, SC_ITEM_SADDLE);
    spawn->mob->living->drop_chances[SC_SADDLE] = SC_GUARANTEED_DROP;
}

// Each adult starts a new group, so only a rider is ever a baby.
static void finalize_strider(sc_mob_spawn *spawn) {
    sc_spawn_group jockey = {.is_started = true, .has_no_jockeys = true};
    if (spawn->reason == SC_SPAWN_REASON_JOCKEY) {
        sc_make_baby(spawn->mob);
    } else if (!sc_is_baby(spawn->mob) && sc_random_below(spawn->random, 30) == 0) {
        jockey.are_babies = sc_may_exist(spawn->level, SC_ENTITY_ZOMBIFIED_PIGLIN) &&
                            sc_random_float(spawn->random) < 0.05F;
        seat_jockey(spawn, SC_ENTITY_ZOMBIFIED_PIGLIN, jockey);
    } else if (!sc_is_baby(spawn->mob) && sc_random_below(spawn->random, 10) == 0) {
        seat_jockey(spawn, SC_ENTITY_STRIDER, jockey);
    }
    spawn->group->size = 0;
    sc_finalize_mob(spawn);
}

// Out of lava it is cold, and slow.
static void feel_warmth(sc_level *level, sc_entity *strider) {
    if (strider->living->has_no_ai)
        return;
    bool is_cold = strider->fluid_depth[SC_LAVA] <= 0 &&
                   !sc_tagged(&level->view, SC_TAG_STRIDER_WARM_BLOCKS,
                              sc_get_block(level, sc_pos_at(strider->pos))) &&
                   !sc_tagged(&level->view, SC_TAG_STRIDER_WARM_BLOCKS,
                              sc_get_block(level, sc_ground_of(level, strider, 0.2F)));
    if (is_cold == sc_as_mob(strider)->flag)
        return;
    sc_as_mob(strider)->flag = is_cold;
    sc_remove_modifier(strider, SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:suffocating");
    if (is_cold)
        sc_add_modifier(strider, (sc_attribute_modifier){SC_ATTRIBUTE_MOVEMENT_SPEED,
                                                         "minecraft:suffocating", -0.34F,
                                                         SC_ADD_MULTIPLIED_BASE, false});
}

// It stands half a block deep in lava, and rises if it is deeper.
static void float_on_lava(sc_level *level, sc_entity *strider) {
    if (!sc_is_in_lava(strider))
        return;
    sc_pos pos = sc_pos_at(strider->pos);
    strider->fall_distance = 0;
    if (strider->pos.y > pos.y + 0.5 - 1e-5F &&
        sc_state_fluid[sc_get_beside(level, pos, SC_UP)].kind != SC_LAVA)
        strider->is_on_ground = true;
    else
        sc_set_velocity(strider,
                        sc_vec_add(sc_vec_scale(strider->velocity, 0.5), sc_vec_of(0, 0.05, 0)));
}

const sc_mob_rules sc_strider_mob = {SC_ANIMAL_HOOKS,
                                     .living.is_hurt_by_water = true,
                                     .living.stands_on_lava = true,
                                     .living.can_use_slot = sc_has_saddle_slot,
                                     .finalize = finalize_strider,
                                     .before_tick = feel_warmth,
                                     .after_tick = float_on_lava,
                                     .interact = sc_ride_or_feed};
