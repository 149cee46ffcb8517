language-name = English
digit-separator = ,
you = YOU
player-number = P{ $number }
extra-life = Extra life
player-wins = { $name } wins!
count-seeds = { $count ->
    [one] 1 seed
   *[other] { $count } seeds
}
