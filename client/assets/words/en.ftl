### Everything that the game says. To add a language, copy this file to TAG.ftl, such as de.ftl or
### pt-BR.ftl, and translate it. A message that a file lacks stays in English.

## The language itself

language-name = English
digit-separator = ,
list-of-two = { $first }, { $second }

## Shown by the web page when the game cannot run. Each is one line of plain text.

page-no-webgl = This browser cannot draw the game, because WebGL is off or missing. Turn on hardware acceleration in its settings, or try another browser.
page-stopped = The game has stopped. Reload the page to get back in.
page-not-loaded = The game could not be loaded. Check the connection and reload the page.

## Everywhere

ok = OK
done = Done
cancel = Cancel
close = Close
loading = Loading…
sound-on = Sound on
sound-off = Sound off
direction-up = Up
direction-left = Left
direction-down = Down
direction-right = Right

## The title

quick-play = Quick play
make-room = Make a room
join-by-code = Join by code
public-rooms = Public rooms
high-scores = High scores
watch-bots = Watch bots
settings = Settings
how-to-play = How to play
offer-tutorial = New here? Learn in a minute
playing-as = Playing as { $name }
no-showcase = No bots are playing on this server just now.
quit-title = Quit Pacarena?
quit-message = Any room that this computer hosts will close.
quit = Quit

## Rule sets

rules-party = Party
rules-party-aim = The highest score wins. Seeds grow back.
rules-party-means = Starfruit lets you catch moths, and rivals for their points.
rules-party-twist = The jaguar hunts the leader.
rules-royale = Royale
rules-royale-aim = The last one standing wins. Eating earns spare lives.
rules-royale-means = The river rises: keep to dry ground.
rules-royale-twist = Out? Play on as a spirit, and catch someone to get back in.
rules-classic = Classic
rules-classic-aim = Clear the maze together, level after level.
rules-classic-means = Starfruit turns the hunters into moths, worth up to 1,600.
rules-classic-twist = Three lives each, and one more at 10,000.
rules-labyrinth = Labyrinth
rules-labyrinth-aim = Eat everything in the labyrinth, together.
rules-labyrinth-means = The hunters always know the shortest way to you.
rules-labyrinth-twist = Starfruit turns them into moths. Three lives each.

## How to play

hunters = The hunters
item-starfruit = Starfruit
item-help-starfruit = You shine, and the hunters turn into moths.
item-moth = Moth
item-help-moth = Catch it while you shine.
item-jaguar = Jaguar
item-help-jaguar = It follows you.
item-owl = Owl
item-help-owl = It cuts you off.
item-bat = Bat
item-help-bat = It comes from the side.
item-viper = Viper
item-help-viper = It comes close, then shies away.
item-chilli = Chilli
item-help-chilli = You run faster for a while.
item-fern = Fern
item-help-fern = It hides you, so that nothing catches you.
item-firefly = Firefly
item-help-firefly = Your points count double for a while.
item-pod = Seed pod
item-help-pod = Points at once: more, the further behind you are.
practise = Practise for a minute
skip = Skip
lesson-keys = This is your paca. Steer with the arrow keys.
lesson-swipe = This is your paca. Swipe anywhere to steer.
lesson-pad = This is your paca. Steer with the arrows below.
lesson-eat = { $count ->
    [one] Eat 1 more seed. Turn early: your paca remembers.
   *[other] Eat { $count } more seeds. Turn early: your paca remembers.
}
lesson-starfruit = Keep away from the hunters, and take a starfruit.
lesson-moth = They are moths now. Catch one while you shine!
lesson-done = Well caught!
lesson-last-word = That is all there is to it. In a party, starfruit lets you catch your rivals too.

## Choosing a game

