"""Runs a Kaggle ConnectX agent unchanged: cuatro match "python3 connectx.py agent.py" hard"""

import os
import runpy
import sys
import time
from pathlib import Path

COLUMNS, ROWS = map(int, os.environ.get("CUATRO_BOARD", "7x6").split("x"))
# Kaggle's seconds for a move, and the bank that longer moves draw on during a game.
MOVE_TIME, BANK = 2, 60


class Struct(dict[str, object]):
    """Agents read both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> object:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value


def observe(moves: str, bank: float) -> Struct:
    """Kaggle's board runs from the top left, and the side that started has the mark 1."""
    board = [0] * (COLUMNS * ROWS)
    for ply, column in enumerate(moves):
        row = ROWS - 1 - moves[:ply].count(column)
        board[row * COLUMNS + int(column) - 1] = ply % 2 + 1
    return Struct(
        board=board, mark=len(moves) % 2 + 1, step=len(moves), remainingOverageTime=bank
    )


def configuration() -> Struct:
    return Struct(
        rows=ROWS,
        columns=COLUMNS,
        inarow=4,
        timeout=MOVE_TIME,
        actTimeout=MOVE_TIME,
        agentTimeout=BANK,
        episodeSteps=1000,
        __raw_path__=sys.argv[1],
    )


if len(sys.argv) not in (2, 3):
    sys.exit("usage: connectx.py FILE [FUNCTION]")
answers, sys.stdout = sys.stdout, sys.stderr  # What the agent prints is not its answer.
sys.path.insert(0, str(Path(sys.argv[1]).parent))
# Kaggle charges loading the agent to its first move.
print("bank", file=answers, flush=True)
names = runpy.run_path(sys.argv[1])
# As on Kaggle, the agent is the file's last callable, and gets as many arguments as it names.
agent = (
    names[sys.argv[2]]
    if sys.argv[2:]
    else [it for it in names.values() if callable(it)][-1]
)
arguments = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2

before, bank = "", float(BANK)
for line in sys.stdin:
    moves = line.strip("-\r\n")
    if moves[:-2] != before:
        bank = BANK  # It is another game.
    print("bank", file=answers, flush=True)
    asked = time.monotonic()
    column = agent(*[observe(moves, bank), configuration()][:arguments])
    before, bank = moves, bank - max(0, time.monotonic() - asked - MOVE_TIME)
    print(int(column) + 1, file=answers, flush=True)  # Kaggle counts columns from 0.
