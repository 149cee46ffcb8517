language-name = 简体中文
digit-separator = ,
you = 你
player-number = { $number }P
extra-life = 生命 +1
player-wins = { $name } 获胜！
count-seeds = { $count } 颗种子
