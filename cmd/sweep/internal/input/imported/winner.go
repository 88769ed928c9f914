package imported

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A result is what one spelling of the winner may mean.
type result struct {
	text string
	// whole takes all of the text for one name, and parts for a list of them.
	whole meaning
	parts []meaning
	// verdict holds where the whole is nobody's name. It may be empty.
	verdict verdict
}

// A meaning is that of a name, which may be that of sides, an agent or a deck, or of several.
type meaning struct {
	sides       sim.Sides
	agent, deck int // or noName
}

const noName = anyone - 1

var nobodysName = meaning{agent: noName, deck: noName}

func (c *counting) meaningOf(name string) meaning {
	r, folded := c.file, tablefile.Fold(name)
	m := nobodysName
	if r.codes.seats {
		seat, err := strconv.Atoi(codeOf(name))
		if seat -= r.codes.firstSeat; err == nil && seat >= 0 && seat < len(r.sides) {
			m.sides = sim.Only(seat)
		}
		return m
	}
	for i, s := range r.sides {
		if s.isCalled(codeOf(name)) {
			m.sides |= sim.Only(i)
		}
	}
	if !r.ours { // which names only sides
		m.agent, m.deck = c.agents.number(folded, noName), c.decks.number(folded, noName)
	}
	return m
}

func (c *counting) readResults() {
	for _, s := range c.file.winner.spellings {
		text := tablefile.Clean(s.field)
		res := result{text: text, whole: nobodysName, verdict: c.file.codes.verdictOf(text)}
		if c.file.codes.verdicts[codeOf(text)] == "" {
			res.whole = c.meaningOf(text)
		}
		for _, name := range strings.Split(text, winnersIn) {
			res.parts = append(res.parts, c.meaningOf(name))
		}
		c.results = append(c.results, res)
	}
}

// These say that a game is left out.
var (
	errUnfinished = errors.New("the game is unfinished")
	errMirror     = errors.New("both sides had the winner's name")
)

// winners returns those of the game that is seated.
func (c *counting) winners(rows []tablefile.Row) (sim.Sides, error) {
	r := c.file
	switch {
	case r.ranking != nil:
		return c.bestRanked()
	case r.winner == nil:
		return 0, nil
	case c.ownVerdicts:
		return c.markedPlayers()
	}
	spelling, err := r.winner.findIn(rows)
	if err != nil {
		return 0, fmt.Errorf("the rows of this game differ in %s; if it has each player's own result, give its codes to --outcomes, or give it to --scores or --places", r.winner.name)
	}
	return c.named(&c.results[spelling])
}

// named reads a result that is the whole game's.
func (c *counting) named(res *result) (sim.Sides, error) {
	winners, err := c.sidesOf(res.text, res.whole)
	switch {
	case err != nil || winners != 0 || res.text == "" && res.verdict == "":
		return winners, err
	case res.verdict != "":
		return c.sidesWith(res.verdict)
	}
	for _, part := range res.parts {
		sides, err := c.sidesOf(res.text, part)
		if err != nil {
			return 0, err
		}
		if sides == 0 {
			return 0, c.file.ask(fmt.Errorf("%q won, but is no side or agent of this game; give one of those, draw, 1-0, 0-1 or 1/2-1/2, or nothing for an unfinished game", res.text),
				c.choicesForStranger(res)...)
		}
		winners |= sides
	}
	return winners, nil
}

// choicesForStranger has none for a winner that plays in other games, which is a slip in the file.
func (c *counting) choicesForStranger(res *result) []choice {
	if res.whole != nobodysName || len(res.parts) > 1 {
		return nil
	}
	return []choice{outcomes("If it means a draw", "draw="+res.text), outcomes("If it is no finished game", "skip="+res.text)}
}

// sidesWith returns who won a game that had this verdict for its first side.
func (c *counting) sidesWith(v verdict) (sim.Sides, error) {
	switch {
	case v == skip:
		return 0, errUnfinished
	case v == draw:
		return c.seating.taken, nil
	case len(c.teams) != 2:
		return 0, fmt.Errorf("the result is a %s, which needs two sides or two --teams, and there are %d", v, len(c.teams))
	case c.file.options.byPlayer():
		return 0, errors.New("the result is a score, which does not say which row's player won; give each row's own to --scores")
	case v == win:
		return c.teams[0].set & c.seating.taken, nil
	}
	return c.teams[1].set & c.seating.taken, nil
}

