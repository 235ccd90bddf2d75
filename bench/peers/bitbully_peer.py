"""BitBully for `bench/run solver`, with `--book` for `book`, and with `--judge` for `plans`."""

import json
import sys
import time
from pathlib import Path

from bitbully.bitbully_core import BitBullyCore, BoardCore
from bitbully_databases import BitBullyDatabases


def board(moves: str) -> BoardCore:
    """The position after `moves`. BitBully numbers its columns from 0."""
    position = BoardCore()
    if not position.setBoard([int(column) - 1 for column in moves.strip("-")]):
        raise ValueError(f"BitBully refuses {moves}")
    return position


def score() -> None:
    """Each position's score, with no book, and the seconds that they took."""
    solver = BitBullyCore()
    for line in sys.stdin:
        boards = [board(moves) for moves in line.split()]
        solver.resetTranspositionTable()
        start = time.perf_counter()
        scores = [solver.mtdf(position, 0) for position in boards]
        print(json.dumps([time.perf_counter() - start, scores]), flush=True)


def with_book() -> BitBullyCore:
    return BitBullyCore(Path(BitBullyDatabases.get_database_path("12-ply-dist")))


def judge() -> None:
    """For each line of MOVES GOAL, whether the side to move scores at least GOAL."""
    solver = with_book()
    for line in sys.stdin:
        moves, goal = line.split()
        reached = solver.negamax(board(moves), int(goal) - 1, int(goal), 0) >= int(goal)
        print(json.dumps(reached), flush=True)


def analyse() -> None:
    """The scores of each position's open columns, with the book, and the CPU seconds."""
    solver = with_book()
    for line in sys.stdin:
        boards = [board(moves) for moves in line.split()]
        if "--keep-table" not in sys.argv:
            solver.resetTranspositionTable()
        start = time.process_time()
        columns = [solver.scoreMoves(position) for position in boards]
        seconds = time.process_time() - start
        scores = [
            score
            for position, seven in zip(boards, columns, strict=True)
            for column, score in enumerate(seven)
            if position.isLegalMove(column)
        ]
        print(json.dumps([seconds, scores]), flush=True)


if __name__ == "__main__":
    if "--book" in sys.argv:
        analyse()
    elif "--judge" in sys.argv:
        judge()
    else:
        score()
