#include "sim/command/reads.h"

#include "sim/level/foreign.h"
#include "sim/level/reads.h"

// Returns the reach to ask, or NULL if there is nothing to ask. A command block may run in every
// tick, so this does not follow the redstone; one that is wired to a doubt is in doubt already.
static const sc_reach *reach_of(const sc_command_call *call) {
    sc_command_reads *reads = call->source.reads;
    if (!sc_call_is_running(call) || !reads || sc_is_doubt(reads->doubt))
        return NULL;
    if (!reads->has_reach)
        reads->reach = sc_reach_create(call->source.level->server, false);
    reads->has_reach = true;
    return reads->reach;
}

void sc_note_block_read(sc_command_call *call, sc_pos pos) {
    const sc_reach *reach = reach_of(call);
    if (reach)
        call->source.reads->doubt = sc_doubt_about_block(reach, call->source.level, pos);
}

void sc_note_tags_read(sc_command_call *call, sc_pos pos) {
    sc_level *level = call->source.level;
    if (!call->source.reads || !sc_call_is_running(call) ||
        sc_block_if_loaded(level, pos) != SC_STAND_IN)
        return;
    g_autofree char *what = sc_describe_foreign_block(level, pos);
    call->source.reads->doubt.unsupported = sc_arena_text(&level->server->arena, what);
}

void sc_note_entity_read(sc_command_call *call, const sc_entity *entity, bool by_place) {
    const sc_reach *reach = reach_of(call);
    if (reach)
        call->source.reads->doubt = sc_doubt_about_entity(reach, entity, by_place);
}

void sc_note_search(sc_command_call *call, sc_level *level, const sc_entity_search *search) {
    const sc_reach *reach = reach_of(call);
    if (reach)
        call->source.reads->doubt = sc_doubt_about_search(reach, level, search);
}

bool sc_names_a_place(const char *text) {
    static const char *const fields[] = {"Pos",      "Motion",        "Rotation",
                                         "OnGround", "fall_distance", "Brain"};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (strstr(text, fields[i]))
            return true;
    return false;
}

void sc_spread_doubt(sc_command_source source, const sc_command_reads *reads) {
    if (!sc_is_doubt(reads->doubt) || sc_is_doubt(sc_doubt_everywhere(reads->reach)))
        return;
    g_autofree char *what =
        reads->doubt.mob
            ? g_strdup_printf("a command that depends on the AI of a mob (%s)", reads->doubt.mob)
            : g_strconcat("a command that depends on ", reads->doubt.unsupported, NULL);
    sc_note_unsupported_everywhere(source.level, sc_pos_at(source.pos), what);
}
