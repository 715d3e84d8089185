#include "sim/item/dyes.h"

#include "sim/base/java.h"

// The channels are averaged, and then brightened until the brightest is the average brightest.
int32_t sc_mix_colours(const sc_nbt *colours) {
    int32_t totals[3] = {0}, brightest = 0, count = (int32_t)colours->count, mixed = 0;
    SC_NBT_EACH (colour, colours) {
        int32_t most = 0;
        for (int i = 0; i < 3; i++) {
            int32_t channel = (int32_t)((uint64_t)colour->integer >> 8 * i & 0xFF);
            totals[i] += channel;
            most = MAX(most, channel);
        }
        brightest += most;
    }
    int32_t most = MAX(totals[0], totals[1]);
    most = MAX(most, totals[2]) / count;
    for (int i = 0; i < 3; i++) {
        int32_t mean = totals[i] / count;
        mixed |= sc_to_int((float)mean * ((float)brightest / (float)count) / (float)most) << 8 * i;
    }
    return mixed;
}
