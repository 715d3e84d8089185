#include "sim/blocks/block_set_sounds.h"

#include "sim/data/sound_types.h"

// The sounds of one material. Each pair is for off and then on.
typedef struct {
    sc_block like; // the material is that of the blocks that have the same sound type as this one
    const char *door[2], *trapdoor[2], *gate[2], *button[2], *plate[2];
} block_set;

#define SWING(name)                                                                                \
    { "block." name ".close", "block." name ".open" }
#define CLICK(name)                                                                                \
    { "block." name ".click_off", "block." name ".click_on" }
#define WOOD(block, name, gate)                                                                    \
    {                                                                                              \
        block, SWING(name "_door"), SWING(name "_trapdoor"), SWING(gate), CLICK(name "_button"),   \
            CLICK(name "_pressure_plate")                                                          \
    }

static const block_set block_sets[] = {
    WOOD(SC_BLOCK_OAK_DOOR, "wooden", "fence_gate"),
    WOOD(SC_BLOCK_CHERRY_DOOR, "cherry_wood", "cherry_wood_fence_gate"),
    WOOD(SC_BLOCK_BAMBOO_DOOR, "bamboo_wood", "bamboo_wood_fence_gate"),
    WOOD(SC_BLOCK_CRIMSON_DOOR, "nether_wood", "nether_wood_fence_gate"),
    {SC_BLOCK_STONE_BUTTON, .button = CLICK("stone_button"),
     .plate = CLICK("stone_pressure_plate")},
    {SC_BLOCK_IRON_DOOR, .door = SWING("iron_door"), .trapdoor = SWING("iron_trapdoor"),
     .plate = CLICK("metal_pressure_plate")},
    {SC_BLOCK_COPPER_DOOR, .door = SWING("copper_door"), .trapdoor = SWING("copper_trapdoor")},
    {SC_BLOCK_LIGHT_WEIGHTED_PRESSURE_PLATE, .plate = CLICK("metal_pressure_plate")},
};

static const char *sound_of(sc_state state, bool is_on) {
    const block_set *set = block_sets;
    for (size_t i = 0; i < G_N_ELEMENTS(block_sets); i++)
        if (sc_sound_type_of(sc_default_state(block_sets[i].like)) == sc_sound_type_of(state))
            set = &block_sets[i];
    switch (sc_family_of(state)) {
    case SC_FAMILY_DOOR: return set->door[is_on];
    case SC_FAMILY_TRAPDOOR: return set->trapdoor[is_on];
    case SC_FAMILY_FENCE_GATE: return set->gate[is_on];
    case SC_FAMILY_BUTTON: return set->button[is_on];
    default: return set->plate[is_on];
    }
}

// A player's client plays the sound of its own click itself, but not that of a plate.
void sc_announce_switch(sc_level *level, sc_pos pos, sc_state state, bool is_on,
                        const sc_entity *cause) {
    static const sc_game_event_type events[2][2] = {
        {SC_GAME_EVENT_BLOCK_DEACTIVATE, SC_GAME_EVENT_BLOCK_ACTIVATE},
        {SC_GAME_EVENT_BLOCK_CLOSE, SC_GAME_EVENT_BLOCK_OPEN}};
    bool swings = sc_has_property(state, SC_PROPERTY_OPEN);
    float pitch = swings ? sc_random_float(&level->random) * 0.1F + 0.9F : 1;
    if (level->server->on_broadcast) {
        bool is_a_click = cause && cause->player && sc_family_of(state) != SC_FAMILY_PRESSURE_PLATE;
        sc_block_sound(level, pos, is_a_click ? cause : NULL, sound_of(state, is_on), 1, pitch);
    }
    sc_block_game_event(level, events[swings][is_on], pos, cause, SC_AIR);
}
