// Horses, donkeys, mules, llamas and camels (the game's AbstractHorse). `flag` says that one is
// grazing, which `timer` counts. Being tamed by riding, and being steered, rest on AI.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/offers.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/entity/riding.h"

enum { COATS = 7, MARKINGS = 5, LLAMA_COATS = 4, GRAZING_TICKS = 50 };

static bool is_llama(const sc_entity *horse) {
    return horse->type == SC_ENTITY_LLAMA || horse->type == SC_ENTITY_TRADER_LLAMA;
}

static bool is_camel(const sc_entity *horse) {
    return horse->type == SC_ENTITY_CAMEL || horse->type == SC_ENTITY_CAMEL_HUSK;
}

static bool carries_chests(const sc_entity *horse) {
    return is_llama(horse) || horse->type == SC_ENTITY_DONKEY || horse->type == SC_ENTITY_MULE;
}

static bool is_tame(const sc_entity *horse) {
    return is_camel(horse) || sc_mob_flag(horse, "Tame");
}

bool sc_put_chest_on(sc_entity *mob) {
    if (!carries_chests(mob) || !is_tame(mob) || sc_mob_flag(mob, "ChestedHorse"))
        return false;
    sc_set_mob_flag(mob, "ChestedHorse", true);
    return true;
}

// Returns `base` plus three draws, each times `step`.
static double three_draws(sc_random *random, double base, double step) {
    for (int i = 0; i < 3; i++)
        base += sc_random_double(random) * step;
    return base;
}

static void roll_attributes(sc_entity *horse, sc_random *random) {
    if (horse->type == SC_ENTITY_HORSE || carries_chests(horse)) {
        int32_t health = 15 + sc_random_below(random, 8);
        sc_set_attribute_base(horse, SC_ATTRIBUTE_MAX_HEALTH, health + sc_random_below(random, 9));
    }
    if (horse->type == SC_ENTITY_HORSE)
        sc_set_attribute_base(horse, SC_ATTRIBUTE_MOVEMENT_SPEED,
                              three_draws(random, 0.45F, 0.3) * 0.25);
    if (horse->type == SC_ENTITY_HORSE || horse->type == SC_ENTITY_SKELETON_HORSE)
        sc_set_attribute_base(horse, SC_ATTRIBUTE_JUMP_STRENGTH, three_draws(random, 0.4F, 0.2));
    if (horse->type == SC_ENTITY_ZOMBIE_HORSE) {
        sc_set_attribute_base(horse, SC_ATTRIBUTE_JUMP_STRENGTH,
                              three_draws(random, 0.5, 1.0 / 15));
        sc_set_attribute_base(horse, SC_ATTRIBUTE_MOVEMENT_SPEED,
                              three_draws(random, 9, 1) / 42.16F);
    }
}

static void set_int(sc_entity *horse, const char *name, int64_t value) {
    sc_keep_integer(sc_entity_data(horse), name, SC_NBT_INT, value);
}

// A herd has one coat.
static void finalize(sc_mob_spawn *spawn) {
    sc_entity *horse = spawn->mob;
    sc_random *random = spawn->random;
    int32_t *coat = &spawn->group->choices[0];
    if (is_llama(horse)) {
        int32_t most = sc_random_float(random) < 0.04F ? 5 : 3;
        set_int(horse, "Strength", 1 + sc_random_below(random, most));
        if (sc_start_group(spawn, 0.05F))
            *coat = sc_random_below(random, LLAMA_COATS);
        set_int(horse, "Variant", *coat);
    } else if (horse->type == SC_ENTITY_HORSE) {
        if (sc_start_group(spawn, 0.05F))
            *coat = sc_random_below(random, COATS);
        set_int(horse, "Variant", *coat | sc_random_below(random, MARKINGS) << 8);
    } else if (horse->type == SC_ENTITY_ZOMBIE_HORSE && spawn->reason == SC_SPAWN_REASON_NATURAL) {
        sc_entity *rider = sc_spawn_companion(spawn, SC_ENTITY_ZOMBIE, spawn->reason, NULL);
        if (rider) {
            sc_give_item(rider, SC_MAINHAND, SC_ITEM_IRON_SPEAR);
            sc_entity_mount(rider, horse);
        }
    }
    sc_start_group(spawn, 0.2F);
    roll_attributes(horse, random);
    sc_finalize_mob(spawn);
}

