### Spanish, translated by a language model.

## The language itself

language-name = Español
digit-separator = .
list-of-two = { $first }, { $second }

## Shown by the web page when the game cannot run. Each is one line of plain text.

page-no-webgl = Este navegador no puede dibujar el juego porque WebGL falta o está desactivado. Activa la aceleración por hardware en sus ajustes o prueba otro navegador.
page-stopped = El juego se ha detenido. Recarga la página para volver.
page-not-loaded = No se pudo cargar el juego. Comprueba la conexión y recarga la página.

## Everywhere

ok = Vale
done = Listo
cancel = Cancelar
close = Cerrar
loading = Cargando…
sound-on = Sonido activado
sound-off = Sonido desactivado
direction-up = Arriba
direction-left = Izquierda
direction-down = Abajo
direction-right = Derecha

## The title

quick-play = Jugar ya
make-room = Crear sala
join-by-code = Usar código
public-rooms = Salas públicas
high-scores = Récords
watch-bots = Ver bots
settings = Ajustes
how-to-play = Cómo se juega
offer-tutorial = ¿Empiezas? Aprende en un minuto
playing-as = Juegas como { $name }
no-showcase = Ahora no hay bots jugando en este servidor.
quit-title = ¿Salir de Pacarena?
quit-message = Se cerrarán las salas alojadas en este equipo.
quit = Salir

## Rule sets

rules-party = Fiesta
rules-party-aim = Gana quien sume más puntos. Las semillas rebrotan.
rules-party-means = Con una carambola atrapas polillas, y rivales para quitarles puntos.
rules-party-twist = El jaguar persigue a quien va primero.
rules-royale = Royale
rules-royale-aim = Gana quien aguante más. Comer da vidas extra.
rules-royale-means = El río crece: quédate en tierra seca.
rules-royale-twist = ¿Fuera? Sigue como espíritu y atrapa a alguien para volver.
rules-classic = Clásico
rules-classic-aim = Vaciar el laberinto en equipo, nivel tras nivel.
rules-classic-means = La carambola vuelve polillas a los cazadores: valen hasta 1.600.
rules-classic-twist = Tres vidas por paca, y otra a los 10.000.
rules-labyrinth = Laberinto
rules-labyrinth-aim = Comer todo lo que hay en el laberinto, en equipo.
rules-labyrinth-means = Los cazadores siempre saben el camino más corto hasta ti.
rules-labyrinth-twist = La carambola los vuelve polillas. Tres vidas por paca.

## How to play

hunters = Los cazadores
item-starfruit = Carambola
item-help-starfruit = Brillas, y los cazadores se vuelven polillas.
item-moth = Polilla
item-help-moth = Atrápala mientras brillas.
item-jaguar = Jaguar
item-help-jaguar = Te sigue el rastro.
item-owl = Búho
item-help-owl = Te corta el paso.
item-bat = Murciélago
item-help-bat = Llega por un flanco.
item-viper = Víbora
item-help-viper = Se acerca y luego se aparta.
item-chilli = Chile
item-help-chilli = Corres más durante un rato.
item-fern = Helecho
item-help-fern = Te esconde y nada te atrapa.
item-firefly = Luciérnaga
item-help-firefly = Tus puntos valen el doble un rato.
item-pod = Vaina
item-help-pod = Puntos al instante: más cuanto más atrás vayas.
practise = Practicar un minuto
skip = Saltar
lesson-keys = Esta es tu paca. Guíala con las flechas.
lesson-swipe = Esta es tu paca. Desliza el dedo para guiarla.
lesson-pad = Esta es tu paca. Guíala con los botones.
lesson-eat = { $count ->
    [one] Come 1 semilla más. Puedes girar antes del cruce.
   *[other] Come { $count } semillas más. Puedes girar antes del cruce.
}
lesson-starfruit = Evita a los cazadores y come una carambola.
lesson-moth = Ahora son polillas. ¡Atrapa una mientras brillas!
lesson-done = ¡Bien hecho!
lesson-last-word = Eso es todo. En una fiesta, la carambola también te deja atrapar rivales.

## Choosing a game

