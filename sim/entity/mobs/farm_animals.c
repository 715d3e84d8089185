// Chickens, cows, mooshrooms, pigs and sheep.
#include "sim/data/item_classes.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/item/components.h"
#include "sim/level/drops.h"
#include "sim/loot/rolls.h"

enum { EGG_TICKS = 6000 };

const sc_mob_rules sc_plain_animal = {SC_ANIMAL_HOOKS};

// A chicken's `timer` counts down to its next egg, and `flag` says that it is a jockey's mount.
static void plan_egg(sc_entity *chicken) {
    sc_as_mob(chicken)->timer = sc_random_below(&chicken->random, EGG_TICKS) + EGG_TICKS;
}

static void chicken_fields(const sc_codec *codec, sc_entity *chicken) {
    sc_field_flag(codec, "IsChickenJockey", &sc_as_mob(chicken)->flag);
    sc_field_int(codec, "EggLayTime", SC_NBT_INT, &sc_as_mob(chicken)->timer);
}

static void lay_eggs(sc_level *level, sc_entity *chicken) {
    sc_mob *self = sc_as_mob(chicken);
    sc_flutter(level, chicken);
    if (!sc_is_alive(chicken) || sc_is_baby(chicken) || self->flag)
        return;
    self->timer = sc_wrap_add32(self->timer, -1);
    if (self->timer > 0)
        return;
    if (!sc_packs_has(level->server->packs, "loot_table", "gameplay/chicken_lay"))
        sc_note_unsupported(level, sc_pos_at(chicken->pos),
                            "laying an egg with no loot table for it");
    if (sc_drop_from_table(chicken, "gameplay/chicken_lay", NULL, 0)) {
        sc_entity_sound(chicken, "entity.chicken.egg", 1, sc_varied_pitch(chicken, 1, 0.2F));
        sc_entity_game_event(chicken, SC_GAME_EVENT_ENTITY_PLACE, chicken);
    }
    plan_egg(chicken);
}

const sc_mob_rules sc_chicken_mob = {SC_ANIMAL_HOOKS,          .start = plan_egg,
                                     .fields = chicken_fields, .finalize = sc_finalize_farm_animal,
                                     .after_step = lay_eggs,   .inherit = sc_inherit_variant,
                                     .sound = sc_variant_sound};

static bool milk_cow(sc_level *level, sc_entity *cow, const sc_click *click) {
    return sc_milk(level, cow, click, "entity.cow.milk") || sc_feed_mob(level, cow, click);
}

const sc_mob_rules sc_cow_mob = {SC_ANIMAL_HOOKS, .finalize = sc_finalize_farm_animal,
                                 .inherit = sc_inherit_variant, .interact = milk_cow,
                                 .sound = sc_variant_sound};

static bool is_brown(const sc_entity *mooshroom) {
    return strcmp(sc_nbt_text(mooshroom->rest, "Type", ""), "brown") == 0;
}

static void set_brown(sc_entity *mooshroom, bool brown) {
    sc_keep_text(sc_entity_data(mooshroom), "Type", brown ? "brown" : "red");
}

// Each bolt changes its colour once, however often it flashes. `timer` is the last bolt's id.
static bool swap_colour(sc_level *level, sc_entity *mooshroom, sc_entity *bolt) {
    sc_mob *self = sc_as_mob(mooshroom);
    if (self->flag && self->timer == bolt->id)
        return true;
    self->flag = true;
    self->timer = bolt->id;
    set_brown(mooshroom, !is_brown(mooshroom));
    sc_entity_sound(mooshroom, "entity.mooshroom.convert", 2, 1);
    return true;
}

static void inherit_colour(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    if (is_brown(parent) == is_brown(partner) && sc_random_below(&parent->random, 1024) == 0)
        set_brown(baby, !is_brown(parent));
    else
        sc_inherit_field(baby, parent, partner, "Type");
}

static void roll_shearing(sc_entity *mob, const char *table, sc_stack shears, sc_stacks *loot) {
    sc_roll_loot(
        &(sc_loot_situation){
            .level = mob->level, .origin = mob->pos, .entity = mob, .tool = &shears},
        table, loot);
}

