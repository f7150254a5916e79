"""The installed wheel, beside the command SOKOBAN. `.ci/install` sets both up."""

import _thread
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from fractions import Fraction
from importlib import metadata
from pathlib import Path

import sokoscope

CORRIDOR = "#######\n#@ $ .#\n#######\nTitle: Corridor"
ROOM = "4#|#-.#|#2-3#|#*@2-#|#2-$-#|#2-3#|4#"
INVALID = "5#|#-$.#|5#"
# An open room in which any solution is found at once, and no proof ever ends.
YARD = "18#|#@15-#|#-7($-)-#|#16-#|#2-7($-)#|#16-#|#16-#|#-14.-#|#16-#|18#"
CALLS = [
    ("solve", CORRIDOR, {"trips": True}),
    ("solve", ROOM, {"goal": "pushes-moves", "memory": 64, "threads": 1}),
    ("solve", INVALID, {}),
    ("check", CORRIDOR, {"moves": "3r"}),
    ("check", ROOM, {"moves": "rrdL", "proof": True, "time": 600}),
    ("analyze", ROOM, {}),
    ("analyze", ROOM, {"moves": "rlrrdL"}),
    ("analyze", CORRIDOR, {"moves": "l"}),
    ("rate", ROOM, {}),
    ("rate", INVALID, {"time": 600}),
]


def printed(name, text, options):
    """What the command prints for the same call."""
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in options.items()]
    command = [os.environ["SOKOBAN"], name, *(["-"] if text else []), "--json", *flags]
    lines = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    return [json.loads(line) for line in lines.splitlines()]


def untimed(answer):
    return {**answer, "seconds": 0}


class Package(unittest.TestCase):
    def test_the_answers_are_the_commands_and_a_typed_caller_knows_each_field(self):
        text = f"{CORRIDOR}\n\n{INVALID}"
        listings = sokoscope.parse(text)
        self.assertEqual(listings, printed("list", text, {}))
        typed = ["from sokoscope import *", f"a = parse(''); a = {listings}"]
        for index, (name, text, options) in enumerate(CALLS):
            answer = getattr(sokoscope, name)(text, **options)
            self.assertEqual(untimed(answer), untimed(*printed(name, text, options)))
            keywords = "".join(f", {key}={value!r}" for key, value in options.items())
            typed.append(f"a{index} = {name}(''{keywords}); a{index} = {answer}")
        order = {"size": "9x8", "boxes": 3, "difficulty": "easy", "count": 5, "seed": 10**30}
        made = sokoscope.generate(**order)
        self.assertEqual(made, printed("generate", "", order))
        typed.append(f"made = generate(seed=7, difficulty='easy'); made = {made}")
        # Under --strict, this is an error unless the call is one.
        typed.append("solve('', goal='fastest')  # type: ignore")
        with tempfile.TemporaryDirectory() as folder:
            caller = Path(folder, "caller.py")
            caller.write_text("\n".join(typed), encoding="utf-8")
            command = ["mypy", "--strict", "--python-executable", sys.executable, caller]
            checked = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(checked.returncode, 0, checked.stdout)

    def test_a_batch_is_answered_in_order(self):
        texts = [ROOM, INVALID, CORRIDOR] * 5
        for function in sokoscope.check, sokoscope.solve, sokoscope.analyze:
            alone = [untimed(function(text)) for text in texts[:3]] * 5
            self.assertEqual([untimed(answer) for answer in function(texts)], alone)
            self.assertEqual(function([]), [])
        self.assertEqual(sokoscope.parse((ROOM,)), [sokoscope.parse(ROOM)])

    def test_any_number_is_an_option_and_none_is_the_default(self):
        answer = sokoscope.solve(CORRIDOR, time=Fraction(1201, 2), goal=None)
        self.assertEqual(answer["solution"], "rRR")

    def test_bad_usage_is_refused_by_name(self):
        for text, options, kind, words in [
            ("nothing", {}, ValueError, "^no level found"),
            ([ROOM, "nothing"], {}, ValueError, "^item 1: no level found"),
            (ROOM.encode(), {}, TypeError, "as a str"),
            (ROOM, {"gaol": "moves"}, TypeError, "option gaol"),
            (ROOM, {"goal": "fastest"}, ValueError, "option goal"),
            (ROOM, {"time": math.nan}, ValueError, "option time"),
        ]:
            with self.assertRaisesRegex(kind, words):
                sokoscope.solve(text, **options)

    def test_other_threads_run_and_ctrl_c_ends_a_call(self):
        # A background job starts with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # In the second, the calling thread soon has only to wait for another.
        for texts in YARD, [ROOM, YARD], [YARD] * 4:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.3, _thread.interrupt_main).start()
                sokoscope.solve(texts, goal="moves", time=1e6)

    def test_the_licences_are_installed(self):
        names = {file.name for file in metadata.files("sokoscope")}
        self.assertLessEqual({"LICENSE", "THIRD-PARTY.txt"}, names)


if __name__ == "__main__":
    unittest.main()
