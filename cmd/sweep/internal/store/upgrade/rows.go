package upgrade

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

// This file finds the games behind the rows of an old summary.csv, which holds their figures
// too roughly for a diff, and has no histograms.

// An oldRow is what tells which games a row had. Its games are 0 if that is not known.
type oldRow struct {
	cell        int // its number
	games, wins int64
}

// rebuildRows returns nil if some row's games are not to be found. Without a summary, it
// gives each of the file's cells its first games, as far as they are stored.
func rebuildRows(m *folder.Manifest, stored *journal.Store, old *oldSummary) (*summary.Summary, error) {
	if m.Experiment.Imported {
		return importedRows(m), nil
	}
	wanted := old.rows(m.Experiment)
	e, err := cellsOf(m, stored, wanted)
	if e == nil || err != nil {
		return nil, err
	}
	rows := summary.New(e)
	// The other studies stopped by what they saw.
	rows.Sequential = !slices.Contains([]string{"run", "explain", "rate"}, m.Study)
	indexes := map[int]int{}
	for i, cell := range e.Cells {
		indexes[cell.Number] = i
	}
	for _, row := range wanted {
		cell := &e.Cells[indexes[row.cell]]
		games, err := findGames(m, stored, cell.Identity, row)
		if err != nil || games.Games == 0 && old != nil {
			return nil, err
		}
		rows.SetRow(indexes[row.cell], games, false)
	}
	rows.Finish()
	if len(rows.Rows) == 0 {
		return nil, nil
	}
	return rows, nil
}

// importedRows returns the rows of an import, which has its games in its options and in no
// journal. It returns nil if those are damaged.
func importedRows(m *folder.Manifest) *summary.Summary {
	var options struct {
		Tallies []*tally.Tally `json:"tallies"` // by cell
	}
	err := json.Unmarshal(m.Options, &options)
	if err != nil || len(options.Tallies) != len(m.Experiment.Cells) || slices.Contains(options.Tallies, nil) {
		return nil
	}
	rows := summary.New(m.Experiment)
	for cell, games := range options.Tallies {
		rows.SetRow(cell, games, false)
	}
	rows.Finish()
	return rows
}

// rows takes a nil summary too.
func (old *oldSummary) rows(e *experiment.Experiment) (rows []oldRow) {
	if old == nil {
		for _, cell := range e.Cells {
			rows = append(rows, oldRow{cell: cell.Number})
		}
		return rows
	}
	i := slices.IndexFunc(old.Tables, func(t answer.Table) bool { return t.Field == "cells" })
	if i < 0 {
		return nil
	}
	cells := old.Tables[i]
	count := func(row []sim.Value, column string) int64 {
		x, _ := row[max(0, slices.Index(cells.Columns, column))].Number()
		return int64(x)
	}
	for row := range cells.Rows {
		rows = append(rows, oldRow{cell: int(count(row, "cell")), games: count(row, "games"), wins: count(row, "wins")})
	}
	return rows
}

// cellsOf returns an experiment that has the rows' cells, or nil.
func cellsOf(m *folder.Manifest, stored *journal.Store, rows []oldRow) (*experiment.Experiment, error) {
	e := m.Experiment
	isListed := func(row oldRow) bool { return row.cell >= 1 && row.cell <= len(e.Cells) }
	if !slices.ContainsFunc(rows, func(row oldRow) bool { return !isListed(row) }) {
		return e, nil
	}
	var cells []*experiment.Invented
	for _, row := range rows {
		cell := &experiment.Invented{Number: row.cell}
		if isListed(row) {
			listed := &e.Cells[row.cell-1]
			cell.Setting, cell.Identity = e.Setting(listed), listed.Identity
		} else {
			found, err := stored.Get(experiment.Hash(fmt.Appendf(nil, "%s cell %d", m.ID, row.cell)), cell)
			if !found || err != nil {
				return nil, err
			}
		}
		cells = append(cells, cell)
	}
	return e.WithCells(cells), nil
}

// findGames returns an unbroken span of stored games that has a row's counts. It is empty
// if there is none.
func findGames(m *folder.Manifest, stored *journal.Store, id experiment.Identity, row oldRow) (*tally.Tally, error) {
	entries, code := stored.Entries(id.Key), stored.Code(id.Code)
	reuse := journal.Reuse{Stale: m.ReuseStale, Retry: true}
	if row.games == 0 {
		_, gaps := journal.Cover(entries, code, tally.Span{Last: math.MaxInt64}, reuse)
		cover, _ := journal.Cover(entries, code, tally.Span{Last: gaps[0].After}, reuse)
		return addUp(stored, cover)
	}
	var starts []int64
	for _, entry := range entries {
		starts = append(starts, entry.After)
	}
	slices.Sort(starts)
	for _, after := range slices.Compact(starts) {
		cover, gaps := journal.Cover(entries, code, tally.Span{After: after, Last: after + row.games}, reuse)
		if gaps != nil {
			continue
		}
		games, err := addUp(stored, cover)
		if wins, _, _ := games.Record(m.Experiment.Side); err != nil || wins == row.wins || m.Experiment.Game.NoWinners {
			return games, err
		}
	}
	return &tally.Tally{}, nil
}

func addUp(stored *journal.Store, blocks []journal.Entry) (*tally.Tally, error) {
	total := &tally.Tally{}
	for _, entry := range blocks {
		record, err := stored.Read(entry)
		if err != nil {
			return total, err
		}
		total.Merge(record.Tally)
	}
	return total, nil
}
