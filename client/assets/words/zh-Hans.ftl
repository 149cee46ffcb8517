### Simplified Chinese, translated by a language model.

## The language itself

language-name = 简体中文
digit-separator = ,
list-of-two = { $first }，{ $second }

## Shown by the web page when the game cannot run. Each is one line of plain text.

page-no-webgl = 此浏览器无法绘制游戏，因为 WebGL 已关闭或不可用。请在浏览器设置中开启硬件加速，或换一个浏览器。
page-stopped = 游戏已停止。请刷新页面以重新进入。
page-not-loaded = 游戏加载失败。请检查网络连接并刷新页面。

## Everywhere

ok = 好
done = 完成
cancel = 取消
close = 关闭
loading = 加载中…
sound-on = 声音已开启
sound-off = 声音已关闭
direction-up = 上
direction-left = 左
direction-down = 下
direction-right = 右

## The title

quick-play = 快速开始
make-room = 创建房间
join-by-code = 输入房间号
public-rooms = 公开房间
high-scores = 排行榜
watch-bots = 观看机器人
settings = 设置
how-to-play = 玩法说明
offer-tutorial = 新手？一分钟学会
playing-as = 你的名字：{ $name }
no-showcase = 此服务器上暂时没有机器人对局。
quit-title = 退出 Pacarena？
quit-message = 本机托管的房间都会关闭。
quit = 退出

## Rule sets

rules-party = 派对
rules-party-aim = 得分最高者获胜。种子会重新长出。
rules-party-means = 吃下杨桃就能捉飞蛾，还能捉对手抢分。
rules-party-twist = 美洲豹专追领先者。
rules-royale = 生存
rules-royale-aim = 坚持到最后者获胜。多吃可获得额外生命。
rules-royale-means = 河水会上涨：请待在干地上。
rules-royale-twist = 出局了？化作幽灵继续，捉到一人即可复活。
rules-classic = 经典
rules-classic-aim = 齐心吃光迷宫，一关接一关。
rules-classic-means = 杨桃能把猎手变成飞蛾，每只最高 1,600 分。
rules-classic-twist = 每人三条命，10,000 分再加一条。
rules-labyrinth = 迷宫
rules-labyrinth-aim = 齐心吃光迷宫里的一切。
rules-labyrinth-means = 猎手总知道通向你的最短路线。
rules-labyrinth-twist = 杨桃能把它们变成飞蛾。每人三条命。

## How to play

hunters = 猎手
item-starfruit = 杨桃
item-help-starfruit = 你会发光，猎手会变成飞蛾。
item-moth = 飞蛾
item-help-moth = 趁发光时捉住它。
item-jaguar = 美洲豹
item-help-jaguar = 紧追不舍。
item-owl = 猫头鹰
item-help-owl = 在前方拦截。
item-bat = 蝙蝠
item-help-bat = 从侧面包抄。
item-viper = 蝰蛇
item-help-viper = 靠近后又会退开。
item-chilli = 辣椒
item-help-chilli = 短时间内跑得更快。
item-fern = 蕨叶
item-help-fern = 藏起来，谁也捉不到你。
item-firefly = 萤火虫
item-help-firefly = 短时间内得分加倍。
item-pod = 豆荚
item-help-pod = 立即得分，落后越多得分越多。
practise = 练习一分钟
skip = 跳过
lesson-keys = 这是你的驼鼠。用方向键控制它。
lesson-swipe = 这是你的驼鼠。在任意位置滑动来控制它。
lesson-pad = 这是你的驼鼠。用方向按钮控制它。
lesson-eat = 再吃 { $count } 颗种子。可以提前转向，它会记住。
lesson-starfruit = 躲开猎手，去吃一片杨桃。
lesson-moth = 它们变成飞蛾了。趁发光时捉住一只！
lesson-done = 捉得漂亮！
lesson-last-word = 就这么简单。在派对模式中，杨桃还能让你捉住对手。

## Choosing a game

