#include "goldens/saves/budgets/chance_rule.h"

static sc_state with_value_of(sc_state state, sc_state other, sc_property property) {
    return sc_state_with(state, property, sc_state_get(other, property));
}

bool sc_changes_only(const sc_change *change, sc_property property) {
    return sc_keeps_block(change) && sc_rise_of(change, property) != 0 &&
           with_value_of(with_value_of(change->from, change->to, property), change->to,
                         SC_PROPERTY_WATERLOGGED) == change->to;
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
    SC_EACH_POS (pos, box) {
        const sc_block_difference *other = sc_find_difference_at(change->tile, pos);
        if (other && other->answer == SC_BY_CHANCE && other->cause == change->cause)
            return true;
    }
    return false;
}
