package splits

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
)

const (
	mostLeads       = 5
	mostLeadsOfFact = 3
	// A lift is not worth a sentence if another of its fact is this many times as large.
	dwarfed = 5
	// A dealt value leads ahead of stronger ones once its lift is proved to be this large.
	largeLift = 0.01
)

// Leads returns the few splits that are proved and large, each value once. Those
// that were dealt come first, since they are causes.
func (s *Splits) Leads() []*Split {
	var causes, others []*Split
	byFact := map[string][]*Split{}
	for _, split := range s.ranked() {
		earlier := byFact[split.Fact.Name]
		if !split.Proved() || !split.addsTo(earlier) {
			continue
		}
		byFact[split.Fact.Name] = append(earlier, split)
		if split.Fact.Dealt && split.nearBound() >= largeLift {
			causes = append(causes, split)
		} else {
			others = append(others, split)
		}
	}
	// The last place is kept for the strongest of the others.
	leads := slices.Concat(causes[:min(len(causes), mostLeads-min(1, len(others)))], others)
	return leads[:min(len(leads), mostLeads)]
}

// addsTo reports whether a split says enough beyond stronger ones of the same fact.
func (s *Split) addsTo(earlier []*Split) bool {
	if len(earlier) == 0 {
		return true
	}
	if len(earlier) == mostLeadsOfFact || dwarfed*s.nearBound() < earlier[0].nearBound() {
		return false
	}
	return !slices.ContainsFunc(earlier, func(other *Split) bool {
		mirror := other.Cell == s.Cell && other.Score == s.Without && other.Without == s.Score
		return s.sameValue(other) || mirror
	})
}

// Findings returns a sentence for each of the [Splits.Leads], or says that there is
// none. It returns nothing if no game had a fact.
func (s *Splits) Findings() (findings []string) {
	if len(s.All) == 0 {
		return nil
	}
	leads := s.Leads()
	if len(leads) == 0 {
		return []string{s.nothingProved()}
	}
	for _, split := range leads {
		findings = append(findings, s.sentence(split))
	}
	if slices.ContainsFunc(leads, func(split *Split) bool { return !split.Fact.Dealt }) {
		findings = append(findings, "What only goes with a score need not be its cause, since winners also do what winning lets them do.")
	}
	return findings
}

func (s *Splits) scoreLabel() string { return s.e.SideName() + " score" }

// sentence speaks of a cause only for a fact that was dealt.
func (s *Splits) sentence(split *Split) string {
	verb, adjective := "raises", "higher"
	if split.Lift.Value < 0 {
		verb, adjective = "lowers", "lower"
	}
	text := fmt.Sprintf("having %s goes with a %s %s,", split.Name(), adjective, s.scoreLabel())
	if split.Fact.Dealt {
		text = fmt.Sprintf("a deal with %s %s the %s", split.Name(), verb, s.scoreLabel())
	}
	text += fmt.Sprintf(" by %s: %.1f%% with it, %.1f%% without.", words.Rates.Gap(split.Lift), 100*split.Score.Value, 100*split.Without.Value)
	if len(s.e.Cells) == 1 {
		return words.Capital(text)
	}
	return fmt.Sprintf("In %s, %s%s", s.e.Describe(split.Cell), text, s.elsewhere(split))
}

// elsewhere counts the other cells in which a split's value is proved to matter.
func (s *Splits) elsewhere(split *Split) string {
	var same, opposite int
	for _, other := range s.All {
		switch {
		case other == split || !split.sameValue(other) || !other.Proved():
		case (other.Lift.Value > 0) == (split.Lift.Value > 0):
			same++
		default:
			opposite++
		}
	}
	switch {
	case same > 0 && opposite > 0:
		return fmt.Sprintf(" It goes the same way in %s, and the opposite way in %s.", words.Plural(same, "other cell"), words.Count(opposite))
	case same > 0:
		return fmt.Sprintf(" It goes the same way in %s.", words.Plural(same, "other cell"))
	case opposite > 0:
		return fmt.Sprintf(" It goes the opposite way in %s.", words.Plural(opposite, "other cell"))
	}
	return ""
}

// nothingProved names no value, since the largest of many is large by chance.
func (s *Splits) nothingProved() string {
	if s.e.Game.NoWinners {
		return "Nobody wins this game, so its facts have shares and no scores."
	}
	widest := 0.0
	for _, split := range s.All {
		if split.HasLift {
			widest = max(widest, -split.Lift.Low, split.Lift.High)
		}
	}
	if widest == 0 {
		return "Every game of a cell had the same facts, so there is nothing to compare."
	}
	return fmt.Sprintf("No value of any fact is proved to go with a higher or lower %s. The bounds leave room for a lift of %.1f points; more games would narrow them.",
		s.scoreLabel(), math.Ceil(1000*widest)/10)
}

// Warnings names the facts that have no splits: for too many values, or for none.
func (s *Splits) Warnings() (warnings []answer.Warning) {
	for i, fact := range s.e.Game.Facts {
		var crowded []int
		told := false
		for cell, story := range s.stories {
			if i >= len(factsOf(story)) {
				continue
			}
			if story.Facts[i].TooMany {
				crowded = append(crowded, cell)
			}
			told = told || len(story.Facts[i].Values) > 0
		}
		switch {
		case len(crowded) > 0:
			warnings = append(warnings, answer.Warning{Text: fmt.Sprintf(
				"The fact %s has more than %s distinct values%s, which is the limit, so it is not split. Group its values, or give a list as several values and not as one.",
				fact.Name, words.Count(tally.MaxValues), s.inCells(crowded))})
		case !told:
			warnings = append(warnings, answer.Warning{Text: fmt.Sprintf("No game gave the fact %s a value.", fact.Name)})
		}
	}
	return warnings
}

func (s *Splits) inCells(cells []int) string {
	switch {
	case len(s.e.Cells) == 1:
		return ""
	case len(cells) == 1:
		return " in " + s.e.Describe(cells[0])
	}
	return " in " + words.Plural(len(cells), "cell")
}
