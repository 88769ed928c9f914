package imported_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study/imported"
	"sweep/cmd/sweep/internal/testkit"
)

func answerOf(t *testing.T, text string, options imported.Options) *answer.Answer {
	t.Helper()
	request := driver.ImportRequest{Path: write(t, "log.csv", text), Options: options, Out: t.TempDir()}
	result, err := new(driver.Driver).Import(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result.Answer
}

// fromBothSeats has two agents win and lose so many games in each seat.
func fromBothSeats(agent, rival string, wins, losses int) string {
	round := func(winner string) string {
		return fmt.Sprintf("%[1]s,%[2]s,%[3]s\n%[2]s,%[1]s,%[3]s\n", agent, rival, winner)
	}
	return strings.Repeat(round(agent), wins) + strings.Repeat(round(rival), losses)
}

func TestGolden(t *testing.T) {
	text := "x,y,winner\n" + fromBothSeats("ann", "bob", 30, 10) + fromBothSeats("ann", "cy", 18, 2) + fromBothSeats("bob", "cy", 12, 8) + "bob,cy,draw\ncy,ann,*\n"
	testkit.Golden(t, "league", answerOf(t, text, imported.Options{Agents: []string{"x", "y"}, Anchors: []string{"cy=1000"}}))
}

// These are the sentences of package ratings too, since rows can hold any league exactly.
func TestEverySentenceHasACaseInWhichItWouldBeFalse(t *testing.T) {
	rated := func(rows string, anchors ...string) *answer.Answer {
		return answerOf(t, "x,y,winner\n"+rows, imported.Options{Agents: []string{"x", "y"}, Anchors: anchors})
	}
	plain := func(text string, by ...string) *answer.Answer { return answerOf(t, text, imported.Options{By: by}) }
	byPlayer := func(rows string) *answer.Answer {
		return answerOf(t, "g,won,points\n"+rows, imported.Options{Game: []string{"g"}, Metrics: []string{"points"}})
	}
	decks := func(rows string) *answer.Answer {
		return answerOf(t, "x,y,winner\n"+rows, imported.Options{Roster: []string{"x", "y"}})
	}
	rows := func(n int, lines string) string { return strings.Repeat(lines, n) }
	const ours = "cell,x,y,game,winner,reason"
	ourLeague := func(lines string) *answer.Answer {
		return answerOf(t, ours+"\n"+lines, imported.Options{Agents: []string{"x", "y"}})
	}
	ladder := fromBothSeats("c", "b", 150, 50) + fromBothSeats("b", "a", 150, 50) + fromBothSeats("c", "a", 90, 10)
	even := fromBothSeats("a", "b", 52, 48)
	var conqueror string // c beats all three to two, and b the rest nine to one
	for _, weak := range []string{"d", "e", "f"} {
		conqueror += fromBothSeats("c", weak, 300, 200) + fromBothSeats("b", weak, 450, 50)
	}
	evenOurs := rows(50, "1,a,b,1,x,out\n1,a,b,1,y,out\n2,b,a,1,x,out\n2,b,a,1,y,out\n")
	cases := map[string]*answer.Answer{
		"ladder":           rated(ladder),
		"even":             rated(even),
		"conqueror":        rated(conqueror + fromBothSeats("c", "b", 300, 200)),
		"conqueror, unmet": rated(conqueror),
		"ring":             rated(fromBothSeats("a", "b", 80, 20) + fromBothSeats("b", "c", 80, 20) + fromBothSeats("c", "a", 80, 20)),
		"ring by chance":   rated(fromBothSeats("a", "b", 80, 20) + fromBothSeats("b", "c", 80, 20) + fromBothSeats("c", "a", 3, 2)),
		"rout":             rated(fromBothSeats("a", "b", 20, 0)),
		"two wins":         rated(fromBothSeats("a", "b", 1, 0)),
		"seat":             rated(rows(70, "a,b,x\nb,a,x\n") + rows(30, "a,b,y\nb,a,y\n")),
		"one seat each":    rated(rows(70, "a,b,x\n") + rows(30, "a,b,y\n")),
		"mostly first":     rated(rows(700, "a,b,x\n") + rows(300, "a,b,y\n") + rows(7, "b,a,x\n") + rows(3, "b,a,y\n")),
		"sides":            rated(rows(90, "a,c,x\na,d,x\n") + rows(10, "a,c,y\na,d,y\n") + rows(50, "b,c,x\nb,c,y\nb,d,x\nb,d,y\n")),
		"true anchors":     rated(ladder, "a=0", "c=382"),
		"false anchors":    rated(ladder, "a=0", "c=100"),
		"unbeaten":         rated(even+"top,a,top\n", "top=0"),
		"one draw":         rated(even+"top,a,top\ntop,a,draw\nlow,a,a\nlow,a,draw\n", "top=0"),
		"one way":          rated(ladder + fromBothSeats("u", "v", 2, 2) + "u,a,a\n"),
		"apart":            rated(ladder + fromBothSeats("u", "v", 2, 2)),
		"linked":           rated(ladder + fromBothSeats("u", "v", 2, 2) + "u,a,draw\n"),
		"alone":            rated(even + "self,self,x\n"),
		"forfeits":         ourLeague(evenOurs + rows(150, "1,a,b,1,x,forfeit_timeout\n")),
		"no forfeits":      ourLeague(evenOurs + rows(150, "1,a,b,1,x,out\n")),
		"plain":            plain("winner\n" + rows(50, "a\nb\nc\n")),
		"unfinished":       plain("winner\na\nb\n*\n"),
		"slip":             plain("winner\n" + rows(50, "a\nb\n") + "bb\n"),
		"one winner":       plain("winner\na\na\n"),
		"ours":             plain(ours + ",turns\n1,a,a,1,x,out,3\n1,a,a,2,y,out,4\n2,b,a,1,y,out,4\n"),
		"ours, with words": plain(ours + ",notes\n1,a,a,1,x,out,odd\n1,a,a,2,y,out,\n"),
		"ours, joined":     plain(ours+"\n1,a,a,1,x,out\n2,a,b,1,y,out\n", "x"),
		"ours, with crash": plain(ours + "\n1,a,a,1,x,out\n1,a,a,2,,error\n"),
		"short rows":       answerOf(t, "winner,k\na,1\nb,1\nb\n", imported.Options{ShortRows: "skip"}),
		"padded rows":      answerOf(t, "winner,k\na,1\nb,1\nb\n", imported.Options{ShortRows: "pad"}),
		"totals":           answerOf(t, "k,w,l\na,1,2\nTotal,1,2\n", imported.Options{Counts: []string{"w", "l"}}),
		"counts":           answerOf(t, "k,w,l\na,1,2\nTotal War,1,2\n", imported.Options{Counts: []string{"w", "l"}}),
		"seeds":            plain("seed,winner\n1,a\n1,b\n"),
		"dealt":            answerOf(t, "seed,winner\n1,a\n1,b\n", imported.Options{Deal: []string{"seed"}}),
		"all lost":         byPlayer("1,1,5\n1,0,6\n2,0,5\n2,0,5\n"),
		"one won":          byPlayer("1,1,5\n1,0,5\n2,0,7\n2,1,\n"),
		"bye":              rated(even + "a,Bye,x\n"),
		"two nights":       answerOf(t, "g,p,won\n1,a,1\n1,b,0\n1,a,0\n", imported.Options{Game: []string{"g"}, Agents: []string{"p"}}),
		"one night":        answerOf(t, "g,p,won\n1,a,1\n1,b,0\n1,c,0\n", imported.Options{Game: []string{"g"}, Agents: []string{"p"}}),
		"mirrors":          decks("p,p,p\np,q,p\n"),
		"only mirrors":     decks("p,p,1-0\nq,q,0-1\n"),
		"fixed seats":      decks(duels("p", "q", 700, 300)),
		"both seats":       decks(duels("p", "q", 70, 30) + duels("q", "p", 70, 30)),
		"ours, rearranged": plain("reason,winner,game,x,y,cell\nout,x,1,a,a,1\nout,y,1,b,a,2\n"),
	}
	sentences := []testkit.Sentence{
		{Pattern: `^\w+ is the strongest, by \d+ \(.*\) Elo over \w+\.$`, True: "ladder", False: "conqueror"},
		{Pattern: `^\w+ is the strongest, by \d`, True: "ladder", False: "mostly first"},
		{Pattern: `^\w+ is the strongest, by \d`, True: "ladder", False: "one seat each"},
		{Pattern: `^\w+ is the strongest, by \d`, True: "ladder", False: "ring"},
		{Pattern: `^a is the strongest, by \d`, True: "no forfeits", False: "forfeits"},
		{Pattern: `^c is the strongest: it is proved to beat every other agent, though b ranks first\.$`, True: "conqueror", False: "conqueror, unmet"},
		{Pattern: `^a is the strongest, by more than these games can measure\.$`, True: "rout", False: "two wins"},
		{Pattern: `^\w+ is the strongest as x, by \d`, True: "sides", False: "one seat each"},
		{Pattern: `^No agent is proved the strongest: \w+ ranks first, but is not proved to beat `, True: "even", False: "ladder"},
		{Pattern: `^No agent is proved the strongest as y: \w+ ranks first, but is not proved stronger than `, True: "sides", False: "ladder"},
		{Pattern: `^There is a cycle, which no ratings can show: `, True: "ring", False: "ring by chance"},
		{Pattern: `^Playing x is worth \d+ \(.*\) Elo over y\.$`, True: "seat", False: "one seat each"},
		{Pattern: `^Playing `, True: "seat", False: "sides"},
		{Pattern: `^Playing `, True: "no forfeits", False: "forfeits"},
		{Pattern: `^No side is proved to have an advantage`, True: "even", False: "seat"},

		{Pattern: `^The games cannot fix the seats' advantage`, True: "one seat each", False: "mostly first"},
		{Pattern: `^One number misleads for `, True: "conqueror", False: "false anchors"},
		{Pattern: `^The anchors hold c 100 Elo over a, where the games show 382 `, True: "false anchors", False: "true anchors"},
		{Pattern: `^The anchor top has no rating to hold`, True: "unbeaten", False: "one draw"},
		{Pattern: `^There is no rating for .*, which never lost or drew\.`, True: "unbeaten", False: "one draw"},
		{Pattern: `^There is no rating for .*, which never won or drew\.`, True: "rout", False: "one draw"},
		{Pattern: `^There is no rating for .*, which either won or lost every game against`, True: "one way", False: "linked"},
		{Pattern: `^There is no rating for .*, which had no chain of both wins and losses`, True: "apart", False: "linked"},
		{Pattern: `^There is no rating for .*, which never finished a game against another`, True: "alone", False: "unbeaten"},

		{Pattern: `^Left out 1 row with no winner`, True: "unfinished", False: "one draw"},
		{Pattern: `^Left out 1 row with too few fields`, True: "short rows", False: "padded rows"},
		{Pattern: `^Left out 1 game in which both sides had the winner's name`, True: "mirrors", False: "only mirrors"},
		{Pattern: `^Left out 1 bye`, True: "bye", False: "even"},
		{Pattern: `^In 1 game, an agent has several rows`, True: "two nights", False: "one night"},
		{Pattern: `^Left out 1 row of totals`, True: "totals", False: "counts"},
		{Pattern: `^Took 1 game in which no player won for a draw`, True: "all lost", False: "one won"},
		{Pattern: `^The players of a game differ in points`, True: "all lost", False: "one won"},
		{Pattern: `^seed repeats, first on line 3`, True: "seeds", False: "dealt"},
		{Pattern: `^There is no matchup`, True: "only mirrors", False: "mirrors"},
		{Pattern: `^The seats' scores differ, and in 1 matchup`, True: "fixed seats", False: "both seats"},
		{Pattern: `^No matchup is proved to be uneven`, True: "both seats", False: "fixed seats"},
		{Pattern: `^No name is proved to be stronger`, True: "both seats", False: "fixed seats"},
		{Pattern: `^Against the field, p scored most`, True: "fixed seats", False: "both seats"},
		{Pattern: `is taken for a side, though it won only`, True: "slip", False: "plain"},
		{Pattern: `^Only a ever won`, True: "one winner", False: "unfinished"},
		{Pattern: `has words, so it is not taken for a metric`, True: "ours, with words", False: "ours"},
		{Pattern: `^The cells of a games.csv share their deals`, True: "ours, joined", False: "ours"},
		{Pattern: `^No rate includes the 1 game that crashed`, True: "ours, with crash", False: "forfeits"},
		{Pattern: `^The columns are not in the order of a games.csv`, True: "ours, rearranged", False: "ours"},
	}
	// What is said of cells is package run's, and always names a measure or fairness.
	ofCells := []string{`win rate|score|fair|share|mean \w+`}
	testkit.CheckSentences(t, cases, sentences, slices.Concat(testkit.OverviewSentences, ofCells)...)
}
