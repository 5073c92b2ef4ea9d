"""The sizes, times and counts that the rules are written in."""

GAME = "tanks"
CLASSIC, CAMPAIGN = "classic", "campaign"  # the names of the two sets of rules
STAGES = {CLASSIC: 12, CAMPAIGN: 35}
ENDLESS = STAGES[CAMPAIGN] + 1  # endless mode's waves are numbered on from the campaign's stages

SIDE = 26  # how many blocks there are along each side of the field
BLOCK = 24  # how many units of position a block is wide; every speed divides this number
TANK = 2 * BLOCK
LAYER = BLOCK // 2  # how deep one shot bites into brick
LAST = SIDE - 2  # the furthest block that a tank's top left corner can stand on

SECOND = 30  # in ticks
TIME_LIMIT = 20 * 60 * SECOND

ENEMIES = 20
MOST_ENEMIES_OUT = 4
CARRIERS = (4, 11, 18)  # which enemies carry a bonus, counted in the order that they arrive
LIVES = 3
MOST_LIVES = 9
MOST_STARS = 3

ROAD, BRICK, GRASS, STONE, WATER, ICE = tuple("012345")
BASE, ENEMY, PLAYER = "B", "E", "P"
DIFFICULTY_NAMES = ("easy", "normal", "hard")
