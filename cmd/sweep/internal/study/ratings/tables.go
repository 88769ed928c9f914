package ratings

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// The files that a [Season] writes.
const (
	RatingsFile = "ratings.csv"
	SeatsFile   = "seats.csv"
)

var (
	ratingColumns = []string{"rank", "agent", "side", "games", "rating", "rating_low", "rating_high", "score", "score_low", "score_high", "tier"}
	seatColumns   = []string{"side", "advantage", "advantage_low", "advantage_high"}
)

// Columns names those that follow the keys in either file, and so that no key may have.
func Columns() []string { return slices.Concat(ratingColumns, seatColumns) }

// A Season is a league for each setting of an experiment's grid.
type Season struct {
	Experiment *experiment.Experiment
	divisions  []division
}

// A division is the league of one setting.
type division struct {
	setting string      // the values that tell it from the others, or empty
	values  []sim.Value // by key
	*Fit
}

// Add fits the league of the setting that a cell has.
func (s *Season) Add(l *League, cell *experiment.Cell) error {
	fit, err := New(l, s.Experiment.Confidence)
	if err != nil {
		return err
	}
	d := division{Fit: fit}
	var labels []string
	for _, key := range s.Experiment.GridKeys() {
		d.values = append(d.values, key.Value(cell.At))
		if key.Varies() {
			labels = append(labels, key.Name+"="+key.Labels[key.Level(cell.At)])
		}
	}
	d.setting = strings.Join(labels, ", ")
	s.divisions = append(s.divisions, d)
	return nil
}

// Ranks returns each agent's rank in a league, counted in the order that they were added.
func (s *Season) Ranks(league int) map[int]int {
	ranks := map[int]int{}
	for _, standing := range s.divisions[league].Standings {
		ranks[standing.Agent] = standing.Rank
	}
	return ranks
}

// Tables returns ratings.csv and seats.csv.
func (s *Season) Tables() []answer.Table {
	var keys []string
	for _, key := range s.Experiment.GridKeys() {
		keys = append(keys, key.Name)
	}
	var ratings, seats [][]sim.Value
	for _, d := range s.divisions {
		for _, standing := range d.Standings {
			ratings = append(ratings, slices.Concat(d.values, d.ratingRow(standing)))
		}
		for seat, name := range d.Seats {
			advantage := make([]sim.Value, 3)
			if d.Advantages != nil {
				advantage = figures(d.Advantages[seat])
			}
			seats = append(seats, slices.Concat(d.values, []sim.Value{sim.TextValue(name)}, advantage))
		}
	}
	return []answer.Table{
		{File: RatingsFile, Field: "ratings", Table: table.FromRows(slices.Concat(keys, ratingColumns), ratings)},
		{File: SeatsFile, Field: "seats", Table: table.FromRows(slices.Concat(keys, seatColumns), seats)},
	}
}

func (f *Fit) ratingRow(s Standing) []sim.Value {
	a := f.Agents[s.Agent]
	var side sim.Value
	if f.Sided {
		side = sim.TextValue(f.Seats[a.Seat])
	}
	rating, score := figures(s.Rating), figures(s.Score)
	if !s.Rated {
		rating[0] = sim.Value{}
	}
	if a.Scores.N == 0 {
		clear(score)
	}
	head := []sim.Value{sim.IntValue(s.Rank), sim.TextValue(a.Name), side, table.Count(s.Games)}
	return slices.Concat(head, rating, score, []sim.Value{sim.IntValue(s.Tier)})
}

// figures leaves a bound that is infinite blank.
func figures(in stats.Interval) []sim.Value {
	values := make([]sim.Value, 3)
	for i, x := range []float64{in.Value, in.Low, in.High} {
		if !math.IsInf(x, 0) {
			values[i] = table.Statistic(x)
		}
	}
	return values
}

// whole writes points as people quote them.
func whole(x float64) string { return strconv.Itoa(int(math.Round(x))) }

// inPoints returns "120 (95 to 145)".
func inPoints(in stats.Interval) string {
	return fmt.Sprintf("%s (%s to %s)", whole(in.Value), whole(in.Low), whole(in.High))
}

func (f *Fit) ratingText(s Standing) string {
	switch {
	case s.Rated && f.Agents[s.Agent].Anchor != nil:
		return whole(s.Rating.Value) + " (anchor)"
	case s.Rated && s.Rating.Radius() < 1e-6:
		return whole(s.Rating.Value)
	case s.Rated:
		return inPoints(s.Rating)
	case !math.IsInf(s.Rating.Low, 0):
		return "above " + whole(s.Rating.Low)
	case !math.IsInf(s.Rating.High, 0):
		return "below " + whole(s.Rating.High)
	}
	return "none"
}

// sections returns a table for each pool, with at most so many rows, and one of the seats.
func (d division) sections(most int) (sections []answer.Section) {
	for _, pool := range d.pools() {
		grid := &answer.Grid{Header: []string{"rank", "agent", "tier", "rating", "score", "games"}, Text: 2}
		for _, s := range pool[:min(most, len(pool))] {
			score := "none"
			if d.Agents[s.Agent].Scores.N > 0 {
				score = words.Rates.Short(s.Score)
			}
			grid.Rows = append(grid.Rows, []string{strconv.Itoa(s.Rank), d.Agents[s.Agent].Name, strconv.Itoa(s.Tier), d.ratingText(s), score, words.Count(s.Games)})
		}
		section := answer.Section{Heading: d.titled("Ratings" + d.asSide(pool)), Grid: grid}
		if len(pool) > most {
			section.Notes = []string{fmt.Sprintf("%s has all %s.", RatingsFile, words.Plural(len(pool), "agent"))}
		}
		sections = append(sections, section)
	}
	if d.Advantages == nil || len(d.Seats) < 3 { // for two, a finding says it all
		return sections
	}
	last := len(d.Seats) - 1
	grid := &answer.Grid{Header: []string{"side", "points over " + d.Seats[last]}, Text: 1}
	for seat, name := range d.Seats[:last] {
		grid.Rows = append(grid.Rows, []string{name, inPoints(d.Advantages[seat])})
	}
	return append(sections, answer.Section{Heading: d.titled("The seats' advantage"), Grid: grid})
}

// asSide returns " as attacker" for a pool of a Sided league, and otherwise nothing.
func (f *Fit) asSide(pool []Standing) string {
	if !f.Sided {
		return ""
	}
	return " as " + f.Seats[f.pool(pool[0].Agent)]
}

func (d division) titled(title string) string {
	if d.setting == "" {
		return title
	}
	return title + ", with " + d.setting
}
