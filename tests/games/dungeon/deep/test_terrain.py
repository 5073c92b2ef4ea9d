from tests.games.dungeon.arena import at
from tests.games.dungeon.deep.scenes import lost, play, scene, wounds
from tuigrid.games.dungeon.turns import travel
from tuigrid.games.dungeon.turns.orders import Orders


def alight(run):
    return [x for x in range(20) if run.floor.terrain.fire >> at(x) & 1]


def test_fire_runs_through_grass_a_square_a_turn_and_stops_at_water():
    run = play(scene('@.."""""~""'), ("b", 3))
    assert alight(run) == [2, 3, 4, 5]
    assert alight(play(run, ".")) == [2, 3, 4, 5, 6]
    assert alight(play(run, ".")) == [5, 6, 7]
    assert not alight(play(run, "....")) and run.floor.terrain.grass == 1 << at(9) | 1 << at(10)


def test_fire_and_gas_harm_the_hero_as_they_harm_a_monster():
    for missile, damage in (("b", 3), ("g", 2)):
        run = play(scene("@.", "O#", state="asleep"), (missile, 0, 1))
        assert lost(run) == wounds(run)[0] == damage


def test_water_puts_out_a_burning_hero_and_halves_blows():
    run = play(scene("@~.O", state="asleep", weapon="axe", burning=3), "r")
    assert (run.hero.burning, lost(run)) == (0, 0)
    run = scene("@O", state="asleep", weapon="axe")
    run.floor.terrain.water = 1 << at(0)
    assert wounds(play(run, "r")) == [4]


def test_gas_grows_stops_at_a_door_and_clears():
    run = play(scene("@.......+."), ("g", 6), ".")
    assert [x for x in range(10) if run.floor.terrain.gas >> at(x) & 1] == [3, 4, 5, 6, 7]
    assert not play(run, "." * 6).floor.terrain.gas


def test_a_flame_sets_off_a_whole_cloud():
    run = play(scene("@.........."), ("g", 6), ("b", 3))
    assert alight(run) == [2, 3, 4, 5, 6, 7, 8] and not run.floor.terrain.gas


def test_a_door_blocks_sight_until_someone_stands_in_it():
    run = scene("@+.r", state="asleep")
    assert not run.in_view and play(run, "r").in_view and not play(run, "l").in_view


def test_tall_grass_hides_a_monster_and_the_hero_alike():
    run = scene("@...j", state="wandering")
    run.floor.terrain.grass = 1 << at(0) | 1 << at(4)
    assert not play(run, ".").in_view and run.floor.monsters[0].state == "wandering"
    assert play(run, "r").floor.monsters[0].state == "hunting"


def test_a_kick_into_a_chasm_kills_all_but_what_flies():
    assert play(scene("@g.:"), ("c", 1)).causes == {"fall": 1}
    assert play(scene("@b.:"), ("c", 1)).floor.monsters


def test_the_hero_who_jumps_or_is_knocked_into_a_chasm_lands_on_the_next_floor():
    run = play(scene("@:"), "r")
    assert (run.depth, lost(run), run.hero.square) == (2, 8, run.floor.up)
    run = play(scene(":@O"), "..")
    assert (run.depth, lost(run)) == (2, 18)


def test_a_bridge_burns_and_takes_down_whoever_is_on_it():
    run = scene("@..:O:", state="asleep")
    run.floor.terrain.bridges = 1 << at(4)
    assert play(run, ("b", 4), "..").causes == {"fall": 1}
    assert run.floor.terrain.chasm >> at(4) & 1


def test_a_hunter_walks_on_to_a_trap_and_a_knife_springs_one():
    assert play(scene("@.^g"), ".").causes == {"trap": 1}
    run = play(scene("@...1"), ("k", 4))
    assert alight(run) == [3, 4] and not run.floor.traps


def test_a_snare_holds_the_hero_who_can_still_fight():
    run = play(scene("@3..."), "r")
    assert not run.act("r") and play(run, "...r").hero.square == at(2)


def test_a_boulder_fills_a_pit_crushes_a_monster_or_breaks_when_stuck():
    assert play(scene("@0:."), "rrr").hero.square == at(3)
    assert play(scene("@0g", state="asleep"), "r").causes == {"boulder": 1}
    run = play(scene("@0"), "r")
    assert run.hero.square == at(0) and play(run, "r").hero.square == at(1)


def test_a_brazier_spills_fire_beyond_it():
    assert alight(play(scene("@{...."), "r")) == [2, 3, 4]


def test_fire_burns_a_monster_that_it_falls_on_even_if_that_walks_straight_out():
    for move in ("r", ("b", 3)):
        run = play(scene("@{j..", "....."), move)
        (jackal,) = run.floor.monsters
        assert wounds(run) == [3] and jackal.burning
        assert not run.floor.terrain.fire >> jackal.square & 1


def test_a_click_lunges_over_marked_ground_and_exploring_does_not_walk_along_it():
    run = play(scene("@.g"), ".")
    orders = Orders(run, run.act, False)
    assert orders.click(at(2)).move == orders.fight().move == "r"
    run = play(scene("##.##", "...@B"), ".")
    assert str(Orders(run, run.act, False).explore().refusal).startswith("No one step is safe")


def test_a_spark_strikes_a_whole_pool_and_whoever_wades_in_it():
    run = play(scene("@~~e~e.g", state="asleep"), "r", ("z", 2))
    assert run.causes == {"shock": 2} and lost(run) == 12 and wounds(run) == [0]


def test_travel_goes_round_harmful_ground_and_stops_when_fire_crosses_its_way():
    run = scene('@.."..', "......")
    route = travel.route(run, 1 << at(5))
    run.floor.terrain.ignite(1 << at(3))
    assert at(3) in route and at(3) not in travel.route(run, 1 << at(5))
    list(travel.walk(run, route, run.act))
    assert (run.hero.square, lost(run)) == (at(2), 0)
