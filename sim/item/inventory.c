#include "sim/item/inventory.h"

static bool has_room_for(sc_stack slot, sc_stack stack) {
    return slot.count && sc_same_item_and_components(slot, stack) &&
           slot.count < sc_max_stack_size(slot);
}

int sc_inventory_free_slot(const sc_inventory *inventory) {
    for (int slot = 0; slot < SC_STORAGE_SLOTS; slot++)
        if (!inventory->slots[slot].count)
            return slot;
    return -1;
}

int sc_inventory_slot_for(const sc_inventory *inventory, sc_stack stack) {
    if (has_room_for(inventory->slots[inventory->selected], stack))
        return inventory->selected;
    if (has_room_for(inventory->slots[SC_OFFHAND_SLOT], stack))
        return SC_OFFHAND_SLOT;
    for (int slot = 0; slot < SC_STORAGE_SLOTS; slot++)
        if (has_room_for(inventory->slots[slot], stack))
            return slot;
    return sc_inventory_free_slot(inventory);
}

bool sc_inventory_add(sc_inventory *inventory, sc_stack *stack) {
    if (!stack->count)
        return false;
    while (stack->count) {
        int slot = sc_inventory_slot_for(inventory, *stack);
        if (slot < 0)
            break;
        sc_stack *target = &inventory->slots[slot];
        sc_stack moved = sc_stack_split(stack, sc_max_stack_size(*stack) - target->count);
        *target = sc_stack_with_count(moved, target->count + moved.count);
    }
    if (inventory->game_mode == SC_CREATIVE)
        *stack = (sc_stack){0};
    return !stack->count;
}

bool sc_inventory_contains(const sc_inventory *inventory, sc_stack stack) {
    for (int slot = 0; slot < SC_INVENTORY_SLOTS; slot++)
        if (inventory->slots[slot].count &&
            sc_same_item_and_components(inventory->slots[slot], stack))
            return true;
    return false;
}

const char *const sc_game_mode_names[] = {"creative", "survival", "adventure", "spectator"};

// The game has survival first and creative second. Older snapshots have only a flag.
void sc_game_mode_field(const sc_codec *codec, const char *name, sc_game_mode *mode) {
    bool is_survival = *mode == SC_SURVIVAL;
    if (codec->is_reading && sc_nbt_child(codec->tag, "survival")) {
        sc_field_flag(codec, "survival", &is_survival);
        *mode = is_survival ? SC_SURVIVAL : SC_CREATIVE;
    }
    int32_t number = *mode <= SC_SURVIVAL ? !is_survival : (int32_t)*mode;
    sc_field_int(codec, name, SC_NBT_INT, &number);
    if (number == SC_ADVENTURE || number == SC_SPECTATOR)
        *mode = (sc_game_mode)number;
    else
        *mode = number == 1 ? SC_CREATIVE : SC_SURVIVAL;
}
