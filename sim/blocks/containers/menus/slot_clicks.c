// What each kind of click does to a menu's slots and to the stack on the cursor.
#include "sim/blocks/containers/menus/menu.h"
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/item/bundle.h"

const char *const sc_slot_click_names[] = {"pickup", "quick_move",  "swap",      "clone",
                                           "throw",  "quick_craft", "pickup_all"};

// A recipe may give its own ingredients back, so a click that repeats needs a bound.
enum { MAX_REPEATS = 4096 };

// The stages of a drag, which are in the low two bits of its button, and its kinds.
enum { DRAG_START, DRAG_OVER, DRAG_END };
enum { DRAG_EVENLY, DRAG_ONE_EACH, DRAG_CLONES };

// Takes up to `amount` from a slot, given room for `room`. A result comes whole or not at all.
static sc_stack take(sc_menu_view *view, int slot, int amount, int room) {
    sc_stack stack = sc_menu_stack(view, slot);
    if (!stack.count || !sc_menu_may_take(view, slot) ||
        (room < stack.count && !sc_menu_may_place(view, slot, stack)))
        return (sc_stack){0};
    sc_stack taken =
        sc_stack_split(&stack, sc_is_result_slot(view, slot) ? stack.count : MIN(amount, room));
    if (taken.count) {
        sc_menu_set(view, slot, stack);
        sc_menu_taken(view, slot);
    }
    return taken;
}

static void insert(sc_menu_view *view, int slot, sc_stack *stack, int amount) {
    sc_stack there = sc_menu_stack(view, slot);
    int room = MIN(amount, sc_menu_limit(view, slot, *stack) - there.count);
    if (!stack->count || room <= 0 || !sc_menu_may_place(view, slot, *stack))
        return;
    sc_stack moved = sc_stack_split(stack, room);
    sc_menu_set(view, slot, sc_stack_with_count(moved, moved.count + there.count));
}

static void play_bundle_sound(sc_menu_view *view, const char *sound) {
    float pitch = sound ? 0.8F + sc_random_float(&view->level->random) * 0.4F : 1;
    if (view->user->player)
        sc_entity_sound(view->user->player, sound ? sound : "item.bundle.insert_fail",
                        sound ? 0.8F : 1, pitch);
}

static int room_in_bundle(sc_menu_view *view, sc_stack bundle, sc_stack stack) {
    sc_level *level = view->level;
    if (sc_family_of(sc_default_state(sc_items[stack.item].block)) == SC_FAMILY_SHULKER_BOX)
        return 0;
    return sc_bundle_room(&level->server->components, bundle, stack, &level->error);
}

static sc_stack filled_bundle(sc_menu_view *view, sc_stack bundle, sc_stack stack) {
    sc_level *level = view->level;
    play_bundle_sound(view, stack.count ? "item.bundle.insert" : NULL);
    return stack.count ? sc_bundle_with(&level->server->components, bundle, stack, &level->error)
                       : bundle;
}

// A left click with a bundle on the cursor gathers the slot's stack, and a right click on an empty
// slot puts one back. Returns whether the click was one of those.
static bool click_with_bundle(sc_menu_view *view, int slot, bool is_left) {
    sc_component_pool *pool = &view->level->server->components;
    sc_stack *bundle = &view->menu->carried, there = sc_menu_stack(view, slot);
    if (!sc_is_bundle(pool, *bundle) || is_left != (there.count > 0))
        return false;
    if (is_left) {
        sc_stack taken = take(view, slot, there.count, room_in_bundle(view, *bundle, there));
        *bundle = filled_bundle(view, *bundle, taken);
        return true;
    }
    sc_stack stack = sc_bundle_take(pool, bundle, &view->level->error);
    if (!stack.count)
        return true;
    insert(view, slot, &stack, stack.count);
    if (stack.count)
        *bundle = sc_bundle_with(pool, *bundle, stack, &view->level->error);
    else
        play_bundle_sound(view, "item.bundle.remove_one");
    return true;
}

// The same, where the bundle is in the slot.
static bool click_on_bundle(sc_menu_view *view, int slot, bool is_left) {
    sc_component_pool *pool = &view->level->server->components;
    sc_stack *carried = &view->menu->carried, bundle = sc_menu_stack(view, slot);
    if (!sc_is_bundle(pool, bundle) || is_left != (carried->count > 0))
        return false;
    if (!sc_menu_may_take(view, slot) || !sc_menu_may_place(view, slot, bundle))
        return true;
    if (is_left) {
        int room = room_in_bundle(view, bundle, *carried);
        bundle = filled_bundle(view, bundle, sc_stack_split(carried, room));
    } else {
        *carried = sc_bundle_take(pool, &bundle, &view->level->error);
        if (carried->count)
            play_bundle_sound(view, "item.bundle.remove_one");
    }
    sc_menu_set(view, slot, bundle);
    return true;
}

