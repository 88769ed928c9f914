package search

import (
	"math"
	"slices"
)

// sureness is how many deviations a setting must have to spare, on every goal,
// to need no more games.
const sureness = 1.5

// settled returns the trials that surely meet the goals. Each has had games of
// its own enough that this does not rest on the models alone.
func (v *survey) settled(j *judge) []candidate {
	var settled []candidate
	for _, c := range v.tried {
		if j.merit(c.setting, c.beliefs, -sureness).shortfall == 0 &&
			j.merit(c.setting, v.ownBeliefs(c.setting), -caution).shortfall == 0 {
			settled = append(settled, c)
		}
	}
	return settled
}

// ownBeliefs returns what a trial's games show, without the models.
func (v *survey) ownBeliefs(setting Setting) []belief {
	var beliefs []belief
	for measure, reading := range v.trials[v.index[setting.ID()]].Readings {
		value, noise := toModel(reading, v.brief.Shares[measure])
		beliefs = append(beliefs, belief{value, math.Sqrt(noise)})
	}
	return beliefs
}

// satisfied reports whether the search can stop short of its budget.
func (v *survey) satisfied() bool {
	final := v.newJudge(v.brief.Games)
	settled := v.settled(&final)
	return len(v.brief.Objectives) == 0 && (len(v.distinct(settled)) >= v.brief.Keep || float64(len(settled)) == v.brief.Size())
}

// withoutSettled leaves out of a pool what would add nothing to the settled
// settings, unless that is all of it.
func (v *survey) withoutSettled(pool []Setting) []Setting {
	settled := v.settled(&v.judge)
	open := slices.DeleteFunc(slices.Clone(pool), func(setting Setting) bool { return v.repeats(setting, settled) })
	if len(open) == 0 {
		return pool
	}
	return open
}

// repeats reports whether a setting is much the same as one of some others.
func (v *survey) repeats(setting Setting, others []candidate) bool {
	return slices.ContainsFunc(others, func(c candidate) bool { return !v.brief.apart(setting, c.setting) })
}

// distinct returns up to Keep candidates, in order, none of which repeats another.
func (v *survey) distinct(candidates []candidate) []candidate {
	var kept []candidate
	for _, c := range candidates {
		if len(kept) < v.brief.Keep && !v.repeats(c.setting, kept) {
			kept = append(kept, c)
		}
	}
	return kept
}

// runners returns the finalists for a round of the race. The field halves each
// round, and the models' own best joins it, so that none is recommended unplayed.
func (v *survey) runners(roundsLeft int) []Setting {
	judges := v.judges(v.brief.Keep)
	field := v.trusted().gather()
	field.add(v.summits(judges)...)
	field.add(leaders(judges, v.tried, 0, 1<<roundsLeft)...)
	if len(v.brief.Goals) > 0 {
		field.add(v.finalists()...)
	}
	return field.settings
}

// finalists returns the settings to recommend, the best first. In a trade-off
// they run from the best for the first objective to the best for the second.
func (v *survey) finalists() []Setting {
	final := v.newJudge(v.brief.Games)
	found := v.brief.gather()
	if len(v.brief.Objectives) == 2 {
		for _, j := range v.judges(v.brief.Keep) {
			found.add(j.undominated(v.tried).setting)
		}
		return found.settings
	}
	// Settings that meet the goals come first, even if they are much alike, and one
	// that has no hope of doing so gains nothing by being different.
	ranked := final.rank(v.tried, -caution)
	meeting := func(hope float64) []candidate {
		return slices.DeleteFunc(slices.Clone(ranked), func(c candidate) bool {
			return final.merit(c.setting, c.beliefs, hope).shortfall > 0
		})
	}
	sure := meeting(-caution)
	for _, c := range slices.Concat(ranked[:1], v.distinct(sure), sure, v.distinct(meeting(optimism)), ranked) {
		if len(found.settings) < v.brief.Keep {
			found.add(c.setting)
		}
	}
	place := func(setting Setting) int {
		return slices.IndexFunc(ranked, func(c candidate) bool { return slices.Equal(c.setting, setting) })
	}
	slices.SortFunc(found.settings, func(a, b Setting) int { return place(a) - place(b) })
	return found.settings
}

// undominated returns a judge's best in a trade-off, unless another outdoes it. At
// an end only one objective counts, and luck in that would let the other go to waste.
func (j *judge) undominated(tried []candidate) candidate {
	ranked := j.rank(tried, -caution)
	best := ranked[0]
	shortfall := j.merit(best.setting, best.beliefs, -caution).shortfall
	for _, c := range ranked[1:] {
		if j.outdoes(c, best) && j.merit(c.setting, c.beliefs, -caution).shortfall <= shortfall {
			return c
		}
	}
	return best
}

// outdoes reports whether a is far better than b in one objective, and not clearly
// worse in the other.
func (j *judge) outdoes(a, b candidate) bool {
	const far, clearly = 5, 2.5 // deviations
	var leads []float64
	for _, o := range j.Objectives {
		x, y := a.beliefs[o.Measure], b.beliefs[o.Measure]
		leads = append(leads, o.sign()*(x.mean-y.mean)/max(math.Hypot(x.deviation, y.deviation), 1e-12))
	}
	return slices.Max(leads) > far && slices.Min(leads) > -clearly
}
