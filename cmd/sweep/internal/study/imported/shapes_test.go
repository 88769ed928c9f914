package imported_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/study/imported"
)

// record gives each cell's side, wins, losses and draws.
func record(t *testing.T, dir string, keys ...string) string {
	return pick(t, dir, "summary.csv", append(keys, "side", "wins", "losses", "draws")...)
}

func figure(t *testing.T, row map[string]string, column string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(row[column], 64)
	if err != nil {
		t.Fatalf("%s of %v: %v", column, row, err)
	}
	return x
}

func width(t *testing.T, row map[string]string, column string) float64 {
	t.Helper()
	return figure(t, row, column+"_high") - figure(t, row, column+"_low")
}

func TestEachWayToKeepResultsIsCountedAndSaid(t *testing.T) {
	for _, c := range []struct{ text, flags, want, said string }{
		{"won\nTrue\nTRUE\nFalse\n", "", "player,2,1,0", `"True" in won is a win for player`},
		{"Win?\n1.0\n0.0\n0\n", "--winner win? --side attacker", "attacker,1,2,0", "is a win for attacker"},
		{"result\n1\n1\n0\n0.5\n", "", "player,2,1,1", `"1" in result is a win`},
		{"result\nW\nw\nL\nD\n", "", "player,2,1,1", "the sides are player and rival"},
		{"result\nH\nA\nA\nD\n", "--side away", "away,2,1,1", `"H" in result is a win for home`},
		{"x,y,result\na,b,W\na,b,W\nb,a,L\nb,a,D\n", "--agents x,y", "x,2,1,1", `with 2 agents; "W" in result is a win for x`},
		{"result\nup\nup\ndown\nlevel\nrain\n", "--outcomes win=up,loss=down,draw=level,skip=rain", "player,2,1,1", "Left out 1 row"},
		{"result\n3-1\n10:2\n0 - 2\n2-2\n", "", "first,2,1,1", "1-0 in result is a win for first"},
		{"result\n1-0\nNA\n0-1\n", "", "first,1,1,0", "Left out 1 row"},
		{"x,y,winner\nNaN,NA,NaN\nNaN,NA,NA\na,b,NaN\n", "--agents x,y", "x,1,1,0", "Left out 1 row"},
		{"x,y,winner\n7,12,7\n12,30,30\n30,7,30\n", "--agents x,y", "x,2,1,0", "with 3 agents"},
		{"winner,loser\na,b\nb,a\n", "--agents winner,loser", "winner,2,0,0", "there are no seats"},
		{"home_goals,away_goals\n10,9\n2,1\n0,3\n1,1\n,\n", "--scores home_goals,away_goals", "home,2,1,1", "the highest of home_goals and away_goals wins"},
		{"ann,bob,cy\n1,2,3\n2,1,3\n1,1,3\n", "--places ann,bob,cy", "ann,1,1,1", "the lowest of ann, bob and cy wins"},
		{"s1,s2,s3\n5,4,\n-1,-2,-3\n", "--scores s1,s2,s3", "first,1,0,0|first,1,0,0", "the sides are first, second and third"},
		{"ann,bob,cy\n5,4,1\n,1,2\n", "--scores ann,bob,cy", "bob,0,1,0|bob,0,1,0", "2 games"},
		{"a.model,b.model,winner\np,q,A\nq,p,A\np,q,second\n", "--agents a.model,b.model", "a.model,2,1,0", "winner names who won"},
		{"deck,w,l\nfire,3,1\nwood,1,1\nTotal:,4,2\n", "--counts w,l", "player,4,2,0", "Left out 1 row of totals"},
		{"w,l,d\n4000000000,5,\n1,0,2\n", "--counts w,l,d", "player,4000000001,5,2", "w counts the wins of player"},
		{"a,b,c,d,winner\np,q,r,s,q\np,q,r,s,1-0\np,q,r,s,them\np,q,r,s,draw\n", "--agents a,b,c,d --teams us=a+b,them=c+d", "a,2,1,1", "the sides are us and them"},
		{"a,b,c,d,x,y\np,q,r,s,10,8\np,q,r,s,3,10\n", "--agents a,b,c,d --teams a+c,b+d --scores x,y", "a,1,1,0", "the sides are a+c and b+d"},
		{"g,p,won\n1,b,1\n1,a,0\n2,a,0\n2,b,1\n3,b,1\n3,a,0\n4,a,\n4,b,\n", "--game g --agents p", "first,2,1,0", "in the order of a game's rows"},
		{"g,p,side,winner\n1,a,red,a\n2,a,red,\n1,b,blue,a\n2,b,blue,red\n3,a,blue,draw\n3,b,red,draw\n", "--game g --agents p --seat side", "blue,0,2,1", "3 games"},
		{"day,g,team,pts\n1,1,x,5\n1,1,x,5\n1,1,y,9\n1,1,y,0\n2,1,y,3\n2,1,x,1\n2,1,x,1\n2,1,y,3\n", "--game day,g --seat team --scores pts", "x 1,1,1,0", "the sides are x and y"},
		{"away_team,home_team,result\np,q,H\np,q,H\nq,p,A\nq,p,D\n", "--agents away_team,home_team", "away_team,1,2,1", `"A" in result is a win for away_team`},
		{"home,away,home_score,away_score\na,b,2,0\nb,a,1,0\n", "--agents away,home --scores home_score,away_score", "away,0,2,0", "2 games"},
		{"black,white,result\na,b,B+R\nb,a,B+3.5\na,b,W+T\n", "--agents black,white", "black,2,1,0", "result names who won"},
		{"winner\nred\nblue\nDraw by repetition\ntie (both bad)\n", "", "blue,1,1,2", "the sides are blue and red"},
		{"x,y,result\na,b,2-1-0\nb,a,0-2-1\na,b,1-1-1\nc,BYE,2-0-0\n", "--agents x,y", "x,1,1,1", "with 2 agents"},
		{"game,winner\n" + strings.Repeat("chess,a\ngo,b\n", 20), "", "a,20,20,0", "40 games"},
	} {
		dir, said := load(t, c.text, strings.Fields(c.flags)...)
		if got := record(t, dir); got != c.want {
			t.Errorf("%q with %s gives %s, not %s", c.text, c.flags, got, c.want)
		}
		says(t, said, c.said)
	}
}

