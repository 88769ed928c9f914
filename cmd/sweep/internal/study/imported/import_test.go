package imported_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/testkit"
)

// sweep returns all that a command printed, with single spaces.
func sweep(t *testing.T, status int, args ...string) string {
	t.Helper()
	return strings.Join(strings.Fields(printed(t, status, args...)), " ")
}

func printed(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out testkit.LockedBuffer
	if got := cli.Run(t.Context(), args, nil, &out, &out, testkit.Host.Games...); got != status {
		t.Fatalf("sweep %q: status %d, not %d\n%s", args, got, status, out.String())
	}
	return out.String()
}

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// load imports some text, and returns the run folder and what was printed.
func load(t *testing.T, text string, flags ...string) (dir, said string) {
	t.Helper()
	dir = t.TempDir()
	return dir, sweep(t, 0, append([]string{"import", write(t, "log.csv", text), "--out", dir, "--no-plots"}, flags...)...)
}

func rowsOf(t *testing.T, path ...string) (rows []map[string]string) {
	t.Helper()
	_, rows = testkit.ReadCSV(t, read(t, path...))
	return rows
}

// pick joins some columns of a file, with a bar between rows.
func pick(t *testing.T, dir, file string, columns ...string) string {
	var lines []string
	for _, row := range rowsOf(t, dir, file) {
		var fields []string
		for _, name := range columns {
			fields = append(fields, row[name])
		}
		lines = append(lines, strings.Join(fields, ","))
	}
	return strings.Join(lines, "|")
}

func says(t *testing.T, said string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("want %q in:\n%s", phrase, said)
		}
	}
}

func TestOurOwnGamesGiveTheirSummary(t *testing.T) {
	const coin = "game = 'coin'\n[grid]\ntilt = [0, 0.2]\nface = ['tails', 'heads']\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.3, 0.6]\n"
	for name, file := range map[string]string{
		"variants and draws": coin,
		"another side":       "side = 'house'\nconfidence = 0.9\n" + coin,
		"a side never wins":  "game = 'coin'\n[grid]\nbonus = -1\n",
		"crashes and nulls":  "game = 'raffle'\non_error = 'count'\n[grid]\ncrash = 0.05\ngift = 0.5\nluck = 0.5\nstall = 0.1\n",
		"teams":              "game = 'pairs'\n[grid]\nn = [0.1, 0.4]\n",
		"one team":           "game = 'crew'\n",
		"no winners":         "game = 'solitaire'\n",
	} {
		t.Run(name, func(t *testing.T) {
			played, beside := t.TempDir(), t.TempDir()
			sweep(t, 0, "run", write(t, "x.toml", file), "--games", "300", "--per-game", "--no-plots", "--out", played)
			sweep(t, 0, "import", filepath.Join(played, "games.csv"), "--no-plots", "--out", beside)
			if got, want := read(t, beside, "summary.csv"), read(t, played, "summary.csv"); got != want {
				t.Errorf("beside its run it gives\n%s\nnot\n%s", got, want)
			}
			says(t, sweep(t, 0, "diff", played, beside), "No move is shown in any cell")
			if name == "another side" || name == "no winners" {
				return // the rows alone cannot tell those
			}
			// Alone, it lacks endings that never occurred, and which metric is the length.
			alone, _ := load(t, read(t, played, "games.csv"))
			got := rowsOf(t, alone, "summary.csv")
			for i, want := range rowsOf(t, played, "summary.csv") {
				for column, value := range want {
					own, has := got[i][column]
					if own != value && (has || value != "0" && !strings.HasSuffix(column, "est_game")) {
						t.Errorf("alone, row %d has %s = %q, not %q", i, column, own, value)
					}
				}
			}
		})
	}
}

const clean = `ammo,map,winner,minutes
2,Café,Red,10.5
2,Café,blue,12
3,open field,Red,7.25
3,Café,draw,
2,open field,Red,1200
3,open field,blue,9
`

