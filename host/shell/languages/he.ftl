### Hebrew, translated by a language model. Corrections from players are welcome.

language-name = עברית
language-direction = rtl

## The rules

rules-backgammon =
    המטרה: להביא את כל חמש־עשרה האבנים שלך הביתה, ולהוציא אותן לפני היריב.
    האבנים שלך מקיפות את הלוח ממשולש 24 עד משולש 1. משולשים 1 עד 6 הם הבית שלך. היריב הולך בכיוון ההפוך.
    כל קובייה מזיזה אבן אחת כמספר שעליה, ואותה אבן יכולה לשחק את שתיהן. דאבל משחקים ארבע פעמים. חובה לשחק מההטלה כמה שאפשר.
    אסור לנחות במקום שבו עומדות שתי אבנים של היריב או יותר. אבן בודדת נאכלת ועוברת לאמצע הלוח. מי שיש לו אבן אכולה חייב להכניס אותה, בבית של היריב, לפני כל מהלך אחר.
    כשכל האבנים שלך בבית, קובייה מוציאה אבן מהמשולש שמספרו עליה. אם אין אבן רחוקה כל כך, יוצאת הרחוקה ביותר.
    ניצחון שווה נקודה. אם המפסיד לא הוציא אף אבן זהו מארס, והוא שווה שתיים.
rules-cube =
    אם למפסיד יש גם אבן אכולה או אבן בבית של המנצח, זהו מארס טורקי, והוא שווה שלוש.
    לפני ההטלה מותר להציע להכפיל את ערך המשחק. היריב מוותר ומפסיד את הערך הנוכחי, או מקבל, ואז רק הוא רשאי להכפיל שוב.
    מפגש משחקים עד מספר נקודות. כשלשחקן חסרה לראשונה רק נקודה אחת, במשחק הבא אין הכפלה: זהו חוק קרופורד.
rules-nackgammon = בנאקגמון כל צד מתחיל עם ארבע אבנים מאחור, במשולשים 24 ו־23 שלו.
rules-tavla = בטבלה אין קוביית הכפלה, ושום ניצחון אינו שווה יותר משתי נקודות.
rules-draughts =
    המטרה: לאכול את כל כלי היריב, או להשאיר אותו בלי מהלך.
    אבן זזה משבצת אחת קדימה באלכסון. היא אוכלת בקפיצה מעל כלי שכן, קדימה או אחורה, וממשיכה לקפוץ כל עוד אפשר.
    האכילה היא חובה, ויש לבחור בדרך שאוכלת הכי הרבה כלים.
    אבן שמסיימת מהלך בשורה האחרונה הופכת למלך. מלך זז ואוכל לאורך כל האלכסון.
    המשחק מסתיים בתיקו כשעמדה חוזרת בפעם השלישית, או כשמלכים זזים זמן רב בלי אכילה.
rules-gomoku =
    המטרה: להיות הראשון שמסדר חמש אבנים ברצף: לרוחב, לאורך או באלכסון.
    השחור מתחיל, וכל שחקן מניח בתורו אבן אחת בצומת פנוי.
    במשחק חופשי גם רצף ארוך יותר מנצח. בחוק של בדיוק חמש הוא אינו מנצח.
    ברנג׳ו השחור צריך בדיוק חמש, ואסור לו ליצור רצף ארוך יותר, שתי רביעיות בבת אחת או שתי שלשות פתוחות בבת אחת.
rules-connect6 =
    המטרה: להיות הראשון שמסדר שש אבנים או יותר ברצף: לרוחב, לאורך או באלכסון.
    השחור מתחיל באבן אחת. מכאן והלאה כל שחקן מניח בתורו שתי אבנים בצמתים פנויים.
rules-pikkpakk =
    המטרה: להקיף את הגולה האדומה בארבע גולות שלך: מעליה, מתחתיה ומשני צדדיה.
    מהלך מזיז בצעד אחד שורה או טור של בדיוק שבע גולות צמודות. לפחות ארבע מהן חייבות להיות שלך, ואף אחת אינה יוצאת מהלוח.
    מי שמקיף את הגולה האדומה מנצח, ולא משנה מי עשה את המהלך. מי שאין לו מהלך מפסיד.
    המשחק מסתיים בתיקו כשעמדה חוזרת בפעם השלישית, או אחרי 200 הזזות.

