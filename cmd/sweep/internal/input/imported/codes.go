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

// hasNames reports whether columns other than the winner's say who could have won.
func (r *reading) hasNames() bool { return r.agents != nil || r.roster != nil || r.seat != nil }

// isName reports whether a value is that of an agent, a side or a deck, or is a list that starts with one.
func (r *reading) isName(code string) bool {
	first := strings.Split(code, winnersIn)[0]
	has := func(c *column) bool { return c.folded[code] || c.folded[first] }
	isSide := func(s side) bool { return s.isCalled(code) || s.isCalled(first) }
	return slices.ContainsFunc(r.agents, has) || slices.ContainsFunc(r.roster, has) || slices.ContainsFunc(r.sides, isSide)
}
