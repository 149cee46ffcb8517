"""A Pacarena bot to build on: it walks to the nearest food that it can reach before any ghost.

Live:      python3 bots/starter.py http://localhost:7450/r/CODE    (needs `websockets` 11+)
Headless:  pacarena-sim play --bots "exec:python3 bots/starter.py"
"""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlsplit

DEFAULT_PORT = 7450
Tile = tuple[int, int]
STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


def exits(rows: list[str], tile: Tile) -> Iterable[tuple[str, Tile]]:
    """Each direction open from a tile, and where it leads. A tunnel wraps round the border."""
    for direction, (dx, dy) in STEPS.items():
        x, y = (tile[0] + dx) % len(rows[0]), (tile[1] + dy) % len(rows)
        if rows[y][x] not in "#-":
            yield direction, (x, y)


def choose(rows: list[str], view: dict[str, Any], seat: int) -> str:
    """Floods the maze from the ghosts and from me at once: a tile belongs to whoever is first."""

    def tile_of(actor: dict[str, Any]) -> Tile:
        return round(actor["x"]) % len(rows[0]), round(actor["y"]) % len(rows)

    me = view["players"][seat]
    food = {(x, y) for x, y in view["dots"] + view["power"]}
    hunters = [tile_of(ghost) for ghost in view["ghosts"] if ghost["mode"] in ("chase", "scatter")]
    danger = hunters + [near for tile in hunters for _, near in exits(rows, tile)]
    seen = {*danger, tile_of(me)}
    mine = [(near, step) for step, near in exits(rows, tile_of(me)) if near not in seen]
    seen.update(tile for tile, _ in mine)
    queue = deque(mine + [(tile, "") for tile in danger])
    escape: str = me["dir"]
    while queue:
        tile, first_step = queue.popleft()
        if first_step and tile in food:
            return first_step
        escape = first_step or escape
        for _, near in exits(rows, tile):
            if near not in seen:
                seen.add(near)
                queue.append((near, first_step))
    return escape


def play(messages: Iterable[str | bytes], send: Callable[[str], None]) -> None:
    seat, rows = None, []
    for message in map(json.loads, messages):
        if "error" in message:
            sys.exit(message["error"]["message"])
        elif "welcome" in message:
            seat = message["welcome"]["seat"]
        elif "maze" in message:
            rows = message["maze"]["rows"]
        elif "view" in message and seat is not None and message["view"]["phase"] != "over":
            send(json.dumps({"steer": {"dir": choose(rows, message["view"], seat)}}))


def socket_url(link: str) -> str:
    """A room's WebSocket, from its link as people paste it."""
    url = urlsplit(link.strip() if "://" in link else f"//{link.strip()}")
    host = url.netloc if url.scheme or url.port else f"{url.netloc}:{DEFAULT_PORT}"
    scheme = "wss" if url.scheme in ("https", "wss") else "ws"
    return f"{scheme}://{host}{url.path.rstrip('/.').removesuffix('/ws')}/ws"


def play_live(link: str) -> None:
    from websockets.sync.client import connect

    with connect(socket_url(link)) as socket:
        socket.send(json.dumps({"join": {"protocol": 1, "name": "Starter", "role": "player"}}))
        play(socket, socket.send)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play_live(sys.argv[1])
    else:
        play(sys.stdin.buffer, lambda line: print(line, flush=True))
