// Wolves, cats and ocelots. Following an owner, sitting down when told to, and anger rest on AI.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/entity/mobs/pets.h"

#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/mobs/variants.h"
#include "sim/item/components.h"
#include "sim/loot/enchantments/enchantments.h"

enum { RED_COLLAR = 14, TAME_WOLF_HEALTH = 40 };

bool sc_is_owned_by(const sc_entity *pet, const sc_entity *player) {
    int32_t uuid[SC_UUID_PARTS];
    return player && sc_read_uuid(sc_nbt_child(pet->rest, "Owner"), uuid) &&
           memcmp(uuid, player->uuid, sizeof uuid) == 0;
}

static void strengthen(sc_entity *animal) {
    if (animal->type != SC_ENTITY_WOLF)
        return;
    sc_set_attribute_base(animal, SC_ATTRIBUTE_MAX_HEALTH, TAME_WOLF_HEALTH);
    sc_set_health(animal, TAME_WOLF_HEALTH);
}

void sc_tame(sc_entity *animal, const sc_entity *player) {
    sc_keep_uuid(animal, "Owner", player);
    if (!sc_mob_has(animal, SC_MOB_IS_PET))
        sc_set_mob_flag(animal, "Tame", true);
    strengthen(animal);
}

bool sc_try_taming(sc_entity *pet, const sc_click *click, int32_t odds) {
    sc_use_up_food(pet->level, click);
    if (sc_random_below(&pet->random, odds) || !click->player)
        return false;
    sc_tame(pet, click->player);
    return true;
}

bool sc_feed_to_heal(sc_entity *pet, const sc_click *click, float factor) {
    if (!sc_holds_food(pet, click) || pet->living->health >= sc_max_health(pet))
        return false;
    const sc_nbt *food =
        sc_component(&pet->level->server->components, *sc_held_stack(click), "food");
    sc_use_up_food(pet->level, click);
    sc_heal(pet, factor * (float)sc_nbt_integer(food, "nutrition", 1));
    return true;
}

bool sc_toggle_sitting(sc_entity *pet, const sc_click *click) {
    if (!sc_is_owned_by(pet, click->player))
        return false;
    sc_set_mob_flag(pet, "Sitting", !sc_mob_flag(pet, "Sitting"));
    return true;
}

static int32_t collar_of(const sc_entity *pet) {
    return (int32_t)(sc_nbt_integer(pet->rest, "CollarColor", RED_COLLAR) & 15);
}

static bool dye_collar(sc_entity *pet, const sc_click *click) {
    int32_t colour = sc_held_dye(click);
    if (colour < 0 || colour == collar_of(pet) || !sc_is_owned_by(pet, click->player))
        return false;
    sc_keep_integer(sc_entity_data(pet), "CollarColor", SC_NBT_BYTE, colour);
    sc_use_up_held(click);
    return true;
}

static void inherit(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    sc_inherit_variant(baby, parent, partner);
    if (sc_is_tame(parent)) {
        sc_keep_copy(sc_entity_data(baby), "Owner", sc_nbt_child(parent->rest, "Owner"));
        strengthen(baby);
        sc_keep_integer(sc_entity_data(baby), "CollarColor", SC_NBT_BYTE,
                        sc_bred_colour(baby->level, collar_of(parent), collar_of(partner)));
    }
    if (baby->type == SC_ENTITY_WOLF)
        sc_roll_sound_variant(baby, &parent->random);
}

// A pack of wolves is of one variant. The pack outlasts none of its wolves, so it can point to the
// first one's.
static void finalize_wolf(sc_mob_spawn *spawn) {
    sc_spawn_group *pack = spawn->group;
    if (pack->variant) {
        sc_keep_text(sc_entity_data(spawn->mob), "variant", pack->variant);
    } else {
        sc_roll_variant(spawn);
        pack->variant = sc_nbt_text(spawn->mob->rest, "variant", NULL);
    }
    sc_start_group(spawn, SC_NO_BABIES);
    sc_roll_sound_variant(spawn->mob, spawn->random);
    sc_finalize_mob(spawn);
}

bool sc_wolf_armour_absorbs(const sc_entity *wolf, sc_damage_source source) {
    return sc_equipment(wolf, SC_BODY)->item == SC_ITEM_WOLF_ARMOR &&
           !sc_damage_is(wolf->level, source, "bypasses_wolf_armor");
}

static int cracks_in(sc_component_pool *pool, sc_stack armour) {
    int32_t most = sc_max_damage(pool, armour);
    float left = most ? (float)(most - (int64_t)sc_stack_damage(pool, armour)) / (float)most : 1;
    return (left < 0.95F) + (left < 0.69F) + (left < 0.32F);
}

static void wolf_takes_damage(sc_level *level, sc_entity *wolf, float damage,
                              sc_damage_source source) {
    sc_stack *armour = sc_equipment(wolf, SC_BODY);
    if (!sc_wolf_armour_absorbs(wolf, source)) {
        sc_living_take_damage(level, wolf, damage, source);
        return;
    }
    int cracks = cracks_in(&level->server->components, *armour);
    sc_wear_stack(level, armour, sc_to_int(ceilf(damage)), wolf);
    if (cracks != cracks_in(&level->server->components, *armour))
        sc_entity_sound(wolf, "item.wolf_armor.crack", 1, 1);
}

