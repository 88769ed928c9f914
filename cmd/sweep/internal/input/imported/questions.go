package imported

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// This file finds results that could mean two things, and words the choices.

// countNames are what spreadsheets, pandas, R and SQL call the last column when they group rows.
var countNames = []string{"count", "counts", "count(*)", "n", "size", "games", "freq", "frequency"}

// askOfCounts stops at a last column that no flag names, and that may say how many games a row stands for.
func (r *reading) askOfCounts() error {
	last := len(r.table.Header) - 1
	isUsed := slices.ContainsFunc(r.words, func(c *column) bool { return c.index == last }) ||
		slices.ContainsFunc(slices.Concat(r.metrics, r.ranking), func(m *metric) bool { return m.index == last })
	isSettled := r.ours || r.counts != nil || r.options.RowPerGame || r.options.byPlayer()
	if isUsed || isSettled || !slices.Contains(countNames, tablefile.FoldName(r.table.Header[last])) {
		return nil
	}
	return r.ask(fmt.Errorf("%s: %s may say how many games each row stands for; if so, give the file a column each "+
		"for wins, losses and draws, and name those with --counts", r.table.Title(), r.table.Header[last]),
		choice{"If each row is one game", func(o *Options) { o.RowPerGame = true }})
}

// askOfColours stops at 1-0 where black is named first, since that is white's win in chess and black's in other games.
func (r *reading) askOfColours() error {
	hasScores := r.winner.folded["1-0"] || r.winner.folded["0-1"]
	if !hasScores || !r.options.rated() || !r.secondSideIs("white") || r.codes.decisive() {
		return nil
	}
	return r.ask(fmt.Errorf("%s: 1-0 in %s could be a win for either side", r.table.Title(), r.winner.name),
		outcomes(fmt.Sprintf("If it is for %s, as in chess", r.sides[1].name), "loss=1-0", "win=0-1"),
		outcomes("If it is for "+r.sides[0].name, "win=1-0", "loss=0-1"))
}

// askOfEmpty stops where an empty field may be the file's way to write a loss or a draw, since it has no other.
func (r *reading) askOfEmpty() error {
	c := &r.codes
	hasDraws := slices.ContainsFunc(r.winner.spellings, func(s spelling) bool { return c.verdictOf(s.field) == draw })
	areMany := r.empty.count > max(2, r.games/20)
	lacking := draw
	switch {
	case r.empty.count == 0:
		return nil
	case c.has(win) && !c.has(loss) && !r.options.byPlayer() && r.given.Outcomes == nil:
		lacking = loss
	case hasDraws || !areMany:
		return nil
	}
	return r.ask(r.table.Errorf(r.empty.line, "%s has no result here, and has no %s anywhere", r.winner.name, lacking),
		outcomes(fmt.Sprint("If an empty field is a ", lacking), fmt.Sprint(lacking, "=")), outcomes("If it is no finished game", "skip="))
}

var drawCodes = []string{"d", "t", "x", "0.5"}

// looksCoded reports whether some values are more likely to be codes than the names of sides.
func looksCoded(values []string) bool {
	all := func(test func(string) bool) bool {
		return !slices.ContainsFunc(values, func(code string) bool { return !test(code) })
	}
	has := func(code string) bool { return slices.Contains(values, code) }
	isLetter := func(code string) bool { return len(code) == 1 && strings.Contains("wldthfa", code) }
	truths := all(func(code string) bool { return yesOrNo[code] != "" })
	initials := all(isLetter) && (len(values) > 1 || !has("a"))
	// A third side called D, T or X may be a draw, unless the letters run on, as C and D do.
	mayHaveDraw := len(values) == 3 && (has("d") && !has("c") || has("t") && !has("s") || has("x") && !has("y"))
	return truths || initials || mayHaveDraw || slices.ContainsFunc(values, tablefile.IsNumber)
}

