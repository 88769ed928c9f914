package compare

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// claim words a difference as a clause.
func (v *view) claim(c *Contest, d *Difference) string {
	scale, deals := v.c.Measure.Scale(), words.Plural(d.Games, "deal")
	switch d.Verdict {
	case stats.Better, stats.Worse:
		gap := scale.Gap(d.Interval)
		if !scale.Rate {
			gap += " in " + v.measureLabel(c)
		}
		return fmt.Sprintf("%s is %s than %s by %s, over %s", d.A, d.Verdict, d.B, gap, deals)
	case stats.Equivalent:
		return fmt.Sprintf("%s is equivalent to %s: the difference, %s over %s, is within ±%s", d.A, d.B, scale.Difference(d.Interval), deals, scale.Amount(v.c.Margin))
	}
	return fmt.Sprintf("%s cannot yet be told from %s: the difference is %s over %s%s", d.A, d.B, scale.Difference(d.Interval), deals, needed(d, "; "))
}

func needed(d *Difference, gap string) string {
	if d.Needed == 0 {
		return ""
	}
	return gap + "about " + words.Count(d.Needed) + " deals would settle it"
}

func (v *view) findings() (sentences []string) {
	const most = 6
	contests := v.shownContests()
	if len(contests) > most {
		sentences = v.leaders(contests, 1)
	} else {
		sentences = v.leaders(contests, 3)
		for _, c := range contests {
			sentences = append(sentences, v.name(c)+": "+v.contestAnswer(c)+".")
		}
	}
	for _, t := range v.c.CrossTables[:min(3, len(v.c.CrossTables))] {
		if slices.Max(t.RowMix) < 0.995 && slices.Max(t.ColumnMix) < 0.995 {
			first, _ := v.crossNames()
			sentences = append(sentences, fmt.Sprintf("By the estimated scores no one agent is best against all%s: the %s does best to play %s.", at(t.Setting), first, mix(t.Rows, t.RowMix)))
		}
	}
	return sentences
}

func at(setting string) string {
	if setting == "" {
		return ""
	}
	return ", at " + setting
}

func (v *view) contestAnswer(c *Contest) string {
	first, baseline := c.Standings[0].Agent, v.c.Baseline
	switch {
	case c.Final != nil:
		text := fmt.Sprintf("%s is the pick of %s. On %s that did not choose it, its %s is %s", first, words.Plural(len(c.Standings), "agent"),
			words.Plural(c.Final.Games, "deal"), v.measureLabel(c), v.c.Measure.Scale().Full(c.Final.Interval))
		for _, d := range c.Differences {
			if d.Fresh {
				text += ". On those, " + v.claim(c, d)
			}
		}
		return text
	case v.c.Best:
		return first + " leads so far"
	case len(c.Differences) == 1 && baseline != "":
		return v.claim(c, c.Differences[0])
	case baseline != "":
		var parts []string
		for _, kind := range []struct {
			verdict stats.Verdict
			words   string
		}{{stats.Better, "better than"}, {stats.Equivalent, "equivalent to"}, {stats.Worse, "worse than"}, {stats.Undecided, "undecided against"}} {
			var agents []string
			for _, d := range c.Differences {
				if d.Verdict == kind.verdict {
					agents = append(agents, d.A)
				}
			}
			verb := "are"
			if len(agents) == 1 {
				verb = "is"
			}
			if agents != nil {
				parts = append(parts, fmt.Sprintf("%s %s %s %s", words.List(agents), verb, kind.words, baseline))
			}
		}
		return strings.Join(parts, "; ")
	}
	lead := "no agent is proved best; "
	if leader(c) != "" {
		lead = first + " is best; "
	}
	if len(c.Standings) == 2 {
		lead = ""
	}
	if d := c.Between(first, c.Standings[1].Agent); d != nil {
		return lead + v.claim(c, d)
	}
	return first + " leads so far"
}
