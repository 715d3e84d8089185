#include "sim/blocks/containers/transfer.h"

enum { INPUT_SLOT, FUEL_SLOT, OUTPUT_SLOT };

// The slots that a side reaches, in the order in which they are tried.
typedef struct {
    int first, count, step;
} reach;

static reach reach_through(const sc_container *container, sc_direction side) {
    int level = sc_state_get(container->state, SC_PROPERTY_LEVEL);
    switch (side == SC_FROM_WITHIN ? SC_FAMILY_INERT : sc_family_of(container->state)) {
    case SC_FAMILY_FURNACE:
        return side == SC_DOWN ? (reach){OUTPUT_SLOT, 2, -1}
                               : (reach){side == SC_UP ? INPUT_SLOT : FUEL_SLOT, 1, 1};
    case SC_FAMILY_COMPOSTER:
        return (reach){0, side == SC_UP ? level < 7 : side == SC_DOWN && level == 8, 1};
    case SC_FAMILY_BREWING_STAND:
        sc_note_unsupported(container->level, container->pos, "brewing");
        return (reach){0};
    default: return (reach){0, container->size, 1};
    }
}

// A crafter fills its slots evenly.
static bool crafter_accepts(const sc_block_entity *crafter, int slot) {
    sc_stack own = crafter->slots[slot];
    if ((crafter->crafter.disabled_slots >> slot & 1) || own.count >= sc_stack_limit(own))
        return false;
    for (int later = slot + 1; later < SC_GRID_SLOTS && own.count; later++) {
        sc_stack other = crafter->slots[later];
        if (!(crafter->crafter.disabled_slots >> later & 1) &&
            (!other.count || (other.count < own.count && sc_stacks_alike(other, own))))
            return false;
    }
    return true;
}

static bool accepts(sc_container *container, int slot, sc_stack stack, sc_direction side) {
    const sc_item_info *item = &sc_items[stack.item];
    sc_level *level = container->level;
    sc_stack own = *sc_slot(container, slot);
    switch (sc_family_of(container->state)) {
    case SC_FAMILY_FURNACE:
        return slot == INPUT_SLOT ||
               (slot == FUEL_SLOT &&
                (item->fuel_ticks || (stack.item == SC_ITEM_BUCKET && own.item != SC_ITEM_BUCKET)));
    case SC_FAMILY_COMPOSTER: return side == SC_UP && item->compost_chance > 0;
    case SC_FAMILY_CRAFTER: return crafter_accepts(container->owners[0], slot);
    case SC_FAMILY_JUKEBOX: return item->song && !own.count;
    case SC_FAMILY_STORAGE:
        if (sc_state_is(container->state, SC_BLOCK_CHISELED_BOOKSHELF))
            return !own.count && sc_item_has_tag(level->server->packs, stack.item,
                                                 "bookshelf_books", &level->error);
        return !sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, container->state) ||
               !sc_tagged(&level->view, SC_TAG_SHULKER_BOXES, sc_default_state(item->block));
    default: return true;
    }
}

static bool has_room(sc_container *container, sc_stack stack) {
    for (int slot = 0; slot < container->size; slot++) {
        sc_stack own = *sc_slot(container, slot);
        if (!own.count ||
            (sc_stacks_alike(own, stack) && own.count + stack.count <= sc_stack_limit(own)))
            return true;
    }
    return false;
}

static bool gives_up(sc_container *container, int slot, sc_container *taker) {
    sc_stack own = *sc_slot(container, slot);
    if (sc_family_of(container->state) == SC_FAMILY_FURNACE && slot == FUEL_SLOT)
        return own.item == SC_ITEM_BUCKET || own.item == SC_ITEM_WATER_BUCKET;
    bool asks_first = sc_family_of(container->state) == SC_FAMILY_JUKEBOX ||
                      sc_state_is(container->state, SC_BLOCK_CHISELED_BOOKSHELF);
    return own.count && (!asks_first || has_room(taker, own));
}

static bool is_empty(sc_container *container) {
    for (int slot = 0; slot < container->size; slot++)
        if (sc_slot(container, slot)->count)
            return false;
    return true;
}