create = 创建
change-game = 更改游戏
apply = 按此开始
open-to = 开放给
audience-friends = 有链接的人
audience-anyone = 所有人
audience-just-me = 仅自己
maze = 地图
maze-always-new = 每局全新
maze-small = 小型
maze-large = 大型
maze-standard = 标准
maze-twisty = 曲折
maze-own = 自制地图
maze-preview = { $width }×{ $height } 格的地图
choose-file = 选择文件
paste = 粘贴
nothing-pasted = 无法粘贴。请按 Ctrl+V，或选择文件。
own-maze-help = 地图是一段文本：# 是树篱，英文句点是种子，o 是杨桃。
seats = 座位
bots = 机器人
bot-random = 随机
bot-greedy = 贪吃
bot-pacer = 陪练
bot-careful = 谨慎
bot-ace = 王牌
bot-help-random = 它们四处乱逛。
bot-help-greedy = 它们直奔最近的种子。
bot-help-pacer = 它们的水平会向你看齐。
bot-help-careful = 它们会躲、会捉，毫不相让。
bot-help-ace = 它们深谋远虑。祝你好运。
difficulty = 难度
difficulty-gentle = 轻松
difficulty-normal = 普通
difficulty-hard = 困难
round-length = 每局时长
match-length = 赛制
first-to = { $wins ->
    [0] 不限局数
   *[other] 先胜 { $wins } 局
}
teams = 队伍
count-teams = { $count ->
    [0] 不分队
   *[other] { $count } 队
}
team-0 = 太阳队
team-1 = 河流队
team-2 = 兰花队
team-3 = 蕨叶队
pickups = 道具
cannot-host = 无法创建
server = 服务器
server-here = 在本机上
server-named = 在 { $server }
server-address = 服务器地址
server-help = 填写朋友们能访问的服务器；留空则在本机上创建。

## Whether a game counts

form-counts = 本局成绩可计入排行榜。
counts = 成绩计入排行榜。
counts-if-chosen = 成绩可自选计入排行榜。
unranked = { $cause ->
    [maze] 不计排名：非默认地图。
    [seats] 不计排名：非默认座位数。
    [bots] 不计排名：非默认机器人。
    [seed] 不计排名：指定了随机种子。
    [round_seconds] 不计排名：非默认时长。
    [teams] 不计排名：分队对战。
    [difficulty] 不计排名：非默认难度。
    [pickups] 不计排名：未开启道具。
    [handicap] 不计排名：有人获得让分。
    [pace] 不计排名：速度被调整过。
   *[other] 不计排名。
}
enter-score = 将我的成绩提交到排行榜

## Joining and inviting

room-code = 房间号
join = 加入
backspace = 删除一个字符
joining = 正在加入…
type-code = 输入房间号，或粘贴房间链接。
type-link = 输入或粘贴房主的链接。
no-public-rooms = 暂时没有公开房间。
room-showcase = 机器人表演赛
room-open = 开放房间
room-of-host = { $name } 的房间
room-seats = { $players }/{ $seats } 人在玩
room-is-locked = 已锁定
room-has-closed = 已关闭
watch-room = 观战：{ $room }
invite = 邀请
invite-friends = 邀请朋友
qr-code = 房间链接的二维码
code-is-hidden = 已按你的设置隐藏房间号和链接。
link-only = 仅限链接加入
copy-link = 复制链接
share-link = 分享链接
link-to-watch = 观战链接
link-copied = 链接已复制
link-not-copied = 无法复制链接。请念给对方，或出示二维码。
reach-computer = 此链接仅在本机有效。
reach-network = 此链接仅在当前网络内有效。
reach-anyone = 能访问此地址的人都可以加入。

## High scores and replays

scores-people = 玩家
scores-solo = 单人
scores-bots = 机器人
scores-older = 0.1 版的成绩
no-scores = 还没有成绩。每局开始前会说明是否计入排行榜。
score-entry = 第 { $rank } 名 { $name }，{ $score } 分：观看回放
open-replay = 打开回放文件
replay = 回放
best-moment = 精彩瞬间
watch-again = 再看一遍
back-to-round = 你的对局开始了！
timeline = 时间
play = 播放
pause = 暂停
step = 单步
speed = 速度
share = 分享

## Settings

your-name = 你的名字
shuffle = 随机起名
language = 语言
language-of-system = 跟随系统
large-text = 大号文字
reduced-flashing = 减少闪烁
hide-code = 隐藏房间号
sound-and-controls = 声音与操作
sound = 声音
music-volume = 音乐
effects-volume = 音效
on-screen-pad = 屏幕方向键
keys = 按键
key-binding = { $purpose }：{ $key }
key-second-set = { $direction }（第二组）
press-a-key = 请按新按键，或按 Esc 取消。
reset-keys = 恢复默认
mute = 静音
steer = 转向

## In a room

