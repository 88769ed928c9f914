package rate

import (
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/study"
)

// A history names every lineup that any run in the folder has played. The store finds
// games only by their settings, and a run cannot guess which lineups another chose.
type history struct {
	games   *study.Evaluator
	lineups [][]string
	known   map[string]bool
}

const historyNote = "lineups"

func readHistory(games *study.Evaluator) (*history, error) {
	h := &history{games: games, known: map[string]bool{}}
	err := games.Left(historyNote, &h.lineups)
	for _, names := range h.lineups {
		h.known[strings.Join(names, "\x00")] = true
	}
	return h, err
}

// add comes before the fixtures are played, so that no game is stored without it.
func (h *history) add(fixtures []*fixture) error {
	before := len(h.lineups)
	for _, f := range fixtures {
		names := f.names(f.rotations[0])
		if key := strings.Join(names, "\x00"); !h.known[key] {
			h.known[key] = true
			h.lineups = append(h.lineups, names)
		}
	}
	if len(h.lineups) == before {
		return nil
	}
	return h.games.Leave(historyNote, h.lineups)
}

// stored returns an order for all the deals that the leagues can reuse.
func (h *history) stored(leagues []*league) (orders []order, err error) {
	for i, l := range leagues {
		for _, names := range h.lineups {
			seated, ok := l.lineupOf(names)
			if !ok || !l.allows(seated) {
				continue
			}
			deals := int64(math.MaxInt64)
			for _, rotation := range l.rotations(seated) {
				stored, err := h.games.StoredAfter(l.setting(rotation), l.dealsAfter(seated))
				if err != nil {
					return nil, err
				}
				deals = min(deals, stored)
			}
			if deals > 0 {
				orders = append(orders, order{League: i, Lineup: seated, Deals: deals})
			}
		}
	}
	return orders, nil
}

// allows reports whether the league could have chosen a lineup itself.
func (l *league) allows(seated lineup) bool {
	if l.Sided {
		_, listed := slices.BinarySearchFunc(l.listed, seated, slices.Compare)
		return listed
	}
	return slices.Equal(seated, l.canonical(seated))
}