// sidesOf returns none if a name means nothing in this game. A side wins with its team.
func (c *counting) sidesOf(text string, m meaning) (sim.Sides, error) {
	s := &c.seating
	var byAgent, byDeck sim.Sides
	for side := range s.agents {
		if s.agents[side] == m.agent {
			byAgent |= sim.Only(side)
		}
		if s.decks[side] == m.deck {
			byDeck |= sim.Only(side)
		}
	}
	named := m.sides&s.taken | byAgent
	if named == 0 {
		named = byDeck
	}
	for _, t := range c.teams {
		if named != 0 && named&^t.set == 0 {
			return t.set & s.taken, nil
		}
	}
	switch {
	case named == 0:
		return 0, nil
	case m.sides&s.taken != 0:
		return 0, fmt.Errorf("%q won, but that could mean several seats; give the name of the side, and let no agent have that name", text)
	case byAgent == 0:
		return 0, errMirror
	}
	return 0, fmt.Errorf("%q won, but it sat in several seats; give the name of the side that won, or remove the games that it played against itself", text)
}

// markedPlayers reads each row's own verdict. Those who drew share a game that nobody won.
func (c *counting) markedPlayers() (sim.Sides, error) {
	var won, drew, blank sim.Sides
	for side, row := range c.seating.rows {
		if row.Fields == nil {
			continue
		}
		switch res := &c.results[c.file.winner.spellingIn(row)]; {
		case res.verdict == skip && res.text != "":
			return 0, errUnfinished
		case res.verdict == win:
			won |= sim.Only(side)
		case res.verdict == draw:
			drew |= sim.Only(side)
		case res.verdict == "":
			blank |= sim.Only(side)
		}
	}
	switch {
	case won != 0:
		return won, nil
	case drew != 0:
		return drew, nil
	case blank != 0 && !c.file.codes.has(win): // so only losers are marked
		return blank, nil
	case blank != 0:
		return 0, errUnfinished
	}
	c.unwon.add(c.seating.rows[c.file.e.Side].Line)
	return c.seating.taken, nil
}

// bestRanked returns the sides with the highest score, or the lowest place. A team has the
// mean of its sides', unless it has a column of its own.
func (c *counting) bestRanked() (winners sim.Sides, err error) {
	r, best := c.file, math.Inf(-1)
	for i, t := range c.teams {
		total := 0.0
		for _, side := range t.sides {
			column, row := r.ranking[min(side, len(r.ranking)-1)], c.seating.rows[side]
			if len(r.ranking) == len(c.teams) {
				column = r.ranking[i]
			}
			if !c.seating.taken.Has(side) {
				continue
			}
			x, known := column.read(row)
			if !known {
				return 0, r.table.Errorf(row.Line, "%s is empty for a side that played; fill it in, or empty all of the game's to leave it out", column.name)
			}
			total += x
		}
		playing := t.set & c.seating.taken
		total /= float64(playing.Len())
		if r.options.Places != nil {
			total = -total
		}
		switch {
		case playing == 0:
		case total > best:
			best, winners = total, playing
		case total == best:
			winners |= playing
		}
	}
	return winners, nil
}

// describeWin says what counted as one.
func (r *reading) describeWin() string {
	o := &r.options
	switch {
	case o.NoWinner:
		return "nobody wins"
	case o.Scores != nil:
		return "the highest of " + words.List(o.Scores) + " wins"
	case o.Places != nil:
		return "the lowest of " + words.List(o.Places) + " wins"
	case o.Counts != nil:
		return fmt.Sprintf("%s counts the wins of %s", r.counts[0].name, r.whoseVerdict())
	case r.codes.seats:
		return fmt.Sprintf("%s numbers the seat that won, from %d", r.winner.name, r.codes.firstSeat)
	}
	var wins, losses []string
	for i, text := range r.winner.texts(vocabularyOf(r.winner)) {
		switch v := r.codes.verdicts[codeOf(text)]; {
		case v == win:
			wins = append(wins, text)
		case v == loss:
			losses = append(losses, text)
		case v == "" && !isDraw(text) && scoreOf(r.winner.spellings[i].field) != "":
			return fmt.Sprintf("1-0 in %s is a win for %s", r.winner.name, r.whoseVerdict())
		}
	}
	quoted := func(codes []string) string { return `"` + strings.Join(words.Distinct(codes), `" or "`) + `"` }
	switch {
	case wins != nil:
		return fmt.Sprintf("%s in %s is a win for %s", quoted(wins), r.winner.name, r.whoseVerdict())
	case losses != nil:
		return fmt.Sprintf("%s in %s is a loss for %s", quoted(losses), r.winner.name, r.whoseVerdict())
	}
	return r.winner.name + " names who won"
}
