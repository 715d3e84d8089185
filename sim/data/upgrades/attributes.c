// The upgrade of attributes' names, and of their modifiers.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

// Names in camel case became ids. Older ones still had spaces and no prefix.
static void spell_as_id(sc_upgrade *upgrade, sc_nbt *name) {
    static const char *const spaced[][2] = {
        {"Flying Speed", "generic.flying_speed"},
        {"Follow Range", "generic.follow_range"},
        {"Jump Strength", "horse.jump_strength"},
        {"Knockback Resistance", "generic.knockback_resistance"},
        {"Max Health", "generic.max_health"},
        {"Movement Speed", "generic.movement_speed"},
        {"Spawn Reinforcements Chance", "zombie.spawn_reinforcements"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spaced); i++)
        if (strcmp(name->text, spaced[i][0]) == 0)
            name->text = spaced[i][1];
    if (!sc_id_is_among(name->text, "generic.* horse.* zombie.*"))
        return;
    g_autoptr(GString) id = g_string_new("");
    for (const char *at = name->text; *at; at++) {
        if (g_ascii_isupper(*at))
            g_string_append_c(id, '_');
        g_string_append_c(id, g_ascii_tolower(*at));
    }
    name->text = sc_arena_text(upgrade->arena, id->str);
}

static void drop_prefix(sc_upgrade *upgrade, sc_nbt *name) {
    sc_replace_value(name, sc_nbt_new_id(upgrade->arena, strchr(name->text, '.') + 1));
}

static const sc_upgrade_step steps[] = {
    SC_STEP(2523, NULL, spell_as_id),
    SC_RENAME_ID(3814, "horse.jump_strength", "generic.jump_strength"),
    SC_STEP(4055, "generic.* horse.* player.* zombie.*", drop_prefix),
};

const sc_upgrade_table sc_attribute_renames = {.kind = SC_DATA_ATTRIBUTE_NAME, SC_STEPS(steps)};

void sc_rename_modifier_keys(sc_upgrade *upgrade, sc_nbt *modifier) {
    static const char *const operations[] = {"add_value", "add_multiplied_base",
                                             "add_multiplied_total"};
    sc_rename_key(modifier, "UUID", "uuid");
    sc_rename_key(modifier, "Name", "name");
    sc_rename_key(modifier, "Amount", "amount");
    sc_nbt *operation = sc_rename_key(modifier, "Operation", "operation");
    if (operation)
        sc_name_number(upgrade, operation, operations, G_N_ELEMENTS(operations));
    else
        sc_put_string(upgrade, modifier, "operation", operations[0]);
}

// The game's own modifiers, by what used to tell them apart.
typedef struct {
    const char *id, *mark;
} known_modifier;

static const known_modifier by_uuid[] = {
    {"armor.body", "c1c72771-8b8e-ba4a-ace0-81a93c8928b2"},
    {"armor.boots", "845db27c-c624-495f-8c9f-6020a9a58b6b"},
    {"armor.chestplate", "9f3d476d-c118-4544-8365-64846904b48e"},
    {"armor.helmet", "2ad3f246-fee1-4e67-b886-69fd380bb150"},
    {"armor.leggings", "d8499b04-0e66-4726-ab29-64469d734e0d"},
    {"attacking", "020e0dfb-87ae-4653-9556-831010e291a0"},
    {"attacking", "49455a49-7ec5-45ba-b886-3b90b23a1718"},
    {"baby", "766bfa64-11f3-11ea-8d71-362b9e155667"},
    {"baby", "b9766b59-9566-4402-bc1f-2ee2a276d836"},
    {"base_attack_damage", "cb3f55d3-645c-4f38-a497-9c13a33db5cf"},
    {"base_attack_speed", "fa233e1c-4180-4865-b01b-bcce9785aca3"},
    {"covered", "7e0292f2-9434-48d5-a29f-9583af7df27f"},
    {"creative_mode_block_range", "736565d2-e1a7-403d-a3f8-1aeb3e302542"},
    {"creative_mode_entity_range", "98491ef6-97b1-4584-ae82-71a8cc85cf73"},
    {"drinking", "5cd17e52-a79a-43d3-a529-90fde04b181e"},
    {"effect.absorption", "eae29cf0-701e-4ed6-883a-96f798f3dab5"},
    {"effect.haste", "af8b6e3f-3328-4c0a-aa36-5ba2bb9dbef3"},
    {"effect.health_boost", "5d6f0ba2-1186-46ac-b896-c61c5cee99cc"},
    {"effect.jump_boost", "c0105bf3-aef8-46b0-9ebc-92943757ccbe"},
    {"effect.luck", "03c3c89d-7037-4b42-869f-b146bcb64d2e"},
    {"effect.mining_fatigue", "55fced67-e92a-486e-9800-b47f202c4386"},
    {"effect.slowness", "7107de5e-7ce8-4030-940e-514c1f160890"},
    {"effect.speed", "91aeaa56-376b-4498-935b-2f7f68070635"},
    {"effect.strength", "648d7064-6a60-4f59-8abe-c2c23a6dd7a9"},
    {"effect.unluck", "cc5af142-2bd2-4215-b636-2605aed11727"},
    {"effect.weakness", "22653b89-116e-49dc-9b6b-9971489b5be5"},
    {"enchantment.aqua_affinity", "60b1b7db-fffd-4ad0-817c-d6c6a93d8a45"},
    {"enchantment.blast_protection", "40a9968f-5c66-4e2f-b7f4-2ec2f4b3e450"},
    {"enchantment.depth_strider", "11dc269a-4476-46c0-aff3-9e17d7eb6801"},
    {"enchantment.efficiency", "3ceb37c0-db62-46b5-bd02-785457b01d96"},
    {"enchantment.fire_protection", "b572ecd2-ac0c-4071-abde-9594af072a37"},
    {"enchantment.respiration", "07a65791-f64d-4e79-86c7-f83932f007ec"},
    {"enchantment.soul_speed", "87f46a96-686f-4796-b035-22e16ee9e038"},
    {"enchantment.soul_speed", "b9716dbd-50df-4080-850e-70347d24e687"},
    {"enchantment.sweeping_edge", "5d3d087b-debe-4037-b53e-d84f3ff51f17"},
    {"enchantment.swift_sneak", "92437d00-c3a7-4f2e-8f6c-1f21585d5dd0"},
    {"evil", "6555be74-63b3-41f1-a245-77833b3c2562"},
    {"powder_snow", "1eaf83ff-7207-4596-b37a-d7a07b3ec4ce"},
    {"sprinting", "662a6b8d-da3e-4c1c-8813-96ea6097278d"},
    {"suffocating", "9e362924-01de-4ddd-a2b2-d0f7a405a174"},
};