board = 迷宫
you = 你
extra-life = 生命 +1
warm-up = 热身
ready = 准备
go = 开始！
level = 第 { $level } 关
level-cleared = 第 { $level } 关通过
seeds-left = 剩余 { $count }
next-life = 再吃 { $count } 颗加命
reminder = 玩法
advice-come-back = 捉到一人即可复活
advice-haunt = 无法再复活：去追别人吧
advice-out-of-lives = 生命已用完：其他人继续
advice-flood = 快离开水面！
advice-flood-coming = 河水正在上涨
start-game = 开始游戏
take-seat = 入座
your-team = { $team }：换队
show-plans = 显示路线
waiting-for-host = 等待 { $name } 开始游戏。
host-away = 房主 { $name } 暂时离开，{ $minutes } 分钟后将移交房主。
queue-place = { $place ->
    [1] 没有空位。下一个就是你。
   *[other] 没有空位。你排在第 { $place } 位。
}
you-are-host = 你现在是房主。房主设置在菜单中。
you-have-a-seat = 你有座位了！
you-are-called = 你在此房间的名字是 { $name }。
paused = 已暂停
paused-help = 转向即可继续。
reconnecting = 正在重新连接…
restarting = 服务器正在重启
reconnecting-soon = 服务器响应后，游戏会自动继续。
reconnecting-long = 已有 { $time } 没有响应，服务器可能已关闭。
taken-over = 已在别处打开
taken-over-help = 你在另一个标签页或窗口打开了此房间，它已接管你的位置。
take-back = 在这里继续
connection = 网络：{ $milliseconds } 毫秒
connection-lost = 无连接
net-graph = 网络图表
close-graph = 关闭图表
net-summary = 超前 { $ahead } 帧，迟到转向 { $late } 次，失步 { $mismatches } 次
net-ping = 延迟：最高 { $peak } 毫秒
net-frame = 帧耗时：最高 { $peak } 毫秒

## The ranking and the feed

ranking-row = 第 { $rank } 名 { $name }，{ $score } 分
row-host = 房主
row-away = 暂离
row-left = 已离开
row-out = 出局
row-bot = 机器人
row-bot-random = 随机机器人
row-bot-greedy = 贪吃机器人
row-bot-pacer = 随你水平
row-bot-careful = 谨慎机器人
row-bot-ace = 王牌机器人
count-watching = { $count } 人观战
count-wins = { $count } 胜
news-caught-rival = { $name } 捉住了 { $victim }
news-fruit = { $name } 吃到美味：+{ $points }
news-moths = { $name } 连捉飞蛾：+{ $points }
news-pickup = { $name }：{ $pickup }
news-was-caught = { $name } 被捉住了
news-washed-away = { $name } 被河水冲走了
news-takes-lead = { $name } 取得领先
news-extra-life = { $name } 获得一条命
news-comeback = { $name } 复活了
news-joined = { $name } 加入了
news-fills-in = { $name } 前来替补

## Results

you-win = 你赢了！
player-wins = { $name } 获胜！
champion = 总冠军：{ $name }！
tie = 平局！
maze-cleared = 迷宫通关！
game-over = 游戏结束
results-summary = { $outcome } 你排第 { $rank } 名，得 { $score } 分。
results-staying-in = 存活优先于得分。
lead-changes = { $count ->
    [0] 领先者始终未变
   *[other] 领先者易主 { $count } 次
}
award-rivals = 捉人高手
award-moths = 捕蛾能手
award-seeds = 大胃王
award-fruit = 美食家
award-caught = 冒险家
count-points = { $count } 分
count-rivals = { $count } 名对手
count-moths = { $count } 只飞蛾
count-seeds = { $count } 颗种子
count-fruit = { $count } 份美味
count-caught = 被捉 { $count } 次
play-again = 再来一局
next-round = 下一局即将开始。
next-round-of-match = 先胜 { $wins } 局者夺冠。下一局即将开始。
next-match = 新一轮比赛即将开始。

## The menu and the host's controls

menu = 菜单
resume = 继续
leave = 离开
leave-title = 离开房间？
leave-message = 你的对局还没结束。
leave-message-host = 你是房主，房间里还有其他人。
just-watch = 仅观战
watch-title = 让出座位？
watch-message = 你的对局还没结束，座位可能被别人占用。
add-player = 添加本机玩家
couch-prompt = 新玩家：请在 { $keys } 或手柄上按一个方向，它就归你了。
couch-full = 座位已满，无法添加玩家。
controller-taken = { $keys } 已有人在用。
controller-touch = 触屏
controller-pad = 手柄 { $number }
remove-added = 移除已添加的玩家
host-controls = 房主设置
restart-round = 重开本局
restart-title = 重开本局？
restart-message = 本局将对所有人结束，不分胜负。
restart = 重开
lock-room = 锁定房间
new-link = 更换链接
new-link-title = 更换链接？
new-link-message = 旧链接和房间号将失效，房间里的人不受影响。
people-here = 房间内有 { $count } 人
person-playing = 游戏中
person-waiting = 等待座位
person-watching = 观战中
remove-person = 移除 { $name }
handicaps = 让分
handicaps-help = 让分会使该玩家得分按倍数增加、被捉时少扣分，并在有生命限制时增加生命。所有人都能看到，从下一局起生效。
handicap = { $level ->
    [0] 无
    [1] 得分 ×1.5
    [2] 得分 ×2
   *[other] 得分 ×3
}
vote-out = 投票移出玩家
vote-help = 票数足够时，此人十分钟内不能再进入。
vote-against = 投票移出 { $name }
votes = 票数：{ $votes }/{ $needed }
take-vote-back = 撤回我的投票

