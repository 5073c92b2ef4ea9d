"""The colours in saved pictures. All are light, so that other programs see passages."""

START_COLOUR, EXIT_COLOUR = 0x6FDC8F, 0xFF8F8F
_MUD, _WATER = (0xEAD3B1, 0xDDBB8C, 0xCFA774, 0xC29561), (0xC4E1FB, 0xAFD6FA, 0x9ACAF9, 0x85BEF7)
COST_COLOURS = dict(enumerate((*_MUD, *_WATER), 2))
