package patch_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// In the game "cards", each deck has a hero and a pawn, whose names start with the deck's. A side
// starts with an equal chance, and gains 8 points for each of its hero's power, one for each of its
// pawn's, and its pilot's skill. Each armour in play adds two turns to the 10 to 20 that a game lasts.
// "melee" is the same for three sides.
var decks = []string{"oak", "elm", "ash"}

func strength(deck string, settings sim.Values) float64 {
	return 8*settings.Float(deck+"_hero.power") + settings.Float(deck+"_pawn.power") + settings.Float(deck+"_edge")
}

func bind(name string, sides ...string) *sim.Binding {
	info := sim.Info{
		Name: name, Ends: []string{"won"}, Metrics: []sim.Metric{{Name: "turns"}},
		Limits: map[string]sim.Limits{"turns": {Low: sim.IntValue(0), High: sim.IntValue(100)}},
		Params: []sim.Param{
			sim.Int("fragile", -1, -1, 9, "the power of oak's hero at which a game in ten crashes"),
			sim.Int("banned", -1, -1, 9, "and at which the game is refused"),
		},
	}
	for _, deck := range decks {
		info.Params = append(info.Params, sim.Number(deck+"_edge", 0, -50, 50, "points that no sheet has"))
		for _, key := range []string{"_hero.power", "_hero.armour", "_pawn.power", "_pawn.armour"} {
			info.Params = append(info.Params, sim.Int(deck+key, 0, 0, 9, ""))
		}
	}
	for i, side := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: side})
		info.Params = append(info.Params, sim.Text(side+".deck", decks[i], ""))
	}
	pilot := sim.Policy[string, int]{
		Name: "pilot", Source: fstest.MapFS{}, Params: []sim.Param{sim.Int("skill", 0, -20, 20, "with the deck oak alone")},
		New: func(seat sim.Seat) (sim.Agent[string, int], error) {
			skills := map[string]int{"oak": seat.Params.Int("skill")}
			return sim.Agent[string, int]{Act: func(deck *string) int { return skills[*deck] }}, nil
		},
	}
	return sim.Bind(sim.Game[string, int]{Info: info, Source: fstest.MapFS{}, New: func(settings sim.Values) (sim.Loop[string, int], error) {
		if settings["banned"] == settings["oak_hero.power"] {
			return nil, errors.New("that power is banned")
		}
		return loop(settings, sides), nil
	}}, pilot)
}

func loop(settings sim.Values, sides []string) sim.Loop[string, int] {
	var held []string
	var strengths []float64
	turns := 10
	for _, side := range sides {
		deck := settings.Text(side + ".deck")
		held = append(held, deck)
		strengths = append(strengths, strength(deck, settings))
		turns += 2 * (settings.Int(deck+"_hero.armour") + settings.Int(deck+"_pawn.armour"))
	}
	isFragile := settings["fragile"] == settings["oak_hero.power"]
	points, n := make([]float64, len(sides)), float64(len(sides))
	return func(p *sim.Play[string, int]) sim.Result {
		if isFragile && p.Rand.IntN(10) == 0 {
			panic("the hero broke")
		}
		// Each seating has luck of its own.
		for range slices.Index(decks, held[0]) {
			p.Rand.IntN(1e6)
		}
		total := 0.0
		for side := range points {
			points[side] = strengths[side] + float64(p.Agents[side].Act(&held[side]))
			total += points[side]
		}
		ticket, winner := float64(p.Rand.IntN(1e6))/1e4, -1
		for ticket >= 0 && winner < len(points)-1 {
			winner++
			ticket -= 100/n + points[winner] - (total-points[winner])/(n-1)
		}
		p.Metrics[0] = int64(turns + p.Rand.IntN(11))
		return sim.Result{Winners: sim.Only(winner)}
	}
}

var games = []*sim.Binding{bind("cards", "first", "second"), bind("melee", "first", "second", "third")}

const fairCards = `name,deck,power,armour
oak_hero,oak,3,1
oak_pawn,oak,3,1
elm_hero,elm,3,1
elm_pawn,elm,3,1
ash_hero,ash,3,1
ash_pawn,ash,3,1
`

// cards returns the fair sheet, with some rows in place of its own.
func cards(rows ...string) string {
	lines := strings.Split(fairCards, "\n")
	for _, row := range rows {
		name, _, _ := strings.Cut(row, ",")
		lines[slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, name) })] = row
	}
	return strings.Join(lines, "\n")
}

var (
	strongOak = cards("oak_hero,oak,5,1")
	spoiled   = cards("oak_hero,oak,5,1", "ash_hero,ash,1,1")
)

const (
	sheet    = "sheets.cards = { file = 'cards.csv', owner = 'deck', vary = { power = 2, armour = 2 } }\n"
	duo      = "game = 'cards'\n" + sheet
	triangle = duo + "roster.key = 'deck'\n"
	band     = "goals.matchup = { min = 0.45, max = 0.55 }\n"
	budget   = "patch.budget = 100_000\n"
	usual    = triangle + band + budget
)

func newBench(t testing.TB, cards string) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: games, Dir: t.TempDir()}
	if err := os.WriteFile(filepath.Join(b.Host.Dir, "cards.csv"), []byte(cards), 0o666); err != nil {
		t.Fatal(err)
	}
	return b
}

func play(t testing.TB, cards, file string) *answer.Answer {
	t.Helper()
	return newBench(t, cards).Play("patch", file)
}

func csvOf(t testing.TB, a *answer.Answer, file string) string {
	t.Helper()
	i := slices.IndexFunc(a.Tables, func(table answer.Table) bool { return table.File == file })
	if i < 0 {
		t.Fatalf("there is no %s", file)
	}
	var text bytes.Buffer
	if err := a.Tables[i].WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func rowsOf(t testing.TB, a *answer.Answer, file string) []map[string]string {
	t.Helper()
	_, rows := testkit.ReadCSV(t, csvOf(t, a, file))
	return rows
}

func number(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64)
	return x
}

// widestGap returns by how many points the least even matchup of an answer's patched copy is truly off.
func widestGap(t testing.TB, a *answer.Answer, edges map[string]float64) (gap float64) {
	settings := sim.Values{}
	_, rows := testkit.ReadCSV(t, string(a.Copies["cards.patched.csv"]))
	for _, row := range rows {
		settings[row["name"]+".power"] = sim.NumberValue(number(row["power"]))
	}
	for _, deck := range decks {
		settings[deck+"_edge"] = sim.NumberValue(edges[deck])
	}
	for _, a := range decks {
		for _, b := range decks {
			gap = math.Max(gap, strength(a, settings)-strength(b, settings))
		}
	}
	return gap
}
