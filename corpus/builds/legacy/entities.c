// Flattens entities, from the forms of 1.7 to 1.12.
#include "corpus/builds/legacy/legacy.h"
#include "sim/data/identifier.h"
#include "sim/data/upgrades/steps.h"

// Ids were in camel case until 1.11, and most just became snake case. These did not, or changed
// again in 1.13. Each is given in snake case.
static const char *const renames[][2] = {
    {"commandblock_minecart", "command_block_minecart"},
    {"ender_crystal", "end_crystal"},
    {"entity_horse", "horse"},
    {"evocation_fangs", "evoker_fangs"},
    {"evocation_illager", "evoker"},
    {"eye_of_ender_signal", "eye_of_ender"},
    {"falling_sand", "falling_block"},
    {"fireworks_rocket", "firework_rocket"},
    {"fireworks_rocket_entity", "firework_rocket"},
    {"illusion_illager", "illusioner"},
    {"lava_slime", "magma_cube"},
    {"minecart_chest", "chest_minecart"},
    {"minecart_command_block", "command_block_minecart"},
    {"minecart_furnace", "furnace_minecart"},
    {"minecart_hopper", "hopper_minecart"},
    {"minecart_rideable", "minecart"},
    {"minecart_spawner", "spawner_minecart"},
    {"minecart_tnt", "tnt_minecart"},
    {"mushroom_cow", "mooshroom"},
    {"ozelot", "ocelot"},
    {"pig_zombie", "zombie_pigman"},
    {"primed_tnt", "tnt"},
    {"snow_man", "snow_golem"},
    {"snowman", "snow_golem"},
    {"thrown_egg", "egg"},
    {"thrown_enderpearl", "ender_pearl"},
    {"thrown_exp_bottle", "experience_bottle"},
    {"thrown_potion", "potion"},
    {"tipped_arrow", "arrow"},
    {"villager_golem", "iron_golem"},
    {"vindication_illager", "vindicator"},
    {"wither_boss", "wither"},
    {"xp_bottle", "experience_bottle"},
    {"xp_orb", "experience_orb"},
    {"xporb", "experience_orb"},
};

// Kinds that a number told apart until 1.11, in the order of that number.
static const struct {
    const char *id, *key, *kinds[7];
} splits[] = {
    {"guardian", "Elder", {"guardian", "elder_guardian"}},
    {"horse", "Type", {"horse", "donkey", "mule", "zombie_horse", "skeleton_horse"}},
    {"minecart", "Type", {"minecart", "chest_minecart", "furnace_minecart"}},
    {"skeleton", "SkeletonType", {"skeleton", "wither_skeleton", "stray"}},
    {"zombie",
     "ZombieType",
     {"zombie", "zombie_villager", "zombie_villager", "zombie_villager", "zombie_villager",
      "zombie_villager", "husk"}},
    {"zombie", "IsVillager", {"zombie", "zombie_villager"}},
};

static const char *snake_case(sc_upgrade *upgrade, const char *text) {
    g_autoptr(GString) out = g_string_new("");
    for (const char *each = text; *each; each++) {
        if (each > text && g_ascii_isupper(*each) && g_ascii_islower(each[-1]))
            g_string_append_c(out, '_');
        g_string_append_c(out, g_ascii_tolower(*each));
    }
    return sc_arena_text(upgrade->arena, out->str);
}

// Returns the entity's id in 1.13, without `minecraft:`. A mod's entity was "mod.Name" until 1.11.
static const char *flatten_id(sc_upgrade *upgrade, sc_nbt *entity) {
    const char *id = snake_case(upgrade, sc_short_name(sc_nbt_text(entity, "id", "")));
    for (size_t i = 0; i < G_N_ELEMENTS(renames); i++)
        if (strcmp(id, renames[i][0]) == 0)
            id = renames[i][1];
    for (size_t i = 0; i < G_N_ELEMENTS(splits); i++) {
        if (strcmp(id, splits[i].id) != 0)
            continue;
        uint64_t kind = (uint64_t)sc_nbt_integer(entity, splits[i].key, 0);
        sc_take_key(entity, splits[i].key);
        if (kind < G_N_ELEMENTS(splits[i].kinds) && splits[i].kinds[kind])
            id = splits[i].kinds[kind];
    }
    const char *dot = strchr(id, '.');
    if (dot && !strchr(id, ':'))
        id = sc_upgrade_format(upgrade, "%.*s:%s", (int)(dot - id), id, dot + 1);
    sc_put_string(upgrade, entity, "id", sc_keep_identifier(upgrade->arena, id));
    return id;
}

// Until 1.9 one list had the item in the hand, and then the armour from the feet up.
static void split_equipment(sc_upgrade *upgrade, sc_nbt *entity, const char *key,
                            const char *hands_key, const char *armour_key) {
    sc_nbt *list = sc_take_typed(entity, key, SC_NBT_LIST), *held = sc_first_to_edit(list);
    if (!held)
        return;
    sc_nbt_remove(list, held);
    sc_nbt *hands = sc_put_key(entity, hands_key, sc_nbt_new(upgrade->arena, SC_NBT_LIST));
    sc_nbt_prepend(hands, sc_nbt_new(upgrade->arena, held->type));
    sc_nbt_prepend(hands, held);
    sc_put_key(entity, armour_key, list);
}

