### The words of the table, in Fluent's syntax: https://projectfluent.org
### For another language, copy this file under that language's code, and translate it.

language-name = English
# ltr or rtl
language-direction = ltr

## The rules. Each line is a paragraph, and a game's first is its goal.

rules-backgammon =
    Bring all fifteen of your checkers home, and bear them off before your opponent does.
    Your checkers go round the board from point 24 down to point 1. Points 1 to 6 are your home. Your opponent goes the other way.
    Each die moves one checker so many points, and the same checker may take both. A double is played four times. You must play as much of the roll as you can.
    You may not land where two or more opposing checkers stand. A lone one is hit, and goes to the bar. A player with a checker on the bar must bring it in, in the opponent's home, before any other moves.
    Once all your checkers are home, a die bears one off from the point of its number. If none is that far back, it takes the rearmost.
    A win counts one point. If the loser has borne off nothing it is a gammon, and counts two.
rules-cube =
    If the loser also has a checker on the bar or in the winner's home, it is a backgammon, and counts three.
    Before you roll, you may offer to double the stake with the cube. Your opponent passes and loses the present stake, or takes, and then alone may double next.
    A match is played to a number of points. When a player first needs just one more, the next game has no doubling: that is the Crawford rule.
rules-nackgammon = In Nackgammon each side starts with four checkers at the back, on its 24-point and its 23-point.
rules-tavla = Tavla has no doubling cube, and no win counts more than two points.
rules-draughts =
    Capture all of your opponent's pieces, or leave them without a move.
    A man moves one square diagonally forwards. It captures by jumping a neighbour, forwards or backwards, and goes on jumping as long as it can.
    Capturing is compulsory, and you must choose a way that takes the most pieces.
    A man whose move ends on the far row becomes a king. A king moves and captures along a whole diagonal.
    The game is drawn when a position comes for the third time, or when kings have long moved without a capture.
rules-gomoku =
    Be the first to get five stones in a row: across, down or diagonally.
    Black begins, and the players place one stone in turn on any free point.
    In freestyle a longer row wins too. Under exactly five it does not.
    In renju Black needs exactly five, and may not make a longer row, two fours at once, or two open threes at once.
rules-connect6 =
    Be the first to get six or more stones in a row: across, down or diagonally.
    Black begins with one stone. From then on each player places two stones in a turn, on any free points.
rules-pikkpakk =
    Surround the red marble with four of your own: above, below and on both sides.
    A move slides a row or a column of exactly seven touching marbles by one place. At least four of them must be yours, and none may leave the board.
    Whoever surrounds the red marble wins, no matter who made the move. A player who cannot move loses.
    The game is drawn when a position comes for the third time, or after 200 slides.

## The right cube action. The cube is centred or owned; the answer is take, pass or beaver.

advice-answer = { $taker } should { $answer }.
advice-no-cube = { $doubler } has no cube decision here.
advice-too-good = Too good to double: { $doubler } should play on for the gammon.
advice-double =
    { $cube ->
        [owned] { $doubler } should redouble, and { $taker } should { $answer }.
       *[centred] { $doubler } should double, and { $taker } should { $answer }.
    }
advice-no-double =
    { $cube ->
        [owned] { $doubler } should not redouble: { $taker } would { $answer }.
       *[centred] { $doubler } should not double: { $taker } would { $answer }.
    }
answer-take = take
answer-pass = pass
answer-beaver = beaver

## The window

draughts = Draughts
gomoku = Gomoku
connect6 = Connect6
pikk-pakk = Pikk Pakk
another-table = Another table
study = Study
table = Table
another-person = Another person
the-two-of-you-share = The two of you share this board
something-went-wrong = Something went wrong
not-being-saved = The game is not being saved: { $fault }. Save as, in the Game menu, can keep it elsewhere.
exists-already = { $file } exists already.
keep-it = Keep it
replace-it = Replace it
save = Save
take-this-whole-folder = Take this whole folder
open = Open
up-a-folder = Up a folder
your-earlier-games = Your earlier games
turn-the-board = Turn the board
drag-with-the-right-button = Drag with the right button, or Shift and the arrows
zoom = Zoom
the-wheel-or-and = The wheel, or + and -
any-control = Any control
tab-goes-round-space-presses = Tab goes round, Space presses, and Esc leaves
about-the-program = A backgammon player that has taught itself. It is free software, under the MIT or the Apache 2.0 licence, as you choose.
about-translations = Languages other than English were translated by a language model.
slow = Slow
normal = Normal
fast = Fast
none = None
the-systems = The system's
settings = Settings
language = Language
volume = Volume
animation = Animation
hands = Hands
shown = Shown
hidden = Hidden
fine = Fine
quick = Quick
drawn-with = Drawn with { $renderer }.
thinking = Thinking…
the-tutor-is-looking = The tutor is looking…
rolling-out = Rolling out…
analysing = Analysing…

