package ratings

import (
	"cmp"
	"math"
	"slices"
)

// This file deals with leagues in which some pairings go their own way, so that no
// ratings fit them all.

// rare reports whether under five deals should go one way. The normal approximation is
// then too rough to accuse the ratings with.
func (r record) rare() bool { return float64(r.seen.N)*min(r.rated, 1-r.rated) < 5 }

// tolerableMisfit is how far a record may be from what the ratings expect, and not be
// worth a warning.
const tolerableMisfit = 0.03

// misfits returns the records that are proved better than the ratings allow, the
// furthest first.
func (f *Fit) misfits() []record {
	misfits := slices.DeleteFunc(f.meetings.records(), func(r record) bool {
		return r.rare() || !r.provedAbove(r.rated+tolerableMisfit, f.alphaForMeetings())
	})
	excess := func(r record) float64 { return math.Round(1e9 * (r.seen.Mean - r.rated)) }
	slices.SortStableFunc(misfits, func(a, b record) int { return cmp.Compare(excess(b), excess(a)) })
	return misfits
}

// quirk estimates how much of the variance of a deal belongs to its pairing, and so
// does not average out: the intraclass correlation. It is 0 unless the pairings' squared
// errors pass what chance would give by four standard deviations.
func (all meetings) quirk() float64 {
	var squares, pairings, deals float64
	for _, r := range all.records() {
		n, miss := float64(r.seen.N), r.seen.Mean-r.rated
		if r.agent > r.rival || r.rare() {
			continue
		}
		if math.Abs(miss) > 1e-9 {
			squares += n * miss * miss / (r.seen.Spread/n + miss*miss)
		}
		pairings++
		deals += n
	}
	if squares <= pairings+4*math.Sqrt(2*pairings) {
		return 0
	}
	return (squares - pairings) / deals
}

// weigh divides each deal by its pairings' design effect. A pairing that goes its own
// way would otherwise pull the ratings further the more it was played.
func (m *model) weigh(all meetings, quirk float64) {
	m.weights = make([]float64, len(m.Deals))
	for i, deal := range m.Deals {
		var pairings, deals float64
		agents := deal.Games[0].Agents
		for _, agent := range agents {
			for _, rival := range agents {
				if agent != Empty && agent < rival {
					pairings++
					deals += float64(all[pair{agent, rival}].deals)
				}
			}
		}
		m.weights[i] = 1 / (1 + quirk*deals/max(1, pairings))
	}
}

func (m *model) weight(deal int) float64 {
	if m.weights == nil {
		return 1
	}
	return m.weights[deal]
}