static bool shear_mooshroom(sc_level *level, sc_entity *mooshroom, sc_stack shears) {
    if (!sc_is_alive(mooshroom) || sc_is_baby(mooshroom))
        return false;
    sc_convert_mob(mooshroom, SC_ENTITY_COW, 0);
    SC_AUTO sc_stacks loot = {0};
    roll_shearing(mooshroom, "shearing/mooshroom", shears, &loot);
    for (size_t i = 0; i < loot.count; i++)
        for (int each = 0; each < loot.items[i].count; each++)
            sc_spawn_item(level, sc_vec_add(mooshroom->pos, sc_vec_of(0, mooshroom->height, 0)),
                          sc_stack_with_count(loot.items[i], 1));
    return true;
}

static void milk_stew(sc_level *level, sc_entity *mooshroom, const sc_click *click) {
    const sc_nbt *effects = sc_nbt_child(mooshroom->rest, "stew_effects");
    sc_stack stew = sc_stack_of(effects ? SC_ITEM_SUSPICIOUS_STEW : SC_ITEM_MUSHROOM_STEW, 1);
    if (effects)
        stew =
            sc_with_component(&level->server->components, stew, "suspicious_stew_effects", effects);
    sc_keep_copy(sc_entity_data(mooshroom), "stew_effects", NULL);
    sc_exchange_held(level, click, stew);
    sc_entity_sound(mooshroom,
                    effects ? "entity.mooshroom.suspicious_milk" : "entity.mooshroom.milk", 1, 1);
}

// A brown one takes a flower, whose effect is that of the stew that the flower is crafted into.
static bool feed_flower(sc_level *level, sc_entity *mooshroom, const sc_click *click) {
    sc_stack grid[SC_GRID_SLOTS] = {sc_stack_of(SC_ITEM_BOWL, 1),
                                    sc_stack_of(SC_ITEM_BROWN_MUSHROOM, 1),
                                    sc_stack_of(SC_ITEM_RED_MUSHROOM, 1), *sc_held_stack(click)};
    sc_stack stew = sc_craft(&level->server->recipes, grid, &level->error).result;
    if (stew.item != SC_ITEM_SUSPICIOUS_STEW)
        return false;
    if (sc_nbt_child(mooshroom->rest, "stew_effects"))
        return true;
    sc_use_up_held(click);
    sc_keep_copy(sc_entity_data(mooshroom), "stew_effects",
                 sc_component(&level->server->components, stew, "suspicious_stew_effects"));
    sc_entity_sound(mooshroom, "entity.mooshroom.eat", 2, 1);
    return true;
}

static bool use_mooshroom(sc_level *level, sc_entity *mooshroom, const sc_click *click) {
    if (sc_is_baby(mooshroom))
        return sc_feed_mob(level, mooshroom, click);
    if (sc_held_stack(click)->item == SC_ITEM_BOWL) {
        milk_stew(level, mooshroom, click);
        return true;
    }
    return sc_shear_by_hand(level, mooshroom, click) ||
           (is_brown(mooshroom) && feed_flower(level, mooshroom, click)) ||
           milk_cow(level, mooshroom, click);
}

const sc_mob_rules sc_mooshroom_mob = {SC_ANIMAL_HOOKS, .living.thunder_hit = swap_colour,
                                       .living.shear = shear_mooshroom, .inherit = inherit_colour,
                                       .interact = use_mooshroom};

static bool zombify_pig(sc_level *level, sc_entity *pig, sc_entity *bolt) {
    sc_entity *piglin = sc_convert_mob(pig, SC_ENTITY_ZOMBIFIED_PIGLIN, SC_KEEPS_LOOTING);
    if (!piglin)
        return false;
    sc_arm_zombified_piglin(piglin, &pig->random);
    piglin->living->is_persistent = true;
    return true;
}

bool sc_has_saddle_slot(const sc_entity *mob, sc_equipment_slot slot) {
    return slot != SC_SADDLE || (sc_is_alive(mob) && !sc_is_baby(mob));
}

bool sc_ride_or_feed(sc_level *level, sc_entity *mob, const sc_click *click) {
    return sc_ride_saddled(mob, click) || sc_feed_mob(level, mob, click);
}

static const char *pig_saddle_sound(const sc_entity *pig, sc_equipment_slot slot,
                                    const char *usual) {
    return slot == SC_SADDLE ? "entity.pig.saddle" : usual;
}

