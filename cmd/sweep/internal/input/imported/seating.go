package imported

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats/rating"
)

// This file says who sat where. In a file with a row for each player, each side has one of a game's
// rows, and otherwise all have its only one.

// rowSurvey is what the survey finds in a file with a row for each player.
type rowSurvey struct {
	most int // rows in a game
	// unsorted says that some game's players are out of alphabetical order.
	unsorted bool
	// bySeat has the most rows that a game has for each value of --seat, by its [tablefile.Fold].
	bySeat map[string]int
}

func (r *reading) seePlayers(rows []tablefile.Row) error {
	if len(rows) > sim.MaxSides || len(rows) < 2 && !r.options.NoWinner {
		return fmt.Errorf("the game with %s %.80q has %s, and needs one for each of 2 to %d players. If games are numbered afresh in places, give --game all the columns that tell them apart",
			list(r.options.Game), strings.ReplaceAll(idIn(rows[0], r.game), "\x00", ","), words.Plural(len(rows), "row"), sim.MaxSides)
	}
	r.rows.most = max(r.rows.most, len(rows))
	r.rows.unsorted = r.rows.unsorted || r.agents == nil || !slices.IsSortedFunc(rows, r.byAgent)
	if r.seat == nil {
		return nil
	}
	alike := map[string]int{}
	for _, row := range rows {
		seat := r.seat.foldedIn(row)
		alike[seat]++
		if seat == "" {
			return r.table.Errorf(row.Line, "%s is empty, so the row has no seat; fill it in", r.seat.name)
		}
		r.rows.bySeat[seat] = max(r.rows.bySeat[seat], alike[seat])
	}
	return nil
}

// foldedIn returns the [tablefile.Fold] of a field that has been seen.
func (c *column) foldedIn(row tablefile.Row) string {
	return c.spellings[c.spellingIn(row)].folded
}

func (r *reading) byAgent(a, b tablefile.Row) int {
	return strings.Compare(r.agents[0].foldedIn(a), r.agents[0].foldedIn(b))
}

// sidesOfRows has a side for each row of the largest game. A value of --seat that several rows
// of a game have is a team.
func (r *reading) sidesOfRows() error {
	if r.seat == nil {
		r.nameSides(ordinals[:r.rows.most]...)
		r.shuffled = !r.rows.unsorted
	} else {
		spelled := vocabularyOf(r.seat)
		for _, seat := range slices.Sorted(maps.Keys(r.rows.bySeat)) {
			name := spelled[seat]
			if tablefile.IsNumber(name) {
				name = r.seat.name + " " + name
			}
			for i := range r.rows.bySeat[seat] {
				s := side{name: name, aliases: []string{aliasOf(seat), aliasOf(name)}, seat: seat}
				if r.rows.bySeat[seat] > 1 {
					s.name, s.team = fmt.Sprint(name, " ", i+1), name
				}
				r.sides = append(r.sides, s)
			}
		}
	}
	for i := range r.sides {
		r.sides[i].agent, r.sides[i].deck = only(r.agents), only(r.roster)
	}
	if len(r.sides) > sim.MaxSides {
		return fmt.Errorf("%s: %s gives %d seats, and a game has up to %d", r.table.Title(), r.seat.name, len(r.sides), sim.MaxSides)
	}
	if r.roster != nil && len(r.sides) != 2 {
		return fmt.Errorf("--roster needs two sides, and these games have %d; give %s to --facts", len(r.sides), r.roster[0].name)
	}
	return nil
}

// A cast numbers the names in some columns: the agents, or those of the roster.
type cast struct {
	names    []string
	numbers  map[string]int // by [tablefile.Fold]
	numberOf [][]int        // by side and spelling; nil for a side with no column
	columns  []*column      // by side
}

// anyone stands for the agents of a side that has no column, or does not tell cells apart.
const anyone = rating.Empty - 1

func newCast(columns []*column) cast {
	c := cast{numbers: map[string]int{}, numberOf: make([][]int, len(columns)), columns: columns}
	spelled := vocabularyOf(words.Distinct(slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return c == nil }))...)
	for _, folded := range slices.Sorted(maps.Keys(spelled)) {
		if folded != "" && folded != experiment.Nobody {
			c.numbers[folded] = len(c.names)
			c.names = append(c.names, spelled[folded])
		}
	}
	for side, column := range columns {
		for i := 0; column != nil && i < len(column.spellings); i++ {
			c.numberOf[side] = append(c.numberOf[side], c.number(column.spellings[i].folded, rating.Empty))
		}
	}
	return c
}

func (c *cast) number(folded string, otherwise int) int {
	if n, named := c.numbers[folded]; named {
		return n
	}
	return otherwise
}

// in returns the number that a row has for a side, or rating.Empty, or anyone.
func (c *cast) in(row tablefile.Row, side int) int {
	switch {
	case row.Fields == nil:
		return rating.Empty
	case c.columns[side] == nil:
		return anyone
	}
	return c.numberOf[side][c.columns[side].spellingIn(row)]
}

// A seating is the players of one game. Its slices are by side.
type seating struct {
	rows          []tablefile.Row // with no Fields, for a side that has none
	agents, decks []int
	taken         sim.Sides
}

var errAbsent = errors.New("and the side whose wins are reported must play in all; fill it in, or import the games without it apart")

// placeRows gives each side its row.
func (c *counting) placeRows(rows []tablefile.Row) {
	r, placed := c.file, c.seating.rows
	clear(placed)
	switch {
	case !r.options.byPlayer():
		for side := range placed {
			placed[side] = rows[0]
		}
	case r.seat != nil:
		for _, row := range rows {
			for side := range placed {
				if placed[side].Fields == nil && r.sides[side].seat == r.seat.foldedIn(row) {
					placed[side] = row
					break
				}
			}
		}
	default:
		copy(placed, rows)
	}
	if r.shuffled {
		c.shuffler.Shuffle(min(len(rows), len(placed)), func(i, j int) { placed[i], placed[j] = placed[j], placed[i] })
	}
}

// seat fills in c.seating.
func (c *counting) seat(rows []tablefile.Row) error {
	r, s := c.file, &c.seating
	c.placeRows(rows)
	s.taken = 0
	twice := false
	for side, row := range s.rows {
		agent, deck := c.agents.in(row, side), c.decks.in(row, side)
		if agent == anyone && len(r.ranking) == len(s.rows) && r.options.Teams == nil && tablefile.IsMissing(row.Fields[r.ranking[side].index]) {
			agent = rating.Empty
		}
		s.agents[side], s.decks[side] = agent, deck
		switch {
		case agent == rating.Empty && row.Fields != nil && r.options.byPlayer():
			return r.table.Errorf(row.Line, "%s names nobody; fill it in", r.agents[0].name)
		case agent == rating.Empty:
			continue
		case deck == rating.Empty:
			return r.table.Errorf(row.Line, "%s is empty, so the game is in no matchup; fill it in", r.sides[side].deck.name)
		}
		s.taken |= sim.Only(side)
		twice = twice || agent >= 0 && slices.Contains(s.agents[:side], agent)
	}
	if twice && len(rows) > 2 && r.seat == nil {
		c.twice.add(rows[0].Line)
	}
	if s.taken.Len() < 2 && !r.ours && !r.options.NoWinner {
		return errors.New(r.sides[slices.Index(s.agents, rating.Empty)].name + " names nobody, and a game needs two players")
	}
	if !s.taken.Has(r.e.Side) {
		return fmt.Errorf("nobody plays as %s in this game, %w", r.sides[r.e.Side].name, errAbsent)
	}
	return nil
}
