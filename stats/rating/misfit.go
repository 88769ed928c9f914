package rating

import (
	"cmp"
	"math"
	"slices"

	"sweep/stats"
)

// This file deals with leagues in which some pairings go their own way, so that no
// ratings fit them all.

// rare reports whether under five deals should go one way. The normal approximation is
// then too rough to accuse the ratings with.
func (r Record) rare() bool { return float64(r.Seen.N)*min(r.Rated, 1-r.Rated) < 5 }

// tolerableMisfit is how far a record may be from what the ratings expect, and not be
// worth a warning.
const tolerableMisfit = 0.03

// Misfits returns the records that are proved better than the ratings allow, the furthest first.
func (f *Fit) Misfits() (misfits []Record) {
	f = f.unanchored
	confidence := 1 - stats.ErrorShare(f.Confidence, len(f.meetings))
	for _, p := range f.meetings.pairs() {
		r, _ := f.meetings.record(p[0], p[1])
		if r.Seen.Mean < r.Rated {
			r, _ = f.meetings.record(p[1], p[0])
		}
		if !r.rare() && stats.ScoreInterval(r.Seen, confidence).Proves(stats.Above(r.Rated+tolerableMisfit)) {
			misfits = append(misfits, r)
		}
	}
	excess := func(r Record) float64 { return math.Round(1e9 * (r.Seen.Mean - r.Rated)) }
	slices.SortStableFunc(misfits, func(a, b Record) int { return cmp.Compare(excess(b), excess(a)) })
	return misfits
}

// correlation estimates how much of the variance of a deal belongs to its pairing, and so
// does not average out: the intraclass correlation. It is 0 unless the pairings' squared
// errors pass what chance would give by four standard deviations.
func (all meetings) correlation() float64 {
	var squares, pairings, deals float64
	for _, p := range all.pairs() {
		r, _ := all.record(p[0], p[1])
		n, miss := float64(r.Seen.N), r.Seen.Mean-r.Rated
		if r.rare() {
			continue
		}
		if math.Abs(miss) > 1e-9 {
			squares += n * miss * miss / (r.Seen.Spread/n + miss*miss)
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
func (m *model) weigh(all meetings, correlation float64) {
	weightOf := func(agents []int) float64 {
		var pairings, deals float64
		eachPair(agents, func(p pair) {
			pairings++
			deals += float64(all[p].deals)
		})
		return 1 / (1 + correlation*deals/max(1, pairings))
	}
	for _, deal := range m.League.Deals {
		m.weights = append(m.weights, weightOf(deal.Games[0].Agents))
	}
	for _, doubt := range m.League.Doubts {
		m.doubtWeights = append(m.doubtWeights, weightOf(doubt.Agents))
	}
}

func weightAt(weights []float64, i int) float64 {
	if weights == nil {
		return 1
	}
	return weights[i]
}