// suggested returns the words of each command in an error, as a shell reads them.
func suggested(t *testing.T, message string) (commands [][]string) {
	for line := range strings.Lines(message) {
		if command, found := strings.CutPrefix(line, "  sweep "); found {
			words, err := exec.Command("sh", "-c", `printf '%s\n' `+command).Output()
			if err != nil {
				t.Fatalf("%s: %v", command, err)
			}
			commands = append(commands, strings.Split(strings.TrimSuffix(string(words), "\n"), "\n"))
		}
	}
	return commands
}

func TestWhatCouldMeanTwoThingsIsAskedAndEachCommandReadsItOneWay(t *testing.T) {
	var crowd strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&crowd, "[White \"p%d\"]\n[Black \"q\"]\n[Result \"1-0\"]\n\n1-0\n", i)
	}
	const columns = "side wins losses draws"
	for _, c := range []struct {
		text, flags, cause, columns string
		want                        []string // by command
	}{
		{"game id,player,winner\n1,b,a\n1,a,a\n2,a,a\n2,b,a\n3,a,b\n3,b,b\n4,b,a\n4,a,a\n", "", `:3: game id is "1" here and in an earlier row`, "games", []string{"4", "8"}},
		{"id,winner\n1,a\n2,b\n3,a\n1,a\n", "", `:5: id is "1"`, "games", []string{"4"}},
		{"match,x,y,winner\n1,a,b,a\n1,b,a,a\n2,a,b,b\n2,b,a,a\n", "--agents x,y", `match is "1"`, "games", []string{"4", "4"}},
		{"x,y,winner\n1,2,1\n2,1,1\n2,1,1\n2,1,2\n", "--agents x,y", `winner has "1" and "2"`, columns, []string{"x,3,1,0", "x,2,2,0"}},
		{"x,y,result\na,b,1\na,b,1\na,b,0\n", "--agents x,y", `result has "0" and "1"`, columns, []string{"x,2,1,0", "x,1,2,0"}},
		{"x,y,winner\n1,2,1\n1,2,1\n1,2,1\n2,1,2\n2,1,2\n1,2,0\n", "--agents x,y", `winner has "0", "1" and "2"`, columns,
			[]string{"x,2,3,1", "x,3,2,1", "x,2,1,3", "x,1,2,3", "x,3,1,2", "x,1,3,2", "x,5,0,1"}},
		{"g,p,winner\n1,b,x\n1,a,\n2,b,\n2,a,x\n3,b,x\n3,a,\n", "--game g --agents p", `winner has "x"`, columns, []string{"first,2,1,0", "first,1,2,0"}},
		{"x,y,z,winner\na,b,c,1\na,b,c,1\na,b,c,2\n", "--agents x,y,z", `winner has "1" and "2"`, columns, []string{"x,0,3,0", "x,2,1,0"}},
		{"x,y,winner\na,b,red\na,b,red\na,b,blue\n", "--agents x,y", `winner has "blue" and "red"`, columns, []string{"x,2,1,0", "x,1,2,0"}},
		{"x,y,winner\na,b,a\na,b,time out\n", "--agents x,y", `:3: "time out" won, but is no side`, columns, []string{"x,1,0,1", "x,1,0,0"}},
		{"result\nTrue\nTrue\nFalse\n", "", `result has "False" and "True"`, columns, []string{"player,2,1,0", "player,1,2,0", "False,1,2,0"}},
		{"result\nW\nW\nL\n", "", `result has "L" and "W"`, columns, []string{"player,2,1,0", "player,1,2,0", "L,1,2,0"}},
		{"result\n1\n1\nX\n2\n", "", `"1", "2" and "X"`, columns, []string{"player,1,2,1", "player,2,1,1", "1,2,2,0"}},
		{"winner\n0\n1\n1\n2\n2\n3\n3\n", "", `"0", "1", "2" and "3"`, columns, []string{"0,1,6,0", "1,2,4,1"}},
		{"result\nwin\nloss\nquit\n", "", `:4: result is "quit"`, columns, []string{"player,2,1,0", "player,1,2,0", "player,1,1,1", "player,1,1,0"}},
		{"n,won\n1,yes\n2,\n3,yes\n", "", ":3: won has no result here", columns, []string{"player,2,1,0", "player,2,0,0"}},
		{"winner\nEU\nNA\nNA\n", "", `:3: winner is "NA"`, columns, []string{"EU,1,2,0", "EU,1,0,2", "EU,1,0,0"}},
		{"winner\nred\nblue\nAborted\n", "--side red", `:4: winner is "Aborted"`, columns, []string{"red,1,2,0", "red,1,1,1", "red,1,1,0"}},
		{"x,y,winner\na,b,a\na,b,b\na,b,\nb,a,\na,b,\n", "--agents x,y", ":4: winner has no result here, and has no draw", columns, []string{"x,1,1,3", "x,1,1,0"}},
		{"black,white,result\na,b,1-0\nb,a,1-0\na,b,0-1\n", "--agents black,white", "could be a win for either side", columns, []string{"black,1,2,0", "black,2,1,0"}},
		{"began,x,y,winner\na,a,b,a\nb,b,c,c\nc,b,c,b\na,a,c,draw\n", "", "could be the players in x and y", columns, []string{"x,2,1,1", "a,1,2,1"}},
		{"us,them,won\nX,Y,Y\nX,Y,Y\nY,X,N\n", "--roster us,them", `won has "N" and "Y"`, "wins", []string{"2|0", "0|1"}},
		{"winner,loser\na,b\nb,c\nc,a\n", "", "could be the players in winner and loser", columns, []string{"winner,3,0,0", "a,1,2,0"}},
		{"game,player,winner\n1,b,a\n1,a,\n2,a,\n2,b,b\n", "", `game is "1"`, "games", []string{"2", "2"}},
		{"me,opponent,won\na,b,1\nb,a,0\nb,c,1\nc,b,0\nc,a,1\na,c,0\n", "--agents me,opponent", "every game seems to be there twice", "games", []string{"6"}},
		{"winner,Count\na,30\nb,10\n", "", "Count may say how many games each row stands for", "games", []string{"2"}},
		{"winner,ammo\na,1\nb,1\nb\n", "", ":4: the row has fewer fields", columns, []string{"a,1,2,0", "a,1,1,0"}},
		{"v,winner\n1.1,a\n1.10,b\n", "--by v", ":3: v is 1.10 here and 1.1 on line 2", "v games", []string{"1.1,1|1.10,1", "1.1,2"}},
		{"gold\twinner\n1.200\ta\n800\tb\n", "--metrics gold", `:2: gold is "1.200"`, "gold_mean", []string{"400.6", "1000"}},
		{"winner\nJos\xe9\nZo\xeb\n", "", "which is not UTF-8", "side", []string{"José"}},
		{"Gr\xf6\xdfe,winner\n1,a\n1,b\n", "--by Größe", "which is not UTF-8", "Größe", []string{"1"}},
		{"turns\n4\n6\n", "--metrics turns", `no column called "winner"`, "turns_mean", []string{"5"}},
		{"a,b,c,d,winner\np,q,r,s,a + b\np,q,r,s,a + b\np,q,r,s,c + d\n", "--agents a,b,c,d", "no side ever wins alone", columns, []string{"a,2,1,0", "a,0,1,2"}},
		{"winner\nn + s\nn + s\ne + w\n", "--side n", "no side ever wins alone", columns, []string{"n,2,1,0", "n,0,1,2"}},
		{crowd.String(), "", "more than 2,000 different values", columns, []string{"white,2001,0,0"}},
	} {
		name := "Ann's games.csv"
		if strings.HasPrefix(c.text, "[") {
			name = "club.pgn"
		}
		dir := filepath.Join(t.TempDir(), "the out")
		message := printed(t, 2, append([]string{"import", write(t, name, c.text), "--out", dir, "--no-plots"}, strings.Fields(c.flags)...)...)
		says(t, message, c.cause)
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%q left a folder", c.cause)
		}
		var got []string
		for _, command := range suggested(t, message) {
			sweep(t, 0, command...)
			got = append(got, pick(t, dir, "summary.csv", strings.Fields(c.columns)...))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("the commands give %q, not %q, in\n%s", got, c.want, message)
		}
	}
}

