#include "worldgen/structures/built/plan.h"

static void dab(const sc_piece_writer *writer, sc_pos pos, const sc_paint *paint) {
    float drawn = paint->is_mix ? sc_random_float(writer->random) : 0;
    for (int i = 0; i < paint->count; i++)
        if (drawn < paint->bounds[i]) {
            sc_piece_writer_put(writer, pos, paint->states[i]);
            return;
        }
}

static bool takes_paint(const sc_piece_writer *writer, sc_stroke_kind kind, sc_pos pos) {
    if (kind == SC_STROKE_DAM)
        return sc_piece_writer_get(writer, pos) == sc_default_state(SC_BLOCK_WATER);
    return kind == SC_STROKE_FILL || kind == SC_STROKE_SHELL ||
           !sc_piece_writer_sees_air(writer, pos);
}

static void paint_blocks(const sc_piece_writer *writer, const sc_stroke *stroke) {
    // A mix draws for blocks outside the chunk too, unless it looks at them first.
    bool draws_beyond = stroke->kind == SC_STROKE_FILL || stroke->kind == SC_STROKE_SHELL;
    bool is_hollow = stroke->kind == SC_STROKE_SHELL || stroke->kind == SC_STROKE_LINING;
    sc_block_box part = draws_beyond ? stroke->box : sc_common_box(stroke->box, writer->clip);
    sc_block_box inside = sc_block_box_grow(stroke->box, -1);
    SC_EACH_LAID (pos, part) {
        if (!takes_paint(writer, stroke->kind, pos))
            continue;
        if (is_hollow && sc_block_box_holds(inside, pos))
            sc_piece_writer_put(writer, pos, sc_default_state(SC_BLOCK_CAVE_AIR));
        else
            dab(writer, pos, stroke->paint);
    }
}

static void drive_piles(const sc_piece_writer *writer, const sc_stroke *stroke) {
    sc_block_box part = sc_common_box(stroke->box, writer->clip);
    SC_EACH_LAID (pos, part)
        sc_piece_writer_pile(writer, pos, stroke->paint->states[0]);
}

// False if it was to put one thing, and did not.
static bool apply(const sc_piece_writer *writer, const sc_stroke *stroke) {
    sc_pos pos = stroke->box.low;
    switch (stroke->kind) {
    case SC_STROKE_CHEST: return sc_piece_writer_chest(writer, pos, stroke->subject);
    case SC_STROKE_SPAWNER: return sc_piece_writer_spawner(writer, pos, stroke->subject);
    case SC_STROKE_MOB: return sc_piece_writer_mob(writer, pos, stroke->subject);
    case SC_STROKE_STOCK:
        return sc_piece_writer_container(writer, pos, stroke->paint->states[0], stroke->subject);
    case SC_STROKE_FLOOD: sc_piece_writer_flood(writer, stroke->box); break;
    case SC_STROKE_PILE: drive_piles(writer, stroke); break;
    default:
        if (stroke->kind == SC_STROKE_FILL && !stroke->paint->is_mix)
            sc_piece_writer_fill(writer, stroke->box, stroke->paint->states[0]);
        else
            paint_blocks(writer, stroke);
    }
    return true;
}

uint32_t sc_build(const sc_piece_writer *writer, const sc_plan *plan, uint32_t flags) {
    for (size_t i = 0; i < plan->count; i++) {
        const sc_stroke *stroke = &plan->strokes[i];
        if (!(~flags & stroke->needs) && !(flags & stroke->shuns) && apply(writer, stroke))
            flags ^= stroke->flips;
    }
    return flags;
}

void sc_record_flags(const sc_piece_record *record, const char *const *flag_names, uint32_t which,
                     uint32_t flags) {
    SC_EACH_BIT (flag, which)
        sc_record_flag(record, flag_names[flag], flags >> flag & 1);
}
