"""The puzzle screen: sliding tiles, hints, pictures, and other boards."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from tuigrid.core import kernels
from tuigrid.core.dice import fresh_seed
from tuigrid.core.geometry import Direction, Point
from tuigrid.core.jobs import job
from tuigrid.core.sizes import Sizes
from tuigrid.core.text import count, duration
from tuigrid.games.puzzle import GAME, pictures
from tuigrid.games.puzzle.advisor import Advisor
from tuigrid.games.puzzle.jobs import open_picture
from tuigrid.games.puzzle.rules import LEAST_SIDE, MOST_SIDE, Board, Deal
from tuigrid.games.puzzle.saved_games import Latest, PuzzleSession, SavedPuzzles, Size, daily_seed
from tuigrid.games.puzzle.spec import SPEC
from tuigrid.games.puzzle.ui import sidebar
from tuigrid.games.puzzle.ui.motion import FRAMES_A_SECOND, Motion
from tuigrid.games.puzzle.ui.scene import BoardScene, ReplayScene
from tuigrid.games.puzzle.ui.thumbnail import Thumbnail
from tuigrid.session.events import By, Ended, Event, Moved, Restarted, Saved
from tuigrid.ui import dialogs
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.input.actions import action, actions, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.screens.page import Figure, Status
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import (
    Button,
    Buttons,
    Gap,
    Heading,
    Meter,
    Need,
    Part,
    Row,
    Stats,
    history,
    spaced,
)

_SIZES = ((2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (6, 6), (8, 8), (10, 10))
_FREE_PLAY = GameScreen.is_free_play
_SLOW = (
    "tuigrid was installed without a C compiler, so its solver runs about fifty times slower."
    " Hints still come at once, but above 3x3 they are often not the shortest way. To mend that,"
    " install a C compiler and then install tuigrid again."
)
_COMPILING = (
    "The solver has not finished compiling. make play does that behind the game, in a minute or"
    " so. Until then, hints above 3x3 are often not the shortest way."
)


class PuzzleScreen(GameScreen[Deal, Board, int]):
    SPEC = SPEC
    ABOUT = (
        "Slide the tiles until the picture is whole, with the gap at the bottom right. An arrow "
        "moves a tile that way into the gap. Click any tile in the gap's row or column to slide "
        "the whole run."
    )
    PASTE = "Paste a board or a seed to play it"
    moves = Figure(0)
    seconds = Figure(0)
    placed = Figure(0)
    scene: BoardScene
    scene_for = staticmethod(ReplayScene)
    replay_sidebar = staticmethod(sidebar.for_replay)

    def __init__(
        self,
        size: Size | None = None,
        seed: int | None = None,
        board: Board | None = None,
        picture: Mapping[str, str] | None = None,
        *,
        day: date | None = None,
    ) -> None:
        """What is not given is as it was left. `picture` comes from `read_picture`."""
        super().__init__(day)
        self._asked = ((4, 4), daily_seed(day), None, None) if day else (size, seed, board, picture)
        self._showing_goal = self._hinting = False
        self._hovered: Point | None = None

    @staticmethod
    def replay_rate(moves: int) -> float:
        """Slow enough to follow, unless that would take over half a minute."""
        return max(5, moves / 30)

    def start(self) -> None:
        size, seed, board, copy = self._asked
        self.puzzles, self._motion = SavedPuzzles(self.slots), Motion(self.timers)
        self.advisor = Advisor(
            self.jobs, self._explain_slowness, partial(self.set_status, ink="bad")
        )
        self.preferences = pictures.Preferences(self.store, self.day)
        if copy is not None:
            self.preferences.choose(pictures.add(self.store, copy))
        if board is not None:
            self._take_up(self.puzzles.given(board))
        elif seed is not None:
            self._take_up(self.puzzles.shuffled(size or (3, 3), seed))
        else:
            latest = self.store.load(GAME, "latest", Latest)
            size = size or ((latest.width, latest.height) if latest else (3, 3))
            self._take_up(self.puzzles.left_at(size))

    def _take_up(self, session: PuzzleSession) -> None:
        self.interrupt()
        self.put_down()
        if self.puzzles.make_room_for(session):
            self.set_status("The game that this replaces is kept: p brings it back.", "muted")
        self._bests, self._showing_goal = "", False
        self.advisor.attach(session)
        self.begin(session)
        self._apply_preferences()
        if max(self._shape) <= 4 and len(session.state.tiles) > 9:
            self.timers.after(2, self.advisor.prepare)

    def _apply_preferences(self) -> None:
        preferences, deal, shown = self.preferences, self.session.start, self.preferences.shown
        self._motion.stop()
        self.scene = BoardScene(self.session.state, shown, preferences.switches["numbers"])
        self._thumbnail = Thumbnail(preferences.picture, 0, self.action_goal).needed(Need.LITTLE)
        deal.title = preferences.title
        deal.picture = shown.key if shown and shown.key in pictures.BUILT_IN else ""
        self.session.touch()

    @property
    def _shape(self) -> Size:
        return self.session.state.width, self.session.state.height

    # What is shown

    def follow(self, event: Event | None) -> None:
        session, board = self.session, self.session.state
        self.moves, self.seconds, self.placed = session.moves, int(session.seconds), board.placed
        if isinstance(event, Moved | Restarted):
            self._showing_goal = False
        elif isinstance(event, Saved) and not self.day:
            self.store.save(GAME, "latest", Latest(*self._shape, board.placed, session.start.title))
        elif event is None or isinstance(event, Ended):
            given = self.advisor.notes.seed is None
            group = str(session.start.board) if given else board.size
            self._standings = sidebar.standings(self.store.records(GAME, group))

    def ended(self, event: Ended) -> None:
        self._bests = sidebar.new_bests(event.record, event.earlier)

    def show_board(self) -> None:
        scene, board, plan = self.scene, self.session.state, self.advisor.notes.plan
        hurried = self.playback and self.playback.rate * self.playback.speed > FRAMES_A_SECOND / 3
        moving = not (self.appearance.still or self._showing_goal or scene.board.solved)
        shown = Board.goal(*self._shape) if self._showing_goal else board
        self._motion.show(scene, shown, slides=moving and not hurried, joins=moving)
        scene.lit = board.run(self._hovered) if self._hovered else ()
        scene.hint = plan[-1] if self._hinting and plan else 0

    def sidebar(self) -> Iterable[Part]:
        session, advisor, notes = self.session, self.advisor, self.advisor.notes
        pictured = self._is_pictured()
        title = "Daily puzzle" if self.day else "Puzzle" if self.appearance.plain else ""
        yield (
            Heading("Solved", "good")
            if session.over
            else Heading(title or session.start.title, "accent")
        )
        origin = "Given board" if notes.seed is None else f"Seed {notes.seed}"
        yield Row(
            Span(session.state.size, bold=True, action=self.action_size),
            right=(Span(session.daily or origin, "muted", action=self.action_go),),
        )
        yield Gap()
        if not session.over:
            yield sidebar.in_place(self.placed, len(session.state.tiles) - 1)
        yield Stats(("Moves", self.moves), ("Time", duration(self.seconds)))
        if session.over:
            yield from sidebar.verdict(session, notes.shortest, advisor.good_length, self._bests)
        yield from self._standings
        if advisor.building is not None:
            yield Meter("Solver", f"{advisor.building:.0%}", advisor.building, "info")
        yield Gap()
        new = Button(self.action_new, lit=session.over and not self.day)
        goal = Button(self.action_goal, lit=self._showing_goal)
        numbers = Button(self.action_numbers, lit=pictured and self.scene.numbers)
        yield from spaced(
            self.undo_buttons(),
            Buttons(self.action_hint, self.action_solve, new),
            Buttons(self.action_size, self.action_browse, self.action_open),
            Buttons(goal, numbers, self.action_more),
        )
        self._thumbnail.rows = min(self.app.size.height - 28, 16)
        if self._thumbnail.rows >= 6 and pictured:
            yield from (self._thumbnail, Gap())
        yield from history(session, cells=3, jump=self.jump)

    def status(self) -> Status:
        session, notes = self.session, self.advisor.notes
        if session.over:
            result = f"Solved in {count(self.moves, 'move')}, {duration(self.seconds)}"
            fewest = f" The fewest possible is {notes.shortest}." if notes.shortest else ""
            return f"{result}{', with help' if session.assisted else ''}.{fewest}", "good"
        if self._showing_goal:
            return "This is the goal. Any move, or a click, goes back to your board.", "info"
        if notes.plan and (self._hinting or self.playback):
            kind = (
                "the fewest possible" if notes.plan_is == "shortest" else "may not be the shortest"
            )
            way = session.state.way(notes.plan[-1])
            first = f"Slide the marked tile {way.name.lower()}." if self._hinting else "Solving."
            if self._hinting and self.preferences.switches["inverted"]:
                first = f"Move the gap {way.opposite.name.lower()}."
            return f"{first} {count(len(notes.plan), 'move')} to go ({kind}).", "info"
        start = "Click a tile in line with the gap, or use the arrows."
        return "" if session.timeline.moves else start, "muted"

    # Moving

    def interrupt(self) -> None:
        super().interrupt()
        self.advisor.stop_thinking()
        self._hinting = False

    def _in_play(self) -> bool:
        return not self.session.over

    def may_take_back(self) -> bool:
        return self._in_play()

    def jump(self, cursor: int) -> None:
        if self._in_play():
            self.session.seek(cursor)

    def _slide(self, tiles: Sequence[int]) -> None:
        for index, tile in enumerate(tiles):
            self.session.play(tile, joined=index > 0)

    @actions(directions(), when=_in_play)
    def move(self, direction: Direction) -> None:
        self._showing_goal, self._hovered = False, None
        way = direction.opposite if self.preferences.switches["inverted"] else direction
        if tile := self.session.state.mover(way):
            self.session.play(tile)

    def pointer(self, pointer: Pointer) -> None:
        self._hovered = pointer.square if pointer.kind == "hover" else None
        if pointer.kind == "press" and not pointer.right and pointer.square:
            if self._showing_goal:
                self._showing_goal = False
            else:
                self._slide(self.session.state.run(pointer.square))

    @action("t", "Hint", "Mark the next tile to slide", footer=2, when=_in_play)
    def action_hint(self) -> None:
        def show() -> None:
            self._hinting, self._showing_goal = True, False

        self.advisor.with_plan(show)

    @action("x", "Solve", "Watch it solved from here", footer=3, when=_in_play)
    def action_solve(self) -> None:
        def play() -> None:
            tiles, self._showing_goal = self.advisor.notes.plan[::-1], False
            self.play_back(self.steps(tiles, By.SOLVER, joined=False), self.replay_rate(len(tiles)))

        self.advisor.with_plan(play)

    def _explain_slowness(self) -> None:
        told, why = ("told to wait", _COMPILING) if kernels.pending() else ("told why slow", _SLOW)
        if not self.store.setting(GAME, told, False) and not kernels.compiled():
            self.store.save(GAME, told, True)
            self.show_notice("Why the shortest way is slow to find", why)

    # Other boards

    @action("n", "New", "A new shuffle", footer=2, when=_FREE_PLAY)
    def action_new(self) -> None:
        self._take_up(self.puzzles.shuffled(self._shape, fresh_seed()))

    @action("p", "Previous", "Bring back the game that this replaced", when=_FREE_PLAY)
    def action_previous(self) -> None:
        if earlier := self.puzzles.replaced():
            self._take_up(earlier)
        else:
            self.set_status("No unfinished game has been replaced.", "muted")

    @action("f", "Size", "Choose the board's size", footer=5, when=_FREE_PLAY)
    def action_size(self) -> None:
        def resize(size: Size) -> None:
            self.put_down()
            self._take_up(self.puzzles.left_at(size))

        def ask() -> None:
            about, parse = (
                "Tiles across and down, each from 2 to 10.",
                Sizes(LEAST_SIDE, MOST_SIDE).parse,
            )
            self.show_dialog(dialogs.Prompt("Size", about, resize, parse, self.session.state.size))

        choices = [
            dialogs.Choice(f"{w}x{h}", partial(resize, (w, h)), detail=count(w * h - 1, "tile"))
            for w, h in _SIZES
        ]
        chosen = _SIZES.index(self._shape) if self._shape in _SIZES else len(_SIZES)
        self.show_dialog(
            dialogs.Menu("Size", [*choices, dialogs.Choice("Another size…", ask, "f")], chosen)
        )

    def _typed(self, text: str) -> PuzzleSession:
        self.session.flush()  # it may be this very game
        return self.puzzles.typed(text, self._shape)

    @action("g", "Seed", "Play a seed or a board", when=_FREE_PLAY)
    def action_go(self) -> None:
        about = "A seed such as 7, a size and a seed such as 4x4 7, or a board: 1 2 3/4 5 6/7 0 8"
        self.show_dialog(
            dialogs.Prompt("Play a seed or a board", about, self._take_up, self._typed)
        )

    def paste(self, text: str) -> None:
        if not self.day:
            self._take_up(self._typed(text))

    @action("c", "Copy", "Copy the board as it stands", passive=True)
    def action_copy(self) -> None:
        self.copy(str(self.session.state), "the board")

    @action("C", "Copy the board as it began", passive=True)
    def action_copy_start(self) -> None:
        self.copy(str(self.session.start.board), "the board as it began")

    # What is on the tiles

    @action("v", "Goal", "Show the goal", footer=4, when=_in_play)
    def action_goal(self) -> None:
        self._showing_goal = not self._showing_goal

    def _toggle(self, switch: pictures.Switch) -> None:
        self.preferences.toggle(switch)
        self._apply_preferences()

    def _is_pictured(self) -> bool:
        return self.scene.picture is not None and not self.appearance.plain

    @action("i", "Numbers", "Numbers on the tiles", footer=4, passive=True, ready=_is_pictured)
    def action_numbers(self) -> None:
        self._toggle("numbers")

    @action("m", "Numbers only", passive=True)
    def action_bare(self) -> None:
        self._toggle("numbers only")

    @action("!", "Invert the arrows", passive=True)
    def action_invert(self) -> None:
        self._toggle("inverted")
        mover = "the gap" if self.preferences.switches["inverted"] else "a tile"
        self.set_status(f"An arrow moves {mover} that way.")

    def _show(self, picture: pictures.Picture) -> None:
        self.preferences.choose(picture)
        self._apply_preferences()
        if self.appearance.plain:
            words = "Pictures need colour and block characters, so these are numbers."
            self.set_status(words, "muted")

    @action("b", "Pictures", "Choose a picture", footer=5, passive=True)
    def action_browse(self) -> None:
        every = [pictures.find(self.store, key) for key in pictures.keys(self.store)]
        own = dialogs.Choice("Open your own…", self.action_open, "o")
        from tuigrid.games.puzzle.ui.gallery import Gallery

        self.show_dialog(Gallery(every, self.preferences.picture.key, self._show, own))

    @action("z", "Next picture", "The next picture", passive=True)
    def action_picture(self) -> None:
        self._show(self.preferences.following())

    @action("o", "Open", "Open a picture of your own", footer=5)
    def action_open(self) -> None:
        def read(path: Path) -> None:
            self.jobs.wait_for(
                "Opening the picture",
                job(open_picture, str(path)),
                lambda copy: self._show(pictures.add(self.store, copy)),
                failed=partial(self.show_notice, "That did not work"),
                seconds=60,
            )

        self.pick_to_open("Open a BMP, PNG, JPEG, GIF or WebP picture", read)

    @action("", "More", "The actions that have no button")
    def action_more(self) -> None:
        on = {name: "on" if value else "off" for name, value in self.preferences.switches.items()}
        listed = (
            (self.action_previous, ""),
            (self.action_go, ""),
            (self.action_bare, on["numbers only"]),
            (self.action_invert, on["inverted"]),
            (self.action_copy, ""),
            (self.action_copy_start, ""),
        )
        choices = [
            dialogs.Choice(each.binding.help or each.binding.label, each, detail=detail)
            for each, detail in listed
            if each.offered
        ]
        self.show_dialog(dialogs.Menu("More", choices))


SCREEN = PuzzleScreen
