package experiment

import (
	"encoding/json"
	"errors"
	"slices"

	fastjson "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"sweep/cmd/sweep/internal/model/sheet"
)

// Encode returns the experiment as it is stored. Equal experiments give equal bytes.
func (e *Experiment) Encode() ([]byte, error) { return json.Marshal(e) }

// Decode reads what [Experiment.Encode] wrote.
func Decode(data []byte) (*Experiment, error) {
	e := &Experiment{}
	if err := fastjson.Unmarshal(data, e, jsonv1.FormatDurationAsNano(true)); err != nil {
		return nil, err
	}
	return e, e.Restore()
}

// Restore completes an Experiment that was decoded, and not parsed: it checks that
// its indexes are in range, and numbers its cells.
func (e *Experiment) Restore() error {
	if err := e.Game.Check(); err != nil {
		return err
	}
	if !e.optionsInRange() {
		return errors.New("a setting is out of range")
	}
	if slices.ContainsFunc(e.LeadOrder, func(name string) bool { return e.Game.MetricIndex(name) < 0 }) {
		return errors.New("it leads with a metric that is not there")
	}
	if slices.ContainsFunc(e.Sheets, func(s *sheet.Sheet) bool { return !s.IsWhole() }) {
		return errors.New("a sheet lacks some cells")
	}
	for side := range e.Game.Sides {
		if key := e.SideKey(side); key.Side != side || key.Positions() != len(e.Agents[side]) {
			return errors.New("a side lacks its agents")
		}
	}
	for i := range e.Cells {
		e.Cells[i].Number = i + 1
		if !e.inGrid(e.Cells[i].At) {
			return errors.New("a cell lies outside the grid")
		}
	}
	if e.Roster != nil && !e.Roster.isSound(e) {
		return errors.New("its roster does not fit its cells")
	}
	for _, g := range e.Goals {
		if !e.HasMeasure(g.Measure) {
			return errors.New("a goal names what is not there")
		}
	}
	for _, p := range e.Plots {
		missingCell := slices.ContainsFunc(p.Cells, func(cell int32) bool { return !within(int(cell), len(e.Cells)) })
		if missingCell || !e.HasMeasure(p.Measure) || !p.suits(p.Measure) {
			return errors.New("a plot names what is not there")
		}
	}
	return nil
}

func within(i, n int) bool { return i >= 0 && i < n }

func (e *Experiment) optionsInRange() bool {
	sides := len(e.Game.Sides)
	return len(e.Cells) > 0 && len(e.Keys) >= sides && len(e.Agents) == sides &&
		within(e.Side, sides) && within(e.OwnEnds-1, len(e.Game.Ends)) &&
		e.Confidence >= 0.5 && e.Confidence < 1 &&
		min(e.GamesPerCell, e.MaxGames) >= 1 && max(e.GamesPerCell, e.MaxGames) <= MaxGames
}

func (e *Experiment) inGrid(at Position) bool {
	if len(at) != len(e.Cells[0].At) {
		return false
	}
	for i := range e.Keys {
		key := &e.Keys[i]
		if !within(key.Axis, len(at)) || !within(int(at[key.Axis]), key.Positions()) || key.Level(at) < 0 {
			return false
		}
	}
	return true
}