func TestAFileAsPeopleSaveItGivesTheSameResult(t *testing.T) {
	flags := []string{"--by", "ammo", "--facts", "map", "--metrics", "minutes", "--side", "red"}
	dir, _ := load(t, clean, flags...)
	if got := pick(t, dir, "summary.csv", "ammo", "side", "games", "wins", "draws", "minutes_mean"); got != "2,Red,3,2,0,407.5|3,Red,3,1,1,8.125" {
		t.Fatalf("the clean file gives %s", got)
	}
	want := read(t, dir, "summary.csv") + read(t, dir, "splits.csv")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"semicolons and decimal commas": "sep=;\n" + swap(",", ";", ".", ","),
		"bars and spaces":               swap(",", " | "),
		"UTF-16 and tabs":               utf16,
		"a mark and CRLF":               "\ufeff" + swap("\n", "\r\n"),
		"CR":                            swap("\n", "\r"),
		"a title":                       "Our 5\" board, March\n\n,,,\n" + clean,
		"empty rows and columns":        swap("\n", ",,\n,,,\n  \n"),
		"headings of groups":            "Setup,,Result,\n" + clean,
		"a comment with commas":         swap("3,Café", "# after lunch, a, new, build, at last\n3,Café"),
		"joined files":                  swap("3,Café", "ammo,map,winner,minutes\n# more\n3,Café"),
		"2, 2.0 and 2,0":                swap("2,Café,blue", "2.0,Café,blue", "2,open", `"2,0",open`),
		"Red and red":                   swap("Red,7", " red,7", "draw", "Tie", "Café,blue", "CAFE\u0301,blue"),
		"thousands and missing":         swap("1200", `"1,200.0"`, "draw,", "draw,N/A"),
		"an unfinished game":            swap("3,Café", "9,lost,*,none\n3,Café"),
	} {
		dir, _ := load(t, text, flags...)
		if got := read(t, dir, "summary.csv") + read(t, dir, "splits.csv"); got != want {
			t.Errorf("%s gives\n%s\nnot\n%s", name, got, want)
		}
	}
}