## The right cube action

advice-answer = { $taker } צריך { $answer }.
advice-no-cube = ל־{ $doubler } אין כאן החלטת הכפלה.
advice-too-good = טוב מדי להכפלה: { $doubler } צריך להמשיך ולשחק על מארס.
advice-double =
    { $cube ->
        [owned] { $doubler } צריך להכפיל שוב; { $taker } צריך { $answer }.
       *[centred] { $doubler } צריך להכפיל; { $taker } צריך { $answer }.
    }
advice-no-double =
    { $cube ->
        [owned] { $doubler } לא צריך להכפיל שוב: { $taker } היה בוחר { $answer }.
       *[centred] { $doubler } לא צריך להכפיל: { $taker } היה בוחר { $answer }.
    }
answer-take = לקבל
answer-pass = לוותר
answer-beaver = לעשות ביבר

## The window

draughts = דמקה
gomoku = גומוקו
connect6 = קונקט 6
pikk-pakk = פיק פאק
another-table = שולחן אחר
study = לימוד
table = שולחן
another-person = אדם אחר
the-two-of-you-share = שניכם משחקים על הלוח הזה
something-went-wrong = משהו השתבש
not-being-saved = המשחק אינו נשמר: { $fault }. שמירה בשם, בתפריט המשחק, תשמור אותו במקום אחר.
exists-already = { $file } כבר קיים.
keep-it = להשאיר
replace-it = להחליף
save = שמירה
take-this-whole-folder = כל התיקייה הזאת
open = פתיחה
up-a-folder = תיקייה למעלה
your-earlier-games = המשחקים הקודמים שלך
turn-the-board = סיבוב הלוח
drag-with-the-right-button = גרירה בלחצן הימני, או Shift והחצים
zoom = קירוב
the-wheel-or-and = הגלגלת, או פלוס ומינוס
any-control = כל פקד
tab-goes-round-space-presses = Tab עובר ביניהם, רווח לוחץ, Esc יוצא
about-the-program = שחקן שש־בש שלימד את עצמו. זוהי תוכנה חופשית, ברישיון MIT או Apache 2.0, לבחירתך.
about-translations = השפות שאינן אנגלית תורגמו בידי מודל שפה.
slow = איטית
normal = רגילה
fast = מהירה
none = ללא
the-systems = של המערכת
settings = הגדרות
language = שפה
volume = עוצמת קול
animation = הנפשה
hands = ידיים
shown = מוצגות
hidden = מוסתרות
fine = עדינה
quick = מהירה
drawn-with = מצויר בעזרת { $renderer }.
thinking = חושב…
the-tutor-is-looking = המדריך בודק…
rolling-out = מריץ…
analysing = מנתח…

## Backgammon: playing

