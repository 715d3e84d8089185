#include "goldens/saves/budgets/chance_rule.h"

#include "sim/tick/tick.h"

static sc_state with_value_of(sc_state state, sc_state other, sc_property property) {
    return sc_state_with(state, property, sc_state_get(other, property));
}

bool sc_changes_only(const sc_change *change, sc_property property) {
    return sc_keeps_block(change) && sc_rise_of(change, property) != 0 &&
           with_value_of(with_value_of(change->from, change->to, property), change->to,
                         SC_PROPERTY_WATERLOGGED) == change->to;
}

// A view of the saved blocks, for asking a block's rule whether it survives.
typedef struct {
    sc_view view;
    const sc_tile *tile;
} saved_view;

static sc_state saved_block(sc_view *view, sc_pos pos) {
    return sc_saved_block(((saved_view *)view)->tile, pos);
}

// This is bright enough for crops and dark enough for mushrooms, so that neither breaks.
static int dim_light(sc_view *view, sc_pos pos) {
    return 10;
}

bool sc_survives_there(const sc_change *change, sc_state state) {
    const sc_block_rules *rules = sc_vanilla_rules.families[sc_family_of(state)];
    const sc_generator *generator = change->tile->generator;
    saved_view save = {{.get = saved_block,
                        .moving_support = sc_static_view_support,
                        .brightness = dim_light,
                        .tags = &generator->world.tags,
                        .dimension = generator->type},
                       change->tile};
    return !rules->can_survive || rules->can_survive(&save.view, change->pos, state);
}

bool sc_had_room(const sc_change *change) {
    sc_pos pos = change->pos;
    while (sc_family_of(sc_generated_block(change->tile, pos)) == SC_FAMILY_FALLING)
        pos = sc_below(pos);
    if (pos.y < change->pos.y)
        return sc_state_has(sc_generated_block(change->tile, pos), SC_IS_REPLACEABLE);
    return sc_is_empty_block(change->from) || !sc_survives_there(change, change->from);
}

bool sc_has_parent_in(const sc_change *change, sc_block_box box, sc_block block) {
    SC_EACH_POS (pos, box) {
        if ((sc_state_is(sc_saved_block(change->tile, pos), block) ||
             sc_state_is(sc_generated_block(change->tile, pos), block)) &&
            sc_is_accounted_for(change->tile, pos))
            return true;
    }
    return false;
}

bool sc_reaches_missing_chunk(const sc_change *change, sc_block_box box) {
    for (int32_t x = box.low.x >> 4; x <= box.high.x >> 4; x++)
        for (int32_t z = box.low.z >> 4; z <= box.high.z >> 4; z++)
            if (sc_saved_status(change->tile->dimension, (sc_chunk_pos){x, z}) == SC_NOT_SAVED)
                return true;
    return false;
}

bool sc_has_spread_to(const sc_change *change, sc_block_box box) {
    if (!change->is_near_answer)
        return false;
    SC_EACH_POS (pos, box) {
        const sc_block_difference *other = sc_find_difference_at(change->tile, pos);
        if (other && other->answer == SC_BY_CHANCE && other->cause == change->cause)
            return true;
    }
    return false;
}