func TestWhatCannotBeReadIsNamedAndWritesNothing(t *testing.T) {
	var crowd strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&crowd, "p%d,q,q\n", i)
	}
	for _, c := range []struct{ text, flags, want string }{
		{"", "", "is empty"},
		{"winner\n", "", "has a header, and no games"},
		{"a,winner\n1,\n", "", "no finished game"},
		{"a;victor\n1;x\n", "", "the choices are a, victor Name the column that says who won with --winner"},
		{clean, "--by amo", `no column called "amo"; did you mean "ammo"?`},
		{clean, "--side green", "has no such side; the choices are blue, Red"},
		{clean, "--metrics map", `log.csv:2: map is "Café", which is not a number`},
		{clean, "--anchor a=0", "only with --agents"},
		{"title\nwinner,gold\na,1\nb,\"1,200\"\n", "--metrics gold", `log.csv:4: gold is "1,200", which could be 1.200 or 1200`},
		{"winner,gold\na,1,5\n", "", "log.csv:2: the row has 3 fields, and the header has 2"},
		{"winner,gold\na,1\nb,\"2\n", "", "log.csv:3: a quote is out of place, or never closed"},
		{"winner\n\"" + strings.Repeat("a\n", 1<<20), "", "longer than 1 MiB"},
		{"winner,Winner\na,b\n", "--winner WINNER", "several columns"},
		{"winner\nJos\xe9\n", "", "not UTF-8"},
		{"winner\n1-0\nJan-00\n", "", `log.csv:3: winner is "Jan-00" here, and "1-0" on line 2`},
		{"winner\na\nb\nc\nd\ne\nf\ng\nh\ni\n", "", "name the columns of the seats with --agents"},
		{"x,y,winner\na,b,a\na,b,c\n", "--agents x,y", `log.csv:3: "c" won, but is no side or agent of this game`},
		{"x,y,winner\na,a,a\n", "--agents x,y", "remove the games that it played against itself"},
		{"map,winner\na,red\nwinner,map,winner\n", "", "log.csv:3: this is the header of another file"},
		{"map,winner\na,red\n\ufeffWinner,notes,Map\nred,,a\n", "", "log.csv:3: this is the header of another file"},
		{"map,ammo,winner\na,1,red\nwinner,map\nred,a\n", "--by ammo", "log.csv:3: this is the header of another file"},
		{"g,p,won\n1,a,1\n1,b,0\n2,a,1\n", "--game g --agents p", `log.csv:4: the game with g "2" has 1 row`},
		{"g,p,won\n1,a,1\n,b,0\n", "--game g --agents p", "log.csv:3: g is empty"},
		{"g,p,map,won\n1,a,x,1\n1,b,y,0\n", "--game g --by map", `map is both "x" and "y" in this game`},
		{"g,p,winner\n1,ann,ann\n1,bob,bob\n", "--game g --agents p", "the rows of this game differ in winner"},
		{"g,p,result\n1,a,1-0\n1,b,1-0\n", "--game g --agents p", "does not say which row's player won"},
		{"g,p,won\n1,a,1\n1,b,1\n1,c,0\n1,d,0\n", "--game g --agents p", "give the column of each player's team to --seat"},
		{"x,y,z,result\na,b,c,win\n", "--agents x,y,z", "needs two sides or two --teams, and there are 3"},
		{"x,y,p,q\na,b,3,\n", "--agents x,y --scores p,q", "log.csv:2: q is empty for a side that played"},
		{"w,l\n1.5,2\n", "--counts w,l", "w is 1.5, which is no number of games"},
		{"w,l\n9e11,9e11\n", "--counts w,l", "more than 1,000,000,000,000 games"},
		{"games,wins\n10,6\n", "--counts wins,games", "games seems to count all the games"},
		{"day,ann,bob\n1,4,2\n2,2,6\nAverage,3,4\n", "--scores ann,bob", `the last row starts with "Average"`},
		{"map,winner\nx,a\n,a\n,b\ny,b\n,b\n", "--by map", "as if its cells were merged"},
		{"w,l\n0,0\n", "--counts w,l", "no finished game"},
		{clean, "--counts a,b --metrics minutes", "need each game on its own"},
		{clean, "--winner winner --scores a,b", "give only one of"},
		{clean, "--outcomes won=Red", "write win=CODE"},
		{clean, "--metrics minutes --limits minutes=0:100", "log.csv:6: minutes is 1200, which is outside its --limits"},
		{clean, "--metrics minutes --limits minutes=9", "write METRIC=LOW:HIGH"},
		{clean, "--encoding klingon", "no encoding called"},
		{clean, "--tab games", "has no tabs"},
		{`{"winner": "a"}`, "", "is not CSV; end its name in .jsonl"},
		{"x,y,winner\ny,a,y\n", "--agents x,y", "could mean several seats"},
		{"x,y,winner\na,,a\n", "--agents x,y", "y names nobody"},
		{"x,y,winner\na,b,a\n", "--agents x,y --anchor c=0", "no such agent"},
		{"x,y,winner\n" + crowd.String(), "--agents x,y", "more than 2,000 different values"},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		says(t, sweep(t, 2, append([]string{"import", write(t, "log.csv", c.text), "--out", dir}, strings.Fields(c.flags)...)...), c.want)
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%q left a folder", c.want)
		}
	}
}

func TestWhatIsLeftOutOrGuessedIsSaid(t *testing.T) {
	_, said := load(t, "n,winner\n1,a\n2,\n3,*\n4,b\n5,a\n6,b\n7,bb\n")
	says(t, said, "5 games from log.csv, in 1 cell; the sides are a, b and bb", "Left out 2 rows with no winner, as unfinished; the first is on line 3.",
		`"bb" is taken for a side, though it won only 1 game, the first on line 8.`)
	dir, said := load(t, "winner\na\na\n", "--side", "b")
	says(t, said+pick(t, dir, "summary.csv", "side", "wins", "losses"), "Only a ever won", "b,0,2")
	_, said = load(t, "cell,n,x,y,game,winner,reason,turns,notes\n1,1,a,a,1,x,out,3,odd\n2,2,a,a,1,y,out,4,\n", "--by", "x")
	says(t, said, "notes has words, so it is not taken for a metric.", "The cells of a games.csv share their deals")
	_, said = load(t, "reason,winner,game,x,y,cell\nout,x,1,a,a,1\nout,y,1,b,a,2\n")
	says(t, said, "The columns are not in the order of a games.csv")
	_, said = load(t, "cell,x,y,game,winner,reason\n1,a,a,1,x,out\n1,a,a,2,,error\n")
	says(t, said, "No rate includes the 1 game that crashed.")
}

// games repeats rows of x, y and winner.
func games(counts map[string]int) string {
	text := "x,y,winner\n"
	for row, n := range counts {
		text += strings.Repeat(row+"\n", n)
	}
	return text
}