double-to = להכפיל ל־{ $cube }?
double = הכפלה
cancel = ביטול
give-up-the-game = לוותר על המשחק?
a-single-game = משחק רגיל
a-gammon = מארס
a-backgammon = מארס טורקי
play-on = להמשיך לשחק
the-tutor-says = המדריך אומר: { $grade }
choosing-loses-of-equity = הבחירה { $choice } מפסידה { $loss } מהתוחלת.
think-again = לחשוב שוב
hint = רמז
go-ahead = להמשיך בכל זאת
position-from-id = עמדה לפי מזהה
an-xgid-or-a-gnubg = XGID או GNUbg ID
study-it = ניתוח
change-it = עריכה
start-a-new-game-there = משחק חדש מכאן
study-a-match-or-go = סקירת מפגש, או המשך משחק שמור
add-a-match-or-a = הוספת מפגש או תיקייה להיסטוריה
save-the-position-as-a = שמירת העמדה כתמונה
save-as-mat-to-share = שמירה כ־mat לשיתוף, או כ־json להמשך
save-the-analysis-as-a = שמירת הניתוח כדף אינטרנט
play-against-your-own-network = משחק נגד רשת משלך
go-on = המשך
add-the-matches = הוספת המפגשים
move = מהלך
click-a-checker-to-play = לחיצה על אבן משחקת את הקובייה המסומנת, ואפשר גם לגרור. לחיצה על הקוביות מחליפה ביניהן
make-a-point-bear-off = בניית בית, הוצאה
click-the-point-or-the = לחיצה על המשולש או על המגש
roll-end-the-turn = הטלה, סיום התור
click-the-dice-or-the = לחיצה על הקוביות או על אמצע הלוח, או Enter
click-the-cube-or-d = לחיצה על קוביית ההכפלה, או D
move-by-keys = מהלך במקלדת
arrows-choose-and-space-lifts = החצים בוחרים, ורווח מרים ומניח; או M להקלדה
in-a-list-of-plays = ברשימת מהלכים
z-shows-the-next-and = Z מציג את הבא, 1 עד 9 מסמנים להרצה, Y מחליף לשונית
in-a-review = בסקירה
left-and-right-step-up = ימינה ושמאלה מהלך, למעלה ולמטה טעות, PgUp ו־PgDn משחק
which-of-these-are-you = מי מאלה זה אתה?
name-in-matches = { $name }, ב־{ $matches }
green = ירוק
blue = כחול
maple = מייפל
home-board = הבית
on-the-right = מימין
on-the-left = משמאל
board = לוח
your-checkers = האבנים שלך
light = בהיר
dark = כהה
tutor = מדריך
warn-before-a-mistake = אזהרה לפני טעות
that-loses-at-least = שמפסידה לפחות
opponents-network = הרשת של היריב
built-in = מובנית
use-the-built-in-one = חזרה למובנית
the-dice = הקוביות
this-game-is-played-with = המשחק הזה מתנהל בקוביות שלך.
dice-commitment = כל ההטלות נקבעו לפני המהלך הראשון בזרע סודי, שהיריב אינו רואה. זהו ה־SHA-256 שלו:
this-command-lists-the-rolls = הפקודה הזאת מציגה את ההטלות, ונותנת אותו SHA-256:
show-the-seed-now-and = הצגת הזרע עכשיו, ואיתו ההטלות הבאות
guest = אורח
back = חזרה
new-game = משחק חדש
how-is-it-played = איך משחקים?
dice = קוביות
thrown-here = מוטלות כאן
real-typed-in = אמיתיות, בהקלדה
start = התחלה
the-device = ההתקן
your-name = השם שלך
names = שמות
game = משחק
form-of-play = משחקים
a-match = מפגש
for-money = על כסף
points = נקודות
clock = שעון
rules = חוקים
doubling-cube = קוביית הכפלה
jacoby = ג׳קובי
beavers = ביבר
minutes-a-point = דקות לנקודה,
seconds-of-delay = שניות השהיה
you = אתה
bottom = תחתון
top = עליון
checker-is-stuck = האבן הזאת אינה יכולה לזוז.
no-play = אין מהלך
take = קבלה
pass = ויתור
beaver = ביבר
raccoon = ראקון
resign = פרישה
no-double = בלי הכפלה
money = על כסף
match-to = מפגש עד { $points }
crawford = קרופורד
nackgammon = נאקגמון
tavla = טבלה
backgammon = שש־בש
so-many-games = { $trials } משחקים
exact = מדויק
plies = עומק { $ply }
blunder = שגיאה חמורה
error = שגיאה
doubtful = מפוקפק
a-small-slip = החמצה קלה
beginner = מתחיל
has-only-just-learned-the = רק עכשיו למד את החוקים
casual = חובב
plays-now-and-then-and = משחק מדי פעם, וטועה הרבה
intermediate = בינוני
knows-the-ideas-and-misses = מכיר את הרעיונות, ומחמיץ פרטים
advanced = מתקדם
a-good-club-player = שחקן מועדון טוב
expert = מומחה
a-strong-tournament-player = שחקן תחרויות חזק
master = אמן
stronger-than-nearly-any-person = חזק כמעט מכל אדם
grandmaster = רב־אמן
looks-further-ahead-and-takes = מחשב רחוק יותר, ולאט יותר
champion = אלוף
plays-close-decisions-out-and = מריץ החלטות צמודות, והוא האיטי מכולם
openings = פתיחות
middle-games = אמצע המשחק
blitzes = התקפות בזק
primes = חומות
holding-games = משחקי עוגן
back-games = משחקים אחוריים
containment = כליאה
bearing-off-in-contact = הוצאה במגע
races = מרוצים
missed-doubles = הכפלות שהוחמצו
wrong-doubles = הכפלות שגויות
wrong-takes = קבלות שגויות
wrong-passes = ויתורים שגויים
not-your-turn = זה לא התור שלך
that-checker-cannot-go-there = האבן הזאת אינה יכולה להגיע לשם
nothing-to-decide = אין מה להחליט
nothing-to-undo = אין מה לבטל במשחק הזה
the-built-in-network-is = הרשת המובנית חזרה, כי { $fault }.
left-as-it-is = { $fault }. הקובץ נשאר כפי שהוא.
player = שחקן
roll-out = הרצה
review-this-match = סקירת המפגש הזה
set-up-a-position = סידור עמדה
ask-position-from-id = עמדה לפי מזהה…
copy-the-xgid = העתקת ה־XGID
copy-the-gnubg-id = העתקת ה־GNUbg ID
copy-as-a-picture = העתקה כתמונה
save-as-a-picture = שמירה כתמונה…
ask-your-progress = ההתקדמות שלך…
practise-your-mistakes = תרגול הטעויות שלך
add-matches-to-your-history = הוספת מפגשים להיסטוריה…
ask-new-game = משחק חדש…
ask-open = פתיחה…
ask-earlier-games = משחקים קודמים…
save-as = שמירה בשם…
retype-the-real-dice = הקלדת הקוביות מחדש
type-a-move = הקלדת מהלך
ask-resign = פרישה…
check-the-dice = בדיקת הקוביות…
the-rules = החוקים
home-view = מבט רגיל
view-from-above = מבט מלמעלה
ask-settings = הגדרות…
load-weights = טעינת משקלים…
pointer-and-keys = עכבר ומקשים
about = אודות
undo = ביטול מהלך
stop = עצירה
stop-adding = הפסקת ההוספה
roll = הטלה
ask-double = הכפלה…
done = סיום
next-game = המשחק הבא
new-match = מפגש חדש
wins-the-opening-roll = הטלת הפתיחה של { $name } גבוהה יותר.
could-not-play = ל־{ $name } אין מהלך עם { $dice }.
has-played = { $name } שיחק { $dice }: { $play }.
doubles-to = { $name } מכפיל ל־{ $cube }.
takes = { $name } מקבל.
has-beavered = { $name } עושה ביבר.
passes = { $name } מוותר.
resigns = { $name } פורש.
so-many-pips = { $pips } צעדים
score-pips = { $name }: ניקוד { $score }, { $pips } צעדים
to-decide = ההחלטה של { $name }
analysed-so-far = מנתח… { $percent }%
adding-to-your-history-of = מוסיף להיסטוריה: { $done } מתוך { $files }.
type-the-opening-roll-s = יש להקליד את הטלת הפתיחה, תחילה הקובייה של { $name }.
type-the-dice-for = יש להקליד את הקוביות של { $name }.
to-roll-or-double = { $name }: להטיל או להכפיל.
to-take-the-cube-at = { $name }: לקבל את ההכפלה ל־{ $cube }, או לוותר.
dice-to-play = { $name }: לשחק { $dice }.
how-to-end-the-turn = לחיצה על הקוביות מסיימת את התור.
wins-a-gammon = { $name } זוכה ב־{ $points } נקודות, במארס.
wins-a-backgammon = { $name } זוכה ב־{ $points } נקודות, במארס טורקי.
wins-points =
    { $points ->
        [one] { $name } זוכה בנקודה אחת.
       *[other] { $name } זוכה ב־{ $points } נקודות.
    }
