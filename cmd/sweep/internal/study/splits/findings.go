package splits

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
)

const (
	mostLeads       = 4
	mostLeadsOfFact = 3
	// A lift is not worth a sentence if another of its fact is this many times as large.
	dwarfed = 5
	// A dealt value leads ahead of stronger ones once its lift is proved to be this large.
	largeLift = 0.01
)

// Leads returns the few splits that are proved and large, each value once. Those
// that were dealt come first, since no agent chose them and no lead brought them about.
func (s *Splits) Leads() []*Split {
	var dealt, others []*Split
	byFact := map[string][]*Split{}
	for _, split := range s.ranked() {
		earlier := byFact[split.Fact.Name]
		if !split.Proved() || !split.addsTo(earlier) {
			continue
		}
		byFact[split.Fact.Name] = append(earlier, split)
		if split.Fact.Dealt && split.nearBound() >= largeLift {
			dealt = append(dealt, split)
		} else {
			others = append(others, split)
		}
	}
	// The last place is kept for the strongest of the others.
	leads := slices.Concat(dealt[:min(len(dealt), mostLeads-min(1, len(others)))], others)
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
		mirror := other.Cell == s.Cell && other.Score.Value == s.Without && other.Without == s.Score.Value
		return s.sameValue(other) || mirror
	})
}

// Findings returns a sentence for each of the [Splits.Leads], or says that there is
// none. Those on the holders come first. It returns nothing if no game had a fact.
func (s *Splits) Findings() (findings []string) {
	if len(s.All) == 0 {
		return nil
	}
	leads := s.Leads()
	switch {
	case s.holders != nil:
		findings = s.holders.findings()
	case len(leads) == 0:
		return []string{s.nothingProved()}
	}
	for _, split := range leads {
		findings = append(findings, s.sentence(split))
	}
	return findings[:min(len(findings), mostLeads)]
}

func (s *Splits) scoreLabel() string {
	return s.e.MeasureLabel(s.e.Side, experiment.Measure{Stat: experiment.Score})
}

func (s *Splits) sentence(split *Split) string {
	direction := "more"
	if split.Lift.Value < 0 {
		direction = "less"
	}
	text := fmt.Sprintf("with %s, %s scores %s %s than without", split.Name(), s.e.SideName(), words.Rates.Gap(split.Lift), direction)
	scores := fmt.Sprintf(": %.1f%% against %.1f%%.", 100*split.Score.Value, 100*split.Without)
	switch {
	case split.pooled:
		text += ", in games that are alike in " + split.alikeIn() + "."
	case split.companions != nil:
		text += scores + " It cannot be told apart from " + split.companionNames() + "."
	default:
		text += scores
	}
	if len(s.e.Cells) == 1 {
		return words.Capital(text)
	}
	return fmt.Sprintf("In %s, %s%s", s.e.Describe(split.Cell), text, s.elsewhere(split))
}

// alikeIn says what the games of a pooled lift's strata have in common.
func (s *Split) alikeIn() string {
	switch {
	case !s.pooled:
		return ""
	case s.companions == nil:
		return "who sat where"
	}
	return s.companionNames()
}

func (s *Split) companionNames() string {
	if len(s.companions) > 2 {
		return fmt.Sprintf("%s and %d other dealt values", s.companions[0].Name(), len(s.companions)-1)
	}
	var names []string
	for _, other := range s.companions {
		names = append(names, other.Name())
	}
	return words.List(names)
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
		return "No game with a value has a like game without it, so there is nothing to compare."
	}
	return fmt.Sprintf("No value of any fact is proved to go with a higher or lower score for %s. "+
		"The bounds leave room for a lift of %.1f points.",
		s.e.SideName(), math.Ceil(1000*widest)/10)
}

// Warnings names the facts that have no splits: for too many values, or for none.
func (s *Splits) Warnings() (warnings []answer.Warning) {
	for i, fact := range s.e.Game.Facts {
		var crowded []int
		told := false
		for index, cell := range s.cells {
			if i >= len(cell.facts()) {
				continue
			}
			if cell.Story.Facts[i].TooMany {
				crowded = append(crowded, index)
			}
			told = told || len(cell.Story.Facts[i].Values) > 0
		}
		switch {
		case len(crowded) > 0:
			warnings = append(warnings, answer.Warning{Text: fmt.Sprintf(
				"The fact %s has more than %s distinct values%s, which is the limit, so it is not split. "+
					"Group its values, or give a list as several values and not as one.",
				fact.Name, words.Count(tally.MaxValues), s.inCells(crowded))})
		case !told:
			warnings = append(warnings, answer.Warning{Text: fmt.Sprintf(
				"No game gave the fact %s a value. Check that it is told, under that name.", fact.Name)})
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