create = Create
change-game = Change the game
apply = Start with these
open-to = Open to
audience-friends = With the link
audience-anyone = Anyone (public)
audience-just-me = Just me
maze = Maze
maze-always-new = Always new
maze-small = Small
maze-large = Large
maze-standard = Standard
maze-twisty = Twisty
maze-own = Own maze
maze-preview = A maze of { $width } by { $height } tiles
choose-file = Choose a file
paste = Paste
nothing-pasted = Nothing could be pasted. Press Ctrl+V, or choose a file.
own-maze-help = A maze is text: # is a hedge, a full stop is a seed and o is a starfruit.
seats = Seats
bots = Bots
bot-random = Random
bot-greedy = Greedy
bot-pacer = Pacer
bot-careful = Careful
bot-ace = Ace
bot-help-random = They wander about.
bot-help-greedy = They run for the nearest seed.
bot-help-pacer = They play about as well as you do.
bot-help-careful = They dodge, hunt and give nothing away.
bot-help-ace = They plan far ahead. Good luck.
difficulty = Difficulty
difficulty-gentle = Gentle
difficulty-normal = Normal
difficulty-hard = Hard
round-length = Round length
match-length = Match
first-to = { $wins ->
    [0] Endless
   *[other] First to { $wins }
}
teams = Teams
count-teams = { $count ->
    [0] None
   *[other] { $count } teams
}
team-0 = Team Sun
team-1 = Team River
team-2 = Team Orchid
team-3 = Team Fern
pickups = Pick-ups
cannot-host = Cannot host
server = Server
server-here = On this computer
server-named = On { $server }
server-address = Server address
server-help = Name a server that your friends can reach, or leave this empty to host on this computer.

## Whether a game counts

form-counts = This game can count for the high scores.
counts = Counts for the high scores.
counts-if-chosen = Counts for the high scores if you choose.
unranked = { $cause ->
    [maze] Not ranked: another maze.
    [seats] Not ranked: another number of seats.
    [bots] Not ranked: other bots.
    [seed] Not ranked: a chosen seed.
    [round_seconds] Not ranked: another round length.
    [teams] Not ranked: teams.
    [difficulty] Not ranked: another difficulty.
    [pickups] Not ranked: no pick-ups.
    [handicap] Not ranked: a handicap.
    [pace] Not ranked: its pace was changed.
   *[other] Not ranked.
}
enter-score = Enter my score in the high scores

## Joining and inviting

room-code = Room code
join = Join
backspace = Delete a letter
joining = Joining…
type-code = Type the room's code, or paste its link.
type-link = Type or paste the host's link.
no-public-rooms = No public rooms just now.
room-showcase = Bot showcase
room-open = Open room
room-of-host = { $name }'s room
room-seats = { $players } of { $seats } playing
room-is-locked = Locked
room-has-closed = Closed
watch-room = Watch: { $room }
invite = Invite
invite-friends = Invite friends
qr-code = QR code of the room's link
code-is-hidden = The code and the link are hidden, as you chose in the settings.
link-only = By link only
copy-link = Copy link
share-link = Share link
link-to-watch = Link to watch
link-copied = Link copied
link-not-copied = The link could not be copied. Read it out, or show the QR code.
reach-computer = This link works only on this computer.
reach-network = This link works only on this network.
reach-anyone = Anyone who can reach this address can join.

## High scores and replays

scores-people = People
scores-solo = Solo
scores-bots = Bots
scores-older = From version 0.1
no-scores = No scores yet. A game says before it starts whether it counts.
score-entry = { $rank }. { $name }, { $score }: watch the replay
open-replay = Open a replay file
replay = Replay
best-moment = Best moment
watch-again = Watch again
back-to-round = Your round is on!
timeline = Time
play = Play
pause = Pause
step = Step
speed = Speed
share = Share

## Settings

your-name = Your name
shuffle = Invent a name
language = Language
language-of-system = Automatic
large-text = Large text
reduced-flashing = Reduced flashing
hide-code = Hide room codes
sound-and-controls = Sound and controls
sound = Sound
music-volume = Music
effects-volume = Effects
on-screen-pad = On-screen pad
keys = Keys
key-binding = { $purpose }: { $key }
key-second-set = { $direction }, second set
press-a-key = Press the new key, or Esc.
reset-keys = Reset
mute = Mute
steer = Steer

## In a room