you-win-the-match = ניצחת במפגש!
you-win = ניצחת!
wins-the-match = { $name } מנצח במפגש
wins-the-game = { $name } מנצח
there-is-no-decision-in = אין החלטה בעמדה הזאת
there-is-no-position-on = אין עמדה על הלוח
the-problem-has-to-be = קודם יש לענות על התרגיל
nothing-to-decide-there = אין מה להחליט בעמדה הזאת
no-play-is-ticked = אף מהלך אינו מסומן
copied = הועתק { $id }
there-is-no-review-to = אין סקירה לשמור
save-this-match-as-mat = יש לשמור את המשחק הזה כ־mat, כי json מיועד למשחק הנוכחי
the-network-is-loaded = הרשת נטענה.
the-game-is-not-on = המשחק אינו על הלוח
has-run-out-of-time = הזמן של { $name } נגמר.
taken-back-the-dice-stay = המהלך בוטל. הקוביות נשארות.
the-roll-is-taken-back = ההטלה בוטלה.
declines-and-plays-on-for = { $name } מסרב, וממשיך לשחק על יותר.
the-built-in-opponent-takes = היריב המובנה ממשיך במקומו, כי { $fault }.
sorry = סליחה, { $cause }.
your-turn = תורך
the-solution = הפתרון
practice = תרגול
a-position = עמדה
rolled-out = { $room }, אחרי הרצה
there-is-no-move-to = אין מהלך לסקור.
about-this-file = על הקובץ הזה
copied-the-picture = התמונה הועתקה.

