// Bedrock's tickingarea command, which stands in for forceload under Bedrock's rule of chunk
// activity. A ticking area is kept as a chunk ticket that has a name.
//
// Unverified: no capture of Bedrock checks this command or its limits. The evidence is simctl's own
// tests.
#include "sim/command/call.h"
#include "sim/level/tickets.h"

enum { MAX_AREAS = 10, MAX_AREA_CHUNKS = 100, MAX_RADIUS = 4 };

static bool is_ticking_area(const sc_ticket *ticket) {
    return ticket->type == SC_TICKET_TICKING_BOX || ticket->type == SC_TICKET_TICKING_CIRCLE;
}

// Counts the ticking areas with that name in all dimensions, or all of them if `name` is NULL.
static int32_t count_areas(const sc_server *server, const char *name) {
    int32_t count = 0;
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->tickets->others.count; i++) {
            const sc_ticket *ticket = &level->tickets->others.items[i];
            if (is_ticking_area(ticket) && (!name || g_ascii_strcasecmp(ticket->name, name) == 0))
                count++;
        }
    }
    return count;
}

static sc_command_result add_area(sc_command_call *call) {
    bool is_circle = sc_take_keyword(call, "circle") == 0;
    sc_chunk_pos first = sc_chunk_of(sc_read_pos(call)),
                 last = is_circle ? first : sc_chunk_of(sc_read_pos(call));
    sc_ticket ticket =
        sc_ticket_at(is_circle ? SC_TICKET_TICKING_CIRCLE : SC_TICKET_TICKING_BOX, first);
    ticket.area = is_circle
                      ? sc_area_around(first, sc_read_integer(call, "a radius", 0, MAX_RADIUS))
                      : (sc_area){{MIN(first.x, last.x), MIN(first.z, last.z)},
                                  {MAX(first.x, last.x), MAX(first.z, last.z)}};
    const char *name = sc_at_end(call) ? "" : sc_read_name(call, "a name");
    if (g_strlcpy(ticket.name, name, sizeof ticket.name) >= sizeof ticket.name)
        sc_fail(call->error, "a ticking area's name may have at most %zu bytes",
                sizeof ticket.name - 1);
    if (sc_area_chunks(ticket.area) > MAX_AREA_CHUNKS)
        sc_fail(call->error, "a ticking area may have at most %d chunks", MAX_AREA_CHUNKS);
    if (!sc_may_change(call))
        return (sc_command_result){0};
    sc_level *level = call->source.level;
    if (count_areas(level->server, NULL) >= MAX_AREAS)
        sc_fail(call->error, "a world may have at most %d ticking areas", MAX_AREAS);
    else if (*name && count_areas(level->server, name) > 0)
        sc_fail(call->error, "there is a ticking area called %s already", name);
    else
        sc_add_ticket(level, ticket);
    return sc_result_of_count(!sc_failed(call->error));
}

// Removes ticking areas of this dimension: all of them, those with a name, or those that contain a
// block. A single argument is a name, and more are a position.
static sc_command_result remove_areas(sc_command_call *call, bool all) {
    sc_command_call ahead = *call;
    const char *name = all ? NULL : sc_read_name(&ahead, "a name or a position");
    bool is_by_position = !all && !sc_at_end(&ahead);
    sc_chunk_pos chunk = is_by_position ? sc_chunk_of(sc_read_pos(call)) : (sc_chunk_pos){0};
    if (!is_by_position)
        call->rest = ahead.rest;
    if (!sc_may_change(call))
        return (sc_command_result){0};
    sc_level *level = call->source.level;
    int32_t count = 0;
    for (size_t i = level->tickets->others.count; i-- > 0;) {
        const sc_ticket *ticket = &level->tickets->others.items[i];
        if (is_ticking_area(ticket) &&
            (all || (is_by_position ? sc_area_contains(ticket->area, chunk)
                                    : g_ascii_strcasecmp(ticket->name, name) == 0))) {
            sc_remove_ticket(level, i);
            count++;
        }
    }
    return sc_result_of_count(count);
}

sc_command_result sc_tickingarea_command(sc_command_call *call) {
    enum { ADD, REMOVE, REMOVE_ALL, LIST };
    const sc_level *level = call->source.level;
    if (level && !level->server->activity.is_bedrock)
        sc_fail(call->error, "tickingarea needs \"activity\": \"bedrock\" in the session's header");
    int action = sc_read_keyword(call, "add remove remove_all list");
    if (action == LIST)
        return sc_may_read(call) && level ? (sc_command_result){1, count_areas(level->server, NULL)}
                                          : (sc_command_result){0};
    return action == ADD ? add_area(call) : remove_areas(call, action == REMOVE_ALL);
}