create = Crear
change-game = Cambiar el juego
apply = Empezar así
open-to = Acceso
audience-friends = Con el enlace
audience-anyone = Público
audience-just-me = Solo yo
maze = Mapa
maze-always-new = Siempre nuevo
maze-small = Pequeño
maze-large = Grande
maze-standard = Estándar
maze-twisty = Enredado
maze-own = Mapa propio
maze-preview = Un mapa de { $width } por { $height } casillas
choose-file = Elegir archivo
paste = Pegar
nothing-pasted = No se pudo pegar nada. Pulsa Ctrl+V o elige un archivo.
own-maze-help = Un mapa es texto: # es un seto, un punto es una semilla y o es una carambola.
seats = Plazas
bots = Bots
bot-random = Al azar
bot-greedy = Glotón
bot-pacer = Liebre
bot-careful = Prudente
bot-ace = As
bot-help-random = Deambulan sin rumbo.
bot-help-greedy = Van a por la semilla más cercana.
bot-help-pacer = Juegan más o menos a tu nivel.
bot-help-careful = Esquivan, cazan y no regalan nada.
bot-help-ace = Planean con mucha antelación. Suerte.
difficulty = Dificultad
difficulty-gentle = Suave
difficulty-normal = Normal
difficulty-hard = Difícil
round-length = Duración
match-length = Torneo
first-to = { $wins ->
    [0] Sin fin
   *[other] A { $wins } victorias
}
teams = Equipos
count-teams = { $count ->
    [0] Ninguno
   *[other] { $count } equipos
}
team-0 = Equipo Sol
team-1 = Equipo Río
team-2 = Equipo Orquídea
team-3 = Equipo Helecho
pickups = Objetos
cannot-host = No se puede alojar
server = Servidor
server-here = En este equipo
server-named = En { $server }
server-address = Dirección del servidor
server-help = Escribe un servidor al que lleguen tus amigos, o déjalo vacío para alojar en este equipo.

## Whether a game counts

form-counts = Esta partida puede contar para los récords.
counts = Cuenta para los récords.
counts-if-chosen = Cuenta para los récords si tú quieres.
unranked = { $cause ->
    [maze] Sin récords: otro mapa.
    [seats] Sin récords: otro número de plazas.
    [bots] Sin récords: otros bots.
    [seed] Sin récords: semilla fijada.
    [round_seconds] Sin récords: otra duración.
    [teams] Sin récords: hay equipos.
    [difficulty] Sin récords: otra dificultad.
    [pickups] Sin récords: no hay objetos.
    [handicap] Sin récords: hay ventajas.
    [pace] Sin récords: se cambió el ritmo.
   *[other] Sin récords.
}
enter-score = Inscribir mi puntuación en los récords

## Joining and inviting

room-code = Código de sala
join = Entrar
backspace = Borrar una letra
joining = Entrando…
type-code = Escribe el código de la sala o pega su enlace.
type-link = Escribe o pega el enlace de la sala.
no-public-rooms = Ahora no hay salas públicas.
room-showcase = Exhibición de bots
room-open = Sala abierta
room-of-host = Sala de { $name }
room-seats = Juegan { $players } de { $seats }
room-is-locked = Bloqueada
room-has-closed = Cerrada
watch-room = Mirar: { $room }
invite = Invitar
invite-friends = Invitar amigos
qr-code = Código QR del enlace de la sala
code-is-hidden = El código y el enlace están ocultos, como elegiste en los ajustes.
link-only = Solo con enlace
copy-link = Copiar enlace
share-link = Compartir enlace
link-to-watch = Enlace para mirar
link-copied = Enlace copiado
link-not-copied = No se pudo copiar el enlace. Díctalo o muestra el código QR.
reach-computer = Este enlace solo funciona en este equipo.
reach-network = Este enlace solo funciona en esta red.
reach-anyone = Puede entrar cualquiera que llegue a esta dirección.

## High scores and replays