// A foal's value is near the mean of its parents', and is folded back into the range of wild ones.
static void inherit_attribute(sc_entity *foal, sc_entity *parent, const sc_entity *partner,
                              sc_attribute attribute, double low, double high) {
    double a = sc_clamp(sc_attribute_base(parent, attribute), low, high),
           b = sc_clamp(sc_attribute_base(partner, attribute), low, high),
           spread = fabs(a - b) + 0.15 * (high - low) * 2,
           value = (a + b) / 2 + spread * (three_draws(&parent->random, 0, 1) / 3 - 0.5);
    if (value > high)
        value = high - (value - high);
    else if (value < low)
        value = low + (low - value);
    sc_set_attribute_base(foal, attribute, value);
}

// Draws a parent's part of `Variant` in `each` of 2 * `each` + 1 cases for each, and else any.
static int64_t inherit_looks(sc_entity *parent, const sc_entity *partner, int shift, int32_t each,
                             int32_t kinds) {
    int32_t roll = sc_random_below(&parent->random, 2 * each + 1);
    if (roll == 2 * each)
        return sc_random_below(&parent->random, kinds) << shift;
    return sc_nbt_integer((roll < each ? parent : partner)->rest, "Variant", 0) & 255 << shift;
}

static void inherit(sc_entity *foal, sc_entity *parent, sc_entity *partner) {
    if (foal->type != SC_ENTITY_HORSE && !carries_chests(foal))
        return;
    if (foal->type == SC_ENTITY_HORSE) {
        int64_t coat = inherit_looks(parent, partner, 0, 4, COATS);
        set_int(foal, "Variant", coat | inherit_looks(parent, partner, 8, 2, MARKINGS));
    }
    inherit_attribute(foal, parent, partner, SC_ATTRIBUTE_MAX_HEALTH, 15, 30);
    inherit_attribute(foal, parent, partner, SC_ATTRIBUTE_JUMP_STRENGTH, 0.4F, 1);
    inherit_attribute(foal, parent, partner, SC_ATTRIBUTE_MOVEMENT_SPEED, 0.1125F, 0.3375F);
    if (!is_llama(foal))
        return;
    int64_t best = MAX(sc_nbt_integer(parent->rest, "Strength", 1),
                       sc_nbt_integer(partner->rest, "Strength", 1));
    int32_t strength = sc_random_below(&parent->random, (int32_t)CLAMP(best, 1, 5)) + 1;
    strength += sc_random_float(&parent->random) < 0.03F;
    set_int(foal, "Strength", MIN(strength, 5));
    sc_inherit_field(foal, parent, partner, "Variant");
}

// What a mouthful does.
typedef struct {
    sc_item item;
    float health;
    int32_t growth_seconds, temper;
    bool brings_love;
} meal;

static meal meal_for(const sc_entity *horse, sc_item item) {
    static const meal of_horses[] = {{SC_ITEM_WHEAT, 2, 20, 3, false},
                                     {SC_ITEM_SUGAR, 1, 30, 3, false},
                                     {SC_ITEM_HAY_BLOCK, 20, 180, 0, false},
                                     {SC_ITEM_APPLE, 3, 60, 3, false},
                                     {SC_ITEM_RED_MUSHROOM, 3, 0, 3, false},
                                     {SC_ITEM_CARROT, 3, 60, 3, false},
                                     {SC_ITEM_GOLDEN_CARROT, 4, 60, 5, true},
                                     {SC_ITEM_GOLDEN_APPLE, 10, 240, 10, true},
                                     {SC_ITEM_ENCHANTED_GOLDEN_APPLE, 10, 240, 10, true}};
    if (is_camel(horse))
        return (meal){item, 2, 10, 0, horse->type == SC_ENTITY_CAMEL};
    if (is_llama(horse))
        return item == SC_ITEM_HAY_BLOCK ? (meal){item, 10, 90, 6, true}
                                         : (meal){item, 2, 10, 3, false};
    for (size_t i = 0; i < G_N_ELEMENTS(of_horses); i++)
        if (of_horses[i].item == item)
            return of_horses[i];
    return (meal){0};
}