// These had random UUIDs, and a mob could have several of each.
static const known_modifier by_name[] = {
    {"leader_zombie_bonus", "Leader zombie bonus"},
    {"random_spawn_bonus", "Random spawn bonus"},
    {"reinforcement_callee_charge", "Zombie reinforcement callee charge"},
    {"reinforcement_caller_charge", "Zombie reinforcement caller charge"},
    {"zombie_random_spawn_bonus", "Random zombie-spawn bonus"},
};

static const char *find_id(const known_modifier *known, size_t count, const char *mark) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(known[i].mark, mark) == 0)
            return known[i].id;
    return NULL;
}

static const char *spell_uuid(sc_upgrade *upgrade, const sc_nbt *uuid) {
    if (!uuid || uuid->type != SC_NBT_INT_ARRAY || uuid->count != 4)
        return "unknown";
    uint32_t parts[4];
    for (size_t i = 0; i < 4; i++)
        parts[i] = (uint32_t)sc_nbt_element(uuid, i);
    return sc_upgrade_format(upgrade, "%08x-%04x-%04x-%04x-%04x%08x", parts[0], parts[1] >> 16,
                             parts[1] & 0xFFFF, parts[2] >> 16, parts[2] & 0xFFFF, parts[3]);
}

static bool is_merged(const sc_nbt *modifier) {
    return modifier->type == SC_NBT_COMPOUND && modifier->count == 0;
}

void sc_identify_modifiers(sc_upgrade *upgrade, sc_nbt *modifiers) {
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_NBT_EACH_TO_EDIT (modifier, modifiers) {
        const char *uuid = spell_uuid(upgrade, sc_take_key(modifier, "uuid"));
        const char *id = find_id(by_uuid, G_N_ELEMENTS(by_uuid), uuid);
        const char *named =
            id ? NULL : find_id(by_name, G_N_ELEMENTS(by_name), sc_nbt_text(modifier, "name", ""));
        if (!id)
            id = named ? named : uuid;
        sc_take_key(modifier, "name");
        if (!sc_put_key(modifier, "id", sc_nbt_new_id(upgrade->arena, id)))
            continue;
        sc_nbt *earlier = g_hash_table_lookup(by_id, id);
        if (!earlier) {
            g_hash_table_insert(by_id, g_strdup(id), modifier);
            continue;
        }
        double sum = sc_nbt_real(earlier, "amount", 0) + sc_nbt_real(modifier, "amount", 0);
        if (named)
            sc_put_key(earlier, "amount", sc_nbt_new_number(upgrade->arena, SC_NBT_DOUBLE, sum));
        else
            sc_replace_value(earlier, modifier);
        sc_replace_value(modifier, sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND));
    }
    sc_remove_elements(modifiers, is_merged);
}