## Backgammon: playing

double-to = Double to { $cube }?
double = Double
cancel = Cancel
give-up-the-game = Give up the game?
a-single-game = A single game
a-gammon = A gammon
a-backgammon = A backgammon
play-on = Play on
the-tutor-says = The tutor says: { $grade }
choosing-loses-of-equity = Choosing { $choice } loses { $loss } of equity.
think-again = Think again
hint = Hint
go-ahead = Go ahead
position-from-id = A position from its ID
an-xgid-or-a-gnubg = An XGID or a GNUbg ID
study-it = Study it
change-it = Change it
start-a-new-game-there = Start a new game there
study-a-match-or-go = Study a match, or go on with a saved game
add-a-match-or-a = Add a match, or a folder of them, to your history
save-the-position-as-a = Save the position as a picture
save-as-mat-to-share = Save as .mat to share, or as .json to go on later
save-the-analysis-as-a = Save the analysis as a web page
play-against-your-own-network = Play against your own network
go-on = Go on
add-the-matches = Add the matches
move = Move
click-a-checker-to-play = Click a checker to play the die with the ring, or drag it. A click on the dice swaps them
make-a-point-bear-off = Make a point, bear off
click-the-point-or-the = Click the point, or the tray
roll-end-the-turn = Roll, end the turn
click-the-dice-or-the = Click the dice or the middle of the board, or Enter
click-the-cube-or-d = Click the cube, or D
move-by-keys = Move by keys
arrows-choose-and-space-lifts = Arrows choose and Space lifts and sets down; or M to type
in-a-list-of-plays = In a list of plays
z-shows-the-next-and = Z shows the next, and 1 to 9 tick for a rollout; Y turns the tabs
in-a-review = In a review
left-and-right-step-up = Left and Right step, Up and Down go by mistakes, PgUp and PgDn by games
which-of-these-are-you = Which of these are you?
name-in-matches = { $name }, in { $matches }
green = Green
blue = Blue
maple = Maple
home-board = Home board
on-the-right = On the right
on-the-left = On the left
board = Board
your-checkers = Your checkers
light = Light
dark = Dark
tutor = Tutor
warn-before-a-mistake = Warn before a mistake
that-loses-at-least = That loses at least
opponents-network = Opponent's network
built-in = Built in
use-the-built-in-one = Use the built-in one
the-dice = The dice
this-game-is-played-with = This game is played with your own dice.
dice-commitment = Every roll was fixed before the first move by a secret seed, which the opponent never sees. Its SHA-256 is:
this-command-lists-the-rolls = This command lists the rolls, and gives the same SHA-256:
show-the-seed-now-and = Show the seed now, and with it the rolls to come
guest = Guest
back = Back
new-game = New game
how-is-it-played = How is it played?
dice = Dice
thrown-here = Thrown here
real-typed-in = Real, typed in
start = Start
the-device = The device
your-name = Your name
names = Names
game = Game
form-of-play = Play
a-match = A match
for-money = For money
points = Points
clock = Clock
rules = Rules
doubling-cube = Doubling cube
jacoby = Jacoby
beavers = Beavers
minutes-a-point = minutes a point,
seconds-of-delay = seconds of delay
you = You
bottom = Bottom
top = Top
checker-is-stuck = That checker cannot move.
no-play = No play
take = Take
pass = Pass
beaver = Beaver
raccoon = Raccoon
resign = Resign
no-double = No double
money = Money
match-to = Match to { $points }
crawford = Crawford
nackgammon = Nackgammon
tavla = Tavla
backgammon = Backgammon
so-many-games = { $trials } games
exact = exact
plies = { $ply }-ply
blunder = blunder
error = error
doubtful = doubtful
a-small-slip = a small slip
beginner = Beginner
has-only-just-learned-the = Has only just learned the rules
casual = Casual
plays-now-and-then-and = Plays now and then, and often slips
intermediate = Intermediate
knows-the-ideas-and-misses = Knows the ideas, and misses the details
advanced = Advanced
a-good-club-player = A good club player
expert = Expert
a-strong-tournament-player = A strong tournament player
master = Master
stronger-than-nearly-any-person = Stronger than nearly any person
grandmaster = Grandmaster
looks-further-ahead-and-takes = Looks further ahead, and takes longer
champion = Champion
plays-close-decisions-out-and = Plays close decisions out, and is slowest
openings = Openings
middle-games = Middle games
blitzes = Blitzes
primes = Primes
holding-games = Holding games
back-games = Back games
containment = Containment
bearing-off-in-contact = Bearing off in contact
races = Races
missed-doubles = Missed doubles
wrong-doubles = Wrong doubles
wrong-takes = Wrong takes
wrong-passes = Wrong passes
not-your-turn = it is not your turn
that-checker-cannot-go-there = that checker cannot go there
nothing-to-decide = there is nothing to decide
nothing-to-undo = there is nothing to take back in this game
the-built-in-network-is = The built-in network is back, because { $fault }.
left-as-it-is = { $fault }. It has been left as it is.
player = Player
roll-out = Roll out
review-this-match = Review this match
set-up-a-position = Set up a position
ask-position-from-id = A position from its ID…
copy-the-xgid = Copy the XGID
copy-the-gnubg-id = Copy the GNUbg ID
copy-as-a-picture = Copy as a picture
save-as-a-picture = Save as a picture…
ask-your-progress = Your progress…
practise-your-mistakes = Practise your mistakes
add-matches-to-your-history = Add matches to your history…
ask-new-game = New game…
ask-open = Open…
ask-earlier-games = Earlier games…
save-as = Save as…
retype-the-real-dice = Retype the real dice
type-a-move = Type a move
ask-resign = Resign…
check-the-dice = Check the dice…
the-rules = The rules
home-view = Home view
view-from-above = View from above
ask-settings = Settings…
load-weights = Load weights…
pointer-and-keys = Pointer and keys
about = About
undo = Undo
stop = Stop
stop-adding = Stop adding
roll = Roll
ask-double = Double…
done = Done
next-game = Next game
new-match = New match
wins-the-opening-roll = { $name } wins the opening roll.
could-not-play = { $name } could not play { $dice }.
has-played = { $name } played { $dice }: { $play }.
doubles-to = { $name } doubles to { $cube }.
takes = { $name } takes.
has-beavered = { $name } beavers.
passes = { $name } passes.
resigns = { $name } resigns.
so-many-pips = { $pips } pips
score-pips = { $name }: score { $score }, { $pips } pips
to-decide = { $name } to decide
analysed-so-far = Analysing… { $percent }%
adding-to-your-history-of = Adding to your history: { $done } of { $files }.
type-the-opening-roll-s = Type the opening roll, { $name }'s die first.
type-the-dice-for = Type the dice for { $name }.
to-roll-or-double = { $name } to roll or double.
to-take-the-cube-at = { $name } to take the cube at { $cube }, or pass.
dice-to-play = { $name } to play { $dice }.
how-to-end-the-turn = Click the dice to end the turn.
wins-a-gammon = { $name } wins { $points } points with a gammon.
wins-a-backgammon = { $name } wins { $points } points with a backgammon.
wins-points =
    { $points ->
        [one] { $name } wins 1 point.
       *[other] { $name } wins { $points } points.
    }
