// Copper golem statues. A click changes the pose, which a comparator reads, and an axe turns a
// statue that is neither oxidised nor waxed back into a golem.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/blocks/mobs/copper_golem_statue.h"

#include "sim/blocks/containers/containers.h"
#include "sim/level/kept_data.h"
#include "sim/level/mob_spawning.h"

const char *const sc_weather_state_names[] = {"unaffected", "exposed", "weathered", "oxidized"};

static void wake_golem(sc_level *level, const sc_click *click, sc_state state) {
    static const float yaws[SC_DIRECTIONS] = {[SC_WEST] = 90, [SC_NORTH] = 180, [SC_EAST] = 270};
    const sc_block_entity *statue = sc_block_entity_at(level, click->pos);
    sc_entity *golem =
        sc_entity_spawn(level, SC_ENTITY_COPPER_GOLEM, sc_bottom_centre_of(click->pos));
    sc_keep_copy(sc_entity_data(golem), "CustomName",
                 sc_nbt_child(sc_nbt_child(statue->rest, "components"), "minecraft:custom_name"));
    sc_face_yaw(golem, yaws[sc_facing(state)]);
    sc_entity_sound(golem, "entity.copper_golem.spawn", 1, 1);
    sc_wear_held(level, click, 1);
    sc_remove_block(level, click->pos);
}

static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_item item = sc_held_stack(click)->item;
    int copper_age = sc_state_info(state)->copper_age;
    bool is_axe = sc_item_has_tag(level->server->packs, item, "axes", &level->error);
    if (is_axe && copper_age == 1) {
        wake_golem(level, click, state);
        return SC_USE_DONE;
    }
    if (is_axe || (item == SC_ITEM_HONEYCOMB && copper_age))
        return SC_USE_PASS;
    int pose = (sc_state_get(state, SC_PROPERTY_COPPER_GOLEM_POSE) + 1) % SC_STATUE_POSES;
    sc_block_sound(level, click->pos, NULL, "entity.copper_golem_become_statue", 1, 1);
    sc_set_block(level, click->pos, sc_state_with(state, SC_PROPERTY_COPPER_GOLEM_POSE, pose),
                 SC_UPDATE_NEIGHBOURS);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_CHANGE, click->pos, click->player, SC_AIR);
    return SC_USE_DONE;
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return sc_state_get(state, SC_PROPERTY_COPPER_GOLEM_POSE) + 1;
}

const sc_block_rules sc_copper_golem_statue_rules = {.affect_neighbours_after_removal =
                                                         sc_container_removed,
                                                     .analog_output = analog_output,
                                                     .use_item_on = use_item_on};
