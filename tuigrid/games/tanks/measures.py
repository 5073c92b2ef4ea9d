"""The sizes, times and counts that the rules are written in."""

GAME = "tanks"
CLASSIC, CAMPAIGN = "classic", "campaign"  # the rules
STAGES = {CLASSIC: 12, CAMPAIGN: 35}
ENDLESS = STAGES[CAMPAIGN] + 1  # endless mode's waves are numbered on from the campaign's stages

SIDE = 26  # blocks along the field
BLOCK = 24  # units of position along a block; every speed divides it
TANK = 2 * BLOCK
LAYER = BLOCK // 2  # how deep one shot bites into brick
LAST = SIDE - 2  # the furthest block that a tank's top left corner can stand on

SECOND = 30  # ticks
TIME_LIMIT = 20 * 60 * SECOND

ENEMIES = 20
AT_ONCE = 4
CARRIERS = (4, 11, 18)
LIVES = 3
MOST_LIVES = 9
MOST_STARS = 3

ROAD, BRICK, GRASS, STONE, WATER, ICE = tuple("012345")
BASE, ENEMY, PLAYER = "B", "E", "P"
DIFFICULTY_NAMES = ("easy", "normal", "hard")