func ratingsOf(t *testing.T, dir string) map[string]float64 {
	ratings := map[string]float64{}
	for _, row := range rowsOf(t, dir, "ratings.csv") {
		rating, err := strconv.ParseFloat(row["rating"], 64)
		if err != nil {
			rating = math.NaN()
		}
		ratings[row["agent"]] = rating
	}
	return ratings
}

func TestFifteenWinsToFiveAre191Elo(t *testing.T) {
	for name, counts := range map[string]map[string]int{
		"in one seat":       {"a,b,a": 15, "a,b,0-1": 5},
		"in both":           {"a,b,1-0": 6, "a,b,b": 2, "b,a,A": 9, "b,a,x": 3},
		"with draws":        {"a,b,a": 5, "b,a,a": 5, "a,b,draw": 5, "b,a,1/2-1/2": 5},
		"never losing as x": {"a,b,a": 10, "b,a,a": 5, "b,a,b": 5},
	} {
		dir, said := load(t, games(counts), "--agents", "x,y", "--anchor", "B=1000")
		if r := ratingsOf(t, dir); r["b"] != 1000 || !(math.Abs(r["a"]-1000-400*math.Log10(3)) < 0.01) {
			t.Errorf("%s: %v", name, r)
		}
		unfixed := name == "in one seat" || name == "never losing as x"
		if strings.Contains(said, "The games cannot fix the seats' advantage") != unfixed || strings.HasPrefix(pick(t, dir, "seats.csv", "advantage"), "|") != unfixed {
			t.Errorf("%s: %s", name, said)
		}
	}
}

func TestAnUnevenScheduleBiasesNoRating(t *testing.T) {
	// The odds are 2 to 1 for each step down, and c mostly meets the best.
	dir, _ := load(t, games(map[string]int{
		"a,c,a": 400, "a,c,c": 100, "c,a,a": 400, "c,a,c": 100, "a,b,a": 4, "a,b,b": 2, "b,a,a": 4, "b,a,b": 2,
	}), "--agents", "x,y")
	if r, step := ratingsOf(t, dir), 400*math.Log10(2); !(math.Abs(r["a"]-step)+math.Abs(r["b"])+math.Abs(r["c"]+step) < 0.01) {
		t.Errorf("the ratings are %v", r)
	}
	dir, said := load(t, games(map[string]int{
		"rock,paper,paper": 1000, "paper,rock,paper": 1000, "paper,scissors,scissors": 100, "scissors,paper,scissors": 100, "rock,scissors,rock": 50, "scissors,rock,rock": 50,
	}), "--agents", "x,y")
	for agent, rating := range ratingsOf(t, dir) {
		if !(math.Abs(rating) < 2) {
			t.Errorf("%s has %v", agent, rating)
		}
	}
	says(t, said, "There is a cycle, which no ratings can show", "rock beats scissors")
}

func TestRatingsThatTheGamesCannotFixAreBlankAndExplained(t *testing.T) {
	dir, said := load(t, games(map[string]int{
		"a,b,a": 200, "a,b,b": 100, "b,a,a": 200, "b,a,b": 100, "b,c,draw": 5, "top,a,top": 40, "low,a,a": 1,
		"m,n,m": 2, "m,n,n": 2, "u,v,u": 2, "u,v,v": 2, "u,b,b": 3, "self,self,x": 1,
	}), "--agents", "x,y", "--anchor", "top=3000")
	says(t, said, "no rating for top, which never lost or drew", "no rating for low, which never won or drew",
		"no rating for u, which either won or lost every game against the rated agents", "which had no chain of both wins and losses to a rated agent",
		"no rating for self, which never finished a game against another agent", "The anchor top has no rating to hold")
	rows := rowsOf(t, dir, "ratings.csv")
	for _, row := range rows {
		if rated := len(row["agent"]) == 1 && row["agent"] <= "c"; rated != (row["rating"] != "") {
			t.Errorf("%v", row)
		}
	}
	// Forty wins in a row have a chance of 2.5% at odds of 10.35 to 1, which are 406 Elo.
	low, _ := strconv.ParseFloat(rows[0]["rating_low"], 64)
	edge, _ := strconv.ParseFloat(rowsOf(t, dir, "seats.csv")[0]["advantage"], 64)
	if lead := low + edge - ratingsOf(t, dir)["a"]; rows[0]["agent"] != "top" || rows[0]["rating_high"] != "" || math.Abs(lead-406) > 1 {
		t.Errorf("%v leads by %v", rows[0], lead)
	}

	dir, said = load(t, games(map[string]int{"a,b,a": 20, "b,a,a": 20}), "--agents", "x,y")
	says(t, said+pick(t, dir, "ratings.csv", "agent", "rating", "tier"), "a is the strongest, by more than these games can measure.", "a,,1|b,,2")
}