you-win-the-match = You win the match!
you-win = You win!
wins-the-match = { $name } wins the match
wins-the-game = { $name } wins
there-is-no-decision-in = there is no decision in this position
there-is-no-position-on = there is no position on the board
the-problem-has-to-be = the problem has to be answered first
nothing-to-decide-there = there is nothing to decide in that position
no-play-is-ticked = no play is ticked
copied = Copied { $id }
there-is-no-review-to = there is no review to save
save-this-match-as-mat = save this match as .mat: .json is for the game in play
the-network-is-loaded = The network is loaded.
the-game-is-not-on = the game is not on the board
has-run-out-of-time = { $name } has run out of time.
taken-back-the-dice-stay = Taken back. The dice stay the same.
the-roll-is-taken-back = The roll is taken back.
declines-and-plays-on-for = { $name } declines, and plays on for more.
the-built-in-opponent-takes = The built-in opponent takes over, because { $fault }.
sorry = Sorry, { $cause }.
your-turn = your turn
the-solution = the solution
practice = practice
a-position = a position
rolled-out = { $room }, rolled out
there-is-no-move-to = There is no move to review.
about-this-file = About this file
copied-the-picture = Copied the picture.

## Backgammon: studying

earlier-games = Earlier games
played-here = Played here
in-your-history = In your history
close = Close
go-on-with-it = Go on with it
take-it-out-of-the = Take it out of the history
review = Review
date = Date
opponent = Opponent
terms = Terms
result = Result
stands = Stands
won = Won
lost = Lost
level-score = Level
add-matches = Add matches…
your-progress = Your progress
history-is-empty = Each match that you finish here is judged and kept. You can also add the matches that you have played elsewhere.
practise = Practise
your-pr-lower-is-better = Your PR (lower is better)
checker-play = Checker play
cube = Cube
matches = Matches
decisions = Decisions
latest-matches = Latest matches
by-month = By month
chart-note = The line is the PR of { $smoothed } together. A dot opens its match.
month-rating = { $month }: PR { $rating }, matches: { $matches }
match-rating = { $date } against { $opponent }: PR { $rating }
where-the-cube-costs = Where the cube costs
where-the-checkers-cost = Where the checkers cost
mistakes = Mistakes
share-of-your-pr = Share of your PR
choose-a-row-to-see = Choose a row to see its positions, the worst first.
problems-from-your-errors = Problems from your errors
problems-due = { $due } due again, { $new } new
no-match-that-can-be = no match that can be read is there
left-out = Left out: { $fault }.
in-your-history-already = In your history already: { $count }.
added-matches =
    { $count ->
        [one] Added { $count } match
       *[other] Added { $count } matches
    }
