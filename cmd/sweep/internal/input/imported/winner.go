package imported

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/sim"
	"sweep/stats/rating"
)

var draws = []string{"draw", "drawn", "tie", "tied", "none", "nobody", "stalemate", "=", "½", "1/2", "1/2-1/2", "½-½", "0.5-0.5", "0,5-0,5"}

// tidyScore takes "1 – 0" and "1:0" for "1-0".
var tidyScore = strings.NewReplacer(" ", "", "–", "-", "—", "-", "−", "-", ":", "-")

func isDraw(text string) bool { return slices.Contains(draws, tidyScore.Replace(tablefile.Fold(text))) }

// scoreOf returns the side that a score such as 1-0 has winning.
func scoreOf(text string) (side int, ok bool) {
	side = slices.Index([]string{"1-0", "0-1"}, tidyScore.Replace(text))
	return side, side >= 0
}

// verdictOf returns the side that won, of a file that says how each game went for the first.
func verdictOf(text string) (side int, ok bool) {
	side, ok = map[string]int{"win": 0, "won": 0, "loss": 1, "lost": 1, "lose": 1}[tablefile.Fold(text)]
	return side, ok
}

// splitWinners takes a list of those that shared a win.
func splitWinners(text string) []string { return strings.Split(text, winnersIn) }

// A result is what one spelling of the winner may mean.
type result struct {
	text string
	// whole takes all of the text for one name, and parts for a list of them.
	whole meaning
	parts []meaning
	draw  bool
}

// A meaning is that of a name, which may be a side's, an agent's, both or neither.
type meaning struct {
	sides sim.Sides
	agent int // or noAgent
}

const noAgent = rating.Empty - 1

// results takes the agents' numbers by their [tablefile.Fold].
func (r *reading) results(agents map[string]int) (results []result) {
	sides := experiment.SideNames(&r.e.Game)
	meaningOf := func(name string) meaning {
		c := meaning{agent: noAgent}
		if matches := tablefile.Matches(sides, name); matches != nil {
			c.sides = sim.Only(matches[0])
		}
		if side, isScore := scoreOf(name); isScore && len(sides) == 2 && c.sides == 0 {
			c.sides = sim.Only(side)
		}
		if side, isVerdict := verdictOf(name); isVerdict && r.verdicts {
			c.sides = sim.Only(side)
		}
		if agent, known := agents[tablefile.Fold(name)]; known && !r.ours { // which names only sides
			c.agent = agent
		}
		return c
	}
	for _, s := range r.winner.spellings {
		text := tablefile.Clean(s.field)
		res := result{text: text, whole: meaningOf(text), draw: isDraw(text)}
		for _, name := range splitWinners(text) {
			res.parts = append(res.parts, meaningOf(name))
		}
		results = append(results, res)
	}
	return results
}

// winners reads the result in a row that seated these agents.
func (res *result) winners(agents []int, seated sim.Sides) (sim.Sides, error) {
	winners, err := res.whole.sidesIn(agents, seated)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%q won, but %w", res.text, err)
	case winners != 0, res.text == "":
		return winners, nil
	case res.draw:
		return seated, nil
	}
	for _, part := range res.parts {
		sides, err := part.sidesIn(agents, seated)
		if err != nil {
			return 0, fmt.Errorf("%q won, but %w", res.text, err)
		}
		if sides == 0 {
			return 0, fmt.Errorf("%q won, but is no side or agent of this game; give one of those, draw, 1-0, 0-1 or 1/2-1/2, or nothing for an unfinished game", res.text)
		}
		winners |= sides
	}
	return winners, nil
}

// sidesIn returns none if the name means nothing in this row.
func (c meaning) sidesIn(agents []int, seated sim.Sides) (sim.Sides, error) {
	sides := c.sides & seated
	for side, agent := range agents {
		if agent == c.agent {
			sides |= sim.Only(side)
		}
	}
	switch {
	case sides.Len() <= 1:
		return sides, nil
	case c.sides&seated == 0:
		return 0, errors.New("it sat in several seats; give the name of the side that won, or remove the games that it played against itself")
	}
	return 0, errors.New("that could mean several seats; give the name of the side, and let no agent have that name")
}