static void flatten_mob(const sc_legacy *legacy, sc_nbt *mob, const char *id) {
    sc_upgrade *upgrade = legacy->upgrade;
    split_equipment(upgrade, mob, "Equipment", "HandItems", "ArmorItems");
    split_equipment(upgrade, mob, "DropChances", "HandDropChances", "ArmorDropChances");
    sc_rename_key(mob, "HealF", "Health");
    if (strcmp(id, "wolf") == 0 && sc_nbt_child(mob, "CollarColor"))
        sc_put_integer(upgrade, mob, "CollarColor", SC_NBT_BYTE,
                       15 - (sc_nbt_integer(mob, "CollarColor", 0) & 15));
    SC_NBT_EACH_TO_EDIT (offer,
                         sc_nbt_child_to_edit(sc_nbt_child_to_edit(mob, "Offers"), "Recipes")) {
        sc_flatten_stacks_in(legacy, offer, "buy buyB sell");
    }
}

// The side that it faces counted quarter turns from south, and a frame's now counts the six
// directions. Until 1.8 it was "Direction", and a frame's item turned in four steps.
static void flatten_hanging(sc_upgrade *upgrade, sc_nbt *entity, bool is_frame) {
    static const sc_direction sides[] = {SC_SOUTH, SC_WEST, SC_NORTH, SC_EAST};
    if (!sc_nbt_child(entity, "Facing") && sc_rename_key(entity, "Direction", "Facing") && is_frame)
        sc_put_integer(upgrade, entity, "ItemRotation", SC_NBT_BYTE,
                       (sc_nbt_integer(entity, "ItemRotation", 0) & 3) * 2);
    sc_take_key(entity, "Dir");
    if (is_frame)
        sc_put_integer(upgrade, entity, "Facing", SC_NBT_BYTE,
                       sides[sc_nbt_integer(entity, "Facing", 0) & 3]);
    const char *motive = sc_nbt_text(entity, "Motive", NULL);
    if (motive)
        sc_put_string(upgrade, entity, "Motive",
                      sc_keep_identifier(upgrade->arena, snake_case(upgrade, motive)));
}

static void flatten_blocks(const sc_legacy *legacy, sc_nbt *entity, const char *id) {
    if (strcmp(id, "falling_block") == 0) {
        // The block has had three keys, and a file may have more than one.
        static const char *const keys[] = {"Block", "TileID", "Tile"};
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
            if (!sc_nbt_child(entity, "BlockState"))
                sc_flatten_block_fields(legacy, entity, keys[i], "Data", "BlockState");
            sc_take_key(entity, keys[i]);
        }
        sc_flatten_block_entity(legacy, sc_nbt_child_to_edit(entity, "TileEntityData"));
    }
    sc_flatten_block_fields(legacy, entity, "carried", "carriedData", "carriedBlockState");
    sc_flatten_block_fields(legacy, entity, "DisplayTile", "DisplayData", "DisplayState");
    if (sc_id_is_among(id, "*arrow"))
        sc_flatten_block_fields(legacy, entity, "inTile", "inData", "inBlockState");
}

// Until 1.9 a rider held its vehicle, and now the vehicle holds the rider.
static void put_vehicle_first(sc_upgrade *upgrade, sc_nbt *entity) {
    for (sc_nbt *vehicle; (vehicle = sc_take_typed(entity, "Riding", SC_NBT_COMPOUND));) {
        sc_nbt *rider = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
        sc_replace_value(rider, entity);
        sc_replace_value(entity, vehicle);
        sc_nbt_prepend(sc_ensure_key(upgrade, entity, "Passengers", SC_NBT_LIST), rider);
    }
}

void sc_flatten_entity(const sc_legacy *legacy, sc_nbt *data) {
    if (!sc_nbt_get(data, "id", SC_NBT_STRING))
        return;
    put_vehicle_first(legacy->upgrade, data);
    const char *id = flatten_id(legacy->upgrade, data);
    flatten_mob(legacy, data, id);
    flatten_blocks(legacy, data, id);
    if (sc_id_is_among(id, "item_frame painting"))
        flatten_hanging(legacy->upgrade, data, strcmp(id, "item_frame") == 0);
    if (strcmp(id, "spawner_minecart") == 0)
        sc_flatten_spawner(legacy, data);
    sc_flatten_name(legacy, data, "CustomName");
    sc_flatten_stacks_in(legacy, data,
                         "Item Items Inventory HandItems ArmorItems ArmorItem SaddleItem DecorItem "
                         "FireworksItem Potion");
    SC_NBT_EACH_TO_EDIT (passenger, sc_nbt_get_to_edit(data, "Passengers", SC_NBT_LIST)) {
        sc_flatten_entity(legacy, passenger);
    }
}
