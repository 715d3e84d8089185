// Where entities, block entities and players hold other kinds of data.
#include "sim/data/upgrades/tables.h"

#define ITEM(ids, path) SC_NEST(SC_DATA_ITEM_STACK, ids, path)
#define STATE(ids, path) SC_NEST(SC_DATA_BLOCK_STATE, ids, path)

static const sc_upgrade_nest in_entities[] = {
    SC_NEST(SC_DATA_ENTITY, NULL, "Passengers.*"),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "CustomName", 1458, 0),
    SC_NEST(SC_DATA_TEXT, "text_display", "text"),
    SC_NEST(SC_DATA_TEXT, "command_block_minecart", "LastOutput"),
    SC_NEST(SC_DATA_TEXT, "mannequin", "description"),
    ITEM(NULL, "ArmorItems.*"),
    ITEM(NULL, "HandItems.*"),
    ITEM(NULL, "ArmorItem"),
    ITEM(NULL, "DecorItem"),
    ITEM(NULL, "SaddleItem"),
    ITEM(NULL, "body_armor_item"),
    ITEM(NULL, "saddle"),
    ITEM(NULL, "equipment.*"),
    ITEM(NULL, "Items.*"),
    ITEM(NULL, "Inventory.*"),
    ITEM(NULL, "Item"),
    ITEM(NULL, "item"),
    ITEM(NULL, "weapon"),
    ITEM(NULL, "FireworksItem"),
    ITEM("trident", "Trident"),
    ITEM("potion", "Potion"),
    ITEM(NULL, "Offers.Recipes.*.buy"),
    ITEM(NULL, "Offers.Recipes.*.buyB"),
    ITEM(NULL, "Offers.Recipes.*.sell"),
    STATE(NULL, "inBlockState"),
    STATE(NULL, "DisplayState"),
    STATE("enderman", "carriedBlockState"),
    STATE("falling_block", "BlockState"),
    STATE("block_display tnt", "block_state"),
    SC_NEST(SC_DATA_BLOCK_ENTITY, "falling_block", "TileEntityData"),
    SC_NEST(SC_DATA_SPAWNER, "spawner_minecart", ""),
};

static const sc_upgrade_nest in_block_entities[] = {
    SC_NEST(SC_DATA_COMPONENTS, NULL, "components"),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "CustomName", 1458, 0),
    SC_NEST(SC_DATA_COMPONENTS, NULL, "lock.components"),
    SC_NEST(SC_DATA_TEXT, "skull", "custom_name"),
    SC_NEST(SC_DATA_TEXT, "command_block", "LastOutput"),
    SC_NEST(SC_DATA_TEXT, "*sign", "front_text.messages.*"),
    SC_NEST(SC_DATA_TEXT, "*sign", "front_text.filtered_messages.*"),
    SC_NEST(SC_DATA_TEXT, "*sign", "back_text.messages.*"),
    SC_NEST(SC_DATA_TEXT, "*sign", "back_text.filtered_messages.*"),
    ITEM(NULL, "Items.*"),
    ITEM(NULL, "item"),
    ITEM("jukebox", "RecordItem"),
    ITEM("lectern", "Book"),
    ITEM("vault", "config.key_item"),
    ITEM("vault", "server_data.items_to_eject.*"),
    ITEM("vault", "shared_data.display_item"),
    SC_NEST(SC_DATA_ITEM_NAME, "decorated_pot", "shards.*"),
    SC_NEST_BETWEEN(SC_DATA_ITEM_NAME, "decorated_pot", "sherds.*", 0, 4996),
    SC_NEST_BETWEEN(SC_DATA_ITEM_STACK, "decorated_pot", "sherds.*", 4996, 0),
    STATE("piston", "blockState"),
    STATE("jigsaw", "final_state"),
    SC_NEST(SC_DATA_ENTITY, "beehive", "Bees.*.EntityData"),
    SC_NEST(SC_DATA_ENTITY, "beehive", "bees.*.entity_data"),
    SC_NEST(SC_DATA_SPAWNER, "mob_spawner", ""),
    SC_NEST(SC_DATA_ENTITY, "trial_spawner", "spawn_data.entity"),
    SC_NEST(SC_DATA_ENTITY, "trial_spawner", "spawn_potentials.*.data.entity"),
    SC_NEST(SC_DATA_ENTITY, "trial_spawner", "normal_config.spawn_potentials.*.data.entity"),
    SC_NEST(SC_DATA_ENTITY, "trial_spawner", "ominous_config.spawn_potentials.*.data.entity"),
};

static const sc_upgrade_nest in_spawners[] = {
    SC_NEST_BETWEEN(SC_DATA_ENTITY, NULL, "SpawnData", 0, 2831),
    SC_NEST_BETWEEN(SC_DATA_ENTITY, NULL, "SpawnPotentials.*.Entity", 0, 2831),
    SC_NEST_BETWEEN(SC_DATA_ENTITY, NULL, "SpawnData.entity", 2831, 0),
    SC_NEST_BETWEEN(SC_DATA_ENTITY, NULL, "SpawnPotentials.*.data.entity", 2831, 0),
};

static const sc_upgrade_nest in_players[] = {
    ITEM(NULL, "Inventory.*"),
    ITEM(NULL, "EnderItems.*"),
    ITEM(NULL, "equipment.*"),
    SC_NEST(SC_DATA_ENTITY, NULL, "RootVehicle.Entity"),
    SC_NEST(SC_DATA_ENTITY, NULL, "ShoulderEntityLeft"),
    SC_NEST(SC_DATA_ENTITY, NULL, "ShoulderEntityRight"),
    SC_NEST(SC_DATA_ENTITY, NULL, "ender_pearls.*"),
};

const sc_upgrade_table sc_entity_nests = {.kind = SC_DATA_ENTITY, SC_NESTS(in_entities)};
const sc_upgrade_table sc_block_entity_nests = {.kind = SC_DATA_BLOCK_ENTITY,
                                                SC_NESTS(in_block_entities)};
const sc_upgrade_table sc_spawner_nests = {.kind = SC_DATA_SPAWNER, SC_NESTS(in_spawners)};
const sc_upgrade_table sc_player_nests = {.kind = SC_DATA_PLAYER, SC_NESTS(in_players)};