func TestValuesOfASettingStayAsTheyWereTyped(t *testing.T) {
	for values, want := range map[string]string{
		"08123 007 7": "007|7|08123", "1.9 1.10": "1.10|1.9", "10 2.0 2 0.5": "0.5|2|10", "1e3 1000 x": "1000|1e3|x",
	} {
		dir, _ := load(t, "k,result\n"+strings.ReplaceAll(values+" ", " ", ",1-0\n"), "--by", "k")
		if got := pick(t, dir, "summary.csv", "k"); got != want {
			t.Errorf("%s gives %s, not %s", values, got, want)
		}
	}
	simulated := t.TempDir()
	sweep(t, 0, "run", write(t, "x.toml", "game = 'coin'\n[grid]\ntilt = [0.1, 0.25]\n"), "--games", "100", "--no-plots", "--out", simulated)
	dir, _ := load(t, "tilt,won\n0.10,1\n0.25,0\n", "--by", "tilt")
	says(t, sweep(t, 0, "diff", simulated, dir), "2 cells in both runs")
}

func TestMetricsNeedNoWinnerAndMayHaveLimits(t *testing.T) {
	const text = "Run of 3 May\nturns,50\nseed,1\nhost,a\nby,me\n\nlevel,turns\n1,4\n1,6\n2,9\n"
	flags := []string{"--no-winner", "--by", "level", "--metrics", "turns"}
	dir, said := load(t, text, flags...)
	says(t, said+pick(t, dir, "summary.csv", "level", "turns_mean"), "3 games from log.csv, in 2 cells; nobody wins", "1,5|2,9")
	says(t, sweep(t, 2, "diff", dir, dir, "--check", "--metric", "turns", "--tolerance", "turns=20"), "--limits turns=LEAST:GREATEST")
	dir, _ = load(t, text, append(flags, "--limits", "turns=0:10")...)
	sweep(t, 0, "diff", dir, dir, "--check", "--metric", "turns", "--tolerance", "turns=20")
}

