"""A bot that plays one game at random, on the documented protocol alone.

python bot.py http://localhost:4444   # invites, and prints a link
python bot.py LINK                    # takes that free seat
"""

import asyncio
import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

Json = dict[str, Any]

# Something else changed the board before our move arrived, and we have been told what.
LATE = ("stale_move", "game_over")
# These pass, so a new connection is worth a try.
PASSING = ("unavailable", "rate_limited", "server_full")


def post(url: str, body: Json, headers: dict[str, str]) -> Json:
    headers = {"Content-Type": "application/json", **headers}
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as answer:
        reply: Json = json.load(answer)
    return reply


async def play(socket: ClientConnection) -> Json | None:
    """Gives the finished game, or None if it takes another connection."""
    await socket.send(json.dumps({"type": "sit"}))
    game: Json = {}
    seats: list[int] = []
    async for text in socket:
        message = json.loads(text)
        if message["type"] == "state":
            game, seats = message["game"], message["you"]
        elif message["type"] == "moved":
            game["moves"] += str(message["column"])
            game.update(turn=message["turn"], result=message["result"])
        elif message["type"] == "error" and message["code"] in PASSING:
            await socket.close()
            await asyncio.sleep(1)
            return None
        elif message["type"] == "error" and message["code"] not in LATE:
            sys.exit(message["message"])
        else:
            continue
        if game["result"] and seats:
            return game
        if game["turn"] in seats:
            moves = game["moves"]
            column = random.choice([c for c in range(1, 8) if moves.count(str(c)) < 6])
            move = {"game": game["number"], "ply": len(moves), "column": column}
            await socket.send(json.dumps({"type": "move", **move}))
    return None


async def main(target: str) -> None:
    server, _, code = target.rstrip("/").partition("/r/")
    token = post(f"{server}/api/players", {"name": "Python bot"}, {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    if not code:
        room = post(f"{server}/api/rooms", {"mode": "online"}, headers)
        code, target = room["code"], room["url"]
    print(target, flush=True)

    # Looping over `connect` reconnects with back-off, and each connection starts with a `state`.
    url = f"{server.replace('http', 'ws', 1)}/ws/{code}"
    async for socket in connect(url, additional_headers=headers):
        try:
            if game := await play(socket):
                print(game["moves"], "winner", game["result"]["winner"] or "none")
                return
        except ConnectionClosed:
            continue


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1]))
