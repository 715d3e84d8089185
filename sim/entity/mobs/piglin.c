// Piglins, brutes, hoglins and zoglins. Outside the Nether the first three turn into zombies:
// `timer` counts the ticks there, and `flag` says that one is immune.
//
// Unverified: recordings check only the rolls with which most of these spawn.
#include "sim/data/identifier.h"
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/conversion.h"
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/entity/mobs/spawn_rolls.h"

enum { ZOMBIFYING_TICKS = 300 };

static void fields(const sc_codec *codec, sc_entity *mob) {
    sc_field_flag(codec, "IsImmuneToZombification", &sc_as_mob(mob)->flag);
    sc_field_int(codec, "TimeInOverworld", SC_NBT_INT, &sc_as_mob(mob)->timer);
}

void sc_drop_kept_items(sc_entity *mob, const char *name) {
    sc_level *level = mob->level;
    SC_NBT_EACH (item, sc_nbt_get(mob->rest, name, SC_NBT_LIST)) {
        sc_error error = {0};
        sc_drop_from(mob, sc_stack_from_nbt(&level->server->components, item, &error), 0);
        if (sc_failed(&error))
            sc_level_record_error(level, sc_pos_at(mob->pos), &error);
    }
    sc_keep_copy(sc_entity_data(mob), name, NULL);
}

static void zombify(sc_level *level, sc_entity *mob) {
    sc_mob *self = sc_as_mob(mob);
    bool is_turning = level->view.dimension.piglins_zombify && !self->flag;
    self->timer = is_turning ? MIN(self->timer, ZOMBIFYING_TICKS) + 1 : 0;
    if (self->timer <= ZOMBIFYING_TICKS || level->server->difficulty == SC_PEACEFUL)
        return;
    bool is_hoglin = mob->type == SC_ENTITY_HOGLIN;
    sc_make_sound(mob, sc_voice_sound(mob, "converted_to_zombified"));
    sc_drop_kept_items(mob, "Inventory");
    sc_entity *zombie =
        sc_convert_mob(mob, is_hoglin ? SC_ENTITY_ZOGLIN : SC_ENTITY_ZOMBIFIED_PIGLIN,
                       SC_KEEPS_EQUIPMENT | (is_hoglin ? 0 : SC_KEEPS_LOOTING));
    if (zombie)
        sc_add_effect(zombie, (sc_effect){.type = SC_EFFECT_NAUSEA, .ticks = 200});
}

static void start_piglin(sc_entity *piglin) {
    piglin->living->can_pick_up_loot = true;
}

// Its weapon comes from its own generator.
static void roll_piglin(sc_mob_spawn *spawn) {
    static const sc_item armour[] = {SC_ITEM_GOLDEN_HELMET, SC_ITEM_GOLDEN_CHESTPLATE,
                                     SC_ITEM_GOLDEN_LEGGINGS, SC_ITEM_GOLDEN_BOOTS};
    sc_entity *piglin = spawn->mob;
    bool is_in_bastion = spawn->reason == SC_SPAWN_REASON_STRUCTURE;
    if (!is_in_bastion && sc_random_float(spawn->random) < 0.2F)
        sc_make_baby(piglin);
    if (!is_in_bastion && !sc_is_baby(piglin)) {
        sc_item weapon = SC_ITEM_CROSSBOW;
        if (sc_random_float(&piglin->random) >= 0.5F)
            weapon =
                sc_random_below(&piglin->random, 10) ? SC_ITEM_GOLDEN_SWORD : SC_ITEM_GOLDEN_SPEAR;
        sc_give_item(piglin, SC_MAINHAND, weapon);
    }
    sc_kept_data hunt = sc_mob_memory(piglin, "minecraft:hunted_recently");
    sc_keep_integer(hunt, "value", SC_NBT_BYTE, true);
    sc_keep_integer(hunt, "ttl", SC_NBT_LONG, sc_random_inclusive(spawn->random, 600, 2400));
    for (int piece = 0; piece < 4 && !sc_is_baby(piglin); piece++)
        if (sc_random_float(spawn->random) < 0.1F)
            sc_give_item(piglin, (sc_equipment_slot)(SC_HEAD - piece), armour[piece]);
    sc_roll_enchantments(spawn);
}