func TestNoAgentIsCalledStrongerThanOneThatItCannotBeComparedWith(t *testing.T) {
	_, said := load(t, games(map[string]int{
		"a,b,a": 90, "b,a,a": 90, "a,b,b": 10, "b,a,b": 10, "a,c,a": 90, "c,a,a": 90, "a,c,c": 20, "c,a,c": 20, "b,d,b": 90, "d,b,b": 90, "b,d,d": 10, "d,b,d": 10,
		"m,n,m": 50, "m,n,n": 50, "n,m,m": 50, "n,m,n": 50, "low,d,d": 30, "d,low,d": 30,
	}), "--agents", "x,y")
	says(t, said, "a ranks first, but is not proved to beat", "m and n", "no chain of both wins and losses")
}

func TestAnchorsThatTheGamesContradictDecideNoConclusion(t *testing.T) {
	// The true ratings are about 0, 191 and 382.
	text := games(map[string]int{
		"a,b,b": 150, "b,a,b": 150, "a,b,a": 50, "b,a,a": 50, "b,c,c": 150, "c,b,c": 150, "b,c,b": 50, "c,b,b": 50,
		"a,c,c": 90, "c,a,c": 90, "a,c,a": 10, "c,a,a": 10,
	})
	_, said := load(t, text, "--agents", "x,y", "--anchor", "a=1000", "--anchor", "c=900")
	says(t, said, "The anchors hold c -100 Elo over a, where the games show 382 (", "c is the strongest")
	if strings.Contains(said, "One number misleads") {
		t.Errorf("the games are blamed in %s", said)
	}
	_, said = load(t, text, "--agents", "x,y", "--anchor", "b=1000", "--anchor", "c=1200")
	says(t, said, "c is the strongest, by 191 (", "1200 (anchor)")
	if strings.Contains(said, "warning") {
		t.Errorf("anchors that fit give %s", said)
	}
}

func TestWinsAndLossesAreOnePlayers(t *testing.T) {
	dir, _ := load(t, "result\nWin\nloss\nwon\nstalemate\nwin\n1/2\n")
	says(t, pick(t, dir, "summary.csv", "side", "wins", "losses", "draws"), "player,3,1,2")
}

func TestWinnersAndLosersAreRatedWithAColumnOfResults(t *testing.T) {
	text := "winner,loser,result\n" + strings.Repeat("a,b,1-0\n", 45) + strings.Repeat("b,a,1-0\n", 15)
	_, said := load(t, text, "--agents", "winner,loser", "--winner", "result")
	says(t, said, "a is the strongest, by 191 (")
	// Under other names, these could be seats of which the first always wins.
	_, said = load(t, strings.Replace(text, "winner,loser", "x,y", 1), "--agents", "x,y")
	says(t, said, "No agent is proved the strongest")
}

func TestLongAnswersAreCutShortAndLeadersAreNotOverclaimed(t *testing.T) {
	text := "k,x,y,winner\n" + strings.Repeat("1,a,b,a\n1,b,a,a\n1,a,b,b\n1,b,a,b\n1,a,c,a\n1,c,a,a\n1,b,c,b\n1,c,b,b\n", 20) + "1,a,c,c\n1,c,a,c\n"
	for i := range 45 {
		text += fmt.Sprintf("2,a,p%d,draw\n%d,a,b,draw\n", i, 3+i%4)
	}
	_, said := load(t, text, "--agents", "x,y", "--by", "k")
	says(t, said, "With k=1: No agent is proved the strongest: b ranks first, but is not proved to beat a.",
		"And 6 more, in ratings.csv.", "ratings.csv has all 6 settings.")
	_, said = load(t, games(map[string]int{"a,a,x": 5}), "--agents", "x,y")
	says(t, said, "There is no rating for a")
}

