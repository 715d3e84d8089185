#include "replay/simulation/test_inputs.h"

#include "sim/blocks/redstone/test_block.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/tickets.h"

static void set_counters(sc_server *server, const sc_test_input *input) {
    SC_EACH_LEVEL (level, server) {
        level->game_time = input->game_time;
    }
    server->next_entity_id = input->next_entity_id;
}

static void enclose(sc_level *level, sc_block_box inside) {
    sc_block_box walls = sc_block_box_grow(inside, 1);
    SC_EACH_POS (pos, walls) {
        if (!sc_block_box_contains(inside, pos))
            sc_set_block(level, pos, sc_default_state(SC_BLOCK_BARRIER),
                         SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    }
}

static void spawn(sc_level *level, const sc_test_entity *given) {
    sc_entity *entity =
        sc_entity_load(level, given->data, &(sc_entity_load_options){.pos = &given->pos});
    *given->added = entity ? entity->handle : (sc_entity_handle){0};
    if (!entity)
        return;
    entity->velocity = given->velocity;
    if (given->has_yaw)
        entity->yaw = given->yaw;
    sc_entity *vehicle = sc_entity_of_handle(&level->server->entity_handles, given->vehicle);
    if (vehicle)
        sc_entity_mount(entity, vehicle);
}

void sc_apply_test_input(sc_level *level, const sc_test_input *input) {
    sc_area chunks = {sc_chunk_of(input->box.low), sc_chunk_of(input->box.high)};
    switch (input->kind) {
    case SC_TEST_SET_COUNTERS: set_counters(level->server, input); break;
    case SC_TEST_FORCE_LOAD: sc_force_chunks(level, chunks, true); break;
    case SC_TEST_TICK_ONE_CHUNK: sc_overrule_tickets(level, sc_chunk_of(input->pos)); break;
    case SC_TEST_ENCLOSE: enclose(level, input->box); break;
    case SC_TEST_POWER_START: sc_start_test(level, input->pos); break;
    case SC_TEST_SPAWN: spawn(level, &input->entity); break;
    }
}