func TestDiffComparesNothingThatAFileDoesNotSay(t *testing.T) {
	simulated := t.TempDir()
	sweep(t, 0, "run", write(t, "x.toml", "game = 'coin'\n"), "--games", "200", "--no-plots", "--out", simulated)
	dir, _ := load(t, "winner\n"+strings.Repeat("player\nhouse\n", 10), "--side", "player")
	if said := sweep(t, 0, "diff", simulated, dir); strings.Contains(said, "anyone") {
		t.Errorf("it names an agent in %s", said)
	}
	says(t, sweep(t, 2, "diff", simulated, dir, "--metric", "end_finished"), "do not both have")
	sweep(t, 0, "diff", dir, dir, "--check", "--tolerance", "score=0.6")
}

func zipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, text)
	w.Close()
	return packed.String()
}

func TestEveryFormatGivesTheSameGames(t *testing.T) {
	const csv = "White,Black,Result,Depth,Ending\n\"Zoë \"\"Z\"\"\",bob,1-0,1.125,\nbob,cy,1/2-1/2,2,\ncy,bob,*,2,\ncy,bob,0-1,3,time\n"
	const jsonl = `{"White": "Zo\u00eb \"Z\"", "Black": "bob", "Result": "1-0", "Depth": 1.125, "Ending": null}
{"Result": "1/2-1/2", "Depth": 2, "White": "bob", "Black": "cy", "moves": [{"to": 1}]}

{"White": "cy", "Black": "bob"}
{"White": "cy", "Black": "bob", "Result": "0-1", "Depth": 3, "Ending": "time"}`
	const pgn = `% from a server
[Event "a"]
[White "Zoë \"Z\""]
[Black "bob"] [Result "1-0"]
[Depth "1.125"]

1. e4 {+0.31/12 0.5s,
[Result "0-1"] is no tag} e5 ; nor { a comment
1-0

[Event "a"]
[White "bob"]
[Black "cy"]
[Result "1/2-1/2"]
[Depth "2"]
[White "cy"]
[Black "bob"]
[Result "*"]

*
[White "cy"]
[Black "bob"]
[Result "0-1"]
[Depth "3"]
[Ending "time"]

1. f3 0-1`
	book := excelize.NewFile()
	_, err := book.NewSheet("Games")
	for i, row := range [][]any{{"Our club"}, {"White", "Black", "Result", "Depth", "Ending"}, {`Zoë "Z"`, "bob", "1-0", 1.125}, {"bob", "cy", "1/2-1/2", 2}, {"cy", "bob"}, {"cy", "bob", "0-1", 3, "time"}} {
		err = errors.Join(err, book.SetSheetRow("Games", fmt.Sprint("B", i+2), &row))
	}
	var xlsx bytes.Buffer
	if err := errors.Join(err, book.Write(&xlsx)); err != nil {
		t.Fatal(err)
	}
	tables := func(name, text string, flags ...string) string {
		dir := t.TempDir()
		sweep(t, 0, append([]string{"import", write(t, name, text), "--out", dir, "--no-plots", "--agents", "White,Black", "--metrics", "depth", "--reason", "ending"}, flags...)...)
		return read(t, dir, "summary.csv") + read(t, dir, "ratings.csv")
	}
	want := tables("a.csv", csv)
	says(t, want, `"Zoë ""Z"""`, "White,3,1,1,1,")
	for name, got := range map[string]string{
		"JSON Lines": tables("a.jsonl", jsonl), "PGN": tables("a.pgn", pgn), "a workbook": tables("a.xlsx", xlsx.String(), "--tab", "games"),
		"gzipped CSV": tables("a.csv.gz", zipped(csv)), "gzipped PGN": tables("a.PGN.GZ", zipped(strings.ReplaceAll(pgn, "\n", "\r\n"))),
		"a gzipped workbook": tables("a.xlsx.gz", zipped(xlsx.String()), "--tab", "games"),
		"Latin-1":            tables("a.pgn", strings.Replace(pgn, "ë", "\xeb", 1), "--encoding", "latin1"),
	} {
		if got != want {
			t.Errorf("%s gives\n%s\nnot\n%s", name, got, want)
		}
	}

	long := zipped(csv + strings.Repeat("a,b,1-0,1,\n", 200_000))
	for _, c := range []struct{ name, text, want string }{
		{"a.jsonl", jsonl + "\n{\"White\": ", "a.jsonl:6: the line is not one JSON object"},
		{"a.pgn", strings.Replace(pgn, "tag}", "tag", 1), "a.pgn:7: a comment opens with {, and is never closed"},
		{"a.pgn", "[White ann]", "is not a tag of PGN"},
		{"a.pgn", csv, "has no tags of PGN"},
		{"a.csv.gz", csv, "is not gzipped"},
		{"a.csv.gz", long[:len(long)-20], "unexpected EOF"},
		{"a.xlsx.gz", zipped(strings.Repeat(" ", 65<<20)), "more than 64 MiB"},
	} {
		says(t, sweep(t, 2, "import", write(t, c.name, c.text), "--out", t.TempDir()), c.want)
	}
}

