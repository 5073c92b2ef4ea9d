from tuigrid.core.dice import Dice


def test_a_seed_gives_these_numbers_on_every_python():
    dice, deck = Dice(7, "floor", 3), list(range(8))
    dice.shuffle(deck)
    assert (deck, dice.roll(6, 3), dice.between(10, 99), dice.pick("abcdef")) == (
        [0, 4, 7, 2, 1, 3, 5, 6],
        6,
        75,
        "f",
    )


def test_restored_dice_carry_on_where_they_were():
    dice = Dice(1)
    dice.roll(6, 700)
    copy = Dice.restored(dice.state())
    assert [copy.random() for _ in range(9)] == [dice.random() for _ in range(9)]
