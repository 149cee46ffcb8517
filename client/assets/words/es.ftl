language-name = Español
digit-separator = .
you = TÚ
player-number = J{ $number }
extra-life = Vida extra
player-wins = ¡Gana { $name }!
count-seeds = { $count ->
    [one] 1 semilla
   *[other] { $count } semillas
}