func TestAWorkbooksFractionsAreThoseThatItShows(t *testing.T) {
	book := excelize.NewFile()
	var err error
	for cell, value := range map[string]string{"A1": "k", "A2": "1.1000000000000001", "A3": "0.30000000000000004", "A4": "0.3", "B1": "won", "B2": "1", "B3": "0", "B4": "1"} {
		err = errors.Join(err, book.SetCellDefault("Sheet1", cell, value))
	}
	path, dir := filepath.Join(t.TempDir(), "a.xlsx"), t.TempDir()
	if err := errors.Join(err, book.SaveAs(path)); err != nil {
		t.Fatal(err)
	}
	sweep(t, 0, "import", path, "--by", "k", "--out", dir, "--no-plots")
	if got := pick(t, dir, "summary.csv", "k", "games"); got != "0.3,2|1.1,1" {
		t.Error(got)
	}
}

func TestWhatIsInsideJSONHasColumnsHoweverLateItComes(t *testing.T) {
	text := strings.Repeat(`{"players": ["a", "b"], "end": {"winner": "a"}}`+"\n", 300) + `{"players": ["a", "b"], "end": {"winner": "b"}, "cards": ["imp", "elf", "imp"]}`
	dir := t.TempDir()
	sweep(t, 0, "import", write(t, "a.jsonl", text), "--out", dir, "--no-plots", "--winner", "end.winner", "--agents", "players.1,players.2", "--facts", "cards", "--list-separator", "+")
	says(t, record(t, dir)+" "+pick(t, dir, "splits.csv", "value", "games"), "players.1,300,1,0 elf,1|imp,1")
}

