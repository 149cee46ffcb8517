"""A second client of the JSON protocol, which knows only what docs/protocol.md says.

Usage: protocol_client.py HOST:PORT

It makes a room, joins, steers until it has scored, drops out, and comes back to the same score.
"""

import json
import sys
import urllib.request
from typing import Any

from websockets.sync.client import ClientConnection, connect

Tile = tuple[int, int]
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
WANTED_SCORE = 100
PATIENCE_SECONDS = 60


def make_room(address: str) -> str:
    settings = {"rules": "classic", "seats": 1, "seed": 7}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{address}/api/rooms", json.dumps(settings).encode()) as answer:
        return str(json.load(answer)["code"])


def receive(socket: ClientConnection, kind: str) -> dict[str, Any]:
    while True:
        message = json.loads(socket.recv(PATIENCE_SECONDS))
        assert "error" not in message, message
        if kind in message:
            return dict(message[kind])


def way_to_food(rows: list[str], start: Tile, food: set[Tile]) -> str:
    frontier, seen = [(start, "")], {start}
    for (x, y), first_step in frontier:
        if first_step and (x, y) in food:
            return first_step
        for name, (across, down) in STEPS.items():
            tile = ((x + across) % len(rows[0]), (y + down) % len(rows))
            if tile not in seen and rows[tile[1]][tile[0]] not in "#-":
                seen.add(tile)
                frontier.append((tile, first_step or name))
    raise AssertionError("no food can be reached")


def play(socket: ClientConnection, seat: int) -> None:
    """Steers until it has the wanted score and has been seen to turn."""
    rows = receive(socket, "maze")["rows"]
    headings: set[str] = set()
    while True:
        view = receive(socket, "view")
        me = view["players"][seat]
        assert (me["name"], me["bot"]) == ("Ada", False), me
        assert view["tick"] < 60 * PATIENCE_SECONDS, "it does not score"
        headings.add(me["dir"])
        if me["score"] >= WANTED_SCORE and len(headings) > 1:
            return
        food = {(x, y) for x, y in view["dots"] + view["power"]}
        way = way_to_food(rows, (round(me["x"]), round(me["y"])), food)
        socket.send(json.dumps({"steer": {"dir": way}}))


def main(address: str) -> None:
    url = f"ws://{address}/r/{make_room(address)}/ws"
    join = {"protocol": 1, "name": "Ada", "role": "player"}
    with connect(url, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"join": join}))
        welcome = receive(socket, "welcome")
        play(socket, welcome["seat"])
    with connect(url, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"join": join | {"token": welcome["token"]}}))
        seat = receive(socket, "welcome")["seat"]
        print("scored", receive(socket, "view")["players"][seat]["score"])


if __name__ == "__main__":
    main(sys.argv[1])