other-files-are-still-being = other files are still being added
back-in-minutes =
    { $minutes ->
        [one] This one comes back in a minute.
       *[other] This one comes back in { $minutes } minutes.
    }
back-in-days =
    { $days ->
        [one] This one comes back tomorrow.
       *[other] This one comes back in { $days } days.
    }
you-have-made-no-such = you have made no such mistake
no-problem-is-due-they = No problem is due. They come from the errors in your history.
added-as = It is in your history, as { $name }'s.
added-already = It is in your history already.
wrote = Wrote { $file }
checkers-cube-luck = Checkers { $checkers } · Cube { $cube } · Luck { $luck }
chance-of-winning-the-match = Chance of winning the match
expected-lead-in-points = Expected lead in points
game-and-move = Game { $game }, move { $number }
action = Action, { $method }
equity = Equity
difference = Difference
chances-in = Chances in %
win = Win
gammon = Gammon
backg = Backg.
double-take = Double, take
double-pass = Double, pass
double-beaver = Double, beaver
best-row = best
take-point-for = Take point for { $taker }, %
dead-cube = Dead cube
live-cube = Live cube
with-these-gammons = With these gammons
without-gammons = Without gammons
editor-help = Click a point as high as its stack should be, or drag checkers, also to and from the tray. By keys: the arrows choose a point, 0 to 9, Space and Backspace fill it, and X changes the colour.
add-for = Add for
on-roll = On roll
copy = Copy
picture = Picture
not-yet-possible = Not yet possible: { $fault }.
stage = Stage
to-roll = To roll
to-play = To play
doubled = Doubled
centre = Centre
crawford-game = Crawford game
score = Score
game-move = Game, move
there-is-no-such-move = There is no such move.
loss = Loss
unfinished = unfinished
game-result = { $name } wins { $points }
game-number = Game { $number }
at-score = at { $bottom }–{ $top }: { $result }
the-worst-first = { $kind }, the worst first
date-and-what-you-did = Date, and what you did
next = Next
play-from-here = Play from here
next-mistake = Next mistake
practise-it = Practise it
practise-from-here-on = Practise from here on
ask = Ask
another-round = Another round
next-problem = Next problem
show-me = Show me
save-the-review-as-a = Save the review as a web page…
add-it-to-the-history = Add it to the history, as the bottom player's
deeper = Deeper
more = More
both = Both
all-moves = All moves
errors = Errors
blunders = Blunders
worst-first = Worst first
flip = Flip
clear = Clear
not-rolled-out = Not rolled out, so rougher. These differences are from the first play at the same depth.
gam = gam.
bg = bg.
lose = Lose
depth = Depth
played = played
ticked-plays-are-rolled-out = Ticked plays are rolled out
make-this-play = Make this play
make-the-best-play = Make the best play
title-to-play = { $name } to play { $dice }
title-to-answer = { $name } to take or pass
title-on-roll = { $name } on roll
chose = Chose: { $choice }
best = Best
plays = Plays
every-score = Every score
every-roll = Every roll
rolling-out-games = Rolling out: { $games } games
looking-ahead = Looking ahead…
problem-of = Problem { $number } of { $count }
the-round-is-over = The round is over
so-many-right = { $right } of { $count } right
how-problems-return = What you missed comes back in a few minutes. What you knew comes back after longer and longer.
how-do-you-play = How do you play { $dice }?
move-the-checkers-and-then = Move the checkers, and then click the dice.
take-or-pass = Take or pass?
you-have-been-doubled = You have been doubled.
do-you-double = Do you double?
how-to-double = Click the cube, or roll.
pips = Pips
review-this-game = Review this game
summary-of-game = Game { $game }
pr-lower-is-better = PR (lower is better)
errors-blunders = Errors, blunders
luck = Luck
pr-in-all-games = PR in all games
you-made-no-mistake = You made no mistake.
your-worst-mistakes = Your worst mistakes
too-good = Too good
points-needed-down-across = Points needed: { $own_name } down, { $other_name } across
no-double-taken = No double { $rolling }, taken { $taken }
no-cube-action = No cube action
at-away-score = { $own }-away, { $other }-away: { $words }
equities-for-whose-mean-is = Equities for { $name }, whose mean is { $mean }
best-play = Best play
taken = Taken

