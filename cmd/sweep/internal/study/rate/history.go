package rate

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/study"
)

// A history names every lineup that any run in the folder has played. The store finds
// games only by their settings, and a run cannot guess which lineups another chose.
type history struct {
	games   *study.Evaluator
	lineups orderedSet[[]string]
}

const historyNote = "lineups"

func readHistory(games *study.Evaluator) (*history, error) {
	var left [][]string
	if err := games.Left(historyNote, &left); err != nil {
		return nil, err
	}
	h := &history{games: games}
	for _, names := range left {
		h.lineups.add(names)
	}
	// A fresh run has read nothing. It says so at once, since it may be stopped and resumed.
	return h, games.Leave(historyNote, left)
}

// add comes before the series are played, so that no game is stored without it.
func (h *history) add(played []*series) error {
	before := len(h.lineups.list)
	for _, s := range played {
		h.lineups.add(s.league.names(s.rotations[0]))
	}
	if len(h.lineups.list) == before {
		return nil
	}
	return h.games.Leave(historyNote, h.lineups.list)
}

// stored returns a request for all the deals that the leagues can reuse from earlier runs.
func (h *history) stored(leagues []*league) (requests []request, err error) {
	for _, l := range leagues {
		for _, names := range h.lineups.list {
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
				requests = append(requests, request{League: l.index, Lineup: seated, Deals: deals})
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
