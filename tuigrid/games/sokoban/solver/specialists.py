from tuigrid.games.sokoban.solver.repertoire import OPENERS

SPECIALISTS = dict(settled=OPENERS, scattered=OPENERS, haulage=OPENERS)