static void post_brute(sc_entity *brute) {
    sc_kept_data home = sc_kept_child(sc_mob_memory(brute, "minecraft:home"), "value");
    sc_keep_id(home, "dimension", sc_short_name(brute->level->dimension));
    sc_keep_pos(home, "pos", sc_pos_at(brute->pos));
    sc_give_item(brute, SC_MAINHAND, SC_ITEM_GOLDEN_AXE);
}

static void finalize_piglin(sc_mob_spawn *spawn) {
    if (spawn->mob->type == SC_ENTITY_PIGLIN)
        roll_piglin(spawn);
    else
        post_brute(spawn->mob);
    sc_finalize_mob(spawn);
}

static void piglin_age_changed(sc_entity *piglin) {
    sc_remove_modifier(piglin, SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:baby");
    if (sc_is_baby(piglin))
        sc_add_modifier(piglin,
                        (sc_attribute_modifier){SC_ATTRIBUTE_MOVEMENT_SPEED, "minecraft:baby", 0.2F,
                                                SC_ADD_MULTIPLIED_BASE, false});
}

static void drop_inventory(sc_level *level, sc_entity *piglin, sc_damage_source source) {
    sc_drop_kept_items(piglin, "Inventory");
}

static bool barter(sc_level *level, sc_entity *piglin, const sc_click *click) {
    bool is_offer = piglin->type == SC_ENTITY_PIGLIN && !sc_is_baby(piglin) &&
                    sc_held_stack(click)->item == SC_ITEM_GOLD_INGOT;
    if (is_offer)
        sc_note_unsupported(level, sc_pos_at(piglin->pos), "bartering");
    return is_offer;
}

const sc_mob_rules sc_piglin_mob = {SC_MONSTER_HOOKS,
                                    .living.think = zombify,
                                    .living.drop_custom_loot = drop_inventory,
                                    .start = start_piglin,
                                    .fields = fields,
                                    .finalize = finalize_piglin,
                                    .on_age_change = piglin_age_changed,
                                    .interact = barter};

static void finalize_hoglin(sc_mob_spawn *spawn) {
    if (sc_random_float(spawn->random) < 0.2F)
        sc_make_baby(spawn->mob);
    sc_finalize_mob(spawn);
}

static void hoglin_age_changed(sc_entity *hoglin) {
    sc_set_attribute_base(hoglin, SC_ATTRIBUTE_ATTACK_DAMAGE, sc_is_baby(hoglin) ? 0.5 : 6);
}

static void inherit(sc_entity *baby, sc_entity *parent, sc_entity *partner) {
    baby->living->is_persistent = true;
}

static bool feed_hoglin(sc_level *level, sc_entity *hoglin, const sc_click *click) {
    bool has_eaten = sc_feed_mob(level, hoglin, click);
    hoglin->living->is_persistent |= has_eaten;
    return has_eaten;
}

static bool always(const sc_entity *hoglin, bool usual) {
    return true;
}

const sc_mob_rules sc_hoglin_mob = {SC_ANIMAL_HOOKS,
                                    .living.category = "hostile",
                                    .living.think = zombify,
                                    .living.drops_experience = always,
                                    .fields = fields,
                                    .finalize = finalize_hoglin,
                                    .on_age_change = hoglin_age_changed,
                                    .inherit = inherit,
                                    .interact = feed_hoglin};

const sc_mob_rules sc_zoglin_mob = {SC_MONSTER_HOOKS, .finalize = finalize_hoglin,
                                    .on_age_change = hoglin_age_changed};