scores-people = Personas
scores-solo = Solitario
scores-bots = Bots
scores-older = De la versión 0.1
no-scores = Aún no hay récords. Cada partida avisa antes si cuenta.
score-entry = { $rank }. { $name }, { $score }: ver la repetición
open-replay = Abrir una repetición
replay = Repetición
best-moment = Mejor momento
watch-again = Ver de nuevo
back-to-round = ¡Tu ronda empezó!
timeline = Tiempo
play = Reproducir
pause = Pausa
step = Avanzar un paso
speed = Velocidad
share = Compartir

## Settings

your-name = Tu nombre
shuffle = Inventar un nombre
language = Idioma
language-of-system = Automático
large-text = Texto grande
reduced-flashing = Menos destellos
hide-code = Ocultar códigos de sala
sound-and-controls = Sonido y controles
sound = Sonido
music-volume = Música
effects-volume = Efectos
on-screen-pad = Cruceta en pantalla
keys = Teclas
key-binding = { $purpose }: { $key }
key-second-set = { $direction }, grupo 2
press-a-key = Pulsa la nueva tecla, o Esc.
reset-keys = Restablecer
mute = Silenciar
steer = Guiar

## In a room

board = El laberinto
you = TÚ
extra-life = Vida extra
warm-up = Práctica
ready = Atención
go = ¡Ya!
level = Nivel { $level }
level-cleared = Nivel { $level } superado
seeds-left = { $count ->
    [one] Queda 1
   *[other] Quedan { $count }
}
next-life = Otra vida en { $count }
reminder = Cómo se juega
advice-come-back = Atrapa a alguien para volver
advice-haunt = Ya no puedes volver: acecha al resto
advice-out-of-lives = Sin vidas: los demás siguen
advice-flood = ¡Sal del agua!
advice-flood-coming = El río está creciendo
start-game = Empezar
take-seat = Entrar a jugar
your-team = { $team }: cambiar
show-plans = Ver planes
waiting-for-host = Esperando a que { $name } empiece.
host-away = { $minutes ->
    [one] { $name } no está; dirige la sala 1 minuto más.
   *[other] { $name } no está; dirige la sala { $minutes } minutos más.
}
queue-place = { $place ->
    [1] No hay plaza libre. Te toca la próxima.
   *[other] No hay plaza libre. Eres el n.º { $place } de la cola.
}
you-are-host = Ahora diriges la sala. Los controles están en el menú.
you-have-a-seat = ¡Ya tienes plaza!
you-are-called = En esta sala eres { $name }.
paused = En pausa
paused-help = Muévete para seguir.
reconnecting = Reconectando…
restarting = El servidor se está reiniciando
reconnecting-soon = El juego seguirá solo cuando responda el servidor.
reconnecting-long = Sin respuesta desde hace { $time }. Puede que el servidor ya no esté.
taken-over = Abierta en otro sitio
taken-over-help = Abriste esta sala en otra pestaña o ventana, que ha tomado el relevo.
take-back = Jugar aquí
connection = Conexión: { $milliseconds } ms
connection-lost = Sin conexión
net-graph = Gráfico de conexión
close-graph = Cerrar el gráfico
net-summary = Adelanto: { $ahead }. Giros tardíos: { $late }. Desfases: { $mismatches }.
net-ping = Ping: hasta { $peak } ms
net-frame = Imagen: hasta { $peak } ms

## The ranking and the feed

ranking-row = { $rank }. { $name }, { $score }
row-host = dirige
row-away = ausente
row-left = se fue
row-out = fuera
row-bot = bot
row-bot-random = bot al azar
row-bot-greedy = bot glotón
row-bot-pacer = a tu nivel
row-bot-careful = bot prudente
row-bot-ace = bot as
count-watching = { $count } mirando
count-wins = { $count ->
    [one] 1 victoria
   *[other] { $count } victorias
}
news-caught-rival = { $name } atrapó a { $victim }
news-fruit = { $name } halló un manjar: +{ $points }
news-moths = { $name } encadena polillas: +{ $points }
news-pickup = { $name }: { $pickup }
news-was-caught = Atraparon a { $name }
news-washed-away = El río se llevó a { $name }
news-takes-lead = { $name } toma la delantera
news-extra-life = { $name } gana una vida
news-comeback = { $name } vuelve al juego
news-joined = { $name } ha entrado
news-fills-in = { $name } ocupa la plaza

