/* A font of five by seven dots, for labels. */
#include "image/draw.h"

/* One byte for each row, from the top; the leftmost dot is bit 4. */
static const uint64_t glyphs[] = {
    0x00000000000000, 0x04040404040004, 0x0a0a0000000000, 0x0a0a1f0a1f0a0a, /* space ! " # */
    0x040f140e051e04, 0x19190204081313, 0x0814140815120d, 0x04040000000000, /* $ % & ' */
    0x02040404040402, 0x08040404040408, 0x000a041f040a00, 0x0004041f040400, /* ( ) * + */
    0x00000000000408, 0x0000000e000000, 0x00000000000004, 0x01020204080810, /* , - . / */
    0x0e11111111110e, 0x040c040404040e, 0x0e11010608101f, 0x1e01010e01011e, /* 0 1 2 3 */
    0x02060a121f0202, 0x1f10101e01011e, 0x0e10101e11110e, 0x1f010202040404, /* 4 5 6 7 */
    0x0e11110e11110e, 0x0e11110f01010e, 0x00000400000400, 0x00000400000408, /* 8 9 : ; */
    0x00020408040200, 0x00001f001f0000, 0x00080402040800, 0x0e110106040004, /* < = > ? */
    0x0e11171517100e, 0x0e11111f111111, 0x1e11111e11111e, 0x0f10101010100f, /* @ A B C */
    0x1e11111111111e, 0x1f10101e10101f, 0x1f10101e101010, 0x0f10101311110f, /* D E F G */
    0x1111111f111111, 0x0e04040404040e, 0x0101010101110e, 0x1111121c121111, /* H I J K */
    0x1010101010101f, 0x111b1515111111, 0x11191915131311, 0x0e11111111110e, /* L M N O */
    0x1e11111e101010, 0x0e11111111120d, 0x1e11111e111111, 0x0f10100e01011e, /* P Q R S */
    0x1f040404040404, 0x1111111111110e, 0x1111110a0a0404, 0x11111115151b11, /* T U V W */
    0x11110a040a1111, 0x11110a04040404, 0x1f01020408101f, 0x06040404040406, /* X Y Z [ */
    0x10080804020201, 0x0c04040404040c, 0x040a0000000000, 0x0000000000001f, /* \ ] ^ _ */
};

static uint64_t glyph_of(unsigned char letter) {
    const int capital = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    return glyphs[(capital >= ' ' && capital <= '_' ? capital : '?') - ' '];
}

void fxb_draw_text(const fxb_image *canvas, int x, int y, int scale, fxb_color color, const char *text) {
    for (; *text && x < canvas->width; text++, x += FXB_LETTER_WIDTH * scale) {
        const uint64_t glyph = glyph_of((unsigned char)*text);
        for (int row = 0; row < FXB_LETTER_HEIGHT; row++) {
            for (int column = 0; column < 5; column++) {
                if (glyph >> (8 * (FXB_LETTER_HEIGHT - 1 - row) + 4 - column) & 1) {
                    fxb_draw_fill(canvas, (fxb_rect){x + column * scale, y + row * scale, scale, scale},
                                  color);
                }
            }
        }
    }
}