board = The maze
you = YOU
extra-life = Extra life
warm-up = Warm-up
ready = Ready
go = Go!
level = Level { $level }
level-cleared = Level { $level } cleared
seeds-left = { $count } left
next-life = Next life in { $count }
reminder = How to play
advice-come-back = Catch someone to get back in
advice-haunt = No comebacks left: haunt the rest
advice-out-of-lives = Out of lives: the others play on
advice-flood = Get out of the water!
advice-flood-coming = The river is rising
start-game = Start game
take-seat = Take a seat
your-team = { $team }: change
show-plans = Show plans
waiting-for-host = Waiting for { $name } to start.
host-away = { $minutes ->
    [one] { $name } is away, and stays host for 1 more minute.
   *[other] { $name } is away, and stays host for { $minutes } more minutes.
}
queue-place = { $place ->
    [1] No seat is free. You are next.
   *[other] No seat is free. You are number { $place } in line.
}
you-are-host = You are now the host. Host controls are in the menu.
you-have-a-seat = You have a seat!
you-are-called = In this room you are { $name }.
paused = Paused
paused-help = Steer to go on.
reconnecting = Reconnecting…
restarting = The server is restarting
reconnecting-soon = The game goes on by itself once the server answers.
reconnecting-long = No answer for { $time }. The server may be gone.
taken-over = Open somewhere else
taken-over-help = You opened this room in another tab or window, which has taken over.
take-back = Play here
connection = Connection: { $milliseconds } ms
connection-lost = No connection
net-graph = Connection graph
close-graph = Close the graph
net-summary = Ticks ahead: { $ahead }. Late turns: { $late }. Out of step: { $mismatches }.
net-ping = Ping: up to { $peak } ms
net-frame = Frame: up to { $peak } ms

## The ranking and the feed

ranking-row = { $rank }. { $name }, { $score }
row-host = host
row-away = away
row-left = left early
row-out = out
row-bot = bot
row-bot-random = random bot
row-bot-greedy = greedy bot
row-bot-pacer = matches you
row-bot-careful = careful bot
row-bot-ace = ace bot
count-watching = { $count } watching
count-wins = { $count ->
    [one] 1 win
   *[other] { $count } wins
}
news-caught-rival = { $name } caught { $victim }
news-fruit = { $name } found a treat: +{ $points }
news-moths = { $name } is on a moth run: +{ $points }
news-pickup = { $name }: { $pickup }
news-was-caught = { $name } was caught
news-washed-away = { $name } was washed away
news-takes-lead = { $name } takes the lead
news-extra-life = { $name } gains a life
news-comeback = { $name } is back in
news-joined = { $name } joined
news-fills-in = { $name } fills in

## Results

you-win = You win!
player-wins = { $name } wins!
champion = Champion: { $name }!
tie = A tie!
maze-cleared = Maze cleared!
game-over = Game over
results-summary = { $outcome } Your place: { $rank }. Your score: { $score }.
results-staying-in = Staying in ranks above points.
lead-changes = { $count ->
    [0] The lead never changed
    [one] The lead changed once
   *[other] The lead changed { $count } times
}
award-rivals = Big biter
award-moths = Moth catcher
award-seeds = Full cheeks
award-fruit = Gourmet
award-caught = Daredevil
count-points = { $count ->
    [one] 1 point
   *[other] { $count } points
}
count-rivals = { $count ->
    [one] 1 rival
   *[other] { $count } rivals
}
count-moths = { $count ->
    [one] 1 moth
   *[other] { $count } moths
}
count-seeds = { $count ->
    [one] 1 seed
   *[other] { $count } seeds
}
count-fruit = { $count ->
    [one] 1 treat
   *[other] { $count } treats
}
count-caught = { $count ->
    [one] caught once
   *[other] caught { $count } times
}
play-again = Play again
next-round = The next round starts in a moment.
next-round-of-match = First to { $wins } wins. The next round starts in a moment.
next-match = A new match starts in a moment.

## The menu and the host's controls

menu = Menu
resume = Resume
leave = Leave
leave-title = Leave the room?
leave-message = Your round is not over.
leave-message-host = You are the host, and others are still here.
just-watch = Just watch
watch-title = Give up your seat?
watch-message = Your round is not over, and somebody else may take the seat.
add-player = Add a player here
couch-prompt = New player: press a direction on { $keys } or on a gamepad. That will be yours.
couch-full = Nobody can be added while every seat is taken.
controller-taken = Somebody already steers with { $keys }.
controller-touch = Touch
controller-pad = Pad { $number }
remove-added = Remove added players
host-controls = Host controls
restart-round = Restart the round
restart-title = Restart the round?
restart-message = This round ends for everybody, with no winner.
restart = Restart
lock-room = Lock the room
new-link = New link
new-link-title = Replace the link?
new-link-message = The old link and the code stop working. Everybody here stays.
people-here = { $count ->
    [one] 1 person here
   *[other] { $count } people here
}
person-playing = playing
person-waiting = waiting for a seat
person-watching = watching
remove-person = Remove { $name }
handicaps = Handicaps
handicaps-help = A handicap multiplies a player's points, softens their losses and adds lives where they count. Everybody sees it. It starts with the next round.
handicap = { $level ->
    [0] None
    [1] Points ×1.5
    [2] Points ×2
   *[other] Points ×3
}
vote-out = Vote someone out
vote-help = With enough votes, that person is kept out for ten minutes.
vote-against = Vote against { $name }
votes = Votes: { $votes } of { $needed }
take-vote-back = Take my vote back