// nights returns the rows of each game of three, in which the odds are 4 to 2 to 1.
func nights(games int) (rows [][]string) {
	random := rand.New(rand.NewPCG(1, 2))
	for game := range games {
		winner := []string{"ann", "ann", "ann", "ann", "bob", "bob", "cy"}[game%7]
		var own []string
		for i, colour := range random.Perm(3) {
			name := []string{"ann", "bob", "cy"}[i]
			own = append(own, fmt.Sprintf("%t,%d,%s,c%d\n", name == winner, game, name, colour))
		}
		rows = append(rows, own)
	}
	return rows
}

func TestTheOrderOfPlayersRowsBiasesNoRatingAndNoLift(t *testing.T) {
	byName := slices.Concat(nights(1400)...)
	var byResult []string
	for _, rows := range nights(1400) {
		slices.Sort(rows)
		byResult = append(byResult, rows[2], rows[1], rows[0])
	}
	for name, rows := range map[string][]string{"by name": byName, "winner first": byResult, "winners at the end": slices.Sorted(slices.Values(byName))} {
		dir, said := load(t, "won,game,player,colour\n"+strings.Join(rows, ""), "--game", "game", "--agents", "player", "--facts", "colour")
		says(t, said, "1,400 games from log.csv, in 1 cell; there are no seats", "ann is the strongest")
		if r, step := ratingsOf(t, dir), 400*math.Log10(2); !(math.Abs(r["ann"]-r["bob"]-step)+math.Abs(r["bob"]-r["cy"]-step) < 1) {
			t.Errorf("%s: the ratings are %v", name, r)
		}
		holders := rowsOf(t, dir, "holders.csv")
		for _, row := range holders {
			if len(holders) != 3 || figure(t, row, "lift_low") > 0 || figure(t, row, "lift_high") < 0 {
				t.Errorf("%s: %v", name, row)
			}
		}
	}
}

func TestAmongThreeAColourGetsNoCreditForWhoFavoursIt(t *testing.T) {
	// Ann wins 4 games in 7, and mostly takes red, which is worth nothing. Only winners have a crown.
	random := rand.New(rand.NewPCG(7, 8))
	text := "won,game,player,cards\n"
	for _, rows := range nights(7000) {
		red := []int{0, 0, 0, 0, 1, 2}[random.IntN(6)]
		for i, row := range rows {
			text += row[:strings.LastIndex(row, ",")+1] + map[bool]string{true: "red", false: "grey"}[i == red] + map[byte]string{'t': "|crown"}[row[0]] + "\n"
		}
	}
	dir, _ := load(t, text, "--game", "game", "--agents", "player", "--facts", "cards", "--list-separator", "|")
	for _, row := range rowsOf(t, dir, "holders.csv") {
		if want := map[string]float64{"crown": 1}[row["value"]]; math.Abs(figure(t, row, "lift")-want) > 0.025 || width(t, row, "lift") > 0.1 {
			t.Errorf("want a lift of %v in %v", want, row)
		}
	}
}