## Backgammon: studying

earlier-games = משחקים קודמים
played-here = שוחקו כאן
in-your-history = בהיסטוריה שלך
close = סגירה
go-on-with-it = המשך המשחק
take-it-out-of-the = הסרה מההיסטוריה
review = סקירה
date = תאריך
opponent = יריב
terms = תנאים
result = תוצאה
stands = המצב
won = ניצחון
lost = הפסד
level-score = תיקו
add-matches = הוספת מפגשים…
your-progress = ההתקדמות שלך
history-is-empty = כל מפגש שמסתיים כאן מנותח ונשמר. אפשר להוסיף גם מפגשים ששיחקת במקומות אחרים.
practise = תרגול
your-pr-lower-is-better = ה־PR שלך (נמוך זה טוב)
checker-play = משחק האבנים
cube = הכפלה
matches = מפגשים
decisions = החלטות
latest-matches = מפגשים אחרונים
by-month = לפי חודש
chart-note = הקו הוא ה־PR של { $smoothed } יחד. נקודה פותחת את המפגש שלה.
month-rating = { $month }: PR { $rating }, מפגשים: { $matches }
match-rating = { $date } נגד { $opponent }: PR { $rating }
where-the-cube-costs = מחיר ההכפלה
where-the-checkers-cost = מחיר משחק האבנים
mistakes = טעויות
share-of-your-pr = החלק ב־PR שלך
choose-a-row-to-see = בחירת שורה מציגה את העמדות שלה, מהחמורה ביותר.
problems-from-your-errors = תרגילים מהשגיאות שלך
problems-due = { $due } לחזרה, { $new } חדשים
no-match-that-can-be = אין שם מפגש שאפשר לקרוא
left-out = לא נוסף: { $fault }.
in-your-history-already = כבר בהיסטוריה שלך: { $count }.
added-matches =
    { $count ->
        [one] נוסף מפגש אחד
       *[other] נוספו { $count } מפגשים
    }
other-files-are-still-being = קבצים אחרים עדיין מתווספים
back-in-minutes =
    { $minutes ->
        [one] התרגיל הזה יחזור בעוד דקה.
       *[other] התרגיל הזה יחזור בעוד { $minutes } דקות.
    }
back-in-days =
    { $days ->
        [one] התרגיל הזה יחזור מחר.
       *[other] התרגיל הזה יחזור בעוד { $days } ימים.
    }
