package text

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
)

// Brief returns what a terminal of this width shows of the results. The folder
// is for the commands in its warnings.
func Brief(r *study.Results, dir string, width int) *Document {
	v := newView(r)
	d := v.start(dir)
	if d.Sections = v.answers(shortListing, width); r.Purpose == experiment.ForRun {
		if d.Sections = v.matrices(width); d.Sections == nil {
			d.Sections = []Section{v.list(longestListing, width)}
		}
	}
	return d
}

// Overview returns the answer and the tables behind it, without the cells. Its
// commands are to be run from the run folder.
func Overview(r *study.Results) *Document {
	v := newView(r)
	d := v.start(".")
	d.Sections = v.answers(100, math.MaxInt)
	return d
}

// Whole returns summary.md: the overview, and then every cell.
func Whole(r *study.Results) *Document {
	v, d := newView(r), Overview(r)
	d.Sections = slices.Concat(d.Sections, v.matrices(math.MaxInt), v.effects(), []Section{v.list(math.MaxInt, math.MaxInt)})
	return d
}

// Command returns the command that gives these results, from the folder of the
// experiment file.
func Command(r *study.Results) string {
	words := []string{"sweep", string(r.Purpose), Path(r.Experiment.File)}
	if r.Best {
		words = append(words, "--best")
	}
	return Shell(append(words, r.Experiment.Flags...)...)
}

func (v *view) start(dir string) *Document {
	cells := Plural(len(v.Rows), "cell")
	if v.e.Sampled {
		cells = "a sample of " + cells
	}
	return &Document{
		Title:    v.e.Heading(),
		Subtitle: fmt.Sprintf("%s: %s, %s, seed %d", v.e.Game.Name, cells, v.gamesPerCell(), v.e.Seed),
		Answer:   v.answer(),
		Warnings: v.warnings(dir),
	}
}

// answers returns the tables of balance or compare, cut to about limit rows each.
func (v *view) answers(limit, width int) []Section {
	switch {
	case v.Balance != nil:
		return v.balanceSections(limit)
	case v.Comparison != nil:
		return v.compareSections(limit, width)
	}
	return nil
}