// choicesWithoutSides is for a file whose sides only the winner's column can tell.
func (r *reading) choicesWithoutSides(open []spelling, values []string) []choice {
	if !looksCoded(values) {
		return nil
	}
	choices := append(r.everyMeaning(open), outcomes("If each is the name of a side", "names"))
	for _, s := range open {
		if len(open) > 3 && (s.folded == "0" || s.folded == "-1") {
			choices = append(choices, outcomes(fmt.Sprintf("If %s is a draw, and the others are sides", s.field), "names", "draw="+s.field))
		}
	}
	return choices
}

// choicesWithSides is for a file whose other columns have told them.
func (r *reading) choicesWithSides(open []spelling, values []string) (choices []choice) {
	strange := slices.DeleteFunc(slices.Clone(open), func(s spelling) bool { return r.isName(s.folded) })
	for first := range 2 {
		isNoSeat := func(code string) bool {
			n, err := strconv.Atoi(code)
			return err != nil || n < first || n >= first+len(r.sides)
		}
		if !slices.ContainsFunc(values, isNoSeat) && r.seat == nil && !r.winner.varies {
			choices = append(choices, outcomes(fmt.Sprintf("If they number the seats, so that %d is %s", first, r.sides[0].name), fmt.Sprint("seats=", first)))
		}
	}
	hasZero := slices.Contains(values, "0") // which may be a loss or a draw as well as a seat
	mayBeCodes := hasZero && len(r.teams()) == 2 && !r.options.byPlayer() && (choices != nil || len(strange) > 0)
	// Some codes may be names too, as A is where an agent is called that.
	areNoNames := len(strange) == len(values) || len(strange) > 0 && (r.winner.varies || looksCoded(values))
	if mayBeCodes || choices == nil && areNoNames {
		choices = r.everyMeaning(open)
	}
	switch {
	case choices == nil:
	case len(strange) == 0:
		choices = append(choices, outcomes("If they are the names of those who won", "names"))
	case len(strange) == 1 && len(values) > 2:
		code := strange[0].field
		choices = append(choices, outcomes(fmt.Sprintf("If %s is a draw, and the others are the names of those who won", code), "names", "draw="+code))
	}
	return choices
}

// askOfCodes returns nil if the values can only be names.
func (r *reading) askOfCodes() error {
	open, values := r.openCodes()
	choose := r.choicesWithSides
	if r.sides == nil {
		choose = r.choicesWithoutSides
	}
	choices := choose(open, values)
	if open == nil || choices == nil { // and the count will stop at any winner that did not play
		return nil
	}
	var shown []string
	for _, s := range open[:min(len(open), sim.MaxSides)] {
		shown = append(shown, strconv.Quote(s.field))
	}
	return r.ask(fmt.Errorf("%s: %s has %s, which could mean several things; say with --outcomes what is a win, a loss or a draw, and with --side for whom",
		r.table.Title(), r.winner.name, words.List(shown)), choices...)
}

// everyMeaning lists the ways in which up to three codes could be a win, a loss and a draw.
func (r *reading) everyMeaning(open []spelling) (choices []choice) {
	if len(open) > 3 || r.sides != nil && len(r.teams()) != 2 && !r.options.byPlayer() {
		return nil
	}
	open = slices.Clone(open)
	slices.Reverse(open) // which puts 1, H, W, yes and true before their opposites
	drawn := slices.IndexFunc(open, func(s spelling) bool { return slices.Contains(drawCodes, s.folded) && len(open) > 1 })
	orders := [][]verdict{{win, loss, draw}, {loss, win, draw}, {win, draw, loss}, {loss, draw, win}, {draw, win, loss}, {draw, loss, win}}
	if len(open) == 1 {
		orders = orders[:2]
	}
	for _, order := range orders {
		at := slices.Index(order[:len(open)], draw)
		if at != drawn && (drawn >= 0 || len(open) < 3) {
			continue
		}
		var pairs, meanings []string
		for i, s := range open {
			pairs = append(pairs, fmt.Sprint(order[i], "=", s.field))
			meanings = append(meanings, fmt.Sprint(s.field, " is a ", order[i]))
		}
		choices = append(choices, outcomes(fmt.Sprintf("If %s, for %s", words.List(meanings), r.whoseVerdict()), pairs...))
	}
	return choices
}