func TestGamesThatRepeatADealAreWorthOneGame(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var once string
	for deal := range 400 {
		once += fmt.Sprintf("%d,%s,%s,%d,%s\n", deal, []string{"a,b", "b,a"}[deal%2], []string{"a", "a", "b"}[random.IntN(3)], random.IntN(50), []string{"p", "q"}[random.IntN(2)])
	}
	const header = "n,x,y,winner,turns,opening\n"
	flags := []string{"--agents", "x,y", "--metrics", "turns", "--facts", "opening", "--anchor", "b=0"}
	plain, _ := load(t, header+once, flags...)
	dealt, said := load(t, header+strings.Repeat(once, 4), append(flags, "--deal", "n")...)
	says(t, said, "1,600 games", "a deal has up to 4 games")
	for _, c := range [][2]string{{"summary.csv", "score"}, {"summary.csv", "win_rate"}, {"ratings.csv", "rating"}, {"ratings.csv", "score"}, {"splits.csv", "lift"}, {"splits.csv", "score"}} {
		if got, want := width(t, rowsOf(t, dealt, c[0])[0], c[1]), width(t, rowsOf(t, plain, c[0])[0], c[1]); math.Abs(got/want-1) > 0.03 {
			t.Errorf("%s: the interval is %v wide, not %v", c, got, want)
		}
	}
	change := func(dir string) string {
		_, bounds, _ := strings.Cut(sweep(t, 0, "diff", dir, dir, "--metric", "score"), "The largest change")
		return bounds[:strings.Index(bounds, ")")]
	}
	if got, want := change(dealt), change(plain); got != want {
		t.Errorf("diff has %s, not %s", got, want)
	}
}

func TestOurOwnCellsShareTheirDeals(t *testing.T) {
	text := "cell,k,x,y,game,winner,reason\n"
	for row := range 200 {
		text += fmt.Sprintf("%d,%[1]d,a,b,%d,%c,out\n", 1+row/100, 1+row%100, "xy"[row%2])
	}
	_, said := load(t, text, "--by", "x")
	says(t, said, "Add --deal game.")
	_, said = load(t, text, "--by", "x", "--deal", "game")
	says(t, said, "In 200 games, x's win rate is 50.0% (40.4 to 59.6).") // as for 100
}