## What went wrong

failed = 操作失败
cannot-join = 无法加入
out-of-room = 已离开房间
cannot-play = 无法播放
refused = 无法完成：{ $reason }。
unreachable = 无法连接到 { $server }（{ $cause }）。
not-a-game-server = { $server } 不像是 Pacarena 服务器。
link-malformed = 这既不是房间号，也不是链接。
link-scheme = 链接应以 http:// 或 https:// 开头。
link-port = { $port } 不是有效的端口号。
link-cut-short = 链接不完整：缺少结尾部分。
replay-not-one = 此文件不是 Pacarena 回放。
replay-too-new = 此回放需要更新版本的 Pacarena。
replay-cut-short = 回放文件不完整。
replay-damaged = 回放文件已损坏。

## A maze's faults, by their codes

maze-fault-at = 第 { $line } 行第 { $column } 列：{ $fault }
maze-fault-empty = 请先选择文件或粘贴地图。
maze-fault-too-large = 地图最大为 128×128 格。
maze-fault-unknown-character = 地图只能包含 # % . o P G - =、数字和空格。
maze-fault-lone-tunnel = 洞口必须位于边界，且正对另一侧的洞口。
maze-fault-tunnel-as-door = 这个 = 不是洞口。树桩的门请用 - 表示。
maze-fault-border-not-wall = 边界不是树篱。请用 # 或 % 绘制。
maze-fault-unreachable-dot = 没有驼鼠能到达这颗种子。
maze-fault-sealed-start = 从这里出发的驼鼠吃不到任何食物。
maze-fault-digits-as-tiles = 数字表示驼鼠的起点。树篱请用 # 表示。
maze-fault-nothing-to-eat = 地图里没有食物：至少需要一个英文句点或 o。
maze-fault-too-many-seats = 地图容纳不下这些玩家。

## A server's refusals, by their codes

refusal-wrong-version = 服务器运行的是另一版本的 Pacarena。请刷新页面或更新游戏。
refusal-bad-message = 游戏与服务器之间的通信出错。
refusal-too-large = 内容超出了服务器的单次上限。
refusal-too-fast = 发送过于频繁。
refusal-timed-out = 连接长时间没有响应。
refusal-forbidden = { $cause ->
    [self] 不能移除自己。
    [pace] 无法调整本局的速度。
    [team] 本局没有这支队伍。
    [commands] 操作太快，请稍等。
    [restarts] 重开太频繁，请稍等。
   *[other] 这里不允许此操作。
}
refusal-not-host = 只有房主可以这样做。
refusal-no-seat = { $cause ->
    [showcase] 这些座位属于机器人。
    [lives] 你的生命已用完，请等下一局。
    [next_round] 本局结束后为你换队。
    [team] 该队已满，有空位时为你换队。
   *[other] 座位已满，轮到你时即可入座。
}
refusal-idle = 你一分钟没有操作，座位已交给机器人。
refusal-room-full = 房间已满，观战席也满了。
refusal-room-locked = 房主已锁定此房间。
refusal-room-closed = 此房间已关闭。
refusal-removed = 你已被移出此房间。
refusal-replaced = 你已在别处打开此房间。
refusal-shutting-down = 服务器正在关闭。
refusal-no-such-room = 没有这个房间。请检查房间号，房间也可能已关闭。
refusal-no-such-replay = 服务器上没有此回放，或已将其删除。
refusal-server-full = 服务器已满，请稍后再试。
refusal-too-many-connections = 来自你所在网络的连接过多，请稍后再试。
refusal-too-many-guesses = 你所在的网络输错房间号次数过多，请稍后再试。
refusal-too-many-rooms = 你所在的网络创建了过多房间，请稍后再试。
refusal-banned = 你的地址已被此服务器封禁，还剩 { $minutes } 分钟。
refusal-old-link = 房主已更换链接，请索取新链接。
refusal-host-only = 只有服务器的所有者可以这样做。
refusal-storage-unavailable = 暂时无法读取成绩和回放。
