package parse

import (
	"slices"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// withoutUnusedDefaults clears the Default of each parameter that a limit names and
// that has a Derive. A stored run has no Derive, and would take it for the value.
func withoutUnusedDefaults(info sim.Info) sim.Info {
	info.Params = slices.Clone(info.Params)
	for i := range info.Params {
		p := &info.Params[i]
		for _, limits := range info.Limits {
			if name := sim.TextValue(p.Name); p.Derive != nil && (limits.Low == name || limits.High == name) {
				p.Default = sim.Value{}
			}
		}
	}
	return info
}

// readOnError comes after the grid, whose keys have first choice of names.
func (f *File) readOnError() error {
	var choice string
	err := toml.Optional(f.Root.Get("on_error"), &choice, nameAmong("choice", []string{"stop", "count"}))
	if choice == "count" {
		f.CountCrashes()
	}
	return err
}

// CountCrashes does what on_error = "count" does, for a study that always needs it.
// It must come before [File.ListCells].
func (f *File) CountCrashes() {
	e := f.Experiment
	if e.CountCrashes {
		return
	}
	e.CountCrashes = true
	e.Game.Ends = slices.Concat(e.Game.Ends, []string{f.crashName()})
}

// crashName returns "error", unless that or its columns would take a name that the
// user has given to something else.
func (f *File) crashName() string {
	taken := f.metricNames()
	for _, end := range f.Experiment.Game.Ends {
		taken = append(taken, "end_"+end)
	}
	taken = append(taken, space.Names(f.Space.Keys)...)
	name := "error"
	for words.Find(taken, "end_"+name) >= 0 || words.Find(taken, "first_"+name) >= 0 {
		name = "sweep_" + name
	}
	return name
}
