package compare

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// mostSentences is how many contests can each have a sentence.
const mostSentences = 6

// findings leave to the tables whatever those say.
func (v *view) findings() []string {
	const mostMixes = 3
	contests := v.shownContests()
	sentences := v.overviews(contests)
	for _, c := range contests {
		tied := len(contests) <= mostSentences && len(provedFirst(c)) > 1
		switch {
		case v.hasSentence(contests, c):
			sentences = append(sentences, v.name(c)+": "+v.contestAnswer(c)+".")
		case tied && v.c.Baseline == "": // which an overview counts only as "no agent"
			sentences = append(sentences, v.name(c)+": "+firstPlace(c)+".")
		}
	}
	mixed := slices.DeleteFunc(slices.Clone(v.c.CrossTables), func(t *CrossTable) bool { return !t.needsMix() })
	for _, t := range mixed[:min(mostMixes, len(mixed))] {
		first, _ := v.crossNames()
		sentences = append(sentences, fmt.Sprintf("By the estimated scores no one agent is best against all%s: the %s does best to play %s.", at(t.Setting), first, mix(t.Rows, t.RowMix)))
	}
	return sentences
}

// summedUp reports whether a side has so many of the contests that they get an overview.
func summedUp(contests []*Contest, side int) bool {
	return len(contests) > mostSentences || countFunc(contests, func(c *Contest) bool { return c.Side == side }) >= 3
}

// hasSentence reports whether one of the contests has a finding of its own.
func (v *view) hasSentence(contests []*Contest, c *Contest) bool {
	if v.c.Best { // an overview names no pick that is unproved
		return len(contests) <= mostSentences
	}
	return !summedUp(contests, c.Side)
}

// needsMix reports whether the first side must mix its agents, and not merely by a tie
// or by noise: against some opponent, each is clearly behind another.
func (t *CrossTable) needsMix() bool {
	if slices.Max(t.RowMix) >= always || slices.Max(t.ColumnMix) >= always {
		return false
	}
	bestLow := make([]float64, len(t.Columns))
	for _, row := range t.Scores {
		for column, score := range row {
			bestLow[column] = max(bestLow[column], score.Low)
		}
	}
	for _, row := range t.Scores {
		behind := false
		for column, score := range row {
			behind = behind || score.High < bestLow[column]
		}
		if !behind {
			return false
		}
	}
	return true
}

func at(setting string) string {
	if setting == "" {
		return ""
	}
	return ", at " + setting
}

func (v *view) contestAnswer(c *Contest) string {
	switch {
	case c.Final != nil:
		return v.pickAnswer(c)
	case v.c.Best:
		return "no agent is picked yet"
	case len(c.Standings) == 2:
		return v.pairAnswer(c)
	case v.c.Baseline != "":
		return v.baselineAnswer(c)
	}
	return firstPlace(c)
}

func (v *view) pickAnswer(c *Contest) string {
	text := fmt.Sprintf("%s is the pick of %s", c.Final.Agent, words.Plural(len(c.Standings), "agent"))
	if !pickIsProved(c) {
		text += ", but is not proved best"
	}
	if c.Final.Games == 0 {
		return text + ". It has no " + v.measureLabel(c) + " on the deals that did not choose it"
	}
	text += fmt.Sprintf(". On %s that did not choose it, its %s is %s",
		words.Plural(c.Final.Games, "deal"), v.measureLabel(c), v.c.Measure.Scale().Full(c.Final.Interval))
	for _, d := range c.fresh() {
		text += ". On those, " + v.claim(c, d) + lead(d)
	}
	return text
}

// verdicts has each verdict on a difference, from best to worst and then the open one.
var verdicts = []stats.Verdict{stats.Better, NotWorse, stats.Equivalent, stats.Worse, stats.Undecided}

