// Logarithms and powers that are the same on every machine, as those of the C library are not.
#pragma once

// Returns Java's Math.log of any number.
double sc_logarithm(double value);

// Returns Java's Math.pow, for a result that is rounded to a float.
double sc_power(double base, double exponent);
