// A block goes into the clicked block if that can be replaced or can take one more of it, as a slab
// can. Otherwise it goes beside the clicked face. placement_state.c chooses its state.
//
// Unverified: recordings of the game check only a few blocks, such as scaffolding. The evidence for
// the rest is this project's tests.
#include "sim/blocks/interaction/placement.h"

#include "sim/blocks/interaction/block_components.h"
#include "sim/data/item_classes.h"
#include "sim/data/sound_types.h"

// The values of a slab's `type`.
enum { TOP_SLAB, BOTTOM_SLAB, DOUBLE_SLAB };

// Sorts the six directions by how near they are to the line of sight, as the game's
// orderedByNearest does. The last three are the opposites of the first three, in reverse.
static void order_by_sight(float yaw, float pitch, sc_direction *order) {
    float down = pitch * SC_RADIANS_PER_DEGREE, turn = -yaw * SC_RADIANS_PER_DEGREE;
    float x = fabsf(sc_sin(turn)), y = fabsf(sc_sin(down)), z = fabsf(sc_cos(turn)),
          horizontal = sc_cos(down);
    sc_direction along_x = sc_sin(turn) > 0 ? SC_EAST : SC_WEST,
                 along_z = sc_cos(turn) > 0 ? SC_SOUTH : SC_NORTH;
    sc_direction vertical = sc_sin(down) < 0 ? SC_UP : SC_DOWN;
    sc_direction major = x > z ? along_x : along_z, minor = x > z ? along_z : along_x;
    // The vertical direction goes before, after or between the two horizontal ones.
    if (y > MAX(x, z) * horizontal) {
        order[0] = vertical;
        order[1] = major;
        order[2] = minor;
    } else if (MIN(x, z) * horizontal > y) {
        order[0] = major;
        order[1] = minor;
        order[2] = vertical;
    } else {
        order[0] = major;
        order[1] = vertical;
        order[2] = minor;
    }
    for (int i = 0; i < 3; i++)
        order[SC_DIRECTIONS - 1 - i] = sc_opposite(order[i]);
}

// Returns the property that counts how many candles, eggs or the like share the block, or NULL.
static const sc_block_property *amount_of(sc_state state) {
    static const sc_property amounts[] = {SC_PROPERTY_CANDLES,       SC_PROPERTY_PICKLES,
                                          SC_PROPERTY_EGGS,          SC_PROPERTY_LAYERS,
                                          SC_PROPERTY_FLOWER_AMOUNT, SC_PROPERTY_SEGMENT_AMOUNT};
    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (sc_has_property(state, amounts[i]))
            return sc_state_property(state, amounts[i]);
    return NULL;
}

// Returns what the block there becomes with one more of its own item, or air if it takes no more.
static sc_state added_to(const sc_place_context *context) {
    const sc_click *click = context->click;
    sc_state old = context->old;
    const sc_block_property *amount = amount_of(old);
    if (amount) {
        int count = sc_state_get(old, amount->property) + 1;
        bool is_allowed = sc_state_is(old, SC_BLOCK_SNOW)
                              ? !context->is_in_clicked_block || click->face == SC_UP
                              : !click->is_sneaking;
        return is_allowed && count < amount->value_count
                   ? sc_state_with(old, amount->property, count)
                   : SC_AIR;
    }
    int type = sc_state_get(old, SC_PROPERTY_TYPE);
    if (!sc_tagged(&context->level->view, SC_TAG_SLABS, old) || type == DOUBLE_SLAB)
        return SC_AIR;
    bool is_above_middle =
        sc_is_horizontal(click->face) ? click->cursor.y > 0.5 : click->face == SC_UP;
    bool fills_gap = !context->is_in_clicked_block || is_above_middle == (type == BOTTOM_SLAB);
    return fills_gap ? sc_state_with_flag(sc_state_with(old, SC_PROPERTY_TYPE, DOUBLE_SLAB),
                                          SC_PROPERTY_WATERLOGGED, false)
                     : SC_AIR;
}

// Returns whether a vine or a multiface block has a side left on which it has no face.
static bool has_free_face(sc_state state) {
    for (sc_direction side = 0; side < SC_DIRECTIONS; side++) {
        if (sc_has_property(state, sc_side_property(side)) &&
            !sc_state_test(state, sc_side_property(side)))
            return true;
    }
    return false;
}

