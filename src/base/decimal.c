/* Shortest decimals. */
#include "base/decimal.h"

#include <stdio.h>
#include <stdlib.h>

fxb_decimal fxb_decimal_of(float value) {
    fxb_decimal decimal = {{0}};
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, (double)value);
        if (strtof(decimal.text, NULL) == value) {
            break;
        }
    }
    return decimal;
}
