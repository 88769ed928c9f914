package imported

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// The winner's column has names, such as red or Ann, or else codes, such as W or 0.5. This file
// settles which, and what each code means.

// A verdict is how a game went for the first side, or for a row's own player.
type verdict string

const (
	win  verdict = "win"
	loss verdict = "loss"
	draw verdict = "draw"
	skip verdict = "skip" // it is no finished game
)

// codes says what the values of the winner's column mean.
type codes struct {
	verdicts map[string]verdict // by [tablefile.Fold]
	// names says that the other values are names, whatever they look like.
	names bool
	// seats says that they number the seats, from firstSeat.
	seats     bool
	firstSeat int
}

// parse reads --outcomes.
func (c *codes) parse(outcomes []string) error {
	c.verdicts = map[string]verdict{}
	for _, outcome := range outcomes {
		key, code, paired := strings.Cut(outcome, "=")
		v := verdict(strings.ToLower(strings.TrimSpace(key)))
		switch before := c.verdicts[codeOf(code)]; {
		case v == "names" && !paired:
			c.names = true
		case v == "seats" && (code == "0" || code == "1"):
			c.seats, c.firstSeat = true, int(code[0]-'0')
		case !paired || !slices.Contains([]verdict{win, loss, draw, skip}, v):
			return fmt.Errorf("--outcomes %s: write win=CODE, loss=CODE, draw=CODE or skip=CODE, or else names, seats=0 or seats=1", outcome)
		case before != "" && before != v:
			return fmt.Errorf("--outcomes has %q for both %s and %s", code, before, v)
		default:
			c.verdicts[codeOf(code)] = v
		}
	}
	return nil
}

// codeOf is [tablefile.Fold], under which 1.0 is 1 too, and 0,50 is 0.5.
func codeOf(field string) string {
	if x, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64); err == nil && tablefile.IsNumber(field) {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return tablefile.Fold(field)
}

// decisive reports whether some code is a win or a loss, so that no value is a name.
func (c *codes) decisive() bool { return c.has(win) || c.has(loss) }

func (c *codes) has(v verdict) bool {
	return slices.Contains(slices.Collect(maps.Values(c.verdicts)), v)
}

// verdictOf returns that of a code, a draw or a score, and "" for anything else.
func (c *codes) verdictOf(text string) verdict {
	if v := c.verdicts[codeOf(text)]; v != "" {
		return v
	}
	if isDraw(text) {
		return draw
	}
	return scoreOf(text)
}

var (
	draws = []string{"draw", "drawn", "tie", "tied", "none", "nobody", "stalemate", "=", "½", "1/2", "1/2-1/2", "½-½"}
	// drawnBy matches a draw with its cause, as in "draw by repetition" and "tie (both bad)".
	drawnBy = regexp.MustCompile(`^(?:drawn?|tied?) (?:by |\()`)
	// unlikelySides are more often what became of a game. NA may be North America.
	unlikelySides = []string{"na", "abandoned", "aborted", "canceled", "cancelled", "crash", "disconnect", "error", "forfeit", "incomplete", "time out", "timeout", "unfinished", "unknown", "void"}
	// resultOfGo is how SGF names the winner, with its margin or how it won.
	resultOfGo = regexp.MustCompile(`^[BW]\+(?:\d+(?:\.\d+)?|[RTF]|Resign|Time|Forfeit)$`)
	// spelledOut mean the same in any column.
	spelledOut = map[string]verdict{"win": win, "won": win, "victory": win, "loss": loss, "lost": loss, "lose": loss, "defeat": loss}
	// yesOrNo are understood in a column whose name asks whether a side won.
	yesOrNo = map[string]verdict{"true": win, "yes": win, "y": win, "1": win, "false": loss, "no": loss, "n": loss, "0": loss}
	didWin  = regexp.MustCompile(`^(?:is |has |did )?(?:won|win)\??$`)
	// triples are understood where all three occur.
	triples = []map[string]verdict{{"1": win, "0": loss, "0.5": draw}, {"w": win, "l": loss, "d": draw}, {"h": win, "a": loss, "d": draw}}

	// tidyScore takes "1 – 0" and "1:0" for "1-0".
	tidyScore = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", ":", "-", ",", ".")
	// scoreLine allows a third number, which is the draws of a match.
	scoreLine = regexp.MustCompile(`^(\d{1,3}(?:\.5)?)-(\d{1,3}(?:\.5)?)(?:-\d)?$`)
)

func isDraw(text string) bool {
	return slices.Contains(draws, tidyScore.Replace(tablefile.Fold(text))) || drawnBy.MatchString(tablefile.Fold(text)) || scoreOf(text) == draw
}

// scoreOf reads a score such as 1-0 or 2:3. It returns "" for anything else.
func scoreOf(text string) verdict {
	goals := scoreLine.FindStringSubmatch(tidyScore.Replace(text))
	if goals == nil {
		return ""
	}
	first, _ := strconv.ParseFloat(goals[1], 64) // the pattern has seen to both
	second, _ := strconv.ParseFloat(goals[2], 64)
	return [...]verdict{loss, draw, win}[1+cmp.Compare(first, second)]
}

// isUnfinished reports whether none of a game's rows has a result.
func (r *reading) isUnfinished(rows []tablefile.Row) bool {
	for _, row := range rows {
		for _, m := range r.ranking {
			if !tablefile.IsMissing(row.Fields[m.index]) {
				return false
			}
		}
		if r.winner != nil && r.hasWinner(row) {
			return false
		}
	}
	return r.winner != nil || r.ranking != nil
}