// Of snow, only a single layer can be replaced by another block.
static bool has_room(const sc_place_context *context) {
    sc_state old = context->old;
    bool is_its_item = sc_state_info(old)->item == context->stack.item;
    switch (sc_family_of(old)) {
    case SC_FAMILY_VINE: return has_free_face(old);
    case SC_FAMILY_MULTIFACE: return !is_its_item || has_free_face(old);
    case SC_FAMILY_SCAFFOLDING: return is_its_item;
    default:
        return is_its_item ? added_to(context) != SC_AIR
                           : sc_state_has(old, SC_IS_REPLACEABLE) &&
                                 sc_state_get(old, SC_PROPERTY_LAYERS) == 0;
    }
}

bool sc_is_free_beside(const sc_place_context *context, sc_direction side) {
    sc_place_context beside = *context;
    beside.pos = sc_step(context->pos, side);
    beside.old = sc_get_block(context->level, beside.pos);
    return sc_level_contains_y(context->level, beside.pos.y) && has_room(&beside);
}

// Scaffolding and powder snow can be placed where an entity is.
static bool is_obstructed(sc_level *level, sc_pos pos, sc_state state) {
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    if (sc_family_of(state) == SC_FAMILY_SCAFFOLDING || sc_state_is(state, SC_BLOCK_POWDER_SNOW))
        return false;
    sc_vec corner = sc_vec_add(sc_corner_of(pos), sc_shape_offset(pos, state));
    for (int i = 0; i < shape.box_count; i++) {
        sc_box box = sc_box_move(sc_boxes[shape.first_box + i], corner);
        SC_EACH_ENTITY (entity, level, sc_box_inflate(box, -SC_EPSILON)) {
            if (sc_blocks_building(entity))
                return true;
        }
    }
    return false;
}

// A door or a tall plant first clears the block above. A bed leaves its updates until it has both
// halves.
static bool set_block(sc_level *level, sc_pos pos, sc_state state, sc_item item) {
    if (sc_item_classes[item] == SC_CLASS_DOUBLE_HIGH_BLOCK) {
        bool is_wet = sc_state_fluid[sc_get_beside(level, pos, SC_UP)].kind == SC_WATER;
        sc_set_block(level, sc_above(pos), is_wet ? sc_default_state(SC_BLOCK_WATER) : SC_AIR,
                     SC_UPDATE_NEIGHBOURS | SC_UPDATE_KNOWN_SHAPE);
    }
    return sc_set_block(level, pos, state,
                        sc_item_classes[item] == SC_CLASS_BED ? SC_UPDATE_KNOWN_SHAPE
                                                              : SC_UPDATE_NEIGHBOURS);
}

// `click` is NULL for a dispenser.
static bool place(sc_level *level, sc_pos pos, sc_state state, sc_stack stack,
                  const sc_click *click) {
    const sc_entity *player = click ? click->player : NULL;
    if (is_obstructed(level, pos, state) || !set_block(level, pos, state, stack.item))
        return false;
    sc_state placed = sc_get_block(level, pos);
    if (sc_same_block(placed, state)) {
        placed = sc_apply_block_components(level, pos, stack, click && sc_is_game_master(click));
        if (sc_rules_of(level, placed)->set_placed_by &&
            sc_same_block(sc_get_block(level, pos), placed))
            sc_rules_of(level, placed)->set_placed_by(level, pos, placed);
    }
    const sc_sound_type *type = sc_sound_type_of(placed);
    sc_block_sound(level, pos, player,
                   stack.item == SC_ITEM_POWDER_SNOW_BUCKET ? "item.bucket.empty_powder_snow"
                                                            : type->place_sound,
                   (type->volume + 1) / 2, type->pitch * 0.8F);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_PLACE, pos, player, placed);
    return true;
}

bool sc_place_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack) {
    sc_place_context context = {.level = level,
                                .click = &(sc_click){.pos = pos},
                                .stack = stack,
                                .old = sc_get_block(level, pos)};
    return has_room(&context) && place(level, pos, state, stack, NULL);
}

