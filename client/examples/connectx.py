"""Runs a Kaggle ConnectX agent unchanged: cuatro match "python3 connectx.py agent.py" hard"""

import inspect
import runpy
import sys
from pathlib import Path


class Struct(dict[str, object]):
    """Agents read both `observation.board` and `observation["board"]`."""

    def __init__(self, **fields: object) -> None:
        super().__init__(fields)
        self.__dict__ = self


def observe(moves: str) -> Struct:
    """Kaggle's board runs from the top left, and the side that started has the mark 1."""
    board = [0] * 42
    for ply, column in enumerate(moves):
        row = 5 - moves[:ply].count(column)
        board[row * 7 + int(column) - 1] = ply % 2 + 1
    return Struct(
        board=board, mark=len(moves) % 2 + 1, step=len(moves), remainingOverageTime=60
    )


if len(sys.argv) not in (2, 3):
    sys.exit("usage: connectx.py FILE [FUNCTION]")
answers, sys.stdout = sys.stdout, sys.stderr  # What the agent prints is not its answer.
sys.path.insert(0, str(Path(sys.argv[1]).parent))
names = runpy.run_path(sys.argv[1])
# As on Kaggle, the agent is the file's last callable, and may leave out the configuration.
agent = (
    names[sys.argv[2]]
    if sys.argv[2:]
    else [it for it in names.values() if callable(it)][-1]
)
arguments = agent.__code__.co_argcount if inspect.isfunction(agent) else 2
configuration = Struct(
    rows=6,
    columns=7,
    inarow=4,
    timeout=2,
    actTimeout=2,
    agentTimeout=60,
    episodeSteps=1000,
)

for line in sys.stdin:
    column = agent(*[observe(line.strip("-\r\n")), configuration][: arguments or 2])
    print(int(column) + 1, file=answers, flush=True)  # Kaggle counts columns from 0.