## Results

you-win = ¡Has ganado!
player-wins = ¡Gana { $name }!
champion = ¡{ $name } gana el torneo!
tie = ¡Empate!
maze-cleared = ¡Laberinto superado!
game-over = Fin de la partida
results-summary = { $outcome } Tu puesto: { $rank }. Tus puntos: { $score }.
results-staying-in = Seguir en pie cuenta más que los puntos.
lead-changes = { $count ->
    [0] El liderato no cambió
    [one] El liderato cambió una vez
   *[other] El liderato cambió { $count } veces
}
award-rivals = Gran mordisco
award-moths = Cazapolillas
award-seeds = Buen diente
award-fruit = Gourmet
award-caught = Sin miedo
count-points = { $count ->
    [one] 1 punto
   *[other] { $count } puntos
}
count-rivals = { $count ->
    [one] 1 rival
   *[other] { $count } rivales
}
count-moths = { $count ->
    [one] 1 polilla
   *[other] { $count } polillas
}
count-seeds = { $count ->
    [one] 1 semilla
   *[other] { $count } semillas
}
count-fruit = { $count ->
    [one] 1 manjar
   *[other] { $count } manjares
}
count-caught = { $count ->
    [one] 1 captura
   *[other] { $count } capturas
}
play-again = Otra vez
next-round = La próxima ronda empieza enseguida.
next-round-of-match = Torneo a { $wins } victorias. La próxima ronda empieza enseguida.
next-match = Enseguida empieza otro torneo.

## The menu and the host's controls

menu = Menú
resume = Seguir
leave = Salir
leave-title = ¿Salir de la sala?
leave-message = Tu ronda no ha terminado.
leave-message-host = Diriges la sala, y aún hay gente en ella.
just-watch = Solo mirar
watch-title = ¿Dejar tu plaza?
watch-message = Tu ronda no ha terminado, y otra persona puede ocupar la plaza.
add-player = Añadir a alguien aquí
couch-prompt = Quien se une: pulsa una dirección en { $keys } o en un mando. Serán tus controles.
couch-full = No se puede añadir a nadie sin plazas libres.
controller-taken = Alguien ya juega con { $keys }.
controller-touch = Táctil
controller-pad = Mando { $number }
remove-added = Quitar a los añadidos
host-controls = Dirigir la sala
restart-round = Reiniciar la ronda
restart-title = ¿Reiniciar la ronda?
restart-message = La ronda acaba para todos, sin que nadie gane.
restart = Reiniciar
lock-room = Bloquear la sala
new-link = Nuevo enlace
new-link-title = ¿Cambiar el enlace?
new-link-message = El enlace anterior y el código dejan de funcionar. Quien ya está aquí se queda.
people-here = { $count ->
    [one] 1 persona aquí
   *[other] { $count } personas aquí
}
person-playing = jugando
person-waiting = esperando plaza
person-watching = mirando
remove-person = Expulsar a { $name }
handicaps = Ventajas
handicaps-help = Una ventaja multiplica los puntos de alguien, reduce sus pérdidas y le da vidas donde cuentan. Todos la ven. Empieza en la próxima ronda.
handicap = { $level ->
    [0] Ninguna
    [1] Puntos ×1,5
    [2] Puntos ×2
   *[other] Puntos ×3
}
vote-out = Votar una expulsión
vote-help = Con votos suficientes, esa persona queda fuera diez minutos.
vote-against = Votar contra { $name }
votes = Votos: { $votes } de { $needed }
take-vote-back = Retirar mi voto

## What went wrong

failed = No ha funcionado
cannot-join = No se puede entrar
out-of-room = Fuera de la sala
cannot-play = No se puede reproducir
refused = No ha sido posible: { $reason }.
unreachable = No se puede conectar con { $server } ({ $cause }).
not-a-game-server = { $server } no respondió como un servidor de Pacarena.
link-malformed = Eso no es un código de sala ni un enlace.
link-scheme = Un enlace empieza por http:// o https://.
link-port = { $port } no es un número de puerto.
link-cut-short = El enlace está cortado: le falta el final.
replay-not-one = Este archivo no es una repetición de Pacarena.
replay-too-new = Esta repetición necesita una versión más nueva de Pacarena.
replay-cut-short = La repetición está incompleta.
replay-damaged = La repetición está dañada.

