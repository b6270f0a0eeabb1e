"""Fits walsim to a runs file, and prints its advice, with each lock count in a pandas DataFrame.

Usage: python3 recommend.py RUNS.csv [PATH/libwalsim.so]
"""

import ctypes
import itertools
import sys
import warnings
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import Any, Optional

import pandas

# walsim_goal_t
PREDICT, RECOMMEND, EXPLAIN, COMPARE, CALIBRATE, PLAN, TRACE, REPORT = range(8)
MEMORY, IMPORT, VALIDATE, POOL, PROBE, NATIVE, MEASURE, OBSERVE = range(8, 16)
WARNING = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)


class Error(ctypes.Structure):
    """walsim_error_t"""

    _fields_ = [("kind", c_int), ("message", ctypes.c_char * 1024)]


class Host(ctypes.Structure):
    """walsim_host_t"""

    _fields_ = [("data_directory", c_char_p), ("encoding", c_char_p), ("warning", WARNING)]
    _fields_ += [("progress", c_void_p), ("rows", c_void_p), ("context", c_void_p)]


class Cell(ctypes.Structure):
    """walsim_cell_t"""

    _fields_ = [("kind", c_int), ("number", c_double), ("text", c_char_p)]


TEXT, FLAG, SPELLED = 1, 2, 7  # walsim_cell_kind_t

# The names of some functions, what they return, and what they take.
SIGNATURES: list[tuple[Any, ...]] = [
    ("open", c_void_p, c_void_p, c_void_p),
    ("question", c_void_p, c_void_p, c_int),
    ("set vary search across base patch", c_bool, c_void_p, c_char_p, c_char_p, c_void_p),
    ("read input", c_bool, c_void_p, c_char_p, c_void_p),
    ("read_text input_text", c_bool, c_void_p, c_char_p, c_char_p, c_void_p),
    ("ask", c_void_p, c_void_p, c_void_p),
    ("table", c_void_p, c_void_p, c_char_p),
    ("table_name", c_char_p, c_void_p, c_size_t),
    ("rows", c_size_t, c_void_p),
    ("column", c_char_p, c_void_p, c_size_t),
    ("cell", Cell, c_void_p, c_size_t, c_char_p),
    ("answer_free", None, c_void_p),
    ("question_free", None, c_void_p),
    ("close", None, c_void_p),
]


class Walsim:
    """A handle of the library. Its warnings become Python's, and its errors exceptions."""

    def __init__(self, path: Optional[str] = None) -> None:
        self.lib = ctypes.CDLL(path or "libwalsim.so.0")
        self.functions = {}
        for alike, returns, *takes in SIGNATURES:
            for name in alike.split():
                function = self.functions[name] = getattr(self.lib, f"walsim_{name}")
                function.restype, function.argtypes = returns, takes
        # The library keeps the callback, so it must live as long as the handle.
        self.host = Host(warning=WARNING(lambda _, text: warnings.warn(decode(text))))
        self.handle = self.call("open", ctypes.byref(self.host))

    def close(self) -> None:
        self.lib.walsim_close(self.handle)

    def call(self, name: str, subject: Any, *texts: str) -> Any:
        """Calls a function whose last argument is an error."""
        error = Error()
        function = self.functions[name]
        result = function(subject, *(text.encode() for text in texts), ctypes.byref(error))
        if not result:
            raise ValueError(decode(error.message))
        return result

    def ask(self, goal: int, *steps: tuple[str, ...]) -> dict[str, pandas.DataFrame]:
        """Returns the answer's tables by name, and its own rows as "rows".

        A step is a function that builds the question, with its arguments, such as
        ("set", "clients", "64") or ("vary", "locks", "1..128").
        """
        question = self.lib.walsim_question(self.handle, goal)
        try:
            for name, *texts in steps:
                self.call(name, question, *texts)
            answer = self.call("ask", question)
        finally:
            self.lib.walsim_question_free(question)
        tables = {"rows": self.frame(answer)}
        for table in names(self.lib.walsim_table_name, answer):
            tables[decode(table)] = self.frame(self.lib.walsim_table(answer, table))
        self.lib.walsim_answer_free(answer)
        return tables

    def frame(self, table: int) -> pandas.DataFrame:
        rows = range(self.lib.walsim_rows(table))
        return pandas.DataFrame(
            {
                decode(column): [value(self.lib.walsim_cell(table, row, column)) for row in rows]
                for column in names(self.lib.walsim_column, table)
            }
        )


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def names(function: Any, subject: int) -> list[bytes]:
    return list(itertools.takewhile(bool, (function(subject, i) for i in itertools.count())))


def value(cell: Cell) -> Any:
    if cell.kind in (TEXT, SPELLED):
        return decode(cell.text)
    return bool(cell.number) if cell.kind == FLAG else cell.number


def main(runs: str, library: Optional[str] = None) -> None:
    walsim = Walsim(library)
    fit = walsim.ask(CALIBRATE, ("input", runs))["summary"].fit[0]
    answer = walsim.ask(RECOMMEND, ("read_text", "the fit", fit))
    walsim.close()
    print(answer["verdict"].advice[0])
    print(answer["candidates"][["locks", "tps", "gain", "bottleneck"]].to_csv(index=False))


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
