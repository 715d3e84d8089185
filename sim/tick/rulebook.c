// The table that joins a level to the rules of every block family and every kind of entity.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/redstone/redstone_wire.h"
#include "sim/entity/decorations/decorations.h"
#include "sim/entity/kinds.h"
#include "sim/entity/living/living.h"
#include "sim/entity/mobs/ageing.h"
#include "sim/entity/mobs/leads.h"
#include "sim/entity/mobs/offers.h"
#include "sim/entity/mobs/spawn_rolls.h"
#include "sim/entity/move.h"
#include "sim/entity/player/item_uses.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/environment/dimension_change.h"
#include "sim/explosion/enchanted_explosion.h"
#include "sim/loot/block_experience.h"
#include "sim/loot/enchantments/enchantments.h"
#include "sim/loot/rolls.h"
#include "sim/tick/tick.h"

#define FAMILY_ROW(NAME, name) [SC_FAMILY_##NAME] = &sc_##name##_rules,

const sc_rulebook sc_vanilla_rules = {
    .families = {SC_EACH_FAMILY(FAMILY_ROW)},
    .kinds =
        {
            [SC_KIND_ITEM] = &sc_item_entity_rules,
            [SC_KIND_ORB] = &sc_orb_entity_rules,
            [SC_KIND_FALLING_BLOCK] = &sc_falling_block_entity_rules,
            [SC_KIND_TNT] = &sc_tnt_entity_rules,
            [SC_KIND_MINECART] = &sc_minecart_entity_rules,
            [SC_KIND_BOAT] = &sc_boat_entity_rules,
            [SC_KIND_FIREBALL] = &sc_fireball_entity_rules,
            [SC_KIND_THROWN] = &sc_thrown_entity_rules,
            [SC_KIND_ARROW] = &sc_arrow_entity_rules,
            [SC_KIND_FIREWORK] = &sc_firework_entity_rules,
            [SC_KIND_LLAMA_SPIT] = &sc_llama_spit_entity_rules,
            [SC_KIND_SHULKER_BULLET] = &sc_shulker_bullet_entity_rules,
            [SC_KIND_FISHING_BOBBER] = &sc_fishing_bobber_entity_rules,
            [SC_KIND_EFFECT_CLOUD] = &sc_effect_cloud_entity_rules,
            [SC_KIND_EVOKER_FANGS] = &sc_evoker_fangs_entity_rules,
            [SC_KIND_EYE_OF_ENDER] = &sc_eye_of_ender_entity_rules,
            [SC_KIND_ITEM_SPAWNER] = &sc_item_spawner_entity_rules,
            [SC_KIND_INTERACTION] = &sc_interaction_entity_rules,
            [SC_KIND_ITEM_FRAME] = &sc_item_frame_entity_rules,
            [SC_KIND_PAINTING] = &sc_painting_entity_rules,
            [SC_KIND_LEASH_KNOT] = &sc_leash_knot_entity_rules,
            [SC_KIND_CUSHION] = &sc_cushion_entity_rules,
            [SC_KIND_END_CRYSTAL] = &sc_end_crystal_entity_rules,
            [SC_KIND_LIVING] = &sc_living_entity_rules,
            [SC_KIND_STILL] = &sc_still_entity_rules,
            [SC_KIND_PLAYER] = &sc_player_entity_rules,
            [SC_KIND_LIGHTNING] = &sc_lightning_entity_rules,
            [SC_KIND_UNMODELLED] = &sc_unmodelled_entity_rules,
        },
    .update_shape = sc_state_after_shape_update,
    .update_indirect_shapes = sc_wire_update_indirect_shapes,
    .tick_fluid = sc_tick_fluid,
    .wear_stack = sc_wear_stack,
    .experience_reward = sc_experience_reward,
    .roll_block_loot = sc_roll_block_loot,
    .drop_block_experience = sc_drop_block_experience,
    .block_slot_count = sc_block_slot_count,
    .entity_slot_count = sc_entity_slot_count,
    .ground_of = sc_ground_of,
    .explode = sc_explode_by_enchantment,
    .fire_for = sc_fire_for,
    .finalize_spawn = sc_roll_mob,
    .make_baby = sc_make_baby,
    .play_ambient_sound = sc_play_ambient_sound,
    .make_sound = sc_make_sound,
    .offer_item = sc_offer_item,
    .is_clear = sc_is_clear,
    .start_brushing = sc_start_brushing,
    .tie_leads = sc_tie_leads_to_fence,
    .block_obstacles = sc_add_block_obstacles,
    .move_entity = sc_move,
    .move_by_piston = sc_move_by_piston,
    .use_portal = sc_use_portal,
};
