// Each ray starts at the centre with a strength of 0.7 to 1.3 times the radius, and goes out in
// steps of 0.3 blocks. Each step costs it a fixed amount, and more by the blast resistance of the
// block that the step is in. A block is reached if the ray has strength left after paying for that
// block. The arithmetic on strength is in floats, as the game's is, and the rays draw in a fixed
// order.
#include "sim/explosion/rays.h"

#include "sim/base/pos_set.h"

#define STEP_LENGTH 0.3F
#define LOSS_PER_STEP 0.22500001F

void sc_ray_steps(sc_vec *steps) {
    for (int cell = 0; cell < 16 * 16 * 16; cell++) {
        const int at[] = {cell >> 8, cell >> 4 & 15, cell & 15};
        // Skip the inside of the cube.
        if (at[0] % 15 && at[1] % 15 && at[2] % 15)
            continue;
        sc_vec way;
        for (int axis = 0; axis < 3; axis++)
            way.at[axis] = (float)at[axis] / 15 * 2 - 1;
        *steps++ = sc_vec_scale(sc_vec_normalise(way), STEP_LENGTH);
    }
}

// What is known of each block in the cube that the rays can reach.
typedef struct {
    float loss; // for a step inside it, beyond that of the step itself
    bool is_known, is_reached;
} cell;

static float loss_for(float resistance) {
    if (resistance == SC_OPEN_AIR)
        return 0;
    if (resistance == SC_OUTSIDE_THE_WORLD)
        return INFINITY;
    return (resistance + 0.3F) * 0.3F;
}

sc_positions sc_cast_rays(const sc_explosion_rays *rays, const sc_vec *steps) {
    // No ray gets further than this, even in air.
    int32_t reach = (int32_t)(rays->radius * 1.3F / LOSS_PER_STEP * STEP_LENGTH) + 2,
            side = 2 * reach + 1;
    sc_pos low = sc_pos_subtract(sc_pos_at(rays->center), (sc_pos){reach, reach, reach});
    g_autofree cell *cells = g_new0(cell, (size_t)side * (size_t)side * (size_t)side);
    g_auto(sc_pos_set) reached = {.order = SC_SET_ORDER_JAVA};
    for (int ray = 0; ray < SC_EXPLOSION_RAYS; ray++) {
        float strength = rays->radius * (0.7F + rays->draw(rays->context) * 0.6F);
        for (sc_vec at = rays->center; strength > 0; at = sc_vec_add(at, steps[ray])) {
            // This is a floor, without the range checks that sc_pos_at would pay for in every step.
            sc_pos pos = {(int32_t)at.x, (int32_t)at.y, (int32_t)at.z};
            pos = (sc_pos){pos.x - (at.x < pos.x), pos.y - (at.y < pos.y), pos.z - (at.z < pos.z)};
            size_t row = (size_t)(pos.y - low.y) * (size_t)side + (size_t)(pos.z - low.z);
            cell *here = &cells[row * (size_t)side + (size_t)(pos.x - low.x)];
            if (!here->is_known)
                *here = (cell){.loss = loss_for(rays->resistance(rays->context, pos)),
                               .is_known = true};
            strength -= here->loss;
            if (!here->is_reached && strength > 0) {
                here->is_reached = true;
                sc_pos_set_add(&reached, pos);
            }
            strength -= LOSS_PER_STEP;
        }
    }
    return sc_pos_set_list(&reached);
}
