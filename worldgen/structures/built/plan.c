#include "worldgen/structures/built/plan.h"

static void place_selected(const sc_piece_writer *writer, sc_pos pos,
                           const sc_block_selector *selector) {
    float drawn = selector->is_mix ? sc_random_float(writer->random) : 0;
    for (int i = 0; i < selector->count; i++)
        if (drawn < selector->bounds[i]) {
            sc_piece_writer_put(writer, pos, selector->states[i]);
            return;
        }
}

static bool may_replace(const sc_piece_writer *writer, sc_plan_action_kind kind, sc_pos pos) {
    if (kind == SC_PLAN_DAM)
        return sc_piece_writer_get(writer, pos) == sc_default_state(SC_BLOCK_WATER);
    return kind == SC_PLAN_FILL || kind == SC_PLAN_SHELL || !sc_piece_writer_is_air(writer, pos);
}

static void place_blocks(const sc_piece_writer *writer, const sc_plan_action *action) {
    // A mix draws for the blocks outside the chunk too, unless the action tests each block first.
    // Those all read as air, and so fail the test.
    bool draws_beyond = action->kind == SC_PLAN_FILL || action->kind == SC_PLAN_SHELL;
    bool is_hollow = action->kind == SC_PLAN_SHELL || action->kind == SC_PLAN_LINING;
    sc_block_box part =
        draws_beyond ? action->box : sc_block_box_overlap(action->box, writer->clip);
    sc_block_box inside = sc_block_box_grow(action->box, -1);
    SC_EACH_POS_YXZ (pos, part) {
        if (!may_replace(writer, action->kind, pos))
            continue;
        if (is_hollow && sc_block_box_contains(inside, pos))
            sc_piece_writer_put(writer, pos, sc_default_state(SC_BLOCK_CAVE_AIR));
        else
            place_selected(writer, pos, action->selector);
    }
}

static void fill_columns_down(const sc_piece_writer *writer, const sc_plan_action *action) {
    sc_block_box part = sc_block_box_overlap(action->box, writer->clip);
    SC_EACH_POS_YXZ (pos, part)
        sc_piece_writer_fill_column_down(writer, pos, action->selector->states[0]);
}

// Returns false if the action was to place a single thing, such as a chest, and did not.
static bool apply(const sc_piece_writer *writer, const sc_plan_action *action) {
    sc_pos pos = action->box.low;
    switch (action->kind) {
    case SC_PLAN_CHEST: return sc_piece_writer_chest(writer, pos, action->subject);
    case SC_PLAN_SPAWNER: return sc_piece_writer_spawner(writer, pos, action->subject);
    case SC_PLAN_MOB: return sc_piece_writer_mob(writer, pos, action->subject);
    case SC_PLAN_STOCK:
        return sc_piece_writer_container(writer, pos, action->selector->states[0], action->subject);
    case SC_PLAN_FLOOD: sc_piece_writer_flood(writer, action->box); break;
    case SC_PLAN_PILE: fill_columns_down(writer, action); break;
    default:
        if (action->kind == SC_PLAN_FILL && !action->selector->is_mix)
            sc_piece_writer_fill(writer, action->box, action->selector->states[0]);
        else
            place_blocks(writer, action);
    }
    return true;
}

uint32_t sc_place_plan(const sc_piece_writer *writer, const sc_room_plan *plan, uint32_t flags) {
    for (size_t i = 0; i < plan->count; i++) {
        const sc_plan_action *action = &plan->actions[i];
        if ((flags & action->needs) != action->needs || (flags & action->forbids))
            continue;
        if (apply(writer, action))
            flags ^= action->toggles;
    }
    return flags;
}

void sc_record_flags(const sc_piece_record *record, const char *const *flag_names, uint32_t which,
                     uint32_t flags) {
    SC_EACH_BIT (flag, which)
        sc_record_flag(record, flag_names[flag], flags >> flag & 1);
}