you-have-made-no-such = לא עשית טעות כזאת
no-problem-is-due-they = אין תרגיל ממתין. התרגילים באים מהשגיאות שבהיסטוריה שלך.
added-as = המפגש נוסף להיסטוריה, בשם { $name }.
added-already = המפגש כבר בהיסטוריה שלך.
wrote = נכתב { $file }
checkers-cube-luck = אבנים { $checkers } · הכפלה { $cube } · מזל { $luck }
chance-of-winning-the-match = הסיכוי לנצח במפגש
expected-lead-in-points = היתרון הצפוי בנקודות
game-and-move = משחק { $game }, מהלך { $number }
action = פעולה, { $method }
equity = תוחלת
difference = הפרש
chances-in = סיכויים באחוזים
win = ניצחון
gammon = מארס
backg = טורקי
double-take = הכפלה, קבלה
double-pass = הכפלה, ויתור
double-beaver = הכפלה, ביבר
best-row = מיטבי
take-point-for = סף הקבלה של { $taker }
dead-cube = מתה
live-cube = חיה
with-these-gammons = עם המארסים האלה
without-gammons = בלי מארסים
editor-help = לחיצה על משולש קובעת את גובה הערימה, ואפשר לגרור אבנים, גם אל המגש וממנו. במקלדת: החצים בוחרים משולש, ספרה, רווח ומחיקה ממלאים אותו, ו־X מחליף צבע.
add-for = אבני
on-roll = בתור
copy = העתקה
picture = תמונה
not-yet-possible = עדיין לא אפשרי: { $fault }.
stage = שלב
to-roll = לפני הטלה
to-play = למהלך
doubled = הוכפל
centre = במרכז
crawford-game = משחק קרופורד
score = ניקוד
game-move = משחק, מהלך
there-is-no-such-move = אין מהלך כזה.
loss = הפסד
unfinished = לא הסתיים
game-result = { $name } זוכה ב־{ $points }
game-number = משחק { $number }
at-score = במצב { $bottom }–{ $top }: { $result }
the-worst-first = { $kind }, מהחמורה ביותר
date-and-what-you-did = התאריך, ומה עשית
next = הבא
play-from-here = משחק מכאן
next-mistake = הטעות הבאה
practise-it = תרגול
practise-from-here-on = תרגול מכאן והלאה
ask = ניתוח
another-round = סבב נוסף
next-problem = התרגיל הבא
show-me = הצגת הפתרון
save-the-review-as-a = שמירת הסקירה כדף אינטרנט…
add-it-to-the-history = הוספה להיסטוריה, בשם השחקן התחתון
deeper = לעומק
more = עוד
both = שניהם
all-moves = הכול
errors = שגיאות
blunders = חמורות
worst-first = לפי חומרה
flip = היפוך
clear = ניקוי
not-rolled-out = לא הורצו, ולכן מדויקים פחות. ההפרשים האלה הם מהמהלך הראשון באותו עומק.
gam = מ׳
bg = ט׳
lose = הפסד
depth = עומק
played = שוחק
ticked-plays-are-rolled-out = המהלכים המסומנים יורצו
make-this-play = לשחק את זה
make-the-best-play = לשחק את המיטבי
title-to-play = { $name }: לשחק { $dice }
title-to-answer = { $name }: לקבל או לוותר
title-on-roll = { $name } בתור
chose = נבחר: { $choice }
best = מיטבי
plays = מהלכים
every-score = בכל ניקוד
every-roll = בכל הטלה
rolling-out-games = מריץ: { $games } משחקים
looking-ahead = מחשב…
problem-of = תרגיל { $number } מתוך { $count }
the-round-is-over = הסבב הסתיים
so-many-right = { $right } נכונים מתוך { $count }
how-problems-return = מה שהחמצת יחזור בעוד כמה דקות. מה שידעת יחזור במרווחים הולכים וגדלים.
how-do-you-play = איך משחקים { $dice }?
move-the-checkers-and-then = יש להזיז את האבנים, ואז ללחוץ על הקוביות.
take-or-pass = לקבל או לוותר?
you-have-been-doubled = היריב הכפיל.
do-you-double = להכפיל?
how-to-double = יש ללחוץ על קוביית ההכפלה, או להטיל.
pips = צעדים
review-this-game = סקירת המשחק
summary-of-game = משחק { $game }
pr-lower-is-better = PR (נמוך זה טוב)
errors-blunders = שגיאות, חמורות
luck = מזל
pr-in-all-games = PR בכל המשחקים
you-made-no-mistake = לא עשית אף טעות.
your-worst-mistakes = הטעויות החמורות שלך
too-good = טוב מדי
points-needed-down-across = נקודות חסרות: { $own_name } בשורות, { $other_name } בעמודות
no-double-taken = בלי הכפלה { $rolling }, אחרי קבלה { $taken }
no-cube-action = אין החלטת הכפלה
at-away-score = חסרות { $own } מול { $other }: { $words }
equities-for-whose-mean-is = התוחלות של { $name }, שהממוצע שלהן { $mean }
best-play = המהלך המיטבי
taken = בקבלה