## A maze's faults, by their codes

maze-fault-at = Línea { $line }, columna { $column }: { $fault }
maze-fault-empty = Antes elige un archivo o pega un mapa.
maze-fault-too-large = Un mapa mide como mucho 128 por 128 casillas.
maze-fault-unknown-character = Un mapa solo lleva # % . o P G - = cifras y espacios.
maze-fault-lone-tunnel = Una madriguera va en el borde, frente a otra en el lado opuesto.
maze-fault-tunnel-as-door = Este = no es una madriguera. Para la puerta del tocón, escribe un -.
maze-fault-border-not-wall = El borde no es un seto. Dibújalo con # o %.
maze-fault-unreachable-dot = Ninguna paca llega a esta semilla.
maze-fault-sealed-start = Una paca que salga de aquí no llega a la comida.
maze-fault-digits-as-tiles = Las cifras marcan las salidas de las pacas. Para los setos, escribe #.
maze-fault-nothing-to-eat = El mapa no tiene comida: necesita un punto o una o.
maze-fault-too-many-seats = En el mapa no caben los jugadores.

## A server's refusals, by their codes

refusal-wrong-version = Este servidor usa otra versión de Pacarena. Recarga la página o actualiza el juego.
refusal-bad-message = El juego y el servidor no se han entendido.
refusal-too-large = Es más de lo que el servidor admite de una vez.
refusal-too-fast = Se envió demasiado y muy deprisa.
refusal-timed-out = La conexión estuvo demasiado tiempo en silencio.
refusal-forbidden = { $cause ->
    [self] No puedes expulsarte.
    [pace] No se puede cambiar el ritmo de esta partida.
    [team] Esta partida no tiene ese equipo.
    [commands] Demasiado a la vez. Espera un segundo.
    [restarts] Demasiadas partidas nuevas. Espera un segundo.
   *[other] Eso no se permite aquí.
}
refusal-not-host = Eso solo puede hacerlo quien dirige la sala.
refusal-no-seat = { $cause ->
    [showcase] Estas plazas son de los bots.
    [lives] No te quedan vidas. Juegas en la próxima partida.
    [next_round] Cambias de equipo tras esta ronda.
    [team] Ese equipo está lleno. Pasarás cuando tenga plaza.
   *[other] No hay plazas libres. Tendrás una cuando te toque.
}
refusal-idle = Llevabas un minuto sin moverte, y un bot tiene tu plaza.
refusal-room-full = La sala está llena, incluso para mirar.
refusal-room-locked = La sala está bloqueada.
refusal-room-closed = Esta sala se ha cerrado.
refusal-removed = Te han expulsado de esta sala.
refusal-replaced = Abriste esta sala en otro sitio.
refusal-shutting-down = El servidor se está apagando.
refusal-no-such-room = Esa sala no existe. Revisa el código; puede que se haya cerrado.
refusal-no-such-replay = El servidor no tiene esta repetición, o ya la borró.
refusal-server-full = El servidor está lleno. Inténtalo dentro de un rato.
refusal-too-many-connections = Hay demasiadas conexiones desde tu red. Inténtalo dentro de un rato.
refusal-too-many-guesses = Han llegado demasiados códigos erróneos desde tu red. Inténtalo dentro de un rato.
refusal-too-many-rooms = Se han creado demasiadas salas desde tu red. Inténtalo dentro de un rato.
refusal-banned = { $minutes ->
    [one] Tu dirección está vetada en este servidor 1 minuto más.
   *[other] Tu dirección está vetada en este servidor { $minutes } minutos más.
}
refusal-old-link = Este enlace se ha cambiado por otro. Pide el nuevo.
refusal-host-only = Eso solo puede hacerlo quien lleva este servidor.
refusal-storage-unavailable = Ahora no se pueden leer récords ni repeticiones.