static bool hurt_wolf(sc_level *level, sc_entity *wolf, float damage, sc_damage_source source) {
    sc_set_mob_flag(wolf, "Sitting", false);
    return sc_living_hurt(level, wolf, damage, source);
}

// A scute mends an eighth of the armour of a wolf that sits.
static bool tend_armour(sc_level *level, sc_entity *wolf, const sc_click *click) {
    sc_component_pool *pool = &level->server->components;
    sc_stack *armour = sc_equipment(wolf, SC_BODY);
    if (!sc_is_owned_by(wolf, click->player))
        return false;
    if (!armour->count && !sc_is_baby(wolf) &&
        sc_is_equippable_in(wolf, *sc_held_stack(click), SC_BODY)) {
        sc_equip_from_hand(wolf, SC_BODY, click);
        return true;
    }
    int32_t wear = sc_stack_damage(pool, *armour);
    if (!sc_mob_flag(wolf, "Sitting") || wear <= 0 ||
        !sc_holds_tagged(level, click, "repairs_wolf_armor"))
        return false;
    sc_use_up_held(click);
    sc_entity_sound(wolf, "item.wolf_armor.repair", 1, 1);
    *armour = sc_with_damage(pool, *armour, MAX(wear - sc_max_damage(pool, *armour) / 8, 0));
    return true;
}

static bool use_wolf(sc_level *level, sc_entity *wolf, const sc_click *click) {
    if (sc_is_tame(wolf))
        return sc_feed_to_heal(wolf, click, 2) || dye_collar(wolf, click) ||
               tend_armour(level, wolf, click) || sc_feed_mob(level, wolf, click) ||
               sc_toggle_sitting(wolf, click);
    if (sc_held_stack(click)->item != SC_ITEM_BONE)
        return sc_feed_mob(level, wolf, click);
    if (sc_try_taming(wolf, click, 3))
        sc_set_mob_flag(wolf, "Sitting", true);
    return true;
}

static const char *wolf_sound(sc_entity *wolf, sc_living_sound sound, const char *usual) {
    if (sound != SC_SOUND_AMBIENT || sc_random_below(&wolf->random, 3))
        return sc_variant_sound(wolf, sound, usual);
    return sc_variant_sound_named(
        wolf, sc_is_tame(wolf) && wolf->living->health < 20 ? "whine_sound" : "pant_sound", usual);
}

const sc_mob_rules sc_wolf_mob = {
    SC_ANIMAL_HOOKS,           .living.hurt = hurt_wolf, .living.take_damage = wolf_takes_damage,
    .finalize = finalize_wolf, .inherit = inherit,       .interact = use_wolf,
    .sound = wolf_sound};

static void finalize_cat(sc_mob_spawn *spawn) {
    sc_finalize_mob(spawn);
    sc_roll_variant(spawn);
    sc_roll_sound_variant(spawn->mob, spawn->random);
}

static bool use_cat(sc_level *level, sc_entity *cat, const sc_click *click) {
    if (sc_is_owned_by(cat, click->player))
        return dye_collar(cat, click) || sc_feed_to_heal(cat, click, 1) ||
               sc_feed_mob(level, cat, click) || sc_toggle_sitting(cat, click);
    if (sc_is_tame(cat) || !sc_holds_food(cat, click))
        return sc_feed_mob(level, cat, click);
    if (sc_try_taming(cat, click, 3))
        sc_set_mob_flag(cat, "Sitting", true);
    cat->living->is_persistent = true;
    return true;
}

static const char *cat_sound(sc_entity *cat, sc_living_sound sound, const char *usual) {
    if (sound != SC_SOUND_AMBIENT)
        return sc_variant_sound(cat, sound, usual);
    if (!sc_is_tame(cat))
        return sc_variant_sound_named(cat, "stray_ambient_sound", "entity.cat.stray_ambient");
    if (sc_as_mob(cat)->love_ticks > 0)
        return sc_variant_sound_named(cat, "purr_sound", "entity.cat.purr");
    return sc_variant_sound_named(
        cat, sc_random_below(&cat->random, 4) ? "ambient_sound" : "purreow_sound", usual);
}

const sc_mob_rules sc_cat_mob = {SC_ANIMAL_HOOKS, .finalize = finalize_cat, .inherit = inherit,
                                 .interact = use_cat, .sound = cat_sound};

static void finalize_ocelot(sc_mob_spawn *spawn) {
    sc_start_group(spawn, 1);
    sc_finalize_mob(spawn);
}

// In the game it takes food only while it is coming for it, which is AI.
static bool use_ocelot(sc_level *level, sc_entity *ocelot, const sc_click *click) {
    if (!sc_mob_flag(ocelot, "Trusting") && !ocelot->living->has_no_ai &&
        sc_holds_food(ocelot, click))
        sc_note_unsupported(level, sc_pos_at(ocelot->pos), "gaining an ocelot's trust");
    return sc_feed_mob(level, ocelot, click);
}

const sc_mob_rules sc_ocelot_mob = {SC_MOB_HOOKS, .living.ambient_sound_ticks = 900,
                                    .finalize = finalize_ocelot, .interact = use_ocelot};