// whoseVerdict names the one for whom a code is a win or a loss.
func (r *reading) whoseVerdict() string {
	switch {
	case r.options.byPlayer():
		return "the row's player"
	case r.sides == nil:
		return "the reported side"
	}
	return r.teams()[0].name
}

// outcomes is a choice that adds to --outcomes.
func outcomes(meaning string, more ...string) choice {
	return choice{meaning, func(o *Options) { o.Outcomes = slices.Concat(o.Outcomes, more) }}
}

// askOfPlayers stops where the first rows have their winners in other columns too, or have losers.
// Such winners may be players, each of whom sat in only some games.
func (r *reading) askOfPlayers(winners int) error {
	if winners <= 2 || r.codes.names {
		return nil
	}
	const lastLine = 1000
	enough, isSeat := errors.New("enough rows were seen"), map[int]bool{}
	err := r.table.Each(func(row tablefile.Row) error {
		won := row.Fields[r.winner.index]
		others := slices.DeleteFunc(tablefile.Matches(row.Fields, won), func(column int) bool { return column == r.winner.index })
		switch {
		case row.Line > lastLine:
			return enough
		case !r.hasWinner(row) || r.codes.verdictOf(won) != "":
		case len(others) == 0:
			clear(isSeat)
			return enough
		case len(others) == 1:
			isSeat[others[0]] = true
		}
		return nil
	})
	var seats []string
	for _, column := range slices.Sorted(maps.Keys(isSeat)) {
		seats = append(seats, r.table.Header[column])
	}
	if losers := tablefile.Matches(r.table.Header, "loser"); len(seats) < 2 && losers != nil {
		seats = []string{r.winner.name, r.table.Header[losers[0]]}
	}
	if len(seats) < 2 || len(seats) > sim.MaxSides || err != nil && !errors.Is(err, enough) { // which the count will meet too
		return nil
	}
	choices := []choice{{"If they are players", func(o *Options) { o.Agents = seats }}}
	if winners <= sim.MaxSides {
		choices = append(choices, outcomes("If they are sides, which all play in every game", "names"))
	}
	return r.ask(fmt.Errorf("%s: %s has %d different winners, which could be the players in %s", r.table.Title(), r.winner.name, winners, words.List(seats)), choices...)
}

// askOfTeams stops at a file in which nobody ever won alone, since each win would count as a draw.
func (c *counting) askOfTeams() error {
	r := c.file
	var winners []sim.Sides
	for _, cell := range c.cells {
		for set := range cell.Winners {
			winners = append(winners, sim.Sides(set))
		}
	}
	anyAlone := slices.ContainsFunc(winners, func(set sim.Sides) bool { return set.Len() <= 1 })
	anyLoser := slices.ContainsFunc(winners, func(set sim.Sides) bool { return set.Len() < len(r.sides) })
	if r.ours || anyAlone || !anyLoser || r.options.Teams != nil || r.e.Game.Teams != nil {
		return nil
	}
	cause := fmt.Errorf("%s: no side ever wins alone, so every game would count as a draw", r.table.Title())
	if r.options.byPlayer() {
		return fmt.Errorf("%w; give the column of each player's team to --seat", cause)
	}
	var choices []choice
	var teams []string
	for _, t := range alliesIn(r.sideNames(), winners) {
		teams = append(teams, strings.Join(t.Sides, "+"))
	}
	if teams != nil {
		choices = append(choices, choice{"If the same seats play together", func(o *Options) { o.Teams = withOthers(teams, r.sideNames()) }})
	}
	return r.ask(fmt.Errorf("%w; say who wins together with --teams", cause), append(choices, choice{"If each plays alone, and they share the game", func(o *Options) { o.Teams = r.sideNames() }})...)
}

// withOthers adds to some --teams the sides that are in none.
func withOthers(teams, sides []string) []string {
	members := strings.Split(strings.Join(teams, "+"), "+")
	return append(teams, slices.DeleteFunc(sides, func(side string) bool { return slices.Contains(members, side) })...)
}