static bool is_hopper(const sc_container *container) {
    return container && sc_family_of(container->state) == SC_FAMILY_HOPPER;
}

static sc_stack insert_at(const sc_container *from, sc_container *into, int slot, sc_stack stack) {
    sc_stack *own = sc_slot(into, slot);
    if (own->count && (!sc_stacks_alike(*own, stack) || own->count >= sc_stack_limit(stack)))
        return stack;
    bool wakes = is_hopper(into) && is_empty(into);
    if (own->count)
        own->count += sc_stack_split(&stack, sc_stack_limit(stack) - own->count).count;
    else
        sc_container_put(into, slot, sc_stack_split(&stack, stack.count));
    // A hopper that was empty waits a full turn; a tick less if it has had this tick's turn.
    if (wakes && into->owners[0]->hopper.cooldown <= SC_HOPPER_TICKS)
        into->owners[0]->hopper.cooldown =
            SC_HOPPER_TICKS -
            (is_hopper(from) && into->owners[0]->ticked_at >= from->owners[0]->ticked_at);
    sc_container_changed(into);
    return stack;
}

sc_stack sc_insert(const sc_container *from, sc_container *into, sc_stack stack,
                   sc_direction side) {
    reach slots = reach_through(into, side);
    for (int i = 0, slot = slots.first; i < slots.count && stack.count; i++, slot += slots.step)
        if (accepts(into, slot, stack, side))
            stack = insert_at(from, into, slot, stack);
    return stack;
}

// The item is out of its slot during the attempt, and comparators may see that.
static bool move_one(sc_container *from, int slot, sc_container *into, sc_direction side) {
    sc_stack before = *sc_slot(from, slot);
    if (!sc_insert(from, into, sc_container_take(from, slot, 1), side).count)
        return true;
    if (before.count == 1)
        sc_container_put(from, slot, before);
    else
        *sc_slot(from, slot) = before;
    return false;
}

bool sc_push_one(sc_container *from, sc_container *into, sc_direction side) {
    reach slots = reach_through(into, side);
    bool is_full = true;
    for (int i = 0, slot = slots.first; i < slots.count && is_full; i++, slot += slots.step)
        is_full = sc_slot(into, slot)->count >= sc_stack_limit(*sc_slot(into, slot));
    for (int slot = 0; slot < from->size && !is_full; slot++) {
        if (sc_slot(from, slot)->count && move_one(from, slot, into, side)) {
            sc_container_changed(into);
            return true;
        }
    }
    return false;
}

bool sc_absorb(sc_container *hopper, sc_entity *item) {
    sc_as_item(item)->stack = sc_insert(NULL, hopper, sc_as_item(item)->stack, SC_FROM_WITHIN);
    if (item->home)
        sc_level_touch(hopper->level, item->home);
    if (!sc_as_item(item)->stack.count)
        sc_entity_discard(hopper->level, item);
    return item->is_removed;
}

bool sc_suck(sc_container *hopper, sc_vec middle) {
    sc_level *level = hopper->level;
    sc_vec over = sc_vec_add(middle, sc_vec_of(0, 1, 0));
    sc_container source = sc_container_near(level, sc_pos_at(over), over);
    reach slots = reach_through(&source, SC_DOWN);
    for (int i = 0, slot = slots.first; i < slots.count; i++, slot += slots.step) {
        if (gives_up(&source, slot, hopper) && move_one(&source, slot, hopper, SC_FROM_WITHIN)) {
            sc_container_changed(&source);
            return true;
        }
    }
    if (source.size || (!hopper->vehicle && sc_state_has(source.state, SC_IS_FULL_CUBE) &&
                        !sc_tagged(&level->view, SC_TAG_DOES_NOT_BLOCK_HOPPERS, source.state)))
        return false;
    SC_EACH_ENTITY (entity, level, sc_suction_box(middle)) {
        if (entity->kind == SC_KIND_ITEM && sc_absorb(hopper, entity))
            return true;
    }
    return false;
}