## What went wrong

failed = That did not work
cannot-join = Cannot join
out-of-room = Out of the room
cannot-play = Cannot play this
refused = That was not possible: { $reason }.
unreachable = Cannot reach { $server } ({ $cause }).
not-a-game-server = { $server } did not answer as a Pacarena server.
link-malformed = That is neither a room's code nor a link.
link-scheme = A link starts with http:// or https://.
link-port = { $port } is not a port number.
link-cut-short = The link is cut short: its end is missing.
replay-not-one = This file is not a Pacarena replay.
replay-too-new = This replay needs a later version of Pacarena.
replay-cut-short = The replay is cut short.
replay-damaged = The replay is damaged.

## A maze's faults, by their codes

maze-fault-at = Line { $line }, column { $column }: { $fault }
maze-fault-empty = Choose a file or paste a maze first.
maze-fault-too-large = A maze is at most 128 by 128 tiles.
maze-fault-unknown-character = A maze is made only of # % . o P G - = digits and spaces.
maze-fault-lone-tunnel = A burrow must be on the border, facing another on the opposite side.
maze-fault-tunnel-as-door = This = is no burrow. For the stump's door, write a - instead.
maze-fault-border-not-wall = The border is no hedge. Draw it with # or %.
maze-fault-unreachable-dot = No paca can reach this seed.
maze-fault-sealed-start = A paca that starts here can reach no food.
maze-fault-digits-as-tiles = Digits mark where pacas start. For hedges, write # instead.
maze-fault-nothing-to-eat = The maze has nothing to eat: it needs a full stop or an o.
maze-fault-too-many-seats = The maze has too little room for the players.

## A server's refusals, by their codes

refusal-wrong-version = This server runs another version of Pacarena. Reload the page, or update the game.
refusal-bad-message = The game and the server did not understand each other.
refusal-too-large = That is more than the server takes at once.
refusal-too-fast = Too much was sent too fast.
refusal-timed-out = The connection was silent for too long.
refusal-forbidden = { $cause ->
    [self] You cannot remove yourself.
    [pace] The pace of this game cannot be changed.
    [team] This game has no such team.
    [commands] Too much at once. Wait a second.
    [restarts] Too many new games. Wait a second.
   *[other] That is not allowed here.
}
refusal-not-host = Only the host can do that.
refusal-no-seat = { $cause ->
    [showcase] These seats stay with the bots.
    [lives] Your lives are used. You play in the next game.
    [next_round] You change teams after this round.
    [team] That team is full. You move when it has a seat.
   *[other] Every seat is taken. You get one when it is your turn.
}
refusal-idle = You did not steer for a minute, so a bot has your seat.
refusal-room-full = This room is full, even for watchers.
refusal-room-locked = The host has locked this room.
refusal-room-closed = This room has closed.
refusal-removed = You were removed from this room.
refusal-replaced = You opened this room somewhere else.
refusal-shutting-down = The server is shutting down.
refusal-no-such-room = There is no such room. Check the code; the room may have closed.
refusal-no-such-replay = The server does not have this replay, or no longer has it.
refusal-server-full = The server is full. Try again in a little while.
refusal-too-many-connections = Too many connections come from your network. Try again in a little while.
refusal-too-many-guesses = Too many wrong codes came from your network. Try again in a little while.
refusal-too-many-rooms = Too many rooms were made from your network. Try again in a little while.
refusal-banned = { $minutes ->
    [one] Your address is banned from this server for 1 more minute.
   *[other] Your address is banned from this server for { $minutes } more minutes.
}
refusal-old-link = The host has replaced this link. Ask for the new one.
refusal-host-only = Only this server's owner can do that.
refusal-storage-unavailable = Scores and replays cannot be read just now.
