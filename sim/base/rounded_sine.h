// Math.sin and Math.cos where the last bit decides, as when a block lies exactly on a circle.
#pragma once

// The sine and the cosine of one angle.
typedef struct {
    double sine, cosine;
} sc_sin_cos;

// Returns the doubles nearest to the true sine and cosine, for an angle within two turns of 0. It
// is far slower than sc_fine_sin.
sc_sin_cos sc_rounded_sin_cos(double radians);
