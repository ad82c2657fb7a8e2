/* The shortest decimal that reads back as a given float. */
#ifndef FXBAKE_BASE_DECIMAL_H
#define FXBAKE_BASE_DECIMAL_H

typedef struct {
    char text[24];
} fxb_decimal;

fxb_decimal fxb_decimal_of(float value);

#endif