// relation puts a verdict between two agents' names.
func (v *view) relation(verdict stats.Verdict) string {
	switch verdict {
	case stats.Better, stats.Worse:
		return string(verdict) + " than"
	case stats.Equivalent:
		return "equivalent to"
	case NotWorse:
		return "at most " + v.c.Measure.Scale().Amount(v.c.Margin) + " behind"
	}
	return "undecided against"
}

// baselineAnswer names those that pass. The table has the verdict on each of the rest.
func (v *view) baselineAnswer(c *Contest) string {
	var passed []string
	for _, d := range c.Differences {
		if v.c.passes(d) {
			passed = append(passed, d.A)
		}
	}
	all, goal := words.Plural(len(c.Standings)-1, "agent"), v.c.goal()
	switch len(passed) {
	case 0:
		return fmt.Sprintf("none of %s is proved %s", all, goal)
	case 1:
		return fmt.Sprintf("of %s, only %s is proved %s", all, passed[0], goal)
	case len(c.Standings) - 1:
		return fmt.Sprintf("each of %s is proved %s", all, goal)
	}
	return fmt.Sprintf("%s of %s are proved %s: %s", words.Count(len(passed)), all, goal, words.List(passed))
}

// pairAnswer takes a contest of two agents. It starts from the one that is not the
// baseline, or else from the leader.
func (v *view) pairAnswer(c *Contest) string {
	d := c.Differences[0]
	if v.c.Baseline == "" {
		d = c.Between(c.Standings[0].Agent, c.Standings[1].Agent)
	}
	return v.claim(c, d) + lead(d)
}

// firstPlace says who is proved to have it in a full ranking.
func firstPlace(c *Contest) string {
	switch best := provedFirst(c); len(best) {
	case 0:
		return "no agent is proved best"
	case 1:
		return best[0] + " is best"
	default:
		return words.List(best) + " tie for first"
	}
}

// claim words a difference as a clause.
func (v *view) claim(c *Contest, d *Difference) string {
	if !d.known() {
		return fmt.Sprintf("%s cannot be told from %s: no deal gave both a %s", d.A, d.B, v.measureLabel(c))
	}
	scale, deals := v.c.Measure.Scale(), words.Plural(d.Games, "deal")
	switch d.Verdict {
	case stats.Better, stats.Worse:
		gap := scale.Gap(d.Interval)
		if !v.c.byWins() {
			gap += " in " + v.measureLabel(c)
		}
		return fmt.Sprintf("%s is %s %s by %s, over %s", d.A, v.relation(d.Verdict), d.B, gap, deals)
	case stats.Equivalent:
		return fmt.Sprintf("%s is equivalent to %s: the difference, %s over %s, is within ±%s", d.A, d.B, scale.Difference(d.Interval), deals, scale.Amount(v.c.Margin))
	case NotWorse:
		return fmt.Sprintf("%s is %s %s: the difference is %s over %s", d.A, v.relation(d.Verdict), d.B, scale.Difference(d.Interval), deals)
	}
	text := fmt.Sprintf("%s cannot yet be told from %s: the difference is %s over %s", d.A, d.B, scale.Difference(d.Interval), deals)
	if d.TooSoon {
		text += ", too few for a metric with no limits"
	}
	if d.Needed > 0 {
		text += "; at this rate " + needed(d)
	}
	return text
}

func needed(d *Difference) string { return "about " + words.Count(d.Needed) + " deals would settle it" }

// lead starts a sentence on how often each agent did better, if that is known.
func lead(d *Difference) string {
	switch {
	case d.Lead == nil:
		return ""
	case d.Lead.A == 0 && d.Lead.B == 0:
		return ". They were level in every one"
	}
	return fmt.Sprintf(". It was ahead in %s of them, and behind in %s", share(d.Lead.A), share(d.Lead.B))
}

// share rounds to a whole percentage, but never to none or all.
func share(x float64) string {
	switch {
	case x > 0 && x < 0.01:
		return "<1%"
	case x < 1 && x > 0.99:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*x)
}