func TestCountsGiveWhatTheirGamesWould(t *testing.T) {
	flags := []string{"--agents", "x,y", "--facts", "map"}
	counted, _ := load(t, "x,y,map,w,l,d\na,b,p,30,10,5\nb,a,p,1,20,0\na,b,q,7,9,1\n", append(flags, "--counts", "w,l,d")...)
	text := "x,y,map,result\n"
	for i, games := range []int{30, 10, 5, 1, 20, 0, 7, 9, 1} {
		text += strings.Repeat([]string{"a,b,p,", "b,a,p,", "a,b,q,"}[i/3]+[]string{"1-0\n", "0-1\n", "draw\n"}[i%3], games)
	}
	listed, _ := load(t, text, flags...)
	for _, file := range []string{"summary.csv", "ratings.csv", "splits.csv"} {
		if got, want := read(t, counted, file), read(t, listed, file); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAPlayerOfDoublesScoresWhatItsTeamsDo(t *testing.T) {
	text := "a1,a2,b1,b2,result\n" + strings.Repeat("ace,p,q,r,1-0\nq,ace,p,r,1-0\np,q,r,ace,0-1\np,r,ace,q,0-1\nace,r,p,q,0-1\n", 40)
	dir, _ := load(t, text, "--agents", "a1,a2,b1,b2", "--teams", "a1+a2,b1+b2")
	says(t, pick(t, dir, "ratings.csv", "rank", "agent", "games", "score"), "1,ace,200,0.8|")
}

// duels has a deck win so many games in the first seat, and lose so many.
func duels(first, second string, wins, losses int) string {
	return strings.Repeat(first+","+second+","+first+"\n", wins) + strings.Repeat(first+","+second+","+second+"\n", losses)
}

func TestARosterHasMatchupsThatASeatsEdgeDoesNotBias(t *testing.T) {
	const header = "first_deck,second_deck,winner\n"
	ring := duels("fire", "wood", 70, 30) + duels("wood", "fire", 15, 35) + duels("wood", "water", 70, 30) + duels("water", "wood", 30, 70) + duels("fire", "water", 30, 70)
	dir, said := load(t, header+ring+"fire,fire,fire\n", "--roster", "first_deck,second_deck")
	says(t, pick(t, dir, "matchups.csv", "a", "b", "games", "score"), "fire,water,100,0.3|fire,wood,150,0.7|water,wood,200,0.3")
	says(t, pick(t, dir, "roster.csv", "name", "score", "best"), "fire,0.5,wood|water,0.5,fire|wood,0.5,water")
	says(t, said, "the sides are first and second", "Left out 1 game in which both sides had the winner's name")
	// The decks are equal, and fire mostly has the seat that wins 70%.
	dir, said = load(t, header+duels("fire", "wood", 700, 300)+duels("wood", "fire", 70, 30), "--roster", "first_deck,second_deck")
	says(t, said+pick(t, dir, "matchups.csv", "games", "score"), "No matchup is proved to be uneven", "1100,0.5")
	// Some names never meet, and one meets only itself.
	dir, _ = load(t, "map,a,b,result\n1,p,q,1-0\n1,r,r,1-0\n2,s,p,0-1\n3,q,q,0-1\n", "--roster", "a,b", "--by", "map")
	says(t, pick(t, dir, "matchups.csv", "map", "a", "b", "score"), "1,p,q,1|2,p,s,1")
}

func TestAFieldOfSingleGamesIsNoSurerThanItsGames(t *testing.T) {
	text := "a,b,winner\n"
	for rival := range 40 {
		text += duels("ace", fmt.Sprint("p", rival), rival%2, 1-rival%2)
	}
	dir, _ := load(t, text, "--roster", "a,b")
	// Wilson's interval for 20 wins in 40 is from 35.2% to 64.8%.
	if got := width(t, rowsOf(t, dir, "roster.csv")[0], "score"); math.Abs(got-0.296) > 0.001 {
		t.Errorf("the interval is %v wide", got)
	}
}

func TestACardIsCreditedToItsHolderAndNotForItsDeck(t *testing.T) {
	// Fire wins 70%, and mostly holds the imp, which is worth nothing. The curse costs 40 points.
	random := rand.New(rand.NewPCG(5, 6))
	text := "deck1,deck2,cards1,cards2,result\n"
	for game := range 4000 {
		fire, wood, chance := "coin", "coin", 0.7
		if random.Float64() < 0.8 {
			fire += "; imp"
		}
		if random.Float64() < 0.3 {
			fire, chance = fire+"; curse; curse", 0.3
		}
		won := random.Float64() < chance
		if game%2 == 0 {
			text += fmt.Sprintf("fire,wood,%s,%s,%t\n", fire, wood, won)
		} else {
			text += fmt.Sprintf("wood,fire,%s,%s,%t\n", wood, fire, !won)
		}
	}
	dir, _ := load(t, text, "--roster", "deck1,deck2", "--facts", "cards1,cards2", "--list-separator", ";", "--outcomes", "win=true,loss=false")
	lifts := map[string]float64{"imp": 0, "curse": -0.4}
	for _, row := range rowsOf(t, dir, "holders.csv") {
		if lift, known := lifts[row["value"]]; known && row["fact"] == "cards" && math.Abs(figure(t, row, "lift")-lift) < 0.05 {
			delete(lifts, row["value"])
		}
	}
	if len(lifts) > 0 {
		t.Errorf("%v are not in\n%s", lifts, read(t, dir, "holders.csv"))
	}
}

func TestALongImportTellsItsProgressAndCanBeStopped(t *testing.T) {
	path := write(t, "log.csv", "winner\n"+strings.Repeat("red\nblue\n", 100_000))
	var shares []float64
	if _, _, err := imported.FromFile(t.Context(), path, imported.Options{Progress: func(share float64) { shares = append(shares, share) }}); err != nil {
		t.Fatal(err)
	}
	if len(shares) < 10 || !slices.IsSorted(shares) || shares[0] > 0.1 || shares[len(shares)-1] != 1 {
		t.Errorf("the shares are %v", shares)
	}
	ctx, cancel := context.WithCancel(t.Context())
	last, dir := 0.0, filepath.Join(t.TempDir(), "out")
	stopEarly := func(share float64) {
		last = share
		cancel()
	}
	_, err := new(driver.Driver).Import(ctx, driver.ImportRequest{Path: path, Out: dir, Options: imported.Options{Progress: stopEarly}})
	if _, statErr := os.Stat(dir); !errors.As(err, new(*driver.InterruptedError)) || statErr == nil || last > 0.1 {
		t.Errorf("it read on to %v, and gave %v", last, err)
	}
}