static void gather(sc_menu_view *view, int slot) {
    sc_stack *carried = &view->menu->carried;
    int room = sc_max_stack_size(*carried) - carried->count;
    carried->count += take(view, slot, SC_MAX_STACK, room).count;
}

static void pick_up(sc_menu_view *view, int slot, bool is_left) {
    if (click_with_bundle(view, slot, is_left) || click_on_bundle(view, slot, is_left))
        return;
    sc_stack *carried = &view->menu->carried, there = sc_menu_stack(view, slot);
    bool is_alike = sc_same_item_and_components(there, *carried);
    if (there.count && !sc_menu_may_take(view, slot))
        return;
    if (!carried->count) {
        *carried = take(view, slot, is_left ? there.count : (there.count + 1) / 2, INT32_MAX);
    } else if (!sc_menu_may_place(view, slot, *carried)) {
        if (is_alike)
            gather(view, slot);
    } else if (!there.count || is_alike) {
        insert(view, slot, carried, is_left ? carried->count : 1);
    } else if (carried->count <= sc_menu_limit(view, slot, *carried)) {
        sc_menu_set(view, slot, *carried);
        *carried = there;
    }
}

static void quick_move(sc_menu_view *view, int slot) {
    sc_item item = sc_menu_stack(view, slot).item;
    for (int i = 0; i < MAX_REPEATS && sc_menu_stack(view, slot).item == item; i++)
        if (!sc_menu_may_take(view, slot) || !sc_menu_quick_move(view, slot))
            break;
}

static void swap(sc_menu_view *view, int slot, int button) {
    if ((button < 0 || button >= SC_HOTBAR_SLOTS) && button != SC_OFFHAND_SLOT)
        return;
    sc_stack *held = &view->user->inventory->slots[button];
    sc_stack offered = *held, there = sc_menu_stack(view, slot);
    if ((there.count && !sc_menu_may_take(view, slot)) ||
        (offered.count ? !sc_menu_may_place(view, slot, offered) : !there.count))
        return;
    int limit = sc_menu_limit(view, slot, offered);
    bool fits = offered.count <= limit;
    if (fits)
        *held = there;
    sc_menu_set(view, slot, fits ? offered : sc_stack_split(held, limit));
    if (there.count)
        sc_menu_taken(view, slot);
    if (!fits && !sc_inventory_add(view->user->inventory, &there))
        sc_menu_throw(view, there);
}

static void throw_from(sc_menu_view *view, int slot, bool throws_all) {
    sc_stack first = sc_menu_stack(view, slot);
    for (int i = 0; i < (throws_all ? MAX_REPEATS : 1); i++) {
        if (sc_menu_stack(view, slot).item != first.item)
            break;
        sc_stack taken = take(view, slot, throws_all ? first.count : 1, INT32_MAX);
        if (!taken.count)
            break;
        sc_menu_throw(view, taken);
    }
}

// Stacks that are not full are taken first.
static void pick_up_all(sc_menu_view *view, int clicked, bool is_backward) {
    const sc_stack *carried = &view->menu->carried;
    if (!carried->count || (sc_menu_stack(view, clicked).count && sc_menu_may_take(view, clicked)))
        return;
    for (int i = 0; i < 2 * view->count && carried->count < sc_max_stack_size(*carried); i++) {
        int slot = is_backward ? view->count - 1 - i % view->count : i % view->count;
        sc_stack there = sc_menu_stack(view, slot);
        bool is_guarded = sc_is_result_slot(view, slot) &&
                          (!view->workstation || view->workstation->guards_result);
        if (!is_guarded && sc_same_item_and_components(there, *carried) &&
            (i >= view->count || there.count != sc_max_stack_size(there)))
            gather(view, slot);
    }
}

static int count_dragged(const sc_menu *menu) {
    int count = 0;
    for (int slot = 0; slot < SC_MAX_MENU_SLOTS; slot++)
        count += menu->is_dragged_over[slot];
    return count;
}

static bool takes_drag(sc_menu_view *view, int slot, sc_stack carried) {
    sc_stack there = sc_menu_stack(view, slot);
    return (!there.count || sc_same_item_and_components(there, carried)) &&
           sc_menu_may_place(view, slot, carried);
}

