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
	if err := games.Left(historyNote, &h.lineups); err != nil {
		return nil, err
	}
	for _, names := range h.lineups {
		h.known[strings.Join(names, "\x00")] = true
	}
	// A fresh run has read nothing. It says so at once, since it may be stopped and resumed.
	return h, games.Leave(historyNote, h.lineups)
}

// add comes before the series are played, so that no game is stored without it.
func (h *history) add(played []*series) error {
	before := len(h.lineups)
	for _, s := range played {
		names := s.league.names(s.rotations[0])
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

// stored returns a request for all the deals that the leagues can reuse from earlier runs.
func (h *history) stored(leagues []*league) (requests []request, err error) {
	for i, l := range leagues {
		for _, names := range h.lineups {
			seated, ok := l.lineupOf(names)
			if !ok || !l.allows(seated) {
				continue
			}
			deals := int64(math.MaxInt64)
			for _, rotation := range l.rotations(seated) {
				stored, err := h.games.StoredAtStart(l.setting(rotation), l.dealsAfter(seated))
				if err != nil {
					return nil, err
				}
				deals = min(deals, stored)
			}
			if deals > 0 {
				requests = append(requests, request{League: i, Lineup: seated, Deals: deals})
			}
		}
	}
	return requests, nil
}

// allows reports whether the league could have chosen a lineup itself.
func (l *league) allows(seated lineup) bool {
	if l.games.Sided {
		_, listed := slices.BinarySearchFunc(l.listed, seated, slices.Compare)
		return listed
	}
	return slices.Equal(seated, l.canonical(seated))
}