static bool eat(sc_entity *horse, const sc_click *click) {
    meal food = meal_for(horse, sc_held_stack(click)->item);
    int64_t temper = sc_nbt_integer(horse->rest, "Temper", 0), calmest = is_llama(horse) ? 30 : 100;
    bool loves = food.brings_love && is_tame(horse) && horse->living->age == 0 &&
                 sc_as_mob(horse)->love_ticks <= 0,
         heals = food.health > 0 && horse->living->health < sc_max_health(horse),
         grows = food.growth_seconds && sc_can_age_up(horse),
         calms = food.temper && (loves || heals || grows || !is_tame(horse)) && temper < calmest;
    if (!loves && !heals && !grows && !calms)
        return false;
    if (loves)
        sc_fall_in_love(horse, click->player);
    sc_heal(horse, food.health);
    if (grows)
        sc_age_up(horse, food.growth_seconds, false);
    if (calms)
        set_int(horse, "Temper", CLAMP(temper + food.temper, 0, calmest));
    if (!horse->is_silent)
        sc_entity_sound(horse, sc_voice_sound(horse, "eat"), 1, sc_varied_pitch(horse, 1, 0.2F));
    if (!is_llama(horse))
        sc_entity_game_event(horse, SC_GAME_EVENT_EAT, horse);
    sc_use_up_held(click);
    return true;
}

static bool load_up(sc_entity *horse, const sc_click *click) {
    sc_stack held = *sc_held_stack(click);
    if (held.item == SC_ITEM_CHEST && sc_put_chest_on(horse)) {
        sc_entity_sound(horse, sc_voice_sound(horse, "chest"), 1, sc_varied_pitch(horse, 1, 0.2F));
        sc_use_up_held(click);
        return true;
    }
    for (sc_equipment_slot slot = SC_BODY; slot <= SC_SADDLE; slot++) {
        if (!sc_equipment(horse, slot)->count && sc_is_equippable_in(horse, held, slot)) {
            sc_equip_from_hand(horse, slot, click);
            return true;
        }
    }
    return false;
}

static bool interact(sc_level *level, sc_entity *horse, const sc_click *click) {
    if (horse->type == SC_ENTITY_SKELETON_HORSE && !is_tame(horse))
        return false;
    if (sc_holds_food(horse, click))
        return eat(horse, click);
    if (sc_is_baby(horse) || horse->passengers.count > is_camel(horse))
        return sc_feed_mob(level, horse, click);
    if (is_tame(horse) && click->is_sneaking)
        sc_note_unsupported(level, sc_pos_at(horse->pos), "a mount's inventory");
    else if (!is_tame(horse) && sc_held_stack(click)->count)
        sc_make_sound(horse, sc_voice_sound(horse, "angry"));
    else if (!load_up(horse, click) && click->player)
        sc_start_riding(click->player, horse, false);
    return true;
}

static void swish_tail(sc_level *level, sc_entity *horse) {
    sc_random_below(&horse->random, 200);
}

static void graze(sc_level *level, sc_entity *horse) {
    sc_mob *self = sc_as_mob(horse);
    if (!sc_is_alive(horse))
        return;
    if (sc_random_below(&horse->random, 900) == 0)
        sc_heal(horse, 1);
    if (is_llama(horse))
        return;
    if (!self->flag && !horse->passengers.count && sc_random_below(&horse->random, 300) == 0)
        self->flag =
            sc_state_is(sc_get_beside(level, sc_pos_at(horse->pos), SC_DOWN), SC_BLOCK_GRASS_BLOCK);
    if (self->flag && self->timer++ >= GRAZING_TICKS) {
        self->timer = 0;
        self->flag = false;
    }
}

static void fields(const sc_codec *codec, sc_entity *horse) {
    sc_field_flag(codec, "EatingHaystack", &sc_as_mob(horse)->flag);
}

static bool hurt(sc_level *level, sc_entity *horse, float damage, sc_damage_source source) {
    bool was_hurt = sc_living_hurt(level, horse, damage, source);
    if (was_hurt)
        sc_random_below(&horse->random, 3); // whether it rears up
    return was_hurt;
}

static bool can_use_slot(const sc_entity *horse, sc_equipment_slot slot) {
    return sc_has_saddle_slot(horse, slot) && (slot != SC_SADDLE || is_tame(horse));
}

static void drop_inventory(sc_level *level, sc_entity *horse) {
    sc_drop_kept_items(horse, "Items");
    if (sc_mob_flag(horse, "ChestedHorse")) {
        sc_drop_from(horse, sc_stack_of(SC_ITEM_CHEST, 1), 0);
        sc_set_mob_flag(horse, "ChestedHorse", false);
    }
}

const sc_mob_rules sc_horse_mob = {SC_MOB_HOOKS,
                                   .living.ambient_sound_ticks = 400,
                                   .living.hurt = hurt,
                                   .living.can_use_slot = can_use_slot,
                                   .living.drop_inventory = drop_inventory,
                                   .fields = fields,
                                   .finalize = finalize,
                                   .before_step = swish_tail,
                                   .after_step = graze,
                                   .inherit = inherit,
                                   .interact = interact};