## The games without dice

you-move = התור שלך
first = ראשון
second = שני
open-a-game = פתיחת משחק
choose-a-game = בחירת משחק
save-the-game = שמירת המשחק
click-a-piece-and-then = לחיצה על כלי ואז על היעד, או גרירה; או רק על היעד, אם הוא ברור
m-and-then-type-each = M, ואז הקלדת כל מהלך
go-through-the-game = מעבר על המשחק
left-and-right-and-esc = ימינה ושמאלה, ו־Esc לחזרה
only-the-first-are-listed = רק { $most_listed } הראשונים מוצגים.
you-must-capture-and-as = חובה לאכול, וכמה שיותר כלים.
white = לבן
black = שחור
hardly-looks-ahead-and-often = כמעט אינו מחשב, וטועה הרבה
sees-the-simplest-threats = רואה את האיומים הפשוטים
club = מועדון
sees-short-combinations = רואה צירופים קצרים
looks-far-ahead-and-seldom = מחשב רחוק, וכמעט אינו טועה
thinks-for-a-second-at = חושב שנייה, בכל הכוח
empty-headed = ראש ריק
knows-only-what-you-have = יודע רק מה שהראית לו
schooled = מאומן
has-played-itself-and-learns = שיחק נגד עצמו, ולומד ממך
strong = חזק
searches-deeply-and-learns-from = מחפש לעומק, ולומד ממך
has-won = { $colour } ניצח.
the-game-is-drawn = המשחק הסתיים בתיקו.
to-move = התור של { $colour }.
wins-within-plies = { $best } מנצח בתוך { $plies } חצאי־מהלך.
loses-within-plies = { $best } מפסיד בתוך { $plies } חצאי־מהלך.
expects-of-the-points = { $best } צפוי להשיג { $share }% מהנקודות.
a-move = מהלך
a-move-back = מהלך אחורה
a-move-on = מהלך קדימה
back-to-the-game = חזרה למשחק
browsing = אחרי { $shown } מתוך { $moves } מהלכים. Esc חוזר למשחק.
place-a-marble = יש להניח גולה.
the-standard-start = הפתיחה הרגילה
place-the-marbles = הנחת הגולות
freestyle = חופשי
exactly-five = בדיוק חמש
renju = רנג׳ו
freestyle-small = חופשי, 9×9
freestyle-large = חופשי, 20×20
the-first-turn-has-one = בתור הראשון מניחים אבן אחת.
second-stone = האבן השנייה.
first-of-two-stones = הראשונה משתי אבנים.
not-your-move = זה לא התור שלך.
the-levels-now-play-with = הרמות משחקות עכשיו ברשת הזאת.
esc-asks-the-opponent-again = Esc שואל שוב את היריב.

workshop = בית המלאכה
train-an-opponent = אימון יריב…
about-the-workshop = תלמיד יודע בהתחלה רק את החוקים, ולומד ממשחק נגד עצמו.
how-does-it-learn = איך הוא לומד?
how-it-learns =
    תלמיד הוא רשת עצבית: אוסף מספרים שהופך עמדה לניחוש מי ינצח. אחרי כל סבב משחקים המספרים מוזזים מעט לכיוון מה שקרה באמת.
    מדי פעם הוא נבחן, והעקומה מראה את התוצאה לצד הרמות. את המשחקים שעל הלוח משחקת גרסתו האחרונה, לאט פי אלפים מהמשחקים שמהם הוא לומד.
    הוא ממשיך ללמוד גם בזמן שמשחקים. סגירת החלון משהה אותו, ודבר אינו אובד.
    העיגול הופך את המספרים שלו לשלמים קטנים, וזו הצורה שמתאימה לשבב.