static void end_drag(sc_menu_view *view) {
    sc_menu *menu = view->menu;
    sc_stack source = menu->carried;
    int slots = count_dragged(menu), left = source.count;
    for (int slot = 0; slot < view->count; slot++) {
        if (!menu->is_dragged_over[slot])
            continue;
        if (slots == 1) {
            if (menu->drag_kind != DRAG_CLONES)
                pick_up(view, slot, menu->drag_kind == DRAG_EVENLY);
            return;
        }
        if (!takes_drag(view, slot, source))
            continue;
        const int shares[] = {source.count / slots, 1, sc_max_stack_size(source)};
        int old = sc_menu_stack(view, slot).count;
        int count = MIN(old + shares[CLAMP(menu->drag_kind, DRAG_EVENLY, DRAG_CLONES)],
                        sc_menu_limit(view, slot, source));
        left -= count - old;
        sc_menu_set(view, slot, sc_stack_with_count(source, count));
    }
    menu->carried = sc_stack_with_count(source, left);
}

static void cancel_drag(sc_menu *menu) {
    menu->is_dragging = false;
    memset(menu->is_dragged_over, 0, sizeof menu->is_dragged_over);
}

static void drag(sc_menu_view *view, sc_slot_click click) {
    sc_menu *menu = view->menu;
    int stage = click.button & 3, kind = click.button >> 2 & 3;
    if (!menu->carried.count || menu->is_dragging == (stage == DRAG_START) || stage > DRAG_END) {
        cancel_drag(menu);
    } else if (stage == DRAG_START) {
        menu->drag_kind = kind;
        menu->is_dragging =
            kind < DRAG_CLONES || (kind == DRAG_CLONES && sc_is_creative(view->user));
    } else if (stage == DRAG_END) {
        end_drag(view);
        cancel_drag(menu);
    } else if (click.slot >= 0 && takes_drag(view, click.slot, menu->carried) &&
               (menu->drag_kind == DRAG_CLONES || menu->carried.count > count_dragged(menu))) {
        menu->is_dragged_over[click.slot] = true;
    }
}

static void click_inside(sc_menu_view *view, sc_slot_click click) {
    sc_stack *carried = &view->menu->carried, there = sc_menu_stack(view, click.slot);
    bool is_a_mouse_button = click.button == 0 || click.button == 1;
    if (click.kind == SC_CLICK_PICKUP && is_a_mouse_button)
        pick_up(view, click.slot, click.button == 0);
    else if (click.kind == SC_CLICK_QUICK_MOVE && is_a_mouse_button)
        quick_move(view, click.slot);
    else if (click.kind == SC_CLICK_SWAP)
        swap(view, click.slot, click.button);
    else if (click.kind == SC_CLICK_CLONE && sc_is_creative(view->user) && !carried->count)
        *carried = sc_stack_with_count(there, sc_max_stack_size(there));
    else if (click.kind == SC_CLICK_THROW && !carried->count)
        throw_from(view, click.slot, click.button != 0);
    else if (click.kind == SC_CLICK_PICKUP_ALL)
        pick_up_all(view, click.slot, click.button != 0);
    // Even a click that moves nothing makes an enchanting table count its bookshelves again.
    if (click.kind == SC_CLICK_PICKUP && view->workstation &&
        click.slot < view->workstation->input_count)
        sc_menu_set(view, click.slot, sc_menu_stack(view, click.slot));
}

void sc_click_slot(sc_level *level, const sc_click *user, sc_slot_click click) {
    sc_menu *menu = &user->inventory->menu;
    if (!sc_may_work_in_menu(level, user))
        return;
    if (menu->kind == SC_MENU_UNMODELLED) {
        sc_note_unsupported(level, menu->pos[0], "working at a %s",
                            sc_state_info(sc_get_block(level, menu->pos[0]))->name);
        return;
    }
    sc_menu_view view = sc_view_menu(level, user);
    if (click.slot >= view.count)
        return;
    if (view.workstation && view.workstation->needs_recipes)
        sc_expect_recipes(&view);
    if (click.kind == SC_CLICK_QUICK_CRAFT)
        drag(&view, click);
    else if (menu->is_dragging)
        cancel_drag(menu);
    else if (click.slot >= 0)
        click_inside(&view, click);
    else if (click.slot == SC_OUTSIDE_MENU && click.kind <= SC_CLICK_QUICK_MOVE &&
             (click.button == 0 || click.button == 1))
        sc_menu_throw(&view, sc_stack_split(&menu->carried, click.button ? 1 : SC_MAX_STACK));
}