## The games without dice

you-move = You move
first = First
second = Second
open-a-game = Open a game
choose-a-game = Choose a game
save-the-game = Save the game
click-a-piece-and-then = Click a piece and then where it goes, or drag it; or just click where, if that is clear
m-and-then-type-each = M, and then type each move
go-through-the-game = Go through the game
left-and-right-and-esc = Left and Right, and Esc to come back
only-the-first-are-listed = Only the first { $most_listed } are listed.
you-must-capture-and-as = You must capture, and as many pieces as you can.
white = White
black = Black
hardly-looks-ahead-and-often = Hardly looks ahead, and often misjudges
sees-the-simplest-threats = Sees the simplest threats
club = Club
sees-short-combinations = Sees short combinations
looks-far-ahead-and-seldom = Looks far ahead, and seldom errs
thinks-for-a-second-at = Thinks for a second, at full strength
empty-headed = Empty-headed
knows-only-what-you-have = Knows only what you have shown it
schooled = Schooled
has-played-itself-and-learns = Has played itself, and learns from you
strong = Strong
searches-deeply-and-learns-from = Searches deeply, and learns from you
has-won = { $colour } has won.
the-game-is-drawn = The game is drawn.
to-move = { $colour } to move.
wins-within-plies = { $best } wins within { $plies } plies.
loses-within-plies = { $best } loses within { $plies } plies.
expects-of-the-points = { $best } expects { $share }% of the points.
a-move = a move
a-move-back = A move back
a-move-on = A move on
back-to-the-game = Back to the game
browsing = After { $shown } of { $moves } moves. Esc goes back to the game.
place-a-marble = Place a marble.
the-standard-start = the standard start
place-the-marbles = place the marbles
freestyle = freestyle
exactly-five = exactly five
renju = renju
freestyle-small = freestyle, 9×9
freestyle-large = freestyle, 20×20
the-first-turn-has-one = The first turn has one stone.
second-stone = Second stone.
first-of-two-stones = First of two stones.
not-your-move = It is not your move.
the-levels-now-play-with = The levels now play with this network.
esc-asks-the-opponent-again = Esc asks the opponent again.