const sc_mob_rules sc_pig_mob = {SC_ANIMAL_HOOKS,
                                 .living.thunder_hit = zombify_pig,
                                 .living.can_use_slot = sc_has_saddle_slot,
                                 .living.equip_sound = pig_saddle_sound,
                                 .finalize = sc_finalize_farm_animal,
                                 .inherit = sc_inherit_variant,
                                 .interact = sc_ride_or_feed,
                                 .sound = sc_variant_sound};

static int32_t wool_colour(const sc_entity *sheep) {
    return (int32_t)(sc_nbt_integer(sheep->rest, "Color", 0) & (SC_DYE_COLOURS - 1));
}

static void set_wool_colour(sc_entity *sheep, int32_t colour) {
    sc_keep_integer(sc_entity_data(sheep), "Color", SC_NBT_BYTE, colour);
}

// In a hundred sheep, five each have the first three colours of their climate, and three the
// fourth. The rest have the fifth, but for one in 500 that is pink.
static void finalize_sheep(sc_mob_spawn *spawn) {
    enum { WHITE = 0, PINK = 6, GREY, LIGHT_GREY, BROWN = 12, BLACK = 15 };
    static const int8_t temperate[] = {BLACK, GREY, LIGHT_GREY, BROWN, WHITE},
                        warm[] = {GREY, LIGHT_GREY, WHITE, BLACK, BROWN},
                        cold[] = {LIGHT_GREY, GREY, WHITE, BROWN, BLACK};
    const int8_t *colours = temperate;
    if (sc_is_in_biome(spawn->mob, "spawns_warm_variant_farm_animals"))
        colours = warm;
    else if (sc_is_in_biome(spawn->mob, "spawns_cold_variant_farm_animals"))
        colours = cold;
    int32_t roll = sc_random_below(spawn->random, 100);
    if (roll < 18)
        set_wool_colour(spawn->mob, colours[roll / 5]);
    else
        set_wool_colour(spawn->mob, sc_random_below(spawn->random, 500) < 499 ? colours[4] : PINK);
    sc_finalize_mob(spawn);
}

static void inherit_wool(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    set_wool_colour(baby, sc_bred_colour(baby->level, wool_colour(parent), wool_colour(partner)));
}

// Each piece of wool flies off by itself.
static bool shear_sheep(sc_level *level, sc_entity *sheep, sc_stack shears) {
    if (!sc_is_alive(sheep) || sc_is_baby(sheep) || sc_mob_flag(sheep, "Sheared"))
        return false;
    SC_AUTO sc_stacks loot = {0};
    roll_shearing(sheep, "shearing/sheep", shears, &loot);
    if (!sc_packs_has(level->server->packs, "loot_table", "shearing/sheep"))
        sc_note_unsupported(level, sc_pos_at(sheep->pos), "shearing with no loot table for it");
    for (size_t i = 0; i < loot.count; i++) {
        for (int each = 0; each < loot.items[i].count; each++) {
            sc_entity *wool = sc_drop_from(sheep, sc_stack_with_count(loot.items[i], 1), 1);
            float x = sc_varied_pitch(sheep, 0, 0.1F);
            float y = sc_random_float(&sheep->random) * 0.05F;
            sc_add_velocity(wool, x, y, sc_varied_pitch(sheep, 0, 0.1F));
        }
    }
    sc_set_mob_flag(sheep, "Sheared", true);
    return true;
}

static bool use_sheep(sc_level *level, sc_entity *sheep, const sc_click *click) {
    int32_t colour = sc_held_dye(click);
    if (sc_held_stack(click)->item == SC_ITEM_SHEARS) {
        sc_shear_by_hand(level, sheep, click);
        return true;
    }
    if (colour < 0 || colour == wool_colour(sheep) || sc_mob_flag(sheep, "Sheared"))
        return sc_feed_mob(level, sheep, click);
    set_wool_colour(sheep, colour);
    sc_use_up_held(click);
    return true;
}

const sc_mob_rules sc_sheep_mob = {SC_ANIMAL_HOOKS, .living.shear = shear_sheep,
                                   .finalize = finalize_sheep, .inherit = inherit_wool,
                                   .interact = use_sheep};