func TestUnlikeSidesEmptySeatsAndSharedWins(t *testing.T) {
	dir, _ := load(t, games(map[string]int{"a,c,x": 8, "a,c,y": 2, "a,d,x": 8, "a,d,y": 2, "b,c,x": 5, "b,c,y": 5, "b,d,x": 5, "b,d,y": 5}), "--agents", "x,y")
	says(t, pick(t, dir, "ratings.csv", "side", "rank", "agent"), "x,1,a|x,2,b|y,1,c|y,2,d")
	if edges := pick(t, dir, "seats.csv", "advantage"); edges != "|" {
		t.Errorf("seats that nobody leaves are worth %s", edges)
	}
	dir, _ = load(t, "x,y,z,winner\na,b,c,a + c\nb,a,,draw\nc,a,b,draw\nb,c,a,y\n", "--agents", "x,y,z")
	says(t, pick(t, dir, "summary.csv", "z", "games", "score_x", "wins_y"), "anyone,3,0.277778,1|none,1,0.5,0")
}

func TestReportAndDiffTakeAnImportAndNothingIsReplaced(t *testing.T) {
	simulated := t.TempDir()
	sweep(t, 0, "run", write(t, "x.toml", "game = 'coin'\n[grid]\nface = ['heads', 'tails']\n"), "--games", "2000", "--per-game", "--no-plots", "--out", simulated)
	text := "Face,Winner\n" + strings.Repeat("Heads,Player\nHeads,House\n", 100) + strings.Repeat("Tails,Player\n", 180) + strings.Repeat("Tails,House\n", 20)
	dir, _ := load(t, text, "--by", "face", "--side", "player")
	says(t, sweep(t, 0, "diff", simulated, dir), "2 cells in both runs, matched on face", "moved in 1 ")
	before := read(t, dir, "summary.json")
	sweep(t, 0, "report", dir, "--no-plots")
	if read(t, dir, "summary.json") != before {
		t.Error("report gives another answer")
	}
	says(t, sweep(t, 2, "replay", dir, "--cell", "1", "--game", "1"), "imported from log.csv")
	says(t, sweep(t, 2, "import", filepath.Join(simulated, "games.csv"), "--out", simulated), "could replace it")
	says(t, sweep(t, 2, "import", write(t, "log.csv", text), "--out", simulated), "holds games that sweep played")
	other, _ := load(t, text, "--by", "face")
	says(t, sweep(t, 2, "diff", simulated, other), "import again with the other's as --side")
}

func TestTextStaysText(t *testing.T) {
	const script = "<script>alert(1)</script>"
	text := "x,y,winner,games,../up\n" + strings.Repeat("=cmd(),"+script+",x,@a,1\n"+script+",=cmd(),x,@a,2\n=cmd(),\x1b[2J,y,@a,3\n", 3)
	dir := t.TempDir()
	said := sweep(t, 0, "import", write(t, "log.csv", text), "--out", dir, "--agents", "x,y", "--by", "games", "--metrics", "../up", "--facts", "x")
	says(t, read(t, dir, "ratings.csv"), "games_,rank", "'@a,", ",'=cmd(),")
	charts, _ := filepath.Glob(filepath.Join(dir, "plots", "*.svg"))
	for _, path := range append(charts, filepath.Join(dir, "report.html"), filepath.Join(dir, "summary.md")) {
		if page := read(t, path); strings.Contains(page, script) || strings.Contains(page, "seed 0") || strings.Contains(page, "=anyone") {
			t.Errorf("%s has the script as markup, a seed, or a setting that the games lack", path)
		}
	}
	entries, _ := os.ReadDir(dir)
	if strings.Contains(said, "\x1b") || len(charts) == 0 || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), "up") }) {
		t.Errorf("%q\n%v", said, entries)
	}
}

func TestRowsInManyBatchesAreAllCounted(t *testing.T) {
	const each = 100_000
	dir, _ := load(t, "k,winner,m\n"+strings.Repeat("1,a,1\n2,b,4\n1,b,2\n", each), "--by", "k", "--metrics", "m")
	if got := pick(t, dir, "summary.csv", "games", "wins", "m_mean"); got != "200000,100000,1.5|100000,0,4" {
		t.Error(got)
	}
}
