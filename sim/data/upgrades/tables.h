// Every table of steps and nests. Steps of one kind and version run in this order.
#pragma once

#include "sim/data/upgrades/steps.h"

// Calls a macro with the name of each table.
#define SC_EACH_UPGRADE_TABLE(X)                                                                   \
    /* Blocks, items and text */                                                                   \
    X(sc_block_renames)                                                                            \
    X(sc_item_renames)                                                                             \
    X(sc_shared_block_renames)                                                                     \
    X(sc_shared_item_renames)                                                                      \
    X(sc_biome_renames)                                                                            \
    X(sc_attribute_renames)                                                                        \
    X(sc_state_upgrades)                                                                           \
    X(sc_text_upgrades)                                                                            \
    X(sc_item_upgrades)                                                                            \
    X(sc_component_upgrades)                                                                       \
    X(sc_component_saving)                                                                         \
    X(sc_template_upgrades)                                                                        \
    /* Entities, block entities and players */                                                     \
    X(sc_entity_nests)                                                                             \
    X(sc_block_entity_nests)                                                                       \
    X(sc_spawner_nests)                                                                            \
    X(sc_player_nests)                                                                             \
    X(sc_entity_uuid_upgrades)                                                                     \
    X(sc_block_entity_uuid_upgrades)                                                               \
    X(sc_player_uuid_upgrades)                                                                     \
    X(sc_entity_position_upgrades)                                                                 \
    X(sc_block_entity_position_upgrades)                                                           \
    X(sc_player_position_upgrades)                                                                 \
    X(sc_entity_name_upgrades)                                                                     \
    X(sc_block_entity_name_upgrades)                                                               \
    X(sc_living_entity_upgrades)                                                                   \
    X(sc_living_player_upgrades)                                                                   \
    X(sc_equipment_upgrades)                                                                       \
    X(sc_mob_upgrades)                                                                             \
    X(sc_villager_upgrades)                                                                        \
    X(sc_projectile_upgrades)                                                                      \
    X(sc_particle_upgrades)                                                                        \
    X(sc_banner_upgrades)                                                                          \
    X(sc_sign_upgrades)                                                                            \
    X(sc_spawner_upgrades)                                                                         \
    X(sc_trial_spawner_upgrades)                                                                   \
    X(sc_unread_entity_keys)                                                                       \
    X(sc_unread_player_keys)                                                                       \
    X(sc_entity_upgrades)                                                                          \
    X(sc_block_entity_upgrades)                                                                    \
    X(sc_player_upgrades)                                                                          \
    /* Chunks */                                                                                   \
    X(sc_chunk_layout_upgrades)                                                                    \
    X(sc_chunk_upgrades)                                                                           \
    X(sc_entity_chunk_upgrades)                                                                    \
    X(sc_poi_chunk_upgrades)                                                                       \
    /* A save's other files */                                                                     \
    X(sc_game_rule_upgrades)                                                                       \
    X(sc_saved_data_upgrades)                                                                      \
    X(sc_generator_upgrades)                                                                       \
    X(sc_level_upgrades)

// Declares one table.
#define SC_DECLARE_UPGRADE_TABLE(name) extern const sc_upgrade_table name;
SC_EACH_UPGRADE_TABLE(SC_DECLARE_UPGRADE_TABLE)
