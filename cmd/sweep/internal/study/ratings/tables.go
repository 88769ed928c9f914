package ratings

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
	"sweep/stats/rating"
)

// The files that [Ratings.Tables] returns.
const (
	RatingsFile = "ratings.csv"
	SeatsFile   = "seats.csv"
)

// Columns names those that follow the keys in either file, and so that no key may have.
func Columns() []string {
	return slices.Concat(answer.Names(agentColumns()...), answer.Names(seatColumns()...))
}

// An agentRow is one of ratings.csv.
type agentRow struct {
	league   *league
	standing rating.Standing
}

func agentColumns() []answer.Column[agentRow] {
	rank := answer.CountColumn("rank", func(r agentRow) int64 { return int64(r.standing.Rank) })
	rank.Kind = answer.Words
	tier := answer.CountColumn("tier", func(r agentRow) int64 { return int64(r.standing.Tier) })
	games := answer.CountColumn("games", func(r agentRow) int64 { return r.standing.Games })
	bound := func(x float64) (float64, bool) { return x, !math.IsInf(x, 0) }
	columns := []answer.Column[agentRow]{
		rank,
		answer.TextColumn("agent", func(r agentRow) string { return r.league.name(r.standing.Agent) }),
		answer.TextColumn("side", func(r agentRow) string { return r.league.side(r.standing.Agent) }).ForFiles(),
		games.ForFiles(),
		answer.FigureColumn("rating", func(r agentRow) (float64, bool) { return r.standing.Rating.Value, r.standing.Rated }),
		answer.FigureColumn("rating_low", func(r agentRow) (float64, bool) { return bound(r.standing.Rating.Low) }),
		answer.FigureColumn("rating_high", func(r agentRow) (float64, bool) { return bound(r.standing.Rating.High) }),
	}
	return slices.Concat(columns, answer.BoundsColumns("score", agentRow.score), []answer.Column[agentRow]{
		tier,
		{Heading: "rating", Text: agentRow.ratingText},
		{Heading: "score", Text: agentRow.scoreText},
		{Heading: games.Heading, Text: games.Text}, // people read it last
	})
}

func (r agentRow) agent() rating.Agent { return r.league.fit.League.Agents[r.standing.Agent] }

func (r agentRow) score() (stats.Interval, bool) { return r.standing.Score, r.agent().Scores.N > 0 }

func (r agentRow) scoreText() string {
	if score, known := r.score(); known {
		return words.Rates.Short(score)
	}
	return "none"
}

func (r agentRow) ratingText() string {
	switch s := r.standing; {
	case s.Rated && r.agent().Anchor != nil:
		return whole(s.Rating.Value) + " (anchor)"
	case s.Rated && s.Rating.Radius() < 1e-6:
		return whole(s.Rating.Value)
	case s.Rated:
		return withBounds(s.Rating)
	case !math.IsInf(s.Rating.Low, 0):
		return "above " + whole(s.Rating.Low)
	case !math.IsInf(s.Rating.High, 0):
		return "below " + whole(s.Rating.High)
	}
	return "none"
}

// whole writes Elo as people quote it.
func whole(x float64) string { return strconv.Itoa(int(math.Round(x))) }

// withBounds returns "120 (95 to 145)".
func withBounds(in stats.Interval) string {
	return fmt.Sprintf("%s (%s to %s)", whole(in.Value), whole(in.Low), whole(in.High))
}

func (l *league) agentRows(standings []rating.Standing) (rows []agentRow) {
	for _, s := range standings {
		rows = append(rows, agentRow{l, s})
	}
	return rows
}

// A seatRow is one of seats.csv.
type seatRow struct {
	league *league
	seat   int
}

func seatColumns() []answer.Column[seatRow] {
	side := answer.TextColumn("side", func(r seatRow) string { return r.league.fit.League.Seats[r.seat] })
	advantage := answer.BoundsColumns("advantage", func(r seatRow) (stats.Interval, bool) {
		if r.league.fit.Advantages == nil {
			return stats.Interval{}, false
		}
		return r.league.fit.Advantages[r.seat], true
	})
	return append([]answer.Column[seatRow]{side}, advantage...)
}

// Tables returns ratings.csv and seats.csv.
func (r *Ratings) Tables() []answer.Table {
	var agents []agentRow
	var seats []seatRow
	for _, l := range r.leagues {
		agents = append(agents, l.agentRows(l.fit.Standings)...)
		for seat := range l.fit.League.Seats {
			seats = append(seats, seatRow{l, seat})
		}
	}
	keys := r.Experiment.GridKeys()
	agentKeys := answer.KeyColumns(keys, func(row agentRow) *experiment.Cell { return row.league.cell })
	seatKeys := answer.KeyColumns(keys, func(row seatRow) *experiment.Cell { return row.league.cell })
	return []answer.Table{
		answer.NewTable("ratings", agents, slices.Concat(agentKeys, agentColumns())...),
		answer.NewTable("seats", seats, slices.Concat(seatKeys, seatColumns())...),
	}
}

// sections lists each pool, in at most so many rows.
func (l *league) sections(most int) (sections []answer.Section) {
	for _, pool := range l.fit.Pools() {
		listing := answer.Listing{Heading: l.titled("Ratings" + l.asSide(pool[0].Agent)), Most: most, File: RatingsFile}
		sections = append(sections, answer.List(listing, l.agentRows(pool), agentColumns()...))
	}
	return sections
}