// Some items, such as torches and signs, have a second block for walls. The first side in the
// click's order that suits either block decides between them.
static sc_state choose_form(const sc_place_context *context, const sc_item_info *item) {
    sc_state upright = sc_state_for_placement(context, item->block);
    if (!item->wall_block)
        return upright;
    sc_state on_wall = sc_state_for_placement(context, item->wall_block);
    sc_direction support =
        sc_item_classes[context->stack.item] == SC_CLASS_HANGING_SIGN ? SC_UP : SC_DOWN;
    for (int i = 0; i < SC_DIRECTIONS; i++) {
        sc_direction side = context->looking[i];
        if (side == support && upright != SC_AIR)
            return upright;
        if (sc_is_horizontal(side) && on_wall != SC_AIR)
            return on_wall;
    }
    return SC_AIR;
}

// Moves one of the six directions to the front, and keeps the order of the others.
static void move_to_front(sc_direction *order, sc_direction first) {
    int index = 0;
    while (order[index] != first)
        index++;
    for (; index > 0; index--)
        order[index] = order[index - 1];
    order[0] = first;
}

static sc_place_context context_of(sc_level *level, const sc_click *click) {
    sc_place_context context = {.level = level,
                                .click = click,
                                .stack = *sc_held_stack(click),
                                .pos = click->pos,
                                .old = sc_get_block(level, click->pos),
                                .is_in_clicked_block = true};
    order_by_sight(click->yaw, click->pitch, context.looking);
    context.nearest = context.looking[0];
    if (!has_room(&context)) {
        context.pos = sc_step(click->pos, click->face);
        context.old = sc_get_block(level, context.pos);
        context.is_in_clicked_block = false;
        move_to_front(context.looking, sc_opposite(click->face));
    }
    return context;
}

sc_pos sc_placement_pos(sc_level *level, const sc_click *click) {
    return context_of(level, click).pos;
}

// A click on scaffolding adds to the far end of it: upward from a click on a side, and away from
// the player from a click on the top. Sneaking goes out through the clicked face instead. Returns
// false if there is no place.
static bool find_scaffolding_place(sc_place_context *context) {
    enum { TOO_FAR = 7 };
    const sc_click *click = context->click;
    sc_level *level = context->level;
    sc_state scaffolding = sc_default_state(SC_BLOCK_SCAFFOLDING);
    if (!sc_same_block(context->old, scaffolding))
        return sc_can_survive(level, context->pos, scaffolding);
    sc_direction way = click->face == SC_UP ? sc_placer_facing(context) : SC_UP;
    if (click->is_sneaking)
        way = click->is_inside ? sc_opposite(click->face) : click->face;
    for (int steps = 0; sc_same_block(context->old, scaffolding); steps += sc_is_horizontal(way)) {
        context->pos = sc_step(context->pos, way);
        if (steps == TOO_FAR || !sc_level_contains_y(level, context->pos.y))
            return false;
        context->old = sc_get_block(level, context->pos);
    }
    return has_room(context);
}

sc_item_result sc_place_held(sc_level *level, const sc_click *click) {
    sc_place_context context = context_of(level, click);
    sc_item item = context.stack.item;
    if (!has_room(&context) ||
        (sc_item_classes[item] == SC_CLASS_GAME_MASTER_BLOCK && !sc_is_game_master(click)) ||
        (sc_item_classes[item] == SC_CLASS_SCAFFOLDING_BLOCK && !find_scaffolding_place(&context)))
        return SC_ITEM_FAILS;
    sc_state more = sc_state_info(context.old)->item == item ? added_to(&context) : SC_AIR;
    sc_state state = more != SC_AIR ? more : choose_form(&context, &sc_items[item]);
    if (state == SC_AIR || (more != SC_AIR && !sc_can_survive(level, context.pos, more)) ||
        !place(level, context.pos, state, context.stack, click))
        return SC_ITEM_FAILS;
    sc_use_up_held(click);
    return SC_ITEM_ACTS;
}

sc_item_result sc_place_on_water(sc_level *level, const sc_click *click) {
    sc_click above = *click;
    above.pos = sc_above(click->pos);
    above.cursor.y -= 1;
    return sc_place_held(level, &above);
}
