// Package decks is a game whose matchups are known, for tests of rosters.
//
// Each side starts with an equal chance, and gains the points that its deck's name ends in: "oak+4"
// wins 54% against "elm". The parameters add to that. A side's loss is shared by its rivals.
package decks

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// File starts an experiment file, which goes on with the names.
const File = "game = 'decks'\nroster.key = 'deck'\nroster.names = "

var sides = []string{"first", "second", "third"}

var prey = map[string]string{"fire": "forest", "forest": "water", "water": "fire"}

// NewBench returns a bench that plays "decks", for two sides, and "melee", for three.
func NewBench(t testing.TB) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: []*sim.Binding{bind("decks", sides[:2]), bind("melee", sides)}}
	return b
}

func bind(name string, sides []string) *sim.Binding {
	info := sim.Info{
		Name: name, Ends: []string{"won"}, Metrics: []sim.Metric{{Name: "turns"}},
		Limits: map[string]sim.Limits{"turns": {Low: sim.IntValue(0), High: sim.IntValue(40)}},
		Params: []sim.Param{
			sim.Number("edge", 0, -50, 50, "points for the first side"),
			sim.Number("ring", 0, 0, 50, "points for fire against forest, forest against water, and water against fire"),
			sim.Number("dud", 0, 0, 50, "points that the card dud costs its holder"),
			sim.Number("gem", 0, 0, 50, "points that the card gem gains its holder"),
			sim.Number("crash", 0, 0, 1, "the share of the games that the deck glass would lose, which crash instead"),
		},
	}
	for _, side := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: side})
		info.Params = append(info.Params, sim.Text(side+".deck", "plain", "its deck"))
		info.Facts = append(info.Facts, sim.Fact{Name: side + ".drawn", Dealt: true}, sim.Fact{Name: side + ".played"})
	}
	pilot := sim.Policy[int, int]{
		Name: "pilot", Source: fstest.MapFS{},
		Params: []sim.Param{
			sim.Int("skill", 0, -20, 20, "points that it gains, and as many again with the deck combo"),
			sim.Choice("style", []string{"calm", "bold"}, "bold adds 10 to the skill"),
		},
		New: func(seat sim.Seat) (sim.Agent[int, int], error) {
			skill := seat.Params.Int("skill")
			if seat.Params["style"].String() == "bold" {
				skill += 10
			}
			return sim.Agent[int, int]{Act: func(*int) int { return skill }}, nil
		},
	}
	return sim.Bind(sim.Game[int, int]{
		Info: info, Source: fstest.MapFS{},
		New: func(settings sim.Values) (sim.Loop[int, int], error) { return loop(settings, sides), nil },
	}, pilot)
}

func loop(settings sim.Values, sides []string) sim.Loop[int, int] {
	var decks []string
	for _, side := range sides {
		decks = append(decks, settings[side+".deck"].String())
	}
	base := make([]float64, len(sides))
	for side, deck := range decks {
		if i := strings.IndexAny(deck, "+-"); i >= 0 {
			base[side], _ = strconv.ParseFloat(deck[i:], 64)
		}
		if slices.Contains(decks, prey[deck]) {
			base[side] += settings.Float("ring")
		}
	}
	base[0] += settings.Float("edge")
	worth := []float64{-settings.Float("dud"), settings.Float("gem")}
	crash := settings.Float("crash")
	return func(p *sim.Play[int, int]) sim.Result {
		points := slices.Clone(base)
		for side, deck := range decks {
			skill := float64(p.Agents[side].Act(nil))
			points[side] += skill
			if deck == "combo" {
				points[side] += skill
			}
			// Each card is drawn half of the time. The last is the deck's own, and rock is never played.
			for card, name := range []string{"dud", "gem", "rock", deck + " token"} {
				if p.Rand.IntN(2) == 0 {
					continue
				}
				if card < len(worth) {
					points[side] += worth[card]
				}
				tell(p.Story, side, name)
			}
		}
		p.Metrics[0] = int64(15 + p.Rand.IntN(11))
		winner := draw(points, float64(p.Rand.IntN(1e6))/1e4)
		if decks[winner] != "glass" && slices.Contains(decks, "glass") && float64(p.Rand.IntN(1e6)) < crash*1e6 {
			panic("the glass broke")
		}
		return sim.Result{Winners: sim.Only(winner)}
	}
}

func tell(story *sim.Story, side int, card string) {
	if story == nil {
		return
	}
	story.Fact(2*side, card)
	if card != "rock" {
		story.Fact(2*side+1, card)
	}
}

// draw returns the side whose chance a ticket from 0 to 100 falls in.
func draw(points []float64, ticket float64) int {
	total, sides := 0.0, float64(len(points))
	for _, own := range points {
		total += own
	}
	for side, own := range points {
		ticket -= 100/sides + own - (total-own)/(sides-1)
		if ticket < 0 {
			return side
		}
	}
	return len(points) - 1
}