func (r *reading) hasWinner(row tablefile.Row) bool {
	field := row.Fields[r.winner.index]
	switch {
	case r.ours: // a game that nobody won still has its reason
		return field != "*" && (field != "" || row.Fields[r.reason.index] != "")
	case field != "*" && !tablefile.IsMissing(field):
		return true
	}
	isPlayer := func(c *column) bool {
		return c != r.winner && field != "" && strings.EqualFold(row.Fields[c.index], field)
	}
	mayBeName := strings.EqualFold(field, "NA") // as for North America
	return mayBeName || r.codes.verdicts[codeOf(field)] != "" || slices.ContainsFunc(r.agents, isPlayer) || slices.ContainsFunc(r.roster, isPlayer)
}

// settleCodes follows the survey. It gives a verdict to every value of the winner's column that is
// no name, draw or score, or else asks.
func (r *reading) settleCodes() error {
	c := &r.codes
	for i, s := range r.winner.spellings {
		if resultOfGo.MatchString(s.field) && c.verdictOf(s.field) == "" && !r.isName(s.folded) {
			colour := map[byte]string{'B': "black", 'W': "white"}[s.field[0]]
			r.winner.spellings[i].field, r.winner.spellings[i].folded = colour, colour
		}
	}
	scored := slices.ContainsFunc(r.winner.spellings, func(s spelling) bool { return scoreOf(s.field) == win || scoreOf(s.field) == loss })
	namesGiven := c.names || c.seats
	if !namesGiven {
		r.addKnownCodes()
	}
	sidesAreWinners := !namesGiven && !scored && !c.decisive() && !r.hasNames()
	if !r.isName("na") && !c.names && !sidesAreWinners {
		c.verdicts["na"] = cmp.Or(c.verdicts["na"], skip)
	}
	if !namesGiven && !scored && !c.decisive() {
		if err := r.askOfCodes(); err != nil {
			return err
		}
	}
	for _, s := range r.openValues() {
		mayBeNoGame := []choice{outcomes("If it is a draw", "draw="+s.field), outcomes("If it is no finished game", "skip="+s.field)}
		switch {
		case c.decisive() && !namesGiven:
			return r.ask(r.table.Errorf(s.line, "%s is %q, and its other values are wins or losses", r.winner.name, s.field),
				append([]choice{outcomes("If that is a win", "win="+s.field), outcomes("If it is a loss", "loss="+s.field)}, mayBeNoGame...)...)
		case sidesAreWinners && r.sides == nil && slices.Contains(unlikelySides, s.folded):
			return r.ask(r.table.Errorf(s.line, "%s is %q, which could be a side or no result", r.winner.name, s.field),
				append([]choice{outcomes("If it is a side", "names")}, mayBeNoGame...)...)
		}
	}
	return cmp.Or(r.askOfEmpty(), r.askOfColours())
}

// openValues returns those of the winner's column that have no meaning yet, in order. Each has its
// [codeOf] as its folded form.
func (r *reading) openValues() (open []spelling) {
	for _, s := range r.winner.spellings {
		s.folded = codeOf(s.field)
		isBlank := s.field == "*" || tablefile.IsMissing(s.field) && s.folded != "na"
		if !isBlank && r.codes.verdictOf(s.field) == "" {
			open = append(open, s)
		}
	}
	slices.SortStableFunc(open, func(a, b spelling) int { return strings.Compare(a.folded, b.folded) })
	return slices.CompactFunc(open, func(a, b spelling) bool { return a.folded == b.folded })
}

// openCodes returns the open values that could be codes, and their folded forms.
func (r *reading) openCodes() (open []spelling, values []string) {
	for _, s := range r.openValues() {
		if s.folded != "na" || r.isName("na") {
			open, values = append(open, s), append(values, s.folded)
		}
	}
	return open, values
}

// addKnownCodes gives verdicts to those that need no flag.
func (r *reading) addKnownCodes() {
	_, values := r.openCodes()
	if slices.ContainsFunc(values, r.isName) {
		return
	}
	known := maps.Clone(spelledOut)
	name := tablefile.FoldName(r.winner.name)
	isYesOrNo := !slices.ContainsFunc(values, func(code string) bool { return yesOrNo[code] == "" && spelledOut[code] == "" })
	marksPlayers := name == "winner" && r.winner.varies
	if isYesOrNo && (didWin.MatchString(name) || marksPlayers) {
		maps.Copy(known, yesOrNo)
	}
	for _, triple := range triples {
		if slices.Equal(values, slices.Sorted(maps.Keys(triple))) {
			known = triple
		}
	}
	if known["h"] == win && r.secondSideIs("home") {
		known = map[string]verdict{"a": win, "h": loss, "d": draw}
	}
	for _, code := range values {
		r.codes.verdicts[code] = known[code]
	}
}

// secondSideIs reports whether there are two sides, and a word is in the name of the second.
func (r *reading) secondSideIs(word string) bool {
	return len(r.sides) == 2 && !r.options.byPlayer() && strings.Contains(strings.ToLower(r.sides[1].name), word)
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

// hasNames reports whether columns other than the winner's say who could have won.
func (r *reading) hasNames() bool { return r.agents != nil || r.roster != nil || r.seat != nil }

// isName reports whether a value is that of an agent, a side or a deck, or is a list that starts with one.
func (r *reading) isName(code string) bool {
	first := strings.Split(code, winnersIn)[0]
	has := func(c *column) bool { return c.folded[code] || c.folded[first] }
	isSide := func(s side) bool { return s.isCalled(code) || s.isCalled(first) }
	return slices.ContainsFunc(r.agents, has) || slices.ContainsFunc(r.roster, has) || slices.ContainsFunc(r.sides, isSide)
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
