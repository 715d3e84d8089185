// The menus of blocks that hold nothing themselves, and make a result from a few inputs. The result
// is not kept: it is worked out from the inputs whenever it is asked for.
#pragma once

#include "sim/blocks/containers/menus/slots.h"
#include "sim/item/components.h"
#include "sim/loot/enchantments/definitions.h"

// The most numbers that a menu shows, which is an enchanting table's.
enum { SC_MAX_MENU_DATA = 10 };

// The `count` slots from `first`.
typedef struct {
    int first, count;
} sc_slot_range;

// The rules of one such menu. Its inputs are its first slots, and any result follows them. Every
// menu needs `destination`, and one with a `result` needs `taken`. The other hooks may be NULL.
typedef struct sc_workstation {
    int input_count;
    bool drops_overflow; // what does not fit of a result that is shift-clicked is dropped, not lost
    bool guards_result;  // a double click does not gather the result
    bool needs_recipes;  // it cannot work without a pack that has some
    bool (*accepts)(sc_menu_view *view, int slot, sc_stack stack);
    // Returns the inputs that a shift-click tries. With none, the stack moves within the inventory.
    sc_slot_range (*destination)(sc_menu_view *view, sc_stack stack);
    void (*changed)(sc_menu_view *view, int slot, sc_stack old);
    sc_stack (*result)(sc_menu_view *view);
    bool (*may_take)(sc_menu_view *view);
    void (*taken)(sc_menu_view *view);
    void (*press)(sc_menu_view *view, int32_t button);
    // Writes the numbers that its screen shows (the game's data slots), and returns how many.
    int (*data)(sc_menu_view *view, int32_t *values);
} sc_workstation;

// Each is in the file of its name.
extern const sc_workstation sc_stonecutter_menu, sc_smithing_table_menu, sc_grindstone_menu,
    sc_anvil_menu, sc_enchanting_table_menu, sc_loom_menu;

// Returns the rules of a kind of menu, or NULL if it is not a workstation's.
const sc_workstation *sc_workstation_of(sc_menu_kind kind);

// Returns the kind of menu that a block with no slots of its own opens.
sc_menu_kind sc_menu_kind_of(const sc_level *level, sc_state state);

// Returns the pool of the components of the menu's stacks.
static inline sc_component_pool *sc_menu_pool(const sc_menu_view *view) {
    return &view->level->server->components;
}

// Takes up to `count` items from an input.
void sc_use_up_input(sc_menu_view *view, int slot, int count);

// Plays the sound of taking a result, unless this menu has done so in this tick.
void sc_play_result_sound(sc_menu_view *view, const char *sound);

// The `data` of a menu that shows only its choice.
int sc_show_choice(sc_menu_view *view, int32_t *values);

// Returns whether the user has that many levels, or needs none. A session's hand has none.
bool sc_can_afford(const sc_menu_view *view, int32_t levels);

// Returns the user's own generator, or the level's for a session's hand.
sc_random *sc_user_random(const sc_menu_view *view);

// Returns a stack's repair cost once it has been worked on one more time.
static inline int32_t sc_next_repair_cost(int32_t cost) {
    return (int32_t)MIN(2 * (int64_t)cost + 1, INT32_MAX);
}

// Reads or writes what only a workstation's menu has, for a snapshot.
void sc_workstation_fields(const sc_codec *codec, sc_menu *menu);