## The workshop.

workshop = Workshop
train-an-opponent = Train an opponent…
about-the-workshop = A pupil starts out knowing only the rules, and learns by playing against itself.
how-does-it-learn = How does it learn?
how-it-learns =
    A pupil is a neural network: a set of numbers that turns a position into a guess at who will win. After each round of games the numbers are nudged towards what really happened.
    Now and then it is tested, and the curve shows the result beside the levels. The games on the board are played by its latest self, thousands of times slower than those that it learns from.
    It goes on learning while you play. Closing the window pauses it, and nothing is lost.
    Rounding turns its numbers into small integers, which is the form that fits a chip.
its-checkpoint-is = The commands can go on with it too. Its checkpoint is { $file }
pupil = Pupil
ask-new-pupil = New pupil…
a-new-pupil = A new pupil
name = Name
size = Size
small = Small
medium = Medium
large = Large
a-small-network = { $size }. It learns most in a few minutes.
a-medium-network = { $size }. It gets further, given ten minutes or more.
a-large-network = { $size }. It needs hours, and may not fit a chip.
learns-for = Learns for
a-name-is-letters = A name is up to 40 letters, digits, spaces and hyphens.
that-name-is-taken = Another pupil has that name.
ask-open-a-run = Open a training run…
open-a-run = Open the checkpoint of a run
ask-remove-pupil = Remove this pupil…
remove-pupil = Remove { $name }?
remove = Remove
its-files-are-deleted = Its files are deleted, with all that it has learned.
its-files-stay = It leaves the list. Its files stay where they are.
learning = Learning
pausing = Saving…
paused = Paused
finished = Finished
rounded = Rounded
flashed = Flashed
pause = Pause
teach-it-more = Teach it more
play-it = Play it
ask-measure = Measure…
ask-round-it = For a chip…
show-its-games = Show its games
stop-showing-its-games = Stop showing its games
is-playing-itself = { $name } is playing itself.
so-many-seconds = { $count } s
so-many-minutes = { $count } min
so-many-hours = { $count } h
games-in-a-time = { $games } games in { $time }
time-left = { $time } left
measuring-its-strength = Measuring its strength…
error-rate-lower-is-better = Error rate (PR): the fewer errors, the higher
points-against-weak-players = Percentage of points against three weak players
games-against-itself = games against itself
has-reached-the-level = It has reached the level { $level }.
below-every-level = It is still below every level.
measure-pupil = Measure { $name }
against-a-level = Against a level
or-a-network = or a network
the-built-in-network = Built-in
is-stronger-than = { $name } is stronger than { $rival }.
is-weaker-than = { $name } is weaker than { $rival }.
is-close-to = { $name } and { $rival } are too close to tell apart.
scores-in-games = It has scored { $score }% in { $games } games, give or take { $margin }.
pupil-in-integers = { $name }, for a chip
rounding-and-comparing = Rounding it, and comparing it with what it was…
rounded-from-to = Rounded to integers, it has shrunk from { $before } to { $after }.
rounding-moves-estimates = In { $positions } positions, that typically moves its estimate by { $error }, where a win is 1.
rounding-changes-plays = It changes { $percent }% of its plays, and adds { $rating } to its error rate.
flash-it-into = Flash it into
the-simulated-board = The simulated board
a-board-on-a-port = A board on a serial port
port = Port
look-again = Look again
no-port-is-found = None is found. Is the board plugged in?
flash = Flash
play-the-board = Play the board
the-board-has-taken-it = The board has checked it, and now plays with it.
flashing-has-failed = It was not flashed: { $cause }. The board keeps what it had.

## Reviewing a game without dice.

points-expected-by = The share of the points that { $colour } can expect
a-move-lost-so-much = { $made } came next, and lost { $percent }% of the points. { $best } was better.
