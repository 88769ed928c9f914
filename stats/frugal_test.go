package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// pentanomial counts pairs of games by their half points, from 0 to 4.
type pentanomial [5]float64

// play adds a pair in which half of the games are drawn. The gap is between the two scores.
func (p *pentanomial) play(rng *rand.Rand, gap float64) {
	halves := 0
	for range 2 {
		switch u := rng.Float64(); {
		case u < 0.5:
			halves++
		case u < 0.75+gap/2:
			halves += 2
		}
	}
	p[halves]++
}

// evidence is that of the difference between the two agents' scores.
func (p *pentanomial) evidence() Evidence {
	e := Evidence{Min: -1, Max: 1}
	for halves, count := range p {
		e.Sample = e.with(int64(count), float64(halves)/2-1)
	}
	return e
}

// logLikelihood is that of the likeliest law with some mean difference, less a constant. That
// law has chances in proportion to count/(1 + λ·(x − mean)), for the λ that gives it the mean.
func (p *pentanomial) logLikelihood(mean float64) (sum float64) {
	const prior = 0.001 // for an outcome that has not been seen
	low, high := -1/(1-mean), 1/(1+mean)
	for range 30 {
		lambda, slope := (low+high)/2, 0.0
		for halves, count := range p {
			x := float64(halves)/2 - 1 - mean
			slope += (count + prior) * x / (1 + lambda*x)
		}
		if slope > 0 {
			low = lambda
		} else {
			high = lambda
		}
	}
	for halves, count := range p {
		sum -= (count + prior) * math.Log1p(low*(float64(halves)/2-1-mean))
	}
	return sum
}

// A gateTest plays until it passes or fails an agent. Each mistake may have chance alpha.
type gateTest func(rng *rand.Rand, gap, margin, alpha float64) (pairs int64, passed bool)

// gsprt is the generalised sequential probability ratio test, judged after every pair.
func gsprt(rng *rand.Rand, gap, margin, alpha float64) (pairs int64, passed bool) {
	var p pentanomial
	for {
		p.play(rng, gap)
		pairs++
		if ratio := p.logLikelihood(margin) - p.logLikelihood(0); math.Abs(ratio) > math.Log((1-alpha)/alpha) {
			return pairs, ratio > 0
		}
	}
}

func gate(rng *rand.Rand, gap, margin, alpha float64) (pairs int64, passed bool) {
	var p pentanomial
	g := Gate{Above: 0, Below: margin, Gap: margin}
	for {
		for look := NextCloseLook(pairs); pairs < look; pairs++ {
			p.play(rng, gap)
		}
		g.Add(p.evidence())
		if in := g.Bound(alpha); in.Low > 0 || in.High < margin {
			return pairs, in.High >= margin
		}
	}
}

// BenchmarkGate sets a gate's pairs beside a GSPRT's, on the same games. Each iteration is a seed.
func BenchmarkGate(b *testing.B) {
	const margin, alpha = 0.03, 0.05
	for _, gap := range []float64{0, 0.015, 0.03, 0.06} {
		b.Run(fmt.Sprint("gap=", gap), func(b *testing.B) {
			measure := func(test gateTest, alpha float64) (pairs, passed float64) {
				for seed := range b.N {
					n, pass := test(rand.New(rand.NewPCG(uint64(seed), 1)), gap, margin, alpha)
					pairs += float64(n) / float64(b.N)
					if pass {
						passed += 100 / float64(b.N)
					}
				}
				return pairs, passed
			}
			pairs, passed := measure(gate, alpha)
			theirs, theyPassed := measure(gsprt, alpha)
			b.ReportMetric(pairs, "pairs")
			b.ReportMetric(pairs/theirs, "×GSPRT")
			b.ReportMetric(passed, "%passed")
			b.ReportMetric(theyPassed, "%passed-GSPRT")
		})
	}
}

// gamesToJudge plays a coin until its rate is proved to be in a band or out of it.
func gamesToJudge(rng *rand.Rand, rate float64, band Claim, next func(int64) int64, bound func(Evidence) Interval) (int64, Proof) {
	var games, wins int64
	for {
		for look := next(games); games < look; games++ {
			if rng.Float64() < rate {
				wins++
			}
		}
		e := Evidence{Sample: Sample{}.with(wins, 1).with(games-wins, 0), Max: 1}
		if proof := band.Judge(bound(e)); proof != Open || games >= 200_000 {
			return games, proof
		}
	}
}

// BenchmarkBand shows what aimed bets and close looks save. Each iteration is a seed.
func BenchmarkBand(b *testing.B) {
	const alpha = 0.05
	band := Within(0.48, 0.52)
	for _, rate := range []float64{0.5, 0.51, 0.54, 0.6} {
		b.Run(fmt.Sprint("rate=", rate), func(b *testing.B) {
			var aimed, plain int64
			for seed := range b.N {
				games, _ := gamesToJudge(rand.New(rand.NewPCG(uint64(seed), 1)), rate, band, NextCloseLook,
					func(e Evidence) Interval { return e.BoundFor(band, alpha) })
				aimed += games
				games, _ = gamesToJudge(rand.New(rand.NewPCG(uint64(seed), 1)), rate, band, NextLook,
					func(e Evidence) Interval { return e.Bound(alpha) })
				plain += games
			}
			b.ReportMetric(float64(aimed)/float64(b.N), "games")
			b.ReportMetric(float64(plain)/float64(aimed), "×fewer")
		})
	}
}