its-checkpoint-is = אפשר להמשיך איתו גם בפקודות. נקודת השמירה שלו היא { $file }
pupil = תלמיד
ask-new-pupil = תלמיד חדש…
a-new-pupil = תלמיד חדש
name = שם
size = גודל
small = קטן
medium = בינוני
large = גדול
a-small-network = { $size }. הוא לומד הכי הרבה בדקות ספורות.
a-medium-network = { $size }. הוא מגיע רחוק יותר, אם יש לו עשר דקות לפחות.
a-large-network = { $size }. הוא צריך שעות, וייתכן שלא יתאים לשבב.
learns-for = משך הלמידה
a-name-is-letters = שם הוא עד 40 אותיות, ספרות, רווחים ומקפים.
that-name-is-taken = השם הזה שייך לתלמיד אחר.
ask-open-a-run = פתיחת ריצת אימון…
open-a-run = פתיחת נקודת השמירה של ריצה
ask-remove-pupil = הסרת התלמיד…
remove-pupil = להסיר את { $name }?
remove = הסרה
its-files-are-deleted = הקבצים שלו יימחקו, עם כל מה שלמד.
its-files-stay = הוא יוסר מהרשימה. הקבצים שלו יישארו במקומם.
learning = לומד
pausing = שומר…
paused = מושהה
finished = סיים
rounded = עוגל
flashed = נצרב
pause = השהיה
teach-it-more = ללמד עוד
play-it = לשחק נגדו
ask-measure = מדידה…
ask-round-it = לשבב…
show-its-games = הצגת המשחקים שלו
stop-showing-its-games = הפסקת הצגת המשחקים
is-playing-itself = { $name } משחק נגד עצמו.
so-many-seconds = { $count } שנ׳
so-many-minutes = { $count } דק׳
so-many-hours = { $count } שע׳
games-in-a-time = { $games } משחקים ב־{ $time }
time-left = נותרו { $time }
measuring-its-strength = מודד את כוחו…
error-rate-lower-is-better = שיעור השגיאות (PR): פחות שגיאות, גבוה יותר
points-against-weak-players = אחוז הנקודות נגד שלושה שחקנים חלשים
games-against-itself = משחקים נגד עצמו
has-reached-the-level = הוא הגיע לרמה { $level }.
below-every-level = הוא עדיין מתחת לכל הרמות.
measure-pupil = מדידת { $name }
against-a-level = נגד רמה
or-a-network = או רשת
the-built-in-network = המובנית
is-stronger-than = { $name } חזק יותר מ־{ $rival }.
is-weaker-than = { $name } חלש יותר מ־{ $rival }.
is-close-to = { $name } ו־{ $rival } קרובים מכדי להכריע.
scores-in-games = הוא השיג { $score }% ב־{ $games } משחקים, פלוס מינוס { $margin }.
pupil-in-integers = { $name }, לשבב
rounding-and-comparing = מעגל אותו ומשווה למה שהיה…
rounded-from-to = אחרי העיגול לשלמים הוא הצטמק מ־{ $before } ל־{ $after }.
rounding-moves-estimates = ב־{ $positions } עמדות, זה מזיז את ההערכה שלו בדרך כלל ב־{ $error }, כשניצחון הוא 1.
rounding-changes-plays = זה משנה { $percent }% מהמהלכים שלו, ומוסיף { $rating } לשיעור השגיאות.
flash-it-into = לצרוב אל
the-simulated-board = הלוח המדומה
a-board-on-a-port = לוח ביציאה טורית
port = יציאה
look-again = חיפוש מחדש
no-port-is-found = לא נמצאה יציאה. האם הלוח מחובר?
flash = צריבה
play-the-board = לשחק נגד הלוח
the-board-has-taken-it = הלוח בדק אותו, ומעכשיו משחק איתו.
flashing-has-failed = הצריבה נכשלה: { $cause }. הלוח נשאר עם מה שהיה בו.

points-expected-by = חלק הנקודות הצפוי עבור { $colour }
a-move-lost-so-much = המהלך הבא היה { $made }, והוא הפסיד { $percent }% מהנקודות. { $best } היה טוב יותר.
